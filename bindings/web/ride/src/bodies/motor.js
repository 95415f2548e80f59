// What all motor vehicles have: wheels, lamps, windows and a driver.

import { Kind } from "ca2rve";
import { Group, MeshBasicMaterial, MeshPhongMaterial, Shape, TorusGeometry, Vector3 } from "three";
import { Shapes } from "../shapes.js";
import { headOf, looksOf, turnHead } from "./person.js";

/** @import { Body } from "../recording.js" */
/** @import { Triple } from "../shapes.js" */
/** @import { Model } from "./cast.js" */

export const TRIM = "#25282d";
const [LINING, DASHBOARD] = ["#b9bcc2", "#474b53"];
const LACQUER = new MeshPhongMaterial({ vertexColors: true, shininess: 70, specular: "#444" });
/** It has one side, so the view from within is clear. */
const GLASS = new MeshPhongMaterial({
  vertexColors: true,
  shininess: 90,
  transparent: true,
  opacity: 0.5,
  depthWrite: false,
});
const LIT = new MeshBasicMaterial({ vertexColors: true });
const HALO = new MeshBasicMaterial({
  vertexColors: true,
  transparent: true,
  opacity: 0.3,
  depthWrite: false,
});
/** Flashes in a second. */
const FLASHING = 1.5;

export class Motor {
  paintwork = new Shapes();
  fittings = new Shapes();
  #glass = new Shapes();
  /** What the driver sees of it, in the place of all that. */
  #interior = new Shapes();

  /**
   * @param {Body} body
   * @param {{ radius: number, axles: [number, number] }} wheels the axles are the rear and the front one, along x
   */
  constructor(body, wheels) {
    this.body = body;
    this.wheels = wheels;
  }

  /**
   * The lower body. Its sill has the wheel arches.
   * @param {string} colour
   * @param {[number, number][]} top its outline from the nose back to the tail
   */
  hull(colour, top) {
    const { length, width } = this.body;
    const { radius, axles } = this.wheels;
    const sill = 0.7 * radius;
    const outline = new Shape().moveTo(-length / 2 + 0.08, sill + 0.08);
    for (const axle of axles)
      outline
        .lineTo(axle - radius - 0.07, sill)
        .absarc(axle, radius, radius + 0.07, Math.PI, 0, true)
        .lineTo(axle + radius + 0.07, sill);
    outline.lineTo(length / 2 - 0.05, sill);
    top.forEach((it) => outline.lineTo(...it));
    this.paintwork.profile(colour, outline, width);
    this.fittings.box("#111214", [0, 0, 1.35 * radius], [length - 0.5, width - 0.55, 1.5 * radius]);
    for (const end of [-1, 1]) {
      this.fittings.box(TRIM, [end * (length / 2 - 0.08), 0, sill + 0.1], [0.18, width - 0.14, 0.16]);
      this.fittings.box("#f4f4ee", [(end * length) / 2, 0, sill + 0.26], [0.04, 0.5, 0.11]);
    }
  }

  /**
   * Windows between pillars, under a roof.
   * @param {string} colour
   * @param {[Triple, Triple][]} pillars the foot and the top of each on the left, from the front back
   */
  cabin(colour, pillars, thickness = 0.04) {
    /** @type {(point: Triple) => Triple} */
    const mirrored = ([x, y, z]) => [x, -y, z];
    const right = pillars.map(([foot, top]) => [mirrored(foot), mirrored(top)]);
    const round = [...pillars, ...right.reverse()];
    round.forEach(([foot, top], index) => {
      const [nextFoot, nextTop] = round[(index + 1) % round.length];
      this.paintwork
        .rod(colour, foot, top, thickness)
        .rod(colour, top, nextTop, thickness)
        .ball(colour, top, [thickness, thickness, thickness]);
      this.#glass.face("#3d5568", [foot, nextFoot, nextTop, top]);
    });
    this.#furnish(colour, round);
    const [[frontFoot, front], [backFoot, back]] = [pillars[0], pillars[pillars.length - 1]];
    this.paintwork.box(
      colour,
      [(front[0] + back[0]) / 2, 0, front[2] + 0.02],
      [front[0] - back[0], 2 * front[1], 0.05],
    );
    this.fittings.box(
      "#34373d",
      [(frontFoot[0] + backFoot[0]) / 2, 0, frontFoot[2]],
      [frontFoot[0] - backFoot[0], 2 * frontFoot[1], 0.04],
    );
    for (const side of [-1, 1]) {
      this.paintwork.ball(
        colour,
        [frontFoot[0] - 0.2, side * (this.body.width / 2 + 0.07), frontFoot[2] + 0.07],
        [0.05, 0.11, 0.07],
      );
    }
  }

  /**
   * @param {string} colour
   * @param {Triple[][]} pillars the foot and the top of each, all round
   */
  #furnish(colour, pillars) {
    /** @type {(point: Triple, metres: number) => Triple} */
    const raised = ([x, y, z], metres) => [x, y, z + metres];
    // A picture has only one eye, for which pillars and a roof of the true size would hide too much.
    const frame = pillars.map(([foot, top]) => [raised(foot, -0.03), raised(top, 0.1)]);
    frame.forEach(([foot, top], index) => {
      const [nextFoot, nextTop] = frame[(index + 1) % frame.length];
      this.#interior
        .rod(LINING, foot, top, 0.032)
        .rod(LINING, top, nextTop, 0.03)
        .rod(DASHBOARD, foot, nextFoot, 0.04);
      this.#interior.face("#8b8377", [foot, nextFoot, raised(nextFoot, -0.7), raised(foot, -0.7)]);
    });
    this.#interior.face(LINING, frame.map(([, top]) => top).reverse());
    this.#interior.face(
      TRIM,
      frame.map(([foot]) => raised(foot, -0.7)),
    );
    const [[x, y, z]] = frame[0];
    const nose = this.body.length / 2;
    this.#interior.face(colour, [
      [x, y, z + 0.03],
      [x, -y, z + 0.03],
      [nose, 0.1 - y, z - 0.06],
      [nose, y - 0.1, z - 0.06],
    ]);
    this.#interior
      .box(DASHBOARD, [x - 0.1, 0, z - 0.13], [0.24, 2 * y, 0.28])
      .rod(DASHBOARD, [x - 0.22, -y, z - 0.1], [x - 0.22, y, z - 0.1], 0.11, 0.11, 16);
    this.#interior.box("#1f3550", [x - 0.33, 0, z - 0.09], [0.02, 0.24, 0.13]);
    for (const side of [-1, 1]) {
      this.#interior
        .box(TRIM, [x - 0.15, side * (y + 0.19), z + 0.1], [0.04, 0.2, 0.12])
        .rod(TRIM, [x - 0.15, side * y, z], [x - 0.15, side * (y + 0.15), z + 0.07], 0.015);
    }
  }

  /**
   * @param {Triple} eye
   * @param {string} top the colour of what the driver wears
   */
  #driversPlace([x, y, z], top) {
    const wheel = () =>
      new TorusGeometry(0.17, 0.017, 8, 28).rotateY(Math.PI / 2 + 0.35).translate(x + 0.55, y, z - 0.38);
    this.fittings.add(TRIM, wheel());
    this.#interior
      .add(TRIM, wheel())
      .box(TRIM, [x + 0.55, y, z - 0.39], [0.03, 0.33, 0.04])
      .ball(TRIM, [x + 0.55, y, z - 0.39], [0.03, 0.07, 0.06]);
    for (const side of [-1, 1]) {
      this.fittings
        .ball("#2a2c31", [x - 0.3, side * y, z - 0.38], [0.09, 0.25, 0.28])
        .ball("#2a2c31", [x - 0.3, side * y, z - 0.05], [0.05, 0.11, 0.09]);
    }
    return new Shapes().ball(top, [x - 0.08, y, z - 0.33], [0.13, 0.23, 0.2]).mesh();
  }

  /**
   * @param {string} colour
   * @param {Triple[]} places
   */
  #lamp(colour, places) {
    const [lamps, halos] = [new Shapes(), new Shapes()];
    for (const place of places) {
      lamps.ball(colour, place, [0.09, 0.12, 0.075]);
      halos.ball(colour, place, [0.17, 0.2, 0.16]);
    }
    return new Group().add(Object.assign(lamps.mesh(LIT), { castShadow: false }), halos.mesh(HALO));
  }

  #wheel() {
    const { radius } = this.wheels;
    const shapes = new Shapes().rod("#1b1c1f", [0, -0.11, 0], [0, 0.11, 0], radius, radius, 20);
    shapes.rod("#45484d", [0, -0.114, 0], [0, 0.114, 0], 0.66 * radius, 0.66 * radius, 16);
    for (let spoke = 0; spoke < 5; spoke++) {
      const [x, z] = [Math.cos, Math.sin].map((it) => 0.64 * radius * it(spoke * 0.4 * Math.PI));
      for (const y of [-0.11, 0.11]) shapes.rod("#d3d6da", [0, y, 0], [x, y, z], 0.035, 0.028, 4);
    }
    return shapes.mesh();
  }

  /**
   * @param {{ eye: Triple, lamps: [number, number], beacon?: Triple }} layout `lamps` has the heights at the front and the rear
   * @returns {Model}
   */
  finish({ eye, lamps: [low, high], beacon }) {
    const { length, width, id, kind } = this.body;
    const [nose, flank] = [length / 2 - 0.04, width / 2 - 0.1];
    this.fittings.box(TRIM, [nose, 0, low - 0.02], [0.1, width - 1.05, 0.15]);
    for (const side of [-1, 1]) {
      this.fittings.ball("#fffbe8", [nose + 0.01, side * (flank - 0.2), low], [0.07, 0.19, 0.075]);
      this.fittings.box("#8f1616", [-nose, side * (flank - 0.17), high], [0.08, 0.36, 0.13]);
    }
    const indicators = [-1, 1].map((side) =>
      this.#lamp("#ffa000", [
        [nose - 0.07, side * flank, low],
        [-nose + 0.02, side * flank, high],
      ]),
    );
    const brakes = this.#lamp(
      "#ff2015",
      [-1, 1].map((side) => [-nose, side * (flank - 0.27), high]),
    );
    const siren = this.#lamp(
      "#2f7bff",
      beacon ? [-1, 1].map((side) => [beacon[0], side * beacon[1], beacon[2]]) : [],
    );

    const looks = looksOf(id);
    const head = headOf(looks);
    head.position.set(eye[0] - 0.06, eye[1], eye[2]);
    const driver = new Group().add(head, this.#driversPlace(eye, looks.top));
    driver.visible = kind !== Kind.Obstacle;
    const pattern = this.#wheel();
    const wheels = this.wheels.axles.flatMap((x, isFront) =>
      [-1, 1].map((side) => {
        const wheel = pattern.clone();
        wheel.position.set(x, side * (width / 2 - 0.11), this.wheels.radius);
        return { wheel, isFront };
      }),
    );
    const shell = [this.paintwork.mesh(LACQUER), this.fittings.mesh(), this.#glass.mesh(GLASS)];
    const interior = Object.assign(this.#interior.mesh(), { castShadow: false });
    // The map of shadows is too coarse for a thing's own.
    for (const part of [...shell, interior, head]) part.receiveShadow = false;
    return {
      group: new Group().add(
        interior,
        ...shell,
        driver,
        ...indicators,
        brakes,
        siren,
        ...wheels.map((it) => it.wheel),
      ),
      eye: new Vector3(...eye),
      hiddenFromWithin: [...shell, driver, ...indicators, brakes, ...wheels.map((it) => it.wheel)],
      onlyFromWithin: [interior],
      animate: (body, time) => {
        const isFlashing = (time * FLASHING) % 1 < 0.55;
        indicators.forEach(
          (it, isLeft) =>
            (it.visible = isFlashing && (body.hasHazardLights || body.indicator === 2 * isLeft - 1)),
        );
        brakes.visible = body.isBraking;
        siren.visible = body.hasSiren && (time * 3 * FLASHING) % 1 < 0.5;
        for (const { wheel, isFront } of wheels)
          wheel.rotation.set(0, body.rolled / this.wheels.radius, isFront * body.steering, "ZYX");
        turnHead(head, body);
      },
    };
  }
}
