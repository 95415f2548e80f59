// Yields, near misses, collisions and other events, as marks over the time bar and as a list.

import { clockText, counted, element, find, make } from "#dom";

/** @import { Player } from "#player" */

/** The caption of an event stays for this many seconds to either side of it. */
const CAPTION_SECONDS = 8;

/** @param {Moment} moment */
const describe = ({ time, text }) => `${clockText(time)} ${text}`;

export class Timeline {
  #list = find("events", HTMLSelectElement);
  /** @type {Moment | undefined} */
  #captioned;

  /**
   * @param {Player} player
   * @param {Recorded["timeline"]} timeline
   */
  constructor(player, { moments, totals }) {
    const [list, { stage, end }] = [this.#list, player.source];
    this.player = player;
    this.moments = moments.toSorted((a, b) => a.time - b.time);
    const counts = Object.entries(totals).map(([kind, count]) => counted(count, kind));
    list.append(make("option", { disabled: true, selected: true }, counts.join(", ") || "No events"));
    list.disabled = this.moments.length === 0;
    list.onchange = () => this.#open(this.moments[list.selectedIndex - 1]);
    for (const moment of this.moments) {
      const title = describe(moment);
      const className = moment.kind.replaceAll(" ", "-");
      const mark = make("button", { className, title, tabIndex: -1, onclick: () => this.#open(moment) });
      mark.style.left = `${(100 * (moment.time - stage.start)) / (end - stage.start)}%`;
      element("marks").append(mark);
      list.append(make("option", {}, title));
    }
  }

  /** @param {Moment | undefined} moment */
  #open(moment) {
    if (!moment) return;
    const { player } = this;
    player.seek(moment.time);
    player.visit(moment.agents[0]);
    Object.assign(player, { moment, playing: false });
  }

  openNext() {
    const { moment, time } = this.player;
    const after = moment?.time === time ? this.moments[this.moments.indexOf(moment) + 1] : undefined;
    this.#open(after ?? this.moments.find((other) => other.time > time) ?? this.moments[0]);
  }

  update() {
    const { moment, time } = this.player;
    const current = moment && Math.abs(time - moment.time) < CAPTION_SECONDS ? moment : undefined;
    if (current === this.#captioned) return;
    this.#captioned = current;
    const details = current?.details.map((text) => make("small", {}, text)) ?? [];
    element("caption").replaceChildren(...(current ? [describe(current), ...details] : []));
    this.#list.selectedIndex = current ? this.moments.indexOf(current) + 1 : 0;
  }
}
