//! The stage.

pub mod question;

// The header declares functions in this order.
pub mod memory;

pub mod home;

pub mod nodes;

pub mod node_clips;

pub mod layout;

pub mod scenes;

pub mod states;

pub mod rules;

pub mod effect;

pub mod sprites;

pub mod gauges;

pub mod events;

pub mod poses;
