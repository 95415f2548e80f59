// The mouse, the fingers and the keyboard.

import { SCHEMES } from "#colours";
import { ZOOM_STEP } from "#toolbar";

/** @import { Player } from "#player" */

/** In pixels: how far a click may slip, and how far it may miss. */
const [SLIP, REACH] = [4, 14];

/**
 * The agent at a pixel, or the nearest within reach.
 * @param {Player} player
 * @param {Point} pixel
 */
function pick({ camera, source, time }, pixel) {
  const point = camera.toMap(pixel);
  let [picked, least] = [/** @type {number | undefined} */ (undefined), REACH / camera.scale];
  for (const { id, x, y, heading, actor } of source.movers(time)) {
    const [dx, dy, cos, sin] = [point.x - x, point.y - y, Math.cos(heading), Math.sin(heading)];
    const ahead = Math.max(0, Math.abs(dx * cos + dy * sin) - actor.length / 2);
    const aside = Math.max(0, Math.abs(dy * cos - dx * sin) - actor.width / 2);
    if (Math.hypot(ahead, aside) < least) [picked, least] = [id, Math.hypot(ahead, aside)];
  }
  return picked;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Player} player
 */
export function listenToPointers(canvas, player) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  let travel = 0;
  const pixel = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    travel = down.size === 0 ? 0 : Infinity;
    down.set(event.pointerId, pixel(event));
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const [from, to] = [down.get(event.pointerId), pixel(event)];
    if (!from) return;
    const other = [...down.values()].find((finger) => finger !== from);
    const apart = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a.x - b.x, a.y - b.y);
    down.set(event.pointerId, to);
    travel += apart(from, to);
    if (other) player.camera.zoom((apart(to, other) + 1) / (apart(from, other) + 1), other);
    else if (travel > SLIP) player.pan({ x: from.x - to.x, y: from.y - to.y });
  };
  canvas.onpointerup = (event) => {
    if (down.delete(event.pointerId) && travel <= SLIP) player.select(pick(player, pixel(event)));
  };
  canvas.onpointercancel = (event) => down.delete(event.pointerId);
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    player.camera.zoom(Math.exp(-pixels / 400), pixel(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/**
 * Whether the control in focus has its own use for this key.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key }) {
  if (target instanceof HTMLInputElement) return target.type === "search" || key.startsWith("Arrow");
  if (target instanceof HTMLSelectElement) return key.startsWith("Arrow");
  const presses = key === " " || key === "Enter";
  return presses && target instanceof HTMLElement && target.matches(":is(a, button, summary):focus-visible");
}

/**
 * @param {Player} player
 * @param {Record<string, () => void>} further what keys do on this kind of page
 */
export function listenToKeys(player, further) {
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ...further,
    "+": () => player.camera.zoom(ZOOM_STEP),
    "=": () => player.camera.zoom(ZOOM_STEP),
    "-": () => player.camera.zoom(1 / ZOOM_STEP),
    0: () => player.showWholeMap(),
    n: () => player.visitNext(1),
    p: () => player.visitNext(-1),
    f: () => player.toggleFollowing(),
    c: () => (player.scheme = SCHEMES[(SCHEMES.indexOf(player.scheme) + 1) % SCHEMES.length]),
    escape: () => player.select(undefined),
  };
  addEventListener("keydown", (event) => {
    // Many keyboards need AltGr, which reports as Ctrl and Alt, for the brackets.
    const isShortcut =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const action = actions[event.key.toLowerCase()];
    if (!action || event.defaultPrevented || isShortcut || isTaken(event)) return;
    event.preventDefault();
    action();
  });
  // A button that was clicked gives the space bar back.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof HTMLButtonElement) target.blur();
  });
}
