// Recipes as values that chain: twl::to(x, 80).over(200ms).curve(TWL_OUT_CUBIC).then(twl::by(y, 5).spring(180, 12)).

#ifndef TWEENLET_RECIPE_HPP
#define TWEENLET_RECIPE_HPP

#include "easing.hpp"

namespace twl {

// A channel that knows its scalar.
template <class S = float>
struct Channel : twl_channel {};

// Stands in a recipe for the channel at this index of the options' slots.
template <class S = float>
Channel<S> slot(uint16_t index) {
    return {twl_slot(index)};
}

template <class S>
using Step = TWL_TYPE(twl_step);
template <class S>
using Goal = TWL_TYPE(twl_goal);

namespace detail {

template <class S>
using PlaySingle = std::decay_t<decltype(TWL_FUNCTION(twl_play_single))>;
template <class S>
using PlayAny = std::decay_t<decltype(TWL_FUNCTION(twl_play))>;

} // namespace detail

// A tree of up to N steps, held by value. A setting returns a copy with it applied to the whole. Faults are found
// when it is played.
template <class S = float, size_t N = 1>
class [[nodiscard]] Recipe {
public:
    // Any step of the C API. What it points to must outlive the recipe.
    explicit Recipe(const Step<S> &step) : steps_{step}, play_any_(TWL_FUNCTION(twl_play)) {}
    // The same, with the call that plays it as long as it stays one goal.
    Recipe(const Step<S> &step, detail::PlaySingle<S> player) : steps_{step}, play_single_(player) {}

    // A tween takes 300 ms unless it is told this.
    Recipe over(Duration time) const { return with_time(&Step<S>::duration, time); }
    Recipe delay(Duration time) const { return with_time(&Step<S>::delay, time); }
    // For steps in parallel: starts each this much later than the one before.
    Recipe stagger(Duration gap) const { return with_time(&Step<S>::gap, gap).general(); }
    Recipe repeat(uint32_t extra_passes) const { return with(&Step<S>::repeat, extra_passes); }
    Recipe forever() const { return repeat(TWL_FOREVER); }
    Recipe yoyo() const { return with(&Step<S>::yoyo, uint8_t{1}); }
    Recipe hold_start() const { return with(&Step<S>::hold_start, uint8_t{1}).general(); }
    Recipe tag(uint32_t number) const { return with(&Step<S>::tag, number).general(); }

    Recipe curve(twl_curve named) const { return paced(TWL_FUNCTION(twl_curve)(named), TWL_FUNCTION(twl_play_curve)); }
    Recipe ease(const Easing<S> &easing) const { return paced(easing, TWL_FUNCTION(twl_play_single)); }
    Recipe spring(S stiffness, S damping, S mass = 1) const {
        const auto easing = TWL_FUNCTION(twl_spring)(detail::raw(stiffness), detail::raw(damping), detail::raw(mass));
        return paced(easing, TWL_FUNCTION(twl_play_spring));
    }
    Recipe spring(Duration duration, S bounce_amount = 0) const {
        const auto easing = TWL_FUNCTION(twl_spring_duration)(duration.ticks(), detail::raw(bounce_amount));
        return paced(easing, TWL_FUNCTION(twl_play_spring_duration)).checking(duration);
    }
    Recipe fling(S friction) const {
        return paced(TWL_FUNCTION(twl_fling)(detail::raw(friction)), TWL_FUNCTION(twl_play_fling));
    }
    Recipe bounce(S gravity, S restitution) const {
        const auto easing = TWL_FUNCTION(twl_bounce)(detail::raw(gravity), detail::raw(restitution));
        return paced(easing, TWL_FUNCTION(twl_play_bounce));
    }
    Recipe moving(S speed, S acceleration) const {
        const auto easing = TWL_FUNCTION(twl_move)(detail::raw(speed), detail::raw(acceleration), 0);
        return paced(easing, TWL_FUNCTION(twl_play_trapezoid));
    }
    Recipe moving(S speed, S acceleration, S jerk) const {
        const auto easing = TWL_FUNCTION(twl_move)(detail::raw(speed), detail::raw(acceleration), detail::raw(jerk));
        return paced(easing, TWL_FUNCTION(twl_play_move));
    }
    // What a spring, fling, bounce or move of one channel starts at, in units a second.
    Recipe velocity(S initial) const {
        Goal<S> goal = steps_[0].goal;
        goal.velocity = detail::raw(initial);
        goal.has_velocity = 1;
        return with(&Step<S>::goal, goal);
    }

    Recipe rounded() const { return styled(TWL_STYLE_ROUNDED); }
    Recipe color() const { return styled(TWL_STYLE_COLOR); }
    Recipe rotation() const { return styled(TWL_STYLE_ROTATION); }
    Recipe angle(S turn) const {
        return styled(TWL_STYLE_ANGLE).with(&Step<S>::turn, detail::raw(turn));
    }
    Recipe heading(Channel<S> channel) const { return with(&Step<S>::heading, channel).general(); }

    // This, and then another. A chain of any length is one sequence.
    template <size_t M>
    Recipe<S, N + M + 1> then(const Recipe<S, M> &next) const {
        return join(TWL_STEP_SEQUENCE, next);
    }
    Recipe<S, N + 2> then_wait(Duration time) const { return then(Recipe<S>(TWL_FUNCTION(twl_wait)(0)).over(time)); }
    Recipe<S, N + 2> then_cue(uint32_t number) const { return then(Recipe<S>(TWL_FUNCTION(twl_cue)(number))); }

    // This and another, in parallel.
    template <size_t M>
    Recipe<S, N + M + 1> along_with(const Recipe<S, M> &other) const {
        return join(TWL_STEP_PARALLEL, other);
    }

private:
    template <class, size_t>
    friend class Recipe;
    template <class>
    friend class Animator;
    template <class>
    friend class Stage;

    // Lends the recipe as C's tree of pointers to `use`, which returns a Status.
    template <class Use>
    Status lend(Use use) const {
        if (fault_ != TWL_OK) return fault_;
        // Breadth first, since each group's steps must lie side by side.
        Step<S> linked[N] = {steps_[0]};
        size_t origins[N] = {0};
        for (size_t group = 0, placed = 1; group < placed; group++) {
            for (size_t child = 1; child < N && child < count_; child++) {
                if (parents_[child] != origins[group] || placed == N) continue;
                if (linked[group].count++ == 0) linked[group].steps = &linked[placed];
                origins[placed] = child;
                linked[placed++] = steps_[child];
            }
        }
        return use(&linked[0]);
    }

    template <class Field, class Value>
    Recipe with(Field Step<S>::*field, const Value &value) const {
        Recipe changed = *this;
        changed.steps_[0].*field = value;
        changed.is_open_ = false;
        return changed;
    }

    Recipe paced(const TWL_TYPE(twl_easing) &easing, detail::PlaySingle<S> player) const {
        Recipe changed = with(&Step<S>::easing, easing);
        changed.play_single_ = player;
        return changed;
    }

    Recipe general() && {
        play_any_ = TWL_FUNCTION(twl_play);
        return *this;
    }

    // Plays it with the default options, by the call that links least.
    twl_status play(twl_animator *animator, const Step<S> *root, twl_playback *playback) const {
        if (play_any_) return play_any_(animator, root, nullptr, playback);
        const twl_options options = twl_options_defaults();
        TWL_TYPE(twl_single) single;
        TWL_FUNCTION(twl_single_of)(root, &options, &single);
        return play_single_(animator, &single, &root->easing, playback);
    }

    Recipe with_time(twl_ticks Step<S>::*field, Duration time) const {
        return with(field, time.ticks()).checking(time);
    }

    Recipe checking(Duration time) && {
        if (!time.is_valid()) fault_ = TWL_OUT_OF_RANGE;
        return *this;
    }

    Recipe styled(twl_style style) const {
        Recipe changed = with(&Step<S>::style, style).general();
        if (steps_[0].style != TWL_STYLE_PLAIN && steps_[0].style != style) changed.fault_ = TWL_MISFIT_TWO_STYLES;
        return changed;
    }

    template <size_t M>
    Recipe<S, N + M + 1> join(twl_step_kind kind, const Recipe<S, M> &other) const {
        Recipe<S, N + M + 1> joined(TWL_FUNCTION(twl_sequence)(nullptr, 0));
        joined.steps_[0].kind = kind;
        joined.is_open_ = true;
        joined.adopt(*this);
        joined.adopt(other);
        return joined;
    }

    // Puts a recipe under the root, or only its steps if it is an open group of the same kind.
    template <size_t M>
    void adopt(const Recipe<S, M> &part) {
        const size_t skipped = part.is_open_ && part.steps_[0].kind == steps_[0].kind ? 1 : 0;
        const size_t shift = count_ - skipped;
        for (size_t index = skipped; index < M && index < part.count_; index++) {
            const bool is_under_root = index == 0 || part.parents_[index] < skipped;
            parents_[count_] = is_under_root ? 0 : part.parents_[index] + shift;
            steps_[count_++] = part.steps_[index];
        }
        if (part.fault_ != TWL_OK) fault_ = part.fault_;
    }

    // The root comes first.
    Step<S> steps_[N];
    size_t parents_[N] = {};
    size_t count_ = 1;
    // Whether the root is a group with no settings, which more steps can join.
    bool is_open_ = false;
    twl_status fault_ = TWL_OK;
    // Each setting names the call that it needs, so that a program links no other.
    detail::PlaySingle<S> play_single_ = nullptr;
    detail::PlayAny<S> play_any_ = nullptr;
};

namespace detail {

template <class S>
Recipe<S> tween(const Step<S> &step) {
    return Recipe<S>(step, TWL_FUNCTION(twl_play_curve));
}

} // namespace detail

template <class S>
Recipe<S> to(Channel<S> channel, detail::Given<S> value) {
    return detail::tween<S>(TWL_FUNCTION(twl_to)(channel, detail::raw(value), TWL_AS_AUTHORED));
}

template <class S>
Recipe<S> from(Channel<S> channel, detail::Given<S> value) {
    return detail::tween<S>(TWL_FUNCTION(twl_from)(channel, detail::raw(value), TWL_AS_AUTHORED));
}

template <class S>
Recipe<S> from_to(Channel<S> channel, detail::Given<S> start, detail::Given<S> end) {
    return detail::tween<S>(TWL_FUNCTION(twl_from_to)(channel, detail::raw(start), detail::raw(end), TWL_AS_AUTHORED));
}

template <class S>
Recipe<S> by(Channel<S> channel, detail::Given<S> amount) {
    return detail::tween<S>(TWL_FUNCTION(twl_by)(channel, detail::raw(amount), TWL_AS_AUTHORED));
}

// A channel and the value to take it to, for `all`.
template <class S>
Goal<S> goal(Channel<S> channel, detail::Given<S> value) {
    return TWL_FUNCTION(twl_to)(channel, detail::raw(value), 0).goal;
}

// Moves several channels as one: a vector, a colour or a rotation. It points to the goals.
template <class S = float>
Recipe<S> all(Span<const Goal<S>> goals) {
    return Recipe<S>(TWL_FUNCTION(twl_all)(goals.data(), goals.size(), TWL_AS_AUTHORED));
}

// Moves along cubic Beziers: a start, and then two handles and an end for each. It points to the points.
template <class S>
Recipe<S> path(Channel<S> x, Channel<S> y, Span<const Point<S>> points) {
    return Recipe<S>(TWL_FUNCTION(twl_path)(x, y, points.data(), points.size(), TWL_AS_AUTHORED));
}

template <class S = float>
Recipe<S> wait(Duration time) {
    return Recipe<S>(TWL_FUNCTION(twl_wait)(0)).over(time);
}

template <class S = float>
Recipe<S> cue(uint32_t tag) {
    return Recipe<S>(TWL_FUNCTION(twl_cue)(tag));
}

} // namespace twl

#endif
