//! The coefficients of stepped physics.

use fixed::types::I5F27;

/// A coefficient from -16 to just under 16, held to 27 fraction bits whatever the scalar.
///
/// Q16.16 would store a power of 0.001 with an error of 0.7%.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Factor(i32);

impl Factor {
    pub(crate) const FRACTION_BITS: u32 = I5F27::FRAC_NBITS;
    const ONE: i32 = I5F27::ONE.to_bits();

    /// The nearest factor to `value`, unless that is NaN or out of range. In a constant it costs no floats.
    pub const fn new(value: f64) -> Option<Self> {
        let scaled = value * Self::ONE as f64;
        if scaled >= i32::MIN as f64 && scaled <= i32::MAX as f64 {
            Some(Self((scaled + 0.5f64.copysign(scaled)) as i32))
        } else {
            None
        }
    }

    /// The factor `bits` / 2²⁷.
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The factor times 2²⁷.
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// The exact value.
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE as f64
    }
}

/// How a physics clip's smooth keys pull.
///
/// On each step the velocity gains `power` times the distance to the key, moves the value, and is then multiplied
/// by `damp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Smoothing {
    power: Factor,
    damp: Factor,
}

impl Smoothing {
    /// Thing-Editor's presets, by name. The first is the default.
    pub const PRESETS: &'static [(&'static str, Self)] = &[
        ("Alive 1s", Self::constant(0.02, 0.85)),
        ("Alive 0.5s", Self::constant(0.06, 0.7)),
        ("Alive 0.25s", Self::constant(0.16, 0.55)),
        ("Smooth 1s", Self::constant(0.012, 0.8)),
        ("Smooth 0.5s", Self::constant(0.032, 0.7)),
        ("Smooth 0.25s", Self::constant(0.1, 0.52)),
        ("Bouncy 3s", Self::constant(0.03, 0.95)),
        ("Bouncy 1s", Self::constant(0.05, 0.85)),
        ("Bouncy 0.5s", Self::constant(0.3, 0.73)),
        ("Balloon", Self::constant(0.001, 0.9)),
        ("Inert", Self::constant(0.002, 0.98)),
        ("Discrete", Self::constant(1.0, 0.0)),
    ];

    /// A smoothing, if `power` is above 0 and at most 1, and `damp` is from 0 to 1. Others are unstable.
    pub const fn new(power: Factor, damp: Factor) -> Option<Self> {
        let stable = 0 < power.0 && power.0 <= Factor::ONE && 0 <= damp.0 && damp.0 <= Factor::ONE;
        if stable { Some(Self { power, damp }) } else { None }
    }

    /// The preset of that name, in upper or lower case.
    pub fn preset(name: &str) -> Option<Self> {
        Self::PRESETS.iter().find(|(preset, _)| preset.eq_ignore_ascii_case(name)).map(|&(_, smoothing)| smoothing)
    }

    /// The share of the distance that is added to the velocity on each step.
    pub const fn power(self) -> Factor {
        self.power
    }

    /// The share of the velocity that is kept after each step.
    pub const fn damp(self) -> Factor {
        self.damp
    }

    const fn constant(power: f64, damp: f64) -> Self {
        Self::new(Factor::new(power).unwrap(), Factor::new(damp).unwrap()).unwrap()
    }
}

impl Default for Smoothing {
    fn default() -> Self {
        const { Self::PRESETS[0].1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn factors_round_to_nearest_and_refuse_the_rest() {
        for value in [0.001, -0.4, 10.0, -16.0] {
            assert!((Factor::new(value).unwrap().to_f64() - value).abs() <= 0.5f64.powi(28));
        }
        assert_eq!([16.0, -16.1, f64::NAN].map(Factor::new), [None; 3]);
    }

    #[test]
    fn unstable_smoothings_are_refused() {
        for (power, damp) in [(0.0, 0.5), (1.1, 0.5), (0.1, 2.0), (0.1, -0.1)] {
            assert_eq!(Smoothing::new(Factor::new(power).unwrap(), Factor::new(damp).unwrap()), None);
        }
    }

    #[test]
    fn presets_are_found_by_name() {
        assert_eq!(Smoothing::preset("balloon"), Some(Smoothing::constant(0.001, 0.9)));
        assert_eq!(Smoothing::preset("Alive 1s"), Some(Smoothing::default()));
        assert_eq!(Smoothing::preset("Alive"), None);
    }
}
