//! Physics tracks: keys that a value is pulled, glides or falls towards, one step at a time.

mod action;
mod key;
mod link;
mod route;
mod track;

pub(crate) use action::Command;
pub use action::{Action, Argument};
pub use key::{Mode, PhysicsKey};
pub(super) use key::{arguments_in, check_keys};
pub(crate) use link::PhysicsLink;
pub use route::Leg;
pub(crate) use track::Target;
pub use track::{Motion, PhysicsTrack, Shift};

/// The largest time, jump, shift or delay, in steps: 51 days. Sums of a few of them fit 32 bits.
pub(crate) const MAX_STEPS: u32 = 1 << 28;
