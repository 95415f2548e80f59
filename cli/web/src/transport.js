// The controls of a replay: playing, scrubbing and the pace.

import { clockText, element, find, make, say } from "#dom";
import { Timeline } from "#timeline";

/** @import { Player } from "#player" */

const RATES = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
const SKIP_SECONDS = 5;
/** The pixels that an arrow key pans. */
const PAN = 80;

export class Transport {
  #scrub = find("scrub", HTMLInputElement);
  #rates = find("rate", HTMLSelectElement);
  #rate = 1;

  /**
   * @param {Player} player
   * @param {Recorded} recorded
   */
  constructor(player, recorded) {
    this.player = player;
    this.interval = recorded.motionInterval;
    this.timeline = new Timeline(player, recorded.timeline);
    say("notes", recorded.notes.join(" "));
    Object.assign(this.#scrub, { min: player.source.stage.start, max: recorded.end });
    this.#scrub.oninput = () => player.seek(this.#scrub.valueAsNumber);
    this.#rates.append(...RATES.map((rate) => make("option", {}, `${rate}×`)));
    this.#rates.onchange = () => (this.#rate = RATES[this.#rates.selectedIndex]);
    element("play").onclick = () => this.#toggle();
  }

  /** Changes whenever these controls do. */
  get revision() {
    return this.#rate;
  }

  /**
   * What keys do here, beside those of every page.
   * @returns {Record<string, () => void>}
   */
  get actions() {
    const { player } = this;
    return {
      " ": () => this.#toggle(),
      j: () => player.seek(player.time - SKIP_SECONDS),
      l: () => player.seek(player.time + SKIP_SECONDS),
      ",": () => this.#step(-1),
      ".": () => this.#step(1),
      home: () => player.seek(-Infinity),
      end: () => player.seek(Infinity),
      "[": () => this.#changeRate(-1),
      "]": () => this.#changeRate(1),
      arrowleft: () => player.pan({ x: -PAN, y: 0 }),
      arrowright: () => player.pan({ x: PAN, y: 0 }),
      arrowup: () => player.pan({ x: 0, y: -PAN }),
      arrowdown: () => player.pan({ x: 0, y: PAN }),
      e: () => this.timeline.openNext(),
    };
  }

  #toggle() {
    const { player } = this;
    if (player.time >= player.source.end) player.seek(-Infinity);
    player.playing = !player.playing;
  }

  /** @param {number} samples */
  #step(samples) {
    this.player.playing = false;
    this.player.seek(this.player.time + samples * this.interval);
  }

  /** @param {number} notches */
  #changeRate(notches) {
    this.#rate = RATES[RATES.indexOf(this.#rate) + notches] ?? this.#rate;
  }

  /**
   * @param {Player} player
   * @param {number} seconds on the wall clock
   */
  advance(player, seconds) {
    if (player.playing) player.seek(player.time + seconds * this.#rate);
    if (player.time >= player.source.end) player.playing = false;
  }

  /** @param {Player} player */
  update({ playing, time, source }) {
    say("play", playing ? "Pause" : "Play");
    say("clock", `${clockText(time)} / ${clockText(source.end)}`);
    this.#scrub.valueAsNumber = time;
    const index = RATES.indexOf(this.#rate);
    if (this.#rates.selectedIndex !== index) this.#rates.selectedIndex = index;
    this.timeline.update();
  }
}
