//! Turning a counter into the steps that an animator advances by.

use super::Error;
use crate::math::{FineTicks, Remainder, Ticks, wide};

/// How a hardware counter counts. It goes up, and wraps to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Counter {
    pub(super) per_second: u32,
    pub(super) mask: u32,
}

impl Counter {
    /// Milliseconds, in 32 bits.
    pub const MILLIS: Self = Self { per_second: 1000, mask: u32::MAX };
    /// Microseconds, in 32 bits.
    pub const MICROS: Self = Self { per_second: 1_000_000, mask: u32::MAX };

    /// Any other, such as 32,768 a second in 24 bits.
    ///
    /// # Errors
    /// If the rate is 0, or the bits are not from 1 to 32.
    pub const fn new(per_second: u32, bits: u32) -> Result<Self, Error> {
        match (per_second, bits) {
            (1.., 1..=32) => Ok(Self { per_second, mask: u32::MAX >> (32 - bits) }),
            _ => Err(Error::Counter),
        }
    }
}

/// Turns a wrapping 32-bit counter of milliseconds or microseconds into steps, and loses no time to rounding.
///
/// It must be read at least once each time the counter wraps. To drive an animator, use a [`MainLoop`](super::MainLoop).
///
/// ```
/// use tweenlet::math::Ticks;
/// use tweenlet::play::Ticker;
///
/// let mut ticker = Ticker::millis(u32::MAX - 9);
/// assert_eq!(ticker.step(6), Some(Ticks::from_millis(16)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Ticker {
    counter: Counter,
    reading: u32,
    /// The part of a tick that is left over, times the counter's rate.
    carried: u32,
    /// The shortest average time between steps, and how late the last one came.
    interval: u32,
    lateness: u32,
}

impl Ticker {
    /// A ticker for a counter of milliseconds that reads `now`.
    pub const fn millis(now: u32) -> Self {
        Self::of(Counter::MILLIS, now)
    }

    /// A ticker for a counter of microseconds that reads `now`.
    pub const fn micros(now: u32) -> Self {
        Self::of(Counter::MICROS, now)
    }

    /// Gives at most this many steps a second on average. 0 is no limit.
    #[must_use]
    pub const fn max_rate(self, per_second: u32) -> Self {
        Self { interval: Self::interval_of(per_second), ..self }
    }

    /// The time since the last step, up to [`Ticks::MAX`]. `None` if that is too soon for the rate, in which case
    /// the time goes into the next step.
    pub fn step(&mut self, now: u32) -> Option<Ticks> {
        let scaled = wide::multiply(self.counts_since(now), Ticks::PER_SECOND) + u64::from(self.carried);
        let ticks = wide::divide(scaled, self.counter.per_second);
        let lateness = ticks.saturating_add(self.lateness).checked_sub(self.interval)?;
        // Counting from when the step was due keeps the average rate; after a stall, steps do not bunch up.
        self.lateness = if lateness < self.interval { lateness } else { 0 };
        let whole = ticks.wrapping_mul(self.counter.per_second);
        (self.reading, self.carried) = (now, if ticks == u32::MAX { 0 } else { (scaled as u32).wrapping_sub(whole) });
        Some(Ticks::new(ticks))
    }

    pub(super) const fn of(counter: Counter, now: u32) -> Self {
        Self { counter, reading: now, carried: 0, interval: 0, lateness: 0 }
    }

    pub(super) const fn interval_of(per_second: u32) -> u32 {
        match Ticks::PER_SECOND.checked_div(per_second) {
            Some(interval) => interval,
            None => 0,
        }
    }

    pub(super) fn counter(&self) -> Counter {
        self.counter
    }

    pub(super) fn carried(&self) -> u32 {
        self.carried
    }

    pub(super) fn counts_since(&self, now: u32) -> u32 {
        now.wrapping_sub(self.reading) & self.counter.mask
    }
}

/// Keeps a time for tests and offline rendering, which step by an amount or to an instant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ManualTicker {
    now: u64,
    remainder: Remainder,
}

impl ManualTicker {
    /// A ticker at time 0.
    pub const fn new() -> Self {
        Self { now: 0, remainder: Remainder::NONE }
    }

    /// The time, in ticks.
    pub const fn now(&self) -> u64 {
        self.now
    }

    /// Moves on by `step`, and returns it.
    pub fn step_by(&mut self, step: Ticks) -> Ticks {
        self.now = self.now.saturating_add(step.get().into());
        step
    }

    /// The whole ticks to step by for a step of any length, as [`Animator::carry`](super::Animator::carry) gives them.
    #[doc(hidden)]
    pub fn carry(&mut self, step: FineTicks) -> Ticks {
        self.remainder.carry(step)
    }

    /// Moves on to `time`, and returns the step. `None`, and no move, if that is past or over [`Ticks::MAX`] away.
    pub fn step_to(&mut self, time: u64) -> Option<Ticks> {
        let step = u32::try_from(time.checked_sub(self.now)?).ok()?;
        self.remainder = Remainder::NONE;
        Some(self.step_by(Ticks::new(step)))
    }
}
