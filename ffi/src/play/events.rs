//! Events, and the cues and actions that they refer to.

use core::mem::{MaybeUninit, transmute};

use tweenlet::play::{CancelReason, Clock, Event, EventCode, EventKind, EventMask, Notice, PackedEvent, Playback};
use twl_cancel_reason::*;
use twl_event_kind::*;

use crate::clip::action::twl_action;
use crate::math::time::twl_ticks;
use crate::play::head::twl_animator;
use crate::pointers::Stowed;
use crate::status::Outcome;
use crate::status::twl_status::*;
use crate::text::twl_text;

/// What an event tells of.
#[repr(u32)]
pub enum twl_event_kind {
    /// The start delay is over.
    TWL_EVENT_STARTED = 0,
    /// A step with a `tag` ended a pass.
    TWL_EVENT_STEP_ENDED = 1,
    /// `count` new passes began.
    TWL_EVENT_LOOPED = 2,
    /// A recipe reached the cue with this `tag`.
    TWL_EVENT_CUE = 3,
    /// A timed clip reached a cue, which `twl_event_name` names.
    TWL_EVENT_CLIP_CUE = 4,
    /// A physics key arrived with an action: see `twl_event_name` and `twl_event_action`.
    TWL_EVENT_ACTION = 5,
    /// Every track of a physics clip has come to rest. A goto wakes it.
    TWL_EVENT_RESTED = 6,
    /// The playback reached its end, or was finished.
    TWL_EVENT_COMPLETED = 7,
    /// The playback ended early, for this `reason`.
    TWL_EVENT_CANCELLED = 8,
    /// The last playback on this `clock` ended.
    TWL_EVENT_IDLE = 9,
    /// Something happened on a stage, which `twl_event_stage` tells.
    TWL_EVENT_STAGE = 10,
    /// The queue was full, and `count` events were lost. It comes before those that were kept. The endings of
    /// playbacks and of a stage's states are lost only when nothing else is left to give way.
    TWL_EVENT_DROPPED = 11,
}

fn mask_of(bits: u32) -> EventMask {
    let kinds = [
        (TWL_EVENT_STARTED, EventMask::STARTED),
        (TWL_EVENT_STEP_ENDED, EventMask::STEP_ENDED),
        (TWL_EVENT_LOOPED, EventMask::LOOPED),
        (TWL_EVENT_CUE, EventMask::CUE),
        (TWL_EVENT_CLIP_CUE, EventMask::CLIP_CUE),
        (TWL_EVENT_ACTION, EventMask::ACTION),
        (TWL_EVENT_RESTED, EventMask::RESTED),
        (TWL_EVENT_COMPLETED, EventMask::COMPLETED),
        (TWL_EVENT_CANCELLED, EventMask::CANCELLED),
        (TWL_EVENT_IDLE, EventMask::IDLE),
        (TWL_EVENT_STAGE, EventMask::STAGE),
    ];
    kinds
        .into_iter()
        .fold(EventMask::NONE, |mask, (kind, own)| if bits >> kind as u32 & 1 != 0 { mask | own } else { mask })
}

/// Why a playback ended early.
#[repr(u32)]
pub enum twl_cancel_reason {
    /// It did not.
    TWL_REASON_NONE = 0,
    /// `twl_cancel` was called.
    TWL_REASON_CANCELLED = 1,
    /// `twl_stop` was called.
    TWL_REASON_STOPPED = 2,
    /// Another playback took its channels.
    TWL_REASON_REPLACED = 3,
    /// The caller wrote one of its channels, or the variable bound to one.
    TWL_REASON_OVERWRITTEN = 4,
    /// The variable bound to one of its channels is gone.
    TWL_REASON_UNAVAILABLE = 5,
    TWL_REASON_CHANNEL_REMOVED = 6,
    /// Its clock was cleared or removed.
    TWL_REASON_CLOCK_CLEARED = 7,
    TWL_REASON_BANK_REMOVED = 8,
    /// Its wait ended, but it could not have its channels.
    TWL_REASON_REFUSED = 9,
    /// A playback that it waited for was cancelled.
    TWL_REASON_LEADER_CANCELLED = 10,
    /// Its bank was replaced by one that has no clip of that name and kind, or none of the clip's tracks.
    TWL_REASON_CLIP_REMOVED = 11,
}

impl From<Option<CancelReason>> for twl_cancel_reason {
    fn from(reason: Option<CancelReason>) -> Self {
        match reason {
            None => TWL_REASON_NONE,
            Some(CancelReason::Stopped) => TWL_REASON_STOPPED,
            Some(CancelReason::Replaced) => TWL_REASON_REPLACED,
            Some(CancelReason::Overwritten) => TWL_REASON_OVERWRITTEN,
            Some(CancelReason::Unavailable) => TWL_REASON_UNAVAILABLE,
            Some(CancelReason::ChannelRemoved) => TWL_REASON_CHANNEL_REMOVED,
            Some(CancelReason::ClockCleared) => TWL_REASON_CLOCK_CLEARED,
            Some(CancelReason::BankRemoved) => TWL_REASON_BANK_REMOVED,
            Some(CancelReason::Refused) => TWL_REASON_REFUSED,
            Some(CancelReason::LeaderCancelled) => TWL_REASON_LEADER_CANCELLED,
            Some(CancelReason::ClipRemoved) => TWL_REASON_CLIP_REMOVED,
            Some(_) => TWL_REASON_CANCELLED,
        }
    }
}

/// Something that happened. The fields that its kind does not mention are 0.
#[repr(C)]
pub struct twl_event {
    /// A `twl_event_kind`.
    kind: u32,
    /// How far into the advance. It is 0 for what any other call caused.
    time: twl_ticks,
    playback: Playback,
    tag: u32,
    count: u32,
    /// A `twl_cancel_reason`.
    reason: u32,
    clock: Clock,
    opaque: [MaybeUninit<u64>; 3],
}

// SAFETY: the stamp is this type's alone.
unsafe impl Stowed for PackedEvent {
    const STAMP: u32 = u32::from_le_bytes(*b"twlE");
}

impl twl_event {
    #[inline(always)]
    fn new(packed: PackedEvent) -> Self {
        let kind = match packed.code {
            EventCode::STARTED => TWL_EVENT_STARTED,
            EventCode::STEP_ENDED => TWL_EVENT_STEP_ENDED,
            EventCode::LOOPED => TWL_EVENT_LOOPED,
            EventCode::RECIPE_CUE => TWL_EVENT_CUE,
            EventCode::CLIP_CUE => TWL_EVENT_CLIP_CUE,
            EventCode::ACTION => TWL_EVENT_ACTION,
            EventCode::RESTED => TWL_EVENT_RESTED,
            EventCode::IDLE => TWL_EVENT_IDLE,
            EventCode::STAGE | EventCode::STAGE_ENDING => TWL_EVENT_STAGE,
            EventCode::COMPLETED => TWL_EVENT_COMPLETED,
            EventCode::CANCELLED => TWL_EVENT_CANCELLED,
            _ => TWL_EVENT_DROPPED,
        } as u32;
        // With a mask for each field, there is no branch to copy the others in.
        let mask = |kinds: u32| (kinds >> kind & 1).wrapping_neg();
        let bit = |kind: twl_event_kind| 1 << kind as u32;
        const { assert!(TWL_REASON_CLIP_REMOVED as u32 == CancelReason::ClipRemoved as u32 + 1) };
        Self {
            kind,
            time: packed.time.get(),
            playback: if kind == TWL_EVENT_STAGE as u32 { Playback::default() } else { packed.playback },
            tag: packed.data & mask(bit(TWL_EVENT_STEP_ENDED) | bit(TWL_EVENT_CUE)),
            count: packed.data & mask(bit(TWL_EVENT_LOOPED) | bit(TWL_EVENT_DROPPED)),
            reason: packed.data.wrapping_add(1) & mask(bit(TWL_EVENT_CANCELLED)),
            // SAFETY: a clock is any 32 bits.
            clock: unsafe { transmute::<u32, Clock>(packed.data & mask(bit(TWL_EVENT_IDLE))) },
            opaque: packed.stow(),
        }
    }

    fn detail(&self) -> Outcome<EventKind> {
        PackedEvent::unstow(&self.opaque).map(|&packed| Event::from(packed).kind)
    }

    pub fn notice(&self) -> Outcome<Notice> {
        if let EventKind::Stage(notice) = self.detail()? { Ok(notice) } else { Err(TWL_UNSUPPORTED) }
    }
}

export!(
    /// Takes the oldest event off the queue, or returns `TWL_NOTHING`. The events of one advance come in order of
    /// time, then of play, then of track. Anything may be played or cancelled between calls.
    fn twl_next_event(animator: &mut twl_animator, event: Out<twl_event>) -> Outcome {
        event.put(twl_event::new(animator.body_mut()?.untyped_mut().next_packed_event().ok_or(TWL_NOTHING)?))
    }

    /// Sets the kinds of event that are raised from now on: the `TWL_EVENT_BIT` of each, or `TWL_ALL_EVENTS`. The others
    /// take no room in the queue, and a loop that raises nothing is quicker. `TWL_EVENT_IDLE` brings the two endings
    /// with it, and `TWL_EVENT_DROPPED` is always raised. A snapshot holds the mask.
    fn twl_set_event_mask(animator: &mut twl_animator, mask: u32) -> Outcome {
        animator.untyped_mut()?.set_event_mask(mask_of(mask));
        Ok(())
    }

    /// How many events have been dropped because the queue was full, since this was last called. On a
    /// microcontroller it saturates at 65,535, as the count of a `TWL_EVENT_DROPPED` does.
    fn twl_take_dropped_events(animator: &mut twl_animator, count: Out<u32>) -> Outcome {
        count.put(animator.body_mut()?.untyped_mut().take_dropped_events())
    }

    /// The name of an event's clip cue or action, while the animator has its bank.
    fn twl_event_name(animator: &twl_animator, event: &twl_event, name: Out<twl_text>) -> Outcome {
        let animator = animator.untyped()?;
        let text = match event.detail()? {
            EventKind::ClipCue(cue) => animator.cue_name(cue),
            EventKind::Action(action) => animator.action(action).map(|action| action.name()),
            _ => return Err(TWL_UNSUPPORTED),
        };
        name.put(text.ok_or(TWL_UNKNOWN_BANK)?.into())
    }

    /// An event's action, while the animator has its bank.
    fn twl_event_action(animator: &twl_animator, event: &twl_event, action: Out<twl_action>) -> Outcome {
        let EventKind::Action(id) = event.detail()? else { return Err(TWL_UNSUPPORTED) };
        action.put(
            either!(animator.any()?, |animator| animator.action(id).map(twl_action::new)).ok_or(TWL_UNKNOWN_BANK)?,
        )
    }
);
