// Easings, to evaluate or to give to a step or a key.

#ifndef TWEENLET_EASING_HPP
#define TWEENLET_EASING_HPP

#include "basics.hpp"

namespace twl {

template <class S>
using Point = TWL_TYPE(twl_point);

template <class S>
constexpr Point<S> point(detail::Given<S> x, detail::Given<S> y) {
    return {detail::raw(x), detail::raw(y)};
}

template <class S = float>
struct Easing : TWL_TYPE(twl_easing) {
    using C = TWL_TYPE(twl_easing);

    Easing(const C &easing = {}) : C(easing) {}
    Easing(twl_curve curve) : C(TWL_FUNCTION(twl_curve)(curve)) {}

    static Easing bezier(S x1, S y1, S x2, S y2) { return make(TWL_FUNCTION(twl_bezier), x1, y1, x2, y2); }
    static Easing steps(size_t count, twl_jump jump = TWL_JUMP_END) { return TWL_FUNCTION(twl_steps)(count, jump); }
    static Easing stops(Span<const Point<S>> points) { return TWL_FUNCTION(twl_stops)(points.data(), points.size()); }
    // The function that Animator::set_function gave this number.
    static Easing function(uint32_t number) { return TWL_FUNCTION(twl_function)(number); }

    // Reads a name or any CSS easing. Only linear() needs room, and the easing then points there.
    static Result<Easing> parse(Name text, Span<Point<S>> room = {}) {
        return detail::get<Easing>(TWL_FUNCTION(twl_easing_parse), text, room.data(), room.size());
    }

    Result<S> at(S x) const { return detail::get<S>(TWL_FUNCTION(twl_ease), this, x); }

    Status at_each(Span<const S> xs, Span<S> ys) const {
        if (xs.size() != ys.size()) return TWL_WRONG_WIDTH;
        return detail::call(TWL_FUNCTION(twl_ease_each), this, xs.data(), ys.data(), xs.size());
    }

private:
    template <class Function, class... Numbers>
    static Easing make(Function c_function, Numbers... numbers) {
        return c_function(detail::raw(numbers)...);
    }
};

} // namespace twl

#endif
