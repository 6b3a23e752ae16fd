"""Reading and writing CSV."""

import csv
import io
import random

import numpy as np
import pytest
from documents import refusal

import tweenlet as tl

CLEAN = "time,x,größe\n0,1.5,\n0.5,,-2\n2,1250.25,4\n"
KEYS = {"x": [(0, 1.5), (2, 1250.25)], "größe": [(0.5, -2), (2, 4)]}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="take.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def keys(bank):
    (clip,) = bank.clips
    return {track.name: [(key.time, key.value) for key in track.keys] for track in clip.tracks}


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n0.5", "\n\N{BYTE ORDER MARK}time,x,größe\n0.5").encode("utf-8-sig"),
        CLEAN.replace("\n2", "\n\N{BYTE ORDER MARK}time,x,größe\n2").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.strip(),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n,,,\n\n"),
        CLEAN.replace("1.5,", "1.5"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").replace(".", ","),
        CLEAN.replace(",", ";").replace(".", ",").replace("1250", "1.250"),
        CLEAN.replace("1250.25", '"1,250.25"').replace("-2", "\N{MINUS SIGN}2e0"),
        CLEAN.replace("time", "# Time (s)"),
        "sep=|\n" + CLEAN.replace(",", "|"),
        '"Hero" walk; take 2\nTime, place and size\nfps,30\n\n' + CLEAN,
        'time,x,größe\n"0","1,5",""\n"0,5","","-2"\n"2","1250,25","4"\n',
        "x,größe,time_ms\n1.5,,0\n,-2,500\n1250.25,4,2000\n",
    ],
)
def test_files_as_people_save_them(saved, content):
    bank = tl.load(saved(content, "Tâke.CSV"))
    assert (keys(bank), bank.warnings, bank.clips[0].name) == (KEYS, [], "Tâke")
    assert bank.clips[0].track("größe").sample(1.25) == 1


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (CLEAN.encode("cp1252"), "is read as Windows-1252"),
        (CLEAN.replace("time", "Idő"), "the first, 'Idő', is taken for it"),
        (CLEAN.replace("größe", "größe,notes"), 'column "notes": not imported: it is empty'),
        (",time,x,größe\n0,0,1.5,\n1,0.5,,-2\n2,2,1250.25,4\n", "column 1: not imported: it has no name"),
        (
            "time,x,größe\n2,1250.25,4\n0,1.5,\n0.5,,-2\n",
            'line 3: column "time": the time falls, so the rows are sorted',
        ),
    ],
)
def test_what_is_repaired_or_left_out_is_listed(saved, content, warning):
    bank = tl.load(saved(content))
    assert keys(bank) == KEYS
    assert [warning in each for each in bank.warnings] == [True]


def test_options(saved):
    path = saved("x\tat\n1,500\t30\n2,500\t60\n")
    options = {"time_column": "at", "time_unit": "frames", "frame_rate": 30}
    assert keys(tl.load(path, **options, decimal=",")) == {"x": [(1, 1.5), (2, 2.5)]}
    assert tl.load(path, **options, decimal=".", ease="hold").clips[0].tracks[0].sample(1.9) == 1500
    assert tl.load(path, **options, decimal=".", ease="in_quad").clips[0].tracks[0].sample(1.5) == 1750
    assert "found no header that names the column 'when'" in refusal(path, time_column="when")


def test_a_repeated_time_is_a_jump(saved):
    track = tl.load(saved("t,x\n0,0\n1,2\n1,7\n")).clips[0].tracks[0]
    assert track.sample([0.5, 1]).tolist() == [1, 7]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0\n1\n", "found no header"),
        ("time\n0,5\n1,5\n", "found no header"),
        ("7,1\n1,2,3\n", "line 2: the row has 3 cells, but there is no header, and the first row has 2"),
        ("time\n0\n", "found no header"),
        ("time,x\n", "line 1: there are no rows below the header"),
        ("time,x,x\n0,1,2\n", "line 1: 2 columns are named 'x'"),
        ("time,x\n0,1,5\n", "line 2: the row has 3 cells, but the header has 2"),
        ("Title\n\ntime,x\n0,1\n\n1,one\n", 'line 6: column "x": the value must be a number such as 1.5, got "one"'),
        ("time,x\n0,inf\n", 'line 2: column "x": the value must be a number'),
        ("time,x\n0,50%\n1,60%\n", 'line 2: column "x": the value must be a number'),
        ("time,x\n0,1\n1,1_0\n", 'line 3: column "x": the value must be a number'),
        ("time,x\n0,1e999\n", 'line 2: column "x": the value must be within ±2^40'),
        ("time;x\n0,5;0.5\n", 'line 2: column "x": the value must be a number such as 1,5'),
        ("time,x\n0,1\n,2\n", 'line 3: column "time": the value is missing'),
        ("time,x,y\n,1,2\n1,3,4\n2,5,6\n", 'line 2: column "time": the value is missing'),
        ("time,x\nNaN,1\n1,2\n2,3\n", 'line 2: column "time": the value must be a number'),
        ("time,x\nn/a,1\n#REF!,2\n2,3\n3,4\n", 'line 2: column "time": the value must be a number'),
        ("time,x\nsoon,2\n", 'line 2: column "time": the value must be a number'),
        ("time (s),x\n0,2\n1e5,2\n", 'line 3: column "time (s)": a time must be from 0 to 59652 seconds, got 100000'),
        ("time,x\n0,1\n1,2\n0,3\n", 'line 4: column "time": the time falls, and as some times repeat'),
        ("time;x\n0;1.234\n", "line 2: '1.234' may be 1.234 or 1234; give the mark with --decimal"),
        ('time,x\n0,"1,234"\n', "line 2: '1,234' may be 1234 or 1.234"),
        ("frame,x\n0,1\n", 'column "frame": it counts frames, so it needs a --frame-rate'),
        ("time (10 ms),x\n0,1\n", "column \"time (10 ms)\": unknown unit '10 ms'"),
        ('time,x\n0,a\n1,"b\n2,c\n', "line 3: not valid CSV; is a quote left open?"),
        (b"PK\x03\x04\x14\0\0\0", "the file is not text"),
    ],
)
def test_what_is_wrong_or_ambiguous(saved, content, message):
    assert refusal(saved(content)).startswith(message)


def test_a_clip_reads_back_exactly(saved, scalar):
    tracks = [
        tl.Track("=place", [tl.Key(0, (0.1, -3e4), ease="out_elastic"), tl.Key(0.1, (1e-3, -2e4))]),
        tl.Track("on, or\roff", [tl.Key(0, True), tl.Key(0.05, False)]),
        tl.Track("time", [tl.Key(0, "@SUM(A1)"), tl.Key(0.05, '1.png, "b"\n2.png')]),
    ]
    clip = tl.TimedClip("c", tracks)
    text = clip.to_csv(fps=70, scalar=scalar)
    header, first, *rest = csv.reader(io.StringIO(text, newline=""))
    assert header == ["frame", "time", "'=place[0]", "'=place[1]", "on, or\roff", "time#2"]
    assert (first[4:], len(rest)) == (["true", "'@SUM(A1)"], 7)

    times = np.arange(8) / 70
    _, x, y, *others = (track.sample(times, scalar=scalar) for track in tl.load(saved(text)).clips[0].tracks)
    for found, track in zip([np.stack([x, y], axis=1), *others], clip.tracks, strict=True):
        assert found.tolist() == track.sample(times, scalar=scalar).tolist()


def test_a_physics_clip_is_written_as_it_plays():
    track = tl.Track("y", [tl.PhysicsKey(0, 0), tl.PhysicsKey(4, 8, mode="linear")])
    clip = tl.PhysicsClip("c", [track], labels={"top": 0})
    assert len(clip.to_csv().splitlines()) == 301
    anim = tl.Animator()
    run = anim.play(clip)
    for frame, row in enumerate(csv.DictReader(io.StringIO(clip.to_csv(frames=6, gotos=[(3, "top")])))):
        if frame == 3:
            run.goto("top")
        anim.advance(1 / 60)
        assert np.float32(row["y"]) == run["y"].value
    assert frame == 5


@pytest.mark.parametrize("options", [{"fps": 0}, {"fps": np.nan}, {"frames": 0}, {"gotos": [(0, "nowhere")]}])
def test_bad_options_for_writing(options):
    with pytest.raises(tl.Error):
        tl.TimedClip("c", [tl.Track("x", [tl.Key(0, 0)])]).to_csv(**options)


def test_one_pass_of_a_loop_ends_on_its_last_value():
    clip = tl.TimedClip("c", [tl.Track("x", [tl.Key(0, 0), tl.Key(1, 8)])], loops=True)
    assert clip.to_csv(fps=2).splitlines()[1:] == ["0,0.000000,0", "1,0.500000,4", "2,1.000000,8"]
    assert clip.to_csv(fps=2, frames=4).splitlines()[-1] == "3,1.500000,4"


@pytest.mark.parametrize("seed", range(30))
def test_any_texts_and_names_come_back_as_they_were(tmp_path, seed):
    dice = random.Random(seed)
    pieces = [*"'' \t\r\n\",;=-1.ae%\x1a\N{NO-BREAK SPACE}", "true", "FALSE", "nan", "007", "1,5", "NA", "10:00:00"]
    *texts, name = ("".join(dice.choices(pieces, k=dice.randrange(4))) for _ in range(9))
    clip = tl.TimedClip("c", [tl.Track(name or "x", [tl.Key(time, text) for time, text in enumerate(texts)])])
    (path := tmp_path / "texts.csv").write_bytes(clip.to_csv(fps=1).encode())
    assert list(tl.load(path).clips[0].track(name or "x").sample(range(8))) == texts


@pytest.mark.parametrize(
    ("head", "seconds"),
    [
        ("time,x,y\nms,mm,deg", 0.5),
        ("time,x,y\ns,mm,deg", 500),
        ("Take 2\n\nTime,x,y\n[ms],[1/s],", 0.5),
        ("time (ms),x,y\n(ms),furlongs,T", 0.5),
        ("Idő,x,y\nms,m/s,%", 0.5),
    ],
)
def test_a_row_of_units_is_no_header(saved, head, seconds):
    bank = tl.load(saved(f"{head}\n0,1,2\n500,2,3\n"))
    assert keys(bank) == {"x": [(0, 1), (seconds, 2)], "y": [(0, 2), (seconds, 3)]}


@pytest.mark.parametrize("head", ["take,walk\nms,x", "Time, place\ntime (ms),x", "Time, place\nx,time_ms"])
def test_a_header_below_a_title_is_no_row_of_units(saved, head):
    bank = tl.load(saved(f"{head}\n500,500\n"))
    assert (keys(bank), bank.warnings) == ({"x": [(0.5, 500)]}, [])


def test_errors_below_a_row_of_units(saved):
    assert "unknown unit 'ticks'" in refusal(saved("time,x\nticks,mm\n0,1\n"))
    assert refusal(saved("time,x\nms,mm\n0,1\n1,one\n")).startswith("line 4: ")


@pytest.mark.parametrize("text", ["\0", "a\0é ", '\'"\\u0000"', "''\"\\u0000\"", '"\\u0000"', '\'"a"'])
def test_a_nul_comes_back_and_nothing_is_taken_for_one(saved, text):
    clip = tl.TimedClip("c", [tl.Track(text, [tl.Key(0, text)])])
    assert keys(tl.load(saved(clip.to_csv())))[text] == [(0, text)]


@pytest.mark.parametrize(
    ("tracks", "columns"),
    [
        ({"frame": 1, "frame#2": 2}, {"frame#3": 1, "frame#2": 2}),
        ({"time#2": 1, "time": 2}, {"time#2": 1, "time#3": 2}),
        ({"at": (1, 2), "at[0]": 3}, {"at[0]": 1, "at[1]": 2, "at[0]#2": 3}),
        ({"": 1}, {"#2": 1}),
    ],
)
def test_each_column_has_a_name_of_its_own(saved, tracks, columns):
    clip = tl.TimedClip("c", [tl.Track(name, [tl.Key(0, value)]) for name, value in tracks.items()])
    assert tl.load(saved(clip.to_csv())).clips[0].sample(0) == {"frame": 0} | columns


@pytest.mark.parametrize("name", ["Ü", "°C", "µs", "ÉÉÉ", "m/s²", "a\N{EN DASH}b", "角度", "😀"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"]
)
def test_a_short_text_is_never_taken_for_another_encoding(saved, name, encoding):
    data = f"t\t{name}\n0\t{name}\n".encode(encoding, errors="replace")
    name = name.encode(encoding, errors="replace").decode(encoding)
    assert keys(tl.load(saved(data))) == {name: [(0, name)]}


@pytest.mark.parametrize("name", ["высота", "角度", "最初", "Ā", "😀", "ぁ"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_wide_text_that_starts_in_another_script_is_read_or_asks_for_a_mark(saved, name, encoding):
    for line_end in ("\n", "\r"):
        text = f"{name},time\n5,0\n7,1\n".replace("\n", line_end)
        assert keys(tl.load(saved(f"\N{BYTE ORDER MARK}{text}".encode(encoding)))) == {name: [(0, 5), (1, 7)]}
        try:
            assert keys(tl.load(saved(text.encode(encoding)))) == {name: [(0, 5), (1, 7)]}
        except tl.Error as error:
            assert "byte-order mark" in str(error)
