// Plays the Lottie scene in scene.h, and prints a hash of every frame's checksum and views. It runs on a Cortex-M0 too.

#include <stdlib.h>

#include "scene.h"
#include "tweenlet.h"

#ifdef __ARM_ARCH_6M__
#include "board.h"
#else
#include <stdio.h>
#define board_print(text) (fputs(text, stdout), fflush(stdout))
#endif

#define OK(call) ((call) == TWL_OK ? (void)0 : (board_print("failed: " #call "\n"), abort()))

static uint32_t hash;

static void mix(uint32_t word) { hash = (hash ^ word) * 16777619u; }

static void mix_point(twl_point_q16 point) {
    mix((uint32_t)point.x);
    mix((uint32_t)point.y);
}

static void mix_frame(twl_stage *stage) {
    static twl_view_q16 views[SCENE_CAPACITY_NODES];
    size_t count;
    uint32_t checksum;
    for (twl_event event; twl_next_event(stage, &event) == TWL_OK;) {
    }
    OK(twl_checksum(stage, &checksum));
    OK(twl_layout(stage));
    OK(twl_views_q16(stage, views, SCENE_CAPACITY_NODES, &count));
    mix(checksum);
    for (const twl_view_q16 *view = views; view < views + count; view++) {
        mix_point(view->transform.x_axis);
        mix_point(view->transform.y_axis);
        mix_point(view->transform.origin);
        mix((uint32_t)view->opacity);
    }
}

int main(void) {
    static uint64_t memory[256 * sizeof(void *)];
    static twl_bank bank;
    twl_capacity room = twl_capacity_defaults();
    room.channels = SCENE_CAPACITY_CHANNELS;
    room.playbacks = SCENE_CAPACITY_PLAYBACKS;
    room.tracks = SCENE_CAPACITY_TRACKS;
    room.events = SCENE_CAPACITY_EVENTS;
    twl_stage_capacity parts = twl_stage_capacity_defaults();
    parts.nodes = SCENE_CAPACITY_NODES;
    parts.fields = SCENE_CAPACITY_FIELDS;

    twl_stage *stage;
    twl_prefab prefab;
    twl_node root;
    OK(twl_stage_init_q16(&room, &parts, memory, sizeof memory, &stage));
    OK(scene_load(&bank));
    OK(twl_add_bank(stage, &bank));
    OK(twl_bank_find_prefab(&bank, SCENE_PREFAB_SCENE, &prefab));
    OK(twl_instantiate(stage, (twl_home){0}, &prefab, &root));
    for (int frame = 0; frame < 130; frame++) {
        OK(twl_advance(stage, TWL_TICKS_PER_STEP));
        mix_frame(stage);
    }

    char text[9] = {0};
    for (int digit = 0; digit < 8; digit++) {
        text[digit] = "0123456789abcdef"[hash >> (28 - 4 * digit) & 15];
    }
    board_print(text);
    return 0;
}
