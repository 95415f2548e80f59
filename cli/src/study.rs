//! `ca2rve study`: scores a questionnaire and finds the types of people in it.

use crate::files::{csv_text, refuse_clashes, write_atomically};
use anyhow::{Context, Result, ensure};
use ca2rve_personality::{Factor, Inventory, Profile, Scale, Scores, Study, TraitSummary, Traits};
use ca2rve_simulation::measures::Table;
use rand::SeedableRng;
use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Score a questionnaire, and find the types of people in it
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("scoring").required(true).args(["inventory", "key"]))]
pub struct StudyArgs {
    /// A CSV file with one respondent per row and one item per column
    file: PathBuf,
    /// Score by a built-in key
    #[arg(long, ignore_case = true)]
    inventory: Option<BuiltIn>,
    /// Score by a key with the columns item, trait (O, C, E, A or N) and reversed (0 or 1)
    #[arg(long, value_name = "KEY.csv", requires = "scale")]
    key: Option<PathBuf>,
    /// The lowest and highest answer to the key's items, such as 1..5
    #[arg(long, value_name = "MIN..MAX", conflicts_with = "inventory", allow_hyphen_values = true)]
    scale: Option<Scale>,
    /// Sort the respondents into this many classes, and give each one's prototype
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..=100))]
    classes: Option<u8>,
    /// The seed of the search for classes
    #[arg(long, value_name = "N", default_value_t = 0, requires = "classes")]
    seed: u64,
    /// Write each respondent's O,C,E,A,N to this CSV file
    #[arg(long, value_name = "FILE")]
    scores: Option<PathBuf>,
    /// The column that holds the respondents' ids, which the files then have too [default: their positions from 0]
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,
    /// Write id,O,C,E,A,N on the drivers' scale from -1 to 1, for `run` and `tasks`
    #[arg(long, value_name = "FILE")]
    participants: Option<PathBuf>,
    /// There, put the study's mean at 0 and the scale's ends so many standard deviations away
    #[arg(long, value_name = "SD", requires = "participants")]
    standardize: Option<f64>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum BuiltIn {
    /// The Ten-Item Personality Inventory: its ten items in order, answered from 1 to 7
    Tipi,
}

/// Runs the command. With `json`, standard output is one object.
pub fn run(args: &StudyArgs, json: bool) -> Result<()> {
    refuse_clashes(args.key.iter().chain([&args.file]), args.scores.iter().chain(&args.participants))?;
    let inventory = match (&args.key, args.scale) {
        (Some(key), Some(scale)) => {
            read(key, |file| Inventory::from_csv(file, &Traits::five_factor(), scale))?
        }
        _ => Inventory::tipi(),
    };
    let scores = read(&args.file, |file| match &args.id {
        Some(column) => Scores::from_csv_with_ids(file, inventory, column),
        None => Scores::from_csv(file, inventory),
    })?;
    let study = args.classes.map(|count| classify(&scores, count, args.seed)).transpose();
    let study = study.with_context(|| format!("{}: cannot find classes", args.file.display()))?;
    if let Some(path) = &args.participants {
        ensure!(
            scores.inventory().traits() == &Traits::five_factor(),
            "participants need a key with all five traits"
        );
        let people =
            scores.participants(args.standardize).with_context(|| args.file.display().to_string())?;
        write_atomically(path, |writer| Ok(crate::table::write(writer, &Table::of_participants(&people))?))?;
    }
    if let Some(path) = &args.scores {
        write_atomically(path, |writer| Ok(write_scores(writer, &scores, args.id.is_some())?))?;
    }

    let mut warnings = scores.warnings();
    let unmeasured =
        Factor::ALL.into_iter().zip(positions(&scores)).filter(|(_, position)| position.is_none());
    warnings
        .extend(unmeasured.map(|(factor, _)| format!("the key has no item for trait {}", factor.letter())));
    for warning in &warnings {
        tell!("warning: {}: {warning}", args.file.display());
    }
    let mut out = io::stdout().lock();
    if json {
        writeln!(out, "{:#}", report(&scores, study.as_ref(), &warnings))?;
    } else {
        print_traits(&mut out, &scores)?;
        study.map_or(Ok(()), |study| print_classes(&mut out, &study))?;
    }
    Ok(())
}

fn read<T>(path: &Path, parse: impl FnOnce(File) -> ca2rve_personality::Result<T>) -> Result<T> {
    let name = || path.display().to_string();
    parse(File::open(path).with_context(name)?).with_context(name)
}

fn classify(scores: &Scores, count: u8, seed: u64) -> Result<Study> {
    let mut study = scores.to_study()?;
    study.find_classes(count.into(), &mut rand_pcg::Pcg64::seed_from_u64(seed))?;
    Ok(study)
}

/// Where each of the five factors stands among the traits that the key measures.
fn positions(scores: &Scores) -> [Option<usize>; 5] {
    Factor::ALL.map(|factor| scores.inventory().traits().index_of(factor.letter()).ok())
}

fn write_scores(writer: &mut (impl Write + ?Sized), scores: &Scores, has_ids: bool) -> io::Result<()> {
    let first = |id: &str| if has_ids { format!("{},", csv_text(id)) } else { String::new() };
    writeln!(writer, "{}{}", first("id"), Factor::ALL.map(Factor::letter).join(","))?;
    let positions = positions(scores);
    for (id, respondent) in scores.ids().zip(scores.respondents()) {
        let row: Vec<_> = respondent.collect();
        let cells = positions.map(|position| row[position?].map(|score| score.to_string()));
        writeln!(writer, "{}{}", first(&id), cells.map(Option::unwrap_or_default).join(","))?;
    }
    Ok(())
}

fn report(scores: &Scores, study: Option<&Study>, warnings: &[String]) -> Value {
    let (summary, positions) = (scores.summary(), positions(scores));
    let by_letter = |value: &dyn Fn(usize) -> Value| -> Value {
        let factors = Factor::ALL.into_iter().zip(positions);
        factors.map(|(factor, position)| (factor.letter(), position.map_or(Value::Null, value))).collect()
    };
    let figure = |pick: fn(&TraitSummary) -> Value| by_letter(&|index| pick(&summary[index]));
    let profile = |profile: &Profile| by_letter(&|index| profile.values()[index].into());
    let classes = study.map_or(&[][..], Study::classes).iter().map(|class| {
        json!({
            "name": class.name(),
            "size": class.members().len(),
            "prototype": profile(class.prototype()),
            "z": profile(class.z_scores()),
        })
    });
    json!({
        "respondents": scores.respondents().len(),
        "scored": figure(|of| of.scored.into()),
        "mean": figure(|of| of.mean.into()),
        "sd": figure(|of| of.deviation.into()),
        "alpha": figure(|of| of.alpha.into()),
        "missing": scores.missing(),
        "off_scale": scores.off_scale(),
        "classes": classes.collect::<Value>(),
        "warnings": warnings,
    })
}

fn print_traits(out: &mut impl Write, scores: &Scores) -> io::Result<()> {
    let (count, scale) = (scores.respondents().len(), scores.inventory().scale());
    writeln!(out, "Respondents: {count}, on the scale {scale}\n")?;
    writeln!(out, "{:18}{:>9}{:>9}{:>9}{:>9}", "trait", "scored", "mean", "sd", "alpha")?;
    let summary = scores.summary();
    for (factor, position) in Factor::ALL.into_iter().zip(positions(scores)) {
        let Some(of) = position.map(|index| &summary[index]) else {
            continue;
        };
        let [mean, sd, alpha] = [of.mean, of.deviation, of.alpha]
            .map(|figure| figure.map_or("-".to_owned(), |x| format!("{x:.4}")));
        writeln!(out, "{:18}{:>9}{mean:>9}{sd:>9}{alpha:>9}", factor.name(), of.scored)?;
    }
    Ok(())
}

fn print_classes(out: &mut impl Write, study: &Study) -> io::Result<()> {
    writeln!(out, "\nPrototypes, with their z-scores in brackets:\n")?;
    let letters: String = study.traits().names().iter().map(|name| format!("{name:>14}")).collect();
    writeln!(out, "{:9}{:>9}{letters}", "", "size")?;
    for class in study.classes() {
        write!(out, "{:9}{:>9}", class.name(), class.members().len())?;
        for (value, z) in class.prototype().values().iter().zip(class.z_scores().values()) {
            write!(out, "{value:>6.2} ({z:+.2})")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
