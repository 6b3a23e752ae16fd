//! Cortex-M.

use core::arch::asm;

use cortex_m_rt::exception;

use crate::{Exit, exit};

/// The SysTick clock of mps2-an386, our only chip with a floating-point unit, or else of microbit.
const TICKS_PER_MICROSECOND: u32 = if cfg!(target_abi = "eabihf") { 25 } else { 16 };
/// From the runners' `-icount shift=8`.
const NANOSECONDS_PER_INSTRUCTION: u32 = 1 << 8;

const SYST_CSR: *mut u32 = 0xe000_e010_usize as _;
const SYST_RVR: *mut u32 = 0xe000_e014_usize as _;
const SYST_CVR: *mut u32 = 0xe000_e018_usize as _;
const CSR_ENABLE: u32 = 1 << 0;
const CSR_PROCESSOR_CLOCK: u32 = 1 << 2;
const CSR_REACHED_ZERO: u32 = 1 << 16;
const MAX_TICKS: u32 = (1 << 24) - 1;

/// The instructions between two readings of SysTick around `region`, unless it ran out.
pub fn count(region: &mut dyn FnMut()) -> Option<u32> {
    // SAFETY: both chips have SysTick at these addresses, and nothing else uses it.
    let (start, end, status) = unsafe {
        SYST_RVR.write_volatile(MAX_TICKS);
        SYST_CVR.write_volatile(0); // Reloads the counter, and clears CSR_REACHED_ZERO.
        SYST_CSR.write_volatile(CSR_ENABLE | CSR_PROCESSOR_CLOCK);
        let start = SYST_CVR.read_volatile();
        region();
        (start, SYST_CVR.read_volatile(), SYST_CSR.read_volatile())
    };
    (status & CSR_REACHED_ZERO == 0).then(|| instructions_in(start.wrapping_sub(end) & MAX_TICKS))
}

/// An instruction lasts four ticks or more, so rounding gives the exact count.
fn instructions_in(ticks: u32) -> u32 {
    // A tick of 16 MHz is 62.5 ns.
    let half_nanoseconds = ticks * (2000 / TICKS_PER_MICROSECOND);
    (half_nanoseconds + NANOSECONDS_PER_INSTRUCTION) / (2 * NANOSECONDS_PER_INSTRUCTION)
}

/// The caller's stack pointer.
#[inline(always)]
pub fn stack_pointer() -> *mut u32 {
    let pointer;
    // SAFETY: only reads a register.
    unsafe { asm!("mov {}, sp", out(reg) pointer, options(nomem, nostack, preserves_flags)) };
    pointer
}

#[exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    exit(Err(Exit::Fault))
}
