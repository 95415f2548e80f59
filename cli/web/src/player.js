// What the viewer has chosen: the time, the pace, the colours and an agent.

import { Camera } from "#camera";
import { SCHEMES } from "#colours";

/** @import { Recording } from "#recording" */

export const RATES = [0.25, 0.5, 1, 2, 4, 8, 16, 32];

export class Player {
  playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  rate = 1;
  scheme = SCHEMES[0];
  /** @type {number | undefined} */
  selected;
  following = false;
  /**
   * The event that was last jumped to.
   * @type {Moment | undefined}
   */
  moment;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.time = recording.header.start;
    this.camera = new Camera(recording.header.map.bounds);
  }

  /** The selected vehicle, while it is on the road. */
  get vehicle() {
    return this.selected === undefined ? undefined : this.recording.vehicle(this.selected, this.time);
  }

  /** Changes whenever the picture does. */
  get signature() {
    const { x, y, scale, width, height } = this.camera;
    const chosen = [this.time, this.playing, this.rate, this.scheme.name, this.selected, this.following];
    return [...chosen, this.moment?.time, x, y, scale, width, height, devicePixelRatio].join();
  }

  /** @param {number} seconds on the wall clock */
  advance(seconds) {
    if (this.playing) this.seek(this.time + seconds * this.rate);
    if (this.time >= this.recording.header.end) this.playing = false;
    const followed = this.following && this.vehicle;
    if (followed) this.camera.centre(followed);
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.max(this.recording.header.start, Math.min(time, this.recording.header.end));
  }

  toggle() {
    if (this.time >= this.recording.header.end) this.seek(-Infinity);
    this.playing = !this.playing;
  }

  /** @param {number} samples */
  step(samples) {
    this.playing = false;
    this.seek(this.time + samples * this.recording.header.motionInterval);
  }

  /** @param {number} notches */
  changeRate(notches) {
    this.rate = RATES[RATES.indexOf(this.rate) + notches] ?? this.rate;
  }

  /** @param {number | undefined} id */
  select(id) {
    this.selected = id;
    if (id === undefined) Object.assign(this, { following: false, moment: undefined });
  }

  /**
   * Follows an agent from near by, at a time when it is on the road.
   * @param {number} id
   */
  visit(id) {
    if (!this.recording.poses.spans.has(id)) return;
    this.select(id);
    if (!this.vehicle) this.seek(this.recording.life(id)[0]);
    this.following = true;
    this.camera.approach();
  }

  /** @param {1 | -1} direction */
  visitNext(direction) {
    const ids = this.recording.vehicles(this.time).map((vehicle) => vehicle.id);
    if (direction < 0) ids.reverse();
    const current = this.selected ?? -direction * Infinity;
    this.visit(ids.find((id) => (id - current) * direction > 0) ?? ids[0]);
  }

  toggleFollowing() {
    if (this.following) this.following = false;
    else if (this.selected === undefined) this.visitNext(1);
    else this.visit(this.selected);
  }

  /** @param {Point} pixels */
  pan(pixels) {
    this.following = false;
    this.camera.pan(pixels);
  }

  showWholeMap() {
    this.following = false;
    this.camera.fit();
  }
}
