// What follows lets the linker drop what a program never plays. Where the compiler can see what a step and its options
// are, twl_play becomes a call that links only that. Where it cannot, it links every kind. The result is the same.
//
// For that, the functions that make easings have macros in front of them. A name in parentheses, or with no arguments
// after it, is still the library's function.

// Copies what a twl_single has of a step and its options.
#define TWL_INLINE_FOR(S) \
    TWL_INLINE void twl_single_of_##S(const twl_step_##S *step, const twl_options *options, twl_single_##S *single) { \
        twl_ticks delay = step->delay + options->delay; \
        /* Field by field, so that the step itself need never be in memory. */ \
        single->goal.channel.index = step->goal.channel.index; \
        single->goal.channel.generation = step->goal.channel.generation; \
        single->goal.kind = step->goal.kind, single->goal.from = step->goal.from, single->goal.to = step->goal.to; \
        single->goal.velocity = step->goal.velocity, single->goal.has_velocity = step->goal.has_velocity; \
        single->duration = step->duration, single->delay = delay < step->delay ? UINT32_MAX : delay; \
        single->repeat = options->repeat == TWL_AS_AUTHORED ? step->repeat : options->repeat; \
        single->clock.index = options->clock.index, single->clock.generation = options->clock.generation; \
        single->policy = options->policy, single->start = options->start; \
        single->priority = options->priority, single->yoyo = step->yoyo || options->yoyo, single->keep = options->keep; \
    }

TWL_INLINE_FOR(f32)
TWL_INLINE_FOR(q16)
#undef TWL_INLINE_FOR

#if defined(__GNUC__) && defined(__OPTIMIZE__)

#define TWL_KNOWN(condition) (__builtin_constant_p(condition) && (condition))

TWL_INLINE bool twl_detail_has_no_leaders(const twl_options *options) {
    return TWL_KNOWN(options->after_count == 0) && TWL_KNOWN(options->with.id == 0) && TWL_KNOWN(options->with.index == 0);
}

TWL_INLINE bool twl_detail_suits_a_single(const twl_options *options) {
    return TWL_KNOWN(options->size == sizeof *options) && TWL_KNOWN(options->speed == 65536) &&
           TWL_KNOWN(options->reversed == 0) && TWL_KNOWN(options->fade == 0) && TWL_KNOWN(options->fade_curve == 0) &&
           TWL_KNOWN(options->slot_count == 0) && TWL_KNOWN(options->hold_start == 0) && TWL_KNOWN(options->in_phase == 0) &&
           twl_detail_has_no_leaders(options);
}

#define TWL_INLINE_FOR(S, number) \
    TWL_INLINE twl_easing_##S twl_detail_easing_##S(uint32_t kind, uint32_t code, number a, number b, number c, number d) { \
        twl_easing_##S easing = TWL_ZEROES; \
        easing.kind = kind, easing.code = code; \
        easing.numbers[0] = a, easing.numbers[1] = b, easing.numbers[2] = c, easing.numbers[3] = d; \
        return easing; \
    } \
    TWL_INLINE twl_easing_##S twl_detail_curve_##S(uint32_t curve) { \
        return twl_detail_easing_##S(TWL_EASING_CURVE, curve, 0, 0, 0, 0); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_bezier_##S(number x1, number y1, number x2, number y2) { \
        return twl_detail_easing_##S(TWL_EASING_BEZIER, 0, x1, y1, x2, y2); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_spring_##S(number stiffness, number damping, number mass) { \
        return twl_detail_easing_##S(TWL_EASING_SPRING, 0, stiffness, damping, mass, 0); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_spring_duration_##S(twl_ticks duration, number bounce) { \
        return twl_detail_easing_##S(TWL_EASING_SPRING_DURATION, duration, bounce, 0, 0, 0); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_fling_##S(number friction) { \
        return twl_detail_easing_##S(TWL_EASING_FLING, 0, friction, 0, 0, 0); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_bounce_##S(number gravity, number restitution) { \
        return twl_detail_easing_##S(TWL_EASING_BOUNCE, 0, gravity, restitution, 0, 0); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_move_##S(number speed, number acceleration, number jerk) { \
        return twl_detail_easing_##S(TWL_EASING_MOVE, 0, speed, acceleration, jerk, 0); \
    } \
    TWL_INLINE twl_status twl_detail_play_##S(twl_animator *animator, const twl_step_##S *step, const twl_options *given, \
                                              twl_playback *playback) { \
        const twl_options defaults = twl_options_defaults(), *options = TWL_KNOWN(!given) ? &defaults : given; \
        twl_single_##S single; \
        twl_easing_##S easing; \
        if (!(TWL_KNOWN(!!step) && TWL_KNOWN(!!options) && twl_detail_suits_a_single(options) && \
              TWL_KNOWN(step->size == sizeof *step) && TWL_KNOWN(step->kind == TWL_STEP_ONE) && \
              TWL_KNOWN(step->style == TWL_STYLE_PLAIN) && TWL_KNOWN(step->tag == 0) && TWL_KNOWN(step->gap == 0) && \
              TWL_KNOWN(step->heading.index == 0) && TWL_KNOWN(step->heading.generation == 0) && \
              TWL_KNOWN(step->hold_start == 0) && \
              /* Options that repeat a step repeat its own delay and passes too, which takes a recipe. */ \
              (TWL_KNOWN(options->repeat == TWL_AS_AUTHORED) || \
               (TWL_KNOWN(step->repeat == 0) && TWL_KNOWN(step->delay == 0))))) { \
            return (twl_play_##S)(animator, step, given, playback); \
        } \
        twl_single_of_##S(step, options, &single); \
        easing.kind = step->easing.kind, easing.code = step->easing.code; \
        easing.numbers[0] = step->easing.numbers[0], easing.numbers[1] = step->easing.numbers[1]; \
        easing.numbers[2] = step->easing.numbers[2], easing.numbers[3] = step->easing.numbers[3]; \
        easing.stops = step->easing.stops, easing.count = step->easing.count; \
        return (TWL_KNOWN(step->easing.kind == TWL_EASING_CURVE)             ? twl_play_curve_##S \
                : TWL_KNOWN(step->easing.kind == TWL_EASING_BEZIER)          ? twl_play_bezier_##S \
                : TWL_KNOWN(step->easing.kind == TWL_EASING_SPRING)          ? twl_play_spring_##S \
                : TWL_KNOWN(step->easing.kind == TWL_EASING_SPRING_DURATION) ? twl_play_spring_duration_##S \
                : TWL_KNOWN(step->easing.kind == TWL_EASING_FLING)           ? twl_play_fling_##S \
                : TWL_KNOWN(step->easing.kind == TWL_EASING_BOUNCE)          ? twl_play_bounce_##S \
                : !TWL_KNOWN(step->easing.kind == TWL_EASING_MOVE)           ? twl_play_single_##S \
                : TWL_KNOWN(!(step->easing.numbers[2] > 0) && step->easing.numbers[2] >= 0) ? twl_play_trapezoid_##S \
                                                                                            : twl_play_move_##S)( \
            animator, &single, &easing, playback); \
    } \
    TWL_INLINE twl_status twl_detail_animator_init_##S(const twl_capacity *capacity, void *memory, size_t size, \
                                                       twl_animator **animator) { \
        return (TWL_KNOWN(!!capacity) && TWL_KNOWN(capacity->changes == 0) ? twl_animator_init_unwatched_##S \
                                                                           : twl_animator_init_##S)( \
            capacity, memory, size, animator); \
    }

TWL_INLINE_FOR(f32, float)
TWL_INLINE_FOR(q16, twl_q16)
#undef TWL_INLINE_FOR

TWL_INLINE twl_status twl_detail_play_clip(twl_animator *animator, const twl_clip *clip, const twl_channel *channels,
                                           size_t width, const twl_options *options, twl_playback *playback) {
    bool is_alone = TWL_KNOWN(!options) || (TWL_KNOWN(!!options) && twl_detail_has_no_leaders(options));
    return (is_alone ? twl_play_clip_alone : twl_play_clip)(animator, clip, channels, width, options, playback);
}

#undef TWL_KNOWN

#define twl_play_clip(...) twl_detail_play_clip(__VA_ARGS__)
#define twl_curve_f32(...) twl_detail_curve_f32(__VA_ARGS__)
#define twl_curve_q16(...) twl_detail_curve_q16(__VA_ARGS__)
#define twl_bezier_f32(...) twl_detail_bezier_f32(__VA_ARGS__)
#define twl_bezier_q16(...) twl_detail_bezier_q16(__VA_ARGS__)
#define twl_spring_f32(...) twl_detail_spring_f32(__VA_ARGS__)
#define twl_spring_q16(...) twl_detail_spring_q16(__VA_ARGS__)
#define twl_spring_duration_f32(...) twl_detail_spring_duration_f32(__VA_ARGS__)
#define twl_spring_duration_q16(...) twl_detail_spring_duration_q16(__VA_ARGS__)
#define twl_fling_f32(...) twl_detail_fling_f32(__VA_ARGS__)
#define twl_fling_q16(...) twl_detail_fling_q16(__VA_ARGS__)
#define twl_bounce_f32(...) twl_detail_bounce_f32(__VA_ARGS__)
#define twl_bounce_q16(...) twl_detail_bounce_q16(__VA_ARGS__)
#define twl_move_f32(...) twl_detail_move_f32(__VA_ARGS__)
#define twl_move_q16(...) twl_detail_move_q16(__VA_ARGS__)
#define twl_play_f32(...) twl_detail_play_f32(__VA_ARGS__)
#define twl_play_q16(...) twl_detail_play_q16(__VA_ARGS__)
#define twl_animator_init_f32(...) twl_detail_animator_init_f32(__VA_ARGS__)
#define twl_animator_init_q16(...) twl_detail_animator_init_q16(__VA_ARGS__)

#endif

#undef TWL_ZEROES
#undef TWL_INLINE
