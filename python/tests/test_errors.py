"""An error names the thing at fault and its limit, and is safe to print."""

from pathlib import Path

import pytest

import tweenlet as tl
from tweenlet._cli import main

LONG = "é" * 35_000
TOO_LONG = "'... is too long: it has 70,000 bytes, and the limit is 65,535"
ODD = "\x1b[31m\x9b"


def timed(*keys, name="x", kind=None, **options):
    return tl.TimedClip("c", [tl.Track(name, keys or [tl.Key(0, 0), tl.Key(1, 1)], kind=kind)], **options)


def acting(*call):
    return tl.PhysicsClip("c", [tl.Track("x", [tl.PhysicsKey(0, 0, action=tl.Action(call[0], call[1:]))])])


def wide(tracks, width):
    return tl.TimedClip("c", [tl.Track(str(index), [tl.Key(0, (0,) * width)]) for index in range(tracks)])


def sprite(count, frame_time):
    return tl.TimedClip.from_frames("c", ["a"] * count, frame_time)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: timed(tl.Key(0, LONG)), f"the text 'é+{TOO_LONG}"),
        (lambda: timed(name=LONG), f"clip 'c': the track's name 'é+{TOO_LONG}"),
        (lambda: timed(labels={LONG: 0}), f"clip 'c': the label 'é+{TOO_LONG}"),
        (lambda: timed(cues=[(LONG, 0)]), f"clip 'c': the cue 'é+{TOO_LONG}"),
        (lambda: timed().replace(name=LONG), f"^the bank: the clip's name 'é+{TOO_LONG}"),
        (lambda: acting(LONG), f"key 0: the action 'é+{TOO_LONG}"),
        (lambda: acting("a", LONG), f"key 0: the text of the arguments 'é+{TOO_LONG}"),
        (
            lambda: tl.Bank(prefabs=[tl.Prefab("p", tl.PrefabNode(LONG))]).prefabs[0],
            f"prefab 'p': the name 'é+{TOO_LONG}",
        ),
        (lambda: timed(cues=[("a", 0)] * 65_536), "clip 'c': it has 65,536 cues, and the limit is 65,535"),
        (lambda: timed(labels=dict.fromkeys(map(str, range(65_536)), 0)), "65,536 labels, and the limit is 65,535"),
        (lambda: wide(258, 255), "65,790 components in its tracks, and the limit is 65,535"),
        (lambda: wide(1, 300), "track '0': a vector has from 1 to 255 components, got 300"),
        (lambda: timed(tl.Key(0, (0, 0, 1)), kind="rotation"), "a rotation has 4 components, got 3"),
        (
            lambda: timed(tl.Key(0, (0, 0)), tl.Key(1, (0,))),
            "key 1: the value must have the track's 2 components, got 1",
        ),
        (
            lambda: timed(tl.Key(0, 0, ease=tl.Hermite([1, 2], [1])), tl.Key(1, 0)),
            "key 0: 'leave' must .* 1 comp.*got 2",
        ),
        (lambda: timed(tl.Key(0, 0, ease=tl.Bezier([])), tl.Key(1, 0)), "key 0: 'handles' must .* 1 comp.*got 0"),
        (lambda: sprite(32_769, 0.1), "clip 'c': it has 32,769 frames, and the limit is 32,768"),
        (lambda: sprite(0, 1), "it needs frames$"),
        (lambda: sprite(2, 0), "frame_time must be above 0, got 0"),
        (lambda: sprite(2, [1]), "one for each of the 2 frames, got 1"),
        (lambda: sprite(2, 1e-9), "frame_time must give at least a tick"),
        (lambda: sprite(3, 30_000), "frame_time must .* at most 59,652 s a pass"),
        (lambda: acting("a").to_csv(fps=1e-300), "^fps must give a frame at least every 59,652 s, got 1e-300$"),
        (lambda: timed().to_csv(fps=1e308), "at 1e.308 fps, clip 'c' has more than 4,294,967,296 frames"),
    ],
)
def test_an_error_names_the_thing_and_the_limit(make, message):
    with pytest.raises(tl.Error, match=message):
        make().bank.to_bytes()


@pytest.mark.parametrize(
    "make",
    [
        lambda: timed(tl.Key(0, "a" * 65_535)),
        lambda: timed(cues=[("a", 0)] * 65_535),
        lambda: wide(257, 255),
        lambda: sprite(32_768, 0.1),
    ],
)
def test_what_is_at_the_limit_is_baked(make):
    assert make().bank.to_bytes()


@pytest.mark.parametrize(
    "call",
    [
        lambda: tl.load(f"missing{ODD}.csv"),
        lambda: tl.load(f"bad{ODD}.twl.json"),
        lambda: timed(labels={ODD: 0}).to_csv(gotos=[(0, "z")]),
        lambda: tl.preview(timed(), f"a{ODD}"),
        lambda: tl.preview(timed(), "a.html", images=ODD),
        lambda: tl.plot(timed(), f"a{ODD}"),
    ],
)
def test_no_error_holds_an_escape(tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    Path(f"bad{ODD}.twl.json").write_text("{")
    with pytest.raises(tl.Error, match=r"\\x1b\[31m\\x9b") as caught:
        call()
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("arguments", [["sample", "a.csv", ODD], ["bake", f"--s={ODD}"]])
def test_no_complaint_about_the_command_line_holds_an_escape(capsys, arguments):
    with pytest.raises(SystemExit):
        main(arguments)
    printed = capsys.readouterr().err
    assert "x1b" in printed
    assert printed.replace("\n", "").isprintable()
