//! What an animator answers when it is asked about a playback, a clock, or the time to come back.

use super::event::CancelReason;
use super::handle::{Channel, Clock};
use crate::math::{Q16, Ticks};

/// The stage that a playback is at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PlaybackState {
    /// It runs with its clock, though it may be waiting, delayed or at rest.
    Playing,
    /// It holds its channels where they are.
    Paused,
    /// It reached its end, and was kept.
    Completed,
    /// It ended early, and was kept.
    Cancelled(CancelReason),
}

/// How far a playback has got. Its own time is in ticks, and starts when its delay ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status<S> {
    /// The stage that it is at.
    pub state: PlaybackState,
    /// Whether it waits for other playbacks to end.
    pub is_waiting: bool,
    /// Whether it is a physics clip that has come to rest.
    pub is_resting: bool,
    /// Whether it runs backwards.
    pub is_reversed: bool,
    /// What is left of its start delay.
    pub delay: Ticks,
    /// Its own time, over all passes.
    pub elapsed: u64,
    /// The length of all its passes, unless it is endless or a physics clip. While it waits, springs count for nothing.
    pub duration: Option<u64>,
    /// The pass that it is in, counting from 0.
    pub pass: u32,
    /// The share of its duration that has elapsed, or of its pass if it is endless.
    pub progress: S,
    /// Its multiple of its clock's speed.
    pub speed: Q16,
    /// The clock that it plays on.
    pub clock: Clock,
}

/// A clock's settings, and what it has yet to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClockStatus {
    /// The clock that it runs inside.
    pub parent: Option<Clock>,
    /// Its multiple of that clock's time, or else of the host's.
    pub speed: Q16,
    /// The most of one advance that it takes.
    pub cap: Option<Ticks>,
    /// Whether it is paused.
    pub is_paused: bool,
    /// Whether a stage has frozen it, with the scene or modal that it belongs to, or a clock that it runs inside is paused
    /// or frozen.
    pub is_suspended: bool,
    /// How many of its playbacks have not ended.
    pub playbacks: usize,
    /// Its ticks until the last of them would end if none were paused. It is `None` if one has no end, or waits
    /// behind 64 others.
    pub remaining: Option<u64>,
}

/// Where [`Animator::stop`](crate::play::Animator::stop) leaves the channels.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum StopAt<'a, S> {
    /// Where they are.
    Current,
    /// At their values for time 0.
    Start,
    /// Where [`finish`](crate::play::Animator::finish) would.
    End,
    /// These at these values, and the rest where they are.
    Values(&'a [(Channel, S)]),
}

/// When an animator next needs to be advanced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Wake {
    /// Something is moving.
    NextFrame,
    /// No value can be seen to change, and no event comes, for this long.
    After(Ticks),
    /// Nothing happens until the next call.
    Idle,
}

/// A [`Wake`] as a number, of which the least is the earliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quiet(u32);

impl Quiet {
    pub const NOT_AT_ALL: Self = Self(0);
    pub const FOR_EVER: Self = Self(u32::MAX);

    #[inline]
    pub fn for_ticks(ticks: u32) -> Self {
        Self(ticks.min(u32::MAX - 1))
    }

    /// For something that is moving. A caller who woke for changes that are closer together would outrun any display.
    #[inline]
    pub fn beyond_a_frame(self) -> Self {
        if self.0 < Ticks::STEP.get() { Self::NOT_AT_ALL } else { self }
    }
}

impl From<Quiet> for Wake {
    #[inline]
    fn from(quiet: Quiet) -> Self {
        match quiet {
            Quiet::NOT_AT_ALL => Self::NextFrame,
            Quiet::FOR_EVER => Self::Idle,
            Quiet(ticks) => Self::After(Ticks::new(ticks)),
        }
    }
}
