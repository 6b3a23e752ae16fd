//! The [`Animator`], which plays clips and recipes on channels as its clocks advance.

mod ahead;
mod animator;
mod backstage;
mod banks;
mod channels;
mod clocks;
mod drafts;
mod growth;
mod limits;
mod main_loop;
mod memory;
mod options;
mod playbacks;
mod poses;
mod reload;
mod snapshot;
mod step;
mod stored;
mod ticker;

pub use animator::Animator;
pub(crate) use backstage::{Room, clip_words};
pub(crate) use drafts::Draft;
#[doc(hidden)]
pub use main_loop::Schedule;
pub use main_loop::{Animate, MainLoop};
pub use memory::{ArrayAnimator, Arrays, Memory, SliceAnimator, Slices};
#[cfg(feature = "alloc")]
pub use memory::{VecAnimator, Vectors};
pub use poses::{LayerOptions, Pose, PoseOptions};
pub use ticker::{Counter, ManualTicker, Ticker};

pub use crate::engine::{
    ActionId, CancelReason, Capacity, Channel, Clock, ClockStatus, CueId, Error, Event, EventKind, EventMask, Host,
    Misfit, Notice, Options, Playback, PlaybackState, Policy, Resource, Status, StopAt, Wake,
};
pub(crate) use crate::engine::{Activity, Advance, Until, Validity, crc_of, holds};
#[doc(hidden)]
pub use crate::engine::{Code as EventCode, PackedEvent};
pub(crate) use crate::motion::pose::Clips;
pub use crate::motion::pose::{MAX_BLEND_CLIPS, RootMotion};
pub use crate::motion::recipe::{Goal, GoalList, MAX_DEPTH, MAX_STEPS_AND_GOALS, Step, StepList};
