// The keys that ride the bicycle.

/**
 * By place on the keyboard, so that WASD is the same square on every layout.
 * @type {Record<string, string | undefined>}
 */
const KEYS = {
  ArrowUp: "pedal",
  KeyW: "pedal",
  ArrowDown: "brake",
  KeyS: "brake",
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  KeyQ: "look_left",
  KeyE: "look_right",
};

/** In milliseconds. The ride pauses after a second without word from the page. */
const REPEAT = 200;

export class Handlebar {
  /** @type {Set<string>} */
  #down = new Set();

  /** @param {(wish: Wish) => void} send */
  constructor(send) {
    this.send = send;
    addEventListener("keydown", (event) => {
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (!KEYS[event.code] || isShortcut || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      if (event.repeat) return;
      this.#down.add(event.code);
      this.#tell();
    });
    addEventListener("keyup", (event) => this.#down.delete(event.code) && this.#tell());
    addEventListener("blur", () => this.letGo());
    setInterval(() => document.hasFocus() && this.#tell(), REPEAT);
  }

  letGo() {
    this.#down.clear();
    this.#tell();
  }

  #tell() {
    this.send({ keys: Object.fromEntries([...this.#down].map((code) => [KEYS[code], true])) });
  }
}
