// A tween and a spring with no animator.

#include "support.h"

typedef TYPED(twl_tween_value) tween_value;
typedef TYPED(twl_spring_value) spring_value;

static double advanced(tween_value *tween, uint32_t milliseconds) {
    scalar value;
    OK(TYPED(twl_tween_value_advance)(tween, TWL_MS(milliseconds), &value));
    return REAL(value);
}

static void a_tween_starts_from_a_constant_and_turns_back(void) {
    static const tween_value slide = {.to = NUMBER(80), .duration = TWL_MS(200), .curve = TWL_OUT_CUBIC};
    tween_value tween = slide;
    NEAR(advanced(&tween, 100), 70);
    OK(TYPED(twl_tween_value_aim)(&tween, NUMBER(-10)));
    NEAR(advanced(&tween, 0), 70);
    NEAR(advanced(&tween, 100), 0);
    CHECK(advanced(&tween, 900) == -10 && tween.elapsed == tween.duration);
}

static void a_spring_has_the_animators_bits(void) {
    twl_animator *anim = animator_with(roomy());
    twl_channel x = channel_at(anim, 3);
    spring_value spring = {.value = NUMBER(3)};
    easing wobbly = TYPED(twl_spring)(NUMBER(180), NUMBER(12), NUMBER(1));
    for (int frame = 0; frame < 300; frame++) {
        if (frame == 0 || frame == 7) {
            step aimed = to(x, 100 - 20 * frame, 0);
            aimed.easing = wobbly;
            play(anim, aimed, NULL);
            OK(TYPED(twl_spring_value_aim)(&spring, NUMBER(100 - 20 * frame), &wobbly));
        }
        advance(anim, 16);
        OK(TYPED(twl_spring_value_advance)(&spring, TWL_MS(16)));
        CHECK(REAL(spring.value) == value_of(anim, x) && (spring.is_moving || frame > 60));
    }
    CHECK(spring.value == NUMBER(-40) && !spring.is_moving);
}

static void a_spring_is_thrown_and_then_stopped_by_a_write(void) {
    spring_value spring = {0};
    easing snappy = TYPED(twl_spring_duration)(TWL_MS(500), 0);
    scalar velocity;
    OK(TYPED(twl_spring_value_throw)(&spring, 0, NUMBER(300), &snappy));
    OK(TYPED(twl_spring_value_velocity)(&spring, &velocity));
    WITHIN(REAL(velocity), 300, 0.1);
    OK(TYPED(twl_spring_value_advance)(&spring, TWL_MS(100)));
    // Critically damped, at 4 pi radians a second.
    WITHIN(REAL(spring.value), 30 * exp(-0.4 * 3.14159265), 0.01);

    spring.value = NUMBER(5);
    OK(TYPED(twl_spring_value_advance)(&spring, TWL_MS(100)));
    CHECK(spring.value == NUMBER(5) && !spring.is_moving);
}

static void a_refusal_changes_nothing(void) {
    tween_value tween = {.to = NUMBER(1), .duration = 10, .curve = 99};
    spring_value spring = {0};
    easing curve = TYPED(twl_curve)(TWL_LINEAR);
    scalar value = NUMBER(7);
    RETURNS(TYPED(twl_tween_value_advance)(&tween, 5, &value), TWL_UNKNOWN_ENUM);
    RETURNS(TYPED(twl_spring_value_aim)(&spring, NUMBER(1), &curve), TWL_UNSUPPORTED);
#ifdef SCALAR_F32
    tween.curve = TWL_LINEAR;
    RETURNS(twl_tween_value_aim_f32(&tween, NAN), TWL_OUT_OF_RANGE);
#endif
    CHECK(tween.elapsed == 0 && tween.to == NUMBER(1) && value == NUMBER(7) && !spring.is_moving);
}

int main(void) {
    a_tween_starts_from_a_constant_and_turns_back();
    a_spring_has_the_animators_bits();
    a_spring_is_thrown_and_then_stopped_by_a_write();
    a_refusal_changes_nothing();
    return 0;
}
