"""The code samples of the release's docs still run. Only a break that CHANGELOG.md lists may change one."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from packages import check_project, packed
from PIL import Image
from programs import ROOT, blocks_in, c_program, run, samples_in, tweenlet

SAMPLES = Path(__file__).parent / "samples"


def run_commands(page, folder):
    for line in "".join(blocks_in(SAMPLES / page, "sh")).splitlines():
        tweenlet(*shlex.split(line)[1:], cwd=folder)


def run_python(page, folder):
    blocks = blocks_in(SAMPLES / page, "python")
    assert blocks
    (folder / "sample.py").write_text("".join(blocks), "utf-8")
    run(sys.executable, "sample.py", cwd=folder)


def run_programs(page, folder):
    samples = samples_in(SAMPLES / page)
    assert samples
    for language, code, output in samples:
        (source := folder / f"sample.{language}").write_text(code)
        assert run(c_program(source, folder, "f32")) == output


@pytest.mark.parametrize("page", ["readme.md", "c.md", "cpp.md"])
def test_c_and_cpp(page, tmp_path):
    run_programs(page, tmp_path)


@pytest.mark.parametrize("page", ["readme.md", "python.md", "importers.md"])
def test_python(page, tmp_path):
    run_python(page, tmp_path)


def test_editing(tmp_path):
    run_python("editing.md", tmp_path)
    run_commands("editing.md", tmp_path)


def test_the_pipeline(tmp_path):
    (game,) = blocks_in(SAMPLES / "twl-json.md", "json")
    (tmp_path / "game.twl.json").write_text(game, "utf-8")
    (tmp_path / "coin/spin").mkdir(parents=True)
    Image.new("RGB", (4, 4)).save(tmp_path / "coin/spin/1.png")
    run_commands("pipeline.md", tmp_path)
    assert len((tmp_path / "hop.csv").read_text().splitlines()) == 61
    run_python("pipeline.md", tmp_path)


def test_the_walkthrough(tmp_path):
    for name in ("lift.gltf", "servo.csv"):
        shutil.copy(SAMPLES / name, tmp_path)
    run_commands("walkthrough.md", tmp_path)
    run_programs("walkthrough.md", tmp_path)


@pytest.mark.thorough
@pytest.mark.parametrize("way", ["find_package", "add_subdirectory", "FetchContent"])
def test_cmake(way, tmp_path):
    places = {
        "CMAKE_PREFIX_PATH": packed(),
        "TWEENLET_URL": ROOT.as_uri(),
        "FETCHCONTENT_SOURCE_DIR_TWEENLET": ROOT,
    }
    check_project(
        SAMPLES, way, tmp_path, *(f"-D{name}={place}" for name, place in places.items())
    )


@pytest.mark.thorough
def test_packing_for_a_chip():
    (line,) = blocks_in(SAMPLES / "c.md", "sh")
    assert (packed(*re.findall(r"-D\S+", line)) / "lib/libtweenlet.a").is_file()
