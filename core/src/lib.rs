//! An allocation-free animation core that gives the same bits on every target.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod clip;
pub mod math;
pub mod play;
