// Writing banks, and reading their keys back: writer BANK, where that is what tests/scenes' plain_bank writes.

#include "support.h"

typedef TYPED(twl_timed_key) timed_key;
typedef TYPED(twl_physics_key) physics_key;
typedef TYPED(twl_argument) argument;
typedef TYPED(twl_prefab_node) prefab_node;
typedef TYPED(twl_property_value) property_value;

static unsigned char buffer[2048];
static twl_writer writer;
static size_t size;

static void begin(void) { OK(TYPED(twl_writer_init)(buffer, sizeof buffer, &writer)); }

static twl_bank finish(void) {
    twl_bank bank;
    OK(twl_writer_finish(&writer, &size));
    OK(TYPED(twl_bank_load)(buffer, size, &bank));
    return bank;
}

static twl_status add_numbers(const timed_key *keys, size_t count) {
    return TYPED(twl_writer_add_timed_track)(&writer, "x", TWL_VALUE_NUMBER, 1, keys, count);
}

static bool explains(const char *words) {
    char message[200];
    OK(twl_writer_explain(&writer, message, sizeof message));
    return strstr(message, words) != NULL;
}

static void c_writes_the_bytes_that_rust_does(const char *path) {
    const char *strings[] = {"shut", "open"};
    const twl_mark late = {TWL_TEXT("late"), TWL_MS(750)}, middle = {TWL_TEXT("middle"), TWL_MS(500)};
    const scalar zero[2] = {0}, one = NUMBER(1), far[] = {NUMBER(100), NUMBER(-40)}, still[] = {NUMBER(10), NUMBER(20)};
    const timed_key at[] = {{.values = zero}, {.time = TWL_MS(1000), .values = far}};
    const timed_key door[] = {{.shape = TWL_SHAPE_HOLD, .values = zero},
                              {.time = TWL_MS(1000), .shape = TWL_SHAPE_HOLD, .values = &one}};
    const timed_key standing = {.time = TWL_MS(1000), .values = still};
    begin();
    OK(twl_writer_set_strings(&writer, strings, 2));
    twl_clip_draft draft = twl_clip_draft_defaults();
    draft.labels = &late;
    draft.cues = &middle;
    draft.label_count = draft.cue_count = 1;
    OK(twl_writer_begin_clip(&writer, "slide", &draft));
    OK(TYPED(twl_writer_add_timed_track)(&writer, "at", TWL_VALUE_VECTOR, 2, at, 2));
    OK(TYPED(twl_writer_add_timed_track)(&writer, "door", TWL_VALUE_STRING, 1, door, 2));
    OK(twl_writer_begin_clip(&writer, "stand", NULL));
    OK(TYPED(twl_writer_add_timed_track)(&writer, "at", TWL_VALUE_VECTOR, 2, &standing, 1));

    const twl_mark back = {TWL_TEXT("back"), 20};
    const argument sound[] = {{TWL_ARGUMENT_TEXT, {.text = TWL_TEXT("step")}},
                              {TWL_ARGUMENT_NUMBER, {.number = NUMBER(0.5)}},
                              {TWL_ARGUMENT_BOOL, {.boolean = 1}}};
    const argument condition[] = {{TWL_ARGUMENT_TEXT, {.text = TWL_TEXT("back")}},
                                  {TWL_ARGUMENT_TEXT, {.text = TWL_TEXT("tired")}}};
    physics_key keys[] = {
        {.time = 0},
        {.time = 10, .value = NUMBER(50), .action = TWL_TEXT("Sound.play"), .arguments = sound, .argument_count = 3},
        {.time = 12,
         .value = NUMBER(50),
         .jump = 11,
         .has_jump = 1,
         .action = TWL_TEXT("this.gotoLabelIf"),
         .arguments = condition,
         .argument_count = 2},
        {.time = 30, .value = NUMBER(-5)},
    };
    for (size_t index = 0; index < COUNT(keys); index++) {
        keys[index].mode = TWL_MODE_LINEAR;
    }
    draft = twl_clip_draft_defaults();
    draft.kind = TWL_CLIP_PHYSICS;
    draft.labels = &back;
    draft.label_count = 1;
    OK(twl_smoothing_preset("Alive 1s", &draft.smoothing));
    CHECK(draft.smoothing.power == TWL_FACTOR(0.02) && draft.smoothing.damp == TWL_FACTOR(0.85));
    OK(twl_writer_begin_clip(&writer, "walk", &draft));
    OK(TYPED(twl_writer_add_physics_track)(&writer, "x", TWL_VALUE_NUMBER, keys, COUNT(keys)));
    finish();

    static unsigned char expected[sizeof buffer];
    CHECK(read_file(path, expected, sizeof expected) == size && memcmp(buffer, expected, size) == 0);
}

// Checks that the only track of the bank that has just been written gives the same bank when it is read and rewritten.
static void check_round_trip(const twl_clip_draft *draft, twl_key_counts expected) {
    static unsigned char original[sizeof buffer];
    size_t original_size = size;
    twl_bank bank;
    twl_clip clip;
    twl_track track;
    twl_key_counts counts;
    memcpy(original, buffer, size);
    OK(TYPED(twl_bank_load)(original, size, &bank));
    OK(twl_bank_clip(&bank, 0, &clip));
    OK(twl_clip_track(&clip, 0, &track));
    OK(twl_track_key_counts(&track, &counts));
    CHECK(memcmp(&counts, &expected, sizeof counts) == 0);

    timed_key timed[8];
    physics_key physics[8];
    scalar numbers[32];
    argument arguments[8];
    begin();
    OK(twl_writer_begin_clip(&writer, "clip", draft));
    if (clip.kind == TWL_CLIP_TIMED) {
        RETURNS(TYPED(twl_track_timed_keys)(&track, timed, 8, numbers, counts.numbers - 1), TWL_BUFFER_TOO_SMALL);
        RETURNS(TYPED(twl_track_physics_keys)(&track, physics, 8, arguments, 8), TWL_UNSUPPORTED);
        OK(TYPED(twl_track_timed_keys)(&track, timed, counts.keys, numbers, counts.numbers));
        OK(add_numbers(timed, counts.keys));
    } else {
        RETURNS(TYPED(twl_track_physics_keys)(&track, physics, counts.keys - 1, arguments, 8), TWL_BUFFER_TOO_SMALL);
        OK(TYPED(twl_track_physics_keys)(&track, physics, counts.keys, arguments, counts.arguments));
        OK(TYPED(twl_writer_add_physics_track)(&writer, "x", TWL_VALUE_NUMBER, physics, counts.keys));
    }
    finish();
    CHECK(size == original_size && memcmp(buffer, original, size) == 0);
}

static void every_shape_is_written_sampled_and_read_back(void) {
    const scalar low = 0, high = NUMBER(8), tangents[] = {NUMBER(16), 0};
    const scalar handles[] = {NUMBER(1 / 3.0), NUMBER(8), NUMBER(2 / 3.0), NUMBER(8)};
    const point stops[] = {{0, 0}, {NUMBER(0.5), NUMBER(0.75)}, {NUMBER(1), NUMBER(1)}};
    const timed_key keys[] = {
        {.time = 0, .values = &low, .shape = TWL_SHAPE_HERMITE, .controls = tangents},
        {.time = 100, .values = &high, .shape = TWL_SHAPE_BEZIER, .controls = handles},
        {.time = 200, .values = &low, .easing = TYPED(twl_stops)(stops, 3)},
        {.time = 300, .values = &high, .easing = TYPED(twl_curve)(TWL_IN_QUAD)},
        {.time = 400, .values = &low, .shape = TWL_SHAPE_HOLD},
        {.time = 500, .values = &high},
    };
    const double middles[] = {4 + 16 / 8.0, 7, 6, 6, 0};
    twl_clip clip;
    begin();
    OK(twl_writer_begin_clip(&writer, "clip", NULL));
    OK(add_numbers(keys, COUNT(keys)));
    twl_bank bank = finish();
    OK(twl_bank_clip(&bank, 0, &clip));
    for (uint32_t index = 0; index < COUNT(middles); index++) {
        scalar value;
        OK(TYPED(twl_clip_sample)(&clip, 100 * index + 50, &value, 1));
        NEAR(REAL(value), middles[index]);
    }
    check_round_trip(NULL, (twl_key_counts){6, 6 + 2 + 4 + 6, 0});
}

static void every_field_of_a_physics_key_is_read_back(void) {
    const argument both[] = {{TWL_ARGUMENT_BOOL, {.boolean = 0}}, {TWL_ARGUMENT_TEXT, {.text = TWL_TEXT("boom")}}};
    const physics_key keys[] = {
        {.time = 0, .speed = NUMBER(2), .has_speed = 1, .action = TWL_TEXT("bare")},
        {.time = 9,
         .value = NUMBER(30),
         .mode = TWL_MODE_BOUNCE_BOTTOM,
         .gravity = TWL_FACTOR(1),
         .rebound = TWL_FACTOR(-0.5),
         .shift = -3,
         .has_shift = 1},
        {.time = 20, .mode = TWL_MODE_BOUNCE_TOP, .gravity = TWL_FACTOR(2), .jump = -1, .has_jump = 1},
        {.time = 30, .mode = TWL_MODE_DISCRETE, .action = TWL_TEXT("call"), .arguments = both, .argument_count = 2},
    };
    twl_clip_draft draft = twl_clip_draft_defaults();
    twl_clip clip;
    twl_track track;
    TYPED(twl_motion) motion;
    draft.kind = TWL_CLIP_PHYSICS;
    draft.delay = 4;
    draft.starts_paused = 1;
    draft.smoothing.damp = TWL_FACTOR(0.5);
    begin();
    OK(twl_writer_begin_clip(&writer, "clip", &draft));
    OK(TYPED(twl_writer_add_physics_track)(&writer, "x", TWL_VALUE_NUMBER, keys, COUNT(keys)));
    twl_bank bank = finish();
    OK(twl_bank_clip(&bank, 0, &clip));
    CHECK(clip.delay == 4 && clip.starts_paused && clip.smoothing.damp == TWL_FACTOR(0.5));

    // It leaves at 2 a step and gains 1; and the largest random number draws the whole shift.
    OK(twl_clip_track(&clip, 0, &track));
    OK(TYPED(twl_motion_start)(&track, 0, &motion));
    for (int steps = 1; steps <= 10; steps++) {
        OK(TYPED(twl_motion_step)(&motion, UINT32_MAX));
        CHECK(steps != 3 || motion.value == NUMBER(3 + 4));
    }
    CHECK(motion.time == 10 - 3);
    check_round_trip(&draft, (twl_key_counts){4, 0, 2});
}

static void sprites_have_images_and_loop(void) {
    const char *strings[] = {"sheet.png", "a", "b", "c"};
    const twl_image images[] = {{1, 0, {0, 0, 8, 8}, {0, 0}, {8, 8}}, {3, TWL_NO_SHEET, {8, 0, 4, 5}, {2, -1}, {8, 8}}};
    const scalar frames[] = {NUMBER(1), NUMBER(2), NUMBER(3)};
    const twl_ticks time = TWL_MS(100);
    TYPED(twl_sprite_draft) sprite = TYPED(twl_sprite_frames)(frames, 3, &time, 1);
    sprite.direction = TWL_DIRECTION_PING_PONG;
    sprite.priority = 5;
    begin();
    RETURNS(twl_writer_set_images(&writer, images, 2), TWL_OUT_OF_ORDER);
    OK(twl_writer_set_strings(&writer, strings, 4));
    OK(twl_writer_set_images(&writer, images, 2));
    OK(TYPED(twl_writer_add_sprite_clip)(&writer, "sway", &sprite));
    sprite.direction = 4;
    RETURNS(TYPED(twl_writer_add_sprite_clip)(&writer, "bad", &sprite), TWL_UNKNOWN_ENUM);
    twl_bank bank = finish();

    twl_image image;
    OK(twl_bank_image(&bank, 0, &image));
    CHECK(bank.image_count == 2 && memcmp(&image, &images[0], sizeof image) == 0);
    OK(twl_bank_find_image(&bank, 3, &image));
    CHECK(memcmp(&image, &images[1], sizeof image) == 0);
    RETURNS(twl_bank_find_image(&bank, 2, &image), TWL_NOT_FOUND);

    twl_clip clip;
    twl_channel shown;
    twl_animator *anim = animator_with(roomy());
    twl_options options = twl_options_defaults();
    OK(twl_bank_clip(&bank, 0, &clip));
    CHECK(clip.loops && clip.priority == 5);
    OK(twl_add_bank(anim, &bank));
    OK(twl_add_channels(anim, &clip, &shown, 1));
    for (int is_once = 0; is_once < 2; is_once++) {
        OK(twl_play_clip(anim, &clip, &shown, 1, &options, NULL));
        for (const char *expected = is_once ? "232222" : "232123"; *expected; expected++) {
            advance(anim, 100);
            CHECK(value_of(anim, shown) == *expected - '0');
        }
        options.repeat = 0;
    }
}

static void prefabs_are_read_as_they_were_written(void) {
    property_value placed[] = {{TWL_PROPERTY_X, NUMBER(7)}, {TWL_PROPERTY_OFFSET_ALPHA, NUMBER(0.5)}}, room[2];
    prefab_node node,
        nodes[] = {{.name = TWL_TEXT("root")}, {1, TWL_TEXT("arm"), TWL_TEXT("limb"), TWL_TEXT("wave"), placed, 2}};
    const twl_scene_settings scene = {TWL_TEXT("curtain"), 0x102030, 1};
    begin();
    OK(TYPED(twl_writer_add_prefab)(&writer, "plain", NULL, nodes, 1));
    OK(TYPED(twl_writer_add_prefab)(&writer, "body", &scene, nodes, 2));
    RETURNS(TYPED(twl_writer_add_prefab)(&writer, "rootless", NULL, nodes + 1, 1), TWL_BANK_MALFORMED);
    placed[0].property = TWL_PROPERTY_COUNT;
    RETURNS(TYPED(twl_writer_add_prefab)(&writer, "odd", NULL, nodes, 2), TWL_UNKNOWN_ENUM);
    twl_bank bank = finish();

    twl_prefab prefab;
    twl_text name;
    OK(twl_bank_prefab(&bank, 0, &prefab));
    CHECK(bank.prefab_count == 2 && text_is(prefab.name, "plain") && !prefab.scene.is_kept);
    OK(twl_bank_find_prefab(&bank, "body", &prefab));
    CHECK(prefab.node_count == 2 && prefab.scene.is_kept && prefab.scene.background == 0x102030);
    CHECK(text_is(prefab.scene.fader, "curtain"));
    RETURNS(TYPED(twl_prefab_read_node)(&prefab, 1, room, 1, &node), TWL_BUFFER_TOO_SMALL);
    RETURNS(TYPED(twl_prefab_read_node)(&prefab, 2, room, 2, &node), TWL_NOT_FOUND);
    OK(TYPED(twl_prefab_read_node)(&prefab, 1, room, 2, &node));
    CHECK(node.depth == 1 && text_is(node.name, "arm") && text_is(node.reference, "limb") &&
          text_is(node.clip, "wave"));
    CHECK(node.property_count == 2 && node.properties[1].value == NUMBER(0.5));
    OK(twl_property_name(node.properties[1].property, &name));
    uint32_t property;
    OK(twl_property_named("scale.y", &property));
    CHECK(text_is(name, "offset.alpha") && property == TWL_PROPERTY_SCALE_Y);
}

static void refusals_are_explained_and_lose_nothing(void) {
    const scalar zero = 0;
    timed_key keys[] = {{.time = 0, .values = &zero}, {.time = 9, .values = &zero}, {.time = 5, .values = &zero}};
    twl_mark mark = {{NULL, 0}, 0};
    argument odd = {TWL_ARGUMENT_BOOL, {.boolean = 2}};
    physics_key acting = {.action = TWL_TEXT("act"), .arguments = &odd, .argument_count = 1};
    twl_clip_draft draft = {0};
    RETURNS(TYPED(twl_writer_init)(buffer, 3, &writer), TWL_BUFFER_TOO_SMALL);
    OK(TYPED(twl_writer_init)(buffer, 100, &writer));
    RETURNS(add_numbers(keys, 2), TWL_OUT_OF_ORDER);
    RETURNS(twl_writer_set_strings(&writer, (const char *[]){"a", NULL}, 2), TWL_NULL);
    RETURNS(twl_writer_begin_clip(&writer, "clip", &draft), TWL_UNINITIALIZED);
    draft = twl_clip_draft_defaults();
    draft.labels = &mark;
    draft.label_count = 1;
    RETURNS(twl_writer_begin_clip(&writer, "clip", &draft), TWL_NULL);
    mark.name = (twl_text)TWL_TEXT("\xff");
    RETURNS(twl_writer_begin_clip(&writer, "clip", &draft), TWL_NOT_UTF8);
    draft.kind = TWL_CLIP_PHYSICS;
    draft.smoothing.power = 0;
    RETURNS(twl_writer_begin_clip(&writer, "clip", &draft), TWL_BAD_SMOOTHING);
    RETURNS(TYPED(twl_writer_add_physics_track)(&writer, "x", 0, &acting, 1), TWL_OUT_OF_RANGE);

    OK(twl_writer_begin_clip(&writer, "clip", NULL));
    RETURNS(add_numbers(keys, 3), TWL_BANK_MALFORMED);
    CHECK(explains("key 2: times must rise"));
    keys[1].easing = TYPED(twl_bezier)(NUMBER(2), 0, 0, 0);
    RETURNS(add_numbers(keys, 2), TWL_BAD_BEZIER);
    CHECK(explains("element 1: a cubic Bezier's"));
    RETURNS(OTHER(twl_writer_add_timed_track)(&writer, "x", 0, 1, NULL, 0), TWL_WRONG_SCALAR);
    RETURNS(TYPED(twl_writer_add_timed_track)(&writer, "x", 9, 1, keys, 1), TWL_UNKNOWN_ENUM);
    RETURNS(TYPED(twl_writer_add_timed_track)(&writer, "x", 1, 256, keys, 1), TWL_WRONG_WIDTH);
    OK(add_numbers(keys, 1));
    RETURNS(twl_writer_begin_clip(&writer, "a name that does not fit in what is left", NULL), TWL_BUFFER_TOO_SMALL);
    size_t needed = writer.needed;
    CHECK(finish().clip_count == 1);
    RETURNS(twl_writer_finish(&writer, &size), TWL_UNINITIALIZED);

    OK(TYPED(twl_writer_init)(buffer, needed, &writer));
    OK(twl_writer_begin_clip(&writer, "clip", NULL));
    OK(add_numbers(keys, 1));
    OK(twl_writer_begin_clip(&writer, "a name that does not fit in what is left", NULL));
    CHECK(finish().clip_count == 2 && size == needed);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    c_writes_the_bytes_that_rust_does(arguments[1]);
    every_shape_is_written_sampled_and_read_back();
    every_field_of_a_physics_key_is_read_back();
    sprites_have_images_and_loop();
    prefabs_are_read_as_they_were_written();
    refusals_are_explained_and_lose_nothing();
    return 0;
}
