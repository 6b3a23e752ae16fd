//! The animator through its public API, in both scalars.

#[macro_use]
mod support;
mod random;

mod bad_input;
mod bindings;
mod capacity;
mod chains;
mod clocks;
mod control;
mod drivers;
mod event_mask;
mod events;
mod followers;
mod guarantees;
mod handovers;
mod known_faults;
mod limits;
mod main_loop;
mod model;
mod moves;
mod nested_clocks;
mod ownership;
mod physics_clips;
mod plain_values;
mod recipes;
mod reload;
mod springs;
mod timed_clips;
