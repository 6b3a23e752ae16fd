//! Goes wrong in the way that `MISTAKE` names at build time, to show that each mistake is caught.

#![no_std]
#![no_main]

use core::arch::asm;
use core::hint::{black_box, spin_loop};

use board::{Exit, count_instructions};

board::entry!(main);

/// A constant, so that the other mistakes are not linked.
const MISTAKE: &[u8] = match option_env!("MISTAKE") {
    Some(name) => name.as_bytes(),
    None => b"",
};

fn main() -> Result<(), Exit> {
    match MISTAKE {
        b"panic" => _ = black_box([1, 2, 3][black_box(0)]),
        b"fault" => undefined_instruction(),
        b"long" => _ = count_instructions(|| (0..5_000_000).for_each(|turn| _ = black_box(turn)))?,
        b"hang" => loop {
            spin_loop();
        },
        _ => return Err(Exit::Failed),
    }
    Ok(())
}

fn undefined_instruction() {
    // SAFETY: traps to the fault handler, which ends the emulation.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("udf #0");
        #[cfg(target_arch = "riscv32")]
        asm!("unimp");
    }
}
