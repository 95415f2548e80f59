// Houses with windows, doors and roofs, on the outlines of the map's buildings.

import { DoubleSide, MeshLambertMaterial, Shape, ShapeGeometry, ShapeUtils, Vector2 } from "three";
import { pick, scatter, Shapes } from "../shapes.js";
import { fill, painted, speckle } from "../textures.js";

/** @import { Scenery } from "ca2rve" */
/** @import { Triple } from "../shapes.js" */

/** The front that one window takes up, in metres. */
const BAY = 2.9;
const STOREY = 2.9;
const PLINTH = 0.35;
const EAVES = 0.45;
const PLASTER = ["#f6ecd9", "#f1d9a6", "#e9bfa5", "#f7f4ee", "#cfdbd2", "#d5dfeb", "#dba48b", "#efe2c2"];
const ROOFING = ["#b5573a", "#9c4a35", "#c47049", "#5f666e", "#7a5a4c"];

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {[number, number, number, number]} area
 */
function pane(pen, ...[left, top, width, height]) {
  fill(pen, "#0003", left - 3, top - 3, width + 6, height + 6);
  fill(pen, "white", left - 2, top - 2, width + 4, height + 4);
  const glass = pen.createLinearGradient(left, top, left + width / 2, top + height);
  glass.addColorStop(0, "#86a9cc");
  glass.addColorStop(1, "#2c3f57");
  pen.fillStyle = glass;
  pen.fillRect(left, top, width, height);
  fill(pen, "#0004", left, top, width, 2.5);
  fill(pen, "white", left + width / 2 - 1, top, 2, height);
}

/** @param {(pen: CanvasRenderingContext2D) => void} paint */
const front = (paint) =>
  new MeshLambertMaterial({
    vertexColors: true,
    map: painted((pen) => {
      speckle(pen, 0.035);
      paint(pen);
    }),
  });

const MATERIALS = {
  plain: front(() => {}),
  window: front((pen) => {
    pane(pen, 31, 24, 38, 46);
    fill(pen, "white", 31, 37, 38, 1.6);
    fill(pen, "#b9b6b0", 26, 72, 48, 3);
    fill(pen, "#0002", 27, 75, 46, 2);
  }),
  door: front((pen) => {
    fill(pen, "white", 28, 18, 44, 82);
    fill(pen, "#4d4038", 32, 22, 36, 78);
    fill(pen, "#7f9fbd", 39, 29, 22, 24);
    fill(pen, "#0004", 39, 64, 22, 27);
    fill(pen, "#e8d9a0", 62, 59, 4, 2);
  }),
  shop: front((pen) => {
    pane(pen, 9, 26, 82, 62);
    for (let stripe = 0; stripe < 10; stripe++)
      fill(pen, stripe % 2 ? "white" : "#b53d35", 10 * stripe, 8, 10, 18);
  }),
  roof: Object.assign(
    front((pen) => {
      for (let row = 0; row < 6; row++) {
        fill(pen, "#0004", 0, (100 * row) / 6, 100, 2.4);
        for (let tile = 0; tile < 8; tile++)
          fill(pen, "#0002", 12.5 * tile + 6 * (row % 2), (100 * row) / 6, 1.2, 100 / 6);
      }
    }),
    { side: DoubleSide },
  ),
};

/** @typedef {Record<keyof typeof MATERIALS, Shapes>} Parts */

/** @type {(point: Vector2, z: number) => Triple} */
const raised = ({ x, y }, z) => [x, y, z];

/** @type {(across: number, up: number) => [number, number][]} */
const repeated = (across, up) => [
  [0, 0],
  [across, 0],
  [across, up],
  [0, up],
];

/** @type {(from: Vector2, to: Vector2, low: number, high: number) => Triple[]} */
const upright = (from, to, low, high) => [
  raised(from, low),
  raised(to, low),
  raised(to, high),
  raised(from, high),
];

/**
 * @param {Parts} parts
 * @param {[Vector2, Vector2]} ends
 * @param {{ colour: string, top: number, hasDoor: boolean, isShop: boolean }} look
 */
function wall(parts, [from, to], { colour, top, hasDoor, isShop }) {
  const bays = Math.floor(from.distanceTo(to) / BAY + 0.3);
  const storeys = Math.max(Math.round((top - PLINTH) / STOREY), 1);
  const ceiling = PLINTH + (top - PLINTH) / storeys;
  parts.plain.face("#8f8c86", upright(from, to, 0, PLINTH));
  if (bays === 0) parts.plain.face(colour, upright(from, to, PLINTH, top));
  else if (storeys > 1)
    parts.window.face(colour, upright(from, to, ceiling, top), repeated(bays, storeys - 1));
  for (let bay = 0; bay < bays; bay++) {
    const [left, right] = [bay, bay + 1].map((it) => from.clone().lerp(to, it / bays));
    const kind = hasDoor && bay === bays >> 1 ? "door" : isShop ? "shop" : "window";
    parts[kind].face(colour, upright(left, right, PLINTH, ceiling), repeated(1, 1));
  }
}

/**
 * A ridge along the first of four sides.
 * @param {Parts} parts
 * @param {Vector2[]} corners
 * @param {{ colour: string, roofing: string, top: number, rise: number }} look
 */
function gabledRoof(parts, corners, { colour, roofing, top, rise }) {
  for (const [a, b, c, d] of [corners, [...corners.slice(2), ...corners.slice(0, 2)]]) {
    const [near, far] = [a.clone().lerp(d, 0.5), b.clone().lerp(c, 0.5)];
    const [along, out] = [b.clone().sub(a).setLength(EAVES), a.clone().sub(near).setLength(EAVES)];
    const low = top - (rise * EAVES) / a.distanceTo(near);
    const [left, right] = [a.clone().sub(along).add(out), b.clone().add(along).add(out)];
    const ridge = [far.clone().add(along), near.clone().sub(along)].map((it) => raised(it, top + rise));
    parts.roof.face(
      roofing,
      [raised(left, low), raised(right, low), ...ridge],
      repeated(a.distanceTo(b) / 2.4, Math.hypot(rise, a.distanceTo(near)) / 2),
    );
    parts.plain.face(colour, [raised(b, top), raised(c, top), raised(far, top + rise)]);
    parts.plain.rod("#f2f0ea", raised(left, low), raised(right, low), 0.08, 0.08, 4);
    parts.plain
      .rod("#f2f0ea", raised(right, low), ridge[0], 0.08, 0.08, 4)
      .rod("#f2f0ea", raised(left, low), ridge[1], 0.08, 0.08, 4);
  }
  const chimney = corners[0].clone().lerp(corners[2], 0.4);
  parts.plain.box(
    "#8a5a48",
    raised(chimney, top + rise),
    [0.6, 0.6, 1.6],
    corners[1].clone().sub(corners[0]).angle(),
  );
}

/** @param {Scenery["houses"]} houses */
export function housesOf(houses) {
  /** @type {Parts} */
  const parts = {
    plain: new Shapes(),
    window: new Shapes(),
    door: new Shapes(),
    shop: new Shapes(),
    roof: new Shapes(),
  };
  for (const { outlines, height, is_shop: isShop } of houses) {
    const rings = outlines.map((ring) => ring.map((it) => new Vector2(...it)));
    const seed = rings[0][0].x + 3.7 * rings[0][0].y;
    const [colour, roofing] = [pick(PLASTER, seed), pick(ROOFING, seed + 1)];
    for (const ring of rings) {
      const sides = ring.map((it, index) => it.distanceTo(ring[(index + 1) % ring.length]));
      const isCourtyard = ShapeUtils.isClockWise(ring);
      const isGabled =
        rings.length === 1 && ring.length === 4 && Math.min(sides[0], sides[1]) < 16 && height > 5;
      const top = isGabled ? height - 2 : height;
      ring.forEach((from, index) =>
        wall(parts, [from, ring[(index + 1) % ring.length]], {
          colour,
          top,
          isShop,
          hasDoor: index % 2 === 0,
        }),
      );
      if (isGabled) {
        const isTurned = sides[0] * (0.8 + 0.4 * scatter(seed + 2)) < sides[1] * 1.15;
        const rise = Math.min(sides[isTurned ? 0 : 1] * 0.36, 3.6);
        gabledRoof(parts, isTurned ? [...ring.slice(1), ring[0]] : ring, { colour, roofing, top, rise });
      } else if (!isCourtyard) {
        parts.plain.add("#77787a", new ShapeGeometry(new Shape(ring)).translate(0, 0, top));
      }
    }
  }
  return /** @type {(keyof Parts)[]} */ (Object.keys(parts)).map((kind) => parts[kind].mesh(MATERIALS[kind]));
}
