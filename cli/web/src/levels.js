// Draws the levels of detail: the load of the roads that have queues, and the observers.

import { OBSERVER, loadColour } from "#colours";
import { drawLabel } from "#overlay";

/** @import { Camera } from "#camera" */

/** From this many pixels per metre a road says how many it holds. */
const COUNTS_SCALE = 2;
/** The width of a load, in metres and at least in pixels. */
const [BAND, THINNEST] = [2.4, 2];
/** The radius of an observer's ring, in pixels. */
const RING = 13;

/**
 * @param {CanvasRenderingContext2D} context in metres
 * @param {Camera} camera
 * @param {Load[]} loads
 */
export function drawLoads(context, camera, loads) {
  context.lineWidth = Math.max(BAND, THINNEST / camera.scale);
  for (const { road, share } of loads) {
    const { x, y } = road.middle;
    if (!camera.sees([x, y, x, y], road.room)) continue;
    context.strokeStyle = loadColour(share);
    context.beginPath();
    for (const point of road.line) context.lineTo(...point);
    context.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} context in pixels
 * @param {Camera} camera
 * @param {Load[]} loads
 * @param {DOMRect[]} taken
 */
export function labelLoads(context, camera, loads, taken) {
  for (const { road, count } of camera.scale >= COUNTS_SCALE ? loads : []) {
    const { x, y } = road.middle;
    if (camera.sees([x, y, x, y], 0))
      drawLabel(context, camera.toScreen(road.middle), `${count} queued`, loadColour(0), taken);
  }
}

/**
 * @param {CanvasRenderingContext2D} context in pixels
 * @param {Point} pixel
 * @param {DOMRect[]} taken
 */
export function drawObserver(context, pixel, taken) {
  context.beginPath();
  context.arc(pixel.x, pixel.y, RING, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: "#14171c", lineWidth: 7 });
  context.stroke();
  Object.assign(context, { strokeStyle: OBSERVER, lineWidth: 4 });
  context.stroke();
  drawLabel(context, pixel, "observer", OBSERVER, taken);
}
