//! A `.sumocfg` file.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::demand::{DemandOptions, read_default};
use super::fates::is_without_effect;
use super::values::{is_set, positive, time};
use crate::Warning;
use crate::import::xml::{Document, Element};
use crate::import::{Files, ImportError};

/// The files and times that a SUMO configuration names. Paths are resolved against its folder.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SumoConfig {
    /// For [`Network::open`](crate::Network::open).
    pub network: PathBuf,
    /// For [`Demand::open`](crate::Demand::open): the additional files, then the route files.
    pub demand: Vec<PathBuf>,
    /// The time at which the run begins, in seconds.
    pub begin: f64,
    /// The time at which it ends.
    pub end: Option<f64>,
    /// The length of a step in seconds.
    pub step: Option<f64>,
    /// The random seed.
    pub seed: Option<u64>,
    /// For [`Demand::open_with`](crate::Demand::open_with).
    #[cfg_attr(feature = "serde", serde(default))]
    pub options: DemandOptions,
    /// Names the options that are not modelled.
    pub warnings: Vec<Warning>,
}

impl SumoConfig {
    /// Reads a `.sumocfg` file, but none of the files that it names.
    ///
    /// # Errors
    /// If it cannot be read, names no network or holds a value that makes no sense.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImportError> {
        Self::open_in(&Files::disk(), path)
    }

    /// As [`open`](Self::open), from among `files`.
    ///
    /// # Errors
    /// As for that function.
    pub fn open_in(files: &Files, path: impl AsRef<Path>) -> Result<Self, ImportError> {
        let path = path.as_ref();
        Self::read(files, path).map_err(|error| error.in_file(path))
    }

    fn read(files: &Files, path: &Path) -> Result<Self, ImportError> {
        let mut document = Document::open(files, path)?;
        document.expect_root(&["configuration", "sumoConfiguration"], "a SUMO configuration")?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let (mut config, mut routes, mut ignored) = (Self::default(), Vec::new(), Vec::new());
        while let Some(group) = document.next()? {
            for option in [group].into_iter().chain(group.children()) {
                let Some(key) = ["value", "v"].into_iter().find(|key| option.get(key).is_some()) else {
                    continue;
                };
                match option.name() {
                    "net-file" | "net" | "n" => {
                        config.network = named(files, option, key, folder).next().unwrap_or_default()
                    }
                    "route-files" | "routes" | "r" => routes.extend(named(files, option, key, folder)),
                    "additional-files" | "additional" | "a" => {
                        config.demand.extend(named(files, option, key, folder))
                    }
                    "begin" | "b" => config.begin = time(option, key)?.unwrap_or(0.0),
                    "end" | "e" => config.end = time(option, key)?.filter(|&end| end >= 0.0),
                    "step-length" => config.step = positive(option, key)?,
                    "seed" => config.seed = Some(option.integer(key)?),
                    "scale" => config.options.scale = super::demand::scale(option, key)?,
                    "ignore-route-errors" => config.options.ignores_route_errors = is_set(option, key),
                    name if read_default(option, key, &mut config.options)? || is_without_effect(name) => {}
                    other => ignored.push(other.to_owned()),
                }
            }
        }
        if config.network.as_os_str().is_empty() {
            return Err(ImportError::new("it names no net-file"));
        }
        if config.end.is_some_and(|end| end < config.begin) {
            return Err(ImportError::at("<end>", "it lies before the begin"));
        }
        config.demand.append(&mut routes);
        (config.options.begin, config.options.end) = (config.begin, config.end);
        ignored.sort();
        ignored.dedup();
        if !ignored.is_empty() {
            config.warnings.push(Warning::new("options", format!("not modelled: {}", ignored.join(", "))));
        }
        Ok(config)
    }
}

fn named<'a>(
    files: &'a Files,
    option: Element<'a>,
    key: &str,
    folder: &'a Path,
) -> impl Iterator<Item = PathBuf> + 'a {
    let names = option.get(key).unwrap_or_default().split(',').map(str::trim);
    names.filter(|name| !name.is_empty()).map(|name| {
        // SUMO writes a blank as %20.
        let decoded = folder.join(&*percent_decode_str(name).decode_utf8_lossy());
        Some(folder.join(name)).filter(|plain| files.exists(plain)).unwrap_or(decoded)
    })
}
