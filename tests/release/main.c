// A slide, a long sleep and a spring, in both scalars; then a servo and a slow bar on a main loop.
// It needs nothing but the release folder and a C library.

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

static uint32_t now = UINT32_MAX - 999;

static uint32_t millis(void) { return now; }

static void run_device(void) {
    twl_capacity room = twl_capacity_defaults();
    room.channels = room.playbacks = 2;
    room.changes = room.limits = 1;
    twl_animator *anim;
    twl_main_loop loop;
    twl_channel servo, bar, changed[2];
    must(twl_animator_init_q16(&room, memory, sizeof memory, &anim));
    must(twl_main_loop_init(&loop, anim, millis, 1000, 32));
    must(twl_main_loop_set_frame_rate(&loop, 50));
    must(twl_add_channel_q16(anim, 0, &servo));
    must(twl_add_channel_q16(anim, 0, &bar));
    must(twl_set_limits_q16(anim, servo, 0, TWL_Q16(180)));
    must(twl_set_resolution_q16(anim, bar, TWL_Q16(1)));

    now += 60000;
    twl_step_q16 turn = twl_to_q16(servo, TWL_Q16(204), 0);
    turn.easing = twl_move_q16(TWL_Q16(120), TWL_Q16(400), 0);
    must(twl_play_q16(anim, &turn, NULL, NULL));
    twl_q16 angle = 0, fastest = 0;
    uint32_t start = now;
    for (uint32_t sleep = 0; sleep != TWL_IDLE; must(twl_main_loop_sleep_time(&loop, &sleep))) {
        twl_q16 before = angle;
        now += sleep;
        must(twl_main_loop_frame(&loop));
        must(twl_value_q16(anim, servo, &angle));
        fastest = angle - before > fastest ? angle - before : fastest;
    }
    printf("servo at %d after %d ms, at most %d a second\n", twl_to_i16_q16(angle), (int)(now - start),
           twl_to_i16_q16(fastest * 50));

    must(twl_tween_q16(anim, bar, TWL_Q16(37), TWL_MS(45000), TWL_LINEAR, NULL));
    int wakes = 0, draws = 0;
    for (uint32_t sleep = 0; sleep != TWL_IDLE; must(twl_main_loop_sleep_time(&loop, &sleep))) {
        size_t count;
        now += sleep;
        must(twl_main_loop_frame(&loop));
        must(twl_changed(anim, changed, 2, &count));
        wakes++, draws += (int)count;
    }
    printf("bar drawn %d times in %d wakes\n", draws, wakes);
}

int main(void) {
    play_f32();
    play_q16();
    run_device();
    return 0;
}
