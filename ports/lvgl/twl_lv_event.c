// Hands the animator's events to the program.

#include "twl_lv_private.h"

static void deliver_events(twl_lv *ui) {
    for (twl_event event; twl_next_event(ui->animator, &event) == TWL_OK;) {
        if (ui->event_cb) ui->event_cb(ui, &event, ui->user_data);
    }
}

void twl_lv_set_event_cb(twl_lv *ui, twl_lv_event_cb event_cb, void *user_data) {
    if (!ui) return;
    // Drop what has gathered while nothing listened.
    if (!ui->event_cb) deliver_events(ui);
    ui->deliver_events = deliver_events;
    ui->event_cb = event_cb, ui->user_data = user_data;
}
