// The parts of an explanation, as elements of the side panel.

import { NEGATIVE, POSITIVE } from "#colours";
import { kmh, make } from "#dom";
import { perceptColour } from "#mind";

const TRAITS = ["Openness", "Conscientiousness", "Extraversion", "Agreeableness", "Neuroticism"];
/** They only join other nodes, unless a tree's author has named them. */
const PLUMBING = new Set(["Sequence", "ForceSuccess"]);

/**
 * A name, a bar between two shares of its width, and a number.
 * @param {string} name
 * @param {[number, number]} span
 * @param {number} value
 * @param {string} colour
 */
function gauge(name, [from, to], value, colour = "") {
  const bar = make("div", {});
  Object.assign(bar.style, { left: `${100 * from}%`, width: `${100 * (to - from)}%`, background: colour });
  const reading = make("output", { ariaLive: "off" }, value.toFixed(2));
  return [make("span", {}, name), make("div", { className: "gauge" }, bar), reading];
}

/**
 * Each trait as a bar from the middle, with a tick for its value at rest.
 * @param {Explanation} mind
 */
export function traitRows({ traits, dynamic_traits }) {
  return traits.slice(0, TRAITS.length).flatMap((atRest, index) => {
    const now = dynamic_traits[index] ?? atRest;
    const row = gauge(TRAITS[index], [(1 + Math.min(now, 0)) / 2, (1 + Math.max(now, 0)) / 2], now);
    const tick = make("div", { className: "rest" });
    tick.style.left = `calc(${50 + 50 * atRest}% - 1px)`;
    row[1].title = `${atRest.toFixed(2)} at rest`;
    row[1].append(tick);
    return row;
  });
}

/** @param {Explanation} mind */
export function emotionRows({ emotions }) {
  // The chart has these two already.
  const named = emotions.filter(({ name }) => name !== "negative" && name !== "positive");
  return named.flatMap(({ name, intensity, is_positive }) =>
    gauge(name, [0, intensity], intensity, is_positive ? POSITIVE : NEGATIVE),
  );
}

/** @param {Explanation} mind */
export function goalRows({ goals }) {
  return goals.flatMap(({ name, urgency, is_pursued }) => {
    const row = gauge(name, [0, urgency], urgency, is_pursued ? "var(--accent)" : "");
    row[0].className = is_pursued ? "decisive" : "";
    return row;
  });
}

/**
 * A line for each part of the tree beneath its root.
 * @param {Explanation} mind
 */
export function branchLines({ branch }) {
  /** @type {(Node | string)[][]} */
  const lines = [];
  for (const { depth, name, is_decisive } of branch) {
    if (depth <= 1) lines.push([]);
    const line = lines[lines.length - 1];
    if (PLUMBING.has(name)) continue;
    if (line.length > 0) line.push(" › ");
    line.push(make("span", { className: is_decisive ? "decisive" : "" }, name));
  }
  return lines.filter((line) => line.length > 0).map((line) => make("li", {}, ...line));
}

/**
 * @param {Explanation} mind
 * @param {Source} source
 */
export function perceptRows({ percepts }, source) {
  const sorted = percepts.toSorted(
    (a, b) => a.role.localeCompare(b.role) || (a.object ?? 0) - (b.object ?? 0),
  );
  const rows = sorted.map((percept) => {
    const { role, object, speed, age } = percept;
    const cells = [
      role,
      object === null ? "" : source.name(object),
      speed === null ? "" : kmh(speed),
      `${age.toFixed(1)} s`,
    ];
    const row = make("tr", {}, ...cells.map((text) => make("td", {}, text)));
    row.style.color = perceptColour(source, percept);
    return row;
  });
  return rows.length > 0 ? rows : [make("tr", {}, make("td", { colSpan: 4 }, "Nothing in mind"))];
}
