// A model for everybody in a frame.

import { Kind } from "ca2rve";
import { Group, Mesh, MeshBasicMaterial, MeshLambertMaterial, Vector3 } from "three";
import { cyclist } from "./cyclist.js";
import { walker } from "./person.js";
import { barrier, bus, car, van } from "./vehicles.js";

/** @import { Material, Object3D } from "three" */
/** @import { Body, Frame } from "../recording.js" */
/**
 * A model faces along x, and stands on the middle of its footprint.
 * @typedef {object} Model
 * @property {Group} group
 * @property {Vector3} eye
 * @property {(body: Body, time: number) => void} animate
 * @property {Object3D[]} [hiddenFromWithin] what would be in the way of its own eyes
 * @property {Object3D[]} [onlyFromWithin]
 */
/** @typedef {"plain" | "unseen" | "overlooked"} Guise */

const GUISES = {
  plain: undefined,
  unseen: new MeshLambertMaterial({ color: "#aeb4bc" }),
  overlooked: new MeshLambertMaterial({
    color: "#ff3b30",
    emissive: "#a01008",
    transparent: true,
    opacity: 0.85,
  }),
};
const SHADOW_ONLY = new MeshBasicMaterial({ colorWrite: false, depthWrite: false });

/** @param {Body} body */
export function heightOf({ kind, length }) {
  if (kind === Kind.Bus || kind === Kind.Truck || (kind === Kind.Obstacle && length > 6)) return 3.2;
  return kind === Kind.Emergency ? 2.2 : kind === Kind.Car || kind === Kind.Obstacle ? 1.5 : 1.8;
}

/**
 * @param {Body} body
 * @param {number} seat 1 if drivers sit on the left, and -1 on the right
 * @param {boolean} isRider
 * @returns {Model}
 */
function modelOf(body, seat, isRider) {
  if (body.kind === Kind.Pedestrian) return walker(body);
  if (body.kind === Kind.Bicycle) return cyclist(body, isRider);
  if (body.kind === Kind.Obstacle && (body.length < 3 || body.width < 1.4)) return barrier(body);
  const height = heightOf(body);
  return (body.kind === Kind.Bus ? bus : height > 2 ? van : car)(body, seat, height);
}

export class Cast {
  group = new Group();
  /** @type {Map<number, Model>} */
  #models = new Map();
  /** @type {WeakMap<Mesh, Material>} */
  #ownMaterials = new WeakMap();
  #seat;

  /** @param {boolean} keepsLeft */
  constructor(keepsLeft) {
    this.#seat = keepsLeft ? -1 : 1;
  }

  /** @param {Frame} frame */
  update({ bodies, rider, time }) {
    const present = new Set(bodies.map((it) => it.id));
    for (const [id, { group }] of this.#models) {
      if (present.has(id)) continue;
      group.removeFromParent().traverse((it) => it instanceof Mesh && it.geometry.dispose());
      this.#models.delete(id);
    }
    for (const body of bodies) {
      const model = this.#models.get(body.id) ?? modelOf(body, this.#seat, body.id === rider.id);
      this.#models.set(body.id, model);
      if (!model.group.parent) this.group.add(model.group);
      model.group.position.set(body.x, body.y, 0);
      model.group.rotation.set(body.roll, 0, body.yaw, "ZYX");
      model.animate(body, time);
    }
  }

  /** @param {Body} body */
  eyeOf(body) {
    return this.#models.get(body.id)?.eye ?? new Vector3(0, 0, 1.5);
  }

  /**
   * Readies the models for one picture.
   * @param {number | undefined} viewer through whose eyes it is taken
   * @param {(id: number) => Guise} guiseOf
   */
  dress(viewer, guiseOf) {
    for (const [id, model] of this.#models) {
      this.#clothe(model.group, GUISES[guiseOf(id)]);
      model.onlyFromWithin?.forEach((it) => (it.visible = id === viewer));
      if (id === viewer) model.hiddenFromWithin?.forEach((it) => this.#clothe(it, SHADOW_ONLY));
    }
  }

  /**
   * @param {Object3D} part
   * @param {Material | undefined} material in the place of its own
   */
  #clothe(part, material) {
    part.traverse((it) => {
      if (!(it instanceof Mesh)) return;
      if (!this.#ownMaterials.has(it)) this.#ownMaterials.set(it, it.material);
      const own = this.#ownMaterials.get(it);
      const keepsItsOwn = material !== SHADOW_ONLY && own?.transparent;
      it.material = keepsItsOwn ? own : (material ?? own);
    });
  }
}
