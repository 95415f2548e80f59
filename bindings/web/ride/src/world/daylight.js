// The sky, the haze and the sun.

import {
  BackSide,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { scatter } from "../shapes.js";
import { painted } from "../textures.js";

/** @import { Camera, Scene } from "three" */
/** @import { Body } from "../recording.js" */

/** Nothing is seen beyond so many metres. */
export const HORIZON = 330;
const HAZE = "#d5e4ee";
const TO_THE_SUN = new Vector3(-0.42, -0.5, 0.76).normalize();
/** Shadows fall within so many metres of a point ahead of the viewer. */
const SHADED = 60;
const SHADOW_PIXELS = 2048;

/** @param {CanvasRenderingContext2D} pen */
function paintSky(pen) {
  const blue = pen.createLinearGradient(0, 0, 0, 100);
  Object.entries({ 0: "#3c7fd0", 0.3: "#69a5e3", 0.44: "#a9cdee", 0.495: HAZE }).forEach(([at, colour]) =>
    blue.addColorStop(Number(at), colour),
  );
  pen.fillStyle = blue;
  pen.fillRect(0, 0, 100, 100);
  for (let cloud = 0; cloud < 34; cloud++) {
    const [x, y] = [5 + 90 * scatter(cloud + 0.5), 46.5 - 17 * scatter(cloud + 0.7) ** 1.6];
    const size = 0.25 + (48 - y) / 14;
    for (let puff = 0; puff < 14; puff++) {
      const [aside, seed] = [2 * scatter(cloud * 20 + puff) - 1, cloud * 20 + puff + 0.3];
      const [left, top, radius] = [
        x + aside * size * 1.9,
        y - scatter(seed) * size * (1 - Math.abs(aside)),
        size * 0.8,
      ];
      const white = pen.createRadialGradient(left, top, 0, left, top, radius);
      white.addColorStop(0.2, "#ffffff70");
      white.addColorStop(1, "#ffffff00");
      pen.fillStyle = white;
      pen.fillRect(left - radius, top - radius, 2 * radius, 2 * radius);
    }
  }
}

export class Daylight {
  #sun = new DirectionalLight("#fff3df", 2.1);
  #sky = new Mesh(
    new SphereGeometry(1.5 * HORIZON, 32, 16).rotateX(Math.PI / 2),
    new MeshBasicMaterial({
      map: painted(paintSky, 2048, 1024),
      side: BackSide,
      fog: false,
      depthWrite: false,
    }),
  );

  /** @param {Scene} scene */
  constructor(scene) {
    const glow = new HemisphereLight("#dfeaff", "#cfc6b4", 1.9);
    glow.position.set(0, 0, 1);
    this.#sky.renderOrder = -100;
    const { shadow } = this.#sun;
    this.#sun.castShadow = true;
    shadow.mapSize.setScalar(SHADOW_PIXELS);
    Object.assign(shadow, { bias: -0.0004, normalBias: 0.05, radius: 1.5 });
    Object.assign(shadow.camera, { left: -SHADED, right: SHADED, bottom: -SHADED, top: SHADED, far: 300 });
    scene.fog = new Fog(HAZE, 70, HORIZON);
    scene.add(glow, this.#sun, this.#sun.target, this.#sky);
  }

  /**
   * @param {Camera} camera
   * @param {Body} viewer
   */
  follow(camera, { x, y, yaw, gaze }) {
    this.#sky.position.copy(camera.position);
    const middle = new Vector3(Math.cos(yaw + gaze), Math.sin(yaw + gaze), 0)
      .multiplyScalar(0.6 * SHADED)
      .add({ x, y, z: 0 });
    // Moved by whole pixels of their map, the edges of shadows do not crawl.
    const across = new Vector3(0, 1, 0).cross(TO_THE_SUN).normalize();
    for (const axis of [across, TO_THE_SUN.clone().cross(across)]) {
      middle.addScaledVector(axis, -(middle.dot(axis) % ((2 * SHADED) / SHADOW_PIXELS)));
    }
    this.#sun.target.position.copy(middle);
    this.#sun.position.copy(middle).addScaledVector(TO_THE_SUN, 150);
  }
}
