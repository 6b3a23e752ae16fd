// The twins of the scenes in tests/scenes, played in a static buffer: checksums BANK LABEL

#include <inttypes.h>

#include "support.h"

enum { FRAMES = 600, SEED = 7, MAX_CLIPS = 16, MAX_WIDTH = 16 };

static twl_animator *new_animator(void) {
    twl_capacity room = twl_capacity_defaults();
    room.channels = room.playbacks = 48;
    room.clocks = 2;
    room.events = 64;
    room.tracks = 24;
    room.steps = 16;
    return animator_with(room);
}

// Advances by one frame, and folds its events and the checksum into `trace`.
static uint32_t frame(twl_animator *anim, twl_ticks time, uint32_t trace) {
    OK(twl_advance(anim, time));
    for (twl_event event; twl_next_event(anim, &event) == TWL_OK;) {
        trace = trace * 31 + event.playback.id;
        trace = trace * 31 + event.time;
    }
    return trace * 31 + checksum_of(anim);
}

static uint32_t bank_scene(const void *bytes, size_t size, const char *label) {
    twl_bank bank;
    OK(TYPED(twl_bank_load)(bytes, size, &bank));
    twl_animator *anim = new_animator();
    OK(twl_set_seed(anim, SEED));
    OK(twl_add_bank(anim, &bank));

    twl_playback playbacks[MAX_CLIPS];
    twl_options kept = twl_options_defaults();
    kept.keep = true;
    CHECK(bank.clip_count <= MAX_CLIPS);
    for (size_t index = 0; index < bank.clip_count; index++) {
        twl_clip clip;
        twl_channel channels[MAX_WIDTH];
        OK(twl_bank_clip(&bank, index, &clip));
        CHECK(clip.width <= MAX_WIDTH);
        OK(twl_add_channels(anim, &clip, channels, clip.width));
        OK(twl_play_clip(anim, &clip, channels, clip.width, &kept, &playbacks[index]));
    }

    uint32_t trace = 0;
    for (int index = 0; index < FRAMES; index++) {
        for (size_t clip = 0; index == 200 && clip < bank.clip_count; clip++) {
            OK(twl_goto_recursive(anim, playbacks[clip], label));
        }
        trace = frame(anim, TWL_TICKS_PER_STEP, trace);
    }
    return trace;
}

static step thrown(twl_channel channel, double target, easing law) {
    step motion = to(channel, target, 0);
    motion.easing = law;
    return motion;
}

static void play_every_curve(twl_animator *anim) {
    for (int curve = TWL_LINEAR; curve <= TWL_IN_OUT_BOUNCE; curve++) {
        step tween = to(channel_at(anim, curve), 300 - 20 * curve, 400 + 37 * curve);
        tween.easing = TYPED(twl_curve)(curve);
        tween.repeat = TWL_FOREVER;
        tween.yoyo = true;
        play(anim, tween, NULL);
    }
}

static twl_playback play_chain(twl_animator *anim, twl_channel x, twl_clock clock) {
    step steps[] = {
        to(x, 100, 300),
        TYPED(twl_cue)(1),
        TYPED(twl_wait)(TWL_MS(100)),
        TYPED(twl_by)(x, NUMBER(-30), TWL_MS(200)),
    };
    OK(TYPED(twl_easing_parse)("ease", NULL, 0, &steps[0].easing));
    steps[3].style = TWL_STYLE_ROUNDED;
    twl_options options = twl_options_defaults();
    options.repeat = 2;
    options.yoyo = true;
    options.delay = TWL_MS(50);
    options.clock = clock;
    return play(anim, TYPED(twl_sequence)(steps, COUNT(steps)), &options);
}

static void play_path(twl_animator *anim, const twl_channel channels[3], twl_playback leader) {
    point points[] = {{0, 0}, {NUMBER(100), 0}, {NUMBER(100), NUMBER(50)}, {NUMBER(200), NUMBER(80)}};
    step path = TYPED(twl_path)(channels[0], channels[1], points, COUNT(points), TWL_MS(2000));
    path.heading = channels[2];
    twl_options options = twl_options_defaults();
    options.after = &leader;
    options.after_count = 1;
    play(anim, path, &options);
}

static void play_rotation(twl_animator *anim, const twl_channel channels[4]) {
    goal goals[4];
    for (int axis = 0; axis < 4; axis++) {
        goals[axis] = (goal){
            .channel = channels[axis], .kind = TWL_GOAL_FROM_TO, .from = NUMBER(axis == 3 ? 1 : 0), .to = NUMBER(0.5)};
    }
    step turn = TYPED(twl_all)(goals, COUNT(goals), TWL_MS(1500));
    turn.style = TWL_STYLE_ROTATION;
    play(anim, turn, NULL);
}

static uint32_t motion_scene(void) {
    enum { X, Y, SCALE, SCROLL, DROP, PATH, ROTATION = PATH + 3, CHANNELS = ROTATION + 4 };
    twl_animator *anim = new_animator();
    twl_clock slow;
    OK(twl_add_clock(anim, &slow));
    OK(twl_set_clock_speed(anim, slow, TWL_Q16(0.75)));
    twl_channel channels[CHANNELS];
    for (int index = 0; index < CHANNELS; index++) {
        channels[index] = channel_at(anim, 0);
    }

    play_every_curve(anim);
    play_path(anim, &channels[PATH], play_chain(anim, channels[X], slow));
    play_rotation(anim, &channels[ROTATION]);
    step fling = TYPED(twl_by)(channels[SCROLL], 0, 0);
    fling.easing = TYPED(twl_fling)(NUMBER(3));
    fling.goal.velocity = NUMBER(900);
    fling.goal.has_velocity = true;
    play(anim, fling, NULL);
    play(anim, thrown(channels[DROP], 120, TYPED(twl_bounce)(NUMBER(900), NUMBER(0.5))), NULL);
    OK(TYPED(twl_tween)(anim, channels[Y], NUMBER(240), TWL_MS(5000), TWL_LINEAR, NULL));

    easing loose = TYPED(twl_spring)(NUMBER(300), NUMBER(8), NUMBER(1));
    easing tight = TYPED(twl_spring)(NUMBER(100), NUMBER(30), NUMBER(1));
    twl_options take_over = twl_options_defaults();
    take_over.policy = TWL_POLICY_TAKE_OVER;
    uint32_t trace = 0;
    for (uint32_t index = 0; index < FRAMES; index++) {
        if ((index & 63) == 40) {
            double target = (index & 64) == 0 ? 240 : -16;
            play(anim, thrown(channels[Y], target, loose), NULL);
            play(anim, thrown(channels[SCALE], target, tight), &take_over);
        }
        trace = frame(anim, 600 + 173 * (index & 7), trace);
    }
    return trace;
}

int main(int count, char **arguments) {
    static unsigned char bytes[1 << 16];
    CHECK(count == 3);
    printf("bank\t%" PRIu32 "\n", bank_scene(bytes, read_file(arguments[1], bytes, sizeof bytes), arguments[2]));
    printf("motion\t%" PRIu32 "\n", motion_scene());
    return 0;
}
