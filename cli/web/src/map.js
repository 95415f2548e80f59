// Draws the roads and their lights.

import { prepare } from "#dom";

/** @import { Camera } from "#camera" */

/** Below this many pixels per metre, markings are left out. */
const DETAIL_SCALE = 0.8;
/** In pixels. */
const MARGIN = 100;

/** @type {Record<string, string>} */
const ASPECTS = { r: "#ff453a", y: "#ffc400", g: "#32d964", o: "#22252a" };

export class MapPainter {
  /** The map as last drawn, which serves until the camera zooms or leaves its margin. */
  #backdrop = document.createElement("canvas");
  /** @type {Camera | undefined} */
  #drawnBy;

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
    const drawnBy = this.#drawnBy && covers(this.#drawnBy, camera) ? this.#drawnBy : this.#redraw(camera);
    const { x, y } = shift(drawnBy, camera);
    context.drawImage(this.#backdrop, x, y, drawnBy.width, drawnBy.height);
  }

  /** @param {Camera} camera */
  #redraw(camera) {
    const wide = (this.#drawnBy = camera.widened(MARGIN));
    const context = prepare(this.#backdrop, wide.width, wide.height);
    context.fillStyle = this.ground;
    context.fillRect(0, 0, wide.width, wide.height);
    wide.apply(context);
    drawSheets(context, wide, this.sheets);
    return wide;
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
 * Where the corner of one camera's picture lies in another's.
 * @param {Camera} from
 * @param {Camera} to
 */
const shift = ({ anchor: from }, { anchor: to }) => ({ x: to.x - from.x, y: to.y - from.y });

/**
 * @param {Camera} wide
 * @param {Camera} camera
 */
function covers(wide, camera) {
  const { x, y } = shift(wide, camera);
  const reaches = x + wide.width >= camera.width && y + wide.height >= camera.height;
  return wide.scale === camera.scale && x <= 0 && y <= 0 && reaches;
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
 * @param {Source} source
 * @param {number} time
 */
export function drawSignals(context, camera, source, time) {
  context.lineWidth = Math.min(Math.max(0.7, 2.5 / camera.scale), 3);
  for (const { plan, aspects, ends } of source.stage.map.signals) {
    if (!camera.sees([...ends[0], ...ends[0]], 5)) continue;
    context.strokeStyle = ASPECTS[aspects[source.phase(plan, time)]] ?? ASPECTS.o;
    context.beginPath();
    context.moveTo(...ends[0]);
    context.lineTo(...ends[1]);
    context.stroke();
  }
}
