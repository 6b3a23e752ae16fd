// Scalars, results, durations and spans.

#ifndef TWEENLET_BASICS_HPP
#define TWEENLET_BASICS_HPP

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <string_view>
#include <type_traits>
#include <utility>

#include "../tweenlet.h"

#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#define TWL_IS_DESKTOP 1
#else
#define TWL_IS_DESKTOP 0
#endif

#define TWL_COMPARABLE(Handle)                                                                                         \
    constexpr bool operator==(Handle a, Handle b) { return a.index == b.index && a.generation == b.generation; }       \
    constexpr bool operator!=(Handle a, Handle b) { return !(a == b); }
TWL_COMPARABLE(twl_channel)
TWL_COMPARABLE(twl_clock)
TWL_COMPARABLE(twl_gauge)
TWL_COMPARABLE(twl_machine)
TWL_COMPARABLE(twl_node)
TWL_COMPARABLE(twl_scene)
TWL_COMPARABLE(twl_sprite)
#undef TWL_COMPARABLE
constexpr bool operator==(twl_playback a, twl_playback b) { return a.id == b.id && (a.index ^ b.index) >> 24 == 0; }
constexpr bool operator!=(twl_playback a, twl_playback b) { return !(a == b); }
constexpr bool operator==(twl_pose a, twl_pose b) { return twl_playback{a.index, a.id} == twl_playback{b.index, b.id}; }
constexpr bool operator!=(twl_pose a, twl_pose b) { return !(a == b); }

namespace twl {

// Q16.16 fixed point. Wherever a template takes a scalar S, that is this or float.
struct Q16 {
    twl_q16 bits = 0;

    constexpr Q16() = default;

    // The nearest value, saturated; NaN gives 0. An integer or a constant costs no floating-point arithmetic.
    template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
    constexpr Q16(Number number) {
        using Wide = decltype(+number);
        if (number > Wide{0} && number >= Wide{32768}) {
            bits = INT32_MAX;
        } else if constexpr (std::is_floating_point_v<Number>) {
            const double scaled = static_cast<double>(number) * 65536 + (number < 0 ? -0.5 : 0.5);
            if (scaled >= INT32_MAX)
                bits = INT32_MAX;
            else if (scaled > INT32_MIN)
                bits = static_cast<twl_q16>(scaled);
            else if (number < 0)
                bits = INT32_MIN;
        } else {
            const auto whole = static_cast<int64_t>(number);
            bits = whole < -32768 ? INT32_MIN : static_cast<twl_q16>(whole * 65536);
        }
    }

    static constexpr Q16 from_bits(twl_q16 bits) {
        Q16 number;
        number.bits = bits;
        return number;
    }

    explicit constexpr operator double() const { return bits / 65536.0; }
    explicit constexpr operator float() const { return static_cast<float>(bits) / 65536; }
    // Rounds towards zero, as it does for a float.
    explicit constexpr operator int() const { return static_cast<int>(bits / 65536); }

    friend constexpr bool operator==(Q16 a, Q16 b) { return a.bits == b.bits; }
    friend constexpr bool operator!=(Q16 a, Q16 b) { return a.bits != b.bits; }
    friend constexpr bool operator<(Q16 a, Q16 b) { return a.bits < b.bits; }
    friend constexpr bool operator>(Q16 a, Q16 b) { return a.bits > b.bits; }
    friend constexpr bool operator<=(Q16 a, Q16 b) { return a.bits <= b.bits; }
    friend constexpr bool operator>=(Q16 a, Q16 b) { return a.bits >= b.bits; }
};

// How a call went. It is true for TWL_OK.
class [[nodiscard]] Status {
public:
    constexpr Status(twl_status code = TWL_OK) : code_(code) {}

    constexpr bool ok() const { return code_ == TWL_OK; }
    explicit constexpr operator bool() const { return ok(); }
    constexpr twl_status code() const { return code_; }
    const char *message() const { return twl_status_message(code_); }

    // Aborts unless the call succeeded. On a desktop it first says why.
    void must() const {
        if (ok()) return;
#if TWL_IS_DESKTOP
        std::fprintf(stderr, "tweenlet: %s\n", message());
#endif
        std::abort();
    }

private:
    twl_status code_;
};

// A status, and a value if that is TWL_OK.
template <class T>
class [[nodiscard]] Result : public Status {
public:
    Result(Status status, T value = {}) : Status(status), value_(std::move(value)) {}

    explicit constexpr operator bool() const {
        static_assert(!std::is_same_v<T, bool>, "write * for the answer, or ok() for whether the call succeeded");
        return ok();
    }

    // The value. These abort if there is none.
    T must() && { return std::move(**this); }
    T must() const & { return **this; }
    T operator*() && { return std::move(**this); }
    T &operator*() & { return Status::must(), value_; }
    const T &operator*() const & { return Status::must(), value_; }
    T *operator->() { return &**this; }
    const T *operator->() const { return &**this; }

    T value_or(T otherwise) const { return ok() ? value_ : otherwise; }

private:
    T value_;
};

using Ticks = std::chrono::duration<twl_ticks, std::ratio<1, TWL_TICKS_PER_SECOND>>;
// Sixtieths of a second, in which physics clips move.
using PhysicsSteps = std::chrono::duration<twl_ticks, std::ratio<TWL_TICKS_PER_STEP, TWL_TICKS_PER_SECOND>>;

// Any std::chrono duration, to the nearest tick. A call refuses one that is NaN, negative or over 16.5 hours.
class Duration {
public:
    template <class Rep, class Period>
    constexpr Duration(std::chrono::duration<Rep, Period> time) {
        using Scale = std::ratio_divide<Period, Ticks::period>;
        if constexpr (std::is_floating_point_v<Rep>) {
            const double exact = static_cast<double>(time.count()) * Scale::num / Scale::den;
            is_valid_ = time.count() >= 0 && exact < UINT32_MAX + 0.5;
            if (is_valid_) fine_ = static_cast<uint64_t>(exact * 4294967296.0 + 0.5);
        } else {
            constexpr uint64_t most = uint64_t{UINT32_MAX} * Scale::den / Scale::num;
            const auto count = static_cast<uint64_t>(time.count());
            is_valid_ = time >= time.zero() && count <= most;
            // In two halves, so that a fine period cannot overflow.
            const uint64_t scaled = count * Scale::num, high = scaled % Scale::den << 16;
            const uint64_t low = ((high % Scale::den << 16) + Scale::den / 2) / Scale::den;
            if (is_valid_) fine_ = (scaled / Scale::den << 32) + (high / Scale::den << 16) + low;
        }
    }

    constexpr bool is_valid() const { return is_valid_; }
    constexpr twl_ticks ticks() const { return whole_ticks() + (fraction() >> 31); }
    // Unrounded, as twl_advance_fine takes it.
    constexpr twl_ticks whole_ticks() const { return static_cast<twl_ticks>(fine_ >> 32); }
    constexpr uint32_t fraction() const { return static_cast<uint32_t>(fine_); }

private:
    uint64_t fine_ = 0;
    bool is_valid_ = false;
};

// Elements that lie elsewhere. No temporary converts to one but another span, since recipes and options keep theirs.
// One of uint8_t also takes std::byte.
template <class T>
class Span {
    template <class Element>
    static constexpr bool is_byte =
        std::is_same_v<std::remove_const_t<T>, uint8_t> &&
        (std::is_same_v<Element, std::byte> || (std::is_same_v<Element, const std::byte> && std::is_const_v<T>));
    template <class Element>
    using Takes = std::enable_if_t<std::is_convertible_v<Element (*)[], T (*)[]> || is_byte<Element>, int>;

public:
    using element_type = T;

    constexpr Span() = default;
    constexpr Span(T *start, size_t count) : start_(start), count_(count) {}

    template <class Byte, std::enable_if_t<is_byte<Byte>, int> = 0>
    Span(Byte *start, size_t count) : Span(reinterpret_cast<T *>(start), count) {}

    template <class Array, Takes<std::remove_pointer_t<decltype(std::data(std::declval<Array &>()))>> = 0>
    constexpr Span(Array &array) : Span(std::data(array), std::size(array)) {}

    template <class Other, Takes<typename Other::element_type> = 0, class = decltype(std::declval<Other>().size())>
    constexpr Span(const Other &&other) : Span(other.data(), other.size()) {}

    constexpr T *data() const { return start_; }
    constexpr size_t size() const { return count_; }
    constexpr T *begin() const { return start_; }
    constexpr T *end() const { return start_ + count_; }
    constexpr T &operator[](size_t index) const { return start_[index]; }

private:
    T *start_ = nullptr;
    size_t count_ = 0;
};

// A text for the length of one call. C needs a NUL at its end, so a std::string_view is copied, and is refused with
// TWL_OUT_OF_RANGE if it has over 255 bytes or holds a NUL.
class Name {
public:
    // It is a default argument, and so lasts as long as the expression that the call is in.
    struct Room {
        Room() {}
        char characters[256];
    };

    constexpr Name(const char *terminated) : start_(terminated) {}

    template <class String, class = decltype(std::declval<const String &>().c_str())>
    Name(const String &string) : start_(string.c_str()) {}

    Name(std::string_view text, Room &&room = {}) : start_(unfit) {
        if (text.size() < sizeof room.characters && text.find('\0') == text.npos) {
            for (size_t index = 0; index < text.size(); index++) room.characters[index] = text[index];
            room.characters[text.size()] = '\0';
            start_ = room.characters;
        }
    }

    constexpr const char *get() const { return start_; }
    constexpr bool is_valid() const { return start_ != unfit; }

private:
    // It is no UTF-8, so C refuses it too.
    static constexpr char unfit[] = "\xff";

    const char *start_;
};

inline std::string_view view(twl_text text) { return {text.start, text.length}; }
inline twl_text text(std::string_view characters) { return {characters.data(), characters.size()}; }

namespace detail {

template <class S>
struct Scalar;
template <>
struct Scalar<float> {
    using Type = float;
    static constexpr size_t index = 0;
    static constexpr float from(float number) { return number; }
};
template <>
struct Scalar<Q16> {
    using Type = Q16;
    static constexpr size_t index = 1;
    static constexpr Q16 from(twl_q16 bits) { return Q16::from_bits(bits); }
};

// S, where it is to be converted to and not deduced.
template <class S>
using Given = typename Scalar<S>::Type;

// Chosen while compiling, so that a library with one scalar is enough.
template <class S, auto for_f32, auto for_q16>
inline constexpr auto function = std::get<Scalar<S>::index>(std::pair(for_f32, for_q16));

#define TWL_FUNCTION(name) (::twl::detail::function<S, name##_f32, name##_q16>)
#define TWL_TYPE(name) std::conditional_t<::twl::detail::Scalar<S>::index == 0, name##_f32, name##_q16>

// An argument as C takes it.
template <class T>
constexpr T raw(T argument) {
    return argument;
}
constexpr twl_q16 raw(Q16 number) { return number.bits; }
constexpr twl_ticks raw(Duration time) { return time.ticks(); }
constexpr const char *raw(Name name) { return name.get(); }
inline const char *const *raw(const Name *names) { return reinterpret_cast<const char *const *>(names); }
inline twl_q16 *raw(Q16 *numbers) { return reinterpret_cast<twl_q16 *>(numbers); }
inline const twl_q16 *raw(const Q16 *numbers) { return reinterpret_cast<const twl_q16 *>(numbers); }

template <class T>
constexpr bool is_valid(const T &) {
    return true;
}
constexpr bool is_valid(Duration time) { return time.is_valid(); }
constexpr bool is_valid(Name name) { return name.is_valid(); }

template <class Function, class... Arguments>
Status call(Function c_function, const Arguments &...arguments) {
    return (is_valid(arguments) && ...) ? c_function(raw(arguments)...) : TWL_OUT_OF_RANGE;
}

// Calls a function whose last parameter is where it writes a T.
template <class T, class Function, class... Arguments>
Result<T> get(Function c_function, const Arguments &...arguments) {
    T value{};
    const Status status = call(c_function, arguments..., &value);
    return {status, value};
}

template <class Function, class... Arguments>
Result<std::string_view> get_text(Function c_function, const Arguments &...arguments) {
    const Result<twl_text> found = get<twl_text>(c_function, arguments...);
    return {found, view(found.value_or({}))};
}

} // namespace detail
} // namespace twl

#endif
