# Packs the headers and the library for one target, for those who have no Rust. It writes tweenlet-TARGET.tar.gz here.
#
#     cmake [-DTWEENLET_RUST_TARGET=thumbv6m-none-eabi] [-DOPTION=VALUE...] -P cmake/Pack.cmake
#
# Every -D is passed on to the build. A static library needs no C compiler for its target.
cmake_minimum_required(VERSION 3.21)

set(options -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_LIBDIR=lib)
get_cmake_property(given CACHE_VARIABLES)
foreach(option IN LISTS given)
    string(REPLACE ";" "," value "${${option}}")
    list(APPEND options "-D${option}=${value}")
endforeach()

string(MD5 variant "${options}")
set(build "${CMAKE_CURRENT_BINARY_DIR}/tweenlet-${variant}.build")

function(run_cmake)
    execute_process(COMMAND "${CMAKE_COMMAND}" ${ARGV} WORKING_DIRECTORY "${build}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE "${build}")
file(MAKE_DIRECTORY "${build}")
run_cmake(-S "${CMAKE_CURRENT_LIST_DIR}/.." -B . ${options})

# Only the build knows the target, which it may have inferred from the C compiler.
file(READ "${build}/rust-target.txt" target)
if(NOT target)
    execute_process(COMMAND rustc --print host-tuple OUTPUT_VARIABLE target OUTPUT_STRIP_TRAILING_WHITESPACE
                    COMMAND_ERROR_IS_FATAL ANY)
endif()
set(name "tweenlet-${target}")
set(archive "${CMAKE_CURRENT_BINARY_DIR}/${name}.tar.gz")

run_cmake(--build . --config Release)
run_cmake(--install . --config Release --prefix "${build}/${name}")
run_cmake(-E tar czf "${archive}" "${name}")
file(REMOVE_RECURSE "${build}")
message(STATUS "Packed ${archive}")
