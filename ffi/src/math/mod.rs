//! Time, colours, easings, and values that move with no animator.

// The header declares functions in this order.
pub mod time;

pub mod color;

pub mod curve;

pub mod easing;

pub mod factor;

pub mod values;
