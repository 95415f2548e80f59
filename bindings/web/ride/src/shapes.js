// Models made in code: coloured boxes, rods and balls, merged into one mesh.

import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  CylinderGeometry,
  ExtrudeGeometry,
  Mesh,
  MeshLambertMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** @import { ColorRepresentation as Colour, Material, Shape } from "three" */
/** @typedef {[number, number, number]} Triple */

export const MATT = new MeshLambertMaterial({ vertexColors: true });

/**
 * A number from 0 to 1 that is always the same for a seed.
 * @param {number} seed
 */
export function scatter(seed) {
  const wide = Math.sin(seed * 127.1 + 311.7) * 43758.5453;
  return wide - Math.floor(wide);
}

/**
 * @template T
 * @param {readonly T[]} choices
 * @param {number} seed
 */
export const pick = (choices, seed) => choices[Math.floor(scatter(seed) * choices.length)];

export class Shapes {
  /** @type {BufferGeometry[]} */
  #parts = [];

  /**
   * @param {Colour} colour
   * @param {BufferGeometry} geometry
   */
  add(colour, geometry) {
    const part = geometry.index ? geometry.toNonIndexed() : geometry;
    const { count } = part.getAttribute("position");
    const [colours, tint] = [new Float32Array(3 * count), new Color(colour)];
    for (let corner = 0; corner < count; corner++) tint.toArray(colours, 3 * corner);
    if (!part.hasAttribute("uv"))
      part.setAttribute("uv", new BufferAttribute(new Float32Array(2 * count), 2));
    this.#parts.push(part.setAttribute("color", new BufferAttribute(colours, 3)));
    return this;
  }

  /**
   * @param {Colour} colour
   * @param {Triple} centre
   * @param {Triple} size
   */
  box(colour, centre, size, yaw = 0) {
    return this.add(colour, new BoxGeometry(...size).rotateZ(yaw).translate(...centre));
  }

  /**
   * @param {Colour} colour
   * @param {Triple} centre
   * @param {Triple} radii
   */
  ball(colour, centre, radii) {
    return this.add(colour, new SphereGeometry(1, 12, 8).scale(...radii).translate(...centre));
  }

  /**
   * @param {Colour} colour
   * @param {Triple} from
   * @param {Triple} to
   * @param {number} radius
   */
  rod(colour, from, to, radius, endRadius = radius, sides = 10) {
    const along = new Vector3(...to).sub(new Vector3(...from));
    const rod = new CylinderGeometry(endRadius, radius, along.length(), sides).translate(
      0,
      along.length() / 2,
      0,
    );
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.normalize());
    return this.add(colour, rod.applyQuaternion(turn).translate(...from));
  }

  /**
   * A flat face whose corners run anticlockwise, seen from outside.
   * @param {Colour} colour
   * @param {Triple[]} corners
   * @param {[number, number][]} [texture] the place of each corner on one
   */
  face(colour, corners, texture) {
    const fan = corners.slice(2).flatMap((_, index) => [0, index + 1, index + 2]);
    const face = new BufferGeometry();
    face.setAttribute(
      "position",
      new BufferAttribute(Float32Array.from(fan.flatMap((it) => corners[it])), 3),
    );
    if (texture)
      face.setAttribute("uv", new BufferAttribute(Float32Array.from(fan.flatMap((it) => texture[it])), 2));
    face.computeVertexNormals();
    return this.add(colour, face);
  }

  /**
   * An outline as seen from the right side, drawn out to a width with rounded edges.
   * @param {Colour} colour
   * @param {Shape} outline
   * @param {number} width
   */
  profile(colour, outline, width, rounding = 0.07) {
    const depth = width - 2 * rounding;
    const bevel = { bevelThickness: rounding, bevelSize: rounding, bevelOffset: -rounding, bevelSegments: 3 };
    return this.add(
      colour,
      new ExtrudeGeometry(outline, { depth, curveSegments: 6, ...bevel })
        .translate(0, 0, -depth / 2)
        .rotateX(Math.PI / 2),
    );
  }

  /** @param {Material} [material] */
  mesh(material = MATT) {
    const mesh = new Mesh(
      this.#parts.length > 0 ? mergeGeometries(this.#parts) : new BufferGeometry(),
      material,
    );
    mesh.visible = this.#parts.length > 0;
    mesh.castShadow = mesh.receiveShadow = !material.transparent;
    return mesh;
  }
}
