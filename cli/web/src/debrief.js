// What the rider is told afterwards.

import { clockText, element, kmh, make, say } from "#dom";

/** The replay of a moment opens so many seconds before it. */
const LEAD_IN = 3;

/**
 * A link into the replay of the ride.
 * @param {number} time
 * @param {Record<string, string>} whom
 */
function link(time, whom) {
  const view = new URLSearchParams({ t: (time - LEAD_IN).toFixed(1), ...whom });
  return make("a", { href: `/replay#${view}`, target: "_blank", title: "Watch this" }, clockText(time));
}

/**
 * @param {Debrief} debrief
 * @param {string} rider
 */
export function fillDebrief(debrief, rider) {
  const { verdict, seconds, metres, top_speed, faults, lesson, critical, moments, drivers } = debrief;
  say("verdict", verdict);
  say("figures", `${Math.round(metres)} m in ${Math.round(seconds)} s, at up to ${kmh(top_speed)} km/h.`);
  const lines = [
    ...moments.filter(({ kind }) => kind !== "violation").map((it) => ({ ...it, agent: rider })),
    ...faults.map((it) => ({ ...it, details: [it.advice], agent: rider })),
    ...(critical ? [{ ...critical, details: [], agent: critical.name }] : []),
  ];
  const items = lines
    .sort((a, b) => a.time - b.time)
    .map(({ time, text, details, agent }) =>
      make("li", {}, link(time, { agent }), ` ${text}`, ...details.map((it) => make("small", {}, it))),
    );
  say("moral", lesson ?? "");
  element("moments").replaceChildren(...items);
  const rows = drivers.map(({ name, gap_m, time, had_seen, braking }) => {
    const cells = [
      link(time, { agent: name }),
      name,
      `${gap_m.toFixed(1)} m`,
      had_seen ? "yes" : "no",
      braking > 0 ? `${braking.toFixed(1)} m/s²` : "no",
    ];
    return make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));
  });
  element("drivers").replaceChildren(...rows);
  element("met").hidden = rows.length === 0;
}
