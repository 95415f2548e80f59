use super::cell::{Cell, fault, may_be_thousands, quoted};
use super::columns::Layout;
use super::rows::{Row, Rows};
use super::table::Ids;
use super::text;
use crate::error::{Error, Result, require};
use crate::{Inventory, Scale, Scores};

/// 400 MB of scores: ten million respondents on five traits.
const MOST_SCORES: usize = 50_000_000;
/// Survey tools put the questions' wording and their ids below the header.
const MOST_CAPTIONS: usize = 2;

impl Scores {
    /// Scores a CSV file with one respondent per row.
    ///
    /// Columns are found by the items' names, whatever their case and punctuation, and others are
    /// ignored. The TIPI's may also be numbered (`Q1`), named by trait (`E`, `A_r`), or just stand
    /// in order. Commas, semicolons, tabs and bars separate; decimal commas, titles above the
    /// header, empty rows, UTF-16 and any line end are understood. An empty cell or `NA` is a
    /// missing answer; other text is an [`Error::Cell`].
    ///
    /// The limits are 512 MiB, 1 MiB a row, and 50 million scores.
    ///
    /// ```
    /// # use ca2rve_personality::{Inventory, Scale, Scores, Traits};
    /// let key = "item,trait,reversed\ntalkative,E,0\nshy,E,1";
    /// let inventory = Inventory::from_csv(key.as_bytes(), &Traits::five_factor(), Scale::new(1.0, 5.0)?)?;
    /// let scores = Scores::from_csv("Name;Shy;Talkative\nA;2;4,5\nB;NA;1".as_bytes(), inventory)?;
    /// assert_eq!(scores.summary()[0].mean, Some((4.25 + 1.0) / 2.0));
    /// # Ok::<(), ca2rve_personality::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the source cannot be read, passes a limit, lacks an item's column or any answers, or has a bad
    /// cell.
    pub fn from_csv(source: impl std::io::Read, inventory: Inventory) -> Result<Self> {
        Self::read(source, inventory, None)
    }

    /// As [`from_csv`](Self::from_csv), with the respondents' [ids](Self::ids) in the column of this name.
    ///
    /// # Errors
    /// As for that method, and if there is no such column, or an id is missing or repeated.
    pub fn from_csv_with_ids(source: impl std::io::Read, inventory: Inventory, column: &str) -> Result<Self> {
        Self::read(source, inventory, Some(column))
    }

    fn read(source: impl std::io::Read, inventory: Inventory, id_column: Option<&str>) -> Result<Self> {
        let text = text::read(source)?;
        let (mut rows, top) = Rows::open(&text, inventory.items().len());
        let mut row = Row::default();
        let layout = Layout::of_items(&top, &inventory).or_else(|unrecognised| {
            // A broken row that cut the top short is the better explanation.
            for _ in 0..=top.len() {
                rows.read(&mut row)?;
            }
            Err(unrecognised)
        })?;
        let find = |name| {
            let absent = || Error::Invalid(format!("the header has no column named {}", quoted(name)));
            layout.column_named(name)?.ok_or_else(absent)
        };
        let (id_column, mut ids) = (id_column.map(find).transpose()?, Ids::default());
        let (scale, most) = (inventory.scale(), MOST_SCORES / inventory.traits().count());
        let mut scores = Self::new(inventory);
        scores.notes.extend(layout.note.clone());
        let label = |&column: &usize| match layout.heading(column) {
            "" => format!("column {}", column + 1),
            heading => format!("column {} ({})", column + 1, quoted(heading)),
        };
        scores.columns = layout.columns.iter().map(label).collect();

        let mut answers = vec![None; layout.columns.len()];
        let (mut captions, mut totals, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
        while rows.read(&mut row)? {
            let count = scores.respondents().len();
            if row.number <= layout.header.number {
                continue;
            } else if count == 0 && captions.len() < MOST_CAPTIONS && is_caption(&row, &layout) {
                captions.push(row.number);
            } else if layout.is_total(&row) {
                totals.push(row.number);
            } else {
                if count == most {
                    return Err(Error::Invalid(format!(
                        "row {}: the limit is {most} respondents",
                        row.number
                    )));
                }
                if row.follows_empty_cells && count > 0 {
                    gaps.push(row.number - 1);
                }
                read_answers(&row, &layout, scale, &mut answers)?;
                scores.add_row(row.number, &answers);
                if let Some(column) = id_column {
                    scores.ids.push(ids.take(&row, column, &layout)?.into());
                }
            }
        }
        for (skipped, what) in [(captions, "captions"), (totals, "totals"), (gaps, "empty cells")] {
            if let Some(first) = skipped.first() {
                let more = if skipped.len() > 1 {
                    format!(" and {} more", skipped.len() - 1)
                } else {
                    String::new()
                };
                scores.notes.push(format!("rows of {what} are not respondents: row {first}{more}"));
            }
        }
        require(scores.respondents().len() > 0, "there is no row of numeric answers below the header")?;
        Ok(scores)
    }
}

fn is_caption(row: &Row, layout: &Layout) -> bool {
    let is_words = |cell: &str| cell == "-" || Cell::parse(cell) == Cell::Text;
    layout.columns.len() > 1 && layout.columns.iter().all(|&column| row.get(column).is_some_and(is_words))
}

fn read_answers(row: &Row, layout: &Layout, scale: Scale, answers: &mut [Option<f64>]) -> Result<()> {
    let bad = |column, cause: &str| Err(fault(row.number, column, layout.heading(column), cause));
    layout.check_width(row)?;
    for (answer, &column) in answers.iter_mut().zip(&layout.columns) {
        let Some(text) = row.get(column) else {
            return bad(column, "the row ends before this column");
        };
        *answer = match Cell::parse(text) {
            Cell::Text => {
                return bad(
                    column,
                    &format!(
                        "{} is not a number; a missing answer is left empty or written NA",
                        quoted(text)
                    ),
                );
            }
            _ if scale.high() >= 1000.0 && may_be_thousands(text) => {
                return bad(
                    column,
                    &format!(
                        "the comma in {} could mark decimals or thousands; use a point or leave it out",
                        quoted(text)
                    ),
                );
            }
            cell => cell.number(),
        };
    }
    Ok(())
}
