//! The coefficients of stepped physics.

use tweenlet::math::{Factor, Smoothing};

use crate::status::Outcome;
use crate::status::twl_status::*;

/// A coefficient from -16 to just under 16, with 27 fraction bits whatever the scalar. Make one with `TWL_FACTOR`.
pub type twl_factor = i32;

/// How a physics clip's smooth keys pull.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct twl_smoothing {
    /// The share of the distance to the key that the velocity gains on each step: above 0, and at most 1.
    power: twl_factor,
    /// The share of the velocity that is then kept, from 0 to 1.
    damp: twl_factor,
}

impl twl_smoothing {
    pub fn to_core(self) -> Outcome<Smoothing> {
        Smoothing::new(Factor::from_bits(self.power), Factor::from_bits(self.damp)).ok_or(TWL_BAD_SMOOTHING)
    }
}

impl From<Smoothing> for twl_smoothing {
    fn from(smoothing: Smoothing) -> Self {
        Self { power: smoothing.power().to_bits(), damp: smoothing.damp().to_bits() }
    }
}

export!(
    /// That of a new physics clip.
    fn twl_smoothing_defaults() -> twl_smoothing {
        Smoothing::default().into()
    }

    /// One of Thing-Editor's presets, such as "Bouncy 1s".
    fn twl_smoothing_preset(name: &str, smoothing: Out<twl_smoothing>) -> Outcome {
        smoothing.put(Smoothing::preset(name).ok_or(TWL_NOT_FOUND)?.into())
    }
);
