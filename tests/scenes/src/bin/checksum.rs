//! Prints the checksum of a scene: `checksum [--flush-to-zero] BANK [LABEL]`.

use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1).peekable();
    if arguments.next_if_eq("--flush-to-zero").is_some() {
        flush_to_zero()?;
    }
    let bank = fs::read(arguments.next().ok_or("usage: checksum [--flush-to-zero] BANK [LABEL]")?)?;
    let label = arguments.next().unwrap_or_default();
    println!("{}", scenes::checksum(&bank, &label).ok_or("the scene was refused a call")?);
    Ok(())
}

/// Has subnormal operands and results count as zero, as game engines do.
fn flush_to_zero() -> Result<(), &'static str> {
    // SAFETY: it only sets MXCSR to its default plus FTZ and DAZ. Rust assumes the default, so floats may come out
    // otherwise than it expects: that is what this mode is there to detect.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::asm!("ldmxcsr [{}]", in(reg) &0x9fc0_u32);
    }
    let is_flushed = (std::hint::black_box(f32::MIN_POSITIVE) / 2.0).to_bits() == 0;
    is_flushed.then_some(()).ok_or("this target does not flush to zero")
}
