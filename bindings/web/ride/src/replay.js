// A moment of the ride once more, with what one driver had and had not seen.

import { element, say } from "./dom.js";
import { showLabels } from "./labels.js";

/** @import { Debrief } from "ca2rve" */
/** @import { Frame, Recording } from "./recording.js" */
/** @import { Seat, Stage } from "./stage.js" */

/** The seconds that are shown before a moment, and after it. */
const BEFORE = 6;
const AFTER = 2;
const PACE = 0.6;
/** @type {Seat[]} */
const SEATS = ["driver", "rider", "above"];

/**
 * What the driver knows of the rider, as a class of the page and the rest of a sentence.
 * @param {Frame} frame
 * @param {number | undefined} driver
 */
function sighting({ minds, rider }, driver) {
  const mind = driver === undefined ? undefined : minds.get(driver);
  if (!mind) return undefined;
  if (mind.aware.includes(rider.id)) return { state: "seen", words: "has seen you" };
  if (mind.hasSeenRider) return { state: "forgotten", words: "saw you earlier, and attends to other things" };
  return { state: "unseen", words: "has not seen you" };
}

export class Replay {
  #stage;
  #scrub = /** @type {HTMLInputElement} */ (element("scrub"));
  /** @type {Recording | undefined} */
  #recording;
  /** @type {number | undefined} */
  #driver;
  /** @type {number | undefined} */
  #criticalDriver;
  /** @type {Seat} */
  #seat = "driver";
  #time = 0;
  #moment = 0;
  /** It plays until this time. */
  #until = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    for (const seat of SEATS) element(`seat-${seat}`).onclick = () => (this.#seat = seat);
    this.#scrub.oninput = () => (this.#time = this.#until = this.#scrub.valueAsNumber);
    element("play").onclick = () => {
      if (this.#time < this.#until) this.#until = this.#time;
      else this.#play(this.#time < this.#moment - 0.01 ? this.#time : Number(this.#scrub.min));
    };
  }

  /**
   * @param {Recording} recording
   * @param {Debrief["critical"]} critical
   */
  load(recording, critical) {
    this.#recording = recording;
    this.#criticalDriver = critical?.agent;
    this.show(critical?.time ?? recording.last.time, critical?.agent);
  }

  /**
   * Plays up to `time`, from the seat of `other` if that is a driver.
   * @param {number} time
   * @param {number | undefined} other
   */
  show(time, other) {
    const recording = this.#recording;
    if (!recording) return;
    const within = (/** @type {number} */ it) =>
      Math.min(Math.max(it, recording.first.time), recording.last.time);
    const { minds } = recording.at(time);
    this.#driver = [other, this.#criticalDriver].find((it) => it !== undefined && minds.has(it));
    this.#seat = this.#driver !== undefined && this.#driver === other ? "driver" : "above";
    this.#moment = within(time);
    const [from, to] = [within(time - BEFORE), within(time + AFTER)];
    Object.assign(this.#scrub, { min: from, max: to });
    element("seat-driver").toggleAttribute("disabled", this.#driver === undefined);

    const colours = Array.from({ length: 80 }, (_, part) => {
      const state = sighting(recording.at(from + ((to - from) * (part + 0.5)) / 80), this.#driver)?.state;
      return `${state === "seen" || state === "unseen" ? `var(--${state})` : "#c3c9d1"} 0 ${(part + 1) * 1.25}%`;
    });
    this.#scrub.style.setProperty("--sight", `linear-gradient(to right, ${colours.join()})`);
    this.#play(from);
  }

  /** @param {number} from */
  #play(from) {
    [this.#time, this.#until] = [from, this.#moment];
  }

  /** @param {number} seconds */
  frame(seconds) {
    if (!this.#recording) return;
    this.#time = Math.min(this.#time + seconds * PACE, this.#until);
    this.#scrub.value = String(this.#time);
    say("play", this.#time < this.#until ? "Pause" : "Play");
    for (const seat of SEATS) element(`seat-${seat}`).ariaPressed = String(seat === this.#seat);

    const frame = this.#recording.at(this.#time);
    const known = sighting(frame, this.#driver);
    say("sighting", known ? `The driver ${known.words}` : "");
    element("sighting").className = known?.state ?? "";
    element("legend").hidden = !known;
    element("inset").hidden = this.#seat === "above";
    const view = { seat: this.#seat, driver: this.#driver };
    this.#stage.draw(frame, view, this.#seat === "above" ? undefined : element("inset"));
    showLabels(frame, view, this.#stage.camera);
  }
}
