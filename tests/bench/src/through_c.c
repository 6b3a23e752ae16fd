// W1m as a C program plays it. Being C, none of its calls into the library can be inlined.

#include <stdlib.h>

#include "tweenlet.h"

static void must(twl_status status) {
    if (status != TWL_OK) abort();
}

// It lies at the start of its memory, so `free` takes it.
twl_animator *c_animator(uint32_t count, int all_events) {
    twl_capacity room = twl_capacity_defaults();
    twl_animator *anim;
    size_t size;
    room.channels = room.playbacks = count;
    room.events = 2 * count;
    must(twl_animator_size(&room, &size));
    must(twl_animator_init_f32(&room, malloc(size), size, &anim));
#if HAS_EVENT_MASK
    if (!all_events) must(twl_set_event_mask(anim, TWL_EVENT_BIT(TWL_EVENT_COMPLETED)));
#else
    (void)all_events;
#endif
    return anim;
}

void c_add_tween(twl_animator *anim, float from, float to, uint32_t millis, uint32_t curve) {
    twl_channel channel;
    must(twl_add_channel_f32(anim, 0, &channel));
    twl_step_f32 tween = twl_from_to_f32(channel, from, to, TWL_MS(millis));
    tween.easing = twl_curve_f32(curve);
    tween.repeat = TWL_FOREVER;
    must(twl_play_f32(anim, &tween, NULL, NULL));
}

twl_span_f32 c_advance(twl_animator *anim, twl_ticks time) {
    twl_event event;
    twl_span_f32 values;
    uint32_t dropped;
    must(twl_advance(anim, time));
    while (twl_next_event(anim, &event) == TWL_OK) {
    }
    must(twl_take_dropped_events(anim, &dropped));
    if (dropped != 0) abort();
    must(twl_values_f32(anim, &values));
    return values;
}
