// Animates LVGL 9 widgets with Tweenlet, in Q16.16. The guide is docs/lvgl.md.
//
// - Call it where you may call LVGL, which includes any callback of LVGL's or of this header's.
// - A widget may be deleted at any time. Its motions end with it, and their callbacks are not called. A call that is
//   given a widget whose deletion has begun returns TWL_STALE_NODE.
// - Times are Tweenlet's, so write TWL_MS(300). Values are LVGL's: pixels, opacities up to 255, and 0xRRGGBB.

#ifndef TWEENLET_LVGL_H
#define TWEENLET_LVGL_H

#include "lvgl.h"
#include "tweenlet.h"

#ifdef __cplusplus
extern "C" {
#endif

// An animator, the LVGL timer that advances it, and the properties that it is moving.
typedef struct twl_lv twl_lv;

// Makes one in LVGL's heap. Of the capacity, only `channels` must be set: one for each number that moves at one time,
// and three for each colour. TWL_BUFFER_TOO_SMALL means that the heap has no room.
twl_status twl_lv_create(const twl_capacity *capacity, twl_lv **ui);

// Leaves every widget as it is, and frees the rest. Call it before lv_deinit. NULL is ignored.
void twl_lv_delete(twl_lv *ui);

// Properties

typedef int32_t (*twl_lv_getter)(const lv_obj_t *widget);
typedef void (*twl_lv_setter)(lv_obj_t *widget, int32_t value);

// Something about a widget that can move. Make one with the functions and macros below.
typedef struct twl_lv_property {
    twl_lv_getter get;
    twl_lv_setter set;
    lv_style_selector_t selector;
    lv_style_prop_t style;
} twl_lv_property;

// A number, opacity or colour of the widget's local style, such as LV_STYLE_ARC_COLOR of LV_PART_INDICATOR.
twl_lv_property twl_lv_style(lv_style_prop_t style, lv_style_selector_t selector);

// A number behind two functions, such as lv_image_get_rotation and lv_image_set_rotation.
twl_lv_property twl_lv_accessors(twl_lv_getter get, twl_lv_setter set);

// The value of a bar, slider, arc or spinbox.
twl_lv_property twl_lv_value(void);

#define TWL_LV_X twl_lv_style(LV_STYLE_X, LV_PART_MAIN)
#define TWL_LV_Y twl_lv_style(LV_STYLE_Y, LV_PART_MAIN)
#define TWL_LV_WIDTH twl_lv_style(LV_STYLE_WIDTH, LV_PART_MAIN)
#define TWL_LV_HEIGHT twl_lv_style(LV_STYLE_HEIGHT, LV_PART_MAIN)
#define TWL_LV_OPA twl_lv_style(LV_STYLE_OPA, LV_PART_MAIN)
#define TWL_LV_BG_COLOR twl_lv_style(LV_STYLE_BG_COLOR, LV_PART_MAIN)
#define TWL_LV_TEXT_COLOR twl_lv_style(LV_STYLE_TEXT_COLOR, LV_PART_MAIN)
#define TWL_LV_VALUE twl_lv_value()

// Motions

typedef void (*twl_lv_completed_cb)(lv_obj_t *widget, void *user_data);

// How to get to a goal. Start from all zeroes, which is a jump.
typedef struct twl_lv_motion {
    // It must be 0 for a spring, a fling, a bounce or a move.
    twl_ticks duration;
    twl_easing_q16 easing;
    twl_ticks delay;
    // Extra passes, or TWL_FOREVER.
    uint32_t repeat;
    // Whether every second pass runs backwards.
    bool yoyo;
    // Called once the widget has its last value, unless the motion was replaced or stopped.
    twl_lv_completed_cb completed_cb;
    void *user_data;
} twl_lv_motion;

typedef struct twl_lv_goal {
    twl_lv_property property;
    int32_t value;
} twl_lv_goal;

// twl_play_single_q16, or one of its kin that link one kind of easing.
typedef twl_status (*twl_lv_player)(twl_animator *, const twl_single_q16 *, const twl_easing_q16 *, twl_playback *);

// What the calls below are made of.
twl_status twl_lv_start(twl_lv *ui, lv_obj_t *widget, const twl_lv_goal *goals, size_t count,
                        const twl_lv_motion *motion, twl_lv_player play);

// These are inline so that a program links only the kinds of easing that the compiler sees it use.
#ifdef __GNUC__
#define TWL_LV_INLINE static inline __attribute__((always_inline, unused))
#else
#define TWL_LV_INLINE static inline
#endif

// Moves several properties of a widget as one motion, each from where it is. It takes them from whatever was moving
// them, and a spring keeps their velocity.
TWL_LV_INLINE twl_status twl_lv_animate_all(twl_lv *ui, lv_obj_t *widget, const twl_lv_goal *goals, size_t count,
                                            const twl_lv_motion *motion) {
    twl_lv_motion copy;
    if (!motion) return TWL_NULL;
    // If the caller's own were passed on, the compiler would not know its easing at the next call.
    copy = *motion;
    return twl_lv_start(ui, widget, goals, count, &copy,
                        copy.easing.kind == TWL_EASING_CURVE             ? twl_play_curve_q16
                        : copy.easing.kind == TWL_EASING_BEZIER          ? twl_play_bezier_q16
                        : copy.easing.kind == TWL_EASING_SPRING          ? twl_play_spring_q16
                        : copy.easing.kind == TWL_EASING_SPRING_DURATION ? twl_play_spring_duration_q16
                        : copy.easing.kind == TWL_EASING_FLING           ? twl_play_fling_q16
                        : copy.easing.kind == TWL_EASING_BOUNCE          ? twl_play_bounce_q16
                        : copy.easing.kind == TWL_EASING_MOVE            ? twl_play_move_q16
                                                                         : twl_play_single_q16);
}

// The same for one property.
TWL_LV_INLINE twl_status twl_lv_animate(twl_lv *ui, lv_obj_t *widget, twl_lv_property property, int32_t value,
                                        const twl_lv_motion *motion) {
    const twl_lv_goal goal = {property, value};
    return twl_lv_animate_all(ui, widget, &goal, 1, motion);
}

// The same for what lv_obj_set_pos sets.
TWL_LV_INLINE twl_status twl_lv_animate_pos(twl_lv *ui, lv_obj_t *widget, int32_t x, int32_t y,
                                            const twl_lv_motion *motion) {
    const twl_lv_goal goals[] = {{TWL_LV_X, x}, {TWL_LV_Y, y}};
    return twl_lv_animate_all(ui, widget, goals, 2, motion);
}

// The same for what lv_obj_set_size sets.
TWL_LV_INLINE twl_status twl_lv_animate_size(twl_lv *ui, lv_obj_t *widget, int32_t width, int32_t height,
                                             const twl_lv_motion *motion) {
    const twl_lv_goal goals[] = {{TWL_LV_WIDTH, width}, {TWL_LV_HEIGHT, height}};
    return twl_lv_animate_all(ui, widget, goals, 2, motion);
}

#undef TWL_LV_INLINE

// twl_lv_animate along a twl_curve.
static inline twl_status twl_lv_tween(twl_lv *ui, lv_obj_t *widget, twl_lv_property property, int32_t value,
                                      twl_ticks duration, uint32_t curve) {
    const twl_lv_goal goal = {property, value};
    const twl_lv_motion motion = {duration, twl_curve_q16(curve), 0, 0, false, NULL, NULL};
    return twl_lv_start(ui, widget, &goal, 1, &motion, twl_play_curve_q16);
}

// twl_lv_animate on a twl_spring_duration. With a `bounce` of 0 it does not overshoot.
static inline twl_status twl_lv_spring(twl_lv *ui, lv_obj_t *widget, twl_lv_property property, int32_t value,
                                       twl_ticks duration, twl_q16 bounce) {
    const twl_lv_goal goal = {property, value};
    const twl_lv_motion motion = {0, twl_spring_duration_q16(duration, bounce), 0, 0, false, NULL, NULL};
    return twl_lv_start(ui, widget, &goal, 1, &motion, twl_play_spring_duration_q16);
}

// Leaves a property as it is shown, and removes its channels. It is no fault if it had none.
twl_status twl_lv_stop(twl_lv *ui, lv_obj_t *widget, twl_lv_property property);

// Clips

// What one track of a clip moves.
typedef struct twl_lv_target {
    const char *track;
    lv_obj_t *widget;
    twl_lv_property property;
    // Which number of a vector: 1 is a position's y, and 3 a colour's alpha. A colour takes three from here.
    uint32_t component;
    // What 1 in the track is in LVGL's units. If 0, it is 255 for an opacity or a colour, LV_SCALE_NONE for a
    // transform's scale, and otherwise 1.
    twl_q16 scale;
} twl_lv_target;

// The `scale` of a track of angles.
#define TWL_LV_DEGREES TWL_Q16(10)
#define TWL_LV_RADIANS TWL_Q16(572.957795)

// Adds a Q16.16 bank to the animator, and plays its clip of that name. Tracks with no target are left out. `options`
// and `playback` may be NULL. TWL_POLICY_REPLACE is taken as TWL_POLICY_TAKE_OVER, and options with `after` or `with` are
// TWL_UNSUPPORTED.
twl_status twl_lv_play_clip(twl_lv *ui, const twl_bank *bank, const char *name, const twl_lv_target *targets,
                            size_t count, const twl_options *options, twl_playback *playback);

// The rest of Tweenlet

// The animator, for any call but those that advance it or read its events. This wakes the timer, so ask again for each
// call that changes something.
twl_animator *twl_lv_animator(twl_lv *ui);

// The channel of a number, or the three of a colour, to play recipes on. They last until twl_lv_stop or the widget's
// deletion. Their units are those of a twl_lv_target whose `scale` is 0.
twl_status twl_lv_channels(twl_lv *ui, lv_obj_t *widget, twl_lv_property property, twl_channel *channels, size_t width);

typedef void (*twl_lv_event_cb)(twl_lv *ui, const twl_event *event, void *user_data);

// Has the timer hand over the animator's events from now on, such as a clip's cues, after it has updated the widgets.
void twl_lv_set_event_cb(twl_lv *ui, twl_lv_event_cb event_cb, void *user_data);

#ifdef __cplusplus
}
#endif

#endif
