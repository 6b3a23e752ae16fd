// A servo on a main loop. LEVEL 1 makes moves, and 2 makes them S-curves.
#include "board.h"
#include "tweenlet.h"

static uint32_t now;

static uint32_t millis(void) { return now; }

int main(void) {
    static uint64_t memory[TWL_MEMORY(1, 1, 0, 0)];
    twl_capacity room = twl_capacity_defaults();
    room.channels = room.playbacks = 1;
    twl_animator *anim;
    twl_channel angle;
    twl_main_loop loop;
    must(twl_animator_init_q16(&room, memory, sizeof memory, &anim));
    must(twl_add_channel_q16(anim, 0, &angle));
    must(twl_main_loop_init(&loop, anim, millis, 1000, 32));

    twl_step_q16 turn = twl_to_q16(angle, TWL_Q16(90), 0);
    turn.easing = twl_move_q16(TWL_Q16(120), TWL_Q16(400), LEVEL == 1 ? 0 : TWL_Q16(2000));
    must(twl_play_q16(anim, &turn, NULL, NULL));
    for (uint32_t sleep = 0; sleep != TWL_IDLE; must(twl_main_loop_sleep_time(&loop, &sleep))) {
        now += sleep;
        must(twl_main_loop_frame(&loop));
    }
    twl_q16 degrees;
    must(twl_value_q16(anim, angle, &degrees));
    expect(degrees == TWL_Q16(90) && now / 50 == (LEVEL == 1 ? 21 : 25));
    return 0;
}
