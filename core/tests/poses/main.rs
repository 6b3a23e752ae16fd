//! Rigs and poses through the public API, in both scalars, against a model in `f64`.

#[macro_use]
mod support;
mod model;

mod blends;
mod fades;
mod format;
mod handovers;
mod layers;
mod playing;
mod random;
mod reload;
mod root_motion;
