// Typed access to the page. Text only ever enters it as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page lacks #${id}`);
  return element;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Leaves equal text alone, so that it can be selected and clicked.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * A line of a legend.
 * @param {string} colour
 * @param {string} text
 */
export function legendItem(colour, text) {
  const swatch = make("span", { className: "swatch" });
  swatch.style.background = colour;
  return make("li", {}, swatch, text);
}

/**
 * Gives a canvas one pixel for each of the screen's, and returns its context in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function prepare(canvas, width, height) {
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("this browser cannot draw on a canvas");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return context;
}

/** @param {number} seconds */
export function clockText(seconds) {
  const tenths = Math.round(seconds * 10);
  const [hours, minutes] = [Math.floor(tenths / 36000), Math.floor(tenths / 600) % 60];
  const whole = hours > 0 ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes;
  return `${whole}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/**
 * Reads seconds, or what the clock shows. Anything else is NaN.
 * @param {string} text such as `73.3`, `1:13.3` or `2:01:13`
 */
export function secondsOf(text) {
  const parts = text.split(":").map(parseFloat);
  return parts.length > 3 ? NaN : parts.reduce((seconds, part) => 60 * seconds + part);
}

/** @param {number} speed in m/s */
export const kmh = (speed) => String(Math.round(speed * 3.6));

/**
 * @param {number} count
 * @param {string} one
 * @param {string} several
 */
export const counted = (count, one, several = `${one}s`) => `${count} ${count === 1 ? one : several}`;
