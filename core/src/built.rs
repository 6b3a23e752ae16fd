//! What this build has. Each is a Cargo feature; docs/embedded.md says what each adds.
//!
//! These are constants and not `cfg` attributes, so that every build checks all the code and the optimiser drops what
//! is left out. Each is tested where the thing is refused, and where state is read that could only hold it.

use crate::math::Curve;

pub const SPLINES: bool = true;
pub const SPRINGS: bool = true;
pub const ROTATIONS: bool = true;
pub const RECIPES: bool = true;
pub const PATHS: bool = true;
pub const TIMED_CLIPS: bool = true;
pub const FADES: bool = true;
pub const PHYSICS_CLIPS: bool = true;
pub const FOLLOWERS: bool = true;
pub const SPEEDS: bool = true;
pub const BINDINGS: bool = true;
pub const STATES: bool = true;

/// Whether anything needs the pool.
pub const POOL: bool = RECIPES || TIMED_CLIPS || PHYSICS_CLIPS;

/// Tells apart builds that can play different things.
pub const FINGERPRINT: u64 = fingerprint(
    &[
        SPLINES,
        SPRINGS,
        ROTATIONS,
        RECIPES,
        PATHS,
        TIMED_CLIPS,
        FADES,
        PHYSICS_CLIPS,
        FOLLOWERS,
        SPEEDS,
        BINDINGS,
        STATES,
    ],
    Curve::ALL,
);

/// A bit for each feature, above a bit for each curve's code.
const fn fingerprint(mut features: &[bool], mut curves: &[Curve]) -> u64 {
    let mut bits = 0;
    while let [is_in, rest @ ..] = features {
        (bits, features) = (bits << 1 | *is_in as u64, rest);
    }
    bits <<= 48;
    while let [curve, rest @ ..] = curves {
        (bits, curves) = (bits | 1 << curve.code(), rest);
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn builds_with_as_many_but_other_parts_differ() {
        let with_sine = fingerprint(&[true, false], &[Curve::Linear, Curve::InSine]);
        assert_ne!(with_sine, fingerprint(&[true, false], &[Curve::Linear, Curve::InExpo]));
        assert_ne!(with_sine, fingerprint(&[false, true], &[Curve::Linear, Curve::InSine]));
    }
}
