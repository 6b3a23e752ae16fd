// A bar that fills, waits and springs back, on a chip with no heap and no floating point. It draws only what has
// changed, and sleeps for as long as nothing will.

#include <stdlib.h>

#include "board.h"
#include "tweenlet.h"

enum { FRAME_RATE = 20, WIDTH = 32 };

static void must(twl_status status) {
    if (status != TWL_OK) {
        board_print(twl_status_message(status));
        abort();
    }
}

static void draw(twl_q16 length) {
    char row[WIDTH + 2] = {[WIDTH] = '\n'};
    for (int column = 0; column < WIDTH; column++) {
        row[column] = column * TWL_Q16(1) + TWL_Q16(0.5) <= length ? '#' : '.';
    }
    board_print(row);
}

int main(void) {
    static uint64_t memory[TWL_MEMORY(1, 1, 4, 0) + TWL_MEMORY_FOR(changes, 1)];
    twl_capacity room = twl_capacity_defaults();
    room.channels = room.playbacks = 1;
    room.steps = 4;
    room.changes = 1;
    twl_animator *anim;
    twl_channel bar;
    must(twl_animator_init_q16(&room, memory, sizeof memory, &anim));
    must(twl_add_channel_q16(anim, 0, &bar));
    twl_main_loop loop;
    must(twl_main_loop_init(&loop, anim, board_millis, 1000, 32));
    must(twl_main_loop_set_frame_rate(&loop, FRAME_RATE));

    twl_step_q16 steps[] = {twl_to_q16(bar, TWL_Q16(WIDTH), TWL_MS(200)), twl_to_q16(bar, TWL_Q16(8), 0)};
    steps[0].easing = twl_curve_q16(TWL_OUT_QUAD);
    steps[1].easing = twl_spring_duration_q16(TWL_MS(300), TWL_Q16(0.4));
    steps[1].delay = TWL_MS(2000);
    twl_step_q16 recipe = twl_sequence_q16(steps, 2);
    must(twl_play_q16(anim, &recipe, NULL, NULL));

    for (uint32_t millis = 0; millis != TWL_IDLE; must(twl_main_loop_sleep_time(&loop, &millis))) {
        if (millis > 1000 / FRAME_RATE) board_print("(asleep)\n");
        board_sleep(millis);
        must(twl_main_loop_frame(&loop));

        twl_channel changed;
        twl_q16 length;
        size_t count;
        must(twl_changed(anim, &changed, 1, &count));
        if (count > 0) {
            must(twl_value_q16(anim, changed, &length));
            draw(length);
        }
    }
    return 0;
}
