// A button and a bar on springs, on a display in memory. Each frame prints where LVGL has drawn them.

#include <stdio.h>
#include <stdlib.h>

#include "tweenlet_lvgl.h"

enum { WIDTH = 240, HEIGHT = 80, BUTTON_ROW = 20 };

static uint16_t pixels[HEIGHT][WIDTH];
static lv_obj_t *bar;

static void must(twl_status status) {
    if (status != TWL_OK) {
        fprintf(stderr, "%s\n", twl_status_message(status));
        exit(1);
    }
}

static int first_red_column(void) {
    int column = 0;
    while (column < WIDTH && pixels[BUTTON_ROW][column] != 0xf800) column++;
    return column;
}

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *bytes) {
    (void)area, (void)bytes;
    if (lv_display_flush_is_last(display)) {
        printf("%u ms: button %d, bar %d\n", (unsigned)lv_tick_get(), first_red_column(), (int)lv_bar_get_value(bar));
    }
    lv_display_flush_ready(display);
}

int main(void) {
    lv_init();
    lv_display_t *display = lv_display_create(WIDTH, HEIGHT);
    lv_display_set_buffers(display, pixels, NULL, sizeof pixels, LV_DISPLAY_RENDER_MODE_DIRECT);
    lv_display_set_flush_cb(display, flush);
    lv_obj_t *button = lv_button_create(lv_screen_active());
    lv_obj_set_size(button, 40, 2 * BUTTON_ROW);
    lv_obj_set_style_bg_color(button, lv_color_hex(0xff0000), 0);
    lv_obj_set_style_bg_opa(button, LV_OPA_COVER, 0);
    bar = lv_bar_create(lv_screen_active());
    lv_obj_set_width(bar, 200);
    lv_obj_set_pos(bar, 20, 60);

    twl_capacity room = twl_capacity_defaults();
    room.channels = 2;
    twl_lv *ui;
    must(twl_lv_create(&room, &ui));
    must(twl_lv_spring(ui, button, TWL_LV_X, 150, TWL_MS(600), TWL_Q16(0.5)));
    must(twl_lv_spring(ui, bar, TWL_LV_VALUE, 60, TWL_MS(600), TWL_Q16(0.5)));

    // A device sleeps where this skips time, and waits for input once no timer is left.
    for (uint32_t wait; (wait = lv_timer_handler()) != LV_NO_TIMER_READY;) lv_tick_inc(wait);

    twl_lv_delete(ui);
    lv_deinit();
    return 0;
}
