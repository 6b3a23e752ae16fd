// Owns the animator, and advances it from an LVGL timer that runs only when there is something to show.

#include "twl_lv_private.h"

twl_animator *twl_lv_animator(twl_lv *ui) {
    if (!ui) return NULL;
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

static void schedule(twl_lv *ui, uint32_t frame_start) {
    uint32_t sleep = 0, spent = lv_tick_elaps(frame_start);
    if (!ui->is_touched) twl_main_loop_sleep_time(&ui->loop, &sleep);
    if (sleep == TWL_IDLE) {
        lv_timer_pause(ui->timer);
        return;
    }
    // The display's timer runs for one more period after a change. Until it rests, keep in step with it.
    if (spent + sleep < 2 * LV_DEF_REFR_PERIOD) sleep = LV_DEF_REFR_PERIOD - LV_MIN(spent, LV_DEF_REFR_PERIOD);
    lv_timer_set_period(ui->timer, LV_MAX(sleep, 1));
    lv_timer_reset(ui->timer);
}

static void update(lv_timer_t *timer) {
    twl_lv *ui = lv_timer_get_user_data(timer);
    twl_lv_link *end = ui->links + ui->link_count;
    uint32_t frame_start = lv_tick_get();
    twl_lv_enter(ui);
    twl_main_loop_frame(&ui->loop);
    ui->is_touched = false;

    for (twl_lv_link *link = ui->links; link < end; link++) {
        if (link->widget) twl_lv_show(link);
    }
    for (twl_lv_link *link = ui->links; link < end; link++) {
        if (link->widget && twl_lv_has_ended(link)) complete(ui, link);
    }
    if (ui->deliver_events) ui->deliver_events(ui);
    schedule(ui, frame_start);
    twl_lv_leave(ui);
}

static void *aligned(char *place) { return place + (0 - (uintptr_t)place) % sizeof(uint64_t); }

twl_status twl_lv_create(const twl_capacity *capacity, twl_lv **result) {
    if (!capacity || !result) return TWL_NULL;
    twl_capacity room = *capacity;
    // A playback for each channel, and one that replaces another.
    room.playbacks = LV_MAX(room.playbacks, room.channels + 1);
    room.limits = 1, room.changes = 0;
    size_t size;
    TWL_LV_TRY(twl_animator_size(&room, &size));

    // One block holds the port, the animator and the links. LVGL's heap may align it to 4 bytes only.
    uint64_t total = sizeof(twl_lv) + size + (uint64_t)room.channels * sizeof(twl_lv_link) + 2 * sizeof(uint64_t);
    char *block = total == (size_t)total ? lv_malloc_zeroed((size_t)total) : NULL;
    if (!block) return TWL_BUFFER_TOO_SMALL;
    twl_lv *ui = aligned(block);
    ui->block = block;
    ui->links = aligned((char *)(ui + 1) + size);
    ui->link_count = room.channels;

    twl_status status = twl_animator_init_unwatched_q16(&room, ui + 1, size, &ui->animator);
    if (status == TWL_OK) status = twl_main_loop_init(&ui->loop, ui->animator, lv_tick_get, 1000, 32);
    // The frame rate is the display's, which `schedule` keeps to.
    if (status == TWL_OK) status = twl_main_loop_set_frame_rate(&ui->loop, 0);
    if (status == TWL_OK) ui->timer = lv_timer_create(update, LV_DEF_REFR_PERIOD, ui);
    if (!ui->timer) {
        lv_free(block);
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
    lv_free(ui->block);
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
