//! What this build has. Each is a Cargo feature; docs/embedded.md says what each adds.
//!
//! These are constants and not `cfg` attributes, so that every build checks all the code and the optimiser drops what
//! is left out. Each is tested where the thing is refused, and where state is read that could only hold it.

pub const SPLINES: bool = cfg!(feature = "splines");
pub const SPRINGS: bool = cfg!(feature = "springs");
pub const ROTATIONS: bool = cfg!(feature = "rotations");
pub const RECIPES: bool = cfg!(feature = "recipes");
pub const PATHS: bool = cfg!(feature = "paths");
pub const TIMED_CLIPS: bool = cfg!(feature = "timed-clips");
pub const FADES: bool = cfg!(feature = "fades");
pub const PHYSICS_CLIPS: bool = cfg!(feature = "physics-clips");
pub const FOLLOWERS: bool = cfg!(feature = "followers");
pub const SPEEDS: bool = cfg!(feature = "speeds");
pub const BINDINGS: bool = cfg!(feature = "bindings");
pub const STATES: bool = cfg!(feature = "states");

/// Whether anything needs the pool.
pub const POOL: bool = RECIPES || TIMED_CLIPS || PHYSICS_CLIPS;

/// Tells apart builds that can play different things.
pub const FINGERPRINT: u32 = {
    let all = [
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
    ];
    let (mut bits, mut nth) = (crate::math::Curve::ALL.len() as u32, 0);
    while nth < all.len() {
        (bits, nth) = (bits << 1 | all[nth] as u32, nth + 1);
    }
    bits
};
