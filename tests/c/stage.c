// Each of the stage's calls reaches the core with its arguments, and comes back with its results.

#include "support.h"

typedef TYPED(twl_stage_event) stage_event;

static const twl_fader at_once = {TWL_FADER_NONE, NULL, NULL};
static twl_stage *stage;
static twl_bank bank;
static size_t count;

#define SAME(a, b) ((a).index == (b).index && (a).generation == (b).generation)
#define STATE twl_state_named

static twl_clip clip_named(const char *name) {
    twl_clip clip;
    OK(twl_bank_find_clip(&bank, name, &clip));
    return clip;
}

static twl_prefab prefab_named(const char *name) {
    twl_prefab prefab;
    OK(twl_bank_find_prefab(&bank, name, &prefab));
    return prefab;
}

static void write_sprite(twl_writer *writer, const char *name, int first, int16_t priority) {
    const scalar frames[] = {NUMBER(first), NUMBER(first + 1)};
    const twl_ticks time = TWL_MS(100);
    TYPED(twl_sprite_draft) sprite = TYPED(twl_sprite_frames)(frames, 2, &time, 1);
    sprite.priority = priority;
    OK(TYPED(twl_writer_add_sprite_clip)(writer, name, &sprite));
}

// A clip whose tracks go from 0 to 100 in a second, with a label half way.
static void write_ramp(twl_writer *writer, const char *name, const char *label, const char *const tracks[2]) {
    const scalar ends[] = {0, NUMBER(100)};
    const TYPED(twl_timed_key) keys[] = {{.values = ends}, {.time = TWL_MS(1000), .values = ends + 1}};
    const twl_mark half = {{label, strlen(label)}, TWL_MS(500)};
    twl_clip_draft draft = twl_clip_draft_defaults();
    draft.labels = &half;
    draft.label_count = 1;
    OK(twl_writer_begin_clip(writer, name, &draft));
    for (size_t index = 0; index < 2 && tracks[index]; index++) {
        OK(TYPED(twl_writer_add_timed_track)(writer, tracks[index], TWL_VALUE_NUMBER, 1, keys, 2));
    }
}

static void write_bank(void) {
    static unsigned char bytes[2048];
    const char *strings[] = {"0", "1", "2", "3", "4", "5"};
    const twl_image image = {3, TWL_NO_SHEET, {0, 0, 6, 4}, {0, 0}, {6, 4}};
    const TYPED(twl_property_value) low = {TWL_PROPERTY_Y, NUMBER(7)};
    const TYPED(twl_prefab_node)
        nodes[] = {{.name = TWL_TEXT("house")}, {1, TWL_TEXT("door"), {NULL, 0}, TWL_TEXT("slide"), &low, 1}};
    twl_writer writer;
    OK(TYPED(twl_writer_init)(bytes, sizeof bytes, &writer));
    OK(twl_writer_set_strings(&writer, strings, COUNT(strings)));
    OK(twl_writer_set_images(&writer, &image, 1));
    write_sprite(&writer, "hero/idle", 0, 0);
    write_sprite(&writer, "hero/run", 2, 1);
    write_sprite(&writer, "hero/hurt", 4, 2);
    write_ramp(&writer, "slide", "half", (const char *[]){"x", "glow"});
    write_ramp(&writer, "sink", "hide fader", (const char *[]){"y", NULL});
    OK(TYPED(twl_writer_add_prefab)(&writer, "house", NULL, nodes, 2));
    OK(twl_writer_finish(&writer, &count));
    OK(TYPED(twl_bank_load)(bytes, count, &bank));
}

static twl_stage_capacity stage_room(void) {
    twl_stage_capacity parts = twl_stage_capacity_defaults();
    parts.nodes = 12;
    parts.fields = parts.scenes = parts.states = parts.requests = 6;
    parts.machines = parts.rules = parts.sprites = parts.gauges = 2;
    return parts;
}

// A new stage, in exactly as much memory as it asks for.
static void begin_with(twl_stage_capacity parts) {
    twl_capacity room = roomy();
    size_t size;
    room.clocks = 8;
    room.events = 128;
    free(stage);
    OK(twl_stage_size(&room, &parts, &size));
    void *memory = malloc(size);
    RETURNS(TYPED(twl_stage_init)(&room, &parts, memory, size - 1, &stage), TWL_BUFFER_TOO_SMALL);
    OK(TYPED(twl_stage_init)(&room, &parts, memory, size, &stage));
    CHECK((void *)stage == memory);
    OK(twl_add_bank(stage, &bank));
}

static twl_node node_on(twl_home home, const char *name) {
    twl_node node;
    OK(twl_add_node(stage, home, name, &node));
    return node;
}

static twl_scene new_scene(void) {
    twl_scene scene;
    OK(twl_add_scene(stage, &scene));
    return scene;
}

static void set(twl_node node, twl_property property, double value) {
    OK(TYPED(twl_set_property)(stage, node, property, NUMBER(value)));
}

static double property_of(twl_node node, twl_property property) {
    scalar value;
    OK(TYPED(twl_node_property)(stage, node, property, &value));
    return REAL(value);
}

static twl_scene_state state_of(twl_scene scene) {
    twl_scene_state state;
    OK(twl_scene_state_of(stage, scene, &state));
    return state;
}

static twl_screen screen(void) {
    twl_screen status;
    OK(twl_screen_status(stage, &status));
    return status;
}

static stage_event next_told(twl_stage_event_kind kind) {
    stage_event told;
    do {
        twl_event event = next_of_kind(stage, TWL_EVENT_STAGE);
        OK(TYPED(twl_event_stage)(stage, &event, &told));
    } while (told.kind != kind);
    return told;
}

static void nodes_are_laid_out_and_hit(void) {
    begin_with(stage_room());
    twl_node root = node_on((twl_home){0}, "root"), other = node_on(twl_on_node(root), ""), found, nodes[4];
    twl_node box = node_on(twl_on_node(other), "box");
    OK(twl_set_parent(stage, box, twl_on_node(root)));
    RETURNS(twl_set_parent(stage, root, twl_on_node(box)), TWL_INVALID_PARENT);
    OK(twl_parent(stage, box, &found));
    CHECK(SAME(found, root));
    OK(twl_children(stage, root, nodes, 4, &count));
    CHECK(count == 2 && SAME(nodes[1], box));
    RETURNS(twl_children(stage, root, nodes, 1, &count), TWL_BUFFER_TOO_SMALL);
    RETURNS(twl_find_node(stage, twl_on_node(other), "box", &found), TWL_UNKNOWN_NODE);

    twl_bank own;
    RETURNS(twl_node_bank(stage, box, &own), TWL_NOT_FOUND);
    RETURNS(twl_set_image(stage, box, &bank, "9"), TWL_UNKNOWN_IMAGE);
    OK(twl_set_image(stage, box, &bank, "3"));
    OK(twl_node_bank(stage, box, &own));
    CHECK(own.image_count == 1);
    set(root, TWL_PROPERTY_SCALE_X, 2);
    set(root, TWL_PROPERTY_ALPHA, 0.5);
    set(box, TWL_PROPERTY_X, 10);
    set(box, TWL_PROPERTY_OFFSET_Y, 3);
    set(box, TWL_PROPERTY_TINT_GREEN, 9);
    OK(twl_layout(stage));

    TYPED(twl_view) view, views[4];
    TYPED(twl_transform) logical;
    bool takes_input;
    OK(TYPED(twl_node_view)(stage, box, &view));
    CHECK(view.picture == TWL_PICTURE_IMAGE && view.image == 3 && view.has_size && view.is_shown);
    CHECK(view.opacity == NUMBER(0.5) && view.tint[0] == 255 && view.tint[1] == 9 && view.rect.max.x == NUMBER(6));
    CHECK(view.transform.x_axis.x == NUMBER(2) && view.transform.y_axis.y == NUMBER(1));
    CHECK(view.bounds.min.x == NUMBER(20) && view.bounds.max.x == NUMBER(32) && view.bounds.max.y == NUMBER(7));
    OK(TYPED(twl_logical_transform)(stage, box, &logical));
    CHECK(logical.origin.x == NUMBER(20) && logical.origin.y == 0 && view.transform.origin.y == NUMBER(3));
    OK(TYPED(twl_views)(stage, views, 4, &count));
    CHECK(count == 3 && SAME(views[2].node, box) && !views[0].has_size);
    OK(twl_shown_nodes(stage, nodes, 4, &count));
    CHECK(count == 3 && SAME(nodes[1], other));
    OK(TYPED(twl_node_at)(stage, NUMBER(31), NUMBER(6), &found));
    OK(twl_takes_input(stage, found, &takes_input));
    CHECK(SAME(found, box) && takes_input);

    TYPED(twl_node_change) change;
    OK(TYPED(twl_take_changes)(stage, NULL, 0, &count));
    OK(TYPED(twl_take_changes)(stage, &change, 1, &count));
    CHECK(count == 1 && SAME(change.node, box) && !change.was_shown && change.after.min.x == NUMBER(20));
    OK(twl_remove_node(stage, box));
    OK(twl_layout(stage));
    OK(TYPED(twl_take_changes)(stage, &change, 1, &count));
    CHECK(count == 1 && change.was_shown && !change.is_shown && change.before.max.x == NUMBER(32));
    RETURNS(twl_remove_node(stage, box), TWL_STALE_NODE);
}

static void prefabs_play_clips_and_obey_actions(void) {
    begin_with(stage_room());
    const twl_prefab prefab = prefab_named("house");
    const twl_clip sink = clip_named("sink");
    const TYPED(twl_argument) half = {TWL_ARGUMENT_TEXT, {.text = TWL_TEXT("half")}};
    twl_node house, door, found;
    twl_playback playback;
    twl_channel glow;
    OK(twl_instantiate(stage, twl_on_clock((twl_clock){0, 0}), &prefab, &house));
    OK(twl_find_node(stage, twl_on_node(house), "door", &door));
    OK(twl_node_playback(stage, door, &playback));
    OK(twl_playback_node(stage, playback, &found));
    OK(twl_track_channel(stage, door, "glow", 0, &glow));
    CHECK(SAME(found, door) && property_of(door, TWL_PROPERTY_Y) == 7);
    advance(stage, 100);
    OK(twl_pause_tree(stage, twl_on_node(house)));
    advance(stage, 100);
    OK(twl_resume_tree(stage, twl_on_node(house)));
    advance(stage, 100);
    NEAR(value_of(stage, glow), 20);
    OK(twl_goto_tree(stage, twl_on_node(house), "half"));
    advance(stage, 200);
    NEAR(property_of(door, TWL_PROPERTY_X), 70);
    OK(TYPED(twl_run_action)(stage, house, "this.#door.gotoLabel", &half, 1));
    RETURNS(TYPED(twl_run_action)(stage, house, "this.explode", NULL, 0), TWL_UNKNOWN_ACTION);
    OK(twl_play_clip_on(stage, house, &sink, NULL, NULL));
    advance(stage, 100);
    NEAR(property_of(door, TWL_PROPERTY_X), 60);
    NEAR(property_of(house, TWL_PROPERTY_Y), 10);
    OK(TYPED(twl_run_action)(stage, door, "this.remove", NULL, 0));
    found = next_told(TWL_STAGE_NODE_REMOVED).node;
    CHECK(SAME(found, door));
}

static void scenes_change_behind_faders(void) {
    begin_with(stage_room());
    const twl_prefab prefab = prefab_named("house");
    const twl_clip sink = clip_named("sink");
    const twl_fader by_clip = {TWL_FADER_CLIP, &sink, NULL}, silent = {TWL_FADER_PREFAB, NULL, &prefab};
    twl_scene menu = new_scene(), game, stack[4];
    twl_node root;
    OK(twl_add_scene_from(stage, &prefab, &game));
    OK(twl_set_scene_kept(stage, game, true));
    OK(twl_scene_root(stage, game, &root));
    RETURNS(twl_remove_node(stage, root), TWL_SCENE_ROOT);
    OK(TYPED(twl_set_screen_size)(stage, NUMBER(64), NUMBER(32)));
    OK(twl_show_scene(stage, menu, &at_once));
    RETURNS(twl_close_scene(stage, NULL), TWL_LAST_SCENE);

    OK(twl_show_scene(stage, game, NULL));
    OK(twl_scene_stack(stage, stack, 4, &count));
    CHECK(count == 2 && SAME(stack[0], game) && state_of(screen().covering_fader) == TWL_SCENE_COVERING);
    OK(twl_set_loading(stage, true));
    advance(stage, 1000);
    next_told(TWL_STAGE_COVERED);
    CHECK(screen().is_covered && SAME(screen().shown, menu));
    TYPED(twl_view) views[4];
    OK(twl_layout(stage));
    OK(TYPED(twl_views)(stage, views, 4, &count));
    CHECK(views[count - 1].picture == TWL_PICTURE_SOLID && views[count - 1].bounds.max.y == NUMBER(32));
    OK(twl_set_loading(stage, false));
    advance(stage, 1000);
    twl_scene hidden = next_told(TWL_STAGE_SCENE_HIDDEN).scene, shown = next_told(TWL_STAGE_SCENE_SHOWN).scene;
    CHECK(SAME(hidden, menu) && SAME(shown, game));
    next_told(TWL_STAGE_REVEALED);

    OK(twl_set_scene_fader(stage, game, &by_clip));
    OK(twl_close_all_scenes(stage, NULL));
    advance(stage, 400);
    CHECK(state_of(game) == TWL_SCENE_SHOWN);
    advance(stage, 1000);
    CHECK(state_of(game) == TWL_SCENE_HIDDEN);

    OK(twl_set_default_fader(stage, &silent));
    OK(twl_replace_scene(stage, game, NULL));
    advance(stage, 5000);
    CHECK(SAME(screen().shown, menu));
    OK(twl_skip_faders(stage));
    CHECK(SAME(screen().shown, game));
    RETURNS(twl_remove_scene(stage, menu), TWL_STALE_SCENE);
    RETURNS(twl_remove_scene(stage, game), TWL_SCENE_IN_USE);
}

static void modals_freeze_scenes_and_snapshots_cover_them(void) {
    begin_with(stage_room());
    twl_scene game = new_scene(), pause = new_scene(), help = new_scene(), modals[2];
    twl_channel x = channel_at(stage, 0);
    twl_clock clock;
    twl_clock_info info;
    twl_wake wake;
    step slide = to(x, 100, 1000);
    OK(twl_show_scene(stage, game, &at_once));
    OK(TYPED(twl_play_on)(stage, twl_on_scene(game), &slide, NULL, NULL));
    OK(twl_delay(stage, twl_on_scene(game), TWL_MS(300), 7, NULL));
    advance(stage, 250);

    static unsigned char saved[65536];
    size_t size;
    uint32_t before = checksum_of(stage);
    OK(twl_snapshot_size(stage, &size));
    RETURNS(twl_snapshot(stage, saved, size - 1), TWL_BUFFER_TOO_SMALL);
    OK(twl_snapshot(stage, saved, size));
    OK(twl_show_modal(stage, pause));
    OK(twl_show_modal(stage, help));
    OK(twl_modals(stage, modals, 2, &count));
    twl_scene told = next_told(TWL_STAGE_MODAL_SHOWN).scene;
    CHECK(count == 2 && SAME(modals[0], pause) && SAME(screen().active, help) && SAME(told, pause));
    advance(stage, 5000);
    OK(twl_home_clock(stage, twl_on_scene(game), &clock));
    OK(twl_clock_status(stage, clock, &info));
    OK(twl_next_wake(stage, &wake));
    CHECK(info.is_suspended && value_of(stage, x) == 25 && wake.kind == TWL_WAKE_IDLE);

    OK(twl_hide_modal(stage, &pause, TWL_EXIT_AT_ONCE));
    OK(twl_hide_modal(stage, NULL, TWL_EXIT_FADE));
    RETURNS(twl_hide_modal(stage, NULL, TWL_EXIT_FADE), TWL_NO_MODAL);
    told = next_told(TWL_STAGE_MODAL_HIDDEN).scene;
    CHECK(SAME(told, pause) && state_of(help) == TWL_SCENE_FADING);
    advance(stage, 100);
    twl_event cue = next_of_kind(stage, TWL_EVENT_CUE);
    CHECK(cue.tag == 7 && cue.time == TWL_MS(50) && checksum_of(stage) != before);
    RETURNS(TYPED(twl_event_stage)(stage, &cue, &(stage_event){0}), TWL_UNSUPPORTED);

    OK(twl_restore(stage, saved, size));
    CHECK(checksum_of(stage) == before && state_of(pause) == TWL_SCENE_HIDDEN);
    advance(stage, 100);
    RETURNS(TYPED(twl_animator_restore)(stage, saved, size), TWL_UNSUPPORTED);
    OK(TYPED(twl_stage_restore)(stage, saved, size));
    CHECK(checksum_of(stage) == before);
    saved[size - 1] ^= 1;
    RETURNS(twl_restore(stage, saved, size), TWL_SNAPSHOT_DAMAGED);
}

static uint32_t answer(const twl_question *question, void *transition) {
    CHECK(question->function == 9 && question->active == STATE("a") && question->applied == STATE("b"));
    return *(uint32_t *)transition;
}

static twl_transition judged(twl_machine machine, const char *active, const char *applied) {
    twl_transition transition;
    OK(twl_machine_transition(stage, machine, STATE(active), STATE(applied), &transition));
    return transition;
}

static void rules_decide_transitions(void) {
    begin_with(stage_room());
    twl_machine machine;
    uint32_t reply = TWL_TRANSITION_COEXIST;
    CHECK(STATE("123456789") == 0xcbf43926 && STATE(NULL) == STATE(""));
    OK(twl_add_machine(stage, (twl_home){0}, &machine));
    CHECK(judged(machine, "exit", "alarm") == TWL_TRANSITION_BLOCK);
    OK(twl_set_rule(stage, machine, STATE("*"), STATE("alarm"), TWL_TRANSITION_REPLACE));
    CHECK(judged(machine, "exit", "alarm") == TWL_TRANSITION_REPLACE);
    RETURNS(twl_set_asking_rule(stage, machine, STATE("a"), STATE("b"), 9), TWL_NO_REFEREE);
    OK(twl_set_referee(stage, answer, &reply));
    OK(twl_set_asking_rule(stage, machine, STATE("a"), STATE("b"), 9));
    CHECK(judged(machine, "a", "b") == TWL_TRANSITION_COEXIST);
    reply = 99;
    CHECK(judged(machine, "a", "b") == TWL_TRANSITION_BLOCK);
    OK(twl_set_referee(stage, NULL, NULL));
    CHECK(judged(machine, "a", "b") == TWL_TRANSITION_REPLACE);
    OK(twl_remove_machine(stage, machine));
    RETURNS(twl_clear_states(stage, machine), TWL_STALE_MACHINE);
}

static void states_play_recipes_effects_and_clips(void) {
    begin_with(stage_room());
    const twl_clip slide = clip_named("slide"), sink = clip_named("sink");
    const twl_state both[] = {STATE("grow"), STATE("exit")};
    twl_node node = node_on((twl_home){0}, "");
    twl_machine machine;
    twl_channel size = channel_at(stage, 0), channels[2];
    twl_state active[2];
    twl_playback playback;
    bool is_accepted;
    step grow = to(size, 10, 100);
    TYPED(twl_effect) fade = TYPED(twl_effect_defaults)(TWL_EFFECT_FADE_OUT);
    OK(twl_node_channel(stage, node, TWL_PROPERTY_ALPHA, &fade.alpha));
    OK(twl_add_machine(stage, twl_on_node(node), &machine));
    OK(TYPED(twl_define_state)(stage, machine, STATE("grow"), &grow, NULL));
    OK(TYPED(twl_define_effect_state)(stage, machine, STATE("exit"), &fade, NULL));
    RETURNS(twl_apply_state(stage, machine, STATE("dance"), NULL), TWL_UNKNOWN_STATE);
    OK(twl_apply_states(stage, machine, both, 2, TWL_ORDER_IN_TURN, &count));
    CHECK(count == 2);
    advance(stage, 250);
    stage_event ended = next_told(TWL_STAGE_STATE_ENDED);
    CHECK(SAME(ended.machine, machine) && ended.state == both[0] && !ended.is_last);
    NEAR(property_of(node, TWL_PROPERTY_ALPHA), 0.5);
    OK(twl_apply_state(stage, machine, both[0], &is_accepted));
    OK(twl_active_states(stage, machine, active, 2, &count));
    OK(twl_state_playback(stage, machine, both[1], &playback));
    CHECK(!is_accepted && count == 1 && active[0] == both[1] && playback.id != 0);
    OK(twl_stop_state(stage, machine, both[1], TWL_STOP_AT_START));
    CHECK(next_told(TWL_STAGE_STATE_ENDED).is_last && property_of(node, TWL_PROPERTY_ALPHA) == 1);

    OK(twl_apply_states(stage, machine, both, 2, TWL_ORDER_TOGETHER, NULL));
    advance(stage, 30);
    NEAR(property_of(node, TWL_PROPERTY_ALPHA), 0.9);
    OK(TYPED(twl_stop_state_at_values)(stage, machine, both[0], &(TYPED(twl_setting)){size, NUMBER(3)}, 1));
    OK(twl_clear_states(stage, machine));
    CHECK(value_of(stage, size) == 3);

    OK(twl_clip_channels(stage, node, &slide, channels, 2));
    OK(twl_define_clip_state(stage, machine, STATE("slide"), &slide, channels, 2, NULL));
    OK(TYPED(twl_set_rest)(stage, machine, channels[0], NUMBER(-4)));
    OK(twl_clip_channels(stage, node, &sink, channels, 1));
    OK(twl_define_clip_state(stage, machine, STATE("sink"), &sink, channels, 1, NULL));
    OK(twl_apply_state(stage, machine, STATE("slide"), NULL));
    advance(stage, 500);
    OK(twl_apply_state(stage, machine, STATE("sink"), NULL));
    advance(stage, 100);
    CHECK(next_told(TWL_STAGE_STATE_CANCELLED).state == STATE("slide"));
    NEAR(property_of(node, TWL_PROPERTY_X), -4);
    NEAR(property_of(node, TWL_PROPERTY_Y), 10);
}

static void a_state_is_told_from_another_of_the_same_crc(void) {
    begin_with(stage_room());
    twl_machine machine;
    step grow = to(channel_at(stage, 0), 10, 100);
    CHECK(STATE("plumless") == STATE("buckeroo"));
    OK(twl_add_machine(stage, (twl_home){0}, &machine));
    OK(TYPED(twl_define_state)(stage, machine, STATE("plumless"), &grow, NULL));
    OK(twl_name_state(stage, machine, "plumless"));
    RETURNS(twl_name_state(stage, machine, "buckeroo"), TWL_SAME_CRC);
    OK(twl_name_state(stage, machine, "plumless"));
}

static void a_bank_is_in_use_while_a_state_holds_its_clip(void) {
    begin_with(stage_room());
    const twl_clip sink = clip_named("sink");
    twl_channel channel = channel_at(stage, 0);
    twl_machine machine;
    bool is_used;
    OK(twl_add_machine(stage, (twl_home){0}, &machine));
    OK(twl_define_clip_state(stage, machine, STATE("sink"), &sink, &channel, 1, NULL));
    OK(twl_uses_bank(stage, &bank, &is_used));
    CHECK(is_used);
    OK(twl_remove_machine(stage, machine));
    OK(twl_uses_bank(stage, &bank, &is_used));
    CHECK(!is_used);
}

static void a_play_on_a_scene_obeys_the_clock_that_it_is_given(void) {
    begin_with(stage_room());
    twl_channel x = channel_at(stage, 0);
    twl_options options = twl_options_defaults();
    step grow = to(x, 10, 100);
    OK(twl_add_clock(stage, &options.clock));
    OK(twl_set_clock_speed(stage, options.clock, TWL_Q16(0.5)));
    OK(TYPED(twl_play_on)(stage, twl_on_scene(new_scene()), &grow, &options, NULL));
    advance(stage, 100);
    NEAR(value_of(stage, x), 5);
}

static void each_effect_moves_its_channels(void) {
    // A quarter of the way, from x = y = alpha = 1; the pulse is then half way down its second beat.
    const double expected[][3] = {{1, 1, 0.25},     {1, 1, 0.75}, {0.25, 0.25, 1},     {0.75, 0.75, 1},
                                  {3.75, -2.25, 1}, {2, 0, 1},    {1.025, 1.025, 0.65}};
    for (uint32_t kind = 0; kind < COUNT(expected); kind++) {
        begin_with(stage_room());
        TYPED(twl_effect) effect = TYPED(twl_effect_defaults)(kind);
        effect.x = channel_at(stage, 1);
        effect.y = channel_at(stage, 1);
        effect.alpha = channel_at(stage, 1);
        effect.offset[0] = NUMBER(5);
        effect.offset[1] = NUMBER(-3);
        effect.duration = TWL_MS(1200);
        effect.curve = TWL_LINEAR;
        OK(TYPED(twl_play_effect)(stage, (twl_home){0}, &effect, NULL, NULL));
        advance(stage, 300);
        NEAR(value_of(stage, effect.x), expected[kind][0]);
        NEAR(value_of(stage, effect.y), expected[kind][1]);
        NEAR(value_of(stage, effect.alpha), expected[kind][2]);
    }
}

static void sprites_show_the_highest_request(void) {
    begin_with(stage_room());
    const twl_clip idle = clip_named("hero/idle"), slide = clip_named("slide");
    const char *run[] = {"sprint", "run"}, *hurt = "hurt", *many[TWL_MAX_FALLBACKS + 1];
    twl_channel image = channel_at(stage, 0);
    twl_sprite sprite;
    twl_sprite_info info;
    twl_request request = twl_request_defaults();
    twl_request_outcome outcome;
    bool is_queued;
    RETURNS(twl_add_sprite(stage, (twl_home){0}, image, &slide, &sprite), TWL_NOT_A_SPRITE_CLIP);
    OK(twl_add_sprite(stage, (twl_home){0}, image, &idle, &sprite));
    RETURNS(twl_request_clip(stage, sprite, run, 1, NULL, NULL), TWL_UNKNOWN_CLIP);
    request.lifetime = TWL_FOREVER;
    OK(twl_request_clip(stage, sprite, run, 2, &request, &outcome));
    CHECK(outcome == TWL_REQUEST_QUEUED && value_of(stage, image) == 2);
    request.priority = request.has_priority = 1;
    OK(twl_request_clip(stage, sprite, &hurt, 1, &request, &outcome));
    CHECK(outcome == TWL_REQUEST_IGNORED);
    OK(twl_request_clip(stage, sprite, &hurt, 1, NULL, NULL));
    request = twl_request_defaults();
    request.lifetime = TWL_MS(350);
    OK(twl_request_clip(stage, sprite, &hurt, 1, &request, &outcome));
    advance(stage, 330);
    OK(twl_sprite_status(stage, sprite, &info));
    CHECK(outcome == TWL_REQUEST_EXTENDED && text_is(info.clip.name, "hero/hurt") && info.time == TWL_MS(130));
    OK(twl_dequeue_clip(stage, sprite, hurt));
    advance(stage, 150);
    CHECK(value_of(stage, image) == 3);
    OK(twl_switch_clip(stage, sprite, &hurt, 1));
    OK(twl_is_queued(stage, sprite, hurt, &is_queued));
    CHECK(is_queued && value_of(stage, image) == 5);
    OK(twl_dequeue_priority(stage, sprite, 1));
    CHECK(value_of(stage, image) < 2);
    OK(twl_request_clip(stage, sprite, &hurt, 1, NULL, NULL));
    OK(twl_set_idle_clip(stage, sprite, run, 2));
    OK(twl_dequeue_all(stage, sprite));
    CHECK(value_of(stage, image) == 2);

    for (size_t index = 0; index < COUNT(many); index++) {
        many[index] = hurt;
    }
    RETURNS(twl_switch_clip(stage, sprite, many, COUNT(many)), TWL_OUT_OF_RANGE);
    OK(twl_switch_clip(stage, sprite, many, TWL_MAX_FALLBACKS));
    OK(twl_remove_sprite(stage, sprite));
    RETURNS(twl_dequeue_all(stage, sprite), TWL_STALE_SPRITE);
}

static double gauge_at(twl_gauge gauge, twl_gauge_side side) {
    scalar value;
    OK(TYPED(twl_gauge_value)(stage, gauge, side, &value));
    return REAL(value);
}

static void gauges_snap_trail_and_take_input(void) {
    begin_with(stage_room());
    twl_gauge gauge;
    TYPED(twl_gauge_options) options = TYPED(twl_gauge_range)(0, NUMBER(100));
    options.step = NUMBER(10);
    options.trail = TWL_MS(200);
    options.trail_curve = TWL_IN_QUAD;
    OK(TYPED(twl_add_gauge)(stage, (twl_home){0}, &options, NUMBER(100), &gauge));
    OK(TYPED(twl_set_gauge)(stage, gauge, TWL_GAUGE_LOGICAL, NUMBER(22)));
    advance(stage, 100);
    stage_event told = next_told(TWL_STAGE_GAUGE_CHANGED);
    CHECK(SAME(told.gauge, gauge) && told.value == NUMBER(20) && told.source == TWL_SOURCE_PROGRAM);
    NEAR(gauge_at(gauge, TWL_GAUGE_DISPLAYED), 80);

    OK(TYPED(twl_input_gauge)(stage, gauge, TWL_INPUT_PRESS, 0));
    CHECK(gauge_at(gauge, TWL_GAUGE_DISPLAYED) == 20);
    OK(TYPED(twl_input_gauge)(stage, gauge, TWL_INPUT_MOVE, NUMBER(58)));
    OK(TYPED(twl_input_gauge)(stage, gauge, TWL_INPUT_RELEASE, 0));
    CHECK(next_told(TWL_STAGE_GAUGE_CHANGED).source == TWL_SOURCE_USER);
    CHECK(next_told(TWL_STAGE_GAUGE_COMMITTED).value == NUMBER(60));
    step drain = to(twl_slot(0), 0, 600);
    OK(TYPED(twl_play_gauge)(stage, gauge, TWL_GAUGE_DISPLAYED, &drain, NULL));
    advance(stage, 150);
    NEAR(gauge_at(gauge, TWL_GAUGE_DISPLAYED), 45);

    options.max = NUMBER(-1);
    RETURNS(TYPED(twl_set_gauge_options)(stage, gauge, &options), TWL_INVALID_RANGE);
    options.max = NUMBER(30);
    options.is_read_only = 1;
    OK(TYPED(twl_set_gauge_options)(stage, gauge, &options));
    CHECK(gauge_at(gauge, TWL_GAUGE_LOGICAL) == 30);
    RETURNS(TYPED(twl_input_gauge)(stage, gauge, TWL_INPUT_PRESS, 0), TWL_NO_INPUT);
    OK(twl_detail_check_gauge(stage, gauge));
    OK(twl_remove_gauge(stage, gauge));
    RETURNS(twl_detail_check_gauge(stage, gauge), TWL_STALE_GAUGE);
    RETURNS(twl_remove_gauge(stage, gauge), TWL_STALE_GAUGE);
}

static void a_held_state_lasts_until_it_is_stopped(void) {
    begin_with(stage_room());
    twl_machine machine;
    twl_channel size = channel_at(stage, 0);
    step grow = to(size, 10, 100);
    OK(twl_add_machine(stage, (twl_home){0}, &machine));
    RETURNS(twl_set_state_held(stage, machine, STATE("hover"), true), TWL_UNKNOWN_STATE);
    OK(TYPED(twl_define_state)(stage, machine, STATE("hover"), &grow, NULL));
    OK(twl_set_state_held(stage, machine, STATE("hover"), true));
    OK(twl_apply_state(stage, machine, STATE("hover"), NULL));
    advance(stage, 500);
    OK(twl_stop_state(stage, machine, STATE("hover"), TWL_STOP_AT_CURRENT));
    advance(stage, 50);
    NEAR(value_of(stage, size), 5);
}

static void a_hidden_sprite_can_stand_still(void) {
    begin_with(stage_room());
    const twl_clip idle = clip_named("hero/idle");
    twl_node node = node_on((twl_home){0}, "");
    twl_channel image = channel_at(stage, 0);
    twl_sprite sprite;
    OK(twl_add_sprite(stage, twl_on_node(node), image, &idle, &sprite));
    OK(twl_set_frozen_while_hidden(stage, sprite, true));
    set(node, TWL_PROPERTY_VISIBLE, 0);
    advance(stage, 150);
    CHECK(value_of(stage, image) == 0);
    set(node, TWL_PROPERTY_VISIBLE, 1);
    advance(stage, 150);
    CHECK(value_of(stage, image) == 1);
}

static void a_node_clips_its_children(void) {
    begin_with(stage_room());
    twl_node window = node_on((twl_home){0}, ""), row = node_on(twl_on_node(window), "");
    TYPED(twl_view) view;
    TYPED(twl_rect) scissor;
    set(window, TWL_PROPERTY_WIDTH, 30);
    set(window, TWL_PROPERTY_HEIGHT, 20);
    set(window, TWL_PROPERTY_CLIP_CHILDREN, 1);
    OK(twl_layout(stage));
    OK(TYPED(twl_node_view)(stage, row, &view));
    OK(TYPED(twl_node_scissor)(stage, row, &scissor));
    CHECK(view.has_scissor && scissor.max.x == NUMBER(30) && scissor.max.y == NUMBER(20));
    RETURNS(TYPED(twl_node_scissor)(stage, window, &scissor), TWL_NOT_FOUND);
}

static void an_action_spawns_from_the_bank_that_was_given(void) {
    begin_with(stage_room());
    const TYPED(twl_argument) house = {TWL_ARGUMENT_TEXT, {.text = TWL_TEXT("house")}};
    twl_node node = node_on((twl_home){0}, "");
    set(node, TWL_PROPERTY_X, 12);
    OK(twl_set_action_bank(stage, &bank));
    OK(TYPED(twl_run_action)(stage, node, "this.spawn", &house, 1));
    CHECK(property_of(next_told(TWL_STAGE_SPAWNED).node, TWL_PROPERTY_X) == 12);
    OK(twl_set_action_bank(stage, NULL));
    RETURNS(TYPED(twl_run_action)(stage, node, "this.spawn", &house, 1), TWL_UNKNOWN_ACTION);
}

static void bad_input_changes_nothing(void) {
    twl_capacity room = roomy();
    twl_stage_capacity parts = {0};
    RETURNS(twl_stage_size(&room, &parts, &count), TWL_UNINITIALIZED);
    parts = twl_stage_capacity_defaults();
    parts.nodes = UINT32_MAX;
    RETURNS(twl_stage_size(&room, &parts, &count), TWL_CAPACITY_TOO_LARGE);
    parts.nodes = 1;
    begin_with(parts);
    twl_node node = node_on((twl_home){0}, ""), unwritten = {77, 77};
    twl_scene scene = {0, 0};
    twl_machine machine = {0, 0};
    uint32_t before = checksum_of(stage);
    RETURNS(twl_layout(NULL), TWL_NULL);
    RETURNS(twl_layout(animator_with(room)), TWL_NOT_A_STAGE);
    RETURNS(twl_add_node(stage, (twl_home){0}, "", &unwritten), TWL_FULL_NODES);
    RETURNS(twl_add_node(stage, twl_on_node((twl_node){0, 0}), "", &unwritten), TWL_STALE_NODE);
    RETURNS(twl_add_node(stage, (twl_home){.kind = 5}, "", &unwritten), TWL_UNKNOWN_ENUM);
    RETURNS(twl_add_machine(stage, (twl_home){0}, &machine), TWL_FULL_MACHINES);
    RETURNS(twl_instantiate(stage, (twl_home){0}, &(twl_prefab){0}, &unwritten), TWL_UNINITIALIZED);
    RETURNS(TYPED(twl_set_property)(stage, node, TWL_PROPERTY_COUNT, 0), TWL_UNKNOWN_ENUM);
    RETURNS(OTHER(twl_set_property)(stage, node, TWL_PROPERTY_X, 0), TWL_WRONG_SCALAR);
    RETURNS(OTHER(twl_add_channel)(stage, 0, &(twl_channel){0}), TWL_WRONG_SCALAR);
    RETURNS(twl_show_scene(stage, scene, &(twl_fader){5, NULL, NULL}), TWL_UNKNOWN_ENUM);
    RETURNS(twl_show_scene(stage, scene, &(twl_fader){TWL_FADER_CLIP, NULL, NULL}), TWL_NULL);
    RETURNS(twl_hide_modal(stage, NULL, 2), TWL_UNKNOWN_ENUM);
    RETURNS(twl_set_rule(stage, machine, 0, 0, 3), TWL_UNKNOWN_ENUM);
    RETURNS(twl_apply_states(stage, machine, NULL, 0, 2, NULL), TWL_UNKNOWN_ENUM);
    RETURNS(TYPED(twl_play_effect)(stage, (twl_home){0}, &(TYPED(twl_effect)){0}, NULL, NULL), TWL_UNINITIALIZED);
    RETURNS(twl_request_clip(stage, (twl_sprite){0, 0}, NULL, 0, &(twl_request){0}, NULL), TWL_UNINITIALIZED);
    CHECK(unwritten.index == 77 && checksum_of(stage) == before);
}

int main(void) {
    write_bank();
    nodes_are_laid_out_and_hit();
    prefabs_play_clips_and_obey_actions();
    scenes_change_behind_faders();
    modals_freeze_scenes_and_snapshots_cover_them();
    rules_decide_transitions();
    states_play_recipes_effects_and_clips();
    a_state_is_told_from_another_of_the_same_crc();
    a_bank_is_in_use_while_a_state_holds_its_clip();
    a_play_on_a_scene_obeys_the_clock_that_it_is_given();
    each_effect_moves_its_channels();
    sprites_show_the_highest_request();
    gauges_snap_trail_and_take_input();
    a_held_state_lasts_until_it_is_stopped();
    a_hidden_sprite_can_stand_still();
    a_node_clips_its_children();
    an_action_spawns_from_the_bank_that_was_given();
    bad_input_changes_nothing();
    free(stage);
    return 0;
}
