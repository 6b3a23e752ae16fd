//! The record of a single, which lives whole in it.

use super::{Claim, DELAY_UNIT, Flags, PASS, Phase, Record};
use crate::engine::clock::NORMAL_SPEED;
use crate::lanes::{HORIZON, Kind, Law};
use crate::store::{Index, NONE};

/// A single's ticks until it starts, or since it entered the pass of its anchor.
pub enum Progress {
    Delayed(u32),
    Travelled(u32),
}

impl Record {
    /// Makes it one that plays on a channel at normal speed.
    #[inline(always)]
    pub fn make_single(&mut self, kind: Kind, claim: Claim, channel: usize, repeat: u16) {
        (self.state, self.link) = (Phase::PLAYING.0 | kind.0, channel as Index);
        (self.flags, self.priority) = (claim.flags, claim.priority);
        (self.passes, self.speed) = (u32::from(repeat) << 16, NORMAL_SPEED);
    }

    /// It is past the last channel once that has been released.
    #[inline(always)]
    pub fn channel(&self) -> usize {
        self.link as usize
    }

    #[inline(always)]
    pub fn has_channel(&self) -> bool {
        self.link != NONE
    }

    #[inline(always)]
    pub fn drop_channel(&mut self) {
        self.link = NONE;
    }

    #[inline(always)]
    pub fn law(&self) -> Law {
        Law { kind: self.kind(), variant: self.code }
    }

    #[inline(always)]
    pub fn set_variant(&mut self, variant: u8) {
        self.code = variant;
    }

    /// Whether its channel has the value that it will keep for the rest of its pass.
    #[inline(always)]
    pub fn is_level(&self) -> bool {
        let is_gliding_curve = self.state == Phase::GLIDING.0 | Kind::CURVE.0;
        is_gliding_curve && self.segment.from == self.segment.to && self.flags.has(Flags::STARTED)
    }

    /// Whether it has glided forward out of the pass of its anchor and into the next, so that its lane can start over.
    #[inline(always)]
    pub fn has_lapped(&self, now: u32) -> bool {
        const DECIDING: Flags = Flags::STARTED.or(Flags::DELAYED).or(Flags::REVERSED);
        let (length, has_more) =
            (self.length(), self.flags.has(Flags::ENDLESS) | (self.passes & PASS != self.passes >> 16));
        let into_next = now.wrapping_sub(self.anchor).wrapping_sub(length);
        // A yoyo turns exactly on its goal, which no kernel gives.
        let is_on_turn = into_next == 0 && self.falls_next();
        self.phase() == Phase::GLIDING
            && self.flags.0 & DECIDING.0 == Flags::STARTED.0
            && has_more
            && into_next < length
            && length < HORIZON
            && !is_on_turn
    }

    /// Whether its time runs down in the pass after that of its anchor, if it goes forward.
    #[inline(always)]
    pub fn falls_next(&self) -> bool {
        self.flags.has(Flags::YOYO) & self.passes.is_multiple_of(2)
    }

    /// Anchors one that [has lapped](Self::has_lapped) to the pass that it is in.
    #[inline(always)]
    pub fn enter_next_pass(&mut self) {
        self.flags.set(Flags::FALLING, self.falls_next());
        (self.anchor, self.passes) = (self.anchor.wrapping_add(self.length()), self.passes.wrapping_add(1));
    }

    /// How far it has got when its own time reads `now`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn progress(&self, now: u32) -> Progress {
        let behind = now.wrapping_sub(self.anchor);
        let units = if self.flags.has(Flags::DELAYED) { self.passes & PASS } else { 0 };
        let since = behind.wrapping_sub(units << DELAY_UNIT);
        if behind >> DELAY_UNIT < units { Progress::Delayed(since.wrapping_neg()) } else { Progress::Travelled(since) }
    }

    /// Has one that goes forward be past its delay. Its anchor is left to the caller.
    #[inline(always)]
    pub fn start(&mut self) {
        if self.flags.has(Flags::DELAYED) {
            self.passes &= !PASS;
        }
        self.flags.set(Flags::DELAYED, false);
        self.flags.set(Flags::STARTED, true);
    }

    /// Has it enter as many of `count` more passes as it has left, and counts those.
    #[inline(always)]
    pub fn enter_passes(&mut self, mut count: u32) -> u32 {
        if !self.flags.has(Flags::ENDLESS) {
            count = count.min((self.passes >> 16).wrapping_sub(self.passes & PASS));
        }
        self.passes = self.passes.wrapping_add(count);
        count
    }

    /// Whether its time runs down in the pass of its anchor.
    #[inline(always)]
    pub fn is_falling(&self) -> bool {
        (self.flags.has(Flags::YOYO) && self.passes % 2 == 1) == self.is_forward()
    }

    /// Whether that is the pass that it starts with.
    #[inline]
    pub fn is_in_first_pass(&self) -> bool {
        match (self.flags.has(Flags::ENDLESS), self.is_forward()) {
            (true, _) => self.passes == 0,
            (false, true) => self.passes & PASS == 0,
            (false, false) => self.passes & PASS == self.passes >> 16,
        }
    }
}
