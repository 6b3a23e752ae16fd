//! What a caller asks of a sprite, and is told.

use crate::clip::Clip;
use crate::math::{Scalar, Ticks};

/// A request for a sprite to show a clip.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Request<'a> {
    pub(super) names: &'a [&'a str],
    pub(super) lifetime: Option<Ticks>,
    pub(super) priority: Option<i16>,
}

impl<'a> Request<'a> {
    /// For the first of these clips that the sprite has, at the clip's priority, for the length of one pass.
    pub const fn new(names: &'a [&'a str]) -> Self {
        Self { names, lifetime: None, priority: None }
    }

    /// Sets how long it stays in the queue, seen or not: up to 8.2 hours. A short time cuts the clip off, and a long
    /// one lets it loop or hold.
    pub const fn lifetime(self, lifetime: Ticks) -> Self {
        Self { lifetime: Some(lifetime), ..self }
    }

    /// Keeps it in the queue until it is removed.
    pub const fn forever(self) -> Self {
        self.lifetime(Ticks::MAX)
    }

    /// Overrides the clip's priority.
    pub const fn priority(self, priority: i16) -> Self {
        Self { priority: Some(priority), ..self }
    }
}

/// What became of a [`Request`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RequestOutcome {
    /// The clip has joined the queue, at its first frame.
    Queued,
    /// It was in the queue. It goes on, for the longer of the two lifetimes.
    Extended,
    /// Another clip has that priority and stays, or the lifetime was zero.
    Ignored,
}

/// What a sprite is showing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SpriteStatus<'a, S: Scalar> {
    /// The clip.
    pub clip: Clip<'a, S>,
    /// How far into a pass it is.
    pub time: Ticks,
    /// Whether it does not loop, and has reached its last picture.
    pub is_finished: bool,
}
