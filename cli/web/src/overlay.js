// What is drawn over the map to explain it: labels, the scale, and a rider's course.

/** @import { Camera } from "#camera" */

const FONT = "12px system-ui, sans-serif";
const LABEL_HEIGHT = 18;
const LONGEST_LABEL = 220;

/**
 * A label above and beside `point`, unless it would cover one that is there already.
 * @param {CanvasRenderingContext2D} context
 * @param {Point} point
 * @param {string} text
 * @param {string} colour
 * @param {DOMRect[]} taken
 */
export function drawLabel(context, point, text, colour, taken) {
  context.font = FONT;
  const width = Math.min(context.measureText(text).width, LONGEST_LABEL);
  const places = [-16 - LABEL_HEIGHT, 16].map(
    (down) => new DOMRect(point.x + 10, point.y + down, width + 10, LABEL_HEIGHT),
  );
  const box = places.find((own) =>
    taken.every(
      (other) =>
        other.right < own.left || own.right < other.left || other.bottom < own.top || own.bottom < other.top,
    ),
  );
  if (!box) return;
  taken.push(box);
  context.fillStyle = "#1d2127dd";
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, 4);
  context.fill();
  context.fillStyle = colour;
  context.fillText(text, box.x + 5, box.y + 13, LONGEST_LABEL);
}

/**
 * A scale bar, and the centre of the view in the map file's own coordinates.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {[number, number]} origin
 */
export function drawScale(context, camera, origin) {
  const decade = 10 ** Math.floor(Math.log10(140 / camera.scale));
  const metres = decade * ([5, 2].find((times) => times * decade * camera.scale <= 140) ?? 1);
  const [length, base] = [metres * camera.scale, camera.height - 12];
  const centre = `x ${Math.round(origin[0] + camera.x)}, y ${Math.round(origin[1] + camera.y)}`;
  const text = `${metres} m  ·  ${centre}`;
  context.font = FONT;
  context.fillStyle = "#ffffffaa";
  context.fillRect(8, base - 14, length + context.measureText(text).width + 20, 20);
  context.fillStyle = "#1d2127";
  context.fillRect(14, base - 5, length, 3);
  context.fillText(text, length + 22, base);
}

/**
 * The way that a rider is to take, and its finish.
 * @param {CanvasRenderingContext2D} context in metres
 * @param {Outing} outing
 */
export function drawCourse(context, { course, finish }) {
  const end = course.at(-1);
  if (!end) return;
  context.save();
  Object.assign(context, {
    strokeStyle: "#4fd8ff",
    fillStyle: "#4fd8ff30",
    lineWidth: 0.3,
    lineCap: "round",
  });
  context.setLineDash([0.01, 1.2]);
  context.beginPath();
  for (const { x, y } of course) context.lineTo(x, y);
  context.stroke();
  context.beginPath();
  context.arc(end.x, end.y, finish, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
  context.restore();
}
