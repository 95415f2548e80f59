// The controls on the map.

import { SCHEMES } from "#colours";
import { counted, element, find, legendItem, make, say } from "#dom";

/** @import { Player } from "#player" */

export const ZOOM_STEP = 1.5;

export class Toolbar {
  #colour = find("colour", HTMLSelectElement);
  #legendOf = "";

  /** @param {Player} player */
  constructor(player) {
    const { title, map } = player.source.stage;
    this.player = player;
    document.title = `${title} · CA²RVE ${player.outing ? "ride" : "replay"}`;
    say("title", title);
    element("backdrop").hidden = !map.backdrop;
    this.#colour.append(...SCHEMES.map(({ name }) => make("option", {}, name)));
    this.#colour.onchange = () => (player.scheme = SCHEMES[this.#colour.selectedIndex]);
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
    const actors = Object.entries(this.player.source.actors);
    const found =
      actors.find(([, { name }]) => name === search.value) ??
      actors.find(([, { name }]) => name.includes(search.value));
    search.setCustomValidity(found ? "" : "Nobody has this name.");
    if (!search.reportValidity() || !found) return;
    this.player.visit(Number(found[0]));
    search.blur();
  }

  /** @param {Mover[]} movers everybody who is there */
  update(movers) {
    const { scheme, source } = this.player;
    const count = (/** @type {string[]} */ ...kinds) =>
      movers.filter((it) => kinds.includes(it.actor.kind)).length;
    const [vehicles, people] = [count("car", "bus", "truck", "bicycle", "emergency"), count("pedestrian")];
    const counts = [
      ...(vehicles > 0 || people === 0 ? [counted(vehicles, "vehicle")] : []),
      ...(people > 0 ? [counted(people, "person", "people")] : []),
    ];
    say("status", `${counts.join(", ")}. Click one.`);
    if (this.#legendOf !== scheme.name) {
      this.#legendOf = this.#colour.value = scheme.name;
      element("legend").replaceChildren(
        ...scheme.legend(source).map(([colour, text]) => legendItem(colour, text)),
      );
    }
  }
}
