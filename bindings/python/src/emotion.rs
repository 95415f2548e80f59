//! The two emotion models, each over many agents. A call that fails changes none of them.

use ca2rve::driver::Driver;
use ca2rve::emotion::occ::{Appraisal, Emotion, OccModel, OccState};
use ca2rve::emotion::{self, Affect, EmotionModel, EmotionalState, Incident};
use ca2rve::personality::{Mapping, Profile};
use pyo3::prelude::*;

use crate::convert::{self, in_row, json, numbers, packed, refusal};

fn read(affect: &str) -> PyResult<Affect> {
    serde_json::from_str(affect)
        .map_err(|error| refusal(error.to_string().split(" at line ").next().unwrap_or_default()))
}

/// Checks an emotion model in JSON, and writes it out again.
#[pyfunction]
pub fn tidy_affect(affect: &str) -> PyResult<String> {
    json(&read(affect)?)
}

/// The stock driver's dimensional model.
#[pyfunction]
pub fn driver_emotions() -> PyResult<String> {
    json(&Driver::species().emotion().cloned().map(Affect::from))
}

/// The drivers' OCC model, with the `decay` and the `threshold` of a mapping, and other influences.
#[pyfunction]
pub fn occ_model(mapping: &str, influences: Vec<(String, [f64; 5])>) -> PyResult<String> {
    let (mapping, mut builder) = (Mapping::from_toml(mapping).map_err(refusal)?, Driver::occ_builder());
    builder = mapping.get("decay").cloned().into_iter().fold(builder, |it, decay| it.decay(decay));
    builder =
        mapping.get("threshold").cloned().into_iter().fold(builder, |it, threshold| it.threshold(threshold));
    for (name, influence) in influences {
        let emotion = Emotion::ALL.into_iter().find(|it| it.name() == name);
        builder = builder.influence(
            emotion.ok_or_else(|| refusal(format_args!("the OCC model has no emotion {name:?}")))?,
            influence,
        );
    }
    json(&Affect::Occ(builder.build().map_err(refusal)?))
}

fn change_all<S: Clone>(
    agents: &mut Vec<(Profile, S)>,
    change: impl Fn(usize, &Profile, &mut S) -> emotion::Result<()>,
) -> PyResult<()> {
    let mut changed = agents.clone();
    for (row, (profile, state)) in changed.iter_mut().enumerate() {
        change(row, profile, state).map_err(|cause| in_row(row, cause))?;
    }
    *agents = changed;
    Ok(())
}

/// The value of a row, where a missing one is refused as not a number.
fn at(column: &[f64], row: usize) -> f64 {
    column.get(row).copied().unwrap_or(f64::NAN)
}

#[pyclass(module = "ca2rve._native")]
pub struct Dimensional {
    model: EmotionModel,
    agents: Vec<(Profile, EmotionalState)>,
}

#[pymethods]
impl Dimensional {
    #[new]
    fn new(profiles: &[u8], affect: Option<&str>) -> PyResult<Self> {
        let model = match affect.map(read).transpose()? {
            None => EmotionModel::crossroads(),
            Some(Affect::Dimensional(model)) => model,
            Some(_) => return Err(refusal("that is no dimensional model")),
        };
        Ok(Self {
            agents: convert::profiles(profiles)?.into_iter().map(|it| (it, model.neutral())).collect(),
            model,
        })
    }

    /// There is a column for each dimension.
    fn experience(&mut self, columns: Vec<Vec<u8>>) -> PyResult<()> {
        let columns: Vec<_> = columns.iter().map(|it| numbers(it)).collect();
        change_all(&mut self.agents, |row, profile, state| {
            self.model.experience(
                state,
                profile,
                &Incident::new(&Vec::from_iter(columns.iter().map(|it| at(it, row))))?,
            );
            Ok(())
        })
    }

    fn advance(&mut self, seconds: f64) -> PyResult<()> {
        change_all(&mut self.agents, |_, _, state| self.model.try_advance(state, seconds))
    }

    fn names(&self) -> Vec<&str> {
        self.model.dimensions().iter().map(|dimension| dimension.name()).collect()
    }

    fn intensities(&self) -> Vec<u8> {
        packed(self.agents.iter().flat_map(|(_, state)| {
            (0..self.model.dimensions().len()).map(|dimension| state.intensity(dimension))
        }))
    }

    fn profiles(&self) -> Vec<u8> {
        packed(
            self.agents
                .iter()
                .flat_map(|(it, state)| self.model.dynamic_profile(state, it).values().to_vec()),
        )
    }
}

#[pyclass(module = "ca2rve._native")]
pub struct Occ {
    model: OccModel,
    agents: Vec<(Profile, OccState)>,
}

type Judgement = fn(Appraisal, f64, f64) -> Appraisal;

fn judgement(name: &str) -> PyResult<Judgement> {
    Ok(match name {
        "event" => |it, desirability, _| it.event(desirability),
        "prospect" => Appraisal::prospect,
        "confirmed" => |it, desirability, _| it.confirmed(desirability),
        "disconfirmed" => |it, desirability, _| it.disconfirmed(desirability),
        "fortune_of_other" => Appraisal::fortune_of_other,
        "own_action" => |it, praise, _| it.own_action(praise),
        "action_of_other" => |it, praise, _| it.action_of_other(praise),
        "appeal" => Appraisal::object,
        _ => return Err(refusal(format_args!("there is no appraisal {name:?}"))),
    })
}

#[pymethods]
impl Occ {
    #[new]
    fn new(profiles: &[u8], affect: Option<&str>) -> PyResult<Self> {
        let model = match affect.map(read).transpose()? {
            None => OccModel::builder().build().map_err(refusal)?,
            Some(Affect::Occ(model)) => model,
            Some(_) => return Err(refusal("that is no OCC model")),
        };
        Ok(Self {
            agents: convert::profiles(profiles)?.into_iter().map(|it| (it, model.neutral())).collect(),
            model,
        })
    }

    /// Each judgement has a name, and two columns.
    fn appraise(&mut self, judgements: Vec<(String, Vec<u8>, Vec<u8>)>) -> PyResult<()> {
        let read = |(name, first, second): &(String, Vec<u8>, Vec<u8>)| {
            Ok((judgement(name)?, numbers(first), numbers(second)))
        };
        let judgements = judgements.iter().map(read).collect::<PyResult<Vec<_>>>()?;
        change_all(&mut self.agents, |row, profile, state| {
            let appraisal = judgements.iter().fold(Appraisal::new(), |it, (judge, first, second)| {
                judge(it, at(first, row), at(second, row))
            });
            self.model.appraise(state, profile, &appraisal)
        })
    }

    fn advance(&mut self, seconds: f64) -> PyResult<()> {
        change_all(&mut self.agents, |_, profile, state| self.model.try_advance(state, profile, seconds))
    }

    fn names(&self) -> Vec<&str> {
        Emotion::ALL.map(Emotion::name).into()
    }

    fn intensities(&self) -> Vec<u8> {
        packed(self.agents.iter().flat_map(|(_, state)| Emotion::ALL.map(|emotion| state.intensity(emotion))))
    }

    fn profiles(&self) -> Vec<u8> {
        packed(
            self.agents
                .iter()
                .flat_map(|(it, state)| self.model.dynamic_profile(state, it).values().to_vec()),
        )
    }
}
