include("${CMAKE_CURRENT_LIST_DIR}/Lvgl.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/RustTarget.cmake")

# Makes tweenlet::tweenlet from the archive that suits the C compiler, and tweenlet::lvgl. Any arguments are further
# flags for the compiler.
function(tweenlet_import)
    get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
    tweenlet_rust_target(target ${ARGN})
    file(GLOB archives RELATIVE "${root}/lib" "${root}/lib/*")
    if(NOT target IN_LIST archives)
        list(JOIN archives ", " archives)
        message(FATAL_ERROR "This release of Tweenlet has no archive for ${target}. It has ${archives}.")
    endif()
    add_library(tweenlet::tweenlet STATIC IMPORTED GLOBAL)
    set_target_properties(tweenlet::tweenlet PROPERTIES
        IMPORTED_LOCATION "${root}/lib/${target}/libtweenlet.a"
        INTERFACE_INCLUDE_DIRECTORIES "${root}/include")
    tweenlet_add_lvgl("${root}/ports/lvgl" GLOBAL)
endfunction()
