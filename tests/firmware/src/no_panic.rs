//! Turns a reachable panic into a link error.

unsafe extern "C" {
    /// Defined nowhere. The reference to it goes away only if the optimiser removes every path to a panic.
    safe fn a_panic_path_is_linked() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    a_panic_path_is_linked()
}
