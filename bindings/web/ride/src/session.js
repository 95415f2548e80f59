// One ride, taken in fixed steps at any frame rate.

import { Ride } from "ca2rve";
import { Recording } from "./recording.js";

/** @import { Controls } from "ca2rve" */

/** How fast the head turns, in rad/s, and how fast the handlebar is pushed over, in shares per second. */
const HEAD = 8;
const HANDLEBAR = 4;

/**
 * @param {number} from
 * @param {number} to
 * @param {number} most
 */
const toward = (from, to, most) => from + Math.min(Math.max(to - from, -most), most);

export class Session {
  isOver = false;
  #look = 0;
  #steer = 0;

  /** @param {Outing} outing */
  constructor(outing) {
    this.outing = outing;
    this.ride = new Ride(outing.options, outing.files);
    this.recording = new Recording(this.ride);
    /** The time that is shown. The ride is up to a step ahead of it. */
    this.time = this.start = this.ride.time;
  }

  /**
   * @param {number} seconds
   * @param {Required<Controls>} wish
   */
  advance(seconds, wish) {
    const { ride } = this;
    this.time += seconds;
    while (!this.isOver && ride.time < this.time - 1e-6) {
      this.#look = toward(this.#look, wish.look, HEAD * ride.dt);
      // Letting go is instant, since only then does the bicycle straighten up.
      this.#steer = wish.steer * this.#steer < 0 || wish.steer === 0 ? 0 : this.#steer;
      this.#steer = toward(this.#steer, wish.steer, HANDLEBAR * ride.dt);
      const controls = { ...wish, look: this.#look, steer: this.#steer };
      this.isOver = ride.step(controls);
      this.recording.add(ride, controls);
    }
  }
}
