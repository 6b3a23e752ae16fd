// The bank writer.

#ifndef TWEENLET_WRITER_HPP
#define TWEENLET_WRITER_HPP

#include "bank.hpp"

namespace twl {

template <class S>
using CompactTrack = TWL_TYPE(twl_compact_track);
template <class S>
using SpriteDraft = TWL_TYPE(twl_sprite_draft);

// A sprite clip that loops forwards. It points to the arrays.
template <class S>
SpriteDraft<S> sprite_frames(Span<const detail::Given<S>> images, Span<const twl_ticks> frame_times) {
    return TWL_FUNCTION(twl_sprite_frames)(detail::raw(images.data()), images.size(), frame_times.data(),
                                           frame_times.size());
}

template <class S = float>
class BankWriter {
public:
    // If the buffer cannot hold even an empty bank, every call is refused.
    explicit BankWriter(Span<uint8_t> buffer)
        : buffer_(buffer), made_(TWL_FUNCTION(twl_writer_init)(buffer.data(), buffer.size(), &writer_)) {}
    BankWriter(const BankWriter &) = delete;
    BankWriter &operator=(const BankWriter &) = delete;

    Status set_strings(Span<const char *const> strings) {
        return call(twl_writer_set_strings, strings.data(), strings.size());
    }
    Status set_images(Span<const twl_image> images) {
        return call(twl_writer_set_images, images.data(), images.size());
    }
    Status begin_clip(Name name, const twl_clip_draft &draft = twl_clip_draft_defaults()) {
        return call(twl_writer_begin_clip, name, &draft);
    }
    Status add_timed_track(Name name, twl_value_kind kind, size_t width, Span<const TimedKey<S>> keys) {
        return call(TWL_FUNCTION(twl_writer_add_timed_track), name, kind, width, keys.data(), keys.size());
    }
    Status add_physics_track(Name name, twl_value_kind kind, Span<const PhysicsKey<S>> keys) {
        return call(TWL_FUNCTION(twl_writer_add_physics_track), name, kind, keys.data(), keys.size());
    }
    Status add_sprite_clip(Name name, const SpriteDraft<S> &draft) {
        return call(TWL_FUNCTION(twl_writer_add_sprite_clip), name, &draft);
    }
    Status add_prefab(Name name, Span<const PrefabNode<S>> nodes, const twl_scene_settings &scene = {}) {
        return call(TWL_FUNCTION(twl_writer_add_prefab), name, &scene, nodes.data(), nodes.size());
    }
    Status add_rig(Name name, Span<const Joint<S>> joints, Span<const Skin<S>> skins = {}) {
        return call(TWL_FUNCTION(twl_writer_add_rig), name, joints.data(), joints.size(), skins.data(), skins.size());
    }
    Status add_compact_tracks(const twl_compact_keys &keys, Span<const CompactTrack<S>> tracks) {
        return call(TWL_FUNCTION(twl_writer_add_compact_tracks), &keys, tracks.data(), tracks.size());
    }

    // The bank's bytes, at the start of the buffer.
    Result<Span<const uint8_t>> finish() {
        size_t size = 0;
        const Status status = call(twl_writer_finish, &size);
        return {status, {buffer_.data(), size}};
    }

    // After TWL_BUFFER_TOO_SMALL, the size that would have held the bank up to and including that call.
    size_t needed() const { return writer_.needed; }

    // Why the latest call was refused, cut to fit `room`.
    std::string_view explain(Span<char> room) const {
        const Status status = made_ ? twl_writer_explain(&writer_, room.data(), room.size()) : made_;
        return status ? room.data() : status.message();
    }

private:
    template <class Function, class... Arguments>
    Status call(Function c_function, Arguments... arguments) {
        return made_ ? detail::call(c_function, &writer_, arguments...) : made_;
    }

    twl_writer writer_{};
    Span<uint8_t> buffer_;
    Status made_;
};

} // namespace twl

#endif
