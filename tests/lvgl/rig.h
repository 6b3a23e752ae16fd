// A display in memory, and a main loop that sleeps as a device's would.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lvgl_private.h"
#include "tweenlet_lvgl.h"

#define NEAR(actual, expected, tolerance) check_near(#actual, __LINE__, actual, expected, tolerance)
#define EQUAL(actual, expected) check_near(#actual, __LINE__, actual, expected, 0)
#define OK(call) check_near(#call, __LINE__, call, TWL_OK, 0)
#define CASE(name) {#name, name}

typedef struct test_case {
    const char *name;
    void (*run)(void);
} test_case;

enum { FRAME = LV_DEF_REFR_PERIOD, CHANNELS = 24 };

static twl_lv *ui;

// How often the port's timer has run.
static unsigned updates;
static lv_timer_cb_t update;
static inline void count_update(lv_timer_t *timer) { updates++, update(timer); }

static inline void check_near(const char *what, int line, double actual, double expected, double tolerance) {
    if (fabs(actual - expected) <= tolerance) return;
    fprintf(stderr, "line %d, at %u ms: %s is %.9g, not %.9g\n", line, (unsigned)lv_tick_get(), what, actual, expected);
    abort();
}

// Runs LVGL for a time, and says how often it woke before the end of that.
static inline unsigned pass(uint32_t millis) {
    unsigned wakes = 0;
    for (uint32_t wait; (wait = lv_timer_handler()) < millis; millis -= wait, wakes++) lv_tick_inc(wait);
    lv_tick_inc(millis);
    lv_timer_handler();
    return wakes;
}

static inline bool is_asleep(void) { return lv_timer_handler() == LV_NO_TIMER_READY; }

static inline lv_obj_t *box(void) {
    lv_obj_t *widget = lv_obj_create(lv_screen_active());
    lv_obj_set_size(widget, 20, 10);
    return widget;
}

static inline int32_t style_of(lv_obj_t *widget, lv_style_prop_t style) {
    return lv_obj_get_style_prop(widget, LV_PART_MAIN, style).num;
}

static inline int32_t x_of(lv_obj_t *widget) { return style_of(widget, LV_STYLE_X); }
static inline int32_t y_of(lv_obj_t *widget) { return style_of(widget, LV_STYLE_Y); }
static inline lv_color_t color_of(lv_obj_t *widget) { return lv_obj_get_style_bg_color(widget, LV_PART_MAIN); }

// A completed_cb that counts its calls.
static inline void count(lv_obj_t *widget, void *calls) { (void)widget, ++*(int *)calls; }

// How many more numbers could move.
static inline int free_channels(void) {
    lv_obj_t *parent = box();
    int taken = 0;
    while (twl_lv_tween(ui, lv_obj_create(parent), TWL_LV_X, 1, TWL_MS(1), TWL_LINEAR) == TWL_OK) taken++;
    lv_obj_delete(parent);
    return taken;
}

static inline void flush(lv_display_t *display, const lv_area_t *area, uint8_t *bytes) {
    (void)area, (void)bytes;
    lv_display_flush_ready(display);
}

// Runs each case on a new LVGL.
static inline int run_cases(const test_case *cases, size_t count) {
    static uint16_t pixels[80][400];
    for (size_t nth = 0; nth < count; nth++) {
        fprintf(stderr, "%s\n", cases[nth].name);
        lv_init();
        lv_display_t *display = lv_display_create(400, 80);
        lv_display_set_buffers(display, pixels, NULL, sizeof pixels, LV_DISPLAY_RENDER_MODE_DIRECT);
        lv_display_set_flush_cb(display, flush);
        twl_capacity room = twl_capacity_defaults();
        room.channels = CHANNELS, room.steps = 8, room.tracks = 20;
        OK(twl_lv_create(&room, &ui));
        lv_timer_t *newest = lv_timer_get_next(NULL);
        update = newest->timer_cb, newest->timer_cb = count_update, updates = 0;
        // The tick counter wraps during every case.
        lv_tick_inc(UINT32_MAX - 300);
        pass(100);
        cases[nth].run();
        twl_lv_delete(ui);
        lv_deinit();
    }
    return 0;
}
