// Plays the header that is baked from game.twl.json, in the room that it asks for. This is both C and C++.

#include <assert.h>
#include <stdio.h>

#include "game.h"
#include "game.h"
#include "tweenlet.h"

#ifdef GAME_SCALAR_Q16
#define TYPED(name) name##_q16
#define ONE 65536
typedef int32_t scalar;
#else
#define TYPED(name) name##_f32
#define ONE 1
typedef float scalar;
#endif
#define OK(call) assert((call) == TWL_OK)

static const char *const NAMES[] = {GAME_CLIP_SLIDE,       GAME_CLIP_GUARD,       GAME_CLIP_HERO_WALK,
                                    GAME_CLIP_ERROR_E1,    GAME_CLIP_HERO_WALK_3, GAME_CLIP_HERO_WALK_2};
enum { SLIDE, GUARD, WALK, HOSTILE, CLIPS = sizeof NAMES / sizeof *NAMES };

static double value_of(const twl_animator *anim, twl_channel channel) {
    scalar value;
    OK(TYPED(twl_value)(anim, channel, &value));
    return (double)value / ONE;
}

int main(void) {
    static uint64_t memory[4096];
    twl_capacity room = twl_capacity_defaults();
    room.channels = GAME_CAPACITY_CHANNELS;
    room.playbacks = GAME_CAPACITY_PLAYBACKS;
    room.tracks = GAME_CAPACITY_TRACKS;
    room.events = GAME_CAPACITY_EVENTS;
    room.flags = GAME_CAPACITY_FLAGS;
    twl_animator *anim;
    twl_bank bank;
    OK(TYPED(twl_animator_init)(&room, memory, sizeof memory, &anim));
    OK(TYPED(twl_bank_load)(game_bank, sizeof game_bank, &bank));
    OK(game_load(&bank));
    OK(twl_add_bank(anim, &bank));

    twl_channel channels[CLIPS][GAME_WIDTH_SLIDE];
    for (int turn = 0; turn < 2 * CLIPS; turn++) {
        twl_clip clip;
        twl_channel *own = channels[turn % CLIPS];
        OK(twl_bank_find_clip(&bank, NAMES[turn % CLIPS], &clip));
        if (turn < CLIPS) {
            OK(twl_add_channels(anim, &clip, own, clip.width));
        }
        OK(twl_play_clip(anim, &clip, own, clip.width, NULL, NULL));
    }
    OK(twl_set_flag(anim, GAME_FLAG_ALARM, channels[HOSTILE][0]));
    for (twl_event event; twl_next_event(anim, &event) == TWL_OK;) {
    }

    uint32_t dropped;
    OK(twl_advance(anim, TWL_MS(500)));
    OK(twl_take_dropped_events(anim, &dropped));
    printf("%g %g ", value_of(anim, channels[SLIDE][GAME_CHANNEL_SLIDE_X]), value_of(anim, channels[GUARD][0]));
    printf("%d %d %u\n", value_of(anim, channels[WALK][0]) == GAME_STRING_STRIDE, GAME_NODES_LEVEL, (unsigned)dropped);
    printf("%s|%s|%s|%s", GAME_CUE_HALF_WAY, GAME_LABEL_FLEE, GAME_TRACK_U540D, NAMES[HOSTILE]);
    return 0;
}
