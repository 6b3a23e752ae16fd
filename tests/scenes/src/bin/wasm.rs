//! The scenes as a WebAssembly module, which `checksum.mjs` runs.

#![cfg_attr(target_arch = "wasm32", no_main)]

/// Room for the host to write to.
#[unsafe(no_mangle)]
extern "C" fn allocate(size: usize) -> *mut u8 {
    vec![0; size].leak().as_mut_ptr()
}

/// [`scenes::checksum`], which traps if a call is refused.
///
/// # Safety
/// Each pointer and size must be those of an allocation.
#[unsafe(no_mangle)]
unsafe extern "C" fn checksum(bank: *const u8, bank_size: usize, label: *const u8, label_size: usize) -> u32 {
    // SAFETY: promised by the caller.
    let (bank, label) =
        unsafe { (std::slice::from_raw_parts(bank, bank_size), std::slice::from_raw_parts(label, label_size)) };
    scenes::checksum(bank, str::from_utf8(label).unwrap()).unwrap()
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {}
