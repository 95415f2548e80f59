/// What makes one person differ from another who has the same traits: a lasting residual for every task parameter.
///
/// ```
/// use ca2rve_personality::{Individuality, Profile, TaskParameter};
///
/// let headway = TaskParameter::linear(1.2, &[0.0, 0.3, 0.0, 0.0, 0.0], 0.5..=3.0)?.with_spread(0.2)?;
/// let of = |seed| headway.value_with(&Profile::default(), Individuality::new(seed).residual("headway"));
/// assert!(of(1) == of(1) && of(1) != of(2));
/// # Ok::<(), ca2rve_personality::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Individuality(u64);

impl Individuality {
    /// The person whom `seed` stands for.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// That seed.
    pub fn seed(self) -> u64 {
        self.0
    }

    /// This person's residual for the parameter of that `name`. Over people it has a mean of 0 and a deviation of 1,
    /// and is independent of every other. As the sum of four uniform draws it is nearly normal, but within ±3.5.
    #[inline]
    pub fn residual(self, name: &str) -> f64 {
        let bits = self.of_name(name).0;
        let sum: u32 = [0, 16, 32, 48].iter().map(|shift| u32::from((bits >> shift) as u16)).sum();
        (f64::from(sum) / f64::from(u16::MAX) - 2.0) * 3f64.sqrt()
    }

    /// FNV-1a, and the output function of SplitMix64 (Steele, Lea and Flood 2014).
    #[inline]
    pub(crate) fn of_name(self, name: &str) -> Self {
        let hash = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        let key = name.bytes().fold(0xCBF2_9CE4_8422_2325, hash);
        let key = key.wrapping_add(self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let key = (key ^ (key >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let key = (key ^ (key >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(key ^ (key >> 31))
    }
}
