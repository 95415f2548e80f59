//! The two emotion models, each over many agents. A call that fails changes none of them.

use ca2rve::emotion::occ::{Appraisal, Emotion, OccModel, OccState};
use ca2rve::emotion::{self, EmotionModel, EmotionalState, Incident};
use ca2rve::personality::Profile;
use pyo3::prelude::*;

use crate::convert::{self, in_row, numbers, packed, refusal};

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
    fn new(profiles: &[u8]) -> PyResult<Self> {
        let model = EmotionModel::crossroads();
        Ok(Self {
            agents: convert::profiles(profiles)?.into_iter().map(|it| (it, model.neutral())).collect(),
            model,
        })
    }

    fn experience(&mut self, negative: &[u8], positive: &[u8]) -> PyResult<()> {
        let (negative, positive) = (numbers(negative), numbers(positive));
        change_all(&mut self.agents, |row, profile, state| {
            self.model.experience(state, profile, &Incident::new(&[at(&negative, row), at(&positive, row)])?);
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
        packed(self.agents.iter().flat_map(|(_, state)| [0, 1].map(|dimension| state.intensity(dimension))))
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
    fn new(profiles: &[u8]) -> PyResult<Self> {
        let model = OccModel::builder().build().map_err(refusal)?;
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
