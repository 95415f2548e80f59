// Loads the recording or joins the ride, and keeps the page up to date.

import { Address } from "#address";
import { element, find, say } from "#dom";
import { listenToFinder } from "#finder";
import { listenToKeys, listenToPointers } from "#input";
import { Inspector } from "#inspector";
import { Player } from "#player";
import { Recording } from "#recording";
import { Ride } from "#ride";
import { Scene } from "#scene";
import { unpack } from "#table";
import { Toolbar } from "#toolbar";
import { Transport } from "#transport";

/** A longer pause between frames means that the tab was hidden. */
const LONGEST_FRAME = 0.5;

/**
 * @param {Player} player
 * @param {Transport | Ride} controls
 * @param {number} [followed] whom the page follows unless its address says otherwise
 */
function show(player, controls, followed) {
  const canvas = find("view", HTMLCanvasElement);
  const [scene, toolbar, inspector] = [new Scene(canvas, player), new Toolbar(player), new Inspector(player)];
  const measure = () => player.camera.resize(canvas.clientWidth || 1, canvas.clientHeight || 1);
  measure();
  player.camera.fit();
  if (player.outing) player.camera.approach(player.source.actors[player.outing.rider]?.length ?? 0);
  if (!location.hash) player.visit(followed);
  const address = new Address(player, controls instanceof Transport ? controls.timeline.moments : []);
  listenToFinder(player);
  listenToPointers(canvas, player);
  listenToKeys(player, controls.actions);

  let [drawn, before] = ["", performance.now()];
  /** @param {number} now */
  const frame = (now) => {
    controls.advance(player, Math.min(Math.max(0, now - before) / 1000, LONGEST_FRAME));
    player.keepUp();
    before = now;
    measure();
    if (!player.outing) address.keepUp(now);
    const signature = `${player.signature} ${controls.revision}`;
    if (drawn !== signature) {
      drawn = signature;
      const movers = player.source.movers(player.time);
      scene.draw(movers);
      inspector.update();
      toolbar.update(movers);
      controls.update(player);
    }
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

try {
  /** @type {Header} */
  const header = JSON.parse(new TextDecoder().decode(await unpack(element("header").textContent)));
  document.body.className = header.ride ? "ride" : "replay";
  if (header.ride) {
    const ride = await Ride.connect(header, header.ride);
    show(new Player(ride.source, header.ride), ride);
  } else {
    const recording = new Recording(header, header, await unpack(element("tables").textContent));
    const player = new Player(recording, null);
    show(player, new Transport(player, header), header.followed ?? undefined);
  }
} catch (error) {
  say("status", `This cannot be shown: ${String(error)}`);
  throw error;
}
