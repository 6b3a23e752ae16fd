//! A playback's record.

use bytemuck::{Pod, Zeroable};

use super::{Index, Pace};
use crate::built;
use crate::play::Playback;
use crate::play::lanes::HORIZON;
use crate::play::timeline::{Cycle, Place};

/// What a record holds, which decides what its `link`, `source` and `code` mean.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(in crate::play) enum Source {
    /// `link` is a [`free_link`](super::free_link).
    Free,
    /// Ended and kept. `source` is the length of a pass.
    Completed,
    /// The same, and `code` is the reason.
    Cancelled,
    /// A recipe or clip that is kept to be copied. `source` is its block.
    Stored,
    /// One course, whose words are in its channel's lane. `link` is the channel, `source` the length of a pass and
    /// `code` the kind of lane.
    Solo,
    /// From here on, `source` is a block of the pool, and `link` counts the channels still owned.
    Recipe,
    /// For clips, `code` is the bank.
    Timed,
    Physics,
}

impl Source {
    /// It never gives what the build has left out, which is what lets the optimiser drop the code for that.
    #[inline(always)]
    pub fn from_code(code: u8) -> Self {
        match code {
            1 => Self::Completed,
            2 => Self::Cancelled,
            3 if built::STATES => Self::Stored,
            4 => Self::Solo,
            5 if built::RECIPES => Self::Recipe,
            6 if built::TIMED_CLIPS => Self::Timed,
            7 if built::PHYSICS_CLIPS => Self::Physics,
            _ => Self::Free,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::play) struct Flags(pub u16);

impl Flags {
    pub const PAUSED: Self = Self(1);
    /// `offset` is what is left of the start delay.
    pub const DELAYED: Self = Self(1 << 1);
    /// What lies at the very place that it is at has yet to be announced. For physics, its next step is to be
    /// taken by the stepper for every track.
    pub const FRESH: Self = Self(1 << 2);
    pub const STARTED: Self = Self(1 << 3);
    pub const YOYO: Self = Self(1 << 4);
    pub const ENDLESS: Self = Self(1 << 5);
    /// It has one pass, which an endless step keeps from ending.
    pub const OPEN: Self = Self::only_if(built::RECIPES, 6);
    pub const REVERSED: Self = Self(1 << 7);
    pub const KEEP: Self = Self(1 << 8);
    /// Others wait for it.
    pub const FOLLOWED: Self = Self::only_if(built::FOLLOWERS, 9);
    /// It has cues or tagged steps.
    pub const ANNOUNCES: Self = Self::only_if(built::RECIPES || built::TIMED_CLIPS, 10);
    /// It has locked a channel.
    pub const LOCKS: Self = Self(1 << 11);
    pub const RESTED: Self = Self::only_if(built::PHYSICS_CLIPS, 12);
    /// It waits for others, and owns no channels yet.
    pub const WAITING: Self = Self::only_if(built::FOLLOWERS, 13);
    /// Its policy, if that is not to replace.
    pub const TAKES_OVER: Self = Self(1 << 14);
    pub const REJECTS: Self = Self(1 << 15);

    /// A flag that nothing has in a build without its feature.
    const fn only_if(is_built: bool, bit: u32) -> Self {
        Self((is_built as u16) << bit)
    }

    #[inline]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether any of `flags` is set.
    #[inline]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline]
    pub fn set(&mut self, flags: Self, is_set: bool) {
        self.0 = if is_set { self.0 | flags.0 } else { self.0 & !flags.0 };
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::play) struct PlaybackRecord {
    /// Counts playbacks as they are played. It orders events, and tells a handle from a stale one.
    pub order: u32,
    /// What its clock read when it was at its place: ticks, or for physics, steps.
    pub anchor: u32,
    /// The place: ticks into the pass, and the pass. Unless it is endless, the high half of `passes` is the last
    /// pass. Physics counts its steps in `passes`.
    pub offset: u32,
    pub passes: u32,
    pub speed: u32,
    pub source: u32,
    pub link: Index,
    pub flags: Flags,
    pub clock: u8,
    pub priority: i8,
    pub code: u8,
    /// A [`Source`], and [`ON_COURSE`].
    kind: u8,
    #[cfg(not(any(target_os = "none", tweenlet_compact)))]
    padding: u16,
}

/// Marks a solo whose lane is going forward at its clock's pace, and [laps](PlaybackRecord::laps) if it can.
const ON_COURSE: u8 = 0x80;

impl PlaybackRecord {
    #[inline(always)]
    pub fn is_on_course(&self) -> bool {
        self.kind & ON_COURSE != 0
    }

    #[inline(always)]
    pub fn set_on_course(&mut self, is_on_course: bool) {
        self.kind = self.kind & !ON_COURSE | if is_on_course { ON_COURSE } else { 0 };
    }

    /// Whether a solo's lane can start over by itself, pass after pass.
    #[inline(always)]
    pub fn laps(&self) -> bool {
        self.flags.has(Flags::ENDLESS) && !self.flags.has(Flags::YOYO) && self.source < HORIZON
    }

    #[inline(always)]
    pub fn kind(&self) -> Source {
        Source::from_code(self.kind & !ON_COURSE)
    }

    #[inline]
    pub fn set_kind(&mut self, kind: Source) {
        self.kind = kind as u8;
    }

    #[inline]
    pub fn is_live(&self) -> bool {
        self.kind & !ON_COURSE >= Source::Solo as u8
    }

    /// Where its block is, if it has one.
    #[inline]
    pub fn block(&self) -> Option<u32> {
        (built::POOL && self.kind & !ON_COURSE >= Source::Recipe as u8).then_some(self.source)
    }

    #[inline]
    pub fn handle(&self, index: usize) -> Playback {
        Playback { index: index as u32, order: self.order }
    }

    /// Whether it moves when its clock does.
    #[inline(always)]
    pub fn is_running(&self) -> bool {
        self.is_live() && (!built::SPEEDS || self.speed != 0) && !self.flags.has(Flags::PAUSED.or(Flags::WAITING))
    }

    /// Whether its clock must stop at each step for it.
    #[inline]
    pub fn is_stepping(&self) -> bool {
        self.kind() == Source::Physics && self.is_running() && !self.flags.has(Flags::RESTED)
    }

    #[inline]
    pub fn is_forward(&self) -> bool {
        !self.flags.has(Flags::REVERSED)
    }

    #[inline]
    pub fn pace(&self) -> Pace {
        self.pace_from(self.anchor)
    }

    /// The part of a tick that is carried follows from the clock's own time, so it needs no storing.
    #[inline]
    pub fn pace_from(&self, time: u32) -> Pace {
        Pace { speed: self.speed, carried: time.wrapping_mul(self.speed) as u16 }
    }

    #[inline]
    pub fn cycle(&self, length: u32) -> Cycle {
        let (length, last_pass) = match self.flags {
            flags if flags.has(Flags::ENDLESS) => (length.into(), None),
            flags if flags.has(Flags::OPEN) => (Cycle::OPEN, Some(0)),
            _ => (length.into(), Some(self.passes >> 16)),
        };
        Cycle { length, last_pass, yoyo: self.flags.has(Flags::YOYO), is_last_lap: false }
    }

    /// Where it was at its anchor, or where it will start if it is delayed.
    #[inline]
    pub fn place(&self, cycle: &Cycle) -> Place {
        match self.flags {
            flags if flags.has(Flags::DELAYED) => cycle.entry(self.is_forward()),
            flags if flags.has(Flags::ENDLESS) => Place { pass: self.passes, offset: self.offset.into() },
            flags if flags.has(Flags::OPEN) => {
                Place { pass: 0, offset: u64::from(self.passes) << 32 | u64::from(self.offset) }
            }
            _ => Place { pass: self.passes & 0xffff, offset: self.offset.into() },
        }
    }

    /// Puts it at `place`, with its delay behind it.
    #[inline]
    pub fn set_place(&mut self, place: Place) {
        self.flags.set(Flags::DELAYED, false);
        self.offset = place.offset as u32;
        self.passes = match self.flags {
            flags if flags.has(Flags::ENDLESS) => place.pass,
            flags if flags.has(Flags::OPEN) => (place.offset >> 32) as u32,
            _ => self.passes & !0xffff | place.pass & 0xffff,
        };
    }

    #[inline]
    pub fn set_delay(&mut self, delay: u32) {
        self.offset = delay;
        self.flags.set(Flags::DELAYED, delay > 0);
    }

    /// Puts a new timed playback at its entry, now that the length of a pass is known. What takes no time is played
    /// once.
    #[inline(always)]
    pub fn fit_to(&mut self, length: u32) {
        if length == 0 {
            self.passes = 0;
            self.flags.set(Flags::ENDLESS, false);
        }
        if self.flags.has(Flags::REVERSED) && !self.flags.has(Flags::DELAYED) {
            self.set_place(self.cycle(length).entry(false));
        }
    }

    /// What was left of the start delay at its anchor.
    #[inline]
    pub fn delay(&self) -> u32 {
        if self.flags.has(Flags::DELAYED) { self.offset } else { 0 }
    }
}
