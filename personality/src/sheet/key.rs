use super::cell::{Cell, fault, quoted, simplified};
use super::columns::Layout;
use super::rows::{Row, Rows};
use super::text;
use crate::inventory::MOST_ITEMS;
use crate::{Inventory, Result, Scale, Traits};
use std::collections::BTreeMap;

impl Inventory {
    /// Reads a key with the columns `item`, `trait` and `reversed` (0 or 1, no or yes, false or
    /// true). It accepts the same forms of CSV as [`Scores::from_csv`](crate::Scores::from_csv),
    /// and a bad cell is an [`Error::Cell`](crate::Error::Cell).
    ///
    /// # Errors
    /// If the source cannot be read, lacks a column or has a bad cell, and as [`new`](Self::new).
    pub fn from_csv(source: impl std::io::Read, traits: &Traits, scale: Scale) -> Result<Self> {
        let text = text::read(source)?;
        let (mut rows, top) = Rows::open(&text, 3);
        if top.is_empty() {
            rows.read(&mut Row::default())?;
        }
        let layout = Layout::by_name(&top, &["item", "trait", "reversed"])?;
        let mut key = Vec::new();
        let mut first_rows = BTreeMap::new();
        let mut row = Row::default();
        while key.len() <= MOST_ITEMS && rows.read(&mut row)? {
            if row.number <= layout.header.number {
                continue;
            }
            let [item, measures, reversed] =
                [0, 1, 2].map(|i| row.get(layout.columns[i]).unwrap_or_default());
            let bad = |i: usize, cause| {
                fault(row.number, layout.columns[i], layout.heading(layout.columns[i]), cause)
            };
            if item.is_empty() {
                return Err(bad(0, "the item has no name".to_owned()));
            }
            if let Some(first) = first_rows.insert(item.to_lowercase(), row.number) {
                return Err(bad(0, format!("{} is keyed in row {first} already", quoted(item))));
            }
            traits.index_of(measures).map_err(|cause| bad(1, cause.to_string()))?;
            let reversed =
                flag(reversed).ok_or_else(|| bad(2, format!("{} is neither 0 nor 1", quoted(reversed))))?;
            key.push((item.to_owned(), measures.to_owned(), reversed));
        }
        Self::new(
            traits,
            scale,
            key.iter().map(|(item, measures, reversed)| (&**item, &**measures, *reversed)),
        )
    }
}

fn flag(text: &str) -> Option<bool> {
    match (Cell::parse(text), simplified(text).as_str()) {
        (Cell::Number(0.0), _) | (_, "no" | "false") => Some(false),
        _ if text.trim().is_empty() => Some(false),
        (Cell::Number(1.0), _) | (_, "yes" | "true") => Some(true),
        _ => None,
    }
}
