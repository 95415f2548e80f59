// The controls on the map.

import { OBSERVER, SCHEMES, WRECK, loadColour } from "#colours";
import { counted, element, find, legendItem, make, say } from "#dom";

/** @import { Player } from "#player" */

export const ZOOM_STEP = 1.5;

/** On a smaller screen the legend would hide much of the map, so it starts closed. */
const ROOMY = "(min-width: 801px) and (min-height: 501px)";

/**
 * What is drawn whatever the colouring.
 * @param {Source} source
 * @param {boolean} hasWrecks
 */
function symbols({ bodiless }, hasWrecks) {
  const ring = (/** @type {string} */ colour, /** @type {string} */ text) => {
    const item = legendItem(colour, text);
    item.className = "ring";
    return item;
  };
  const loads = `linear-gradient(to right, ${[0, 0.25, 1].map(loadColour).join()})`;
  return [
    ...(hasWrecks ? [ring(WRECK, "crashed or hurt")] : []),
    ...(bodiless?.hasObservers ? [ring(OBSERVER, "observer")] : []),
    ...(bodiless?.hasQueues ? [legendItem(loads, "queued: few to a full road")] : []),
  ];
}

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
    find("key", HTMLDetailsElement).open = matchMedia(ROOMY).matches;
  }

  /** @param {Mover[]} movers everybody who is there */
  update(movers) {
    const { scheme, source, time } = this.player;
    const count = (/** @type {string[]} */ ...kinds) =>
      movers.filter((it) => kinds.includes(it.actor.kind)).length;
    const [shown, people] = [count("car", "bus", "truck", "bicycle", "emergency"), count("pedestrian")];
    const vehicles = source.bodiless?.vehicles(time) ?? shown;
    const queued = vehicles > shown ? ` (${vehicles - shown} queued)` : "";
    const wrecks = movers.filter((it) => it.wrecked && it.actor.kind !== "pedestrian").length;
    const counts = [
      ...(vehicles > 0 || people === 0 ? [counted(vehicles, "vehicle") + queued] : []),
      ...(wrecks > 0 ? [counted(wrecks, "wreck")] : []),
      ...(people > 0 ? [counted(people, "person", "people")] : []),
    ];
    say("status", `${counts.join(", ")}. Click one.`);
    const hasWrecks = movers.some((it) => it.wrecked);
    if (this.#legendOf !== `${scheme.name} ${hasWrecks}`) {
      this.#legendOf = `${scheme.name} ${hasWrecks}`;
      this.#colour.value = scheme.name;
      element("legend").replaceChildren(
        ...scheme.legend(source).map(([colour, text]) => legendItem(colour, text)),
        ...symbols(source, hasWrecks),
      );
    }
  }
}
