// Puts one frame together.

import { prepare } from "#dom";
import { MapPainter, drawSignals } from "#map";
import { MindPainter } from "#mind";
import { drawObstacle } from "#obstacles";
import { drawScale } from "#overlay";
import { drawVehicle } from "#vehicles";

/** @import { Player } from "#player" */
/** @import { Vehicle } from "#recording" */

/** How much of a vehicle shows through a bridge. */
const THROUGH_DECK = 0.25;

export class Scene {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Player} player
   */
  constructor(canvas, player) {
    this.canvas = canvas;
    this.player = player;
    this.map = new MapPainter(player.recording.header.map);
  }

  /** @param {Vehicle[]} vehicles everybody on the road */
  draw(vehicles) {
    const { camera, recording, time, vehicle } = this.player;
    const context = prepare(this.canvas, camera.width, camera.height);
    const mind = vehicle && recording.mind(vehicle.id, time);
    const inside = vehicle && mind && new MindPainter(recording, camera, vehicle, mind, time);
    const visible = vehicles.filter(({ x, y }) => camera.sees([x, y, x, y], 20));
    const beneath = visible.filter((other) => other.beneath && camera.scale > 1);

    this.map.drawMap(context, camera);
    context.save();
    camera.apply(context);
    if (beneath.length > 0) {
      this.#drawVehicles(context, beneath);
      this.map.drawDecks(context, camera);
      context.globalAlpha = THROUGH_DECK;
      this.#drawVehicles(context, beneath);
      context.globalAlpha = 1;
    }
    inside?.drawField(context);
    drawSignals(context, camera, recording, time);
    for (const obstacle of recording.obstacles(time)) drawObstacle(context, obstacle, camera.scale);
    this.#drawVehicles(
      context,
      visible.filter((other) => !other.beneath || beneath.length === 0),
    );
    inside?.drawBeliefs(context);
    context.restore();
    inside?.drawLabels(context);
    drawScale(context, camera, recording.header.map.origin);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Vehicle[]} vehicles
   */
  #drawVehicles(context, vehicles) {
    const { camera, recording, scheme, time } = this.player;
    for (const vehicle of vehicles) {
      drawVehicle(context, vehicle, scheme.colour(vehicle, recording, time), camera.scale, time);
    }
  }
}
