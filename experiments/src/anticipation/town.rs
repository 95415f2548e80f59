//! A street with homes, an office and a canteen, and how its people live.

use ca2rve::crowd::{Floor, NavMesh};
use ca2rve::deliberation::choice::Repertoire;
use ca2rve::deliberation::life::{Drive, Lifestyle, Task};
use ca2rve::deliberation::{Result, Tag};
use ca2rve::people::{Grounds, PeopleError};
use ca2rve::personality::TaskParameter;

/// Time runs 36 times as fast as people walk, as in a game.
pub(super) const HOUR: f64 = 100.0;
pub(super) const DAY: f64 = 24.0 * HOUR;
pub(super) const STEP: f64 = 0.25;
pub(super) const SPEED: f64 = 1.3;
pub(super) const HUNGER: f64 = 0.1;

pub(super) const HOME: Tag = Tag(0);
pub(super) const OFFICE: Tag = Tag(1);
pub(super) const CANTEEN: Tag = Tag(2);
pub(super) const RAIN: Tag = Tag(3);
pub(super) const UMBRELLA: Tag = Tag(4);

/// The street, and a yard at its east end that no way leads into.
pub(super) fn grounds() -> std::result::Result<Grounds, PeopleError> {
    let street = Floor::new().rectangle([0.0, 0.0], [80.0, 30.0]).block([22.0, 18.0], [56.0, 30.0]);
    Ok(Grounds::new(NavMesh::new(
        &street.block([22.0, 0.0], [56.0, 8.0]).rectangle([82.0, 8.0], [88.0, 18.0]),
    )?))
}

pub(super) fn commuting() -> Result<Lifestyle> {
    let mut builder = Repertoire::builder();
    for action in [
        "breakfast",
        "canteen",
        "sandwich",
        "dinner",
        "desk",
        "bed",
        "sofa",
        "pause",
        "take umbrella",
        "put umbrella away",
    ] {
        builder.action(action);
    }
    builder.any_of("eat", ["breakfast", "canteen", "sandwich", "dinner"]).any_of("have company", ["canteen"]);
    builder
        .any_of("work", ["desk"])
        .any_of("sleep", ["bed"])
        .any_of("be at home", ["sofa"])
        .any_of("rest", ["pause"]);
    builder.any_of("keep dry", ["take umbrella"]).any_of("have hands free", ["put umbrella away"]);
    builder.prefer("canteen", TaskParameter::linear(0.6, &[0.0, 0.0, 0.4], 0.0..=1.0)?);
    let repertoire = builder.build()?;
    let it = |name| repertoire.find(name);

    let drives = [
        Drive::growing(it("eat")?, HUNGER)?,
        Drive::growing(it("have company")?, 0.005)?,
        Drive::steady(it("work")?, 0.6)?.during(9.0, 13.0)?.during(14.0, 18.0)?,
        Drive::steady(it("sleep")?, 0.8)?.during(23.0, 8.0)?,
        Drive::steady(it("be at home")?, 0.3)?.during(18.0, 23.0)?,
        Drive::steady(it("rest")?, 0.1)?,
        Drive::steady(it("keep dry")?, 0.9)?.outdoors().when(RAIN).carrying(UMBRELLA, false),
        Drive::steady(it("have hands free")?, 0.15)?.outdoors().carrying(UMBRELLA, true),
        Drive::steady(it("have hands free")?, 0.35)?.during(22.0, 23.0)?.carrying(UMBRELLA, true),
    ];
    let meal = |site, from: f64| Task::new(0.5)?.at(site).open(from, from + 1.0)?.eases(it("eat")?, 1.0);
    let restful = |hours, desire| Task::new(hours)?.at(HOME).eases(it(desire)?, 1.0)?.eases(it("rest")?, 1.0);
    let tasks = [
        ("breakfast", meal(HOME, 8.0)?),
        ("canteen", meal(CANTEEN, 13.0)?.eases(it("have company")?, 1.0)?),
        ("sandwich", meal(OFFICE, 13.0)?),
        ("dinner", meal(HOME, 20.0)?.eases(it("be at home")?, 1.0)?),
        ("desk", Task::new(1.0)?.at(OFFICE).open(9.0, 13.0)?.open(14.0, 18.0)?.eases(it("work")?, 1.0)?),
        ("bed", restful(1.0, "sleep")?.open(23.0, 8.0)?),
        ("sofa", restful(0.5, "be at home")?.open(18.0, 20.0)?.open(20.0, 23.0)?),
        ("pause", Task::new(0.25)?.eases(it("rest")?, 1.0)?),
        ("take umbrella", Task::new(0.05)?.at(HOME).takes(UMBRELLA)),
        ("put umbrella away", Task::new(0.05)?.at(HOME).leaves(UMBRELLA)),
    ];
    let lifestyle =
        drives.into_iter().try_fold(Lifestyle::new(repertoire.clone(), HOUR)?, Lifestyle::with_drive)?;
    tasks.into_iter().try_fold(lifestyle, |lifestyle, (name, task)| lifestyle.with_task(it(name)?, task))
}
