//! The C ABI. It converts arguments and errors; behaviour lives in the core.
//!
//! The conventions are at the top of `preamble.h`, and "the caller's contract" in a safety comment means those. Doc
//! comments on exported items become the header, so they speak of C.

#![no_std]
#![expect(non_camel_case_types, reason = "types have the names that C knows them by")]

#[cfg(not(target_os = "none"))]
extern crate std;

#[macro_use]
mod export;
#[macro_use]
mod scalar;
mod pointers;

// The header declares functions in this order.
mod status;

mod time;

mod color;
mod curve;
mod easing;

mod bank;

mod animator;
mod channels;
mod clocks;
mod host;

mod options;
mod recipe;

mod playbacks;

mod events;

/// An archive must have a handler. With `std`, a panic aborts when it reaches an `extern "C"` function.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
