"""Plots, judged by what their figures hold."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from support import ROOT, movie, near, write

import tweenlet as tl
from tweenlet import PhysicsKey as P
from tweenlet._cli import main


def panel(figure, title):
    return next(axes for axes in figure.axes if axes.get_title("left").startswith(title))


def points(axes, label):
    return [point for line in axes.lines if line.get_label() == label for point in line.get_xydata().tolist()]


def svg_texts(path):
    return {"".join(element.itertext()) for element in ElementTree.parse(path).findall(".//{*}text")}


def test_a_physics_graph_has_the_played_values_and_dims_what_is_not_reached():
    keys = [P(0, 0), P(20, 50, jump=0, action=tl.Action("Sound.play", ["hop", 0.5])), P(30, 9)]
    clip = tl.PhysicsClip("hop", [tl.Track("y", keys)], labels={"top": 0})
    figure = tl.plot(clip)
    anim = tl.Animator()
    run = anim.play(clip)
    played = [[step, (anim.advance(1 / 60), run["y"].value)[1]] for step in range(21)]

    axes = panel(figure, "y")
    assert axes.lines[0].get_xydata().tolist() == played
    assert (points(axes, "_keys"), points(axes, "_dimmed keys")) == ([[0, 0], [20, 50]], [[30, 9]])
    assert {"Sound.play(hop, 0.5)", "top"} <= {text.get_text() for axes in figure.axes for text in axes.texts}
    assert next((arrow.xyann[0], arrow.xy[0]) for arrow in axes.texts if arrow.arrow_patch) == (20, 0)


def test_source_against_result():
    source = tl.Track.from_arrays("x", [0, 1, 2], [0, 3, 2])
    figure = tl.plot(source, result=tl.Track.from_arrays("x", [0, 2], [0, 2]))
    assert panel(figure, "x").get_title("right") == "3 → 2 keys"
    assert panel(figure, "difference").get_title("left") == "difference: up to 2, at 1 s"


def test_a_leap_is_drawn_upright():
    curve = panel(tl.plot(tl.Track.from_arrays("x", [0, 0.3337, 0.3337, 1], [0, 0, 5, 5])), "x").lines[0]
    times, values = curve.get_xydata().T
    assert np.diff(times)[np.diff(values).argmax()] == near(0, 2e-5)


def test_names_stay_text(tmp_path):
    name = r"$\frac{$ <b>&跳"
    track = tl.Track.from_arrays(name, [0, 1], ["<a>", "$x$"])
    tl.plot(tl.TimedClip(name + "\0", [track], labels={"$1$": 1}), tmp_path / "odd.svg")
    assert {name, "<a>", "$x$", "$1$"} <= svg_texts(tmp_path / "odd.svg")


def test_the_command(tmp_path, capsys):
    fields = {name: [{"t": 0, "v": 0}, {"t": 9, "v": 5}] for name in ("y", "arms")}
    fields["mood"] = [{"t": 0, "v": "glad", "m": 2}]
    hero = str(write(tmp_path / "hero.p.json", movie(fields, labels={"cheer": 3})))
    first, second, picture = tmp_path / "a.svg", tmp_path / "b.svg", tmp_path / "c.PNG"
    for path in (first, second, picture):
        assert main(["plot", hero, "--clip", "hero", "--track", "[ym]*", "-o", str(path)]) == 0
    assert first.read_bytes() == second.read_bytes()
    assert {"y", "mood", "glad", "cheer"} <= svg_texts(first) and "arms" not in svg_texts(first)
    assert Image.open(picture).format == "PNG"

    assert main(["plot", hero, "--track", "z", "-o", str(first)]) == main(["plot", hero, "-o", "a.bmp"]) == 1
    assert "no track matches 'z'; there are: 'y'" in capsys.readouterr().err
    assert first.read_bytes() == second.read_bytes()


def test_the_command_compares_with_a_reduction(tmp_path):
    times = np.linspace(0, 2, 21)
    tl.Bank([tl.TimedClip("ramp", [tl.Track.from_arrays("x", times, 3 * times)])]).save(tmp_path / "ramp.twl")
    assert main(["plot", str(tmp_path / "ramp.twl"), "--tolerance", "0.01", "-o", str(tmp_path / "ramp.svg")]) == 0
    assert "21 → 2 keys" in svg_texts(tmp_path / "ramp.svg")


def test_the_gallery_has_every_curve_as_has_the_one_in_the_docs(tmp_path):
    assert main(["plot", "--easings", "-o", str(tmp_path / "easings.svg")]) == 0
    assert set(tl.CURVES) <= svg_texts(tmp_path / "easings.svg") == svg_texts(ROOT / "docs/easings.svg")
    with pytest.raises(tl.Error, match="wobbly"):
        tl.plot_easings(["wobbly"])


def test_without_the_extra_there_is_one_line_of_advice():
    script = "import sys; sys.modules['matplotlib'] = None; from tweenlet._cli import main; sys.exit(main())"
    run = subprocess.run(
        [sys.executable, "-c", script, "plot", "--easings", "-o", "a.png"], capture_output=True, check=False
    )
    assert run.stderr.decode().strip() == "tweenlet: error: plotting needs another package: pip install matplotlib"
