// Reads the packed tables of cli/src/replay/table.rs.

/** @param {string} text gzip, in base64 */
export async function unpack(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @typedef {{ bytes: Uint8Array, offset: number }} Cursor */

/**
 * @param {Cursor} source
 * @param {number} rows
 */
function readColumn(source, rows) {
  const column = new Int32Array(rows);
  for (let row = 0, value = 0; row < rows; row++) {
    let zigzag = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = source.bytes[source.offset++];
      zigzag |= (byte & 0x7f) << shift;
    }
    value = (value + ((zigzag >>> 1) ^ -(zigzag & 1))) | 0;
    column[row] = value;
  }
  return column;
}

/**
 * Rows in order of key, and then of tick.
 * @template {string} Column
 */
export class Table {
  /**
   * The first row of each key, and the row after its last.
   * @type {Map<number, [number, number]>}
   */
  spans = new Map();

  /**
   * @param {Layout<Column>} layout
   * @param {Uint8Array} bytes
   */
  constructor({ columns, rows, offset }, bytes) {
    const source = { bytes, offset };
    const read = columns.map((name) => [name, readColumn(source, rows)]);
    /** @type {Record<Column | "key" | "tick", Int32Array>} */
    this.columns = Object.fromEntries(read);
    const { key } = this.columns;
    for (let first = 0, row = 1; row <= rows; row++) {
      if (row === rows || key[row] !== key[first]) {
        this.spans.set(key[first], [first, row]);
        first = row;
      }
    }
  }

  /**
   * The last row of `key` up to `tick`, or else its first. A key has at most one row for a tick.
   * @param {number} key
   * @param {number} tick
   */
  nearest(key, tick) {
    const span = this.spans.get(key);
    if (!span) return undefined;
    return Math.max(span[0], this.#firstFrom(span, tick + 1) - 1);
  }

  /**
   * The first row of a span at `tick` or later.
   * @param {[number, number]} span
   * @param {number} tick
   */
  #firstFrom([low, high], tick) {
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.columns.tick[middle] < tick) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * All rows of `key` at `tick`.
   * @param {number} key
   * @param {number} tick
   */
  rowsAt(key, tick) {
    const [first, end] = this.spans.get(key) ?? [0, 0];
    const rows = [];
    let row = this.#firstFrom([first, end], tick);
    for (; row < end && this.columns.tick[row] === tick; row++) rows.push(row);
    return rows;
  }
}
