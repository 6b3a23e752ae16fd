# Makes tweenlet::lvgl from the port in `folder`. Its sources are compiled by the target that links it, which has the
# user's LVGL and lv_conf.h. Until then it needs no LVGL. Any further argument is for add_library.
function(tweenlet_add_lvgl folder)
    set(sources twl_lv_clip.c twl_lv_event.c twl_lv_link.c twl_lv_motion.c twl_lv_property.c twl_lv_timer.c)
    list(TRANSFORM sources PREPEND "${folder}/")
    add_library(tweenlet::lvgl INTERFACE IMPORTED ${ARGN})
    set_target_properties(tweenlet::lvgl PROPERTIES
        INTERFACE_SOURCES "${sources}"
        INTERFACE_INCLUDE_DIRECTORIES "${folder}"
        INTERFACE_LINK_LIBRARIES tweenlet::tweenlet)
endfunction()
