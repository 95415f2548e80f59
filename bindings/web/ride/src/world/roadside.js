// All that stands along the streets. It is made square by square, as the rider comes near.

import { Group, IcosahedronGeometry, Mesh } from "three";
import { pick, scatter, Shapes } from "../shapes.js";
import { HORIZON } from "./daylight.js";
import { housesOf } from "./houses.js";
import { postOf } from "./posts.js";

/** @import { Post, Scenery, Spot } from "ca2rve" */
/**
 * @typedef {Pick<Scenery, "houses" | "boxes" | "lamps" | "trees"> & { posts: { post: Post, firstHead: number }[] }} Contents
 * @typedef {{ model: Group, heads: { index: number, light: (aspect: string) => void }[] }} Built
 * @typedef {Contents & { x: number, y: number, built?: Built }} Square
 */

/** In metres. */
const SQUARE = 80;
const LEAVES = ["#4f8a3c", "#5f9a42", "#427a3a", "#74a544", "#588c48"];

/**
 * @param {Shapes} shapes
 * @param {[number, number]} place
 */
function tree(shapes, [x, y]) {
  const seed = x + 7.3 * y;
  const size = 0.8 + 0.55 * scatter(seed);
  shapes.rod("#6b5340", [x, y, 0], [x, y, 3.6 * size], 0.2 * size, 0.12 * size, 6);
  for (let clump = 0; clump < 6; clump++) {
    const [angle, reach] = [seed + clump * 1.257, clump < 5 ? 1.05 * size : 0];
    const crown = new IcosahedronGeometry(
      size * (1.15 + 0.45 * scatter(seed + clump)),
      clump < 5 ? 0 : 1,
    ).rotateX(angle);
    crown.translate(
      x + reach * Math.cos(angle),
      y + reach * Math.sin(angle),
      size * (clump < 5 ? 3.9 + 0.8 * scatter(angle) : 5.3),
    );
    crown.computeVertexNormals();
    shapes.add(pick(LEAVES, seed + (clump % 2)), crown);
  }
}

/**
 * @param {Shapes} shapes
 * @param {Spot} spot
 */
function lamp(shapes, { at: [x, y], heading }) {
  const [east, north] = [x + 1.3 * Math.cos(heading), y + 1.3 * Math.sin(heading)];
  shapes
    .rod("#5b636b", [x, y, 0], [x, y, 6], 0.07, 0.04, 6)
    .rod("#5b636b", [x, y, 6], [east, north, 6.35], 0.035, 0.035, 5);
  shapes.box("#d9dde0", [east, north, 6.33], [0.65, 0.24, 0.1], heading);
}

/**
 * @param {Contents} contents
 * @returns {Built}
 */
function build({ houses, boxes, lamps, trees, posts }) {
  const shapes = new Shapes();
  trees.forEach((it) => tree(shapes, it));
  lamps.forEach((it) => lamp(shapes, it));
  boxes.forEach(({ at, heading, size }) => shapes.box("#a39a8b", [...at, size[2] / 2], size, heading));
  const made = posts.map(({ post, firstHead }) => ({ firstHead, ...postOf(post) }));
  return {
    model: new Group().add(shapes.mesh(), ...housesOf(houses), ...made.map((it) => it.model)),
    heads: made.flatMap(({ heads, firstHead }) =>
      heads.map((light, index) => ({ light, index: firstHead + index })),
    ),
  };
}

export class Roadside {
  group = new Group();
  /** @type {Map<string, Square>} */
  #squares = new Map();

  /** @param {Scenery} scenery */
  constructor({ houses, boxes, lamps, trees, posts }) {
    houses.forEach((it) => this.#squareAt(it.outlines[0][0]).houses.push(it));
    boxes.forEach((it) => this.#squareAt(it.at).boxes.push(it));
    lamps.forEach((it) => this.#squareAt(it.at).lamps.push(it));
    trees.forEach((it) => this.#squareAt(it).trees.push(it));
    let firstHead = 0;
    for (const post of posts) {
      this.#squareAt(post.at).posts.push({ post, firstHead });
      firstHead += post.shows === "lights" ? post.heads.length : 0;
    }
  }

  /** @param {[number, number]} place */
  #squareAt(place) {
    const [x, y] = place.map((it) => (Math.floor(it / SQUARE) + 0.5) * SQUARE);
    const square = this.#squares.get(`${x} ${y}`) ?? {
      x,
      y,
      houses: [],
      boxes: [],
      lamps: [],
      trees: [],
      posts: [],
    };
    this.#squares.set(`${x} ${y}`, square);
    return square;
  }

  /**
   * @param {{ x: number, y: number }} rider
   * @param {string} aspects a letter for each signal head
   */
  update(rider, aspects) {
    for (const square of this.#squares.values()) {
      const metres = Math.hypot(square.x - rider.x, square.y - rider.y);
      if (!square.built && metres < HORIZON) {
        square.built = build(square);
        this.group.add(square.built.model);
      } else if (square.built && metres > HORIZON + SQUARE) {
        square.built.model.removeFromParent().traverse((it) => it instanceof Mesh && it.geometry.dispose());
        square.built = undefined;
      }
      square.built?.heads.forEach(({ index, light }) => light(aspects[index]));
    }
  }
}
