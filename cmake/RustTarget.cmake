# Sets the variable named by `result` to TWEENLET_RUST_TARGET, or else to the Rust target that suits the C compiler.
# Further arguments are compiler flags that CMake's variables do not hold.
function(tweenlet_rust_target result)
    if(TWEENLET_RUST_TARGET)
        set(${result} "${TWEENLET_RUST_TARGET}" PARENT_SCOPE)
        return()
    endif()

    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}")
    if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES "Clang")
        list(APPEND flags "--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
    if(CMAKE_SYSROOT)
        list(APPEND flags "--sysroot=${CMAKE_SYSROOT}")
    endif()

    # Generator expressions have no value yet, and options other than the machine's may need files that come later.
    get_directory_property(options COMPILE_OPTIONS)
    string(GENEX_STRIP "${options};${ARGN}" options)
    string(REGEX REPLACE "SHELL:| " ";" options "${options}")
    list(FILTER options INCLUDE REGEX "^(-m|--target=)")
    list(FILTER options EXCLUDE REGEX "^-mllvm$")

    execute_process(
        COMMAND "${CMAKE_C_COMPILER}" ${flags} ${options} -E "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/rust_target.h"
        OUTPUT_VARIABLE output ERROR_VARIABLE errors)
    if(NOT output MATCHES "tweenlet_target=\"([^\"]+)\"")
        message(FATAL_ERROR "Tweenlet cannot tell its target from the C compiler. Put the chip's flags in CMAKE_C_FLAGS "
                            "or add_compile_options, or set TWEENLET_RUST_TARGET. The compiler said:\n${errors}")
    endif()
    message(STATUS "Tweenlet's target: ${CMAKE_MATCH_1}")
    set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()
