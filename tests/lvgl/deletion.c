// Widgets, and the port itself, are deleted at every awkward moment. The sanitizers do half of the checking.

#include "rig.h"

enum { CROWD = 8 };

static lv_obj_t *crowd[CROWD];
static int calls;

static twl_lv_motion counted(uint32_t millis) {
    return (twl_lv_motion){.duration = TWL_MS(millis), .completed_cb = count, .user_data = &calls};
}

static void deleting_a_parent_ends_its_childrens_motions(void) {
    lv_obj_t *parent = box(), *child = lv_obj_create(parent);
    twl_lv_motion motion = counted(100);
    motion.repeat = TWL_FOREVER;
    OK(twl_lv_animate_pos(ui, child, 50, 50, &motion));
    OK(twl_lv_animate(ui, child, TWL_LV_BG_COLOR, 0x123456, &motion));
    pass(FRAME);
    lv_obj_delete(parent);
    pass(2 * FRAME);
    EQUAL(is_asleep(), true), EQUAL(calls, 0), EQUAL(free_channels(), CHANNELS);
}

static void delete_widget(lv_obj_t *widget, void *user_data) { (void)user_data, lv_obj_delete(widget); }

static void a_widget_is_deleted_when_it_has_faded(void) {
    lv_obj_t *widget = box();
    twl_lv_motion other = counted(100);
    OK(twl_lv_animate(ui, widget, TWL_LV_OPA, 0, &(twl_lv_motion){.duration = TWL_MS(100), .completed_cb = delete_widget}));
    OK(twl_lv_animate(ui, widget, TWL_LV_X, 50, &other));
    pass(200);
    EQUAL(lv_obj_get_child_count(lv_screen_active()), 0), EQUAL(calls, 0), EQUAL(free_channels(), CHANNELS);
}

static void stop_event(lv_event_t *event) { lv_event_stop_processing(event); }

static void animate_the_dying(lv_event_t *event) {
    lv_obj_t *widget = lv_event_get_target(event);
    EQUAL(twl_lv_tween(ui, widget, TWL_LV_Y, 9, TWL_MS(100), TWL_LINEAR), TWL_STALE_NODE);
    EQUAL(twl_lv_tween(ui, lv_obj_get_parent(widget), TWL_LV_Y, 9, TWL_MS(100), TWL_LINEAR), TWL_STALE_NODE);
    OK(twl_lv_stop(ui, widget, TWL_LV_X));
    calls++;
}

static void handlers_of_the_deletion_cannot_leave_a_link_behind(void) {
    lv_obj_t *parent = box(), *child = lv_obj_create(parent);
    lv_obj_add_event_cb(child, animate_the_dying, LV_EVENT_DELETE, NULL);
    lv_obj_add_event_cb(child, stop_event, LV_EVENT_DELETE, NULL);
    OK(twl_lv_tween(ui, child, TWL_LV_X, 50, TWL_MS(100), TWL_LINEAR));
    OK(twl_lv_tween(ui, child, TWL_LV_OPA, 50, TWL_MS(100), TWL_LINEAR));
    lv_obj_delete(parent);
    pass(200);
    EQUAL(calls, 1), EQUAL(free_channels(), CHANNELS);
}

static void set_and_delete_the_port(lv_obj_t *widget, int32_t x) {
    lv_obj_set_x(widget, x);
    twl_lv_delete(ui);
    ui = NULL;
}

static void the_port_is_deleted_during_its_update(void) {
    lv_obj_t *first = box(), *second = box();
    twl_lv_motion motion = counted(FRAME);
    OK(twl_lv_animate(ui, first, twl_lv_accessors(lv_obj_get_x_aligned, set_and_delete_the_port), 50, &motion));
    OK(twl_lv_animate(ui, second, TWL_LV_X, 50, &motion));
    pass(200);
    EQUAL(x_of(first), 50), EQUAL(x_of(second), 0), EQUAL(calls, 0), EQUAL(is_asleep(), true);
    EQUAL(lv_obj_get_event_count(first) + lv_obj_get_event_count(second), 0);
}

static uint32_t random_below(uint32_t limit) {
    static uint32_t seed = 1;
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) % limit;
}

// Where each widget must end.
static int32_t goals[CROWD];
static int mischief_left;

static void mischief(void);
static void set_with_mischief(lv_obj_t *widget, int32_t x) { lv_obj_set_x(widget, x), mischief(); }
static void complete_with_mischief(lv_obj_t *widget, void *user_data) { (void)widget, (void)user_data, calls++, mischief(); }

static void mischief(void) {
    if (mischief_left == 0) return;
    mischief_left--;
    uint32_t nth = random_below(CROWD);
    twl_lv_property x = twl_lv_accessors(lv_obj_get_x_aligned, set_with_mischief);
    twl_lv_motion motion = {.duration = TWL_MS(random_below(4) * 40), .completed_cb = complete_with_mischief};
    switch (random_below(12)) {
    case 0:
        lv_obj_delete(crowd[nth]);
        crowd[nth] = box(), goals[nth] = 0;
        break;
    case 1:
        OK(twl_lv_stop(ui, crowd[nth], x));
        goals[nth] = x_of(crowd[nth]);
        break;
    case 2: OK(twl_lv_animate(ui, crowd[nth % 4], TWL_LV_BG_COLOR, (int32_t)random_below(1 << 24), &motion)); break;
    case 3: lv_tick_inc(random_below(30)); break;
    case 4: case 5:
        goals[nth] = (int32_t)random_below(300);
        OK(twl_lv_animate(ui, crowd[nth], x, goals[nth], &motion));
        break;
    default: break;
    }
}

static void callbacks_delete_start_and_stop_at_random(void) {
    for (int nth = 0; nth < CROWD; nth++) crowd[nth] = box();
    for (int round = 0; round < 200; round++) {
        for (mischief_left = 100; mischief_left > 0; pass(random_below(20))) mischief();
        pass(300);
        for (int nth = 0; nth < CROWD; nth++) EQUAL(x_of(crowd[nth]), goals[nth]), EQUAL(lv_obj_get_event_count(crowd[nth]), 0);
        EQUAL(is_asleep(), true);
    }
    EQUAL(calls > 1000, true), EQUAL(free_channels(), CHANNELS);
}

int main(void) {
    const test_case cases[] = {
        CASE(deleting_a_parent_ends_its_childrens_motions),
        CASE(a_widget_is_deleted_when_it_has_faded),
        CASE(handlers_of_the_deletion_cannot_leave_a_link_behind),
        CASE(the_port_is_deleted_during_its_update),
        CASE(callbacks_delete_start_and_stop_at_random),
    };
    for (size_t nth = 0; nth < sizeof cases / sizeof *cases; nth++) calls = 0, run_cases(&cases[nth], 1);
    return 0;
}
