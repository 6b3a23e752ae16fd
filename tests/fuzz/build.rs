//! Compiles the C side of `c_calls`, once for each scalar.

fn main() {
    for path in ["src/c_calls.c", "src/c_arguments.h", "src/c_poses.h", "../c/support.h", "../../include/tweenlet.h"] {
        println!("cargo::rerun-if-changed={path}");
    }
    for scalar in ["F32", "Q16"] {
        let mut build = cc::Build::new();
        build.file("src/c_calls.c").includes(["../../include", "../c"]).define(&format!("SCALAR_{scalar}"), None);
        build.std("c99").warnings_into_errors(true).compile(&format!("c_calls_{scalar}"));
    }
}
