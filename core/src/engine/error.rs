//! Why an animator refused a call.

use core::fmt;

use super::misfit::Misfit;
use crate::math::{FlightError, RangeError};
use crate::store::NoRoom;

/// Something that an animator has a limited amount of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Resource {
    /// [`Capacity::channels`](crate::play::Capacity::channels).
    Channels,
    /// [`Capacity::playbacks`](crate::play::Capacity::playbacks).
    Playbacks,
    /// [`Capacity::clocks`](crate::play::Capacity::clocks).
    Clocks,
    /// The pool that [`Capacity::tracks`](crate::play::Capacity::tracks) and [`steps`](crate::play::Capacity::steps) size.
    Pool,
    /// The slots for banks.
    Banks,
    /// [`Capacity::flags`](crate::play::Capacity::flags).
    Flags,
    /// [`Capacity::bindings`](crate::play::Capacity::bindings).
    Bindings,
    /// [`Capacity::limits`](crate::play::Capacity::limits).
    Limits,
}

/// Why an animator refused a call. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// In whole words, so that a Cortex-M0 does not call `memcpy` to pass one on.
#[repr(u32)]
pub enum Error {
    /// There is no room for more of this.
    Full(Resource),
    /// A capacity is past its limit.
    CapacityTooLarge,
    /// A buffer is too small.
    BufferTooSmall {
        /// How many elements it must have.
        needed: usize,
    },
    /// The channel has been removed, or was never this animator's.
    StaleChannel,
    /// The playback has ended and was not kept, or was never this animator's.
    StalePlayback,
    /// The clock has been removed, or was never this animator's.
    StaleClock,
    /// The main clock cannot be removed.
    MainClock,
    /// The bank has not been added to the animator.
    UnknownBank,
    /// The host has no variable of that number.
    UnknownVariable,
    /// The clip has no label of that name.
    UnknownLabel,
    /// The clip has no track at that index.
    UnknownTrack,
    /// A value is NaN or out of range.
    Range(RangeError),
    /// A speed is negative or above 100.
    Speed,
    /// A channel is locked, or held at a higher priority, or held at all and the policy is to reject.
    Busy,
    /// The playback does not own the channel.
    NotOwner,
    /// The playback is still waiting for others to end.
    Waiting,
    /// The number of channels or values is not the clip's width.
    Width {
        /// The clip's width.
        expected: usize,
        /// How many were given.
        found: usize,
    },
    /// A recipe names a slot that the options give no channel for.
    UnboundSlot,
    /// Two tracks, goals or parallel branches would drive one channel.
    SharedChannel,
    /// Something that takes no time is to repeat for ever.
    EndlessZeroLength,
    /// An endless step is followed by another, is repeated, or is to be played from its end.
    EndlessNotLast,
    /// Steps are nested more than 8 deep.
    TooDeep,
    /// A recipe has more than 4,096 steps and goals.
    TooManySteps,
    /// A tween lasts over 8.2 hours, a move cruises for over 5, or a delay or one pass of a recipe over 16.5.
    TooLong,
    /// A recipe is malformed in a way that its builders cannot cause.
    InvalidStep,
    /// State holds no pointers, so an easing function is given through a [`Host`](crate::play::Host).
    CustomEasing,
    /// The call does not apply to this kind of playback.
    Unsupported,
    /// A snapshot is truncated or damaged.
    DamagedSnapshot,
    /// A snapshot is from another build or scalar, or has other capacities.
    ForeignSnapshot,
    /// A setting or an option does not suit what it was given to.
    Misfit(Misfit),
    /// Another bank, or another state of the machine, has the same CRC.
    SameCrc,
    /// A spring, a fling, a bounce or a move could not be made.
    Flight(FlightError),
    /// A channel's lower limit is not below its upper one.
    Limits,
    /// A channel's resolution is not above 0.
    Resolution,
    /// The pose has been removed, or was never this animator's.
    StalePose,
    /// The rig has no joint at that index.
    UnknownJoint,
    /// A counter has a rate of 0, or not from 1 to 32 bits.
    Counter,
    /// A clock would run inside itself, or the main clock inside another.
    ClockParent,
    /// Values are to be read more than a second ahead.
    TooFarAhead,
    /// A state's bank has been replaced by one that lacks its clip.
    ClipRemoved,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full(Resource::Channels) => "no room for another channel",
            Self::Full(Resource::Playbacks) => "no room for another playback",
            Self::Full(Resource::Clocks) => "no room for another clock",
            Self::Full(Resource::Pool) => "no room in the pool: the capacity needs more tracks or steps",
            Self::Full(Resource::Banks) => "no room for another bank",
            Self::Full(Resource::Flags) => "no room for another flag",
            Self::Full(Resource::Bindings) => "the capacity has no room for bindings",
            Self::Full(Resource::Limits) => "the capacity has no room for limits and resolutions",
            Self::CapacityTooLarge => "a capacity is past its limit",
            Self::BufferTooSmall { needed } => {
                return write!(f, "the buffer is too small: it needs a size of {needed}");
            }
            Self::StaleChannel => "the channel has been removed, or was never this animator's",
            Self::StalePlayback => "the playback has ended, or was never this animator's",
            Self::StaleClock => "the clock has been removed, or was never this animator's",
            Self::StalePose => "the pose has been removed, or was never this animator's",
            Self::UnknownJoint => "the rig has no such joint",
            Self::MainClock => "the main clock cannot be removed",
            Self::UnknownBank => "the bank has not been added to the animator",
            Self::UnknownVariable => "the host has no such variable",
            Self::UnknownLabel => "the clip has no such label",
            Self::UnknownTrack => "the clip has no such track",
            Self::Range(error) => return error.fmt(f),
            Self::Flight(error) => return error.fmt(f),
            Self::Speed => "a speed must be from 0 to 100",
            Self::Busy => "a channel is held by a playback that this one may not take it from",
            Self::NotOwner => "the playback does not own the channel",
            Self::Waiting => "the playback is still waiting for others to end",
            Self::Width { expected, found } => return write!(f, "the clip has {expected} channels, not {found}"),
            Self::UnboundSlot => "the recipe names a slot that was given no channel",
            Self::SharedChannel => "two tracks, goals or parallel branches would drive one channel",
            Self::EndlessZeroLength => "something that takes no time cannot repeat for ever",
            Self::EndlessNotLast => "an endless step cannot be followed, repeated or played from its end",
            Self::TooDeep => "steps are nested more than 8 deep",
            Self::TooManySteps => "the recipe has more than 4096 steps and goals",
            Self::TooLong => "a tween may last 8.2 hours, a move 5, and a delay or one pass of a recipe 16.5",
            Self::InvalidStep => "the recipe is malformed",
            Self::CustomEasing => "an easing function must be given through the animator's host",
            Self::Unsupported => "the call does not apply to this kind of playback",
            Self::DamagedSnapshot => "the snapshot is truncated or damaged",
            Self::ForeignSnapshot => "the snapshot is from another build or scalar, or has other capacities",
            Self::Misfit(misfit) => return misfit.fmt(f),
            Self::SameCrc => "another bank or state has the same CRC: change or rename one of the two",
            Self::Limits => "a channel's lower limit must be below its upper one",
            Self::Resolution => "a channel's resolution must be above 0, also once it is rounded to the scalar",
            Self::Counter => "a counter must count at least once a second, in 1 to 32 bits",
            Self::ClockParent => "a clock cannot run inside itself, nor the main clock inside another",
            Self::ClipRemoved => {
                "the state's bank has been replaced by one that lacks its clip, or all of the clip's tracks"
            }
            Self::TooFarAhead => "values can be read at most a second ahead",
        })
    }
}

impl core::error::Error for Error {}

impl From<RangeError> for Error {
    fn from(error: RangeError) -> Self {
        Self::Range(error)
    }
}

impl From<FlightError> for Error {
    fn from(error: FlightError) -> Self {
        Self::Flight(error)
    }
}

impl From<NoRoom> for Error {
    fn from(_: NoRoom) -> Self {
        Self::Full(Resource::Pool)
    }
}

impl From<Misfit> for Error {
    fn from(misfit: Misfit) -> Self {
        Self::Misfit(misfit)
    }
}

#[inline(always)]
pub(crate) fn require(holds: bool, otherwise: impl Into<Error>) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}
