// Follows the samples of docs/lvgl.md, and calls them.

#define ui rigs_ui
#include "rig.h"
#undef ui

static void the_samples_do_what_the_guide_says(void) {
    lv_obj_t *card = box(), *bar = lv_bar_create(lv_screen_active()), *toast = box(), *badge = box();
    OK(start_motion());
    highlight(card, bar);
    show_toast(toast);
    OK(pop(badge));
    EQUAL(y_of(badge), 40), EQUAL(style_of(badge, LV_STYLE_OPA), 0);
    pass(3000);
    EQUAL(x_of(card), 120), EQUAL(lv_color_to_int(color_of(card)), 0xff8000), EQUAL(lv_bar_get_value(bar), 75);
    EQUAL(x_of(badge), 60), EQUAL(y_of(badge), 20), EQUAL(style_of(badge, LV_STYLE_OPA), 255);
    EQUAL(y_of(toast), 10);
    pass(400);
    EQUAL(lv_obj_is_valid(toast), false);
    twl_lv_delete(ui);
}

int main(void) { return run_cases(&(test_case)CASE(the_samples_do_what_the_guide_says), 1); }
