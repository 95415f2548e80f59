// Draws one frame of a ride, from any seat.

import { Group, Mesh, PerspectiveCamera, Scene, Vector2, WebGLRenderer } from "three";
import { Cast } from "./bodies/cast.js";
import { lookDown, lookFrom } from "./cameras.js";
import { Sight } from "./sight.js";
import { courseOf } from "./world/course.js";
import { Daylight, HORIZON } from "./world/daylight.js";
import { groundOf } from "./world/ground.js";
import { Roadside } from "./world/roadside.js";

/** @import { Ride } from "ca2rve" */
/** @import { Frame } from "./recording.js" */
/**
 * @typedef {"rider" | "driver" | "above"} Seat
 * @typedef {{ seat: Seat, driver?: number }} View
 */

/** A larger picture is drawn with fewer pixels than the screen has. */
const MOST_PIXELS = 2_500_000;

export class Stage {
  camera = new PerspectiveCamera(60, 1, 0.08, 2 * HORIZON);
  #insetCamera = new PerspectiveCamera(50, 1, 1, 2 * HORIZON);
  #scene = new Scene();
  #daylight = new Daylight(this.#scene);
  #sight = new Sight(this.#scene);
  #renderer;
  /** @type {{ all: Group, roadside: Roadside, cast: Cast, course: Group } | undefined} */
  #set;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.shadowMap.autoUpdate = false;
  }

  /**
   * Puts up the streets of `ride` in the place of the last.
   * @param {Ride} ride
   */
  build(ride) {
    const scenery = ride.scenery();
    const [roadside, cast] = [new Roadside(scenery), new Cast(scenery.keeps_left)];
    const course = courseOf(ride.course(), ride.finish);
    const all = new Group().add(groundOf(scenery), roadside.group, cast.group, course);
    this.#set?.all.removeFromParent().traverse((it) => it instanceof Mesh && it.geometry.dispose());
    this.#scene.add(all);
    this.#set = { all, roadside, cast, course };
  }

  #fit() {
    const { clientWidth: width, clientHeight: height } = this.#renderer.domElement;
    if (!this.#renderer.getSize(new Vector2()).equals(new Vector2(width, height))) {
      const ratio = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
      this.#renderer.setDrawingBufferSize(width, height, ratio);
    }
    return { width, height };
  }

  /**
   * @param {Frame} frame
   * @param {View} view
   * @param {HTMLElement} [inset] where the same is shown from above
   */
  draw(frame, view, inset) {
    const { width, height } = this.#fit();
    if (!this.#set || width * height === 0) return;
    this.#set.roadside.update(frame.rider, frame.aspects);
    this.#set.cast.update(frame);
    this.#renderer.shadowMap.needsUpdate = true;
    this.#render(frame, view, this.camera, [0, 0, width, height]);
    if (!inset) return;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = inset;
    this.#render(frame, { ...view, seat: "above" }, this.#insetCamera, [
      offsetLeft,
      height - offsetTop - offsetHeight,
      offsetWidth,
      offsetHeight,
    ]);
  }

  /**
   * @param {Frame} frame
   * @param {View} view
   * @param {PerspectiveCamera} camera
   * @param {[number, number, number, number]} area left, bottom, width and height
   */
  #render(frame, { seat, driver }, camera, area) {
    if (!this.#set) return;
    const { cast, course } = this.#set;
    const other = frame.bodies.find((it) => it.id === driver);
    const mind = other && seat !== "rider" ? frame.minds.get(other.id) : undefined;
    const viewer = { rider: frame.rider, driver: other, above: undefined }[seat];
    camera.aspect = area[2] / area[3];
    if (viewer) lookFrom(camera, viewer, cast.eyeOf(viewer), seat === "driver" ? 88 : 58);
    else lookDown(camera, frame.rider, other ?? frame.rider);

    cast.dress(viewer?.id, (id) => {
      if (!mind || id === driver || mind.aware.includes(id)) return "plain";
      return id !== frame.rider.id ? "unseen" : mind.hasSeenRider ? "plain" : "overlooked";
    });
    course.visible = seat === "rider";
    this.#sight.update(viewer ? undefined : frame.rider, other, mind);
    if (camera === this.camera) this.#daylight.follow(camera, viewer ?? frame.rider);
    this.#renderer.setViewport(...area);
    this.#renderer.setScissor(...area);
    this.#renderer.setScissorTest(true);
    this.#renderer.render(this.#scene, camera);
  }
}
