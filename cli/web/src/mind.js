// Draws what the selected driver sees and believes, over what is true.

import { drawLabel } from "#overlay";

/** @import { Camera } from "#camera" */
/** @import { Mind, Percept, Recording, Vehicle } from "#recording" */

/** Half the stock driver's field of view. */
const HALF_FIELD = Math.PI / 3;
const SEEN = "#4fd8ff";
const REMEMBERED = "#ffb020";
const WAITING = "#ff6ad5";

/**
 * @param {Recording} recording
 * @param {Percept} percept
 */
export const perceptColour = (recording, percept) => (recording.isFresh(percept) ? SEEN : REMEMBERED);

/**
 * The point that a vehicle sees from, and is seen at.
 * @param {Recording} recording
 * @param {Vehicle} vehicle
 */
function eye(recording, { x, y, heading, actor }) {
  const ahead = actor.length / 2 - recording.header.overhang;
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
   * @param {Recording} recording
   * @param {Camera} camera
   * @param {Vehicle} vehicle
   * @param {Mind} mind
   * @param {number} time
   */
  constructor(recording, camera, vehicle, mind, time) {
    this.recording = recording;
    this.camera = camera;
    this.vehicle = vehicle;
    this.mind = mind;
    this.time = time;
    this.eye = eye(recording, vehicle);
    // Room and standoffs are judgements, and have no place on the map.
    const placed = recording
      .beliefs(vehicle.id, mind)
      .filter(({ object, role }) => object >= 0 || role === "light");
    this.ghosts = placed.map((percept) => this.#ghost(percept));
  }

  /**
   * Where a percept puts its object. Between two samples, a fresh one keeps up with it.
   * @param {Percept} percept
   */
  #ghost(percept) {
    const { recording, time } = this;
    const sampled = recording.header.start + this.mind.tick * recording.header.mindInterval;
    const then = recording.vehicle(percept.object, sampled - percept.age);
    const since =
      (recording.isFresh(percept) && recording.vehicle(percept.object, time - percept.age)) || then;
    if (!then || !since) return { percept, x: percept.x, y: percept.y, body: undefined };
    const seenAt = eye(recording, then);
    return { percept, x: since.x + percept.x - seenAt.x, y: since.y + percept.y - seenAt.y, body: since };
  }

  /** @param {CanvasRenderingContext2D} context in metres */
  drawField(context) {
    const { gaze, sight, mirror } = this.mind;
    const [{ x, y }, { heading }] = [this.eye, this.vehicle];
    const glow = context.createRadialGradient(x, y, 0, x, y, sight);
    glow.addColorStop(0, "#fffbd055");
    glow.addColorStop(1, "#fffbd030");
    // A driver who checks one side sees all of it, with the mirror.
    const right = mirror < 0 ? -Math.PI : gaze - HALF_FIELD;
    const left = mirror > 0 ? Math.PI : gaze + HALF_FIELD;
    context.beginPath();
    context.moveTo(x, y);
    context.arc(x, y, sight, heading + right, heading + left);
    context.closePath();
    context.fillStyle = glow;
    context.fill();
    context.strokeStyle = "#fffbd0c0";
    context.lineWidth = 1 / this.camera.scale;
    context.stroke();
    const reach = Math.min(sight, 90 / this.camera.scale);
    context.strokeStyle = "#ffffff";
    context.lineWidth = 2 / this.camera.scale;
    line(context, this.eye, {
      x: x + reach * Math.cos(heading + gaze),
      y: y + reach * Math.sin(heading + gaze),
    });
  }

  /** @param {CanvasRenderingContext2D} context in metres */
  drawBeliefs(context) {
    const pixel = 1 / this.camera.scale;
    const awaited = this.recording.vehicle(this.mind.waitsFor, this.time);
    context.save();
    context.lineWidth = 2 * pixel;
    if (awaited) {
      context.strokeStyle = WAITING;
      context.setLineDash([7 * pixel, 5 * pixel]);
      line(context, this.eye, awaited);
      context.setLineDash([]);
    }
    for (const { percept, x, y, body } of this.ghosts) {
      context.strokeStyle = perceptColour(this.recording, percept);
      context.save();
      context.translate(x, y);
      context.beginPath();
      if (body) {
        const [length, width] = [body.actor.length + 4 * pixel, body.actor.width + 4 * pixel];
        context.rotate(body.heading);
        context.roundRect(-length / 2, -width / 2, length, width, 0.5);
      } else {
        context.arc(0, 0, 6 * pixel, 0, 2 * Math.PI);
      }
      context.stroke();
      context.restore();
    }
    context.restore();
  }

  /** @param {CanvasRenderingContext2D} context in pixels */
  drawLabels(context) {
    /** @type {DOMRect[]} */
    const taken = [];
    const own = this.camera.toScreen(this.vehicle);
    drawLabel(context, own, this.vehicle.actor.name, "#ffffff", taken);
    for (const ghost of this.camera.scale > 2 ? this.ghosts : []) {
      const { role, age } = ghost.percept;
      const text = this.recording.isFresh(ghost.percept) ? role : `${role}, ${age.toFixed(1)} s ago`;
      drawLabel(
        context,
        this.camera.toScreen(ghost),
        text,
        perceptColour(this.recording, ghost.percept),
        taken,
      );
    }
  }
}
