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

// The first part of this header's version.
#define TWL_VERSION_MAJOR 0

// The second part.
#define TWL_VERSION_MINOR 1

// The third part.
#define TWL_VERSION_PATCH 0

// Ticks in one second.
#define TWL_TICKS_PER_SECOND 72000

// A sixtieth of a second: one step of a physics clip.
#define TWL_TICKS_PER_STEP 1200

// The `sheet` of an image that names no file.
#define TWL_NO_SHEET 65535

// How many properties this header knows.
#define TWL_PROPERTY_COUNT 30

// In the place of a joint's index, where there is none.
#define TWL_NO_JOINT 4294967295

// Room for an event for each playback and each clock, and for at least 16, so that all can end in one advance.
#define TWL_DEFAULT_EVENT_COUNT 4294967295

// The sleep time of a main loop in which nothing is left to happen.
#define TWL_IDLE 4294967295

// The `repeat` of something endless.
#define TWL_FOREVER 4294967295

// Leaves a setting to the clip, step or effect. As a `repeat`, it is for ever if the clip loops, and otherwise none.
#define TWL_AS_AUTHORED 4294967294

// For `twl_layout_with`: the stage is shown as it is.
#define TWL_NOT_AHEAD 4294967295

// How many names a list of fallbacks may have.
#define TWL_MAX_FALLBACKS 16

// How a call went.
enum twl_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // success
    TWL_OK = 0,
    // there is no event or step to give yet
    TWL_NOTHING = 1,
    // the call was refused for a reason that has no code of its own
    TWL_REFUSED = 2,
    // a struct's size is more than this library knows: it was never set, or the program needs a later library
    TWL_STRUCT_TOO_LARGE = 9,
    // a pointer is NULL
    TWL_NULL = 10,
    // a pointer is misaligned
    TWL_MISALIGNED = 11,
    // a buffer is too small
    TWL_BUFFER_TOO_SMALL = 12,
    // a struct did not come from the function that makes it
    TWL_UNINITIALIZED = 13,
    // a number is no member of its enum
    TWL_UNKNOWN_ENUM = 14,
    // the animator, bank, clip or track has the other scalar
    TWL_WRONG_SCALAR = 15,
    // a string is not UTF-8
    TWL_NOT_UTF8 = 16,
    // a number is NaN or out of range
    TWL_OUT_OF_RANGE = 17,
    // nothing has that name or index
    TWL_NOT_FOUND = 18,
    // not a Tweenlet bank
    TWL_NOT_A_BANK = 30,
    // the bank is truncated
    TWL_BANK_TRUNCATED = 31,
    // the bank is damaged: its CRC does not match
    TWL_BANK_DAMAGED = 32,
    // the bank is in a newer format than this build reads
    TWL_BANK_NEWER = 33,
    // the bank breaks a rule of its format
    TWL_BANK_MALFORMED = 34,
    // strings and images must come first, and a track after a clip of its kind
    TWL_OUT_OF_ORDER = 35,
    // no easing has this name
    TWL_UNKNOWN_EASING = 40,
    // the easing's text is malformed
    TWL_EASING_SYNTAX = 41,
    // a cubic Bezier's x1 and x2 must be from 0 to 1
    TWL_BAD_BEZIER = 42,
    // a staircase has from 1 to 65535 steps, and at least 2 if it has no jump
    TWL_BAD_STEP_COUNT = 43,
    // stops must be two or more and in order, and a text may have 16384
    TWL_BAD_STOPS = 44,
    // a spring's stiffness, damping, mass, duration or bounce is out of range
    TWL_BAD_SPRING = 45,
    // a friction must be from 0.001 to 10000
    TWL_BAD_FLING = 46,
    // a gravity must be positive, and a restitution from 0 to under 1
    TWL_BAD_BOUNCE = 47,
    // the animator has no easing function of that number
    TWL_UNKNOWN_FUNCTION = 48,
    // a power must be above 0 and at most 1, and a damp from 0 to 1
    TWL_BAD_SMOOTHING = 49,
    // a move's speed and acceleration must be above 0, and its jerk 0 or at least a 600th of its acceleration
    TWL_BAD_MOVE = 50,
    // a counter must count at least once a second, in 1 to 32 bits
    TWL_BAD_COUNTER = 51,
    // a colour has 3, 4, 6 or 8 hexadecimal digits after its #
    TWL_BAD_COLOR_DIGITS = 52,
    // a colour is a CSS name such as lime, or starts with #, as #ff8000 does
    TWL_UNKNOWN_COLOR = 53,
    // a capacity is past its limit
    TWL_CAPACITY_TOO_LARGE = 60,
    // no room for another channel
    TWL_FULL_CHANNELS = 61,
    // no room for another playback
    TWL_FULL_PLAYBACKS = 62,
    // no room for another clock
    TWL_FULL_CLOCKS = 63,
    // no room in the pool: the capacity needs more tracks or steps
    TWL_FULL_POOL = 64,
    // no room for another bank
    TWL_FULL_BANKS = 65,
    // no room for another flag
    TWL_FULL_FLAGS = 66,
    // the capacity has no room for bindings
    TWL_FULL_BINDINGS = 67,
    // the capacity has no room for limits and resolutions
    TWL_FULL_LIMITS = 68,
    // the channel has been removed, or was never this animator's
    TWL_STALE_CHANNEL = 80,
    // the playback has ended, or was never this animator's
    TWL_STALE_PLAYBACK = 81,
    // the clock has been removed, or was never this animator's
    TWL_STALE_CLOCK = 82,
    // the main clock cannot be removed
    TWL_MAIN_CLOCK = 83,
    // the bank has not been added to the animator
    TWL_UNKNOWN_BANK = 84,
    // the clip has no such label
    TWL_UNKNOWN_LABEL = 85,
    // a speed must be from 0 to 100
    TWL_BAD_SPEED = 86,
    // a channel is held by a playback that this one may not take it from
    TWL_BUSY = 87,
    // the playback does not own the channel
    TWL_NOT_OWNER = 88,
    // the playback is still waiting for others to end
    TWL_WAITING = 89,
    // the count of channels or values is not the width of the clip or track
    TWL_WRONG_WIDTH = 90,
    // the call does not apply to this kind of playback, clip, event or easing
    TWL_UNSUPPORTED = 91,
    // another bank or state has the same CRC: change or rename one of the two
    TWL_SAME_CRC = 92,
    // the bank was opened only to be read: an animator needs it from a _load call
    TWL_BANK_ONLY_READ = 93,
    // a channel's lower limit must be below its upper one
    TWL_BAD_LIMITS = 94,
    // a channel's resolution must be above 0
    TWL_BAD_RESOLUTION = 95,
    // a clock cannot run inside itself, nor the main clock inside another
    TWL_BAD_CLOCK_PARENT = 96,
    // values can be read at most a second ahead
    TWL_TOO_FAR_AHEAD = 97,
    // the state's bank has been replaced by one that lacks its clip, or all of the clip's tracks
    TWL_CLIP_REMOVED = 98,
    // the recipe names a slot that was given no channel
    TWL_UNBOUND_SLOT = 100,
    // two tracks, goals or parallel branches would drive one channel
    TWL_SHARED_CHANNEL = 101,
    // something that takes no time cannot repeat for ever
    TWL_ENDLESS_ZERO_LENGTH = 102,
    // an endless step cannot be followed, repeated or played from its end
    TWL_ENDLESS_NOT_LAST = 103,
    // steps are nested more than 8 deep
    TWL_TOO_DEEP = 104,
    // the recipe has more than 4096 steps and goals
    TWL_TOO_MANY_STEPS = 105,
    // a tween may last 8.2 hours, a move 5, and a delay or one pass of a recipe 16.5
    TWL_TOO_LONG = 106,
    // the recipe is malformed
    TWL_INVALID_STEP = 107,
    // the pose has been removed, or was never this animator's
    TWL_STALE_POSE = 115,
    // the rig has no such joint
    TWL_UNKNOWN_JOINT = 116,
    // the snapshot is truncated or damaged
    TWL_SNAPSHOT_DAMAGED = 120,
    // the snapshot is from another build or scalar, or has other capacities
    TWL_SNAPSHOT_FOREIGN = 121,
    // no room for another node
    TWL_FULL_NODES = 140,
    // no room for another field
    TWL_FULL_FIELDS = 141,
    // no room for another scene
    TWL_FULL_SCENES = 142,
    // no room for another scene on the stack
    TWL_FULL_STACK = 143,
    // no room for another state machine
    TWL_FULL_MACHINES = 144,
    // no room for another state
    TWL_FULL_STATES = 145,
    // no room for another active state
    TWL_FULL_RUNS = 146,
    // no room for another transition rule
    TWL_FULL_RULES = 147,
    // no room for another sprite
    TWL_FULL_SPRITES = 148,
    // no room for another sprite request
    TWL_FULL_REQUESTS = 149,
    // no room for another gauge
    TWL_FULL_GAUGES = 150,
    // the node has been removed, or was never this stage's
    TWL_STALE_NODE = 160,
    // the scene has been removed, or was never this stage's
    TWL_STALE_SCENE = 161,
    // the state machine has been removed, or was never this stage's
    TWL_STALE_MACHINE = 162,
    // the sprite has been removed, or was never this stage's
    TWL_STALE_SPRITE = 163,
    // the gauge has been removed, or was never this stage's
    TWL_STALE_GAUGE = 164,
    // the animator did not come from twl_stage_init
    TWL_NOT_A_STAGE = 180,
    // there is no such node
    TWL_UNKNOWN_NODE = 181,
    // the stage has no such action
    TWL_UNKNOWN_ACTION = 182,
    // the bank has no such clip
    TWL_UNKNOWN_CLIP = 183,
    // the bank has no prefab of a name that is referred to
    TWL_UNKNOWN_PREFAB = 184,
    // the bank has no such image
    TWL_UNKNOWN_IMAGE = 185,
    // the machine has no such state
    TWL_UNKNOWN_STATE = 186,
    // the node is playing no clip
    TWL_NO_CLIP = 187,
    // a sprite's clip must be timed, last some time, and have one channel
    TWL_NOT_A_SPRITE_CLIP = 189,
    // prefabs refer to each other in a circle
    TWL_CIRCULAR_PREFAB = 190,
    // references to prefabs are nested more than 8 deep
    TWL_PREFAB_TOO_DEEP = 191,
    // a node cannot move below itself, or to another clock
    TWL_INVALID_PARENT = 192,
    // the root or the clock of a scene, modal or fader goes only with that
    TWL_SCENE_ROOT = 193,
    // the scene is in use
    TWL_SCENE_IN_USE = 194,
    // the last scene on the stack cannot be closed
    TWL_LAST_SCENE = 195,
    // there is no such modal to hide
    TWL_NO_MODAL = 196,
    // a rule is to ask the referee, and the stage has none
    TWL_NO_REFEREE = 197,
    // a gauge's range must not fall, nor its step be negative
    TWL_INVALID_RANGE = 198,
    // the gauge is read-only, or its node takes no input
    TWL_NO_INPUT = 199,
    // the sprite is at home on a clock, and has no node to be hidden with
    TWL_NO_NODE = 200,
    // the clock must run inside that of the node or scene: make that its parent
    TWL_OUTSIDE_CLOCK = 201,
    // a layout takes at most 65,535 offsets
    TWL_TOO_MANY_OFFSETS = 202,
    // a clip cannot both fade in and hold its first values
    TWL_MISFIT_FADE_HOLD = 219,
    // a cue or a group takes no duration: it lasts as long as its steps
    TWL_MISFIT_GROUP_DURATION = 220,
    // a wait, a cue or a group takes no easing, spring, fling, bounce or move: give it to the steps that move
    TWL_MISFIT_GROUP_EASING = 221,
    // a wait, a cue or a group cannot be rounded, a colour, a rotation or an angle: give that to the steps that move
    TWL_MISFIT_GROUP_STYLE = 222,
    // a step can be only one of rounded, a colour, a rotation and an angle
    TWL_MISFIT_TWO_STYLES = 223,
    // an angle's whole turn must be above 0
    TWL_MISFIT_TURN = 224,
    // a rotation must have four goals: x, y, z and w
    TWL_MISFIT_ROTATION_WIDTH = 225,
    // a rotation cannot be moved by an amount: give the rotation to turn to
    TWL_MISFIT_ROTATION_BY = 226,
    // a rotation takes an easing or a spring, but no fling, bounce or move
    TWL_MISFIT_ROTATION_THROW = 227,
    // a path may be rounded, but cannot be a colour, a rotation or an angle
    TWL_MISFIT_PATH_STYLE = 228,
    // a path takes an easing, but no spring, fling, bounce or move
    TWL_MISFIT_PATH_THROW = 229,
    // a path needs a start and then three points for each of 1 to 256 curves
    TWL_MISFIT_PATH_POINTS = 230,
    // only a path has a heading
    TWL_MISFIT_HEADING = 231,
    // only a spring, a fling, a bounce or a move takes a velocity
    TWL_MISFIT_VELOCITY = 232,
    // a spring, a fling, a bounce or a move takes no duration: it works out its own
    TWL_MISFIT_THROW_DURATION = 233,
    // an easing may have 65535 stops at most
    TWL_MISFIT_STOPS = 234,
    // only a timed clip takes a fade, and this is a recipe
    TWL_MISFIT_RECIPE_FADE = 235,
    // only a recipe takes slots, and this is a clip
    TWL_MISFIT_CLIP_SLOTS = 236,
    // a physics clip takes no fade: it keeps its own inertia
    TWL_MISFIT_PHYSICS_FADE = 237,
    // a physics clip takes no repeat or yoyo: its keys say where it loops
    TWL_MISFIT_PHYSICS_REPEAT = 238,
    // a physics clip cannot be reversed
    TWL_MISFIT_PHYSICS_REVERSE = 239,
    // only a timed clip can be played in phase
    TWL_MISFIT_PHASE = 240,
    // a state cannot be played after or with other playbacks: apply states in turn
    TWL_MISFIT_STATE_LEADERS = 241,
    // a state takes no keep: its machine reports how it ended
    TWL_MISFIT_STATE_KEEP = 242,
    // a state takes no clock but its machine's: make the machine on that clock
    TWL_MISFIT_STATE_CLOCK = 243,
    // a node's clip takes no clock but the node's
    TWL_MISFIT_NODE_CLOCK = 244,
    // a node's clip cannot be played after or with the clip that it replaces
    TWL_MISFIT_NODE_LEADER = 245,
    // only steps in parallel take a gap
    TWL_MISFIT_GAP = 246,
    // only a step of one goal takes a velocity: give one to each of several goals
    TWL_MISFIT_GOAL_VELOCITY = 247,
    // only a timed clip plays on a pose
    TWL_MISFIT_POSE_PHYSICS = 248,
    // a blend has from 1 to 16 clips
    TWL_MISFIT_BLEND_COUNT = 249,
    // the positions of a blend's clips must rise
    TWL_MISFIT_BLEND_ORDER = 250,
    // a blend's clips must be of one bank
    TWL_MISFIT_BLEND_BANKS = 251,
    // a mask must have a weight for each joint
    TWL_MISFIT_MASK_LENGTH = 252,
    // a mask's weights must be from 0 to 1
    TWL_MISFIT_MASK_WEIGHT = 253,
    // the pose was given no joint for root motion
    TWL_MISFIT_NO_ROOT_MOTION = 254,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_status twl_status;
#else
typedef uint32_t twl_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The number type of an animator or a bank.
enum twl_scalar
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // `float`.
    TWL_SCALAR_F32 = 0,
    // `twl_q16`.
    TWL_SCALAR_Q16 = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_scalar twl_scalar;
#else
typedef uint32_t twl_scalar;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a clip's tracks move.
enum twl_clip_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // As pure functions of time. Its times are in ticks.
    TWL_CLIP_TIMED = 0,
    // With inertia. Its times are in steps of a sixtieth of a second.
    TWL_CLIP_PHYSICS = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_clip_kind twl_clip_kind;
#else
typedef uint32_t twl_clip_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a track's values mean.
enum twl_value_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    TWL_VALUE_NUMBER = 0,
    TWL_VALUE_VECTOR = 1,
    // Red, green, blue and perhaps alpha, each from 0 to 1.
    TWL_VALUE_COLOR = 2,
    // A unit quaternion: x, y, z, w.
    TWL_VALUE_ROTATION = 3,
    // 0 or 1.
    TWL_VALUE_BOOL = 4,
    // The index of one of the bank's strings.
    TWL_VALUE_STRING = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_value_kind twl_value_kind;
#else
typedef uint32_t twl_value_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an animator needs next.
enum twl_wake_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Something is moving.
    TWL_WAKE_NEXT_FRAME = 0,
    // No value can be seen to change, and no event comes, for a while.
    TWL_WAKE_AFTER = 1,
    // Nothing happens until the next call.
    TWL_WAKE_IDLE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_wake_kind twl_wake_kind;
#else
typedef uint32_t twl_wake_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The stage that a playback is at.
enum twl_playback_state
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It runs with its clock, though it may be waiting, delayed or at rest.
    TWL_PLAYBACK_PLAYING = 0,
    TWL_PLAYBACK_PAUSED = 1,
    // It reached its end, and was kept.
    TWL_PLAYBACK_COMPLETED = 2,
    // It ended early, and was kept.
    TWL_PLAYBACK_CANCELLED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_playback_state twl_playback_state;
#else
typedef uint32_t twl_playback_state;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a playback ended early.
enum twl_cancel_reason
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It did not.
    TWL_REASON_NONE = 0,
    // `twl_cancel` was called.
    TWL_REASON_CANCELLED = 1,
    // `twl_stop` was called.
    TWL_REASON_STOPPED = 2,
    // Another playback took its channels.
    TWL_REASON_REPLACED = 3,
    // The caller wrote one of its channels, or the variable bound to one.
    TWL_REASON_OVERWRITTEN = 4,
    // The variable bound to one of its channels is gone.
    TWL_REASON_UNAVAILABLE = 5,
    TWL_REASON_CHANNEL_REMOVED = 6,
    // Its clock was cleared or removed.
    TWL_REASON_CLOCK_CLEARED = 7,
    TWL_REASON_BANK_REMOVED = 8,
    // Its wait ended, but it could not have its channels.
    TWL_REASON_REFUSED = 9,
    // A playback that it waited for was cancelled.
    TWL_REASON_LEADER_CANCELLED = 10,
    // Its bank was replaced by one that has no clip of that name and kind, or none of the clip's tracks.
    TWL_REASON_CLIP_REMOVED = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_cancel_reason twl_cancel_reason;
#else
typedef uint32_t twl_cancel_reason;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a node draws in its rectangle.
enum twl_picture
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    TWL_PICTURE_NONE = 0,
    // Its tint.
    TWL_PICTURE_SOLID = 1,
    // Its `image`.
    TWL_PICTURE_IMAGE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_picture twl_picture;
#else
typedef uint32_t twl_picture;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a scene is being used for.
enum twl_scene_state
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It is frozen and not drawn, though it may be on the stack.
    TWL_SCENE_HIDDEN = 0,
    TWL_SCENE_SHOWN = 1,
    // It is an open modal.
    TWL_SCENE_MODAL = 2,
    // It is a modal that has been hidden, and is fading out.
    TWL_SCENE_FADING = 3,
    // It is the fader that is covering the screen, or has.
    TWL_SCENE_COVERING = 4,
    // It is a fader that has been released.
    TWL_SCENE_REVEALING = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_scene_state twl_scene_state;
#else
typedef uint32_t twl_scene_state;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a new state does about one that is active.
enum twl_transition
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The new one is refused, and nothing stops.
    TWL_TRANSITION_BLOCK = 0,
    // Both play. The new one takes the channels that they share.
    TWL_TRANSITION_COEXIST = 1,
    // The active one stops where it is.
    TWL_TRANSITION_REPLACE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_transition twl_transition;
#else
typedef uint32_t twl_transition;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What became of a request.
enum twl_request_outcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The clip has joined the queue, at its first frame.
    TWL_REQUEST_QUEUED = 0,
    // It was in the queue. It goes on, for the longer of the two lifetimes.
    TWL_REQUEST_EXTENDED = 1,
    // Another clip has that priority and stays, or the lifetime was zero.
    TWL_REQUEST_IGNORED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_request_outcome twl_request_outcome;
#else
typedef uint32_t twl_request_outcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a stage's event tells of.
enum twl_stage_event_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // An action removed the `node`, and those below it.
    TWL_STAGE_NODE_REMOVED = 0,
    // An action of the `node`'s clip named a node, a clip, a label, a prefab or a scene that is not there.
    TWL_STAGE_ACTION_FAILED = 1,
    // The fader in `scene` has covered the screen.
    TWL_STAGE_COVERED = 2,
    // The fader in `scene` has ended, and is gone.
    TWL_STAGE_REVEALED = 3,
    TWL_STAGE_SCENE_SHOWN = 4,
    TWL_STAGE_SCENE_HIDDEN = 5,
    TWL_STAGE_MODAL_SHOWN = 6,
    // The modal in `scene` has been hidden, or removed by a change of scene.
    TWL_STAGE_MODAL_HIDDEN = 7,
    // The `machine`'s `state` has played to its end, or was stopped by name.
    TWL_STAGE_STATE_ENDED = 8,
    // The `machine`'s `state` was replaced, lost its channels, or could not start when its turn came.
    TWL_STAGE_STATE_CANCELLED = 9,
    // The `gauge` has a new logical `value`, from this `source`. A tween reports sixty times a second, and at its end.
    TWL_STAGE_GAUGE_CHANGED = 10,
    // The user has let go of the `gauge`, at this `value`.
    TWL_STAGE_GAUGE_COMMITTED = 11,
    // An action made the `node`, a copy of a prefab.
    TWL_STAGE_SPAWNED = 12,
    // There was no room for what an action of the `node`'s clip was to make, so it did nothing.
    TWL_STAGE_NO_ROOM = 13,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_stage_event_kind twl_stage_event_kind;
#else
typedef uint32_t twl_stage_event_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where a change of a gauge came from.
enum twl_gauge_source
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A write, a tween, or a change of range.
    TWL_SOURCE_PROGRAM = 0,
    // `twl_input_gauge`.
    TWL_SOURCE_USER = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_gauge_source twl_gauge_source;
#else
typedef uint32_t twl_gauge_source;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which member of an argument's value holds it.
enum twl_argument_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    TWL_ARGUMENT_NUMBER = 0,
    TWL_ARGUMENT_BOOL = 1,
    TWL_ARGUMENT_TEXT = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_argument_kind twl_argument_kind;
#else
typedef uint32_t twl_argument_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A named easing curve.
enum twl_curve
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    TWL_LINEAR = 0,
    TWL_IN_QUAD = 1,
    TWL_OUT_QUAD = 2,
    TWL_IN_OUT_QUAD = 3,
    TWL_IN_CUBIC = 4,
    TWL_OUT_CUBIC = 5,
    TWL_IN_OUT_CUBIC = 6,
    TWL_IN_QUART = 7,
    TWL_OUT_QUART = 8,
    TWL_IN_OUT_QUART = 9,
    TWL_IN_QUINT = 10,
    TWL_OUT_QUINT = 11,
    TWL_IN_OUT_QUINT = 12,
    TWL_IN_SINE = 13,
    TWL_OUT_SINE = 14,
    TWL_IN_OUT_SINE = 15,
    TWL_IN_EXPO = 16,
    TWL_OUT_EXPO = 17,
    TWL_IN_OUT_EXPO = 18,
    TWL_IN_CIRC = 19,
    TWL_OUT_CIRC = 20,
    TWL_IN_OUT_CIRC = 21,
    TWL_IN_BACK = 22,
    TWL_OUT_BACK = 23,
    TWL_IN_OUT_BACK = 24,
    TWL_IN_ELASTIC = 25,
    TWL_OUT_ELASTIC = 26,
    TWL_IN_OUT_ELASTIC = 27,
    TWL_IN_BOUNCE = 28,
    TWL_OUT_BOUNCE = 29,
    TWL_IN_OUT_BOUNCE = 30,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_curve twl_curve;
#else
typedef uint32_t twl_curve;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The order in which a sprite clip shows its frames.
enum twl_direction
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    TWL_DIRECTION_FORWARD = 0,
    TWL_DIRECTION_REVERSE = 1,
    // 0 1 2 3 2 1, and then 0 if it does not loop.
    TWL_DIRECTION_PING_PONG = 2,
    // 3 2 1 0 1 2, and then 3 if it does not loop.
    TWL_DIRECTION_PING_PONG_REVERSE = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_direction twl_direction;
#else
typedef uint32_t twl_direction;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a `twl_easing` is, and so what its fields mean.
enum twl_easing_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // `code` is a `twl_curve`.
    TWL_EASING_CURVE = 0,
    // `numbers` are x1, y1, x2 and y2.
    TWL_EASING_BEZIER = 1,
    // `count` steps, and `code` is a `twl_jump`.
    TWL_EASING_STEPS = 2,
    // `count` `stops`.
    TWL_EASING_STOPS = 3,
    // `code` is the number given to `twl_set_function`.
    TWL_EASING_FUNCTION = 4,
    // `numbers` are the stiffness, damping and mass.
    TWL_EASING_SPRING = 5,
    // `code` is the duration, and `numbers[0]` the bounce.
    TWL_EASING_SPRING_DURATION = 6,
    // `numbers[0]` is the friction.
    TWL_EASING_FLING = 7,
    // `numbers` are the gravity and restitution.
    TWL_EASING_BOUNCE = 8,
    // `numbers` are the speed, the acceleration and the jerk, which may be 0 for none.
    TWL_EASING_MOVE = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_easing_kind twl_easing_kind;
#else
typedef uint32_t twl_easing_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an effect does, and so which of its fields are read.
enum twl_effect_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Takes `alpha` from 0 to 1.
    TWL_EFFECT_FADE_IN = 0,
    // Takes `alpha` to 0.
    TWL_EFFECT_FADE_OUT = 1,
    // Takes `x` and `y` from 0 to 1.
    TWL_EFFECT_SCALE_IN = 2,
    // Takes `x` and `y` to 0.
    TWL_EFFECT_SCALE_OUT = 3,
    // Takes `x` and `y` from the `offset` to 0.
    TWL_EFFECT_SLIDE_IN = 4,
    // Takes `x` and `y` to the `offset`.
    TWL_EFFECT_SLIDE_OUT = 5,
    // Beats three times, with `x` and `y` out to 1.05 and `alpha` to 0.3.
    TWL_EFFECT_PULSE = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_effect_kind twl_effect_kind;
#else
typedef uint32_t twl_effect_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an event tells of.
enum twl_event_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The start delay is over.
    TWL_EVENT_STARTED = 0,
    // A step with a `tag` ended a pass.
    TWL_EVENT_STEP_ENDED = 1,
    // `count` new passes began.
    TWL_EVENT_LOOPED = 2,
    // A recipe reached the cue with this `tag`.
    TWL_EVENT_CUE = 3,
    // A timed clip reached a cue, which `twl_event_name` names.
    TWL_EVENT_CLIP_CUE = 4,
    // A physics key arrived with an action: see `twl_event_name` and `twl_event_action`.
    TWL_EVENT_ACTION = 5,
    // Every track of a physics clip has come to rest. A goto wakes it.
    TWL_EVENT_RESTED = 6,
    // The playback reached its end, or was finished.
    TWL_EVENT_COMPLETED = 7,
    // The playback ended early, for this `reason`.
    TWL_EVENT_CANCELLED = 8,
    // The last playback on this `clock` ended.
    TWL_EVENT_IDLE = 9,
    // Something happened on a stage, which `twl_event_stage` tells.
    TWL_EVENT_STAGE = 10,
    // The queue was full, and `count` events were lost. It comes before those that were kept. The endings of
    // playbacks and of a stage's states are lost only when nothing else is left to give way.
    TWL_EVENT_DROPPED = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_event_kind twl_event_kind;
#else
typedef uint32_t twl_event_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a modal leaves.
enum twl_exit
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It stops, and fades out over a sixth of a second.
    TWL_EXIT_FADE = 0,
    TWL_EXIT_AT_ONCE = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_exit twl_exit;
#else
typedef uint32_t twl_exit;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What covers the screen while the scene changes.
enum twl_fader_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The outgoing scene's fader, or else the stage's default, or else the built-in one.
    TWL_FADER_DEFAULT = 0,
    // Nothing: the scene changes at once.
    TWL_FADER_NONE = 1,
    // A black sheet of the screen's size, which fades in and out.
    TWL_FADER_BUILT_IN = 2,
    // That sheet, playing the `clip`, which is released at its label "hide fader".
    TWL_FADER_CLIP = 3,
    // The `prefab`, whose keys run "faderShoot" when it has covered the screen and "faderEnd" when it has ended.
    TWL_FADER_PREFAB = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_fader_kind twl_fader_kind;
#else
typedef uint32_t twl_fader_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a user does to a gauge. Each cancels its tween, and snaps the bar to the logical value.
enum twl_gauge_input
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    TWL_INPUT_PRESS = 0,
    // A drag or a key gives it a value.
    TWL_INPUT_MOVE = 1,
    TWL_INPUT_RELEASE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_gauge_input twl_gauge_input;
#else
typedef uint32_t twl_gauge_input;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One of a gauge's two values.
enum twl_gauge_side
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The real value, snapped and clamped. The displayed one goes with it.
    TWL_GAUGE_LOGICAL = 0,
    // What the bar shows, clamped but not snapped. It moves alone, with no events.
    TWL_GAUGE_DISPLAYED = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_gauge_side twl_gauge_side;
#else
typedef uint32_t twl_gauge_side;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which ends of a motion a goal gives. The others come from the channel's value when the step begins.
enum twl_goal_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    TWL_GOAL_TO = 0,
    TWL_GOAL_FROM = 1,
    TWL_GOAL_FROM_TO = 2,
    // `to` is added to the channel's value.
    TWL_GOAL_BY = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_goal_kind twl_goal_kind;
#else
typedef uint32_t twl_goal_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which field of a `twl_home` counts.
enum twl_home_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    TWL_HOME_CLOCK = 0,
    TWL_HOME_NODE = 1,
    TWL_HOME_SCENE = 2,
    // The node, and the clock.
    TWL_HOME_NODE_ON = 3,
    // The scene, and the clock.
    TWL_HOME_SCENE_ON = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_home_kind twl_home_kind;
#else
typedef uint32_t twl_home_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// At which ends a staircase jumps, as in CSS `steps()`.
enum twl_jump
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    TWL_JUMP_START = 0,
    TWL_JUMP_END = 1,
    TWL_JUMP_NONE = 2,
    TWL_JUMP_BOTH = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_jump twl_jump;
#else
typedef uint32_t twl_jump;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a value moves towards a physics key.
enum twl_mode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Pulled by the clip's smoothing. It need not get there in time.
    TWL_MODE_SMOOTH = 0,
    // At the steady velocity that gets there in time.
    TWL_MODE_LINEAR = 1,
    // Not at all, until the key arrives.
    TWL_MODE_DISCRETE = 2,
    // Falling towards higher values, and bouncing off the key's.
    TWL_MODE_BOUNCE_BOTTOM = 3,
    // Falling towards lower values, and bouncing off the key's.
    TWL_MODE_BOUNCE_TOP = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_mode twl_mode;
#else
typedef uint32_t twl_mode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How states that are applied in one call play.
enum twl_order
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Each starts at the instant that the one before ends.
    TWL_ORDER_IN_TURN = 0,
    TWL_ORDER_TOGETHER = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_order twl_order;
#else
typedef uint32_t twl_order;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a new playback does about a channel that another owns. Whatever the policy, it is refused if the other
// has a higher priority or has locked the channel.
enum twl_policy
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Cancels the other whole. For a state it is `TWL_POLICY_TAKE_OVER`.
    TWL_POLICY_REPLACE = 0,
    // Takes that channel only. The other goes on, unless it is left with none.
    TWL_POLICY_TAKE_OVER = 1,
    // Is refused.
    TWL_POLICY_REJECT = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_policy twl_policy;
#else
typedef uint32_t twl_policy;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Something about a node that can be set and animated. Angles are radians, clockwise with y pointing down.
enum twl_property
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Where its pivot lies across its parent.
    TWL_PROPERTY_X = 0,
    // Where its pivot lies down its parent.
    TWL_PROPERTY_Y = 1,
    // Its angle.
    TWL_PROPERTY_ROTATION = 2,
    // Its scale along its own x. The default is 1.
    TWL_PROPERTY_SCALE_X = 3,
    // Its scale along its own y. The default is 1.
    TWL_PROPERTY_SCALE_Y = 4,
    // How far its y axis leans towards x.
    TWL_PROPERTY_SKEW_X = 5,
    // How far its x axis leans towards y.
    TWL_PROPERTY_SKEW_Y = 6,
    // The x of the point that it turns and scales about.
    TWL_PROPERTY_PIVOT_X = 7,
    // The y of that point.
    TWL_PROPERTY_PIVOT_Y = 8,
    // Its opacity, which multiplies down the tree. The default is 1.
    TWL_PROPERTY_ALPHA = 9,
    // Whether it and all below it show, as they do by default. Hidden nodes still play.
    TWL_PROPERTY_VISIBLE = 10,
    // Whether it and all below it take input, as they do by default.
    TWL_PROPERTY_ENABLED = 11,
    // Its picture: an index into its bank's strings, -1 (the default) for none, or -2 for a plain rectangle.
    TWL_PROPERTY_IMAGE = 12,
    // The red that multiplies its own picture, from 0 to the default, 255.
    TWL_PROPERTY_TINT_RED = 13,
    // The same for green.
    TWL_PROPERTY_TINT_GREEN = 14,
    // The same for blue.
    TWL_PROPERTY_TINT_BLUE = 15,
    // The width of its rectangle. If both this and the height are 0, it has the size of its picture.
    TWL_PROPERTY_WIDTH = 16,
    // The height of its rectangle.
    TWL_PROPERTY_HEIGHT = 17,
    // Where its origin lies across its rectangle: 0 at the left, 1 at the right.
    TWL_PROPERTY_ANCHOR_X = 18,
    // Where its origin lies down its rectangle.
    TWL_PROPERTY_ANCHOR_Y = 19,
    // What is added to its x sixty times a second.
    TWL_PROPERTY_SPEED_X = 20,
    // The same for y.
    TWL_PROPERTY_SPEED_Y = 21,
    // The same for its angle.
    TWL_PROPERTY_SPEED_ROTATION = 22,
    // A shift along the world's x. Like the other offsets it moves drawing and input, and not the logical position.
    TWL_PROPERTY_OFFSET_X = 23,
    // A shift along the world's y.
    TWL_PROPERTY_OFFSET_Y = 24,
    // An angle that is added for drawing.
    TWL_PROPERTY_OFFSET_ROTATION = 25,
    // A factor on its x scale for drawing. The default is 1.
    TWL_PROPERTY_OFFSET_SCALE_X = 26,
    // A factor on its y scale for drawing. The default is 1.
    TWL_PROPERTY_OFFSET_SCALE_Y = 27,
    // A factor on its opacity. The default is 1.
    TWL_PROPERTY_OFFSET_ALPHA = 28,
    // Whether all below it show, and are hit, only within its bounds.
    TWL_PROPERTY_CLIP_CHILDREN = 29,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_property twl_property;
#else
typedef uint32_t twl_property;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a value moves from a timed key to the next, and so which of the key's fields are read.
enum twl_shape
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // In a straight line, or for a rotation along the shorter arc, at the pace of the `easing`.
    TWL_SHAPE_EASED = 0,
    // It stays until the next key.
    TWL_SHAPE_HOLD = 1,
    // Along a cubic. `controls` has each component's tangent at this key, and then each one's at the next. A
    // tangent is the slope times the time between the keys.
    TWL_SHAPE_HERMITE = 2,
    // Along a cubic Bezier. `controls` has four numbers for each component: the time and value of the first
    // handle, then of the second. The times are shares of the time between the keys.
    TWL_SHAPE_BEZIER = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_shape twl_shape;
#else
typedef uint32_t twl_shape;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether a playback starts paused.
enum twl_start
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Only if it is a clip that says so.
    TWL_START_AS_AUTHORED = 0,
    TWL_START_PLAYING = 1,
    TWL_START_PAUSED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_start twl_start;
#else
typedef uint32_t twl_start;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a step does, and so which of its fields are read.
enum twl_step_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Moves to its `goal`.
    TWL_STEP_ONE = 0,
    // Moves to `count` `goals` together.
    TWL_STEP_ALL = 1,
    // Moves `x` and `y` along `count` `points`.
    TWL_STEP_PATH = 2,
    TWL_STEP_WAIT = 3,
    // Raises `TWL_EVENT_CUE` with its `tag`.
    TWL_STEP_CUE = 4,
    // Plays `count` `steps` one after another.
    TWL_STEP_SEQUENCE = 5,
    // Plays `count` `steps` together, each starting `gap` after the one before.
    TWL_STEP_PARALLEL = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_step_kind twl_step_kind;
#else
typedef uint32_t twl_step_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where `twl_stop` leaves the channels.
enum twl_stop_at
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Where they are.
    TWL_STOP_AT_CURRENT = 0,
    // At their values for time 0.
    TWL_STOP_AT_START = 1,
    // Where `twl_finish` would.
    TWL_STOP_AT_END = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_stop_at twl_stop_at;
#else
typedef uint32_t twl_stop_at;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What kind of values a step moves.
enum twl_style
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    TWL_STYLE_PLAIN = 0,
    // Rounded to whole numbers, halves going up.
    TWL_STYLE_ROUNDED = 1,
    // Clamped to 0..1.
    TWL_STYLE_COLOR = 2,
    // Four goals for a unit quaternion (x, y, z, w), which turns along the shorter arc.
    TWL_STYLE_ROTATION = 3,
    // Angles that go the short way round, given the step's `turn`.
    TWL_STYLE_ANGLE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum twl_style twl_style;
#else
typedef uint32_t twl_style;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Plays clips and recipes on channels. It lives in its caller's buffer, and needs no destroying.
typedef struct twl_animator twl_animator;

// A duration, in 72,000ths of a second. That is exact for milliseconds and the usual frame rates.
typedef uint32_t twl_ticks;

// Turns a wrapping 32-bit counter into steps, and loses no time to rounding.
typedef struct twl_ticker {
    uint64_t opaque[4];
} twl_ticker;

// Keeps a time for tests and offline rendering.
typedef struct twl_manual_ticker {
    // The time, in ticks. It is only to be read.
    uint64_t now;
    uint64_t opaque[3];
} twl_manual_ticker;

// The same with an opacity.
typedef struct twl_rgba_f32 {
    float red;
    float green;
    float blue;
    float alpha;
} twl_rgba_f32;

// The same with an opacity.
typedef struct twl_rgba_q16 {
    twl_q16 red;
    twl_q16 green;
    twl_q16 blue;
    twl_q16 alpha;
} twl_rgba_q16;

// A colour's components, from 0 to 1.
typedef struct twl_rgb_f32 {
    float red;
    float green;
    float blue;
} twl_rgb_f32;

// A colour's components, from 0 to 1.
typedef struct twl_rgb_q16 {
    twl_q16 red;
    twl_q16 green;
    twl_q16 blue;
} twl_rgb_q16;

// A point, or a stop of an easing: its input and its output.
typedef struct twl_point_f32 {
    float x;
    float y;
} twl_point_f32;

// How a step gets to its goals. All zeroes is linear. Its faults are found when it is used.
typedef struct twl_easing_f32 {
    // A `twl_easing_kind`.
    uint32_t kind;
    uint32_t code;
    float numbers[4];
    const struct twl_point_f32 *stops;
    size_t count;
} twl_easing_f32;

// A point, or a stop of an easing: its input and its output.
typedef struct twl_point_q16 {
    twl_q16 x;
    twl_q16 y;
} twl_point_q16;

// How a step gets to its goals. All zeroes is linear. Its faults are found when it is used.
typedef struct twl_easing_q16 {
    // A `twl_easing_kind`.
    uint32_t kind;
    uint32_t code;
    twl_q16 numbers[4];
    const struct twl_point_q16 *stops;
    size_t count;
} twl_easing_q16;

// A coefficient from -16 to just under 16, with 27 fraction bits whatever the scalar. Make one with `TWL_FACTOR`.
typedef int32_t twl_factor;

// How a physics clip's smooth keys pull.
typedef struct twl_smoothing {
    // The share of the distance to the key that the velocity gains on each step: above 0, and at most 1.
    twl_factor power;
    // The share of the velocity that is then kept, from 0 to 1.
    twl_factor damp;
} twl_smoothing;

// A number on its way along a named curve, with no animator. You fill it in, and may change any field at any time.
typedef struct twl_tween_value_f32 {
    float from;
    float to;
    twl_ticks duration;
    // A `twl_curve`.
    uint32_t curve;
    // It stops at `duration`.
    twl_ticks elapsed;
} twl_tween_value_f32;

// A number on its way along a named curve, with no animator. You fill it in, and may change any field at any time.
typedef struct twl_tween_value_q16 {
    twl_q16 from;
    twl_q16 to;
    twl_ticks duration;
    // A `twl_curve`.
    uint32_t curve;
    // It stops at `duration`.
    twl_ticks elapsed;
} twl_tween_value_q16;

// A number that springs to a goal, with no animator. Start it as `{.value = x}`, which is at rest.
typedef struct twl_spring_value_f32 {
    // Writing another number here stops it there.
    float value;
    // It is only to be read.
    bool is_moving;
    uint64_t opaque[6];
} twl_spring_value_f32;

// A number that springs to a goal, with no animator. Start it as `{.value = x}`, which is at rest.
typedef struct twl_spring_value_q16 {
    // Writing another number here stops it there.
    twl_q16 value;
    // It is only to be read.
    bool is_moving;
    uint64_t opaque[6];
} twl_spring_value_q16;

// A checked view of a bank's bytes.
typedef struct twl_bank {
    uint32_t clip_count;
    uint32_t string_count;
    uint32_t image_count;
    uint32_t prefab_count;
    uint64_t opaque[8];
} twl_bank;

// UTF-8 that need not end in a NUL, as a bank holds it. Print it with "%.*s", and make one with `TWL_TEXT`.
typedef struct twl_text {
    const char *start;
    size_t length;
} twl_text;

// A view of tracks that play together.
typedef struct twl_clip {
    struct twl_text name;
    twl_clip_kind kind;
    // The length of one pass of a timed clip.
    twl_ticks duration;
    // How long a playback waits before it starts.
    uint32_t delay;
    // How many channels it plays on: one for each component of each track.
    uint32_t width;
    uint32_t track_count;
    uint32_t label_count;
    uint32_t cue_count;
    // How the smooth keys of a physics clip pull.
    struct twl_smoothing smoothing;
    // Its rank in a sprite's queue.
    int16_t priority;
    bool starts_paused;
    // Whether a playback is endless, unless it is given a number of repeats.
    bool loops;
    uint64_t opaque[14];
} twl_clip;

// A named instant: a label to jump to, or a cue that is announced as it passes.
typedef struct twl_mark {
    struct twl_text name;
    uint32_t time;
} twl_mark;

// A view of one animated property of a clip.
typedef struct twl_track {
    struct twl_text name;
    twl_value_kind kind;
    // How many components a value has.
    uint32_t width;
    // Where those start among the clip's channels.
    uint32_t first_channel;
    uint64_t opaque[16];
} twl_track;

// A view of a named call in a bank.
typedef struct twl_action {
    struct twl_text name;
    uint32_t argument_count;
    uint64_t opaque[8];
} twl_action;

// The value of an argument.
typedef union twl_argument_value_f32 {
    float number;
    // 0 or 1.
    uint8_t boolean;
    struct twl_text text;
} twl_argument_value_f32;

// An argument of an action.
typedef struct twl_argument_f32 {
    // A `twl_argument_kind`.
    uint32_t kind;
    union twl_argument_value_f32 value;
} twl_argument_f32;

// The value of an argument.
typedef union twl_argument_value_q16 {
    twl_q16 number;
    // 0 or 1.
    uint8_t boolean;
    struct twl_text text;
} twl_argument_value_q16;

// An argument of an action.
typedef struct twl_argument_q16 {
    // A `twl_argument_kind`.
    uint32_t kind;
    union twl_argument_value_q16 value;
} twl_argument_q16;

// The lengths of the arrays that a track's keys are copied to.
typedef struct twl_key_counts {
    size_t keys;
    // The values, controls and stops of timed keys.
    size_t numbers;
    // The arguments of physics keys' actions.
    size_t arguments;
} twl_key_counts;

// A key of a timed track. With only a time and values, it is linear.
typedef struct twl_timed_key_f32 {
    twl_ticks time;
    // A `twl_shape`.
    uint32_t shape;
    // As many as the track is wide.
    const float *values;
    const float *controls;
    struct twl_easing_f32 easing;
} twl_timed_key_f32;

// A key of a timed track. With only a time and values, it is linear.
typedef struct twl_timed_key_q16 {
    twl_ticks time;
    // A `twl_shape`.
    uint32_t shape;
    // As many as the track is wide.
    const twl_q16 *values;
    const twl_q16 *controls;
    struct twl_easing_q16 easing;
} twl_timed_key_q16;

// A key of a physics track. Its times are in steps. With only a time and a value, it is smooth.
typedef struct twl_physics_key_f32 {
    uint32_t time;
    float value;
    // A `twl_mode`.
    uint32_t mode;
    // What a bounce's velocity gains on each step.
    twl_factor gravity;
    // What it is multiplied by on contact: negative, for a bounce.
    twl_factor rebound;
    // If `has_jump`, what the track's clock is set to on leaving.
    int32_t jump;
    // If `has_speed`, the velocity on leaving, in units a step.
    float speed;
    // If `has_shift`, the clock is shifted on leaving by a random number of steps between 0 and this.
    int32_t shift;
    uint8_t has_jump;
    uint8_t has_speed;
    uint8_t has_shift;
    // Unless all zeroes, the name of the call to make on leaving.
    struct twl_text action;
    const struct twl_argument_f32 *arguments;
    size_t argument_count;
} twl_physics_key_f32;

// A key of a physics track. Its times are in steps. With only a time and a value, it is smooth.
typedef struct twl_physics_key_q16 {
    uint32_t time;
    twl_q16 value;
    // A `twl_mode`.
    uint32_t mode;
    // What a bounce's velocity gains on each step.
    twl_factor gravity;
    // What it is multiplied by on contact: negative, for a bounce.
    twl_factor rebound;
    // If `has_jump`, what the track's clock is set to on leaving.
    int32_t jump;
    // If `has_speed`, the velocity on leaving, in units a step.
    twl_q16 speed;
    // If `has_shift`, the clock is shifted on leaving by a random number of steps between 0 and this.
    int32_t shift;
    uint8_t has_jump;
    uint8_t has_speed;
    uint8_t has_shift;
    // Unless all zeroes, the name of the call to make on leaving.
    struct twl_text action;
    const struct twl_argument_q16 *arguments;
    size_t argument_count;
} twl_physics_key_q16;

// How far a timed clip has played, with no animator. Start it as all zeroes. Its fields are only to be read.
typedef struct twl_clip_cursor {
    // Within the clip's present pass.
    twl_ticks time;
    // How much of the clip's delay has passed.
    twl_ticks waited;
    // Whether it has reached the end, which it never does if the clip loops.
    bool is_resting;
} twl_clip_cursor;

// Where a physics track has got to. Its fields are only to be read.
typedef struct twl_motion_f32 {
    float value;
    // The track's own clock, in steps.
    int32_t time;
    // Whether it is past its last key and has stopped. Only a jump wakes it.
    bool is_resting;
    // Whether a key with an action arrived in the latest step.
    bool has_action;
    uint64_t opaque[24];
} twl_motion_f32;

// Where a physics track has got to. Its fields are only to be read.
typedef struct twl_motion_q16 {
    twl_q16 value;
    // The track's own clock, in steps.
    int32_t time;
    // Whether it is past its last key and has stopped. Only a jump wakes it.
    bool is_resting;
    // Whether a key with an action arrived in the latest step.
    bool has_action;
    uint64_t opaque[24];
} twl_motion_q16;

// Writes a bank into its caller's buffer. Use no more than one copy of it.
typedef struct twl_writer {
    // After `TWL_BUFFER_TOO_SMALL`, the size that would have held the bank up to and including that call.
    size_t needed;
    uint64_t opaque[16];
} twl_writer;

// Everything about a clip but its tracks. Start from `twl_clip_draft_defaults`.
typedef struct twl_clip_draft {
    uint32_t size;
    // A `twl_clip_kind`, which sets the unit of the delay and of the marks' times.
    uint32_t kind;
    // A timed clip is made longer than this if a key, label or cue lies past it.
    twl_ticks duration;
    uint32_t delay;
    // For a physics clip.
    struct twl_smoothing smoothing;
    // Its rank in a sprite's queue.
    int16_t priority;
    // Unless 0, playbacks start paused.
    uint8_t starts_paused;
    // Unless 0, playbacks of a timed clip are endless by default.
    uint8_t loops;
    const struct twl_mark *labels;
    size_t label_count;
    // For a timed clip, in order of time.
    const struct twl_mark *cues;
    size_t cue_count;
} twl_clip_draft;

// The place and size of a picture, in pixels. A bank holds no pixels.
typedef struct twl_image {
    // Its name, as an index into the bank's strings.
    uint16_t name;
    // The name of the file that holds it, likewise, or `TWL_NO_SHEET`.
    uint16_t sheet;
    // Its x, y, width and height in that file.
    uint16_t frame[4];
    // Where the frame lies in the picture as it was before its empty edges were trimmed.
    int16_t offset[2];
    // The width and height before that.
    uint16_t size[2];
} twl_image;

// A sprite clip to write. Start from `twl_sprite_frames`.
typedef struct twl_sprite_draft_f32 {
    uint32_t size;
    // A `twl_direction`.
    uint32_t direction;
    // Indices into the bank's strings.
    const float *images;
    size_t image_count;
    // One for each image, or one for all.
    const twl_ticks *frame_times;
    size_t frame_time_count;
    // Its rank in a sprite's queue.
    int16_t priority;
    // If 0, it holds its last picture.
    uint8_t loops;
} twl_sprite_draft_f32;

// A sprite clip to write. Start from `twl_sprite_frames`.
typedef struct twl_sprite_draft_q16 {
    uint32_t size;
    // A `twl_direction`.
    uint32_t direction;
    // Indices into the bank's strings.
    const twl_q16 *images;
    size_t image_count;
    // One for each image, or one for all.
    const twl_ticks *frame_times;
    size_t frame_time_count;
    // Its rank in a sprite's queue.
    int16_t priority;
    // If 0, it holds its last picture.
    uint8_t loops;
} twl_sprite_draft_q16;

// What a prefab says of the scene that is made from it. All zeroes is the default.
typedef struct twl_scene_settings {
    // The prefab that fades away from the scene, or an empty name for the stage's default.
    struct twl_text fader;
    // The colour for the host to clear to, as 0xRRGGBB.
    uint32_t background;
    // Unless 0, the scene outlives its place on the stack.
    uint8_t is_kept;
} twl_scene_settings;

// A view of a tree of nodes, for a stage to make copies of.
typedef struct twl_prefab {
    struct twl_text name;
    struct twl_scene_settings scene;
    uint32_t node_count;
    uint64_t opaque[16];
} twl_prefab;

// A value for a property.
typedef struct twl_property_value_f32 {
    // A `twl_property`.
    uint8_t property;
    float value;
} twl_property_value_f32;

// One node of a prefab. Names that are not given are empty.
typedef struct twl_prefab_node_f32 {
    // How many levels it lies below the root. Its parent is the latest node before it that is one level higher.
    uint8_t depth;
    struct twl_text name;
    // Another prefab of the bank that it is a copy of, with its own name, clip and properties as overrides.
    struct twl_text reference;
    // A clip of the bank that it plays.
    struct twl_text clip;
    // Those that differ from the defaults.
    const struct twl_property_value_f32 *properties;
    size_t property_count;
} twl_prefab_node_f32;

// A value for a property.
typedef struct twl_property_value_q16 {
    // A `twl_property`.
    uint8_t property;
    twl_q16 value;
} twl_property_value_q16;

// One node of a prefab. Names that are not given are empty.
typedef struct twl_prefab_node_q16 {
    // How many levels it lies below the root. Its parent is the latest node before it that is one level higher.
    uint8_t depth;
    struct twl_text name;
    // Another prefab of the bank that it is a copy of, with its own name, clip and properties as overrides.
    struct twl_text reference;
    // A clip of the bank that it plays.
    struct twl_text clip;
    // Those that differ from the defaults.
    const struct twl_property_value_q16 *properties;
    size_t property_count;
} twl_prefab_node_q16;

// A view of joints, each after its parent, with their rest pose and the skins that are bound to them.
typedef struct twl_rig {
    struct twl_text name;
    uint32_t joint_count;
    // How many morph weights its joints have between them.
    uint32_t morph_count;
    uint32_t skin_count;
    // How many of a capacity's `tracks` a pose or a layer takes, with a clip playing on it.
    uint32_t pose_tracks;
    uint64_t opaque[8];
} twl_rig;

// Where a joint is in its parent's space: scaled, then rotated, then translated.
typedef struct twl_joint_transform_f32 {
    float translation[3];
    // A unit quaternion: x, y, z, w.
    float rotation[4];
    float scale[3];
} twl_joint_transform_f32;

// One of a rig's joints.
typedef struct twl_joint_f32 {
    // A clip's tracks NAME.translation, NAME.rotation, NAME.scale and NAME.weights move it.
    struct twl_text name;
    // The index of an earlier joint, or `TWL_NO_JOINT`.
    uint32_t parent;
    // Where it is when no track moves it.
    struct twl_joint_transform_f32 rest;
    // The weight of each of its morph targets when no track moves them. It has 255 at most.
    const float *morph_weights;
    size_t morph_count;
} twl_joint_f32;

// Where a joint is in its parent's space: scaled, then rotated, then translated.
typedef struct twl_joint_transform_q16 {
    twl_q16 translation[3];
    // A unit quaternion: x, y, z, w.
    twl_q16 rotation[4];
    twl_q16 scale[3];
} twl_joint_transform_q16;

// One of a rig's joints.
typedef struct twl_joint_q16 {
    // A clip's tracks NAME.translation, NAME.rotation, NAME.scale and NAME.weights move it.
    struct twl_text name;
    // The index of an earlier joint, or `TWL_NO_JOINT`.
    uint32_t parent;
    // Where it is when no track moves it.
    struct twl_joint_transform_q16 rest;
    // The weight of each of its morph targets when no track moves them. It has 255 at most.
    const twl_q16 *morph_weights;
    size_t morph_count;
} twl_joint_q16;

// The top three rows of a 4 x 4 matrix for column vectors. The last column is the translation.
typedef struct twl_joint_matrix_f32 {
    float rows[3][4];
} twl_joint_matrix_f32;

// One of the joints that a skin's vertices refer to.
typedef struct twl_skin_joint_f32 {
    // Its index in the rig.
    uint32_t joint;
    // From the mesh's space to the joint's.
    struct twl_joint_matrix_f32 inverse_bind;
} twl_skin_joint_f32;

// The joints that a mesh's vertices refer to, in the order that they number them.
typedef struct twl_skin_f32 {
    const struct twl_skin_joint_f32 *joints;
    size_t joint_count;
} twl_skin_f32;

// The top three rows of a 4 x 4 matrix for column vectors. The last column is the translation.
typedef struct twl_joint_matrix_q16 {
    twl_q16 rows[3][4];
} twl_joint_matrix_q16;

// One of the joints that a skin's vertices refer to.
typedef struct twl_skin_joint_q16 {
    // Its index in the rig.
    uint32_t joint;
    // From the mesh's space to the joint's.
    struct twl_joint_matrix_q16 inverse_bind;
} twl_skin_joint_q16;

// The joints that a mesh's vertices refer to, in the order that they number them.
typedef struct twl_skin_q16 {
    const struct twl_skin_joint_q16 *joints;
    size_t joint_count;
} twl_skin_q16;

// What the tracks of one `twl_writer_add_compact_tracks` have in common.
typedef struct twl_compact_keys {
    // The name of a rig that has been written.
    struct twl_text rig;
    // Two keys at one time make a jump.
    const twl_ticks *times;
    size_t count;
    // Unless 0, each key holds until the next. Otherwise they are linear.
    uint8_t holds;
} twl_compact_keys;

// A track to be stored compactly.
typedef struct twl_compact_track_f32 {
    // JOINT.translation, JOINT.rotation or JOINT.scale.
    struct twl_text name;
    // The binary places that its numbers are rounded to, 24 at most. The range of one number may then take 24 bits,
    // and those of a key 64.
    uint8_t fraction_bits;
    // The numbers of each key in turn.
    const float *values;
    size_t value_count;
} twl_compact_track_f32;

// A track to be stored compactly.
typedef struct twl_compact_track_q16 {
    // JOINT.translation, JOINT.rotation or JOINT.scale.
    struct twl_text name;
    // The binary places that its numbers are rounded to, 24 at most. The range of one number may then take 24 bits,
    // and those of a key 64.
    uint8_t fraction_bits;
    // The numbers of each key in turn.
    const twl_q16 *values;
    size_t value_count;
} twl_compact_track_q16;

// How much an animator can hold. Start from `twl_capacity_defaults`.
typedef struct twl_capacity {
    uint32_t size;
    uint32_t channels;
    // Waiting and kept ones included.
    uint32_t playbacks;
    // How many can wait to be read. When the queue is full, other events give way to endings, and
    // `TWL_EVENT_DROPPED` says so. It is `TWL_DEFAULT_EVENT_COUNT` by default.
    uint32_t events;
    // The channels that clips drive between them. A new playback is built before the one that it replaces is
    // freed, so allow for both, here and in `steps`.
    uint32_t tracks;
    // The steps of the recipes being played. A single tween or spring needs none, unless it is rounded, tagged, a
    // follower or an animation state. Count one more for each goal after a step's first, two for each segment of a
    // path, and one for each 16 stops or playbacks waited for.
    uint32_t steps;
    // Up to 256; 1 by default.
    uint32_t banks;
    // Easing functions, up to 65536.
    uint32_t functions;
    // Up to 255, the main one included; 1 by default.
    uint32_t clocks;
    // Names for `twl_set_flag`, up to 255.
    uint32_t flags;
    // Unless 0, channels can be bound to variables.
    uint8_t bindings;
    // Unless 0, each advance notes which channels changed.
    uint8_t changes;
    // Marks every handle that it gives out, so that animators with different tags refuse each other's.
    uint8_t tag;
    // Unless 0, channels can have limits and a resolution.
    uint8_t limits;
} twl_capacity;

// When an animator next needs to be advanced.
typedef struct twl_wake {
    twl_wake_kind kind;
    // How long it may sleep: 0 for the next frame, and `UINT32_MAX` when idle.
    twl_ticks after;
} twl_wake;

// Keeps an animator in step with a counter, and says how long to sleep. It must not be copied or moved.
typedef struct twl_main_loop {
    uint64_t opaque[9];
} twl_main_loop;

// Reads a counter that goes up and wraps to 0, such as `HAL_GetTick` or `lv_tick_get`. It must not call the animator.
typedef uint32_t (*twl_counter)(void);

// Values that lie in an animator.
typedef struct twl_span_f32 {
    const float *start;
    size_t count;
} twl_span_f32;

// Values that lie in an animator.
typedef struct twl_span_q16 {
    const twl_q16 *start;
    size_t count;
} twl_span_q16;

// A clock's settings, and what it has yet to play.
typedef struct twl_clock_info {
    // Its ticks until the last playback would end if none were paused, or 0 if one has no end.
    uint64_t remaining;
    // How many of its playbacks have not ended.
    uint32_t playbacks;
    twl_q16 speed;
    twl_ticks cap;
    bool is_paused;
    // Whether a stage has frozen it, with its scene or modal, or a clock that it runs inside is paused or frozen.
    bool is_suspended;
    // Whether one of its playbacks has no end.
    bool is_endless;
    // Whether it runs inside another, and which.
    bool has_parent;
    twl_clock parent;
} twl_clock_info;

// Maps a share of the time, between 0 and 1, to a share of the way. It must be pure, must return, and must not call
// its animator.
typedef float (*twl_easing_function_f32)(float x, void *user_data);

// Maps a share of the time, between 0 and 1, to a share of the way. It must be pure, must return, and must not call
// its animator.
typedef twl_q16 (*twl_easing_function_q16)(twl_q16 x, void *user_data);

// How to play a recipe or a clip. Start from `twl_options_defaults`.
typedef struct twl_options {
    uint32_t size;
    // Waited once, on top of a clip's own delay.
    twl_ticks delay;
    // Extra passes: up to 65535, `TWL_FOREVER`, or by default `TWL_AS_AUTHORED`.
    uint32_t repeat;
    // A multiple of its clock's speed, from 0 to 100; 1 by default.
    twl_q16 speed;
    // All zeroes leaves it to the call: the main clock, or on a stage, the home's.
    twl_clock clock;
    // A `twl_policy`.
    uint32_t policy;
    // A `twl_start`.
    uint32_t start;
    // For a timed clip: how long it takes to fade in from the channels' values.
    twl_ticks fade;
    // The `twl_curve` of that fade.
    uint32_t fade_curve;
    // Keeps playbacks of a lower priority from taking its channels.
    int8_t priority;
    // Unless 0, time is mirrored on every second pass.
    uint8_t yoyo;
    // Unless 0, it plays from the end to the start.
    uint8_t reversed;
    // Unless 0, the handle stays good after the end, until `twl_forget`.
    uint8_t keep;
    // A playback to start together with, unless all zeroes.
    twl_playback with;
    // Playbacks that must complete first. It claims its channels only then, and is cancelled if one of them is.
    const twl_playback *after;
    size_t after_count;
    // The channels that a recipe's `twl_slot`s stand for.
    const twl_channel *slots;
    size_t slot_count;
    // Unless 0, it shows its first values during its delay. For a recipe, that is each step's `hold_start`.
    uint8_t hold_start;
    // Unless 0, a timed clip starts as far through its pass as the timed clip that it replaces has got, with no delay.
    uint8_t in_phase;
} twl_options;

// Where a step takes one channel.
typedef struct twl_goal_f32 {
    twl_channel channel;
    // A `twl_goal_kind`.
    uint32_t kind;
    float from;
    float to;
    // What a spring, fling, bounce or move starts at, in units a second.
    float velocity;
    // If 0, one that begins as it is played keeps the channel's velocity, and a later one starts from rest.
    uint8_t has_velocity;
} twl_goal_f32;

// A recipe, or a part of one. Playing it copies it, so it can be reused or discarded. Its faults are found then.
//
// Start from `twl_to` or one of its neighbours. For a constant, set `size` to the struct's size: 0 is the default of
// every other field.
typedef struct twl_step_f32 {
    uint32_t size;
    // A `twl_step_kind`.
    uint32_t kind;
    // The length of one pass. It must be 0 for cues, groups, springs, flings, bounces and moves, which have their
    // own. `TWL_AS_AUTHORED` leaves it to the step: 300 ms for a tween.
    twl_ticks duration;
    // Waited before the first pass.
    twl_ticks delay;
    // Extra passes, each from the same start values: up to 65535, or `TWL_FOREVER`.
    uint32_t repeat;
    // Unless 0, the end of each pass raises `TWL_EVENT_STEP_ENDED` with this.
    uint32_t tag;
    // A `twl_style`.
    uint32_t style;
    // A whole turn of an angle, such as 360.
    float turn;
    struct twl_easing_f32 easing;
    const struct twl_goal_f32 *goals;
    const struct twl_point_f32 *points;
    const struct twl_step_f32 *steps;
    size_t count;
    struct twl_goal_f32 goal;
    twl_channel x;
    twl_channel y;
    // Unless all zeroes, where a path writes its direction, in radians.
    twl_channel heading;
    twl_ticks gap;
    // Unless 0, time is mirrored on every second pass.
    uint8_t yoyo;
    // Unless 0, it shows its first values while it waits for its turn, unless an earlier step moves its channels; then
    // only during its own delay. On a group, it applies to every step inside.
    uint8_t hold_start;
} twl_step_f32;

// Where a step takes one channel.
typedef struct twl_goal_q16 {
    twl_channel channel;
    // A `twl_goal_kind`.
    uint32_t kind;
    twl_q16 from;
    twl_q16 to;
    // What a spring, fling, bounce or move starts at, in units a second.
    twl_q16 velocity;
    // If 0, one that begins as it is played keeps the channel's velocity, and a later one starts from rest.
    uint8_t has_velocity;
} twl_goal_q16;

// A recipe, or a part of one. Playing it copies it, so it can be reused or discarded. Its faults are found then.
//
// Start from `twl_to` or one of its neighbours. For a constant, set `size` to the struct's size: 0 is the default of
// every other field.
typedef struct twl_step_q16 {
    uint32_t size;
    // A `twl_step_kind`.
    uint32_t kind;
    // The length of one pass. It must be 0 for cues, groups, springs, flings, bounces and moves, which have their
    // own. `TWL_AS_AUTHORED` leaves it to the step: 300 ms for a tween.
    twl_ticks duration;
    // Waited before the first pass.
    twl_ticks delay;
    // Extra passes, each from the same start values: up to 65535, or `TWL_FOREVER`.
    uint32_t repeat;
    // Unless 0, the end of each pass raises `TWL_EVENT_STEP_ENDED` with this.
    uint32_t tag;
    // A `twl_style`.
    uint32_t style;
    // A whole turn of an angle, such as 360.
    twl_q16 turn;
    struct twl_easing_q16 easing;
    const struct twl_goal_q16 *goals;
    const struct twl_point_q16 *points;
    const struct twl_step_q16 *steps;
    size_t count;
    struct twl_goal_q16 goal;
    twl_channel x;
    twl_channel y;
    // Unless all zeroes, where a path writes its direction, in radians.
    twl_channel heading;
    twl_ticks gap;
    // Unless 0, time is mirrored on every second pass.
    uint8_t yoyo;
    // Unless 0, it shows its first values while it waits for its turn, unless an earlier step moves its channels; then
    // only during its own delay. On a group, it applies to every step inside.
    uint8_t hold_start;
} twl_step_q16;

// A value for a channel.
typedef struct twl_setting_f32 {
    twl_channel channel;
    float value;
} twl_setting_f32;

// A value for a channel.
typedef struct twl_setting_q16 {
    twl_channel channel;
    twl_q16 value;
} twl_setting_q16;

// How far a playback has got. Its own time is in ticks, and starts when its delay ends.
typedef struct twl_playback_info_f32 {
    // Its own time, over all passes.
    uint64_t elapsed;
    // The length of all its passes, or 0 if it has no end.
    uint64_t duration;
    twl_playback_state state;
    twl_cancel_reason reason;
    // What is left of its start delay.
    twl_ticks delay;
    // The pass that it is in, counting from 0.
    uint32_t pass;
    // The share of its duration that has elapsed, or of its pass if it is endless.
    float progress;
    twl_q16 speed;
    twl_clock clock;
    // Whether it repeats for ever, or is a physics clip.
    bool is_endless;
    // Whether it waits for other playbacks to end.
    bool is_waiting;
    // Whether it is a physics clip that has come to rest.
    bool is_resting;
    bool is_reversed;
} twl_playback_info_f32;

// How far a playback has got. Its own time is in ticks, and starts when its delay ends.
typedef struct twl_playback_info_q16 {
    // Its own time, over all passes.
    uint64_t elapsed;
    // The length of all its passes, or 0 if it has no end.
    uint64_t duration;
    twl_playback_state state;
    twl_cancel_reason reason;
    // What is left of its start delay.
    twl_ticks delay;
    // The pass that it is in, counting from 0.
    uint32_t pass;
    // The share of its duration that has elapsed, or of its pass if it is endless.
    twl_q16 progress;
    twl_q16 speed;
    twl_clock clock;
    // Whether it repeats for ever, or is a physics clip.
    bool is_endless;
    // Whether it waits for other playbacks to end.
    bool is_waiting;
    // Whether it is a physics clip that has come to rest.
    bool is_resting;
    bool is_reversed;
} twl_playback_info_q16;

// A step of one goal but for its easing, and its options. The fields are those of `twl_step` and `twl_options`.
typedef struct twl_single_f32 {
    struct twl_goal_f32 goal;
    twl_ticks duration;
    twl_ticks delay;
    uint32_t repeat;
    twl_clock clock;
    uint32_t policy;
    uint32_t start;
    int8_t priority;
    uint8_t yoyo;
    uint8_t keep;
} twl_single_f32;

// A step of one goal but for its easing, and its options. The fields are those of `twl_step` and `twl_options`.
typedef struct twl_single_q16 {
    struct twl_goal_q16 goal;
    twl_ticks duration;
    twl_ticks delay;
    uint32_t repeat;
    twl_clock clock;
    uint32_t policy;
    uint32_t start;
    int8_t priority;
    uint8_t yoyo;
    uint8_t keep;
} twl_single_q16;

// Something that happened. The fields that its kind does not mention are 0.
typedef struct twl_event {
    // A `twl_event_kind`.
    uint32_t kind;
    // How far into the advance. It is 0 for what any other call caused.
    twl_ticks time;
    twl_playback playback;
    uint32_t tag;
    uint32_t count;
    // A `twl_cancel_reason`.
    uint32_t reason;
    twl_clock clock;
    uint64_t opaque[3];
} twl_event;

// How to make a pose. Start from `twl_pose_options_defaults`.
typedef struct twl_pose_options {
    uint32_t size;
    // The joint whose travel over the ground is taken out of the pose for `twl_take_root_motion`, or `TWL_NO_JOINT`.
    uint32_t root_motion;
    // Unless 0, its turning about y is taken out as well.
    uint8_t root_turn;
    // Unless 0, so is its rising and falling.
    uint8_t root_height;
} twl_pose_options;

// How to make a layer. Start from `twl_layer_options_defaults`.
typedef struct twl_layer_options_f32 {
    uint32_t size;
    // Unless all zeroes, the channel that says how much it counts, from 0 to 1.
    twl_channel weight;
    // Unless NULL, a weight from 0 to 1 for each joint, which is copied. `twl_rig_branch` fills such a list.
    const float *mask;
    size_t mask_count;
    // Unless 0, it adds how far its clip is from its own first frame. Otherwise it overrides.
    uint8_t additive;
} twl_layer_options_f32;

// How to make a layer. Start from `twl_layer_options_defaults`.
typedef struct twl_layer_options_q16 {
    uint32_t size;
    // Unless all zeroes, the channel that says how much it counts, from 0 to 1.
    twl_channel weight;
    // Unless NULL, a weight from 0 to 1 for each joint, which is copied. `twl_rig_branch` fills such a list.
    const twl_q16 *mask;
    size_t mask_count;
    // Unless 0, it adds how far its clip is from its own first frame. Otherwise it overrides.
    uint8_t additive;
} twl_layer_options_q16;

// One of the clips of a blend.
typedef struct twl_blend_clip_f32 {
    // The value of the parameter at which it is shown alone.
    float position;
    const struct twl_clip *clip;
} twl_blend_clip_f32;

// One of the clips of a blend.
typedef struct twl_blend_clip_q16 {
    // The value of the parameter at which it is shown alone.
    twl_q16 position;
    const struct twl_clip *clip;
} twl_blend_clip_q16;

// How far a character has moved, in its own space as that was before.
typedef struct twl_root_motion_f32 {
    // Along x, y and z, of which y is up.
    float translation[3];
    // About y, in radians from -pi to pi. A positive turn takes z towards x.
    float turn;
} twl_root_motion_f32;

// How far a character has moved, in its own space as that was before.
typedef struct twl_root_motion_q16 {
    // Along x, y and z, of which y is up.
    twl_q16 translation[3];
    // About y, in radians from -pi to pi. A positive turn takes z towards x.
    twl_q16 turn;
} twl_root_motion_q16;

// How much a stage can hold, on top of its animator's `twl_capacity`, which must allow for what is said here. Start
// from `twl_stage_capacity_defaults`.
typedef struct twl_stage_capacity {
    uint32_t size;
    // The roots of scenes and faders included. Each animated property takes a channel.
    uint32_t nodes;
    // One for each channel of a node's clip that is no property, each `twl_delay`, and each channel that a machine's
    // clips or held states key.
    uint32_t fields;
    // Scenes, modals and faders. Each takes a clock and a node. A modal's fade takes a channel and a playback, and
    // the built-in fader those and three steps.
    uint32_t scenes;
    // The depth of the scene stack; if 0, as many as `scenes`.
    uint32_t stack;
    uint32_t machines;
    // Those that are defined. Each takes a playback and its steps or tracks, and as much again while it plays.
    uint32_t states;
    // The states that are active or waiting their turn; if 0, as many as `states`.
    uint32_t runs;
    uint32_t rules;
    // Each takes a playback and a track, and all of them one more track.
    uint32_t sprites;
    // The entries in all sprites' queues. An idle clip is one.
    uint32_t requests;
    // Each takes a channel, and a playback while it moves.
    uint32_t gauges;
} twl_stage_capacity;

// An animator with nodes, scenes, states, sprites and gauges. Every call for an animator takes one, and advances,
// saves or restores all of it.
typedef struct twl_animator twl_stage;

// Where a node, machine, sprite or gauge belongs. All zeroes is the main clock.
typedef struct twl_home {
    // A `twl_home_kind`.
    uint32_t kind;
    twl_clock clock;
    twl_node node;
    twl_scene scene;
} twl_home;

// How one node is to look in one layout. The position and the rotation add to its own offsets, and the others multiply.
typedef struct twl_offset_f32 {
    twl_node node;
    float x;
    float y;
    float rotation;
    float scale_x;
    float scale_y;
    float alpha;
} twl_offset_f32;

// How one node is to look in one layout. The position and the rotation add to its own offsets, and the others multiply.
typedef struct twl_offset_q16 {
    twl_node node;
    twl_q16 x;
    twl_q16 y;
    twl_q16 rotation;
    twl_q16 scale_x;
    twl_q16 scale_y;
    twl_q16 alpha;
} twl_offset_q16;

// An affine map: the point (x, y) goes to origin + x * x_axis + y * y_axis.
typedef struct twl_transform_f32 {
    struct twl_point_f32 x_axis;
    struct twl_point_f32 y_axis;
    struct twl_point_f32 origin;
} twl_transform_f32;

// An upright rectangle, with y pointing down.
typedef struct twl_rect_f32 {
    struct twl_point_f32 min;
    struct twl_point_f32 max;
} twl_rect_f32;

// A node as the latest `twl_layout` found it.
typedef struct twl_view_f32 {
    twl_node node;
    // From its own space to the world's, with the offsets.
    struct twl_transform_f32 transform;
    // If it `has_size`, its rectangle in its own space.
    struct twl_rect_f32 rect;
    // The least upright rectangle that holds that in the world, less what lies outside the scissor.
    struct twl_rect_f32 bounds;
    // Its opacity times that of all above it, from 0 to 1.
    float opacity;
    twl_picture picture;
    // An index into the strings of its bank, for `twl_bank_find_image` and `twl_bank_string`.
    uint16_t image;
    // The red, green and blue that multiply its picture.
    uint8_t tint[3];
    bool has_size;
    // Whether it and all above it are visible and not wholly transparent, in a scene that is shown, and it is not
    // wholly outside its scissor.
    bool is_shown;
    // Whether a node above it clips its children. Draw it then only in the part of the world that `twl_node_scissor` gives.
    bool has_scissor;
} twl_view_f32;

// An affine map: the point (x, y) goes to origin + x * x_axis + y * y_axis.
typedef struct twl_transform_q16 {
    struct twl_point_q16 x_axis;
    struct twl_point_q16 y_axis;
    struct twl_point_q16 origin;
} twl_transform_q16;

// An upright rectangle, with y pointing down.
typedef struct twl_rect_q16 {
    struct twl_point_q16 min;
    struct twl_point_q16 max;
} twl_rect_q16;

// A node as the latest `twl_layout` found it.
typedef struct twl_view_q16 {
    twl_node node;
    // From its own space to the world's, with the offsets.
    struct twl_transform_q16 transform;
    // If it `has_size`, its rectangle in its own space.
    struct twl_rect_q16 rect;
    // The least upright rectangle that holds that in the world, less what lies outside the scissor.
    struct twl_rect_q16 bounds;
    // Its opacity times that of all above it, from 0 to 1.
    twl_q16 opacity;
    twl_picture picture;
    // An index into the strings of its bank, for `twl_bank_find_image` and `twl_bank_string`.
    uint16_t image;
    // The red, green and blue that multiply its picture.
    uint8_t tint[3];
    bool has_size;
    // Whether it and all above it are visible and not wholly transparent, in a scene that is shown, and it is not
    // wholly outside its scissor.
    bool is_shown;
    // Whether a node above it clips its children. Draw it then only in the part of the world that `twl_node_scissor` gives.
    bool has_scissor;
} twl_view_q16;

// A part of the screen to redraw.
typedef struct twl_node_change_f32 {
    // The node that looks different, or all zeroes for the place of those that have been removed.
    twl_node node;
    // If it `was_shown`, its bounds when it was last reported.
    struct twl_rect_f32 before;
    // If it `is_shown`, its bounds now.
    struct twl_rect_f32 after;
    bool was_shown;
    bool is_shown;
} twl_node_change_f32;

// A part of the screen to redraw.
typedef struct twl_node_change_q16 {
    // The node that looks different, or all zeroes for the place of those that have been removed.
    twl_node node;
    // If it `was_shown`, its bounds when it was last reported.
    struct twl_rect_q16 before;
    // If it `is_shown`, its bounds now.
    struct twl_rect_q16 after;
    bool was_shown;
    bool is_shown;
} twl_node_change_q16;

// What is on the screen. A scene that there is not is all zeroes.
typedef struct twl_screen {
    // The scene that is drawn. During a fade it may no longer be the top of the stack.
    twl_scene shown;
    // The top modal, or else that.
    twl_scene active;
    // The fader that is covering the screen, or has. Nothing takes input while there is one.
    twl_scene covering_fader;
    // Whether it has, and has not been released.
    bool is_covered;
} twl_screen;

// A fader. Wherever a call takes one, NULL is `TWL_FADER_DEFAULT`.
typedef struct twl_fader {
    // A `twl_fader_kind`.
    uint32_t kind;
    const struct twl_clip *clip;
    const struct twl_prefab *prefab;
} twl_fader;

// The name of an animation state, from `twl_state_named`.
typedef uint32_t twl_state;

// What a referee is asked.
typedef struct twl_question {
    // The number in the rule.
    uint32_t function;
    twl_machine machine;
    twl_state active;
    twl_state applied;
} twl_question;

// Returns a `twl_transition`; any other number blocks. It must return, and must not call its stage.
typedef uint32_t (*twl_referee)(const struct twl_question *question, void *user_data);

// A ready-made recipe, which suits the channels of a node's offsets. Start from `twl_effect_defaults`.
typedef struct twl_effect_f32 {
    uint32_t size;
    // A `twl_effect_kind`.
    uint32_t kind;
    twl_channel x;
    twl_channel y;
    twl_channel alpha;
    float offset[2];
    // By default `TWL_AS_AUTHORED`, which is 300 ms.
    twl_ticks duration;
    // A `twl_curve`, or by default `TWL_AS_AUTHORED`.
    uint32_t curve;
} twl_effect_f32;

// A ready-made recipe, which suits the channels of a node's offsets. Start from `twl_effect_defaults`.
typedef struct twl_effect_q16 {
    uint32_t size;
    // A `twl_effect_kind`.
    uint32_t kind;
    twl_channel x;
    twl_channel y;
    twl_channel alpha;
    twl_q16 offset[2];
    // By default `TWL_AS_AUTHORED`, which is 300 ms.
    twl_ticks duration;
    // A `twl_curve`, or by default `TWL_AS_AUTHORED`.
    uint32_t curve;
} twl_effect_q16;

// How a clip joins a sprite's queue. Start from `twl_request_defaults`.
typedef struct twl_request {
    uint32_t size;
    // How long it stays there, seen or not: up to 8.2 hours, `TWL_FOREVER`, or by default `TWL_AS_AUTHORED`, one pass.
    twl_ticks lifetime;
    // If `has_priority`, this counts in place of the clip's.
    int16_t priority;
    uint8_t has_priority;
} twl_request;

// What a sprite is showing.
typedef struct twl_sprite_info {
    struct twl_clip clip;
    // How far into a pass it is.
    twl_ticks time;
    // Whether it does not loop, and has reached its last picture.
    bool is_finished;
} twl_sprite_info;

// A gauge's settings. Start from `twl_gauge_range`.
typedef struct twl_gauge_options_f32 {
    uint32_t size;
    float min;
    float max;
    // Unless 0, the logical value snaps to whole steps from `min`.
    float step;
    // How long the displayed value takes to follow what the program writes, as a health bar does.
    twl_ticks trail;
    // The `twl_curve` of that.
    uint32_t trail_curve;
    // Unless 0, the user's input is refused.
    uint8_t is_read_only;
} twl_gauge_options_f32;

// A gauge's settings. Start from `twl_gauge_range`.
typedef struct twl_gauge_options_q16 {
    uint32_t size;
    twl_q16 min;
    twl_q16 max;
    // Unless 0, the logical value snaps to whole steps from `min`.
    twl_q16 step;
    // How long the displayed value takes to follow what the program writes, as a health bar does.
    twl_ticks trail;
    // The `twl_curve` of that.
    uint32_t trail_curve;
    // Unless 0, the user's input is refused.
    uint8_t is_read_only;
} twl_gauge_options_q16;

// Something that happened on a stage. The fields that its kind has no use for are 0, and a handle may be stale by now.
typedef struct twl_stage_event_f32 {
    twl_stage_event_kind kind;
    twl_node node;
    twl_scene scene;
    twl_machine machine;
    twl_gauge gauge;
    twl_state state;
    float value;
    twl_gauge_source source;
    // Whether no other state is left of those that were applied with the one that ended.
    bool is_last;
} twl_stage_event_f32;

// Something that happened on a stage. The fields that its kind has no use for are 0, and a handle may be stale by now.
typedef struct twl_stage_event_q16 {
    twl_stage_event_kind kind;
    twl_node node;
    twl_scene scene;
    twl_machine machine;
    twl_gauge gauge;
    twl_state state;
    twl_q16 value;
    twl_gauge_source source;
    // Whether no other state is left of those that were applied with the one that ended.
    bool is_last;
} twl_stage_event_q16;

// The cap of a clock that has none.
#define TWL_NO_CAP 4294967295

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the library that is linked, to compare with `TWL_VERSION`: 10203 for 1.2.3.
uint32_t twl_version(void);

// What a `twl_status` means, in a string that lasts for ever.
const char *twl_status_message(uint32_t status);

// The nearest duration to `seconds`, unless that is NaN, negative or over 16.5 hours.
twl_status twl_ticks_from_seconds(double seconds, twl_ticks *ticks);

// A ticker for a counter of milliseconds that reads `now`. It gives at most `max_rate` steps a second on
// average; 0 is no limit.
struct twl_ticker twl_ticker_millis(uint32_t now, uint32_t max_rate);

// As `twl_ticker_millis`, for a counter of microseconds.
struct twl_ticker twl_ticker_micros(uint32_t now, uint32_t max_rate);

// The time since the last step, or `TWL_NOTHING` if that is too soon for the rate. Call it at least once each
// time the counter wraps.
twl_status twl_ticker_step(struct twl_ticker *ticker, uint32_t now, twl_ticks *step);

// A manual ticker at time 0.
struct twl_manual_ticker twl_ticker_manual(void);

// Moves a manual ticker on by `step`.
twl_status twl_ticker_step_by(struct twl_manual_ticker *ticker, twl_ticks step);

// Moves a manual ticker on to `time` and gives the step, unless that is past or over 16.5 hours away.
twl_status twl_ticker_step_to(struct twl_manual_ticker *ticker, uint64_t time, twl_ticks *step);

// The colour of a CSS name such as "lime", or of "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
twl_status twl_parse_color_f32(const char *text, struct twl_rgba_f32 *color);

// The colour of a CSS name such as "lime", or of "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
twl_status twl_parse_color_q16(const char *text, struct twl_rgba_q16 *color);

// The colour that is written as 0xRRGGBB. The top byte is ignored.
struct twl_rgb_f32 twl_unpack_color_f32(uint32_t packed);

// The colour that is written as 0xRRGGBB. The top byte is ignored.
struct twl_rgb_q16 twl_unpack_color_q16(uint32_t packed);

// Components from 0 to 1 in 5, 6 and 5 bits with red at the top, clamped and rounded to nearest.
uint16_t twl_rgb565_f32(float red, float green, float blue);

// Components from 0 to 1 in 5, 6 and 5 bits with red at the top, clamped and rounded to nearest.
uint16_t twl_rgb565_q16(twl_q16 red, twl_q16 green, twl_q16 blue);

// Components from 0 to 1 as 0xRRGGBB, clamped and rounded to nearest.
uint32_t twl_rgb888_f32(float red, float green, float blue);

// Components from 0 to 1 as 0xRRGGBB, clamped and rounded to nearest.
uint32_t twl_rgb888_q16(twl_q16 red, twl_q16 green, twl_q16 blue);

// The colour of a hue in turns, and a saturation and a value that are clamped to 0..1. Hue 0 is red, 1/3 green and
// 2/3 blue, and it goes round again past 1 or below 0.
struct twl_rgb_f32 twl_hsv_f32(float hue, float saturation, float value);

// The colour of a hue in turns, and a saturation and a value that are clamped to 0..1. Hue 0 is red, 1/3 green and
// 2/3 blue, and it goes round again past 1 or below 0.
struct twl_rgb_q16 twl_hsv_q16(twl_q16 hue, twl_q16 saturation, twl_q16 value);

// The share of an LED's full light that looks `lightness` bright, by CIE 1976. Both are clamped to 0..1.
float twl_luminance_f32(float lightness);

// The share of an LED's full light that looks `lightness` bright, by CIE 1976. Both are clamped to 0..1.
twl_q16 twl_luminance_q16(twl_q16 lightness);

// A share from 0 to 1 as the nearest count from 0 to `top`.
uint16_t twl_pwm_f32(float share, uint16_t top);

// A share from 0 to 1 as the nearest count from 0 to `top`.
uint16_t twl_pwm_q16(twl_q16 share, uint16_t top);

// The nearest whole number from 0 to 255, halves going up.
uint8_t twl_to_u8_f32(float value);

// The nearest whole number from 0 to 255, halves going up.
uint8_t twl_to_u8_q16(twl_q16 value);

// The nearest whole number from 0 to 65535, halves going up.
uint16_t twl_to_u16_f32(float value);

// The nearest whole number from 0 to 65535, halves going up.
uint16_t twl_to_u16_q16(twl_q16 value);

// The nearest whole number from -32768 to 32767, halves going up.
int16_t twl_to_i16_f32(float value);

// The nearest whole number from -32768 to 32767, halves going up.
int16_t twl_to_i16_q16(twl_q16 value);

// The easing along a `twl_curve`.
struct twl_easing_f32 twl_curve_f32(uint32_t curve);

// The easing along a `twl_curve`.
struct twl_easing_q16 twl_curve_q16(uint32_t curve);

// CSS `cubic-bezier()`.
struct twl_easing_f32 twl_bezier_f32(float x1, float y1, float x2, float y2);

// CSS `cubic-bezier()`.
struct twl_easing_q16 twl_bezier_q16(twl_q16 x1, twl_q16 y1, twl_q16 x2, twl_q16 y2);

// CSS `steps()`, with a `twl_jump`.
struct twl_easing_f32 twl_steps_f32(size_t count, uint32_t jump);

// CSS `steps()`, with a `twl_jump`.
struct twl_easing_q16 twl_steps_q16(size_t count, uint32_t jump);

// CSS `linear()`. It points to the stops.
struct twl_easing_f32 twl_stops_f32(const struct twl_point_f32 *stops, size_t count);

// CSS `linear()`. It points to the stops.
struct twl_easing_q16 twl_stops_q16(const struct twl_point_q16 *stops, size_t count);

// The function that `twl_set_function` gave this number.
struct twl_easing_f32 twl_function_f32(uint32_t number);

// The function that `twl_set_function` gave this number.
struct twl_easing_q16 twl_function_q16(uint32_t number);

// The spring with mass * x'' + damping * x' + stiffness * x = 0, in seconds. It ends exactly on its goal.
struct twl_easing_f32 twl_spring_f32(float stiffness, float damping, float mass);

// The spring with mass * x'' + damping * x' + stiffness * x = 0, in seconds. It ends exactly on its goal.
struct twl_easing_q16 twl_spring_q16(twl_q16 stiffness, twl_q16 damping, twl_q16 mass);

// The spring that would swing once in `duration` if undamped. `bounce` is from -0.998 to 0.998, and 0 is
// critically damped.
struct twl_easing_f32 twl_spring_duration_f32(twl_ticks duration, float bounce);

// The spring that would swing once in `duration` if undamped. `bounce` is from -0.998 to 0.998, and 0 is
// critically damped.
struct twl_easing_q16 twl_spring_duration_q16(twl_ticks duration, twl_q16 bounce);

// Coasts to a stop, velocity / friction from where it began. The goal's ends are not used.
struct twl_easing_f32 twl_fling_f32(float friction);

// Coasts to a stop, velocity / friction from where it began. The goal's ends are not used.
struct twl_easing_q16 twl_fling_q16(twl_q16 friction);

// Falls to the goal under `gravity`, in units a second squared, and keeps the share `restitution` of its speed
// at each contact.
struct twl_easing_f32 twl_bounce_f32(float gravity, float restitution);

// Falls to the goal under `gravity`, in units a second squared, and keeps the share `restitution` of its speed
// at each contact.
struct twl_easing_q16 twl_bounce_q16(twl_q16 gravity, twl_q16 restitution);

// Goes to the goals as quickly as a top `speed` and an `acceleration` allow. Unless `jerk` is 0 it is an S-curve,
// whose acceleration changes by at most that much a second. Several goals arrive together.
struct twl_easing_f32 twl_move_f32(float speed, float acceleration, float jerk);

// Goes to the goals as quickly as a top `speed` and an `acceleration` allow. Unless `jerk` is 0 it is an S-curve,
// whose acceleration changes by at most that much a second. Several goals arrive together.
struct twl_easing_q16 twl_move_q16(twl_q16 speed, twl_q16 acceleration, twl_q16 jerk);

// Reads a name such as "out_cubic" or "easeOutCubic", or any CSS easing. Only `linear()` needs room for stops,
// and the easing then points to them.
twl_status twl_easing_parse_f32(const char *text,
                                struct twl_point_f32 *stops,
                                size_t room,
                                struct twl_easing_f32 *easing);

// Reads a name such as "out_cubic" or "easeOutCubic", or any CSS easing. Only `linear()` needs room for stops,
// and the easing then points to them.
twl_status twl_easing_parse_q16(const char *text,
                                struct twl_point_q16 *stops,
                                size_t room,
                                struct twl_easing_q16 *easing);

// Writes why `twl_easing_parse` refuses a text even with room enough, with the names most like it, or "" if it does not.
twl_status twl_easing_explain_f32(const char *text,
                                  char *message,
                                  size_t size);

// Writes why `twl_easing_parse` refuses a text even with room enough, with the names most like it, or "" if it does not.
twl_status twl_easing_explain_q16(const char *text,
                                  char *message,
                                  size_t size);

// The eased value at `x`, which is clamped to 0..1. It refuses functions, springs, flings, bounces and moves.
twl_status twl_ease_f32(const struct twl_easing_f32 *easing, float x, float *y);

// The eased value at `x`, which is clamped to 0..1. It refuses functions, springs, flings, bounces and moves.
twl_status twl_ease_q16(const struct twl_easing_q16 *easing, twl_q16 x, twl_q16 *y);

// `twl_ease` of each of `xs`: the same bits, several times faster.
twl_status twl_ease_each_f32(const struct twl_easing_f32 *easing, const float *xs, float *ys, size_t count);

// `twl_ease` of each of `xs`: the same bits, several times faster.
twl_status twl_ease_each_q16(const struct twl_easing_q16 *easing, const twl_q16 *xs, twl_q16 *ys, size_t count);

// That of a new physics clip.
struct twl_smoothing twl_smoothing_defaults(void);

// One of Thing-Editor's presets, such as "Bouncy 1s".
twl_status twl_smoothing_preset(const char *name, struct twl_smoothing *smoothing);

// Moves a tween on by `step`, and gives its value. A step of 0 only reads it.
twl_status twl_tween_value_advance_f32(struct twl_tween_value_f32 *tween, twl_ticks step, float *value);

// Moves a tween on by `step`, and gives its value. A step of 0 only reads it.
twl_status twl_tween_value_advance_q16(struct twl_tween_value_q16 *tween, twl_ticks step, twl_q16 *value);

// Starts a tween again from where it is, towards `to`.
twl_status twl_tween_value_aim_f32(struct twl_tween_value_f32 *tween, float to);

// Starts a tween again from where it is, towards `to`.
twl_status twl_tween_value_aim_q16(struct twl_tween_value_q16 *tween, twl_q16 to);

// Moves a spring on by `step`.
twl_status twl_spring_value_advance_f32(struct twl_spring_value_f32 *spring, twl_ticks step);

// Moves a spring on by `step`.
twl_status twl_spring_value_advance_q16(struct twl_spring_value_q16 *spring, twl_ticks step);

// Sends a spring to `to`, from where it is and as fast as it is moving. `easing` comes from `twl_spring` or
// `twl_spring_duration`.
twl_status twl_spring_value_aim_f32(struct twl_spring_value_f32 *spring, float to, const struct twl_easing_f32 *easing);

// Sends a spring to `to`, from where it is and as fast as it is moving. `easing` comes from `twl_spring` or
// `twl_spring_duration`.
twl_status twl_spring_value_aim_q16(struct twl_spring_value_q16 *spring,
                                    twl_q16 to,
                                    const struct twl_easing_q16 *easing);

// `twl_spring_value_aim` at a velocity of your own, in units per second.
twl_status twl_spring_value_throw_f32(struct twl_spring_value_f32 *spring,
                                      float to,
                                      float velocity,
                                      const struct twl_easing_f32 *easing);

// `twl_spring_value_aim` at a velocity of your own, in units per second.
twl_status twl_spring_value_throw_q16(struct twl_spring_value_q16 *spring,
                                      twl_q16 to,
                                      twl_q16 velocity,
                                      const struct twl_easing_q16 *easing);

// How fast a spring's value is changing, in units per second.
twl_status twl_spring_value_velocity_f32(const struct twl_spring_value_f32 *spring, float *velocity);

// How fast a spring's value is changing, in units per second.
twl_status twl_spring_value_velocity_q16(const struct twl_spring_value_q16 *spring, twl_q16 *velocity);

// The scalar that a bank was baked for.
twl_status twl_bank_scalar(const void *bytes, size_t size, twl_scalar *scalar);

// The string at `index`, which is the whole number that a string track's channel holds.
twl_status twl_bank_string(const struct twl_bank *bank, size_t index, struct twl_text *text);

// `twl_bank_load` for a program that samples a bank itself. It links nothing of an animator, and `twl_add_bank`
// refuses the bank.
twl_status twl_bank_read_f32(const void *bytes, size_t size, struct twl_bank *bank);

// `twl_bank_load` for a program that samples a bank itself. It links nothing of an animator, and `twl_add_bank`
// refuses the bank.
twl_status twl_bank_read_q16(const void *bytes, size_t size, struct twl_bank *bank);

// `twl_bank_read` for a bank that `tweenlet bake` wrote, whose timed keys are holds and named curves. It checks
// only the envelope and the CRC, and links less. A bank that is malformed, or holds more, gives wrong values but
// is never read out of bounds. The `_read` of a generated header calls this or one of the next two.
twl_status twl_bank_baked_plain_f32(const void *bytes, size_t size, struct twl_bank *bank);

// `twl_bank_read` for a bank that `tweenlet bake` wrote, whose timed keys are holds and named curves. It checks
// only the envelope and the CRC, and links less. A bank that is malformed, or holds more, gives wrong values but
// is never read out of bounds. The `_read` of a generated header calls this or one of the next two.
twl_status twl_bank_baked_plain_q16(const void *bytes, size_t size, struct twl_bank *bank);

// The same for one that also has Hermite, Bezier, cubic-bezier(), steps() or linear() keys.
twl_status twl_bank_baked_splines_f32(const void *bytes, size_t size, struct twl_bank *bank);

// The same for one that also has Hermite, Bezier, cubic-bezier(), steps() or linear() keys.
twl_status twl_bank_baked_splines_q16(const void *bytes, size_t size, struct twl_bank *bank);

// The same for one that also has rotations.
twl_status twl_bank_baked_rotations_f32(const void *bytes, size_t size, struct twl_bank *bank);

// The same for one that also has rotations.
twl_status twl_bank_baked_rotations_q16(const void *bytes, size_t size, struct twl_bank *bank);

// Writes why `twl_bank_load` refuses some bytes, and where in them, or "" if it does not.
twl_status twl_bank_explain_f32(const void *bytes, size_t size, char *message, size_t room);

// Writes why `twl_bank_load` refuses some bytes, and where in them, or "" if it does not.
twl_status twl_bank_explain_q16(const void *bytes, size_t size, char *message, size_t room);

// The clip at `index`.
twl_status twl_bank_clip(const struct twl_bank *bank, size_t index, struct twl_clip *clip);

// The first clip of that name.
twl_status twl_bank_find_clip(const struct twl_bank *bank, const char *name, struct twl_clip *clip);

// The label at `index`.
twl_status twl_clip_label(const struct twl_clip *clip, size_t index, struct twl_mark *label);

// The time of the first label of that name.
twl_status twl_clip_find_label(const struct twl_clip *clip, const char *name, uint32_t *time);

// The cue at `index`, in order of time.
twl_status twl_clip_cue(const struct twl_clip *clip, size_t index, struct twl_mark *cue);

// The values of all a clip's tracks at `time`. Physics tracks are no function of time, and give their first keys.
twl_status twl_clip_sample_f32(const struct twl_clip *clip, twl_ticks time, float *values, size_t width);

// The values of all a clip's tracks at `time`. Physics tracks are no function of time, and give their first keys.
twl_status twl_clip_sample_q16(const struct twl_clip *clip, twl_ticks time, twl_q16 *values, size_t width);

// `twl_clip_sample`, with each value `weight` of the way to that of `other` at `other_time`. Tracks pair up by
// name, kind and width; one with no partner is left unmixed.
twl_status twl_clip_sample_mixed_f32(const struct twl_clip *clip,
                                     twl_ticks time,
                                     const struct twl_clip *other,
                                     twl_ticks other_time,
                                     float weight,
                                     float *values,
                                     size_t width);

// `twl_clip_sample`, with each value `weight` of the way to that of `other` at `other_time`. Tracks pair up by
// name, kind and width; one with no partner is left unmixed.
twl_status twl_clip_sample_mixed_q16(const struct twl_clip *clip,
                                     twl_ticks time,
                                     const struct twl_clip *other,
                                     twl_ticks other_time,
                                     twl_q16 weight,
                                     twl_q16 *values,
                                     size_t width);

// The track at `index`.
twl_status twl_clip_track(const struct twl_clip *clip, size_t index, struct twl_track *track);

// The first track of that name.
twl_status twl_clip_find_track(const struct twl_clip *clip, const char *name, struct twl_track *track);

// The value of a timed track at `time`.
twl_status twl_track_sample_f32(const struct twl_track *track, twl_ticks time, float *values, size_t width);

// The value of a timed track at `time`.
twl_status twl_track_sample_q16(const struct twl_track *track, twl_ticks time, twl_q16 *values, size_t width);

// `twl_track_sample` at each of `times`, row after row: the same bits, and faster if the times rise.
twl_status twl_track_sample_each_f32(const struct twl_track *track,
                                     const twl_ticks *times,
                                     size_t count,
                                     float *values,
                                     size_t value_count);

// `twl_track_sample` at each of `times`, row after row: the same bits, and faster if the times rise.
twl_status twl_track_sample_each_q16(const struct twl_track *track,
                                     const twl_ticks *times,
                                     size_t count,
                                     twl_q16 *values,
                                     size_t value_count);

// The argument at `index`.
twl_status twl_action_argument_f32(const struct twl_action *action, size_t index, struct twl_argument_f32 *argument);

// The argument at `index`.
twl_status twl_action_argument_q16(const struct twl_action *action, size_t index, struct twl_argument_q16 *argument);

// How much room a track's keys take.
twl_status twl_track_key_counts(const struct twl_track *track, struct twl_key_counts *counts);

// Copies out the keys of a timed track. They point into `numbers`.
twl_status twl_track_timed_keys_f32(const struct twl_track *track,
                                    struct twl_timed_key_f32 *keys,
                                    size_t key_room,
                                    float *numbers,
                                    size_t number_room);

// Copies out the keys of a timed track. They point into `numbers`.
twl_status twl_track_timed_keys_q16(const struct twl_track *track,
                                    struct twl_timed_key_q16 *keys,
                                    size_t key_room,
                                    twl_q16 *numbers,
                                    size_t number_room);

// Copies out the keys of a physics track. They point into `arguments`, and to the bank's texts.
twl_status twl_track_physics_keys_f32(const struct twl_track *track,
                                      struct twl_physics_key_f32 *keys,
                                      size_t key_room,
                                      struct twl_argument_f32 *arguments,
                                      size_t argument_room);

// Copies out the keys of a physics track. They point into `arguments`, and to the bank's texts.
twl_status twl_track_physics_keys_q16(const struct twl_track *track,
                                      struct twl_physics_key_q16 *keys,
                                      size_t key_room,
                                      struct twl_argument_q16 *arguments,
                                      size_t argument_room);

// Moves a cursor on by `step`, and gives the values of a timed clip there. A step of 0 only reads them. For a
// physics clip, use a `twl_motion` for each track.
twl_status twl_clip_cursor_advance_f32(struct twl_clip_cursor *cursor,
                                       const struct twl_clip *clip,
                                       twl_ticks step,
                                       float *values,
                                       size_t width);

// Moves a cursor on by `step`, and gives the values of a timed clip there. A step of 0 only reads them. For a
// physics clip, use a `twl_motion` for each track.
twl_status twl_clip_cursor_advance_q16(struct twl_clip_cursor *cursor,
                                       const struct twl_clip *clip,
                                       twl_ticks step,
                                       twl_q16 *values,
                                       size_t width);

// A motion at a physics track's first value. `random` is 32 bits to draw a key's shift from, here and below.
twl_status twl_motion_start_f32(const struct twl_track *track, uint32_t random, struct twl_motion_f32 *motion);

// A motion at a physics track's first value. `random` is 32 bits to draw a key's shift from, here and below.
twl_status twl_motion_start_q16(const struct twl_track *track, uint32_t random, struct twl_motion_q16 *motion);

// Takes one step of a sixtieth of a second. It obeys no action.
twl_status twl_motion_step_f32(struct twl_motion_f32 *motion, uint32_t random);

// Takes one step of a sixtieth of a second. It obeys no action.
twl_status twl_motion_step_q16(struct twl_motion_q16 *motion, uint32_t random);

// Sets the track's clock, to a label's time for instance. The value stays, and keeps its inertia.
twl_status twl_motion_jump_f32(struct twl_motion_f32 *motion, uint32_t time);

// Sets the track's clock, to a label's time for instance. The value stays, and keeps its inertia.
twl_status twl_motion_jump_q16(struct twl_motion_q16 *motion, uint32_t time);

// The action of the latest step, or `TWL_NOT_FOUND`.
twl_status twl_motion_action_f32(const struct twl_motion_f32 *motion, struct twl_action *action);

// The action of the latest step, or `TWL_NOT_FOUND`.
twl_status twl_motion_action_q16(const struct twl_motion_q16 *motion, struct twl_action *action);

// Sets the texts that string tracks index.
twl_status twl_writer_set_strings(struct twl_writer *writer, const char *const *strings, size_t count);

// Starts a clip, which takes the tracks that are added from now on. `draft` may be NULL.
twl_status twl_writer_begin_clip(struct twl_writer *writer, const char *name, const struct twl_clip_draft *draft);

// Seals the bank, which then takes the first `size` bytes of the buffer. The writer cannot be used again.
twl_status twl_writer_finish(struct twl_writer *writer, size_t *size);

// Writes why the latest call's data was refused, with the key at fault, or "" if it was not.
twl_status twl_writer_explain(const struct twl_writer *writer, char *message, size_t room);

// Starts an empty bank in a buffer of any alignment. Write any strings and images first, and then prefabs, and
// clips each followed by its tracks. A refused call leaves the bank as it was, and the writer can say why.
twl_status twl_writer_init_f32(void *buffer, size_t size, struct twl_writer *writer);

// Starts an empty bank in a buffer of any alignment. Write any strings and images first, and then prefabs, and
// clips each followed by its tracks. A refused call leaves the bank as it was, and the writer can say why.
twl_status twl_writer_init_q16(void *buffer, size_t size, struct twl_writer *writer);

// Adds a track of a `twl_value_kind` to the timed clip being written. Two keys at one time make a jump.
twl_status twl_writer_add_timed_track_f32(struct twl_writer *writer,
                                          const char *name,
                                          uint32_t kind,
                                          size_t width,
                                          const struct twl_timed_key_f32 *keys,
                                          size_t count);

// Adds a track of a `twl_value_kind` to the timed clip being written. Two keys at one time make a jump.
twl_status twl_writer_add_timed_track_q16(struct twl_writer *writer,
                                          const char *name,
                                          uint32_t kind,
                                          size_t width,
                                          const struct twl_timed_key_q16 *keys,
                                          size_t count);

// Adds a track of numbers, booleans or strings to the physics clip being written.
twl_status twl_writer_add_physics_track_f32(struct twl_writer *writer,
                                            const char *name,
                                            uint32_t kind,
                                            const struct twl_physics_key_f32 *keys,
                                            size_t count);

// Adds a track of numbers, booleans or strings to the physics clip being written.
twl_status twl_writer_add_physics_track_q16(struct twl_writer *writer,
                                            const char *name,
                                            uint32_t kind,
                                            const struct twl_physics_key_q16 *keys,
                                            size_t count);

// The image at `index`, in the order of their names among the strings.
twl_status twl_bank_image(const struct twl_bank *bank, size_t index, struct twl_image *image);

// The image that the string at `name` names: the whole number in a string track's channel, or a view's `image`.
twl_status twl_bank_find_image(const struct twl_bank *bank, uint16_t name, struct twl_image *image);

// Says where pictures lie, in the order of their names among the strings. It must follow those.
twl_status twl_writer_set_images(struct twl_writer *writer, const struct twl_image *images, size_t count);

// Adds a timed clip with one string track, "image".
twl_status twl_writer_add_sprite_clip_f32(struct twl_writer *writer,
                                          const char *name,
                                          const struct twl_sprite_draft_f32 *sprite);

// Adds a timed clip with one string track, "image".
twl_status twl_writer_add_sprite_clip_q16(struct twl_writer *writer,
                                          const char *name,
                                          const struct twl_sprite_draft_q16 *sprite);

// The `twl_property` that a track of this name animates.
twl_status twl_property_named(const char *name, uint32_t *property);

// The name of the tracks that animate a `twl_property`.
twl_status twl_property_name(uint32_t property, struct twl_text *name);

// The prefab at `index`.
twl_status twl_bank_prefab(const struct twl_bank *bank, size_t index, struct twl_prefab *prefab);

// The first prefab of that name.
twl_status twl_bank_find_prefab(const struct twl_bank *bank, const char *name, struct twl_prefab *prefab);

// The node at `index`, in drawing order. It points into `properties`, for which `TWL_PROPERTY_COUNT` is enough
// unless the node sets one twice.
twl_status twl_prefab_read_node_f32(const struct twl_prefab *prefab,
                                    size_t index,
                                    struct twl_property_value_f32 *properties,
                                    size_t room,
                                    struct twl_prefab_node_f32 *node);

// The node at `index`, in drawing order. It points into `properties`, for which `TWL_PROPERTY_COUNT` is enough
// unless the node sets one twice.
twl_status twl_prefab_read_node_q16(const struct twl_prefab *prefab,
                                    size_t index,
                                    struct twl_property_value_q16 *properties,
                                    size_t room,
                                    struct twl_prefab_node_q16 *node);

// Adds a prefab, and ends the clip being written. What it names may come before or after it. `scene` may be NULL.
twl_status twl_writer_add_prefab_f32(struct twl_writer *writer,
                                     const char *name,
                                     const struct twl_scene_settings *scene,
                                     const struct twl_prefab_node_f32 *nodes,
                                     size_t count);

// Adds a prefab, and ends the clip being written. What it names may come before or after it. `scene` may be NULL.
twl_status twl_writer_add_prefab_q16(struct twl_writer *writer,
                                     const char *name,
                                     const struct twl_scene_settings *scene,
                                     const struct twl_prefab_node_q16 *nodes,
                                     size_t count);

// The rig at `index`.
twl_status twl_bank_rig(const struct twl_bank *bank, size_t index, struct twl_rig *rig);

// The first rig of that name.
twl_status twl_bank_find_rig(const struct twl_bank *bank, const char *name, struct twl_rig *rig);

// The index of the joint of that name.
twl_status twl_rig_find_joint(const struct twl_rig *rig, const char *name, uint32_t *index);

// The joint at `index`. It points into `morph_weights`, unless `room` is 0: then those are only counted.
twl_status twl_rig_joint_f32(const struct twl_rig *rig,
                             size_t index,
                             float *morph_weights,
                             size_t room,
                             struct twl_joint_f32 *joint);

// The joint at `index`. It points into `morph_weights`, unless `room` is 0: then those are only counted.
twl_status twl_rig_joint_q16(const struct twl_rig *rig,
                             size_t index,
                             twl_q16 *morph_weights,
                             size_t room,
                             struct twl_joint_q16 *joint);

// The skin at `index`. It points into `joints`, unless `room` is 0: then those are only counted.
twl_status twl_rig_skin_f32(const struct twl_rig *rig,
                            size_t index,
                            struct twl_skin_joint_f32 *joints,
                            size_t room,
                            struct twl_skin_f32 *skin);

// The skin at `index`. It points into `joints`, unless `room` is 0: then those are only counted.
twl_status twl_rig_skin_q16(const struct twl_rig *rig,
                            size_t index,
                            struct twl_skin_joint_q16 *joints,
                            size_t room,
                            struct twl_skin_q16 *skin);

// Writes `weight` to the places of a joint and of all below it, in a layer's mask.
twl_status twl_rig_branch_f32(const struct twl_rig *rig, size_t joint, float weight, float *mask, size_t room);

// Writes `weight` to the places of a joint and of all below it, in a layer's mask.
twl_status twl_rig_branch_q16(const struct twl_rig *rig, size_t joint, twl_q16 weight, twl_q16 *mask, size_t room);

// Each joint's local transform at a time of a timed clip, with no animator. What it does not key is at rest.
twl_status twl_rig_sample_f32(const struct twl_rig *rig,
                              const struct twl_clip *clip,
                              twl_ticks time,
                              struct twl_joint_transform_f32 *local,
                              size_t room);

// Each joint's local transform at a time of a timed clip, with no animator. What it does not key is at rest.
twl_status twl_rig_sample_q16(const struct twl_rig *rig,
                              const struct twl_clip *clip,
                              twl_ticks time,
                              struct twl_joint_transform_q16 *local,
                              size_t room);

// Each joint's matrix in the scene's space, from their local transforms.
twl_status twl_rig_world_matrices_f32(const struct twl_rig *rig,
                                      const struct twl_joint_transform_f32 *local,
                                      struct twl_joint_matrix_f32 *world,
                                      size_t count);

// Each joint's matrix in the scene's space, from their local transforms.
twl_status twl_rig_world_matrices_q16(const struct twl_rig *rig,
                                      const struct twl_joint_transform_q16 *local,
                                      struct twl_joint_matrix_q16 *world,
                                      size_t count);

// For each joint of a skin, the matrix that moves its vertices from the mesh's space to the scene's.
twl_status twl_rig_skinning_matrices_f32(const struct twl_rig *rig,
                                         size_t skin,
                                         const struct twl_joint_matrix_f32 *world,
                                         size_t count,
                                         struct twl_joint_matrix_f32 *skinning,
                                         size_t room);

// For each joint of a skin, the matrix that moves its vertices from the mesh's space to the scene's.
twl_status twl_rig_skinning_matrices_q16(const struct twl_rig *rig,
                                         size_t skin,
                                         const struct twl_joint_matrix_q16 *world,
                                         size_t count,
                                         struct twl_joint_matrix_q16 *skinning,
                                         size_t room);

// Adds a rig of 1 to 4096 joints, each after its parent, and ends the clip being written.
twl_status twl_writer_add_rig_f32(struct twl_writer *writer,
                                  const char *name,
                                  const struct twl_joint_f32 *joints,
                                  size_t joint_count,
                                  const struct twl_skin_f32 *skins,
                                  size_t skin_count);

// Adds a rig of 1 to 4096 joints, each after its parent, and ends the clip being written.
twl_status twl_writer_add_rig_q16(struct twl_writer *writer,
                                  const char *name,
                                  const struct twl_joint_q16 *joints,
                                  size_t joint_count,
                                  const struct twl_skin_q16 *skins,
                                  size_t skin_count);

// Adds tracks to the timed clip being written that take far fewer bytes than others and are far quicker, but play
// only on a pose. The clip's `width` and `track_count` leave them out.
twl_status twl_writer_add_compact_tracks_f32(struct twl_writer *writer,
                                             const struct twl_compact_keys *keys,
                                             const struct twl_compact_track_f32 *tracks,
                                             size_t count);

// Adds tracks to the timed clip being written that take far fewer bytes than others and are far quicker, but play
// only on a pose. The clip's `width` and `track_count` leave them out.
twl_status twl_writer_add_compact_tracks_q16(struct twl_writer *writer,
                                             const struct twl_compact_keys *keys,
                                             const struct twl_compact_track_q16 *tracks,
                                             size_t count);

// The bytes of memory that an animator takes. It differs between targets and releases.
twl_status twl_animator_size(const struct twl_capacity *capacity, size_t *size);

// Makes an animator in `memory`, which is aligned as an array of `uint64_t` is. That must then not be moved or
// written for as long as the animator is used.
twl_status twl_animator_init_f32(const struct twl_capacity *capacity,
                                 void *memory,
                                 size_t size,
                                 struct twl_animator **animator);

// Makes an animator in `memory`, which is aligned as an array of `uint64_t` is. That must then not be moved or
// written for as long as the animator is used.
twl_status twl_animator_init_q16(const struct twl_capacity *capacity,
                                 void *memory,
                                 size_t size,
                                 struct twl_animator **animator);

// The same for a capacity with no `changes`. It links nothing for those.
twl_status twl_animator_init_unwatched_f32(const struct twl_capacity *capacity,
                                           void *memory,
                                           size_t size,
                                           struct twl_animator **animator);

// The same for a capacity with no `changes`. It links nothing for those.
twl_status twl_animator_init_unwatched_q16(const struct twl_capacity *capacity,
                                           void *memory,
                                           size_t size,
                                           struct twl_animator **animator);

// Moves every clock on by its share of `time`, and brings all values up to date. Two advances give the values
// and events of one as long as both, unless a clock caps them or the queue fills. A stage applies its rules on the
// way. The time is in ticks, not seconds: see `TWL_TICKS_PER_SECOND`. `UINT32_MAX` is out of range.
twl_status twl_advance(struct twl_animator *animator, twl_ticks time);

// `twl_advance` by `time` and `fraction` / 2^32 of one more tick. What does not make a whole tick is carried into
// the next such call, so that no frame rate makes time drift.
twl_status twl_advance_fine(struct twl_animator *animator, twl_ticks time, uint32_t fraction);

// `twl_advance_fine` by a number of seconds.
twl_status twl_advance_seconds(struct twl_animator *animator, double seconds);

// When to advance next, so that a device can sleep through delays, holds and idleness.
twl_status twl_next_wake(const struct twl_animator *animator, struct twl_wake *wake);

// Sets what random shifts and labels are drawn from. It starts as 0.
twl_status twl_set_seed(struct twl_animator *animator, uint32_t seed);

// The bytes that a snapshot takes.
twl_status twl_snapshot_size(const struct twl_animator *animator, size_t *size);

// Copies all state, unread events included, to a buffer of any alignment. It is for the same build on the same
// kind of target, and is no file format.
twl_status twl_snapshot(const struct twl_animator *animator, void *buffer, size_t size);

// Goes back to a snapshot, and rewrites the bound variables. The same calls then give the same bits again.
// A snapshot holds no pointers: banks, variables and functions are those that the animator has now.
//
// It links every kind of motion and every part of a stage, in both scalars, since a snapshot may hold any.
twl_status twl_restore(struct twl_animator *animator, const void *snapshot, size_t size);

// How often a snapshot has been restored. A handle that was kept from before the latest may name something else.
twl_status twl_restore_count(const struct twl_animator *animator, uint32_t *count);

// A CRC of the logical state, which is equal on every target and in every language after the same calls.
twl_status twl_checksum(const struct twl_animator *animator, uint32_t *checksum);

// `twl_restore` for an animator that is no stage. It links one scalar, and nothing of a stage.
twl_status twl_animator_restore_f32(struct twl_animator *animator, const void *snapshot, size_t size);

// `twl_restore` for an animator that is no stage. It links one scalar, and nothing of a stage.
twl_status twl_animator_restore_q16(struct twl_animator *animator, const void *snapshot, size_t size);

// `twl_restore` for a stage. It links one scalar.
twl_status twl_stage_restore_f32(struct twl_animator *stage, const void *snapshot, size_t size);

// `twl_restore` for a stage. It links one scalar.
twl_status twl_stage_restore_q16(struct twl_animator *stage, const void *snapshot, size_t size);

// Has an animator or a stage follow a counter of `per_second` counts a second, which wraps at 2 to the power of
// `bits`. The loop must stay where it is until `twl_main_loop_end`, or for as long as the animator is used.
//
// From now on, each call that plays or changes something first catches up with the counter. So a motion that is
// started after a sleep, or after slow work, begins at its beginning. Time starts with the first such call or frame.
twl_status twl_main_loop_init(struct twl_main_loop *main_loop,
                              struct twl_animator *animator,
                              twl_counter counter,
                              uint32_t per_second,
                              uint32_t bits);

// Sets how many frames a second it asks for while something moves: 60 at first. At 0 it never sleeps then.
twl_status twl_main_loop_set_frame_rate(struct twl_main_loop *main_loop, uint32_t per_second);

// Advances to the counter, in the place of `twl_advance`. Read the events and draw after it.
twl_status twl_main_loop_frame(struct twl_main_loop *main_loop);

// The counts from now until the next frame is due, or `TWL_IDLE`. Otherwise it is at most half of the counter's
// period, so that no wrap is missed.
twl_status twl_main_loop_sleep_time(struct twl_main_loop *main_loop, uint32_t *counts);

// Lets the animator go on without the loop, whose memory is then free.
twl_status twl_main_loop_end(struct twl_main_loop *main_loop);

// Lets a bank's clips be played. Adding one again does nothing.
twl_status twl_add_bank(struct twl_animator *animator, const struct twl_bank *bank);

// Cancels the playbacks of a bank's clips, and lets go of its bytes. Read its cues and actions first.
twl_status twl_remove_bank(struct twl_animator *animator, const struct twl_bank *bank);

// Whether anything is playing from a bank, or on a stage refers to it. If not, removing it cancels nothing.
twl_status twl_uses_bank(const struct twl_animator *animator, const struct twl_bank *bank, bool *is_used);

// Checks a bank once. It is then read in place, at any alignment, so its bytes must stay as they are for as long
// as a view, a text or an animator refers to them. This links what an animator needs to play any clip.
twl_status twl_bank_load_f32(const void *bytes, size_t size, struct twl_bank *bank);

// Checks a bank once. It is then read in place, at any alignment, so its bytes must stay as they are for as long
// as a view, a text or an animator refers to them. This links what an animator needs to play any clip.
twl_status twl_bank_load_q16(const void *bytes, size_t size, struct twl_bank *bank);

// Lets an animator play the timed clips of a bank that was only read, if they have only holds and named curves.
// The `_load` of a generated header calls this or one of the next two, and for physics clips the one after.
twl_status twl_bank_link_plain_f32(struct twl_bank *bank);

// Lets an animator play the timed clips of a bank that was only read, if they have only holds and named curves.
// The `_load` of a generated header calls this or one of the next two, and for physics clips the one after.
twl_status twl_bank_link_plain_q16(struct twl_bank *bank);

// The same if they also have Hermite, Bezier, cubic-bezier(), steps() or linear() keys.
twl_status twl_bank_link_splines_f32(struct twl_bank *bank);

// The same if they also have Hermite, Bezier, cubic-bezier(), steps() or linear() keys.
twl_status twl_bank_link_splines_q16(struct twl_bank *bank);

// The same if they also have rotations.
twl_status twl_bank_link_rotations_f32(struct twl_bank *bank);

// The same if they also have rotations.
twl_status twl_bank_link_rotations_q16(struct twl_bank *bank);

// The same for its physics clips.
twl_status twl_bank_link_physics_f32(struct twl_bank *bank);

// The same for its physics clips.
twl_status twl_bank_link_physics_q16(struct twl_bank *bank);

// Puts a new edition of a bank in the place of the old, whose bytes are then free. Playbacks, poses, nodes, sprites and
// states go on, matched by name, and what cannot is cancelled with `TWL_REASON_CLIP_REMOVED`. Read the old bank's cues
// and actions first. If it fails, nothing has changed. It links every kind of clip, and the stage's parts.
twl_status twl_replace_bank_f32(struct twl_animator *animator,
                                const struct twl_bank *old,
                                const struct twl_bank *replacement);

// Puts a new edition of a bank in the place of the old, whose bytes are then free. Playbacks, poses, nodes, sprites and
// states go on, matched by name, and what cannot is cancelled with `TWL_REASON_CLIP_REMOVED`. Read the old bank's cues
// and actions first. If it fails, nothing has changed. It links every kind of clip, and the stage's parts.
twl_status twl_replace_bank_q16(struct twl_animator *animator,
                                const struct twl_bank *old,
                                const struct twl_bank *replacement);

// Makes the channels to play a clip on, each at its track's first value.
twl_status twl_add_channels(struct twl_animator *animator,
                            const struct twl_clip *clip,
                            twl_channel *channels,
                            size_t width);

// Removes a channel, and cancels the playbacks that own it or are waiting to.
twl_status twl_remove_channel(struct twl_animator *animator, twl_channel channel);

// The playback that owns a channel. Its `id` is 0 if none does.
twl_status twl_owner(const struct twl_animator *animator, twl_channel channel, twl_playback *owner);

// The channels that the latest advance changed, and how many those are. Unless the capacity has `changes`, any may
// have, and it gives them all. Room for every channel is always enough.
twl_status twl_changed(const struct twl_animator *animator, twl_channel *channels, size_t room, size_t *count);

// Gives a channel the name by which a clip's conditional goto reads it: as true unless it is 0.
twl_status twl_set_flag(struct twl_animator *animator, const char *name, twl_channel channel);

// Makes a channel.
twl_status twl_add_channel_f32(struct twl_animator *animator, float value, twl_channel *channel);

// Makes a channel.
twl_status twl_add_channel_q16(struct twl_animator *animator, twl_q16 value, twl_channel *channel);

// Keeps what is read of a channel, and the variable that is bound to it, from `least` to `most`. The motion behind goes
// on beyond them. The capacity must have `limits`.
twl_status twl_set_limits_f32(struct twl_animator *animator, twl_channel channel, float least, float most);

// Keeps what is read of a channel, and the variable that is bound to it, from `least` to `most`. The motion behind goes
// on beyond them. The capacity must have `limits`.
twl_status twl_set_limits_q16(struct twl_animator *animator, twl_channel channel, twl_q16 least, twl_q16 most);

// Says how fine a change of a channel matters: one of value / `resolution`, rounded with halves going up.
// `twl_changed` reports no other, `twl_next_wake` sleeps until the next, and a spring ends with its last. The
// capacity must have `limits`.
twl_status twl_set_resolution_f32(struct twl_animator *animator, twl_channel channel, float resolution);

// Says how fine a change of a channel matters: one of value / `resolution`, rounded with halves going up.
// `twl_changed` reports no other, `twl_next_wake` sleeps until the next, and a spring ends with its last. The
// capacity must have `limits`.
twl_status twl_set_resolution_q16(struct twl_animator *animator, twl_channel channel, twl_q16 resolution);

// A channel's value, within its limits.
twl_status twl_value_f32(const struct twl_animator *animator, twl_channel channel, float *value);

// A channel's value, within its limits.
twl_status twl_value_q16(const struct twl_animator *animator, twl_channel channel, twl_q16 *value);

// Every channel's value, at its `index`, with no copying. The span is good until the next call that takes the
// animator as other than const.
twl_status twl_values_f32(const struct twl_animator *animator, struct twl_span_f32 *values);

// Every channel's value, at its `index`, with no copying. The span is good until the next call that takes the
// animator as other than const.
twl_status twl_values_q16(const struct twl_animator *animator, struct twl_span_q16 *values);

// The values of the given channels.
twl_status twl_gather_f32(const struct twl_animator *animator,
                          const twl_channel *channels,
                          float *values,
                          size_t count);

// The values of the given channels.
twl_status twl_gather_q16(const struct twl_animator *animator,
                          const twl_channel *channels,
                          twl_q16 *values,
                          size_t count);

// Writes a channel, and cancels its owner.
twl_status twl_set_value_f32(struct twl_animator *animator, twl_channel channel, float value);

// Writes a channel, and cancels its owner.
twl_status twl_set_value_q16(struct twl_animator *animator, twl_channel channel, twl_q16 value);

// `twl_set_value` for each channel in turn, or for none.
twl_status twl_set_values_f32(struct twl_animator *animator,
                              const twl_channel *channels,
                              const float *values,
                              size_t count);

// `twl_set_value` for each channel in turn, or for none.
twl_status twl_set_values_q16(struct twl_animator *animator,
                              const twl_channel *channels,
                              const twl_q16 *values,
                              size_t count);

// A channel's value up to a second from now, to draw between two frames of a simulation. It changes nothing. It
// follows the playback that owns the channel now, and links every kind of clip and key.
twl_status twl_value_ahead_f32(const struct twl_animator *animator, twl_channel channel, twl_ticks time, float *value);

// A channel's value up to a second from now, to draw between two frames of a simulation. It changes nothing. It
// follows the playback that owns the channel now, and links every kind of clip and key.
twl_status twl_value_ahead_q16(const struct twl_animator *animator,
                               twl_channel channel,
                               twl_ticks time,
                               twl_q16 *value);

// How fast a channel is changing, in units a second. It comes from the curve, not from earlier frames.
twl_status twl_velocity_f32(const struct twl_animator *animator, twl_channel channel, float *velocity);

// How fast a channel is changing, in units a second. It comes from the curve, not from earlier frames.
twl_status twl_velocity_q16(const struct twl_animator *animator, twl_channel channel, twl_q16 *velocity);

// Where finishing its owner would leave a channel, or its value if it has none. A physics clip has no end.
twl_status twl_final_value_f32(const struct twl_animator *animator, twl_channel channel, float *value);

// Where finishing its owner would leave a channel, or its value if it has none. A physics clip has no end.
twl_status twl_final_value_q16(const struct twl_animator *animator, twl_channel channel, twl_q16 *value);

// Makes a clock that runs at normal speed.
twl_status twl_add_clock(struct twl_animator *animator, twl_clock *clock);

// Makes a clock for a user interface: its steps are capped at 50 ms, so time spent hidden is never caught up.
twl_status twl_add_presentation_clock(struct twl_animator *animator, twl_clock *clock);

// Cancels a clock's playbacks, and removes it. Those inside it move out to its parent, and so do a stage's nodes
// and other parts. A scene's clock cannot be removed.
twl_status twl_remove_clock(struct twl_animator *animator, twl_clock clock);

// Cancels a clock's playbacks.
twl_status twl_clear_clock(struct twl_animator *animator, twl_clock clock);

// Stops a clock. The time that passes meanwhile is lost to it.
twl_status twl_pause_clock(struct twl_animator *animator, twl_clock clock);

// Starts a paused clock again.
twl_status twl_resume_clock(struct twl_animator *animator, twl_clock clock);

// Runs a clock at a multiple of its parent's time, or else of the caller's, from 0 to 100.
// Speeds are Q16.16 whatever the scalar.
twl_status twl_set_clock_speed(struct twl_animator *animator, twl_clock clock, twl_q16 speed);

// Sets the most of one advance that a clock takes, or `TWL_NO_CAP`. The rest is lost to it.
twl_status twl_set_clock_cap(struct twl_animator *animator, twl_clock clock, twl_ticks cap);

// Has a clock run inside another, or with NULL by itself. Their speeds multiply, up to 100. It stops when its parent
// does, and takes no more of an advance than that.
twl_status twl_set_clock_parent(struct twl_animator *animator, twl_clock clock, const twl_clock *parent);

// A clock's settings, and what it has yet to play.
twl_status twl_clock_status(const struct twl_animator *animator, twl_clock clock, struct twl_clock_info *info);

// Unties a channel from its variable, if it has one.
twl_status twl_unbind(struct twl_animator *animator, twl_channel channel);

// Ties a channel to a variable, whose value it takes. That must stay valid until the channel is unbound, bound
// elsewhere or removed.
//
// The variable is then written whenever the channel changes. If anyone else writes it, that value wins, and the
// channel's owner is cancelled. It needs `bindings` in the capacity.
twl_status twl_bind_f32(struct twl_animator *animator, twl_channel channel, float *variable);

// Ties a channel to a variable, whose value it takes. That must stay valid until the channel is unbound, bound
// elsewhere or removed.
//
// The variable is then written whenever the channel changes. If anyone else writes it, that value wins, and the
// channel's owner is cancelled. It needs `bindings` in the capacity.
twl_status twl_bind_q16(struct twl_animator *animator, twl_channel channel, twl_q16 *variable);

// Gives an easing function a number below the capacity's `functions`, for `twl_function` to name. NULL removes
// it, and steps that are using it go on linearly.
twl_status twl_set_function_f32(struct twl_animator *animator,
                                uint32_t number,
                                twl_easing_function_f32 function,
                                void *user_data);

// Gives an easing function a number below the capacity's `functions`, for `twl_function` to name. NULL removes
// it, and steps that are using it go on linearly.
twl_status twl_set_function_q16(struct twl_animator *animator,
                                uint32_t number,
                                twl_easing_function_q16 function,
                                void *user_data);

// Stands in a recipe for the channel at this index of the options' `slots`, so that one recipe serves many
// targets.
twl_channel twl_slot(uint16_t index);

// Plays a clip of a bank that has been added. A physics clip takes no repeat, speed, reversal or fade. `options`
// and `playback` may be NULL.
twl_status twl_play_clip(struct twl_animator *animator,
                         const struct twl_clip *clip,
                         const twl_channel *channels,
                         size_t width,
                         const struct twl_options *options,
                         twl_playback *playback);

// `twl_play_clip` for options with no `after` or `with`. It links nothing for those.
twl_status twl_play_clip_alone(struct twl_animator *animator,
                               const struct twl_clip *clip,
                               const twl_channel *channels,
                               size_t width,
                               const struct twl_options *options,
                               twl_playback *playback);

// Holds a playback where it is. It keeps its channels.
twl_status twl_pause(struct twl_animator *animator, twl_playback playback);

// Lets a paused playback go on.
twl_status twl_resume(struct twl_animator *animator, twl_playback playback);

// Turns a playback round. It retraces its curves, and completes at its start unless it is endless.
twl_status twl_reverse(struct twl_animator *animator, twl_playback playback);

// Ends a playback where it is.
twl_status twl_cancel(struct twl_animator *animator, twl_playback playback);

// Completes a playback now, on its end values, without the cues on the way. An endless one ends its pass.
twl_status twl_finish(struct twl_animator *animator, twl_playback playback);

// `twl_finish`, with the events of all that it crosses.
twl_status twl_advance_to_end(struct twl_animator *animator, twl_playback playback);

// Undoes `keep`: frees a playback that has ended, or lets a live one be freed when it does.
twl_status twl_forget(struct twl_animator *animator, twl_playback playback);

// Runs a playback at a multiple of its clock's speed, from 0 to 100.
twl_status twl_set_speed(struct twl_animator *animator, twl_playback playback, twl_q16 speed);

// Puts a playback at `elapsed` ticks of its own time, with no events. A physics clip gets there by replay.
twl_status twl_seek(struct twl_animator *animator, twl_playback playback, uint64_t elapsed);

// `twl_seek`, with the events of all that it crosses.
twl_status twl_advance_to(struct twl_animator *animator, twl_playback playback, uint64_t elapsed);

// Has a clip go on from a label at its next advance, and resumes it. A physics clip keeps its inertia.
twl_status twl_goto(struct twl_animator *animator, twl_playback playback, const char *label);

// `twl_goto` for a timed clip, which fades from the channels' values to the new place along a `twl_curve`.
twl_status twl_goto_fading(struct twl_animator *animator,
                           twl_playback playback,
                           const char *label,
                           twl_ticks duration,
                           uint32_t curve);

// What a goto to a whole tree does to each clip: nothing if it has no such label, and otherwise `twl_goto` with
// its delay dropped.
twl_status twl_goto_recursive(struct twl_animator *animator, twl_playback playback, const char *label);

// Takes a channel from the playback that owns it. The channel stays where it is, and the playback goes on.
twl_status twl_release(struct twl_animator *animator, twl_playback playback, twl_channel channel);

// Sets whether other playbacks are refused one of a playback's channels, whatever their priority.
twl_status twl_set_locked(struct twl_animator *animator, twl_playback playback, twl_channel channel, bool is_locked);

// Cancels a playback, and leaves its channels at a `twl_stop_at`.
twl_status twl_stop(struct twl_animator *animator, twl_playback playback, uint32_t at);

// The clip that is being played.
twl_status twl_playback_clip(const struct twl_animator *animator, twl_playback playback, struct twl_clip *clip);

// The own clock of a physics clip's track, in steps.
twl_status twl_track_time(const struct twl_animator *animator, twl_playback playback, size_t track, int32_t *time);

// Moves a channel to `value` along a `twl_curve`, replacing whatever owns it. `playback` may be NULL.
twl_status twl_tween_f32(struct twl_animator *animator,
                         twl_channel channel,
                         float value,
                         twl_ticks duration,
                         uint32_t curve,
                         twl_playback *playback);

// Moves a channel to `value` along a `twl_curve`, replacing whatever owns it. `playback` may be NULL.
twl_status twl_tween_q16(struct twl_animator *animator,
                         twl_channel channel,
                         twl_q16 value,
                         twl_ticks duration,
                         uint32_t curve,
                         twl_playback *playback);

// Plays a recipe. It claims its channels now, and writes nothing until the next advance. `options` and
// `playback` may be NULL.
twl_status twl_play_f32(struct twl_animator *animator,
                        const struct twl_step_f32 *recipe,
                        const struct twl_options *options,
                        twl_playback *playback);

// Plays a recipe. It claims its channels now, and writes nothing until the next advance. `options` and
// `playback` may be NULL.
twl_status twl_play_q16(struct twl_animator *animator,
                        const struct twl_step_q16 *recipe,
                        const struct twl_options *options,
                        twl_playback *playback);

// Cancels a playback, and leaves these of its channels at these values, and the rest where they are.
twl_status twl_stop_at_values_f32(struct twl_animator *animator,
                                  twl_playback playback,
                                  const struct twl_setting_f32 *settings,
                                  size_t count);

// Cancels a playback, and leaves these of its channels at these values, and the rest where they are.
twl_status twl_stop_at_values_q16(struct twl_animator *animator,
                                  twl_playback playback,
                                  const struct twl_setting_q16 *settings,
                                  size_t count);

// How far a playback has got.
twl_status twl_playback_status_f32(const struct twl_animator *animator,
                                   twl_playback playback,
                                   struct twl_playback_info_f32 *info);

// How far a playback has got.
twl_status twl_playback_status_q16(const struct twl_animator *animator,
                                   twl_playback playback,
                                   struct twl_playback_info_q16 *info);

// `twl_play` for one goal and any easing.
twl_status twl_play_single_f32(struct twl_animator *animator,
                               const struct twl_single_f32 *single,
                               const struct twl_easing_f32 *easing,
                               twl_playback *playback);

// `twl_play` for one goal and any easing.
twl_status twl_play_single_q16(struct twl_animator *animator,
                               const struct twl_single_q16 *single,
                               const struct twl_easing_q16 *easing,
                               twl_playback *playback);

// The same, taking the easing for a named curve whatever its `kind`.
twl_status twl_play_curve_f32(struct twl_animator *animator,
                              const struct twl_single_f32 *single,
                              const struct twl_easing_f32 *easing,
                              twl_playback *playback);

// The same, taking the easing for a named curve whatever its `kind`.
twl_status twl_play_curve_q16(struct twl_animator *animator,
                              const struct twl_single_q16 *single,
                              const struct twl_easing_q16 *easing,
                              twl_playback *playback);

// The same, taking the easing for a cubic Bezier whatever its `kind`.
twl_status twl_play_bezier_f32(struct twl_animator *animator,
                               const struct twl_single_f32 *single,
                               const struct twl_easing_f32 *easing,
                               twl_playback *playback);

// The same, taking the easing for a cubic Bezier whatever its `kind`.
twl_status twl_play_bezier_q16(struct twl_animator *animator,
                               const struct twl_single_q16 *single,
                               const struct twl_easing_q16 *easing,
                               twl_playback *playback);

// The same, taking the easing for a `twl_spring` whatever its `kind`.
twl_status twl_play_spring_f32(struct twl_animator *animator,
                               const struct twl_single_f32 *single,
                               const struct twl_easing_f32 *easing,
                               twl_playback *playback);

// The same, taking the easing for a `twl_spring` whatever its `kind`.
twl_status twl_play_spring_q16(struct twl_animator *animator,
                               const struct twl_single_q16 *single,
                               const struct twl_easing_q16 *easing,
                               twl_playback *playback);

// The same, taking the easing for a `twl_spring_duration` whatever its `kind`.
twl_status twl_play_spring_duration_f32(struct twl_animator *animator,
                                        const struct twl_single_f32 *single,
                                        const struct twl_easing_f32 *easing,
                                        twl_playback *playback);

// The same, taking the easing for a `twl_spring_duration` whatever its `kind`.
twl_status twl_play_spring_duration_q16(struct twl_animator *animator,
                                        const struct twl_single_q16 *single,
                                        const struct twl_easing_q16 *easing,
                                        twl_playback *playback);

// The same, taking the easing for a fling whatever its `kind`.
twl_status twl_play_fling_f32(struct twl_animator *animator,
                              const struct twl_single_f32 *single,
                              const struct twl_easing_f32 *easing,
                              twl_playback *playback);

// The same, taking the easing for a fling whatever its `kind`.
twl_status twl_play_fling_q16(struct twl_animator *animator,
                              const struct twl_single_q16 *single,
                              const struct twl_easing_q16 *easing,
                              twl_playback *playback);

// The same, taking the easing for a bounce whatever its `kind`.
twl_status twl_play_bounce_f32(struct twl_animator *animator,
                               const struct twl_single_f32 *single,
                               const struct twl_easing_f32 *easing,
                               twl_playback *playback);

// The same, taking the easing for a bounce whatever its `kind`.
twl_status twl_play_bounce_q16(struct twl_animator *animator,
                               const struct twl_single_q16 *single,
                               const struct twl_easing_q16 *easing,
                               twl_playback *playback);

// The same, taking the easing for a move whatever its `kind`.
twl_status twl_play_move_f32(struct twl_animator *animator,
                             const struct twl_single_f32 *single,
                             const struct twl_easing_f32 *easing,
                             twl_playback *playback);

// The same, taking the easing for a move whatever its `kind`.
twl_status twl_play_move_q16(struct twl_animator *animator,
                             const struct twl_single_q16 *single,
                             const struct twl_easing_q16 *easing,
                             twl_playback *playback);

// The same, taking the easing for a move with no jerk.
twl_status twl_play_trapezoid_f32(struct twl_animator *animator,
                                  const struct twl_single_f32 *single,
                                  const struct twl_easing_f32 *easing,
                                  twl_playback *playback);

// The same, taking the easing for a move with no jerk.
twl_status twl_play_trapezoid_q16(struct twl_animator *animator,
                                  const struct twl_single_q16 *single,
                                  const struct twl_easing_q16 *easing,
                                  twl_playback *playback);

// Takes the oldest event off the queue, or returns `TWL_NOTHING`. The events of one advance come in order of
// time, then of play, then of track. Anything may be played or cancelled between calls.
twl_status twl_next_event(struct twl_animator *animator, struct twl_event *event);

// Sets the kinds of event that are raised from now on: the `TWL_EVENT_BIT` of each, or `TWL_ALL_EVENTS`. The others
// take no room in the queue, and a loop that raises nothing is quicker. `TWL_EVENT_IDLE` brings the two endings
// with it, and `TWL_EVENT_DROPPED` is always raised. A snapshot holds the mask.
twl_status twl_set_event_mask(struct twl_animator *animator, uint32_t mask);

// How many events have been dropped because the queue was full, since this was last called. On a
// microcontroller it saturates at 65,535, as the count of a `TWL_EVENT_DROPPED` does.
twl_status twl_take_dropped_events(struct twl_animator *animator, uint32_t *count);

// The name of an event's clip cue or action, while the animator has its bank.
twl_status twl_event_name(const struct twl_animator *animator, const struct twl_event *event, struct twl_text *name);

// An event's action, while the animator has its bank.
twl_status twl_event_action(const struct twl_animator *animator,
                            const struct twl_event *event,
                            struct twl_action *action);

// Removes a layer, or a pose with its layers, and cancels their playbacks.
twl_status twl_remove_pose(struct twl_animator *animator, twl_pose pose);

// The playback that a pose or a layer has. Its `id` is 0 if there is none.
twl_status twl_pose_playback(const struct twl_animator *animator, twl_pose pose, twl_playback *playback);

// Makes a pose at rest, of a rig whose bank has been added. It takes a channel, a playback and the rig's
// `pose_tracks` of the capacity. `options` may be NULL.
twl_status twl_add_pose_f32(struct twl_animator *animator,
                            const struct twl_rig *rig,
                            const struct twl_pose_options *options,
                            twl_pose *pose);

// Makes a pose at rest, of a rig whose bank has been added. It takes a channel, a playback and the rig's
// `pose_tracks` of the capacity. `options` may be NULL.
twl_status twl_add_pose_q16(struct twl_animator *animator,
                            const struct twl_rig *rig,
                            const struct twl_pose_options *options,
                            twl_pose *pose);

// Puts a layer on top of a pose, which takes as much of the capacity as that does. Clips play on it as on a pose,
// and it has no effect until one has. Reading a layer reads the whole pose.
twl_status twl_add_layer_f32(struct twl_animator *animator,
                             twl_pose pose,
                             const struct twl_layer_options_f32 *options,
                             twl_pose *layer);

// Puts a layer on top of a pose, which takes as much of the capacity as that does. Clips play on it as on a pose,
// and it has no effect until one has. Reading a layer reads the whole pose.
twl_status twl_add_layer_q16(struct twl_animator *animator,
                             twl_pose pose,
                             const struct twl_layer_options_q16 *options,
                             twl_pose *layer);

// Plays a timed clip on a pose, by the names of its tracks. What it does not key is at rest. With a fade, the clip
// that it replaces goes on while it fades out. `options` and `playback` may be NULL.
twl_status twl_play_on_pose_f32(struct twl_animator *animator,
                                const struct twl_clip *clip,
                                twl_pose pose,
                                const struct twl_options *options,
                                twl_playback *playback);

// Plays a timed clip on a pose, by the names of its tracks. What it does not key is at rest. With a fade, the clip
// that it replaces goes on while it fades out. `options` and `playback` may be NULL.
twl_status twl_play_on_pose_q16(struct twl_animator *animator,
                                const struct twl_clip *clip,
                                twl_pose pose,
                                const struct twl_options *options,
                                twl_playback *playback);

// Plays 1 to 16 clips of one bank on a pose in step, and shows the two whose positions `parameter` lies between.
// A pass lasts as long as their durations, mixed likewise. `options` and `playback` may be NULL.
twl_status twl_play_blend_f32(struct twl_animator *animator,
                              const struct twl_blend_clip_f32 *clips,
                              size_t count,
                              twl_channel parameter,
                              twl_pose pose,
                              const struct twl_options *options,
                              twl_playback *playback);

// Plays 1 to 16 clips of one bank on a pose in step, and shows the two whose positions `parameter` lies between.
// A pass lasts as long as their durations, mixed likewise. `options` and `playback` may be NULL.
twl_status twl_play_blend_q16(struct twl_animator *animator,
                              const struct twl_blend_clip_q16 *clips,
                              size_t count,
                              twl_channel parameter,
                              twl_pose pose,
                              const struct twl_options *options,
                              twl_playback *playback);

// Works out each joint's transform in its parent's space. `twl_rig_world_matrices` goes on from those.
twl_status twl_local_transforms_f32(const struct twl_animator *animator,
                                    twl_pose pose,
                                    struct twl_joint_transform_f32 *local,
                                    size_t room);

// Works out each joint's transform in its parent's space. `twl_rig_world_matrices` goes on from those.
twl_status twl_local_transforms_q16(const struct twl_animator *animator,
                                    twl_pose pose,
                                    struct twl_joint_transform_q16 *local,
                                    size_t room);

// Works out the weights of the joints' morph targets, joint by joint.
twl_status twl_morph_weights_f32(const struct twl_animator *animator, twl_pose pose, float *weights, size_t room);

// Works out the weights of the joints' morph targets, joint by joint.
twl_status twl_morph_weights_q16(const struct twl_animator *animator, twl_pose pose, twl_q16 *weights, size_t room);

// `twl_local_transforms` up to a second ahead, as `twl_value_ahead` reads.
twl_status twl_local_transforms_ahead_f32(const struct twl_animator *animator,
                                          twl_pose pose,
                                          twl_ticks time,
                                          struct twl_joint_transform_f32 *local,
                                          size_t room);

// `twl_local_transforms` up to a second ahead, as `twl_value_ahead` reads.
twl_status twl_local_transforms_ahead_q16(const struct twl_animator *animator,
                                          twl_pose pose,
                                          twl_ticks time,
                                          struct twl_joint_transform_q16 *local,
                                          size_t room);

// `twl_morph_weights` likewise.
twl_status twl_morph_weights_ahead_f32(const struct twl_animator *animator,
                                       twl_pose pose,
                                       twl_ticks time,
                                       float *weights,
                                       size_t room);

// `twl_morph_weights` likewise.
twl_status twl_morph_weights_ahead_q16(const struct twl_animator *animator,
                                       twl_pose pose,
                                       twl_ticks time,
                                       twl_q16 *weights,
                                       size_t room);

// How far the pose's root has travelled since this was last called. A seek or a change of clip is no travel.
twl_status twl_take_root_motion_f32(struct twl_animator *animator, twl_pose pose, struct twl_root_motion_f32 *motion);

// How far the pose's root has travelled since this was last called. A seek or a change of clip is no travel.
twl_status twl_take_root_motion_q16(struct twl_animator *animator, twl_pose pose, struct twl_root_motion_q16 *motion);

// The bytes of memory that a stage takes, with its animator.
twl_status twl_stage_size(const struct twl_capacity *animator, const struct twl_stage_capacity *capacity, size_t *size);

// Makes a stage in `memory`, as `twl_animator_init` makes an animator.
twl_status twl_stage_init_f32(const struct twl_capacity *animator,
                              const struct twl_stage_capacity *capacity,
                              void *memory,
                              size_t size,
                              twl_stage **stage);

// Makes a stage in `memory`, as `twl_animator_init` makes an animator.
twl_status twl_stage_init_q16(const struct twl_capacity *animator,
                              const struct twl_stage_capacity *capacity,
                              void *memory,
                              size_t size,
                              twl_stage **stage);

// On its own, playing on this clock.
struct twl_home twl_on_clock(twl_clock clock);

// With this node: playing on its clock, and removed with it.
struct twl_home twl_on_node(twl_node node);

// With this scene's root.
struct twl_home twl_on_scene(twl_scene scene);

// With the same node or scene, but playing on a clock that runs inside that one's: see `twl_set_clock_parent`.
struct twl_home twl_with_clock(struct twl_home home, twl_clock clock);

// The clock that a node or scene plays on.
twl_status twl_home_clock(const twl_stage *stage, struct twl_home home, twl_clock *clock);

// Raises `TWL_EVENT_CUE` with `tag` after `time` of a node's or scene's clock, unless that has been removed by
// then. `playback` may be NULL.
twl_status twl_delay(twl_stage *stage, struct twl_home home, twl_ticks time, uint32_t tag, twl_playback *playback);

// `twl_play` on a node's or scene's clock, so that it freezes with that, unless the options name another.
twl_status twl_play_on_f32(twl_stage *stage,
                           struct twl_home home,
                           const struct twl_step_f32 *recipe,
                           const struct twl_options *options,
                           twl_playback *playback);

// `twl_play` on a node's or scene's clock, so that it freezes with that, unless the options name another.
twl_status twl_play_on_q16(twl_stage *stage,
                           struct twl_home home,
                           const struct twl_step_q16 *recipe,
                           const struct twl_options *options,
                           twl_playback *playback);

// Makes a node on top of a node's or scene's other children, or a root on a clock. The name may be empty. Roots
// that are in no scene are drawn over the scene and under modals.
twl_status twl_add_node(twl_stage *stage, struct twl_home home, const char *name, twl_node *node);

// Makes a copy of a prefab of a bank that has been added, and plays its clips. `root` may be NULL.
twl_status twl_instantiate(twl_stage *stage, struct twl_home home, const struct twl_prefab *prefab, twl_node *root);

// Removes a node and all below it, with their channels, playbacks, machines, sprites and gauges.
twl_status twl_remove_node(twl_stage *stage, twl_node node);

// Moves a node on top of the children of `parent`, which must be on the same clock.
twl_status twl_set_parent(twl_stage *stage, twl_node node, struct twl_home parent);

// A node's parent, which is all zeroes for a root.
twl_status twl_parent(const twl_stage *stage, twl_node node, twl_node *parent);

// A node's children in drawing order, and how many those are.
twl_status twl_children(const twl_stage *stage, twl_node node, twl_node *children, size_t room, size_t *count);

// The first node of that name, in drawing order, among a node or a scene's root and all below it.
twl_status twl_find_node(const twl_stage *stage, struct twl_home within, const char *name, twl_node *node);

// The channel of a `twl_property`, to play on. It is made when it is first asked for, and goes with the node.
twl_status twl_node_channel(twl_stage *stage, twl_node node, uint32_t property, twl_channel *channel);

// Gives a node the picture of that name, in a bank that has been added.
twl_status twl_set_image(twl_stage *stage, twl_node node, const struct twl_bank *bank, const char *name);

// The bank whose strings name a node's pictures, or `TWL_NOT_FOUND`.
twl_status twl_node_bank(const twl_stage *stage, twl_node node, struct twl_bank *bank);

// The value of a `twl_property` now.
twl_status twl_node_property_f32(const twl_stage *stage, twl_node node, uint32_t property, float *value);

// The value of a `twl_property` now.
twl_status twl_node_property_q16(const twl_stage *stage, twl_node node, uint32_t property, twl_q16 *value);

// Writes a `twl_property`, and cancels the playback that animates it.
twl_status twl_set_property_f32(twl_stage *stage, twl_node node, uint32_t property, float value);

// Writes a `twl_property`, and cancels the playback that animates it.
twl_status twl_set_property_q16(twl_stage *stage, twl_node node, uint32_t property, twl_q16 value);

// Plays a clip on a node, in place of the one that it had. A track drives the property of
// its name, and any other gets channels of its own. `options` and `playback` may be NULL.
twl_status twl_play_clip_on(twl_stage *stage,
                            twl_node node,
                            const struct twl_clip *clip,
                            const struct twl_options *options,
                            twl_playback *playback);

// The channels that `twl_play_clip_on` would use, for `twl_define_clip_state`.
twl_status twl_clip_channels(twl_stage *stage,
                             twl_node node,
                             const struct twl_clip *clip,
                             twl_channel *channels,
                             size_t width);

// The channel of one component of a track that is no property.
twl_status twl_track_channel(const twl_stage *stage,
                             twl_node node,
                             const char *track,
                             size_t component,
                             twl_channel *channel);

// The playback of a node's clip. Its `id` is 0 if there is none.
twl_status twl_node_playback(const twl_stage *stage, twl_node node, twl_playback *playback);

// The node whose clip this is, or all zeroes. It takes time in proportion to the nodes.
twl_status twl_playback_node(const twl_stage *stage, twl_playback playback, twl_node *node);

// Has the stage obey the actions that name prefabs, with those of a bank that has been added: "showScene",
// "replaceScene", "closeCurrentScene", "closeAllScenes", "showModal", "hideModal" and "spawn". With NULL they are
// the host's again.
twl_status twl_set_action_bank(twl_stage *stage, const struct twl_bank *bank);

// Sends each clip of a node and those below it that has the label there, and drops what is left of its delay.
twl_status twl_goto_tree(twl_stage *stage, struct twl_home top, const char *label);

// Pauses the clips of a node and those below it.
twl_status twl_pause_tree(twl_stage *stage, struct twl_home top);

// Resumes the clips of a node and those below it.
twl_status twl_resume_tree(twl_stage *stage, struct twl_home top);

// Runs an action, such as "this.parent.#door.gotoLabel", as a key of the node's clip would: for a button.
twl_status twl_run_action_f32(twl_stage *stage,
                              twl_node node,
                              const char *name,
                              const struct twl_argument_f32 *arguments,
                              size_t count);

// Runs an action, such as "this.parent.#door.gotoLabel", as a key of the node's clip would: for a button.
twl_status twl_run_action_q16(twl_stage *stage,
                              twl_node node,
                              const char *name,
                              const struct twl_argument_q16 *arguments,
                              size_t count);

// Works out every node's view. Call it when a frame's changes have been made, before drawing.
twl_status twl_layout(twl_stage *stage);

// Only the nodes of `twl_views`, which take a tenth of the room.
twl_status twl_shown_nodes(const twl_stage *stage, twl_node *nodes, size_t room, size_t *count);

// Whether a node and all above it are visible, enabled and not wholly transparent, with no modal or covering
// fader over them.
twl_status twl_takes_input(const twl_stage *stage, twl_node node, bool *takes_input);

// An offset that changes nothing.
struct twl_offset_f32 twl_offset_defaults_f32(twl_node node);

// An offset that changes nothing.
struct twl_offset_q16 twl_offset_defaults_q16(twl_node node);

// `twl_layout` for one screen alone. Unless `ahead` is `TWL_NOT_AHEAD`, it takes each property as `twl_value_ahead`
// does, and has speeds move their nodes as far. An offset for a node that has been removed is ignored.
twl_status twl_layout_with_f32(twl_stage *stage, twl_ticks ahead, const struct twl_offset_f32 *offsets, size_t count);

// `twl_layout` for one screen alone. Unless `ahead` is `TWL_NOT_AHEAD`, it takes each property as `twl_value_ahead`
// does, and has speeds move their nodes as far. An offset for a node that has been removed is ignored.
twl_status twl_layout_with_q16(twl_stage *stage, twl_ticks ahead, const struct twl_offset_q16 *offsets, size_t count);

// The views of the nodes that show, in drawing order, and how many those are. Room for every node is enough.
twl_status twl_views_f32(const twl_stage *stage, struct twl_view_f32 *views, size_t room, size_t *count);

// The views of the nodes that show, in drawing order, and how many those are. Room for every node is enough.
twl_status twl_views_q16(const twl_stage *stage, struct twl_view_q16 *views, size_t room, size_t *count);

// One node's view.
twl_status twl_node_view_f32(const twl_stage *stage, twl_node node, struct twl_view_f32 *view);

// One node's view.
twl_status twl_node_view_q16(const twl_stage *stage, twl_node node, struct twl_view_q16 *view);

// The part of the world to draw a node in, or `TWL_NOT_FOUND` if no node above it clips its children.
twl_status twl_node_scissor_f32(const twl_stage *stage, twl_node node, struct twl_rect_f32 *scissor);

// The part of the world to draw a node in, or `TWL_NOT_FOUND` if no node above it clips its children.
twl_status twl_node_scissor_q16(const twl_stage *stage, twl_node node, struct twl_rect_q16 *scissor);

// Takes what layouts have found changed among the nodes that have a size. What there is no room for stays.
twl_status twl_take_changes_f32(twl_stage *stage, struct twl_node_change_f32 *changes, size_t room, size_t *count);

// Takes what layouts have found changed among the nodes that have a size. What there is no room for stays.
twl_status twl_take_changes_q16(twl_stage *stage, struct twl_node_change_q16 *changes, size_t room, size_t *count);

// The topmost node that takes input and whose rectangle and scissor held the point at the latest layout, or all
// zeroes.
twl_status twl_node_at_f32(const twl_stage *stage, float x, float y, twl_node *node);

// The topmost node that takes input and whose rectangle and scissor held the point at the latest layout, or all
// zeroes.
twl_status twl_node_at_q16(const twl_stage *stage, twl_q16 x, twl_q16 y, twl_node *node);

// From a node's own space to the world's as it is now, without the offsets: for collisions and game rules.
twl_status twl_logical_transform_f32(const twl_stage *stage, twl_node node, struct twl_transform_f32 *transform);

// From a node's own space to the world's as it is now, without the offsets: for collisions and game rules.
twl_status twl_logical_transform_q16(const twl_stage *stage, twl_node node, struct twl_transform_q16 *transform);

// Makes an empty scene, which is frozen until it is shown.
twl_status twl_add_scene(twl_stage *stage, twl_scene *scene);

// Makes a scene whose root is a copy of a prefab, with the prefab's settings.
twl_status twl_add_scene_from(twl_stage *stage, const struct twl_prefab *prefab, twl_scene *scene);

// Removes a scene that is hidden and not on the stack. Others go by themselves.
twl_status twl_remove_scene(twl_stage *stage, twl_scene scene);

// Sets whether a scene outlives its place on the stack or its time as a modal, to be shown again as it was left.
twl_status twl_set_scene_kept(twl_stage *stage, twl_scene scene, bool is_kept);

// A scene's root node.
twl_status twl_scene_root(const twl_stage *stage, twl_scene scene, twl_node *root);

// What a scene is being used for.
twl_status twl_scene_state_of(const twl_stage *stage, twl_scene scene, twl_scene_state *state);

// What is on the screen.
twl_status twl_screen_status(const twl_stage *stage, struct twl_screen *screen);

// Pushes a scene. It is swapped in a step after the fader has covered the screen.
twl_status twl_show_scene(twl_stage *stage, twl_scene scene, const struct twl_fader *fader);

// Pops the top scene, if there is one, and pushes another.
twl_status twl_replace_scene(twl_stage *stage, twl_scene scene, const struct twl_fader *fader);

// Pops the top scene, unless that is the last.
twl_status twl_close_scene(twl_stage *stage, const struct twl_fader *fader);

// Pops every scene but the last.
twl_status twl_close_all_scenes(twl_stage *stage, const struct twl_fader *fader);

// The scenes on the stack from the top down, and how many those are.
twl_status twl_scene_stack(const twl_stage *stage, twl_scene *scenes, size_t room, size_t *count);

// Shows a scene over all else, at once. What is beneath freezes, and takes no input.
twl_status twl_show_modal(twl_stage *stage, twl_scene scene);

// Hides a modal, or the top one if that is NULL, with a `twl_exit`. It is removed once it has left.
twl_status twl_hide_modal(twl_stage *stage, const twl_scene *modal, uint32_t how);

// The open modals from the bottom up, and how many those are.
twl_status twl_modals(const twl_stage *stage, twl_scene *modals, size_t room, size_t *count);

// Sets the fader for requests that name none, away from scenes that have none.
twl_status twl_set_default_fader(twl_stage *stage, const struct twl_fader *fader);

// Sets the fader for requests that name none, away from this scene.
twl_status twl_set_scene_fader(twl_stage *stage, twl_scene scene, const struct twl_fader *fader);

// Keeps a fader that has covered the screen from going on, while the host loads.
twl_status twl_set_loading(twl_stage *stage, bool is_loading);

// Makes any change of scene that is under way now, and removes every fader: for one that never signals.
twl_status twl_skip_faders(twl_stage *stage);

// Sets the size of the built-in fader's sheet.
twl_status twl_set_screen_size_f32(twl_stage *stage, float width, float height);

// Sets the size of the built-in fader's sheet.
twl_status twl_set_screen_size_q16(twl_stage *stage, twl_q16 width, twl_q16 height);

// The state of that name, which is its CRC-32; NULL or bad UTF-8 counts as "". The built-in rules know "appear",
// "enter", "normal", "update", "state", "exit" and "disappear". In a rule, "*" is any state.
twl_state twl_state_named(const char *name);

// Checks that no other of a machine's states has a name with the same CRC-32, and notes the name if its state has
// been defined. Call it before and after defining a state whose name comes from data.
twl_status twl_name_state(twl_stage *stage, twl_machine machine, const char *name);

// Makes a machine with no states.
twl_status twl_add_machine(twl_stage *stage, struct twl_home home, twl_machine *machine);

// Removes a machine, and stops its states silently.
twl_status twl_remove_machine(twl_stage *stage, twl_machine machine);

// `twl_define_state` for a clip. When it starts, the channels that only the machine's other clips key go back to
// their rest values, over the options' fade.
twl_status twl_define_clip_state(twl_stage *stage,
                                 twl_machine machine,
                                 twl_state state,
                                 const struct twl_clip *clip,
                                 const twl_channel *channels,
                                 size_t width,
                                 const struct twl_options *options);

// Sets whether a state that has been defined is held. A held state stays in force until it is stopped. Of those that
// key a channel, the one of the highest priority has it; when that stops, the channel goes to the next, or to rest.
twl_status twl_set_state_held(twl_stage *stage, twl_machine machine, twl_state state, bool is_held);

// Applies a state, unless an active one blocks it. `is_accepted` may be NULL.
twl_status twl_apply_state(twl_stage *stage, twl_machine machine, twl_state state, bool *is_accepted);

// Applies states in a `twl_order`, each judged against those that were active before. `accepted` may be NULL.
twl_status twl_apply_states(twl_stage *stage,
                            twl_machine machine,
                            const twl_state *states,
                            size_t count,
                            uint32_t order,
                            size_t *accepted);

// Stops a state, if it is active, at a `twl_stop_at`. It counts as having ended, so the next in turn starts.
twl_status twl_stop_state(twl_stage *stage, twl_machine machine, twl_state state, uint32_t at);

// Stops all of a machine's states where they are, with no events of the stage's. What held ones keyed goes back to
// rest.
twl_status twl_clear_states(twl_stage *stage, twl_machine machine);

// The states that are playing, held or waiting their turn, in the order that they were applied, and how many.
twl_status twl_active_states(const twl_stage *stage,
                             twl_machine machine,
                             twl_state *states,
                             size_t room,
                             size_t *count);

// The playback of a state. Its `id` is 0 unless that is playing.
twl_status twl_state_playback(const twl_stage *stage, twl_machine machine, twl_state state, twl_playback *playback);

// Keeps a copy of a recipe as a state. It will play on the machine's clock, and take over its channels. `options`
// may be NULL.
twl_status twl_define_state_f32(twl_stage *stage,
                                twl_machine machine,
                                twl_state state,
                                const struct twl_step_f32 *recipe,
                                const struct twl_options *options);

// Keeps a copy of a recipe as a state. It will play on the machine's clock, and take over its channels. `options`
// may be NULL.
twl_status twl_define_state_q16(twl_stage *stage,
                                twl_machine machine,
                                twl_state state,
                                const struct twl_step_q16 *recipe,
                                const struct twl_options *options);

// Sets a channel's rest value, which is otherwise the one that it had when a clip or a held state first keyed it.
twl_status twl_set_rest_f32(twl_stage *stage, twl_machine machine, twl_channel channel, float value);

// Sets a channel's rest value, which is otherwise the one that it had when a clip or a held state first keyed it.
twl_status twl_set_rest_q16(twl_stage *stage, twl_machine machine, twl_channel channel, twl_q16 value);

// `twl_stop_state`, with these of its channels left at these values.
twl_status twl_stop_state_at_values_f32(twl_stage *stage,
                                        twl_machine machine,
                                        twl_state state,
                                        const struct twl_setting_f32 *settings,
                                        size_t count);

// `twl_stop_state`, with these of its channels left at these values.
twl_status twl_stop_state_at_values_q16(twl_stage *stage,
                                        twl_machine machine,
                                        twl_state state,
                                        const struct twl_setting_q16 *settings,
                                        size_t count);

// Sets the `twl_transition` from `active` to `applied`, either of which may be "*". The first rule counts of
// (active, applied), (active, any), (any, applied) and (any, any), and each outranks the built-in ones.
twl_status twl_set_rule(twl_stage *stage,
                        twl_machine machine,
                        twl_state active,
                        twl_state applied,
                        uint32_t transition);

// As `twl_set_rule`, for a rule that asks the referee, and gives it the number `function`.
twl_status twl_set_asking_rule(twl_stage *stage,
                               twl_machine machine,
                               twl_state active,
                               twl_state applied,
                               uint32_t function);

// Sets the function that decides for the rules that ask. With NULL they go back to the built-in rules.
twl_status twl_set_referee(twl_stage *stage, twl_referee referee, void *user_data);

// What applying `applied` would do about `active`.
twl_status twl_machine_transition(const twl_stage *stage,
                                  twl_machine machine,
                                  twl_state active,
                                  twl_state applied,
                                  twl_transition *transition);

// `twl_play_on` for an effect.
twl_status twl_play_effect_f32(twl_stage *stage,
                               struct twl_home home,
                               const struct twl_effect_f32 *effect,
                               const struct twl_options *options,
                               twl_playback *playback);

// `twl_play_on` for an effect.
twl_status twl_play_effect_q16(twl_stage *stage,
                               struct twl_home home,
                               const struct twl_effect_q16 *effect,
                               const struct twl_options *options,
                               twl_playback *playback);

// `twl_define_state` for an effect.
twl_status twl_define_effect_state_f32(twl_stage *stage,
                                       twl_machine machine,
                                       twl_state state,
                                       const struct twl_effect_f32 *effect,
                                       const struct twl_options *options);

// `twl_define_state` for an effect.
twl_status twl_define_effect_state_q16(twl_stage *stage,
                                       twl_machine machine,
                                       twl_state state,
                                       const struct twl_effect_q16 *effect,
                                       const struct twl_options *options);

// Makes a sprite that drives a channel, and shows `idle` while its queue is empty. Its clips are those in the
// same folder of the same bank: if this one is "hero/idle", "run" means "hero/run".
twl_status twl_add_sprite(twl_stage *stage,
                          struct twl_home home,
                          twl_channel channel,
                          const struct twl_clip *idle,
                          twl_sprite *sprite);

// Removes a sprite. Its channel keeps the picture that it has.
twl_status twl_remove_sprite(twl_stage *stage, twl_sprite sprite);

// Queues the first of these clips that the sprite has. The highest priority shows; a clip that it interrupts goes
// on from where it was afterwards. `request` and `outcome` may be NULL.
twl_status twl_request_clip(twl_stage *stage,
                            twl_sprite sprite,
                            const char *const *names,
                            size_t count,
                            const struct twl_request *request,
                            twl_request_outcome *outcome);

// Shows another clip in place of the current one, as far through its pass and with its place in the queue.
twl_status twl_switch_clip(twl_stage *stage, twl_sprite sprite, const char *const *names, size_t count);

// Sets what shows while the queue is empty. With no names, whatever showed last goes on.
twl_status twl_set_idle_clip(twl_stage *stage, twl_sprite sprite, const char *const *names, size_t count);

// Sets whether a sprite neither advances nor ages while its node, or one above that, is not visible.
twl_status twl_set_frozen_while_hidden(twl_stage *stage, twl_sprite sprite, bool is_frozen);

// Takes a clip out of the queue, if it is there.
twl_status twl_dequeue_clip(twl_stage *stage, twl_sprite sprite, const char *name);

// Takes whatever has this priority out of the queue.
twl_status twl_dequeue_priority(twl_stage *stage, twl_sprite sprite, int16_t priority);

// Empties the queue.
twl_status twl_dequeue_all(twl_stage *stage, twl_sprite sprite);

// Whether a clip is in the queue.
twl_status twl_is_queued(const twl_stage *stage, twl_sprite sprite, const char *name, bool *is_queued);

// What a sprite is showing.
twl_status twl_sprite_status(const twl_stage *stage, twl_sprite sprite, struct twl_sprite_info *info);

// `TWL_OK` unless the handle is stale, whatever the stage's scalar. It is for the C++ layer's guards.
twl_status twl_detail_check_gauge(const twl_stage *stage, twl_gauge gauge);

// Removes a gauge.
twl_status twl_remove_gauge(twl_stage *stage, twl_gauge gauge);

// Makes a gauge. At home with a node, its tween is cancelled when that is hidden or disabled.
twl_status twl_add_gauge_f32(twl_stage *stage,
                             struct twl_home home,
                             const struct twl_gauge_options_f32 *options,
                             float value,
                             twl_gauge *gauge);

// Makes a gauge. At home with a node, its tween is cancelled when that is hidden or disabled.
twl_status twl_add_gauge_q16(twl_stage *stage,
                             struct twl_home home,
                             const struct twl_gauge_options_q16 *options,
                             twl_q16 value,
                             twl_gauge *gauge);

// The value of a `twl_gauge_side`.
twl_status twl_gauge_value_f32(const twl_stage *stage, twl_gauge gauge, uint32_t side, float *value);

// The value of a `twl_gauge_side`.
twl_status twl_gauge_value_q16(const twl_stage *stage, twl_gauge gauge, uint32_t side, twl_q16 *value);

// Writes a `twl_gauge_side`, and cancels the gauge's tween.
twl_status twl_set_gauge_f32(twl_stage *stage, twl_gauge gauge, uint32_t side, float value);

// Writes a `twl_gauge_side`, and cancels the gauge's tween.
twl_status twl_set_gauge_q16(twl_stage *stage, twl_gauge gauge, uint32_t side, twl_q16 value);

// Plays a recipe for `twl_slot(0)` on a `twl_gauge_side`, in place of a tween of either. `playback` may be NULL.
twl_status twl_play_gauge_f32(twl_stage *stage,
                              twl_gauge gauge,
                              uint32_t side,
                              const struct twl_step_f32 *recipe,
                              twl_playback *playback);

// Plays a recipe for `twl_slot(0)` on a `twl_gauge_side`, in place of a tween of either. `playback` may be NULL.
twl_status twl_play_gauge_q16(twl_stage *stage,
                              twl_gauge gauge,
                              uint32_t side,
                              const struct twl_step_q16 *recipe,
                              twl_playback *playback);

// Passes on a `twl_gauge_input`. Only a move reads `value`.
twl_status twl_input_gauge_f32(twl_stage *stage, twl_gauge gauge, uint32_t input, float value);

// Passes on a `twl_gauge_input`. Only a move reads `value`.
twl_status twl_input_gauge_q16(twl_stage *stage, twl_gauge gauge, uint32_t input, twl_q16 value);

// Changes a gauge's settings, cancels its tween, and snaps both values afresh.
twl_status twl_set_gauge_options_f32(twl_stage *stage, twl_gauge gauge, const struct twl_gauge_options_f32 *options);

// Changes a gauge's settings, cancels its tween, and snaps both values afresh.
twl_status twl_set_gauge_options_q16(twl_stage *stage, twl_gauge gauge, const struct twl_gauge_options_q16 *options);

// What a `TWL_EVENT_STAGE` tells.
twl_status twl_event_stage_f32(const twl_stage *stage, const struct twl_event *event, struct twl_stage_event_f32 *told);

// What a `TWL_EVENT_STAGE` tells.
twl_status twl_event_stage_q16(const twl_stage *stage, const struct twl_event *event, struct twl_stage_event_q16 *told);

// `twl_define_state` for what `twl_play_on_pose` plays.
twl_status twl_define_pose_state_f32(twl_stage *stage,
                                     twl_machine machine,
                                     twl_state state,
                                     const struct twl_clip *clip,
                                     twl_pose pose,
                                     const struct twl_options *options);

// `twl_define_state` for what `twl_play_on_pose` plays.
twl_status twl_define_pose_state_q16(twl_stage *stage,
                                     twl_machine machine,
                                     twl_state state,
                                     const struct twl_clip *clip,
                                     twl_pose pose,
                                     const struct twl_options *options);

// `twl_define_state` for what `twl_play_blend` plays.
twl_status twl_define_blend_state_f32(twl_stage *stage,
                                      twl_machine machine,
                                      twl_state state,
                                      const struct twl_blend_clip_f32 *clips,
                                      size_t count,
                                      twl_channel parameter,
                                      twl_pose pose,
                                      const struct twl_options *options);

// `twl_define_state` for what `twl_play_blend` plays.
twl_status twl_define_blend_state_q16(twl_stage *stage,
                                      twl_machine machine,
                                      twl_state state,
                                      const struct twl_blend_clip_q16 *clips,
                                      size_t count,
                                      twl_channel parameter,
                                      twl_pose pose,
                                      const struct twl_options *options);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

// The functions that make the structs which have a `size`. They are here, and not in the library, so that a later library
// never writes a longer struct than the program has room for.
#ifdef __GNUC__
#define TWL_INLINE static inline __attribute__((always_inline, unused))
#else
#define TWL_INLINE static inline
#endif
#ifdef __cplusplus
#define TWL_ZEROES {}
#else
#define TWL_ZEROES {0}
#endif
#define TWL_SIZED(type, name) type name = TWL_ZEROES; name.size = sizeof name

// Room for the main clock, one bank and the default events, and for nothing else yet.
TWL_INLINE twl_capacity twl_capacity_defaults(void) {
    TWL_SIZED(twl_capacity, capacity);
    capacity.events = TWL_DEFAULT_EVENT_COUNT, capacity.banks = capacity.clocks = 1;
    return capacity;
}

// Room for nothing yet.
TWL_INLINE twl_stage_capacity twl_stage_capacity_defaults(void) {
    TWL_SIZED(twl_stage_capacity, capacity);
    return capacity;
}

// As authored, at once, at normal speed on the main clock, replacing whatever is in the way.
TWL_INLINE twl_options twl_options_defaults(void) {
    TWL_SIZED(twl_options, options);
    options.repeat = TWL_AS_AUTHORED, options.speed = 65536;
    return options;
}

// No root motion: the clips move every joint as they are keyed.
TWL_INLINE twl_pose_options twl_pose_options_defaults(void) {
    TWL_SIZED(twl_pose_options, options);
    options.root_motion = TWL_NO_JOINT;
    return options;
}

// For one pass, at the clip's own priority.
TWL_INLINE twl_request twl_request_defaults(void) {
    TWL_SIZED(twl_request, request);
    request.lifetime = TWL_AS_AUTHORED;
    return request;
}

// A timed clip with no labels or cues, which plays once and at once.
TWL_INLINE twl_clip_draft twl_clip_draft_defaults(void) {
    TWL_SIZED(twl_clip_draft, draft);
    draft.smoothing = twl_smoothing_defaults();
    return draft;
}

// Each of these is defined for _f32 and _q16.
#define TWL_DEFAULTS_FOR(S, number) \
    /* Moves a channel from one value to another, linearly unless the step's `easing` is set. */ \
    TWL_INLINE twl_step_##S twl_from_to_##S(twl_channel channel, number from, number to, twl_ticks duration) { \
        TWL_SIZED(twl_step_##S, step); \
        step.goal.channel.index = channel.index, step.goal.channel.generation = channel.generation; \
        step.goal.kind = TWL_GOAL_FROM_TO, step.goal.from = from, step.goal.to = to, step.duration = duration; \
        return step; \
    } \
    /* Moves a channel from its value to `value`. */ \
    TWL_INLINE twl_step_##S twl_to_##S(twl_channel channel, number value, twl_ticks duration) { \
        twl_step_##S step = twl_from_to_##S(channel, 0, value, duration); \
        step.goal.kind = TWL_GOAL_TO; \
        return step; \
    } \
    /* Moves a channel from `value` to the value that it has when the step begins. */ \
    TWL_INLINE twl_step_##S twl_from_##S(twl_channel channel, number value, twl_ticks duration) { \
        twl_step_##S step = twl_from_to_##S(channel, value, 0, duration); \
        step.goal.kind = TWL_GOAL_FROM; \
        return step; \
    } \
    /* Moves a channel by `amount`. */ \
    TWL_INLINE twl_step_##S twl_by_##S(twl_channel channel, number amount, twl_ticks duration) { \
        twl_step_##S step = twl_from_to_##S(channel, 0, amount, duration); \
        step.goal.kind = TWL_GOAL_BY; \
        return step; \
    } \
    /* Takes time, and moves nothing. */ \
    TWL_INLINE twl_step_##S twl_wait_##S(twl_ticks duration) { \
        TWL_SIZED(twl_step_##S, step); \
        step.kind = TWL_STEP_WAIT, step.duration = duration; \
        return step; \
    } \
    /* Moves several channels together: a vector, a colour, a rotation, or any others. It points to the goals. */ \
    TWL_INLINE twl_step_##S twl_all_##S(const twl_goal_##S *goals, size_t count, twl_ticks duration) { \
        TWL_SIZED(twl_step_##S, step); \
        step.kind = TWL_STEP_ALL, step.goals = goals, step.count = count, step.duration = duration; \
        return step; \
    } \
    /* Moves `x` and `y` at even speed along up to 256 cubic Beziers: a start, and then two handles and an end for */ \
    /* each. It points to the points. */ \
    TWL_INLINE twl_step_##S twl_path_##S(twl_channel x, twl_channel y, const twl_point_##S *points, size_t count, \
                                         twl_ticks duration) { \
        TWL_SIZED(twl_step_##S, step); \
        step.kind = TWL_STEP_PATH, step.x = x, step.y = y; \
        step.points = points, step.count = count, step.duration = duration; \
        return step; \
    } \
    /* Takes no time, and raises TWL_EVENT_CUE. */ \
    TWL_INLINE twl_step_##S twl_cue_##S(uint32_t tag) { \
        TWL_SIZED(twl_step_##S, step); \
        step.kind = TWL_STEP_CUE, step.tag = tag; \
        return step; \
    } \
    /* Plays steps one after another; time left over from one goes to the next. It points to the steps. */ \
    TWL_INLINE twl_step_##S twl_sequence_##S(const twl_step_##S *steps, size_t count) { \
        TWL_SIZED(twl_step_##S, step); \
        step.kind = TWL_STEP_SEQUENCE, step.steps = steps, step.count = count; \
        return step; \
    } \
    /* Plays steps together, each starting `gap` later than the one before. They may share no channel. It points to */ \
    /* the steps. */ \
    TWL_INLINE twl_step_##S twl_stagger_##S(const twl_step_##S *steps, size_t count, twl_ticks gap) { \
        twl_step_##S step = twl_sequence_##S(steps, count); \
        step.kind = TWL_STEP_PARALLEL, step.gap = gap; \
        return step; \
    } \
    /* The same with no gap. It lasts as long as the longest. */ \
    TWL_INLINE twl_step_##S twl_parallel_##S(const twl_step_##S *steps, size_t count) { \
        return twl_stagger_##S(steps, count, 0); \
    } \
    /* A layer that overrides every joint in full. */ \
    TWL_INLINE twl_layer_options_##S twl_layer_options_defaults_##S(void) { \
        TWL_SIZED(twl_layer_options_##S, options); \
        return options; \
    } \
    /* A sprite clip that loops forwards. It points to the arrays. */ \
    TWL_INLINE twl_sprite_draft_##S twl_sprite_frames_##S(const number *images, size_t image_count, \
                                                          const twl_ticks *frame_times, size_t frame_time_count) { \
        TWL_SIZED(twl_sprite_draft_##S, draft); \
        draft.images = images, draft.image_count = image_count, draft.loops = 1; \
        draft.frame_times = frame_times, draft.frame_time_count = frame_time_count; \
        return draft; \
    } \
    /* An effect of a twl_effect_kind, with no channels yet. */ \
    TWL_INLINE twl_effect_##S twl_effect_defaults_##S(uint32_t kind) { \
        TWL_SIZED(twl_effect_##S, effect); \
        effect.kind = kind, effect.duration = effect.curve = TWL_AS_AUTHORED; \
        return effect; \
    } \
    /* A gauge of any value from `min` to `max`, shown at once. */ \
    TWL_INLINE twl_gauge_options_##S twl_gauge_range_##S(number min, number max) { \
        TWL_SIZED(twl_gauge_options_##S, options); \
        options.min = min, options.max = max; \
        return options; \
    }

TWL_DEFAULTS_FOR(f32, float)
TWL_DEFAULTS_FOR(q16, twl_q16)
#undef TWL_DEFAULTS_FOR
#undef TWL_SIZED

// What follows lets the linker drop what a program never plays. Where the compiler can see what a step and its options
// are, twl_play becomes a call that links only that. Where it cannot, it links every kind. The result is the same.
//
// For that, the functions that make easings have macros in front of them. A name in parentheses, or with no arguments
// after it, is still the library's function.

// Copies what a twl_single has of a step and its options.
#define TWL_INLINE_FOR(S) \
    TWL_INLINE void twl_single_of_##S(const twl_step_##S *step, const twl_options *options, twl_single_##S *single) { \
        twl_ticks delay = step->delay + options->delay; \
        /* Field by field, so that the step itself need never be in memory. */ \
        single->goal.channel.index = step->goal.channel.index; \
        single->goal.channel.generation = step->goal.channel.generation; \
        single->goal.kind = step->goal.kind, single->goal.from = step->goal.from, single->goal.to = step->goal.to; \
        single->goal.velocity = step->goal.velocity, single->goal.has_velocity = step->goal.has_velocity; \
        single->duration = step->duration, single->delay = delay < step->delay ? UINT32_MAX : delay; \
        single->repeat = options->repeat == TWL_AS_AUTHORED ? step->repeat : options->repeat; \
        single->clock.index = options->clock.index, single->clock.generation = options->clock.generation; \
        single->policy = options->policy, single->start = options->start; \
        single->priority = options->priority, single->yoyo = step->yoyo || options->yoyo, single->keep = options->keep; \
    }

TWL_INLINE_FOR(f32)
TWL_INLINE_FOR(q16)
#undef TWL_INLINE_FOR

#if defined(__GNUC__) && defined(__OPTIMIZE__)

#define TWL_KNOWN(condition) (__builtin_constant_p(condition) && (condition))

TWL_INLINE bool twl_detail_has_no_leaders(const twl_options *options) {
    return TWL_KNOWN(options->after_count == 0) && TWL_KNOWN(options->with.id == 0) && TWL_KNOWN(options->with.index == 0);
}

TWL_INLINE bool twl_detail_suits_a_single(const twl_options *options) {
    return TWL_KNOWN(options->size == sizeof *options) && TWL_KNOWN(options->speed == 65536) &&
           TWL_KNOWN(options->reversed == 0) && TWL_KNOWN(options->fade == 0) && TWL_KNOWN(options->fade_curve == 0) &&
           TWL_KNOWN(options->slot_count == 0) && TWL_KNOWN(options->hold_start == 0) && TWL_KNOWN(options->in_phase == 0) &&
           twl_detail_has_no_leaders(options);
}

#define TWL_INLINE_FOR(S, number) \
    TWL_INLINE twl_easing_##S twl_detail_easing_##S(uint32_t kind, uint32_t code, number a, number b, number c, number d) { \
        twl_easing_##S easing = TWL_ZEROES; \
        easing.kind = kind, easing.code = code; \
        easing.numbers[0] = a, easing.numbers[1] = b, easing.numbers[2] = c, easing.numbers[3] = d; \
        return easing; \
    } \
    TWL_INLINE twl_easing_##S twl_detail_curve_##S(uint32_t curve) { \
        return twl_detail_easing_##S(TWL_EASING_CURVE, curve, 0, 0, 0, 0); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_bezier_##S(number x1, number y1, number x2, number y2) { \
        return twl_detail_easing_##S(TWL_EASING_BEZIER, 0, x1, y1, x2, y2); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_spring_##S(number stiffness, number damping, number mass) { \
        return twl_detail_easing_##S(TWL_EASING_SPRING, 0, stiffness, damping, mass, 0); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_spring_duration_##S(twl_ticks duration, number bounce) { \
        return twl_detail_easing_##S(TWL_EASING_SPRING_DURATION, duration, bounce, 0, 0, 0); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_fling_##S(number friction) { \
        return twl_detail_easing_##S(TWL_EASING_FLING, 0, friction, 0, 0, 0); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_bounce_##S(number gravity, number restitution) { \
        return twl_detail_easing_##S(TWL_EASING_BOUNCE, 0, gravity, restitution, 0, 0); \
    } \
    TWL_INLINE twl_easing_##S twl_detail_move_##S(number speed, number acceleration, number jerk) { \
        return twl_detail_easing_##S(TWL_EASING_MOVE, 0, speed, acceleration, jerk, 0); \
    } \
    TWL_INLINE twl_status twl_detail_play_##S(twl_animator *animator, const twl_step_##S *step, const twl_options *given, \
                                              twl_playback *playback) { \
        const twl_options defaults = twl_options_defaults(), *options = TWL_KNOWN(!given) ? &defaults : given; \
        twl_single_##S single; \
        twl_easing_##S easing; \
        if (!(TWL_KNOWN(!!step) && TWL_KNOWN(!!options) && twl_detail_suits_a_single(options) && \
              TWL_KNOWN(step->size == sizeof *step) && TWL_KNOWN(step->kind == TWL_STEP_ONE) && \
              TWL_KNOWN(step->style == TWL_STYLE_PLAIN) && TWL_KNOWN(step->tag == 0) && TWL_KNOWN(step->gap == 0) && \
              TWL_KNOWN(step->heading.index == 0) && TWL_KNOWN(step->heading.generation == 0) && \
              TWL_KNOWN(step->hold_start == 0) && \
              /* Options that repeat a step repeat its own delay and passes too, which takes a recipe. */ \
              (TWL_KNOWN(options->repeat == TWL_AS_AUTHORED) || \
               (TWL_KNOWN(step->repeat == 0) && TWL_KNOWN(step->delay == 0))))) { \
            return (twl_play_##S)(animator, step, given, playback); \
        } \
        twl_single_of_##S(step, options, &single); \
        easing.kind = step->easing.kind, easing.code = step->easing.code; \
        easing.numbers[0] = step->easing.numbers[0], easing.numbers[1] = step->easing.numbers[1]; \
        easing.numbers[2] = step->easing.numbers[2], easing.numbers[3] = step->easing.numbers[3]; \
        easing.stops = step->easing.stops, easing.count = step->easing.count; \
        return (TWL_KNOWN(step->easing.kind == TWL_EASING_CURVE)             ? twl_play_curve_##S \
                : TWL_KNOWN(step->easing.kind == TWL_EASING_BEZIER)          ? twl_play_bezier_##S \
                : TWL_KNOWN(step->easing.kind == TWL_EASING_SPRING)          ? twl_play_spring_##S \
                : TWL_KNOWN(step->easing.kind == TWL_EASING_SPRING_DURATION) ? twl_play_spring_duration_##S \
                : TWL_KNOWN(step->easing.kind == TWL_EASING_FLING)           ? twl_play_fling_##S \
                : TWL_KNOWN(step->easing.kind == TWL_EASING_BOUNCE)          ? twl_play_bounce_##S \
                : !TWL_KNOWN(step->easing.kind == TWL_EASING_MOVE)           ? twl_play_single_##S \
                : TWL_KNOWN(!(step->easing.numbers[2] > 0) && step->easing.numbers[2] >= 0) ? twl_play_trapezoid_##S \
                                                                                            : twl_play_move_##S)( \
            animator, &single, &easing, playback); \
    } \
    TWL_INLINE twl_status twl_detail_animator_init_##S(const twl_capacity *capacity, void *memory, size_t size, \
                                                       twl_animator **animator) { \
        return (TWL_KNOWN(!!capacity) && TWL_KNOWN(capacity->changes == 0) ? twl_animator_init_unwatched_##S \
                                                                           : twl_animator_init_##S)( \
            capacity, memory, size, animator); \
    }

TWL_INLINE_FOR(f32, float)
TWL_INLINE_FOR(q16, twl_q16)
#undef TWL_INLINE_FOR

TWL_INLINE twl_status twl_detail_play_clip(twl_animator *animator, const twl_clip *clip, const twl_channel *channels,
                                           size_t width, const twl_options *options, twl_playback *playback) {
    bool is_alone = TWL_KNOWN(!options) || (TWL_KNOWN(!!options) && twl_detail_has_no_leaders(options));
    return (is_alone ? twl_play_clip_alone : twl_play_clip)(animator, clip, channels, width, options, playback);
}

#undef TWL_KNOWN

#define twl_play_clip(...) twl_detail_play_clip(__VA_ARGS__)
#define twl_curve_f32(...) twl_detail_curve_f32(__VA_ARGS__)
#define twl_curve_q16(...) twl_detail_curve_q16(__VA_ARGS__)
#define twl_bezier_f32(...) twl_detail_bezier_f32(__VA_ARGS__)
#define twl_bezier_q16(...) twl_detail_bezier_q16(__VA_ARGS__)
#define twl_spring_f32(...) twl_detail_spring_f32(__VA_ARGS__)
#define twl_spring_q16(...) twl_detail_spring_q16(__VA_ARGS__)
#define twl_spring_duration_f32(...) twl_detail_spring_duration_f32(__VA_ARGS__)
#define twl_spring_duration_q16(...) twl_detail_spring_duration_q16(__VA_ARGS__)
#define twl_fling_f32(...) twl_detail_fling_f32(__VA_ARGS__)
#define twl_fling_q16(...) twl_detail_fling_q16(__VA_ARGS__)
#define twl_bounce_f32(...) twl_detail_bounce_f32(__VA_ARGS__)
#define twl_bounce_q16(...) twl_detail_bounce_q16(__VA_ARGS__)
#define twl_move_f32(...) twl_detail_move_f32(__VA_ARGS__)
#define twl_move_q16(...) twl_detail_move_q16(__VA_ARGS__)
#define twl_play_f32(...) twl_detail_play_f32(__VA_ARGS__)
#define twl_play_q16(...) twl_detail_play_q16(__VA_ARGS__)
#define twl_animator_init_f32(...) twl_detail_animator_init_f32(__VA_ARGS__)
#define twl_animator_init_q16(...) twl_detail_animator_init_q16(__VA_ARGS__)

#endif

#undef TWL_ZEROES
#undef TWL_INLINE

#pragma pop_macro("slots")

#endif // TWEENLET_H
