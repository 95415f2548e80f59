// People: their looks, their heads, and their walk.

import { Activity } from "ca2rve";
import { Group, SphereGeometry, Vector3 } from "three";
import { pick, scatter, Shapes } from "../shapes.js";
import { KERB } from "../world/ground.js";

/** @import { Object3D } from "three" */
/** @import { Body } from "../recording.js" */
/** @import { Model } from "./cast.js" */

/** The metres of two steps. */
const STRIDE = 1.45;

/** @param {number} id */
export const looksOf = (id) => ({
  skin: pick(["#f0c8a8", "#e0ac86", "#b9805a", "#7d5238"], id + 0.1),
  hair: pick(["#2b211c", "#5a3b24", "#b8904f", "#8c8c8c", "#1b1b1f"], id + 0.2),
  top: pick(["#c8453a", "#2f6fb5", "#e2b33c", "#3f8f62", "#7b56a3", "#e8e6e0", "#e07b39"], id + 0.3),
  trousers: pick(["#2c3e57", "#33363b", "#6b5d4b", "#46608a"], id + 0.4),
});

/**
 * A head round its own middle. The face and the hair show which way it is turned.
 * @param {ReturnType<typeof looksOf>} looks
 * @param {string} [helmet]
 */
export function headOf({ skin, hair }, helmet) {
  const head = new Shapes()
    .ball(skin, [0, 0, 0], [0.1, 0.088, 0.118])
    .ball(skin, [0.1, 0, -0.012], [0.022, 0.016, 0.024]);
  head
    .ball(hair, [-0.028, 0, 0.028], [0.103, 0.096, 0.108])
    .rod(skin, [-0.01, 0, -0.17], [0, 0, -0.06], 0.045);
  for (const side of [-1, 1]) head.ball("#20242a", [0.088, 0.036 * side, 0.022], [0.012, 0.014, 0.012]);
  if (helmet)
    head.add(
      helmet,
      new SphereGeometry(1, 12, 6, 0, 2 * Math.PI, 0, Math.PI / 2)
        .rotateX(Math.PI / 2)
        .scale(0.145, 0.115, 0.115)
        .translate(-0.01, 0, 0.045),
    );
  return head.mesh();
}

/**
 * @param {Object3D} head
 * @param {Body} body
 */
export function turnHead(head, { gaze, isLookingAway }) {
  head.rotation.set(0, isLookingAway ? 0.7 : 0, Math.min(Math.max(gaze, -1.9), 1.9), "ZYX");
}

/**
 * @param {Body} body
 * @returns {Model}
 */
export function walker({ id }) {
  const looks = looksOf(id);
  const trunk = new Shapes()
    .ball(looks.top, [0, 0, 1.21], [0.125, 0.185, 0.3])
    .ball(looks.top, [0, 0, 1.38], [0.1, 0.22, 0.1]);
  trunk.ball(looks.trousers, [0, 0, 0.94], [0.115, 0.17, 0.14]);
  const head = headOf(looks);
  head.position.z = 1.63;
  const limbs = [-1, 1].map((side) => {
    const leg = new Shapes()
      .rod(looks.trousers, [0, 0, 0], [0, 0, -0.84], 0.085, 0.052)
      .ball("#26282c", [0.05, 0, -0.86], [0.13, 0.055, 0.05])
      .mesh();
    const arm = new Shapes()
      .rod(looks.top, [0, 0, 0], [0.02, 0.03 * side, -0.54], 0.052, 0.038)
      .ball(looks.skin, [0.025, 0.03 * side, -0.58], [0.04, 0.03, 0.055])
      .mesh();
    leg.position.set(0, 0.085 * side, 0.9);
    arm.position.set(0, 0.2 * side, 1.4);
    return { side, leg, arm };
  });
  const figure = new Group().add(trunk.mesh(), head, ...limbs.flatMap(({ leg, arm }) => [leg, arm]));
  figure.scale.setScalar(0.93 + 0.12 * scatter(id));
  return {
    group: new Group().add(figure),
    eye: new Vector3(0, 0, 1.65),
    animate(body) {
      const swing = 0.45 * Math.min(body.speed, 1) * Math.sin((2 * Math.PI * body.rolled) / STRIDE + id);
      for (const { side, leg, arm } of limbs)
        [leg.rotation.y, arm.rotation.y] = [side * swing, -side * swing];
      figure.position.z = body.activity === Activity.Crossing ? 0 : KERB;
      figure.rotation.y = body.activity === Activity.Crashed ? -Math.PI / 2 : 0;
      turnHead(head, body);
    },
  };
}
