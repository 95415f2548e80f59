use crate::{ExperimentError, Options, Report};

pub(crate) fn run(_: &Options) -> Result<Report, ExperimentError> {
    Err(ExperimentError::Unknown("expo".to_owned()))
}
