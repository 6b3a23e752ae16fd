// The functions that make the structs which have a `size`. They are here, and not in the library, so that a later library
// never writes a longer struct than the program has room for.
#ifdef __GNUC__
#define TWL_INLINE static inline __attribute__((always_inline, unused))
#else
#define TWL_INLINE static inline
#endif
#ifdef __cplusplus
#define TWL_ZEROES {}
#else
#define TWL_ZEROES {0}
#endif
#define TWL_SIZED(type, name) type name = TWL_ZEROES; name.size = sizeof name

// Room for the main clock, one bank and the default events, and for nothing else yet.
TWL_INLINE twl_capacity twl_capacity_defaults(void) {
    TWL_SIZED(twl_capacity, capacity);
    capacity.events = TWL_DEFAULT_EVENT_COUNT, capacity.banks = capacity.clocks = 1;
    return capacity;
}

// Room for nothing yet.
TWL_INLINE twl_stage_capacity twl_stage_capacity_defaults(void) {
    TWL_SIZED(twl_stage_capacity, capacity);
    return capacity;
}

// As authored, at once, at normal speed on the main clock, replacing whatever is in the way.
TWL_INLINE twl_options twl_options_defaults(void) {
    TWL_SIZED(twl_options, options);
    options.repeat = TWL_AS_AUTHORED, options.speed = 65536;
    return options;
}

// No root motion: the clips move every joint as they are keyed.
TWL_INLINE twl_pose_options twl_pose_options_defaults(void) {
    TWL_SIZED(twl_pose_options, options);
    options.root_motion = TWL_NO_JOINT;
    return options;
}

// For one pass, at the clip's own priority.
TWL_INLINE twl_request twl_request_defaults(void) {
    TWL_SIZED(twl_request, request);
    request.lifetime = TWL_AS_AUTHORED;
    return request;
}

// A timed clip with no labels or cues, which plays once and at once.
TWL_INLINE twl_clip_draft twl_clip_draft_defaults(void) {
    TWL_SIZED(twl_clip_draft, draft);
    draft.smoothing = twl_smoothing_defaults();
    return draft;
}

// Each of these is defined for _f32 and _q16.
#define TWL_DEFAULTS_FOR(S, number) \
    /* Moves a channel from one value to another, linearly unless the step's `easing` is set. */ \
    TWL_INLINE twl_step_##S twl_from_to_##S(twl_channel channel, number from, number to, twl_ticks duration) { \
        TWL_SIZED(twl_step_##S, step); \
        step.goal.channel.index = channel.index, step.goal.channel.generation = channel.generation; \
        step.goal.kind = TWL_GOAL_FROM_TO, step.goal.from = from, step.goal.to = to, step.duration = duration; \
        return step; \
    } \
    /* Moves a channel from its value to `value`. */ \
    TWL_INLINE twl_step_##S twl_to_##S(twl_channel channel, number value, twl_ticks duration) { \
        twl_step_##S step = twl_from_to_##S(channel, 0, value, duration); \
        step.goal.kind = TWL_GOAL_TO; \
        return step; \
    } \
    /* Moves a channel from `value` to the value that it has when the step begins. */ \
    TWL_INLINE twl_step_##S twl_from_##S(twl_channel channel, number value, twl_ticks duration) { \
        twl_step_##S step = twl_from_to_##S(channel, value, 0, duration); \
        step.goal.kind = TWL_GOAL_FROM; \
        return step; \
    } \
    /* Moves a channel by `amount`. */ \
    TWL_INLINE twl_step_##S twl_by_##S(twl_channel channel, number amount, twl_ticks duration) { \
        twl_step_##S step = twl_from_to_##S(channel, 0, amount, duration); \
        step.goal.kind = TWL_GOAL_BY; \
        return step; \
    } \
    /* Takes time, and moves nothing. */ \
    TWL_INLINE twl_step_##S twl_wait_##S(twl_ticks duration) { \
        TWL_SIZED(twl_step_##S, step); \
        step.kind = TWL_STEP_WAIT, step.duration = duration; \
        return step; \
    } \
    /* Moves several channels together: a vector, a colour, a rotation, or any others. It points to the goals. */ \
    TWL_INLINE twl_step_##S twl_all_##S(const twl_goal_##S *goals, size_t count, twl_ticks duration) { \
        TWL_SIZED(twl_step_##S, step); \
        step.kind = TWL_STEP_ALL, step.goals = goals, step.count = count, step.duration = duration; \
        return step; \
    } \
    /* Moves `x` and `y` at even speed along up to 256 cubic Beziers: a start, and then two handles and an end for */ \
    /* each. It points to the points. */ \
    TWL_INLINE twl_step_##S twl_path_##S(twl_channel x, twl_channel y, const twl_point_##S *points, size_t count, \
                                         twl_ticks duration) { \
        TWL_SIZED(twl_step_##S, step); \
        step.kind = TWL_STEP_PATH, step.x = x, step.y = y; \
        step.points = points, step.count = count, step.duration = duration; \
        return step; \
    } \
    /* Takes no time, and raises TWL_EVENT_CUE. */ \
    TWL_INLINE twl_step_##S twl_cue_##S(uint32_t tag) { \
        TWL_SIZED(twl_step_##S, step); \
        step.kind = TWL_STEP_CUE, step.tag = tag; \
        return step; \
    } \
    /* Plays steps one after another; time left over from one goes to the next. It points to the steps. */ \
    TWL_INLINE twl_step_##S twl_sequence_##S(const twl_step_##S *steps, size_t count) { \
        TWL_SIZED(twl_step_##S, step); \
        step.kind = TWL_STEP_SEQUENCE, step.steps = steps, step.count = count; \
        return step; \
    } \
    /* Plays steps together, each starting `gap` later than the one before. They may share no channel. It points to */ \
    /* the steps. */ \
    TWL_INLINE twl_step_##S twl_stagger_##S(const twl_step_##S *steps, size_t count, twl_ticks gap) { \
        twl_step_##S step = twl_sequence_##S(steps, count); \
        step.kind = TWL_STEP_PARALLEL, step.gap = gap; \
        return step; \
    } \
    /* The same with no gap. It lasts as long as the longest. */ \
    TWL_INLINE twl_step_##S twl_parallel_##S(const twl_step_##S *steps, size_t count) { \
        return twl_stagger_##S(steps, count, 0); \
    } \
    /* A layer that overrides every joint in full. */ \
    TWL_INLINE twl_layer_options_##S twl_layer_options_defaults_##S(void) { \
        TWL_SIZED(twl_layer_options_##S, options); \
        return options; \
    } \
    /* A sprite clip that loops forwards. It points to the arrays. */ \
    TWL_INLINE twl_sprite_draft_##S twl_sprite_frames_##S(const number *images, size_t image_count, \
                                                          const twl_ticks *frame_times, size_t frame_time_count) { \
        TWL_SIZED(twl_sprite_draft_##S, draft); \
        draft.images = images, draft.image_count = image_count, draft.loops = 1; \
        draft.frame_times = frame_times, draft.frame_time_count = frame_time_count; \
        return draft; \
    } \
    /* An effect of a twl_effect_kind, with no channels yet. */ \
    TWL_INLINE twl_effect_##S twl_effect_defaults_##S(uint32_t kind) { \
        TWL_SIZED(twl_effect_##S, effect); \
        effect.kind = kind, effect.duration = effect.curve = TWL_AS_AUTHORED; \
        return effect; \
    } \
    /* A gauge of any value from `min` to `max`, shown at once. */ \
    TWL_INLINE twl_gauge_options_##S twl_gauge_range_##S(number min, number max) { \
        TWL_SIZED(twl_gauge_options_##S, options); \
        options.min = min, options.max = max; \
        return options; \
    }

TWL_DEFAULTS_FOR(f32, float)
TWL_DEFAULTS_FOR(q16, twl_q16)
#undef TWL_DEFAULTS_FOR
#undef TWL_SIZED
