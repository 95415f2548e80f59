// Which part of the map is on the screen.

/** In pixels per metre. */
const CLOSEST = 200;
/** The same, at which to watch a car, a cyclist, and a person. */
const [STREET_SCALE, CYCLING_SCALE, WALKING_SCALE] = [8, 12, 20];

/** @param {number} pixels */
const snap = (pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;

export class Camera {
  x = 0;
  y = 0;
  /** Pixels per metre. */
  scale = 1;
  width = 1;
  height = 1;
  /** Whether it shows the whole map, and so goes on to when the screen changes. */
  isFitted = false;

  /** @param {Bounds} bounds of the map */
  constructor(bounds) {
    this.bounds = bounds;
  }

  get #fittingScale() {
    const [west, south, east, north] = this.bounds;
    const margin = Math.min(20, 2 + Math.max(east - west, north - south) / 4);
    return 0.94 * Math.min(this.width / (east - west + margin), this.height / (north - south + margin));
  }

  fit() {
    const [west, south, east, north] = this.bounds;
    this.centre({ x: (west + east) / 2, y: (south + north) / 2 });
    this.scale = this.#fittingScale;
    this.isFitted = true;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    Object.assign(this, { width, height });
    if (this.isFitted) this.fit();
  }

  /** @param {Point} point */
  centre({ x, y }) {
    Object.assign(this, { x, y, isFitted: false });
  }

  /**
   * Comes near enough to see what somebody does.
   * @param {number} length of their body
   */
  approach(length) {
    this.isFitted = false;
    this.scale = Math.max(this.scale, length > 3 ? STREET_SCALE : length > 1 ? CYCLING_SCALE : WALKING_SCALE);
  }

  /** @param {Point} pixels */
  pan({ x, y }) {
    this.centre({ x: this.x + x / this.scale, y: this.y - y / this.scale });
  }

  /**
   * @param {number} factor
   * @param {Point} pixel stays where it is
   */
  zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const before = this.toMap(pixel);
    this.scale = Math.min(Math.max(this.scale * factor, this.#fittingScale / 3), CLOSEST);
    const after = this.toMap(pixel);
    this.centre({ x: this.x + before.x - after.x, y: this.y + before.y - after.y });
  }

  /** @param {Point} pixel */
  toMap({ x, y }) {
    return { x: this.x + (x - this.width / 2) / this.scale, y: this.y - (y - this.height / 2) / this.scale };
  }

  /** @param {Point} point */
  toScreen({ x, y }) {
    return { x: this.width / 2 + (x - this.x) * this.scale, y: this.height / 2 - (y - this.y) * this.scale };
  }

  /**
   * Whether a box comes within `margin` metres of the screen.
   * @param {Bounds} bounds
   * @param {number} margin
   */
  sees([west, south, east, north], margin) {
    const [across, up] = [this.width / 2 / this.scale + margin, this.height / 2 / this.scale + margin];
    return east > this.x - across && west < this.x + across && north > this.y - up && south < this.y + up;
  }

  /** Where the map's origin is, on a whole pixel of the screen, so that a drawn map can be shifted. */
  get anchor() {
    const { x, y } = this.toScreen({ x: 0, y: 0 });
    return { x: snap(x), y: snap(y) };
  }

  /**
   * The same view with a margin of about so many pixels.
   * @param {number} pixels
   */
  widened(pixels) {
    const size = { width: snap(this.width + 2 * pixels), height: snap(this.height + 2 * pixels) };
    return Object.assign(new Camera(this.bounds), this, size);
  }

  /**
   * Makes `context` draw in the map's metres.
   * @param {CanvasRenderingContext2D} context
   */
  apply(context) {
    const { x, y } = this.anchor;
    context.transform(this.scale, 0, 0, -this.scale, x, y);
  }
}
