//! The animator through its public API, in both scalars.

#[macro_use]
mod support;
mod random;

mod guarantees;
mod model;
