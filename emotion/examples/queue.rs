//! Three drivers lose their patience in a minute's wait, and regain it on the open road.

use ca2rve_emotion::personality::{Prototype, TaskParameter};
use ca2rve_emotion::{EmotionModel, Incident};

fn main() -> ca2rve_emotion::Result<()> {
    let (model, politeness) = (EmotionModel::crossroads(), TaskParameter::politeness());
    let kept_waiting = Incident::new(&[0.2, 0.0])?;
    for kind in Prototype::DRIVERS {
        let (driver, mut feelings) = (kind.profile(), model.neutral());
        let polite = |feelings: &_| politeness.value(&model.dynamic_profile(feelings, &driver));
        let calm = polite(&feelings);
        (0..60).for_each(|_second| model.experience(&mut feelings, &driver, &kept_waiting));
        let cross = polite(&feelings);
        model.advance(&mut feelings, 90.0);
        let later = polite(&feelings);
        println!("{kind:>15}: politeness {calm:.2}, {cross:.2} after waiting, {later:.2} later");
    }
    Ok(())
}
