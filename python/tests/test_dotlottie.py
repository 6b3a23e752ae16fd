"""dotLottie archives, and the limits of Lottie's scenes."""

import json
import zipfile

import pytest
from caps import refusal_under_caps
from documents import eased, keyed, layer, lottie, refusal
from large_files import save
from lottie_files import dotlottie, fixed, multiplying, png, precomposition, ramp, themed_showcase, zipped
from support import near

import tweenlet as tl

SPIN = lottie(layer(r=ramp((0, 0), (20, 90))))
PHOTO = lottie(layer(fields={"ty": 2, "refId": "a"}), assets=[{"id": "a", "u": "/images/", "p": "a.png", "e": 1}])


@pytest.fixture
def pack(tmp_path):
    def pack(content):
        (path := tmp_path / "ui.lottie").write_bytes(content if isinstance(content, bytes) else zipped(content))
        return path

    return pack


@pytest.mark.parametrize("folder", ["a/", "animations/", "animations\\"])
@pytest.mark.parametrize("top", ["", "ui/"])
def test_an_archive_gives_what_its_animation_does(pack, folder, top):
    members = {f"{top}manifest.json": {"animations": [{"id": "f00"}]}, f"{top}{folder}f00.json": SPIN}
    bank = tl.load(pack(members))
    assert (bank.prefabs[0].name, bank.clips[0].sample(1), bank.warnings) == ("ui", {"dot.rotation": 45}, [])
    assert bank == tl.load(pack(json.dumps(SPIN).encode()))


@pytest.mark.parametrize("start", [{"activeAnimationId": "b"}, {"initial": {"animation": "b"}}])
def test_the_initial_animation_comes_first(pack, start):
    bank = tl.load(pack(dotlottie({"a": SPIN, "b": SPIN | {"op": 5}}, **start)))
    assert [(each.name, bank.clip(each.name).duration) for each in bank.prefabs] == [("ui/b", 0.5), ("ui/a", 2)]


def test_how_version_1_says_to_play(pack):
    members = dotlottie({"a": SPIN}) | {"manifest.json": {"animations": [{"id": "a", "loop": True, "speed": 2}]}}
    bank = tl.load(pack(members))
    assert [clip.loops for clip in bank.clips] == [True, True]
    assert [each.message.rpartition("it: ")[2] for each in tl.check(bank) if each.rule == "lost-motion"] == ["speed"]
    assert not tl.load(pack(members), loops=False).clips[0].loops


def test_a_pattern_chooses_the_animations_that_loop(pack):
    bank = tl.load(pack(dotlottie({"a": SPIN, "b": SPIN})), loops={"*/b": True})
    assert [clip.name for clip in bank.clips if clip.loops] == ["ui/b", "ui/b:dot"]


@pytest.mark.parametrize("folder", ["i", "images"])
def test_pictures_come_from_the_archive(pack, folder):
    bank = tl.load(pack(dotlottie({"a": PHOTO}, {f"{folder}/a.png": png(size=(7, 3))})))
    assert (bank.image("ui/a").size, bank.warnings) == ((7, 3), [])


def test_no_name_in_an_archive_becomes_a_path(pack, tmp_path):
    photo = json.loads(json.dumps(PHOTO).replace('"a"', '"../../up"'))
    (inner := tmp_path / "in/out").mkdir(parents=True)
    bank = tl.load(pack(dotlottie({"../b": photo, "/c": SPIN}, {"i/a.png": png(), "../stray": b"x"})))
    bank.save(inner / "ui.twl.json")
    assert {file.name for file in inner.iterdir()} == {"ui.twl.json", "ui.sheet.png"}
    assert {file.parent for file in tmp_path.rglob("*.*")} == {tmp_path, inner}
    assert [file.name for file in tmp_path.glob("*.*")] == ["ui.lottie"]


def test_a_theme_fills_slots(pack):
    members = themed_showcase()
    bank = tl.load(pack(members))
    assert bank.clips[0].track("kite.opacity").sample([0.5, 1]).tolist() == [10, 90]
    (flag,) = (node for _, node in bank.prefabs[0].root.walk() if node.name == "flag")
    assert (flag.properties["width"], bank.warnings) == (8, [])
    other = {"id": "fade", "type": "Scalar", "value": 25}
    members["t/noon.json"] = {"rules": [other, other | {"value": 1, "animations": ["another"]}]}
    root = tl.Stage().instantiate(tl.load(pack(members), theme="noon").prefabs[0])
    assert root.find("kite").alpha == near(0.25)
    assert refusal(pack(members), theme="night") == "there is no theme 'night'; there are: dusk, noon"
    assert refusal(pack(dotlottie({"a": SPIN})), theme="noon") == "theme is given, but the file has no themes"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped(dotlottie({"a": SPIN}))[:-30], "not a zip archive, or one that is damaged or cut short"),
        ({"a/a.json": SPIN}, "the archive has no manifest.json"),
        (dotlottie({}), "manifest.json: it must list from 1 to 1,000 animations, and lists 0"),
        (dotlottie({"a": SPIN}, version="3.0"), "manifest.json: it is of version 3, and only 1 and 2 are known"),
        ({"manifest.json": {"animations": [{"id": "a"}]}}, "the archive has no a/a.json or animations/a.json"),
        (dotlottie({"a": b"{"}), "a/a.json: line 1, column 2: not valid JSON"),
        (dotlottie({"a": SPIN | {"fr": 0}}), "a/a.json: fr must be above 0"),
        (zipped(dotlottie({"a": SPIN}), zipfile.ZIP_BZIP2), "manifest.json: it is encrypted, or compressed by another"),
        (zipped(dotlottie({"a": SPIN}), zipfile.ZIP_STORED).replace(b"dot", b"dab"), "a/a.json: it is damaged"),
    ],
    ids=range(9),
)
def test_faulty_archives(pack, content, message):
    assert refusal(pack(content)).startswith(message)


def cut_curves():
    turn = keyed({"t": -99, "s": [0], **eased(0.3, 0, 0.6, 1)}, {"t": 99, "s": [9]})
    return multiplying(4, layer(r=turn, o=turn, sk=turn), each=9)


def rewinding():
    zigzag = ramp(*((frame / 100, frame % 2 * 2) for frame in range(2000)))
    return lottie(precomposition("a", "a", tm=zigzag), assets=[{"id": "a", "layers": [layer(r=zigzag)]}])


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", lambda: multiplying(20), "more than 20,000 nodes"),
        ("a.json", lambda: lottie(*[layer(r=fixed(1))] * 20_000), "more than 20,000 nodes"),
        ("a.json", cut_curves, "more than 20,000 curves to trace"),
        ("a.json", rewinding, "more than 500,000 keys"),
        ("a.lottie", lambda: zipped(dotlottie({"a": b" " * (65 << 20)})), "unpacks to more than 64 MiB of JSON"),
        ("a.lottie", lambda: zipped(dotlottie({"a": PHOTO}, {"i/a.png": bytes(65 << 20)})), "64 MiB of pictures"),
        ("a.lottie", lambda: zipped(dict.fromkeys(map(str, range(10_001)), b"")), "more than 10,000 members"),
        ("a.lottie", lambda: zipped(dotlottie(dict.fromkeys(map(str, range(1001)), SPIN))), "1 to 1,000 animations"),
    ],
)
def test_too_much_is_refused_quickly(tmp_path, name, content, message):
    path, made = tmp_path / name, content()
    path.write_bytes(made) if isinstance(made, bytes) else save(path, made)
    assert message in refusal_under_caps(path)
