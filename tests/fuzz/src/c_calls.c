// Makes the calls that a fuzzer's bytes spell. A refused call must change nothing, and no value may be NaN or infinite.

#include "c_arguments.h"

enum { BANK_ROOM = 300 };

static twl_stage *stage;
static twl_writer writer;
static uint8_t *written, *saved;
static size_t saved_size;
static scalar variables[COUNT(run.channels)];

static scalar overshoot(scalar x, void *user_data) {
    return x < NUMBER(0.5) ? x : *(scalar *)user_data;
}

static uint32_t referee(const twl_question *question, void *user_data) {
    (void)user_data;
    return question->function;
}

static twl_status read_event(void) {
    twl_event event;
    twl_status status = twl_next_event(stage, &event);
    if (status == TWL_OK) {
        twl_event_name(stage, &event, OUT(twl_text));
        twl_event_action(stage, &event, OUT(twl_action));
        TYPED(twl_event_stage)(stage, &event, OUT(TYPED(twl_stage_event)));
    }
    return status;
}

// Two steps must do what one does, unless a cap cuts them or the one is out of range.
static twl_status advance_both_ways(twl_ticks time, bool may_be_capped) {
    if (may_be_capped || time == UINT32_MAX) {
        return twl_advance(stage, time);
    }
    uint8_t *before = scratch(saved_size);
    OK(twl_snapshot(stage, before, saved_size));
    OK(twl_advance(stage, time));
    uint32_t after_one = checksum_of(stage);
    OK(twl_restore(stage, before, saved_size));
    OK(twl_advance(stage, time / 3));
    OK(twl_advance(stage, time - time / 3));
    CHECK(checksum_of(stage) == after_one);
    return TWL_OK;
}

// A variable serves one channel, and those of a snapshot must outlive it.
static twl_status bind(twl_channel to) {
    return TYPED(twl_bind)(stage, to, &variables[to.index % COUNT(variables)]);
}

static twl_status begin_clip(void) {
    twl_clip_draft draft = twl_clip_draft_defaults();
    draft.kind = code(2), draft.duration = duration(), draft.delay = code(9), draft.loops = below(2);
    return twl_writer_begin_clip(&writer, name(), &draft);
}

static bool has_cap;

#include "c_poses.h"

static twl_status make_rarer_call(size_t count) {
    twl_clock parent;
    switch (below(9)) {
    case 0: return TYPED(twl_set_limits)(stage, channel(), number(), number());
    case 1: return TYPED(twl_set_resolution)(stage, channel(), number());
    case 2: return TYPED(twl_value_ahead)(stage, channel(), time_to_pass(), OUT(scalar));
    case 3: return parent = a_clock(), twl_set_clock_parent(stage, a_clock(), count ? &parent : NULL);
    case 4: return twl_goto_fading(stage, playback(), name(), duration(), code(31));
    case 5: return twl_set_event_mask(stage, word());
    case 6: return twl_set_action_bank(stage, count ? &run.bank : NULL);
    case 7: return twl_set_state_held(stage, machine(), state(), count > 0);
    default: return twl_set_frozen_while_hidden(stage, sprite(), count > 0);
    }
}

#define CALL(call) \
    case __COUNTER__: return call

static twl_status make_call(void) {
    uint32_t pick = byte();
    size_t count = byte() % 5;
    twl_clip *chosen;
    switch (pick % 128) {
        CALL(advance_both_ways(time_to_pass(), has_cap));
        CALL(twl_advance(stage, TWL_TICKS_PER_STEP * 4 * count));
        CALL(read_event());
        CALL(twl_next_wake(stage, OUT(twl_wake)));
        CALL(twl_set_seed(stage, word()));
        CALL(twl_add_bank(stage, &run.bank));
        CALL(twl_remove_bank(stage, &run.bank));
        CALL(twl_snapshot(stage, saved, saved_size - count / 4));
        CALL(twl_restore(stage, saved, saved_size - count / 4));

        CALL(TYPED(twl_add_channel)(stage, number(), &PICK(run.channels)));
        CALL(twl_add_channels(stage, clip(), run.channels, count));
        CALL(twl_remove_channel(stage, channel()));
        CALL(TYPED(twl_set_value)(stage, channel(), number()));
        CALL(TYPED(twl_set_values)(stage, channels(count), numbers(count), count));
        CALL(TYPED(twl_gather)(stage, channels(count), ARRAY(scalar, count), count));
        CALL(TYPED(twl_velocity)(stage, channel(), OUT(scalar)));
        CALL(TYPED(twl_final_value)(stage, channel(), OUT(scalar)));
        CALL(twl_owner(stage, channel(), &PICK(run.playbacks)));
        CALL(twl_changed(stage, ARRAY(twl_channel, count), count, OUT(size_t)));
        CALL(twl_set_flag(stage, name(), channel()));
        CALL(bind(channel()));
        CALL(twl_unbind(stage, channel()));

        CALL(twl_add_clock(stage, &PICK(run.clocks)));
        CALL(twl_remove_clock(stage, a_clock()));
        CALL(twl_clear_clock(stage, a_clock()));
        CALL(twl_pause_clock(stage, a_clock()));
        CALL(twl_resume_clock(stage, a_clock()));
        CALL(twl_set_clock_speed(stage, a_clock(), speed()));
        CALL((has_cap = true, twl_set_clock_cap(stage, a_clock(), duration())));
        CALL(twl_clock_status(stage, a_clock(), OUT(twl_clock_info)));

        CALL(TYPED(twl_tween)(stage, channel(), number(), duration(), code(31), &PICK(run.playbacks)));
        CALL(TYPED(twl_play)(stage, recipe(), options(), &PICK(run.playbacks)));
        CALL((chosen = clip(), twl_play_clip(stage, chosen, row(chosen->width), chosen->width, options(), &PICK(run.playbacks))));
        CALL(twl_pause(stage, playback()));
        CALL(twl_resume(stage, playback()));
        CALL(twl_reverse(stage, playback()));
        CALL(twl_cancel(stage, playback()));
        CALL(twl_finish(stage, playback()));
        CALL(twl_advance_to_end(stage, playback()));
        CALL(twl_forget(stage, playback()));
        CALL(twl_set_speed(stage, playback(), speed()));
        CALL(twl_seek(stage, playback(), (uint64_t)time_to_pass() << (run.has_physics ? 0 : 8 * count)));
        CALL(twl_advance_to(stage, playback(), (uint64_t)time_to_pass() << (run.has_physics ? 0 : 8 * count)));
        CALL(twl_goto(stage, playback(), name()));
        CALL(twl_goto_recursive(stage, playback(), name()));
        CALL(twl_release(stage, playback(), channel()));
        CALL(twl_set_locked(stage, playback(), channel(), count % 2));
        CALL(twl_stop(stage, playback(), code(3)));
        CALL(TYPED(twl_stop_at_values)(stage, playback(), settings(count), count));
        CALL(TYPED(twl_playback_status)(stage, playback(), OUT(TYPED(twl_playback_info))));
        CALL(twl_playback_clip(stage, playback(), OUT(twl_clip)));
        CALL(twl_track_time(stage, playback(), code(3), OUT(int32_t)));

        CALL(twl_home_clock(stage, home(), &PICK(run.clocks)));
        CALL(twl_delay(stage, home(), duration(), code(4), &PICK(run.playbacks)));
        CALL(TYPED(twl_play_on)(stage, home(), recipe(), options(), &PICK(run.playbacks)));
        CALL(TYPED(twl_play_effect)(stage, home(), effect(), options(), &PICK(run.playbacks)));
        CALL(twl_add_node(stage, home(), name(), &PICK(run.nodes)));
        CALL(twl_instantiate(stage, home(), prefab(), &PICK(run.nodes)));
        CALL(twl_remove_node(stage, node()));
        CALL(twl_set_parent(stage, node(), home()));
        CALL(twl_children(stage, node(), run.nodes, count, OUT(size_t)));
        CALL(twl_find_node(stage, home(), name(), &PICK(run.nodes)));
        CALL(twl_node_channel(stage, node(), property(), &PICK(run.channels)));
        CALL(twl_set_image(stage, node(), &run.bank, name()));
        CALL(TYPED(twl_set_property)(stage, node(), property(), number()));
        CALL(twl_play_clip_on(stage, node(), clip(), options(), &PICK(run.playbacks)));
        CALL(twl_clip_channels(stage, node(), clip(), run.channels, count));
        CALL(twl_track_channel(stage, node(), name(), count, &PICK(run.channels)));
        CALL(twl_node_playback(stage, node(), &PICK(run.playbacks)));
        CALL(twl_goto_tree(stage, home(), name()));
        CALL(twl_pause_tree(stage, home()));
        CALL(twl_resume_tree(stage, home()));
        CALL(TYPED(twl_run_action)(stage, node(), name(), ARRAY(TYPED(twl_argument), count), count));
        CALL(twl_layout(stage));
        CALL(TYPED(twl_views)(stage, ARRAY(TYPED(twl_view), count), count, OUT(size_t)));
        CALL(TYPED(twl_take_changes)(stage, ARRAY(TYPED(twl_node_change), count), count, OUT(size_t)));
        CALL(TYPED(twl_node_at)(stage, number(), number(), &PICK(run.nodes)));
        CALL(TYPED(twl_logical_transform)(stage, node(), OUT(TYPED(twl_transform))));

        CALL(twl_add_scene(stage, &PICK(run.scenes)));
        CALL(twl_add_scene_from(stage, prefab(), &PICK(run.scenes)));
        CALL(twl_remove_scene(stage, scene()));
        CALL(twl_set_scene_kept(stage, scene(), count % 2));
        CALL(twl_scene_root(stage, scene(), &PICK(run.nodes)));
        CALL(twl_show_scene(stage, scene(), fader()));
        CALL(twl_replace_scene(stage, scene(), fader()));
        CALL(twl_close_scene(stage, fader()));
        CALL(twl_close_all_scenes(stage, fader()));
        CALL(twl_show_modal(stage, scene()));
        CALL(twl_hide_modal(stage, count ? &PICK(run.scenes) : NULL, code(2)));
        CALL(twl_set_default_fader(stage, fader()));
        CALL(twl_set_scene_fader(stage, scene(), fader()));
        CALL(twl_set_loading(stage, count % 2));
        CALL(twl_skip_faders(stage));
        CALL(TYPED(twl_set_screen_size)(stage, number(), number()));

        CALL(twl_add_machine(stage, home(), &PICK(run.machines)));
        CALL(twl_remove_machine(stage, machine()));
        CALL(TYPED(twl_define_state)(stage, machine(), state(), recipe(), options()));
        CALL(TYPED(twl_define_effect_state)(stage, machine(), state(), effect(), options()));
        CALL((chosen = clip(), twl_define_clip_state(stage, machine(), state(), chosen, row(chosen->width), chosen->width, options())));
        CALL(TYPED(twl_set_rest)(stage, machine(), channel(), number()));
        CALL(twl_set_rule(stage, machine(), state(), state(), code(3)));
        CALL(twl_set_asking_rule(stage, machine(), state(), state(), code(4)));
        CALL(twl_apply_states(stage, machine(), states(count), count, code(2), OUT(size_t)));
        CALL(twl_stop_state(stage, machine(), state(), code(3)));
        CALL(twl_clear_states(stage, machine()));
        CALL(twl_state_playback(stage, machine(), state(), &PICK(run.playbacks)));

        CALL(twl_add_sprite(stage, home(), channel(), clip(), &PICK(run.sprites)));
        CALL(twl_remove_sprite(stage, sprite()));
        CALL(twl_request_clip(stage, sprite(), names(count), count, request(), OUT(twl_request_outcome)));
        CALL(twl_switch_clip(stage, sprite(), names(count), count));
        CALL(twl_set_idle_clip(stage, sprite(), names(count), count));
        CALL(twl_dequeue_clip(stage, sprite(), name()));
        CALL(twl_dequeue_all(stage, sprite()));
        CALL(twl_sprite_status(stage, sprite(), OUT(twl_sprite_info)));

        CALL(TYPED(twl_add_gauge)(stage, home(), gauge_options(), number(), &PICK(run.gauges)));
        CALL(twl_remove_gauge(stage, gauge()));
        CALL(TYPED(twl_set_gauge)(stage, gauge(), code(2), number()));
        CALL(TYPED(twl_play_gauge)(stage, gauge(), code(2), recipe(), &PICK(run.playbacks)));
        CALL(TYPED(twl_input_gauge)(stage, gauge(), code(3), number()));
        CALL(TYPED(twl_set_gauge_options)(stage, gauge(), gauge_options()));

        CALL(TYPED(twl_clip_sample_mixed)(clip(), duration(), clip(), duration(), number(), ARRAY(scalar, count), count));
        CALL(twl_writer_set_strings(&writer, names(count), count));
        CALL(begin_clip());
        CALL(TYPED(twl_writer_add_timed_track)(&writer, name(), code(6), pick / 128 * 3 + 1, timed_keys(count, pick / 128 * 3 + 1), count));
        CALL(TYPED(twl_writer_add_physics_track)(&writer, name(), code(6), physics_keys(count), count));

        CALL(make_pose_call(count));
        CALL(make_rarer_call(count));
    default: return TWL_NOTHING;
    }
}

// Each byte must be able to pick each call.
typedef char all_calls_can_be_picked[__COUNTER__ <= 128 ? 1 : -1];

// With little room, so that pools fill.
static void *new_stage(void) {
    twl_capacity room = roomy();
    room.channels = COUNT(variables), room.playbacks = 8, room.clocks = 5, room.events = 8, room.tracks = 32;
    twl_stage_capacity parts = twl_stage_capacity_defaults();
    parts.nodes = parts.fields = 12;
    parts.scenes = parts.stack = parts.states = parts.runs = 4;
    parts.machines = parts.rules = parts.sprites = parts.requests = parts.gauges = 2;
    size_t size;
    OK(twl_stage_size(&room, &parts, &size));
    void *memory = malloc(size);
    OK(TYPED(twl_stage_init)(&room, &parts, memory, size, &stage));
    OK(twl_add_bank(stage, &run.bank));
    OK(twl_set_referee(stage, referee, NULL));
    for (size_t index = 0; index < 4; index++) {
        run.channels[index] = channel_at(stage, index);
    }
    return memory;
}

// Returns whether any call was accepted.
bool TYPED(make_calls)(const uint8_t *input, size_t size, const uint8_t *bank, size_t bank_size) {
    memset(&run, 0, sizeof run);
    memset(variables, 0, sizeof variables);
    run.input = input, run.end = input + size;
    run.has_physics = below(2), has_cap = false;
    OK(TYPED(twl_bank_load)(bank, bank_size, &run.bank));
    void *memory = new_stage();
    scalar eased = number();
    OK(TYPED(twl_set_function)(stage, 0, overshoot, &eased));
    OK(twl_snapshot_size(stage, &saved_size));
    saved = calloc(saved_size, 1), written = malloc(BANK_ROOM);
    OK(TYPED(twl_writer_init)(written, BANK_ROOM, &writer));

    bool has_accepted = false;
    for (uint32_t before = checksum_of(stage), after; run.input < run.end; before = after) {
        const uint8_t *start = run.input;
        twl_status status = make_call();
        after = checksum_of(stage);
        if (getenv("TWEENLET_TRACE")) {
            fprintf(stderr, "call %d: %s\n", *start % 128, twl_status_message(status));
        }
        CHECK(status == TWL_OK || after == before);
        has_accepted |= status == TWL_OK;
        TYPED(twl_span) values;
        OK(TYPED(twl_values)(stage, &values));
        for (size_t index = 0; index < values.count; index++) {
            CHECK(fabs(REAL(values.start[index])) <= 0x1p40);
        }
        free_scratch();
    }

    size_t written_size;
    OK(twl_writer_finish(&writer, &written_size));
    OK(TYPED(twl_bank_load)(written, written_size, &run.bank));
    free(memory), free(saved), free(written);
    return has_accepted;
}
