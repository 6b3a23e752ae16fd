//! Keeping an animator in step with a hardware counter.

use core::ops::Deref;

use super::{Counter, Ticker, Wake};
use crate::math::{Ticks, wide};

/// A call sooner than this after the last shares its instant, so that motions which are started together stay together.
const SAME_INSTANT: u32 = Ticks::from_millis(1).get();

/// What a [`MainLoop`] moves on: an [`Animator`](super::Animator), a [`Stage`](crate::stage::Stage), or a type of your own
/// that holds one.
pub trait Animate {
    /// As [`Animator::advance`](super::Animator::advance).
    fn advance(&mut self, time: Ticks);

    /// The same, but what changes is left for [`changed`](super::Animator::changed) to report after the next `advance`.
    fn advance_between_frames(&mut self, time: Ticks);

    /// As [`Animator::next_wake`](super::Animator::next_wake).
    fn next_wake(&self) -> Wake;
}

/// Keeps an animator or a stage in step with a counter, and says how long to sleep.
///
/// It lends what it holds for changing only when it is given the counter's reading. So a motion that is started after a
/// sleep, or after slow work, begins at its beginning. For reading, it dereferences. Time starts with the first reading.
///
/// ```
/// use tweenlet::math::Ticks;
/// use tweenlet::play::{Counter, MainLoop, Step, VecAnimator};
///
/// let mut main = MainLoop::new(VecAnimator::<f32>::new(), Counter::MILLIS);
/// let x = main.at(0).add_channel(0.0)?;
/// main.frame(0);
/// assert_eq!(main.sleep_time(0), None);
///
/// // A button ends the sleep, a minute later.
/// main.at(60_000).play(Step::to(x, 100.0).over(Ticks::from_millis(200)))?;
/// main.frame(60_050);
/// assert_eq!((main.value(x)?, main.sleep_time(60_055)), (25.0, Some(12)));
/// # Ok::<(), tweenlet::play::Error>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct MainLoop<A> {
    schedule: Schedule,
    animator: A,
}

impl<A: Animate> MainLoop<A> {
    /// A loop of 60 frames a second.
    #[inline(always)]
    pub const fn new(animator: A, counter: Counter) -> Self {
        Self { schedule: Schedule::new(counter), animator }
    }

    /// Sets how many frames a second it asks for while something moves. At 0 it never sleeps then.
    pub const fn set_frame_rate(&mut self, per_second: u32) {
        self.schedule.set_frame_rate(per_second);
    }

    /// Catches up with the counter, and lends the animator to play or change something.
    pub fn at(&mut self, now: u32) -> &mut A {
        self.schedule.catch_up(&mut self.animator, now);
        &mut self.animator
    }

    /// Advances to the counter, and lends the animator to read its events and draw.
    pub fn frame(&mut self, now: u32) -> &mut A {
        self.animator.advance(self.schedule.frame(now));
        &mut self.animator
    }

    /// The counts from `now` until the next [`frame`](Self::frame) is due, or `None` if nothing is left to happen.
    ///
    /// It is at most half of the counter's period, so that no wrap is missed.
    pub fn sleep_time(&self, now: u32) -> Option<u32> {
        self.schedule.sleep_time(self.animator.next_wake(), now)
    }

    /// Gives the animator back.
    pub fn into_inner(self) -> A {
        self.animator
    }
}

impl<A> Deref for MainLoop<A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.animator
    }
}

/// A [`MainLoop`] without its animator, for a binding that keeps that elsewhere.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    ticker: Ticker,
    frame: u32,
    /// The ticks that it has caught up by since the latest frame.
    caught_up: u32,
    /// Whether something happened in that time, which has yet to be drawn or its events read.
    owes_frame: bool,
    has_started: bool,
}

impl Schedule {
    pub const fn new(counter: Counter) -> Self {
        Self {
            ticker: Ticker::of(counter, 0),
            frame: Ticks::STEP.get(),
            caught_up: 0,
            owes_frame: false,
            has_started: false,
        }
    }

    pub const fn set_frame_rate(&mut self, per_second: u32) {
        self.frame = Ticker::interval_of(per_second);
    }

    /// Advances between frames, unless the time is too little to matter.
    pub fn catch_up(&mut self, animator: &mut impl Animate, now: u32) {
        let mut moved = *self;
        let time = moved.frame(now);
        if !self.has_started {
            *self = moved;
        } else if time.get() >= SAME_INSTANT {
            (self.ticker, self.caught_up) = (moved.ticker, self.caught_up.saturating_add(time.get()));
            self.owes_frame |= match animator.next_wake() {
                Wake::NextFrame => true,
                Wake::After(quiet) => quiet <= time,
                Wake::Idle => false,
            };
            animator.advance_between_frames(time);
        }
    }

    /// The time to advance by for a frame.
    #[inline(never)]
    pub fn frame(&mut self, now: u32) -> Ticks {
        if !self.has_started {
            self.ticker = Ticker::of(self.ticker.counter(), now);
        }
        (self.has_started, self.caught_up, self.owes_frame) = (true, 0, false);
        self.ticker.step(now).unwrap_or_default()
    }

    #[inline(never)]
    pub fn sleep_time(&self, wake: Wake, now: u32) -> Option<u32> {
        let next_frame = self.frame.saturating_sub(self.caught_up);
        let ticks = match wake {
            _ if !self.has_started => return Some(0),
            Wake::After(time) if self.owes_frame => time.get().min(next_frame),
            Wake::After(time) => time.get(),
            Wake::Idle if !self.owes_frame => return None,
            Wake::NextFrame | Wake::Idle => next_frame,
        };
        let Counter { per_second, mask } = self.ticker.counter();
        let wanted = wide::multiply(ticks, per_second).saturating_sub(self.ticker.carried().into());
        let counts = wide::divide(wanted + u64::from(Ticks::PER_SECOND - 1), Ticks::PER_SECOND);
        Some(counts.min(mask / 2 + 1).saturating_sub(self.ticker.counts_since(now)))
    }
}
