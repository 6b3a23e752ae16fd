"""The bar that a long import shows."""

import io
import sys
import threading

import pytest
from sprite_files import aseprite, put

from tweenlet._cli import main, progress
from tweenlet._pipeline.formats.sheets import Packer


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.is_halfway = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        if "50%" in text:
            self.is_halfway.set()
        return super().write(text)


@pytest.mark.parametrize("command", [["inspect"], ["bake", "-o", "a.twl"]])
def test_a_long_import_shows_its_file_and_how_far_it_is(tmp_path, monkeypatch, command):
    def add_slowly(packer, name, *rest):
        assert not name.endswith("/2") or terminal.is_halfway.wait(30)
        add(packer, name, *rest)

    add, terminal = Packer.add, Terminal()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Packer, "add", add_slowly)
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(sys, "stderr", terminal)
    assert main([*command, str(put(tmp_path / "a.ase", aseprite([], [], [], [])))]) == 0
    assert "reading a.ase" in terminal.getvalue() and terminal.getvalue().endswith("\r")


def test_a_folder_counts_its_files(tmp_path, monkeypatch):
    def add_slowly(packer, name, *rest):
        assert name != "b/0" or terminal.is_halfway.wait(30)
        add(packer, name, *rest)

    add, terminal = Packer.add, Terminal()
    monkeypatch.setattr(Packer, "add", add_slowly)
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(sys, "stderr", terminal)
    for name in "ab":
        put(tmp_path / f"{name}.ase", aseprite([]))
    assert main(["inspect", str(tmp_path)]) == 0
    assert "reading b.ase (2/2)" in terminal.getvalue()


@pytest.mark.parametrize(("stream", "patience"), [(Terminal, 600), (io.StringIO, 0)])
def test_a_short_import_and_a_pipe_show_nothing(tmp_path, monkeypatch, stream, patience):
    monkeypatch.setattr(progress, "PATIENCE", patience)
    monkeypatch.setattr(sys, "stderr", stream())
    assert main(["inspect", str(put(tmp_path / "a.ase", aseprite([])))]) == 0
    assert sys.stderr.getvalue() == ""
