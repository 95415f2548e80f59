// The debrief in words. Each time in it opens the replay there.

import { clock, element, make, say } from "./dom.js";

/** @import { Debrief } from "ca2rve" */
/** @import { Replay } from "./replay.js" */

/**
 * @param {Debrief} debrief
 * @param {number} start the time at which the ride began
 * @param {Replay} replay
 */
export function showDebrief(debrief, start, replay) {
  const { critical, faults, moments } = debrief;
  say("verdict", debrief.verdict);
  element("verdict").className = debrief.clean ? "clean" : faults.length > 0 ? "faulty" : "";
  const topSpeed = (debrief.top_speed * 3.6).toFixed(0);
  say(
    "figures",
    `${debrief.metres.toFixed(0)} m in ${debrief.seconds.toFixed(0)} s, at up to ${topSpeed} km/h`,
  );
  say("moral", debrief.lesson ?? "");

  // Broken rules are among the faults, and what the scenario did is no news to a trainee.
  const befallen = moments.filter(({ kind }) => kind !== "violation" && kind !== "trigger");
  const findings = [
    ...faults.map((it) => ({ ...it, kind: "fault", agent: undefined })),
    ...befallen.map((it) => ({ ...it, kind: "moment", agent: it.agents.at(1), advice: "" })),
    ...(critical ? [{ ...critical, kind: "critical", advice: "" }] : []),
  ].sort((a, b) => a.time - b.time);
  const items = findings.map(({ kind, time, agent, text, advice }) => {
    const button = make(
      "button",
      { onclick: () => replay.show(time, agent) },
      `▶ ${clock(Math.max(time - start, 0))}`,
    );
    return make("li", { className: kind }, button, make("p", {}, text, make("b", {}, advice)));
  });
  element("findings").replaceChildren(...items);
}
