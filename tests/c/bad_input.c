// Each bad input gets a status of its own, and changes nothing.

#include "support.h"

static twl_animator *anim;
static twl_channel x;

// Checks the status, and that neither the animator nor the output has changed.
#define REFUSED(recipe, options, status)                                \
    do {                                                                \
        step refused = recipe;                                          \
        twl_playback out = {77, 77};                                    \
        uint32_t before = checksum_of(anim);                            \
        RETURNS(TYPED(twl_play)(anim, &refused, options, &out), status); \
        CHECK(out.id == 77 && checksum_of(anim) == before);             \
    } while (0)

// A good tween with one field spoilt is refused, alone and inside a sequence.
#define BAD_STEP(spoil, status)                                  \
    do {                                                         \
        step steps[] = {to(x, 1, 100), to(x, 2, 0)};             \
        steps[1].spoil;                                          \
        REFUSED(steps[1], NULL, status);                         \
        REFUSED(TYPED(twl_sequence)(steps, 2), NULL, status);    \
    } while (0)

#define BAD_OPTION(spoil, status)                     \
    do {                                              \
        twl_options options = twl_options_defaults(); \
        options.spoil;                                \
        REFUSED(to(x, 1, 100), &options, status);     \
    } while (0)

static void memory_is_checked_and_never_overrun(void) {
    static uint64_t memory[8192];
    unsigned char *bytes = (unsigned char *)memory;
    twl_capacity room = roomy(), blank = {0};
    twl_animator *made = NULL;
    size_t size;
    memset(memory, 0xee, sizeof memory);
    OK(twl_animator_size(&room, &size));
    RETURNS(TYPED(twl_animator_init)(&room, NULL, size, &made), TWL_NULL);
    RETURNS(TYPED(twl_animator_init)(&room, memory, size, NULL), TWL_NULL);
    RETURNS(TYPED(twl_animator_init)(&room, memory, size - 1, &made), TWL_BUFFER_TOO_SMALL);
    RETURNS(TYPED(twl_animator_init)(&room, bytes + 1, size, &made), TWL_MISALIGNED);
    RETURNS(TYPED(twl_animator_init)(&blank, memory, size, &made), TWL_UNINITIALIZED);
    RETURNS(twl_advance((twl_animator *)memory, 1), TWL_UNINITIALIZED);
    CHECK(made == NULL && bytes[0] == 0xee && memcmp(bytes, bytes + 1, sizeof memory - 1) == 0);
    OK(TYPED(twl_animator_init)(&room, memory, size, &made));
    CHECK(bytes[size - 1] != 0xee && bytes[size] == 0xee);

    uint32_t *counts[] = {&room.channels, &room.steps, &room.banks, &room.functions, &room.clocks, &room.flags};
    for (size_t index = 0; index < COUNT(counts); index++) {
        room = roomy();
        *counts[index] = UINT32_MAX;
        RETURNS(twl_animator_size(&room, &size), TWL_CAPACITY_TOO_LARGE);
    }
}

static void arguments_are_checked(void) {
    scalar values[2] = {NUMBER(9), NUMBER(9)};
    twl_ticks time = 9;
    twl_ticker blank = {{0}};
    twl_channel pair[] = {x, channel_at(anim, 0)};
    twl_playback run = play(anim, to(x, 1, 100), NULL);
    OK(twl_remove_channel(anim, pair[1]));
    uint32_t before = checksum_of(anim);

    RETURNS(twl_advance(NULL, 1), TWL_NULL);
    RETURNS(TYPED(twl_add_channel)(anim, 0, NULL), TWL_NULL);
    RETURNS(TYPED(twl_play)(anim, NULL, NULL, NULL), TWL_NULL);
    RETURNS(TYPED(twl_bind)(anim, x, NULL), TWL_NULL);
    RETURNS(twl_goto(anim, run, NULL), TWL_NULL);
    RETURNS(twl_goto(anim, run, "\xff"), TWL_NOT_UTF8);
    RETURNS(TYPED(twl_value)(anim, x, (void *)((char *)values + 1)), TWL_MISALIGNED);
    RETURNS(TYPED(twl_gather)(anim, pair, values, 2), TWL_STALE_CHANNEL);
    RETURNS(TYPED(twl_gather)(anim, pair, values, SIZE_MAX), TWL_OUT_OF_RANGE);
    RETURNS(TYPED(twl_set_values)(anim, pair, values, 2), TWL_STALE_CHANNEL);
#ifdef SCALAR_F32
    RETURNS(twl_set_values_f32(anim, (twl_channel[]){x, x}, (float[]){1, NAN}, 2), TWL_OUT_OF_RANGE);
#endif
    RETURNS(OTHER(twl_value)(anim, x, (void *)values), TWL_WRONG_SCALAR);
    RETURNS(OTHER(twl_tween)(anim, x, 0, 1, TWL_LINEAR, NULL), TWL_WRONG_SCALAR);
    RETURNS(TYPED(twl_tween)(anim, x, 0, 1, 256, NULL), TWL_UNKNOWN_ENUM);
    RETURNS(twl_stop(anim, run, 3), TWL_UNKNOWN_ENUM);
    RETURNS(twl_cancel(anim, (twl_playback){0, 0}), TWL_STALE_PLAYBACK);
    RETURNS(twl_remove_clock(anim, (twl_clock){0, 0}), TWL_MAIN_CLOCK);
    RETURNS(TYPED(twl_set_function)(anim, 2, NULL, NULL), TWL_UNKNOWN_FUNCTION);
    RETURNS(twl_ticks_from_seconds(NAN, &time), TWL_OUT_OF_RANGE);
    RETURNS(twl_ticks_from_seconds(-1, &time), TWL_OUT_OF_RANGE);
    RETURNS(twl_ticker_step(&blank, 1, &time), TWL_UNINITIALIZED);
    CHECK(values[0] == NUMBER(9) && time == 9 && checksum_of(anim) == before);
    CHECK(twl_version() == TWL_VERSION);
    CHECK(strcmp(twl_status_message(TWL_NULL), "a pointer is NULL") == 0);
    CHECK(strcmp(twl_status_message(9999), "not a status") == 0);
}

static void easing_texts_are_checked(void) {
    easing parsed = TYPED(twl_fling)(NUMBER(1));
    point stops[2];
    scalar y;
    char message[200];
    RETURNS(TYPED(twl_easing_parse)("out_cubik", NULL, 0, &parsed), TWL_UNKNOWN_EASING);
    RETURNS(TYPED(twl_easing_parse)("cubic-bezier(1, 2)", NULL, 0, &parsed), TWL_EASING_SYNTAX);
    RETURNS(TYPED(twl_easing_parse)("linear(0, 0.2, 1)", stops, 2, &parsed), TWL_BUFFER_TOO_SMALL);
    RETURNS(TYPED(twl_ease)(&parsed, 0, &y), TWL_UNSUPPORTED);
    OK(TYPED(twl_easing_explain)("out_cubik", message, sizeof message));
    CHECK(strstr(message, "out_cubic") != NULL);
    OK(TYPED(twl_easing_explain)("out_cubik", message, 4));
    CHECK(strlen(message) == 3);
}

static void steps_and_options_are_checked(void) {
    BAD_STEP(size = 0, TWL_UNINITIALIZED);
    BAD_STEP(kind = 99, TWL_UNKNOWN_ENUM);
    BAD_STEP(style = 99, TWL_UNKNOWN_ENUM);
    BAD_STEP(goal.kind = 99, TWL_UNKNOWN_ENUM);
    BAD_STEP(easing.kind = 99, TWL_UNKNOWN_ENUM);
    BAD_STEP(easing = TYPED(twl_steps)(2, 99), TWL_UNKNOWN_ENUM);
    BAD_STEP(easing = TYPED(twl_steps)(65537, TWL_JUMP_END), TWL_BAD_STEP_COUNT);
    BAD_STEP(easing = TYPED(twl_bezier)(NUMBER(2), 0, 0, 0), TWL_BAD_BEZIER);
    BAD_STEP(easing = TYPED(twl_stops)(NULL, 2), TWL_NULL);
    BAD_STEP(easing = TYPED(twl_stops)(NULL, 0), TWL_BAD_STOPS);
    BAD_STEP(easing = TYPED(twl_spring)(0, 0, 0), TWL_BAD_SPRING);
    BAD_STEP(easing = TYPED(twl_fling)(0), TWL_BAD_FLING);
    BAD_STEP(easing = TYPED(twl_bounce)(NUMBER(1), NUMBER(1)), TWL_BAD_BOUNCE);
    BAD_STEP(easing = TYPED(twl_function)(0), TWL_UNKNOWN_FUNCTION);
    BAD_STEP(repeat = 65536, TWL_OUT_OF_RANGE);
    BAD_STEP(repeat = TWL_FOREVER, TWL_ENDLESS_ZERO_LENGTH);
    BAD_STEP(duration = UINT32_MAX, TWL_TOO_LONG);
    BAD_STEP(style = TWL_STYLE_ROTATION, TWL_MISFIT_ROTATION_WIDTH);
    BAD_STEP(style = TWL_STYLE_ANGLE, TWL_MISFIT_TURN);
    BAD_STEP(goal.channel = twl_slot(0), TWL_UNBOUND_SLOT);
    BAD_STEP(goal.channel.generation += 2, TWL_STALE_CHANNEL);
#ifdef SCALAR_F32
    BAD_STEP(goal.to = NAN, TWL_OUT_OF_RANGE);
#endif

    BAD_OPTION(size = 0, TWL_UNINITIALIZED);
    BAD_OPTION(policy = 3, TWL_UNKNOWN_ENUM);
    BAD_OPTION(start = 3, TWL_UNKNOWN_ENUM);
    BAD_OPTION(fade_curve = 31, TWL_UNKNOWN_ENUM);
    BAD_OPTION(fade = 1, TWL_MISFIT_RECIPE_FADE);
    BAD_OPTION(speed = -1, TWL_BAD_SPEED);
    BAD_OPTION(after_count = 1, TWL_NULL);
    BAD_OPTION(clock.index = 1, TWL_STALE_CLOCK);
    BAD_OPTION(with.id = 99, TWL_STALE_PLAYBACK);
}

static void trees_are_checked(void) {
    step pair[] = {to(x, 1, 100), to(x, 2, 100)};
    REFUSED(TYPED(twl_parallel)(pair, 2), NULL, TWL_SHARED_CHANNEL);
    pair[0].repeat = TWL_FOREVER;
    REFUSED(TYPED(twl_sequence)(pair, 2), NULL, TWL_ENDLESS_NOT_LAST);
    pair[0] = TYPED(twl_sequence)(pair, 2);
    REFUSED(pair[0], NULL, TWL_TOO_DEEP);
    REFUSED(TYPED(twl_sequence)(NULL, 1), NULL, TWL_NULL);
    goal unknown = {.channel = x, .kind = 99};
    REFUSED(TYPED(twl_all)(&unknown, 1, 100), NULL, TWL_UNKNOWN_ENUM);

    static step many[4096];
    for (size_t index = 0; index < COUNT(many); index++) {
        many[index] = TYPED(twl_wait)(1);
    }
    REFUSED(TYPED(twl_sequence)(many, COUNT(many)), NULL, TWL_TOO_MANY_STEPS);
    REFUSED(TYPED(twl_sequence)(many, 1000), NULL, TWL_FULL_POOL);
}

static void each_full_table_is_named(void) {
    twl_capacity room = twl_capacity_defaults();
    room.channels = 1;
    anim = animator_with(room);
    x = channel_at(anim, 0);
    twl_clock clock;
    scalar variable = 0;
    RETURNS(TYPED(twl_add_channel)(anim, 0, &x), TWL_FULL_CHANNELS);
    RETURNS(twl_add_clock(anim, &clock), TWL_FULL_CLOCKS);
    RETURNS(twl_set_flag(anim, "flag", x), TWL_FULL_FLAGS);
    RETURNS(TYPED(twl_bind)(anim, x, &variable), TWL_FULL_BINDINGS);
    REFUSED(to(x, 1, 100), NULL, TWL_FULL_PLAYBACKS);
}

int main(void) {
    anim = animator_with(roomy());
    x = channel_at(anim, 0);
    memory_is_checked_and_never_overrun();
    arguments_are_checked();
    easing_texts_are_checked();
    steps_and_options_are_checked();
    trees_are_checked();
    each_full_table_is_named();
    return 0;
}
