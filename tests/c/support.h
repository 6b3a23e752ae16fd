// What the C tests share. Each is compiled once with SCALAR_F32 and once with SCALAR_Q16.

#ifndef SUPPORT_H
#define SUPPORT_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tweenlet.h"

#if defined(SCALAR_F32)
typedef float scalar;
#define TYPED(name) name##_f32
#define OTHER(name) name##_q16
#define NUMBER(number) ((float)(number))
#define REAL(value) ((double)(value))
#elif defined(SCALAR_Q16)
typedef twl_q16 scalar;
#define TYPED(name) name##_q16
#define OTHER(name) name##_f32
#define NUMBER(number) TWL_Q16(number)
#define REAL(value) ((value) / 65536.0)
#endif

typedef TYPED(twl_easing) easing;
typedef TYPED(twl_goal) goal;
typedef TYPED(twl_point) point;
typedef TYPED(twl_step) step;

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define CHECK(holds) check(holds, #holds, __FILE__, __LINE__)
#define RETURNS(call, status) check_status(call, status, #call, __FILE__, __LINE__)
#define OK(call) RETURNS(call, TWL_OK)
#define WITHIN(found, expected, error) check_near(found, expected, error, #found, __FILE__, __LINE__)
#define NEAR(found, expected) WITHIN(found, expected, 0.005)

static inline void check(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: false: %s\n", file, line, what);
        exit(1);
    }
}

static inline void check_status(twl_status found, twl_status expected, const char *what, const char *file, int line) {
    if (found != expected) {
        fprintf(stderr, "got \"%s\", not \"%s\"\n", twl_status_message(found), twl_status_message(expected));
    }
    check(found == expected, what, file, line);
}

static inline void check_near(double found, double expected, double error, const char *what, const char *file,
                              int line) {
    bool is_near = fabs(found - expected) <= error;
    if (!is_near) {
        fprintf(stderr, "got %.6f, not %.6f\n", found, expected);
    }
    check(is_near, what, file, line);
}

static inline bool text_is(twl_text text, const char *expected) {
    return text.length == strlen(expected) && memcmp(text.start, expected, text.length) == 0;
}

static inline size_t read_file(const char *path, unsigned char *bytes, size_t room) {
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    size_t size = fread(bytes, 1, room, file);
    CHECK(size < room && fclose(file) == 0);
    return size;
}

// Room for a little of everything.
static inline twl_capacity roomy(void) {
    twl_capacity room = twl_capacity_defaults();
    room.channels = room.playbacks = room.tracks = 16;
    room.events = room.steps = 32;
    room.clocks = room.flags = room.functions = 2;
    room.bindings = room.changes = 1;
    return room;
}

// A new animator, in the memory of the one before.
static inline twl_animator *animator_with(twl_capacity room) {
    static uint64_t memory[8192];
    twl_animator *anim;
    OK(TYPED(twl_animator_init)(&room, memory, sizeof memory, &anim));
    return anim;
}

static inline twl_channel channel_at(twl_animator *anim, double value) {
    twl_channel channel;
    OK(TYPED(twl_add_channel)(anim, NUMBER(value), &channel));
    return channel;
}

static inline double value_of(const twl_animator *anim, twl_channel channel) {
    scalar value;
    OK(TYPED(twl_value)(anim, channel, &value));
    return REAL(value);
}

static inline twl_playback play(twl_animator *anim, step recipe, const twl_options *options) {
    twl_playback playback;
    OK(TYPED(twl_play)(anim, &recipe, options, &playback));
    return playback;
}

static inline step to(twl_channel channel, double value, uint32_t milliseconds) {
    return TYPED(twl_to)(channel, NUMBER(value), TWL_MS(milliseconds));
}

static inline void advance(twl_animator *anim, uint32_t milliseconds) {
    OK(twl_advance(anim, TWL_MS(milliseconds)));
}

static inline uint32_t checksum_of(const twl_animator *anim) {
    uint32_t checksum;
    OK(twl_checksum(anim, &checksum));
    return checksum;
}

// Skips to the next event of that kind, of which there must be one.
static inline twl_event next_of_kind(twl_animator *anim, twl_event_kind kind) {
    twl_event event;
    do {
        OK(twl_next_event(anim, &event));
    } while (event.kind != kind);
    return event;
}

#endif
