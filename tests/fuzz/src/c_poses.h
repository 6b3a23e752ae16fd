// The calls on rigs and poses, for c_calls.c.

static twl_rig *rig(void) {
    twl_rig *found = OUT(twl_rig);
    twl_bank_rig(&run.bank, rarely(), found);
    return found;
}

static twl_pose_options *pose_options(void) {
    twl_pose_options *made = OUT(twl_pose_options);
    *made = twl_pose_options_defaults();
    made->root_motion = code(5), made->root_turn = below(2), made->root_height = below(2);
    return below(2) ? made : NULL;
}

static TYPED(twl_layer_options) *layer_options(size_t count) {
    TYPED(twl_layer_options) *made = OUT(TYPED(twl_layer_options));
    *made = TYPED(twl_layer_options_defaults)();
    made->weight = channel(), made->additive = below(2);
    made->mask = count > 2 ? numbers(count) : NULL, made->mask_count = count > 2 ? count : 0;
    return made;
}

// A blend moves in steps, as physics does.
MANY(TYPED(twl_blend_clip), blend_clips, ((TYPED(twl_blend_clip)){number(), run.has_physics ? clip() : NULL}))

static twl_status read_transforms(twl_pose from, size_t count) {
    TYPED(twl_joint_transform) *local = ARRAY(TYPED(twl_joint_transform), count);
    TYPED(twl_joint_matrix) *world = ARRAY(TYPED(twl_joint_matrix), count);
    twl_status status = TYPED(twl_local_transforms)(stage, from, local, count);
    TYPED(twl_rig_world_matrices)(rig(), local, world, count);
    TYPED(twl_rig_skinning_matrices)(rig(), code(1), world, count, OUT(TYPED(twl_joint_matrix)), 1);
    for (size_t nth = 0; nth < 12 * count; nth++) {
        CHECK(fabs(REAL(world[nth / 12].rows[nth / 4 % 3][nth % 4])) <= 0x1p40);
    }
    return status;
}

static twl_status make_pose_call(size_t count) {
    switch (below(12)) {
    case 0: return TYPED(twl_add_pose)(stage, rig(), pose_options(), &PICK(run.poses));
    case 1: return TYPED(twl_add_layer)(stage, pose(), layer_options(count), &PICK(run.poses));
    case 2: return twl_remove_pose(stage, pose());
    case 3: return TYPED(twl_play_on_pose)(stage, clip(), pose(), options(), &PICK(run.playbacks));
    case 4: return TYPED(twl_play_blend)(stage, blend_clips(count), count, channel(), pose(), options(), &PICK(run.playbacks));
    case 5: return twl_pose_playback(stage, pose(), &PICK(run.playbacks));
    case 6: return read_transforms(pose(), count);
    case 7: return TYPED(twl_morph_weights)(stage, pose(), ARRAY(scalar, count), count);
    case 8: return TYPED(twl_take_root_motion)(stage, pose(), OUT(TYPED(twl_root_motion)));
    case 9: return TYPED(twl_define_pose_state)(stage, machine(), state(), clip(), pose(), options());
    case 10: return TYPED(twl_define_blend_state)(stage, machine(), state(), blend_clips(count), count, channel(), pose(), options());
    default: return TYPED(twl_rig_sample)(rig(), clip(), duration(), ARRAY(TYPED(twl_joint_transform), count), count);
    }
}
