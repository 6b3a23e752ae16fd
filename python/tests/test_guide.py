"""The guide's samples, and the names that are promised for ever."""

import doctest
import re
import shlex
import shutil

import numpy as np
import pytest
from editor_session import Editor
from manual import blocks, run_commands, samples
from support import ROOT, movie, near, picture, write

import tweenlet as tl
from tweenlet._cli import main


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", ["python", "concepts", "stage", "games", "importers", "format", "migrating", "../README"]
)
def test_the_guide_runs(page):
    exec(samples("python", page), {})  # noqa: S102


def test_the_pipeline_page_runs(tmp_path):
    (tmp_path / "game.twl.json").write_text(blocks("json", "twl-json")[1])
    shutil.copytree(ROOT / "examples/pipeline", tmp_path / "examples/pipeline")
    picture(tmp_path / "coin/spin/1.png", 4, 4)
    run_commands("pipeline")
    assert len((tmp_path / "hop.csv").read_text().splitlines()) == 61
    exec(samples("python", "pipeline"), {})  # noqa: S102
    assert '#define GAME_CLIP_COIN_SPIN "coin/spin"' in (tmp_path / "game.h").read_text()


def test_the_editing_page_runs():
    exec(samples("python", "editing"), {})  # noqa: S102
    run_commands("editing")


def test_the_editors_first_animation_loops_in_a_script(tmp_path, capsys):
    editor = Editor(tmp_path / "ball.twl.json")
    editor.do("add_node", what="rectangle", x=0, y=0)
    for seconds, x in ((0.5, 80), (1, 0)):
        editor.do("seek", seconds=seconds)
        editor.do("set_property", name="x", value=x)
    editor.do("set_keys", field="jump", value=0)
    editor.do("save")
    exec(samples("python", "editor"), {})  # noqa: S102
    xs = [float(line.split()[0]) for line in capsys.readouterr().out.splitlines()]
    assert min(xs[29], xs[89]) > 60 and max(xs[59], xs[119]) < 20


def test_the_walkthroughs_script_runs(tmp_path):
    shutil.copytree(ROOT / "examples/pipeline", tmp_path, dirs_exist_ok=True)
    (bake,) = (line for line in samples("sh", "walkthrough").splitlines() if " bake " in line)
    assert main(shlex.split(bake)[1:]) == 0
    exec(samples("python", "walkthrough"), {})  # noqa: S102


def test_the_lottie_page_runs(tmp_path):
    exec(samples("python", "lottie"), {})  # noqa: S102
    run_commands("lottie")
    assert '#define INTRO_PREFAB_INTRO "intro"' in (tmp_path / "intro.h").read_text()


def test_the_rigs_page_runs(tmp_path):
    shutil.copytree(ROOT / "examples/crowd", tmp_path / "examples/crowd")
    exec(samples("python", "rigs"), {})  # noqa: S102
    run_commands("rigs")
    assert tl.load("walker.twl").clip("run").tracks[0].rig.name == "walker"


def test_the_json_page_runs(tmp_path):
    (tmp_path / "slide.twl.json").write_text(blocks("json", "twl-json")[0])
    run_commands("twl-json")
    assert tl.load("slide.twl").clip("slide").sample(0.3) == {"x": 80}


def test_the_readmes_preview_command_runs(tmp_path):
    shutil.copytree(ROOT / "examples/pipeline", tmp_path / "examples/pipeline")
    (command,) = re.findall("`tweenlet (preview .*?)`", (ROOT / "README.md").read_text("utf-8"))
    assert main(shlex.split(command)) == 0


def test_the_package_docstring_runs():
    assert doctest.testmod(tl) == (0, 6)


def test_the_fixed_names_of_recipes():
    assert tl.ease("cubic-bezier(.25, .1, .25, 1)", np.array([0.5]), scalar="q16") == near([0.8024])

    anim = tl.Animator(scalar="f32")
    x = anim.channel(0.0)
    chain = tl.sequence(tl.to({x: 100}, 0.3, ease="out_cubic"), tl.wait(0.1), tl.from_({x: 50}, 0.2))
    first = anim.play(chain, repeat=2, yoyo=True, delay=0.5)
    run = anim.play(tl.spring({x: 0}, stiffness=100, damping=10))
    events = anim.advance(1 / 60)
    assert isinstance(events, list)
    assert (x.value, x.velocity, first.state, run.state) == (0, 0, "cancelled", "completed")
    x.value = 7
    run.cancel()
    saved, checksum = anim.snapshot(), anim.checksum()
    x.value = 8
    anim.restore(saved)
    assert (x.value, anim.checksum()) == (7, checksum)


def test_the_fixed_names_of_clips(anim, tmp_path):
    write(tmp_path / "hero.p.json", movie(labels={"jump": 5, "hide": 10}, delay=100, isPlaying=False))
    bank = tl.load("hero.p.json")
    run = anim.play(bank.clips[0])
    assert run.state == "paused"
    run.goto("jump")
    run.goto("hide", recursive=True)
    run.pause()
    run.resume()
    anim.advance(1 / 60)
    assert run["x"].value == 10
    with pytest.raises(ValueError, match="absent"):
        tl.load("absent.p.json")
