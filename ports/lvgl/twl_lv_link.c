// Ties properties of widgets to channels, and unties them.

#include "twl_lv_private.h"

// For `is_deleting`, which has no getter.
#include "lvgl_private.h"

#define ONE_SQUARED ((int64_t)1 << 32)

// Halves go up, as they do for a channel's resolution.
static int64_t nearest_multiple(int32_t number, int32_t step) {
    int32_t over = number % step;
    if (over < 0) over += step;
    return (int64_t)number - over + (over >= step - over ? step : 0);
}

static twl_q16 default_scale(twl_lv_kind kind) {
    return kind == TWL_LV_KIND_OPACITY || kind == TWL_LV_KIND_COLOR ? TWL_Q16(255)
           : kind == TWL_LV_KIND_SCALE                              ? TWL_Q16(LV_SCALE_NONE)
                                                                    : TWL_Q16(1);
}

twl_status twl_lv_to_channels(const twl_lv_link *link, int32_t value, twl_q16 *numbers) {
    bool is_color = link->kind == TWL_LV_KIND_COLOR;
    // A colour's top byte is ignored, as lv_color_hex does and lv_color_to_u32 needs.
    for (size_t nth = 0; nth < twl_lv_width(link->kind); nth++) {
        int32_t part = is_color ? (int32_t)((uint32_t)value >> (16 - 8 * nth) & 0xff) : value;
        int64_t number = LV_MAX(part, -INT32_MAX) * ONE_SQUARED / link->scale;
        if (number < INT32_MIN || number > INT32_MAX) return TWL_OUT_OF_RANGE;
        numbers[nth] = (twl_q16)number;
    }
    return TWL_OK;
}

// The value in LVGL's units. It changes just when the animator sees a change, so that no wake is for nothing.
static int32_t from_channels(const twl_lv_link *link) {
    int32_t value = 0;
    for (size_t nth = 0; nth < twl_lv_width(link->kind); nth++) {
        twl_q16 number;
        if (twl_value_q16(link->ui->animator, link->channels[nth], &number) != TWL_OK) return link->written;
        int64_t seen = nearest_multiple(number, link->resolution);
        int32_t part = (int32_t)((seen * link->scale + ONE_SQUARED / 2) >> 32);
        // An overshoot must not wrap.
        if (link->kind != TWL_LV_KIND_NUMBER) part = LV_MAX(part, 0);
        if (link->kind == TWL_LV_KIND_OPACITY || link->kind == TWL_LV_KIND_COLOR) part = LV_MIN(part, 255);
        value = value * 256 + part;
    }
    return value;
}

void twl_lv_show(twl_lv_link *link) {
    lv_obj_t *widget = link->widget;
    twl_lv_property property = link->property;
    int32_t value = from_channels(link);
    if (value == link->written) return;
    link->written = link->kept = value;
    twl_lv_write(widget, &property, value);
    // A setter may clamp its value, or delete the widget.
    if (property.get && link->widget == widget && twl_lv_is_same(&link->property, &property)) {
        link->kept = property.get(widget);
    }
}

bool twl_lv_has_ended(const twl_lv_link *link) {
    for (size_t nth = 0; nth < twl_lv_width(link->kind); nth++) {
        twl_playback owner;
        if (twl_owner(link->ui->animator, link->channels[nth], &owner) == TWL_OK && owner.id != 0) return false;
    }
    return from_channels(link) == link->written;
}

twl_lv_link *twl_lv_find(twl_lv *ui, const lv_obj_t *widget, const twl_lv_property *property) {
    for (twl_lv_link *link = ui->links; link < ui->links + ui->link_count; link++) {
        if (link->widget == widget && twl_lv_is_same(&link->property, property)) return link;
    }
    return NULL;
}

void twl_lv_abandon(twl_lv_link *link) {
    if (!link->completed_cb) return;
    for (twl_lv_link *other = link->ui->links; other < link->ui->links + link->ui->link_count; other++) {
        if (other->motion == link->motion) other->completed_cb = NULL;
    }
}

static void remove_channels(twl_lv *ui, const twl_channel *channels, size_t count) {
    for (size_t nth = 0; nth < count; nth++) {
        // Released first, so that a clip goes on with its other widgets.
        if (ui->release) ui->release(ui, channels[nth]);
        twl_remove_channel(ui->animator, channels[nth]);
    }
}

static void free_link(twl_lv_link *link) {
    twl_lv_abandon(link);
    remove_channels(link->ui, link->channels, twl_lv_width(link->kind));
    link->widget = NULL;
}

static void on_delete(lv_event_t *event) {
    twl_lv_link *link = lv_event_get_user_data(event);
    twl_lv_animator(link->ui);
    free_link(link);
}

void twl_lv_detach(twl_lv_link *link) {
    lv_obj_remove_event_cb_with_user_data(link->widget, on_delete, link);
    free_link(link);
}

// Puts a link's channels at a value that the widget has, and takes them from what plays on them.
static twl_status place(twl_lv_link *link, int32_t value, twl_q16 scale) {
    twl_lv_link placed = *link;
    twl_q16 numbers[TWL_LV_COLOR_WIDTH];
    placed.scale = scale;
    placed.resolution = (twl_q16)LV_MIN(ONE_SQUARED / LV_ABS((int64_t)scale), INT32_MAX);
    placed.written = placed.kept = value;
    TWL_LV_TRY(twl_lv_to_channels(&placed, value, numbers));
    *link = placed;

    twl_lv *ui = link->ui;
    twl_lv_abandon(link);
    for (size_t nth = 0; nth < twl_lv_width(link->kind); nth++) {
        if (ui->release) ui->release(ui, link->channels[nth]);
        TWL_LV_TRY(twl_set_value_q16(ui->animator, link->channels[nth], numbers[nth]));
        TWL_LV_TRY(twl_set_resolution_q16(ui->animator, link->channels[nth], link->resolution));
    }
    return TWL_OK;
}

void twl_lv_halt(twl_lv_link *link) { place(link, link->kept, link->scale); }

static twl_status add_link(twl_lv *ui, lv_obj_t *widget, const twl_lv_property *property, twl_lv_link **link) {
    twl_lv_link added = {.ui = ui, .widget = widget, .property = *property, .is_new = true};
    added.kind = (uint8_t)twl_lv_kind_of(property);
    for (size_t nth = 0; nth < twl_lv_width(added.kind); nth++) {
        twl_status status = twl_add_channel_q16(ui->animator, 0, &added.channels[nth]);
        if (status != TWL_OK) {
            remove_channels(ui, added.channels, nth);
            return status;
        }
    }
    *link = &ui->links[added.channels[0].index];
    // It is in use only if the program has removed that channel itself.
    if ((*link)->widget) twl_lv_detach(*link);
    **link = added;
    // Ahead of the program's handlers, which may stop the event.
    lv_obj_add_event_cb(widget, on_delete, (lv_event_code_t)(LV_EVENT_DELETE | LV_EVENT_PREPROCESS), *link);
    return TWL_OK;
}

twl_status twl_lv_attach(twl_lv *ui, lv_obj_t *widget, const twl_lv_property *property, twl_q16 scale,
                         twl_lv_link **link) {
    int32_t value;
    if (!widget) return TWL_NULL;
    if (widget->is_deleting) return TWL_STALE_NODE;
    TWL_LV_TRY(twl_lv_read(widget, property, &value));
    if (scale == 0) scale = default_scale(twl_lv_kind_of(property));

    *link = twl_lv_find(ui, widget, property);
    if (*link && (*link)->kept == value && (*link)->scale == scale) return TWL_OK;
    if (!*link) TWL_LV_TRY(add_link(ui, widget, property, link));
    return place(*link, value, scale);
}

twl_status twl_lv_conclude(twl_lv *ui, twl_status status) {
    for (twl_lv_link *link = ui->links; link < ui->links + ui->link_count; link++) {
        if (link->widget && link->is_new && status != TWL_OK) twl_lv_detach(link);
        link->is_new = false;
    }
    return status;
}
