//! Where a record of any kind is on its timeline.

use super::{DELAY_UNIT, Flags, PASS, Record};
use crate::engine::clock::ClockRecord;
use crate::engine::cycle::{Cycle, Moment, Place};
use crate::math::Ticks;

/// A place, and what is left of the delay before it.
#[derive(Clone, Copy)]
pub struct Position {
    pub place: Place,
    pub delay: u64,
}

impl Record {
    /// Of one pass.
    #[inline(always)]
    pub fn length(&self) -> u32 {
        self.segment.length
    }

    #[inline]
    pub fn repeats(&self) -> bool {
        self.flags.has(Flags::ENDLESS) || self.passes >> 16 != 0
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn own_time(&self, clock: &ClockRecord) -> u32 {
        if self.is_running() { clock.time_at(self.speed) } else { 0 }
    }

    /// Its own ticks since its anchor. It is woken before they wrap.
    #[inline(always)]
    pub fn behind(&self, clock: &ClockRecord) -> u32 {
        self.own_time(clock).wrapping_sub(self.anchor)
    }

    /// Changes whether or how fast it runs, from now on. It keeps its clock's count of moving physics clips right.
    #[inline(always)]
    pub fn change(&mut self, clock: &mut ClockRecord, change: impl FnOnce(&mut Self)) {
        let (behind, was_stepping) = (self.behind(clock), self.is_stepping());
        change(self);
        if self.is_stepped() {
            clock.stepping = clock.stepping.wrapping_add(self.is_stepping().into()).wrapping_sub(was_stepping.into());
        } else {
            self.anchor = self.own_time(clock).wrapping_sub(behind);
        }
    }

    /// Physics is an endless run of one-step passes.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn cycle(&self) -> Cycle {
        let (length, last_pass) = match self.flags {
            _ if self.is_stepped() => (Ticks::STEP.get().into(), None),
            flags if flags.has(Flags::ENDLESS) => (self.length().into(), None),
            flags if flags.has(Flags::OPEN) => (Cycle::OPEN, Some(0)),
            _ => (self.length().into(), Some(self.passes >> 16)),
        };
        Cycle { length, last_pass, yoyo: self.flags.has(Flags::YOYO), is_last_lap: false }
    }

    /// What was left of its start delay at its anchor. Physics counts it in steps.
    #[inline]
    pub fn delay(&self) -> u64 {
        match self.flags.has(Flags::DELAYED) {
            false => 0,
            true if self.is_single() => u64::from(self.passes & PASS) << DELAY_UNIT,
            true => self.pooled().offset.into(),
        }
    }

    /// Where it was at its anchor.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn anchored(&self, cycle: &Cycle) -> Position {
        let entry = cycle.entry(self.is_forward());
        let offset = if self.is_single() { entry.offset } else { self.pooled().offset.into() };
        let place = match self.flags {
            flags if flags.has(Flags::DELAYED) => entry,
            flags if flags.has(Flags::ENDLESS) => Place { pass: self.passes, offset },
            flags if flags.has(Flags::OPEN) => Place { pass: 0, offset: u64::from(self.passes) << 32 | offset },
            _ => Place { pass: self.passes & PASS, offset },
        };
        Position { place, delay: self.delay() }
    }

    /// Where it is now.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn position(&self, clock: &ClockRecord) -> Position {
        if self.is_stepped() {
            let place = Place { pass: self.steps_taken(clock), offset: 0 };
            return Position { place, delay: (self.delay() as u32).saturating_mul(Ticks::STEP.get()).into() };
        }
        let (cycle, forward, behind) = (self.cycle(), self.is_forward(), u64::from(self.behind(clock)));
        let Position { place, delay } = self.anchored(&cycle);
        let Some(distance) = behind.checked_sub(delay) else { return Position { place, delay: delay - behind } };
        // One that has been put on the far edge of a pass stays in that pass until it is woken.
        let cycle = Cycle { is_last_lap: distance <= cycle.room(place, forward), last_pass: None, ..cycle };
        let cycle = if cycle.is_last_lap { cycle } else { self.cycle() };
        Position { place: cycle.travel(place, forward, distance).place, delay: 0 }
    }

    /// Puts it at `place` when its own time reads `now`, with its delay behind it.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn set_place(&mut self, place: Place, now: u32) {
        self.flags.set(Flags::DELAYED, false);
        self.passes = match self.flags {
            flags if flags.has(Flags::ENDLESS) => place.pass,
            flags if flags.has(Flags::OPEN) => (place.offset >> 32) as u32,
            _ => self.passes & !PASS | place.pass & PASS,
        };
        let offset = place.offset as u32;
        self.anchor = match (self.is_single(), self.is_forward()) {
            (true, true) => now.wrapping_sub(offset),
            (true, false) => now.wrapping_sub(self.length().wrapping_sub(offset)),
            (false, _) => {
                self.pooled_mut().offset = offset;
                now
            }
        };
    }

    /// Where finishing it would leave it.
    pub fn last_moment(&self, clock: &ClockRecord) -> Moment {
        self.cycle().last_moment(self.position(clock).place, self.is_forward())
    }

    /// Has it wait this long from when its own time reads `now`.
    pub fn set_delay(&mut self, delay: u32, now: u32) {
        if self.is_single() {
            return self.set_single_delay(delay, now);
        }
        self.anchor = now;
        self.set_pooled_delay(delay);
    }

    /// Has a recipe or clip that has not started wait this long from its anchor.
    #[inline]
    pub fn set_pooled_delay(&mut self, delay: u32) {
        self.flags.set(Flags::DELAYED, delay > 0);
        self.pooled_mut().offset = delay;
    }

    /// Has a single that has not started wait this long from when its own time reads `now`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn set_single_delay(&mut self, delay: u32, now: u32) {
        let units = (delay >> DELAY_UNIT) + 1;
        self.flags.set(Flags::DELAYED, true);
        self.passes = self.passes & !PASS | units;
        self.anchor = now.wrapping_add(delay).wrapping_sub(units << DELAY_UNIT);
    }

    /// Has a recipe or clip that is played once, or for ever, be the other from its present pass on.
    pub fn set_endless(&mut self, is_endless: bool) {
        self.flags.set(Flags::ENDLESS, is_endless);
        self.passes = 0;
    }

    /// Has a new playback played once if it turns out to take no time.
    #[inline(always)]
    pub fn limit_passes(&mut self) {
        if self.length() == 0 {
            self.passes &= PASS;
            self.flags.set(Flags::ENDLESS, false);
        }
    }

    /// Puts a new playback at its entry, now that the length of a pass is known.
    #[inline]
    pub fn enter(&mut self) {
        self.limit_passes();
        if self.flags.has(Flags::REVERSED) && !self.flags.has(Flags::DELAYED) {
            self.passes |= self.passes >> 16;
            if !self.is_single() {
                self.pooled_mut().offset = self.length();
            }
        }
    }
}
