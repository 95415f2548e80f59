// One agent's emotions and politeness over time.

import { NEGATIVE, POSITIVE } from "#colours";
import { clockText, prepare } from "#dom";

/** @import { Player } from "#player" */

export const SERIES = /** @type {const} */ ([
  { column: "positive", colour: POSITIVE },
  { column: "negative", colour: NEGATIVE },
  { column: "politeness", colour: "#7c9cf0" },
]);

const [LEFT, TOP, BOTTOM] = [14, 6, 18];

export class Chart {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Player} player
   */
  constructor(canvas, player) {
    this.canvas = canvas;
    this.player = player;
    canvas.addEventListener("click", ({ offsetX }) => {
      const [from, to] = player.source.life(player.selected ?? -1);
      player.seek(from + (to - from) * Math.max(0, (offsetX - LEFT) / (canvas.clientWidth - LEFT)));
    });
  }

  /** @param {number} id */
  draw(id) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0) return;
    const [from, to] = this.player.source.life(id);
    const x = (/** @type {number} */ time) => LEFT + ((width - LEFT - 1) * (time - from)) / (to - from || 1);
    const y = (/** @type {number} */ value) => TOP + (height - TOP - BOTTOM) * (1 - value);
    const context = prepare(this.canvas, width, height);
    context.fillStyle = "#1d2127";
    context.fillRect(0, 0, width + 1, height + 1);
    context.fillStyle = "#2a2f38";
    context.fillRect(LEFT, y(1), width, y(0) - y(1));
    context.fillStyle = "#a4acb8";
    context.font = "11px system-ui, sans-serif";
    for (const value of [0, 1]) context.fillText(String(value), 2, y(value) + 4);
    context.fillText(clockText(from), LEFT, height - 3);
    context.fillText(clockText(to), width - context.measureText(clockText(to)).width, height - 3);

    const moods = this.player.source.moods(id, 2 * width + 1);
    context.lineWidth = 1.5;
    context.lineJoin = "bevel";
    for (const { column, colour } of SERIES) {
      context.strokeStyle = colour;
      context.beginPath();
      for (const mood of moods) {
        if (mood[column] !== null) context.lineTo(x(mood.time), y(mood[column]));
      }
      context.stroke();
    }
    context.fillStyle = "#ffffff";
    context.fillRect(x(this.player.time) - 0.5, y(1), 1, y(0) - y(1));
  }
}
