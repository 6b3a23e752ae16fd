//! Time, colours and easings.

// The header declares functions in this order.
pub mod time;

pub mod color;

pub mod curve;

pub mod easing;

pub mod factor;
