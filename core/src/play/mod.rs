//! The [`Animator`], which plays clips and recipes on channels as its clocks advance.

mod error;
mod feature;
mod handle;
mod host;
mod misfit;
mod timeline;

mod lanes;
mod state;

mod options;
mod recipe;

mod engine;

mod animator;
mod event;
mod memory;
mod status;
mod ticker;

pub use animator::Animator;
pub(crate) use animator::{Activity, Advance, Link, Room};
pub(crate) use engine::{Validity, clip_words, crc_of, holds};
pub use error::{Error, Resource};
pub use event::{ActionId, CancelReason, CueId, Event, EventKind, Notice};
pub use feature::Feature;
pub(crate) use handle::HandleTag;
pub use handle::{Channel, Clock, Playback};
pub use host::Host;
pub use memory::{ArrayAnimator, Arrays, Memory, SliceAnimator, Slices};
#[cfg(feature = "alloc")]
pub use memory::{VecAnimator, Vectors};
pub use misfit::Misfit;
pub use options::{Options, Policy};
pub use recipe::{Goal, GoalList, MAX_DEPTH, MAX_STEPS_AND_GOALS, Step, StepList};
pub use state::Capacity;
pub(crate) use state::IS_COMPACT;
pub use status::{ClockStatus, PlaybackState, Status, StopAt, Wake};
pub use ticker::{ManualTicker, Ticker};
