//! Tables whose columns are found by name.

use std::collections::BTreeMap;

use super::cell::{Cell, fault, quoted};
use super::columns::Layout;
use super::rows::{Row, Rows};
use super::text;
use crate::error::{Error, Result, require};
use crate::{Factor, Participant, Profile, Scale};

/// One row of a table. Its cells are numbered as the names that were asked for, the required ones first.
#[doc(hidden)]
pub struct Record<'a> {
    row: &'a Row,
    layout: &'a Layout,
    columns: &'a [Option<usize>],
}

impl Record<'_> {
    /// Gives each row of a CSV file to `take`, in any form that [`Scores::from_csv`](crate::Scores::from_csv) reads.
    pub fn each(
        source: impl std::io::Read,
        [required, optional]: [&[&str]; 2],
        mut take: impl FnMut(Record<'_>) -> Result<()>,
    ) -> Result<()> {
        let text = text::read(source)?;
        let ((mut rows, top), mut row) = (Rows::open(&text, required.len()), Row::default());
        if top.is_empty() {
            rows.read(&mut row)?;
        }
        let layout = Layout::by_name(&top, required)?;
        let mut columns: Vec<_> = layout.columns.iter().copied().map(Some).collect();
        for name in optional {
            columns.push(layout.column_named(name)?);
        }
        let mut count = 0;
        while rows.read(&mut row)? {
            if row.number > layout.header.number {
                layout.check_width(&row)?;
                take(Record { row: &row, layout: &layout, columns: &columns })?;
                count += 1;
            }
        }
        require(count > 0, "there is no row below the header")
    }

    /// Nothing if the table lacks that column.
    pub fn text(&self, cell: usize) -> Option<&str> {
        Some(self.row.get(self.columns[cell]?).unwrap_or_default())
    }

    /// A finite number.
    pub fn number(&self, cell: usize) -> Result<f64> {
        let text = self.text(cell).unwrap_or_default();
        match Cell::parse(text) {
            Cell::Number(number) => Ok(number),
            Cell::Missing => Err(self.fault(cell, "the number is missing")),
            Cell::Text => Err(self.fault(cell, &format!("{} is not a number", quoted(text)))),
        }
    }

    /// An error that names the row and the column.
    pub fn fault(&self, cell: usize, cause: &str) -> Error {
        let column = self.columns[cell].unwrap_or_default();
        fault(self.row.number, column, self.layout.heading(column), cause)
    }
}

/// The ids of a file so far, each with its row.
#[derive(Default)]
pub(super) struct Ids(BTreeMap<Box<str>, usize>);

impl Ids {
    pub fn take<'a>(&mut self, row: &'a Row, column: usize, layout: &Layout) -> Result<&'a str> {
        let (id, bad) = (row.get(column).unwrap_or_default(), |cause| {
            fault(row.number, column, layout.heading(column), cause)
        });
        match self.0.insert(id.into(), row.number) {
            _ if id.is_empty() => Err(bad("the id is missing".to_owned())),
            Some(first) => Err(bad(format!("{} is the id of row {first} already", quoted(id)))),
            None => Ok(id),
        }
    }
}

impl Participant {
    /// Reads a table with the columns `id`, `O`, `C`, `E`, `A` and `N`, in any form that
    /// [`Scores::from_csv`](crate::Scores::from_csv) reads. Without `id`, the rows are numbered from 0.
    ///
    /// # Errors
    /// With the row and the column of an id that is missing or repeated, of a trait that is not from -1 to 1, or of a
    /// row of totals or means.
    pub fn from_csv(source: impl std::io::Read) -> Result<Vec<Self>> {
        let (mut participants, mut ids) = (Vec::new(), Ids::default());
        Record::each(source, [&Factor::ALL.map(Factor::letter), &["id"]], |record| {
            if record.layout.is_total(record.row) {
                let cause =
                    "this looks like a row of totals or means; delete it, or give the participant another id";
                return Err(fault(record.row.number, 0, record.layout.heading(0), cause));
            }
            let mut traits = [0.0; 5];
            for (cell, value) in traits.iter_mut().enumerate() {
                *value = record.number(cell)?;
                if !Scale::SIGNED.contains(*value) {
                    let cause =
                        format!("{value} is not from -1 to 1; a questionnaire's scores need converting");
                    return Err(record.fault(cell, &cause));
                }
            }
            let position = participants.len().to_string();
            let id =
                record.columns[5].map_or(Ok(&*position), |it| ids.take(record.row, it, record.layout))?;
            participants.push(Self::new(id, Profile::five_factor(traits)?)?);
            Ok(())
        })?;
        Ok(participants)
    }
}
