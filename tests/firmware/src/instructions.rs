//! Counts instructions, which under QEMU repeat exactly. They are not cycles.

use core::hint::black_box;

use crate::{Exit, arch};

/// The instructions that `region` executes, beyond those of an empty one.
///
/// The counter holds 4.0 million on the Cortex-M0 and 2.6 million on the M4F, so add up a long run frame by frame.
pub fn count_instructions(mut region: impl FnMut()) -> Result<u32, Exit> {
    let overhead = count_with_overhead(&mut || {})?;
    Ok(count_with_overhead(&mut region)?.saturating_sub(overhead))
}

/// One copy of this code serves all regions, so that its overhead is always the same.
#[inline(never)]
fn count_with_overhead(region: &mut dyn FnMut()) -> Result<u32, Exit> {
    arch::count(black_box(region)).ok_or(Exit::CounterOverflow)
}
