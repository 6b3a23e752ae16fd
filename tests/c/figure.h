// The twin of tests/scenes/src/figure.rs, for checksum.c.

enum { JOINTS = 4 };

static twl_rig figure;
static twl_pose pose, arm_layer;
static twl_playback gait;

static void begin_figure(void) {
    OK(twl_bank_find_rig(&bank, "figure", &figure));
    twl_pose_options rooted = twl_pose_options_defaults();
    rooted.root_motion = 0;
    rooted.root_turn = true;
    OK(TYPED(twl_add_pose)(stage, &figure, &rooted, &pose));
    TYPED(twl_layer_options) masked = TYPED(twl_layer_options_defaults)(), added = masked;
    added.weight = channel_at(stage, 0);
    added.additive = true;
    play(stage, to(added.weight, 1, 4000), NULL);
    scalar mask[JOINTS] = {0};
    uint32_t joint;
    OK(twl_rig_find_joint(&figure, "arm", &joint));
    OK(TYPED(twl_rig_branch)(&figure, joint, NUMBER(0.75), mask, JOINTS));
    masked.mask = mask;
    masked.mask_count = JOINTS;
    twl_pose sway;
    OK(TYPED(twl_add_layer)(stage, pose, &masked, &arm_layer));
    OK(TYPED(twl_add_layer)(stage, pose, &added, &sway));
    twl_clip stroll = clip_named("stroll"), sprint = clip_named("sprint");
    OK(TYPED(twl_play_on_pose)(stage, &sprint, sway, NULL, NULL));
    OK(TYPED(twl_play_on_pose)(stage, &stroll, pose, NULL, &gait));
}

static twl_status direct_figure(int frame) {
    twl_clip stroll = clip_named("stroll"), sprint = clip_named("sprint");
    TYPED(twl_blend_clip) gaits[] = {{0, &stroll}, {NUMBER(2), &sprint}};
    twl_options fades[] = {fading(500), fading(300), fading(200), fading(400)};
    twl_channel pace;
    switch (frame) {
    case 60: return TYPED(twl_play_on_pose)(stage, &sprint, pose, &fades[0], &gait);
    case 75: return TYPED(twl_play_on_pose)(stage, &stroll, pose, &fades[1], &gait);
    case 110: return TYPED(twl_play_on_pose)(stage, &stroll, arm_layer, &fades[2], NULL);
    case 180:
        pace = channel_at(stage, 0);
        play(stage, to(pace, 2, 5000), NULL);
        return TYPED(twl_play_blend)(stage, gaits, COUNT(gaits), pace, pose, &fades[3], &gait);
    case 310: return twl_seek(stage, gait, 9000);
    case 400: return twl_reverse(stage, gait);
    case 500: return twl_remove_pose(stage, arm_layer);
    default: return TWL_OK;
    }
}

static void fold_figure(void) {
    TYPED(twl_joint_transform) local[JOINTS];
    // The last is the skin's.
    TYPED(twl_joint_matrix) matrices[JOINTS + 1];
    TYPED(twl_root_motion) motion;
    scalar morph;
    OK(TYPED(twl_local_transforms)(stage, pose, local, JOINTS));
    OK(TYPED(twl_morph_weights)(stage, pose, &morph, 1));
    OK(TYPED(twl_rig_world_matrices)(&figure, local, matrices, JOINTS));
    OK(TYPED(twl_rig_skinning_matrices)(&figure, 0, matrices, JOINTS, &matrices[JOINTS], 1));
    OK(TYPED(twl_take_root_motion)(stage, pose, &motion));
    for (int nth = 0; nth < 12 * (JOINTS + 1); nth++) {
        fold_number(matrices[nth / 12].rows[nth / 4 % 3][nth % 4]);
    }
    fold_number(morph);
    for (int axis = 0; axis < 3; axis++) {
        fold_number(motion.translation[axis]);
    }
    fold_number(motion.turn);
}
