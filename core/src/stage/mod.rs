//! The [`Stage`]: the rules that games and device UIs build around their animations.
//!
//! | Part | What it does | Start with |
//! |---|---|---|
//! | [`Node`] | A tree of transforms, opacities and pictures, made by hand or from prefabs | [`Stage::add_node`] |
//! | [`Scene`] | A stack of scenes that change behind faders, and modals that freeze them | [`Stage::add_scene`] |
//! | [`Machine`] | Named animation states, and which may interrupt which | [`Stage::add_machine`] |
//! | [`Sprite`] | A queue of frame animations, by priority and lifetime | [`Stage::add_sprite`] |
//! | [`Gauge`] | A slider or health bar, with a logical and a displayed value | [`Stage::add_gauge`] |
//!
//! Each is usable alone. None keeps time or interpolates: they all play on the one animator, on the clock of their
//! [`Home`], and whatever is frozen is frozen by stopping its clock. A program links only the parts that it makes.

// Each group uses only those above it, and no part uses another of its group.
mod base;

mod nodes;

mod gauges;
mod scenes;
mod sprites;
mod states;

mod capacity;
mod clocks;
mod footprint;
mod inspect;
mod memory;
mod reload;
mod snapshot;

pub use base::{
    Gauge, GaugeSource, Machine, Node, Part, Question, Referee, Scene, Sprite, Stage, StageError, StageEvent, State,
    StateName, Transition,
};
pub use capacity::StageCapacity;
pub use gauges::{GaugeInput, GaugeOptions, GaugeSide};
#[cfg(feature = "alloc")]
pub use memory::VecStage;
pub use memory::{ArrayStage, SliceStage};
#[doc(hidden)]
pub use nodes::{Branch, Needs, for_each_node};
pub use nodes::{Change, Home, LayoutOptions, Offset, Picture, View};
pub use scenes::{Exit, Fader, SceneState};
pub use sprites::{Request, RequestOutcome, SpriteStatus};
pub use states::{Effect, Order, Rule};
