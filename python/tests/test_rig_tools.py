"""Rigs in previews, the editor and the commands."""

import numpy as np
import pytest
from editor_session import Editor, yard
from previews import gif_frames, patch
from skeletons import ARM, figure_bank
from support import near

import tweenlet as tl
from tweenlet._cli import main
from tweenlet._pipeline.view.style import SERIES


@pytest.fixture(params=["plain", "compact"])
def bank(request):
    return figure_bank() if request.param == "plain" else tl.compact(figure_bank())[0]


def joints(editor):
    """Where the viewport has the arm's four, which are drawn last."""
    return np.array([shape["pose"][0][4:] for shape in editor.view["scene"]["shapes"][-4:]])


def test_a_preview_draws_a_rig_as_bones(bank, tmp_path):
    tl.preview(bank.clip("bend"), tmp_path / "a.gif", view=(-1, -4, 5, 5))
    (first, _), *_, (last, _) = gif_frames(tmp_path / "a.gif")
    color = tuple(bytes.fromhex(SERIES[0][1:]))
    # The wrist starts at (3, 0) and ends at (2, 1). The strap is at (0, 1).
    assert (patch(first, color), patch(last, color)) == (near([20, 60, 80, 80], 1.5), near([20, 60, 60, 80], 1.5))
    tl.preview(bank, tmp_path / "a.html")


def test_the_editor_draws_bones_and_saves_each_file_with_its_own_rigs(bank, tmp_path):
    bank.save(path := tmp_path / "arm.twl.json")
    editor = Editor(other := yard(tmp_path), path)
    editor.do("show", subject=["clip", "bend"])
    assert joints(editor) == near(np.array([(0, 0), (2, 0), (3, 0), (0, -1)]))
    editor.seek(60)
    assert joints(editor)[2] == near((2, -1))

    editor.select(["key", "bend", "elbow.rotation", len(bank.clip("bend").tracks[0].keys) - 1])
    editor.drag(30)
    editor.do("play")
    assert len(editor.view["scene"]["shapes"]) == 7
    editor.do("save")
    saved = tl.load(path)
    assert (saved.rigs, tl.load(other).rigs, saved.clip("reach")) == ((ARM,), (), bank.clip("reach"))
    assert (saved.clip("bend").duration, saved.clip("bend").tracks[0].rig) == (1.5, bank.clip("bend").tracks[0].rig)


def test_inspect_lists_rigs_and_compact_tracks(tmp_path, capsys):
    tl.compact(figure_bank())[0].save(tmp_path / "arm.twl")
    assert main(["inspect", str(tmp_path / "arm.twl")]) == 0
    said = capsys.readouterr().out
    assert "2 clips, 1 rig, " in said and "track 'elbow.rotation': rotation, compact for 'arm', " in said
    tree = "  joint 'shoulder'\n    joint 'elbow'\n      joint 'wrist': 1 morph target\n    joint 'strap'\n"
    assert said.endswith(f"rig 'arm': 4 joints, a skin of 4 joints\n{tree}")


def test_check_finds_a_rig_that_q16_cannot_hold():
    bank = tl.Bank(rigs=[ARM, tl.Rig("crane", [tl.Joint("hook", translation=(40_000, 0, 0))])])
    (finding,) = tl.check(bank)
    assert (finding.rule, "rig 'crane'" in finding.message, tl.check(bank, scalar="f32")) == ("q16-range", True, [])
