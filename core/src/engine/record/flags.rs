//! A record's switches.

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Flags(pub u16);

impl Flags {
    pub const NONE: Self = Self(0);
    pub const PAUSED: Self = Self(1);
    /// Its start delay was not over at its anchor.
    pub const DELAYED: Self = Self(1 << 1);
    pub const STARTED: Self = Self(1 << 2);
    pub const YOYO: Self = Self(1 << 3);
    pub const ENDLESS: Self = Self(1 << 4);
    pub const REVERSED: Self = Self(1 << 5);
    pub const KEEP: Self = Self(1 << 6);
    /// A single's time runs down in the pass that it glides through.
    pub const FALLING: Self = Self(1 << 7);
    /// The same bit for any other kind: it may have values to show during its delay.
    pub const SHOWS_IN_DELAY: Self = Self::FALLING;
    /// What lies at the very place that it is at has yet to raise its events. For physics, its next step is to be
    /// taken by the stepper for every track.
    pub const FRESH: Self = Self(1 << 8);
    /// It has one pass, which an endless step keeps from ending.
    pub const OPEN: Self = Self(1 << 9);
    /// Others wait for it.
    pub const FOLLOWED: Self = Self(1 << 10);
    /// It has cues or tagged steps.
    pub const EMITS: Self = Self(1 << 11);
    /// It has locked a channel.
    pub const LOCKS: Self = Self(1 << 12);
    pub const RESTED: Self = Self(1 << 13);
    /// Its policy, if that is not to replace.
    pub const TAKES_OVER: Self = Self(1 << 14);
    pub const REJECTS: Self = Self(1 << 15);

    #[inline(always)]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub const fn only_if(self, is_set: bool) -> Self {
        if is_set { self } else { Self::NONE }
    }

    /// Whether any of `flags` is set.
    #[inline(always)]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flags: Self, is_set: bool) {
        self.0 = if is_set { self.0 | flags.0 } else { self.0 & !flags.0 };
    }
}

/// What decides whether a newcomer may take a channel, and what becomes of the owner.
#[derive(Clone, Copy)]
pub struct Claim {
    pub flags: Flags,
    pub priority: i8,
}
