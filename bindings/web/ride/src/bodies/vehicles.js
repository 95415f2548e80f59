// The shapes of cars, vans, buses and barriers, each to the size of its body.

import { Kind } from "ca2rve";
import { Group, Shape, Vector2, Vector3 } from "three";
import { pick, scatter, Shapes } from "../shapes.js";
import { Motor, TRIM } from "./motor.js";

/** @import { Body } from "../recording.js" */
/** @import { Triple } from "../shapes.js" */
/** @import { Model } from "./cast.js" */
/** @typedef {(body: Body, seat: number, height: number) => Model} Maker `seat` is 1 for a driver on the left, or -1 */

const PAINTS = [
  "#c22b26",
  "#1f5fae",
  "#e9eaec",
  "#aab0b7",
  "#3a4f66",
  "#2e7d5b",
  "#e0a526",
  "#7a2f45",
  "#3d93c4",
];

/** @type {Maker} */
export function car(body, seat) {
  const [end, side] = [body.length / 2, body.width / 2];
  const [paint, isEstate] = [pick(PAINTS, body.id), scatter(body.id + 0.5) < 0.5];
  const motor = new Motor(body, { radius: 0.34, axles: [-0.56 * end, 0.6 * end] });
  motor.hull(paint, [
    [end, 0.45],
    [end - 0.02, 0.74],
    [end - 0.3, 0.85],
    [0.46 * end, 0.96],
    [-0.72 * end, 0.97],
    [-end + 0.06, 0.95],
    [-end, 0.6],
  ]);
  const [tailFoot, tailTop] = isEstate ? [-0.95, -0.8] : [-0.72, -0.46];
  motor.cabin(paint, [
    [
      [0.45 * end, side - 0.1, 0.95],
      [0.15 * end, side - 0.24, 1.47],
    ],
    [
      [-0.16 * end, side - 0.08, 0.95],
      [-0.17 * end, side - 0.24, 1.47],
    ],
    [
      [tailFoot * end, side - 0.11, 0.95],
      [tailTop * end, side - 0.24, 1.47],
    ],
  ]);
  for (const y of [-side, side]) {
    motor.fittings
      .box(TRIM, [-0.16 * end, y, 0.62], [0.012, 0.008, 0.58])
      .box(TRIM, [0.4 * end, y, 0.62], [0.012, 0.008, 0.56]);
    for (const x of [-0.08, -0.46]) motor.fittings.box(TRIM, [x * end, y, 0.83], [0.17, 0.03, 0.03]);
  }
  return motor.finish({ eye: [0.02 * end, 0.37 * seat, 1.27], lamps: [0.67, 0.8] });
}

/** @type {Maker} A cab in front of a closed box. */
export function van(body, seat, height) {
  const [end, side] = [body.length / 2, body.width / 2];
  const isAmbulance = body.kind === Kind.Emergency;
  const [paint, stripe] = [
    "#f1f1ee",
    isAmbulance ? "#e5352b" : pick(["#e8a317", "#2468b4", "#2f8f5b"], body.id),
  ];
  const [waist, roof, wall] = [0.3 * height + 0.42, 0.5 * height + 0.75, end - 2.25];
  const motor = new Motor(body, { radius: 0.13 * height + 0.02, axles: [-0.55 * end, end - 1.1] });
  motor.hull(paint, [
    [end, 0.5],
    [end - 0.02, waist - 0.3],
    [end - 0.65, waist],
    [wall, waist],
    [wall, waist - 0.25],
    [-end, waist - 0.25],
  ]);
  motor.cabin(
    paint,
    [
      [
        [end - 0.7, side - 0.1, waist],
        [end - 1.2, side - 0.18, roof],
      ],
      [
        [wall + 0.05, side - 0.08, waist],
        [wall + 0.05, side - 0.18, roof],
      ],
    ],
    0.06,
  );
  const floor = waist - 0.35;
  const box = [
    [-end, floor],
    [wall, floor],
    [wall, height],
    [-end, height],
  ].map(([x, z]) => new Vector2(x, z));
  motor.paintwork.profile(paint, new Shape(box), body.width + 0.02, 0.05);
  motor.paintwork.box(
    stripe,
    [(wall - end) / 2, 0, floor + 0.55],
    [wall + end + 0.02, body.width + 0.04, 0.36],
  );
  const [middle, tall] = [(floor + height) / 2, height - floor - 0.2];
  motor.fittings.box(TRIM, [-end - 0.012, 0, middle], [0.01, 0.025, tall]);
  for (const it of [-1, 1]) {
    motor.fittings
      .box("#9da2a8", [-end - 0.02, 0.2 * it, middle], [0.03, 0.035, tall])
      .box(TRIM, [-end - 0.03, 0.29 * it, floor + 0.3], [0.03, 0.2, 0.04]);
    for (const up of [-0.35, 0, 0.35])
      motor.fittings.box(
        "#9da2a8",
        [-end - 0.015, (side - 0.16) * it, middle + up * tall],
        [0.03, 0.2, 0.06],
      );
  }
  const beacon = isAmbulance ? /** @type {Triple} */ ([wall - 0.2, side - 0.3, height + 0.05]) : undefined;
  return motor.finish({
    eye: [wall + 0.55, 0.5 * side * seat, waist + 0.42],
    lamps: [waist - 0.45, floor - 0.2],
    beacon,
  });
}

/** @type {Maker} */
export function bus(body, seat, height) {
  const [end, side] = [body.length / 2, body.width / 2];
  const paint = pick(["#d23a2e", "#f0b91e", "#2a79b8"], body.id);
  const [waist, lintel] = [1.35, height - 0.55];
  const motor = new Motor(body, { radius: 0.48, axles: [-0.48 * end, 0.58 * end] });
  motor.hull(paint, [
    [end, 0.5],
    [end, waist],
    [-end, waist],
  ]);
  const windows = Math.ceil(body.length / 1.6);
  const places = Array.from(
    { length: windows + 1 },
    (_, index) => (end - 0.08) * (1 - (2 * index) / windows),
  );
  motor.cabin(
    TRIM,
    places.map((x) => [
      [x, side - 0.07, waist],
      [x, side - 0.09, lintel],
    ]),
    0.06,
  );
  const roof = [
    [-end, lintel],
    [end, lintel],
    [end - 0.1, height - 0.1],
    [-end + 0.05, height - 0.1],
  ];
  motor.paintwork
    .profile("#f1f1ee", new Shape(roof.map(([x, z]) => new Vector2(x, z))), body.width, 0.12)
    .box("#d7d9db", [-1, 0, height - 0.05], [2.6, 1.5, 0.16]);
  motor.fittings
    .box(TRIM, [end - 0.04, 0, lintel + 0.22], [0.08, 1.7, 0.26])
    .box("#ffb020", [end - 0.03, 0, lintel + 0.22], [0.08, 1.3, 0.1]);
  for (const x of [end - 0.9, 0]) motor.fittings.box("#2d3a45", [x, -seat * side, 0.88], [1.2, 0.03, 0.95]);
  for (const x of places.slice(2, -1)) {
    for (const y of [-0.7, 0.7]) motor.fittings.box("#35508a", [x + 0.4, y, waist + 0.18], [0.1, 0.85, 0.4]);
  }
  return motor.finish({ eye: [end - 1.15, 0.55 * side * seat, waist + 0.55], lamps: [0.85, 1] });
}

/**
 * Striped boards round a place that is blocked.
 * @param {Body} body
 * @returns {Model}
 */
export function barrier({ length, width }) {
  const shapes = new Shapes();
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => new Vector2((x * length) / 2, (y * width) / 2));
  corners.forEach((from, index) => {
    const to = corners[(index + 1) % 4];
    const stripes = Math.min(Math.ceil(from.distanceTo(to) / 0.3), 60);
    shapes.rod("#d9dbdd", [from.x, from.y, 0], [from.x, from.y, 1.1], 0.03);
    for (let stripe = 0; stripe < stripes; stripe++) {
      const { x, y } = from.clone().lerp(to, (stripe + 0.5) / stripes);
      shapes.box(
        stripe % 2 ? "white" : "#d8362b",
        [x, y, 0.9],
        [from.distanceTo(to) / stripes, 0.04, 0.25],
        (index * Math.PI) / 2,
      );
    }
  });
  return { group: new Group().add(shapes.mesh()), eye: new Vector3(0, 0, 1), animate() {} };
}
