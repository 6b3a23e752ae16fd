// Drives LVGL widgets from an animator's channels, in the place of lv_anim.

#ifndef LV_TWEENLET_H
#define LV_TWEENLET_H

#include "lvgl.h"
#include "tweenlet.h"

// Such as lv_obj_set_x.
typedef void (*lv_tweenlet_setter)(lv_obj_t *widget, int32_t value);

// Makes a Q16.16 channel that is handed to `set`, rounded, whenever that changes. It is removed with the widget.
twl_status lv_tweenlet_attach(twl_animator *anim, lv_obj_t *widget, lv_tweenlet_setter set, int32_t value,
                              twl_channel *channel);

// Makes the timer that advances the animator. There is one animator to a program.
lv_timer_t *lv_tweenlet_start(twl_animator *anim);

#endif
