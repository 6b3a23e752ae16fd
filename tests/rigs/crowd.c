// Plays 20 characters for 60 frames, and prints what each takes of an animator: crowd BANK CLIP [CLIP TO BLEND WITH]

#include "../c/support.h"

enum { CHARACTERS = 20, FRAMES = 60, MOST_JOINTS = 256 };

static twl_animator *anim;
static twl_pose poses[CHARACTERS];
static twl_joint_transform_f32 local[CHARACTERS][MOST_JOINTS];

// Only this is counted. It is found by its name.
__attribute__((noinline)) void play_frames(void) {
    for (int frame = 0; frame < FRAMES; frame++) {
        OK(twl_advance(anim, TWL_TICKS_PER_STEP));
        for (twl_event event; twl_next_event(anim, &event) == TWL_OK;) {
        }
        for (int nth = 0; nth < CHARACTERS; nth++) {
            OK(twl_local_transforms_f32(anim, poses[nth], local[nth], MOST_JOINTS));
        }
    }
}

// Each character has a pose and its playback, and for a blend a parameter and a track more.
static twl_capacity room_for(uint32_t characters, const twl_rig *rig, bool blends) {
    twl_capacity room = twl_capacity_defaults();
    room.channels = characters * (1 + blends);
    room.playbacks = characters * 2;
    room.tracks = characters * (rig->pose_tracks + blends);
    return room;
}

int main(int count, char **arguments) {
    static unsigned char bytes[1 << 20];
    twl_bank bank;
    twl_rig rig;
    twl_clip clip, other;
    bool blends = count == 4;
    CHECK(count == 3 || blends);
    OK(twl_bank_load_f32(bytes, read_file(arguments[1], bytes, sizeof bytes), &bank));
    OK(twl_bank_rig(&bank, 0, &rig));
    OK(twl_bank_find_clip(&bank, arguments[2], &clip));
    OK(twl_bank_find_clip(&bank, arguments[count - 1], &other));

    size_t size, twice;
    twl_capacity room = room_for(CHARACTERS, &rig, blends), more = room_for(2 * CHARACTERS, &rig, blends);
    OK(twl_animator_size(&room, &size));
    OK(twl_animator_size(&more, &twice));
    anim = animator_with(room);
    OK(twl_add_bank(anim, &bank));

    twl_options options = twl_options_defaults();
    options.repeat = TWL_FOREVER;
    twl_blend_clip_f32 both[] = {{0, &clip}, {1, &other}};
    for (int nth = 0; nth < CHARACTERS; nth++) {
        twl_playback playback;
        OK(twl_add_pose_f32(anim, &rig, NULL, &poses[nth]));
        if (blends) {
            OK(twl_play_blend_f32(anim, both, 2, channel_at(anim, (nth + 0.5) / CHARACTERS), poses[nth], &options, &playback));
        } else {
            OK(twl_play_on_pose_f32(anim, &clip, poses[nth], &options, &playback));
        }
        OK(twl_seek(anim, playback, clip.duration * nth / CHARACTERS));
    }
    play_frames();
    printf("%u %zu\n", CHARACTERS * FRAMES * rig.joint_count, (twice - size + CHARACTERS - 1) / CHARACTERS);
    return 0;
}
