//! A `<tlLogic>`, in a network or in an additional file.

use super::ignored::Ignored;
use super::values::time;
use crate::import::ImportError;
use crate::import::xml::Element;
use crate::signal::Logic;
use crate::{Aspect, Phase, Sign, SignalPlan};

/// What SUMO takes for `maxDur` where only `minDur` is given, in seconds.
const UNBOUNDED: f64 = 2_147_483.0;
/// A phase of no length is passed within a step.
const BRIEFEST: f64 = 1e-3;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Program {
    /// It has no phases if the element only sets the offset of another.
    pub plan: SignalPlan,
    pub logic: Logic,
    /// The number of lights that every phase has.
    pub lights: usize,
}

impl Program {
    pub fn read(element: Element<'_>, ignored: &mut Ignored) -> Result<Self, ImportError> {
        let (id, kind) = (element.text("id")?, element.get("type").unwrap_or("static"));
        if !matches!(kind, "static" | "actuated" | "off") {
            ignored.thing(format!("the logic of {kind} signal programs (they run as actuated)"));
        }
        let starts_with_run = element.get("offset") == Some("begin");
        let (mut phases, mut lights, mut logic) =
            (Vec::new(), usize::MAX, Logic { starts_with_run, ..Logic::default() });
        let (is_off, count) =
            (kind == "off" || element.get("programID") == Some("off"), element.all("phase").count());
        for phase in element.all("phase").filter(|_| !is_off) {
            let states: Option<Vec<_>> = phase.text("state")?.chars().map(state).collect();
            let states = states.ok_or_else(|| phase.invalid("state", "made of the letters GgsyYruoO"))?;
            let (aspects, signs): (Vec<_>, Vec<_>) = states.into_iter().unzip();
            lights = lights.min(aspects.len());
            let duration = time(phase, "duration")?.ok_or_else(|| phase.missing("duration"))?;
            let bound =
                |key| Ok::<_, ImportError>(time(phase, key)?.filter(|&it| kind != "static" && it >= 0.0));
            let (least, most) = (bound("minDur")?, bound("maxDur")?);
            let shortest = least.map_or(duration, |it| it.max(1.0));
            let shortest = if shortest == 0.0 && count > 1 { BRIEFEST } else { shortest };
            let longest = most.unwrap_or(if least.is_some() { UNBOUNDED } else { duration });
            phases.push(Phase::actuated(shortest, longest.max(shortest), aspects));

            let next =
                phase.get("next").unwrap_or_default().split_ascii_whitespace().filter(|&it| it != "-1");
            let next: Option<Vec<u32>> =
                next.map(|it| it.parse().ok().filter(|&it| (it as usize) < count)).collect();
            let mut next = next.ok_or_else(|| phase.invalid("next", "a list of this program's phases"))?;
            next.truncate(if kind == "static" { 1 } else { count });
            logic.next.push(next);
            logic.signs.push(signs);
        }
        if is_off {
            phases.push(Phase::fixed(UNBOUNDED, Vec::new()));
        }
        let offset = if starts_with_run { None } else { time(element, "offset")? };
        Ok(Self { plan: SignalPlan::new(id, offset.unwrap_or(0.0), phases), logic, lights })
    }
}

fn state(letter: char) -> Option<(Aspect, Option<Sign>)> {
    Some(match letter {
        'G' => (Aspect::Green, Some(Sign::Priority)),
        'g' => (Aspect::Green, Some(Sign::GiveWay)),
        's' => (Aspect::Green, Some(Sign::Stop)),
        'y' | 'Y' => (Aspect::Yellow, None),
        'r' | 'R' | 'u' => (Aspect::Red, None),
        'o' => (Aspect::Off, Some(Sign::GiveWay)),
        'O' => (Aspect::Off, Some(Sign::Priority)),
        _ => return None,
    })
}
