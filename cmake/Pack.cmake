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

set(name "tweenlet-${TWEENLET_RUST_TARGET}")
if(NOT TWEENLET_RUST_TARGET)
    execute_process(COMMAND rustc --print host-tuple OUTPUT_VARIABLE host OUTPUT_STRIP_TRAILING_WHITESPACE
                    COMMAND_ERROR_IS_FATAL ANY)
    set(name "tweenlet-${host}")
endif()
set(archive "${CMAKE_CURRENT_BINARY_DIR}/${name}.tar.gz")
set(build "${CMAKE_CURRENT_BINARY_DIR}/${name}.build")

function(run_cmake)
    execute_process(COMMAND "${CMAKE_COMMAND}" ${ARGV} WORKING_DIRECTORY "${build}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE "${build}")
file(MAKE_DIRECTORY "${build}")
run_cmake(-S "${CMAKE_CURRENT_LIST_DIR}/.." -B . ${options})
run_cmake(--build . --config Release)
run_cmake(--install . --config Release --prefix "${build}/${name}")
run_cmake(-E tar czf "${archive}" "${name}")
file(REMOVE_RECURSE "${build}")
message(STATUS "Packed ${archive}")
