# For add_subdirectory, and as a component of ESP-IDF.
cmake_minimum_required(VERSION 3.17)

# ESP-IDF also reads this as a script, which must stop at idf_component_register: there is no compiler yet.
if(ESP_PLATFORM)
    idf_component_register(INCLUDE_DIRS include)
    include("${CMAKE_CURRENT_LIST_DIR}/cmake/Import.cmake")
    tweenlet_import()
    target_link_libraries(${COMPONENT_LIB} INTERFACE tweenlet::tweenlet)
else()
    project(tweenlet LANGUAGES C)
    include(cmake/Import.cmake)
    tweenlet_import()
endif()
