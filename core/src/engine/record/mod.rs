//! A playback's record. RAM forces its packing, which nothing outside this module knows.
//!
//! A record is a place on its timeline, and the *anchor*: what its own time read when it was there. Own time stands at 0
//! while it does not run. So the ticks that it has gone since are one subtraction, however it was paused or sped up.

mod flags;
mod pooled;
mod position;
mod single;

use bytemuck::{Pod, Zeroable};

pub use self::flags::{Claim, Flags};
pub use self::pooled::Pooled;
pub use self::position::Position;
pub use self::single::Progress;
use super::clock::{ClockRecord, NORMAL_SPEED};
use super::event::CancelReason;
use super::handle::Playback;
use crate::lanes::Kind;
use crate::math::Segment;
use crate::store::{Index, NONE};

/// The number of a playback's record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot(pub usize);

impl Slot {
    #[inline]
    pub fn of_index(index: Index) -> Option<Self> {
        (index != NONE).then_some(Self(index as usize))
    }
}

/// How far through its life a record is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phase(u8);

impl Phase {
    pub const FREE: Self = Self(0);
    /// A recipe or clip that is kept to be copied.
    pub const STORED: Self = Self(1 << 4);
    /// It has ended, and was kept.
    pub const COMPLETED: Self = Self(2 << 4);
    pub const CANCELLED: Self = Self(3 << 4);
    /// It owns no channels yet: it waits for others, or is about to be played.
    pub const WAITING: Self = Self(4 << 4);
    pub const PLAYING: Self = Self(5 << 4);
    /// A single that is inside a pass at its clock's pace. A sweep writes its value without waking it.
    pub const GLIDING: Self = Self(6 << 4);

    pub fn code(self) -> u8 {
        self.0
    }
}

const KIND: u8 = 0x0f;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    /// A [`Phase`] and a [`Kind`].
    state: u8,
    pub clock: u8,
    pub flags: Flags,
    /// A single's channel, or else a [count](Self::count). In a free record, a link to the next.
    link: Index,
    pub priority: i8,
    /// A single's variant, a clip's bank, or why it was cancelled. It starts no word, as in a [`Single`](super::Single).
    code: u8,
    #[cfg(not(any(target_os = "none", tweenlet_compact)))]
    padding: u16,
    /// In its own ticks. Physics is anchored to its clock's steps.
    pub anchor: u32,
    /// Counts playbacks as they are played. It orders events, and tells a handle from a stale one.
    pub order: u32,
    /// The pass that it was in at its anchor and, unless it is endless, in the high half the last pass. An open pass
    /// has the high half of its offset here, and physics the steps that it has taken.
    passes: u32,
    pub speed: u32,
    /// A single's. That of any other kind is a [`Pooled`].
    pub segment: Segment,
}

/// A single has no word for an offset: it is anchored to where it entered its pass. Its delay is counted in the place of
/// its pass, in units of 2 to this power, with the anchor set back to make that exact.
const DELAY_UNIT: u32 = 17;
const PASS: u32 = 0xffff;

impl Record {
    /// One that is about to be played.
    #[inline(always)]
    pub fn draft(kind: Kind, flags: Flags, repeat: u16) -> Self {
        let (state, passes) = (Phase::WAITING.0 | kind.0, u32::from(repeat) << 16);
        Self { state, flags, passes, speed: NORMAL_SPEED, ..Self::zeroed() }
    }

    #[inline(always)]
    pub fn in_order(&self, order: u32) -> Self {
        Self { order, ..*self }
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        Kind(self.state & KIND)
    }

    #[inline(always)]
    pub fn phase(&self) -> Phase {
        Phase(self.state & !KIND)
    }

    #[inline(always)]
    pub fn set_phase(&mut self, phase: Phase) {
        self.state = self.state & KIND | phase.0;
    }

    /// Equal for records in one phase, of one kind and on one clock.
    #[inline(always)]
    pub fn group(&self) -> u16 {
        u16::from_le_bytes([self.state, self.clock])
    }

    #[inline(always)]
    pub fn is_live(&self) -> bool {
        self.state >= Phase::WAITING.0
    }

    #[inline(always)]
    pub fn is_waiting(&self) -> bool {
        self.phase() == Phase::WAITING
    }

    /// Whether it moves when its clock does.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.state >= Phase::PLAYING.0 && self.speed != 0 && !self.flags.has(Flags::PAUSED)
    }

    /// Whether it moves now.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn moves_with(&self, clock: &ClockRecord) -> bool {
        self.is_running() && clock.is_running()
    }

    #[inline(always)]
    pub fn claim(&self) -> Claim {
        Claim { flags: self.flags, priority: self.priority }
    }

    /// Whether losing one channel to a claim is its end.
    #[inline]
    pub fn is_ended_by_loss(&self, claim: Claim) -> bool {
        self.is_single() || self.count() == 1 || !(claim.flags.has(Flags::TAKES_OVER) || self.flags.has(Flags::LOCKS))
    }

    #[inline(always)]
    pub fn is_forward(&self) -> bool {
        !self.flags.has(Flags::REVERSED)
    }

    /// Whether it is one segment on one channel, and so needs nothing of the pool.
    #[inline(always)]
    pub fn is_single(&self) -> bool {
        self.kind().index() < Kind::SEGMENTS
    }

    /// Whether it moves by its clock's steps, and is no function of time.
    #[inline(always)]
    pub fn is_stepped(&self) -> bool {
        self.kind() == Kind::PHYSICS
    }

    /// Whether its clock must stop at each step for it.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn is_stepping(&self) -> bool {
        self.is_stepped() && self.is_running() && !self.flags.has(Flags::RESTED)
    }

    #[inline(always)]
    pub fn handle(&self, slot: Slot) -> Playback {
        Playback { index: slot.0 as u32, order: self.order }
    }

    #[inline(always)]
    pub fn free(&mut self, link: Index) {
        (self.state, self.link) = (Phase::FREE.0, link);
    }

    #[inline(always)]
    pub fn next_free(&self) -> Index {
        self.link
    }

    /// Leaves it where it is, as a record of how it ended.
    #[inline]
    pub fn keep(&mut self, reason: Option<CancelReason>, own_time: u32) {
        self.anchor = self.anchor.wrapping_sub(own_time);
        self.code = reason.map_or(0, |reason| reason as u8);
        self.set_phase(if reason.is_some() { Phase::CANCELLED } else { Phase::COMPLETED });
    }

    pub fn reason(&self) -> CancelReason {
        CancelReason::from_code(self.code)
    }
}
