// Rigs and poses from C++, on a lever that this writes.

#include "support.hpp"

namespace {

using Clip = twl::Clip<Scalar>;
using Rig = twl::Rig<Scalar>;

auto bits(Scalar number) { return twl::detail::raw(number); }

// In `slide` the base goes 4 along x in a second. The tip is 1 above it.
twl::Bank<Scalar> write_bank() {
    static uint8_t bytes[1024];
    twl::BankWriter<Scalar> writer(bytes);
    const auto one = bits(1);
    const twl::Joint<Scalar> joints[] = {
        {twl::text("base"), TWL_NO_JOINT, {{}, {0, 0, 0, one}, {one, one, one}}, nullptr, 0},
        {twl::text("tip"), 0, {{0, one, 0}, {0, 0, 0, one}, {one, one, one}}, &one, 1}};
    const twl::SkinJoint<Scalar> tip{1, {{{one, 0, 0, 0}, {0, one, 0, bits(-1)}, {0, 0, one, 0}}}};
    const twl::Skin<Scalar> skins[] = {{&tip, 1}};
    CHECK(writer.add_rig("lever", joints, skins));

    const twl_ticks times[] = {0, TWL_MS(1000)};
    const decltype(one) places[] = {0, 0, 0, bits(4), 0, 0};
    const twl::CompactTrack<Scalar> tracks[] = {{twl::text("base.translation"), 8, places, 6}};
    CHECK(writer.begin_clip("still"));
    CHECK(writer.begin_clip("slide"));
    CHECK(writer.add_compact_tracks({twl::text("lever"), times, 2, 0}, tracks));
    return *twl::Bank<Scalar>::load(*writer.finish());
}

const twl::Bank<Scalar> bank = write_bank();
const Rig lever = *bank.rig("lever");
const Clip still = *bank.clip("still"), slide = *bank.clip("slide");
const twl::BlendClip<Scalar> blend[] = {{0, still}, {1, slide}};

Scalar base_of(const Animator &anim, twl::Pose pose) {
    twl::JointTransform<Scalar> local[2];
    CHECK(anim.local_transforms(pose, local));
    return local[0].translation[0];
}

void a_rig_is_sampled() {
    CHECK(bank.rig_at(0)->joint_count == 2 && *lever.find_joint("tip") == 1);
    CHECK(lever.joint_at(1)->parent == 0 && lever.skin_at(0)->joint_count == 1);
    twl::JointTransform<Scalar> local[2];
    twl::JointMatrix<Scalar> world[2], skinning[1];
    CHECK(lever.sample(slide, 250ms, local));
    CHECK(lever.world_matrices(local, skinning).code() == TWL_BUFFER_TOO_SMALL);
    CHECK(lever.world_matrices(local, world) && lever.skinning_matrices(0, world, skinning));
    NEAR(world[1].rows[1][3], 1);
    NEAR(skinning[0].rows[0][3], 1);
    NEAR(skinning[0].rows[1][3], 0);
}

void a_blend_gives_root_motion() {
    Animator anim = *Animator::create(roomy().tracks(lever.pose_tracks + 1));
    CHECK(anim.add_bank(bank));
    const twl::Pose pose = *anim.add_pose(lever, twl::PoseOptions().root_motion(0).root_turn().root_height());
    const twl::Playback playback = *anim.play(blend, *anim.add_channel(1), pose, twl::Options().forever());
    CHECK(*anim.pose_playback(pose) == playback && anim.advance(1500ms));
    NEAR(anim.take_root_motion(pose)->translation[0], 6);
    NEAR(base_of(anim, pose), 0);
    CHECK(anim.remove_pose(pose) && anim.take_root_motion(pose).code() == TWL_STALE_POSE);
}

void a_scoped_layer_adds_until_it_goes() {
    Animator anim = *Animator::create(roomy().tracks(2 * lever.pose_tracks));
    CHECK(anim.add_bank(bank));
    const twl::Pose pose = *anim.add_pose(lever);
    CHECK(anim.play(slide, pose));
    {
        Scalar mask[2] = {}, weights[1];
        CHECK(lever.branch(0, 0.5, mask));
        const auto options = twl::LayerOptions<Scalar>().weight(*anim.add_channel(0.5)).mask(mask).additive();
        const auto layer = anim.scoped(*anim.add_layer(pose, options));
        CHECK(layer.get() != pose && anim.play(slide, layer) && anim.advance(1s));
        NEAR(base_of(anim, pose), 5);
        CHECK(anim.morph_weights(pose, weights));
        NEAR(weights[0], 1);
    }
    NEAR(base_of(anim, pose), 4);
}

void states_play_on_a_pose() {
    auto stage = *twl::Stage<Scalar>::create(twl::StageCapacity(roomy().tracks(40)).machines(1).states(2));
    CHECK(stage.add_bank(bank));
    const twl::Pose pose = *stage.add_pose(lever);
    const twl::Machine machine = *stage.add_machine();
    CHECK(stage.define_state(machine, "sliding", slide, pose));
    CHECK(stage.define_state(machine, "creeping", blend, *stage.add_channel(0.25), pose));
    CHECK(*stage.apply_state(machine, "sliding") && stage.advance(1s));
    NEAR(base_of(stage, pose), 4);
    CHECK(*stage.apply_state(machine, "creeping") && stage.advance(1s));
    NEAR(base_of(stage, pose), 1);
}

} // namespace

int main() {
    a_rig_is_sampled();
    a_blend_gives_root_motion();
    a_scoped_layer_adds_until_it_goes();
    states_play_on_a_pose();
}
