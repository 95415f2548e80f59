// Draws what the selected agent sees and believes, over what is true.

import { drawLabel } from "#overlay";

/** @import { Camera } from "#camera" */

const SEEN = "#4fd8ff";
const REMEMBERED = "#ffb020";
const WAITING = "#ff6ad5";
/** More percepts than this are only outlined. */
const MOST_LABELS = 16;

/**
 * Whether it comes from the latest look. Agents look every 0.1 s, or every step.
 * @param {Source} source
 * @param {Percept} percept
 */
const isFresh = (source, percept) => percept.age < source.stage.step + 0.095;

/**
 * @param {Source} source
 * @param {Percept} percept
 */
export const perceptColour = (source, percept) => (isFresh(source, percept) ? SEEN : REMEMBERED);

/**
 * The point that somebody sees from, and is seen at. On roads, a vehicle's is near its front.
 * @param {Stage} stage
 * @param {Mover} mover
 */
function eye({ overhang }, { x, y, heading, actor, place }) {
  const ahead = actor.kind === "pedestrian" || place === undefined ? 0 : actor.length / 2 - overhang;
  return { x: x + ahead * Math.cos(heading), y: y + ahead * Math.sin(heading) };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} from
 * @param {Point} to
 */
function line(context, from, to) {
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
  context.stroke();
}

export class MindPainter {
  /**
   * @param {Source} source
   * @param {Camera} camera
   * @param {Mover} mover
   * @param {Explanation} mind
   * @param {number} time
   */
  constructor(source, camera, mover, mind, time) {
    this.source = source;
    this.camera = camera;
    this.mover = mover;
    this.mind = mind;
    this.time = time;
    this.eye = eye(source.stage, mover);
    this.fixtures = new Map(source.fixtures(time).map((fixture) => [fixture.id, fixture]));
    // Room and standoffs are judgements, and have no place on the map.
    const placed = mind.percepts.filter(({ object, role }) => object !== null || role === "light");
    this.ghosts = placed.map((percept) => this.#ghost(percept));
  }

  /**
   * Where a percept puts its object. Between two samples, a fresh one keeps up with it.
   * @param {Percept} percept
   */
  #ghost(percept) {
    const { source, time } = this;
    const [x, y] = source.stage.map.origin.map((origin, axis) => percept.position[axis] - origin);
    const at = (/** @type {number} */ seen) => source.mover(percept.object ?? -1, seen - percept.age);
    const then = at(this.mind.time);
    const since = (isFresh(source, percept) && at(time)) || then;
    if (!then || !since) {
      const fixture = percept.object === null ? undefined : this.fixtures.get(percept.object);
      return { percept, x, y, outline: fixture?.kind === "thing" ? fixture : undefined };
    }
    const [seenAt, outline] = [eye(source.stage, then), { ...since.actor, heading: since.heading }];
    return { percept, x: since.x + x - seenAt.x, y: since.y + y - seenAt.y, outline };
  }

  /** @param {CanvasRenderingContext2D} context in metres */
  drawField(context) {
    if (!this.mind.gaze || this.mind.gaze.is_averted) return;
    const { yaw, field, range } = this.mind.gaze;
    const [{ x, y }, { heading }] = [this.eye, this.mover];
    context.beginPath();
    context.moveTo(x, y);
    context.arc(x, y, range, heading + field[0], heading + field[1]);
    context.closePath();
    context.fillStyle = "#fff6a838";
    context.fill();
    context.strokeStyle = "#fffbd0e0";
    context.lineWidth = 1 / this.camera.scale;
    context.stroke();
    const reach = Math.min(range, 90 / this.camera.scale);
    const end = { x: x + reach * Math.cos(heading + yaw), y: y + reach * Math.sin(heading + yaw) };
    // The dark rim keeps it visible on a sidewalk.
    Object.assign(context, { strokeStyle: "#14171c70", lineWidth: 4 / this.camera.scale });
    line(context, this.eye, end);
    Object.assign(context, { strokeStyle: "#ffffff", lineWidth: 2 / this.camera.scale });
    line(context, this.eye, end);
  }

  /** @param {CanvasRenderingContext2D} context in metres */
  drawBeliefs(context) {
    const [pixel, whom] = [1 / this.camera.scale, this.mind.waits_for?.whom];
    const awaited = whom !== undefined && (this.source.mover(whom, this.time) ?? this.fixtures.get(whom));
    context.save();
    context.lineWidth = 2 * pixel;
    if (awaited) {
      context.strokeStyle = WAITING;
      context.setLineDash([7 * pixel, 5 * pixel]);
      line(context, this.eye, awaited);
      context.setLineDash([]);
    }
    for (const { percept, x, y, outline } of this.ghosts) {
      context.strokeStyle = perceptColour(this.source, percept);
      context.save();
      context.translate(x, y);
      context.beginPath();
      if (outline) {
        const [length, width] = [outline.length, outline.width].map(
          (side) => Math.max(side, 10 * pixel) + 4 * pixel,
        );
        context.rotate(outline.heading);
        context.roundRect(-length / 2, -width / 2, length, width, 5 * pixel);
      } else {
        context.arc(0, 0, 6 * pixel, 0, 2 * Math.PI);
      }
      context.stroke();
      context.restore();
    }
    context.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} context in pixels
   * @param {DOMRect[]} taken
   */
  drawLabels(context, taken) {
    const { camera, source, ghosts } = this;
    if (this.mind.gaze?.is_averted)
      drawLabel(context, camera.toScreen(this.mover), "looks away", REMEMBERED, taken);
    for (const ghost of camera.scale > 2 && ghosts.length <= MOST_LABELS ? ghosts : []) {
      const { role, age } = ghost.percept;
      const text = isFresh(source, ghost.percept) ? role : `${role}, ${age.toFixed(1)} s ago`;
      drawLabel(context, camera.toScreen(ghost), text, perceptColour(source, ghost.percept), taken);
    }
  }
}
