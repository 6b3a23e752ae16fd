//! What timed and physics tracks share: a name, and a kind of value.

use super::bytes::{as_text, check_text, offset_of_body, word_at};
use super::error::{Fault, require};
use super::rows::{Heading, Rows, check_number};
use super::{Clip, ClipKind, Flaw, PhysicsTrack, TimedTrack, physics, timed};
use crate::math::Scalar;

/// What a track's values mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum ValueKind {
    /// One number.
    Number = 0,
    /// From 1 to 255 numbers.
    Vector = 1,
    /// Red, green, blue and perhaps alpha, each from 0 to 1. Overshoot is clamped.
    Color = 2,
    /// A unit quaternion: x, y, z, w.
    Rotation = 3,
    /// 0 or 1.
    Bool = 4,
    /// An index into the bank's [strings](super::Bank::string).
    String = 5,
}

impl ValueKind {
    #[inline]
    pub(super) fn from_code(code: u8) -> Option<Self> {
        Some(match code {
            0 => Self::Number,
            1 => Self::Vector,
            2 => Self::Color,
            3 => Self::Rotation,
            4 => Self::Bool,
            5 => Self::String,
            _ => return None,
        })
    }

    /// Whether values step from key to key, with nothing in between.
    pub const fn is_discrete(self) -> bool {
        matches!(self, Self::Bool | Self::String)
    }

    fn allows_width(self, width: u8) -> bool {
        match self {
            Self::Number | Self::Bool | Self::String => width == 1,
            Self::Vector => width >= 1,
            Self::Color => width == 3 || width == 4,
            Self::Rotation => width == 4,
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn check_value<S: Scalar>(self, value: S, strings: usize) -> Result<(), Flaw> {
        check_number(value)?;
        let is_index_below = |limit| value.to_index().is_some_and(|index| usize::from(index) < limit);
        match self {
            Self::Number | Self::Vector => Ok(()),
            Self::Color => require(S::ZERO <= value && value <= S::ONE, Flaw::Value),
            Self::Rotation => require(S::from_index(2) > value && value.negated() < S::from_index(2), Flaw::Value),
            Self::Bool => require(is_index_below(2), Flaw::Discrete),
            Self::String => require(is_index_below(strings), Flaw::Discrete),
        }
    }
}

/// One animated property of a clip.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Track<'a, S> {
    clip: Clip<'a, S>,
    body: &'a [u8],
    first_channel: usize,
}

impl<'a, S: Copy> Track<'a, S> {
    /// The name.
    pub fn name(&self) -> &'a str {
        as_text(self.name_bytes())
    }

    /// What the values mean.
    pub fn kind(&self) -> ValueKind {
        self.rows().kind()
    }

    /// How many components a value has.
    pub fn width(&self) -> usize {
        self.body.get(core::mem::offset_of!(Heading, width)).map_or(0, |&width| width.into())
    }

    /// Where the track's components lie among the channels that its clip is played on.
    pub fn channels(&self) -> core::ops::Range<usize> {
        self.first_channel..self.first_channel.wrapping_add(self.width())
    }

    /// For the C ABI, which has no scalar here: the counts of keys, of timed keys' numbers, and of actions' arguments.
    #[doc(hidden)]
    pub fn key_counts(&self) -> [usize; 3] {
        let (rows, is_timed) = (self.rows(), self.clip.is_timed());
        let count = if is_timed { timed::numbers_in } else { physics::arguments_in };
        let sum = (0..rows.len()).fold(0, |sum: usize, key| sum.saturating_add(count(&rows, key)));
        if is_timed { [rows.len() as usize, sum, 0] } else { [rows.len() as usize, 0, sum] }
    }

    pub(crate) fn offset(&self) -> u32 {
        offset_of_body(self.clip.bank().as_bytes(), self.body)
    }

    pub(crate) fn name_bytes(&self) -> &'a [u8] {
        self.rows().name()
    }

    /// The time of the last key.
    pub(crate) fn end(&self) -> u32 {
        self.rows().end()
    }

    pub(super) fn new(clip: Clip<'a, S>, body: &'a [u8], first_channel: usize) -> Self {
        Self { clip, body, first_channel }
    }

    pub(super) fn rows(&self) -> Rows<'a> {
        Rows::read(self.body)
    }
}

impl<'a, S: Scalar> Track<'a, S> {
    /// The keys, if the clip is a timed one.
    pub fn timed(&self) -> Option<TimedTrack<'a, S>> {
        self.clip.is_timed().then(|| TimedTrack::new(self.rows(), self.clip.bank().shapes))
    }

    /// The keys, if the clip is a physics one.
    pub fn physics(&self) -> Option<PhysicsTrack<'a, S>> {
        match self.clip.kind() {
            ClipKind::Physics { smoothing } => Some(PhysicsTrack::new(self.rows(), smoothing)),
            ClipKind::Timed { .. } => None,
        }
    }
}

/// Checks the body of a track chunk.
#[cfg_attr(target_os = "none", inline(never))]
pub(super) fn check_track<S: Scalar>(body: &[u8], clip: ClipKind, strings: usize) -> Result<(), Fault> {
    let rows = Rows::read(body);
    let has_rows = body.len() >= size_of::<Heading>() && rows.len() == word_at(body.as_chunks().0, 1);
    let kind = ValueKind::from_code(rows.heading.kind).filter(|_| has_rows).ok_or(Flaw::Layout)?;
    check_text(rows.name())?;
    require(rows.heading.reserved == 0, Flaw::Unknown)?;
    require(rows.len() > 0, Flaw::NoKeys)?;
    require(kind.allows_width(rows.heading.width), Flaw::Width)?;
    match clip {
        ClipKind::Timed { duration } => timed::check_keys::<S>(&rows, duration, strings),
        ClipKind::Physics { .. } => {
            require(kind == ValueKind::Number || kind.is_discrete(), Flaw::Width)?;
            physics::check_keys::<S>(&rows, strings)
        }
    }
}

impl<S: Scalar> core::fmt::Debug for Track<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Track").field("name", &self.name()).field("kind", &self.kind()).finish_non_exhaustive()
    }
}
