// What the viewer has chosen: the time, the colours and an agent.

import { Camera } from "#camera";
import { SCHEMES } from "#colours";

/** The caption of an event stays for this many seconds to either side of it. */
const CAPTION_SECONDS = 8;
/** The pixels per metre at which to see a road and its queue. */
const ROAD_SCALE = 2.5;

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

  /** Where the selected agent is, while it has no body. */
  get whereabouts() {
    if (this.selected === undefined || this.mover) return undefined;
    return this.source.bodiless?.whereabouts(this.selected, this.time);
  }

  /** The event that was last jumped to, while it is near. */
  get captioned() {
    return this.moment && Math.abs(this.time - this.moment.time) < CAPTION_SECONDS ? this.moment : undefined;
  }

  get mind() {
    return this.mover && this.source.mind(this.mover.id, this.time);
  }

  /** Changes whenever the picture does. */
  get signature() {
    const { x, y, scale, width, height } = this.camera;
    const chosen = [this.time, this.playing, this.scheme.name, this.selected, this.following];
    return [
      ...chosen,
      this.moment?.time,
      this.moment?.text,
      x,
      y,
      scale,
      width,
      height,
      devicePixelRatio,
    ].join();
  }

  keepUp() {
    const { outing, source, time } = this;
    const followed = outing
      ? source.mover(outing.rider, time)
      : (this.mover ?? this.whereabouts?.road?.middle);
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
    const { source, camera } = this;
    if (id === undefined || !source.names().has(id)) return;
    this.select(id);
    if (!this.mover && !this.whereabouts) this.seek(source.life(id)[0]);
    this.following = true;
    if (this.mover) camera.approach(source.actors[id].length);
    else if (this.whereabouts?.road) camera.zoom(ROAD_SCALE / camera.scale);
  }

  /** @param {Moment} moment */
  open(moment) {
    this.seek(moment.time);
    this.visit(moment.agents[0]);
    // Somebody may have left the run in this very step.
    this.seek(moment.time);
    Object.assign(this, { moment, playing: false });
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
