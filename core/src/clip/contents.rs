//! What a bank holds, which decides what a program must link to play it.

/// What a bank holds, for [`Bank::baked`](super::Bank::baked). `tweenlet bake` writes it into a Rust module as `CONTENTS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Contents {
    timed_clips: bool,
    physics_clips: bool,
    splines: bool,
    rotations: bool,
}

impl Contents {
    /// All that any bank can hold.
    pub const ALL: Self = Self { timed_clips: true, physics_clips: true, splines: true, rotations: true };

    /// No clips.
    pub const fn new() -> Self {
        Self { timed_clips: false, physics_clips: false, splines: false, rotations: false }
    }

    /// Sets whether it has timed clips, which sprite clips are too.
    pub const fn timed_clips(self, timed_clips: bool) -> Self {
        Self { timed_clips, ..self }
    }

    /// Sets whether it has physics clips.
    pub const fn physics_clips(self, physics_clips: bool) -> Self {
        Self { physics_clips, ..self }
    }

    /// Sets whether it has Hermite, Bézier, `cubic-bezier()`, `steps()` or `linear()` keys.
    pub const fn splines(self, splines: bool) -> Self {
        Self { splines, ..self }
    }

    /// Sets whether it has tracks of rotations.
    pub const fn rotations(self, rotations: bool) -> Self {
        Self { rotations, ..self }
    }

    pub(crate) const fn has_timed_clips(self) -> bool {
        self.timed_clips
    }

    pub(crate) const fn has_physics_clips(self) -> bool {
        self.physics_clips
    }

    pub(crate) const fn has_splines(self) -> bool {
        self.splines
    }

    pub(crate) const fn has_rotations(self) -> bool {
        self.rotations
    }
}
