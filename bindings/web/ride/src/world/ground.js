// Grass, carriageways, markings, and pavements with their kerbs.

import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshLambertMaterial,
  ShapeUtils,
  Vector2,
} from "three";
import { fill, painted, speckle } from "../textures.js";

/** @import { Coat, Ring, Scenery } from "ca2rve" */
/** @import { Material, Texture } from "three" */

/** In metres. */
export const KERB = 0.11;
const KERBSTONE = 0.18;
const MEADOW = 5000;

/**
 * A material whose texture repeats every so many metres.
 * @param {string} color
 * @param {Texture} [map]
 */
function surface(color, map, metres = 1) {
  map?.repeat.setScalar(1 / metres);
  return new MeshLambertMaterial({ color, map: map ?? null, side: DoubleSide });
}

/** Flat coats lie on each other in the order of painting, and so need no depth. */
const coat = (/** @type {Parameters<typeof surface>} */ ...look) =>
  Object.assign(surface(...look), { depthWrite: false });

const grit = painted((pen) => speckle(pen, 0.13, 0.3, 30_000), 512);
const slabs = painted((pen) => {
  speckle(pen, 0.06);
  for (let row = 0; row < 4; row++) {
    fill(pen, "#0002", 0, 25 * row, 100, 0.8);
    for (let slab = 0; slab < 4; slab++) fill(pen, "#0002", 25 * slab + 12.5 * (row % 2), 25 * row, 0.8, 25);
  }
});
const GRASS = coat(
  "#7fa257",
  painted((pen) => speckle(pen, 0.15, 0.5, 40_000), 512),
  5,
);
const WHITE = coat("#f0f0ea");
const PAVING = surface("#bab6ae", slabs, 2);
const STONE = surface("#d4d3ce");
/** @type {Record<Coat["paint"], Material>} */
const COATS = {
  kerb: coat("#b4b3ad"),
  cycle_path: coat("#b8675a", grit, 3),
  asphalt: coat("#686a6f", grit, 3),
  solid: WHITE,
  dashed: WHITE,
  marking: WHITE,
};

class Triangles {
  /** @type {number[]} */
  corners = [];

  /**
   * @param {Ring[]} rings an outline and its holes
   */
  area(rings, z = 0) {
    const [outline, ...holes] = rings.map((ring) => ring.map((it) => new Vector2(...it)));
    if (outline.length < 3) return;
    const triangles = ShapeUtils.triangulateShape(outline, holes);
    const points = [outline, ...holes].flat();
    for (const index of triangles.flat()) this.corners.push(points[index].x, points[index].y, z);
  }

  /**
   * A band along an edge, between two distances to its left and two heights.
   * @param {[Vector2, Vector2]} edge
   * @param {[number, number]} left
   * @param {[number, number]} heights
   */
  band([from, to], left, heights = [0, 0]) {
    const normal = new Vector2(from.y - to.y, to.x - from.x).normalize();
    for (const [end, side] of [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 0],
      [1, 1],
      [0, 1],
    ]) {
      const { x, y } = end ? to : from;
      this.corners.push(x + normal.x * left[side], y + normal.y * left[side], heights[side]);
    }
  }

  /** @param {Material} material */
  mesh(material, renderOrder = 0) {
    const geometry = new BufferGeometry().setAttribute(
      "position",
      new BufferAttribute(Float32Array.from(this.corners), 3),
    );
    geometry.setAttribute(
      "uv",
      new BufferAttribute(Float32Array.from(this.corners.filter((_, index) => index % 3 < 2)), 2),
    );
    geometry.computeVertexNormals();
    return Object.assign(new Mesh(geometry, material), { renderOrder, receiveShadow: true });
  }
}

/**
 * @param {Ring} points
 * @param {boolean} isClosed
 * @returns {[Vector2, Vector2][]}
 */
function edges(points, isClosed) {
  const all = [...points, ...(isClosed ? points.slice(0, 1) : [])].map((it) => new Vector2(...it));
  return all.slice(1).map((to, index) => [all[index], to]);
}

/**
 * The parts of a line that are painted.
 * @param {[Vector2, Vector2][]} line
 * @param {number[]} dashes
 * @returns {Generator<[Vector2, Vector2]>}
 */
function* dashed(line, [dash, gap]) {
  let gone = 0;
  for (const [from, to] of line) {
    const length = from.distanceTo(to);
    const at = (/** @type {number} */ metres) =>
      from.clone().lerp(to, Math.min(Math.max(metres / length, 0), 1));
    for (let start = -(gone % (dash + gap)); start < length; start += dash + gap) {
      if (start + dash > 0 && length > 0) yield [at(start), at(start + dash)];
    }
    gone += length;
  }
}

/** @param {Coat} coat */
function trianglesOf({ style, shapes }) {
  const triangles = new Triangles();
  for (const shape of shapes) {
    if (style.filled) triangles.area([shape]);
    const line = style.width > 0 ? edges(shape, style.filled) : [];
    for (const edge of style.dashes.length > 0 ? dashed(line, style.dashes) : line) {
      triangles.band(edge, [-style.width / 2, style.width / 2]);
    }
  }
  return triangles;
}

/** @param {Scenery} scenery */
export function groundOf({ bounds: [west, south, east, north], coats, pavements }) {
  const [grass, paving, stones] = [new Triangles(), new Triangles(), new Triangles()];
  grass.area([
    [
      [west - MEADOW, south - MEADOW],
      [east + MEADOW, south - MEADOW],
      [east + MEADOW, north + MEADOW],
      [west - MEADOW, north + MEADOW],
    ],
  ]);
  for (const rings of pavements) {
    paving.area(rings, KERB);
    for (const edge of rings.flatMap((ring) => edges(ring, true))) {
      stones.band(edge, [-0.02, 0], [0, KERB + 0.01]);
      stones.band(edge, [0, KERBSTONE], [KERB + 0.01, KERB + 0.01]);
    }
  }
  const painting = coats.map((it, order) => trianglesOf(it).mesh(COATS[it.paint], order - 50));
  return new Group().add(grass.mesh(GRASS, -60), ...painting, paving.mesh(PAVING), stones.mesh(STONE));
}
