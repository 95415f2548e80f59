//! Tables as CSV and as JSON.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use ca2rve_simulation::measures::{Column, Table};
use serde_json::{Value, json};

use crate::files::{Draft, csv_text};
use crate::run::label_of;

fn cell(column: &Column, row: usize) -> Value {
    match column {
        Column::Numbers(cells) => json!(cells[row].map(|it| (it * 1e6).round() / 1e6 + 0.0)),
        Column::Counts(cells) => json!(cells[row]),
        Column::Flags(cells) => json!(cells[row]),
        Column::Texts(cells) => json!(cells[row]),
        Column::Agents(cells) => json!(label_of(cells[row].id, cells[row].name.as_deref())),
        _ => Value::Null,
    }
}

/// A missing figure is an empty cell, and a flag is 0 or 1.
pub fn write(out: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(out, "{}", Vec::from_iter(table.columns().map(|(name, _)| name)).join(","))?;
    for row in 0..table.rows() {
        let texts = table.columns().map(|(_, column)| match cell(column, row) {
            Value::Null => String::new(),
            Value::Bool(flag) => u8::from(flag).to_string(),
            Value::String(text) => csv_text(&text).into(),
            number => number.to_string(),
        });
        writeln!(out, "{}", Vec::from_iter(texts).join(","))?;
    }
    Ok(())
}

/// Where a command's table goes. A file is opened before the work, so that a bad path costs no time.
pub struct Output(Option<Draft>);

impl Output {
    pub fn new(path: Option<&Path>) -> Result<Self> {
        Ok(Self(path.map(Draft::new).transpose()?))
    }

    /// With `json`, standard output is one object with the `rows`.
    pub fn finish(self, table: &Table, json: bool) -> Result<()> {
        match self.0 {
            Some(mut file) => {
                write(&mut file, table)?;
                file.finish()?;
            }
            None if !json => write(&mut io::stdout().lock(), table)?,
            None => {}
        }
        if json {
            let record =
                |row| Value::from_iter(table.columns().map(|(name, column)| (name, cell(column, row))));
            writeln!(
                io::stdout().lock(),
                "{}",
                json!({ "rows": Value::from_iter((0..table.rows()).map(record)) })
            )?;
        }
        Ok(())
    }
}
