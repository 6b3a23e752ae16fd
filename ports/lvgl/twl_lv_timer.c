// Owns the animator, and advances it from an LVGL timer that runs only when there is something to show.

#include "twl_lv_private.h"

#define TICKS_PER_MS (TWL_TICKS_PER_SECOND / 1000)
#define LONGEST_ADVANCE_MS (UINT32_MAX / TICKS_PER_MS)

static void catch_up(twl_lv *ui) {
    for (uint32_t left = lv_tick_elaps(ui->now); left > 0;) {
        uint32_t step = LV_MIN(left, LONGEST_ADVANCE_MS);
        twl_advance(ui->animator, step * TICKS_PER_MS);
        ui->now += step, left -= step;
    }
}

twl_animator *twl_lv_animator(twl_lv *ui) {
    if (!ui) return NULL;
    catch_up(ui);
    ui->is_touched = true;
    lv_timer_resume(ui->timer);
    lv_timer_ready(ui->timer);
    return ui->animator;
}

static bool is_last_of_its_motion(const twl_lv *ui, const twl_lv_link *link) {
    for (const twl_lv_link *other = ui->links; other < ui->links + ui->link_count; other++) {
        if (other != link && other->completed_cb && other->motion == link->motion) return false;
    }
    return true;
}

static void complete(twl_lv *ui, twl_lv_link *link) {
    twl_lv_link ended = *link;
    bool calls_back = link->completed_cb && is_last_of_its_motion(ui, link);
    link->completed_cb = NULL;
    if (!link->is_held) twl_lv_detach(link);
    if (calls_back) ended.completed_cb(ended.widget, ended.user_data);
}

static void schedule(twl_lv *ui) {
    twl_wake wake;
    if (twl_next_wake(ui->animator, &wake) != TWL_OK || ui->is_touched) wake.kind = TWL_WAKE_NEXT_FRAME, wake.after = 0;
    if (wake.kind == TWL_WAKE_IDLE) {
        lv_timer_pause(ui->timer);
        return;
    }
    uint32_t wait = wake.after / TICKS_PER_MS + (wake.after % TICKS_PER_MS != 0);
    // The display's timer runs for one more period after a change. Until it rests, keep in step with it.
    if (wait < 2 * LV_DEF_REFR_PERIOD) wait = LV_DEF_REFR_PERIOD;
    // The wait counts from the advance, not from the end of the callbacks.
    uint32_t spent = lv_tick_elaps(ui->now);
    lv_timer_set_period(ui->timer, wait > spent ? wait - spent : 1);
    lv_timer_reset(ui->timer);
}

static void update(lv_timer_t *timer) {
    twl_lv *ui = lv_timer_get_user_data(timer);
    twl_lv_link *end = ui->links + ui->link_count;
    twl_lv_enter(ui);
    catch_up(ui);
    // Even with no time to add, what has just been played must write its first values.
    if (ui->is_touched) twl_advance(ui->animator, 0);
    ui->is_touched = false;

    for (twl_lv_link *link = ui->links; link < end; link++) {
        if (link->widget) twl_lv_show(link);
    }
    for (twl_lv_link *link = ui->links; link < end; link++) {
        if (link->widget && twl_lv_has_ended(link)) complete(ui, link);
    }
    if (ui->deliver_events) ui->deliver_events(ui);
    schedule(ui);
    twl_lv_leave(ui);
}

twl_status twl_lv_create(const twl_capacity *capacity, twl_lv **result) {
    if (!capacity || !result) return TWL_NULL;
    twl_capacity room = *capacity;
    // A playback for each channel, and one that replaces another.
    room.playbacks = LV_MAX(room.playbacks, room.channels + 1);
    room.limits = 1, room.changes = 0;
    size_t size;
    TWL_LV_TRY(twl_animator_size(&room, &size));

    // LVGL's heap may align to 4 bytes only.
    uint64_t total = sizeof(twl_lv) + (uint64_t)room.channels * sizeof(twl_lv_link) + sizeof(uint64_t) + size;
    twl_lv *ui = total == (size_t)total ? lv_malloc_zeroed((size_t)total) : NULL;
    if (!ui) return TWL_BUFFER_TOO_SMALL;
    ui->links = (twl_lv_link *)(ui + 1);
    ui->link_count = room.channels;
    ui->now = lv_tick_get();
    char *memory = (char *)(ui->links + ui->link_count);
    memory += (0 - (uintptr_t)memory) % sizeof(uint64_t);

    twl_status status = twl_animator_init_unwatched_q16(&room, memory, size, &ui->animator);
    if (status == TWL_OK) ui->timer = lv_timer_create(update, LV_DEF_REFR_PERIOD, ui);
    if (!ui->timer) {
        lv_free(ui);
        return status == TWL_OK ? TWL_BUFFER_TOO_SMALL : status;
    }
    lv_timer_pause(ui->timer);
    *result = ui;
    return TWL_OK;
}

static void detach_all(twl_lv *ui) {
    for (twl_lv_link *link = ui->links; link < ui->links + ui->link_count; link++) {
        if (link->widget) twl_lv_detach(link);
    }
}

void twl_lv_leave(twl_lv *ui) {
    if (--ui->depth > 0 || !ui->is_deleted) return;
    detach_all(ui);
    lv_timer_delete(ui->timer);
    lv_free(ui);
}

void twl_lv_delete(twl_lv *ui) {
    if (!ui) return;
    twl_lv_enter(ui);
    // An update that is in progress then finds nothing more to do.
    detach_all(ui);
    ui->event_cb = NULL;
    ui->is_deleted = true;
    twl_lv_leave(ui);
}
