//! From a scenario's populations to groups of drivers.

use std::path::Path;

use ca2rve::behavior_tree::xml::{Document, Version};
use ca2rve::driver::Plugins;
use ca2rve_files::File;
use ca2rve_personality::{Inventory, Population, Profile, Scale, Scores, Traits};

use super::{Fault, Reader, file};
use crate::Group;

/// The spread around a prototype, as in the default population.
const SPREAD: f64 = 0.1;

pub(super) fn group(
    wanted: &file::Population,
    everybodys: &Plugins,
    folder: &Path,
    reader: &mut Reader,
) -> Result<Group, Fault> {
    let population = match (&wanted.prototypes, &wanted.profiles, &wanted.study) {
        (Some(prototypes), None, None) => {
            Population::from_prototypes(prototypes, wanted.spread.unwrap_or(SPREAD))?
        }
        (None, Some(profiles), None) => {
            let weighted =
                profiles.iter().map(|&values| Profile::five_factor(values).map(|profile| (profile, 1.0)));
            Population::from_weighted(weighted.collect::<Result<Vec<_>, _>>()?, wanted.spread.unwrap_or(0.0))?
        }
        (None, None, _) if wanted.spread.is_some() => {
            return Err("a spread needs prototypes or profiles".into());
        }
        (None, None, Some(study)) => respondents(study, folder, reader)?,
        (None, None, None) => Population::default(),
        _ => return Err("a population has prototypes, profiles or a study, and only one of them".into()),
    };
    let plugins = wanted.following.iter().try_fold(Plugins::new(), |it, law| it.with_following_named(law))?;
    let group = Group::new(population, wanted.share.unwrap_or(1.0)).with_plugins(plugins);
    let Some(path) = &wanted.tree else { return Ok(group) };
    let document = reader.tree(&folder.join(path))?;
    // Built and written out again, the tree holds whatever its file included.
    let registry = everybodys.registry();
    Ok(group.with_tree(
        &Document::from_tree(&document.build(&registry)?, "Driver", &registry)?.to_xml(Version::V4)?,
    ))
}

fn respondents(study: &file::Study, folder: &Path, reader: &mut Reader) -> Result<Population, Fault> {
    fn read<T>(
        reader: &mut Reader,
        path: &Path,
        parse: impl FnOnce(File) -> ca2rve_personality::Result<T>,
    ) -> Result<T, Fault> {
        let parsed = reader.open(path).map_err(Fault::from).and_then(|file| Ok(parse(file)?));
        parsed.map_err(|cause| format!("{}: {cause}", path.display()).into())
    }
    let inventory = match (&study.key, study.scale) {
        (None, None) => Inventory::tipi(),
        (Some(key), Some([low, high])) => read(reader, &folder.join(key), |file| {
            Inventory::from_csv(file, &Traits::five_factor(), Scale::new(low, high)?)
        })?,
        _ => return Err("a study's key and scale go together".into()),
    };
    let scores = read(reader, &folder.join(&study.answers), |file| match &study.id {
        Some(column) => Scores::from_csv_with_ids(file, inventory, column),
        None => Scores::from_csv(file, inventory),
    })?;
    if scores.inventory().traits() != &Traits::five_factor() {
        return Err("a study has to measure all five traits".into());
    }
    Ok(Population::from_participants(scores.participants(None)?)?)
}
