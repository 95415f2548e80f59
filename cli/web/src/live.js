// A ride as it happens: the last few seconds of what its server has sent.

import { between, nameOf } from "#pose";

/** Frames are kept for so many seconds, since percepts are drawn against the past. */
const KEPT = 5;
/** The chart of an agent's moods holds the latest so many. */
const MOST_MOODS = 2400;

/** @implements {Source} */
export class Live {
  /** @type {Record<number, Actor>} */
  actors = {};
  /** @type {(Frame & { byId: Map<number, Frame["bodies"][number]> })[]} */
  #frames = [];
  /**
   * Those of the selected agent, since it was selected.
   * @type {Mood[]}
   */
  #moods = [];

  /**
   * @param {Stage} stage
   * @param {Frame} first
   */
  constructor(stage, first) {
    this.stage = stage;
    this.take(first);
  }

  get latest() {
    return this.#frames[this.#frames.length - 1];
  }

  get end() {
    return this.latest.time;
  }

  /** @param {Frame} frame */
  take(frame) {
    const before = this.#frames.at(-1);
    // Time goes back when the ride begins again.
    if (frame.mind?.agent !== before?.mind?.agent || frame.time < (before?.time ?? 0)) this.#moods = [];
    this.#frames = this.#frames.filter(({ time }) => frame.time - KEPT < time && time < frame.time);
    this.#frames.push({ ...frame, byId: new Map(frame.bodies.map((body) => [body.id, body])) });
    this.actors = Object.fromEntries(frame.bodies.map(({ id, actor }) => [id, actor]));
    if (!frame.mind) return;
    const [negative, positive] = this.mood(frame.mind.agent);
    this.#moods.push({ time: frame.time, negative, positive, politeness: frame.mind.politeness });
    if (this.#moods.length > MOST_MOODS) this.#moods.shift();
  }

  /**
   * The frames to either side of a time.
   * @param {number} time
   */
  #round(time) {
    const index = this.#frames.findLastIndex((frame) => frame.time <= time);
    const from = this.#frames[Math.max(index, 0)];
    return [from, this.#frames[index + 1] ?? from];
  }

  /** @param {number} id */
  name(id) {
    return nameOf(id, this.actors, this.latest.fixtures);
  }

  names() {
    return new Map(this.latest.bodies.map(({ id, actor }) => [id, actor.name]));
  }

  life() {
    return [this.#moods[0]?.time ?? this.end, this.end];
  }

  /** @param {number} time */
  movers(time) {
    return this.latest.bodies.flatMap(({ id }) => this.mover(id, time) ?? []);
  }

  /**
   * @param {number} id
   * @param {number} time
   */
  mover(id, time) {
    const [before, after] = this.#round(time);
    const [from, to] = [before.byId.get(id), after.byId.get(id)];
    const share = before === after ? 0 : (time - before.time) / (after.time - before.time);
    return from && between(from, to ?? from, share, from.actor, this.stage);
  }

  fixtures() {
    return this.latest.fixtures;
  }

  /** @param {number} plan */
  phase(plan) {
    return this.latest.phases[plan];
  }

  /**
   * @param {number} id
   * @returns {[number, number]}
   */
  mood(id) {
    return this.latest.byId.get(id)?.mood ?? [0, 0];
  }

  moods() {
    return this.#moods;
  }

  /** @param {number} id */
  mind(id) {
    return this.latest.mind?.agent === id ? this.latest.mind : undefined;
  }
}
