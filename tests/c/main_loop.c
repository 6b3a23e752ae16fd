// An animator that follows a counter, and moves.

#include "support.h"

static uint32_t now;

static uint32_t counter(void) { return now & 0xffff; }

static void every_change_happens_at_the_present_time(void) {
    twl_animator *anim = animator_with(roomy());
    twl_channel x = channel_at(anim, 0), y = channel_at(anim, 0), changed[2];
    twl_main_loop loop;
    uint32_t sleep;
    size_t count;
    now = 65500;
    OK(twl_main_loop_init(&loop, anim, counter, 1000, 16));
    twl_playback slide = play(anim, to(x, 1000, 1000), NULL);
    OK(twl_main_loop_frame(&loop));

    now += 250;
    OK(twl_pause(anim, slide));
    now += 100;
    OK(TYPED(twl_tween)(anim, y, NUMBER(300), TWL_MS(300), TWL_LINEAR, NULL));
    now += 32;
    OK(twl_main_loop_frame(&loop));
    NEAR(value_of(anim, x), 250);
    NEAR(value_of(anim, y), 32);
    OK(twl_changed(anim, changed, 2, &count));
    CHECK(count == 2);

    // Reading takes no time from the counter.
    now += 5;
    next_of_kind(anim, TWL_EVENT_STARTED);
    NEAR(value_of(anim, y), 32);
    OK(twl_main_loop_sleep_time(&loop, &sleep));
    CHECK(sleep == 12);
    now += 300;
    OK(twl_main_loop_frame(&loop));
    OK(twl_main_loop_sleep_time(&loop, &sleep));
    CHECK(sleep == TWL_IDLE);

    OK(twl_resume(anim, slide));
    OK(twl_main_loop_end(&loop));
    now += 100;
    OK(twl_pause(anim, slide));
    NEAR(value_of(anim, x), 250);
    RETURNS(twl_main_loop_frame(&loop), TWL_UNINITIALIZED);
}

static void a_faulty_loop_is_refused(void) {
    twl_animator *anim = animator_with(roomy());
    twl_main_loop loop = {{0}}, copy;
    RETURNS(twl_main_loop_init(&loop, anim, NULL, 1000, 32), TWL_NULL);
    RETURNS(twl_main_loop_init(&loop, anim, counter, 0, 32), TWL_BAD_COUNTER);
    RETURNS(twl_main_loop_set_frame_rate(&loop, 30), TWL_UNINITIALIZED);
    OK(twl_main_loop_init(&loop, anim, counter, 1000, 16));
    copy = loop;
    RETURNS(twl_main_loop_frame(&copy), TWL_UNINITIALIZED);
}

static void a_move_takes_as_long_as_its_limits_say(void) {
    for (int jerk = 0; jerk <= 2000; jerk += 2000) {
        twl_animator *anim = animator_with(roomy());
        twl_channel x = channel_at(anim, 0);
        step turn = to(x, 90, 0);
        turn.easing = TYPED(twl_move)(NUMBER(120), NUMBER(400), NUMBER(jerk));
        play(anim, turn, NULL);
        advance(anim, jerk ? 625 : 525);
        NEAR(value_of(anim, x), 45);

        turn.easing = TYPED(twl_move)(NUMBER(120), NUMBER(400), NUMBER(-1));
        RETURNS(TYPED(twl_play)(anim, &turn, NULL, NULL), TWL_BAD_MOVE);
    }
}

int main(void) {
    every_change_happens_at_the_present_time();
    a_faulty_loop_is_refused();
    a_move_takes_as_long_as_its_limits_say();
    return 0;
}
