//! From text to numbered rows.

use crate::error::{Error, Result};
use csv::StringRecord;
use std::io::{Chain, Read, Take};

const MOST_ROW_BYTES: u64 = 1 << 20;
/// The layout is judged by this many rows at the top.
const TOP: usize = 200;

/// A row with something in it.
#[derive(Debug, Clone, Default)]
pub(super) struct Row {
    /// As a spreadsheet shows it: the first is 1, and empty rows count.
    pub number: usize,
    /// Whether separators alone stood on a row just above.
    pub follows_empty_cells: bool,
    record: StringRecord,
}

impl Row {
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(unpadded)
    }

    pub fn get(&self, column: usize) -> Option<&str> {
        self.record.get(column).map(unpadded)
    }

    /// The number of cells, empty ones included.
    pub fn len(&self) -> usize {
        self.record.len()
    }

    /// The number of cells up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.len() - self.record.iter().rev().take_while(|cell| unpadded(cell).is_empty()).count()
    }

    /// Whether the row is a comment, or the fence of a pasted Markdown block.
    fn is_remark(&self) -> bool {
        let starts_so = |first: &str| first == "#" || first.starts_with("# ") || first.starts_with("```");
        self.width() == 1 && self.get(0).is_some_and(starts_so)
    }
}

/// Without spaces, and without the quotes that the parser leaves where a space comes before them.
fn unpadded(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}

pub(super) struct Rows<'a> {
    reader: csv::Reader<Take<Chain<&'a [u8], &'a [u8]>>>,
    /// Only a quote that is never closed reads up to here, past both added line ends.
    end: u64,
    breaks_in_cells: usize,
    last_number: usize,
}

impl<'a> Rows<'a> {
    /// The rows of `text` and a copy of the top ones, split at the separator that comes nearest to
    /// giving each `columns` cells.
    pub fn open(text: &'a str, columns: usize) -> (Self, Vec<Row>) {
        // The last wins a tie: where semicolons fit as well as commas, the commas are decimal.
        let candidates = b",|;\t".map(|separator| (separator, Self::new(text, separator).top()));
        let fit = |top: &[Row]| top.iter().map(|row| row.len().min(columns.max(2)) - 1).sum::<usize>();
        let (separator, top) = candidates.into_iter().max_by_key(|(_, top)| fit(top)).unwrap_or_default();
        (Self::new(text, separator), top)
    }

    fn new(text: &'a str, separator: u8) -> Self {
        let source = text.as_bytes().chain(&b"\n\n"[..]).take(0);
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(source);
        Self { reader, end: text.len() as u64 + 2, breaks_in_cells: 0, last_number: 0 }
    }

    /// A fault ends the top rows; the full reading then reports it.
    fn top(mut self) -> Vec<Row> {
        let mut top = Vec::new();
        let mut row = Row::default();
        while top.len() < TOP
            && self.reader.position().byte() < 8 * MOST_ROW_BYTES
            && self.read(&mut row) == Ok(true)
        {
            top.push(row.clone());
        }
        top
    }

    /// Reads the next row with something in it, and says whether there was one.
    pub fn read(&mut self, row: &mut Row) -> Result<bool> {
        row.follows_empty_cells = false;
        loop {
            let next = self.last_number + 1;
            let fault = |cause: &str| Error::Invalid(format!("row {next}: {cause}"));
            self.reader.get_mut().set_limit(MOST_ROW_BYTES);
            let found = self.reader.read_record(&mut row.record);
            if self.reader.get_ref().limit() == 0 {
                return Err(fault("longer than the limit of 1 MiB; is a quote left open?"));
            }
            if !found.map_err(|cause| fault(&cause.to_string()))? {
                return Ok(false);
            }
            if self.reader.position().byte() == self.end {
                return Err(fault("a quote is opened and never closed"));
            }
            self.breaks_in_cells += row.record.as_slice().matches('\n').count();
            self.last_number = self.reader.position().line() as usize - 1 - self.breaks_in_cells;
            row.number = self.last_number;
            if row.width() == 0 {
                row.follows_empty_cells |= row.len() > 1;
            } else if !row.is_remark() {
                return Ok(true);
            }
        }
    }
}
