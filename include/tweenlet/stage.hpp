// The stage: an animator with nodes, scenes, states, sprites and gauges.

#ifndef TWEENLET_STAGE_HPP
#define TWEENLET_STAGE_HPP

#include "animator.hpp"
#include "stage_options.hpp"

namespace twl {

using Gauge = twl_gauge;
using Machine = twl_machine;
using Node = twl_node;
using Scene = twl_scene;
using Sprite = twl_sprite;

template <class S>
using NodeChange = TWL_TYPE(twl_node_change);
template <class S>
using Rect = TWL_TYPE(twl_rect);
template <class S>
using StageEvent = TWL_TYPE(twl_stage_event);
template <class S>
using Transform = TWL_TYPE(twl_transform);
template <class S>
using View = TWL_TYPE(twl_view);

// A call that is given `room` returns the part of it that it has filled.
template <class S = float>
class Stage : public Animator<S> {
    using Base = Animator<S>;
    using Base::call;
    using Base::list;
    using Base::start;

    template <class T, class... Arguments>
    Result<T> get(const Arguments &...arguments) const {
        return Base::template get<T>(arguments...);
    }

    template <class Function, class... Arguments>
    Status define(Function c_function, Machine machine, NewState state, const Arguments &...arguments) {
        const auto name = [&] { return state.name ? this->call(twl_name_state, machine, state.name) : Status(); };
        if (const Status named = name(); !named) return named;
        const Status defined = call(c_function, machine, state.bits, arguments...);
        return defined ? name() : defined;
    }

public:
    static Result<Stage> create(const StageCapacity &room, Span<uint64_t> memory) {
        return Base::template create_in<Stage>(memory, TWL_FUNCTION(twl_stage_init), room.animator(), room);
    }
    static Result<Stage> create(const StageCapacity &room) {
        return Base::template create_in<Stage>(room.size(), TWL_FUNCTION(twl_stage_init), room.animator(), room);
    }

    // It is refused unless the event's kind is TWL_EVENT_STAGE.
    Result<StageEvent<S>> stage_event(const Event &event) const {
        return get<StageEvent<S>>(TWL_FUNCTION(twl_event_stage), &event);
    }

    // Playing at a home

    Result<Clock> clock(Home home) const { return get<Clock>(twl_home_clock, home); }
    Result<Playback> delay(Home home, Duration time, uint32_t tag) { return get<Playback>(twl_delay, home, time, tag); }
    template <size_t N>
    Result<Playback> play_on(Home home, const Recipe<S, N> &recipe, const Options &options = {}) {
        return start(recipe, [&](auto root, auto out) {
            return this->call(TWL_FUNCTION(twl_play_on), home, root, options, out);
        });
    }
    Result<Playback> play_on(Home home, const Effect<S> &effect, const Options &options = {}) {
        return get<Playback>(TWL_FUNCTION(twl_play_effect), home, effect, options);
    }
    Result<Playback> play_on(Node node, const Clip<S> &played, const Options &options = {}) {
        return get<Playback>(twl_play_clip_on, node, &played, options);
    }

    // Nodes

    Result<Node> add_node(Home home, Name named = "") { return get<Node>(twl_add_node, home, named); }
    Result<Node> instantiate(Home home, const Prefab<S> &prefab) { return get<Node>(twl_instantiate, home, &prefab); }
    Status remove_node(Node node) { return call(twl_remove_node, node); }
    Status set_parent(Node node, Home home) { return call(twl_set_parent, node, home); }
    Result<Node> parent(Node node) const { return get<Node>(twl_parent, node); }
    Result<Span<Node>> children(Node node, Span<Node> room) const { return list(room, twl_children, node); }
    Result<Node> find_node(Home within, Name named) const { return get<Node>(twl_find_node, within, named); }

    Result<S> property(Node node, twl_property which) const {
        return get<S>(TWL_FUNCTION(twl_node_property), node, which);
    }
    Status set_property(Node node, twl_property which, S to) {
        return call(TWL_FUNCTION(twl_set_property), node, which, to);
    }
    Result<Channel<S>> channel(Node node, twl_property which) { return get<Channel<S>>(twl_node_channel, node, which); }
    Status set_image(Node node, const Bank<S> &bank, Name named) {
        return call(twl_set_image, node, &bank, named);
    }
    Result<Bank<S>> node_bank(Node node) const { return get<Bank<S>>(twl_node_bank, node); }

    Status clip_channels(Node node, const Clip<S> &played, Span<Channel<S>> channels) {
        return call(twl_clip_channels, node, &played, channels.data(), channels.size());
    }
    Result<Channel<S>> track_channel(Node node, Name track, size_t component = 0) const {
        return get<Channel<S>>(twl_track_channel, node, track, component);
    }
    Result<Playback> node_playback(Node node) const { return get<Playback>(twl_node_playback, node); }
    Result<Node> playback_node(Playback playback) const { return get<Node>(twl_playback_node, playback); }
    Status run_action(Node node, Name named, Span<const Argument<S>> arguments = {}) {
        return call(TWL_FUNCTION(twl_run_action), node, named, arguments.data(), arguments.size());
    }
    Status set_action_bank(const Bank<S> &bank) { return call(twl_set_action_bank, &bank); }
    Status set_action_bank(std::nullptr_t) { return call(twl_set_action_bank, nullptr); }
    Status goto_tree(Home top, Name label) { return call(twl_goto_tree, top, label); }
    Status pause_tree(Home top) { return call(twl_pause_tree, top); }
    Status resume_tree(Home top) { return call(twl_resume_tree, top); }

    // Drawing and input

    Status layout() { return call(twl_layout); }
    // For one screen alone: with offsets that are in no checksum, and perhaps up to a second ahead.
    Status layout(Span<const Offset<S>> offsets) {
        return call(TWL_FUNCTION(twl_layout_with), twl_ticks{TWL_NOT_AHEAD}, offsets.data(), offsets.size());
    }
    Status layout(Duration ahead, Span<const Offset<S>> offsets = {}) {
        if (ahead.ticks() == TWL_NOT_AHEAD) return TWL_TOO_FAR_AHEAD;
        return call(TWL_FUNCTION(twl_layout_with), ahead, offsets.data(), offsets.size());
    }
    Result<Span<View<S>>> views(Span<View<S>> room) const { return list(room, TWL_FUNCTION(twl_views)); }
    Result<Span<Node>> shown_nodes(Span<Node> room) const { return list(room, twl_shown_nodes); }
    Result<View<S>> view(Node node) const { return get<View<S>>(TWL_FUNCTION(twl_node_view), node); }
    // It is refused unless the node's view `has_scissor`.
    Result<Rect<S>> scissor(Node node) const { return get<Rect<S>>(TWL_FUNCTION(twl_node_scissor), node); }
    Result<Span<NodeChange<S>>> take_changes(Span<NodeChange<S>> room) {
        return list(room, TWL_FUNCTION(twl_take_changes));
    }
    Result<Node> node_at(S x, S y) const { return get<Node>(TWL_FUNCTION(twl_node_at), x, y); }
    Result<bool> takes_input(Node node) const { return get<bool>(twl_takes_input, node); }
    Result<Transform<S>> logical_transform(Node node) const {
        return get<Transform<S>>(TWL_FUNCTION(twl_logical_transform), node);
    }

    // Scenes, faders and modals

    Result<Scene> add_scene() { return get<Scene>(twl_add_scene); }
    Result<Scene> add_scene(const Prefab<S> &prefab) { return get<Scene>(twl_add_scene_from, &prefab); }
    Status remove_scene(Scene scene) { return call(twl_remove_scene, scene); }
    Status set_scene_kept(Scene scene, bool is_kept) { return call(twl_set_scene_kept, scene, is_kept); }
    Result<Node> scene_root(Scene scene) const { return get<Node>(twl_scene_root, scene); }
    Result<twl_scene_state> scene_state(Scene scene) const { return get<twl_scene_state>(twl_scene_state_of, scene); }
    Result<twl_screen> screen_status() const { return get<twl_screen>(twl_screen_status); }

    Status show_scene(Scene scene, Fader fader = {}) { return call(twl_show_scene, scene, &fader); }
    Status replace_scene(Scene scene, Fader fader = {}) { return call(twl_replace_scene, scene, &fader); }
    Status close_scene(Fader fader = {}) { return call(twl_close_scene, &fader); }
    Status close_all_scenes(Fader fader = {}) { return call(twl_close_all_scenes, &fader); }
    Result<Span<Scene>> scene_stack(Span<Scene> room) const { return list(room, twl_scene_stack); }

    Status show_modal(Scene scene) { return call(twl_show_modal, scene); }
    Status hide_modal(twl_exit how = TWL_EXIT_FADE) { return call(twl_hide_modal, nullptr, how); }
    Status hide_modal(Scene modal, twl_exit how = TWL_EXIT_FADE) { return call(twl_hide_modal, &modal, how); }
    Result<Span<Scene>> modals(Span<Scene> room) const { return list(room, twl_modals); }

    Status set_screen_size(S width, S height) { return call(TWL_FUNCTION(twl_set_screen_size), width, height); }
    Status set_default_fader(Fader fader) { return call(twl_set_default_fader, &fader); }
    Status set_scene_fader(Scene scene, Fader fader) { return call(twl_set_scene_fader, scene, &fader); }
    Status set_loading(bool is_loading) { return call(twl_set_loading, is_loading); }
    Status skip_faders() { return call(twl_skip_faders); }

    // States

    Result<Machine> add_machine(Home home = {}) { return get<Machine>(twl_add_machine, home); }
    Status remove_machine(Machine machine) { return call(twl_remove_machine, machine); }
    template <size_t N>
    Status define_state(Machine machine, NewState state, const Recipe<S, N> &recipe, const Options &options = {}) {
        return recipe.lend(
            [&](auto root) { return this->define(TWL_FUNCTION(twl_define_state), machine, state, root, options); });
    }
    Status define_state(Machine machine, NewState state, const Effect<S> &effect, const Options &options = {}) {
        return define(TWL_FUNCTION(twl_define_effect_state), machine, state, effect, options);
    }
    Status define_state(Machine machine, NewState state, const Clip<S> &played, Span<const Channel<S>> channels,
                        const Options &options = {}) {
        return define(twl_define_clip_state, machine, state, &played, channels.data(), channels.size(), options);
    }
    Status define_state(Machine machine, NewState state, const Clip<S> &played, Pose pose, const Options &options = {}) {
        return define(TWL_FUNCTION(twl_define_pose_state), machine, state, &played, pose, options);
    }
    Status define_state(Machine machine, NewState state, Span<const BlendClip<S>> clips, Channel<S> parameter,
                        Pose pose, const Options &options = {}) {
        return define(TWL_FUNCTION(twl_define_blend_state), machine, state, clips.data(), clips.size(), parameter, pose,
                      options);
    }
    Status set_state_held(Machine machine, State state, bool is_held = true) {
        return call(twl_set_state_held, machine, state, is_held);
    }
    Status set_rest(Machine machine, Channel<S> keyed, S to) {
        return call(TWL_FUNCTION(twl_set_rest), machine, keyed, to);
    }

    // These give whether, or how many, were accepted.
    Result<bool> apply_state(Machine machine, State state) { return get<bool>(twl_apply_state, machine, state); }
    Result<size_t> apply_states(Machine machine, std::initializer_list<State> states,
                                twl_order order = TWL_ORDER_IN_TURN) {
        const auto first = reinterpret_cast<const twl_state *>(states.begin());
        return get<size_t>(twl_apply_states, machine, first, states.size(), order);
    }
    Status stop_state(Machine machine, State state, twl_stop_at at) { return call(twl_stop_state, machine, state, at); }
    Status stop_state(Machine machine, State state, Span<const Setting<S>> at) {
        return call(TWL_FUNCTION(twl_stop_state_at_values), machine, state, at.data(), at.size());
    }
    Status clear_states(Machine machine) { return call(twl_clear_states, machine); }
    Result<Span<twl_state>> active_states(Machine machine, Span<twl_state> room) const {
        return list(room, twl_active_states, machine);
    }
    Result<Playback> state_playback(Machine machine, State state) const {
        return get<Playback>(twl_state_playback, machine, state);
    }

    Status set_rule(Machine machine, State active, State applied, twl_transition always) {
        return call(twl_set_rule, machine, active, applied, always);
    }
    Status set_asking_rule(Machine machine, State active, State applied, uint32_t function = 0) {
        return call(twl_set_asking_rule, machine, active, applied, function);
    }
    // A callable from twl_question to twl_transition, which must outlive its use and must not call the stage.
    template <class Callable>
    Status set_referee(const Callable &callable) {
        const auto relay = +[](const twl_question *question, void *data) noexcept -> uint32_t {
            return (*static_cast<const Callable *>(data))(*question);
        };
        return call(twl_set_referee, relay, const_cast<Callable *>(&callable));
    }
    template <class Callable>
    Status set_referee(const Callable &&) = delete;
    Result<twl_transition> transition(Machine machine, State active, State applied) const {
        return get<twl_transition>(twl_machine_transition, machine, active, applied);
    }

    // Sprites

    Result<Sprite> add_sprite(Home home, Channel<S> driven, const Clip<S> &idle) {
        return get<Sprite>(twl_add_sprite, home, driven, &idle);
    }
    Status remove_sprite(Sprite sprite) { return call(twl_remove_sprite, sprite); }
    Result<twl_request_outcome> request_clip(Sprite sprite, Names names, const Request &request = {}) {
        return get<twl_request_outcome>(twl_request_clip, sprite, names.begin(), names.size(), request);
    }
    Status switch_clip(Sprite sprite, Names names) {
        return call(twl_switch_clip, sprite, names.begin(), names.size());
    }
    Status set_idle_clip(Sprite sprite, Names names) {
        return call(twl_set_idle_clip, sprite, names.begin(), names.size());
    }
    Status set_frozen_while_hidden(Sprite sprite, bool is_frozen = true) {
        return call(twl_set_frozen_while_hidden, sprite, is_frozen);
    }
    Status dequeue_clip(Sprite sprite, Name named) { return call(twl_dequeue_clip, sprite, named); }
    Status dequeue_priority(Sprite sprite, int16_t priority) { return call(twl_dequeue_priority, sprite, priority); }
    Status dequeue_all(Sprite sprite) { return call(twl_dequeue_all, sprite); }
    Result<bool> is_queued(Sprite sprite, Name named) const { return get<bool>(twl_is_queued, sprite, named); }
    Result<twl_sprite_info> sprite_status(Sprite sprite) const {
        return get<twl_sprite_info>(twl_sprite_status, sprite);
    }

    // Gauges

    Result<Gauge> add_gauge(Home home, const GaugeOptions<S> &options, S initial) {
        return get<Gauge>(TWL_FUNCTION(twl_add_gauge), home, options, initial);
    }
    Status remove_gauge(Gauge gauge) { return call(twl_remove_gauge, gauge); }
    Result<S> gauge_value(Gauge gauge, twl_gauge_side side) const {
        return get<S>(TWL_FUNCTION(twl_gauge_value), gauge, side);
    }
    Status set_gauge(Gauge gauge, twl_gauge_side side, S to) {
        return call(TWL_FUNCTION(twl_set_gauge), gauge, side, to);
    }
    // The recipe is for slot(0).
    template <size_t N>
    Result<Playback> play_gauge(Gauge gauge, twl_gauge_side side, const Recipe<S, N> &recipe) {
        return start(recipe, [&](auto root, auto out) {
            return this->call(TWL_FUNCTION(twl_play_gauge), gauge, side, root, out);
        });
    }
    Status input_gauge(Gauge gauge, twl_gauge_input input, S moved_to = 0) {
        return call(TWL_FUNCTION(twl_input_gauge), gauge, input, moved_to);
    }
    Status set_gauge_options(Gauge gauge, const GaugeOptions<S> &options) {
        return call(TWL_FUNCTION(twl_set_gauge_options), gauge, options);
    }
};

} // namespace twl

#endif
