// Draws a vehicle from above. Its own x axis points forward, and y to its left.

/** @import { Vehicle } from "#recording" */

/** From afar a vehicle is drawn larger than life, as a plain box of at least this many pixels. */
const SMALLEST_LENGTH = 7;
/** From this many pixels per metre it has windows and lights. */
const DETAIL_SCALE = 2.5;
const BLINKS_PER_SECOND = 1.5;
const OUTLINE = "#14171c";
const GLASS = "#1c2733";

/**
 * @param {CanvasRenderingContext2D} context in metres
 * @param {Vehicle} vehicle
 * @param {string} colour
 * @param {number} scale pixels per metre
 * @param {number} time
 */
export function drawVehicle(context, vehicle, colour, scale, time) {
  const { length, width, kind } = vehicle.actor;
  context.save();
  context.translate(vehicle.x, vehicle.y);
  context.rotate(vehicle.heading);
  if (scale < DETAIL_SCALE) {
    const long = Math.max(length, SMALLEST_LENGTH / scale);
    const wide = Math.max(width, SMALLEST_LENGTH / 2 / scale);
    const rim = 0.7 / scale;
    context.fillStyle = OUTLINE;
    context.fillRect(-long / 2 - rim, -wide / 2 - rim, long + 2 * rim, wide + 2 * rim);
    context.fillStyle = colour;
    context.fillRect(-long / 2, -wide / 2, long, wide);
  } else {
    if (kind === "bicycle") drawCyclist(context, vehicle.actor, colour);
    else drawBody(context, vehicle.actor, colour);
    drawLamps(context, vehicle, time);
  }
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Actor} actor
 * @param {string} colour
 */
function drawBody(context, { length, width, kind }, colour) {
  const [front, side] = [length / 2, width / 2];
  context.beginPath();
  context.roundRect(-front, -side, length, width, kind === "car" ? [0.35, 0.6, 0.6, 0.35] : 0.25);
  context.fillStyle = colour;
  context.fill();
  context.lineWidth = 0.09;
  context.strokeStyle = OUTLINE;
  context.stroke();
  context.fillStyle = GLASS;
  if (kind === "car") {
    context.beginPath();
    context.roundRect(-0.37 * length, -0.8 * side, 0.61 * length, 0.8 * width, 0.4);
    context.fill();
    context.fillStyle = colour;
    context.fillRect(-0.27 * length, -0.72 * side, 0.35 * length, 0.72 * width);
  } else {
    context.fillRect(front - 0.75, -0.85 * side, 0.5, 0.85 * width);
    if (kind === "truck") context.fillRect(front - 2.2, -side, 0.25, width);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Actor} actor
 * @param {string} colour
 */
function drawCyclist(context, { length, width }, colour) {
  context.fillStyle = OUTLINE;
  context.fillRect(-length / 2, -0.07, length, 0.14);
  context.fillStyle = colour;
  context.beginPath();
  context.ellipse(0, 0, 0.4, width / 2, 0, 0, 2 * Math.PI);
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Vehicle} vehicle
 * @param {number} time
 */
function drawLamps(context, { id, actor, braking, indicator }, time) {
  const [front, side] = [actor.length / 2, actor.width / 2];
  /** @type {(x: number, y: number, colour: string) => void} */
  const lamp = (x, y, colour) => {
    for (const [radius, alpha] of /** @type {const} */ ([
      [0.55, "55"],
      [0.27, "ff"],
    ])) {
      context.fillStyle = colour + alpha;
      context.beginPath();
      context.arc(x, y, radius * Math.min(side, 1), 0, 2 * Math.PI);
      context.fill();
    }
  };
  if (braking) for (const y of [-0.6 * side, 0.6 * side]) lamp(0.05 - front, y, "#ff1f1f");
  // The id keeps indicators from blinking in step.
  if (indicator !== 0 && (time * BLINKS_PER_SECOND + id * 0.37) % 1 < 0.6) {
    for (const x of [0.2 - front, front - 0.3]) lamp(x, indicator * side, "#ffb000");
  }
}
