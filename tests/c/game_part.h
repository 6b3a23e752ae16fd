// The twin of tests/scenes/src/game.rs, for checksum.c.

static twl_bank editions[2];
static twl_clock world, own;
static twl_node runner;
static twl_channel pair[2], watched[4];
static twl_playback dash;

static void write_edition(int nth, const char *const *tracks, size_t count, uint32_t milliseconds, double end) {
    static unsigned char bytes[2][256];
    const scalar ends[] = {0, NUMBER(end)};
    const twl_mark half = {TWL_TEXT("half"), TWL_MS(milliseconds / 2)};
    const TYPED(twl_timed_key) keys[] = {{.values = &ends[0]}, {.values = &ends[1], .time = TWL_MS(milliseconds)}};
    twl_clip_draft draft = twl_clip_draft_defaults();
    draft.loops = true;
    draft.labels = &half;
    draft.label_count = 1;
    twl_writer writer;
    size_t size;
    OK(TYPED(twl_writer_init)(bytes[nth], sizeof bytes[nth], &writer));
    OK(twl_writer_begin_clip(&writer, "dash", &draft));
    for (size_t track = 0; track < count; track++) {
        OK(TYPED(twl_writer_add_timed_track)(&writer, tracks[track], TWL_VALUE_NUMBER, 1, keys, COUNT(keys)));
    }
    OK(twl_writer_finish(&writer, &size));
    OK(TYPED(twl_bank_load)(bytes[nth], size, &editions[nth]));
}

static twl_clip first_dash(void) {
    twl_clip clip;
    OK(twl_bank_find_clip(&editions[0], "dash", &clip));
    return clip;
}

static void begin_game(void) {
    OK(twl_home_clock(stage, twl_on_scene(level), &world));
    OK(twl_add_clock(stage, &own));
    OK(twl_set_clock_parent(stage, own, &world));
    OK(twl_set_clock_speed(stage, own, TWL_Q16(0.75)));
    OK(twl_add_node(stage, twl_with_clock(twl_on_scene(level), own), "runner", &runner));
    OK(TYPED(twl_set_property)(stage, runner, TWL_PROPERTY_SPEED_ROTATION, NUMBER(0.25)));
    OK(twl_node_channel(stage, runner, TWL_PROPERTY_X, &watched[0]));
    OK(twl_node_channel(stage, runner, TWL_PROPERTY_Y, &watched[1]));
    step run = eased(to(watched[0], 60, 5000), TYPED(twl_curve)(TWL_OUT_SINE));
    OK(TYPED(twl_play_on)(stage, twl_on_node(runner), &run, NULL, NULL));
    twl_clip hop = clip_named("hop");
    twl_options faster = twl_options_defaults();
    faster.speed = TWL_Q16(1.75);
    OK(twl_play_clip_on(stage, runner, &hop, &faster, NULL));

    twl_channel dashed[2];
    step steps[2];
    for (int nth = 0; nth < 2; nth++) {
        pair[nth] = channel_at(stage, 1);
        steps[nth] = TYPED(twl_from)(pair[nth], 0, TWL_MS(200));
    }
    dashed[0] = channel_at(stage, 1);
    dashed[1] = channel_at(stage, 1);
    step staggered = TYPED(twl_stagger)(steps, COUNT(steps), TWL_MS(150));
    staggered.hold_start = true;
    play(stage, staggered, NULL);

    write_edition(0, (const char *[]){"x", "y"}, 2, 2000, 100);
    write_edition(1, (const char *[]){"y"}, 1, 700, -40);
    OK(twl_add_bank(stage, &editions[0]));
    twl_clip clip = first_dash();
    OK(twl_play_clip(stage, &clip, dashed, COUNT(dashed), NULL, &dash));
    watched[2] = dashed[1];
    watched[3] = pair[1];
}

static void add_color(const char *text, size_t width) {
    TYPED(twl_rgba) color;
    OK(TYPED(twl_parse_color)(text, &color));
    const scalar parts[] = {color.red, color.green, color.blue, color.alpha};
    for (size_t part = 0; part < width; part++) {
        channel_at(stage, REAL(parts[part]));
    }
}

static twl_status direct_game(int frame) {
    twl_options options = twl_options_defaults();
    twl_clip clip;
    switch (frame) {
    case 15: return twl_goto_fading(stage, dash, "half", TWL_MS(300), TWL_OUT_QUAD);
    case 30:
        clip = clip_named("wave");
        options.delay = TWL_MS(100);
        options.hold_start = true;
        return twl_play_clip(stage, &clip, pair, COUNT(pair), &options, NULL);
    case 50:
        clip = first_dash();
        options.in_phase = true;
        return twl_play_clip(stage, &clip, pair, COUNT(pair), &options, NULL);
    case 55: return twl_set_clock_speed(stage, world, TWL_Q16(0.5));
    case 65: return twl_pause_clock(stage, own);
    case 72: return twl_resume_clock(stage, own);
    case 85: return twl_set_clock_speed(stage, world, TWL_Q16(1));
    case 95:
        add_color("SteelBlue", 3);
        add_color("#f83c", 4);
        return TWL_OK;
    case 200: return TYPED(twl_replace_bank)(stage, &editions[0], &editions[1]);
    default: return TWL_OK;
    }
}

static void fold_game(int frame) {
    const twl_ticks ahead = 97 * (frame % 13);
    for (size_t nth = 0; nth < COUNT(watched); nth++) {
        scalar value;
        OK(TYPED(twl_value_ahead)(stage, watched[nth], ahead, &value));
        fold_number(value);
    }
    const TYPED(twl_offset) offset = {runner, NUMBER(3), NUMBER(-1.25), NUMBER(0.25), NUMBER(1.25), NUMBER(0.75), NUMBER(0.5)};
    OK(TYPED(twl_layout_with)(stage, ahead, &offset, 1));
    fold_views();
}
