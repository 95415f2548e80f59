// A bicycle and whoever pedals it.

import { Activity } from "ca2rve";
import { Group, MeshPhongMaterial, TorusGeometry, Vector3 } from "three";
import { pick, Shapes } from "../shapes.js";
import { headOf, looksOf, turnHead } from "./person.js";

/** @import { Body } from "../recording.js" */
/** @import { Triple } from "../shapes.js" */
/** @import { Model } from "./cast.js" */

const SHINY = new MeshPhongMaterial({ vertexColors: true, shininess: 60, specular: "#555" });
const [STEEL, RUBBER] = ["#b9bec4", "#1e2023"];
const WHEEL = 0.34;
const AXLE = 0.56;
/** The metres of one turn of the pedals. */
const GEAR = 4.2;
const CRANK = { x: -0.1, z: 0.3, radius: 0.16 };
const HIP = { x: -0.27, z: 1.0 };
/** The length of a thigh, and of a shin. */
const BONE = 0.455;
/** The front turns about an upright here. */
const STEM = 0.42;

function wheel() {
  const shapes = new Shapes().add(RUBBER, new TorusGeometry(WHEEL - 0.02, 0.022, 8, 32).rotateX(Math.PI / 2));
  shapes.add(STEEL, new TorusGeometry(WHEEL - 0.045, 0.011, 5, 32).rotateX(Math.PI / 2));
  for (let spoke = 0; spoke < 12; spoke++) {
    const [x, z] = [Math.cos, Math.sin].map((it) => (WHEEL - 0.05) * it((spoke * Math.PI) / 6));
    shapes.rod(STEEL, [0, 0, 0], [x, 0, z], 0.003, 0.003, 3);
  }
  return shapes.box("#ffa61f", [0.2, 0, 0], [0.03, 0.012, 0.08]).mesh();
}

/** @param {string} paint */
function frameOf(paint) {
  /** @type {Triple[]} */
  const [crank, seat, head, hub] = [
    [CRANK.x, 0, CRANK.z],
    [-0.25, 0, 0.8],
    [STEM, 0, 0.86],
    [-AXLE, 0, WHEEL],
  ];
  const shapes = new Shapes()
    .rod(paint, crank, seat, 0.019)
    .rod(paint, seat, head, 0.019)
    .rod(paint, crank, [STEM, 0, 0.76], 0.023);
  shapes.rod(paint, hub, seat, 0.013).rod(paint, hub, crank, 0.013).rod(STEEL, seat, [-0.28, 0, 0.92], 0.013);
  return shapes
    .ball(RUBBER, [-0.28, 0, 0.93], [0.14, 0.075, 0.03])
    .box("#d81e1e", [-0.36, 0, 0.82], [0.02, 0.06, 0.04])
    .mesh(SHINY);
}

/**
 * The fork and the handlebar, with the hands on it.
 * @param {string} paint
 * @param {string} skin
 */
function handlebarOf(paint, skin) {
  const shapes = new Shapes()
    .rod(paint, [0, 0, 0.72], [0, 0, 0.92], 0.022)
    .rod(STEEL, [0, 0, 0.9], [0, 0, 1.1], 0.014);
  shapes
    .rod(STEEL, [0, 0, 1.1], [0.09, 0, 1.13], 0.016)
    .ball(STEEL, [0, 0, 1.1], [0.02, 0.02, 0.02])
    .rod(RUBBER, [0.09, -0.025, 1.13], [0.09, 0.025, 1.13], 0.02);
  shapes
    .ball("#e9c23b", [0.085, 0.13, 1.16], [0.028, 0.028, 0.018])
    .rod(RUBBER, [0.1, 0, 1.09], [0.17, 0, 1.09], 0.018, 0.028);
  for (const side of [-1, 1]) {
    shapes.rod(paint, [0, 0.04 * side, 0.72], [AXLE - STEM, 0.045 * side, WHEEL], 0.013);
    shapes
      .rod(STEEL, [0.09, 0, 1.13], [0.085, 0.17 * side, 1.14], 0.012)
      .rod(RUBBER, [0.085, 0.17 * side, 1.14], [0.04, 0.33 * side, 1.14], 0.017);
    shapes
      .rod(RUBBER, [0.085, 0.175 * side, 1.14], [0.135, 0.18 * side, 1.125], 0.011)
      .rod(STEEL, [0.135, 0.18 * side, 1.125], [0.115, 0.31 * side, 1.115], 0.006);
    shapes
      .ball(skin, [0.035, 0.255 * side, 1.155], [0.052, 0.043, 0.022])
      .rod(skin, [0.01, 0.225 * side, 1.15], [0.055, 0.195 * side, 1.128], 0.013, 0.01);
    for (let finger = 0; finger < 4; finger++) {
      shapes.ball(
        skin,
        [0.085 - 0.006 * finger, (0.227 + 0.02 * finger) * side, 1.147],
        [0.022, 0.011, 0.022],
      );
    }
  }
  return shapes.mesh(SHINY);
}

/**
 * @param {Body} body
 * @param {boolean} isRider
 * @returns {Model}
 */
export function cyclist({ id }, isRider) {
  const looks = { ...looksOf(id), ...(isRider && { top: "#1f78d1", skin: "#dfae88" }) };
  const paint = isRider ? "#d8362b" : pick(["#1f6f8b", "#2d2f33", "#d9d9d4", "#3f8f4f", "#a8324a"], id);
  const [front, rear] = [wheel(), wheel()];
  front.position.set(AXLE - STEM, 0, WHEEL);
  rear.position.set(-AXLE, 0, WHEEL);

  const trunk = new Shapes()
    .rod(looks.top, [HIP.x, 0, 1.03], [-0.05, 0, 1.42], 0.135, 0.15)
    .ball(looks.top, [-0.04, 0, 1.42], [0.13, 0.22, 0.11]);
  trunk.ball(looks.trousers, [HIP.x, 0, 1.02], [0.15, 0.17, 0.11]);
  // Seen from the saddle, arms come from below the picture.
  const forearms = new Shapes();
  for (const side of [-1, 1]) {
    trunk
      .rod(looks.top, [-0.03, 0.19 * side, 1.42], [0.17, 0.27 * side, 1.22], 0.052, 0.044)
      .rod(looks.top, [0.17, 0.27 * side, 1.22], [0.42, 0.26 * side, 1.16], 0.044, 0.032);
    forearms.ball(looks.top, [-0.88, 0.27 * side, 1.33], [0.17, 0.13, 0.1]);
    forearms
      .rod(looks.top, [-0.45, 0.33 * side, 1.17], [-0.04, 0.262 * side, 1.158], 0.05, 0.034, 16)
      .rod(looks.skin, [-0.05, 0.263 * side, 1.158], [0.02, 0.256 * side, 1.155], 0.026, 0.024);
  }
  const head = headOf(
    looks,
    isRider ? "#ffd21f" : pick(["#f2f2f2", "#d8362b", "#2d2f33", "#35b0d8"], id + 0.5),
  );
  head.position.set(0.03, 0, 1.64);
  const legs = [-1, 1].map((side) => {
    const thigh = new Shapes()
      .rod(looks.trousers, [0, 0, 0], [BONE, 0, 0], 0.08, 0.058)
      .ball(looks.trousers, [BONE, 0, 0], [0.06, 0.06, 0.06])
      .mesh();
    const shin = new Shapes()
      .rod(looks.trousers, [0, 0, 0], [BONE, 0, 0], 0.056, 0.04)
      .ball("#26282c", [BONE, 0, 0.05], [0.04, 0.048, 0.12])
      .mesh();
    thigh.add(shin).position.set(HIP.x, 0.11 * side, HIP.z);
    shin.position.x = BONE;
    return { side, thigh, shin };
  });
  const person = new Group().add(trunk.mesh(), head, ...legs.map((it) => it.thigh));
  const ownArms = Object.assign(forearms.mesh(), { castShadow: false, receiveShadow: false });
  const steered = new Group().add(
    Object.assign(handlebarOf(paint, looks.skin), { receiveShadow: false }),
    front,
    ownArms,
  );
  steered.position.x = STEM;
  const group = new Group().add(frameOf(paint), rear, steered, person);
  return {
    group,
    eye: new Vector3(-0.28, 0, 1.58),
    hiddenFromWithin: [person],
    onlyFromWithin: [ownArms],
    animate(body) {
      front.rotation.y = rear.rotation.y = body.rolled / WHEEL;
      steered.rotation.z = body.steering;
      if (body.activity === Activity.Crashed) group.rotation.x = 1.35;
      turnHead(head, body);
      for (const { side, thigh, shin } of legs) {
        const turn = (2 * Math.PI * body.rolled) / GEAR + (side * Math.PI) / 2;
        const ahead = CRANK.x + CRANK.radius * Math.cos(turn) - HIP.x;
        const down = HIP.z - CRANK.z - 0.04 + CRANK.radius * Math.sin(turn);
        const bend = Math.acos(Math.min(Math.hypot(ahead, down) / (2 * BONE), 1));
        [thigh.rotation.y, shin.rotation.y] = [Math.atan2(down, ahead) - bend, 2 * bend];
      }
    },
  };
}
