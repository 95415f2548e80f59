// Seen from above: where a driver looks, and a ring round the rider.

import { CircleGeometry, Mesh, MeshBasicMaterial, RingGeometry } from "three";

/** @import { Scene } from "three" */
/** @import { Body, Mind } from "./recording.js" */

/** The field of view is drawn this far at most, in metres. */
const REACH = 30;

export class Sight {
  #field = new Mesh(
    new CircleGeometry(),
    new MeshBasicMaterial({ color: "#ffe14d", transparent: true, opacity: 0.3, depthWrite: false }),
  );
  #ring = new Mesh(new RingGeometry(1.25, 1.55, 40), new MeshBasicMaterial());

  /** @param {Scene} scene */
  constructor(scene) {
    scene.add(this.#field, this.#ring);
  }

  /**
   * @param {Body | undefined} rider without one, nothing is shown
   * @param {Body | undefined} driver
   * @param {Mind | undefined} mind
   */
  update(rider, driver, mind) {
    this.#ring.visible = rider !== undefined;
    this.#field.visible = false;
    if (!rider) return;
    this.#ring.position.set(rider.x, rider.y, 0.2);
    this.#ring.material.color.set(
      mind?.aware.includes(rider.id) ? "#2ee06f" : mind && !mind.hasSeenRider ? "#ff3b30" : "white",
    );
    if (!driver || !mind?.gaze || mind.gaze.is_averted) return;
    const { field, range } = mind.gaze;
    this.#field.geometry.dispose();
    this.#field.geometry = new CircleGeometry(
      Math.min(range, REACH),
      40,
      driver.yaw + field[0],
      field[1] - field[0],
    );
    this.#field.position.set(driver.x, driver.y, 0.16);
    this.#field.visible = true;
  }
}
