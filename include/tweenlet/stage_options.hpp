// What a stage's calls take: the C structs, made from what converts to them or with chained settings.

#ifndef TWEENLET_STAGE_OPTIONS_HPP
#define TWEENLET_STAGE_OPTIONS_HPP

#include <initializer_list>

#include "bank.hpp"
#include "options.hpp"

namespace twl {

// Where a node, machine, sprite or gauge belongs: on a clock, by default the main one, or with a node or a scene.
struct Home : twl_home {
    Home(twl_clock on = {}) : twl_home(twl_on_clock(on)) {}
    Home(twl_node with) : twl_home(twl_on_node(with)) {}
    Home(twl_scene with) : twl_home(twl_on_scene(with)) {}
    // With a node or a scene, but on a clock that runs inside that one's.
    Home(Home with, twl_clock on) : twl_home(twl_with_clock(with, on)) {}
};

// The name of an animation state.
struct State {
    twl_state bits = 0;

    State() = default;
    State(const char *name) : bits(twl_state_named(name)) {}
    template <class String, class = decltype(std::declval<const String &>().c_str())>
    State(const String &name) : State(name.c_str()) {}
    State(std::string_view name) : State(Name(name).get()) {}
    explicit State(twl_state named) : bits(named) {}

    friend twl_state raw(State state) { return state.bits; }
    friend bool operator==(State a, State b) { return a.bits == b.bits; }
    friend bool operator!=(State a, State b) { return a.bits != b.bits; }
    // For the states in events and questions.
    friend bool operator==(twl_state a, State b) { return a == b.bits; }
    friend bool operator!=(twl_state a, State b) { return a != b.bits; }
};

// A state to define. By its text, if it has one, a machine tells it from another with the same CRC-32.
struct NewState : State {
    const char *name = nullptr;

    NewState(State state) : State(state) {}
    NewState(const char *text) : State(text), name(text) {}
    template <class String, class = decltype(std::declval<const String &>().c_str())>
    NewState(const String &text) : NewState(text.c_str()) {}
    NewState(std::string_view text, Name::Room &&room = {}) : NewState(Name(text, std::move(room)).get()) {}
};

// How one node is to look in one layout.
template <class S = float>
class [[nodiscard]] Offset {
    using C = TWL_TYPE(twl_offset);

public:
    Offset(twl_node node = {}) : c_(TWL_FUNCTION(twl_offset_defaults)(node)) {}

    Offset position(S x, S y) const { return with(&C::x, x).with(&C::y, y); }
    Offset rotation(S radians) const { return with(&C::rotation, radians); }
    Offset scale(S x, S y) const { return with(&C::scale_x, x).with(&C::scale_y, y); }
    Offset alpha(S share) const { return with(&C::alpha, share); }

private:
    friend const C *raw(const Offset *offsets) { return reinterpret_cast<const C *>(offsets); }

    template <class Field>
    Offset with(Field C::*field, S number) const {
        Offset changed = *this;
        changed.c_.*field = detail::raw(number);
        return changed;
    }

    C c_;
};

// It points to its clip or prefab.
struct Fader : twl_fader {
    Fader(twl_fader_kind plain = TWL_FADER_DEFAULT) : twl_fader{plain, nullptr, nullptr} {}
    Fader(const twl_clip &played) : twl_fader{TWL_FADER_CLIP, &played, nullptr} {}
    Fader(const twl_prefab &copied) : twl_fader{TWL_FADER_PREFAB, nullptr, &copied} {}
};

// A sprite's clip, and then those to fall back on.
using Names = std::initializer_list<Name>;

class [[nodiscard]] StageCapacity : public detail::Settings<StageCapacity, twl_stage_capacity> {
public:
    explicit StageCapacity(const Capacity &of_animator)
        : Settings(twl_stage_capacity_defaults()), animator_(of_animator) {}

    StageCapacity nodes(uint32_t count) const { return set(&twl_stage_capacity::nodes, count); }
    StageCapacity fields(uint32_t count) const { return set(&twl_stage_capacity::fields, count); }
    StageCapacity scenes(uint32_t count) const { return set(&twl_stage_capacity::scenes, count); }
    StageCapacity stack(uint32_t count) const { return set(&twl_stage_capacity::stack, count); }
    StageCapacity machines(uint32_t count) const { return set(&twl_stage_capacity::machines, count); }
    StageCapacity states(uint32_t count) const { return set(&twl_stage_capacity::states, count); }
    StageCapacity runs(uint32_t count) const { return set(&twl_stage_capacity::runs, count); }
    StageCapacity rules(uint32_t count) const { return set(&twl_stage_capacity::rules, count); }
    StageCapacity sprites(uint32_t count) const { return set(&twl_stage_capacity::sprites, count); }
    StageCapacity requests(uint32_t count) const { return set(&twl_stage_capacity::requests, count); }
    StageCapacity gauges(uint32_t count) const { return set(&twl_stage_capacity::gauges, count); }

    const Capacity &animator() const { return animator_; }
    // The bytes of memory that a stage takes.
    Result<size_t> size() const { return detail::get<size_t>(twl_stage_size, animator_, *this); }

private:
    Capacity animator_;
};

class [[nodiscard]] Request : public detail::Settings<Request, twl_request> {
public:
    Request() : Settings(twl_request_defaults()) {}

    Request lifetime(Duration time) const { return set(&twl_request::lifetime, time); }
    Request forever() const { return set(&twl_request::lifetime, TWL_FOREVER); }
    Request priority(int16_t rank) const {
        return set(&twl_request::priority, rank).set(&twl_request::has_priority, 1);
    }
};

template <class S = float>
class [[nodiscard]] GaugeOptions : public detail::Settings<GaugeOptions<S>, TWL_TYPE(twl_gauge_options)> {
    using C = TWL_TYPE(twl_gauge_options);

public:
    GaugeOptions(S least, S most)
        : GaugeOptions::Settings(TWL_FUNCTION(twl_gauge_range)(detail::raw(least), detail::raw(most))) {}

    GaugeOptions step(S size) const { return this->set(&C::step, size); }
    GaugeOptions read_only() const { return this->set(&C::is_read_only, 1); }
    GaugeOptions trail(Duration time, twl_curve curve = TWL_LINEAR) const {
        return this->set(&C::trail, time).set(&C::trail_curve, curve);
    }
};

// A ready-made recipe, which suits the channels of a node's offsets.
template <class S = float>
class [[nodiscard]] Effect : public detail::Settings<Effect<S>, TWL_TYPE(twl_effect)> {
    using C = TWL_TYPE(twl_effect);

public:
    static Effect fade_in(Channel<S> alpha) { return make(TWL_EFFECT_FADE_IN, {}, {}, alpha); }
    static Effect fade_out(Channel<S> alpha) { return make(TWL_EFFECT_FADE_OUT, {}, {}, alpha); }
    static Effect scale_in(Channel<S> x, Channel<S> y) { return make(TWL_EFFECT_SCALE_IN, x, y, {}); }
    static Effect scale_out(Channel<S> x, Channel<S> y) { return make(TWL_EFFECT_SCALE_OUT, x, y, {}); }
    static Effect slide_in(Channel<S> x, Channel<S> y, S dx, S dy) {
        return make(TWL_EFFECT_SLIDE_IN, x, y, {}, dx, dy);
    }
    static Effect slide_out(Channel<S> x, Channel<S> y, S dx, S dy) {
        return make(TWL_EFFECT_SLIDE_OUT, x, y, {}, dx, dy);
    }
    static Effect pulse(Channel<S> x, Channel<S> y, Channel<S> alpha) { return make(TWL_EFFECT_PULSE, x, y, alpha); }

    Effect over(Duration time) const { return this->set(&C::duration, time); }
    Effect curve(twl_curve named) const { return this->set(&C::curve, named); }

private:
    explicit Effect(const C &effect) : Effect::Settings(effect) {}

    static Effect make(twl_effect_kind kind, Channel<S> x, Channel<S> y, Channel<S> alpha, S dx = 0, S dy = 0) {
        C effect = TWL_FUNCTION(twl_effect_defaults)(kind);
        effect.x = x;
        effect.y = y;
        effect.alpha = alpha;
        effect.offset[0] = detail::raw(dx);
        effect.offset[1] = detail::raw(dy);
        return Effect(effect);
    }
};

} // namespace twl

#endif
