//! The parts that a build can leave out.

use core::fmt;

use super::Error;
use super::error::require;
use crate::built;

/// A Cargo feature that a call can need. It displays as its name in `Cargo.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Feature {
    /// `cubic-bezier()`, `steps()` and `linear()` easings.
    Splines,
    /// Springs, flings and bounces.
    Springs,
    /// Quaternion steps.
    Rotations,
    /// Any step but a single tween or spring of one number, with no tag or rounding.
    Recipes,
    /// Path steps.
    Paths,
    /// Timed clips.
    TimedClips,
    /// Fading into a timed clip.
    Fades,
    /// Physics clips.
    PhysicsClips,
    /// Starting after or with other playbacks.
    Followers,
    /// A speed other than 1.
    Speeds,
    /// Channels that are tied to the host's variables.
    Bindings,
    /// The stage's state machines.
    States,
}

impl Feature {
    #[inline(always)]
    pub(crate) fn needed(self) -> Result<(), Error> {
        let is_built = match self {
            Self::Splines => built::SPLINES,
            Self::Springs => built::SPRINGS,
            Self::Rotations => built::ROTATIONS,
            Self::Recipes => built::RECIPES,
            Self::Paths => built::PATHS,
            Self::TimedClips => built::TIMED_CLIPS,
            Self::Fades => built::FADES,
            Self::PhysicsClips => built::PHYSICS_CLIPS,
            Self::Followers => built::FOLLOWERS,
            Self::Speeds => built::SPEEDS,
            Self::Bindings => built::BINDINGS,
            Self::States => built::STATES,
        };
        require(is_built, Error::LeftOut(self))
    }

    #[inline(always)]
    pub(crate) fn needed_if(self, is_used: bool) -> Result<(), Error> {
        if is_used { self.needed() } else { Ok(()) }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Splines => "splines",
            Self::Springs => "springs",
            Self::Rotations => "rotations",
            Self::Recipes => "recipes",
            Self::Paths => "paths",
            Self::TimedClips => "timed-clips",
            Self::Fades => "fades",
            Self::PhysicsClips => "physics-clips",
            Self::Followers => "followers",
            Self::Speeds => "speeds",
            Self::Bindings => "bindings",
            Self::States => "states",
        })
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;

    #[test]
    fn the_refusal_names_the_feature() {
        let message = Error::LeftOut(Feature::TimedClips).to_string();
        assert_eq!(message, "this build has left out the feature `timed-clips`");
    }
}
