// The twins of the scenes in tests/scenes, played in a static buffer: checksum BANK [LABEL]

#include <inttypes.h>

#include "support.h"

enum { FRAMES = 600, SEED = 7, MAX_CLIPS = 16, MAX_WIDTH = 16, MAX_NODES = 17 };

static twl_bank bank;
static twl_stage *stage;
static uint32_t trace;
static scalar variable;

static scalar wait_out_first_half(scalar x, void *user_data) {
    (void)user_data;
    return x < NUMBER(0.5) ? 0 : x;
}

static void make_stage(void) {
    static uint64_t memory[8192];
    twl_capacity room = roomy();
    room.channels = room.playbacks = 112;
    room.events = room.steps = 64;
    room.tracks = 112;
    room.clocks = 9;
    room.banks = 2;
    room.limits = 1;
    twl_stage_capacity parts = twl_stage_capacity_defaults();
    parts.nodes = MAX_NODES;
    parts.fields = 36;
    parts.scenes = parts.stack = parts.states = parts.runs = parts.requests = 6;
    parts.machines = parts.rules = parts.sprites = parts.gauges = 1;
    OK(TYPED(twl_stage_init)(&room, &parts, memory, sizeof memory, &stage));
    OK(TYPED(twl_set_function)(stage, 0, wait_out_first_half, NULL));
    OK(twl_set_seed(stage, SEED));
    OK(twl_add_bank(stage, &bank));
}

static void fold(uint32_t word) {
    trace = trace * 31 + word;
}

static void fold_number(scalar number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    fold(bits);
}

static void fold_point(point at) {
    fold_number(at.x);
    fold_number(at.y);
}

// Advances by one frame, and folds in its events and the checksum.
static void advance_and_fold(twl_ticks time) {
    OK(twl_advance(stage, time));
    for (twl_event event; twl_next_event(stage, &event) == TWL_OK;) {
        fold(event.playback.id);
        fold(event.time);
    }
    fold(checksum_of(stage));
}

static twl_clip clip_named(const char *name) {
    twl_clip clip;
    OK(twl_bank_find_clip(&bank, name, &clip));
    return clip;
}

static twl_playback play_clip(twl_clip clip, const twl_options *options) {
    twl_channel channels[MAX_WIDTH];
    twl_playback playback;
    CHECK(clip.width <= MAX_WIDTH);
    OK(twl_add_channels(stage, &clip, channels, clip.width));
    OK(twl_play_clip(stage, &clip, channels, clip.width, options, &playback));
    return playback;
}

static void play_every_clip(const char *label) {
    twl_playback playbacks[MAX_CLIPS];
    twl_options kept = twl_options_defaults();
    kept.keep = true;
    CHECK(bank.clip_count <= MAX_CLIPS);
    for (size_t index = 0; index < bank.clip_count; index++) {
        twl_clip clip;
        OK(twl_bank_clip(&bank, index, &clip));
        playbacks[index] = play_clip(clip, &kept);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        for (size_t clip = 0; frame == 200 && clip < bank.clip_count; clip++) {
            OK(twl_goto_recursive(stage, playbacks[clip], label));
        }
        advance_and_fold(TWL_TICKS_PER_STEP);
    }
}

// The animator's part of the show.

static twl_channel y, scale, glad;
static twl_clock slow;
static twl_playback shapes;

static void add_channels(twl_channel *channels, size_t count) {
    for (size_t index = 0; index < count; index++) {
        channels[index] = channel_at(stage, 0);
    }
}

static step eased(step motion, easing law) {
    motion.easing = law;
    return motion;
}

static void play_every_curve(void) {
    for (int curve = TWL_LINEAR; curve <= TWL_IN_OUT_BOUNCE; curve++) {
        step tween = eased(to(channel_at(stage, curve), 300 - 20 * curve, 400 + 37 * curve), TYPED(twl_curve)(curve));
        tween.repeat = TWL_FOREVER;
        tween.yoyo = true;
        play(stage, tween, NULL);
    }
}

static void play_chain_and_path(void) {
    enum { X, PATH_X, PATH_Y, HEADING, CHANNELS };
    twl_channel channels[CHANNELS];
    add_channels(channels, CHANNELS);
    step steps[] = {
        to(channels[X], 100, 300),
        TYPED(twl_cue)(1),
        TYPED(twl_wait)(TWL_MS(100)),
        TYPED(twl_by)(channels[X], NUMBER(-30), TWL_MS(200)),
        TYPED(twl_from)(channels[X], NUMBER(5), TWL_MS(150)),
    };
    point stops[4];
    OK(TYPED(twl_easing_parse)("ease", NULL, 0, &steps[0].easing));
    OK(TYPED(twl_easing_parse)("linear(0, 0.3, 1.1 66.6%, 1)", stops, COUNT(stops), &steps[4].easing));
    steps[3].style = TWL_STYLE_ROUNDED;
    twl_options options = twl_options_defaults();
    options.repeat = 2;
    options.yoyo = true;
    options.delay = TWL_MS(50);
    options.clock = slow;
    twl_playback chain = play(stage, TYPED(twl_sequence)(steps, COUNT(steps)), &options);

    point points[] = {{0, 0}, {NUMBER(100), 0}, {NUMBER(100), NUMBER(50)}, {NUMBER(200), NUMBER(80)}};
    step path = TYPED(twl_path)(channels[PATH_X], channels[PATH_Y], points, COUNT(points), TWL_MS(2000));
    path.heading = channels[HEADING];
    options = twl_options_defaults();
    options.after = &chain;
    options.after_count = 1;
    play(stage, path, &options);
}

static void play_styles(void) {
    enum { QUATERNION, COLOR = QUATERNION + 4, ANGLE = COLOR + 3, BOUND, CHANNELS };
    twl_channel channels[CHANNELS];
    add_channels(channels, CHANNELS);
    goal turn[4], glow[3];
    for (int axis = 0; axis < 4; axis++) {
        turn[axis] = (goal){.channel = channels[axis], .kind = TWL_GOAL_FROM_TO, .to = NUMBER(0.5)};
    }
    turn[3].from = NUMBER(1);
    for (int part = 0; part < 3; part++) {
        glow[part] = (goal){.channel = channels[COLOR + part], .to = NUMBER(1.0 / (1 << part))};
    }
    OK(TYPED(twl_bind)(stage, channels[BOUND], &variable));
    step steps[] = {
        TYPED(twl_all)(turn, COUNT(turn), TWL_MS(1500)),
        eased(TYPED(twl_all)(glow, COUNT(glow), TWL_MS(900)), TYPED(twl_curve)(TWL_OUT_BACK)),
        to(channels[ANGLE], 350, 700),
        eased(to(channels[BOUND], 9, 800), TYPED(twl_function)(0)),
    };
    steps[0].style = TWL_STYLE_ROTATION;
    steps[1].style = TWL_STYLE_COLOR;
    steps[2].style = TWL_STYLE_ANGLE;
    steps[2].turn = NUMBER(360);
    play(stage, TYPED(twl_stagger)(steps, COUNT(steps), TWL_MS(100)), NULL);
}

static void play_flights(void) {
    twl_channel channels[2];
    add_channels(channels, COUNT(channels));
    step fling = eased(TYPED(twl_by)(channels[0], 0, 0), TYPED(twl_fling)(NUMBER(3)));
    fling.goal.velocity = NUMBER(900);
    fling.goal.has_velocity = true;
    play(stage, fling, NULL);
    play(stage, eased(to(channels[1], 120, 0), TYPED(twl_bounce)(NUMBER(900), NUMBER(0.5))), NULL);
}

static twl_options fading(uint32_t milliseconds) {
    twl_options options = twl_options_defaults();
    options.fade = TWL_MS(milliseconds);
    return options;
}

static twl_channel arm[2];

static void begin_motions(void) {
    OK(twl_add_clock(stage, &slow));
    OK(twl_set_clock_speed(stage, slow, TWL_Q16(0.75)));
    OK(twl_set_clock_cap(stage, slow, TWL_MS(20)));
    y = channel_at(stage, 0);
    scale = channel_at(stage, 0);
    glad = channel_at(stage, 0);
    OK(twl_set_flag(stage, "glad", glad));
    play(stage, to(y, 240, 5000), NULL);
    play_every_curve();
    play_chain_and_path();
    play_styles();
    play_flights();
    add_channels(arm, COUNT(arm));
    OK(TYPED(twl_set_limits)(stage, arm[0], NUMBER(-5), NUMBER(80)));
    OK(TYPED(twl_set_resolution)(stage, arm[1], NUMBER(1)));
    play_clip(clip_named("fade away"), NULL);
    twl_options options = fading(300);
    shapes = play_clip(clip_named("shapes"), &options);
}

static twl_status direct_motions(int frame) {
    if (frame % 64 == 40) {
        double target = (frame & 64) == 0 ? 240 : -16;
        twl_options take_over = twl_options_defaults();
        take_over.policy = TWL_POLICY_TAKE_OVER;
        play(stage, eased(to(y, target, 0), TYPED(twl_spring)(NUMBER(300), NUMBER(8), NUMBER(1))), NULL);
        play(stage, eased(to(scale, target, 0), TYPED(twl_spring)(NUMBER(100), NUMBER(30), NUMBER(1))), &take_over);
    }
    if (frame % 25 == 5) {
        goal goals[] = {to(arm[0], frame % 2 == 1 ? 90 : -20, 0).goal, to(arm[1], frame % 7, 0).goal};
        easing limits = TYPED(twl_move)(NUMBER(120), NUMBER(400), NUMBER(frame < 300 ? 2000 : 0));
        play(stage, eased(TYPED(twl_all)(goals, COUNT(goals), 0), limits), NULL);
    }
    switch (frame) {
    case 50: return TYPED(twl_set_value)(stage, glad, NUMBER(1));
    case 70: return twl_pause_clock(stage, slow);
    case 80: return twl_resume_clock(stage, slow);
    case 90: return twl_set_speed(stage, shapes, TWL_Q16(1.75));
    case 140: return twl_reverse(stage, shapes);
    case 150: return twl_pause(stage, shapes);
    case 160: return twl_resume(stage, shapes);
    case 170: return twl_seek(stage, shapes, 9000);
    case 190: return twl_goto(stage, shapes, "again");
    case 240: return TYPED(twl_set_value)(stage, y, NUMBER(7));
    case 590: return twl_finish(stage, shapes);
    default: return TWL_OK;
    }
}

// The stage's part.

static twl_scene level;
static twl_node hero;
static twl_machine machine;
static twl_sprite sprite;
static twl_gauge gauge;

static twl_channel hero_channel(twl_property property) {
    twl_channel channel;
    OK(twl_node_channel(stage, hero, property, &channel));
    return channel;
}

static void add_machine(void) {
    twl_channel alpha = hero_channel(TWL_PROPERTY_ALPHA), shift[2];
    shift[0] = hero_channel(TWL_PROPERTY_OFFSET_X);
    shift[1] = hero_channel(TWL_PROPERTY_OFFSET_Y);
    twl_channel scale_x = hero_channel(TWL_PROPERTY_SCALE_X), scale_y = hero_channel(TWL_PROPERTY_SCALE_Y);
    OK(twl_add_machine(stage, twl_on_node(hero), &machine));
    const char *states[] = {"appear", "normal", "exit"};
    twl_effect_kind kinds[] = {TWL_EFFECT_FADE_IN, TWL_EFFECT_PULSE, TWL_EFFECT_SCALE_OUT};
    for (size_t index = 0; index < COUNT(states); index++) {
        TYPED(twl_effect) effect = TYPED(twl_effect_defaults)(kinds[index]);
        effect.x = scale_x;
        effect.y = scale_y;
        effect.alpha = alpha;
        OK(TYPED(twl_define_effect_state)(stage, machine, twl_state_named(states[index]), &effect, NULL));
    }
    step grow[] = {to(scale_x, 2, 300), to(alpha, 0.75, 300)}, both = TYPED(twl_parallel)(grow, COUNT(grow));
    OK(TYPED(twl_define_state)(stage, machine, twl_state_named("selected"), &both, NULL));
    step shrink = eased(to(scale_x, 0.5, 300), TYPED(twl_curve)(TWL_OUT_QUAD));
    twl_options above = twl_options_defaults();
    above.priority = 1;
    OK(TYPED(twl_define_state)(stage, machine, twl_state_named("hover"), &shrink, &above));
    OK(twl_set_state_held(stage, machine, twl_state_named("selected"), true));
    OK(twl_set_state_held(stage, machine, twl_state_named("hover"), true));
    twl_clip wave = clip_named("wave");
    twl_options options = fading(100);
    OK(twl_define_clip_state(stage, machine, twl_state_named("wave"), &wave, shift, COUNT(shift), &options));
    OK(twl_set_rule(stage, machine, twl_state_named("wave"), twl_state_named("exit"), TWL_TRANSITION_COEXIST));
}

static void begin_show(void) {
    begin_motions();
    OK(TYPED(twl_set_screen_size)(stage, NUMBER(160), NUMBER(120)));
    OK(twl_set_action_bank(stage, &bank));
    twl_prefab prefab;
    OK(twl_bank_find_prefab(&bank, "level", &prefab));
    OK(twl_add_scene_from(stage, &prefab, &level));
    OK(twl_show_scene(stage, level, &(twl_fader){.kind = TWL_FADER_NONE}));
    OK(twl_find_node(stage, twl_on_scene(level), "hero", &hero));
    add_machine();
    twl_clip idle = clip_named("hero/idle");
    OK(twl_add_sprite(stage, twl_on_node(hero), hero_channel(TWL_PROPERTY_IMAGE), &idle, &sprite));
    OK(twl_set_frozen_while_hidden(stage, sprite, true));
    TYPED(twl_gauge_options) options = TYPED(twl_gauge_range)(0, NUMBER(100));
    options.step = NUMBER(2.5);
    options.trail = TWL_MS(400);
    options.trail_curve = TWL_OUT_QUAD;
    OK(TYPED(twl_add_gauge)(stage, twl_on_scene(level), &options, NUMBER(80), &gauge));
}

static twl_scene new_scene(void) {
    twl_scene scene;
    OK(twl_add_scene(stage, &scene));
    return scene;
}

static twl_status direct_stage(int frame) {
    twl_state opening[] = {twl_state_named("appear"), twl_state_named("normal")};
    twl_request for_a_second = twl_request_defaults();
    for_a_second.lifetime = TWL_MS(1000);
    step drain = to(twl_slot(0), 1, 1000);
    TYPED(twl_argument) notice = {TWL_ARGUMENT_TEXT, {.text = {"notice", 6}}};
    twl_node hat;
    switch (frame) {
    case 5: return twl_apply_states(stage, machine, opening, COUNT(opening), TWL_ORDER_IN_TURN, NULL);
    case 10: return twl_request_clip(stage, sprite, (const char *[]){"run", "walk"}, 2, &for_a_second, NULL);
    case 20: return TYPED(twl_set_gauge)(stage, gauge, TWL_GAUGE_LOGICAL, NUMBER(31));
    case 30: return twl_request_clip(stage, sprite, (const char *[]){"hurt"}, 1, NULL, NULL);
    case 35:
    case 300: return twl_apply_state(stage, machine, twl_state_named("wave"), NULL);
    case 33:
    case 42: return TYPED(twl_set_property)(stage, hero, TWL_PROPERTY_VISIBLE, NUMBER(frame == 42));
    case 45: return twl_delay(stage, twl_on_scene(level), TWL_MS(1000), 9, NULL);
    case 60:
        OK(TYPED(twl_input_gauge)(stage, gauge, TWL_INPUT_PRESS, 0));
        OK(TYPED(twl_input_gauge)(stage, gauge, TWL_INPUT_MOVE, NUMBER(64)));
        return TYPED(twl_input_gauge)(stage, gauge, TWL_INPUT_RELEASE, 0);
    case 75: return TYPED(twl_play_gauge)(stage, gauge, TWL_GAUGE_LOGICAL, &drain, NULL);
    case 100:
    case 330: return twl_show_modal(stage, new_scene());
    case 120: return twl_hide_modal(stage, NULL, TWL_EXIT_FADE);
    case 130: return twl_apply_state(stage, machine, twl_state_named("hover"), NULL);
    case 140:
    case 290: return twl_apply_state(stage, machine, twl_state_named("selected"), NULL);
    case 150: return twl_stop_state(stage, machine, twl_state_named("hover"), TWL_STOP_AT_CURRENT);
    case 165: return twl_stop_state(stage, machine, twl_state_named("selected"), TWL_STOP_AT_CURRENT);
    case 175: return TYPED(twl_run_action)(stage, hero, "showModal", &notice, 1);
    case 210: return twl_goto_tree(stage, twl_on_scene(level), "cheer");
    case 220:
        OK(twl_find_node(stage, twl_on_scene(level), "hat", &hat));
        return twl_set_parent(stage, hero, twl_on_node(hat));
    case 250: return twl_pause_tree(stage, twl_on_scene(level));
    case 260: return twl_resume_tree(stage, twl_on_scene(level));
    case 305: return twl_apply_state(stage, machine, twl_state_named("exit"), NULL);
    case 340: return twl_show_scene(stage, new_scene(), NULL);
    case 420: return twl_close_scene(stage, &(twl_fader){.kind = TWL_FADER_BUILT_IN});
    case 560: return twl_remove_node(stage, hero);
    default: return TWL_OK;
    }
}

static void fold_views(void) {
    TYPED(twl_view) views[MAX_NODES];
    size_t count;
    OK(TYPED(twl_views)(stage, views, COUNT(views), &count));
    for (TYPED(twl_view) *view = views; view < views + count; view++) {
        fold_point(view->transform.x_axis);
        fold_point(view->transform.y_axis);
        fold_point(view->transform.origin);
        fold_point(view->bounds.min);
        fold_point(view->bounds.max);
        fold_number(view->opacity);
    }
}

#include "figure.h"
#include "game_part.h"

static void play_show(void) {
    begin_show();
    begin_figure();
    begin_game();
    for (int frame = 0; frame < FRAMES; frame++) {
        OK(direct_motions(frame));
        OK(direct_stage(frame));
        OK(direct_figure(frame));
        OK(direct_game(frame));
        advance_and_fold(600 + 173 * (frame % 8));
        scalar velocity;
        OK(TYPED(twl_velocity)(stage, y, &velocity));
        fold_number(velocity);
        fold_number(variable);
        OK(twl_layout(stage));
        fold_views();
        fold_figure();
        fold_game(frame);
    }
}

int main(int count, char **arguments) {
    static unsigned char bytes[1 << 16];
    CHECK(count == 2 || count == 3);
    OK(TYPED(twl_bank_load)(bytes, read_file(arguments[1], bytes, sizeof bytes), &bank));
    make_stage();
    if (count == 3 && *arguments[2]) {
        play_every_clip(arguments[2]);
    } else {
        play_show();
    }
    printf("%" PRIu32 "\n", trace);
    return 0;
}
