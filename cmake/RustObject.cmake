# Has Cargo compile the C ABI to one object file, and sets the variable named by `result` to its path.
#
# Rust's own archive would bring a memcpy, a sinf and float routines that silently replace the C toolchain's, and a
# panic handler that clashes with any other Rust library's. After link-time optimisation the object defines only twl_
# names, and leaves those routines to the toolchain.
function(tweenlet_rust_object result)
    find_program(TWEENLET_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
    if(NOT TWEENLET_CARGO)
        message(FATAL_ERROR "Building Tweenlet needs cargo. Install Rust, or use a release folder: see docs/release.md.")
    endif()

    set(features "")
    if(TWEENLET_F32)
        list(APPEND features --features=f32)
    endif()
    if(TWEENLET_Q16)
        list(APPEND features --features=q16)
    endif()
    if(NOT features)
        message(FATAL_ERROR "Tweenlet needs TWEENLET_F32, TWEENLET_Q16 or both.")
    endif()

    set(target "")
    # On Windows, Rust's own target is usually MSVC's, which MinGW cannot link.
    if(TWEENLET_RUST_TARGET OR CMAKE_CROSSCOMPILING OR MINGW)
        tweenlet_rust_target(TWEENLET_RUST_TARGET)
        set(target --target=${TWEENLET_RUST_TARGET})
    endif()

    file(WRITE "${PROJECT_BINARY_DIR}/rust-target.txt" "${TWEENLET_RUST_TARGET}") # For Pack.cmake.

    # It is optimised in a debug build too, as only that leaves one object.
    set(profile c)
    if(CMAKE_BUILD_TYPE STREQUAL "MinSizeRel" OR TWEENLET_RUST_TARGET MATCHES "-none")
        set(profile c-small)
    endif()

    # Cargo emits the object only when it compiles, so the two are kept together, under a name for each variant.
    string(MD5 variant "${PROJECT_SOURCE_DIR} ${features} ${target} ${profile}")
    set(emitted "${TWEENLET_CARGO_DIR}/tweenlet-${variant}.o")
    set(object "${PROJECT_BINARY_DIR}/tweenlet${CMAKE_C_OUTPUT_EXTENSION}")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/src/*.rs ffi/src/*.rs x86/src/*.rs)
    file(CONFIGURE OUTPUT variant.txt CONTENT "${variant}")
    add_custom_command(
        OUTPUT "${object}"
        COMMAND "${TWEENLET_CARGO}" rustc --locked --package=tweenlet-ffi --crate-type=staticlib --profile=${profile}
                --no-default-features ${features} ${target} "--target-dir=${TWEENLET_CARGO_DIR}"
                -- "--emit=obj=${emitted}"
        COMMAND "${CMAKE_COMMAND}" -E copy "${emitted}" "${object}"
        DEPENDS ${sources} Cargo.lock Cargo.toml core/Cargo.toml ffi/Cargo.toml x86/Cargo.toml
                "${PROJECT_BINARY_DIR}/variant.txt"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        COMMENT "Compiling Tweenlet with Cargo"
        VERBATIM USES_TERMINAL)
    set_source_files_properties("${object}" PROPERTIES EXTERNAL_OBJECT ON)
    set(${result} "${object}" PARENT_SCOPE)
endfunction()
