// Linked for a Cortex-M0 and never run. Each LEVEL adds a kind of motion.

#include "tweenlet_lvgl.h"
#if LEVEL >= 3
#include "widgets.h"
#endif

twl_status start(lv_obj_t *widget, twl_lv_completed_cb completed_cb) {
    twl_lv *ui;
    twl_capacity room = twl_capacity_defaults();
    room.channels = room.tracks = 16;
    twl_status status = twl_lv_create(&room, &ui);
    status |= twl_lv_tween(ui, widget, TWL_LV_BG_COLOR, 0xff8000, TWL_MS(300), TWL_OUT_CUBIC);
    twl_lv_motion motion = {.duration = TWL_MS(300), .easing = twl_curve_q16(TWL_OUT_BACK), .completed_cb = completed_cb};
    status |= twl_lv_animate_pos(ui, widget, 10, 20, &motion);
    status |= twl_lv_animate(ui, widget, TWL_LV_OPA, 0, &motion);
#if LEVEL >= 2
    status |= twl_lv_spring(ui, widget, TWL_LV_VALUE, 60, TWL_MS(500), 0);
#endif
#if LEVEL >= 3
    twl_bank bank;
    status |= widgets_load(&bank);
    status |= twl_lv_play_clip(ui, &bank, "crawl", &(twl_lv_target){"x", widget, TWL_LV_X, 0, 0}, 1, NULL, NULL);
#endif
    return status;
}
