// Tweens and springs of each kind of property, against closed forms and lv_anim.

#include "rig.h"

static void set_x(void *widget, int32_t x) { lv_obj_set_x(widget, x); }

static lv_obj_t *with_lv_anim(int32_t goal, uint32_t millis, lv_anim_path_cb_t path) {
    lv_obj_t *widget = box();
    lv_anim_t anim;
    lv_anim_init(&anim);
    lv_anim_set_var(&anim, widget);
    lv_anim_set_exec_cb(&anim, set_x);
    lv_anim_set_values(&anim, 0, goal);
    lv_anim_set_duration(&anim, millis);
    lv_anim_set_path_cb(&anim, path);
    lv_anim_start(&anim);
    return widget;
}

static void a_tween_after_slow_work_keeps_pace_with_lv_anim(void) {
    for (int is_busy = 0; is_busy < 2; is_busy++) {
        if (is_busy) OK(twl_lv_tween(ui, box(), TWL_LV_Y, 70, TWL_MS(2000), TWL_LINEAR));
        pass(2 * FRAME);
        lv_tick_inc(250);
        lv_obj_t *ours = box(), *theirs = with_lv_anim(300, 300, lv_anim_path_linear);
        OK(twl_lv_tween(ui, ours, TWL_LV_X, 300, TWL_MS(300), TWL_LINEAR));
        for (int millis = FRAME; millis < 300 + FRAME; millis += FRAME) {
            pass(FRAME);
            EQUAL(x_of(ours), LV_MIN(millis, 300));
            // It rounds down, twice.
            NEAR(x_of(theirs), x_of(ours), 1);
        }
    }
}

static void a_bezier_keeps_pace_with_lv_anim(void) {
    lv_obj_t *ours = box(), *theirs = with_lv_anim(200, 500, lv_anim_path_ease_in_out);
    twl_lv_motion motion = {.duration = TWL_MS(500), .easing = twl_bezier_q16(TWL_Q16(0.42), 0, TWL_Q16(0.58), TWL_Q16(1))};
    OK(twl_lv_animate(ui, ours, TWL_LV_X, 200, &motion));
    for (int frame = 0; frame < 17; frame++) {
        pass(FRAME);
        NEAR(x_of(ours), x_of(theirs), 2);
    }
    EQUAL(x_of(ours), 200);
}

// Prints the rows of the guide's table.
static void it_sleeps(void) {
    lv_obj_t *ours = box();
    pass(60000), EQUAL(updates, 0);
    OK(twl_lv_tween(ui, ours, TWL_LV_X, 37, TWL_MS(45000), TWL_LINEAR));
    unsigned wakes = pass(46000);
    NEAR(updates, 39, 1), EQUAL(x_of(ours), 37);
    EQUAL(pass(60000), 0), EQUAL(is_asleep(), true);
    printf("| The port | 0 | %u, of which %u run its timer |\n", wakes, updates);

    with_lv_anim(37, 45000, lv_anim_path_linear);
    wakes = pass(46000);
    printf("| `lv_anim` | %u | %u |\n", pass(60000), wakes);
}

static void a_slow_motion_is_never_late(void) {
    lv_obj_t *widget = box();
    lv_obj_set_style_opa(widget, 0, 0);
    OK(twl_lv_tween(ui, widget, TWL_LV_X, -37, TWL_MS(45000), TWL_LINEAR));
    OK(twl_lv_tween(ui, box(), TWL_LV_Y, 0, TWL_MS(45000), TWL_LINEAR));
    for (int millis = 50; millis <= 45000; millis += 50) {
        pass(50);
        NEAR(x_of(widget), -37.0 * millis / 45000, 0.501);
    }
    OK(twl_lv_tween(ui, widget, TWL_LV_OPA, 255, TWL_MS(45000), TWL_LINEAR));
    for (int millis = 50; millis <= 45000; millis += 50) {
        pass(50);
        NEAR(style_of(widget, LV_STYLE_OPA), 255.0 * millis / 45000, 0.51);
    }
}

static void a_tween_after_weeks_of_sleep_begins_at_its_beginning(void) {
    lv_obj_t *widget = box();
    pass(4000000000u);
    OK(twl_lv_tween(ui, widget, TWL_LV_X, 300, TWL_MS(300), TWL_LINEAR));
    pass(FRAME);
    EQUAL(x_of(widget), FRAME);
}

static void each_kind_of_property_moves(void) {
    lv_obj_t *widget = box(), *screen = lv_screen_active();
    lv_obj_t *valued[] = {lv_bar_create(screen), lv_slider_create(screen), lv_arc_create(screen), lv_spinbox_create(screen)};
    lv_obj_set_style_bg_color(widget, lv_color_hex(0xff0010), 0);
    lv_obj_set_style_arc_width(valued[2], 2, LV_PART_INDICATOR);
    twl_lv_motion motion = {.duration = TWL_MS(4 * FRAME)};
    OK(twl_lv_animate_pos(ui, widget, 100, -40, &motion));
    OK(twl_lv_animate_size(ui, widget, 60, 30, &motion));
    OK(twl_lv_animate(ui, widget, TWL_LV_OPA, 55, &motion));
    OK(twl_lv_animate(ui, widget, TWL_LV_BG_COLOR, 0x7f8090, &motion));
    OK(twl_lv_animate(ui, valued[2], twl_lv_style(LV_STYLE_ARC_WIDTH, LV_PART_INDICATOR), 10, &motion));
    OK(twl_lv_animate(ui, valued[2], twl_lv_accessors(lv_arc_get_rotation, lv_arc_set_rotation), 120, &motion));
    for (int nth = 0; nth < 4; nth++) OK(twl_lv_animate(ui, valued[nth], TWL_LV_VALUE, 80, &motion));
    for (int frame = 1; frame <= 4; frame++) {
        pass(FRAME);
        lv_obj_update_layout(widget);
        EQUAL(lv_obj_get_x(widget), 25 * frame), EQUAL(lv_obj_get_y(widget), -10 * frame);
        EQUAL(lv_obj_get_width(widget), 20 + 10 * frame), EQUAL(lv_obj_get_height(widget), 10 + 5 * frame);
        EQUAL(style_of(widget, LV_STYLE_OPA), 255 - 50 * frame);
        EQUAL(lv_color_to_int(color_of(widget)), 0xff0010 + frame * (0x002020 - 0x200000));
        EQUAL(lv_obj_get_style_arc_width(valued[2], LV_PART_INDICATOR), 2 + 2 * frame);
        EQUAL(lv_arc_get_rotation(valued[2]), 30 * frame);
        EQUAL(lv_bar_get_value(valued[0]), 20 * frame), EQUAL(lv_slider_get_value(valued[1]), 20 * frame);
        EQUAL(lv_arc_get_value(valued[2]), 20 * frame), EQUAL(lv_spinbox_get_value(valued[3]), 20 * frame);
    }
    EQUAL(free_channels(), CHANNELS);
}

static void every_opacity_is_reached_exactly(void) {
    lv_obj_t *widget = box();
    for (int goal = 0; goal < 256; goal++) {
        OK(twl_lv_tween(ui, widget, TWL_LV_OPA, goal, 0, TWL_LINEAR));
        pass(0);
        EQUAL(style_of(widget, LV_STYLE_OPA), goal);
    }
}

static void percentages_and_content_sizes_start_from_their_pixels(void) {
    lv_obj_t *widget = box();
    lv_obj_create(widget);
    lv_obj_set_size(lv_obj_get_child(widget, 0), 5, 30);
    lv_obj_set_size(widget, lv_pct(50), LV_SIZE_CONTENT);
    lv_obj_set_pos(widget, lv_pct(10), lv_pct(-50));
    twl_lv_motion motion = {.duration = TWL_MS(2 * FRAME)};
    OK(twl_lv_animate_size(ui, widget, 100, 50, &motion));
    OK(twl_lv_animate_pos(ui, widget, 0, 0, &motion));
    pass(FRAME);
    EQUAL(style_of(widget, LV_STYLE_WIDTH), 150), EQUAL(style_of(widget, LV_STYLE_HEIGHT), 40);
    EQUAL(x_of(widget), 20), EQUAL(y_of(widget), -20);
}

static void an_overshoot_does_not_wrap(void) {
    lv_obj_t *widget = box();
    lv_obj_set_style_opa(widget, 0, 0);
    lv_obj_set_style_bg_color(widget, lv_color_hex(0x00ff00), 0);
    twl_lv_motion motion = {.duration = TWL_MS(20 * FRAME), .easing = twl_curve_q16(TWL_OUT_BACK)};
    OK(twl_lv_animate(ui, widget, TWL_LV_OPA, 255, &motion));
    OK(twl_lv_animate(ui, widget, TWL_LV_BG_COLOR, 0xff00ff, &motion));
    OK(twl_lv_animate(ui, widget, TWL_LV_WIDTH, 0, &motion));
    pass(12 * FRAME);
    EQUAL(style_of(widget, LV_STYLE_OPA), 255), EQUAL(style_of(widget, LV_STYLE_WIDTH), 0);
    EQUAL(lv_color_to_int(color_of(widget)), 0xff00ff);
}

// How far a critically damped spring with a period of 0.6 s has gone, of a step of 1.
static double step_response(int millis) {
    double phase = 6.283185307 / 600 * LV_MAX(millis, 0);
    return 1 - (1 + phase) * exp(-phase);
}

static void a_spring_that_is_aimed_again_keeps_its_velocity(void) {
    lv_obj_t *widget = box(), *bar = lv_bar_create(lv_screen_active());
    OK(twl_lv_spring(ui, widget, TWL_LV_X, 300, TWL_MS(600), 0));
    // The bar stops at 100, which must not be taken for the program's doing.
    OK(twl_lv_spring(ui, bar, TWL_LV_VALUE, 300, TWL_MS(600), 0));
    pass(6 * FRAME);
    OK(twl_lv_spring(ui, widget, TWL_LV_X, 50, TWL_MS(600), 0));
    OK(twl_lv_spring(ui, bar, TWL_LV_VALUE, 50, TWL_MS(600), 0));
    for (int frame = 7; frame < 20; frame++) {
        pass(FRAME);
        double expected = 300 * step_response(frame * FRAME) - 250 * step_response((frame - 6) * FRAME);
        NEAR(x_of(widget), expected, 0.55), NEAR(lv_bar_get_value(bar), LV_MIN(expected, 100), 0.55);
    }
    pass(1000);
    EQUAL(x_of(widget), 50), EQUAL(is_asleep(), true);
}

static void a_motion_starts_from_what_the_program_has_set(void) {
    lv_obj_t *widget = box();
    OK(twl_lv_tween(ui, widget, TWL_LV_X, 300, TWL_MS(300), TWL_LINEAR));
    pass(3 * FRAME);
    lv_obj_set_x(widget, -100);
    OK(twl_lv_tween(ui, widget, TWL_LV_X, 0, TWL_MS(100), TWL_LINEAR));
    pass(FRAME);
    EQUAL(x_of(widget), FRAME - 100);
}

static void delays_repeats_and_stairs(void) {
    lv_obj_t *widget = box();
    twl_lv_motion motion = {.duration = TWL_MS(1000), .delay = TWL_MS(5000), .repeat = 1, .yoyo = true};
    motion.easing = twl_steps_q16(2, TWL_JUMP_END);
    OK(twl_lv_animate(ui, widget, TWL_LV_X, 80, &motion));
    NEAR(pass(5250), 1, 1), EQUAL(x_of(widget), 0);
    pass(500), EQUAL(x_of(widget), 40);
    pass(1000), EQUAL(x_of(widget), 0);
}

static void a_move_keeps_to_its_speed(void) {
    lv_obj_t *widget = box();
    OK(twl_lv_animate(ui, widget, TWL_LV_X, 300, &(twl_lv_motion){.easing = twl_move_q16(TWL_Q16(100), TWL_Q16(200), 0)}));
    pass(30 * FRAME);
    int32_t cruising = x_of(widget);
    pass(30 * FRAME);
    EQUAL(x_of(widget) - cruising, 100 * 30 * FRAME / 1000);
    pass(2000);
    EQUAL(x_of(widget), 300);
}

static void a_motion_calls_back_once_when_all_of_it_has_ended(void) {
    lv_obj_t *widget = box();
    int calls = 0;
    twl_lv_motion motion = {.easing = twl_spring_duration_q16(TWL_MS(600), TWL_Q16(0.5))};
    motion.completed_cb = count, motion.user_data = &calls;
    OK(twl_lv_animate_pos(ui, widget, 2, 3000, &motion));
    for (int frame = 0; frame < 200 && calls == 0; frame++) pass(FRAME);
    for (int frame = 0; frame < 50; frame++, pass(FRAME)) EQUAL(calls, 1), EQUAL(y_of(widget), 3000);

    OK(twl_lv_animate_pos(ui, widget, 50, 50, &motion));
    OK(twl_lv_tween(ui, widget, TWL_LV_X, 7, TWL_MS(100), TWL_LINEAR));
    OK(twl_lv_animate(ui, widget, TWL_LV_WIDTH, 220, &motion));
    pass(2 * FRAME);
    int32_t width = style_of(widget, LV_STYLE_WIDTH);
    OK(twl_lv_stop(ui, widget, TWL_LV_WIDTH));
    // More endings than the queue of events holds.
    for (int nth = 0; nth < 200; nth++) OK(twl_lv_animate(ui, widget, TWL_LV_BG_COLOR, nth, &motion));
    pass(5000);
    EQUAL(calls, 2), EQUAL(x_of(widget), 7), EQUAL(y_of(widget), 50), EQUAL(style_of(widget, LV_STYLE_WIDTH), width);
}

static void go_back(lv_obj_t *widget, void *user_data) {
    (void)user_data;
    EQUAL(x_of(widget), 99);
    OK(twl_lv_tween(ui, widget, TWL_LV_X, 0, TWL_MS(3 * FRAME), TWL_LINEAR));
}

static void a_callback_starts_the_next_motion(void) {
    lv_obj_t *widget = box();
    OK(twl_lv_animate(ui, widget, TWL_LV_X, 99, &(twl_lv_motion){.duration = TWL_MS(FRAME), .completed_cb = go_back}));
    pass(2 * FRAME);
    EQUAL(x_of(widget), 66);
}

static void a_refusal_names_its_cause_and_changes_nothing(void) {
    lv_obj_t *widget = box();
    twl_lv_motion motion = {.duration = TWL_MS(10 * FRAME)};
    OK(twl_lv_animate(ui, widget, TWL_LV_X, 100, &motion));
    EQUAL(twl_lv_animate_pos(ui, widget, 5, 32768, &motion), TWL_OUT_OF_RANGE);
    EQUAL(twl_lv_animate(ui, widget, TWL_LV_X, INT32_MIN, &motion), TWL_OUT_OF_RANGE);
    EQUAL(twl_lv_animate(ui, widget, TWL_LV_WIDTH, lv_pct(50), &motion), TWL_OUT_OF_RANGE);
    EQUAL(twl_lv_animate(ui, widget, TWL_LV_VALUE, 5, &motion), TWL_UNSUPPORTED);
    EQUAL(twl_lv_animate(ui, widget, twl_lv_style(LV_STYLE_TEXT_FONT, 0), 5, &motion), TWL_UNSUPPORTED);
    EQUAL(twl_lv_animate(ui, widget, twl_lv_accessors(NULL, lv_obj_set_x), 5, &motion), TWL_NULL);
    EQUAL(twl_lv_animate(ui, NULL, TWL_LV_X, 5, &motion), TWL_NULL);
    EQUAL(twl_lv_animate(NULL, widget, TWL_LV_X, 5, &motion), TWL_NULL);
    EQUAL(twl_lv_animate(ui, widget, TWL_LV_X, 5, NULL), TWL_NULL);
    EQUAL(twl_lv_tween(ui, widget, TWL_LV_X, 5, TWL_MS(1), 999), TWL_UNKNOWN_ENUM);
    EQUAL(twl_lv_spring(ui, widget, TWL_LV_BG_COLOR, 5, TWL_MS(300), TWL_Q16(9)), TWL_BAD_SPRING);
    EQUAL(free_channels(), CHANNELS - 1), EQUAL(lv_obj_get_event_count(widget), 1);

    for (int nth = 0; nth < CHANNELS - 3; nth++) OK(twl_lv_animate(ui, box(), TWL_LV_X, 1, &motion));
    EQUAL(twl_lv_animate(ui, widget, TWL_LV_BG_COLOR, 0, &motion), TWL_FULL_CHANNELS);
    OK(twl_lv_animate_size(ui, widget, 1, 1, &motion));
    OK(twl_lv_animate_size(ui, widget, 2, 2, &motion));
    pass(FRAME);
    EQUAL(x_of(widget), 10);

    twl_lv *other = NULL;
    twl_capacity room = twl_capacity_defaults();
    room.channels = UINT32_MAX;
    EQUAL(twl_lv_create(&room, &other), TWL_CAPACITY_TOO_LARGE), EQUAL(other == NULL, true);
}

static void no_part_of_a_refused_motion_goes_on(void) {
    lv_obj_t *widget = box();
    int calls = 0;
    twl_lv *tight;
    twl_capacity room = twl_capacity_defaults();
    room.channels = 3, room.steps = 1;
    OK(twl_lv_create(&room, &tight));
    lv_obj_set_style_bg_color(widget, lv_color_black(), LV_PART_MAIN);
    twl_lv_motion motion = {.duration = TWL_MS(10 * FRAME), .completed_cb = count, .user_data = &calls};
    OK(twl_lv_animate(tight, widget, TWL_LV_BG_COLOR, 0x646464, &motion));
    pass(FRAME);
    motion.easing = twl_steps_q16(4, TWL_JUMP_END);
    EQUAL(twl_lv_animate(tight, widget, TWL_LV_BG_COLOR, 0xffffff, &motion), TWL_FULL_POOL);
    pass(20 * FRAME);
    EQUAL(lv_color_to_int(color_of(widget)), 0x0a0a0a);
    twl_lv_delete(tight);

    // At this speed x would take 100 seconds, and y over eight hours.
    OK(twl_lv_tween(ui, widget, TWL_LV_X, 100, TWL_MS(10 * FRAME), TWL_LINEAR));
    pass(FRAME);
    motion.duration = 0, motion.easing = twl_move_q16(TWL_Q16(1), TWL_Q16(1000), 0);
    EQUAL(twl_lv_animate_pos(ui, widget, 110, 30000, &motion), TWL_TOO_LONG);
    pass(5000);
    EQUAL(x_of(widget), 10), EQUAL(y_of(widget), 0);
    EQUAL(calls, 0), EQUAL(is_asleep(), true), EQUAL(free_channels(), CHANNELS);
}

static void a_thousand_widgets_move_beside_another_animator(void) {
    twl_lv *crowd;
    twl_capacity room = twl_capacity_defaults();
    room.channels = 1000;
    OK(twl_lv_create(&room, &crowd));
    lv_obj_t *parent = box();
    lv_obj_add_flag(parent, LV_OBJ_FLAG_HIDDEN);
    for (int nth = 0; nth < 1000; nth++) {
        OK(twl_lv_tween(crowd, lv_obj_create(parent), TWL_LV_OPA, nth % 256, TWL_MS(FRAME), TWL_LINEAR));
    }
    OK(twl_lv_tween(ui, parent, TWL_LV_X, 9, TWL_MS(FRAME), TWL_LINEAR));
    pass(FRAME);
    for (int nth = 0; nth < 1000; nth++) EQUAL(style_of(lv_obj_get_child(parent, nth), LV_STYLE_OPA), nth % 256);
    EQUAL(x_of(parent), 9);
    twl_lv_delete(crowd);
}

int main(void) {
    const test_case cases[] = {
        CASE(a_tween_after_slow_work_keeps_pace_with_lv_anim),
        CASE(a_bezier_keeps_pace_with_lv_anim),
        CASE(it_sleeps),
        CASE(a_slow_motion_is_never_late),
        CASE(a_tween_after_weeks_of_sleep_begins_at_its_beginning),
        CASE(each_kind_of_property_moves),
        CASE(every_opacity_is_reached_exactly),
        CASE(percentages_and_content_sizes_start_from_their_pixels),
        CASE(an_overshoot_does_not_wrap),
        CASE(a_spring_that_is_aimed_again_keeps_its_velocity),
        CASE(a_motion_starts_from_what_the_program_has_set),
        CASE(delays_repeats_and_stairs),
        CASE(a_move_keeps_to_its_speed),
        CASE(a_motion_calls_back_once_when_all_of_it_has_ended),
        CASE(a_callback_starts_the_next_motion),
        CASE(a_refusal_names_its_cause_and_changes_nothing),
        CASE(no_part_of_a_refused_motion_goes_on),
        CASE(a_thousand_widgets_move_beside_another_animator),
    };
    return run_cases(cases, sizeof cases / sizeof *cases);
}
