//! Cuts splines into pieces between junctions, and draws each back until there is room to turn.

use std::ops::Range;

use petgraph::unionfind::UnionFind;

use super::Spline;
use super::axis::Axis;
use super::crossings::Place;
use crate::line::left_of;
use crate::{Line, NetworkError, Node, Point3, Vector2};

/// What an arm's end keeps from the edges of the others, which is about the radius of the kerb, in metres.
const CORNER: f64 = 5.0;
/// The metres by which an arm is drawn back at least and at most, and the step between.
const SETBACK: (f64, f64, f64) = (5.0, 100.0, 0.5);
/// A piece with fewer metres left becomes part of a junction, unless it had more than the second.
const SHORTEST: (f64, f64) = (8.0, 60.0);
/// An end that reaches no farther past a junction is left out without a word, in metres.
const OVERSHOOT: f64 = 10.0;
/// The most metres between the points that one junction is made of.
const WIDEST: f64 = 100.0;

/// A part of a spline between two junctions or ends.
pub(super) struct Piece<'a> {
    pub axis: &'a Axis<'a>,
    span: Range<f64>,
    /// At its start and at its end.
    pub junctions: [Option<usize>; 2],
    setbacks: [f64; 2],
}

impl<'a> Piece<'a> {
    pub fn spline(&self) -> &'a Spline {
        self.axis.spline
    }

    fn length(&self) -> f64 {
        self.span.end - self.span.start
    }

    /// The part that has lanes.
    pub fn paved(&self) -> Range<f64> {
        self.span.start + self.setbacks[0]..self.span.end - self.setbacks[1]
    }

    /// The place that lies so many metres from the start (0) or the end (1).
    fn inward(&self, end: usize, metres: f64) -> (Point3<f64>, Vector2<f64>) {
        self.axis.at(if end == 0 { self.span.start + metres } else { self.span.end - metres })
    }

    /// Where it meets the others.
    pub fn end(&self, end: usize) -> Point3<f64> {
        self.inward(end, 0.0).0
    }

    /// The points and directions along which its lanes are laid.
    pub fn stations(&self) -> Vec<(Point3<f64>, Vector2<f64>)> {
        let Range { start, end } = self.paved();
        let laps = [0.0, self.axis.length()].into_iter().take(1 + usize::from(self.axis.is_closed));
        let nodes = laps.flat_map(|lap| self.axis.line.nodes().map(move |(s, _)| lap + s));
        let mut places: Vec<_> =
            [start].into_iter().chain(nodes.filter(|&s| start < s && s < end - 0.3)).collect();
        places.dedup_by(|later, kept| *later - *kept < 0.3);
        places.into_iter().chain([end]).map(|s| self.axis.at(s)).collect()
    }

    /// The part of its axis that an arm at this end has to keep clear of.
    fn arm(&self, end: usize) -> Line {
        let own = if self.junctions[0] == self.junctions[1] { self.length() / 2.0 } else { self.length() };
        let places = (0..=60).map(|step| own.min(1.2 * SETBACK.1) * f64::from(step) / 60.0);
        Line::new(&places.map(|s| Node::new(self.inward(end, s).0, 0.0)).collect::<Vec<_>>(), Vector2::x())
    }
}

pub(super) struct Plan<'a> {
    /// In the order of the splines, and along each.
    pub pieces: Vec<Piece<'a>>,
    /// More than the highest number of a junction.
    pub junctions: usize,
    /// The name of a spline, and what is missing of it.
    pub left_out: Vec<(&'a str, String)>,
}

impl<'a> Plan<'a> {
    pub fn of(axes: &'a [Axis<'a>], meetings: &[[Place; 2]]) -> Result<Self, NetworkError> {
        let mut marks = vec![Vec::new(); axes.len()];
        for (junction, places) in meetings.iter().enumerate() {
            places.iter().for_each(|&(road, s)| marks[road].push((s, Some(junction))));
        }
        let mut plan = Self { pieces: Vec::new(), junctions: meetings.len(), left_out: Vec::new() };
        axes.iter().zip(marks).for_each(|(axis, marks)| plan.cut(axis, marks));
        let mut clusters = UnionFind::new(plan.junctions);
        while plan.swallow_short_pieces(&mut clusters)? || plan.draw_back()? {}
        Ok(plan)
    }

    fn cut(&mut self, axis: &'a Axis<'a>, mut marks: Vec<(f64, Option<usize>)>) {
        marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        if !axis.is_closed {
            marks = [(0.0, None)].into_iter().chain(marks).chain([(axis.length(), None)]).collect();
        } else {
            if marks.is_empty() {
                marks.push((0.0, Some(self.junctions)));
                self.junctions += 1;
            }
            marks.push((marks[0].0 + axis.length(), marks[0].1));
        }
        self.pieces.extend(marks.windows(2).map(|pair| {
            let junctions = [pair[0].1, pair[1].1];
            Piece {
                axis,
                span: pair[0].0..pair[1].0,
                junctions,
                setbacks: junctions.map(|it| it.map_or(0.0, |_| SETBACK.0)),
            }
        }));
    }

    /// Returns whether there were any.
    fn swallow_short_pieces(&mut self, clusters: &mut UnionFind<usize>) -> Result<bool, NetworkError> {
        let is_short =
            |it: &mut Piece<'_>| it.paved().end - it.paved().start < SHORTEST.0 && it.junctions != [None; 2];
        let short: Vec<_> = self.pieces.extract_if(.., is_short).collect();
        for piece in &short {
            match piece.junctions {
                _ if piece.length() > SHORTEST.1 => {
                    return Err(piece
                        .axis
                        .fault_near(piece.end(0), "it runs too close beside another road to have lanes"));
                }
                [Some(a), Some(b)] => drop(clusters.union(a, b)),
                _ if piece.length() > OVERSHOOT => {
                    let cause =
                        format!("an end of {:.0} m is too short for lanes, and is left out", piece.length());
                    self.left_out.push((&piece.spline().name, cause));
                }
                _ => {}
            }
        }
        for piece in &mut self.pieces {
            piece.junctions = piece.junctions.map(|it| it.map(|junction| clusters.find_mut(junction)));
        }
        Ok(!short.is_empty())
    }

    /// Returns whether that has left any piece too short.
    fn draw_back(&mut self) -> Result<bool, NetworkError> {
        let mut arms = vec![Vec::new(); self.junctions];
        for (number, piece) in self.pieces.iter().enumerate() {
            (0..2)
                .for_each(|end| piece.junctions[end].into_iter().for_each(|at| arms[at].push((number, end))));
        }
        for arms in arms {
            let lines: Vec<_> = arms.iter().map(|&(number, end)| self.pieces[number].arm(end)).collect();
            for (own, &(number, end)) in arms.iter().enumerate() {
                let piece = &self.pieces[number];
                let others = (0..arms.len()).filter(|&other| other != own);
                let others: Vec<_> =
                    others.map(|other| (&lines[other], self.pieces[arms[other].0].spline())).collect();
                self.pieces[number].setbacks[end] = setback(piece, end, &others)?;
            }
        }
        Ok(self
            .pieces
            .iter()
            .any(|it| it.paved().end - it.paved().start < SHORTEST.0 && it.junctions != [None; 2]))
    }
}

/// The first place at which both edges of `piece` are clear of the `others`.
fn setback(piece: &Piece<'_>, end: usize, others: &[(&Line, &Spline)]) -> Result<f64, NetworkError> {
    if others.iter().any(|(line, _)| (line.start().0 - piece.end(end)).norm() > WIDEST) {
        return Err(piece
            .axis
            .fault_near(piece.end(end), "junctions follow each other too closely for over 100 m"));
    }
    let crowded_by = |metres: f64| {
        let (middle, along) = piece.inward(end, metres);
        let edges =
            [-1.0, 1.0].map(|side| middle + left_of(along).push(0.0) * side * piece.spline().half_width());
        others.iter().find(|(line, other)| {
            edges.iter().any(|&edge| {
                (line.at(line.project(edge).0).0 - edge).norm() < other.half_width() + CORNER - 1e-6
            })
        })
    };
    let mut places = (0..).map(|step| SETBACK.0 + f64::from(step) * SETBACK.2);
    let found = places.find(|&metres| metres > piece.length().min(SETBACK.1) || crowded_by(metres).is_none());
    match found.filter(|&metres| metres <= SETBACK.1 && (metres <= piece.length() || metres <= SHORTEST.1)) {
        Some(metres) => Ok(metres),
        None => {
            let name = crowded_by(piece.length().min(SETBACK.1)).map_or("", |(_, other)| &other.name);
            Err(piece.axis.fault_near(
                piece.end(end),
                &format!("it runs along road {name:?} for too long to part from it"),
            ))
        }
    }
}
