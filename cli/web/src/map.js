// Draws the roads and their lights.

import { prepare } from "#dom";

/** @import { Camera } from "#camera" */
/** @import { Recording } from "#recording" */

/** Below this many pixels per metre, markings are left out. */
const DETAIL_SCALE = 1.2;

/** @type {Record<string, string>} */
const ASPECTS = { r: "#ff453a", y: "#ffc400", g: "#32d964", o: "#22252a" };

export class MapPainter {
  /** The map as last drawn, which serves until the camera moves. */
  #backdrop = document.createElement("canvas");
  #backdropView = "";

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.ground = drawing.ground;
    this.sheets = drawing.sheets.map((sheet) => ({ ...sheet, shape: new Path2D(sheet.path) }));
    this.decks = this.sheets.filter((sheet) => sheet.tier > 0);
  }

  /**
   * @param {CanvasRenderingContext2D} context in pixels
   * @param {Camera} camera
   */
  drawMap(context, camera) {
    const { x, y, scale, width, height } = camera;
    const view = [x, y, scale, width, height, devicePixelRatio].join();
    if (view !== this.#backdropView) {
      this.#backdropView = view;
      const backdrop = prepare(this.#backdrop, width, height);
      backdrop.fillStyle = this.ground;
      backdrop.fillRect(0, 0, width + 1, height + 1);
      camera.apply(backdrop);
      drawSheets(backdrop, camera, this.sheets);
    }
    context.drawImage(this.#backdrop, 0, 0, width, height);
  }

  /**
   * Paints the bridges once more, over whatever drives beneath them.
   * @param {CanvasRenderingContext2D} context in metres
   * @param {Camera} camera
   */
  drawDecks(context, camera) {
    const opaque = this.decks.filter(({ style }) => style.colour.length === "#rrggbb".length);
    drawSheets(context, camera, opaque);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {(Sheet & { shape: Path2D })[]} sheets
 */
function drawSheets(context, camera, sheets) {
  const near = camera.scale >= DETAIL_SCALE;
  context.save();
  context.lineJoin = "bevel";
  for (const { style, bounds, shape } of sheets) {
    if ((style.detail && !near) || !camera.sees(bounds, 3)) continue;
    context.fillStyle = context.strokeStyle = style.colour;
    if (style.filled) context.fill(shape);
    if (style.width === 0) continue;
    // From afar, a road stays at least a hairline.
    context.lineWidth = Math.max(style.width, style.detail ? 0 : 0.6 / camera.scale);
    context.setLineDash(style.dashes);
    context.stroke(shape);
  }
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context in metres
 * @param {Camera} camera
 * @param {Recording} recording
 * @param {number} time
 */
export function drawSignals(context, camera, recording, time) {
  context.lineWidth = Math.min(Math.max(0.7, 2.5 / camera.scale), 3);
  for (const { plan, aspects, ends } of recording.header.map.signals) {
    if (!camera.sees([...ends[0], ...ends[0]], 5)) continue;
    context.strokeStyle = ASPECTS[aspects[recording.phase(plan, time)]] ?? ASPECTS.o;
    context.beginPath();
    context.moveTo(...ends[0]);
    context.lineTo(...ends[1]);
    context.stroke();
  }
}
