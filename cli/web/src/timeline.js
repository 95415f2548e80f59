// Waivers, reroutes and collisions, as marks over the time bar and as a list.

import { clockText, element, find, make, say } from "#dom";

/** @import { Player } from "#player" */
/** @import { Recording } from "#recording" */

/** The caption of an event stays for this many seconds to either side of it. */
const CAPTION_SECONDS = 8;

/**
 * @param {Moment} moment
 * @param {Recording} recording
 */
function describe({ kind, agents, aware, time }, recording) {
  const [one, other] = agents.map((id) => recording.name(id));
  const saw = (/** @type {number} */ index) => (aware[index] ? "had seen" : "had not seen");
  const texts = {
    waiver: `${one} waives its right of way to ${other}`,
    reroute: `${one} gives up its route for another`,
    collision: `${one} and ${other} collide. ${one} ${saw(0)} ${other}; ${other} ${saw(1)} ${one}`,
  };
  return `${clockText(time)} ${texts[kind]}`;
}

export class Timeline {
  /** @param {Player} player */
  constructor(player) {
    const { recording } = player;
    const { start, end, timeline } = recording.header;
    this.player = player;
    this.moments = timeline.moments;
    const list = find("events", HTMLSelectElement);
    const totals = Object.entries(timeline.totals).map(
      ([kind, count]) => `${count} ${kind}${count === 1 ? "" : "s"}`,
    );
    list.append(make("option", { disabled: true, selected: true }, totals.join(", ") || "No events"));
    list.disabled = this.moments.length === 0;
    list.onchange = () => this.#open(this.moments[list.selectedIndex - 1]);
    for (const moment of this.moments) {
      const title = describe(moment, recording);
      const mark = make("button", {
        className: moment.kind,
        title,
        tabIndex: -1,
        onclick: () => this.#open(moment),
      });
      mark.style.left = `${(100 * (moment.time - start)) / (end - start)}%`;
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
    const { moment, time, recording } = this.player;
    const current = moment && Math.abs(time - moment.time) < CAPTION_SECONDS ? moment : undefined;
    element("caption").hidden = !current;
    say("caption", current ? describe(current, recording) : "");
    const [list, index] = [
      find("events", HTMLSelectElement),
      current ? this.moments.indexOf(current) + 1 : 0,
    ];
    if (list.selectedIndex !== index) list.selectedIndex = index;
  }
}
