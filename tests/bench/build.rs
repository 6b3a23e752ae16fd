//! Compiles the C side of the race between C and Rust.

fn main() {
    println!("cargo::rerun-if-changed=src/through_c.c");
    println!("cargo::rerun-if-changed=../../include/tweenlet.h");
    let has_event_mask = if cfg!(feature = "first-release") { "0" } else { "1" };
    cc::Build::new()
        .file("src/through_c.c")
        .include("../../include")
        .define("HAS_EVENT_MASK", has_event_mask)
        .std("c99")
        .compile("through_c");
}
