#include "lv_tweenlet.h"

enum { MAX_CHANNELS = 16 };

// At its channel's index.
static struct link {
    twl_animator *anim;
    twl_channel channel;
    lv_obj_t *widget;
    lv_tweenlet_setter set;
    int32_t shown;
} links[MAX_CHANNELS];

static twl_ticker ticker;

static void detach(lv_event_t *event) {
    struct link *link = lv_event_get_user_data(event);
    twl_remove_channel(link->anim, link->channel);
    link->widget = NULL;
}

twl_status lv_tweenlet_attach(twl_animator *anim, lv_obj_t *widget, lv_tweenlet_setter set, int32_t value,
                              twl_channel *channel) {
    twl_channel added;
    if (value < INT16_MIN || value > INT16_MAX) return TWL_OUT_OF_RANGE;
    twl_status status = twl_add_channel_q16(anim, value * TWL_Q16(1), &added);
    if (status != TWL_OK) return status;
    if (added.index >= MAX_CHANNELS) {
        twl_remove_channel(anim, added);
        return TWL_FULL_CHANNELS;
    }
    links[added.index] = (struct link){anim, added, widget, set, value};
    lv_obj_add_event_cb(widget, detach, LV_EVENT_DELETE, &links[added.index]);
    set(widget, value);
    *channel = added;
    return TWL_OK;
}

static void advance(lv_timer_t *timer) {
    twl_animator *anim = lv_timer_get_user_data(timer);
    twl_ticks step;
    if (twl_ticker_step(&ticker, lv_tick_get(), &step) != TWL_OK || twl_advance(anim, step) != TWL_OK) return;
    for (struct link *link = links; link < links + MAX_CHANNELS; link++) {
        twl_q16 value;
        if (link->widget && twl_value_q16(anim, link->channel, &value) == TWL_OK) {
            int32_t rounded = ((value >> 15) + 1) >> 1;
            if (rounded != link->shown) link->set(link->widget, link->shown = rounded);
        }
    }
}

lv_timer_t *lv_tweenlet_start(twl_animator *anim) {
    ticker = twl_ticker_millis(lv_tick_get(), 0);
    return lv_timer_create(advance, LV_DEF_REFR_PERIOD, anim);
}
