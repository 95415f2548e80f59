//! What the visits and the screams bear out.

use ca2rve::deliberation::Result;
use ca2rve::deliberation::comparison::chi_square;

use super::crowded::{Fate, SCREAM};
use super::published::{ASKED, EMOTIONS, PARTICIPANTS, REAL_TIME, SAME_DOOR, TABLES};
use super::tables::{Row, Tables};
use crate::Finding;
use crate::statistics::mean;

const SIGNIFICANT: f64 = 0.05;

pub(super) fn on_visits(tables: &Tables) -> Result<Vec<Finding>> {
    let (rows, people) = (&tables.rows, PARTICIPANTS as f64);
    let (completed, agents) =
        rows.iter().fold((0, 0), |sum, row| (sum.0 + row.completed, sum.1 + row.agents));
    let mut findings = vec![Finding::required(
        "In all eight settings, agents find the three booths and leave",
        "37 agents, three times in each setting",
        format!(
            "{completed} of {agents}. The participants' data is unpublished, so S stands for draws round their \
             published means. So is the hall's plan: distances and times below are scaled by {:.3}, which makes \
             the mean distance of all agents the published one",
            tables.scale
        ),
        completed == agents,
    )];
    let Some(own) = rows.first() else { return Ok(findings) };
    for ((line, table), number) in tables.physical.iter().zip(&TABLES).zip(7..) {
        let (unit, digits) = (table.unit, if table.name == "speed" { 3 } else { 1 });
        let told =
            |mean: f64, sd: f64, p: f64| format!("{mean:.digits$} {unit} (sd {sd:.digits$}), p = {p:.3}");
        findings.push(Finding::comparison(
            format!(
                "S-S-S agents' {} does not differ from the participants' {:.digits$} {unit} (Table {number})",
                table.name, table.people[0]
            ),
            told(line.published_mean, line.published_sd, line.published_p),
            told(line.mean, line.sd, line.p),
            line.p > SIGNIFICANT,
        ));
    }
    let distance =
        |source| mean(rows.iter().filter(|row| row.setting.starts_with(source)).map(|row| row.distance_m));
    let published = |set: bool| {
        mean(
            rows.iter()
                .zip(TABLES[0].agents)
                .filter(|it| it.0.setting.starts_with('S') == set)
                .map(|it| it.1[0]),
        )
    };
    let counts = |yes: f64| [yes, people - yes];
    let fit =
        |share: f64, expected| chi_square(&counts(share * people), &counts(expected)).map(|test| test.p);
    let (asked, door) = (fit(own.asked_for_help, ASKED)?, fit(own.same_door, SAME_DOOR)?);
    let valence = |row: &Row, positive: bool| {
        let cells = tables.mental.iter().filter(|cell| cell.setting == row.setting).zip(EMOTIONS);
        mean(cells.filter(|(_, line)| line.0.is_positive() == positive).map(|(cell, _)| cell.measured))
    };
    let happy = rows.iter().filter(|row| valence(row, true) > valence(row, false)).count();
    findings.extend([
        Finding::comparison(
            "Agents with the participants' personality walk less far than random ones (Table 7)",
            format!("{:.1} m against {:.1} m", published(true), published(false)),
            format!("{:.1} m against {:.1} m, p = {:.3}", distance('S'), distance('R'), tables.personality_p),
            distance('S') < distance('R') && tables.personality_p < SIGNIFICANT,
        ),
        Finding::comparison(
            "By Eq. 8 their time is within the study's margin, 16%, of the 130.8 s in the real hall",
            "137.1 s",
            format!("{:.1} s", own.adjusted_time_s),
            (own.adjusted_time_s / REAL_TIME - 1.0).abs() < 0.16,
        ),
        Finding::comparison(
            "S-S-S agents' emotions pass the source's χ² test against the participants' (Table 10)",
            "χ² = 3.801, p = 1",
            format!("χ² = {:.3}, p = {:.3}", own.emotion_chi_square, own.emotion_p),
            own.emotion_p > SIGNIFICANT,
        ),
        Finding::comparison(
            "Agents feel more positive than negative emotion",
            "in 8 of 8 settings",
            format!("in {happy} of 8 settings"),
            happy == 8,
        ),
        Finding::comparison(
            "As many S-S-S agents ask for help as the participants' 12 of 37",
            "11.7 of 37",
            format!("{:.1} of 37, p = {asked:.3}", own.asked_for_help * people),
            asked > SIGNIFICANT,
        ),
        Finding::comparison(
            "As many leave by the door that they came in by as the participants' 83.8%",
            "69.4%",
            format!("{:.1}%, p = {door:.3}", 100.0 * own.same_door),
            door > SIGNIFICANT,
        ),
    ]);
    Ok(findings)
}

pub(super) fn on_crowds((left, seconds): (usize, f64), with: &[Fate], without: &[Fate]) -> [Finding; 2] {
    let count = |fates: &[Fate], heard| {
        fates.iter().filter(|it| it.panicked_at.is_some() && it.heard == heard).count()
    };
    let early = with.iter().filter(|it| it.panicked_at.is_some_and(|time| time < SCREAM.0)).count();
    let unaware = with.iter().filter(|it| !it.heard).count();
    [
        Finding::required(
            "A scream spreads panic in a crowd through contagion",
            "described, but not tried",
            format!(
                "of {} visitors, {} panic who heard it and {} of the {unaware} who did not; without contagion {} and {}",
                with.len(),
                count(with, true),
                count(with, false),
                count(without, true),
                count(without, false)
            ),
            early == 0 && count(with, false) > unaware / 10 && count(without, false) == 0,
        ),
        Finding::comparison(
            "All 37 can run their errands at once",
            "not tried",
            format!("{left} have left after {seconds:.0} s"),
            left == PARTICIPANTS,
        ),
    ]
}
