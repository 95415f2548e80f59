// The keyboard, a gamepad and the buttons on a touch screen, as one handlebar.

import { element } from "./dom.js";

/** @import { Controls } from "ca2rve" */
/** @typedef {"pause" | "end" | "press" | "previous" | "next"} PadAction */

/** A full look over the shoulder, in radians. */
const OVER_THE_SHOULDER = 2.6;
const DEAD_ZONE = 0.15;
const KEYS = {
  pedal: ["ArrowUp", "KeyW"],
  brake: ["ArrowDown", "KeyS"],
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  lookLeft: ["KeyQ"],
  lookRight: ["KeyE"],
};
/** The buttons of the standard layout. */
const PAD = { a: 0, b: 1, leftShoulder: 4, rightShoulder: 5, leftTrigger: 6, rightTrigger: 7 };
/** @type {[number, PadAction][]} */
const PAD_ACTIONS = [
  [0, "press"],
  [8, "end"],
  [9, "pause"],
  [12, "previous"],
  [13, "next"],
  [14, "previous"],
  [15, "next"],
];

const clamped = (/** @type {number} */ share) => Math.min(Math.max(share, -1), 1);
const beyondDeadZone = (tilt = 0) =>
  (Math.sign(tilt) * Math.max(Math.abs(tilt) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
// Outside a secure context some browsers have no gamepads at all.
const pads = () => [...(navigator.getGamepads?.() ?? [])].filter((it) => it !== null);

export class Handlebar {
  /** @type {Set<string>} */
  #keys = new Set();
  /** @type {Map<string, number>} Where each button is touched, from -1 at its left to 1 at its right. */
  #touched = new Map();
  /** @type {PadAction[]} */
  #heldActions = [];

  constructor() {
    addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || this.#keys.add(event.code));
    addEventListener("keyup", (event) => this.#keys.delete(event.code));
    addEventListener("blur", () => this.#keys.clear());
    for (const id of ["pedal", "brake", "steer", "look-left", "look-right"]) this.#watch(element(id));
  }

  /** @param {HTMLElement} button */
  #watch(button) {
    const touch = (/** @type {PointerEvent} */ event) => {
      const { left, width } = button.getBoundingClientRect();
      this.#touched.set(button.id, clamped((2 * (event.clientX - left)) / width - 1));
    };
    button.onpointerdown = (event) => {
      button.setPointerCapture(event.pointerId);
      button.classList.add("held");
      touch(event);
    };
    button.onpointermove = (event) => this.#touched.has(button.id) && touch(event);
    button.onpointerup = button.onpointercancel = () => this.#release(button.id);
    button.oncontextmenu = (event) => event.preventDefault();
  }

  /** @param {string} id */
  #release(id) {
    element(id).classList.remove("held");
    this.#touched.delete(id);
  }

  /** A button that is hidden under a finger may never hear of its lifting. */
  letGo() {
    for (const id of this.#touched.keys()) this.#release(id);
  }

  /** @returns {Required<Controls>} */
  read() {
    const key = (/** @type {keyof typeof KEYS} */ name) =>
      Number(KEYS[name].some((code) => this.#keys.has(code)));
    const touch = (/** @type {string} */ id) => Number(this.#touched.has(id));
    const all = pads();
    const button = (/** @type {keyof typeof PAD} */ name) =>
      Math.max(0, ...all.map((pad) => pad.buttons[PAD[name]]?.value ?? 0));
    const stick = (/** @type {number} */ axis) =>
      all.reduce((sum, pad) => sum + beyondDeadZone(pad.axes[axis]), 0);
    const lookLeft = key("lookLeft") + touch("look-left") + button("leftShoulder");
    const lookRight = key("lookRight") + touch("look-right") + button("rightShoulder");
    return {
      pedal: Math.max(key("pedal"), touch("pedal"), button("rightTrigger"), button("a")),
      // A trigger at rest often reads a little, and any braking stops the pedalling.
      brake: Math.max(key("brake"), touch("brake"), beyondDeadZone(button("leftTrigger")), button("b")),
      steer: clamped(key("left") - key("right") - beyondDeadZone(this.#touched.get("steer")) - stick(0)),
      look: OVER_THE_SHOULDER * clamped(lookLeft - lookRight - stick(2)),
    };
  }

  /** What has been pressed on a gamepad since the last call. Holding a button is one press. */
  padActions() {
    const all = pads();
    const held = PAD_ACTIONS.filter(([index]) => all.some((pad) => pad.buttons[index]?.pressed)).map(
      (it) => it[1],
    );
    const fresh = held.filter((it) => !this.#heldActions.includes(it));
    this.#heldActions = held;
    return fresh;
  }
}
