//! Random numbers keyed by what they are for.

use rand::Rng;
use rand_pcg::Pcg32;

/// A generator that depends only on its three keys, so that what one agent draws for one purpose
/// never changes any other draw.
pub fn keyed_rng(seed: u64, agent: u64, purpose: u64) -> impl Rng + Clone {
    stream(seed, agent, purpose)
}

pub(crate) fn stream(seed: u64, agent: u64, purpose: u64) -> Pcg32 {
    let state = mix(mix(mix(seed) ^ agent) ^ purpose);
    Pcg32::new(state, mix(state))
}

/// The output function of SplitMix64 (Steele, Lea and Flood 2014).
fn mix(key: u64) -> u64 {
    let key = key.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let key = (key ^ (key >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let key = (key ^ (key >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    key ^ (key >> 31)
}
