// Words over the heads in a replay: who is who, and whom the driver has seen.

import { Vector3 } from "three";
import { heightOf } from "./bodies/cast.js";
import { element, make } from "./dom.js";

/** @import { PerspectiveCamera } from "three" */
/** @import { Body, Frame } from "./recording.js" */
/** @import { View } from "./stage.js" */

/** Others are labelled within so many metres of the rider. */
const WITHIN = 25;

/**
 * Where a body's top is in the picture, from -1 to 1. One that is out of it gets the side that it is on.
 * @param {Body} body
 * @param {PerspectiveCamera} camera
 */
function placeOf(body, camera) {
  const local = new Vector3(body.x, body.y, heightOf(body) + 0.1).applyMatrix4(camera.matrixWorldInverse);
  const { x, y } = local.clone().applyMatrix4(camera.projectionMatrix);
  const side = local.z < 0 && Math.abs(x) < 1 ? 0 : Math.sign(local.x);
  return side === 0 ? { x, y, side } : { x: side, y: 0, side };
}

/**
 * @param {Frame} frame
 * @param {View} view
 * @param {PerspectiveCamera} camera
 */
export function showLabels({ bodies, minds, rider }, { seat, driver }, camera) {
  const layer = element("labels");
  const mind = driver === undefined ? undefined : minds.get(driver);
  const labels = bodies.flatMap((body) => {
    const [isRider, isDriver] = [body.id === rider.id, body.id === driver];
    const isSeen = mind?.aware.includes(body.id);
    const place = placeOf(body, camera);
    const isOwn = (isRider && seat === "rider") || (isDriver && seat === "driver");
    const isInPicture = place.side === 0 && Math.abs(place.y) < 1;
    const isNear = Math.hypot(body.x - rider.x, body.y - rider.y) < WITHIN;
    const matters = isDriver || (mind && seat !== "rider" && isNear);
    if (isOwn || !(isRider || (matters && isInPicture))) return [];

    const state = isDriver || !mind ? "" : isSeen ? "seen" : isRider && mind.hasSeenRider ? "" : "unseen";
    const words = state && `${state === "seen" ? "" : "not "}${isRider ? "seen" : "noticed"}`;
    const text = isDriver ? "The driver" : isRider ? ["You", words].filter(Boolean).join(": ") : words;
    const label = make(
      "span",
      { className: `${state} ${isRider ? "rider" : ""}` },
      ["◀ ", "", ""][place.side + 1],
      text,
      ["", "", " ▶"][place.side + 1],
    );
    return [{ label, place }];
  });
  layer.replaceChildren(...labels.map((it) => it.label));
  const within = (/** @type {number} */ it, /** @type {number} */ least, /** @type {number} */ most) =>
    Math.max(Math.min(it, most), least);
  for (const { label, place } of labels) {
    const left = within(
      ((1 + place.x) * layer.clientWidth - label.offsetWidth) / 2,
      8,
      layer.clientWidth - label.offsetWidth - 8,
    );
    const top = within(
      ((1 - place.y) * layer.clientHeight) / 2 - label.offsetHeight - 6,
      60,
      layer.clientHeight - 40,
    );
    label.style.transform = `translate(${left}px, ${top}px)`;
  }
}
