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
  place: string | undefined;
}

interface Mood {
  time: number;
  negative: number;
  positive: number;
  politeness: number | null;
}

interface Source {
  readonly stage: Stage;
  /** Everybody who is known of. */
  readonly actors: Record<number, Actor>;
  /** The time of the last sample. */
  readonly end: number;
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
