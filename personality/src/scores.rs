use std::borrow::Cow;

use crate::error::{Result, require, same_length};
use crate::statistics::Moments;
use crate::{Inventory, Study};

/// How many off-scale answers to one item are pointed out singly.
const EXAMPLES: usize = 5;

/// The scores of everyone who answered an [`Inventory`]. A score is the mean of the answered
/// items of its trait. Only scores are kept, not answers: 8 bytes per respondent and trait.
///
/// ```
/// # use ca2rve_personality::{Inventory, Scores};
/// let mut scores = Scores::new(Inventory::tipi());
/// scores.add(&[5.0, 3.0, 6.0, 2.0, 6.0, 6.0, 7.0, 2.0, 7.0, 1.0].map(Some))?;
/// assert_eq!(scores.to_study()?.respondent(0), Some(&[6.5, 6.0, 3.5, 6.0, 1.5][..]));
/// # Ok::<(), ca2rve_personality::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Scores {
    inventory: Inventory,
    /// One respondent after another; NaN where no item of a trait was answered.
    values: Vec<f64>,
    /// Those that a file has given.
    pub(crate) ids: Vec<Box<str>>,
    /// Each run of respondents in consecutive rows: the first of them, and its row.
    runs: Vec<(usize, usize)>,
    traits: Vec<TraitTally>,
    items: Vec<ItemTally>,
    /// What a file's reader had to say about its layout.
    pub(crate) notes: Vec<String>,
    /// How warnings refer to each item.
    pub(crate) columns: Vec<String>,
}

#[derive(Debug, Clone, Default)]
struct TraitTally {
    items: Vec<usize>,
    scores: Moments,
    /// The sums of those who answered all of the trait's items.
    complete_sums: Moments,
}

#[derive(Debug, Clone, Default)]
struct ItemTally {
    missing: usize,
    off_scale: usize,
    /// The rows and values of the first off-scale answers.
    examples: Vec<(usize, f64)>,
    /// The answers of those who answered all of the trait's items.
    complete: Moments,
}

/// What a sample says about one trait. A figure is `None` where the answers do not define it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TraitSummary {
    /// The trait's name.
    pub name: String,
    /// How many respondents have a score.
    pub scored: usize,
    /// The mean score.
    pub mean: Option<f64>,
    /// The population standard deviation of the scores (Eq. 4.4).
    pub deviation: Option<f64>,
    /// Cronbach's alpha, among those who answered all of the trait's items.
    pub alpha: Option<f64>,
}

impl Scores {
    /// No respondents yet.
    pub fn new(inventory: Inventory) -> Self {
        let mut traits = vec![TraitTally::default(); inventory.traits().count()];
        for (index, item) in inventory.items().iter().enumerate() {
            traits[item.trait_index()].items.push(index);
        }
        Self {
            values: Vec::new(),
            ids: Vec::new(),
            runs: Vec::new(),
            traits,
            items: vec![ItemTally::default(); inventory.items().len()],
            notes: Vec::new(),
            columns: inventory.items().iter().map(|item| format!("item {:?}", item.name())).collect(),
            inventory,
        }
    }

    /// Scores one respondent's answers, given in the order of the items. An answer off the scale counts as
    /// missing and is reported in [`warnings`](Self::warnings), where the first respondent is row 1.
    ///
    /// # Errors
    /// Unless there is one entry per item.
    pub fn add(&mut self, answers: &[Option<f64>]) -> Result<()> {
        same_length("answers", self.items.len(), answers.len())?;
        self.add_row(self.rows().len() + 1, answers);
        Ok(())
    }

    pub(crate) fn add_row(&mut self, row: usize, answers: &[Option<f64>]) {
        let (scale, position) = (self.inventory.scale(), self.rows().len());
        if self.runs.last().is_none_or(|&(first, its_row)| its_row + (position - first) != row) {
            self.runs.push((position, row));
        }
        for (tally, answer) in self.items.iter_mut().zip(answers) {
            match *answer {
                None => tally.missing += 1,
                Some(value) if scale.contains(value) => {}
                Some(value) => {
                    tally.off_scale += 1;
                    if tally.examples.len() < EXAMPLES {
                        tally.examples.push((row, value));
                    }
                }
            }
        }
        let keyed = |&index: &usize| {
            let value = answers[index].filter(|&value| scale.contains(value))?;
            let reversed = self.inventory.items()[index].is_reversed();
            Some(if reversed { scale.reverse(value) } else { value })
        };
        for tally in &mut self.traits {
            let answered = tally.items.iter().filter_map(keyed);
            let (count, sum) =
                answered.clone().fold((0, 0.0), |(count, sum), value| (count + 1, sum + value));
            if count == 0 {
                self.values.push(f64::NAN);
                continue;
            }
            let score = scale.clamp(sum / count as f64);
            self.values.push(score);
            tally.scores.add(score);
            if count == tally.items.len() {
                tally.complete_sums.add(sum);
                for (&index, value) in tally.items.iter().zip(answered) {
                    self.items[index].complete.add(value);
                }
            }
        }
    }

    /// The key by which answers are scored.
    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// Each respondent's score per trait, or `None` where none of its items was answered.
    pub fn respondents(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = Option<f64>>> {
        self.rows().map(|row| row.iter().map(|&score| (!score.is_nan()).then_some(score)))
    }

    /// Each respondent's id: that of its file, or else its position from 0.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        (0..self.rows().len()).map(|position| {
            self.ids.get(position).map_or_else(|| position.to_string().into(), |id| Cow::from(&**id))
        })
    }

    /// Each respondent's row in its file, counted from 1.
    pub fn row_numbers(&self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.rows().len()).map(|position| {
            let (first, row) = self.runs[self.runs.partition_point(|run| run.0 <= position) - 1];
            row + (position - first)
        })
    }

    /// How many answers were left out.
    pub fn missing(&self) -> usize {
        self.items.iter().map(|item| item.missing).sum()
    }

    /// How many answers were off the scale.
    pub fn off_scale(&self) -> usize {
        self.items.iter().map(|item| item.off_scale).sum()
    }

    /// Mean, deviation and reliability of each trait, over everyone who has a score for it.
    pub fn summary(&self) -> Vec<TraitSummary> {
        let summarize = |(name, tally): (&String, &TraitTally)| {
            let scores = Some(tally.scores).filter(|scores| scores.count > 0);
            TraitSummary {
                name: name.clone(),
                scored: tally.scores.count,
                mean: scores.map(|scores| scores.mean),
                deviation: scores.map(|scores| scores.variance().sqrt()),
                alpha: self.alpha(tally),
            }
        };
        self.inventory.traits().names().iter().zip(&self.traits).map(summarize).collect()
    }

    /// What a researcher should know before trusting the scores, a sentence each.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.notes.clone();
        let (scale, everyone) = (self.inventory.scale(), self.respondents().len());
        for (item, column) in self.items.iter().zip(&self.columns) {
            if item.off_scale > 0 {
                let mut places: Vec<_> =
                    item.examples.iter().map(|(row, value)| format!("{value} in row {row}")).collect();
                if item.off_scale > EXAMPLES {
                    places.push(format!("and {} more", item.off_scale - EXAMPLES));
                }
                warnings.push(format!(
                    "{column}: off the scale {scale} and counted as missing: {}",
                    places.join(", ")
                ));
            }
            if everyone > 0 && item.missing == everyone {
                warnings.push(format!("{column}: nobody answered"));
            }
        }
        if self.missing() > 0 {
            warnings.push(format!(
                "missing answers: {} of {}; a score is the mean of the answered items",
                self.missing(),
                everyone * self.items.len()
            ));
        }
        let incomplete = everyone - self.complete().count();
        if incomplete > 0 {
            warnings.push(format!("respondents who lack a score for some trait: {incomplete} of {everyone}"));
        }
        for summary in self.summary() {
            if let Some(alpha) = summary.alpha.filter(|&alpha| alpha < 0.0) {
                warnings.push(format!(
                    "trait {}: Cronbach's alpha is {alpha:.2}; check the order of the items and which are reversed",
                    summary.name
                ));
            }
        }
        warnings
    }

    /// The study of those who have a score for every trait.
    ///
    /// # Errors
    /// If nobody has a score for every trait.
    pub fn to_study(&self) -> Result<Study> {
        require(self.complete().next().is_some(), "no respondent has a score for every trait")?;
        Study::new(self.inventory.traits().clone(), self.inventory.scale(), self.complete())
    }

    fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.traits.len())
    }

    fn complete(&self) -> impl Iterator<Item = &[f64]> {
        self.rows().filter(|row| !row.iter().any(|score| score.is_nan()))
    }

    fn alpha(&self, tally: &TraitTally) -> Option<f64> {
        let count = tally.items.len() as f64;
        let of_items: f64 = tally.items.iter().map(|&index| self.items[index].complete.variance()).sum();
        let of_sums = tally.complete_sums.variance();
        (count > 1.0 && of_sums > 1e-12 * of_items)
            .then(|| count / (count - 1.0) * (1.0 - of_items / of_sums))
    }
}
