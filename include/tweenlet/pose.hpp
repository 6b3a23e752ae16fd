// How to make a pose or a layer, and what to play on one.

#ifndef TWEENLET_POSE_HPP
#define TWEENLET_POSE_HPP

#include "bank.hpp"
#include "options.hpp"

namespace twl {

using Pose = twl_pose;

template <class S = float>
struct RootMotion {
    S translation[3];
    S turn;
};

// One of the clips of a blend, which it points to.
template <class S = float>
struct BlendClip : TWL_TYPE(twl_blend_clip) {
    BlendClip(S at, const Clip<S> &played) : TWL_TYPE(twl_blend_clip){detail::raw(at), &played} {}
    BlendClip(S, const Clip<S> &&) = delete;
};

class [[nodiscard]] PoseOptions : public detail::Settings<PoseOptions, twl_pose_options> {
public:
    PoseOptions(const twl_pose_options &options = twl_pose_options_defaults()) : Settings(options) {}

    PoseOptions root_motion(uint32_t joint) const { return set(&twl_pose_options::root_motion, joint); }
    PoseOptions root_turn() const { return set(&twl_pose_options::root_turn, 1); }
    PoseOptions root_height() const { return set(&twl_pose_options::root_height, 1); }
};

template <class S = float>
class [[nodiscard]] LayerOptions : public detail::Settings<LayerOptions<S>, TWL_TYPE(twl_layer_options)> {
    using C = TWL_TYPE(twl_layer_options);

public:
    LayerOptions(const C &options = TWL_FUNCTION(twl_layer_options_defaults)()) : LayerOptions::Settings(options) {}

    LayerOptions weight(Channel<S> channel) const { return this->set(&C::weight, channel); }
    LayerOptions mask(Span<const S> weights) const {
        return this->set(&C::mask, weights.data()).set(&C::mask_count, weights.size());
    }
    LayerOptions additive() const { return this->set(&C::additive, 1); }
};

} // namespace twl

#endif
