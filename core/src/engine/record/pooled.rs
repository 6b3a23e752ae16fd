//! The record of a recipe or a clip, which has a block in the pool.

use bytemuck::{Pod, Zeroable};

use super::{Flags, Record};
use crate::engine::clock::ClockRecord;
use crate::lanes::Kind;
use crate::store::Index;

/// What a recipe or a clip has in the place of a single's segment.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Pooled {
    /// Of one pass, where a segment has its own.
    pub length: u32,
    /// How far into its pass it was at its anchor, or what was left of its delay.
    pub(super) offset: u32,
    /// The clock's time at which it next has an event to raise or something to decide.
    pub alarm: u32,
    /// Where its block is in the pool, and where a clip is in its bank.
    pub block: u32,
    pub clip: u32,
    /// The ticks that are left of its fade. It does not end before that does.
    pub fade_left: u32,
    /// How many channels and leaders its block lists.
    pub width: u16,
    pub leaders: u16,
}

impl Record {
    #[inline(always)]
    pub fn pooled(&self) -> &Pooled {
        bytemuck::must_cast_ref(&self.segment)
    }

    #[inline(always)]
    pub fn pooled_mut(&mut self) -> &mut Pooled {
        bytemuck::must_cast_mut(&mut self.segment)
    }

    /// The channels that it still owns or, while it waits, the leaders that have yet to end.
    #[inline(always)]
    pub fn count(&self) -> Index {
        self.link
    }

    #[inline(always)]
    pub fn set_count(&mut self, count: Index) {
        self.link = count;
    }

    /// Whether it refers to a bank, as a pose does too.
    #[inline(always)]
    pub fn is_clip(&self) -> bool {
        self.kind().index() >= Kind::TIMED.index()
    }

    /// The slot of a clip's bank.
    #[inline(always)]
    pub fn bank(&self) -> u8 {
        self.code
    }

    pub fn set_bank(&mut self, slot: u8) {
        self.code = slot;
    }

    /// The steps that physics had taken at its anchor.
    #[inline(always)]
    pub fn steps(&self) -> u32 {
        self.passes
    }

    #[inline(always)]
    pub fn set_steps(&mut self, steps: u32) {
        self.passes = steps;
    }

    /// The steps that physics has taken by now.
    pub fn steps_taken(&self, clock: &ClockRecord) -> u32 {
        let is_counting = self.is_running() && !self.flags.has(Flags::DELAYED);
        self.passes.wrapping_add(if is_counting { clock.steps_for(self.anchor).wrapping_sub(self.anchor) } else { 0 })
    }
}
