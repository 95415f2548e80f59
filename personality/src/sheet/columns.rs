//! Where the header is, and which column holds what.

use super::cell::{Cell, fault, quoted, simplified};
use super::rows::Row;
use crate::error::{Error, Result};
use crate::{Inventory, Item};
use std::collections::BTreeMap;

pub(super) struct Layout {
    /// Data starts below this row. A file with no header has an empty one.
    pub header: Row,
    /// The column of each name or item that was asked for.
    pub columns: Vec<usize>,
    /// What was assumed, if the user should check it.
    pub note: Option<String>,
}

impl Layout {
    /// Whether a spreadsheet's user has added the row to sum up the others.
    pub fn is_total(&self, row: &Row) -> bool {
        let first = row.get(0).filter(|it| it.starts_with(char::is_alphabetic) && !self.columns.contains(&0));
        first.is_some_and(|it| {
            matches!(simplified(it).as_str(), "total" | "totals" | "sum" | "mean" | "average")
        })
    }

    pub fn heading(&self, column: usize) -> &str {
        self.header.get(column).unwrap_or_default()
    }

    /// The column of the header that has this name, if any.
    pub fn column_named(&self, name: &str) -> Result<Option<usize>> {
        if matches(&self.header, &[name]).iter().all(Vec::is_empty) {
            return Ok(None);
        }
        Ok(Self::by_name(std::slice::from_ref(&self.header), &[name])?.columns.pop())
    }

    /// A stray separator would shift every later cell into the wrong column.
    pub fn check_width(&self, row: &Row) -> Result<()> {
        let (cells, expected) = match self.header.len() {
            0 if self.note.is_none() => (0, self.columns.len()),
            0 => (usize::MAX, usize::MAX),
            cells => (cells, self.header.width()),
        };
        if row.len() > cells && row.width() > expected {
            let cause = format!("the row has {} cells, but the table has {expected} columns", row.width());
            return Err(fault(row.number, expected, self.heading(expected), cause));
        }
        Ok(())
    }

    /// Takes the row that has most of `names` as the header, and fails unless it has each once.
    pub fn by_name(top: &[Row], names: &[impl AsRef<str>]) -> Result<Self> {
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        let found = |row| matches(row, &names).iter().filter(|columns| !columns.is_empty()).count();
        let header = top.iter().rev().max_by_key(|&row| found(row));
        let header = header.ok_or_else(|| Error::Invalid("the file is empty".to_owned()))?;
        let (mut columns, mut absent) = (Vec::new(), Vec::new());
        for (name, candidates) in names.iter().zip(matches(header, &names)) {
            match candidates[..] {
                [] => absent.push(quoted(name)),
                [column] if !columns.contains(&column) => columns.push(column),
                [column] => {
                    return Err(Error::Invalid(format!(
                        "row {}, column {}: this heading fits {} and another name too",
                        header.number,
                        column + 1,
                        quoted(name)
                    )));
                }
                [first, second, ..] => {
                    return Err(Error::Invalid(format!(
                        "row {}: columns {} and {} are both named {}",
                        header.number,
                        first + 1,
                        second + 1,
                        quoted(name)
                    )));
                }
            }
        }
        if absent.is_empty() {
            return Ok(Self { header: header.clone(), columns, note: None });
        }
        if absent.len() > 10 {
            let more = absent.split_off(10).len();
            absent.push(format!("and {more} more"));
        }
        Err(Error::Invalid(format!(
            "row {}: the header has no column named {}",
            header.number,
            absent.join(", ")
        )))
    }

    /// Finds an inventory's items by name or, if they have a published order, by that.
    pub fn of_items(top: &[Row], inventory: &Inventory) -> Result<Self> {
        let items = inventory.items();
        let names: Vec<_> = items.iter().map(Item::name).collect();
        let by_name = Self::by_name(top, &names);
        let partly_named =
            top.iter().any(|row| matches(row, &names).iter().any(|columns| !columns.is_empty()));
        if by_name.is_ok() || !inventory.ordered || top.is_empty() {
            return by_name;
        }
        let by_trait = items.iter().map(|item| {
            let suffix = if item.is_reversed() { "_r" } else { "" };
            format!("{}{suffix}", inventory.traits().names()[item.trait_index()])
        });
        if let Some(layout) = Self::by_number(top, items.len()) {
            return Ok(layout);
        }
        if partly_named {
            return by_name;
        }
        Self::by_name(top, &by_trait.collect::<Vec<_>>()).or_else(|_| Self::by_order(top, inventory))
    }

    /// A header with just one series of headings numbered 1 to `count`, such as Q01 to Q10.
    fn by_number(top: &[Row], count: usize) -> Option<Self> {
        top.iter().find_map(|header| {
            let mut series = BTreeMap::<String, Vec<(usize, usize)>>::new();
            for (column, heading) in header.cells().map(simplified).enumerate() {
                let stem = heading.trim_end_matches(|c: char| c.is_ascii_digit());
                if let Ok(number) = heading[stem.len()..].parse() {
                    series.entry(stem.to_owned()).or_default().push((number, column));
                }
            }
            series.values_mut().for_each(|numbered| numbered.sort_unstable());
            series.retain(|_, numbered| numbered.iter().map(|pair| pair.0).eq(1..=count));
            let (_, numbered) = series.pop_first().filter(|_| series.is_empty())?;
            let columns = numbered.into_iter().map(|(_, column)| column).collect();
            Some(Self { header: header.clone(), columns, note: None })
        })
    }

    /// All columns if there are as many as items, or else the one run of columns that hold answers.
    fn by_order(top: &[Row], inventory: &Inventory) -> Result<Self> {
        let count = inventory.items().len();
        let wide = |row: &&Row| 2 * row.cells().filter(|cell| !cell.is_empty()).count() > count;
        let texts = |row: &Row| row.cells().filter(|&cell| Cell::parse(cell) == Cell::Text).count();
        let header = top
            .iter()
            .find(wide)
            .filter(|row| 2 * texts(row) > count && row.width() - texts(row) < count / 2);
        let header = header.cloned().unwrap_or_else(|| {
            // Only titles stand above the data.
            let mut none = Row::default();
            let titles = top.iter().take_while(|row| row.width() == 1 && texts(row) == 1);
            none.number = titles.last().map_or(0, |title| title.number);
            none
        });
        let data = || top.iter().filter(|row| row.number > header.number);
        let width = if header.len() > 0 { header.width() } else { data().map(Row::width).max().unwrap_or(0) };
        if width == count {
            return Ok(Self { header, columns: (0..count).collect(), note: None });
        }
        let holds_answers = |&column: &usize| {
            let cells = data()
                .filter_map(|row| row.get(column))
                .map(Cell::parse)
                .filter(|&cell| cell != Cell::Missing);
            let on_scale = |cell: &Cell| cell.number().is_some_and(|n| inventory.scale().contains(n));
            let (answers, others): (Vec<_>, Vec<_>) = cells.partition(on_scale);
            answers.len() >= others.len().max(1)
        };
        let columns: Vec<_> = (0..width).filter(holds_answers).collect();
        if columns.len() != count || columns[count - 1] - columns[0] != count - 1 {
            let (first, last) = (inventory.items()[0].name(), inventory.items()[count - 1].name());
            return Err(Error::Invalid(format!(
                "expected {count} columns of answers side by side, but {} of the {width} columns hold answers on the scale {}; \
                 name the items' columns {first} to {last}",
                columns.len(),
                inventory.scale()
            )));
        }
        let note = format!(
            "columns {} to {} are taken as the {count} items, in order",
            columns[0] + 1,
            columns[0] + count
        );
        Ok(Self { header, columns, note: Some(note) })
    }
}

/// The columns of `row` that carry each name. Exact spelling beats a simplified one, which keeps
/// Q1.11 apart from Q11.1.
fn matches(row: &Row, names: &[&str]) -> Vec<Vec<usize>> {
    let mut headings = BTreeMap::<String, Vec<usize>>::new();
    for (column, heading) in row.cells().enumerate().filter(|(_, heading)| !heading.is_empty()) {
        headings.entry(simplified(heading)).or_default().push(column);
    }
    let columns_of = |name: &&str| {
        let similar = headings.get(&simplified(name)).cloned().unwrap_or_default();
        let spelt_so =
            |&column: &usize| row.get(column).is_some_and(|heading| heading.eq_ignore_ascii_case(name));
        let exact: Vec<_> = similar.iter().copied().filter(spelt_so).collect();
        if exact.is_empty() { similar } else { exact }
    };
    names.iter().map(columns_of).collect()
}
