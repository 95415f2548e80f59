//! The conflict zones of vehicles that are larger than the design vehicle. A segment's are swept when they are first
//! asked for, since such vehicles seldom use all of a map.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::overlap::Overlap;
use crate::sweep::{self, Run};
use crate::{
    Access, Conflict, Network, Precedence, SegmentId, SizeClass, SizeClasses, conflict, overlap, right_of_way,
};

/// No part of a body is farther from its guide point than its length and so many metres.
const ASIDE: f64 = 2.0;
/// The sine of the greatest angle between two ways that run side by side.
const PARALLEL: f64 = 0.35;

/// A value for each segment, of which none is made before it is needed.
#[derive(Clone, Debug)]
struct BySegment<T>(OnceLock<Box<[OnceLock<T>]>>);

impl<T> Default for BySegment<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> BySegment<T> {
    #[inline]
    fn get(&self, network: &Network, id: SegmentId, make: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| network.segments().map(|_| OnceLock::new()).collect())[id.index()]
            .get_or_init(make)
    }
}

/// Where vehicles of one class have to look and decide on a segment, and where they can stand.
#[derive(Clone, Debug)]
struct Parts {
    guarded: Vec<Range<f64>>,
    clear: Range<f64>,
}

#[derive(Debug, Default)]
pub(crate) struct Meetings {
    /// By the own class and then the other, in order of entry.
    zones: [[BySegment<Box<[Conflict]>>; SizeClass::COUNT]; SizeClass::COUNT],
    parts: [BySegment<Parts>; SizeClass::COUNT],
    sweeps: [BySegment<Box<[Run]>>; SizeClass::COUNT],
    boxes: OnceLock<RTree<GeomWithData<Rectangle<[f64; 2]>, SegmentId>>>,
    /// The classes that have been announced on each segment, and those near it.
    announced: OnceLock<Box<[[AtomicU8; 2]]>>,
}

impl Clone for Meetings {
    /// It is all derived, and a copy derives it again.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Network {
    /// Where a vehicle of the class `own` on `segment` could touch one of the class `other` elsewhere, in order of
    /// entry. For two design vehicles these are [`Segment::conflicts`](crate::Segment::conflicts).
    ///
    /// # Panics
    /// As indexing does, for an id of another network.
    #[inline]
    pub fn conflicts_between(&self, segment: SegmentId, own: SizeClass, other: SizeClass) -> &[Conflict] {
        if own == SizeClass::DESIGN && other == SizeClass::DESIGN {
            return self[segment].conflicts();
        }
        self.meetings.zones[own.index()][other.index()]
            .get(self, segment, || self.find_zones(segment, own, other))
    }

    /// The first of those: the zones with ways that branch off at the start of `segment`.
    #[inline]
    pub fn partings_between(&self, segment: SegmentId, own: SizeClass, other: SizeClass) -> &[Conflict] {
        if own == SizeClass::DESIGN && other == SizeClass::DESIGN {
            return self[segment].partings();
        }
        let zones = self.conflicts_between(segment, own, other);
        &zones[..zones.iter().take_while(|zone| zone.precedence == Precedence::Parting).count()]
    }

    /// [`Segment::guarded`](crate::Segment::guarded) for a vehicle of `class`. It covers that vehicle's zones with
    /// design vehicles and with its own kind, so a larger one that may or may not come changes nothing.
    ///
    /// # Panics
    /// As indexing does, for an id of another network.
    #[inline]
    pub fn guarded_for(&self, segment: SegmentId, class: SizeClass) -> &[Range<f64>] {
        if class == SizeClass::DESIGN {
            self[segment].guarded()
        } else {
            &self.parts_of(segment, class).guarded
        }
    }

    /// The longest part of `lane` in which a vehicle of `class` stands clear of junctions and conflict zones. For the
    /// design vehicle that is [`Segment::changeable`](crate::Segment::changeable).
    ///
    /// # Panics
    /// As indexing does, for an id of another network.
    #[inline]
    pub fn clear_part(&self, lane: SegmentId, class: SizeClass) -> Range<f64> {
        if class == SizeClass::DESIGN {
            self[lane].changeable()
        } else {
            self.parts_of(lane, class).clear.clone()
        }
    }

    /// Notes that a vehicle of `class` is bound for `segment`.
    #[doc(hidden)]
    pub fn announce(&self, segment: SegmentId, class: SizeClass) {
        let all =
            self.meetings.announced.get_or_init(|| self.segments().map(|_| Default::default()).collect());
        let bit = 1 << class.index();
        if all.get(segment.index()).is_some_and(|[on, _]| on.load(Ordering::Acquire) & bit == 0) {
            // A smaller vehicle asks for these zones, and one that is no smaller always does.
            let smaller = SizeClass::below(class).map(|it| self.largest_of(it).length()).fold(0.0, f64::max);
            for near in self.segments_near(segment, self.largest_of(class).length() + smaller) {
                all[near.index()][1].fetch_or(bit, Ordering::Release);
            }
            all[segment.index()][0].fetch_or(bit, Ordering::Release);
        }
    }

    /// Those of `present` that a vehicle of the class `own` on `segment` may meet, by what has been announced.
    #[doc(hidden)]
    #[inline]
    pub fn classes_met(&self, segment: SegmentId, own: SizeClass, present: SizeClasses) -> SizeClasses {
        let near =
            || self.meetings.announced.get().map_or(0, |all| all[segment.index()][1].load(Ordering::Acquire));
        if present.has_larger() {
            present.among(near() | u8::MAX >> (SizeClass::COUNT - 1 - own.index()))
        } else {
            present
        }
    }

    /// The box round the guide points that a segment answers for.
    fn box_of(&self, id: SegmentId, margin: f64) -> AABB<[f64; 2]> {
        let onward =
            (0..=5).map(|part| sweep::pose_along(self, id, self[id].length() + 5.0 * f64::from(part)).0);
        let points = self[id]
            .line
            .nodes()
            .map(|(_, node)| node.position())
            .chain(onward.take(if self[id].road().is_some() { 0 } else { 6 }));
        let corners: Vec<_> =
            points.flat_map(|it| [-margin, margin].map(|by| [it.x + by, it.y + by])).collect();
        AABB::from_points(&corners)
    }

    /// The segments of motor vehicles and bicycles on which two bodies of `lengths` in all could reach each other.
    fn segments_near(&self, id: SegmentId, lengths: f64) -> impl Iterator<Item = SegmentId> + '_ {
        let boxes = self.meetings.boxes.get_or_init(|| {
            let driven = self.segments().filter(|(_, it)| it.access.admits(Access::ANY_VEHICLE));
            RTree::bulk_load(
                driven.map(|(id, _)| GeomWithData::new(self.box_of(id, 0.0).into(), id)).collect(),
            )
        });
        boxes.locate_in_envelope_intersecting(&self.box_of(id, lengths + 2.0 * ASIDE)).map(|it| it.data)
    }

    fn runs(&self, id: SegmentId, class: SizeClass) -> &[Run] {
        self.meetings.sweeps[class.index()].get(self, id, || {
            let mut runs = Vec::new();
            sweep::sweep(self, id, class, &mut runs);
            runs.into()
        })
    }

    #[cold]
    fn find_zones(&self, id: SegmentId, own: SizeClass, other: SizeClass) -> Box<[Conflict]> {
        let mut zones = Vec::new();
        let near = self.segments_near(id, self.largest_of(own).length() + self.largest_of(other).length());
        for near in
            near.filter(|&near| !self.runs(id, own).is_empty() && (near != id || self[id].road().is_none()))
        {
            // Both compare in one order, and so agree on their zones.
            let is_first = (own, id) <= (other, near);
            let (pair, classes) =
                if is_first { ([id, near], [own, other]) } else { ([near, id], [other, own]) };
            let runs = [0, 1].map(|it| self.runs(pair[it], classes[it]));
            let overlaps = overlap::between(self, pair, runs, classes);
            if !overlaps.is_empty()
                && (self.graze(pair, &overlaps) || !crate::bridges::is_bridge(self, pair, &overlaps))
            {
                let found =
                    overlaps.iter().map(|overlap| conflict::conflict_of(self, pair, overlap, classes));
                zones.extend(found.map(|zone| {
                    right_of_way::ruled(self, id, if is_first { zone } else { zone.mirrored(near) })
                }));
            }
        }
        conflict::sort(&mut zones);
        zones.into()
    }

    /// Whether the two run side by side, with room for design vehicles. Then neither passes over the other, however far
    /// it is to where they join, as with the tracks of a tramway.
    fn graze(&self, [a, b]: [SegmentId; 2], overlaps: &[Overlap]) -> bool {
        let along = |id: SegmentId, zone: &Range<f64>| self[id].line.at(zone.start.midpoint(zone.end)).1;
        let is_parallel = |it: &Overlap| along(a, &it.first).perp(&along(b, &it.second)).abs() < PARALLEL;
        !self.is_bridged(a, b) && overlaps.iter().all(is_parallel)
    }

    #[inline]
    fn parts_of(&self, id: SegmentId, class: SizeClass) -> &Parts {
        self.meetings.parts[class.index()].get(self, id, || {
            let mut zones =
                [SizeClass::DESIGN, class].map(|other| self.conflicts_between(id, class, other)).concat();
            conflict::sort(&mut zones);
            Parts {
                guarded: conflict::guarded_parts(&self[id], &zones),
                clear: conflict::clear_part(&self[id], &zones, self.largest_of(class)),
            }
        })
    }
}
