//! The stage through its public API. A test that starts with a rule's number checks that rule of the systems that the
//! stage follows, and `models` has each of them again as plainly as it can be written.

#[macro_use]
#[allow(dead_code)]
#[path = "../animator/support.rs"]
mod support;
#[allow(dead_code)]
#[path = "../animator/random/mod.rs"]
mod random;
mod rig;
mod script;

mod actions;
mod clipping;
mod clocks;
mod crowds;
mod events;
mod gauges;
mod guarantees;
mod handles;
mod held;
mod models;
mod nodes;
mod prefabs;
mod presentation;
mod reload;
mod scene_actions;
mod scenes;
mod sprites;
mod states;
mod transforms;
