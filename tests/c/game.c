// What a game asks for: nested clocks, drawing ahead, local offsets, handovers, colours and a bank that is replaced.

#include "support.h"

typedef struct {
    unsigned char bytes[512];
    twl_bank bank;
    twl_clip clip;
} edition;

// One clip, whose track x goes from 0 to 100. Its label "half" is half way.
static void write_edition(edition *own, const char *name, uint32_t milliseconds) {
    const scalar ends[] = {NUMBER(0), NUMBER(100)};
    const twl_mark half = {TWL_TEXT("half"), TWL_MS(milliseconds / 2)};
    TYPED(twl_timed_key) keys[2];
    twl_clip_draft draft = twl_clip_draft_defaults();
    twl_writer writer;
    size_t size;
    memset(keys, 0, sizeof keys);
    keys[0].values = &ends[0], keys[1].values = &ends[1], keys[1].time = TWL_MS(milliseconds);
    draft.labels = &half, draft.label_count = 1;
    OK(TYPED(twl_writer_init)(own->bytes, sizeof own->bytes, &writer));
    OK(twl_writer_begin_clip(&writer, name, &draft));
    OK(TYPED(twl_writer_add_timed_track)(&writer, "x", TWL_VALUE_NUMBER, 1, keys, COUNT(keys)));
    OK(twl_writer_finish(&writer, &size));
    OK(TYPED(twl_bank_load)(own->bytes, size, &own->bank));
    OK(twl_bank_clip(&own->bank, 0, &own->clip));
}

static twl_stage *new_stage(void) {
    static uint64_t memory[8192];
    twl_capacity room = roomy();
    twl_stage_capacity parts = twl_stage_capacity_defaults();
    twl_stage *stage;
    room.banks = 2, parts.nodes = 2;
    OK(TYPED(twl_stage_init)(&room, &parts, memory, sizeof memory, &stage));
    return stage;
}

static void a_node_on_an_inner_clock_is_drawn_ahead_and_with_an_offset(void) {
    twl_stage *stage = new_stage();
    const twl_clock world = {0, 0};
    twl_clock own;
    twl_clock_info info;
    twl_node root, hero;
    twl_channel x;
    scalar ahead;
    TYPED(twl_view) view;
    OK(twl_add_clock(stage, &own));
    OK(twl_add_node(stage, twl_on_clock(world), "", &root));
    RETURNS(twl_add_node(stage, twl_with_clock(twl_on_node(root), own), "", &hero), TWL_OUTSIDE_CLOCK);
    OK(twl_set_clock_parent(stage, own, &world));
    RETURNS(twl_set_clock_parent(stage, world, &own), TWL_BAD_CLOCK_PARENT);
    OK(twl_clock_status(stage, own, &info));
    CHECK(info.has_parent && info.parent.index == 0);
    OK(twl_add_node(stage, twl_with_clock(twl_on_node(root), own), "", &hero));
    OK(twl_node_channel(stage, hero, TWL_PROPERTY_X, &x));
    const step walk = to(x, 80, 1000);
    OK(TYPED(twl_play_on)(stage, twl_on_node(hero), &walk, NULL, NULL));
    OK(twl_set_clock_speed(stage, world, TWL_Q16(0.5)));
    OK(twl_set_clock_speed(stage, own, TWL_Q16(0.25)));
    advance(stage, 1000);

    const uint32_t before = checksum_of(stage);
    TYPED(twl_offset) offset = TYPED(twl_offset_defaults)(hero);
    offset.x = NUMBER(100);
    OK(TYPED(twl_value_ahead)(stage, x, TWL_MS(500), &ahead));
    NEAR(REAL(ahead), 15);
    OK(TYPED(twl_layout_with)(stage, TWL_MS(500), &offset, 1));
    OK(TYPED(twl_node_view)(stage, hero, &view));
    NEAR(REAL(view.transform.origin.x), 115);
    OK(TYPED(twl_layout_with)(stage, TWL_NOT_AHEAD, NULL, 0));
    OK(TYPED(twl_node_view)(stage, hero, &view));
    NEAR(REAL(view.transform.origin.x), 10);
    CHECK(checksum_of(stage) == before);
}

static void clips_hand_over_and_their_bank_is_replaced(twl_animator *anim) {
    static edition walk, slower, other;
    twl_options options = twl_options_defaults();
    twl_playback run;
    const twl_channel x = channel_at(anim, 7);
    write_edition(&walk, "walk", 1000), write_edition(&slower, "walk", 2000), write_edition(&other, "run", 1000);
    OK(twl_add_bank(anim, &walk.bank));

    options.delay = TWL_MS(100), options.hold_start = 1;
    OK(twl_play_clip(anim, &walk.clip, &x, 1, &options, &run));
    advance(anim, 50);
    NEAR(value_of(anim, x), 0);
    advance(anim, 50);
    OK(twl_goto_fading(anim, run, "half", TWL_MS(200), TWL_LINEAR));
    advance(anim, 100);
    NEAR(value_of(anim, x), 30);
    options = twl_options_defaults(), options.in_phase = 1;
    OK(twl_play_clip(anim, &walk.clip, &x, 1, &options, NULL));
    advance(anim, 100);
    NEAR(value_of(anim, x), 70);

    OK(TYPED(twl_replace_bank)(anim, &walk.bank, &slower.bank));
    memset(walk.bytes, 0, sizeof walk.bytes);
    advance(anim, 100);
    NEAR(value_of(anim, x), 40);
    for (twl_event event; twl_next_event(anim, &event) == TWL_OK;) {}
    OK(TYPED(twl_replace_bank)(anim, &slower.bank, &other.bank));
    CHECK(next_of_kind(anim, TWL_EVENT_CANCELLED).reason == TWL_REASON_CLIP_REMOVED);
}

static void colours_come_from_texts_and_numbers(void) {
    TYPED(twl_rgba) color;
    OK(TYPED(twl_parse_color)("#ff000033", &color));
    NEAR(REAL(color.red) + REAL(color.green), 1);
    NEAR(REAL(color.alpha), 0.2);
    OK(TYPED(twl_parse_color)("Teal", &color));
    CHECK(TYPED(twl_rgb888)(color.red, color.green, color.blue) == 0x008080);
    RETURNS(TYPED(twl_parse_color)("tea", &color), TWL_UNKNOWN_COLOR);
    NEAR(REAL(TYPED(twl_unpack_color)(0x003300).green), 0.2);
}

int main(void) {
    a_node_on_an_inner_clock_is_drawn_ahead_and_with_an_offset();
    clips_hand_over_and_their_bank_is_replaced(animator_with(roomy()));
    clips_hand_over_and_their_bank_is_replaced(new_stage());
    colours_come_from_texts_and_numbers();
}
