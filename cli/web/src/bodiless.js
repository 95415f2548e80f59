// What a recording has of the levels of detail: those without a body, and the observers.

import { Table } from "#table";

const SLACK = 1e-6;
/** The metres of a lane that a queued vehicle takes up. */
const SPACING = 7.5;

/**
 * The point halfway along a line.
 * @param {[number, number][]} line
 */
function middle(line) {
  const lengths = line.slice(1).map(([x, y], index) => Math.hypot(x - line[index][0], y - line[index][1]));
  let left = lengths.reduce((sum, length) => sum + length, 0) / 2;
  let index = 0;
  while (index < lengths.length - 1 && left > lengths[index]) left -= lengths[index++];
  const [from, to, share] = [line[index], line[index + 1] ?? line[index], left / lengths[index] || 0];
  return { x: from[0] + (to[0] - from[0]) * share, y: from[1] + (to[1] - from[1]) * share };
}

export class Bodiless {
  /** @type {{ tick: number, loads: Load[] }} */
  #counted = { tick: -1, loads: [] };
  /** @type {Map<number, QueueRoad>} */
  #roads = new Map();

  /**
   * @param {Stage} stage
   * @param {Recorded} recorded
   * @param {Uint8Array} bytes
   */
  constructor(stage, recorded, bytes) {
    this.stage = stage;
    this.recorded = recorded;
    this.table = new Table(recorded.tables.bodiless, bytes);
    this.census = new Table(recorded.tables.census, bytes);
    this.viewpoints = new Table(recorded.tables.observers, bytes);
    for (const [key, road] of Object.entries(recorded.roads)) {
      const index = Number(key);
      if (road) this.#roads.set(index, { ...road, name: stage.places[index], middle: middle(road.line) });
    }
  }

  get hasQueues() {
    return this.#roads.size > 0;
  }

  get hasObservers() {
    return this.viewpoints.spans.size > 0;
  }

  /** Everybody who is ever without a body. */
  ids() {
    return [...this.table.spans.keys()];
  }

  /**
   * @param {number} time
   * @param {number} interval
   */
  #tick(time, interval = this.recorded.bodilessInterval) {
    return Math.floor((time - this.stage.start) / interval + SLACK);
  }

  /**
   * When somebody was first without a body.
   * @param {number} id
   */
  since(id) {
    const [first] = this.table.spans.get(id) ?? [0];
    return this.stage.start + this.table.columns.tick[first] * this.recorded.bodilessInterval;
  }

  /**
   * Nothing unless they are in the run without a body, as they are from the sample before one that finds them so. Those in
   * no queue have no road.
   * @param {number} id
   * @param {number} time
   * @returns {{ road: QueueRoad | undefined } | undefined}
   */
  whereabouts(id, time) {
    const tick = this.#tick(time);
    const row = [tick, tick + 1].flatMap((it) => this.table.rowsAt(id, it)).at(0);
    return row === undefined ? undefined : { road: this.#roads.get(this.table.columns.road[row]) };
  }

  /**
   * How many vehicles are on the roads at all levels, while any are queued.
   * @param {number} time
   */
  vehicles(time) {
    const row = this.census.rowsAt(0, this.#tick(time, this.recorded.motionInterval)).at(0);
    return row === undefined ? undefined : this.census.columns.vehicles[row];
  }

  /** @param {number} time */
  loads(time) {
    const tick = this.#tick(time);
    if (this.#counted.tick !== tick) {
      /** @type {Map<number, number>} */
      const counts = new Map();
      for (const id of this.table.spans.keys()) {
        for (const row of this.table.rowsAt(id, tick)) {
          const road = this.table.columns.road[row];
          counts.set(road, (counts.get(road) ?? 0) + 1);
        }
      }
      const loads = [...counts].flatMap(([index, count]) => {
        const road = this.#roads.get(index);
        return road ? [{ road, count, share: Math.min(1, (count * SPACING) / road.room) }] : [];
      });
      this.#counted = { tick, loads };
    }
    return this.#counted.loads;
  }

  /**
   * @param {number} time
   * @returns {Point[]}
   */
  observers(time) {
    const { x, y } = this.viewpoints.columns;
    const tick = this.#tick(time, this.recorded.motionInterval);
    const rows = [...this.viewpoints.spans.keys()].flatMap((key) => this.viewpoints.rowsAt(key, tick));
    return rows.map((row) => ({ x: x[row] / 10, y: y[row] / 10 }));
  }
}
