// Rollback: one peer has every input on time. The other hears of each 8 frames late, so it guesses that nothing was
// pressed, and when that was wrong it restores a snapshot and plays those frames again.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tweenlet.h"

enum { FRAMES = 120, LAG = 8, HISTORY = LAG + 1 };

typedef enum input { NOTHING, DASH, JUMP } input;

static const input pressed[FRAMES] = {[10] = DASH, [14] = JUMP, [50] = JUMP, [51] = DASH, [100] = DASH};

// All that changes is in the animator, so a snapshot of that is a snapshot of the game. Handles stay good across one.
typedef struct game {
    uint64_t memory[1024];
    twl_animator *anim;
    twl_channel x, height;
} game;

static void must(twl_status status) {
    if (status != TWL_OK) {
        fprintf(stderr, "%s\n", twl_status_message(status));
        exit(1);
    }
}

static void start(game *g) {
    twl_capacity room = twl_capacity_defaults();
    room.channels = 2;
    room.playbacks = 4;
    room.steps = 8;
    must(twl_animator_init_q16(&room, g->memory, sizeof g->memory, &g->anim));
    must(twl_add_channel_q16(g->anim, 0, &g->x));
    must(twl_add_channel_q16(g->anim, 0, &g->height));
}

static void play_frame(game *g, input button) {
    if (button == DASH) {
        twl_step_q16 dash = twl_by_q16(g->x, TWL_Q16(40), 0);
        dash.easing = twl_spring_q16(TWL_Q16(120), TWL_Q16(14), TWL_Q16(1));
        must(twl_play_q16(g->anim, &dash, NULL, NULL));
    } else if (button == JUMP) {
        twl_step_q16 jump = twl_to_q16(g->height, 0, 0);
        jump.easing = twl_bounce_q16(TWL_Q16(900), TWL_Q16(0.4));
        jump.goal.velocity = TWL_Q16(300);
        jump.goal.has_velocity = 1;
        must(twl_play_q16(g->anim, &jump, NULL, NULL));
    }
    must(twl_advance(g->anim, TWL_TICKS_PER_STEP));
    // Events come again in a replay. Act on those that change the game, and hold back sounds until a frame is certain.
    for (twl_event event; twl_next_event(g->anim, &event) == TWL_OK;) {
    }
}

static uint32_t checksum(const game *g) {
    uint32_t sum;
    must(twl_checksum(g->anim, &sum));
    return sum;
}

int main(void) {
    static game prompt, late;
    static input known[FRAMES];
    static unsigned char saved[HISTORY][sizeof late.memory];
    static uint32_t truth[FRAMES];
    int rollbacks = 0, mispredicted = 0;
    size_t size;
    start(&prompt);
    start(&late);
    must(twl_snapshot_size(late.anim, &size));

    for (int now = 0; now < FRAMES; now++) {
        play_frame(&prompt, pressed[now]);
        truth[now] = checksum(&prompt);

        int first = now, heard = now - LAG;
        if (heard >= 0 && pressed[heard] != known[heard]) {
            known[heard] = pressed[heard];
            must(twl_restore(late.anim, saved[heard % HISTORY], size));
            first = heard;
            rollbacks++;
        }
        for (int frame = first; frame <= now; frame++) {
            must(twl_snapshot(late.anim, saved[frame % HISTORY], size));
            play_frame(&late, known[frame]);
            if (frame == heard && checksum(&late) != truth[frame]) {
                printf("the peers have parted at frame %d\n", frame);
                return 1;
            }
        }
        mispredicted += checksum(&late) != truth[now];
    }

    printf("%d rollbacks of %d frames; %d frames were shown mispredicted\n", rollbacks, LAG, mispredicted);
    printf("on time: %08" PRIx32 "\nlate:    %08" PRIx32 "\n", checksum(&prompt), checksum(&late));
    return checksum(&prompt) != checksum(&late);
}
