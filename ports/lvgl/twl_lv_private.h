// What the port's files share.

#ifndef TWL_LV_PRIVATE_H
#define TWL_LV_PRIVATE_H

#include "tweenlet_lvgl.h"

#if LVGL_VERSION_MAJOR != 9 || LVGL_VERSION_MINOR < 3
#error "Tweenlet's port needs LVGL 9, from 9.3 on"
#endif

#define TWL_LV_TRY(call) \
    do { \
        twl_status refusal = (call); \
        if (refusal != TWL_OK) return refusal; \
    } while (0)

enum { TWL_LV_COLOR_WIDTH = 3 };

// What a property's values are.
typedef enum twl_lv_kind {
    TWL_LV_KIND_NUMBER,
    // Never negative.
    TWL_LV_KIND_LENGTH,
    // Never negative, and LV_SCALE_NONE is 1.
    TWL_LV_KIND_SCALE,
    TWL_LV_KIND_OPACITY,
    TWL_LV_KIND_COLOR,
    // It cannot move.
    TWL_LV_KIND_POINTER,
} twl_lv_kind;

// Ties a property of a widget to its channels, for as long as something plays on them.
typedef struct twl_lv_link {
    twl_lv *ui;
    // NULL if the link is free.
    lv_obj_t *widget;
    twl_lv_property property;
    twl_channel channels[TWL_LV_COLOR_WIDTH];
    // What 1 in a channel is in LVGL's units, and the reverse.
    twl_q16 scale, resolution;
    // What the widget was last given, and what it made of that. If it has another value, the program has set it.
    int32_t written, kept;
    twl_lv_completed_cb completed_cb;
    void *user_data;
    // The links of one motion share a number. The last to end calls back.
    uint32_t motion;
    uint8_t kind;
    // Whether the call in progress made it.
    bool is_new;
    // Whether the program has its channels, so that it stays when nothing plays.
    bool is_held;
} twl_lv_link;

struct twl_lv {
    twl_main_loop loop;
    twl_animator *animator;
    // What lv_malloc gave.
    void *block;
    lv_timer_t *timer;
    // Each at the index of its first channel. Callbacks can add and remove links while a loop walks them.
    twl_lv_link *links;
    uint32_t link_count;
    uint32_t motion_count;
    twl_lv_event_cb event_cb;
    void *user_data;
    // These two are set by the calls that need them, so that other programs do not link them.
    void (*deliver_events)(twl_lv *ui);
    // Takes a channel from a playback that may have others.
    void (*release)(twl_lv *ui, twl_channel channel);
    // How many calls that run the program's callbacks are in progress. Freeing waits for them.
    uint16_t depth;
    bool is_deleted;
    // Whether anything may have changed since the latest update began.
    bool is_touched;
};

// twl_lv_property.c

twl_lv_kind twl_lv_kind_of(const twl_lv_property *property);
bool twl_lv_is_same(const twl_lv_property *a, const twl_lv_property *b);
twl_status twl_lv_read(lv_obj_t *widget, const twl_lv_property *property, int32_t *value);
void twl_lv_write(lv_obj_t *widget, const twl_lv_property *property, int32_t value);

// twl_lv_link.c

static inline size_t twl_lv_width(twl_lv_kind kind) { return kind == TWL_LV_KIND_COLOR ? TWL_LV_COLOR_WIDTH : 1; }

twl_lv_link *twl_lv_find(twl_lv *ui, const lv_obj_t *widget, const twl_lv_property *property);
// Finds or makes a link, with its channels where the widget is. `scale` is as in a twl_lv_target.
twl_status twl_lv_attach(twl_lv *ui, lv_obj_t *widget, const twl_lv_property *property, twl_q16 scale,
                         twl_lv_link **link);
// Ends a call that attached links. If it was refused, those that it made go again.
twl_status twl_lv_conclude(twl_lv *ui, twl_status status);
void twl_lv_detach(twl_lv_link *link);
// Stops what plays on a link, and leaves the widget as it is shown.
void twl_lv_halt(twl_lv_link *link);
// Sees that the motion which a link was part of never calls back.
void twl_lv_abandon(twl_lv_link *link);
// One of LVGL's values, as a number for each of a link's channels.
twl_status twl_lv_to_channels(const twl_lv_link *link, int32_t value, twl_q16 *numbers);
// Brings the widget up to date. That may run callbacks.
void twl_lv_show(twl_lv_link *link);
// Whether nothing plays on it, and the widget has its value.
bool twl_lv_has_ended(const twl_lv_link *link);

// twl_lv_timer.c

// These go round whatever may run the program's callbacks. The second may free `ui`.
static inline void twl_lv_enter(twl_lv *ui) { ui->depth++; }
void twl_lv_leave(twl_lv *ui);

#endif
