//! What an experiment found.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ExperimentError;
use crate::replay::{Recorder, Replay};

/// One claim, as published and as measured here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// What is claimed.
    pub claim: String,
    /// What the source reports.
    pub published: String,
    /// What this run gave.
    pub measured: String,
    /// Whether the measurement bears the claim out.
    pub holds: bool,
    /// Whether the product promises it. The rest are comparisons.
    pub required: bool,
}

impl Finding {
    /// Something that the product promises.
    pub fn required(
        claim: impl ToString,
        published: impl ToString,
        measured: impl ToString,
        holds: bool,
    ) -> Self {
        Self { required: true, ..Self::comparison(claim, published, measured, holds) }
    }

    /// A comparison with the source, which need not hold.
    pub fn comparison(
        claim: impl ToString,
        published: impl ToString,
        measured: impl ToString,
        holds: bool,
    ) -> Self {
        let (claim, published, measured) = (claim.to_string(), published.to_string(), measured.to_string());
        Self { claim, published, measured, holds, required: false }
    }
}

/// What a reader needs beside the figures.
#[derive(Debug, PartialEq)]
pub(crate) struct Legend {
    pub source: &'static str,
    /// The key of each column, and a heading that gives its unit.
    pub columns: &'static [(&'static str, &'static str)],
}

/// The result of one experiment. It prints as text, and serializes without its files, replays, source and columns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Published beside measured.
    pub findings: Vec<Finding>,
    /// One JSON object per condition.
    pub rows: Vec<serde_json::Value>,
    /// SVG plots and CSV data, by file name.
    #[serde(skip)]
    pub files: BTreeMap<String, String>,
    /// Runs that can be watched.
    #[serde(skip)]
    pub replays: Vec<Replay>,
    #[serde(skip)]
    legend: Option<&'static Legend>,
}

impl Report {
    /// A report on `rows`, which are flat structs. They also become the table `name`.
    pub(crate) fn new<R: Serialize>(
        name: &str,
        legend: &'static Legend,
        rows: &[R],
        findings: Vec<Finding>,
    ) -> Result<Self, ExperimentError> {
        let objects: Result<_, _> = rows.iter().map(serde_json::to_value).collect();
        Self {
            findings,
            rows: objects.map_err(ExperimentError::output)?,
            legend: Some(legend),
            ..Self::default()
        }
        .with_table(name, rows)
    }

    /// Adds `name`.csv, with a line for each flat struct.
    pub(crate) fn with_table<R: Serialize>(
        mut self,
        name: &str,
        rows: &[R],
    ) -> Result<Self, ExperimentError> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        rows.iter().try_for_each(|row| writer.serialize(row)).map_err(ExperimentError::output)?;
        let bytes = writer.into_inner().map_err(ExperimentError::output)?;
        self.files.insert(format!("{name}.csv"), String::from_utf8(bytes).map_err(ExperimentError::output)?);
        Ok(self)
    }

    /// Adds `name`.svg.
    pub(crate) fn with_plot(mut self, name: &str, svg: String) -> Self {
        self.files.insert(format!("{name}.svg"), svg);
        self
    }

    /// Adds a run to watch as `name`.html. `play` is called only if somebody asks for that.
    pub(crate) fn with_replay(
        mut self,
        name: impl Into<String>,
        title: impl Into<String>,
        play: impl Fn(&mut dyn Recorder) -> Result<(), ExperimentError> + Send + Sync + 'static,
    ) -> Self {
        self.replays.push(Replay { name: name.into(), title: title.into(), play: Arc::new(play) });
        self
    }

    /// Where the published figures come from.
    pub fn source(&self) -> Option<&str> {
        self.legend.map(|legend| legend.source)
    }

    /// The key of each column of the [`rows`](Self::rows) in order, and a heading that gives its unit.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.legend.into_iter().flat_map(|legend| legend.columns.iter().copied())
    }

    /// Whether every required claim holds.
    pub fn holds(&self) -> bool {
        self.findings.iter().all(|finding| finding.holds || !finding.required)
    }

    /// Writes the files into `folder`, which is made if need be. Each appears whole or not at all.
    ///
    /// # Errors
    /// If the folder or a file cannot be written.
    pub fn write(&self, folder: &Path) -> Result<(), ExperimentError> {
        std::fs::create_dir_all(folder)
            .map_err(|source| ExperimentError::Write { path: folder.into(), source })?;
        self.files.iter().try_for_each(|(name, text)| {
            let path = folder.join(name);
            replace(folder, &path, text).map_err(|source| ExperimentError::Write { path, source })
        })
    }
}

fn replace(folder: &Path, path: &Path, text: &str) -> std::io::Result<()> {
    // Opened by hand, so that the file gets the usual permissions and not those of a secret.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for finding in &self.findings {
            let verdict = if finding.holds { "holds" } else { "DOES NOT HOLD" };
            let kind = if finding.required { "required" } else { "comparison" };
            writeln!(out, "{} [{kind}: {verdict}]", finding.claim)?;
            writeln!(out, "    published  {}\n    measured   {}", finding.published, finding.measured)?;
        }
        let held = self.findings.iter().filter(|finding| finding.holds).count();
        write!(out, "{held} of {} claims hold.", self.findings.len())
    }
}
