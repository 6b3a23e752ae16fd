cmake_minimum_required(VERSION 3.21)
project(robot LANGUAGES CXX)

find_package(SDL2 2.0.12 REQUIRED)
find_package(tweenlet REQUIRED)
find_program(TWEENLET_COMMAND tweenlet REQUIRED DOC "The command that `pip install .` gives")

add_custom_command(
    OUTPUT robot.h
    COMMAND "${TWEENLET_COMMAND}" bake "${PROJECT_SOURCE_DIR}/robot.twl.json" -o robot.h
    DEPENDS robot.twl.json
    VERBATIM)

add_executable(robot main.cpp bank_file.cpp game.cpp painter.cpp robot.h)
target_compile_features(robot PRIVATE cxx_std_17)
target_include_directories(robot PRIVATE "${PROJECT_BINARY_DIR}")
target_link_libraries(robot PRIVATE SDL2::SDL2 tweenlet::tweenlet)
