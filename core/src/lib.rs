//! An allocation-free animation core that gives the same bits on every target.
//!
//! Each module uses only those before it, and the first two are useful with no animator.
//!
//! | Module | What it has |
//! |---|---|
//! | [`math`] | The scalars `f32` and Q16.16, integer time, easings, springs, flings and bounces |
//! | [`clip`] | Keyframe and physics tracks, in banks that are read in place |
//! | [`play`] | The [`Animator`](play::Animator): channels, clocks, recipes, playbacks, events and snapshots |
//! | [`stage`] | The [`Stage`](stage::Stage) around one: nodes, scenes, animation states, sprites and gauges |
//!
//! The feature `alloc` adds animators and banks on the heap, and `defmt` logging of errors, events and handles.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

/// The crate of [`Q16`](math::Q16), at the version that this one uses.
pub use fixed;

// Each uses only those above it.
mod store;

pub mod math;

pub mod clip;

mod lanes;

mod engine;

mod motion;

pub mod play;

pub mod stage;

mod any_error;
pub use any_error::AnyError;
