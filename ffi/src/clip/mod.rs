//! Banks: reading, stepping and writing them.

pub mod view;

// The header declares functions in this order.
pub mod bank;

pub mod clips;

pub mod track;

pub mod action;

pub mod timed_key;

pub mod physics_key;

pub mod keys;

pub mod cursor;

pub mod motion;

pub mod writer;

pub mod sprite;

pub mod property;

pub mod prefab;

pub mod rig;
