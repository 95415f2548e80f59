// The recorded run, at any moment and in SI units.

import { Table, unpack } from "#table";

/**
 * @typedef {object} Vehicle
 * @property {number} id
 * @property {Actor} actor
 * @property {number} x
 * @property {number} y
 * @property {number} heading
 * @property {number} speed
 * @property {boolean} braking
 * @property {number} indicator 1 for left, -1 for right, or 0
 * @property {boolean} beneath whether a bridge may hide it
 * @property {boolean} simplified whether it is at that level of detail, and not cognitive
 * @property {string} place
 */

/**
 * @typedef {object} Mind
 * @property {number} tick
 * @property {number} gaze radians to the left
 * @property {number} sight
 * @property {number} mirror the side that it checks: 1 for left, -1 for right, or 0
 * @property {number} waitsFor an id, or -1
 * @property {number} negative
 * @property {number} positive
 * @property {number} politeness
 * @property {number[]} traits
 */

/** @typedef {Point & { object: number, role: string, age: number, speed: number | undefined }} Percept */

const SLACK = 1e-6;

export class Recording {
  /**
   * @param {string} header
   * @param {string} tables
   */
  static async unpack(header, tables) {
    return new Recording(JSON.parse(new TextDecoder().decode(await unpack(header))), await unpack(tables));
  }

  /**
   * @param {Header} header
   * @param {Uint8Array} bytes
   */
  constructor(header, bytes) {
    const source = { bytes, offset: 0 };
    this.header = header;
    this.poses = new Table(header.tables.poses, source);
    this.phases = new Table(header.tables.phases, source);
    this.states = new Table(header.tables.states, source);
    this.percepts = new Table(header.tables.percepts, source);
    this.lastTick = Math.floor((header.end - header.start) / header.motionInterval + SLACK);
  }

  /** @param {number} time */
  #motionTick(time) {
    return Math.max(0, Math.min((time - this.header.start) / this.header.motionInterval, this.lastTick));
  }

  /** @param {number} id */
  name(id) {
    return this.header.actors[id]?.name ?? (id in this.header.obstacles ? `obstacle ${id}` : `v${id}`);
  }

  /** @param {number} time */
  obstacles(time) {
    const isThere = (/** @type {Obstacle} */ { from, until }) =>
      from - SLACK <= time && time <= until + SLACK;
    return Object.values(this.header.obstacles).filter(isThere);
  }

  /**
   * When an agent was first and last recorded.
   * @param {number} id
   */
  life(id) {
    const [first, end] = this.poses.spans.get(id) ?? [0, 1];
    const { start, motionInterval } = this.header;
    return [first, end - 1].map((row) => start + this.poses.columns.tick[row] * motionInterval);
  }

  /** @param {number} time */
  vehicles(time) {
    const found = [];
    for (const id of this.poses.spans.keys()) {
      const vehicle = this.vehicle(id, time);
      if (vehicle) found.push(vehicle);
    }
    return found;
  }

  /**
   * @param {number} id
   * @param {number} time
   * @returns {Vehicle | undefined} nothing unless it is on the road
   */
  vehicle(id, time) {
    const span = this.poses.spans.get(id);
    if (!span) return undefined;
    const { tick, x, y, heading, speed, flags, place } = this.poses.columns;
    const exact = this.#motionTick(time);
    const row = this.poses.nearest(id, Math.floor(exact + SLACK)) ?? span[0];
    // There are no rows for the times at which it was in a queue.
    const next = row + 1 < span[1] && tick[row + 1] === tick[row] + 1 ? row + 1 : row;
    const share = exact - tick[row];
    if (share < -SLACK || (next === row && share > SLACK)) return undefined;
    const [from, to] = [heading[row] * 0.002, heading[next] * 0.002];
    const turn = Math.atan2(Math.sin(to - from), Math.cos(to - from));
    const [dx, dy] = [x[next] - x[row], y[next] - y[row]];
    // An arc, at an even acceleration, so that a thinned-out replay neither jerks nor cuts corners.
    const lean = (speed[next] - speed[row]) / Math.max(speed[next] + speed[row], 1);
    const gone = share - lean * share * (1 - share);
    const bulge = (turn * gone * (1 - gone)) / 2;
    return {
      id,
      actor: this.header.actors[id],
      x: (x[row] + dx * gone + dy * bulge) * 0.01,
      y: (y[row] + dy * gone - dx * bulge) * 0.01,
      heading: from + turn * gone,
      speed: (speed[row] + (speed[next] - speed[row]) * share) * 0.05,
      braking: (flags[row] & 1) !== 0,
      indicator: ((flags[row] >> 1) & 1) - ((flags[row] >> 2) & 1),
      beneath: ((flags[row] | flags[next]) & 8) !== 0,
      simplified: (flags[row] & 16) !== 0,
      place: this.header.places[place[row]],
    };
  }

  /**
   * @param {number} plan
   * @param {number} time
   */
  phase(plan, time) {
    return this.phases.columns.phase[
      this.phases.nearest(plan, Math.floor(this.#motionTick(time) + SLACK)) ?? 0
    ];
  }

  /**
   * @param {number} id
   * @param {number} time
   * @returns {Mind | undefined}
   */
  mind(id, time) {
    const exact = (time - this.header.start) / this.header.mindInterval;
    const row = this.states.nearest(id, Math.floor(exact + SLACK));
    if (row === undefined) return undefined;
    const { tick, gaze, sight, mirror, waitsFor, negative, positive, politeness, O, C, E, A, N } =
      this.states.columns;
    const next = this.states.nearest(id, Math.floor(exact + SLACK) + 1) ?? row;
    return {
      tick: tick[row],
      gaze: (gaze[row] + (gaze[next] - gaze[row]) * (exact - tick[row])) * 0.02,
      sight: sight[row],
      mirror: mirror[row],
      waitsFor: waitsFor[row],
      negative: negative[row] / 100,
      positive: positive[row] / 100,
      politeness: politeness[row] / 100,
      traits: [O, C, E, A, N].map((trait) => trait[row] / 100),
    };
  }

  /**
   * @param {number} id
   * @param {Mind} mind
   * @returns {Percept[]}
   */
  beliefs(id, mind) {
    const { object, role, x, y, age, speed } = this.percepts.columns;
    const beliefs = this.percepts.rowsAt(id, mind.tick).map((row) => ({
      object: object[row],
      role: this.header.roles[role[row]],
      x: x[row] / 10,
      y: y[row] / 10,
      age: age[row] / 100,
      speed: speed[row] < 0 ? undefined : speed[row] / 4,
    }));
    return beliefs.sort((a, b) => a.role.localeCompare(b.role) || a.object - b.object);
  }

  /**
   * Whether it comes from the driver's latest look. Drivers look every 0.1 s, or every step.
   * @param {Percept} percept
   */
  isFresh(percept) {
    return percept.age < this.header.step + 0.095;
  }
}
