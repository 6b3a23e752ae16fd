// Loading, inspecting, sampling and playing the bank that tests/scenes' plain_bank writes: clips BANK

#include "support.h"

static unsigned char bytes[4096];
static size_t size;
static twl_bank bank;
static twl_clip slide, stand, walk;

static void a_bank_tells_what_it_holds(void) {
    twl_track track;
    twl_mark mark;
    twl_text text;
    twl_scalar kind;
    OK(twl_bank_scalar(bytes, size, &kind));
    CHECK((kind == TWL_SCALAR_F32) == (NUMBER(1) == 1));
    CHECK(bank.clip_count == 3 && bank.string_count == 2);
    CHECK(text_is(slide.name, "slide") && slide.kind == TWL_CLIP_TIMED && slide.duration == TWL_MS(1000));
    CHECK(slide.width == 3 && slide.track_count == 2 && slide.label_count == 1 && slide.cue_count == 1);
    CHECK(walk.kind == TWL_CLIP_PHYSICS);
    OK(twl_clip_track(&slide, 1, &track));
    CHECK(text_is(track.name, "door") && track.kind == TWL_VALUE_STRING && track.first_channel == 2);
    OK(twl_clip_label(&slide, 0, &mark));
    CHECK(text_is(mark.name, "late") && mark.time == TWL_MS(750));
    uint32_t time;
    OK(twl_clip_find_label(&slide, "late", &time));
    RETURNS(twl_clip_find_label(&slide, "early", &time), TWL_UNKNOWN_LABEL);
    CHECK(time == TWL_MS(750));
    OK(twl_clip_cue(&slide, 0, &mark));
    CHECK(text_is(mark.name, "middle") && mark.time == TWL_MS(500));
    OK(twl_bank_string(&bank, 1, &text));
    CHECK(text_is(text, "open"));

    RETURNS(twl_bank_string(&bank, 2, &text), TWL_NOT_FOUND);
    RETURNS(twl_bank_clip(&bank, 3, &slide), TWL_NOT_FOUND);
    RETURNS(twl_bank_find_clip(&bank, "glide", &slide), TWL_NOT_FOUND);
    RETURNS(twl_clip_label(&slide, 1, &mark), TWL_NOT_FOUND);
}

static void clips_are_sampled_with_no_animator(void) {
    twl_track track;
    scalar values[3];
    OK(twl_clip_find_track(&slide, "at", &track));
    OK(TYPED(twl_track_sample)(&track, TWL_MS(250), values, 2));
    NEAR(REAL(values[1]), -10);
    const twl_ticks times[] = {TWL_MS(500), TWL_MS(100)};
    scalar rows[4];
    OK(TYPED(twl_track_sample_each)(&track, times, 2, rows, 4));
    RETURNS(TYPED(twl_track_sample_each)(&track, times, 2, rows, 3), TWL_WRONG_WIDTH);
    NEAR(REAL(rows[1]), -20);
    NEAR(REAL(rows[2]), 10);
    OK(TYPED(twl_clip_sample)(&slide, TWL_MS(1000), values, 3));
    CHECK(values[0] == NUMBER(100) && values[2] == NUMBER(1));
    OK(TYPED(twl_clip_sample_mixed)(&slide, TWL_MS(500), &stand, 0, NUMBER(0.25), values, 3));
    NEAR(REAL(values[0]), 40);

    RETURNS(TYPED(twl_track_sample)(&track, 0, values, 1), TWL_WRONG_WIDTH);
    RETURNS(TYPED(twl_clip_sample)(&slide, 0, values, 2), TWL_WRONG_WIDTH);
    RETURNS(OTHER(twl_clip_sample)(&slide, 0, (void *)values, 3), TWL_WRONG_SCALAR);
    OK(twl_clip_track(&walk, 0, &track));
    RETURNS(TYPED(twl_track_sample)(&track, 0, values, 1), TWL_UNSUPPORTED);
    NEAR(REAL(values[0]), 40);
}

static void a_cursor_plays_a_timed_clip(void) {
    twl_clip_cursor cursor = {0};
    scalar values[3];
    OK(TYPED(twl_clip_cursor_advance)(&cursor, &slide, TWL_MS(250), values, 3));
    NEAR(REAL(values[1]), -10);
    RETURNS(TYPED(twl_clip_cursor_advance)(&cursor, &slide, 1, values, 2), TWL_WRONG_WIDTH);
    RETURNS(OTHER(twl_clip_cursor_advance)(&cursor, &slide, 1, (void *)values, 3), TWL_WRONG_SCALAR);
    RETURNS(TYPED(twl_clip_cursor_advance)(&cursor, &walk, 1, values, walk.width), TWL_UNSUPPORTED);
    CHECK(cursor.time == TWL_MS(250) && !cursor.is_resting);
    OK(TYPED(twl_clip_cursor_advance)(&cursor, &slide, TWL_MS(900), values, 3));
    CHECK(values[0] == NUMBER(100) && cursor.time == TWL_MS(1000) && cursor.is_resting);
}

static void a_baked_bank_is_opened_by_its_envelope(void) {
    twl_bank baked[3];
    OK(TYPED(twl_bank_baked_plain)(bytes, size, &baked[0]));
    OK(TYPED(twl_bank_baked_splines)(bytes, size, &baked[1]));
    OK(TYPED(twl_bank_baked_rotations)(bytes, size, &baked[2]));
    for (size_t tier = 0; tier < COUNT(baked); tier++) {
        twl_clip clip;
        scalar values[3];
        OK(twl_bank_find_clip(&baked[tier], "slide", &clip));
        OK(TYPED(twl_clip_sample)(&clip, TWL_MS(250), values, 3));
        NEAR(REAL(values[1]), -10);
        CHECK(baked[tier].clip_count == 3);
    }
    RETURNS(OTHER(twl_bank_baked_plain)(bytes, size, baked), TWL_WRONG_SCALAR);
    RETURNS(TYPED(twl_bank_baked_plain)(bytes, size - 1, baked), TWL_BANK_TRUNCATED);
}

static void an_animator_plays_the_kinds_of_clip_that_a_bank_has_linked(void) {
    twl_status (*const links[])(twl_bank *) = {TYPED(twl_bank_link_plain), TYPED(twl_bank_link_splines),
                                               TYPED(twl_bank_link_rotations)};
    for (size_t tier = 0; tier < COUNT(links); tier++) {
        twl_animator *anim = animator_with(roomy());
        twl_channel channels[3];
        twl_bank read;
        OK(TYPED(twl_bank_read)(bytes, size, &read));
        RETURNS(twl_add_bank(anim, &read), TWL_BANK_ONLY_READ);
        RETURNS(OTHER(twl_bank_link_plain)(&read), TWL_WRONG_SCALAR);
        OK(links[tier](&read));
        OK(twl_add_bank(anim, &read));
        OK(twl_add_channels(anim, &slide, channels, 3));
        RETURNS(twl_play_clip(anim, &walk, channels, 1, NULL, NULL), TWL_UNSUPPORTED);
        OK(twl_play_clip_alone(anim, &slide, channels, 3, NULL, NULL));
        advance(anim, 250);
        NEAR(value_of(anim, channels[1]), -10);

        twl_options options = twl_options_defaults();
        OK(TYPED(twl_bank_link_physics)(&read));
        OK(twl_add_bank(anim, &read));
        OK(twl_play_clip_alone(anim, &walk, channels, 1, &options, &options.with));
        RETURNS(twl_play_clip_alone(anim, &slide, channels, 3, &options, NULL), TWL_UNSUPPORTED);
    }
}

static void a_timed_clip_cues_jumps_and_fades(void) {
    twl_animator *anim = animator_with(roomy());
    twl_channel channels[3];
    twl_playback run;
    twl_text name;
    twl_clip playing;
    OK(twl_add_channels(anim, &slide, channels, 3));
    RETURNS(twl_play_clip(anim, &slide, channels, 3, NULL, &run), TWL_UNKNOWN_BANK);
    OK(twl_add_bank(anim, &bank));
    RETURNS(twl_play_clip(anim, &slide, channels, 2, NULL, &run), TWL_WRONG_WIDTH);
    OK(twl_play_clip(anim, &slide, channels, 3, NULL, &run));
    OK(twl_playback_clip(anim, run, &playing));
    CHECK(text_is(playing.name, "slide"));
    advance(anim, 600);
    twl_event cue = next_of_kind(anim, TWL_EVENT_CLIP_CUE);
    OK(twl_event_name(anim, &cue, &name));
    CHECK(text_is(name, "middle") && cue.time == TWL_MS(500));

    RETURNS(twl_goto(anim, run, "early"), TWL_UNKNOWN_LABEL);
    OK(twl_goto_recursive(anim, run, "early"));
    OK(twl_goto(anim, run, "late"));
    advance(anim, 150);
    NEAR(value_of(anim, channels[0]), 90);

    twl_options options = twl_options_defaults();
    options.fade = TWL_MS(200);
    options.fade_curve = TWL_IN_QUAD;
    OK(twl_play_clip(anim, &stand, channels, 2, &options, NULL));
    CHECK(next_of_kind(anim, TWL_EVENT_CANCELLED).reason == TWL_REASON_REPLACED);
    advance(anim, 100);
    NEAR(value_of(anim, channels[0]), 10 + 80 * 0.75);
    OK(twl_remove_bank(anim, &bank));
    CHECK(next_of_kind(anim, TWL_EVENT_CANCELLED).reason == TWL_REASON_BANK_REMOVED);
    RETURNS(twl_event_name(anim, &cue, &name), TWL_UNKNOWN_BANK);
}

static void a_physics_clip_acts_and_reads_flags(void) {
    twl_animator *anim = animator_with(roomy());
    twl_channel x, tired = channel_at(anim, 0);
    twl_playback run;
    twl_text name;
    twl_action action;
    TYPED(twl_argument) argument;
    int32_t time;
    OK(twl_add_bank(anim, &bank));
    OK(twl_set_flag(anim, "tired", tired));
    OK(twl_add_channels(anim, &walk, &x, 1));
    OK(twl_play_clip(anim, &walk, &x, 1, NULL, &run));
    OK(twl_advance(anim, 5 * TWL_TICKS_PER_STEP));
    OK(twl_track_time(anim, run, 0, &time));
    CHECK(time == 5);
    NEAR(value_of(anim, x), 20);

    OK(twl_advance(anim, 15 * TWL_TICKS_PER_STEP));
    twl_event arrival = next_of_kind(anim, TWL_EVENT_ACTION);
    OK(twl_event_action(anim, &arrival, &action));
    CHECK(text_is(action.name, "Sound.play") && action.argument_count == 3);
    OK(twl_event_name(anim, &arrival, &name));
    CHECK(text_is(name, "Sound.play"));
    OK(TYPED(twl_action_argument)(&action, 0, &argument));
    CHECK(argument.kind == TWL_ARGUMENT_TEXT && text_is(argument.value.text, "step"));
    OK(TYPED(twl_action_argument)(&action, 1, &argument));
    CHECK(argument.kind == TWL_ARGUMENT_NUMBER && argument.value.number == NUMBER(0.5));
    OK(TYPED(twl_action_argument)(&action, 2, &argument));
    CHECK(argument.kind == TWL_ARGUMENT_BOOL && argument.value.boolean);
    RETURNS(TYPED(twl_action_argument)(&action, 3, &argument), TWL_NOT_FOUND);

    NEAR(value_of(anim, x), 50);
    OK(TYPED(twl_set_value)(anim, tired, NUMBER(1)));
    OK(twl_advance(anim, 40 * TWL_TICKS_PER_STEP));
    NEAR(value_of(anim, x), -5);
    twl_event rested = next_of_kind(anim, TWL_EVENT_RESTED);
    RETURNS(twl_event_name(anim, &rested, &name), TWL_UNSUPPORTED);
}

static void a_physics_track_is_stepped_with_no_animator(void) {
    twl_track track;
    twl_action action;
    TYPED(twl_motion) motion, blank = {0};
    OK(twl_clip_track(&walk, 0, &track));
    OK(TYPED(twl_motion_start)(&track, 0, &motion));
    for (int time = 0; time <= 10; time++) {
        CHECK(motion.time == time && !motion.has_action);
        RETURNS(TYPED(twl_motion_action)(&motion, &action), TWL_NOT_FOUND);
        OK(TYPED(twl_motion_step)(&motion, 0));
        NEAR(REAL(motion.value), 5 * time);
    }
    OK(TYPED(twl_motion_action)(&motion, &action));
    CHECK(motion.has_action && text_is(action.name, "Sound.play"));
    OK(TYPED(twl_motion_jump)(&motion, 20));
    while (!motion.is_resting) {
        OK(TYPED(twl_motion_step)(&motion, 0));
    }
    CHECK(motion.value == NUMBER(-5) && motion.time == 31);

    RETURNS(TYPED(twl_motion_step)(&blank, 0), TWL_UNINITIALIZED);
    RETURNS(OTHER(twl_motion_start)(&track, 0, (void *)&motion), TWL_WRONG_SCALAR);
    OK(twl_clip_track(&slide, 0, &track));
    RETURNS(TYPED(twl_motion_start)(&track, 0, &motion), TWL_UNSUPPORTED);
}

// Loads the bank with one byte changed, and with its CRC-32 put right if `is_resealed`.
static twl_status load_altered(size_t offset, unsigned char byte, bool is_resealed) {
    unsigned char copy[sizeof bytes];
    memcpy(copy, bytes, size);
    copy[offset] = byte;
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 8 * 8; bit < 8 * size; bit++) {
        crc = crc >> 1 ^ ((crc ^ copy[bit / 8] >> bit % 8) & 1 ? 0xedb88320 : 0);
    }
    for (int place = 0; is_resealed && place < 4; place++) {
        copy[4 + place] = (unsigned char)(~crc >> 8 * place);
    }
    return TYPED(twl_bank_load)(copy, size, &bank);
}

static void bad_banks_are_refused_by_name(void) {
    twl_bank loaded = bank, before, blank = {0};
    // A view has padding, which cannot be compared.
    memset(&before, 0x5a, sizeof before);
    bank = before;
    RETURNS(TYPED(twl_bank_load)(bytes, size - 1, &bank), TWL_BANK_TRUNCATED);
    RETURNS(OTHER(twl_bank_load)(bytes, size, &bank), TWL_WRONG_SCALAR);
    RETURNS(TYPED(twl_bank_load)(NULL, size, &bank), TWL_NULL);
    RETURNS(load_altered(0, '?', false), TWL_NOT_A_BANK);
    RETURNS(load_altered(16, 'Z', false), TWL_BANK_DAMAGED);
    RETURNS(load_altered(16, 'Z', true), TWL_BANK_MALFORMED);
    RETURNS(load_altered(12, 99, true), TWL_BANK_NEWER);
    CHECK(memcmp(&bank, &before, sizeof bank) == 0);
    bank = loaded;
    char message[100], expected[100];
    OK(TYPED(twl_bank_explain)(bytes, 40, message, sizeof message));
    snprintf(expected, sizeof expected, "the bank is truncated: 40 of %zu bytes", size);
    CHECK(strcmp(message, expected) == 0);
    OK(TYPED(twl_bank_explain)(bytes, size, message, sizeof message));
    CHECK(message[0] == 0);
    RETURNS(twl_bank_clip(&blank, 0, &slide), TWL_UNINITIALIZED);

    static uint64_t memory[1024];
    twl_capacity room = twl_capacity_defaults();
    twl_animator *other;
    OK(OTHER(twl_animator_init)(&room, memory, sizeof memory, &other));
    RETURNS(twl_add_bank(other, &bank), TWL_WRONG_SCALAR);
    room.banks = 0;
    RETURNS(twl_add_bank(animator_with(room), &bank), TWL_FULL_BANKS);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    size = read_file(arguments[1], bytes, sizeof bytes);
    OK(TYPED(twl_bank_load)(bytes, size, &bank));
    OK(twl_bank_clip(&bank, 0, &slide));
    OK(twl_bank_find_clip(&bank, "stand", &stand));
    OK(twl_bank_find_clip(&bank, "walk", &walk));

    a_bank_tells_what_it_holds();
    clips_are_sampled_with_no_animator();
    a_cursor_plays_a_timed_clip();
    a_baked_bank_is_opened_by_its_envelope();
    an_animator_plays_the_kinds_of_clip_that_a_bank_has_linked();
    a_timed_clip_cues_jumps_and_fades();
    a_physics_clip_acts_and_reads_flags();
    a_physics_track_is_stepped_with_no_animator();
    bad_banks_are_refused_by_name();
    return 0;
}
