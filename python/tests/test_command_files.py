"""The command among files and pipes as people have them."""

import os
import subprocess
import sys
from pathlib import Path

import PIL.Image
import pytest
from editor_session import Editor, yard
from support import picture

import tweenlet as tl
from tweenlet._cli import main

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs links, modes and pipes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yard(tmp_path)


def run(line, **options):
    return subprocess.run([sys.executable, "-m", "tweenlet", *line.split()], check=False, **options)


@pytest.fixture
def unread():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_a_bake_whose_report_nobody_reads_is_still_written(unread):
    assert run("bake yard.twl.json --tolerance 1 -o yard.twl", stderr=unread).returncode == 0
    assert len(tl.load("yard.twl").clips) == 3


def test_findings_that_nobody_reads_still_fail_the_check(unread):
    tl.Bank(prefabs=[tl.Prefab("a", tl.PrefabNode(clip="absent"))]).save("a.twl.json")
    done = run("check a.twl.json", stdout=unread, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_table_ends_when_its_reader_has_had_enough(unread):
    done = run("sample yard.twl.json --frames 999999999", stdout=unread, stderr=subprocess.PIPE, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_bake_into_a_broken_pipe_fails(unread, capsys):
    Path("pipe.twl").symlink_to(f"/dev/fd/{unread}")
    Path("yard.h").write_text("old")
    with pytest.MonkeyPatch.context() as patch:
        # Opening a pipe anew would wait for a reader.
        patch.setattr(Path, "write_bytes", lambda _, data: os.write(unread, data))
        assert main(["bake", "yard.twl.json", "-o", "pipe.twl", "-o", "yard.h"]) == 1
    assert (capsys.readouterr().err, Path("yard.h").read_text()) == ("tweenlet: error: pipe.twl: Broken pipe\n", "old")


def test_closed_streams_stop_nothing():
    assert run("bake yard.twl.json --tolerance 1 -o yard.twl", preexec_fn=lambda: os.closerange(1, 3)).returncode == 0
    assert len(tl.load("yard.twl").clips) == 3


def test_what_keeps_a_file_from_being_written_or_read_is_named(tmp_path, capsys, monkeypatch):
    Path("kept.twl").write_text("old")
    Path("kept.twl").chmod(0o444)
    Path("link.twl.json").symlink_to("gone.twl.json")
    Path("shut").mkdir()
    # No mode keeps the superuser out of a folder.
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != "shut")
    for line, cause in {
        "yard.twl.json -o absent/a.twl": f"absent/a.twl: There is no folder {tmp_path / 'absent'}",
        "yard.twl.json -o shut/a.twl": f"shut/a.twl: The folder {tmp_path / 'shut'} is read-only",
        "yard.twl.json -o kept.twl": "kept.twl: The file is read-only",
        "link.twl.json": f"link.twl.json: it is a link to {tmp_path / 'gone.twl.json'}, which is not there",
    }.items():
        assert main(["bake", "-o", "first.h", *line.split()]) == 1
        assert capsys.readouterr().err == f"tweenlet: error: {cause}\n"
    assert sorted(os.listdir()) == ["kept.twl", "link.twl.json", "shut", "yard.twl.json"]
    assert Path("kept.twl").read_text() == "old"


def test_an_interrupted_write_leaves_the_old_files_and_no_other(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    Path("yard.twl").write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    assert main(["bake", "yard.twl.json", "-o", "yard.twl"]) == 130
    assert (sorted(os.listdir()), Path("yard.twl").read_text()) == (["yard.twl", "yard.twl.json"], "old")


def test_pictures_with_accents_are_written_and_found_in_the_c_locale(monkeypatch):
    frames = [PIL.Image.new("RGB", (2, 2), color) for color in ("red", "blue")]
    frames[0].save("héros.gif", save_all=True, append_images=frames[1:], duration=100)
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    assert run("bake héros.gif -o été.twl.json").returncode == run("preview été.twl.json -o été.html").returncode == 0
    assert Path("héros.sheet.png").is_file() and "data:image/png" in Path("été.html").read_text("utf-8")


def test_a_picture_whose_accents_macos_took_apart_is_found_again():
    file = picture(Path("e\u0301te\u0301.png"), 2, 2)
    tl.edit.add_image(tl.Bank(), file).bank.save("a.twl.json")
    (shown,) = Editor(Path("a.twl.json")).session.picture_files
    assert shown.samefile(file)
