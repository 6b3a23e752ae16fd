//! What timed and physics tracks share: a name, and a kind of value.

use core::marker::PhantomData;

use super::bytes::{Reader, as_text, check_text, offset_in};
use super::error::{Fault, require};
use super::rows::{Rows, check_number};
use super::{ClipKind, Flaw, PhysicsTrack, TimedTrack};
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
pub struct Track<'a, S> {
    rows: Rows<'a>,
    kind: ValueKind,
    clip: ClipKind,
    first_channel: usize,
    offset: u32,
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> Track<'a, S> {
    /// The name.
    pub fn name(&self) -> &'a str {
        as_text(self.name_bytes())
    }

    /// What the values mean.
    pub fn kind(&self) -> ValueKind {
        self.kind
    }

    /// How many components a value has.
    pub fn width(&self) -> usize {
        self.rows.heading.width.into()
    }

    /// Where the track's components lie among the channels that its clip is played on.
    pub fn channels(&self) -> core::ops::Range<usize> {
        self.first_channel..self.first_channel + self.width()
    }

    /// The keys, if the clip is a timed one.
    pub fn timed(&self) -> Option<TimedTrack<'a, S>> {
        matches!(self.clip, ClipKind::Timed { .. }).then(|| TimedTrack::new(self.rows, self.kind))
    }

    /// The keys, if the clip is a physics one.
    pub fn physics(&self) -> Option<PhysicsTrack<'a, S>> {
        match self.clip {
            ClipKind::Physics { smoothing } => Some(PhysicsTrack::new(self.rows, smoothing)),
            ClipKind::Timed { .. } => None,
        }
    }

    pub(crate) fn offset(&self) -> u32 {
        self.offset
    }

    pub(crate) fn name_bytes(&self) -> &'a [u8] {
        self.rows.name()
    }

    /// The components of the first key.
    pub(crate) fn first_values(&self) -> impl Iterator<Item = S> + use<'a, S> {
        self.rows.get(0).map_or(&[][..], |row| row.values).iter().map(|&word| bytemuck::cast(word))
    }

    pub(super) fn read(bank: &'a [u8], body: Reader<'a>, clip: ClipKind, first_channel: usize) -> Option<Self> {
        let rows = Rows::read(body)?;
        let offset = offset_in(bank, body.0).wrapping_sub(size_of::<u32>() as u32);
        Some(Self { rows, kind: rows.kind()?, clip, first_channel, offset, scalar: PhantomData })
    }

    /// The time of the last key.
    pub(crate) fn end(&self) -> u32 {
        self.rows.time(self.rows.len().wrapping_sub(1)).unwrap_or(0)
    }

    pub(super) fn check(&self, strings: usize) -> Result<(), Fault> {
        check_text(self.name_bytes())?;
        require(self.rows.heading.reserved == 0, Flaw::Unknown)?;
        require(self.rows.len() > 0, Flaw::NoKeys)?;
        require(self.kind.allows_width(self.rows.heading.width), Flaw::Width)?;
        match self.clip {
            ClipKind::Timed { duration } => TimedTrack::<S>::new(self.rows, self.kind).check(duration, strings),
            ClipKind::Physics { smoothing } => {
                require(self.kind == ValueKind::Number || self.kind.is_discrete(), Flaw::Width)?;
                PhysicsTrack::<S>::new(self.rows, smoothing).check(self.kind, strings)
            }
        }
    }
}

impl<S: Scalar> core::fmt::Debug for Track<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Track").field("name", &self.name()).field("kind", &self.kind).finish_non_exhaustive()
    }
}
