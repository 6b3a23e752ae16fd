// Plays what has several channels: clips, and the program's own recipes.

#include "twl_lv_private.h"

static bool is_channel(twl_channel channel) { return channel.index != 0 || channel.generation != 0; }

static bool moves_a_widget(const twl_lv *ui, twl_playback playback) {
    for (const twl_lv_link *link = ui->links; link < ui->links + ui->link_count; link++) {
        for (size_t nth = 0; link->widget && nth < twl_lv_width(link->kind); nth++) {
            twl_playback owner;
            if (twl_owner(ui->animator, link->channels[nth], &owner) == TWL_OK && owner.id == playback.id) return true;
        }
    }
    return false;
}

// A playback goes on for as long as it has a widget left.
static void release(twl_lv *ui, twl_channel channel) {
    twl_playback owner;
    if (twl_owner(ui->animator, channel, &owner) != TWL_OK || owner.id == 0) return;
    twl_release(ui->animator, owner, channel);
    if (!moves_a_widget(ui, owner)) twl_cancel(ui->animator, owner);
}

// Puts the channels of a target's link where its track lies among the clip's.
static twl_status bind_target(twl_lv *ui, const twl_clip *clip, const twl_lv_target *target, twl_channel *channels) {
    twl_track track;
    twl_lv_link *link;
    TWL_LV_TRY(twl_clip_find_track(clip, target->track, &track));
    size_t width = twl_lv_width(twl_lv_kind_of(&target->property));
    if (target->component > track.width || width > track.width - target->component) return TWL_WRONG_WIDTH;
    channels += track.first_channel + target->component;
    link = target->widget ? twl_lv_find(ui, target->widget, &target->property) : NULL;
    TWL_LV_TRY(twl_lv_attach(ui, target->widget, &target->property, link ? link->scale : target->scale, &link));
    for (size_t nth = 0; nth < width; nth++) {
        if (is_channel(channels[nth])) return TWL_SHARED_CHANNEL;
        channels[nth] = link->channels[nth];
    }
    return TWL_OK;
}

// A clip starts with a channel for every number. Those with no target get a spare, which is taken away again at once.
static twl_status play_with_spares(twl_animator *animator, const twl_clip *clip, twl_channel *channels,
                                   twl_channel *spares, const twl_options *options, twl_playback *playback) {
    twl_status status = TWL_OK;
    size_t count = 0;
    for (size_t nth = 0; nth < clip->width && status == TWL_OK; nth++) {
        if (is_channel(channels[nth])) continue;
        status = twl_add_channel_q16(animator, 0, &channels[nth]);
        if (status == TWL_OK) spares[count++] = channels[nth];
    }
    if (status == TWL_OK) status = twl_play_clip_alone(animator, clip, channels, clip->width, options, playback);
    while (count-- > 0) {
        if (status == TWL_OK) twl_release(animator, *playback, spares[count]);
        twl_remove_channel(animator, spares[count]);
    }
    return status;
}

static twl_status play(twl_lv *ui, const twl_clip *clip, const twl_lv_target *targets, size_t count,
                       const twl_options *options, twl_playback *playback) {
    twl_channel *channels = lv_malloc_zeroed(2 * sizeof(twl_channel) * clip->width);
    twl_status status = channels ? TWL_OK : TWL_BUFFER_TOO_SMALL;
    for (size_t nth = 0; nth < count && status == TWL_OK; nth++) status = bind_target(ui, clip, &targets[nth], channels);
    // A change of units stops what plays on a link, so it waits until every target has been found.
    for (const twl_lv_target *target = targets; target < targets + count && status == TWL_OK; target++) {
        twl_lv_link *link;
        status = twl_lv_attach(ui, target->widget, &target->property, target->scale, &link);
    }
    if (status == TWL_OK) {
        status = play_with_spares(ui->animator, clip, channels, channels + clip->width, options, playback);
    }
    lv_free(channels);
    return status;
}

// Gives the widgets a clip's first values now, so that no frame is drawn without them.
static void show_targets(twl_lv *ui, const twl_lv_target *targets, size_t count) {
    twl_main_loop_frame(&ui->loop);
    for (const twl_lv_target *target = targets; target < targets + count; target++) {
        twl_lv_link *link = twl_lv_find(ui, target->widget, &target->property);
        if (!link) continue;
        twl_lv_abandon(link);
        twl_lv_show(link);
    }
}

twl_status twl_lv_play_clip(twl_lv *ui, const twl_bank *bank, const char *name, const twl_lv_target *targets,
                            size_t count, const twl_options *options, twl_playback *playback) {
    twl_clip clip;
    twl_playback started;
    twl_options chosen = options ? *options : twl_options_defaults();
    if (!ui || !targets) return TWL_NULL;
    if (count == 0) return TWL_WRONG_WIDTH;
    // A clip that waits owns no channels, so nothing would keep its links.
    if (chosen.after_count != 0 || chosen.with.id != 0) return TWL_UNSUPPORTED;
    // Another clip goes on with its other properties, as it does when a motion takes one.
    if (chosen.policy == TWL_POLICY_REPLACE) chosen.policy = TWL_POLICY_TAKE_OVER;
    TWL_LV_TRY(twl_bank_find_clip(bank, name, &clip));
    TWL_LV_TRY(twl_add_bank(twl_lv_animator(ui), bank));

    twl_lv_enter(ui);
    ui->release = release;
    twl_status status = twl_lv_conclude(ui, play(ui, &clip, targets, count, &chosen, &started));
    if (status == TWL_OK) {
        if (playback) *playback = started;
        show_targets(ui, targets, count);
    }
    twl_lv_leave(ui);
    return status;
}

twl_status twl_lv_channels(twl_lv *ui, lv_obj_t *widget, twl_lv_property property, twl_channel *channels, size_t width) {
    twl_lv_link *link;
    if (!ui || !channels) return TWL_NULL;
    if (width != twl_lv_width(twl_lv_kind_of(&property))) return TWL_WRONG_WIDTH;
    twl_lv_enter(ui);
    twl_lv_animator(ui);
    ui->release = release;
    twl_status status = twl_lv_conclude(ui, twl_lv_attach(ui, widget, &property, 0, &link));
    if (status == TWL_OK) {
        link->is_held = true;
        lv_memcpy(channels, link->channels, width * sizeof *channels);
    }
    twl_lv_leave(ui);
    return status;
}
