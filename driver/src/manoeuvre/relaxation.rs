//! A headway that a lane change has cut short grows back slowly (Schakel, Knoop and van Arem 2012).

use ca2rve_perception::ObjectId;
use ca2rve_traffic_models::{Idm, Lmrs};

use super::context::Context;
use crate::control::CRAWL;
use crate::style::{MINIMUM_GAP, Style};

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Relaxation {
    /// The seconds by which the driver keeps less than its usual headway.
    pub short: f32,
    leader: Option<ObjectId>,
}

impl Relaxation {
    /// The driver takes a gap with this desire.
    pub fn accept(&mut self, desire: f64, style: &Style) {
        self.short = self.short.max((style.headway() - Lmrs::headway(desire, style.headway())) as f32);
    }

    #[inline]
    pub fn shorten(&self, following: Idm) -> Idm {
        following.with_headway(following.headway() - f64::from(self.short))
    }

    /// It cannot know another's desire. It puts up with the gap at which somebody has cut in, and with the shortest
    /// behind one whom it has `let_in`.
    #[inline]
    pub fn update(&mut self, let_in: Option<ObjectId>, cx: &mut Context<'_, '_>) {
        let Some(leader) = cx.picture.vehicles_ahead().min_by(|a, b| a.gap.total_cmp(&b.gap)) else { return };
        let (speed, usual) = (cx.picture.speed, cx.style.headway());
        self.short = Lmrs::relaxed(self.short.into(), cx.elapsed) as f32;
        if self.leader.replace(leader.id) != Some(leader.id) {
            if let_in == Some(leader.id) {
                self.accept(1.0, cx.style);
            } else if speed > CRAWL && leader.speed > CRAWL {
                let kept = ((leader.gap - MINIMUM_GAP) / speed).max(Lmrs::LEAST_HEADWAY);
                self.short = self.short.max((usual - kept) as f32);
                cx.merges |= kept < usual;
            }
        }
        cx.control.following = self.shorten(cx.style.following);
    }
}
