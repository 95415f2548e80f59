// Textures painted in code.

import { CanvasTexture, RepeatWrapping, SRGBColorSpace } from "three";
import { scatter } from "./shapes.js";

/**
 * `paint` draws on a square of 100 units, whatever the number of pixels.
 * @param {(pen: CanvasRenderingContext2D) => void} paint
 */
export function painted(paint, width = 256, height = width) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(width / 100, height / 100);
  paint(pen);
  const texture = new CanvasTexture(canvas);
  return Object.assign(texture, {
    colorSpace: SRGBColorSpace,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    anisotropy: 4,
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {[number, number, number, number]} area left, top, width and height
 */
export function fill(pen, colour, ...area) {
  pen.fillStyle = colour;
  pen.fillRect(...area);
}

/**
 * A light ground with darker specks, for a material's colour to tint.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} strength from 0 to 1
 */
export function speckle(pen, strength, size = 0.6, count = 7000) {
  fill(pen, "white", 0, 0, 100, 100);
  for (let speck = 0; speck < count; speck++) {
    fill(
      pen,
      `rgb(0 0 0 / ${strength * scatter(speck + 0.1)})`,
      100 * scatter(speck + 0.2),
      100 * scatter(speck + 0.3),
      size,
      size,
    );
  }
}
