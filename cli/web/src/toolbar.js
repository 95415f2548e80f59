// The controls round the map.

import { SCHEMES } from "#colours";
import { clockText, element, find, legendItem, make, say } from "#dom";
import { RATES } from "#player";

/** @import { Player } from "#player" */

export const ZOOM_STEP = 1.5;

export class Toolbar {
  #scrub = find("scrub", HTMLInputElement);
  #rate = find("rate", HTMLSelectElement);
  #colour = find("colour", HTMLSelectElement);
  #legendOf = "";

  /** @param {Player} player */
  constructor(player) {
    const { title, notes, start, end } = player.recording.header;
    this.player = player;
    document.title = `${title} · CA²RVE replay`;
    say("title", title);
    say("notes", notes.join(" "));
    Object.assign(this.#scrub, { min: start, max: end });
    this.#scrub.oninput = () => player.seek(this.#scrub.valueAsNumber);
    this.#rate.append(...RATES.map((rate) => make("option", {}, `${rate}×`)));
    this.#rate.onchange = () => (player.rate = RATES[this.#rate.selectedIndex]);
    this.#colour.append(...SCHEMES.map(({ name }) => make("option", {}, name)));
    this.#colour.onchange = () => (player.scheme = SCHEMES[this.#colour.selectedIndex]);
    element("play").onclick = () => player.toggle();
    element("fit").onclick = () => player.showWholeMap();
    element("zoom-in").onclick = () => player.camera.zoom(ZOOM_STEP);
    element("zoom-out").onclick = () => player.camera.zoom(1 / ZOOM_STEP);
    const search = find("find", HTMLInputElement);
    search.oninput = () => search.setCustomValidity("");
    search.onchange = () => this.#visitNamed(search);
  }

  /** @param {HTMLInputElement} search */
  #visitNamed(search) {
    if (search.value === "") return;
    const actors = Object.entries(this.player.recording.header.actors);
    const found =
      actors.find(([, { name }]) => name === search.value) ??
      actors.find(([, { name }]) => name.includes(search.value));
    search.setCustomValidity(found ? "" : "No vehicle has this name.");
    if (!search.reportValidity() || !found) return;
    this.player.visit(Number(found[0]));
    search.blur();
  }

  /** @param {number} vehicles how many are on the road */
  update(vehicles) {
    const { playing, time, rate, scheme, recording } = this.player;
    say("status", `${vehicles} ${vehicles === 1 ? "vehicle" : "vehicles"}. Click one.`);
    say("play", playing ? "Pause" : "Play");
    say("clock", `${clockText(time)} / ${clockText(recording.header.end)}`);
    this.#scrub.valueAsNumber = time;
    if (this.#rate.selectedIndex !== RATES.indexOf(rate)) this.#rate.selectedIndex = RATES.indexOf(rate);
    if (this.#legendOf !== scheme.name) {
      this.#legendOf = this.#colour.value = scheme.name;
      element("legend").replaceChildren(
        ...scheme.legend(recording).map(([colour, text]) => legendItem(colour, text)),
      );
    }
  }
}
