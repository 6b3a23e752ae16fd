//! The C ABI. It converts arguments and errors; behaviour lives in the core.
//!
//! The conventions are at the top of `preamble.h`, and "the caller's contract" in a safety comment means those. Doc
//! comments on exported items become the header, so they speak of C.

#![no_std]
#![expect(non_camel_case_types, reason = "types have the names that C knows them by")]

#[cfg(panic = "unwind")]
extern crate std;

#[cfg(not(any(feature = "f32", feature = "q16")))]
compile_error!("choose the feature `f32`, `q16` or both");

#[macro_use]
mod export;
#[macro_use]
mod scalar;
mod pointers;

// The header declares functions in this order.
mod version;

mod sized;
mod status;
mod text;

mod math;

mod clip;

mod play;

mod stage;

/// With `std`, a panic aborts too, when it reaches an `extern "C"` function.
#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
