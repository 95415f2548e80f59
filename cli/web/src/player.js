// What the viewer has chosen: the time, the colours and an agent.

import { Camera } from "#camera";
import { SCHEMES } from "#colours";

export class Player {
  playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  scheme = SCHEMES[0];
  /** @type {number | undefined} */
  selected;
  following = false;
  /**
   * The event that was last jumped to.
   * @type {Moment | undefined}
   */
  moment;

  /**
   * @param {Source} source
   * @param {Outing | null} outing in a ride, whose camera follows the rider whoever is selected
   */
  constructor(source, outing) {
    this.source = source;
    this.outing = outing;
    this.time = source.stage.start;
    this.camera = new Camera(source.stage.map.bounds);
  }

  /** The selected agent, while it is there. */
  get mover() {
    return this.selected === undefined ? undefined : this.source.mover(this.selected, this.time);
  }

  get mind() {
    return this.mover && this.source.mind(this.mover.id, this.time);
  }

  /** Changes whenever the picture does. */
  get signature() {
    const { x, y, scale, width, height } = this.camera;
    const chosen = [this.time, this.playing, this.scheme.name, this.selected, this.following];
    return [...chosen, this.moment?.time, x, y, scale, width, height, devicePixelRatio].join();
  }

  keepUp() {
    const followed = this.outing ? this.source.mover(this.outing.rider, this.time) : this.mover;
    if (this.following && followed) this.camera.centre(followed);
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.max(this.source.stage.start, Math.min(time, this.source.end));
  }

  /** @param {number | undefined} id */
  select(id) {
    this.selected = id;
    if (id === undefined && !this.outing) Object.assign(this, { following: false, moment: undefined });
  }

  /**
   * Follows an agent from near by, at a time when it is there.
   * @param {number | undefined} id
   */
  visit(id) {
    if (id === undefined || !(id in this.source.actors)) return;
    this.select(id);
    if (!this.mover) this.seek(this.source.life(id)[0]);
    this.following = true;
    this.camera.approach(this.source.actors[id].length);
  }

  /** @param {1 | -1} direction */
  visitNext(direction) {
    const ids = this.source.movers(this.time).map((mover) => mover.id);
    ids.sort((a, b) => (a - b) * direction);
    const current = this.selected ?? -direction * Infinity;
    this.visit(ids.find((id) => (id - current) * direction > 0) ?? ids[0]);
  }

  toggleFollowing() {
    if (this.following || this.outing) this.following = !this.following;
    else if (this.selected === undefined) this.visitNext(1);
    else this.visit(this.selected);
  }

  /** @param {Point} pixels */
  pan(pixels) {
    this.following = false;
    this.camera.pan(pixels);
  }

  showWholeMap() {
    this.following = false;
    this.camera.fit();
  }
}
