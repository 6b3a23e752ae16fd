// Rigs and poses, on an arm that this writes.

#include "support.h"

typedef TYPED(twl_joint) joint;
typedef TYPED(twl_joint_matrix) matrix;
typedef TYPED(twl_joint_transform) transform;

enum { SHOULDER, ELBOW, WRIST, JOINTS };

static twl_bank bank;
static twl_rig arm;
// In `bend` the elbow turns a quarter about z in a second. In `reach` the shoulder goes 4 along x in two.
static twl_clip bend, reach;

static joint joint_at(twl_text name, uint32_t parent, double x) {
    scalar one = NUMBER(1);
    return (joint){name, parent, {{NUMBER(x), 0, 0}, {0, 0, 0, one}, {one, one, one}}, NULL, 0};
}

static void write_clip(twl_writer *writer, const char *name, uint32_t milliseconds, TYPED(twl_compact_track) track) {
    twl_ticks times[] = {0, TWL_MS(milliseconds)};
    twl_compact_keys keys = {TWL_TEXT("leg"), times, 2, 0};
    OK(twl_writer_begin_clip(writer, name, NULL));
    RETURNS(TYPED(twl_writer_add_compact_tracks)(writer, &keys, &track, 1), TWL_BANK_MALFORMED);
    keys.rig = (twl_text)TWL_TEXT("arm");
    OK(TYPED(twl_writer_add_compact_tracks)(writer, &keys, &track, 1));
}

static void write_bank(void) {
    static unsigned char bytes[2048];
    scalar one = NUMBER(1), grip = NUMBER(0.5), root_half = NUMBER(0.70710678);
    joint joints[] = {joint_at((twl_text)TWL_TEXT("shoulder"), TWL_NO_JOINT, 0),
                      joint_at((twl_text)TWL_TEXT("elbow"), WRIST, 2),
                      joint_at((twl_text)TWL_TEXT("wrist"), ELBOW, 1)};
    joints[WRIST].morph_weights = &grip;
    joints[WRIST].morph_count = 1;
    TYPED(twl_skin_joint) forearm = {ELBOW, {{{one, 0, 0, NUMBER(-2)}, {0, one, 0, 0}, {0, 0, one, 0}}}};
    TYPED(twl_skin) sleeve = {&forearm, 1};
    scalar turns[] = {0, 0, 0, one, 0, 0, root_half, root_half}, places[] = {0, 0, 0, NUMBER(4), 0, 0};

    twl_writer writer;
    size_t size;
    OK(TYPED(twl_writer_init)(bytes, sizeof bytes, &writer));
    RETURNS(TYPED(twl_writer_add_rig)(&writer, "arm", joints, JOINTS, &sleeve, 1), TWL_BANK_MALFORMED);
    joints[ELBOW].parent = SHOULDER;
    OK(TYPED(twl_writer_add_rig)(&writer, "arm", joints, JOINTS, &sleeve, 1));
    write_clip(&writer, "bend", 1000, (TYPED(twl_compact_track)){TWL_TEXT("elbow.rotation"), 14, turns, 8});
    write_clip(&writer, "reach", 2000, (TYPED(twl_compact_track)){TWL_TEXT("shoulder.translation"), 8, places, 6});
    OK(twl_writer_finish(&writer, &size));

    OK(TYPED(twl_bank_load)(bytes, size, &bank));
    OK(twl_bank_find_rig(&bank, "arm", &arm));
    OK(twl_bank_find_clip(&bank, "bend", &bend));
    OK(twl_bank_find_clip(&bank, "reach", &reach));
}

static void check_wrist(const twl_animator *anim, twl_pose pose, double x, double y) {
    transform local[JOINTS];
    matrix world[JOINTS];
    OK(TYPED(twl_local_transforms)(anim, pose, local, JOINTS));
    OK(TYPED(twl_rig_world_matrices)(&arm, local, world, JOINTS));
    NEAR(REAL(world[WRIST].rows[0][3]), x);
    NEAR(REAL(world[WRIST].rows[1][3]), y);
}

static twl_animator *animator_with_pose(const twl_pose_options *options, twl_pose *pose) {
    twl_capacity room = roomy();
    room.tracks = 2 * arm.pose_tracks + 1;
    twl_animator *anim = animator_with(room);
    RETURNS(TYPED(twl_add_pose)(anim, &arm, options, pose), TWL_UNKNOWN_BANK);
    OK(twl_add_bank(anim, &bank));
    OK(TYPED(twl_add_pose)(anim, &arm, options, pose));
    return anim;
}

static void a_rig_reads_back(void) {
    twl_rig first;
    uint32_t index;
    OK(twl_bank_rig(&bank, 0, &first));
    RETURNS(twl_bank_rig(&bank, 1, &first), TWL_NOT_FOUND);
    CHECK(text_is(first.name, "arm") && first.joint_count == JOINTS && first.morph_count == 1 && first.skin_count == 1);
    OK(twl_rig_find_joint(&arm, "wrist", &index));
    RETURNS(twl_rig_find_joint(&arm, "toe", &index), TWL_UNKNOWN_JOINT);

    joint wrist;
    scalar grip;
    OK(TYPED(twl_rig_joint)(&arm, index, NULL, 0, &wrist));
    CHECK(text_is(wrist.name, "wrist") && wrist.parent == ELBOW && wrist.morph_count == 1 && !wrist.morph_weights);
    OK(TYPED(twl_rig_joint)(&arm, index, &grip, 1, &wrist));
    CHECK(wrist.morph_weights[0] == NUMBER(0.5) && wrist.rest.translation[0] == NUMBER(1));
    RETURNS(TYPED(twl_rig_joint)(&arm, JOINTS, NULL, 0, &wrist), TWL_UNKNOWN_JOINT);

    TYPED(twl_skin_joint) joints[2];
    TYPED(twl_skin) skin;
    OK(TYPED(twl_rig_skin)(&arm, 0, joints, 2, &skin));
    CHECK(skin.joint_count == 1 && skin.joints[0].joint == ELBOW && skin.joints[0].inverse_bind.rows[0][3] == NUMBER(-2));
}

static void a_clip_is_sampled_with_no_animator(void) {
    transform local[JOINTS];
    matrix world[JOINTS], skinning;
    RETURNS(TYPED(twl_rig_sample)(&arm, &bend, 0, local, JOINTS - 1), TWL_BUFFER_TOO_SMALL);
    OK(TYPED(twl_rig_sample)(&arm, &bend, TWL_MS(1000), local, JOINTS));
    OK(TYPED(twl_rig_world_matrices)(&arm, local, world, JOINTS));
    RETURNS(TYPED(twl_rig_skinning_matrices)(&arm, 0, world, JOINTS, NULL, 0), TWL_BUFFER_TOO_SMALL);
    RETURNS(TYPED(twl_rig_skinning_matrices)(&arm, 1, world, JOINTS, &skinning, 1), TWL_NOT_FOUND);
    OK(TYPED(twl_rig_skinning_matrices)(&arm, 0, world, JOINTS, &skinning, 1));
    // The vertex at (3, 0, 0) swings about the elbow to (2, 1, 0).
    NEAR(3 * REAL(skinning.rows[0][0]) + REAL(skinning.rows[0][3]), 2);
    NEAR(3 * REAL(skinning.rows[1][0]) + REAL(skinning.rows[1][3]), 1);
}

static void a_layer_plays_over_a_pose(void) {
    twl_pose pose, layer;
    twl_playback playback, found;
    twl_animator *anim = animator_with_pose(NULL, &pose);
    check_wrist(anim, pose, 3, 0);

    scalar mask[JOINTS] = {0}, grip;
    OK(TYPED(twl_rig_branch)(&arm, ELBOW, NUMBER(1), mask, JOINTS));
    TYPED(twl_layer_options) options = TYPED(twl_layer_options_defaults)();
    options.weight = channel_at(anim, 0.5);
    options.mask = mask;
    options.mask_count = JOINTS - 1;
    RETURNS(TYPED(twl_add_layer)(anim, pose, &options, &layer), TWL_MISFIT_MASK_LENGTH);
    options.mask_count = JOINTS;
    OK(TYPED(twl_add_layer)(anim, pose, &options, &layer));

    OK(TYPED(twl_play_on_pose)(anim, &reach, pose, NULL, &playback));
    OK(TYPED(twl_play_on_pose)(anim, &bend, layer, NULL, NULL));
    TYPED(twl_joint_transform) ahead[JOINTS], later[JOINTS];
    scalar grip_ahead;
    OK(TYPED(twl_local_transforms_ahead)(anim, pose, TWL_MS(1000), ahead, JOINTS));
    OK(TYPED(twl_morph_weights_ahead)(anim, pose, TWL_MS(1000), &grip_ahead, 1));
    advance(anim, 1000);
    OK(TYPED(twl_local_transforms)(anim, pose, later, JOINTS));
    CHECK(memcmp(ahead, later, sizeof ahead) == 0 && grip_ahead == NUMBER(0.5));
    check_wrist(anim, pose, 4 + sqrt(0.5), sqrt(0.5));
    OK(TYPED(twl_morph_weights)(anim, pose, &grip, 1));
    NEAR(REAL(grip), 0.5);
    OK(twl_pose_playback(anim, pose, &found));
    CHECK(found.id == playback.id);

    OK(twl_remove_pose(anim, pose));
    RETURNS(twl_pose_playback(anim, layer, &found), TWL_STALE_POSE);
    RETURNS(twl_pause(anim, playback), TWL_STALE_PLAYBACK);
}

static void a_blend_gives_root_motion(void) {
    twl_pose pose;
    twl_pose_options options = twl_pose_options_defaults();
    options.root_motion = SHOULDER;
    twl_animator *anim = animator_with_pose(&options, &pose);

    TYPED(twl_blend_clip) clips[] = {{0, &bend}, {0, &reach}};
    twl_channel half = channel_at(anim, 0.5);
    RETURNS(TYPED(twl_play_blend)(anim, clips, 0, half, pose, NULL, NULL), TWL_MISFIT_BLEND_COUNT);
    RETURNS(TYPED(twl_play_blend)(anim, clips, 2, half, pose, NULL, NULL), TWL_MISFIT_BLEND_ORDER);
    clips[1].position = NUMBER(1);
    OK(TYPED(twl_play_blend)(anim, clips, 2, half, pose, NULL, NULL));

    // A pass takes a second and a half, and goes half as far as `reach`.
    TYPED(twl_root_motion) motion;
    advance(anim, 750);
    OK(TYPED(twl_take_root_motion)(anim, pose, &motion));
    NEAR(REAL(motion.translation[0]), 1);
    check_wrist(anim, pose, 2 + cos(atan(1) / 2), sin(atan(1) / 2));
}

static void states_play_on_a_pose(void) {
    static uint64_t memory[4096];
    twl_capacity room = roomy();
    room.tracks = 2 * arm.pose_tracks;
    twl_stage_capacity parts = twl_stage_capacity_defaults();
    parts.machines = 1;
    parts.states = 2;
    twl_stage *stage;
    twl_machine machine;
    twl_pose pose;
    OK(TYPED(twl_stage_init)(&room, &parts, memory, sizeof memory, &stage));
    OK(twl_add_bank(stage, &bank));
    OK(twl_add_machine(stage, (twl_home){0}, &machine));
    OK(TYPED(twl_add_pose)(stage, &arm, NULL, &pose));

    TYPED(twl_blend_clip) clips[] = {{0, &bend}, {NUMBER(1), &reach}};
    twl_state bent = twl_state_named("bent"), moving = twl_state_named("moving");
    OK(TYPED(twl_define_pose_state)(stage, machine, bent, &bend, pose, NULL));
    OK(TYPED(twl_define_blend_state)(stage, machine, moving, clips, 2, channel_at(stage, 1), pose, NULL));
    OK(twl_apply_state(stage, machine, bent, NULL));
    advance(stage, 1000);
    check_wrist(stage, pose, 2, 1);
    OK(twl_apply_state(stage, machine, moving, NULL));
    advance(stage, 1000);
    check_wrist(stage, pose, 5, 0);
}

int main(void) {
    write_bank();
    a_rig_reads_back();
    a_clip_is_sampled_with_no_animator();
    a_layer_plays_over_a_pose();
    a_blend_gives_root_motion();
    states_play_on_a_pose();
    return 0;
}
