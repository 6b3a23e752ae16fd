//! Links each image with the memory map of the QEMU machine that runs its target.

use std::env;

fn main() {
    let machine = match env::var("TARGET").expect("cargo sets TARGET").as_str() {
        "thumbv6m-none-eabi" => "microbit",
        "thumbv7em-none-eabihf" => "mps2-an386",
        "riscv32imc-unknown-none-elf" => "virt",
        other => panic!("no machine runs {other}; build from this folder, or pass one of the three targets"),
    };
    // Relative to the workspace, where the linker runs, so that the output stays valid if the checkout moves.
    println!("cargo::rustc-link-search=memory/{machine}");
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    println!("cargo::rerun-if-changed=memory");
}
