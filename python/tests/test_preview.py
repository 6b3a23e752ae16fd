"""Previews, judged by their pixels."""

import json

import numpy as np
import pytest
from PIL import Image
from previews import BLUE, RED, SQUARE_VIEW, gif_frames, patch, pictures, slide  # noqa: F401
from support import near

import tweenlet as tl
from tweenlet import PhysicsKey as P
from tweenlet._cli import main


def test_a_gif_has_the_pictures_in_their_places_at_the_right_times(scalar):
    tl.preview(slide(), "slide.gif", images=".", view=SQUARE_VIEW, scalar=scalar)
    frames = gif_frames("slide.gif")
    assert (len(frames), sum(duration for _, duration in frames)) == (31, near(1033, 5))
    assert patch(frames[5][0], RED) == near([25, 45, 35, 55], 0.5)
    assert patch(frames[30][0], BLUE) == near([75, 45, 85, 55], 0.5)


def test_a_gif_shows_only_what_is_inside_a_node_that_clips():
    row = tl.PrefabNode(properties={"image": "red.png", "x": -10, "width": 80, "height": 10})
    window = {"x": 20, "y": 40, "width": 30, "height": 20, "clipChildren": True}
    prefab = tl.Prefab("list", tl.PrefabNode(properties=window, children=[row]))
    tl.preview(tl.Bank(prefabs=[prefab]), "list.gif", images=".", view=SQUARE_VIEW)
    assert patch(gif_frames("list.gif")[0][0], RED) == near([20, 40, 50, 50], 0.5)


def test_a_looping_sprite_makes_a_gif_of_the_same_length():
    tl.preview(tl.TimedClip.from_frames("blink", ["red.png", "blue.png"], 0.2), "blink.gif", images=".")
    assert [duration for _, duration in gif_frames("blink.gif")] == [200, 200]


def test_a_physics_clip_that_lasts_for_weeks_is_cut_short():
    clip = tl.PhysicsClip("slow", [tl.Track("gain", [P(0, 0), P(10, 1)])], delay=10**8)
    with pytest.warns(UserWarning, match="only the first 3,600 of"):
        tl.preview(clip, "slow.html")


def test_one_node_that_flies_off_does_not_shrink_the_others():
    tracks = [
        tl.Track.from_arrays(f"n{index}.x", [0, 1], [20 * index, 20 * index if index else -9000]) for index in range(6)
    ]
    tracks += [tl.Track(f"n{index}.image", [tl.Key(0, "red.png")]) for index in range(6)]
    tl.preview(tl.TimedClip("crowd", tracks), "crowd.gif", images=".", fps=1)
    first = gif_frames("crowd.gif")[0][0]
    assert (np.asarray(first) == RED).all(axis=2).any(axis=0).mean() > 0.3


def still(**values):
    kinds = {"turn.rotation": "rotation"}
    tracks = [tl.Track(name, [tl.Key(0, value)], kind=kinds.get(name)) for name, value in values.items()]
    tl.preview(tl.TimedClip("still", tracks), "still.gif", images=".", view=SQUARE_VIEW)
    return gif_frames("still.gif")[0][0]


def test_nodes_are_made_from_track_names_in_their_own_units():
    arm = {"arm.position": (50, 20), "arm.rotation": 90, "arm.scale": (200, 100)}
    assert patch(still(**arm, **{"arm/hand.x": 15, "arm/hand.image": "red.png"}), RED) == near([45, 40, 55, 60], 0.5)
    assert patch(still(x=50, y=30, image="red.png", alpha=0.5), (250, 123, 124)) == near([45, 25, 55, 35], 0.5)
    # In glTF, y points up.
    solid = {"turn.translation": (50, -30, 0), "turn.rotation": (0, 0.5, 0, 0.75**0.5), "turn.image": "red.png"}
    assert patch(still(**solid), RED) == near([47.5, 25, 52.5, 35], 0.5)


def test_a_trimmed_frame_of_a_sheet_is_put_back_in_its_place(tmp_path):
    sheet = Image.new("RGB", (40, 20), BLUE)
    sheet.paste(RED, (20, 0, 30, 20))
    sheet.save("sheet.png")
    frame = {
        "frame": {"x": 20, "y": 0, "w": 10, "h": 20},
        "spriteSourceSize": {"x": 30, "y": 5, "w": 10, "h": 20},
        "sourceSize": {"w": 40, "h": 40},
        "duration": 100,
    }
    (tmp_path / "hero.json").write_text(json.dumps({"frames": [frame], "meta": {"image": "sheet.png"}}))
    assert main(["preview", "hero.json", "-o", "hero.gif", "--view", "-50", "-50", "100", "100"]) == 0
    picture = gif_frames("hero.gif")[0][0]
    assert (patch(picture, RED), patch(picture, BLUE)) == (near([60, 35, 70, 55], 0.5), None)


def test_a_gif_of_tracks_that_move_no_node_shows_a_playhead_on_their_graphs():
    tl.preview(tl.TimedClip("volume", [tl.Track.from_arrays("gain", [0, 1], [0, 1])]), "gain.gif", fps=4)
    assert gif_frames("gain.gif")[0][0].getpixel((0, 0)) == (255, 255, 255)
    lefts = [patch(picture, (0xE0, 0x31, 0x4B))[0] for picture, _ in gif_frames("gain.gif")]
    assert np.diff(lefts) == near([(lefts[-1] - lefts[0]) / 4] * 4, 1)
    assert lefts[-1] > lefts[0] + 100


def test_a_picture_outside_the_folder_is_not_taken_in_and_a_damaged_one_is_reported(tmp_path, capsys):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/bad.png").write_bytes(b"\x89PNG\r\n\x1a\n not really")
    names = ["../red.png", str(tmp_path / "blue.png"), "bad.png"]
    tl.Bank([tl.TimedClip.from_frames("walk", names, 0.1)]).save("art/walk.twl")
    assert main(["preview", "art/walk.twl", "-o", "walk.html"]) == 0
    assert "base64" not in (tmp_path / "walk.html").read_text("utf-8")
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("tweenlet: warning:") and "bad.png: the picture is damaged" in line


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"path": "a.mp4"}, "must end in .html or .gif"),
        ({"frames": 10**6}, "from 1 to 3,600"),
        ({"fps": 0}, "from 1 to 1,000"),
        ({"gotos": [(0, "up")]}, "no label 'up'; there are: 'on'"),
        ({"gotos": [(9, "on")], "frames": 5}, "not within frames 0 to 4"),
        ({"view": (0, 0, 0, 1)}, "a width and a height above 0"),
        ({"images": "nowhere"}, "no such folder"),
    ],
)
def test_a_bad_request_leaves_the_old_file(tmp_path, options, message):
    (tmp_path / "old.html").write_text("old")
    with pytest.raises(tl.Error, match=message):
        tl.preview(slide().replace(labels={"on": 0}), **{"path": "old.html"} | options)
    assert (tmp_path / "old.html").read_text() == "old"
