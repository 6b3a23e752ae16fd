// A crowd that goes from standing to its own pace, while every other person waves. It draws five of them as text.

#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "tweenlet.hpp"
#include "walker.h"

using namespace std::chrono_literals;

namespace {

constexpr uint32_t crowd_size = 200, joint_count = WALKER_JOINTS_WALKER;
// In metres a second, as the clips' hips travel.
constexpr float walking = 1.4f, running = 4;

struct Person {
    twl::Pose pose;
    twl::Channel<> pace, waving;
    float distance = 0;
};

// Each person has a pose and a layer, each with a playback, and two channels with a tween or a spring.
twl::Capacity room() {
    const uint32_t poses = 2 * crowd_size, tweens = 2 * crowd_size;
    const auto handles = twl::Capacity().channels(poses + tweens).playbacks(2 * poses + tweens);
    return handles.tracks(poses * WALKER_POSE_TRACKS_WALKER + crowd_size).events(crowd_size * 4);
}

Person add_person(twl::Animator<> &anim, const twl::Bank<> &bank, const twl::Rig<> &rig) {
    const twl::Pose pose = *anim.add_pose(rig, twl::PoseOptions().root_motion(WALKER_JOINT_WALKER_HIPS));
    const Person person{pose, *anim.add_channel(0), *anim.add_channel(0)};

    const twl::Clip<> idle = *bank.clip(WALKER_CLIP_IDLE), walk = *bank.clip(WALKER_CLIP_WALK);
    const twl::Clip<> run = *bank.clip(WALKER_CLIP_RUN);
    const twl::BlendClip<> gaits[] = {{0, idle}, {walking, walk}, {running, run}};
    anim.play(gaits, person.pace, pose).must();

    float arm[joint_count] = {};
    rig.branch(WALKER_JOINT_WALKER_RIGHT_ARM, 1, arm).must();
    const twl::Pose layer = *anim.add_layer(pose, twl::LayerOptions<>().weight(person.waving).mask(arm));
    anim.play(*bank.clip(WALKER_CLIP_WAVE), layer).must();
    return person;
}

// Draws a person's bones from the side. A game would hand the matrices to its renderer.
void draw(const twl::Rig<> &rig, const twl::JointMatrix<> *world, int column, std::vector<std::string> &rows) {
    for (uint32_t joint = 1; joint < joint_count; joint++) {
        const auto &from = world[rig.joint_at(joint)->parent].rows, &to = world[joint].rows;
        for (float share = 0; share <= 1; share += 0.125f) {
            const float up = from[1][3] + share * (to[1][3] - from[1][3]);
            const float ahead = from[2][3] + share * (to[2][3] - from[2][3]);
            rows.at(static_cast<size_t>(std::lround(13 - 6 * up))).at(static_cast<size_t>(column + 9 * ahead)) = '#';
        }
    }
}

} // namespace

int main() {
    const auto bank = *twl::Bank<>::load(walker_bank);
    const twl::Rig<> rig = *bank.rig(WALKER_RIG_WALKER);
    auto anim = *twl::Animator<>::create(room());
    anim.add_bank(bank).must();

    const float paces[] = {0, walking / 2, walking, (walking + running) / 2, running};
    std::vector<Person> crowd;
    for (uint32_t nth = 0; nth < crowd_size; nth++) {
        const Person &person = crowd.emplace_back(add_person(anim, bank, rig));
        anim.play(twl::to(person.pace, paces[nth % 5]).over(1s).curve(TWL_IN_OUT_SINE)).must();
        if (nth % 2 == 0) anim.play(twl::to(person.waving, 1).spring(400ms)).must();
    }

    for (int second = 1; second <= 4; second++) {
        int footsteps = 0;
        for (int frame = 0; frame < 60; frame++) {
            anim.advance(twl::PhysicsSteps(1), [&](auto &event) { footsteps += event.kind == TWL_EVENT_CLIP_CUE; }).must();
            for (Person &person : crowd) person.distance += anim.take_root_motion(person.pose)->translation[2];
        }
        std::printf("after %d s:", second);
        for (size_t nth = 0; nth < 5; nth++) std::printf(" %5.2f m", crowd[nth].distance);
        std::printf("; %d footsteps\n", footsteps);
    }

    std::vector<std::string> rows(15, std::string(80, ' '));
    for (size_t nth = 0; nth < 5; nth++) {
        twl::JointTransform<> local[joint_count];
        twl::JointMatrix<> world[joint_count];
        anim.local_transforms(crowd[nth].pose, local).must();
        rig.world_matrices(local, world).must();
        draw(rig, world, 8 + 15 * static_cast<int>(nth), rows);
    }
    for (const std::string &row : rows) std::puts(row.c_str());
}
