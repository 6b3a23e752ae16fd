// Easings and recipes, against closed forms.

#include "support.h"

static double eased(const char *text, double x) {
    point stops[4];
    easing parsed;
    scalar y;
    OK(TYPED(twl_easing_parse)(text, stops, COUNT(stops), &parsed));
    OK(TYPED(twl_ease)(&parsed, NUMBER(x), &y));
    return REAL(y);
}

static void easings_parse_and_evaluate(void) {
    NEAR(eased("easeOutCubic", 0.5), 0.875);
    NEAR(eased("steps(4, jump-start)", 0.3), 0.5);
    NEAR(eased("linear(0, 0.8 25%, 1)", 0.125), 0.4);
    NEAR(eased("cubic-bezier(0.33333, 0, 0.66667, 1)", 0.25), 0.15625); // 3x^2 - 2x^3

    point stops[] = {{0, 0}, {NUMBER(1), NUMBER(2)}};
    easing built[] = {TYPED(twl_curve)(TWL_IN_QUAD), TYPED(twl_steps)(5, TWL_JUMP_END), TYPED(twl_stops)(stops, 2),
                      TYPED(twl_bezier)(NUMBER(1 / 3.0), 0, NUMBER(2 / 3.0), 0)};
    double at_half[] = {0.25, 0.4, 1, 0.125};
    for (size_t index = 0; index < COUNT(built); index++) {
        scalar xs[] = {0, NUMBER(0.5)}, ys[2];
        OK(TYPED(twl_ease_each)(&built[index], xs, ys, 2));
        NEAR(REAL(ys[1]), at_half[index]);
    }
}

static void a_tween_tells_its_velocity_and_its_end(void) {
    twl_animator *anim = animator_with(roomy());
    twl_channel x = channel_at(anim, 0);
    twl_playback tween, owner;
    scalar number;
    OK(TYPED(twl_tween)(anim, x, NUMBER(80), TWL_MS(1000), TWL_IN_QUAD, &tween));
    advance(anim, 500);
    NEAR(value_of(anim, x), 20);
    OK(TYPED(twl_velocity)(anim, x, &number));
    WITHIN(REAL(number), 80, 0.5);
    OK(TYPED(twl_final_value)(anim, x, &number));
    NEAR(REAL(number), 80);
    OK(twl_owner(anim, x, &owner));
    CHECK(owner.id == tween.id);

    advance(anim, 600);
    twl_event end = next_of_kind(anim, TWL_EVENT_COMPLETED);
    CHECK(end.playback.id == tween.id && end.time == TWL_MS(500));
    OK(twl_owner(anim, x, &owner));
    CHECK(owner.id == 0);
}

static void a_nested_recipe_fills_its_slots(void) {
    twl_animator *anim = animator_with(roomy());
    twl_channel slots[] = {channel_at(anim, 10), channel_at(anim, 10)};
    step pair[] = {TYPED(twl_from)(twl_slot(0), NUMBER(50), TWL_MS(400)),
                   TYPED(twl_from_to)(twl_slot(1), NUMBER(100), NUMBER(200), TWL_MS(400))};
    step ends[] = {TYPED(twl_by)(twl_slot(0), NUMBER(8), TWL_MS(100)), TYPED(twl_wait)(TWL_MS(1000))};
    pair[0].tag = 5;
    ends[0].delay = TWL_MS(100);
    ends[0].repeat = 1;
    ends[0].yoyo = true;
    step steps[] = {TYPED(twl_stagger)(pair, 2, TWL_MS(100)), TYPED(twl_cue)(9), TYPED(twl_parallel)(ends, 2)};
    twl_options options = twl_options_defaults();
    options.slots = slots;
    options.slot_count = 2;
    play(anim, TYPED(twl_sequence)(steps, 3), &options);

    advance(anim, 200);
    scalar values[2];
    OK(TYPED(twl_gather)(anim, slots, values, 2));
    NEAR(REAL(values[0]), 30);
    NEAR(REAL(values[1]), 125);
    advance(anim, 525);
    NEAR(value_of(anim, slots[0]), 16);
    CHECK(next_of_kind(anim, TWL_EVENT_STEP_ENDED).tag == 5);
    twl_event cue = next_of_kind(anim, TWL_EVENT_CUE);
    CHECK(cue.tag == 9 && cue.time == TWL_MS(300));
}

static void a_constant_recipe_needs_only_its_size(void) {
    twl_animator *anim = animator_with(roomy());
    twl_channel x = channel_at(anim, 0);
    play(anim, (step){.size = sizeof(step), .duration = TWL_MS(100), .goal = {.channel = x, .to = NUMBER(4)}}, NULL);
    advance(anim, 25);
    NEAR(value_of(anim, x), 1);
}

// Where a motion from 0 to 100 is after 200 ms, if it starts at `velocity`.
static double thrown(easing law, double velocity) {
    twl_animator *anim = animator_with(roomy());
    twl_channel x = channel_at(anim, 0);
    step motion = to(x, 100, 0);
    motion.easing = law;
    motion.goal.velocity = NUMBER(velocity);
    motion.goal.has_velocity = true;
    play(anim, motion, NULL);
    advance(anim, 200);
    return value_of(anim, x);
}

static void springs_flings_and_bounces_follow_their_equations(void) {
    double angle = 2 * acos(-1) / 0.5 * 0.2;
    WITHIN(thrown(TYPED(twl_spring)(NUMBER(200), NUMBER(40), NUMBER(2)), 0), 100 - 300 * exp(-2), 0.02);
    WITHIN(thrown(TYPED(twl_spring_duration)(TWL_MS(500), 0), 0), 100 - 100 * (1 + angle) * exp(-angle), 0.02);
    WITHIN(thrown(TYPED(twl_fling)(NUMBER(5)), 300), 60 * (1 - exp(-1)), 0.02);
    WITHIN(thrown(TYPED(twl_bounce)(NUMBER(1000), NUMBER(0.5)), 0), 20, 0.02);
}

// Where a motion of this style is after a quarter of its time.
static double styled(twl_style style, double from, double target) {
    twl_animator *anim = animator_with(roomy());
    twl_channel x = channel_at(anim, from);
    step motion = to(x, target, 400);
    motion.style = style;
    motion.turn = NUMBER(360);
    play(anim, motion, NULL);
    advance(anim, 100);
    return value_of(anim, x);
}

static void styles_shape_the_values(void) {
    NEAR(styled(TWL_STYLE_ROUNDED, 0, 7), 2);
    NEAR(styled(TWL_STYLE_COLOR, 1, 5), 1);
    NEAR(styled(TWL_STYLE_ANGLE, 350, 30), 0);
    CHECK(TYPED(twl_rgb565)(NUMBER(1), 0, NUMBER(0.25)) == 0xf808);
    CHECK(TYPED(twl_rgb888)(NUMBER(1.5), NUMBER(0.5), NUMBER(-1)) == 0xff8000);
    CHECK(TYPED(twl_to_u8)(NUMBER(300)) == 255 && TYPED(twl_to_u16)(NUMBER(-3)) == 0);
    CHECK(TYPED(twl_to_i16)(NUMBER(-2.5)) == -2);
    CHECK(TYPED(twl_pwm)(TYPED(twl_luminance)(NUMBER(0.5)), 10000) == 1842);
    NEAR(REAL(TYPED(twl_hsv)(NUMBER(1.25), NUMBER(1), NUMBER(1)).red), 0.5);
}

static void a_rotation_turns_at_a_steady_rate(void) {
    twl_animator *anim = animator_with(roomy());
    goal goals[4];
    for (int axis = 0; axis < 4; axis++) {
        goals[axis] = (goal){.channel = channel_at(anim, axis == 3), .to = NUMBER(axis >= 2 ? sqrt(0.5) : 0)};
    }
    step turn = TYPED(twl_all)(goals, 4, TWL_MS(300));
    turn.style = TWL_STYLE_ROTATION;
    play(anim, turn, NULL);
    advance(anim, 100);
    WITHIN(value_of(anim, goals[2].channel), sin(acos(-1) / 12), 0.001);
}

static void a_path_is_followed_at_even_speed(void) {
    twl_animator *anim = animator_with(roomy());
    point bunched[] = {{0, 0}, {NUMBER(3), NUMBER(4)}, {NUMBER(9), NUMBER(12)}, {NUMBER(30), NUMBER(40)}};
    step path = TYPED(twl_path)(channel_at(anim, 0), channel_at(anim, 0), bunched, 4, TWL_MS(200));
    path.heading = channel_at(anim, 0);
    play(anim, path, NULL);
    advance(anim, 100);
    WITHIN(hypot(value_of(anim, path.x), value_of(anim, path.y)), 25, 0.1);
    NEAR(value_of(anim, path.heading), atan2(4, 3));
}

static scalar power(scalar x, void *exponent) {
    return NUMBER(pow(REAL(x), *(int *)exponent));
}

static void a_function_eases_with_its_user_data(void) {
    twl_animator *anim = animator_with(roomy());
    int exponent = 3;
    OK(TYPED(twl_set_function)(anim, 1, power, &exponent));
    step motion = to(channel_at(anim, 0), 80, 200);
    motion.easing = TYPED(twl_function)(1);
    play(anim, motion, NULL);
    advance(anim, 100);
    NEAR(value_of(anim, motion.goal.channel), 10);
}

int main(void) {
    easings_parse_and_evaluate();
    a_tween_tells_its_velocity_and_its_end();
    a_nested_recipe_fills_its_slots();
    a_constant_recipe_needs_only_its_size();
    springs_flings_and_bounces_follow_their_equations();
    styles_shape_the_values();
    a_rotation_turns_at_a_steady_rate();
    a_path_is_followed_at_even_speed();
    a_function_eases_with_its_user_data();
    return 0;
}
