//! `ca2rve ride`: the replay page, live, with the keyboard on a cyclist (after Seele 2021, section 6.1).

mod frame;
mod guards;
mod outing;
mod remote;
mod server;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use ca2rve_ride::{Debrief, Ending};
use clap::builder::Resettable;
use outing::Outing;
use remote::Order;
use serde::Serialize;
use server::Server;

use crate::files::report;
use crate::run::RunArgs;

/// A ride that has fallen further behind the wall clock goes on from there, and does not catch up.
const MOST_LAG: Duration = Duration::from_millis(250);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Ride a bicycle through the traffic, in a browser
#[derive(Debug, clap::Args)]
#[command(
    about = "Ride a bicycle through the traffic, in a browser",
    mut_args = |arg| match arg.get_id().as_str() {
        "observer" | "follow" | "save" | "resume" => arg.hide(true),
        "near" | "visible" | "budget" => arg.requires(Resettable::Reset),
        "step" => arg.help("The step in seconds, from 0.02 to 0.2 [default: 0.05]"),
        "duration" => arg.help("The ride ends after so many seconds [default: the scenario's, or no limit]"),
        "level" => arg.help("The level of detail of all whom the rider does not see [default: mesoscopic, or simplified in a scenario without observers]"),
        _ => arg,
    }
)]
pub struct RideArgs {
    #[command(flatten)]
    run: RunArgs,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Phase {
    Ready,
    Riding,
    Paused,
    Over,
}

pub fn run(args: RideArgs, json: bool) -> Result<()> {
    let outing = Outing::new(&args.run, &mut crate::input::warn)?;
    let server = Server::start(args.port.unwrap_or(0), outing.page()?)?;
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).ok();
    tell!("Open {} in a browser to ride. Ctrl-C stops.", server.address());

    let mut debriefs = Vec::new();
    let served = serve(outing, &server, (&args.run, json), &mut debriefs);
    // The rides that are over stay, whatever has gone wrong since.
    if json && (served.is_ok() || !debriefs.is_empty()) {
        report(true, &serde_json::json!({ "rides": debriefs }), "")?;
    }
    served
}

fn serve(
    mut outing: Outing,
    server: &Server,
    (args, json): (&RunArgs, bool),
    debriefs: &mut Vec<Debrief>,
) -> Result<()> {
    let (mut shown, mut due) = (None, Instant::now());
    loop {
        let (wishes, is_interrupted) = (server.wishes(), INTERRUPTED.load(Ordering::Relaxed));
        let mut ending = None;
        match (outing.phase, wishes.order) {
            (Phase::Riding | Phase::Paused, order) if is_interrupted || order == Some(Order::End) => {
                ending = Some(Ending::Stopped);
            }
            _ if is_interrupted => return Ok(()),
            (Phase::Over, Some(Order::Again)) => outing = Outing::new(args, &mut |_| ())?,
            (Phase::Riding, order) if order == Some(Order::Pause) || wishes.is_deserted => {
                outing.phase = Phase::Paused
            }
            (Phase::Riding, _) => ending = outing.step(wishes.keys.controls())?,
            (Phase::Ready | Phase::Paused, order)
                if order == Some(Order::Go) || wishes.keys.is_any_down() =>
            {
                outing.phase = Phase::Riding;
            }
            _ => {}
        }
        if let Some(ending) = ending {
            let debrief = outing.end(ending);
            if json {
                tell!("{debrief}")
            } else {
                report(false, &debrief, &debrief)?
            }
            debriefs.push(debrief);
            server.offer_replay(outing.write_files()?);
        }
        let view = Some((outing.phase, outing.ride.simulation().clock().steps(), wishes.selected));
        if std::mem::replace(&mut shown, view) != view {
            let debrief = debriefs.last().filter(|_| outing.phase == Phase::Over);
            server.show(frame::of(&outing, wishes.selected, debrief)?);
        }
        let now = Instant::now();
        due = if now > due + MOST_LAG {
            now
        } else {
            due + Duration::from_secs_f64(outing.ride.simulation().clock().dt())
        };
        std::thread::sleep(due.saturating_duration_since(now));
    }
}
