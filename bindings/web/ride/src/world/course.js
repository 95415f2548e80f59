// The dotted line to follow, and the finish.

import { CircleGeometry, DoubleSide, Group, MeshBasicMaterial, PlaneGeometry } from "three";
import { Shapes } from "../shapes.js";
import { fill, painted } from "../textures.js";

const DOTS = new MeshBasicMaterial({ vertexColors: true, depthWrite: false });
const BANNER = new MeshBasicMaterial({
  side: DoubleSide,
  map: painted((pen) => {
    for (let square = 0; square < 80; square++) {
      const [column, row] = [square % 20, Math.floor(square / 20)];
      fill(pen, (column + row) % 2 ? "#1d2733" : "white", 5 * column, 25 * row, 5, 25);
    }
  }),
});

/**
 * @param {[number, number, number][]} points
 * @param {number} finish the metres before the last point at which the ride ends
 */
export function courseOf(points, finish) {
  const last = points.at(-1);
  if (!last) return new Group();
  const ridden = points.slice(
    0,
    points.findLastIndex(([x, y]) => Math.hypot(x - last[0], y - last[1]) >= finish) + 2,
  );
  const dots = new Shapes();
  for (const [x, y] of ridden) dots.add("#58b6ff", new CircleGeometry(0.12, 14).translate(x, y, 0));

  const [before, end] = ridden.slice(-2);
  const poles = new Shapes()
    .rod("#e8e8e8", [0, -2.2, 0], [0, -2.2, 5.2], 0.06)
    .rod("#e8e8e8", [0, -2.2, 5.15], [0, 2, 5.15], 0.04);
  const banner = new Shapes().add(
    "white",
    new PlaneGeometry(4, 0.8)
      .rotateX(Math.PI / 2)
      .rotateZ(Math.PI / 2)
      .translate(0, 0, 4.7),
  );
  const line = new Shapes().add(
    "white",
    new PlaneGeometry(2.4, 0.5).rotateZ(Math.PI / 2).translate(0, 0, 0.02),
  );
  const gate = new Group().add(
    poles.mesh(),
    banner.mesh(BANNER),
    Object.assign(line.mesh(BANNER), { castShadow: false }),
  );
  gate.position.set(end[0], end[1], 0);
  gate.rotation.z = Math.atan2(end[1] - before[1], end[0] - before[0]);
  return new Group().add(Object.assign(dots.mesh(DOTS), { renderOrder: -10, castShadow: false }), gate);
}
