//! Where one road passes over another.

use std::collections::BTreeMap;
use std::ops::Range;

use ca2rve_road_network::{Network, SegmentId};

/// Lanes that come into the same square of this size lie over each other, if their heights differ.
const CELL: f64 = 4.0;
const HEADROOM: f64 = 2.8;
/// How far a deck runs on past the road beneath it.
const ABUTMENT: f64 = 7.0;
/// How far from a deck a vehicle's guide point can be while its tail is still beneath it.
const TAIL: f64 = 22.0;
/// Bounds the work on a lane of absurd length.
const MOST_SAMPLES: f64 = 20_000.0;

type Spans = BTreeMap<SegmentId, Vec<Range<f64>>>;

#[derive(Clone, Copy)]
struct Sample {
    cell: [i64; 2],
    segment: SegmentId,
    s: f64,
    z: f64,
}

/// Decks in two tiers, and the stretches beneath them.
#[derive(Default)]
pub struct Bridges {
    decks: [Spans; 2],
    beneath: Spans,
}

impl Bridges {
    /// Finds those of `map`.
    pub fn new(map: &Network) -> Self {
        let mut samples = samples(map);
        samples.sort_by_key(|sample| sample.cell);
        let pairs: Vec<_> = samples
            .chunk_by(|a, b| a.cell == b.cell)
            .flat_map(|cell| cell.iter().flat_map(move |a| cell.iter().map(move |b| (a, b))))
            .filter(|(upper, lower)| passes_over(map, upper, lower))
            .collect();
        let first = spans(map, pairs.iter().map(|pair| pair.0), ABUTMENT);
        let over_decks = pairs.iter().filter(|(_, lower)| holds(&first, lower.segment, lower.s));
        let second = spans(map, over_decks.map(|pair| pair.0), 2.0 * ABUTMENT);
        Self { decks: [first, second], beneath: spans(map, pairs.iter().map(|pair| pair.1), TAIL) }
    }

    /// Whether a deck could hide a vehicle at this place.
    #[doc(hidden)]
    pub fn is_beneath(&self, (segment, s): (SegmentId, f64)) -> bool {
        holds(&self.beneath, segment, s)
    }

    /// The whole segment on the ground, and then its decks, each with its tier.
    pub(super) fn parts(&self, map: &Network, segment: SegmentId) -> Vec<(u8, Range<f64>)> {
        let decks = (1..).zip(&self.decks).flat_map(|(tier, decks)| {
            decks.get(&segment).into_iter().flatten().map(move |span| (tier, span.clone()))
        });
        [(0, 0.0..map[segment].length())].into_iter().chain(decks).collect()
    }
}

fn samples(map: &Network) -> Vec<Sample> {
    let mut samples: Vec<Sample> = Vec::new();
    for (segment, lane) in map.segments() {
        let count = (lane.length() / CELL * 3.0).ceil().clamp(1.0, MOST_SAMPLES);
        for s in (0..=count as u32).map(|index| lane.length() * f64::from(index) / count) {
            let point = lane.line().at(s).0;
            let cell = [point.x, point.y].map(|metres| (metres / CELL).floor() as i64);
            if samples.last().is_none_or(|last| (last.cell, last.segment) != (cell, segment)) {
                samples.push(Sample { cell, segment, s, z: point.z });
            }
        }
    }
    samples
}

/// A map without heights does not say which road is on top, so the faster one is.
fn passes_over(map: &Network, upper: &Sample, lower: &Sample) -> bool {
    let rank = |sample: &Sample| (map[sample.segment].speed_limit(sample.s), sample.segment);
    upper.z - lower.z > HEADROOM || map.is_bridged(upper.segment, lower.segment) && rank(upper) > rank(lower)
}

/// The stretches within `margin` of the samples, across all lanes of their roads.
fn spans<'a>(map: &Network, samples: impl Iterator<Item = &'a Sample>, margin: f64) -> Spans {
    let mut places = Vec::new();
    for &Sample { segment, s, .. } in samples {
        let lanes = map[segment].road().map_or(&[][..], |road| map[road].lanes());
        let share = s / map[segment].length().max(1e-6);
        places.extend(lanes.iter().chain([&segment]).map(|&lane| (lane, share * map[lane].length())));
    }
    places.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut spans = Spans::new();
    for (segment, s) in places {
        let own = spans.entry(segment).or_default();
        let span = (s - margin).max(0.0)..(s + margin).min(map[segment].length());
        match own.last_mut() {
            Some(last) if span.start <= last.end + margin => last.end = span.end,
            _ => own.push(span),
        }
    }
    spans
}

fn holds(spans: &Spans, segment: SegmentId, s: f64) -> bool {
    spans.get(&segment).is_some_and(|own| own.iter().any(|span| span.start <= s && s <= span.end))
}
