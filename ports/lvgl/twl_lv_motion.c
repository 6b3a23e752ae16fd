// Starts and stops tweens and springs. Each number has a playback of its own, so that no recipes are linked.

#include "twl_lv_private.h"

// No part of a refused motion may go on. What its first numbers have replaced cannot be brought back.
static void halt_all(twl_lv *ui, lv_obj_t *widget, const twl_lv_goal *goals, const twl_lv_goal *end) {
    for (const twl_lv_goal *goal = goals; goal < end; goal++) {
        twl_lv_link *link = twl_lv_find(ui, widget, &goal->property);
        if (link) twl_lv_halt(link);
    }
}

static twl_status start(twl_lv *ui, lv_obj_t *widget, const twl_lv_goal *goals, size_t count,
                        const twl_lv_motion *motion, twl_lv_player play) {
    twl_lv_link *link;
    twl_q16 numbers[TWL_LV_COLOR_WIDTH];
    // Every goal is checked before any motion is replaced.
    for (const twl_lv_goal *goal = goals; goal < goals + count; goal++) {
        link = twl_lv_find(ui, widget, &goal->property);
        TWL_LV_TRY(twl_lv_attach(ui, widget, &goal->property, link ? link->scale : 0, &link));
        TWL_LV_TRY(twl_lv_to_channels(link, goal->value, numbers));
    }

    twl_single_q16 single = {.duration = motion->duration, .delay = motion->delay, .repeat = motion->repeat};
    single.goal.kind = TWL_GOAL_TO, single.yoyo = motion->yoyo, single.policy = TWL_POLICY_TAKE_OVER;
    ui->motion_count++;
    for (const twl_lv_goal *goal = goals; goal < goals + count; goal++) {
        link = twl_lv_find(ui, widget, &goal->property);
        if (!link) return TWL_STALE_NODE;
        TWL_LV_TRY(twl_lv_to_channels(link, goal->value, numbers));
        for (size_t nth = 0; nth < twl_lv_width(link->kind); nth++) {
            single.goal.channel = link->channels[nth], single.goal.to = numbers[nth];
            twl_status status = play(ui->animator, &single, &motion->easing, NULL);
            if (status != TWL_OK) {
                halt_all(ui, widget, goals, nth > 0 ? goal + 1 : goal);
                return status;
            }
        }
        twl_lv_abandon(link);
        link->motion = ui->motion_count;
        link->completed_cb = motion->completed_cb, link->user_data = motion->user_data;
    }
    return TWL_OK;
}

twl_status twl_lv_start(twl_lv *ui, lv_obj_t *widget, const twl_lv_goal *goals, size_t count,
                        const twl_lv_motion *motion, twl_lv_player play) {
    if (!ui || !widget || !goals || !motion || !play) return TWL_NULL;
    twl_lv_enter(ui);
    twl_lv_animator(ui);
    twl_status status = twl_lv_conclude(ui, start(ui, widget, goals, count, motion, play));
    twl_lv_leave(ui);
    return status;
}

twl_status twl_lv_stop(twl_lv *ui, lv_obj_t *widget, twl_lv_property property) {
    if (!ui || !widget) return TWL_NULL;
    twl_lv_link *link = twl_lv_find(ui, widget, &property);
    if (link) {
        twl_lv_animator(ui);
        twl_lv_detach(link);
    }
    return TWL_OK;
}
