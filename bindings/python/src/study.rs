//! Questionnaires.

use ca2rve::personality::{self, Inventory, Participant, Population, Scale, Scores, Traits};
use pyo3::prelude::*;
use rand::SeedableRng;

use crate::convert::{in_row, json, numbers, packed, refusal};

/// The text of a key, and the ends of its scale.
type Key = Option<(Vec<u8>, f64, f64)>;
/// Scored, mean, deviation and alpha.
type Summary = (usize, Option<f64>, Option<f64>, Option<f64>);

#[pyclass(frozen, module = "ca2rve._native")]
pub struct Study(Scores);

fn inventory(key: Key) -> PyResult<Inventory> {
    let Some((text, low, high)) = key else { return Ok(Inventory::tipi()) };
    let read =
        Scale::new(low, high).and_then(|scale| Inventory::from_csv(&text[..], &Traits::five_factor(), scale));
    read.map_err(|cause| refusal(format_args!("the key: {cause}")))
}

impl Study {
    fn complete(&self) -> PyResult<&Scores> {
        let has_all = self.0.inventory().traits() == &Traits::five_factor();
        has_all.then_some(&self.0).ok_or_else(|| refusal("drivers need a study of all five traits"))
    }

    fn with_classes(&self, count: Option<usize>, seed: u64) -> personality::Result<personality::Study> {
        let mut study = self.0.to_study()?;
        count.map_or(Ok(()), |count| study.find_classes(count, &mut rand_pcg::Pcg64::seed_from_u64(seed)))?;
        Ok(study)
    }
}

#[pymethods]
impl Study {
    #[staticmethod]
    fn from_csv(py: Python<'_>, text: &[u8], key: Key, id: Option<&str>) -> PyResult<Self> {
        let inventory = inventory(key)?;
        py.detach(|| match id {
            Some(column) => Scores::from_csv_with_ids(text, inventory, column),
            None => Scores::from_csv(text, inventory),
        })
        .map(Self)
        .map_err(refusal)
    }

    #[staticmethod]
    fn from_rows(answers: &[u8], width: usize, key: Key) -> PyResult<Self> {
        let mut scores = Scores::new(inventory(key)?);
        let answers: Vec<_> = numbers(answers).into_iter().map(|it| (!it.is_nan()).then_some(it)).collect();
        for (row, answers) in answers.chunks(width.max(1)).enumerate() {
            scores.add(answers).map_err(|cause| in_row(row, cause))?;
        }
        Ok(Self(scores))
    }

    fn traits(&self) -> Vec<String> {
        self.0.inventory().traits().names().to_vec()
    }

    fn scores(&self) -> Vec<u8> {
        packed(self.0.respondents().flatten().map(|score| score.unwrap_or(f64::NAN)))
    }

    fn ids(&self) -> Vec<String> {
        self.0.ids().map(Into::into).collect()
    }

    fn row_numbers(&self) -> Vec<usize> {
        self.0.row_numbers().collect()
    }

    fn scale(&self) -> (f64, f64) {
        let scale = self.0.inventory().scale();
        (scale.low(), scale.high())
    }

    /// Of those who have every score.
    fn profiles(&self, deviations: Option<f64>) -> PyResult<Vec<u8>> {
        let people = self.complete()?.participants(deviations).map_err(refusal)?;
        Ok(packed(people.iter().flat_map(|it| it.profile().values().iter().copied())))
    }

    fn summary(&self) -> Vec<Summary> {
        self.0.summary().iter().map(|it| (it.scored, it.mean, it.deviation, it.alpha)).collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    /// The size and the prototype of each.
    fn classes(&self, py: Python<'_>, count: usize, seed: u64) -> PyResult<Vec<(usize, Vec<f64>)>> {
        let study = py.detach(|| self.with_classes(Some(count), seed)).map_err(refusal)?;
        Ok(study.classes().iter().map(|it| (it.members().len(), it.prototype().values().to_vec())).collect())
    }

    fn population(
        &self,
        classes: Option<usize>,
        spread: f64,
        deviations: Option<f64>,
        seed: u64,
        ids: Vec<String>,
    ) -> PyResult<String> {
        let people = self.complete()?.participants(deviations).map_err(refusal)?;
        let mut study = self.with_classes(classes, seed).map_err(refusal)?;
        if let Some(deviations) = deviations {
            study = study.standardized(deviations).map_err(refusal)?;
        }
        let population = if classes.is_some() {
            Population::from_classes(&study, spread)
        } else {
            let people = people.iter().zip(&ids).map(|(it, id)| Participant::new(id, it.profile().clone()));
            people.collect::<Result<_, _>>().and_then(Population::from_participants)
        };
        json(&population.map_err(refusal)?)
    }
}
