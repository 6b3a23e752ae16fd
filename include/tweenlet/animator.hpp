// The animator and its events.

#ifndef TWEENLET_ANIMATOR_HPP
#define TWEENLET_ANIMATOR_HPP

#include <memory>
#include <optional>

#include "bank.hpp"
#include "options.hpp"
#include "pose.hpp"
#include "scoped.hpp"

namespace twl {

using Playback = twl_playback;
using Clock = twl_clock;
using Event = twl_event;

template <class S>
using Setting = TWL_TYPE(twl_setting);
template <class S>
using PlaybackInfo = TWL_TYPE(twl_playback_info);

// The queue, for a range-for. Each event is taken off it as the loop reaches it, so the body may play or cancel.
class Events {
public:
    struct End {};

    explicit Events(twl_animator *animator) : animator_(animator) {}

    Events begin() const { return ++Events(animator_); }
    End end() const { return {}; }
    bool operator!=(End) const { return has_event_; }
    const Event &operator*() const { return event_; }
    Events &operator++() {
        has_event_ = twl_next_event(animator_, &event_) == TWL_OK;
        return *this;
    }

private:
    twl_animator *animator_;
    Event event_{};
    bool has_event_ = false;
};

namespace detail {

// Memory that is freed with its owner. Only `allocate` names the heap, so firmware need not link one.
class Memory {
public:
    static Memory allocate(size_t size) {
        Memory memory;
        memory.bytes_ = {std::malloc(size), [](void *bytes) { std::free(bytes); }};
        return memory;
    }
    void *get() const { return bytes_.get(); }

private:
    std::unique_ptr<void, void (*)(void *)> bytes_{nullptr, nullptr};
};

} // namespace detail

// Plays clips and recipes on channels. It can be moved, and one that has been refuses every call.
template <class S = float>
class Animator {
public:
    Animator() = default;
    Animator(Animator &&other) noexcept { *this = std::move(other); }
    Animator &operator=(Animator &&other) noexcept {
        c_ = std::exchange(other.c_, nullptr);
        memory_ = std::move(other.memory_);
        guards_ = std::move(other.guards_);
        return *this;
    }

    // In the caller's memory, which must outlive it.
    static Result<Animator> create(const Capacity &capacity, Span<uint64_t> memory) {
        return create_in<Animator>(memory, TWL_FUNCTION(twl_animator_init), capacity);
    }

    // In memory of its own, from malloc. If there is none the status is TWL_NULL.
    static Result<Animator> create(const Capacity &capacity) {
        return create_in<Animator>(capacity.size(), TWL_FUNCTION(twl_animator_init), capacity);
    }

    // For calls to the C API.
    twl_animator *c() { return c_; }
    const twl_animator *c() const { return c_; }

    template <class Handle>
    Scoped<Handle> scoped(Handle handle) {
        return {guards_, c_, handle};
    }

    // Time and events

    // What is less than a tick is carried into the next advance.
    Status advance(Duration time) {
        return time.is_valid() ? call(twl_advance_fine, time.whole_ticks(), time.fraction()) : TWL_OUT_OF_RANGE;
    }
    // Advances, and then hands each event to `on_event`.
    template <class Callback>
    Status advance(Duration time, Callback &&on_event) {
        const Status status = advance(time);
        if (status) {
            for (const Event &event : events()) on_event(event);
        }
        return status;
    }
    Events events() { return Events(c_); }
    Status set_event_mask(uint32_t mask) { return call(twl_set_event_mask, mask); }
    Result<uint32_t> take_dropped_events() { return get<uint32_t>(twl_take_dropped_events); }
    Result<std::string_view> name(const Event &event) const { return detail::get_text(twl_event_name, c_, &event); }
    Result<Action<S>> action(const Event &event) const { return get<Action<S>>(twl_event_action, &event); }
    Result<twl_wake> next_wake() const { return get<twl_wake>(twl_next_wake); }
    Status set_seed(uint32_t seed) { return call(twl_set_seed, seed); }

    // Channels

    Result<Channel<S>> add_channel(S value = 0) { return get<Channel<S>>(TWL_FUNCTION(twl_add_channel), value); }
    Status add_channels(const Clip<S> &clip, Span<Channel<S>> channels) {
        return call(twl_add_channels, &clip, channels.data(), channels.size());
    }
    Status remove_channel(Channel<S> channel) { return call(twl_remove_channel, channel); }
    Result<S> value(Channel<S> channel) const { return get<S>(TWL_FUNCTION(twl_value), channel); }
    Result<S> value_ahead(Channel<S> channel, Duration time) const {
        return get<S>(TWL_FUNCTION(twl_value_ahead), channel, time);
    }
    Result<S> velocity(Channel<S> channel) const { return get<S>(TWL_FUNCTION(twl_velocity), channel); }
    Result<S> final_value(Channel<S> channel) const { return get<S>(TWL_FUNCTION(twl_final_value), channel); }
    Result<Playback> owner(Channel<S> channel) const { return get<Playback>(twl_owner, channel); }
    Status set_value(Channel<S> channel, S value) { return call(TWL_FUNCTION(twl_set_value), channel, value); }
    Status set_limits(Channel<S> channel, S least, S most) {
        return call(TWL_FUNCTION(twl_set_limits), channel, least, most);
    }
    Status set_resolution(Channel<S> channel, S resolution) {
        return call(TWL_FUNCTION(twl_set_resolution), channel, resolution);
    }
    Status set_flag(Name flag, Channel<S> channel) { return call(twl_set_flag, flag, channel); }

    // Every channel's value, at its index, until the next call that is not const.
    Span<const S> values() const {
        const auto span = get<TWL_TYPE(twl_span)>(TWL_FUNCTION(twl_values)).value_or({});
        return {reinterpret_cast<const S *>(span.start), span.count};
    }
    Status gather(Span<const Channel<S>> channels, Span<S> out) const {
        if (channels.size() != out.size()) return TWL_WRONG_WIDTH;
        return call(TWL_FUNCTION(twl_gather), channels.data(), out.data(), out.size());
    }
    Status set_values(Span<const Channel<S>> channels, Span<const S> given) {
        if (channels.size() != given.size()) return TWL_WRONG_WIDTH;
        return call(TWL_FUNCTION(twl_set_values), channels.data(), given.data(), given.size());
    }
    // The part of `room` that holds the channels that the latest advance changed.
    Result<Span<Channel<S>>> changed(Span<Channel<S>> room) const { return list(room, twl_changed); }

    // The variable must outlive the binding.
    Status bind(Channel<S> channel, S &variable) { return call(TWL_FUNCTION(twl_bind), channel, &variable); }
    Status unbind(Channel<S> channel) { return call(twl_unbind, channel); }

    // Lets Easing::function(number) name a pure callable from S to S, which must outlive its use.
    template <class Callable>
    Status set_function(uint32_t number, const Callable &callable) {
        using Raw = decltype(detail::raw(S{}));
        const auto relay = +[](Raw x, void *data) noexcept -> Raw {
            return detail::raw(S((*static_cast<const Callable *>(data))(detail::Scalar<S>::from(x))));
        };
        return call(TWL_FUNCTION(twl_set_function), number, relay, const_cast<Callable *>(&callable));
    }
    template <class Callable>
    Status set_function(uint32_t, const Callable &&) = delete;

    // Playbacks

    // It links only the kinds of motion that the program makes.
    template <size_t N>
    Result<Playback> play(const Recipe<S, N> &recipe) {
        return start(recipe, [&](auto root, auto out) { return recipe.play(c_, root, out); });
    }
    // It links every kind.
    template <size_t N>
    Result<Playback> play(const Recipe<S, N> &recipe, const Options &options) {
        return start(recipe, [&](auto root, auto out) { return call(TWL_FUNCTION(twl_play), root, options, out); });
    }
    Result<Playback> play(const Clip<S> &clip, Span<const Channel<S>> channels) {
        return get<Playback>(twl_play_clip_alone, &clip, channels.data(), channels.size(), nullptr);
    }
    Result<Playback> play(const Clip<S> &clip, Span<const Channel<S>> channels, const Options &options) {
        return get<Playback>(twl_play_clip, &clip, channels.data(), channels.size(), options);
    }
    Status add_bank(const Bank<S> &bank) { return call(twl_add_bank, &bank); }
    Result<bool> uses_bank(const Bank<S> &bank) const { return get<bool>(twl_uses_bank, &bank); }
    Status replace_bank(const Bank<S> &old, const Bank<S> &replacement) {
        return call(TWL_FUNCTION(twl_replace_bank), &old, &replacement);
    }
    Status remove_bank(const Bank<S> &bank) { return call(twl_remove_bank, &bank); }

    Status pause(Playback playback) { return call(twl_pause, playback); }
    Status resume(Playback playback) { return call(twl_resume, playback); }
    Status reverse(Playback playback) { return call(twl_reverse, playback); }
    Status cancel(Playback playback) { return call(twl_cancel, playback); }
    Status finish(Playback playback) { return call(twl_finish, playback); }
    Status advance_to_end(Playback playback) { return call(twl_advance_to_end, playback); }
    Status forget(Playback playback) { return call(twl_forget, playback); }
    Status stop(Playback playback, twl_stop_at at) { return call(twl_stop, playback, at); }
    Status stop(Playback playback, Span<const Setting<S>> at) {
        return call(TWL_FUNCTION(twl_stop_at_values), playback, at.data(), at.size());
    }
    Status set_speed(Playback playback, Q16 speed) { return call(twl_set_speed, playback, speed); }
    Status seek(Playback playback, Duration elapsed) { return call(twl_seek, playback, elapsed); }
    Status advance_to(Playback playback, Duration elapsed) { return call(twl_advance_to, playback, elapsed); }
    Status go_to(Playback playback, Name label) { return call(twl_goto, playback, label); }
    Status go_to(Playback playback, Name label, Duration fade, twl_curve curve = TWL_LINEAR) {
        return call(twl_goto_fading, playback, label, fade, curve);
    }
    Status goto_recursive(Playback playback, Name label) { return call(twl_goto_recursive, playback, label); }
    Status release(Playback playback, Channel<S> channel) { return call(twl_release, playback, channel); }
    Status set_locked(Playback playback, Channel<S> channel, bool is_locked) {
        return call(twl_set_locked, playback, channel, is_locked);
    }
    Result<PlaybackInfo<S>> status(Playback playback) const {
        return get<PlaybackInfo<S>>(TWL_FUNCTION(twl_playback_status), playback);
    }
    Result<Clip<S>> clip(Playback playback) const { return get<Clip<S>>(twl_playback_clip, playback); }
    Result<int32_t> track_time(Playback playback, size_t track) const {
        return get<int32_t>(twl_track_time, playback, track);
    }

    // Clocks

    Result<Clock> add_clock() { return get<Clock>(twl_add_clock); }
    Result<Clock> add_presentation_clock() { return get<Clock>(twl_add_presentation_clock); }
    Status remove_clock(Clock clock) {
        const Status status = call(twl_remove_clock, clock);
        // Its handle comes round again after 65,536 others.
        guards_.forget_removed();
        return status;
    }
    Status clear_clock(Clock clock) { return call(twl_clear_clock, clock); }
    Status pause_clock(Clock clock) { return call(twl_pause_clock, clock); }
    Status resume_clock(Clock clock) { return call(twl_resume_clock, clock); }
    Status set_clock_speed(Clock clock, Q16 speed) { return call(twl_set_clock_speed, clock, speed); }
    Status set_clock_parent(Clock clock, std::optional<Clock> parent) {
        return call(twl_set_clock_parent, clock, parent ? &*parent : nullptr);
    }
    // Ticks::max() is no cap.
    Status set_clock_cap(Clock clock, Duration cap) { return call(twl_set_clock_cap, clock, cap); }
    Result<twl_clock_info> clock_status(Clock clock) const { return get<twl_clock_info>(twl_clock_status, clock); }

    // Poses

    Result<Pose> add_pose(const Rig<S> &rig, const PoseOptions &options = {}) {
        return get<Pose>(TWL_FUNCTION(twl_add_pose), &rig, options);
    }
    Result<Pose> add_layer(Pose pose, const LayerOptions<S> &options = {}) {
        return get<Pose>(TWL_FUNCTION(twl_add_layer), pose, options);
    }
    Status remove_pose(Pose pose) { return call(twl_remove_pose, pose); }
    Result<Playback> play(const Clip<S> &clip, Pose pose, const Options &options = {}) {
        return get<Playback>(TWL_FUNCTION(twl_play_on_pose), &clip, pose, options);
    }
    Result<Playback> play(Span<const BlendClip<S>> clips, Channel<S> parameter, Pose pose, const Options &options = {}) {
        return get<Playback>(TWL_FUNCTION(twl_play_blend), clips.data(), clips.size(), parameter, pose, options);
    }
    Result<Playback> pose_playback(Pose pose) const { return get<Playback>(twl_pose_playback, pose); }
    Status local_transforms(Pose pose, Span<JointTransform<S>> local) const {
        return call(TWL_FUNCTION(twl_local_transforms), pose, detail::as_c(local.data()), local.size());
    }
    Status morph_weights(Pose pose, Span<S> weights) const {
        return call(TWL_FUNCTION(twl_morph_weights), pose, weights.data(), weights.size());
    }
    Status local_transforms_ahead(Pose pose, Duration time, Span<JointTransform<S>> local) const {
        return call(TWL_FUNCTION(twl_local_transforms_ahead), pose, time, detail::as_c(local.data()), local.size());
    }
    Status morph_weights_ahead(Pose pose, Duration time, Span<S> weights) const {
        return call(TWL_FUNCTION(twl_morph_weights_ahead), pose, time, weights.data(), weights.size());
    }
    Result<RootMotion<S>> take_root_motion(Pose pose) {
        const auto taken = get<TWL_TYPE(twl_root_motion)>(TWL_FUNCTION(twl_take_root_motion), pose);
        const auto [by, turn] = taken.value_or({});
        constexpr auto from = detail::Scalar<S>::from;
        return {taken, {{from(by[0]), from(by[1]), from(by[2])}, from(turn)}};
    }

    // Snapshots

    Result<size_t> snapshot_size() const { return get<size_t>(twl_snapshot_size); }
    Status snapshot(Span<uint8_t> buffer) const {
        const Status status = call(twl_snapshot, buffer.data(), buffer.size());
        if (status) guards_.note_snapshot(buffer.data(), detail::restores_of(c_));
        return status;
    }
    Status restore(Span<const uint8_t> saved) {
        const Status status = call(twl_restore, saved.data(), saved.size());
        if (status) guards_.note_restore(saved.data(), detail::restores_of(c_));
        return status;
    }
    Result<uint32_t> checksum() const { return get<uint32_t>(twl_checksum); }

protected:
    template <class Self, class Init, class... Capacities>
    static Result<Self> create_in(Span<uint64_t> memory, Init init, const Capacities &...capacities) {
        Self made;
        const Status status =
            detail::call(init, capacities..., memory.data(), memory.size() * sizeof(uint64_t), &made.c_);
        return {status, std::move(made)};
    }

    template <class Self, class Init, class... Capacities>
    static Result<Self> create_in(const Result<size_t> &size, Init init, const Capacities &...capacities) {
        if (!size) return Status(size);
        Self made;
        made.memory_ = detail::Memory::allocate(*size);
        const Status status = detail::call(init, capacities..., made.memory_.get(), *size, &made.c_);
        return {status, std::move(made)};
    }

    template <class Function, class... Arguments>
    Status call(Function c_function, const Arguments &...arguments) const {
        return detail::call(c_function, c_, arguments...);
    }

    template <class T, class Function, class... Arguments>
    Result<T> get(Function c_function, const Arguments &...arguments) const {
        return detail::get<T>(c_function, c_, arguments...);
    }

    // Calls a function that ends in an array, its room and a count, and gives the part of that which it has filled.
    template <class T, class Function, class... Arguments>
    Result<Span<T>> list(Span<T> room, Function c_function, const Arguments &...arguments) const {
        const Result<size_t> count = get<size_t>(c_function, arguments..., room.data(), room.size());
        return {count, {room.data(), count.value_or(0)}};
    }

    // Gives `start_with` the recipe as C takes it, and a place for the playback.
    template <size_t N, class Start>
    static Result<Playback> start(const Recipe<S, N> &recipe, Start start_with) {
        Playback playback{};
        const Status status = recipe.lend([&](const Step<S> *root) { return start_with(root, &playback); });
        return {status, playback};
    }

private:
    twl_animator *c_ = nullptr;
    detail::Memory memory_;
    mutable detail::Guards guards_;
};

} // namespace twl

#endif
