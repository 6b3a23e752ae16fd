//! Measures stack use by painting the free stack, and seeing how much of the paint survives.

use core::hint::black_box;

use crate::{Exit, arch};

const PAINT: u32 = 0xc5ac_ce55;

unsafe extern "C" {
    /// The first word after the statics, from the runtime's linker script. No image has a heap.
    static mut __sheap: u32;
}

/// The bytes of stack that `region` writes to, at its deepest.
pub fn measure_stack(mut region: impl FnMut()) -> Result<u32, Exit> {
    paint_and_call(&mut region)
}

/// Never inlined, and given an opaque `region`, so that all of the region's frame lies below this one.
#[inline(never)]
fn paint_and_call(region: &mut dyn FnMut()) -> Result<u32, Exit> {
    let (bottom, top) = (&raw mut __sheap, arch::stack_pointer());

    let mut word = bottom;
    while word < top {
        // SAFETY: nothing lives between the statics and the stack pointer: these targets have no red zone, no
        // interrupt is enabled, and the optimised loop calls nothing.
        unsafe { word.write_volatile(PAINT) };
        word = word.wrapping_add(1);
    }

    black_box(region)();

    let mut deepest = bottom;
    // SAFETY: these are the words that were painted above.
    while deepest < top && unsafe { deepest.read_volatile() } == PAINT {
        deepest = deepest.wrapping_add(1);
    }
    if deepest == bottom { Err(Exit::StackOverflow) } else { Ok((top.addr() - deepest.addr()) as u32) }
}
