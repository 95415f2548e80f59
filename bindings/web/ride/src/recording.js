// What each step of a ride looked like, and what the drivers nearby had in mind.

import { Activity, Kind } from "ca2rve";

/** @import { Controls, Explanation, Poses, Ride } from "ca2rve" */

/**
 * @typedef {ReturnType<typeof bodyAt>} Body
 * @typedef {{ gaze: Explanation["gaze"], aware: number[], hasSeenRider: boolean }} Mind
 * @typedef {{ time: number, rider: Body, bodies: Body[], minds: Map<number, Mind>, aspects: string }} Frame
 */

/** In metres from the rider. */
const SHOWN_WITHIN = 220;
const PEOPLE_WITHIN = 110;
const MINDS_WITHIN = 80;
const MOST_BODIES = 80;
const MOST_MINDS = 24;
/** Ten minutes. */
const MOST_FRAMES = 12_000;
const SMOOTH = /** @type {const} */ (["x", "y", "speed", "roll", "steering", "rolled"]);
const ANGLES = /** @type {const} */ (["yaw", "gaze"]);

/**
 * @param {Poses} poses
 * @param {number} index
 */
const bodyAt = (poses, index) => ({
  id: poses.id[index],
  kind: /** @type {Kind} */ (poses.kind[index]),
  x: poses.position[3 * index],
  y: poses.position[3 * index + 1],
  yaw: poses.yaw[index],
  speed: poses.speed[index],
  length: poses.size[2 * index],
  width: poses.size[2 * index + 1],
  roll: poses.roll[index],
  steering: poses.steering[index],
  gaze: poses.gaze[index],
  activity: /** @type {Activity} */ (poses.activity[index]),
  indicator: poses.indicator[index],
  isBraking: poses.isBraking[index] > 0,
  isLookingAway: poses.isLookingAway[index] > 0,
  hasHazardLights: poses.hasHazardLights[index] > 0,
  hasSiren: poses.hasSiren[index] > 0,
  /** The metres that its wheels or feet have gone. */
  rolled: 0,
});

/** @param {number} angle */
export const wrapped = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

/**
 * @param {Body} before
 * @param {Body} after
 * @param {number} share
 */
function between(before, after, share) {
  const body = { ...before };
  for (const key of SMOOTH) body[key] += (after[key] - before[key]) * share;
  for (const key of ANGLES) body[key] += wrapped(after[key] - before[key]) * share;
  return body;
}

/**
 * The bodies near the rider, the nearest first. The ground is drawn level, so those on another storey are left out.
 * @param {Poses} poses
 * @param {number} rider
 */
function near({ position, count, kind }, rider) {
  const offset = (/** @type {number} */ index, /** @type {number} */ axis) =>
    position[3 * index + axis] - position[3 * rider + axis];
  return Array.from({ length: count }, (_, index) => ({
    index,
    metres: Math.hypot(offset(index, 0), offset(index, 1)),
  }))
    .filter(
      ({ index, metres }) =>
        metres < (kind[index] === Kind.Pedestrian ? PEOPLE_WITHIN : SHOWN_WITHIN) &&
        Math.abs(offset(index, 2)) < 3 + 0.15 * metres,
    )
    .sort((a, b) => a.metres - b.metres)
    .slice(0, MOST_BODIES);
}

export class Recording {
  /** @type {Frame[]} */
  frames = [];
  /** @type {Set<number>} */
  #haveSeenRider = new Set();

  /** @param {Ride} ride */
  constructor(ride) {
    this.dt = ride.dt;
    this.add(ride, {});
  }

  get first() {
    return this.frames[0];
  }

  get last() {
    return this.frames[this.frames.length - 1];
  }

  /**
   * Notes the step that has just been taken.
   * @param {Ride} ride
   * @param {Controls} controls
   */
  add(ride, { steer = 0, look = 0, brake = 0 }) {
    const poses = ride.poses();
    const own = poses.id.indexOf(ride.rider);
    // A scenario may take its cyclist away.
    if (own < 0) return;
    const before = new Map(this.last?.bodies.map((it) => [it.id, it]));
    /** @type {Frame} */
    const frame = {
      time: ride.time,
      rider: bodyAt(poses, own),
      bodies: [],
      minds: new Map(),
      aspects: ride.aspects(),
    };
    for (const { index, metres } of near(poses, own)) {
      const body = index === own ? frame.rider : bodyAt(poses, index);
      const was = before.get(body.id) ?? body;
      body.rolled = was.rolled + body.speed * this.dt;
      // Eyes jump, and a head takes a moment to follow.
      body.gaze = was.gaze + (body.gaze - was.gaze) * 0.35;
      frame.bodies.push(body);
      const hasDriver =
        !poses.isPlayer[index] && body.kind !== Kind.Pedestrian && body.kind !== Kind.Obstacle;
      if (hasDriver && metres < MINDS_WITHIN && frame.minds.size < MOST_MINDS) {
        frame.minds.set(body.id, this.#mindOf(ride, body.id));
      }
    }
    const { rider } = frame;
    const was = before.get(rider.id) ?? rider;
    const eased = (/** @type {number} */ from, /** @type {number} */ to) => from + (to - from) * 0.3;
    rider.steering = eased(was.steering, (steer * 0.5) / (1 + rider.speed / 3));
    rider.roll = eased(was.roll, -steer * rider.speed * 0.04);
    Object.assign(rider, { gaze: look, isBraking: brake > 0, activity: Activity.Moving });
    if (this.frames.push(frame) > MOST_FRAMES) this.frames.shift();
  }

  /**
   * @param {Ride} ride
   * @param {number} driver
   * @returns {Mind}
   */
  #mindOf(ride, driver) {
    const { gaze, percepts } = ride.explain(driver);
    const aware = percepts.flatMap((it) => it.object ?? []);
    if (aware.includes(ride.rider)) this.#haveSeenRider.add(driver);
    return { gaze, aware, hasSeenRider: this.#haveSeenRider.has(driver) };
  }

  /**
   * How things stood at `time`, between the steps.
   * @param {number} time
   * @returns {Frame}
   */
  at(time) {
    const place = Math.min(Math.max((time - this.first.time) / this.dt + 1e-6, 0), this.frames.length - 1);
    const before = this.frames[Math.floor(place)];
    const after = new Map(this.frames[Math.ceil(place)].bodies.map((it) => [it.id, it]));
    const moved = (/** @type {Body} */ it) => between(it, after.get(it.id) ?? it, place % 1);
    return { ...before, time, rider: moved(before.rider), bodies: before.bodies.map(moved) };
  }
}
