// The panel about the selected agent.

import { Chart, SERIES } from "#chart";
import { isPrototype } from "#colours";
import { element, find, kmh, legendItem, say } from "#dom";
import { branchLines, emotionRows, goalRows, perceptRows, traitRows } from "#panels";

/** @import { Player } from "#player" */

/**
 * Fills a list, and shows its section only if it has something to say.
 * @param {string} id
 * @param {Node[]} children
 */
function fill(id, children) {
  element(id).replaceChildren(...children);
  const section = element(id).closest("section");
  if (section) section.hidden = children.length === 0;
}

/**
 * @param {Actor} actor
 * @param {boolean} isPlayer
 */
function describe({ kind, group }, isPlayer) {
  if (isPlayer) return `${kind}, steered by a player`;
  return group === null ? kind : `${kind}, ${isPrototype(group) ? `${group} type` : group}`;
}

/**
 * Where somebody is, and how fast.
 * @param {Player} player
 */
function doing({ mover, whereabouts }) {
  if (whereabouts?.road) return `Queued on ${whereabouts.road.name}, where vehicles have no body`;
  if (!mover) return whereabouts ? "Indoors, off the road or out of view" : "Not there at this time";
  const place = mover.place === undefined ? "" : ` on ${mover.place}`;
  return `${kmh(mover.speed)} km/h${mover.collides ? " at the impact" : ""}${place}`;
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
    element("waits-for").onclick = () => player.visit(player.mind?.waits_for?.whom);
  }

  update() {
    const { source, selected, following, mover, mind } = this.player;
    element("inspector").hidden = selected === undefined;
    if (selected === undefined) return;
    const actor = mover?.actor ?? source.actors[selected];
    element("follow").ariaPressed = String(following);
    say("name", source.name(selected));
    say("type", actor ? describe(actor, mover?.player ?? false) : "");
    say("doing", doing(this.player));
    if (this.#shown !== `${selected} ${mind?.time}`) {
      this.#shown = `${selected} ${mind?.time}`;
      element("mind").hidden = !mind;
      if (mind) this.#list(mind);
    }
    if (mind) this.chart.draw(selected);
  }

  /** @param {Explanation} mind */
  #list(mind) {
    const { source, time } = this.player;
    const { waits_for, standstill, gaze, politeness, traits, emotions } = mind;
    say("standstill", standstill ? `${standstill[0].toUpperCase()}${standstill.slice(1)}.` : "");
    element("waiting").style.visibility = waits_for ? "visible" : "hidden";
    say("waits-for", waits_for ? source.name(waits_for.whom) : "nobody");
    say("why", waits_for && !standstill ? `(${waits_for.why})` : "");
    element("averted").hidden = !gaze?.is_averted;
    fill("branch", branchLines(mind));
    fill("goals", goalRows(mind));
    fill("traits", traitRows(mind));
    const [negative, positive] = source.mood(mind.agent, time);
    const values = { negative, positive, politeness };
    const readings = SERIES.flatMap(({ column, colour }) =>
      values[column] === null ? [] : [legendItem(colour, `${column} ${values[column].toFixed(2)}`)],
    );
    fill("readings", traits.length + emotions.length > 0 ? readings : []);
    element("emotions").replaceChildren(...emotionRows(mind));
    const causes = (mind.causes ?? []).map(
      ({ feeling, what, by, age }) =>
        `${feeling}: ${what}${by === null ? "" : ` by ${source.name(by)}`}, ${age.toFixed(0)} s ago`,
    );
    say("causes", causes.join("; "));
    fill("percepts", gaze || mind.percepts.length > 0 ? perceptRows(mind, source) : []);
  }
}
