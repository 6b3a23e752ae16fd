//! A lane's words, and the tag that says what they mean.

use bytemuck::{Pod, Zeroable};

/// The words of a lane: a [`TimedLane`](super::TimedLane), or those of a [`Stepped`](super::stepped::Stepped).
pub type Lane = [u32; WORDS];

pub(super) const WORDS: usize = 9;

/// The word that says when the lane ends, by its clock: in ticks, or for physics in steps. It wraps.
pub const DUE: usize = 0;

/// A lane is never due further ahead than this, and no time moves further between sweeps. So wrapped times compare
/// rightly.
pub const HORIZON: u32 = 1 << 30;

/// Whether the wrapping time `now` is at or past `due`.
#[inline(always)]
pub fn has_come(due: u32, now: u32) -> bool {
    now.wrapping_sub(due) as i32 >= 0
}

/// A kind of motion, and so the place of its driver.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Kind(pub u8);

impl Kind {
    pub const CURVE: Self = Self(0);
    pub const SPLINE: Self = Self(1);
    pub const SPRING: Self = Self(2);
    pub const BOUNCE: Self = Self(3);
    pub const MOVE: Self = Self(4);
    /// How many kinds are one segment long. Those after them keep their state in the pool.
    pub const SEGMENTS: usize = 5;

    pub const RECIPE: Self = Self(5);
    pub const TIMED: Self = Self(6);
    pub const PHYSICS: Self = Self(7);
    pub const COUNT: usize = 8;

    /// A layer of a pose, and what plays on one. They are not counted, as the pool's table leads to their driver.
    pub const POSE: Self = Self(14);
    pub const POSE_CLIP: Self = Self(15);

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a segment follows: a kind, and which of its variants, such as a named curve's code.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Law {
    pub kind: Kind,
    pub variant: u8,
}

/// What lanes must share to be swept together.
#[derive(Clone, Copy, Eq, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Tag {
    /// One of the roles below, and the flag after them.
    role: u8,
    clock: u8,
    pub law: Law,
}

const ROLE: u8 = 7;
const PARKED: u8 = 1;
const STEPPED: u8 = 2;
const HELD: u8 = 4;
const MOVING: u8 = 5;
/// It goes on to its track's next key by itself.
const LINKED: u8 = 1 << 3;

impl PartialEq for Tag {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        bytemuck::cast::<_, u32>(*self) == bytemuck::cast::<_, u32>(*other)
    }
}

impl Tag {
    /// The channel has no lane.
    pub const NONE: Self = Self { role: 0, clock: 0, law: Law { kind: Kind(0), variant: 0 } };
    /// It keeps its words, but is in no sweep.
    pub const PARKED: Self = Self { role: PARKED, ..Self::NONE };

    /// It only waits to be due.
    #[inline]
    pub const fn held(clock: u8) -> Self {
        Self { role: HELD, clock, ..Self::NONE }
    }

    #[inline]
    pub const fn moving(law: Law, clock: u8) -> Self {
        Self { role: MOVING, clock, law }
    }

    #[inline]
    pub(super) const fn stepped(variant: u8, clock: u8) -> Self {
        Self { role: STEPPED, clock, law: Law { kind: Kind::PHYSICS, variant } }
    }

    #[inline(always)]
    pub const fn linked(self, is_linked: bool) -> Self {
        Self { role: self.role | if is_linked { LINKED } else { 0 }, ..self }
    }

    /// The clock that sweeps or steps lanes of this tag, if any does.
    #[inline]
    pub fn swept_by(self) -> Option<u8> {
        (self.role > PARKED).then_some(self.clock)
    }

    #[inline(always)]
    pub fn is_moving(self) -> bool {
        self.role & ROLE == MOVING
    }

    #[inline(always)]
    pub(super) fn is_linked(self) -> bool {
        self.role & LINKED != 0
    }

    #[inline(always)]
    pub(super) fn is_timed_on(self, clock: u8) -> bool {
        self.role & HELD != 0 && self.clock == clock
    }

    #[inline(always)]
    pub(super) fn is_stepped_on(self, clock: u8) -> bool {
        [self.role, self.clock] == [STEPPED, clock]
    }
}
