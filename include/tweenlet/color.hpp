// Colours and whole numbers, as displays, LEDs and registers take them.

#ifndef TWEENLET_COLOR_HPP
#define TWEENLET_COLOR_HPP

#include "basics.hpp"

namespace twl {

// Each is from 0 to 1.
template <class S = float>
struct Rgb {
    S red, green, blue;
};

template <class S = float>
struct Rgba : Rgb<S> {
    S alpha;
};

namespace detail {

template <class S, class Color>
Rgb<S> rgb_of(const Color &color) {
    return {Scalar<S>::from(color.red), Scalar<S>::from(color.green), Scalar<S>::from(color.blue)};
}

} // namespace detail

template <class S = float>
Result<Rgba<S>> parse_color(Name text) {
    const auto parsed = detail::get<TWL_TYPE(twl_rgba)>(TWL_FUNCTION(twl_parse_color), text);
    const auto color = parsed.value_or({});
    return {parsed, {detail::rgb_of<S>(color), detail::Scalar<S>::from(color.alpha)}};
}

template <class S = float>
Rgb<S> unpack_color(uint32_t packed) {
    return detail::rgb_of<S>(TWL_FUNCTION(twl_unpack_color)(packed));
}

template <class S>
Rgb<S> hsv(S hue, detail::Given<S> saturation, detail::Given<S> value) {
    return detail::rgb_of<S>(TWL_FUNCTION(twl_hsv)(detail::raw(hue), detail::raw(saturation), detail::raw(value)));
}

template <class S>
uint16_t rgb565(const Rgb<S> &color) {
    return TWL_FUNCTION(twl_rgb565)(detail::raw(color.red), detail::raw(color.green), detail::raw(color.blue));
}

template <class S>
uint32_t rgb888(const Rgb<S> &color) {
    return TWL_FUNCTION(twl_rgb888)(detail::raw(color.red), detail::raw(color.green), detail::raw(color.blue));
}

template <class S>
S luminance(S lightness) {
    return detail::Scalar<S>::from(TWL_FUNCTION(twl_luminance)(detail::raw(lightness)));
}

template <class S>
uint16_t pwm(S share, uint16_t top) {
    return TWL_FUNCTION(twl_pwm)(detail::raw(share), top);
}

template <class S>
uint8_t to_u8(S value) {
    return TWL_FUNCTION(twl_to_u8)(detail::raw(value));
}

template <class S>
uint16_t to_u16(S value) {
    return TWL_FUNCTION(twl_to_u16)(detail::raw(value));
}

template <class S>
int16_t to_i16(S value) {
    return TWL_FUNCTION(twl_to_i16)(detail::raw(value));
}

} // namespace twl

#endif
