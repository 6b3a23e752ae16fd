//! Links a board's image with the `memory.x` in its folder.

fn main() {
    // Relative to the workspace, where the linker runs, so that the output stays valid if the checkout moves.
    println!("cargo::rustc-link-search={}", env!("CARGO_PKG_NAME"));
    println!("cargo::rustc-link-arg-bins=--nmagic");
    // Generic code leaves functions that differ only in name.
    println!("cargo::rustc-link-arg-bins=--icf=all");
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    println!("cargo::rustc-link-arg-bins=-Tdefmt.x");
    println!("cargo::rerun-if-changed=memory.x");
}
