cmake_minimum_required(VERSION 3.21)
project(rollback LANGUAGES CXX)

find_package(tweenlet REQUIRED)

add_executable(rollback main.cpp)
target_compile_features(rollback PRIVATE cxx_std_17)
target_link_libraries(rollback PRIVATE tweenlet::tweenlet)
