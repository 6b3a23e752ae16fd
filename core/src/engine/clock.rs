//! A clock, and the arithmetic of speeds.

use bytemuck::{Pod, Zeroable};

use super::error::{Error, require};
use super::handle::{Clock, HandleTag};
use super::status::Quiet;
use crate::math::{Q16, Ticks, wide};
use crate::store::Index;

/// Speeds are Q16.16.
pub const NORMAL_SPEED: u32 = 1 << 16;
pub const MAX_SPEED: u32 = 100 * NORMAL_SPEED;

#[inline]
pub fn check_speed(speed: Q16) -> Result<u32, Error> {
    Some(speed.to_bits() as u32).filter(|&bits| bits <= MAX_SPEED).ok_or(Error::Speed)
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn find_clock(clocks: &[ClockRecord], clock: Clock, tag: HandleTag) -> Result<u8, Error> {
    let index = clock.index as u8;
    let is_it = |record: &ClockRecord| record.is_in_use(index.into()) && record.handle(index, tag) == clock;
    require(clocks.get(usize::from(index)).is_some_and(is_it), Error::StaleClock).map(|()| index)
}

/// Inner time that runs at some speed against outer time: a clock's against the host's, or a playback's against its
/// clock's.
#[derive(Clone, Copy)]
pub struct Pace {
    pub speed: u32,
    /// The 65,536ths of an inner tick that have already gone by.
    pub carried: u16,
}

impl Pace {
    pub const NORMAL: Self = Self { speed: NORMAL_SPEED, carried: 0 };

    #[inline(always)]
    pub fn is_normal(self) -> bool {
        self.speed == NORMAL_SPEED
    }

    /// The whole inner ticks in `outer` ticks.
    #[inline]
    pub fn inner(self, outer: u32) -> u64 {
        if self.is_normal() {
            return outer.into();
        }
        scaled(outer, self.speed, self.carried)
    }

    /// The fewest outer ticks that make `inner` ticks, or `u32::MAX`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn outer(self, inner: u64) -> u32 {
        if self.is_normal() || inner == 0 {
            return u32::try_from(inner).unwrap_or(u32::MAX);
        }
        wide::divide((inner.min(1 << 47) << 16) - u64::from(self.carried) - 1, self.speed).saturating_add(1)
    }

    /// [`outer`](Self::outer) for any length, unless the speed is 0.
    pub fn long_outer(self, inner: u64) -> Option<u64> {
        if self.is_normal() || inner == 0 {
            return Some(inner);
        }
        Some(wide::divide_long((inner.min(1 << 47) << 16) - u64::from(self.carried) - 1, self.speed.into())? + 1)
    }

    /// How many outer ticks ago the inner time reached what is now `inner` ticks behind it.
    #[inline]
    pub fn outer_since(self, inner: u32) -> u32 {
        if self.is_normal() {
            return inner;
        }
        wide::divide(u64::from(inner) << 16 | u64::from(self.carried), self.speed)
    }
}

#[cfg_attr(target_os = "none", inline(never))]
fn scaled(ticks: u32, speed: u32, carried: u16) -> u64 {
    (wide::multiply(ticks, speed) + u64::from(carried)) >> 16
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ClockRecord {
    /// In ticks. It wraps.
    pub now: u32,
    /// The sixtieths of a second completed. It wraps.
    pub steps: u32,
    /// The bits in which its speed and cap differ from the usual ones, so that zeroes are a normal clock.
    speed_difference: u32,
    cap_difference: u32,
    /// Its playbacks, and those of them that are moving physics clips.
    pub live: Index,
    pub stepping: Index,
    pub carried: u16,
    /// Ticks since the last step.
    pub phase: u16,
    pub generation: u16,
    /// How often `now` has wrapped.
    epoch: u16,
    /// The main clock's holds the kinds that the animator's [mask](super::EventMask) lacks. No other place is free.
    pub unwanted_events: u16,
    /// [`PAUSED`], [`SUSPENDED`] and [`HELD_ABOVE`].
    pub holds: u8,
    flags: u8,
}

pub const PAUSED: u8 = 1;
pub const SUSPENDED: u8 = 2;
/// A clock that it runs inside has either.
pub const HELD_ABOVE: u8 = 4;

const ADDED: u8 = 1;
/// It has just completed a step that its physics clips are to take.
const STEPPED: u8 = 2;
/// A stage has that step in hand, so some clips have taken it and some have not.
const PENDING: u8 = 4;

impl ClockRecord {
    pub fn added(&self) -> Self {
        Self { generation: self.generation, flags: ADDED, ..Self::zeroed() }
    }

    pub fn freed(&self) -> Self {
        Self { generation: self.generation.wrapping_add(1), ..Self::zeroed() }
    }

    /// A clock that is not might step on every one of the host's ticks.
    pub fn is_sound(&self) -> bool {
        self.speed() <= MAX_SPEED && u32::from(self.phase) < Ticks::STEP.get()
    }

    /// The first is the main clock, which is always there.
    #[inline]
    pub fn is_in_use(&self, index: usize) -> bool {
        index == 0 || self.flags & ADDED != 0
    }

    #[inline]
    pub fn speed(&self) -> u32 {
        self.speed_difference ^ NORMAL_SPEED
    }

    pub fn set_speed(&mut self, speed: u32) {
        self.speed_difference = speed ^ NORMAL_SPEED;
    }

    /// The most of one advance that it takes.
    #[inline]
    pub fn cap(&self) -> u32 {
        !self.cap_difference
    }

    pub fn set_cap(&mut self, cap: u32) {
        self.cap_difference = !cap;
    }

    pub fn set_hold(&mut self, hold: u8, is_held: bool) {
        self.holds = if is_held { self.holds | hold } else { self.holds & !hold };
    }

    pub fn handle(&self, index: u8, tag: HandleTag) -> Clock {
        Clock::new(index, self.generation, tag)
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.holds == 0 && self.speed() != 0
    }

    #[inline]
    pub fn has_stepped(&self) -> bool {
        self.flags & STEPPED != 0
    }

    #[inline]
    pub fn pace(&self) -> Pace {
        Pace { speed: self.speed(), carried: self.carried }
    }

    /// When in an advance that has used `elapsed` the clock read `ticks` less than it does now.
    #[inline]
    pub fn time_ago(&self, ticks: u32, elapsed: u32) -> u32 {
        elapsed.min(self.cap()).saturating_sub(self.pace().outer_since(ticks))
    }

    /// The host's ticks until it has moved by `ticks`, unless it will not in an advance that has used `elapsed`.
    #[inline]
    pub fn time_until(&self, ticks: u64, elapsed: u32) -> Option<u32> {
        Some(self.pace().outer(ticks)).filter(|&time| self.is_running() && time <= self.cap().saturating_sub(elapsed))
    }

    /// The time of something that has always run at this speed against the clock. It wraps, and stands still at speed 0.
    #[inline]
    pub fn time_at(&self, speed: u32) -> u32 {
        if speed == NORMAL_SPEED {
            return self.now;
        }
        (scaled(self.now, speed, 0) as u32).wrapping_add(u32::from(self.epoch).wrapping_mul(speed) << 16)
    }

    /// How that time goes on from now.
    #[inline]
    pub fn pace_at(&self, speed: u32) -> Pace {
        Pace { speed, carried: self.now.wrapping_mul(speed) as u16 }
    }

    /// How far into a step of its own a physics playback of this speed was when the clock had taken `steps`, in 65,536ths.
    #[inline]
    pub fn part_step(steps: u32, speed: u32) -> u32 {
        steps.wrapping_mul(speed) & 0xffff
    }

    /// The steps that have come for a physics playback with this anchor: not a pending one, until it has taken it.
    #[inline]
    pub fn steps_for(&self, anchor: u32) -> u32 {
        self.steps.wrapping_sub((self.flags & PENDING != 0 && anchor != self.steps).into())
    }

    /// [`pass`](Self::pass), leaving a step pending if the last of the host's ticks completes one.
    pub fn pass_and_hold_step(&mut self, time: u32, elapsed: u32) {
        let steps = self.steps;
        self.pass(time, elapsed);
        let is_uncut = time <= self.cap().saturating_sub(elapsed);
        if self.steps != steps && is_uncut && self.pace().outer_since(self.phase.into()) == 0 {
            self.flags |= STEPPED | PENDING;
        }
    }

    /// Whether the last of the host's ticks completed a step, in an advance that has used `elapsed`.
    #[inline]
    pub fn is_on_step(&self, elapsed: u32) -> bool {
        self.is_running() && elapsed <= self.cap() && self.pace().outer_since(self.phase.into()) == 0
    }

    pub fn release_step(&mut self) {
        self.flags &= !PENDING;
    }

    #[inline]
    pub fn ticks_to_next_step(&self) -> u32 {
        Ticks::STEP.get().wrapping_sub(self.phase.into())
    }

    /// How long the host can sleep through this many of its ticks.
    pub fn quiet_time(&self, ticks: u64) -> Quiet {
        // A capped clock would lose the rest of a longer sleep.
        if ticks <= 1 { Quiet::NOT_AT_ALL } else { Quiet::for_ticks(self.pace().outer(ticks).min(self.cap())) }
    }

    /// The ticks that it would move by in an advance of `time`.
    pub fn ticks_in(&self, time: u32) -> u32 {
        self.pace().inner(if self.holds == 0 { time.min(self.cap()) } else { 0 }) as u32
    }

    /// Moves on by `time` of an advance that has used `elapsed`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn pass(&mut self, time: u32, elapsed: u32) {
        let time = if self.holds == 0 { time.min(self.cap().saturating_sub(elapsed)) } else { 0 };
        let ticks = self.pace().inner(time) as u32;
        self.carried = self.carried.wrapping_add(time.wrapping_mul(self.speed()) as u16);
        self.pass_evenly(ticks);
    }

    /// The same at normal speed and with no cap.
    #[inline]
    pub fn pass_evenly(&mut self, ticks: u32) {
        const STEP: u32 = Ticks::STEP.get();
        self.flags &= !STEPPED;
        if self.holds != 0 {
            return;
        }
        let has_wrapped;
        (self.now, has_wrapped) = self.now.overflowing_add(ticks);
        self.epoch = self.epoch.wrapping_add(has_wrapped.into());
        let phase = ticks.wrapping_add(self.phase.into());
        let steps = wide::divide_small(phase, STEP);
        (self.steps, self.phase) = (self.steps.wrapping_add(steps), (phase - steps * STEP) as u16);
        if steps > 0 && self.stepping > 0 {
            self.flags |= STEPPED;
        }
    }
}
