//! Output and exit codes, through semihosting.

use semihosting::sys::arm_compat::sys_writec;

/// Why an image failed. The value is QEMU's exit code; QEMU's own errors are 1.
#[derive(Clone, Copy)]
pub enum Exit {
    /// The image found something wrong.
    Failed = 2,
    /// The processor faulted.
    Fault = 3,
    /// A region was too long for the instruction counter.
    CounterOverflow = 4,
    /// The stack grew into the statics.
    StackOverflow = 5,
}

/// Ends the emulation.
pub fn exit(result: Result<(), Exit>) -> ! {
    semihosting::process::exit(result.map_or_else(|exit| exit as i32, |()| 0))
}

/// Prints the line `name<TAB>number`, without the kilobytes and the panics of `core::fmt`.
pub fn report(name: &str, number: impl Into<u64>) {
    name.bytes().for_each(sys_writec);
    sys_writec(b'\t');
    print_decimal(number.into());
    sys_writec(b'\n');
}

fn print_decimal(number: u64) {
    if number >= 10 {
        print_decimal(number / 10);
    }
    sys_writec(b'0' + (number % 10) as u8);
}
