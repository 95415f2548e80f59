// The controls of a ride, and its line to the server.

import { fillDebrief } from "#debrief";
import { clockText, element, find, kmh, say } from "#dom";
import { Handlebar } from "#handlebar";
import { Live } from "#live";

/** @import { Player } from "#player" */

/** The picture stays so many steps behind the latest frame, so that it has two to move between. */
const BEHIND = 1.5;
/** The rate per second at which it makes up for being early or late. */
const CATCHING_UP = 5;

export class Ride {
  /** @type {string | undefined} */
  #farewell;
  /** @type {number | undefined | null} */
  #selected = null;
  #phase = "";
  /** Changes whenever the server has spoken. */
  revision = 0;

  /**
   * Waits for the first frame.
   * @param {Stage} stage
   * @param {Outing} outing
   * @returns {Promise<Ride>}
   */
  static connect(stage, outing) {
    const socket = new WebSocket(`ws://${location.host}/live`);
    return new Promise((resolve, reject) => {
      socket.onmessage = ({ data }) => resolve(new Ride(socket, new Live(stage, JSON.parse(data)), outing));
      socket.onclose = () => reject(new Error("the program has stopped, or too many tabs are open"));
    });
  }

  /**
   * @param {WebSocket} socket
   * @param {Live} source
   * @param {Outing} outing
   */
  constructor(socket, source, outing) {
    this.socket = socket;
    this.source = source;
    this.outing = outing;
    this.handlebar = new Handlebar((wish) => this.#send(wish));
    socket.onmessage = ({ data }) => {
      source.take(JSON.parse(data));
      this.revision++;
    };
    socket.onclose = ({ reason }) => {
      this.#farewell = `The connection is closed${reason && ` (${reason})`}. Reload if the program still runs.`;
      this.revision++;
    };
    element("play").onclick = () => this.#toggle();
    element("end").onclick = () => this.#send({ order: "end" });
    element("again").onclick = () => this.#send({ order: "again" });
    // A held Enter would end the ride, and then throw its debrief away.
    const ignoreHeld = (/** @type {KeyboardEvent} */ event) => {
      if (!event.repeat || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("keydown", ignoreHeld, { capture: true });
  }

  /** @param {Wish} wish */
  #send(wish) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(wish));
  }

  #toggle() {
    this.handlebar.letGo();
    this.#send({ order: this.source.latest.phase === "riding" ? "pause" : "go" });
  }

  /**
   * What keys do here, beside those of every page.
   * @returns {Record<string, () => void>}
   */
  get actions() {
    return {
      " ": () => this.#toggle(),
      enter: () => this.#send({ order: this.source.latest.phase === "over" ? "again" : "end" }),
    };
  }

  /**
   * @param {Player} player
   * @param {number} seconds on the wall clock
   */
  advance(player, seconds) {
    const { latest, stage } = this.source;
    const late = latest.time - BEHIND * stage.step - player.time;
    if (latest.phase !== "riding" || Math.abs(late) > 1) player.seek(latest.time);
    else player.seek(player.time + Math.max(0, seconds + late * Math.min(1, CATCHING_UP * seconds)));
    if (this.#selected !== player.selected) this.#send({ select: player.selected ?? null });
    this.#selected = player.selected;
    if (this.#phase !== latest.phase) this.#enter(player, latest);
  }

  /**
   * @param {Player} player
   * @param {Frame} frame
   */
  #enter(player, { phase, debrief }) {
    this.#phase = phase;
    element("debrief").hidden = !debrief;
    if (debrief) fillDebrief(debrief, this.source.name(this.outing.rider));
    else player.following = true;
    for (const id of ["play", "end"]) find(id, HTMLButtonElement).disabled = phase === "over";
    say("play", phase === "riding" ? "Pause" : "Go");
  }

  /** @param {Player} player */
  update({ time }) {
    const { phase, caption } = this.source.latest;
    const texts = {
      ready: `${this.outing.briefing} Press ↑ to set off.`,
      paused: "Paused. Press ↑ to ride on.",
      riding: caption ?? "",
      over: "",
    };
    say("caption", this.#farewell ?? texts[phase]);
    say("clock", clockText(time));
    say("pace", `${kmh(this.source.mover(this.outing.rider, time)?.speed ?? 0)} km/h`);
  }
}
