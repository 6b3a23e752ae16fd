// Reads and writes the properties of widgets.

#include "twl_lv_private.h"

// What get_value gives for a widget that has none.
#define NO_VALUE INT32_MIN

twl_lv_property twl_lv_style(lv_style_prop_t style, lv_style_selector_t selector) {
    return (twl_lv_property){.style = style, .selector = selector};
}

twl_lv_property twl_lv_accessors(twl_lv_getter get, twl_lv_setter set) {
    return (twl_lv_property){.get = get, .set = set};
}

static int32_t get_value(const lv_obj_t *widget) {
#if LV_USE_BAR
    if (lv_obj_has_class(widget, &lv_bar_class)) return lv_bar_get_value(widget);
#endif
#if LV_USE_ARC
    // A new arc's value is INT16_MIN, for unset.
    if (lv_obj_has_class(widget, &lv_arc_class)) return LV_MAX(lv_arc_get_value(widget), lv_arc_get_min_value(widget));
#endif
#if LV_USE_SPINBOX
    if (lv_obj_has_class(widget, &lv_spinbox_class)) return lv_spinbox_get_value((lv_obj_t *)widget);
#endif
    LV_UNUSED(widget);
    return NO_VALUE;
}

static void set_value(lv_obj_t *widget, int32_t value) {
#if LV_USE_BAR
    if (lv_obj_has_class(widget, &lv_bar_class)) {
        lv_bar_set_value(widget, value, LV_ANIM_OFF);
        return;
    }
#endif
#if LV_USE_ARC
    if (lv_obj_has_class(widget, &lv_arc_class)) {
        lv_arc_set_value(widget, value);
        return;
    }
#endif
#if LV_USE_SPINBOX
    lv_spinbox_set_value(widget, value);
#endif
    LV_UNUSED(widget), LV_UNUSED(value);
}

twl_lv_property twl_lv_value(void) { return twl_lv_accessors(get_value, set_value); }

twl_lv_kind twl_lv_kind_of(const twl_lv_property *property) {
    switch (property->style) {
    case LV_STYLE_WIDTH: case LV_STYLE_HEIGHT: case LV_STYLE_LENGTH: case LV_STYLE_RADIUS:
    case LV_STYLE_MIN_WIDTH: case LV_STYLE_MAX_WIDTH: case LV_STYLE_MIN_HEIGHT: case LV_STYLE_MAX_HEIGHT:
    case LV_STYLE_BORDER_WIDTH: case LV_STYLE_OUTLINE_WIDTH: case LV_STYLE_SHADOW_WIDTH: case LV_STYLE_LINE_WIDTH:
    case LV_STYLE_ARC_WIDTH: case LV_STYLE_LINE_DASH_WIDTH: case LV_STYLE_LINE_DASH_GAP:
    case LV_STYLE_TEXT_OUTLINE_STROKE_WIDTH:
#if LVGL_VERSION_MINOR >= 5
    case LV_STYLE_BLUR_RADIUS: case LV_STYLE_DROP_SHADOW_RADIUS:
#endif
        return TWL_LV_KIND_LENGTH;

    case LV_STYLE_TRANSFORM_SCALE_X: case LV_STYLE_TRANSFORM_SCALE_Y:
        return TWL_LV_KIND_SCALE;

    case LV_STYLE_OPA: case LV_STYLE_OPA_LAYERED: case LV_STYLE_BG_OPA: case LV_STYLE_BG_MAIN_OPA:
    case LV_STYLE_BG_GRAD_OPA: case LV_STYLE_BG_IMAGE_OPA: case LV_STYLE_BG_IMAGE_RECOLOR_OPA:
    case LV_STYLE_BORDER_OPA: case LV_STYLE_OUTLINE_OPA: case LV_STYLE_SHADOW_OPA: case LV_STYLE_IMAGE_OPA:
    case LV_STYLE_IMAGE_RECOLOR_OPA: case LV_STYLE_LINE_OPA: case LV_STYLE_ARC_OPA: case LV_STYLE_TEXT_OPA:
    case LV_STYLE_TEXT_OUTLINE_STROKE_OPA: case LV_STYLE_COLOR_FILTER_OPA: case LV_STYLE_RECOLOR_OPA:
    // These too are shares of 255.
    case LV_STYLE_BG_MAIN_STOP: case LV_STYLE_BG_GRAD_STOP:
#if LVGL_VERSION_MINOR >= 5
    case LV_STYLE_DROP_SHADOW_OPA:
#endif
        return TWL_LV_KIND_OPACITY;

    case LV_STYLE_BG_COLOR: case LV_STYLE_BG_GRAD_COLOR: case LV_STYLE_BG_IMAGE_RECOLOR: case LV_STYLE_BORDER_COLOR:
    case LV_STYLE_OUTLINE_COLOR: case LV_STYLE_SHADOW_COLOR: case LV_STYLE_IMAGE_RECOLOR: case LV_STYLE_LINE_COLOR:
    case LV_STYLE_ARC_COLOR: case LV_STYLE_TEXT_COLOR: case LV_STYLE_TEXT_OUTLINE_STROKE_COLOR: case LV_STYLE_RECOLOR:
#if LVGL_VERSION_MINOR >= 5
    case LV_STYLE_DROP_SHADOW_COLOR:
#endif
        return TWL_LV_KIND_COLOR;

    case LV_STYLE_BG_GRAD: case LV_STYLE_BG_IMAGE_SRC: case LV_STYLE_ARC_IMAGE_SRC: case LV_STYLE_TEXT_FONT:
    case LV_STYLE_COLOR_FILTER_DSC: case LV_STYLE_ANIM: case LV_STYLE_TRANSITION: case LV_STYLE_BITMAP_MASK_SRC:
    case LV_STYLE_GRID_COLUMN_DSC_ARRAY: case LV_STYLE_GRID_ROW_DSC_ARRAY:
#if LVGL_VERSION_MINOR >= 4
    case LV_STYLE_IMAGE_COLORKEY:
#endif
        return TWL_LV_KIND_POINTER;

    default:
        return TWL_LV_KIND_NUMBER;
    }
}

bool twl_lv_is_same(const twl_lv_property *a, const twl_lv_property *b) {
    return a->set == b->set && a->style == b->style && a->selector == b->selector;
}

// What a percentage or LV_SIZE_CONTENT comes to. Where that is not known it stays, and is out of any channel's range.
static int32_t in_pixels(lv_obj_t *widget, lv_style_prop_t style, int32_t coordinate) {
    lv_obj_t *parent = lv_obj_get_parent(widget);
    lv_obj_update_layout(widget);
    switch (style) {
    case LV_STYLE_WIDTH: return lv_obj_get_width(widget);
    case LV_STYLE_HEIGHT: return lv_obj_get_height(widget);
    case LV_STYLE_X: return lv_pct_to_px(coordinate, parent ? lv_obj_get_content_width(parent) : 0);
    case LV_STYLE_Y: return lv_pct_to_px(coordinate, parent ? lv_obj_get_content_height(parent) : 0);
    case LV_STYLE_TRANSLATE_X: case LV_STYLE_TRANSFORM_PIVOT_X:
        return lv_pct_to_px(coordinate, lv_obj_get_width(widget));
    case LV_STYLE_TRANSLATE_Y: case LV_STYLE_TRANSFORM_PIVOT_Y:
        return lv_pct_to_px(coordinate, lv_obj_get_height(widget));
    default: return coordinate;
    }
}

twl_status twl_lv_read(lv_obj_t *widget, const twl_lv_property *property, int32_t *value) {
    if (property->style == LV_STYLE_PROP_INV) {
        if (!property->get || !property->set) return TWL_NULL;
        *value = property->get(widget);
        return *value == NO_VALUE ? TWL_UNSUPPORTED : TWL_OK;
    }

    twl_lv_kind kind = twl_lv_kind_of(property);
    if (kind == TWL_LV_KIND_POINTER || property->style == LV_STYLE_PROP_ANY) return TWL_UNSUPPORTED;
    // The local value comes first, as that is what moves, even while the style of a state hides it.
    lv_style_value_t found;
    if (lv_obj_get_local_style_prop(widget, property->style, &found, property->selector) != LV_STYLE_RES_FOUND) {
        found = lv_obj_get_style_prop(widget, lv_obj_style_get_selector_part(property->selector), property->style);
    }
    *value = kind == TWL_LV_KIND_COLOR     ? (int32_t)lv_color_to_int(found.color)
             : LV_COORD_IS_SPEC(found.num) ? in_pixels(widget, property->style, found.num)
                                           : found.num;
    return TWL_OK;
}

void twl_lv_write(lv_obj_t *widget, const twl_lv_property *property, int32_t value) {
    if (property->set) {
        property->set(widget, value);
        return;
    }
    lv_style_value_t given = {.ptr = NULL};
    if (twl_lv_kind_of(property) == TWL_LV_KIND_COLOR) {
        given.color = lv_color_hex((uint32_t)value);
    } else {
        given.num = value;
    }
    lv_obj_set_local_style_prop(widget, property->style, given, property->selector);
}
