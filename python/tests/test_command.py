"""The `tweenlet` command, run as a user runs it."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from support import movie, node, write

import tweenlet as tl
from tweenlet._cli import main


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    image = [{"t": 0, "v": "=a", "m": 2}, {"t": 2, "v": "b,c", "m": 2, "a": "beep,1"}]
    x = [{"t": 0, "v": 0, "m": 1}, {"t": 4, "v": 8, "m": 1}]
    write(tmp_path / "hero.p.json", node(movie(), movie({"x": x, "image": image}, labels={"top": 0}, name="arm")))
    write(tmp_path / "huge.p.json", movie({"x": [{"t": 0, "v": 1e6}]}))


@pytest.fixture
def tweenlet(capsys):
    """It runs in this process, as starting another takes longer than most commands."""

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as cause:
            status = cause.code
        stdout, stderr = capsys.readouterr()
        return SimpleNamespace(returncode=status, stdout=stdout, stderr=stderr)

    return run


def in_a_process(line):
    return subprocess.run(
        [sys.executable, "-m", "tweenlet", *line.split()], capture_output=True, text=True, check=False
    )


def test_bake_joins_files_and_gives_the_same_bytes_again(tweenlet, tmp_path):
    assert tweenlet("bake hero.p.json huge.p.json -o all.twl").returncode == 0
    tweenlet("bake hero.p.json -o hero.twl")
    in_a_process("bake hero.twl huge.p.json -o again.twl")
    assert [clip.name for clip in tl.load(tmp_path / "all.twl").clips] == ["hero/MovieClip", "hero/arm", "huge"]
    assert (tmp_path / "again.twl").read_bytes() == (tmp_path / "all.twl").read_bytes()


def test_sample_writes_a_row_for_each_step(tweenlet):
    rows = tweenlet("sample hero.p.json --clip hero/arm --frames 4 --goto 3:top --scalar q16").stdout.splitlines()
    assert rows == [
        "frame,time,x,image",
        "0,0.016667,0,'=a",
        "1,0.033333,2,'=a",
        '2,0.050000,4,"b,c"',
        "3,0.066667,0,'=a",
    ]


def test_sample_covers_a_timed_clip_from_end_to_end(tweenlet, tmp_path):
    tl.TimedClip("c", [tl.Track("at", [tl.Key(0, (0, 4)), tl.Key(1, (8, 4))])]).bank.save(tmp_path / "c.twl")
    tweenlet("sample c.twl --fps 2 -o c.csv")
    assert (
        tmp_path / "c.csv"
    ).read_text() == "frame,time,at[0],at[1]\n0,0.000000,0,4\n1,0.500000,4,4\n2,1.000000,8,4\n"


def test_inspect_lists_clips_labels_tracks_and_actions(tweenlet):
    listing = tweenlet("inspect hero.p.json").stdout
    for part in ("2 clips", "clip 1 'hero/arm'", "label 'top' at 0", "'image': string, 2 keys", "at 2: beep(1.0)"):
        assert part in listing


def test_inspect_takes_several_files(tweenlet):
    listing = tweenlet("inspect hero.p.json huge.p.json").stdout
    assert "hero.p.json: 2 clips" in listing and "huge.p.json: 1 clip" in listing


def test_the_bare_command_lists_the_others():
    result = in_a_process("")
    assert result.returncode == 2 and "pack files and folders" in result.stderr


def test_a_frame_rate_need_not_be_whole(tweenlet):
    assert tweenlet("sample hero.p.json --fps 12.5 --frames 1").stdout.splitlines()[1].startswith("0,0.080000,")
    assert "above 0, got 'nan'" in tweenlet("sample hero.p.json --fps nan").stderr


def test_plot_takes_the_tolerances_that_bake_does(tweenlet, tmp_path):
    (tmp_path / "ramps.csv").write_text("t,x,y\n" + "".join(f"{n},{n},{n}\n" for n in range(10)))
    assert tweenlet("plot ramps.csv --tolerance x=0.1 -o ramps.svg").stdout.startswith("20 keys to 12,")
    assert "no track matches 'z'" in tweenlet("plot ramps.csv --tolerance z=0.1 -o ramps.svg").stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bake huge.p.json -o old.twl --scalar q16", 'huge.p.json: node "huge": field "x": key 0: q16 values'),
        ("bake old.twl -o new.twl --scalar q16", "baked for f32, not q16"),
        ("bake hero.p.json --clip leg -o old.twl", "no clip matches 'leg'; there are: 'hero/MovieClip', 'hero/arm'"),
        ("bake hero.p.json --skip-track * -o old.twl", "leave no clip"),
        ("bake hero.p.json --scale image=2 -o old.twl", "no track of numbers or vectors matches 'image'"),
        ("bake hero.p.json --scale x=1e5 --scalar q16 -o old.twl", 'hero.p.json: node "hero/MovieClip": field "x"'),
        ("bake hero.p.json old.twl -o new.h -o new.p.json", "clip 'old': it is a timed clip"),
        ("bake hero.p.json -o hero.p.json", "would replace the input"),
        ("bake hero.p.json -o hero.txt", "must end in one of .twl"),
        ("bake hero.p.json -o nowhere/out.twl", "nowhere/out.twl: There is no folder"),
        ("bake hero.p.json -o old.twl -o nowhere/out.h", "nowhere/out.h: There is no folder"),
        ("inspect absent.p.json", "absent.p.json: No such file"),
        ("sample old.twl -o old.twl", "would replace the input"),
        ("sample hero.p.json -o Makefile", "must end in .csv"),
        ("sample hero.p.json -o notes.txt", "must end in .csv"),
        ("sample hero.p.json -o hero.tsv", "must end in .csv"),
        ("sample hero.p.json --clip leg", "no clip 'leg'"),
        ("sample hero.p.json --clip 1 --goto 3:end", "no label 'end'; there are: top"),
    ],
)
def test_a_failure_is_one_line_and_touches_no_file(tweenlet, tmp_path, line, message):
    tl.Bank([tl.TimedClip("old", [])]).save(tmp_path / "old.twl")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = tweenlet(line)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are always text")
def test_names_of_files_do_not_depend_on_the_locale(tmp_path, monkeypatch):
    write(tmp_path / "art/héros.p.json", movie())
    write(tmp_path / "art/not-\udcfftext.p.json", movie())
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    assert in_a_process("bake art -o art.twl").stderr == ""
    assert [clip.name for clip in tl.load(tmp_path / "art.twl").clips] == ["héros", "not-\ufffdtext"]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs the C locale, and /dev/stdout")
@pytest.mark.parametrize("output", [[], ["-o", "/dev/stdout"]])
def test_sample_writes_utf8_in_any_locale(tmp_path, monkeypatch, output):
    tl.TimedClip("c", [tl.Track("größe", [tl.Key(0, "é")])]).bank.save(path := tmp_path / "c.twl")
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    printed = subprocess.check_output([sys.executable, "-m", "tweenlet", "sample", path, *output])
    assert printed == "frame,time,größe\n0,0.000000,é\n".encode()
