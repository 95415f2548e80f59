// What the page draws from: a recording, or a ride as it happens. Units are SI.

/** Anybody who moves, at one moment. */
interface Mover extends Point {
  id: number;
  actor: Actor;
  heading: number;
  speed: number;
  braking: boolean;
  /** 1 for left, -1 for right, or 0. */
  indicator: number;
  /** Whether a bridge may hide it. */
  beneath: boolean;
  /** Whether it is at that level of detail, and not cognitive. */
  simplified: boolean;
  player: boolean;
  /** Whether it has crashed, or they have been knocked down. */
  wrecked: boolean;
  /** Whether this is the very step of a collision, and the speed that at the impact. */
  collides?: boolean;
  place: string | undefined;
}

interface Mood {
  time: number;
  negative: number;
  positive: number;
  politeness: number | null;
}

interface QueueRoad {
  name: string;
  line: [number, number][];
  middle: Point;
  /** The metres of all its lanes together. */
  room: number;
}

/** The vehicles in a road's queue, and the share of it that they take up. */
interface Load {
  road: QueueRoad;
  count: number;
  share: number;
}

interface Source {
  readonly stage: Stage;
  /** Everybody who is known of. */
  readonly actors: Record<number, Actor>;
  /** The time of the last sample. */
  readonly end: number;
  /** A ride has none. */
  readonly bodiless?: import("#bodiless").Bodiless;
  /** Everybody who can be selected, with a body or without. */
  names(): Map<number, string>;
  /** What somebody or something is called. */
  name(id: number): string;
  /** When somebody was first and last seen. */
  life(id: number): number[];
  movers(time: number): Mover[];
  /** Nothing unless they are there. */
  mover(id: number, time: number): Mover | undefined;
  fixtures(time: number): Fixture[];
  phase(plan: number, time: number): number;
  /** The strongest negative emotion, and the strongest positive one. */
  mood(id: number, time: number): [number, number];
  /** At most about so many samples over their life. */
  moods(id: number, most: number): Mood[];
  mind(id: number, time: number): Explanation | undefined;
}
