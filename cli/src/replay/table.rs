//! Samples as rows of whole numbers, which can be thinned out and which compress well.

use serde::Serialize;

/// One row: who, when, and `N` values.
#[derive(Clone, Copy)]
struct Row<const N: usize> {
    key: i32,
    tick: i32,
    values: [i32; N],
}

/// Rows in time order. A tick counts the samples taken before it.
pub struct Table<const N: usize> {
    columns: [&'static str; N],
    rows: Vec<Row<N>>,
}

/// What the page needs to read a table's bytes.
#[derive(Serialize)]
pub struct Layout {
    columns: Vec<&'static str>,
    rows: usize,
    /// Where its bytes begin.
    offset: usize,
}

impl<const N: usize> Table<N> {
    pub fn new(columns: [&'static str; N]) -> Self {
        Self { columns, rows: Vec::new() }
    }

    pub fn push(&mut self, key: i32, tick: i32, values: [i32; N]) {
        self.rows.push(Row { key, tick, values });
    }

    /// How many numbers it holds.
    pub fn size(&self) -> usize {
        self.rows.len() * (N + 2)
    }

    pub fn keys(&self) -> impl Iterator<Item = i32> + '_ {
        self.rows.iter().map(|row| row.key)
    }

    /// Drops every other tick, and numbers the rest anew.
    pub fn thin(&mut self) {
        self.rows.retain(|row| row.tick % 2 == 0);
        self.rows.iter_mut().for_each(|row| row.tick /= 2);
    }

    /// Appends one column after the other, by key and then by time. Each value is its difference
    /// from the one before, as a zigzag varint.
    pub fn encode(&self, out: &mut Vec<u8>) -> Layout {
        let (mut rows, offset) = (self.rows.clone(), out.len());
        rows.sort_by_key(|row| row.key);
        encode_column(rows.iter().map(|row| row.key), out);
        encode_column(rows.iter().map(|row| row.tick), out);
        for column in 0..N {
            encode_column(rows.iter().map(|row| row.values[column]), out);
        }
        Layout {
            columns: ["key", "tick"].into_iter().chain(self.columns).collect(),
            rows: rows.len(),
            offset,
        }
    }
}

fn encode_column(values: impl Iterator<Item = i32>, out: &mut Vec<u8>) {
    let mut previous = 0;
    for value in values {
        let change = value.wrapping_sub(std::mem::replace(&mut previous, value));
        let mut rest = ((change << 1) ^ (change >> 31)).cast_unsigned();
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }
}

/// `value` in whole multiples of `unit`. It saturates, and NaN is 0.
pub fn whole(value: f64, unit: f64) -> i32 {
    (value / unit).round() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_zigzag_varints_of_differences() {
        let mut table = Table::new(["x"]);
        for (key, tick, x) in [(1, 0, 150), (0, 0, 0), (1, 1, 7), (1, 2, 149)] {
            table.push(key, tick, [x]);
        }
        table.thin();
        let mut bytes = Vec::new();
        assert_eq!(table.encode(&mut bytes).rows, 3);
        // Keys 0 1 1, ticks 0 0 1, and x 0 150 149. As in Protocol Buffers, 300 is AC 02.
        assert_eq!(bytes, [0, 2, 0, 0, 0, 2, 0, 0xAC, 0x02, 1]);
    }
}
