// An LED that breathes, and a strip on which a rainbow goes round. Build it with `make -B MAIN=leds.c`.

#include <stdlib.h>

#include "board.h"
#include "tweenlet.h"

enum { FRAME_RATE = 25, FRAMES = 100, PWM_TOP = 4095, PIXELS = 8 };

static void must(twl_status status) {
    if (status != TWL_OK) {
        board_print(twl_status_message(status));
        abort();
    }
}

// A board would write a timer's compare register, or shift the colour out to the strip.
static void send(uint32_t number) {
    char text[] = "000000 ";
    for (int place = 5; place >= 0; place--, number >>= 4) text[place] = "0123456789abcdef"[number & 15];
    board_print(text);
}

int main(void) {
    static uint64_t memory[TWL_MEMORY(2, 2, 0, 0)];
    twl_capacity room = twl_capacity_defaults();
    room.channels = room.playbacks = 2;
    twl_animator *anim;
    twl_channel breath, hue;
    must(twl_animator_init_q16(&room, memory, sizeof memory, &anim));
    must(twl_add_channel_q16(anim, 0, &breath));
    must(twl_add_channel_q16(anim, 0, &hue));
    twl_main_loop loop;
    must(twl_main_loop_init(&loop, anim, board_millis, 1000, 32));
    must(twl_main_loop_set_frame_rate(&loop, FRAME_RATE));

    // Both move as the eye sees them: in lightness, and in turns of the hue circle.
    twl_step_q16 inhale = twl_to_q16(breath, TWL_Q16(1), TWL_MS(1500));
    inhale.easing = twl_curve_q16(TWL_IN_OUT_SINE);
    inhale.repeat = TWL_FOREVER;
    inhale.yoyo = 1;
    must(twl_play_q16(anim, &inhale, NULL, NULL));
    twl_step_q16 turn = twl_to_q16(hue, TWL_Q16(1), TWL_MS(2500));
    turn.repeat = TWL_FOREVER;
    must(twl_play_q16(anim, &turn, NULL, NULL));

    for (int frame = 0; frame < FRAMES; frame++) {
        twl_q16 lightness, first_hue;
        must(twl_main_loop_frame(&loop));
        must(twl_value_q16(anim, breath, &lightness));
        must(twl_value_q16(anim, hue, &first_hue));

        send(twl_pwm_q16(twl_luminance_q16(lightness), PWM_TOP));
        for (int pixel = 0; pixel < PIXELS; pixel++) {
            twl_rgb_q16 color = twl_hsv_q16(first_hue + pixel * (TWL_Q16(1) / PIXELS), TWL_Q16(1), TWL_Q16(0.5));
            send(twl_rgb888_q16(color.red, color.green, color.blue));
        }
        board_print("\n");

        uint32_t millis;
        must(twl_main_loop_sleep_time(&loop, &millis));
        board_sleep(millis);
    }
    return 0;
}
