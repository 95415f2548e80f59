// Draws an obstacle from above, striped like a barrier.

/** From afar an obstacle is drawn larger than life, at least this many pixels each way. */
const SMALLEST_SIDE = 5;
/** In metres. */
const STRIPE = 0.5;
const RED = "#d62828";
const WHITE = "#f8f8f8";

/**
 * @param {CanvasRenderingContext2D} context in metres
 * @param {Obstacle} obstacle
 * @param {number} scale pixels per metre
 */
export function drawObstacle(context, obstacle, scale) {
  const [length, width] = [obstacle.length, obstacle.width].map((side) =>
    Math.max(side, SMALLEST_SIDE / scale),
  );
  const stripe = Math.max(STRIPE, 2 / scale);
  context.save();
  context.translate(obstacle.x, obstacle.y);
  context.rotate(obstacle.heading);
  context.beginPath();
  context.rect(-length / 2, -width / 2, length, width);
  context.fillStyle = WHITE;
  context.fill();
  context.clip();
  // The shear slants the stripes.
  context.transform(1, 0, 1, 1, 0, 0);
  context.fillStyle = RED;
  const reach = Math.ceil((length + width) / 4 / stripe);
  for (let index = -reach; index <= reach; index++) {
    context.fillRect((2 * index - 0.5) * stripe, -width / 2, stripe, width);
  }
  context.restore();
}
