// The page's elements. Text always stays text.

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {Partial<Pick<HTMLElement, "className" | "onclick">>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Leaves a text alone that is there already, so that it is not read out again.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @param {number} seconds */
export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/**
 * Moves the focus on through the buttons that are shown.
 * @param {number} by
 */
export function moveFocus(by) {
  const buttons = [...document.querySelectorAll("button")].filter((it) => it.offsetParent && !it.disabled);
  const now = buttons.findIndex((it) => it === document.activeElement);
  buttons.at((Math.max(now, by < 0 ? 0 : -1) + by) % buttons.length)?.focus();
}
