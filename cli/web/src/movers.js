// Draws a vehicle or a person from above. Its own x axis points forward, and y to its left.

import { WRECK } from "#colours";

/** From afar a vehicle is drawn larger than life, as a plain box of at least this many pixels. */
const SMALLEST_LENGTH = 7;
/** From this many pixels per metre it has windows and lights. */
const DETAIL_SCALE = 2.5;
/** The radius of a person is at least so many pixels, unless the view is from very far. */
const SMALLEST_PERSON = 5;
const VEHICLES = new Set(["car", "bus", "truck", "bicycle", "emergency"]);
const BLINKS_PER_SECOND = 1.5;
const OUTLINE = "#14171c";
const GLASS = "#1c2733";
const BEACON = "#2f7bff";

/**
 * @param {CanvasRenderingContext2D} context in metres
 * @param {Mover} mover
 * @param {string} colour
 * @param {number} scale pixels per metre
 * @param {number} time
 */
export function drawMover(context, mover, colour, scale, time) {
  const { length, width, kind } = mover.actor;
  context.save();
  context.translate(mover.x, mover.y);
  context.rotate(mover.heading);
  if (mover.player) drawHalo(context, Math.max(length / 2 + 0.5, 9 / scale), scale);
  if (kind === "pedestrian") {
    drawPerson(context, Math.max(width / 2, Math.min(SMALLEST_PERSON, 1.5 + scale) / scale), colour);
  } else if (scale < DETAIL_SCALE || !VEHICLES.has(kind)) {
    const long = Math.max(length, SMALLEST_LENGTH / scale);
    const wide = Math.max(width, SMALLEST_LENGTH / 2 / scale);
    const rim = 0.7 / scale;
    context.fillStyle = OUTLINE;
    context.fillRect(-long / 2 - rim, -wide / 2 - rim, long + 2 * rim, wide + 2 * rim);
    context.fillStyle = colour;
    context.fillRect(-long / 2, -wide / 2, long, wide);
  } else {
    if (kind === "bicycle") drawCyclist(context, mover.actor, colour);
    else drawBody(context, mover.actor, colour);
    drawLamps(context, mover, time);
    if (kind === "emergency") drawBeacon(context, mover.actor, time);
  }
  if (mover.wrecked) drawWreck(context, Math.max(Math.hypot(length, width) / 2 + 0.2, 9 / scale), scale);
  context.restore();
}

/**
 * A red ring with a cross, which shows from any distance.
 * @param {CanvasRenderingContext2D} context
 * @param {number} radius
 * @param {number} scale
 */
function drawWreck(context, radius, scale) {
  const arm = Math.min(0.7 * radius, 7 / scale);
  context.beginPath();
  context.arc(0, 0, radius, 0, 2 * Math.PI);
  for (const side of [-arm, arm]) {
    context.moveTo(-arm, -side);
    context.lineTo(arm, side);
  }
  Object.assign(context, { strokeStyle: "#ffffff", lineWidth: 5 / scale });
  context.stroke();
  Object.assign(context, { strokeStyle: WRECK, lineWidth: 3 / scale });
  context.stroke();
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
 * @param {number} time
 */
function drawBeacon(context, { length, width }, time) {
  const side = Math.floor(4 * BLINKS_PER_SECOND * time) % 2 ? 1 : -1;
  context.fillStyle = BEACON;
  context.beginPath();
  context.arc(length / 2 - 1.3, 0.3 * side * width, 0.55, 0, 2 * Math.PI);
  context.fill();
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
  context.ellipse(-0.05, 0, 0.42, width / 2, 0, 0, 2 * Math.PI);
  context.fill();
  context.fillStyle = OUTLINE;
  context.fillRect(0.45, -width / 2, 0.08, width);
  context.beginPath();
  context.arc(0.15, 0, 0.14, 0, 2 * Math.PI);
  context.fill();
}

/**
 * Shoulders, and a head that leans the way they face.
 * @param {CanvasRenderingContext2D} context
 * @param {number} radius
 * @param {string} colour
 */
function drawPerson(context, radius, colour) {
  Object.assign(context, { fillStyle: colour, strokeStyle: OUTLINE, lineWidth: radius / 6 });
  context.beginPath();
  context.ellipse(0, 0, 0.75 * radius, radius, 0, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
  context.fillStyle = OUTLINE;
  context.beginPath();
  context.arc(0.4 * radius, 0, 0.38 * radius, 0, 2 * Math.PI);
  context.fill();
}

/**
 * The ring that marks a player.
 * @param {CanvasRenderingContext2D} context
 * @param {number} radius
 * @param {number} scale
 */
function drawHalo(context, radius, scale) {
  Object.assign(context, { fillStyle: "#ff6ad540", strokeStyle: "#ff6ad5", lineWidth: 2 / scale });
  context.beginPath();
  context.arc(0, 0, radius, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Mover} mover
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
