// Yields, near misses, collisions and other events, as marks over the time bar and as a list.

import { clockText, counted, element, find, make } from "#dom";

/** @import { Player } from "#player" */

/** How far a click and a tap may miss a mark, in pixels. Marks that near to the open one are offered beside its caption. */
const [REACH, FINGER_REACH] = [6, 22];
/** To either side of the open one. */
const MOST_NEIGHBOURS = 3;

/** @param {Moment} moment */
const describe = ({ time, text }) => `${clockText(time)} ${text}`;

/** @param {Moment} moment */
const classOf = ({ kind }) => kind.replaceAll(" ", "-");

export class Timeline {
  #list = find("events", HTMLSelectElement);
  #marks = element("marks");
  #reach = matchMedia("(pointer: coarse)").matches ? FINGER_REACH : REACH;
  /** @type {Moment | undefined} */
  #captioned;

  /**
   * @param {Player} player
   * @param {Recorded["timeline"]} timeline
   */
  constructor(player, { moments, totals }) {
    const list = this.#list;
    this.player = player;
    this.moments = moments.toSorted((a, b) => a.time - b.time);
    // A kind is any words that an experiment has chosen, so it has no plural.
    const kinds = Object.entries(totals).map(([kind, count]) => `${kind} (${count})`);
    const total = Object.values(totals).reduce((sum, count) => sum + count, 0);
    const heading = total > 0 ? `${counted(total, "event")}: ${kinds.join(", ")}` : "No events";
    list.append(make("option", { disabled: true, selected: true }, heading));
    list.disabled = this.moments.length === 0;
    list.onchange = () => this.#open(this.moments[list.selectedIndex - 1]);
    for (const moment of this.moments) {
      const mark = make("span", { className: classOf(moment), title: describe(moment) });
      mark.style.left = `${100 * this.#share(moment)}%`;
      this.#marks.append(mark);
      list.append(make("option", {}, describe(moment)));
    }
    // Browsers move a tap's click to whatever they take it to mean, but leave the pointer where it was.
    this.#marks.onpointerup = (event) => event.button === 0 && this.#open(this.#aimedAt(event));
  }

  /** @param {Moment} moment */
  #share({ time }) {
    const { stage, end } = this.player.source;
    return (time - stage.start) / (end - stage.start || 1);
  }

  /**
   * The nearest mark, unless a weightier one is drawn over it at that place.
   * @param {PointerEvent} event
   */
  #aimedAt({ clientX }) {
    const { left, width } = this.#marks.getBoundingClientRect();
    const near = this.moments.flatMap((moment, index) => {
      const distance = Math.abs(left + width * this.#share(moment) - clientX);
      if (distance > this.#reach) return [];
      const style = getComputedStyle(this.#marks.children[index]);
      const layer = distance <= parseFloat(style.width) / 2 ? Number(style.zIndex) : 0;
      return [{ moment, distance, layer }];
    });
    return near.sort((a, b) => b.layer - a.layer || a.distance - b.distance).at(0)?.moment;
  }

  /** @param {Moment | undefined} moment */
  #open(moment) {
    if (moment) this.player.open(moment);
  }

  openNext() {
    const { moment, time } = this.player;
    const after = moment?.time === time ? this.moments[this.moments.indexOf(moment) + 1] : undefined;
    this.#open(after ?? this.moments.find((other) => other.time > time) ?? this.moments[0]);
  }

  /**
   * Buttons for the events whose marks are too near to that of `moment` to be told from it.
   * @param {Moment} moment
   */
  #neighbours(moment) {
    const [index, width] = [this.moments.indexOf(moment), this.#marks.clientWidth];
    const around = this.moments.slice(Math.max(0, index - MOST_NEIGHBOURS), index + MOST_NEIGHBOURS + 1);
    const isNear = (/** @type {Moment} */ other) =>
      other !== moment && width * Math.abs(this.#share(other) - this.#share(moment)) <= this.#reach;
    return around.filter(isNear).map((other) => {
      const text = `${clockText(other.time)} ${other.kind}`;
      return make("button", { title: describe(other), onclick: () => this.#open(other) }, text);
    });
  }

  update() {
    const current = this.player.captioned;
    if (current === this.#captioned) return;
    this.#captioned = current;
    const details = current?.details.map((text) => make("small", {}, text)) ?? [];
    element("caption").replaceChildren(...(current ? [describe(current), ...details] : []));
    const neighbours = current ? this.#neighbours(current) : [];
    element("nearby").replaceChildren(...(neighbours.length > 0 ? ["Close by", ...neighbours] : []));
    const index = current ? this.moments.indexOf(current) : -1;
    this.#list.selectedIndex = index + 1;
    this.#marks.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#marks.children.item(index)?.setAttribute("aria-current", "true");
  }
}
