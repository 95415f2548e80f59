// Loads the recording, and keeps the page up to date.

import { element, find, say } from "#dom";
import { listenToKeys, listenToPointers } from "#input";
import { Inspector } from "#inspector";
import { Player } from "#player";
import { Recording } from "#recording";
import { Scene } from "#scene";
import { Timeline } from "#timeline";
import { Toolbar } from "#toolbar";

/** A longer pause between frames means that the tab was hidden. */
const LONGEST_FRAME = 0.5;

/**
 * Opens the view that the address asks for, such as `#t=42&agent=v7` or `#x=90&y=130&zoom=8`.
 * @param {Player} player
 */
function openAddress(player) {
  const asked = new URLSearchParams(location.hash.slice(1));
  const [time, x, y, zoom] = ["t", "x", "y", "zoom"].map((name) => parseFloat(asked.get(name) ?? ""));
  const { actors, map } = player.recording.header;
  if (Number.isFinite(time)) {
    player.seek(time);
    player.playing = false;
  }
  if (Number.isFinite(x + y)) {
    player.following = false;
    player.camera.centre({ x: x - map.origin[0], y: y - map.origin[1] });
  }
  const agent = Object.entries(actors).find(([, { name }]) => name === asked.get("agent"));
  if (agent) player.visit(Number(agent[0]));
  if (zoom > 0) player.camera.zoom(zoom / player.camera.scale);
}

/** @param {Recording} recording */
function show(recording) {
  const canvas = find("view", HTMLCanvasElement);
  const player = new Player(recording);
  const scene = new Scene(canvas, player);
  const [toolbar, inspector, timeline] = [new Toolbar(player), new Inspector(player), new Timeline(player)];
  const measure = () =>
    Object.assign(player.camera, { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 });
  measure();
  player.camera.fit();
  openAddress(player);
  addEventListener("hashchange", () => openAddress(player));
  listenToPointers(canvas, player);
  listenToKeys(player, timeline);

  let [drawn, before] = ["", performance.now()];
  /** @param {number} now */
  const frame = (now) => {
    player.advance(Math.min(Math.max(0, now - before) / 1000, LONGEST_FRAME));
    before = now;
    measure();
    if (drawn !== player.signature) {
      drawn = player.signature;
      const vehicles = recording.vehicles(player.time);
      scene.draw(vehicles);
      inspector.update();
      toolbar.update(vehicles.length);
      timeline.update();
    }
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

try {
  show(await Recording.unpack(element("header").textContent, element("tables").textContent));
} catch (error) {
  say("status", `This replay cannot be shown: ${String(error)}`);
  throw error;
}
