// Views of a bank's bytes. Each is the C struct, with its fields, and the calls that take it.

#ifndef TWEENLET_BANK_HPP
#define TWEENLET_BANK_HPP

#include "basics.hpp"

namespace twl {

template <class S>
using Argument = TWL_TYPE(twl_argument);
template <class S>
using TimedKey = TWL_TYPE(twl_timed_key);
template <class S>
using PhysicsKey = TWL_TYPE(twl_physics_key);
template <class S>
using Joint = TWL_TYPE(twl_joint);
template <class S>
using Skin = TWL_TYPE(twl_skin);
template <class S>
using SkinJoint = TWL_TYPE(twl_skin_joint);
template <class S>
using PrefabNode = TWL_TYPE(twl_prefab_node);
template <class S>
using PropertyValue = TWL_TYPE(twl_property_value);

template <class S = float>
struct Action : twl_action {
    Result<Argument<S>> argument(size_t index) const {
        return detail::get<Argument<S>>(TWL_FUNCTION(twl_action_argument), this, index);
    }
};

// Where a physics track has got to. `random` is 32 bits to draw a key's shift from.
template <class S = float>
struct Motion : TWL_TYPE(twl_motion) {
    // Takes one step, and gives the new value.
    Result<S> step(uint32_t random = 0) {
        const Status status = TWL_FUNCTION(twl_motion_step)(this, random);
        return {status, detail::Scalar<S>::from(this->value)};
    }
    Status jump(uint32_t to) { return TWL_FUNCTION(twl_motion_jump)(this, to); }
    Result<Action<S>> action() const { return detail::get<Action<S>>(TWL_FUNCTION(twl_motion_action), this); }
};

template <class S = float>
struct Track : twl_track {
    Result<S> value(Duration time) const {
        S number{};
        const Status status = sample(time, {&number, 1});
        return {status, number};
    }
    Status sample(Duration time, Span<S> values) const {
        return detail::call(TWL_FUNCTION(twl_track_sample), this, time, values.data(), values.size());
    }
    Status sample_each(Span<const twl_ticks> times, Span<S> values) const {
        return detail::call(TWL_FUNCTION(twl_track_sample_each), this, times.data(), times.size(), values.data(),
                            values.size());
    }
    Result<Motion<S>> start(uint32_t random = 0) const {
        return detail::get<Motion<S>>(TWL_FUNCTION(twl_motion_start), this, random);
    }

    Result<twl_key_counts> key_counts() const { return detail::get<twl_key_counts>(twl_track_key_counts, this); }
    Status timed_keys(Span<TimedKey<S>> keys, Span<S> numbers) const {
        return detail::call(TWL_FUNCTION(twl_track_timed_keys), this, keys.data(), keys.size(), numbers.data(),
                            numbers.size());
    }
    Status physics_keys(Span<PhysicsKey<S>> keys, Span<Argument<S>> arguments) const {
        return TWL_FUNCTION(twl_track_physics_keys)(this, keys.data(), keys.size(), arguments.data(), arguments.size());
    }
};

template <class S = float>
struct Clip : twl_clip {
    Result<Track<S>> track_at(size_t index) const { return detail::get<Track<S>>(twl_clip_track, this, index); }
    Result<Track<S>> track(Name named) const { return detail::get<Track<S>>(twl_clip_find_track, this, named); }
    Result<twl_mark> label_at(size_t index) const { return detail::get<twl_mark>(twl_clip_label, this, index); }
    Result<uint32_t> label(Name named) const { return detail::get<uint32_t>(twl_clip_find_label, this, named); }
    Result<twl_mark> cue_at(size_t index) const { return detail::get<twl_mark>(twl_clip_cue, this, index); }

    Status sample(Duration time, Span<S> values) const {
        return detail::call(TWL_FUNCTION(twl_clip_sample), this, time, values.data(), values.size());
    }
    Status sample_mixed(Duration time, const Clip &other, Duration other_time, S weight, Span<S> values) const {
        return detail::call(TWL_FUNCTION(twl_clip_sample_mixed), this, time, &other, other_time, weight, values.data(),
                            values.size());
    }
};

template <class S = float>
struct Prefab : twl_prefab {
    Result<PrefabNode<S>> node_at(size_t index, Span<PropertyValue<S>> room) const {
        return detail::get<PrefabNode<S>>(TWL_FUNCTION(twl_prefab_read_node), this, index, room.data(), room.size());
    }
};

// These two hold S where C holds its bits, so that a program can do arithmetic on them.
template <class S = float>
struct JointTransform {
    S translation[3];
    S rotation[4];
    S scale[3];
};
template <class S = float>
struct JointMatrix {
    S rows[3][4];
};

namespace detail {

template <class S>
auto *as_c(JointTransform<S> *transforms) {
    return reinterpret_cast<TWL_TYPE(twl_joint_transform) *>(transforms);
}
template <class S>
auto *as_c(const JointTransform<S> *transforms) {
    return reinterpret_cast<const TWL_TYPE(twl_joint_transform) *>(transforms);
}
template <class S>
auto *as_c(JointMatrix<S> *matrices) {
    return reinterpret_cast<TWL_TYPE(twl_joint_matrix) *>(matrices);
}
template <class S>
auto *as_c(const JointMatrix<S> *matrices) {
    return reinterpret_cast<const TWL_TYPE(twl_joint_matrix) *>(matrices);
}

} // namespace detail

template <class S = float>
struct Rig : twl_rig {
    Result<uint32_t> find_joint(Name named) const {
        return detail::get<uint32_t>(twl_rig_find_joint, this, named);
    }
    // With no room, these two only count the morph weights or the joints.
    Result<Joint<S>> joint_at(size_t index, Span<S> room = {}) const {
        return detail::get<Joint<S>>(TWL_FUNCTION(twl_rig_joint), this, index, room.data(), room.size());
    }
    Result<Skin<S>> skin_at(size_t index, Span<SkinJoint<S>> room = {}) const {
        return detail::get<Skin<S>>(TWL_FUNCTION(twl_rig_skin), this, index, room.data(), room.size());
    }
    Status branch(size_t joint, S weight, Span<S> mask) const {
        return detail::call(TWL_FUNCTION(twl_rig_branch), this, joint, weight, mask.data(), mask.size());
    }

    Status sample(const Clip<S> &clip, Duration time, Span<JointTransform<S>> local) const {
        return detail::call(TWL_FUNCTION(twl_rig_sample), this, &clip, time, detail::as_c(local.data()), local.size());
    }
    Status world_matrices(Span<const JointTransform<S>> local, Span<JointMatrix<S>> world) const {
        const size_t count = local.size() < world.size() ? local.size() : world.size();
        return TWL_FUNCTION(twl_rig_world_matrices)(this, detail::as_c(local.data()), detail::as_c(world.data()), count);
    }
    Status skinning_matrices(size_t skin, Span<const JointMatrix<S>> world, Span<JointMatrix<S>> skinning) const {
        return TWL_FUNCTION(twl_rig_skinning_matrices)(this, skin, detail::as_c(world.data()), world.size(),
                                                       detail::as_c(skinning.data()), skinning.size());
    }
};

template <class S = float>
struct Bank : twl_bank {
    // The bytes must outlive the bank, and whatever comes from it.
    static Result<Bank> load(Span<const uint8_t> bytes) {
        return detail::get<Bank>(TWL_FUNCTION(twl_bank_load), bytes.data(), bytes.size());
    }
    // The same for a program that only samples it. It links nothing of an animator, and `add_bank` refuses it.
    static Result<Bank> read(Span<const uint8_t> bytes) {
        return detail::get<Bank>(TWL_FUNCTION(twl_bank_read), bytes.data(), bytes.size());
    }
    // Why `load` refuses them, cut to fit `room`.
    static std::string_view explain(Span<const uint8_t> bytes, Span<char> room) {
        const Status status = TWL_FUNCTION(twl_bank_explain)(bytes.data(), bytes.size(), room.data(), room.size());
        return status ? room.data() : status.message();
    }

    Result<Clip<S>> clip_at(size_t index) const { return detail::get<Clip<S>>(twl_bank_clip, this, index); }
    Result<Clip<S>> clip(Name named) const { return detail::get<Clip<S>>(twl_bank_find_clip, this, named); }
    Result<Prefab<S>> prefab_at(size_t index) const { return detail::get<Prefab<S>>(twl_bank_prefab, this, index); }
    Result<Prefab<S>> prefab(Name named) const {
        return detail::get<Prefab<S>>(twl_bank_find_prefab, this, named);
    }
    Result<Rig<S>> rig_at(size_t index) const { return detail::get<Rig<S>>(twl_bank_rig, this, index); }
    Result<Rig<S>> rig(Name named) const { return detail::get<Rig<S>>(twl_bank_find_rig, this, named); }
    Result<std::string_view> string_at(size_t index) const { return detail::get_text(twl_bank_string, this, index); }
    Result<twl_image> image_at(size_t index) const { return detail::get<twl_image>(twl_bank_image, this, index); }
    // The image that the string at this index names.
    Result<twl_image> image(uint16_t named) const { return detail::get<twl_image>(twl_bank_find_image, this, named); }
};

} // namespace twl

#endif
