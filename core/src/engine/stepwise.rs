//! An advance taken apart, for a stage that must act in the middle of one.
//!
//! [`pass_stepwise`](EngineMut::pass_stepwise) brings the clocks to an instant and leaves a physics step that falls on
//! it pending, so that clips can take their turns in any order. It seldom sweeps. Between sweeps the stage catches up
//! what it is about to read or replace, and so sees what a sweep would have shown it.

use super::clock::ClockRecord;
use super::handle::{Clock, Playback};
use super::pacing::SAFE_TIME;
use super::record::{Flags, Slot};
use super::status::Wake;
use super::{EngineMut, View};
use crate::math::Ticks;
use crate::store::{IS_COMPACT, Index, free_link};

const WITNESSES: usize = if IS_COMPACT { 2 } else { 8 };

/// How far an advance has got.
#[derive(Clone, Copy)]
pub struct Advance {
    pub elapsed: u32,
    /// Whether every playback was brought to this instant.
    pub is_swept: bool,
    /// As the engine's field of this name.
    pub is_between_frames: bool,
    swept_at: u32,
    /// The latest start order when the clocks were last passed. A sweep then would have woken none that came after.
    last_order: u32,
    /// By clock, the record that last showed it not to be idle. Clocks may share one, as it is only where to look first.
    witnesses: [Index; WITNESSES],
}

impl Advance {
    /// Before and between advances.
    pub const NONE: Self = Self {
        elapsed: 0,
        is_swept: true,
        is_between_frames: false,
        swept_at: 0,
        last_order: 0,
        witnesses: [0; WITNESSES],
    };
}

/// An instant that a stage is waiting for.
#[derive(Clone, Copy)]
pub enum Until {
    /// A playback has ended or come to rest, however that comes about.
    End(Playback),
    /// A clock's next sixtieth of a second.
    Step(Clock),
    /// This many more of a clock's ticks.
    Ticks(Clock, u32),
}

/// What a playback is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Moving,
    /// A physics clip that plays on with nothing to move.
    Resting,
    /// Its delay is not over.
    Delayed,
    /// Paused, or waiting for others.
    Held,
    Ended,
}

impl View<'_> {
    pub fn has_free_records(&self, count: usize) -> bool {
        let next = |index: usize| Some(free_link(index, self.playbacks.get(index)?.next_free()) as usize);
        (0..count).try_fold(self.head.roots.free_playback as usize, |index, _| next(index)).is_some()
    }

    #[inline]
    pub fn activity(&self, playback: Playback) -> Activity {
        match self.find(playback).ok().map(|slot| self.record(slot)).filter(|record| record.is_live()) {
            None => Activity::Ended,
            Some(record) if !record.is_running() => Activity::Held,
            Some(record) if record.flags.has(Flags::DELAYED) => Activity::Delayed,
            Some(record) if record.flags.has(Flags::RESTED) => Activity::Resting,
            Some(_) => Activity::Moving,
        }
    }

    /// The host's ticks until an instant, if it will come by itself in this advance.
    #[inline]
    pub fn time_until(&self, until: Until) -> Option<u32> {
        let (clock, ticks) = match until {
            Until::End(playback) if matches!(self.activity(playback), Activity::Ended | Activity::Resting) => {
                return Some(0);
            }
            Until::End(playback) => return self.time_to_end(self.find(playback).ok()?),
            Until::Step(clock) => (clock, None),
            Until::Ticks(clock, ticks) => (clock, Some(ticks)),
        };
        let clock = self.running_clock(clock)?;
        clock.time_until(ticks.unwrap_or(clock.ticks_to_next_step()).into(), self.elapsed)
    }

    /// When the host must come back for an instant. A playback that has yet to end asks for itself.
    pub fn wake_for(&self, until: Until) -> Wake {
        match until {
            Until::End(_) if self.time_until(until) == Some(0) => Wake::NextFrame,
            Until::Step(clock) if self.running_clock(clock).is_some() => Wake::NextFrame,
            Until::Ticks(clock, ticks) => self
                .running_clock(clock)
                .map_or(Wake::Idle, |clock| Wake::After(Ticks::new(clock.pace().outer(ticks.into()).min(clock.cap())))),
            _ => Wake::Idle,
        }
    }

    fn running_clock(&self, clock: Clock) -> Option<&ClockRecord> {
        Some(self.clock(self.find_clock(clock).ok()?)).filter(|clock| clock.is_running())
    }
}

/// Passing time.
impl EngineMut<'_> {
    /// Ends the leaders whose time has come, and releases their followers. Returns the ticks to the next leader's end.
    pub fn serve_stepwise(&mut self, advance: &mut Advance) -> u32 {
        let next_end =
            self.head.drivers.followers.map_or(u32::MAX, |followers| (followers.serve_until)(self, u32::MAX));
        if self.has_evicted {
            self.catch_up_all(advance);
        }
        next_end
    }

    /// Moves on by `time`, or to the next instant that the engine must stop at, and sweeps if that is a step or is not
    /// before `sweep_at`. Returns whether a step is pending.
    pub fn pass_stepwise(&mut self, advance: &mut Advance, mut time: u32, sweep_at: u32) -> bool {
        let was_swept = advance.is_swept;
        time = self.longest_stretch(time).min(self.serve_stepwise(advance).max(1));
        if !was_swept {
            time = time.min(SAFE_TIME.saturating_sub(self.elapsed - advance.swept_at));
        }
        for (index, clock) in self.clocks.iter().enumerate() {
            // What has started since the sweep may have given a node a speed, which is added at each step.
            if clock.is_in_use(index) && (clock.stepping > 0 || !was_swept) {
                let next_step = clock.time_until(clock.ticks_to_next_step().into(), self.elapsed);
                time = time.min(next_step.unwrap_or(u32::MAX).max(1));
            }
        }
        time = self.head.drivers.poses().map_or(time, |poses| (poses.time_to_next_step)(self, time));
        let mut is_pending = false;
        for (_, clock) in self.clocks.iter_mut().enumerate().filter(|(index, clock)| clock.is_in_use(*index)) {
            clock.pass_and_hold_step(time, self.elapsed);
            is_pending |= clock.has_stepped();
        }
        self.elapsed += time;
        let is_late = self.elapsed >= sweep_at.min(advance.swept_at.saturating_add(SAFE_TIME));
        (advance.is_swept, advance.last_order) =
            (is_pending || is_late || self.has_evicted, self.head.roots.last_order);
        if advance.is_swept {
            advance.swept_at = self.elapsed;
            self.sweep();
        }
        is_pending
    }

    pub fn take_pending_steps(&mut self) {
        self.clocks.iter_mut().for_each(|clock| clock.release_step());
        self.head.drivers.stepped().into_iter().for_each(|stepped| (stepped.step_all)(self));
        self.head.drivers.poses().into_iter().for_each(|poses| (poses.step_all)(self));
    }

    pub fn end_stepwise(&mut self, advance: &Advance) {
        self.is_between_frames = advance.is_between_frames;
        self.head.drivers.followers.into_iter().for_each(|followers| (followers.conclude)(self));
        self.end_advance();
    }

    /// Says that a clock has changed, and so when playbacks end.
    pub fn forget_plan(&mut self) {
        self.head.drivers.followers.into_iter().for_each(|followers| (followers.forget_plan)(self));
    }
}

/// Between sweeps.
impl EngineMut<'_> {
    pub fn catch_up_one(&mut self, advance: &Advance, slot: Slot) {
        let (record, newcomers) = (self.record(slot), self.head.roots.last_order.wrapping_sub(advance.last_order));
        if record.is_running() && self.head.roots.last_order.wrapping_sub(record.order) >= newcomers {
            self.catch_up(slot);
        }
    }

    /// Does the work of a sweep, but leaves alone what has been started at this instant.
    pub fn catch_up_all(&mut self, advance: &mut Advance) {
        if !advance.is_swept {
            self.slots().for_each(|slot| self.catch_up_one(advance, slot));
            (advance.is_swept, advance.swept_at) = (true, self.elapsed);
        }
    }

    /// Ends a clock's playbacks that are over until it meets one that is not, so that the clock is idle if it should be.
    pub fn catch_up_clock(&mut self, advance: &mut Advance, clock: u8) {
        let (witness, count) = (usize::from(clock) % WITNESSES, self.playbacks.len());
        let first = count.min(advance.witnesses[witness] as usize);
        for slot in (first..count).chain(0..first).map(Slot) {
            if self.record(slot).clock == clock && self.time_to_end(slot) == Some(0) {
                self.catch_up_one(advance, slot);
            }
            if self.clock(clock).live == 0 || (self.record(slot).clock == clock && self.record(slot).is_live()) {
                advance.witnesses[witness] = slot.0 as Index;
                return;
            }
        }
    }
}
