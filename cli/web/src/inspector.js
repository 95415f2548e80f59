// The panel about the selected driver.

import { Chart, SERIES } from "#chart";
import { element, find, kmh, legendItem, make, say } from "#dom";
import { perceptColour } from "#mind";

/** @import { Player } from "#player" */
/** @import { Mind } from "#recording" */

const TRAITS = ["Openness", "Conscientiousness", "Extraversion", "Agreeableness", "Neuroticism"];

/**
 * A trait from -1 to 1, as a bar from the middle with a tick for its value at rest.
 * @param {string} name
 * @param {number} atRest
 * @param {number} now
 */
function traitRow(name, atRest, now) {
  const [bar, tick] = [make("div", {}), make("div", { className: "rest" })];
  bar.style.left = `${50 + 50 * Math.min(now, 0)}%`;
  bar.style.width = `${50 * Math.abs(now)}%`;
  tick.style.left = `calc(${50 + 50 * atRest}% - 1px)`;
  const gauge = make("div", { className: "gauge", title: `${atRest.toFixed(2)} at rest` }, bar, tick);
  return [make("span", {}, name), gauge, make("output", { ariaLive: "off" }, now.toFixed(2))];
}

export class Inspector {
  /** The agent and the sample that the lists show. */
  #shown = "";

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.chart = new Chart(find("chart", HTMLCanvasElement), player);
    element("close").onclick = () => player.select(undefined);
    element("follow").onclick = () => player.toggleFollowing();
    element("waits-for").onclick = () => player.visit(this.#mind?.waitsFor ?? -1);
  }

  get #mind() {
    const { recording, vehicle, time } = this.player;
    return vehicle && recording.mind(vehicle.id, time);
  }

  update() {
    const { recording, selected, following, vehicle } = this.player;
    element("inspector").hidden = selected === undefined;
    if (selected === undefined) return;
    const [actor, mind] = [recording.header.actors[selected], this.#mind];
    const waitsFor = mind?.waitsFor ?? -1;
    element("follow").ariaPressed = String(following);
    say("name", actor.name);
    say("type", `${actor.kind}, nearest to the ${actor.prototype} type`);
    say("doing", vehicle ? `${kmh(vehicle.speed)} km/h on ${vehicle.place}` : "Not on the road at this time");
    element("waiting").style.visibility = waitsFor < 0 ? "hidden" : "visible";
    say("waits-for", waitsFor < 0 ? "nobody" : recording.name(waitsFor));
    this.chart.draw(selected);
    if (this.#shown !== `${selected} ${mind?.tick}`) {
      this.#shown = `${selected} ${mind?.tick}`;
      this.#list(selected, mind);
    }
  }

  /**
   * @param {number} id
   * @param {Mind | undefined} mind
   */
  #list(id, mind) {
    const { recording } = this.player;
    const { traits } = recording.header.actors[id];
    const gauges = TRAITS.flatMap((name, index) =>
      traitRow(name, traits[index] ?? 0, (mind?.traits ?? traits)[index] ?? 0),
    );
    element("traits").replaceChildren(...gauges);
    const readings = SERIES.map(({ column, colour, label }) =>
      legendItem(colour, `${label} ${mind?.[column].toFixed(2) ?? ""}`),
    );
    element("readings").replaceChildren(...readings);
    const rows = (mind ? recording.beliefs(id, mind) : []).map((percept) => {
      const { role, object, speed, age } = percept;
      const cells = [
        role,
        object < 0 ? "" : recording.name(object),
        speed === undefined ? "" : kmh(speed),
        `${age.toFixed(1)} s`,
      ];
      const row = make("tr", {}, ...cells.map((text) => make("td", {}, text)));
      row.style.color = perceptColour(recording, percept);
      return row;
    });
    const nothing = make("tr", {}, make("td", { colSpan: 4 }, "Nothing in mind"));
    element("percepts").replaceChildren(...(rows.length > 0 ? rows : [nothing]));
  }
}
