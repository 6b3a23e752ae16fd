// Makes arguments out of a fuzzer's bytes: mostly sensible ones, and now and then anything that C allows.

#include "support.h"

enum { RING = 8, MAX_BLOCKS = 512, MAX_DEPTH = 3 };

static struct {
    const uint8_t *input, *end;
    // Physics costs in proportion to the time passed, so a run has either that or huge steps.
    bool has_physics;
    twl_bank bank;
    // The handles that calls have returned. Some are still zero, and some have gone stale.
    twl_channel channels[2 * RING];
    twl_playback playbacks[RING];
    twl_clock clocks[RING / 2];
    twl_node nodes[RING];
    twl_scene scenes[RING / 2];
    twl_machine machines[2];
    twl_sprite sprites[2];
    twl_gauge gauges[2];
    twl_pose poses[2];
    void *blocks[MAX_BLOCKS];
    size_t block_count;
} run;

// Memory that lasts for one call. It is from the heap and of the exact size, so that a sanitizer sees an overrun.
static void *scratch(size_t size) {
    CHECK(run.block_count < MAX_BLOCKS);
    return run.blocks[run.block_count++] = calloc(size, 1);
}

static void free_scratch(void) {
    while (run.block_count > 0) {
        free(run.blocks[--run.block_count]);
    }
}

#define ARRAY(type, count) ((type *)scratch(sizeof(type) * (count)))
#define OUT(type) ARRAY(type, 1)
#define PICK(array) ((array)[below(COUNT(array))])

static uint32_t byte(void) {
    return run.input < run.end ? *run.input++ : 0;
}

static uint32_t below(size_t limit) {
    return byte() % limit;
}

static bool rarely(void) {
    return byte() >= 240;
}

static uint32_t word(void) {
    uint32_t bits = 0;
    for (int index = 0; index < 4; index++) {
        bits = bits << 8 | byte();
    }
    return bits;
}

// Below the limit, or rarely anything.
static uint32_t code(uint32_t limit) {
    uint32_t pick = byte();
    return pick < 250 ? pick % limit : pick < 253 ? word() : UINT32_MAX - (pick - 253);
}

static scalar number(void) {
    uint32_t pick = byte();
    scalar value = NUMBER(pick < 32 ? pick / 16.0 : 3.0 * pick - 400);
    if (pick >= 240) {
        uint32_t bits = word();
        memcpy(&value, &bits, sizeof value);
    }
    return value;
}

static twl_ticks duration(void) {
    uint32_t ticks = code(250);
    return ticks >= 4 && ticks < 250 ? ticks * 300 : ticks;
}

static twl_ticks time_to_pass(void) {
    return run.has_physics ? duration() % 80000 : duration();
}

static twl_q16 speed(void) {
    uint32_t pick = code(16);
    return (twl_q16)(pick < 16 ? pick << 14 : pick);
}

static const char *name(void) {
    static const char *const names[] = {
        "hero", "hat", "player", "idle", "walk", "hurt", "cheer", "again", "tip", "glad", "stand", "y", "", "\xff", NULL,
        "this.remove", "this.gotoLabel", "this.parent.stopRecursive", "all.hero.play", "faderShoot", "faderEnd",
    };
    return PICK(names);
}

#define HANDLE(type, maker, ring)                      \
    static type maker(void) {                          \
        uint32_t pick = byte();                        \
        type handle = run.ring[pick % COUNT(run.ring)]; \
        if (pick == 255) {                             \
            handle.index = code(RING);                 \
        }                                              \
        return handle;                                 \
    }

HANDLE(twl_channel, channel, channels)
HANDLE(twl_playback, playback, playbacks)
HANDLE(twl_clock, a_clock, clocks)
HANDLE(twl_node, node, nodes)
HANDLE(twl_scene, scene, scenes)
HANDLE(twl_machine, machine, machines)
HANDLE(twl_sprite, sprite, sprites)
HANDLE(twl_gauge, gauge, gauges)
HANDLE(twl_pose, pose, poses)

// Defines a function that gives an array of what `maker` does.
#define MANY(type, many, maker)                          \
    static type *many(size_t count) {                    \
        type *items = ARRAY(type, count);                \
        for (size_t index = 0; index < count; index++) { \
            items[index] = maker;                        \
        }                                                \
        return items;                                    \
    }

static twl_state state(void) {
    static const char *const names[] = {"appear", "normal", "update", "exit", "disappear", "other"};
    return rarely() ? word() : twl_state_named(PICK(names));
}

static twl_channel channel_or_slot(void) {
    return rarely() ? twl_slot(below(2)) : channel();
}

static goal a_goal(void) {
    return (goal){channel_or_slot(), code(4), number(), number(), number(), rarely()};
}

MANY(scalar, numbers, number())
MANY(twl_channel, channels, channel())
MANY(twl_playback, playbacks, playback())
MANY(twl_state, states, state())
MANY(const char *, names, name())
MANY(point, points, ((point){number(), number()}))
MANY(goal, goals, a_goal())
MANY(TYPED(twl_setting), settings, ((TYPED(twl_setting)){channel(), number()}))

static twl_home home(void) {
    return (twl_home){code(3), a_clock(), node(), scene()};
}

// Channels in a row of the ring, so that they differ.
static twl_channel *row(size_t count) {
    twl_channel *items = ARRAY(twl_channel, count);
    for (size_t index = 0, first = byte(); index < count; index++) {
        items[index] = run.channels[(first + index) % COUNT(run.channels)];
    }
    return items;
}

// One that was never filled in, if the index is past the last.
static twl_clip *clip(void) {
    twl_clip *found = OUT(twl_clip);
    twl_bank_clip(&run.bank, below(run.bank.clip_count + 1), found);
    return found->kind == TWL_CLIP_TIMED || run.has_physics ? found : OUT(twl_clip);
}

static twl_prefab *prefab(void) {
    twl_prefab *found = OUT(twl_prefab);
    twl_bank_prefab(&run.bank, below(run.bank.prefab_count + 1), found);
    return run.has_physics ? found : OUT(twl_prefab);
}

// A speed is added on each step, as physics is.
static uint32_t property(void) {
    uint32_t pick = code(TWL_PROPERTY_COUNT);
    return pick >= TWL_PROPERTY_SPEED_X && pick <= TWL_PROPERTY_SPEED_ROTATION && !run.has_physics ? 0 : pick;
}

static twl_fader *fader(void) {
    twl_fader *made = OUT(twl_fader);
    *made = (twl_fader){code(5), clip(), prefab()};
    return rarely() ? NULL : made;
}

static easing an_easing(void) {
    size_t count;
    switch (below(12)) {
    case 1: return TYPED(twl_bezier)(number(), number(), number(), number());
    case 2: return TYPED(twl_steps)(code(9), code(4));
    case 3: return count = below(5), TYPED(twl_stops)(points(count), count);
    case 4: return TYPED(twl_function)(code(2));
    case 5: return TYPED(twl_spring)(number(), number(), number());
    case 6: return TYPED(twl_spring_duration)(duration(), number());
    case 7: return TYPED(twl_fling)(number());
    case 8: return TYPED(twl_bounce)(number(), number());
    case 9: return TYPED(twl_move)(number(), number(), number());
    default: return TYPED(twl_curve)(code(TWL_IN_OUT_BOUNCE + 1));
    }
}

static step *steps(size_t count, int depth);

static step bare_step(int depth) {
    uint32_t pick = byte();
    size_t count = pick / 10 % 5;
    switch (pick % (depth < MAX_DEPTH - 1 ? 10 : 7)) {
    case 0: return TYPED(twl_to)(channel_or_slot(), number(), duration());
    case 1: return TYPED(twl_from_to)(channel_or_slot(), number(), number(), duration());
    case 2: return TYPED(twl_by)(channel_or_slot(), number(), duration());
    case 3: return TYPED(twl_all)(goals(count), count, duration());
    case 4: return TYPED(twl_path)(channel(), channel(), points(count), count, duration());
    case 5: return TYPED(twl_wait)(duration());
    case 6: return TYPED(twl_cue)(code(4));
    case 7: return TYPED(twl_sequence)(steps(count, depth + 1), count);
    case 8: return TYPED(twl_parallel)(steps(count, depth + 1), count);
    default: return TYPED(twl_stagger)(steps(count, depth + 1), count, duration());
    }
}

static step *steps(size_t count, int depth) {
    step *items = ARRAY(step, count);
    for (step *item = items; item < items + count; item++) {
        *item = bare_step(depth);
        for (uint32_t left = below(4); left > 0; left--) {
            switch (below(10)) {
            case 0: item->delay = duration(); break;
            case 1: item->repeat = code(4); break;
            case 2: item->repeat = TWL_FOREVER; break;
            case 3: item->yoyo = byte(); break;
            case 4: item->tag = code(4); break;
            case 5: item->style = code(5), item->turn = number(); break;
            case 6: item->heading = channel(); break;
            case 7: item->steps = rarely() && item->count <= count ? items : item->steps; break;
            default: item->easing = an_easing();
            }
        }
    }
    return items;
}

static step *recipe(void) {
    return steps(1, 0);
}

static twl_options *options(void) {
    twl_options *made = OUT(twl_options);
    *made = twl_options_defaults();
    for (uint32_t left = below(5); left > 0; left--) {
        switch (below(16)) {
        case 0: made->delay = duration(); break;
        case 1: made->repeat = code(4); break;
        case 2: made->repeat = TWL_FOREVER; break;
        case 3: made->speed = speed(); break;
        case 4: made->clock = a_clock(); break;
        case 5: made->policy = code(3); break;
        case 6: made->start = code(3); break;
        case 7: made->fade = duration(), made->fade_curve = code(31); break;
        case 8: made->priority = (int8_t)byte(); break;
        case 9: made->yoyo = byte(); break;
        case 10: made->reversed = byte(); break;
        case 11: made->keep = byte(); break;
        case 12: made->with = playback(); break;
        case 13: made->after_count = below(3), made->after = playbacks(made->after_count); break;
        case 14: made->slot_count = below(3), made->slots = channels(made->slot_count); break;
        default: return NULL;
        }
    }
    return made;
}

static TYPED(twl_effect) * effect(void) {
    TYPED(twl_effect) *made = OUT(TYPED(twl_effect));
    *made = TYPED(twl_effect_defaults)(code(7));
    made->x = channel(), made->y = channel(), made->alpha = channel();
    made->offset[0] = number(), made->duration = duration();
    return made;
}

static twl_request *request(void) {
    twl_request *made = OUT(twl_request);
    *made = twl_request_defaults();
    if (below(2)) {
        made->lifetime = duration(), made->priority = (int16_t)code(30), made->has_priority = below(2);
    }
    return made;
}

static TYPED(twl_gauge_options) * gauge_options(void) {
    TYPED(twl_gauge_options) *made = OUT(TYPED(twl_gauge_options));
    *made = TYPED(twl_gauge_range)(number(), number());
    made->step = number(), made->trail = duration(), made->is_read_only = rarely();
    return made;
}

// A key's arrays are as wide as `width` asks.
static TYPED(twl_timed_key) * timed_keys(size_t count, size_t width) {
    TYPED(twl_timed_key) *keys = ARRAY(TYPED(twl_timed_key), count);
    for (size_t index = 0; index < count; index++) {
        keys[index] = (TYPED(twl_timed_key)){duration(), code(4), numbers(width), numbers(4 * width), an_easing()};
    }
    return keys;
}

static TYPED(twl_physics_key) physics_key(void) {
    TYPED(twl_physics_key) key = {.time = code(99), .value = number(), .mode = code(5), .gravity = (int32_t)code(99)};
    key.jump = (int32_t)code(99), key.speed = number(), key.shift = (int32_t)code(99);
    key.has_jump = below(2), key.has_speed = below(2), key.has_shift = below(2);
    return key;
}

MANY(TYPED(twl_physics_key), physics_keys, physics_key())
