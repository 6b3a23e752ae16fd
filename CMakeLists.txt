cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(tweenlet VERSION ${version} LANGUAGES C
        DESCRIPTION "An allocation-free animation core that gives the same bits on every target")

option(TWEENLET_F32 "Build the functions for float" ON)
option(TWEENLET_Q16 "Build the functions for Q16.16" ON)
option(TWEENLET_INSTALL "Make rules to install Tweenlet" ${PROJECT_IS_TOP_LEVEL})
set(TWEENLET_RUST_TARGET "" CACHE STRING "The Rust target, such as thumbv6m-none-eabi, if not the C compiler's")
set(TWEENLET_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

include(GNUInstallDirs)
include(cmake/RustTarget.cmake)
include(cmake/RustObject.cmake)
tweenlet_rust_object(object)

add_library(tweenlet "${object}")
add_library(tweenlet::tweenlet ALIAS tweenlet)
if(MSVC AND BUILD_SHARED_LIBS)
    # MSVC's linker learns which C runtime to use only from an object that its compiler made.
    file(CONFIGURE OUTPUT runtime.c CONTENT "typedef int tweenlet_runtime;")
    target_sources(tweenlet PRIVATE "${PROJECT_BINARY_DIR}/runtime.c")
endif()
target_include_directories(tweenlet INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(tweenlet PROPERTIES
    LINKER_LANGUAGE C
    WINDOWS_EXPORT_ALL_SYMBOLS ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

include(cmake/Lvgl.cmake)
tweenlet_add_lvgl("${PROJECT_SOURCE_DIR}/ports/lvgl" GLOBAL)

if(TWEENLET_INSTALL)
    include(cmake/Install.cmake)
endif()
