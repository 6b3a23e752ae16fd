// What an optimising compiler makes of the header's macros does what the library's own functions do.

#include "support.h"

// The library's function of that name, whatever macro is in front of it.
#define LIBRARY(name) (TYPED(name))

static uint64_t memories[2][1024];
static twl_animator *animators[2];
static twl_channel x;
static twl_clock slow;

// Two animators alike, each with a spring under way.
static void begin(void) {
    twl_capacity room = twl_capacity_defaults();
    room.channels = room.playbacks = room.steps = 4;
    room.clocks = room.functions = 2;
    OK(TYPED(twl_animator_init)(&room, memories[0], sizeof memories[0], &animators[0]));
    OK(LIBRARY(twl_animator_init)(&room, memories[1], sizeof memories[1], &animators[1]));
    for (int which = 0; which < 2; which++) {
        x = channel_at(animators[which], 3);
        OK(twl_add_clock(animators[which], &slow));
        OK(twl_set_clock_speed(animators[which], slow, TWL_Q16(0.5)));
        step swing = LIBRARY(twl_to)(x, NUMBER(50), 0);
        swing.easing = LIBRARY(twl_spring)(NUMBER(100), NUMBER(5), NUMBER(1));
        OK(LIBRARY(twl_play)(animators[which], &swing, NULL, NULL));
        advance(animators[which], 40);
    }
}

static void compare(twl_status ours, twl_status theirs, twl_status expected) {
    CHECK(ours == expected && theirs == expected);
    for (int frame = 0; frame < 12; frame++) {
        CHECK(checksum_of(animators[0]) == checksum_of(animators[1]));
        advance(animators[0], 70), advance(animators[1], 70);
    }
}

// Plays one step through the macros and through the library, with `settings` applied to `recipe` and `options`.
#define BOTH(expected, make, arguments, ease, settings) \
    do { \
        twl_status ours; \
        begin(); \
        { \
            step recipe = CALL(TYPED(make), arguments); \
            twl_options options = twl_options_defaults(); \
            recipe.easing = ease(INLINED); \
            settings; \
            ours = TYPED(twl_play)(animators[0], &recipe, &options, NULL); \
        } \
        step recipe = LIBRARY(make) arguments; \
        twl_options options = (twl_options_defaults)(); \
        recipe.easing = ease(LIBRARY); \
        settings; \
        compare(ours, LIBRARY(twl_play)(animators[1], &recipe, &options, NULL), expected); \
    } while (0)
#define CALL(name, arguments) name arguments
#define INLINED(name) TYPED(name)

#define CURVE(via) via(twl_curve)(TWL_OUT_BACK)
#define NO_CURVE(via) via(twl_curve)(99)
#define BEZIER(via) via(twl_bezier)(NUMBER(0.2), NUMBER(0.1), NUMBER(0.3), NUMBER(1.4))
#define SPRING(via) via(twl_spring)(NUMBER(180), NUMBER(12), NUMBER(1))
#define NO_SPRING(via) via(twl_spring)(NUMBER(180), NUMBER(-1), NUMBER(1))
#define TIMED_SPRING(via) via(twl_spring_duration)(TWL_MS(400), NUMBER(0.3))
#define FLING(via) via(twl_fling)(NUMBER(4))
#define BOUNCE(via) via(twl_bounce)(NUMBER(900), NUMBER(0.5))
#define MOVE(via) via(twl_move)(NUMBER(120), NUMBER(400), 0)
#define S_CURVE(via) via(twl_move)(NUMBER(120), NUMBER(400), NUMBER(2000))
#define STAIRS(via) via(twl_steps)(3, TWL_JUMP_END)
#define NO_FUNCTION(via) via(twl_function)(1)

static void singles(void) {
    const scalar a = NUMBER(-7), b = NUMBER(20);
    const twl_ticks brief = TWL_MS(200);
    BOTH(TWL_OK, twl_to, (x, b, brief), CURVE, (void)0);
    BOTH(TWL_OK, twl_from, (x, a, TWL_AS_AUTHORED), BEZIER, (recipe.repeat = 2, options.yoyo = 1));
    BOTH(TWL_OK, twl_from_to, (x, a, b, brief), CURVE, (options.repeat = TWL_FOREVER, recipe.yoyo = 1));
    BOTH(TWL_OK, twl_by, (x, a, 0), CURVE, (recipe.delay = TWL_MS(30), options.delay = TWL_MS(100), options.keep = 1));
    BOTH(TWL_OK, twl_to, (x, b, 0), SPRING, (options.clock = slow, options.priority = 3));
    BOTH(TWL_OK, twl_to, (x, b, 0), TIMED_SPRING, options.start = TWL_START_PAUSED);
    BOTH(TWL_OK, twl_to, (x, b, 0), FLING, (recipe.goal.velocity = b, recipe.goal.has_velocity = 1));
    BOTH(TWL_OK, twl_to, (x, a, 0), BOUNCE, options.policy = TWL_POLICY_TAKE_OVER);
    BOTH(TWL_OK, twl_to, (x, b, 0), MOVE, (void)0);
    BOTH(TWL_OK, twl_to, (x, a, 0), S_CURVE, (void)0);
    BOTH(TWL_OK, twl_to, (x, b, brief), STAIRS, (void)0);

    BOTH(TWL_BUSY, twl_to, (x, b, brief), CURVE, options.policy = TWL_POLICY_REJECT);
    BOTH(TWL_UNKNOWN_ENUM, twl_to, (x, b, brief), NO_CURVE, (void)0);
    BOTH(TWL_BAD_SPRING, twl_to, (x, b, 0), NO_SPRING, (void)0);
    BOTH(TWL_UNKNOWN_FUNCTION, twl_to, (x, b, brief), NO_FUNCTION, (void)0);
    BOTH(TWL_MISFIT_THROW_DURATION, twl_to, (x, b, brief), SPRING, (void)0);
    BOTH(TWL_TOO_LONG, twl_to, (x, b, brief), CURVE, recipe.delay = options.delay = UINT32_MAX / 2 + 9);
    BOTH(TWL_OUT_OF_RANGE, twl_to, (x, b, brief), CURVE, options.repeat = 70000);
}

// Each of these fields takes the general call.
static void recipes(void) {
    const scalar b = NUMBER(20.5);
    const twl_ticks brief = TWL_MS(200);
    BOTH(TWL_OK, twl_to, (x, b, brief), CURVE, recipe.style = TWL_STYLE_ROUNDED);
    BOTH(TWL_OK, twl_to, (x, b, brief), CURVE, recipe.tag = 5);
    BOTH(TWL_OK, twl_to, (x, b, brief), CURVE, (recipe.delay = TWL_MS(50), options.repeat = 1));
    BOTH(TWL_OK, twl_to, (x, b, brief), CURVE, (recipe.repeat = 1, options.repeat = 1));
    BOTH(TWL_OK, twl_to, (x, b, brief), CURVE, options.speed = TWL_Q16(2));
    BOTH(TWL_OK, twl_to, (x, b, brief), CURVE, options.reversed = 1);
    BOTH(TWL_OK, twl_to, (twl_slot(0), b, brief), CURVE, (options.slots = &x, options.slot_count = 1));
    BOTH(TWL_OK, twl_to, (x, b, brief), CURVE, (options.with.index = 0, options.with.id = 1));
    BOTH(TWL_MISFIT_RECIPE_FADE, twl_to, (x, b, brief), CURVE, options.fade = 1);
    BOTH(TWL_MISFIT_GAP, twl_to, (x, b, brief), CURVE, recipe.gap = 1);
    BOTH(TWL_MISFIT_HEADING, twl_to, (x, b, brief), CURVE, recipe.heading = x);
    BOTH(TWL_UNINITIALIZED, twl_to, (x, b, brief), CURVE, options.size = 0);
}

// What the macros turn into is checked like any other call.
static void entries(void) {
    twl_status (*const plays[])(twl_animator *, const TYPED(twl_single) *, const easing *, twl_playback *) = {
        TYPED(twl_play_single), TYPED(twl_play_curve), TYPED(twl_play_bezier),          TYPED(twl_play_spring),
        TYPED(twl_play_fling),  TYPED(twl_play_bounce), TYPED(twl_play_spring_duration), TYPED(twl_play_move),
        TYPED(twl_play_trapezoid),
    };
    const easing linear = TYPED(twl_curve)(TWL_LINEAR);
    for (size_t index = 0; index < COUNT(plays); index++) RETURNS(plays[index](animators[0], NULL, &linear, NULL), TWL_NULL);

    twl_capacity room = (twl_capacity_defaults)(), inlined = twl_capacity_defaults();
    CHECK(memcmp(&room, &inlined, offsetof(twl_capacity, tag) + 1) == 0);
    room.changes = 1;
    RETURNS(TYPED(twl_animator_init_unwatched)(&room, memories[0], sizeof memories[0], &animators[0]), TWL_UNSUPPORTED);
}

int main(void) {
    singles();
    recipes();
    entries();
    return 0;
}
