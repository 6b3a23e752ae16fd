//! Recipes: trees of steps, and the flat programs that they become when they are played.
//!
//! A playback owns its channels from the start, so every start value and length is settled then. From there on a
//! program is a pure function of time.

mod compile;
mod goal;
mod handover;
mod leaf;
mod program;
mod schedule;
mod solo;
mod step;

pub use compile::MAX_STEPS_AND_GOALS;
pub(super) use compile::{compile, exact};
pub use goal::{Goal, GoalList};
pub(super) use handover::{Handover, inherit};
use leaf::Leaf;
pub use program::MAX_DEPTH;
pub(super) use program::{Moment, Program};
pub(super) use schedule::{Outline, resolve};
pub(super) use solo::Solo;
pub use step::{Step, StepList};
