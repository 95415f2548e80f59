/** Three coordinates in the page's axes, as an array or a typed array. */
export type Point = ArrayLike<number>;

export type Bytes = Uint8Array | ArrayBuffer;

/** Files by their paths, such as `lessons/van.toml`. A string counts as its UTF-8. */
export type Files = Record<string, Bytes | string>;

/** Where the page's world lies on the map. */
export interface Space {
  /** The default is `map`: x east, y north, z up. Those of three.js are `godot`'s. */
  axes?: "map" | "bevy" | "godot" | "unity" | "unreal";
  /** The point of the map at the page's origin. */
  origin?: Point;
}

export interface Setting extends Space {
  /** All that the options and the input name. */
  files?: Files;
}

/** The flags of `ca2rve run` that set a run up. These are the common ones. */
export interface Options {
  /** A map, a `.sumocfg` or a scenario among the files, `grid:N[:LENGTH]` or `crossroads`. The default is a town. */
  input?: string;
  routes?: string[];
  vehicles?: number;
  cyclists?: number;
  pedestrians?: number;
  residents?: number;
  seed?: number;
  step?: number;
  duration?: number;
  drivers?: "rule" | "personality" | "emotion";
  level?: "cognitive" | "simplified" | "mesoscopic";
  fog?: number;
  distraction?: number;
  ideal?: boolean;
  [flag: string]: unknown;
}

/** One array for each field, in the order of the ids. A flag is 0 or 1. */
export interface Poses {
  count: number;
  id: Float64Array;
  /** Each is a `Kind`. */
  kind: Uint8Array;
  /** Three each: the centre of the footprint, on the ground. */
  position: Float64Array;
  yaw: Float64Array;
  /** Negative in reverse. */
  speed: Float64Array;
  /** Two each: the length and the width. */
  size: Float32Array;
  /** The radians by which the nose is up. */
  pitch: Float32Array;
  /** The radians by which the right side is down. */
  roll: Float32Array;
  /** Four each: the quaternion of yaw, pitch and roll, as x, y, z and w. */
  rotation: Float32Array;
  /** The front wheels' yaw against the body. */
  steering: Float32Array;
  /** The head's yaw against the body. */
  gaze: Float32Array;
  /** Two each: negative and positive, from 0 to 1. */
  emotion: Float32Array;
  /** Each is a `Level`. */
  level: Uint8Array;
  /** Each is an `Activity`. */
  activity: Uint8Array;
  /** 1 is left, -1 right, and 0 off. */
  indicator: Int8Array;
  isPlayer: Uint8Array;
  isBraking: Uint8Array;
  isLookingAway: Uint8Array;
  isHonking: Uint8Array;
  isReversing: Uint8Array;
  hasSiren: Uint8Array;
  hasHazardLights: Uint8Array;
}

/** An event, with the fields of its kind. */
export interface Happening {
  time: number;
  kind: string;
  agent?: number;
  other?: number;
  [field: string]: unknown;
}

export interface Summary {
  simulated_s: number;
  running: number;
  arrived: number;
  collisions: number;
  mean_speed: number;
  state_hash: string;
  [total: string]: unknown;
}

export interface Lane {
  name: string;
  is_connector: boolean;
  width: number;
  points: [number, number, number][];
}

export interface Light {
  /** The connector or the crossing that it guards. */
  lane: string;
  position: [number, number, number];
  yaw: number;
  aspect: "red" | "yellow" | "green" | "off";
}

/** What an agent takes to be so. */
export interface Belief {
  /** Null for what is read from the road, such as a light. */
  object: number | null;
  role: string;
  position: [number, number, number];
  /** The seconds since it was sensed. */
  age: number;
  speed: number | null;
}

export interface Explanation {
  agent: number;
  time: number;
  /** Angles count to the left of where the body faces. `field` has the right and the left edge. */
  gaze: { yaw: number; field: [number, number]; range: number; is_averted: boolean } | null;
  percepts: Belief[];
  traits: number[];
  dynamic_traits: number[];
  emotions: { name: string; intensity: number; is_positive: boolean }[];
  politeness: number | null;
  branch: { depth: number; name: string; is_decisive: boolean }[];
  waits_for: { whom: number; why: string } | null;
  [part: string]: unknown;
}

export interface Chassis {
  acceleration?: number;
  braking?: number;
  grip?: number;
  steering_lock?: number;
  wheelbase?: number;
  reports_contact?: boolean;
}

export interface BodyState {
  id: number;
  position: Point;
  yaw: number;
  velocity: Point;
}

export interface Actuation {
  id: number;
  throttle: number;
  brake: number;
  steering: number;
  gear: 1 | -1;
  deviation: number;
}

export interface Nature {
  /** O, C, E, A and N, from -1 to 1. */
  profile?: ArrayLike<number>;
  seed?: number;
  /** The id of the thing that is its own body. */
  body?: number;
  range?: number;
  field_of_view?: number;
  capacity?: number;
  /** A bias of attention for each category. */
  interests?: Record<number, number>;
  /** Further task parameters, as the text of their file. */
  mapping?: string;
}

/** A box that can be seen or heard. By default it is a silent point with a saliency of 1. */
export interface Thing {
  id: number;
  position: Point;
  size?: Point;
  yaw?: number;
  saliency?: number;
  loudness?: number;
  category?: number;
}

export interface Percept {
  id: number;
  position: [number, number, number];
  age: number;
  saliency: number;
  clarity: number;
  category: number;
  sense: "sight" | "hearing" | "touch" | "told";
}

export type Hearsay = Pick<Thing, "id" | "position"> & Partial<Omit<Percept, "position">>;

/** Whether anything but `target` and the looker lies between two points. */
export type RayCast = (from: number[], to: number[], target: number) => boolean;

/** What the rider does. What is left out is 0. */
export interface Controls {
  /** From 0 to 1. */
  pedal?: number;
  /** From 0 to 1. */
  brake?: number;
  /** From -1 (right) to 1 (left). */
  steer?: number;
  /** The head's yaw, in radians to the left. From a right angle on, it is over the shoulder. */
  look?: number;
}

/** As in `ca2rve ride --json`. Times are on the simulation's clock. */
export interface Debrief {
  ending: "finished" | "collided" | "out_of_time" | "stopped";
  verdict: string;
  clean: boolean;
  seconds: number;
  metres: number;
  top_speed: number;
  collisions: number;
  near_misses: number;
  violations: number;
  faults: { kind: string; time: number; text: string; advice: string }[];
  lesson: string | null;
  moments: { kind: string; time: number; agents: number[]; text: string; details: string[] }[];
  drivers: { agent: number; name: string; gap_m: number; time: number; had_seen: boolean; braking: number }[];
  critical: { time: number; agent: number; name: string; had_seen: boolean; text: string } | null;
}

export interface Lesson {
  title: string;
  briefing: string;
  moral: string;
}

export type Ring = [number, number][];

/** A place, and a direction in radians anticlockwise from east. */
export interface Spot {
  at: [number, number];
  heading: number;
}

/** Its heading is that of the traffic that it is meant for. */
export type Post = Spot &
  (
    | { shows: "stop" | "give_way" | "priority" }
    | { shows: "limit"; speed: number }
    /** Each head has an arrow to the right, ahead or to the left, or none. */
    | { shows: "lights"; heads: (-1 | 0 | 1 | null)[] }
  );

/** Shapes of one paint. Those that are filled are rings, and the others lines. */
export interface Coat {
  paint: "kerb" | "cycle_path" | "asphalt" | "solid" | "dashed" | "marking";
  style: { colour: string; filled: boolean; width: number; dashes: number[] };
  shapes: Ring[];
}

/** A map on level ground, in metres from `origin`. */
export interface Scenery {
  origin: [number, number];
  /** West, south, east and north. */
  bounds: [number, number, number, number];
  keeps_left: boolean;
  /** In the order of painting. */
  coats: Coat[];
  /** Each is an outline, and then its holes. */
  pavements: Ring[][];
  houses: { outlines: Ring[]; height: number; is_shop: boolean }[];
  /** What a scenario has put up to block the view. */
  boxes: (Spot & { size: [number, number, number] })[];
  posts: Post[];
  lamps: Spot[];
  trees: [number, number][];
}
