//! What a test image needs on a Cortex-M0, a Cortex-M4F and an RV32 under QEMU.
//!
//! An image names its `fn main() -> Result<(), Exit>` with [`entry!`], and prints numbers with [`report`].
//! It links only if no panic can be reached, so it proves that of all the code that it calls.

#![no_std]

#[cfg_attr(target_arch = "arm", path = "arch/arm.rs")]
#[cfg_attr(target_arch = "riscv32", path = "arch/riscv.rs")]
mod arch;
mod host;
mod instructions;
mod no_panic;
mod stack;

pub use host::{Exit, exit, report};
pub use instructions::count_instructions;
pub use stack::measure_stack;

/// Runs the given `fn() -> Result<(), Exit>` at reset, and ends the emulation with its result.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        #[unsafe(export_name = "main")]
        extern "C" fn run_main() -> ! {
            $crate::exit($main())
        }
    };
}
