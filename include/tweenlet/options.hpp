// How much an animator holds, and how to play something: the C structs, with their defaults and chained settings.

#ifndef TWEENLET_OPTIONS_HPP
#define TWEENLET_OPTIONS_HPP

#include "recipe.hpp"

namespace twl {

namespace detail {

template <class Self, class C>
class Settings {
protected:
    explicit Settings(const C &defaults) : c_(defaults) {}

    template <class Field, class Value>
    Self set(Field C::*field, Value value) const {
        Self changed = static_cast<const Self &>(*this);
        changed.c_.*field = static_cast<Field>(raw(value));
        changed.is_valid_ = is_valid_ && is_valid(value);
        return changed;
    }

private:
    friend const C *raw(const Self &settings) { return &settings.Settings::c_; }
    friend bool is_valid(const Self &settings) { return settings.Settings::is_valid_; }

    C c_;
    bool is_valid_ = true;
};

} // namespace detail

class [[nodiscard]] Capacity : public detail::Settings<Capacity, twl_capacity> {
public:
    Capacity(const twl_capacity &room = twl_capacity_defaults()) : Settings(room) {}

    Capacity channels(uint32_t count) const { return set(&twl_capacity::channels, count); }
    Capacity playbacks(uint32_t count) const { return set(&twl_capacity::playbacks, count); }
    Capacity events(uint32_t count) const { return set(&twl_capacity::events, count); }
    Capacity tracks(uint32_t count) const { return set(&twl_capacity::tracks, count); }
    Capacity steps(uint32_t count) const { return set(&twl_capacity::steps, count); }
    Capacity banks(uint32_t count) const { return set(&twl_capacity::banks, count); }
    Capacity functions(uint32_t count) const { return set(&twl_capacity::functions, count); }
    Capacity clocks(uint32_t count) const { return set(&twl_capacity::clocks, count); }
    Capacity flags(uint32_t count) const { return set(&twl_capacity::flags, count); }
    Capacity bindings() const { return set(&twl_capacity::bindings, 1); }
    Capacity changes() const { return set(&twl_capacity::changes, 1); }
    Capacity limits() const { return set(&twl_capacity::limits, 1); }
    Capacity tag(uint8_t number) const { return set(&twl_capacity::tag, number); }

    // The bytes of memory that an animator takes.
    Result<size_t> size() const { return detail::get<size_t>(twl_animator_size, *this); }
};

class [[nodiscard]] Options : public detail::Settings<Options, twl_options> {
public:
    Options(const twl_options &options = twl_options_defaults()) : Settings(options) {}

    Options delay(Duration time) const { return set(&twl_options::delay, time); }
    Options repeat(uint32_t extra_passes) const { return set(&twl_options::repeat, extra_passes); }
    Options forever() const { return repeat(TWL_FOREVER); }
    Options yoyo() const { return set(&twl_options::yoyo, 1); }
    Options reversed() const { return set(&twl_options::reversed, 1); }
    Options speed(Q16 multiple) const { return set(&twl_options::speed, multiple); }
    Options clock(twl_clock on) const { return set(&twl_options::clock, on); }
    Options policy(twl_policy chosen) const { return set(&twl_options::policy, chosen); }
    Options priority(int8_t rank) const { return set(&twl_options::priority, rank); }
    Options hold_start() const { return set(&twl_options::hold_start, 1); }
    Options in_phase() const { return set(&twl_options::in_phase, 1); }
    Options keep() const { return set(&twl_options::keep, 1); }
    Options with(twl_playback other) const { return set(&twl_options::with, other); }
    Options paused(bool is_paused = true) const {
        return set(&twl_options::start, is_paused ? TWL_START_PAUSED : TWL_START_PLAYING);
    }
    Options fade(Duration time, twl_curve curve = TWL_LINEAR) const {
        return set(&twl_options::fade, time).set(&twl_options::fade_curve, curve);
    }
    Options after(Span<const twl_playback> leaders) const {
        return set(&twl_options::after, leaders.data()).set(&twl_options::after_count, leaders.size());
    }
    Options slots(Span<const Channel<float>> channels) const { return slots(channels.data(), channels.size()); }
    Options slots(Span<const Channel<Q16>> channels) const { return slots(channels.data(), channels.size()); }

private:
    Options slots(const twl_channel *channels, size_t count) const {
        return set(&twl_options::slots, channels).set(&twl_options::slot_count, count);
    }
};

} // namespace twl

#endif
