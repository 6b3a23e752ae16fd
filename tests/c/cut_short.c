// A struct that ends early, as a program built with an earlier header passes it, has the defaults for the rest.
//
// Each is tried at every size. The bytes after the cut are rubbish, or lie past the end of an allocation.

#include "support.h"

// Makes something with a struct, and returns a number that tells what.
typedef uint32_t (*trial)(const void *given);

static twl_channel channels[2];

static twl_stage *new_stage(void) {
    static uint64_t memory[8192];
    twl_capacity room = roomy();
    twl_stage_capacity parts = twl_stage_capacity_defaults();
    twl_stage *stage;
    room.tracks = 32;
    parts.gauges = parts.sprites = 1, parts.requests = 2;
    OK(TYPED(twl_stage_init)(&room, &parts, memory, sizeof memory, &stage));
    channels[0] = channel_at(stage, 1), channels[1] = channel_at(stage, 2);
    return stage;
}

static uint32_t outcome(twl_status status, twl_animator *anim) {
    advance(anim, 100);
    return checksum_of(anim) + status;
}

// `used` cut at each word must do what `defaults` does with those words of `used`. Where `unit` is that of a pointer,
// none is cut in two.
static void try_every_cut(const void *used, const void *defaults, size_t whole, size_t unit, trial attempt) {
    unsigned char *expected = malloc(whole);
    uint32_t first = 0, differences = 0;
    for (uint32_t size = 4; size <= whole; size += (uint32_t)(unit - size % unit)) {
        unsigned char *exact = malloc(size), *padded = memset(malloc(whole), 0xa5, whole);
        memcpy(expected, defaults, whole);
        memcpy(expected + 4, (const unsigned char *)used + 4, size - 4);
        memcpy(memcpy(exact, used, size), &size, 4);
        memcpy(padded, exact, size);
        const uint32_t result = attempt(expected);
        CHECK(attempt(exact) == result && attempt(padded) == result);
        first = size == 4 ? result : first, differences |= result ^ first;
        free(exact), free(padded);
    }
    CHECK(differences != 0);
    free(expected);
}

#define TRY_EVERY_CUT(used, defaults, attempt) try_every_cut(&used, &defaults, sizeof used, 4, attempt)
#define TRY_EVERY_POINTER(used, defaults, attempt) try_every_cut(&used, &defaults, sizeof used, sizeof(void *), attempt)

static uint32_t with_capacity(const void *given) {
    size_t size;
    OK(twl_animator_size(given, &size));
    return (uint32_t)size;
}

static uint32_t with_stage_capacity(const void *given) {
    const twl_capacity room = roomy();
    size_t size;
    OK(twl_stage_size(&room, given, &size));
    return (uint32_t)size;
}

static uint32_t with_options(const void *given) {
    twl_stage *stage = new_stage();
    const step recipe = to(channels[0], 50, 80);
    return outcome((TYPED(twl_play))(stage, &recipe, given, NULL), stage);
}

static uint32_t with_step(const void *given) {
    twl_stage *stage = new_stage();
    return outcome((TYPED(twl_play))(stage, given, NULL, NULL), stage);
}

static uint32_t with_effect(const void *given) {
    twl_stage *stage = new_stage();
    const twl_clock clock = {0, 0};
    return outcome(TYPED(twl_play_effect)(stage, twl_on_clock(clock), given, NULL, NULL), stage);
}

static uint32_t with_gauge_options(const void *given) {
    twl_stage *stage = new_stage();
    const twl_clock clock = {0, 0};
    twl_gauge gauge;
    return outcome(TYPED(twl_add_gauge)(stage, twl_on_clock(clock), given, NUMBER(0), &gauge), stage);
}

static unsigned char bytes[512];
static twl_writer writer;

static void begin_bank(void) {
    const char *const pictures[] = {"a", "b"};
    OK(TYPED(twl_writer_init)(bytes, sizeof bytes, &writer));
    OK(twl_writer_set_strings(&writer, pictures, COUNT(pictures)));
}

static size_t finish_bank(void) {
    size_t size;
    OK(twl_writer_finish(&writer, &size));
    return size;
}

static uint32_t written(uint32_t sum) {
    for (size_t size = finish_bank(), index = 0; index < size; index++) sum = sum * 31 + bytes[index];
    return sum;
}

static uint32_t with_clip_draft(const void *given) {
    begin_bank();
    return written(twl_writer_begin_clip(&writer, "clip", given));
}

static uint32_t with_sprite_draft(const void *given) {
    begin_bank();
    return written(TYPED(twl_writer_add_sprite_clip)(&writer, "clip", given));
}

static const scalar images[] = {NUMBER(0), NUMBER(1)};
static const twl_ticks frame_time = TWL_MS(100);

static uint32_t with_request(const void *given) {
    const TYPED(twl_sprite_draft) draft = TYPED(twl_sprite_frames)(images, 2, &frame_time, 1);
    const char *const name = "clip";
    const twl_clock clock = {0, 0};
    twl_stage *stage = new_stage();
    twl_bank bank;
    twl_clip clip;
    twl_sprite sprite;
    twl_request_outcome result;
    begin_bank();
    OK(TYPED(twl_writer_add_sprite_clip)(&writer, name, &draft));
    OK(TYPED(twl_bank_load)(bytes, finish_bank(), &bank));
    OK(twl_add_bank(stage, &bank));
    OK(twl_bank_clip(&bank, 0, &clip));
    OK(twl_add_sprite(stage, twl_on_clock(clock), channels[0], &clip, &sprite));
    return outcome(twl_request_clip(stage, sprite, &name, 1, given, &result), stage);
}

static twl_rig rig;

// Gives the stage a rig of one joint.
static void add_rig(twl_stage *stage) {
    const scalar one = NUMBER(1);
    const TYPED(twl_joint) root = {TWL_TEXT("root"), TWL_NO_JOINT, {{0}, {0, 0, 0, one}, {one, one, one}}, NULL, 0};
    twl_bank bank;
    begin_bank();
    OK(TYPED(twl_writer_add_rig)(&writer, "rig", &root, 1, NULL, 0));
    OK(TYPED(twl_bank_load)(bytes, finish_bank(), &bank));
    OK(twl_add_bank(stage, &bank));
    OK(twl_bank_rig(&bank, 0, &rig));
}

static uint32_t with_pose_options(const void *given) {
    twl_stage *stage = new_stage();
    twl_pose pose;
    add_rig(stage);
    OK(TYPED(twl_add_pose)(stage, &rig, given, &pose));
    return outcome(TWL_OK, stage);
}

static uint32_t with_layer_options(const void *given) {
    twl_stage *stage = new_stage();
    twl_pose pose, layer;
    add_rig(stage);
    OK(TYPED(twl_add_pose)(stage, &rig, NULL, &pose));
    return outcome(TYPED(twl_add_layer)(stage, pose, given, &layer), stage);
}

static void each_struct_may_end_anywhere(void) {
    const twl_capacity capacity = roomy(), no_capacity = twl_capacity_defaults();
    TRY_EVERY_CUT(capacity, no_capacity, with_capacity);

    twl_stage_capacity parts = twl_stage_capacity_defaults(), no_parts = parts;
    parts.nodes = parts.gauges = 3;
    TRY_EVERY_CUT(parts, no_parts, with_stage_capacity);

    twl_options options = twl_options_defaults(), no_options = options;
    options.delay = TWL_MS(10), options.repeat = 2, options.speed = TWL_Q16(2), options.yoyo = options.hold_start = 1;
    TRY_EVERY_CUT(options, no_options, with_options);

    step recipe = to(channels[0], 50, 80), no_recipe;
    memset(&no_recipe, 0, sizeof no_recipe), no_recipe.size = sizeof no_recipe;
    recipe.repeat = 1, recipe.yoyo = 1;
    TRY_EVERY_CUT(recipe, no_recipe, with_step);

    TYPED(twl_effect) effect = TYPED(twl_effect_defaults)(TWL_EFFECT_FADE_OUT), no_effect = TYPED(twl_effect_defaults)(0);
    effect.alpha = channels[0], effect.duration = TWL_MS(500), effect.curve = TWL_IN_CUBIC;
    TRY_EVERY_CUT(effect, no_effect, with_effect);

    TYPED(twl_gauge_options) range = TYPED(twl_gauge_range)(NUMBER(-1), NUMBER(9)), no_range = TYPED(twl_gauge_range)(0, 0);
    range.is_read_only = 1;
    TRY_EVERY_CUT(range, no_range, with_gauge_options);

    twl_request request = twl_request_defaults(), no_request = request;
    request.lifetime = TWL_MS(900), request.priority = 4, request.has_priority = 1;
    TRY_EVERY_CUT(request, no_request, with_request);

    twl_clip_draft clip = twl_clip_draft_defaults(), no_clip = clip;
    clip.kind = TWL_CLIP_PHYSICS, clip.delay = 3, clip.smoothing.damp = TWL_FACTOR(0.1), clip.starts_paused = 1;
    CHECK(no_clip.smoothing.power == twl_smoothing_defaults().power);
    TRY_EVERY_CUT(clip, no_clip, with_clip_draft);

    TYPED(twl_sprite_draft) sprite = TYPED(twl_sprite_frames)(images, 2, &frame_time, 1);
    TYPED(twl_sprite_draft) no_sprite = TYPED(twl_sprite_frames)(NULL, 0, NULL, 0);
    sprite.loops = 0;
    TRY_EVERY_POINTER(sprite, no_sprite, with_sprite_draft);

    twl_pose_options rooted = twl_pose_options_defaults(), not_rooted = rooted;
    rooted.root_motion = 0, rooted.root_turn = rooted.root_height = 1;
    TRY_EVERY_CUT(rooted, not_rooted, with_pose_options);

    const scalar mask = NUMBER(0.5);
    TYPED(twl_layer_options) layer = TYPED(twl_layer_options_defaults)(), no_layer = layer;
    layer.weight = channels[0], layer.mask = &mask, layer.mask_count = 1, layer.additive = 1;
    TRY_EVERY_POINTER(layer, no_layer, with_layer_options);
}

static void short_steps_lie_closer_together_in_an_array(void) {
    const uint32_t size = (offsetof(step, heading) + 7) / 8 * 8;
    const step whole[] = {to(channels[0], 50, 30), to(channels[1], 60, 30), to(channels[0], 70, 90)};
    unsigned char *packed = malloc(COUNT(whole) * size);
    for (size_t index = 0; index < COUNT(whole); index++) {
        memcpy(memcpy(packed + index * size, &whole[index], size), &size, 4);
    }
    const step expected = TYPED(twl_sequence)(whole, COUNT(whole));
    const step given = TYPED(twl_sequence)((const void *)packed, COUNT(whole));
    CHECK(size < sizeof(step) && with_step(&given) == with_step(&expected));
    free(packed);
}

static void a_struct_from_a_later_header_is_refused(void) {
    twl_capacity room[2] = {roomy(), roomy()};
    size_t size;
    room[0].size += 4;
    RETURNS(twl_animator_size(room, &size), TWL_STRUCT_TOO_LARGE);
}

int main(void) {
    new_stage();
    each_struct_may_end_anywhere();
    short_steps_lie_closer_together_in_an_array();
    a_struct_from_a_later_header_is_refused();
}
