// Baked clips and the program's own recipes, on widgets.

#include "rig.h"
#include "widgets.h"

static twl_bank bank;
static int cues, endings;

static void note(twl_lv *from, const twl_event *event, void *user_data) {
    twl_text name;
    (void)user_data;
    endings += event->kind == TWL_EVENT_COMPLETED || event->kind == TWL_EVENT_CANCELLED;
    if (event->kind != TWL_EVENT_CLIP_CUE) return;
    OK(twl_event_name(twl_lv_animator(from), event, &name));
    cues += name.length == 8 && memcmp(name.start, "half way", 8) == 0;
}

static void a_clip_plays_on_two_widgets(void) {
    lv_obj_t *card = box(), *icon = box();
    lv_obj_add_flag(icon, LV_OBJ_FLAG_HIDDEN);
    const twl_lv_target targets[] = {
        {"at", card, TWL_LV_X, 0, 0},
        {"at", card, TWL_LV_Y, 1, TWL_Q16(-2)},
        {"tint", card, TWL_LV_BG_COLOR, 0, 0},
        {"tint", card, TWL_LV_OPA, 3, 0},
        {"angle", icon, twl_lv_style(LV_STYLE_TRANSFORM_ROTATION, 0), 0, TWL_LV_RADIANS},
        {"zoom", icon, twl_lv_style(LV_STYLE_TRANSFORM_SCALE_X, 0), 0, 0},
    };
    // No event of this is heard.
    OK(twl_lv_tween(ui, card, TWL_LV_X, 5, 0, TWL_LINEAR));
    pass(FRAME);
    twl_lv_set_event_cb(ui, note, NULL);
    lv_tick_inc(250);
    OK(twl_lv_play_clip(ui, &bank, "enter", targets, 6, NULL, NULL));
    for (int millis = 0; millis < 1100; millis += FRAME, pass(FRAME)) {
        double share = LV_MIN(millis, 1000) / 1000.0;
        NEAR(x_of(card), -40 + 200 * share, 0.51), NEAR(y_of(card), -20 - 100 * share, 0.51);
        NEAR(color_of(card).red, 255 - 255 * share, 0.51), NEAR(color_of(card).blue, 255 * share, 0.51);
        NEAR(style_of(card, LV_STYLE_OPA), 255 * share, 0.51);
        // Radians are no whole number of tenths of a degree, so they are rounded twice.
        NEAR(style_of(icon, LV_STYLE_TRANSFORM_ROTATION), 3600 * share, 1);
        NEAR(style_of(icon, LV_STYLE_TRANSFORM_SCALE_X), 256 + 256 * share, 0.51);
        EQUAL(cues, millis >= 500);
    }
    EQUAL(style_of(icon, LV_STYLE_TRANSFORM_ROTATION), 3600);
    EQUAL(endings, 1), EQUAL(is_asleep(), true), EQUAL(free_channels(), CHANNELS);
}

static void a_clip_goes_on_until_its_last_widget_is_gone(void) {
    lv_obj_t *first = box(), *second = box(), *third = box();
    const twl_lv_target targets[] = {
        {"at", first, TWL_LV_X, 0, 0}, {"at", second, TWL_LV_Y, 1, 0}, {"unused", third, TWL_LV_X, 0, 0}};
    twl_options options = twl_options_defaults();
    options.repeat = TWL_FOREVER;
    twl_playback playback;
    OK(twl_lv_play_clip(ui, &bank, "enter", targets, 3, &options, &playback));
    pass(FRAME);
    lv_obj_delete(first);
    OK(twl_lv_tween(ui, third, TWL_LV_X, 7, TWL_MS(100), TWL_LINEAR));
    pass(39 * FRAME);
    EQUAL(y_of(second), 26), EQUAL(x_of(third), 7);
    lv_obj_delete(second);
    EQUAL(twl_pause(twl_lv_animator(ui), playback), TWL_STALE_PLAYBACK);
    pass(2 * FRAME);
    EQUAL(is_asleep(), true), EQUAL(free_channels(), CHANNELS);
}

static void a_clip_takes_only_its_own_properties_from_another(void) {
    twl_options looping = twl_options_defaults();
    looping.repeat = TWL_FOREVER;
    for (int has_options = 0; has_options < 2; has_options++) {
        lv_obj_t *widget = box();
        const twl_lv_target targets[] = {{"at", widget, TWL_LV_X, 0, 0}, {"at", widget, TWL_LV_Y, 1, 0}};
        OK(twl_lv_play_clip(ui, &bank, "enter", targets, 2, NULL, NULL));
        pass(FRAME);
        OK(twl_lv_play_clip(ui, &bank, "crawl", &(twl_lv_target){"x", widget, TWL_LV_X, 0, 0}, 1,
                            has_options ? &looping : NULL, NULL));
        pass(2000);
        EQUAL(x_of(widget), 2), EQUAL(y_of(widget), 60);
    }
}

static void a_slow_clip_sleeps_whatever_its_other_tracks_do(void) {
    lv_obj_t *widget = box();
    OK(twl_lv_play_clip(ui, &bank, "crawl", &(twl_lv_target){"x", widget, TWL_LV_X, 0, 0}, 1, NULL, NULL));
    pass(46000);
    NEAR(updates, 39, 1), EQUAL(x_of(widget), 37);
}

static void a_physics_clip_rests_and_is_woken(void) {
    lv_obj_t *widget = box();
    twl_playback playback;
    OK(twl_lv_play_clip(ui, &bank, "drop", &(twl_lv_target){"y", widget, TWL_LV_Y, 0, 0}, 1, NULL, &playback));
    pass(1000);
    EQUAL(y_of(widget), 60), EQUAL(pass(60000), 0);
    OK(twl_goto(twl_lv_animator(ui), playback, "back"));
    pass(8 * FRAME);
    NEAR(y_of(widget), 30, 3);
}

static void a_refused_clip_changes_nothing(void) {
    lv_obj_t *widget = box();
    OK(twl_lv_tween(ui, widget, TWL_LV_X, 100, TWL_MS(10 * FRAME), TWL_LINEAR));
    const struct {
        twl_lv_target target;
        twl_status status;
    } wrong[] = {
        {{"nowhere", widget, TWL_LV_Y, 0, 0}, TWL_NOT_FOUND},  {{NULL, widget, TWL_LV_Y, 0, 0}, TWL_NULL},
        {{"at", NULL, TWL_LV_Y, 1, 0}, TWL_NULL},              {{"at", widget, TWL_LV_Y, 2, 0}, TWL_WRONG_WIDTH},
        {{"at", widget, TWL_LV_Y, UINT32_MAX, 0}, TWL_WRONG_WIDTH}, {{"tint", widget, TWL_LV_BG_COLOR, 2, 0}, TWL_WRONG_WIDTH},
        {{"at", widget, TWL_LV_Y, 0, 0}, TWL_SHARED_CHANNEL},  {{"at", widget, TWL_LV_X, 1, 0}, TWL_SHARED_CHANNEL},
    };
    twl_lv_target targets[2] = {{"at", widget, TWL_LV_X, 0, 0}};
    for (size_t nth = 0; nth < sizeof wrong / sizeof *wrong; nth++) {
        targets[1] = wrong[nth].target;
        EQUAL(twl_lv_play_clip(ui, &bank, "enter", targets, 2, NULL, NULL), wrong[nth].status);
        EQUAL(free_channels(), CHANNELS - 1);
    }
    // In other units, the clip could not go on from the tween's channel.
    targets[0].scale = TWL_Q16(2), targets[1] = wrong[0].target;
    EQUAL(twl_lv_play_clip(ui, &bank, "enter", targets, 2, NULL, NULL), TWL_NOT_FOUND);
    EQUAL(twl_lv_play_clip(ui, &bank, "leave", targets, 1, NULL, NULL), TWL_NOT_FOUND);
    EQUAL(twl_lv_play_clip(ui, &bank, "enter", targets, 0, NULL, NULL), TWL_WRONG_WIDTH);
    pass(FRAME);
    EQUAL(x_of(widget), 10);
    OK(twl_lv_play_clip(ui, &bank, "enter", targets, 1, NULL, NULL));
    EQUAL(x_of(widget), -80);
}

static void a_recipe_plays_on_a_widgets_channels(void) {
    lv_obj_t *widget = box();
    twl_channel x, opacity;
    OK(twl_lv_channels(ui, widget, TWL_LV_X, &x, 1));
    OK(twl_lv_channels(ui, widget, TWL_LV_OPA, &opacity, 1));
    EQUAL(twl_lv_channels(ui, widget, TWL_LV_BG_COLOR, &x, 1), TWL_WRONG_WIDTH);
    pass(60000);
    twl_step_q16 steps[] = {twl_to_q16(x, TWL_Q16(80), TWL_MS(2 * FRAME)), twl_to_q16(opacity, TWL_Q16(0.2), TWL_MS(2 * FRAME))};
    twl_step_q16 recipe = twl_sequence_q16(steps, 2);
    OK(twl_play_q16(twl_lv_animator(ui), &recipe, NULL, NULL));
    pass(FRAME), EQUAL(x_of(widget), 40);
    pass(2 * FRAME), EQUAL(style_of(widget, LV_STYLE_OPA), 153);
    pass(1000), EQUAL(is_asleep(), true), EQUAL(free_channels(), CHANNELS - 2);
    lv_obj_delete(widget);
    EQUAL(twl_play_q16(twl_lv_animator(ui), &recipe, NULL, NULL), TWL_STALE_CHANNEL);
}

int main(void) {
    const test_case cases[] = {
        CASE(a_clip_plays_on_two_widgets),
        CASE(a_clip_goes_on_until_its_last_widget_is_gone),
        CASE(a_clip_takes_only_its_own_properties_from_another),
        CASE(a_slow_clip_sleeps_whatever_its_other_tracks_do),
        CASE(a_physics_clip_rests_and_is_woken),
        CASE(a_refused_clip_changes_nothing),
        CASE(a_recipe_plays_on_a_widgets_channels),
    };
    OK(widgets_load(&bank));
    return run_cases(cases, sizeof cases / sizeof *cases);
}
