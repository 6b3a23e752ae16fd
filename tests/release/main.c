// A slide, a long sleep and a spring, in both scalars. It needs nothing but the release folder and a C library.

#include <stdio.h>
#include <stdlib.h>

#include "tweenlet.h"

static void must(twl_status status) {
    if (status != TWL_OK) {
        puts(twl_status_message(status));
        exit(1);
    }
}

static uint64_t memory[768];

// Numbers go in and out by value, so an archive of the wrong float ABI gives other figures.
#define PLAY(scalar, type, ONE)                                                                        \
    static void play_##scalar(void) {                                                                  \
        twl_capacity room = twl_capacity_defaults();                                                   \
        room.channels = room.playbacks = 1;                                                            \
        room.steps = 4;                                                                                \
        twl_animator *anim;                                                                            \
        twl_channel x;                                                                                 \
        twl_wake wake;                                                                                 \
        type value;                                                                                    \
        uint32_t checksum;                                                                             \
        must(twl_animator_init_##scalar(&room, memory, sizeof memory, &anim));                         \
        must(twl_add_channel_##scalar(anim, 16 * ONE, &x));                                            \
        twl_step_##scalar steps[] = {twl_to_##scalar(x, 80 * ONE, TWL_MS(200)),                        \
                                     twl_to_##scalar(x, 20 * ONE, 0)};                                 \
        steps[0].easing = twl_curve_##scalar(TWL_OUT_CUBIC);                                           \
        steps[1].easing = twl_spring_##scalar(100 * ONE, 10 * ONE, ONE);                               \
        steps[1].delay = TWL_MS(5000);                                                                 \
        twl_step_##scalar recipe = twl_sequence_##scalar(steps, 2);                                    \
        must(twl_play_##scalar(anim, &recipe, NULL, NULL));                                            \
        must(twl_advance(anim, TWL_MS(100)));                                                          \
        must(twl_value_##scalar(anim, x, &value));                                                     \
        printf(#scalar " slid to %d,", (int)(value / ONE));                                            \
        must(twl_advance(anim, TWL_MS(200)));                                                          \
        must(twl_next_wake(anim, &wake));                                                              \
        printf(" slept %d ms,", (int)(wake.after / TWL_MS(1)));                                        \
        must(twl_advance(anim, wake.after + TWL_MS(300)));                                             \
        must(twl_value_##scalar(anim, x, &value));                                                     \
        must(twl_checksum(anim, &checksum));                                                           \
        printf(" sprang to %d; %lu\n", (int)(value / ONE), (unsigned long)checksum);                   \
    }

PLAY(f32, float, 1.0f)
PLAY(q16, twl_q16, TWL_Q16(1))

int main(void) {
    play_f32();
    play_q16();
    return 0;
}
