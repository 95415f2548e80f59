//! What the cognitive module adds to a reactive agent (Reynaud et al. 2012, section 4).

mod courier;
mod days;
mod figure;
mod town;

use ca2rve::deliberation::foresight::{Outcome, Rule};
use ca2rve::deliberation::life::Topic;
use ca2rve::keyed_rng;
use ca2rve::people::PeopleError;
use courier::{Round, Street};
use days::{Day, Diary, Mind};
use rand::RngExt;
use serde::Serialize;
use town::{DAY, HOUR, HUNGER};

use crate::report::Legend;
use crate::statistics::{mean, rounded};
use crate::{ExperimentError, Finding, Options, Report, plot};

const COMPARED: [Mind; 4] = [Mind::Reactive, Mind::NoForecast, Mind::TrueForecast, Mind::FalseForecast];
const STREETS: [(&str, Street); 3] = [
    ("The street is open", Street::Open),
    ("The road is closed", Street::Closed),
    ("No way leads to the chemist", Street::WalledIn),
];
const WHOLE_DAY: (f64, f64) = (0.0, 24.0);

#[derive(Serialize)]
struct Row {
    mind: &'static str,
    resident_days: usize,
    umbrella_on_wet_days: f64,
    umbrella_on_dry_days: f64,
    hours_wet_per_wet_day: f64,
    dissatisfaction: f64,
}

const LEGEND: Legend = Legend {
    source: "Reynaud, de Sevin, Donnart and Corruble (2012), A cognitive module in a decision-making architecture for agents in urban simulations, section 4",
    columns: &[
        ("mind", "mind"),
        ("resident_days", "days lived by all residents"),
        ("umbrella_on_wet_days", "share of wet days with an umbrella"),
        ("umbrella_on_dry_days", "share of dry days with an umbrella"),
        ("hours_wet_per_wet_day", "wet on a wet day (h)"),
        ("dissatisfaction", "mean dissatisfaction (0 is none)"),
    ],
};

fn row((mind, diaries): &(Mind, Vec<Diary>)) -> Row {
    let days = || diaries.iter().flat_map(|diary| &diary.days);
    let over = |rained, of: fn(&Day) -> f64| rounded(mean(days().filter(|day| day.rained == rained).map(of)));
    let umbrella = |day: &Day| f64::from(u8::from(day.took_umbrella));
    Row {
        mind: mind.name(),
        resident_days: days().count(),
        umbrella_on_wet_days: over(true, umbrella),
        umbrella_on_dry_days: over(false, umbrella),
        hours_wet_per_wet_day: over(true, |day| day.hours_wet),
        dissatisfaction: rounded(100.0 * mean(days().flat_map(|day| day.dissatisfaction))) / 100.0,
    }
}

fn on_forecasts(rows: &[Row]) -> Vec<Finding> {
    let [reactive, none, right, wrong] = rows else { return Vec::new() };
    let umbrellas = |row: &Row| {
        format!(
            "{:.0}% of wet and {:.0}% of dry days",
            100.0 * row.umbrella_on_wet_days,
            100.0 * row.umbrella_on_dry_days
        )
    };
    let [without, uninformed, informed, misled] =
        [reactive, none, right, wrong].map(|row| row.dissatisfaction);
    vec![
        Finding::required(
            "The umbrella is fetched only with the cognitive module",
            "an example, with no figures",
            format!(
                "with a true forecast on {}; without the module on {}",
                umbrellas(right),
                umbrellas(reactive)
            ),
            right.umbrella_on_wet_days > 0.5
                && reactive.umbrella_on_wet_days + reactive.umbrella_on_dry_days == 0.0,
        ),
        Finding::required(
            "Dissatisfaction over a day is lower with the module",
            "the aim of anticipatory planning",
            format!("{informed:.4} with a true forecast, against {without:.4} without the module"),
            informed < without,
        ),
        Finding::required(
            "It is higher with a false model",
            "anticipation can be useless, or even harmful",
            format!(
                "{misled:.4}, against {informed:.4} with a true forecast and {uninformed:.4} with none; the umbrella goes along on {}",
                umbrellas(wrong)
            ),
            misled > informed && misled > uninformed,
        ),
        Finding::comparison(
            "A false model is worse than no cognitive module at all",
            "not claimed",
            format!("{misled:.4} against {without:.4}"),
            misled > without,
        ),
    ]
}

fn on_learning(diaries: &[Diary], rules: &[Vec<Rule>], growth: f64) -> [Finding; 3] {
    let error = |(diary, rules): (&Diary, &Vec<Rule>)| {
        let off =
            |hour: &f64| rules.iter().map(|rule| (rule.time_of_day / HOUR - hour).abs()).fold(24.0, f64::min);
        60.0 * mean(diary.days.iter().flat_map(|day| &day.meals).map(off))
    };
    let worst = diaries.iter().zip(rules).map(error).fold(0.0, f64::max);
    let hours = [0, 1, 2]
        .map(|meal| mean(rules.iter().filter_map(|it| it.get(meal)).map(|it| it.time_of_day / HOUR)));
    let three = rules.iter().filter(|rules| rules.len() == 3).count();
    let carriers = |day: fn(&[Day]) -> Option<&Day>| {
        diaries.iter().filter(|it| day(&it.days).is_some_and(|it| it.took_umbrella)).count()
    };
    let (first, last, all) = (carriers(<[Day]>::first), carriers(<[Day]>::last), diaries.len());
    [
        Finding::required(
            "Meal times are learned",
            "three a day, at 8, 13 and 20",
            format!(
                "{three} of {all} hold three rules, at {:.1}, {:.1} and {:.1}; the worst is off by {worst:.0} minutes a meal",
                hours[0], hours[1], hours[2]
            ),
            three == all && worst < 30.0,
        ),
        Finding::required(
            "The growth of hunger is learned",
            "0.1 an hour",
            format!("{growth:.3} an hour"),
            (growth - HUNGER).abs() < 0.005,
        ),
        Finding::comparison(
            "A daily shower is learned with no forecast",
            "the environment's model can be learned",
            format!("{first} of {all} take the umbrella on the first day, and {last} on the last"),
            first == 0 && 2 * last > all,
        ),
    ]
}

fn on_missions(rounds: &[(&str, Round)]) -> Vec<Finding> {
    let expected = [
        ("A mission runs through its stages", Outcome::Succeeded, "deliver to the chemist"),
        ("A mission aborts to its fallback", Outcome::Aborted, "return the parcels"),
        ("A goal out of reach fails the mission, which falls back", Outcome::Failed, "return the parcels"),
    ];
    let finding = |((claim, outcome, third), (_, round)): ((&str, Outcome, &str), &(&str, Round))| {
        let ending =
            round.outcome.map_or("no outcome".to_owned(), |outcome| format!("{outcome:?}").to_lowercase());
        let holds = round.is_over
            && round.outcome == Some(outcome)
            && round.actions == ["load", "deliver to the baker", third, "go home"];
        Finding::required(
            claim,
            "an example, with no figures",
            format!("{ending}: {}", round.actions.join(", ")),
            holds,
        )
    };
    expected.into_iter().zip(rounds).map(finding).collect()
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let (residents, pairs, seed) = if options.quick { (4, 2, options.seed) } else { (12, 5, options.seed) };
    // One day of each pair is wet.
    let rains: Vec<bool> = (0..pairs)
        .map(|pair| keyed_rng(seed, pair, 2).random::<bool>())
        .flat_map(|wet| [wet, !wet])
        .collect();
    let live = |mind, rains: &[bool]| days::live(&vec![mind; residents], rains, WHOLE_DAY, seed, &mut ());
    let compared = COMPARED
        .into_iter()
        .map(|mind| live(mind, &rains).map(|it| (mind, it)))
        .collect::<Result<Vec<_>, _>>()?;
    let learners = live(Mind::Learning, &vec![true; rains.len()])?;
    let rounds = STREETS
        .into_iter()
        .map(|(name, street)| courier::deliver(street, seed, &mut ()).map(|it| (name, it)));
    let rounds = rounds.collect::<Result<Vec<_>, _>>()?;

    let (lifestyle, grounds) = (town::commuting().map_err(PeopleError::from)?, town::grounds()?);
    let (eat, end) =
        (lifestyle.repertoire().find("eat").map_err(PeopleError::from)?, rains.len() as f64 * DAY);
    let rules_of =
        |diary: &Diary| diary.life.habits().map_or_else(Vec::new, |it| it.rules(Topic::Eased(eat), end));
    let rules: Vec<_> = learners.iter().map(rules_of).collect();
    let growth =
        mean(learners.iter().map(|it| it.life.growth(&lifestyle, eat).map_or(0.0, |it| it.rate() * HOUR)));

    let rows: Vec<_> = compared.iter().map(row).collect();
    let findings = on_forecasts(&rows)
        .into_iter()
        .chain(on_learning(&learners, &rules, growth))
        .chain(on_missions(&rounds));
    Ok(Report::new("anticipation", &LEGEND, &rows, findings.collect())?
        .with_plot("anticipation-days", plot::svg((1300, 560), |canvas| figure::days(canvas, &compared))?)
        .with_plot(
            "anticipation-meals",
            plot::svg((1000, 460), |canvas| figure::meals(canvas, &learners[0], &rules[0]))?,
        )
        .with_plot(
            "anticipation-mission",
            plot::svg((900, 1110), |canvas| figure::rounds(canvas, &grounds, &rounds))?,
        )
        .with_replay(
            "anticipation",
            "From 7 to 19:30 on a day with a shower, at 100 s an hour",
            move |recorder| {
                Ok(days::live(&COMPARED.repeat(2), &[true], (7.0, 19.5), seed, recorder).map(drop)?)
            },
        )
        .with_replay("anticipation-courier", "A courier finds the road closed", move |recorder| {
            Ok(courier::deliver(Street::Closed, seed, recorder).map(drop)?)
        }))
}
