cmake_minimum_required(VERSION 3.21)
project(crowd LANGUAGES CXX)

find_package(tweenlet REQUIRED)
find_program(TWEENLET_COMMAND tweenlet REQUIRED DOC "The command that `pip install .` gives")

add_custom_command(
    OUTPUT walker.h
    COMMAND "${TWEENLET_COMMAND}" bake "${PROJECT_SOURCE_DIR}/walker.twl.json" --compact 0.001 -o walker.h
    DEPENDS walker.twl.json
    VERBATIM)

add_executable(crowd main.cpp walker.h)
target_compile_features(crowd PRIVATE cxx_std_17)
target_include_directories(crowd PRIVATE "${PROJECT_BINARY_DIR}")
target_link_libraries(crowd PRIVATE tweenlet::tweenlet)
