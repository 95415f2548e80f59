// Puts one frame together.

import { prepare } from "#dom";
import { drawFixture, labelFixtures } from "#fixtures";
import { drawLoads, drawObserver, labelLoads } from "#levels";
import { MapPainter, drawSignals } from "#map";
import { MindPainter } from "#mind";
import { drawMover } from "#movers";
import { drawCourse, drawLabel, drawScale } from "#overlay";

/** @import { Player } from "#player" */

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
    this.map = new MapPainter(player.source.stage.map);
  }

  /** @param {Mover[]} movers everybody who is there */
  draw(movers) {
    const { camera, source, time, mover, mind, outing, selected, whereabouts } = this.player;
    const loads = source.bodiless?.loads(time) ?? [];
    const context = prepare(this.canvas, camera.width, camera.height);
    const inside = mover && mind && new MindPainter(source, camera, mover, mind, time);
    const visible = movers.filter(({ x, y }) => camera.sees([x, y, x, y], 20));
    const beneath = visible.filter((other) => other.beneath && camera.scale > 1);
    const fixtures = source
      .fixtures(time)
      .filter((it) => camera.sees([it.x, it.y, it.x, it.y], it.length + it.width));

    this.map.drawMap(context, camera);
    context.save();
    camera.apply(context);
    if (beneath.length > 0) {
      this.#drawMovers(context, beneath);
      this.map.drawDecks(context, camera);
      context.globalAlpha = THROUGH_DECK;
      this.#drawMovers(context, beneath);
      context.globalAlpha = 1;
    }
    drawLoads(context, camera, loads);
    inside?.drawField(context);
    if (outing) drawCourse(context, outing);
    drawSignals(context, camera, source, time);
    for (const fixture of fixtures) drawFixture(context, fixture, camera.scale);
    this.#drawMovers(
      context,
      visible.filter((other) => !other.beneath || beneath.length === 0),
    );
    inside?.drawBeliefs(context);
    context.restore();

    /** @type {DOMRect[]} */
    const taken = [];
    labelFixtures(context, camera, fixtures);
    if (mover) drawLabel(context, camera.toScreen(mover), mover.actor.name, "#ffffff", taken);
    if (selected !== undefined && whereabouts?.road)
      drawLabel(
        context,
        camera.toScreen(whereabouts.road.middle),
        `${source.name(selected)} is in this queue`,
        "#ffffff",
        taken,
      );
    for (const at of source.bodiless?.observers(time) ?? [])
      drawObserver(context, camera.toScreen(at), taken);
    inside?.drawLabels(context, taken);
    labelLoads(context, camera, loads, taken);
    drawScale(context, camera, source.stage.map.origin);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Mover[]} movers
   */
  #drawMovers(context, movers) {
    const { camera, source, scheme, time } = this.player;
    for (const mover of movers)
      drawMover(context, mover, scheme.colour(mover, source, time), camera.scale, time);
  }
}
