// Draws what stands still from above: obstacles, buildings, signs and furniture.

/** @import { Camera } from "#camera" */

/** From afar an obstacle or a thing is drawn larger than life, at least this many pixels each way. */
const SMALLEST_SIDE = 5;
/** In metres. */
const STRIPE = 0.5;
const RED = "#d62828";
const WHITE = "#f8f8f8";
const BOXES = { prop: ["#8a6f5d", "#4b3b31"], thing: ["#a58a68", "#2b2620"] };
/** In pixels: the radius of a sign, and the least pixels per metre at which there is text. */
const [SIGN, TEXT_SCALE] = [11, 1.5];

/**
 * @param {CanvasRenderingContext2D} context in metres
 * @param {Fixture} fixture
 * @param {number} scale pixels per metre
 */
export function drawFixture(context, fixture, scale) {
  if (fixture.kind === "sign" || fixture.kind === "label") return;
  const least = fixture.kind === "prop" ? 0 : SMALLEST_SIDE / scale;
  const [length, width] = [Math.max(fixture.length, least), Math.max(fixture.width, least)];
  context.save();
  context.translate(fixture.x, fixture.y);
  context.rotate(fixture.heading);
  context.beginPath();
  context.rect(-length / 2, -width / 2, length, width);
  if (fixture.kind === "obstacle") {
    stripe(context, length, width, Math.max(STRIPE, 2 / scale));
  } else {
    [context.fillStyle, context.strokeStyle] = BOXES[fixture.kind];
    context.lineWidth = 1.5 / scale;
    context.fill();
    context.stroke();
  }
  context.restore();
}

/**
 * Fills the path like a barrier.
 * @param {CanvasRenderingContext2D} context
 * @param {number} length
 * @param {number} width
 * @param {number} band
 */
function stripe(context, length, width, band) {
  context.fillStyle = WHITE;
  context.fill();
  context.clip();
  // The shear slants the stripes.
  context.transform(1, 0, 1, 1, 0, 0);
  context.fillStyle = RED;
  const reach = Math.ceil((length + width) / 4 / band);
  for (let index = -reach; index <= reach; index++) {
    context.fillRect((2 * index - 0.5) * band, -width / 2, band, width);
  }
}

/**
 * Speed signs, and the names of things.
 * @param {CanvasRenderingContext2D} context in pixels
 * @param {Camera} camera
 * @param {Fixture[]} fixtures
 */
export function labelFixtures(context, camera, fixtures) {
  context.save();
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
  context.font = "bold 11px system-ui, sans-serif";
  for (const fixture of camera.scale < TEXT_SCALE ? [] : fixtures.filter(({ label }) => label)) {
    const { x, y } = camera.toScreen(fixture);
    if (fixture.kind === "sign") {
      Object.assign(context, { fillStyle: WHITE, strokeStyle: RED });
      context.beginPath();
      context.arc(x, y, SIGN, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
      context.fillStyle = "#14171c";
      context.fillText(fixture.label, x, y + 1, 1.6 * SIGN);
    } else {
      // A small thing would vanish under its name.
      const below = Math.min(fixture.length, fixture.width) * camera.scale < 16 ? 13 : 0;
      Object.assign(context, { fillStyle: WHITE, strokeStyle: "#14171cb0" });
      context.strokeText(fixture.label, x, y + below);
      context.fillText(fixture.label, x, y + below);
    }
  }
  context.restore();
}
