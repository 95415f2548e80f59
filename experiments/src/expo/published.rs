//! The figures of Sinclair, Suwanwiwat and Lee (2023).

use ca2rve::emotion::occ::Emotion::{self, *};

pub(super) const PARTICIPANTS: usize = 37;
pub(super) const RUNS: usize = 3;

/// Personality, emotion and speed, each set from a participant (S) or at random (R).
pub(super) const SETTINGS: [&str; 8] =
    ["S-S-S", "S-S-R", "S-R-S", "R-S-S", "S-R-R", "R-S-R", "R-R-S", "R-R-R"];

/// One of Tables 7 to 9: the participants' mean and deviation, and each setting's with its p.
pub(super) struct Table {
    pub name: &'static str,
    pub unit: &'static str,
    pub people: [f64; 2],
    pub agents: [[f64; 3]; 8],
}

#[rustfmt::skip]
pub(super) const TABLES: [Table; 3] = [
    Table { name: "distance", unit: "m", people: [74.113, 15.53], agents: [
        [71.189, 15.05, 0.155], [79.430, 20.31, 0.073], [78.431, 17.82, 0.095], [85.586, 27.42, 0.008],
        [78.373, 19.85, 0.118], [85.336, 24.55, 0.005], [92.691, 28.23, 0.0001], [83.422, 23.18, 0.012],
    ] },
    Table { name: "time", unit: "s", people: [255.005, 75.13], agents: [
        [267.418, 65.59, 0.168], [291.062, 105.59, 0.028], [260.252, 59.25, 0.331], [288.868, 97.64, 0.027],
        [294.044, 100.23, 0.015], [311.860, 103.42, 0.001], [310.851, 99.92, 0.001], [310.648, 99.89, 0.001],
    ] },
    Table { name: "speed", unit: "m/s", people: [0.291, 0.06], agents: [
        [0.266, 0.05, 0.004], [0.273, 0.09, 0.346], [0.301, 0.01, 0.428], [0.296, 0.01, 0.299],
        [0.267, 0.09, 0.236], [0.274, 0.09, 0.263], [0.298, 0.01, 0.423], [0.269, 0.09, 0.170],
    ] },
];

/// The mean time in the real hall.
pub(super) const REAL_TIME: f64 = 130.766;
/// Of the participants in virtual reality, those who asked for help and who left as they had come.
pub(super) const ASKED: f64 = 12.0;
pub(super) const SAME_DOOR: f64 = 31.0;

/// Table 5, in virtual reality: O, C, E, A and N.
pub(super) const TRAITS: [f64; 5] = [5.53, 5.07, 4.11, 4.65, 5.09];

/// Table 10: the participants, and then each setting.
pub(super) const EMOTIONS: [(Emotion, [f64; 9]); 22] = [
    (Joy, [3.07, 3.07, 2.91, 3.00, 2.61, 2.97, 2.70, 2.55, 2.65]),
    (Distress, [1.50, 1.50, 1.46, 1.67, 1.45, 1.73, 1.43, 1.56, 1.61]),
    (HappyFor, [2.94, 1.20, 1.19, 1.21, 1.19, 1.19, 1.18, 1.17, 1.18]),
    (Resentment, [1.19, 1.02, 1.01, 1.20, 1.03, 1.20, 1.02, 1.17, 1.19]),
    (Gloating, [2.57, 1.16, 1.15, 1.21, 1.14, 1.21, 1.14, 1.18, 1.16]),
    (Pity, [1.35, 1.04, 1.05, 1.19, 1.04, 1.20, 1.04, 1.20, 1.16]),
    (Hope, [3.16, 2.60, 2.46, 2.51, 2.27, 2.48, 2.34, 2.15, 2.27]),
    (Fear, [1.57, 1.38, 1.36, 1.54, 1.33, 1.52, 1.33, 1.46, 1.49]),
    (Satisfaction, [2.96, 2.27, 2.17, 2.18, 1.82, 2.21, 1.79, 1.84, 1.90]),
    (FearsConfirmed, [1.24, 1.11, 1.10, 1.33, 1.14, 1.29, 1.15, 1.30, 1.35]),
    (Relief, [2.86, 2.26, 2.11, 2.16, 2.02, 2.17, 2.13, 1.94, 2.06]),
    (Disappointment, [1.28, 1.17, 1.14, 1.36, 1.29, 1.31, 1.30, 1.40, 1.43]),
    (Pride, [2.57, 2.56, 2.58, 2.67, 2.47, 2.64, 2.26, 2.35, 2.45]),
    (Shame, [1.35, 1.31, 1.26, 1.47, 1.30, 1.41, 1.33, 1.47, 1.44]),
    (Admiration, [2.91, 1.19, 1.19, 1.21, 1.19, 1.18, 1.17, 1.17, 1.17]),
    (Reproach, [1.35, 1.05, 1.04, 1.20, 1.04, 1.20, 1.04, 1.16, 1.17]),
    (Gratification, [2.78, 2.13, 2.03, 2.09, 1.90, 2.07, 1.94, 1.87, 1.92]),
    (Remorse, [1.24, 1.40, 1.35, 1.56, 1.36, 1.57, 1.37, 1.52, 1.53]),
    (Gratitude, [2.72, 2.82, 2.74, 2.83, 2.54, 2.81, 2.49, 2.46, 2.56]),
    (Anger, [1.19, 1.26, 1.24, 1.43, 1.23, 1.46, 1.23, 1.37, 1.39]),
    (Love, [2.83, 2.67, 2.50, 2.54, 2.35, 2.59, 2.45, 2.25, 2.44]),
    (Hate, [1.30, 1.14, 1.15, 1.32, 1.14, 1.30, 1.15, 1.31, 1.32]),
];
