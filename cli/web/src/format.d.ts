// What cli/src/replay and cli/src/ride write. Lengths are metres from the map's origin, x east and y north.

/** West, south, east and north. */
type Bounds = [number, number, number, number];

interface Point {
  x: number;
  y: number;
}

interface Sheet {
  /** 0 on the ground, and more on bridges. */
  tier: number;
  style: { colour: string; filled: boolean; width: number; dashes: number[]; detail: boolean };
  bounds: Bounds;
  path: string;
}

interface Drawing {
  origin: [number, number];
  bounds: Bounds;
  ground: string;
  sheets: Sheet[];
  /** `aspects` has one letter for each phase of the plan. */
  signals: { plan: number; aspects: string; ends: [[number, number], [number, number]] }[];
  /** Whether it has houses that are only for show. */
  backdrop: boolean;
}

interface Stage {
  version: number;
  title: string;
  start: number;
  step: number;
  /** From a vehicle's front back to the point that it sees from and is seen at. */
  overhang: number;
  map: Drawing;
  places: string[];
}

interface Actor {
  name: string;
  kind: string;
  length: number;
  width: number;
  /** The type that its personality is nearest to, or what an experiment has put in its place. */
  group: string | null;
}

interface Pose extends Point {
  id: number;
  heading: number;
  speed: number;
  flags: number;
  /** An index into the places, or -1. */
  place: number;
}

interface Fixture extends Point {
  /** -1 if nobody can perceive it. */
  id: number;
  kind: "obstacle" | "prop" | "sign" | "thing" | "label";
  label: string;
  heading: number;
  length: number;
  width: number;
  /** The first and the last time at which it was there. */
  from: number;
  until: number;
}

interface Moment {
  kind: string;
  time: number;
  agents: number[];
  text: string;
  details: string[];
}

/** One party at the very step of a collision. */
interface Impact {
  agent: number;
  time: number;
  speed: number;
  mind: Explanation | null;
}

interface TreeNode {
  depth: number;
  name: string;
  is_decisive: boolean;
}

/** The library's, in the coordinates of the map file. */
interface Explanation {
  agent: number;
  time: number;
  gaze: { yaw: number; field: [number, number]; range: number; is_averted: boolean } | null;
  percepts: Percept[];
  traits: number[];
  dynamic_traits: number[];
  emotions: { name: string; intensity: number; is_positive: boolean }[];
  causes?: { feeling: string; what: string; by: number | null; age: number }[];
  politeness: number | null;
  branch: TreeNode[];
  goals: { name: string; urgency: number; is_pursued: boolean }[];
  waits_for: { whom: number; why: string } | null;
  /** Why it stands still, as the rest of a sentence. */
  standstill?: string;
}

interface Percept {
  object: number | null;
  role: string;
  position: number[];
  age: number;
  speed: number | null;
}

interface Layout<Column extends string> {
  columns: (Column | "key" | "tick")[];
  rows: number;
  /** Where its bytes begin. */
  offset: number;
}

interface Recorded {
  notes: string[];
  end: number;
  /** A person whom an observer follows. */
  followed: number | null;
  motionInterval: number;
  mindInterval: number;
  bodilessInterval: number;
  /** Those that have had a queue, by their index among the places. */
  roads: Record<number, { line: [number, number][]; room: number } | null>;
  /** Of those who have been without a body, and have more than a number. */
  names: Record<number, string>;
  actors: Record<number, Actor>;
  fixtures: Fixture[];
  words: string[];
  branches: TreeNode[][];
  timeline: { moments: Moment[]; totals: Record<string, number>; impacts: Impact[] };
  tables: {
    poses: Layout<"x" | "y" | "heading" | "speed" | "flags" | "place">;
    phases: Layout<"phase">;
    observers: Layout<"x" | "y">;
    census: Layout<"vehicles">;
    bodiless: Layout<"road">;
    states: Layout<
      | "yaw"
      | "right"
      | "left"
      | "range"
      | "averted"
      | "waitsFor"
      | "why"
      | "negative"
      | "positive"
      | "politeness"
      | "branch"
      | "standstill"
    >;
    traits: Layout<"O" | "C" | "E" | "A" | "N" | "o" | "c" | "e" | "a" | "n">;
    percepts: Layout<"object" | "role" | "x" | "y" | "age" | "speed">;
    emotions: Layout<"name" | "intensity" | "positive">;
    causes: Layout<"feeling" | "what" | "by" | "age">;
    goals: Layout<"name" | "urgency" | "pursued">;
  };
}

interface Outing {
  rider: number;
  /** The way to take, which ends at the finish. A free ride has none. */
  course: Point[];
  /** The radius of the finish. */
  finish: number;
  briefing: string;
}

type Header = Stage & ((Recorded & { ride: null }) | { ride: Outing });

interface Debrief {
  verdict: string;
  seconds: number;
  metres: number;
  top_speed: number;
  faults: { time: number; text: string; advice: string }[];
  lesson: string | null;
  critical: { time: number; name: string; text: string } | null;
  moments: Moment[];
  drivers: { name: string; gap_m: number; time: number; had_seen: boolean; braking: number }[];
}

/** What the server of a ride sends after each step. */
interface Frame {
  phase: "ready" | "riding" | "paused" | "over";
  time: number;
  /** `mood` is the strongest negative emotion, and the strongest positive one. */
  bodies: (Pose & { actor: Actor; mood: [number, number] })[];
  phases: number[];
  fixtures: Fixture[];
  /** That of the selected agent. */
  mind: Explanation | null;
  /** The names of those who brake for the rider. */
  braking: string[];
  news: Moment | null;
  /** What to tell the rider. */
  caption: string | null;
  debrief: Debrief | null;
}

/** What the page of a ride sends. */
type Wish =
  { keys: Record<string, boolean> } | { select: number | null } | { order: "go" | "pause" | "end" | "again" };
