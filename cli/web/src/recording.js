// The recorded run, at any moment.

import { Bodiless } from "#bodiless";
import { between, nameOf } from "#pose";
import { Table } from "#table";

const SLACK = 1e-6;
/** The unit of a gaze's angles. */
const ANGLE = 0.02;
/** A time this near to that of a collision is its very step. */
const INSTANT = 0.001;

/** @implements {Source} */
export class Recording {
  /** @type {Map<number, string> | undefined} */
  #names;
  /** @type {Map<number, Impact[]>} */
  #impacts = new Map();

  /**
   * @param {Stage} stage
   * @param {Recorded} recorded
   * @param {Uint8Array} bytes
   */
  constructor(stage, recorded, bytes) {
    const { tables } = recorded;
    this.stage = stage;
    this.recorded = recorded;
    this.actors = recorded.actors;
    this.end = recorded.end;
    this.poses = new Table(tables.poses, bytes);
    this.phases = new Table(tables.phases, bytes);
    this.states = new Table(tables.states, bytes);
    this.traits = new Table(tables.traits, bytes);
    this.percepts = new Table(tables.percepts, bytes);
    this.emotions = new Table(tables.emotions, bytes);
    this.causes = new Table(tables.causes, bytes);
    this.goals = new Table(tables.goals, bytes);
    this.bodiless = new Bodiless(stage, recorded, bytes);
    for (const it of recorded.timeline.impacts)
      this.#impacts.set(it.agent, [...(this.#impacts.get(it.agent) ?? []), it]);
    this.lastTick = Math.floor((recorded.end - stage.start) / recorded.motionInterval + SLACK);
  }

  /** @param {number} time */
  #motionTick(time) {
    return Math.max(0, Math.min((time - this.stage.start) / this.recorded.motionInterval, this.lastTick));
  }

  /** @param {number} time */
  #mindTick(time) {
    return (time - this.stage.start) / this.recorded.mindInterval + SLACK;
  }

  /** @param {number} id */
  name(id) {
    const bodiless = id in this.actors ? undefined : this.recorded.names[id];
    return bodiless ?? nameOf(id, this.actors, this.recorded.fixtures);
  }

  names() {
    const ids = () => [...Object.keys(this.actors).map(Number), ...this.bodiless.ids()];
    return (this.#names ??= new Map(ids().map((id) => [id, this.name(id)])));
  }

  /**
   * @param {number} id
   * @param {number} time
   */
  #impact(id, time) {
    return this.#impacts.get(id)?.find((it) => Math.abs(it.time - time) < INSTANT);
  }

  /** @param {number} time */
  fixtures(time) {
    return this.recorded.fixtures.filter(({ from, until }) => from - SLACK <= time && time <= until + SLACK);
  }

  /** @param {number} id */
  life(id) {
    if (!this.poses.spans.has(id)) return [this.bodiless.since(id), this.end];
    const [first, end] = this.poses.spans.get(id) ?? [0, 1];
    const { tick } = this.poses.columns;
    return [first, end - 1].map((row) => this.stage.start + tick[row] * this.recorded.motionInterval);
  }

  /** @param {number} time */
  movers(time) {
    const found = [];
    for (const id of this.poses.spans.keys()) {
      const mover = this.mover(id, time);
      if (mover) found.push(mover);
    }
    return found;
  }

  /**
   * @param {number} id
   * @param {number} time
   */
  mover(id, time) {
    const span = this.poses.spans.get(id);
    if (!span) return undefined;
    const { tick } = this.poses.columns;
    const exact = this.#motionTick(time);
    const row = this.poses.nearest(id, Math.floor(exact + SLACK)) ?? span[0];
    // There are no rows for the times at which it was in a queue.
    const next = row + 1 < span[1] && tick[row + 1] === tick[row] + 1 ? row + 1 : row;
    const share = exact - tick[row];
    if (share < -SLACK || (next === row && share > SLACK)) return undefined;
    const mover = between(this.#pose(row), this.#pose(next), share, this.actors[id], this.stage);
    const impact = this.#impact(id, time);
    return impact ? { ...mover, speed: impact.speed, collides: true, wrecked: !mover.player } : mover;
  }

  /**
   * @param {number} row
   * @returns {Pose}
   */
  #pose(row) {
    const { key, x, y, heading, speed, flags, place } = this.poses.columns;
    return {
      id: key[row],
      x: x[row] * 0.01,
      y: y[row] * 0.01,
      heading: heading[row] * 0.002,
      speed: speed[row] * 0.05,
      flags: flags[row],
      place: place[row],
    };
  }

  /**
   * @param {number} plan
   * @param {number} time
   */
  phase(plan, time) {
    const row = this.phases.nearest(plan, Math.floor(this.#motionTick(time) + SLACK));
    return this.phases.columns.phase[row ?? 0];
  }

  /**
   * @param {number} id
   * @param {number} time
   * @returns {[number, number]}
   */
  mood(id, time) {
    const row = this.states.nearest(id, Math.floor(this.#mindTick(time)));
    const { negative, positive } = this.states.columns;
    return row === undefined ? [0, 0] : [negative[row] / 100, positive[row] / 100];
  }

  /**
   * @param {number} id
   * @param {number} most
   */
  moods(id, most) {
    const [first, end] = this.states.spans.get(id) ?? [0, 0];
    const { tick, negative, positive, politeness } = this.states.columns;
    const moods = [];
    for (let row = first; row < end; row += Math.ceil((end - first) / most)) {
      moods.push({
        time: this.stage.start + tick[row] * this.recorded.mindInterval,
        negative: negative[row] / 100,
        positive: positive[row] / 100,
        politeness: politeness[row] < 0 ? null : politeness[row] / 100,
      });
    }
    return moods;
  }

  /**
   * @param {number} id
   * @param {number} time
   * @returns {Explanation | undefined}
   */
  mind(id, time) {
    const atImpact = this.#impact(id, time)?.mind;
    if (atImpact) return atImpact;
    const row = this.states.nearest(id, Math.floor(this.#mindTick(time)));
    if (row === undefined) return undefined;
    const { waitsFor, why, politeness, branch, standstill } = this.states.columns;
    const tick = this.states.columns.tick[row];
    const [emotions, causes, goals] = [this.emotions.columns, this.causes.columns, this.goals.columns];
    const { O, C, E, A, N, o, c, e, a, n } = this.traits.columns;
    const traits = (/** @type {Int32Array[]} */ columns) =>
      this.traits.rowsAt(id, tick).flatMap((at) => columns.map((column) => column[at] / 100));
    return {
      agent: id,
      time: this.stage.start + tick * this.recorded.mindInterval,
      gaze: this.#gaze(row, this.#mindTick(time) - tick),
      percepts: this.percepts.rowsAt(id, tick).map((at) => this.#percept(at)),
      traits: traits([O, C, E, A, N]),
      dynamic_traits: traits([o, c, e, a, n]),
      emotions: this.emotions.rowsAt(id, tick).map((at) => ({
        name: this.#word(emotions.name[at]),
        intensity: emotions.intensity[at] / 100,
        is_positive: emotions.positive[at] !== 0,
      })),
      politeness: politeness[row] < 0 ? null : politeness[row] / 100,
      causes: this.causes.rowsAt(id, tick).map((at) => ({
        feeling: this.#word(causes.feeling[at]),
        what: this.#word(causes.what[at]),
        by: causes.by[at] < 0 ? null : causes.by[at],
        age: causes.age[at],
      })),
      branch: this.recorded.branches[branch[row]] ?? [],
      goals: this.goals.rowsAt(id, tick).map((at) => ({
        name: this.#word(goals.name[at]),
        urgency: goals.urgency[at] / 100,
        is_pursued: goals.pursued[at] !== 0,
      })),
      waits_for: waitsFor[row] < 0 ? null : { whom: waitsFor[row], why: this.#word(why[row]) },
      standstill: standstill[row] < 0 ? undefined : this.#word(standstill[row]),
    };
  }

  /** @param {number} number */
  #word(number) {
    return this.recorded.words[number] ?? "…";
  }

  /**
   * The eyes turn evenly toward where they are in the next sample.
   * @param {number} row
   * @param {number} share
   * @returns {Explanation["gaze"]}
   */
  #gaze(row, share) {
    const { key, tick, yaw, right, left, range, averted } = this.states.columns;
    if (range[row] < 0) return null;
    const next = key[row + 1] === key[row] && tick[row + 1] === tick[row] + 1 ? row + 1 : row;
    const now = yaw[row] + (yaw[next] - yaw[row]) * Math.max(share, 0);
    return {
      yaw: now * ANGLE,
      field: [(now + right[row]) * ANGLE, (now + left[row]) * ANGLE],
      range: range[row] / 2,
      is_averted: averted[row] !== 0,
    };
  }

  /**
   * @param {number} row
   * @returns {Percept}
   */
  #percept(row) {
    const { object, role, x, y, age, speed } = this.percepts.columns;
    const [east, north] = this.stage.map.origin;
    return {
      object: object[row] < 0 ? null : object[row],
      role: this.#word(role[row]),
      position: [east + x[row] / 10, north + y[row] / 10],
      age: age[row] / 100,
      speed: speed[row] < 0 ? null : speed[row] / 4,
    };
  }
}
