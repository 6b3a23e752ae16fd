//! Points the instruction counter and the stack probe at work of a known size.

#![no_std]
#![no_main]

use core::arch::asm;
use core::hint::black_box;

use board::{Exit, count_instructions, measure_stack, report};

board::entry!(main);

fn main() -> Result<(), Exit> {
    report("instructions.nothing", count_instructions(|| {})?);
    for (name, turns) in [("instructions.1", 1), ("instructions.2", 2), ("instructions.1000001", 1_000_001)] {
        report(name, count_instructions(|| spin(turns))?);
    }
    report("stack.nothing", measure_stack(|| {})?);
    report("stack.1000", measure_stack(fill_array::<1000>)?);
    report("stack.3000", measure_stack(fill_array::<3000>)?);
    report("largest", u64::MAX);
    Ok(())
}

/// Takes two instructions a turn.
fn spin(turns: u32) {
    // SAFETY: counts down a register of its own.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("2: subs {0}, #1", "bne 2b", inout(reg) turns => _, options(nomem, nostack));
        #[cfg(target_arch = "riscv32")]
        asm!("2: addi {0}, {0}, -1", "bnez {0}, 2b", inout(reg) turns => _, options(nomem, nostack));
    }
}

fn fill_array<const BYTES: usize>() {
    black_box(&mut [1_u8; BYTES]);
}
