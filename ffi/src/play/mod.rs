//! The animator.

pub mod adder;
mod host;
mod spring_cache;

// The header declares functions in this order.
pub mod head;

pub mod memory;

pub mod animator;

pub mod snapshot;

pub mod main_loop;

pub mod banks;

pub mod channels;

pub mod clocks;

pub mod bindings;

pub mod options;

pub mod recipe;

pub mod playbacks;

pub mod single;

pub mod events;

pub mod poses;

pub use recipe::step;
