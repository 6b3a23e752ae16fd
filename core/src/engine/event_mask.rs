//! Which events a caller wants.

use core::ops::{BitOr, Sub};

use super::queue::{Code, EventRecord};
use super::{Engine, EngineMut};
use crate::store::Access;

/// The [kinds of event](crate::play::EventKind) that an animator raises. It always raises
/// [`Dropped`](crate::play::EventKind::Dropped).
///
/// ```
/// use tweenlet::play::{EventMask, VecAnimator};
///
/// let mut anim = VecAnimator::<f32>::new();
/// anim.set_event_mask(EventMask::COMPLETED | EventMask::CUE);
/// anim.set_event_mask(EventMask::ALL - EventMask::LOOPED);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct EventMask(u16);

impl EventMask {
    /// No kind.
    pub const NONE: Self = Self(0);
    /// Every kind, those of later releases included. It is the default.
    pub const ALL: Self = Self(u16::MAX);

    /// [`Started`](crate::play::EventKind::Started).
    pub const STARTED: Self = Self(Code::STARTED.bit());
    /// [`StepEnded`](crate::play::EventKind::StepEnded).
    pub const STEP_ENDED: Self = Self(Code::STEP_ENDED.bit());
    /// [`Looped`](crate::play::EventKind::Looped).
    pub const LOOPED: Self = Self(Code::LOOPED.bit());
    /// [`Cue`](crate::play::EventKind::Cue).
    pub const CUE: Self = Self(Code::RECIPE_CUE.bit());
    /// [`ClipCue`](crate::play::EventKind::ClipCue).
    pub const CLIP_CUE: Self = Self(Code::CLIP_CUE.bit());
    /// [`Action`](crate::play::EventKind::Action). Actions are carried out with or without it.
    pub const ACTION: Self = Self(Code::ACTION.bit());
    /// [`Rested`](crate::play::EventKind::Rested).
    pub const RESTED: Self = Self(Code::RESTED.bit());
    /// [`Completed`](crate::play::EventKind::Completed).
    pub const COMPLETED: Self = Self(Code::COMPLETED.bit());
    /// [`Cancelled`](crate::play::EventKind::Cancelled).
    pub const CANCELLED: Self = Self(Code::CANCELLED.bit());
    /// [`Idle`](crate::play::EventKind::Idle). It brings `Completed` and `Cancelled` with it, since it has the time of
    /// the last of those.
    pub const IDLE: Self = Self(Code::IDLE.bit());
    /// Every event of a [stage](crate::play::EventKind::Stage).
    pub const STAGE: Self = Self(Code::STAGE.bit() | Code::STAGE_ENDING.bit());

    #[inline(always)]
    pub(crate) fn has(self, code: Code) -> bool {
        u32::from(self.0) >> code.index() & 1 != 0
    }
}

impl Default for EventMask {
    fn default() -> Self {
        Self::ALL
    }
}

impl BitOr for EventMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for EventMask {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl<A: Access> Engine<'_, A> {
    #[inline(always)]
    pub fn unwanted_events(&self) -> EventMask {
        EventMask(self.clocks.first().map_or(0, |main| main.unwanted_events))
    }
}

impl EngineMut<'_> {
    pub fn set_event_mask(&mut self, mask: EventMask) {
        let mask = if mask.has(Code::IDLE) { mask | EventMask::COMPLETED | EventMask::CANCELLED } else { mask };
        self.clocks.first_mut().into_iter().for_each(|main| main.unwanted_events = !mask.0);
    }

    /// Queues an event, if it is wanted.
    #[inline(always)]
    pub fn raise(&mut self, code: Code, event: impl FnOnce(&Self) -> EventRecord) {
        if !self.unwanted_events().has(code) {
            let event = event(self);
            self.queue.push(event);
        }
    }
}
