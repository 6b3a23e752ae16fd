// A button and a bar that springs move, on a display in memory. Each frame prints where LVGL has drawn them.

#include <stdio.h>
#include <stdlib.h>

#include "lv_tweenlet.h"

enum { WIDTH = 240, HEIGHT = 80, BUTTON_ROW = 20 };

static uint16_t pixels[HEIGHT][WIDTH];

static void must(twl_status status) {
    if (status != TWL_OK) {
        fprintf(stderr, "%s\n", twl_status_message(status));
        exit(1);
    }
}

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *bytes) {
    (void)area, (void)bytes;
    lv_display_flush_ready(display);
}

static void set_bar(lv_obj_t *bar, int32_t value) { lv_bar_set_value(bar, value, LV_ANIM_OFF); }

static void spring_to(twl_animator *anim, twl_channel channel, twl_q16 goal) {
    twl_step_q16 step = twl_to_q16(channel, goal, 0);
    step.easing = twl_spring_q16(TWL_Q16(100), TWL_Q16(10), TWL_Q16(1));
    must(twl_play_q16(anim, &step, NULL, NULL));
}

static int first_red_column(void) {
    int column = 0;
    while (column < WIDTH && pixels[BUTTON_ROW][column] != 0xf800) column++;
    return column;
}

int main(void) {
    lv_init();
    lv_display_t *display = lv_display_create(WIDTH, HEIGHT);
    lv_display_set_buffers(display, pixels, NULL, sizeof pixels, LV_DISPLAY_RENDER_MODE_DIRECT);
    lv_display_set_flush_cb(display, flush);
    lv_obj_t *button = lv_button_create(lv_screen_active()), *bar = lv_bar_create(lv_screen_active());
    lv_obj_set_size(button, 40, 2 * BUTTON_ROW);
    lv_obj_set_style_bg_color(button, lv_color_hex(0xff0000), 0);
    lv_obj_set_width(bar, 200);
    lv_obj_set_pos(bar, 20, 60);

    static uint64_t memory[1024];
    twl_capacity room = twl_capacity_defaults();
    room.channels = room.playbacks = 4;
    twl_animator *anim;
    twl_channel x, level;
    must(twl_animator_init_q16(&room, memory, sizeof memory, &anim));
    must(lv_tweenlet_attach(anim, button, lv_obj_set_x, 0, &x));
    must(lv_tweenlet_attach(anim, bar, set_bar, 0, &level));
    lv_tweenlet_start(anim);
    spring_to(anim, x, TWL_Q16(150));
    spring_to(anim, level, TWL_Q16(60));

    while (lv_tick_get() < 2500) {
        lv_tick_inc(LV_DEF_REFR_PERIOD);
        lv_timer_handler();
        lv_refr_now(display);
        printf("%u ms: button %d, bar %d\n", (unsigned)lv_tick_get(), first_red_column(), (int)lv_bar_get_value(bar));
    }

    // Deleting a widget takes its channel and its motion with it.
    twl_q16 value;
    spring_to(anim, x, 0);
    lv_obj_delete(button);
    return twl_value_q16(anim, x, &value) != TWL_STALE_CHANNEL;
}
