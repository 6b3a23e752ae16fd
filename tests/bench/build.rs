//! Compiles the C side of the race between C and Rust.

fn main() {
    println!("cargo::rerun-if-changed=src/through_c.c");
    println!("cargo::rerun-if-changed=../../include/tweenlet.h");
    cc::Build::new().file("src/through_c.c").include("../../include").std("c99").compile("through_c");
}
