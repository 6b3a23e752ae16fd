cmake_minimum_required(VERSION 3.21)
project(lvgl_spring LANGUAGES C)

find_package(tweenlet REQUIRED)

# Your own project has this target already.
if(NOT TARGET lvgl)
    set(LVGL_SOURCE "" CACHE PATH "The folder of LVGL 9 that holds lvgl.h")
    if(NOT EXISTS "${LVGL_SOURCE}/lvgl.h")
        message(FATAL_ERROR "Set LVGL_SOURCE to the folder of LVGL 9 that holds lvgl.h.")
    endif()
    file(GLOB_RECURSE lvgl_sources "${LVGL_SOURCE}/src/*.c")
    add_library(lvgl STATIC ${lvgl_sources})
    target_include_directories(lvgl SYSTEM PUBLIC "${LVGL_SOURCE}")
    target_compile_definitions(lvgl PUBLIC LV_CONF_SKIP)
    target_compile_options(lvgl PRIVATE -w)
endif()

add_executable(lvgl_spring main.c)
target_link_libraries(lvgl_spring PRIVATE tweenlet::lvgl lvgl)
