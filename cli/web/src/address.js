// The view in the page's address, such as `#t=1:13.3&agent=v7` or `#x=90&y=130&zoom=8`.

import { SCHEMES } from "#colours";
import { secondsOf } from "#dom";
import { named } from "#finder";

/** @import { Player } from "#player" */

/** In milliseconds. Browsers refuse an address that changes more often. */
const PAUSE = 400;
/** The clock shows tenths, so a time this near to an event's means that event's. */
const SAME_TIME = 0.0501;

/**
 * @param {number} value
 * @param {number} decimals
 */
const short = (value, decimals) => String(Number(value.toFixed(decimals)));

export class Address {
  /** The address as it was last read or written, and the view that it stands for. */
  #known = { hash: "", view: "" };
  #writtenAt = -Infinity;

  /**
   * @param {Player} player
   * @param {Moment[]} moments an address numbers them from 1
   */
  constructor(player, moments) {
    this.player = player;
    this.moments = moments;
    this.#open();
    addEventListener("hashchange", () => {
      player.select(undefined);
      player.showWholeMap();
      this.#open();
    });
  }

  #open() {
    const { player } = this;
    const asked = new URLSearchParams(location.hash.slice(1));
    const [x, y, zoom] = ["x", "y", "zoom"].map((name) => parseFloat(asked.get(name) ?? ""));
    const [time, moment] = [secondsOf(asked.get("t") ?? ""), this.moments.at(this.#index(asked))];
    player.scheme = SCHEMES.find(({ name }) => name === asked.get("colour")) ?? player.scheme;
    if (Number.isFinite(time)) {
      player.seek(moment && Math.abs(moment.time - time) < SAME_TIME ? moment.time : time);
      player.playing = false;
      player.moment = moment;
    } else if (moment) {
      player.open(moment);
    }
    const agent = named(player, asked.get("agent") ?? "");
    if (agent !== undefined && asked.has("follow")) player.select(agent);
    else player.visit(agent);
    if (Number.isFinite(x + y)) {
      const [east, north] = player.source.stage.map.origin;
      player.following = false;
      player.camera.centre({ x: x - east, y: y - north });
    }
    if (agent !== undefined && asked.has("follow")) player.following = asked.get("follow") === "1";
    if (zoom > 0) player.camera.zoom(zoom / player.camera.scale);
    player.keepUp();
    this.#known = { hash: location.hash, view: this.#view() };
  }

  /** @param {URLSearchParams} asked */
  #index(asked) {
    const number = Number(asked.get("event"));
    return Number.isInteger(number) && number > 0 ? number - 1 : Infinity;
  }

  #view() {
    const { time, selected, following, camera, scheme, captioned, source } = this.player;
    const view = new URLSearchParams({ t: short(time, 3) });
    if (selected !== undefined) {
      view.set("agent", source.name(selected));
      view.set("follow", following ? "1" : "0");
    }
    // The whole map is the whole map on a screen of any size.
    if (!camera.isFitted) {
      view.set("x", short(source.stage.map.origin[0] + camera.x, 2));
      view.set("y", short(source.stage.map.origin[1] + camera.y, 2));
      view.set("zoom", String(Number(camera.scale.toPrecision(5))));
    }
    view.set("colour", scheme.name);
    if (captioned) view.set("event", String(this.moments.indexOf(captioned) + 1));
    return view.toString();
  }

  /**
   * Writes the view, without adding to the browser's history.
   * @param {number} now in milliseconds
   */
  keepUp(now) {
    // An address that somebody has just entered is yet to be read.
    if (now - this.#writtenAt < PAUSE || location.hash !== this.#known.hash) return;
    const view = this.#view();
    if (view === this.#known.view) return;
    history.replaceState(null, "", `#${view}`);
    this.#known = { hash: location.hash, view };
    this.#writtenAt = now;
  }
}
