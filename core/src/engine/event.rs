//! What an animator tells its caller.

use super::handle::{Clock, HandleTag, Playback};
use super::queue::{Code, EventRecord};
use crate::math::Ticks;

/// Something that happened. The events of one advance come in order of time, then of play, then of track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// To which playback. It is the default, no playback, for a clock, a stage or a loss.
    pub playback: Playback,
    /// How far into the advance. It is zero for what any other call caused.
    pub time: Ticks,
}

/// What an [`Event`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EventKind {
    /// The start delay is over.
    Started,
    /// A [tagged](crate::play::Step::tag) step ended a pass.
    StepEnded {
        /// The tag.
        tag: u32,
    },
    /// New passes began. The event has the time of the last.
    Looped {
        /// How many.
        count: u32,
    },
    /// A recipe reached a [cue](crate::play::Step::cue).
    Cue {
        /// The cue's tag.
        tag: u32,
    },
    /// A timed clip reached a cue, which [`Animator::cue_name`](crate::play::Animator::cue_name) names.
    ClipCue(CueId),
    /// A physics key arrived with an action, which [`Animator::action`](crate::play::Animator::action) gives.
    Action(ActionId),
    /// Every track of a physics clip has come to rest. It keeps its channels, and a goto wakes it.
    Rested,
    /// The playback reached its end, or was finished.
    Completed,
    /// The playback ended early.
    Cancelled(CancelReason),
    /// The last playback on this clock ended.
    Idle(Clock),
    /// Something happened on a stage. It converts to a [`StageEvent`](crate::stage::StageEvent).
    Stage(Notice),
    /// The queue was full, and events were lost. It takes no room, and comes before those that were kept.
    ///
    /// The endings of playbacks and of a stage's states are lost only when nothing else is left to give way.
    Dropped {
        /// How many. On a microcontroller it saturates at 65,535.
        count: u32,
    },
}

/// A stage's event, as the queue holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Notice {
    pub(crate) code: u8,
    pub(crate) is_ending: bool,
    pub(crate) subject: [u32; 2],
    pub(crate) data: u32,
}

/// Where a clip's cue lies in one of an animator's banks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CueId {
    pub(crate) bank: u8,
    pub(crate) offset: u32,
}

/// Where an action lies in one of an animator's banks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ActionId {
    pub(crate) bank: u8,
    pub(crate) offset: u32,
}

macro_rules! bits_for_bindings {
    ($($id:ident),*) => {$(
        impl $id {
            /// The id as a number, to be passed through another language.
            pub const fn to_bits(self) -> u64 {
                (self.bank as u64) << 32 | self.offset as u64
            }

            /// The inverse of [`to_bits`](Self::to_bits).
            pub const fn from_bits(bits: u64) -> Self {
                Self { bank: (bits >> 32) as u8, offset: bits as u32 }
            }
        }
    )*};
}

bits_for_bindings!(CueId, ActionId);

/// Why a playback ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum CancelReason {
    /// [`Animator::cancel`](crate::play::Animator::cancel) was called.
    Cancelled = 0,
    /// [`Animator::stop`](crate::play::Animator::stop) was called.
    Stopped = 1,
    /// Another playback took its channels.
    Replaced = 2,
    /// The host wrote one of its channels, or the variable bound to one.
    Overwritten = 3,
    /// The variable bound to one of its channels is gone.
    Unavailable = 4,
    /// One of its channels was removed.
    ChannelRemoved = 5,
    /// Its clock was cleared or removed.
    ClockCleared = 6,
    /// Its clip's bank was removed.
    BankRemoved = 7,
    /// Its wait ended, but it could not have its channels.
    Refused = 8,
    /// A playback that it waited for was cancelled.
    LeaderCancelled = 9,
    /// Its bank was replaced by one that has no clip of that name and kind, or none of the clip's tracks.
    ClipRemoved = 10,
}

impl CancelReason {
    pub(crate) fn from_code(code: u8) -> Self {
        match code {
            1 => Self::Stopped,
            2 => Self::Replaced,
            3 => Self::Overwritten,
            4 => Self::Unavailable,
            5 => Self::ChannelRemoved,
            6 => Self::ClockCleared,
            7 => Self::BankRemoved,
            8 => Self::Refused,
            9 => Self::LeaderCancelled,
            10 => Self::ClipRemoved,
            _ => Self::Cancelled,
        }
    }
}

/// An event as the queue gives it, for a binding that has no use for an enum.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct PackedEvent {
    pub code: Code,
    /// A bank, or a stage's own code.
    detail: u8,
    /// A tag, a count, a reason, an offset or a clock.
    pub data: u32,
    /// For a stage, its subject.
    pub playback: Playback,
    pub time: Ticks,
}

impl PackedEvent {
    pub(crate) fn of_loss(count: u32) -> Self {
        Self { code: Code::DROPPED, detail: 0, data: count, playback: Playback::default(), time: Ticks::ZERO }
    }

    #[inline]
    pub(crate) fn of_record(record: EventRecord, tag: HandleTag) -> Self {
        let (EventRecord { mut data, detail, .. }, code) = (record, record.code());
        let mut playback = Playback { index: record.playback as _, order: record.order }.tagged(tag);
        if code == Code::IDLE {
            (playback, data) = (Playback::default(), bytemuck::must_cast(Clock::new(detail, data as u16, tag)));
        }
        Self { code, detail, data, playback, time: Ticks::new(record.time) }
    }
}

impl From<PackedEvent> for Event {
    #[inline]
    fn from(PackedEvent { code, detail, data, mut playback, time }: PackedEvent) -> Self {
        let kind = match code {
            Code::STARTED => EventKind::Started,
            Code::STEP_ENDED => EventKind::StepEnded { tag: data },
            Code::LOOPED => EventKind::Looped { count: data },
            Code::RECIPE_CUE => EventKind::Cue { tag: data },
            Code::CLIP_CUE => EventKind::ClipCue(CueId { bank: detail, offset: data }),
            Code::ACTION => EventKind::Action(ActionId { bank: detail, offset: data }),
            Code::RESTED => EventKind::Rested,
            Code::IDLE => EventKind::Idle(bytemuck::must_cast(data)),
            Code::COMPLETED => EventKind::Completed,
            Code::CANCELLED => EventKind::Cancelled(CancelReason::from_code(data as u8)),
            Code::STAGE | Code::STAGE_ENDING => {
                let Playback { index, order } = core::mem::take(&mut playback);
                let is_ending = code == Code::STAGE_ENDING;
                EventKind::Stage(Notice { code: detail, is_ending, subject: [index, order], data })
            }
            _ => EventKind::Dropped { count: data },
        };
        Self { kind, playback, time }
    }
}
