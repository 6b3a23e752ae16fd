//! What is seen of a channel: its value within its limits, and no change that is finer than its resolution.
//!
//! The motion behind knows nothing of either, except that a spring is cut short once it has nothing more to show.

use bytemuck::{Pod, Zeroable};

use super::capacity::Capacity;
use super::tables::Extras;
use super::{Engine, Head};
use crate::lanes::{Kernels, Law};
use crate::math::{Scalar, Segment};
use crate::store::{Access, Shared};

/// A channel's settings, as a scalar's words. Equal ends are no limits, and a resolution of 0 is none.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Limits {
    pub least: u32,
    pub most: u32,
    pub resolution: u32,
}

/// A place in a segment, and the way that time goes through it.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub law: Law,
    pub segment: &'a Segment,
    pub elapsed: u32,
    pub rising: bool,
}

/// Whether a step rounds its values before the channel gets them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    None,
    ToWholes,
}

/// The code for [`Limits`], which giving a channel either brings.
pub struct Limiter {
    /// The values within their limits, given all of an animator's words.
    pub values: for<'a> fn(&Head, &'a [u32]) -> &'a [u32],
    /// As the method of that name.
    pub level: fn(&Limits, u32) -> u32,
    /// The ticks for which a course looks like a value, up to the end of its segment. It may give too few.
    pub unseen: fn(&Kernels, &Limits, Course, u32) -> u32,
    /// Ends a segment that has just been launched with its last visible change, given the words of the [`Extras`] and its
    /// channel.
    pub shorten: fn(&Head, &[u32], usize, Law, &mut Segment, Rounding),
}

impl Limits {
    /// Those of a channel, given the words of the [`Extras`].
    #[inline(never)]
    pub fn of(extras: &[u32], capacity: &Capacity, channel: usize) -> Self {
        Extras::<Shared>::of(extras, capacity).limits.get(channel).copied().unwrap_or_default()
    }

    pub fn clamp<S: Scalar>(&self, value: u32) -> u32 {
        match S::from_word(value) {
            _ if self.least == self.most => value,
            number if number < S::from_word(self.least) => self.least,
            number if number > S::from_word(self.most) => self.most,
            _ => value,
        }
    }

    /// A word that is equal for values which look the same.
    pub fn level<S: Scalar>(&self, value: u32) -> u32 {
        self.resolve::<S>(self.clamp::<S>(value))
    }

    /// The same for a value that has been clamped.
    pub fn resolve<S: Scalar>(&self, value: u32) -> u32 {
        if self.resolution == 0 { value } else { S::from_word(value).count_of(S::from_word(self.resolution)) }
    }
}

impl Course<'_> {
    /// Where in the segment it is after some ticks.
    #[inline]
    pub fn after(&self, ticks: u32) -> u32 {
        if self.rising { self.elapsed.saturating_add(ticks) } else { self.elapsed.saturating_sub(ticks) }
    }
}

impl<A: Access> Engine<'_, A> {
    pub fn limits(&self, channel: usize) -> Limits {
        Limits::of(&self.extras, &self.head.capacity, channel)
    }
}
