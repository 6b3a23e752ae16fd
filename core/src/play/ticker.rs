//! Turning a counter into the steps that an animator advances by.

use crate::math::{FineTicks, Remainder, Ticks, wide};

/// Turns a wrapping 32-bit counter of milliseconds or microseconds into steps, and loses no time to rounding.
///
/// It must be read at least once each time the counter wraps. A device that has slept should advance its animator
/// before it plays anything, or the new playback is given the time that was slept.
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
    counter: u32,
    /// Thousandths of a tick: in one count, and left over.
    per_count: u32,
    carried: u32,
    /// The shortest average time between steps, and how late the last one came.
    interval: u32,
    lateness: u32,
}

impl Ticker {
    /// A ticker for a counter of milliseconds that reads `now`.
    pub const fn millis(now: u32) -> Self {
        Self { counter: now, per_count: Ticks::PER_SECOND, carried: 0, interval: 0, lateness: 0 }
    }

    /// A ticker for a counter of microseconds that reads `now`.
    pub const fn micros(now: u32) -> Self {
        Self { per_count: Ticks::PER_SECOND / 1000, ..Self::millis(now) }
    }

    /// Gives at most this many steps a second on average. 0 is no limit.
    #[must_use]
    pub const fn max_rate(self, per_second: u32) -> Self {
        let interval = match Ticks::PER_SECOND.checked_div(per_second) {
            Some(interval) => interval,
            None => 0,
        };
        Self { interval, ..self }
    }

    /// The time since the last step, up to [`Ticks::MAX`]. `None` if that is too soon for the rate, in which case
    /// the time goes into the next step.
    pub fn step(&mut self, now: u32) -> Option<Ticks> {
        let thousandths = wide::multiply(now.wrapping_sub(self.counter), self.per_count) + u64::from(self.carried);
        let ticks = wide::divide(thousandths, 1000);
        let lateness = ticks.saturating_add(self.lateness).checked_sub(self.interval)?;
        // Counting from when the step was due keeps the average rate; after a stall, steps do not bunch up.
        self.lateness = if lateness < self.interval { lateness } else { 0 };
        self.carried = if ticks == u32::MAX { 0 } else { (thousandths as u32).wrapping_sub(ticks.wrapping_mul(1000)) };
        self.counter = now;
        Some(Ticks::new(ticks))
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
