// Controls, ownership, clocks, tickers, bindings and snapshots.

#include "memory.h"
#include "support.h"

static twl_animator *anim;
static twl_channel x, y;
static twl_options options;

static void reset(void) {
    anim = animator_with(roomy());
    x = channel_at(anim, 0);
    y = channel_at(anim, 0);
    options = twl_options_defaults();
    options.keep = true;
}

// Moves x and y to 100 in a second.
static twl_playback play_both(void) {
    goal goals[] = {{.channel = x, .to = NUMBER(100)}, {.channel = y, .to = NUMBER(100)}};
    return play(anim, TYPED(twl_all)(goals, 2, TWL_MS(1000)), &options);
}

static TYPED(twl_playback_info) info_of(twl_playback playback) {
    TYPED(twl_playback_info) info;
    OK(TYPED(twl_playback_status)(anim, playback, &info));
    return info;
}

static double x_after(uint32_t milliseconds) {
    advance(anim, milliseconds);
    return value_of(anim, x);
}

static void a_playback_is_paused_sped_up_turned_and_moved(void) {
    options.repeat = 3;
    options.start = TWL_START_PAUSED;
    twl_playback run = play_both();
    NEAR(x_after(100), 0);
    OK(twl_resume(anim, run));
    OK(twl_set_speed(anim, run, TWL_Q16(2)));
    NEAR(x_after(200), 40);
    OK(twl_reverse(anim, run));
    NEAR(x_after(50), 30);
    CHECK(info_of(run).is_reversed && info_of(run).speed == TWL_Q16(2));
    OK(twl_reverse(anim, run));
    OK(twl_pause(anim, run));
    CHECK(info_of(run).state == TWL_PLAYBACK_PAUSED);

    OK(twl_seek(anim, run, TWL_MS(1500)));
    CHECK(info_of(run).pass == 1 && info_of(run).elapsed == TWL_MS(1500) && info_of(run).duration == TWL_MS(4000));
    NEAR(REAL(info_of(run).progress), 0.375);
    OK(twl_advance_to(anim, run, TWL_MS(3250)));
    CHECK(next_of_kind(anim, TWL_EVENT_LOOPED).count == 2);
    NEAR(value_of(anim, x), 25);
    OK(twl_finish(anim, run));
    CHECK(info_of(run).state == TWL_PLAYBACK_COMPLETED && value_of(anim, x) == 100);
    OK(twl_forget(anim, run));
    RETURNS(twl_pause(anim, run), TWL_STALE_PLAYBACK);
}

static void options_set_speed_and_direction(void) {
    options.reversed = true;
    options.speed = TWL_Q16(0.5);
    twl_playback run = play_both();
    NEAR(x_after(200), 90);
    OK(twl_advance_to_end(anim, run));
    CHECK(value_of(anim, x) == 0);
}

static void a_stop_leaves_the_channels_where_asked(void) {
    double expected[] = {[TWL_STOP_AT_CURRENT] = 25, [TWL_STOP_AT_START] = 0, [TWL_STOP_AT_END] = 100};
    for (uint32_t at = 0; at < COUNT(expected); at++) {
        OK(TYPED(twl_set_value)(anim, x, 0));
        twl_playback run = play_both();
        advance(anim, 250);
        OK(twl_stop(anim, run, at));
        NEAR(x_after(100), expected[at]);
        CHECK(info_of(run).state == TWL_PLAYBACK_CANCELLED && info_of(run).reason == TWL_REASON_STOPPED);
    }
    TYPED(twl_setting) settings[] = {{x, NUMBER(7)}, {y, NUMBER(8)}};
    OK(TYPED(twl_stop_at_values)(anim, play_both(), settings, 2));
    CHECK(value_of(anim, x) == 7 && value_of(anim, y) == 8);
}

static void policies_priorities_and_locks_settle_ownership(void) {
    step rival = to(x, -50, 100);
    options.priority = 1;
    twl_playback run = play_both();
    RETURNS(TYPED(twl_play)(anim, &rival, NULL, NULL), TWL_BUSY);
    options.policy = TWL_POLICY_REJECT;
    RETURNS(TYPED(twl_play)(anim, &rival, &options, NULL), TWL_BUSY);
    options.policy = TWL_POLICY_TAKE_OVER;
    OK(twl_set_locked(anim, run, x, true));
    RETURNS(TYPED(twl_play)(anim, &rival, &options, NULL), TWL_BUSY);
    OK(twl_set_locked(anim, run, x, false));
    play(anim, rival, &options);
    NEAR(x_after(100), -50);
    NEAR(value_of(anim, y), 10);
    RETURNS(twl_release(anim, run, x), TWL_NOT_OWNER);

    options.policy = TWL_POLICY_REPLACE;
    twl_playback next = play_both();
    CHECK(next_of_kind(anim, TWL_EVENT_CANCELLED).reason == TWL_REASON_REPLACED);
    OK(twl_release(anim, next, x));
    NEAR(x_after(100), -50);
    OK(twl_cancel(anim, next));
    CHECK(info_of(next).reason == TWL_REASON_CANCELLED);
}

static void playbacks_start_after_and_with_others(void) {
    twl_playback leader = play(anim, TYPED(twl_wait)(TWL_MS(100)), NULL);
    options.after = &leader;
    options.after_count = 1;
    twl_playback follower = play(anim, to(y, 100, 100), &options);
    CHECK(info_of(follower).is_waiting);
    RETURNS(twl_seek(anim, follower, 0), TWL_WAITING);
    options = twl_options_defaults();
    options.with = follower;
    play(anim, to(x, 100, 100), &options);
    NEAR(x_after(130), 30);
    NEAR(value_of(anim, y), 30);
}

static void a_clock_caps_scales_and_pauses_time(void) {
    twl_clock_info info;
    OK(twl_add_presentation_clock(anim, &options.clock));
    play_both();
    NEAR(x_after(500), 5);
    OK(twl_set_clock_cap(anim, options.clock, TWL_NO_CAP));
    OK(twl_set_clock_speed(anim, options.clock, TWL_Q16(0.5)));
    NEAR(x_after(500), 30);
    OK(twl_pause_clock(anim, options.clock));
    NEAR(x_after(500), 30);
    OK(twl_clock_status(anim, options.clock, &info));
    CHECK(info.is_paused && info.playbacks == 1 && info.remaining == TWL_MS(700) && info.cap == TWL_NO_CAP);
    OK(twl_resume_clock(anim, options.clock));
    NEAR(x_after(200), 40);
    OK(twl_clear_clock(anim, options.clock));
    CHECK(next_of_kind(anim, TWL_EVENT_CANCELLED).reason == TWL_REASON_CLOCK_CLEARED);
    CHECK(next_of_kind(anim, TWL_EVENT_IDLE).clock.index == options.clock.index);
    OK(twl_remove_clock(anim, options.clock));
    RETURNS(twl_pause_clock(anim, options.clock), TWL_STALE_CLOCK);
}

static void tickers_turn_counters_into_steps(void) {
    twl_ticks time;
    twl_ticker ticker = twl_ticker_millis(UINT32_MAX - 9, 50);
    RETURNS(twl_ticker_step(&ticker, 0, &time), TWL_NOTHING);
    OK(twl_ticker_step(&ticker, 15, &time));
    CHECK(time == TWL_MS(25));
    ticker = twl_ticker_micros(0, 0);
    OK(twl_ticker_step(&ticker, 500, &time));
    CHECK(time == 36);

    twl_manual_ticker manual = twl_ticker_manual();
    OK(twl_ticker_step_by(&manual, 30));
    OK(twl_ticker_step_to(&manual, 100, &time));
    CHECK(time == 70 && manual.now == 100);
    RETURNS(twl_ticker_step_to(&manual, 99, &time), TWL_OUT_OF_RANGE);
    OK(twl_ticks_from_seconds(1 / 60.0, &time));
    CHECK(time == TWL_TICKS_PER_STEP);
}

static void firmware_learns_when_to_wake_and_what_changed(void) {
    twl_wake wake;
    twl_channel changed[2];
    size_t count;
    TYPED(twl_span) values;
    OK(twl_next_wake(anim, &wake));
    CHECK(wake.kind == TWL_WAKE_IDLE);
    options.delay = TWL_MS(300);
    play(anim, to(y, 100, 100), &options);
    advance(anim, 100);
    OK(twl_next_wake(anim, &wake));
    CHECK(wake.kind == TWL_WAKE_AFTER && wake.after == TWL_MS(200));
    advance(anim, 250);
    OK(twl_next_wake(anim, &wake));
    CHECK(wake.kind == TWL_WAKE_NEXT_FRAME);
    RETURNS(twl_changed(anim, NULL, 0, &count), TWL_BUFFER_TOO_SMALL);
    OK(twl_changed(anim, changed, 2, &count));
    CHECK(count == 1 && changed[0].index == y.index);
    OK(TYPED(twl_values)(anim, &values));
    CHECK(values.count == 16);
    NEAR(REAL(values.start[y.index]), 50);
}

static void a_full_queue_counts_what_it_drops(void) {
    twl_capacity room = roomy();
    room.events = 1;
    anim = animator_with(room);
    play(anim, TYPED(twl_wait)(1), NULL);
    advance(anim, 1);
    uint32_t dropped;
    OK(twl_take_dropped_events(anim, &dropped));
    CHECK(dropped == 2); // Of started, completed and idle.
    twl_event event;
    OK(twl_next_event(anim, &event));
    CHECK(event.kind == TWL_EVENT_DROPPED && event.count == 2);
    OK(twl_next_event(anim, &event));
    CHECK(event.kind == TWL_EVENT_COMPLETED);
}

static void only_the_events_of_the_mask_are_raised(void) {
    const uint32_t kinds[] = {TWL_EVENT_STARTED, TWL_EVENT_LOOPED, TWL_EVENT_COMPLETED};
    twl_options twice = twl_options_defaults();
    twl_event event;
    twice.repeat = 1;
    anim = animator_with(roomy());
    for (size_t nth = 0; nth < 3; nth++) {
        OK(twl_set_event_mask(anim, TWL_EVENT_BIT(kinds[nth])));
        play(anim, TYPED(twl_wait)(1), &twice);
        advance(anim, 1);
        OK(twl_next_event(anim, &event));
        CHECK(event.kind == kinds[nth]);
        RETURNS(twl_next_event(anim, &event), TWL_NOTHING);
    }
    OK(twl_set_event_mask(anim, TWL_ALL_EVENTS & ~TWL_EVENT_BIT(TWL_EVENT_STARTED)));
    play(anim, TYPED(twl_wait)(1), &twice);
    advance(anim, 1);
    OK(twl_next_event(anim, &event));
    CHECK(event.kind == TWL_EVENT_LOOPED);
}

static void the_default_queue_holds_an_ending_for_every_playback(void) {
    twl_capacity room = twl_capacity_defaults();
    room.playbacks = room.steps = 40;
    anim = animator_with(room);
    for (uint32_t nth = 0; nth < room.playbacks; nth++) play(anim, TYPED(twl_wait)(1), NULL);
    advance(anim, 1);
    uint32_t completed = 0;
    for (twl_event event; twl_next_event(anim, &event) == TWL_OK;) completed += event.kind == TWL_EVENT_COMPLETED;
    CHECK(completed == room.playbacks);
}

static void fractions_of_a_tick_are_carried(void) {
    // A frame at 59.94 Hz is 1,201.2 ticks.
    twl_playback run = play(anim, to(x, 1, 20000), &options);
    for (int frame = 0; frame < 1000; frame++) OK(twl_advance_seconds(anim, 1001 / 60000.0));
    WITHIN(info_of(run).elapsed, 1201200, 1);
    twl_ticks before = info_of(run).elapsed;
    for (int frame = 0; frame < 8; frame++) OK(twl_advance_fine(anim, 1, 1u << 30));
    CHECK(info_of(run).elapsed == before + 10);
    const double refused[] = {-1, 60000, NAN, INFINITY};
    for (size_t index = 0; index < COUNT(refused); index++) {
        RETURNS(twl_advance_seconds(anim, refused[index]), TWL_OUT_OF_RANGE);
    }
}

static void variables_out_of_range_are_not_wrapped(void) {
    volatile int64_t day = 86400000, negative = -1, second = 1000;
    volatile double large = 40000, half = 0.5;
    CHECK(TWL_Q16(large) == INT32_MAX && TWL_Q16(-large) == INT32_MIN && TWL_Q16(half) == 32768);
    CHECK(TWL_MS(second) == TWL_TICKS_PER_SECOND && TWL_MS(negative) == TWL_MS(day));
    RETURNS(twl_advance(anim, TWL_MS(day)), TWL_OUT_OF_RANGE);
    step long_ones[] = {TYPED(twl_to)(x, 0, TWL_MS(day)), TYPED(twl_wait)(TWL_MS(day))};
    RETURNS(TYPED(twl_play)(anim, &long_ones[0], NULL, NULL), TWL_TOO_LONG);
    RETURNS(TYPED(twl_play)(anim, &long_ones[1], NULL, NULL), TWL_TOO_LONG);
    step brief = to(x, 1, 100);
    options.delay = TWL_MS(day);
    RETURNS(TYPED(twl_play)(anim, &brief, &options, NULL), TWL_TOO_LONG);
}

static void animators_with_different_tags_refuse_each_others_handles(void) {
    twl_playback foreign = play_both();
    twl_capacity room = roomy();
    room.tag = 1;
    anim = animator_with(room);
    twl_channel own = channel_at(anim, 0);
    twl_playback run = play(anim, to(own, 1, 100), NULL);
    RETURNS(twl_cancel(anim, foreign), TWL_STALE_PLAYBACK);
    RETURNS(twl_remove_channel(anim, x), TWL_STALE_CHANNEL);
    OK(twl_cancel(anim, run));
    OK(twl_remove_channel(anim, own));
}

static void a_bound_variable_follows_and_wins(void) {
    scalar variable = NUMBER(20), stranger = 0;
    OK(TYPED(twl_bind)(anim, x, &variable));
    twl_channel stale = {x.index, x.generation + 2};
    RETURNS(TYPED(twl_bind)(anim, stale, &stranger), TWL_STALE_CHANNEL);
    twl_playback run = play_both();
    advance(anim, 500);
    NEAR(REAL(variable), 60);
    variable = NUMBER(3);
    NEAR(x_after(100), 3);
    CHECK(info_of(run).reason == TWL_REASON_OVERWRITTEN);
}

static void a_snapshot_replays_and_spares_variables_since_unbound(void) {
    static unsigned char saved[1 << 16];
    size_t size;
    scalar bound = 0, unbound = 0;
    OK(TYPED(twl_bind)(anim, x, &bound));
    OK(TYPED(twl_bind)(anim, y, &unbound));
    play_both();
    advance(anim, 250);
    OK(twl_snapshot_size(anim, &size));
    RETURNS(twl_snapshot(anim, saved + 1, size - 1), TWL_BUFFER_TOO_SMALL);
    OK(twl_snapshot(anim, saved + 1, size));
    advance(anim, 250);
    uint32_t later = checksum_of(anim);
    OK(twl_restore(anim, saved + 1, size));
    CHECK(checksum_of(anim) != later);
    advance(anim, 250);
    CHECK(checksum_of(anim) == later);

    OK(twl_unbind(anim, y));
    RETURNS(TYPED(twl_stage_restore)(anim, saved + 1, size), TWL_NOT_A_STAGE);
    OK(TYPED(twl_animator_restore)(anim, saved + 1, size));
    NEAR(REAL(bound), 25);
    NEAR(REAL(unbound), 50);
    OK(twl_remove_channel(anim, x));
    bound = NUMBER(1);
    OK(twl_restore(anim, saved + 1, size));
    NEAR(REAL(bound), 1);

    RETURNS(twl_restore(anim, saved + 1, size - 1), TWL_SNAPSHOT_DAMAGED);
    uint32_t restores;
    OK(twl_restore_count(anim, &restores));
    CHECK(restores == 3);
    RETURNS(twl_restore(animator_with(twl_capacity_defaults()), saved + 1, size), TWL_SNAPSHOT_FOREIGN);
}

static void many_channels_are_written_at_once(void) {
    twl_animator *anim = animator_with(roomy());
    twl_channel pair[] = {channel_at(anim, 0), channel_at(anim, 0)};
    scalar values[] = {NUMBER(3), NUMBER(-4)};
    play(anim, to(pair[1], 9, 100), NULL);
    OK(TYPED(twl_set_values)(anim, pair, values, 2));
    advance(anim, 100);
    CHECK(value_of(anim, pair[0]) == 3 && value_of(anim, pair[1]) == -4);
    CHECK(next_of_kind(anim, TWL_EVENT_CANCELLED).reason == TWL_REASON_OVERWRITTEN);
}

static void a_channel_has_limits_and_a_resolution(void) {
    static uint64_t memory[TWL_MEMORY(1, 1, 0, 0) + TWL_MEMORY_FOR(limits, 1)];
    twl_capacity room = twl_capacity_defaults();
    room.channels = room.playbacks = room.limits = 1;
    twl_animator *own;
    OK(TYPED(twl_animator_init)(&room, memory, sizeof memory, &own));
    twl_channel servo = channel_at(own, 0);
    RETURNS(TYPED(twl_set_limits)(own, servo, NUMBER(1), 0), TWL_BAD_LIMITS);
    RETURNS(TYPED(twl_set_resolution)(own, servo, 0), TWL_BAD_RESOLUTION);
    OK(TYPED(twl_set_limits)(own, servo, 0, NUMBER(5)));
    OK(TYPED(twl_set_resolution)(own, servo, NUMBER(1)));
    play(own, to(servo, 10, 10000), NULL);
    advance(own, 0);
    twl_wake wake;
    OK(twl_next_wake(own, &wake));
    WITHIN(wake.after, TWL_MS(500), 20);
    advance(own, 8000);
    NEAR(value_of(own, servo), 5);
    CHECK(the_constant_size_is_right());
}

int main(void) {
    many_channels_are_written_at_once();
    void (*tests[])(void) = {
        a_playback_is_paused_sped_up_turned_and_moved,
        options_set_speed_and_direction,
        a_stop_leaves_the_channels_where_asked,
        policies_priorities_and_locks_settle_ownership,
        playbacks_start_after_and_with_others,
        a_clock_caps_scales_and_pauses_time,
        tickers_turn_counters_into_steps,
        firmware_learns_when_to_wake_and_what_changed,
        a_channel_has_limits_and_a_resolution,
        a_full_queue_counts_what_it_drops,
        only_the_events_of_the_mask_are_raised,
        the_default_queue_holds_an_ending_for_every_playback,
        fractions_of_a_tick_are_carried,
        variables_out_of_range_are_not_wrapped,
        animators_with_different_tags_refuse_each_others_handles,
        a_bound_variable_follows_and_wins,
        a_snapshot_replays_and_spares_variables_since_unbound,
    };
    for (size_t index = 0; index < COUNT(tests); index++) {
        reset();
        tests[index]();
    }
    return 0;
}
