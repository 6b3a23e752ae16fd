// Tweenlet: an allocation-free animation core that gives the same bits on every target.
//
// ffi/write-header makes tweenlet.h from ffi/preamble.h, ffi/src, ffi/defaults.h and ffi/inline.h. Edit those.
//
// Conventions
//
// - A call that can fail returns a twl_status. Unless that is TWL_OK, it has changed nothing and written no output.
// - A pointer is checked for NULL and for alignment. Otherwise it must be valid for its type and count, and a string
//   must end in a NUL. An array of no elements may be NULL. An output array must not overlap another argument.
// - The library keeps a pointer only to an animator's memory, a bank's bytes, a writer's buffer, a main loop, a bound
//   variable and a function's user data. It never allocates, has no globals, and never unwinds.
// - A name that ends in _f32 or _q16 is for that scalar, and refuses an animator, clip or track of the other. A
//   build that drops a scalar lacks its functions.
// - A struct with a `size` field comes from a function that fills in its defaults. A field named `opaque` is the
//   library's: copy it, but do not write it.
// - A program runs with a later shared library as it is. Only the structs with a `size` gain fields, at their ends. The
//   library reads no more than `size` bytes of one, and takes the defaults for the rest. In an array, all have one size.
//   Ask twl_animator_size for the memory, which may grow; TWL_MEMORY is for static linking.
// - A function named _explain puts a refusal into words. The message is cut to fit, and ends in a NUL.
// - A name that starts with twl_detail_ or TWL_DETAIL_ is for these headers' own use.
// - Enums are passed in as integers, and checked. Those that come out may gain members.
// - Handles are passed by value. A stale one is refused. So is one of an animator with another `tag`. But one made
//   after a snapshot that has been restored may name something else.
// - One thread at a time may use an animator. Separate animators share nothing but their banks, which are only read.

#ifndef TWEENLET_H
#define TWEENLET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Qt has a macro of this name. It is put back at the end.
#pragma push_macro("slots")
#undef slots

// Q16.16 fixed point: -32768 to just under 32768, in steps of 1/65536.
typedef int32_t twl_q16;

// One animated value. All zeroes is no channel.
typedef struct twl_channel {
    // Where its value lies in twl_values.
    uint32_t index;
    uint32_t generation;
} twl_channel;

// A running clip or recipe. It goes stale when that ends, unless it was kept. All zeroes is no playback.
typedef struct twl_playback {
    uint32_t index;
    // Counts an animator's playbacks from 1. Compare playbacks by this.
    uint32_t id;
} twl_playback;

// The state of a rig's joints, or one of its layers. All zeroes is no pose.
typedef struct twl_pose {
    uint32_t index;
    uint32_t id;
} twl_pose;

// A group of playbacks with a speed, a pause switch and perhaps a cap on one step. All zeroes is the main clock.
typedef struct twl_clock {
    uint16_t index;
    uint16_t generation;
} twl_clock;

// The parts of a stage. All zeroes is none, and two are the same if both their fields are.
typedef struct twl_node { uint32_t index; uint32_t generation; } twl_node;
typedef struct twl_scene { uint32_t index; uint32_t generation; } twl_scene;
typedef struct twl_machine { uint32_t index; uint32_t generation; } twl_machine;
typedef struct twl_sprite { uint32_t index; uint32_t generation; } twl_sprite;
typedef struct twl_gauge { uint32_t index; uint32_t generation; } twl_gauge;

// The twl_q16 nearest to a number. A constant that is out of range does not build. A variable costs floating-point
// arithmetic, and saturates.
#define TWL_Q16(number) TWL_DETAIL_SCALED((number) * 65536.0)

// The twl_factor nearest to a number, likewise.
#define TWL_FACTOR(number) TWL_DETAIL_SCALED((number) * 134217728.0)

// Whole milliseconds as twl_ticks. A constant that is negative or over 16.5 hours does not build. Such a variable
// gives UINT32_MAX, which no advance, step or delay takes.
#define TWL_MS(ms) \
    TWL_DETAIL_CONVERT(ms, TWL_DETAIL_FITS_MS(ms), TWL_DETAIL_AS(uint32_t, ms) * 72, \
                       twl_detail_ticks_or_max(TWL_DETAIL_AS(int64_t, ms)), UINT32_MAX)

// What those three are made of.
#define TWL_DETAIL_SCALED(scaled) \
    TWL_DETAIL_CONVERT(scaled, TWL_DETAIL_FITS(scaled), TWL_DETAIL_NEAREST(scaled), twl_detail_saturated(scaled), \
                       TWL_DETAIL_BEYOND(scaled))
#define TWL_DETAIL_FITS(scaled) ((scaled) > -2147483648.5 && (scaled) < 2147483647.5)
#define TWL_DETAIL_FITS_MS(ms) (TWL_DETAIL_AS(uint64_t, TWL_DETAIL_AS(int64_t, ms)) <= UINT32_MAX / 72)
#define TWL_DETAIL_NEAREST(scaled) TWL_DETAIL_AS(int32_t, (scaled) + ((scaled) < 0 ? -0.5 : 0.5))
#define TWL_DETAIL_BEYOND(scaled) ((scaled) > 0 ? INT32_MAX : (scaled) < 0 ? INT32_MIN : 0)
#ifdef __cplusplus
#define TWL_DETAIL_AS(type, value) static_cast<type>(value)
#define TWL_INLINE constexpr
#else
#define TWL_DETAIL_AS(type, value) ((type)(value))
#define TWL_INLINE static inline
#endif
TWL_INLINE int32_t twl_detail_saturated(double scaled) {
    return TWL_DETAIL_FITS(scaled) ? TWL_DETAIL_NEAREST(scaled) : TWL_DETAIL_BEYOND(scaled);
}
TWL_INLINE uint32_t twl_detail_ticks_or_max(int64_t milliseconds) {
    return TWL_DETAIL_FITS_MS(milliseconds) ? TWL_DETAIL_AS(uint32_t, milliseconds) * 72 : UINT32_MAX;
}
#undef TWL_INLINE
#ifdef __GNUC__
// It is defined nowhere, so a program that calls it does not link.
uint16_t twl_a_constant_is_out_of_range(void);
#define TWL_DETAIL_CONVERT(x, fits, exact, safe, beyond) \
    (__builtin_constant_p(x) ? ((fits) ? (exact) : twl_a_constant_is_out_of_range()) : (safe))
#else
// Other compilers cannot tell a constant from a variable, and evaluate the argument more than once. There is no call
// here, as standard C allows none in a constant.
#define TWL_DETAIL_CONVERT(x, fits, exact, safe, beyond) ((fits) ? (exact) : (beyond))
#endif

// How many uint64_t hold an animator with these counts in its twl_capacity, and the defaults for the rest. It is a
// constant expression, and a little over what twl_animator_size gives.
#define TWL_MEMORY(channels, playbacks, steps, tracks) \
    TWL_DETAIL_WORDS( \
        8 * sizeof(void *) + 32 + TWL_DETAIL_BY_LAYOUT(8, 10) + \
        TWL_DETAIL_BY_LAYOUT(4, 6) * ((playbacks) < 16 ? 16 : (playbacks) + 1) + \
        TWL_DETAIL_BY_LAYOUT(13 * (playbacks) + 2 * (channels), \
                             14 * (playbacks) + (playbacks) / 32 + 1 + 7 * (channels) + (channels) / 32 + \
                                 ((channels) + 15) / 16 * 160) + \
        ((steps) + (tracks) > 0) * \
            (5 + 10 * (tracks) + \
             TWL_DETAIL_BY_LAYOUT(36 * (steps) + 10 * (channels) + (81 * (playbacks) + 31) / 32, \
                                  48 * (steps) + 3 * (playbacks))))

// How many more it takes for `count` of another field: TWL_MEMORY_FOR(events, 64). Count the channels for `changes`,
// `bindings` and `limits`.
#define TWL_MEMORY_FOR(field, count) TWL_DETAIL_WORDS(TWL_DETAIL_WORDS_FOR_##field(count))

// What those two are made of, in 32-bit words. Microcontrollers have the smaller layout.
#define TWL_DETAIL_WORDS(words) (((words) + 1) / 2)
#define TWL_DETAIL_WORDS_FOR_events(count) (TWL_DETAIL_BY_LAYOUT(4, 6) * (count))
#define TWL_DETAIL_WORDS_FOR_clocks(count) (TWL_DETAIL_BY_LAYOUT(16, 19) * (count))
#define TWL_DETAIL_WORDS_FOR_flags(count) (4 * (count))
#define TWL_DETAIL_WORDS_FOR_banks(count) (sizeof(void *) / 2 * (count))
#define TWL_DETAIL_WORDS_FOR_functions(count) (sizeof(void *) / 2 * (count))
#define TWL_DETAIL_WORDS_FOR_changes(count) ((count) + (count) / 32 + 1)
#define TWL_DETAIL_WORDS_FOR_bindings(count) ((4 + sizeof(void *) / 4) * (count))
#define TWL_DETAIL_WORDS_FOR_limits(count) (4 * (count))
#if (defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M') || \
    (defined(__riscv) && __riscv_xlen == 32 && !defined(__linux__))
#define TWL_DETAIL_BY_LAYOUT(microcontroller, other) (microcontroller)
#else
#define TWL_DETAIL_BY_LAYOUT(microcontroller, other) (other)
#endif

// Initialises a twl_text with a string literal.
#define TWL_TEXT(literal) {"" literal, sizeof(literal) - 1}

// For twl_set_event_mask: the bit of one twl_event_kind, and those of all.
#define TWL_EVENT_BIT(kind) (UINT32_C(1) << (kind))
#define TWL_ALL_EVENTS UINT32_MAX

// The version of this header, as twl_version gives that of the library.
#define TWL_VERSION (TWL_VERSION_MAJOR * 10000 + TWL_VERSION_MINOR * 100 + TWL_VERSION_PATCH)
