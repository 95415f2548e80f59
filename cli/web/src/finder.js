// Finding somebody by name.

import { find, say } from "#dom";

/** @import { Player } from "#player" */

const MOST_SUGGESTIONS = 3;

/** @param {string} name */
const folded = (name) => name.trim().toLowerCase();

/**
 * Whoever has this name, in any letter case. Of several, one who is there just now.
 * @param {Player} player
 * @param {string} wanted
 */
export function named({ source, time }, wanted) {
  const alike = [...source.names()].filter(([, name]) => folded(name) === folded(wanted));
  const exact = alike.filter(([, name]) => name === wanted);
  const ids = (exact.length > 0 ? exact : alike).map(([id]) => id);
  return ids.find((id) => source.mover(id, time) ?? source.bodiless?.whereabouts(id, time)) ?? ids.at(0);
}

/** @param {Player} player */
export function listenToFinder(player) {
  const search = find("find", HTMLInputElement);
  const visit = () => {
    const wanted = search.value;
    if (wanted.trim() === "") return;
    const id = named(player, wanted);
    if (id !== undefined) {
      player.visit(id);
      return search.blur();
    }
    const similar = [...player.source.names().values()].filter((it) => folded(it).includes(folded(wanted)));
    const hint = similar.length > 0 ? ` Try ${similar.slice(0, MOST_SUGGESTIONS).join(", ")}.` : "";
    say("not-found", `Nobody is called ${wanted.trim()}.${hint}`);
  };
  search.oninput = search.onblur = () => say("not-found", "");
  search.onkeydown = ({ key }) => void (key === "Enter" && visit());
  // The keyboards of phones also end an entry without that key.
  search.onchange = () => void (document.activeElement !== search && visit());
}
