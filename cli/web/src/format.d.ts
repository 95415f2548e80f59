// What cli/src/replay writes. Lengths are metres from the map's origin, x east and y north.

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
}

interface Actor {
  name: string;
  kind: string;
  length: number;
  width: number;
  prototype: string;
  traits: number[];
}

interface Obstacle extends Point {
  heading: number;
  length: number;
  width: number;
  /** The first and the last time at which it was there. */
  from: number;
  until: number;
}

interface Moment {
  kind: "waiver" | "reroute" | "collision";
  time: number;
  agents: number[];
  /** In a collision, whether each had a percept of the other. */
  aware: boolean[];
}

interface Layout<Column extends string> {
  columns: (Column | "key" | "tick")[];
  rows: number;
}

interface Header {
  version: number;
  title: string;
  notes: string[];
  start: number;
  end: number;
  step: number;
  motionInterval: number;
  mindInterval: number;
  /** From a vehicle's front back to the point that it sees from and is seen at. */
  overhang: number;
  map: Drawing;
  places: string[];
  actors: Record<number, Actor>;
  obstacles: Record<number, Obstacle>;
  roles: string[];
  timeline: { moments: Moment[]; totals: Record<string, number> };
  /** Their bytes follow each other in this order. */
  tables: {
    poses: Layout<"x" | "y" | "heading" | "speed" | "flags" | "place">;
    phases: Layout<"phase">;
    states: Layout<
      | "gaze"
      | "sight"
      | "mirror"
      | "waitsFor"
      | "negative"
      | "positive"
      | "politeness"
      | "O"
      | "C"
      | "E"
      | "A"
      | "N"
    >;
    percepts: Layout<"object" | "role" | "x" | "y" | "age" | "speed">;
  };
}
