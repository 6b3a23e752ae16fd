//! RV32.

use core::arch::asm;

use riscv_rt::TrapFrame;

use crate::{Exit, exit};

/// The instructions between two readings of `minstret` around `region`, unless they need more than 32 bits.
pub fn count(region: &mut dyn FnMut()) -> Option<u32> {
    let start = instructions_retired();
    region();
    (instructions_retired() - start).try_into().ok()
}

/// A carry between the two reads would be missed, but it comes only once in four billion instructions.
fn instructions_retired() -> u64 {
    let (low, high): (u32, u32);
    // SAFETY: only reads counters, in machine mode.
    unsafe { asm!("csrr {}, minstret", "csrr {}, minstreth", out(reg) low, out(reg) high, options(nostack)) };
    u64::from(high) << 32 | u64::from(low)
}

/// The caller's stack pointer.
#[inline(always)]
pub fn stack_pointer() -> *mut u32 {
    let pointer;
    // SAFETY: only reads a register.
    unsafe { asm!("mv {}, sp", out(reg) pointer, options(nomem, nostack, preserves_flags)) };
    pointer
}

#[unsafe(export_name = "ExceptionHandler")]
extern "C" fn on_exception(_: &TrapFrame) -> ! {
    exit(Err(Exit::Fault))
}
