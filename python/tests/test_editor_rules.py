"""The timeline's rules, which follow Thing-Editor's. `test_editor_page.py` tries their gestures."""

import math

import pytest
from editor_session import BALL, CRATE, FAN, LAMP, Editor, floats, yard
from support import near

import tweenlet as tl
from tweenlet import PhysicsKey as P


@pytest.fixture
def editor(tmp_path):
    return Editor(yard(tmp_path))


def x(index, kind="key"):
    return [kind, "roll", "x", index]


AWAY = ["label", "roll", "away"]
Y = ["key", "roll", "y", 1]
SPIN = ["key", "spin", "rotation", 1]


def test_1_each_track_of_each_selected_node_has_a_row_under_its_strip(editor):
    editor.select_nodes(FAN, BALL, CRATE)
    strips = [(each["title"], [mark["name"] for mark in each["marks"]], each["rows"]) for each in editor.view["strips"]]
    assert strips == [("fan", ["away"], ["4:spin:rotation"]), ("ball", ["away"], ["4:roll:x", "4:roll:y"])]
    editor.select_nodes()
    assert [each["clip"] for each in editor.view["strips"]] == ["roll", "spin", "fade"]


def test_2_the_viewport_and_the_panel_follow_the_marker_which_stops_at_0(editor):
    editor.select_nodes(BALL)
    editor.seek(15)
    assert (editor.pose(BALL)[0][4:], editor.fields["x"]["value"]) == (near([75, 65]), near(75))
    editor.seek(-5)
    assert (editor.marker, editor.pose(BALL)[0][4:]) == (0, [0, 50])


def test_3_stepping_by_frames_and_by_keys_which_wraps(editor):
    editor.select_nodes(BALL)
    editor.do("step", seconds=1 / 60)
    editor.do("step", seconds=1 / 60)
    editor.do("step", seconds=-1 / 60)
    assert editor.marker == 1
    visited = []
    for _ in range(5):
        editor.do("go_to_key", direction=1)
        visited.append((editor.marker, editor.view["items"][0]))
    assert visited == [(20, x(1)), (30, Y), (40, x(2)), (80, x(3)), (0, x(0))]
    editor.do("go_to_key", direction=-1, row=["roll", "y"])
    assert (editor.marker, editor.view["items"]) == (30, [Y])
    editor.do("toggle_key", clip="roll", track="y")
    editor.do("toggle_key", clip="roll", track="x")
    assert (editor.times("roll", "y"), editor.times("roll", "x")) == ([0], [0, 20, 30, 40, 80])
    editor.do("delete", refs=[["track", "roll", "x"]])
    assert editor.view["strips"][0]["rows"] == ["4:roll:y"]


def test_4_a_graph_leaves_out_actions_and_shifts_and_follows_each_edit(editor):
    editor.select(x(1))
    editor.enter("action", "this.stop")
    editor.enter("shift", -10)
    assert [editor.graph("roll", "x")[step] for step in (10, 20, 30, 40)] == near([50, 100, 50, 0])
    editor.drag(-10, "preview")
    assert (list(editor.reply["rows"]), editor.graph("roll", "x")[10]) == (["4:roll:x"], near(100))


def test_5_the_marker_reaches_behind_a_loop_and_a_gap_holds_the_key_before(editor):
    editor.select_nodes(BALL)
    editor.do("add_key", clip="roll", track="x", seconds=50 / 60)
    editor.enter("value", 7)
    editor.select(x(3, "jump"))
    editor.do("delete")
    editor.select(x(2))
    editor.enter("jump", 0)
    shown = []
    for step in (45, 55, 69, 500):
        editor.seek(step)
        shown += editor.head("roll", "x")["values"]
    # From the label at 60, it takes 20 steps to the key at 80.
    assert shown == near([0, 7, 100, 200])


def test_6_after_a_label_other_clips_go_by_their_own_or_show_their_start(editor):
    editor.select_nodes(BALL)
    editor.seek(60 + 10)
    assert math.atan2(editor.pose(FAN)[0][1], editor.pose(FAN)[0][0]) == near(1)
    assert editor.pose(LAMP)[2] == 1
    editor.seek(30)
    assert editor.pose(LAMP)[2] == near(0.2)


def test_7_at_0_a_property_with_no_track_rests(editor):
    editor.select_nodes(CRATE)
    editor.enter("x", 70)
    crate = editor.bank.prefabs[0].root.children[3]
    assert (crate.properties["x"], crate.clip, editor.fields["x"]["diamond"]) == (70, None, "none")


def test_8_later_it_gets_a_track_from_the_old_value(editor):
    editor.select_nodes(CRATE)
    editor.seek(30)
    editor.do("set_properties", changes=[[CRATE, {"x": 90, "y": 10}]])
    assert (editor.keys("crate", "x"), editor.keys("crate", "y")) == ((P(0, 60), P(30, 90)), (P(0, 120), P(30, 10)))
    assert (editor.fields["x"]["diamond"], editor.fields["x"]["value"]) == ("key", 90)
    editor.seek(31)
    assert editor.fields["x"]["diamond"] == "track"


def test_9_a_track_gets_a_key_or_only_a_new_value(editor):
    editor.select_nodes(BALL)
    editor.seek(40)
    editor.enter("x", 5)
    editor.enter("y", 6)
    assert editor.keys("roll", "x")[2] == P(40, 5, mode="linear", jump=0)
    assert editor.keys("roll", "y")[2] == P(40, 6, mode="linear")


def test_10_the_modes_of_new_keys(editor):
    editor.select_nodes(CRATE)
    editor.seek(10)
    for name, value in {"x": 1, "alpha": 0.5, "tint": "#000000", "visible": False, "image": "EMPTY"}.items():
        editor.enter(name, value)
    modes = {track.name: {key.mode for key in track.keys} for track in editor.bank.clip("crate").tracks}
    linear = {name: {"linear"} for name in ("alpha", "tintR", "tintG", "tintB")}
    assert modes == {"x": {"smooth"}, **linear, "visible": {"discrete"}, "image": {"discrete"}}
    editor.select(["key", "crate", "alpha", 1])
    editor.enter("mode", "bounce_top")
    editor.seek(20)
    editor.enter("alpha", 1)
    assert editor.keys("crate", "alpha")[2] == P(20, 1)


@pytest.mark.parametrize(("label", "is_taken"), [(60, True), (39, True), (40, False), (45, False), (50, False)])
def test_11_a_new_key_takes_over_a_jump_unless_a_label_is_in_the_way(editor, label, is_taken):
    editor.select(AWAY)
    editor.drag(label - 60)
    editor.do("add_key", clip="roll", track="x", seconds=50 / 60)
    assert [key.jump for key in editor.keys("roll", "x")[2:4]] == ([None, 0] if is_taken else [0, None])


def test_11_a_pasted_key_does_not(editor):
    editor.select(x(1))
    editor.do("copy")
    editor.seek(50)
    editor.do("paste", in_place=False)
    assert [(key.time, key.jump) for key in editor.keys("roll", "x")[2:4]] == [(40, 0), (50, None)]


def test_12_with_record_off_a_change_shifts_all_the_keys(editor):
    editor.select_nodes(BALL)
    editor.configure(record=False)
    editor.seek(10)
    editor.enter("x", 53)
    editor.enter("rotation", 1)
    assert [key.value for key in editor.keys("roll", "x")] == [3, 103, 3, 203]
    assert [track.name for track in editor.bank.clip("roll").tracks] == ["x", "y"]


def test_13_keys_labels_and_tips_mix_across_clips(editor):
    editor.select(x(1), x(2, "jump"), AWAY, SPIN, ["cue", "fade", 0])
    assert editor.view["key_panel"][0]["title"] == "2 keys, 1 jump, 1 label, 1 cue"
    editor.drag(6)
    roll, spin, fade = editor.bank.clips
    assert (roll.tracks[0].keys[1].time, roll.tracks[0].keys[2].jump, roll.labels["away"]) == (26, 6, 66)
    assert (spin.tracks[0].keys[1].time, fade.cues) == (16, (("half", 0.35),))


def test_14_a_drag_is_by_whole_steps_and_stops_at_0_and_the_marker_follows(editor):
    editor.select(x(3), ["label", "spin", "away"])
    editor.drag(2.4, "preview", grabbed=80)
    assert (editor.times("roll", "x")[3], editor.marker) == (82, 82)
    editor.drag(-30, grabbed=80)
    assert (editor.times("roll", "x")[3], editor.bank.clip("spin").labels, editor.marker) == (70, {"away": 0}, 70)


def test_15_a_copy_moves_and_its_label_gets_a_free_name(editor):
    editor.select(x(3), AWAY)
    editor.drag(30, copy=True)
    assert (editor.times("roll", "x"), editor.bank.clip("roll").labels) == (
        [0, 20, 40, 80, 110],
        {"away": 60, "away#2": 90},
    )
    assert sorted(editor.view["items"]) == [x(4), ["label", "roll", "away#2"]]


def test_16_the_key_at_0_stays_but_can_be_copied(editor):
    editor.select(x(0))
    assert "cannot be moved" in editor.attempt("drag", seconds=0.1, grabbed=0)
    assert "cannot be removed" in editor.attempt("delete")
    editor.drag(5, copy=True)
    editor.select(x(0), x(1))
    editor.drag(2)
    assert editor.times("roll", "x") == [0, 7, 20, 40, 80]
    editor.do("delete")
    assert editor.times("roll", "x") == [0, 20, 40, 80]


def test_17_a_key_replaces_another_only_where_it_is_released(editor):
    editor.select(x(1))
    editor.drag(20, "preview")
    editor.drag(21)
    assert editor.times("roll", "x") == [0, 40, 41, 80]
    editor.drag(-1)
    assert editor.keys("roll", "x")[1:3] == (P(40, 100, mode="linear"), P(80, 200, mode="linear"))


def test_18_a_right_click_adds_the_graphs_value_or_deletes_an_action_and_then_its_key(editor):
    editor.do("add_key", clip="roll", track="x", seconds=5 / 60)
    assert editor.keys("roll", "x")[1] == P(5, 25)
    editor.enter("action", "ping")
    editor.do("discard", item=x(1))
    assert editor.keys("roll", "x")[1] == P(5, 25)
    editor.do("discard", item=x(1))
    assert editor.times("roll", "x") == [0, 20, 40, 80]


def test_19_the_selection_or_a_node_is_deleted(editor):
    editor.select_nodes(BALL)
    editor.select(x(1), AWAY)
    editor.do("delete")
    assert (editor.times("roll", "x"), editor.bank.clip("roll").labels) == ([0, 40, 80], {})
    assert editor.attempt("delete") == "nothing is selected"
    editor.do("delete", refs=[BALL])
    assert [(row["name"], row["is_selected"]) for row in editor.view["tree"][1:]] == [
        ("fan", False),
        ("lamp", False),
        ("crate", False),
    ]


def test_20_a_paste_goes_into_each_selected_clip_by_track_name(editor):
    editor.select(x(1), Y)
    editor.do("copy")
    editor.select_nodes(BALL, FAN, CRATE)
    editor.seek(40)
    editor.do("paste", in_place=False)
    assert editor.keys("roll", "x")[2] == P(40, 100, mode="linear")
    assert editor.keys("spin", "x") == (P(0, 200), P(40, 100, mode="linear"))
    assert editor.keys("crate", "y") == (P(0, 120), P(50, 80, mode="linear"))
    editor.select_nodes(LAMP)
    assert "only into a physics clip" in editor.attempt("paste", in_place=False)


def test_21_a_paste_in_place_keeps_times_and_skips_a_taken_label(editor):
    editor.select(x(2), AWAY)
    editor.do("copy")
    editor.select_nodes(FAN)
    editor.seek(100)
    editor.do("paste", in_place=True)
    assert (editor.times("spin", "x"), editor.bank.clip("spin").labels) == ([0, 40], {"away": 10})
    editor.do("paste", in_place=False)
    assert (editor.keys("spin", "x")[2].jump, editor.bank.clip("spin").labels) == (60, {"away": 10, "away#2": 120})


def test_22_the_panel_changes_all_keys_and_offers_the_modes_that_suit_them_all(editor):
    editor.select(x(0), x(1), SPIN)
    assert (editor.fields["mode"]["value"], len(editor.fields["mode"]["options"])) == (None, 5)
    editor.enter("mode", "discrete")
    assert [key.mode for key in (*editor.keys("roll", "x")[:2], editor.keys("spin", "rotation")[1])] == ["discrete"] * 3
    editor.select_nodes(BALL)
    editor.do("toggle_property", names=["visible"])
    editor.select(x(1), ["key", "roll", "visible", 0])
    assert editor.fields["mode"]["options"] == ["discrete"]
    assert "must be discrete" in editor.enter("mode", "linear")


def test_23_an_action_is_typed_or_picked(editor):
    editor.select(x(1))
    assert {"this.stop", "this.gotoLabel, away"} <= set(editor.fields["action"]["options"])
    editor.enter("action", "this.stop")
    assert editor.row("roll", "x")["extras"][0]["stops"]
    editor.enter("action", 'Sound.play,thud , 0.5, true, "7", "a, b"')
    assert editor.keys("roll", "x")[1].action == tl.Action("Sound.play", ["thud", 0.5, True, "7", "a, b"])
    extra = editor.row("roll", "x")["extras"][0]
    assert (extra["stops"], extra["action"]) == (False, 'Sound.play, thud, 0.5, true, "7", "a, b"')
    assert "quotation mark" in editor.enter("action", 'say, "oops')


def test_24_a_speed_is_for_numbers_and_off_is_not_0(editor):
    editor.select(x(1))
    speeds = [editor.enter("speed", speed) or editor.keys("roll", "x")[1].speed for speed in (0, None, 1001)]
    assert speeds == [0, None, "speed must be from -1,000 to 1,000, got 1001"]
    editor.enter("shift", -12)
    assert editor.row("roll", "x")["extras"][0]["shift"] == -0.2
    editor.select_nodes(BALL)
    editor.do("toggle_property", names=["visible"])
    assert "speed" not in editor.fields
    assert "only a number" in editor.attempt("set_keys", field="speed", value=1)


def test_25_smoothing_is_the_clips_and_a_bounce_has_its_own_settings(editor):
    editor.select(x(0))
    assert (editor.fields["preset"]["value"], "gravity" in editor.fields) == ("Alive 1s", False)
    editor.enter("preset", "Bouncy 1s")
    editor.enter("power", 0.5)
    assert (editor.bank.clip("roll").smoothing, editor.fields["preset"]["value"]) == ((0.5, 0.85), "custom")
    assert "from 0 to 1" in editor.enter("damp", 1.1)
    editor.select(x(1))
    editor.enter("mode", "bounce_bottom")
    assert (editor.fields["gravity"]["value"], editor.fields["rebound"]["value"], "power" in editor.fields) == (
        1,
        -0.4,
        False,
    )
    assert "0.0001 to 10" in editor.enter("gravity", 11)
    editor.enter("mode", "linear")
    assert editor.keys("roll", "x")[1] == P(20, 100, mode="linear")


def test_26_a_jumps_tip_is_dragged_or_removed(editor):
    editor.select(x(2, "jump"))
    editor.drag(10)
    assert (editor.keys("roll", "x")[2], editor.graph("roll", "y")[30]) == (P(40, 0, mode="linear", jump=10), 80)
    editor.drag(30)
    assert (editor.keys("roll", "x")[2].jump, editor.view["items"]) == (None, [])
    editor.select(x(2))
    editor.enter("jump", -5)
    assert editor.row("roll", "x")["extras"][0]["jump"] == near(-5 / 60)
    editor.do("discard", item=x(2, "jump"))
    assert editor.keys("roll", "x")[2] == P(40, 0, mode="linear")


def test_27_jumps_are_pointed_and_a_tip_moves_only_if_it_is_selected(editor):
    editor.select(x(2), Y)
    editor.do("point_jumps", seconds=10 / 60)
    editor.select(x(2), Y, x(2, "jump"))
    editor.drag(5)
    assert [(key.time, key.jump) for key in (editor.keys("roll", "x")[2], editor.keys("roll", "y")[1])] == [
        (45, 15),
        (35, 10),
    ]


def test_28_keys_that_are_cut_off_are_dimmed_unless_a_label_leads_there(editor):
    assert editor.row("roll", "x")["dimmed"] == []
    editor.do("discard", item=AWAY)
    assert editor.row("roll", "x")["dimmed"] == [3]
    editor.select(["key", "roll", "y", 0])
    editor.enter("action", "this.stop")
    assert (editor.row("roll", "x")["dimmed"], editor.row("roll", "y")["dimmed"]) == ([1, 2, 3], [1])


def test_29_labels_are_added_dragged_renamed_and_deleted(editor):
    assert "already" in editor.attempt("add_label", clip="roll", seconds=0.5, value="away")
    editor.do("add_label", clip="roll", seconds=0.5, value="mid")
    editor.drag(2)
    assert "taken" in editor.enter("name", "away")
    editor.enter("name", "middle")
    editor.do("discard", item=AWAY)
    assert editor.bank.clip("roll").labels == {"middle": 32}


def test_30_a_label_is_a_way_in_that_keeps_inertia_and_reaches_nested_clips(editor):
    editor.select(x(3))
    editor.enter("mode", "smooth")
    editor.do("add_prefab", value="street")
    editor.do("add_node", what="reference", name="yard", x=0, y=0)
    editor.select_nodes()
    editor.do("play")
    editor.run(11)
    editor.do("play", label="away")
    editor.run(1)
    # It had 50, and 5 a step. The key at 200 adds 0.02 of the distance.
    assert editor.head("roll", "x")["values"] == near([50 + 5 + 0.02 * 150])
    assert editor.head("spin", "rotation")["time"] == near(10 / 60)
    editor.run(100)
    assert editor.head("roll", "x")["time"] == near(160 / 60)


def test_31_a_run_has_actions_and_a_playhead_for_each_row_and_feels_edits(editor):
    editor.do("play")
    editor.run(46)
    assert editor.head("roll", "x") == {"time": near(5 / 60), "values": near([25]), "arrived": 2}
    assert (editor.head("spin", "rotation")["arrived"], editor.head("fade", "alpha")["arrived"]) == (2, 1)
    editor.select(x(1))
    editor.enter("value", 200)
    assert (editor.view["transport"]["is_playing"], editor.pose(BALL)[0][4]) == (True, near(50))
    editor.enter("action", "this.stop")
    assert editor.head("roll", "x")["time"] == near(20 / 60)


def test_32_a_gesture_is_one_step_and_what_undo_changes_is_selected_and_shown(editor):
    editor.select_nodes(BALL)
    editor.select(x(1))
    for steps in (1, 2, 3):
        editor.drag(steps, "preview")
    editor.drag(4)
    editor.do("show", subject=["clip", "fade"])
    editor.do("undo")
    assert (editor.times("roll", "x")[1], editor.view["items"], editor.view["project"]["undo"]) == (20, [x(1)], None)
    assert (editor.view["strips"][0]["clip"], editor.reply["reveals"]) == ("roll", True)
    editor.select()
    editor.do("redo")
    assert (editor.times("roll", "x")[1], editor.view["items"]) == (24, [x(1)])
    editor.drag(9, "preview")
    editor.do("cancel")
    assert (editor.times("roll", "x")[1], floats(editor.row("roll", "x")["values"])) == (24, [0, 100, 0, 200])


def test_a_timed_clip_has_seconds_cues_and_easings(editor):
    editor.select_nodes(LAMP)
    editor.do("add_cue", clip="fade", seconds=1 / 3, value="third")
    editor.select(["key", "fade", "alpha", 0], ["key", "fade", "alpha", 1])
    assert {"easing", "seconds"} <= editor.fields.keys() and not {
        "mode",
        "speed",
        "shift",
        "jump",
    } & editor.fields.keys()
    editor.enter("easing", "out_back")
    editor.do("drag", seconds=0.123, grabbed=0)
    assert editor.keys("fade", "alpha")[:2] == (tl.Key(0.123, 1, ease="out_back"), tl.Key(0.623, 0.2, ease="out_back"))
    assert editor.bank.clip("fade").cues[1] == ("third", 0.33333)


def test_keys_of_several_clips_are_pasted_each_into_their_own(tmp_path):
    editor = Editor(yard(tmp_path))
    editor.select(["key", "roll", "x", 1], ["key", "spin", "rotation", 2])
    editor.do("copy")
    editor.seek(50)
    editor.do("paste", in_place=False)
    assert [[track.name for track in clip.tracks] for clip in editor.bank.clips[:2]] == [["x", "y"], ["rotation"]]
    assert (editor.times("roll", "x"), editor.times("spin", "rotation")) == ([0, 20, 40, 50, 80], [0, 10, 30, 60])


@pytest.mark.parametrize("tips", [[], [["jump", "roll", "x", 2]]])
def test_a_reversed_loop_is_still_a_loop(tmp_path, tips):
    editor = Editor(yard(tmp_path))
    editor.select(*(selected := [["key", "roll", "x", index] for index in range(3)] + tips))
    editor.do("stretch", factor=-1, about=20 / 60)
    assert ([key.jump for key in editor.keys("roll", "x")], editor.view["items"]) == ([None, None, 0, None], selected)


def test_a_request_that_crosses_an_edit_acts_on_what_was_pointed_at(tmp_path):
    editor = Editor(yard(tmp_path))
    editor.select(["key", "roll", "x", 1])
    seen = editor.view["revision"]
    assert editor.enter("step", 50) is None
    editor.do("discard", revision=seen, item=["key", "roll", "x", 2])
    assert editor.times("roll", "x") == [0, 50, 80]
    assert "has changed since" in editor.attempt("discard", revision=seen, item=["key", "roll", "x", 2])
    editor.do("delete", refs=[BALL])
    editor.do("delete", revision=seen, refs=[FAN])
    assert [node.name for node in editor.bank.prefabs[0].root.children] == ["lamp", "crate"]


def test_all_selected_nodes_are_duplicated(tmp_path):
    editor = Editor(yard(tmp_path))
    editor.select_nodes(BALL, FAN)
    editor.do("duplicate_nodes")
    assert [row["name"] for row in editor.view["tree"] if row["is_selected"]] == ["ball 2", "fan 2"]


def test_a_delayed_clip_runs_from_the_marker(tmp_path):
    editor = Editor(yard(tmp_path))
    editor.do("set_clips", clips=["fade"], field="delay", value=0.5)
    editor.select_nodes(["node", "yard", [2]])
    editor.seek(45)
    editor.do("play")
    assert editor.head("fade", "alpha")["time"] == 0.75
