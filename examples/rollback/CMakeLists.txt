cmake_minimum_required(VERSION 3.21)
project(rollback LANGUAGES C)

find_package(tweenlet REQUIRED)

add_executable(rollback main.c)
target_link_libraries(rollback PRIVATE tweenlet::tweenlet)
