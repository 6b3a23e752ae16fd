"""Previews, judged by their pixels and by using the page in a browser."""

import base64
import io
import json

import numpy as np
import pytest
from browser import browser  # noqa: F401
from PIL import Image, ImageSequence
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait
from support import movie, near, node, write

import tweenlet as tl
from tweenlet import PhysicsKey as P
from tweenlet._cli import main

RED, BLUE = (255, 0, 0), (0, 0, 255)
SQUARE_VIEW = (0, 0, 100, 100)


@pytest.fixture(autouse=True)
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, color in (("red.png", RED), ("blue.png", BLUE)):
        Image.new("RGB", (10, 10), color).save(name)


def slide():
    """A square that goes from (20, 50) to (80, 50) in a second, and turns blue halfway."""
    position = tl.Track.from_arrays("box.position", [0, 1], [(20, 50), (80, 50)])
    return tl.TimedClip("slide", [position, tl.Track.from_arrays("box.image", [0, 0.5], ["red.png", "blue.png"])])


def patch(picture, color):
    """The left, top, right and bottom of what has that colour, in hundredths of the central square; or None."""
    rows, columns = np.nonzero(np.abs(np.asarray(picture.convert("RGB"), dtype=int) - color).max(axis=2) < 12)
    side = min(picture.size)
    corner = np.tile((np.array(picture.size) - side) / 2, 2)
    return (
        list((np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) - corner) * 100 / side)
        if len(rows)
        else None
    )


def gif_frames(path):
    with Image.open(path) as gif:
        return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]


class Page:
    def __init__(self, chromium, path):
        self.chromium = chromium
        chromium.get(path.resolve().as_uri())
        WebDriverWait(chromium, 20).until(lambda _: self.one("#play").text)

    def all(self, selector):
        return self.chromium.find_elements("css selector", selector)

    def one(self, selector):
        return self.all(selector)[0]

    def texts(self, selector):
        return [element.get_attribute("textContent") for element in self.all(selector)]

    def scrub(self, frame):
        self.one("#scrubber").send_keys(Keys.END, Keys.HOME, *[Keys.RIGHT] * frame)

    def playheads(self):
        return [float(line.get_dom_attribute("x1").rstrip("%")) for line in self.all(".playhead")]

    def stage(self):
        url = self.chromium.execute_script("return document.getElementById('stage').toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))


@pytest.fixture
def show(browser, tmp_path):  # noqa: F811
    def show(source, **options):
        tl.preview(source, tmp_path / "page.html", **options)
        return Page(browser, tmp_path / "page.html")

    yield show
    assert browser.get_log("browser") == []


def test_the_scrubber_moves_the_nodes_the_playheads_and_the_values(show, tmp_path):
    page = show(slide(), images=".", view=SQUARE_VIEW)
    for picture in tmp_path.glob("*.png"):
        picture.unlink()
    page = Page(page.chromium, tmp_path / "page.html")
    page.scrub(15)
    assert (page.texts(".value span"), page.playheads()) == (["35", "50", "red.png"], near([25, 25]))
    assert patch(page.stage(), RED) == near([30, 45, 40, 55], 0.5)
    page.one("#scrubber").send_keys(Keys.END)
    assert (patch(page.stage(), RED), patch(page.stage(), BLUE)) == (None, near([75, 45, 85, 55], 0.5))


def test_the_page_plays_and_a_graph_scrubs(show):
    page = show(slide())
    page.scrub(0)
    assert page.one("#play").text == "Play"
    page.one("#play").click()
    WebDriverWait(page.chromium, 20, 0.02).until(lambda _: page.playheads()[0] > 10)
    ActionChains(page.chromium).click(page.one(".graph .curve")).perform()
    assert (page.one("#play").text, page.playheads()[0]) == ("Play", near(50, 2))


def test_each_physics_track_has_its_own_playhead_and_labels_can_be_played(show):
    short = [P(0, 0), P(10, 10, mode="linear", jump=0), P(15, 3), P(80, 7, mode="discrete"), P(100, 7, mode="linear")]
    long = [P(0, 0), P(100, 200, mode="linear")]
    page = show(tl.PhysicsClip("two", [tl.Track("a", short), tl.Track("b", long)], labels={"on": 80}))
    page.scrub(25)
    assert (page.playheads(), page.texts(".value span")) == (near([5, 25]), ["10", "50"])
    assert page.texts(".key.unreached title") == ["3 at 15; not reached"]
    assert not page.one("#stage").is_displayed()
    page.all("#takes button")[1].click()
    page.scrub(5)
    assert (page.playheads(), page.texts(".value span")[0]) == (near([85, 85]), "7")


def test_names_stay_text_and_a_bank_offers_its_clips(show):
    name = '</script><img src=x onerror="document.title=1"> $data 跳 <!--'
    track = tl.Track(name, [P(0, name, action=tl.Action(name))])
    page = show(tl.Bank([tl.PhysicsClip(name, [track], labels={name: 0}), slide()]))
    assert page.chromium.title == name
    assert page.texts(".name, .value span, text.label, text.action, #takes button:last-child") == [name] * 5
    Select(page.one("#films")).select_by_index(1)
    assert page.texts(".name") == ["box.position", "box.image"]


def test_a_gif_has_the_pictures_in_their_places_at_the_right_times(scalar):
    tl.preview(slide(), "slide.gif", images=".", view=SQUARE_VIEW, scalar=scalar)
    frames = gif_frames("slide.gif")
    assert (len(frames), sum(duration for _, duration in frames)) == (31, near(1033, 5))
    assert patch(frames[5][0], RED) == near([25, 45, 35, 55], 0.5)
    assert patch(frames[30][0], BLUE) == near([75, 45, 85, 55], 0.5)


def test_a_looping_sprite_makes_a_gif_of_the_same_length():
    tl.preview(tl.TimedClip.from_frames("blink", ["red.png", "blue.png"], 0.2), "blink.gif", images=".")
    assert [duration for _, duration in gif_frames("blink.gif")] == [200, 200]


def test_a_physics_clip_that_lasts_for_weeks_is_cut_short():
    clip = tl.PhysicsClip("slow", [tl.Track("gain", [P(0, 0), P(10, 1)])], delay=10**8)
    with pytest.warns(UserWarning, match="only the first 3,600 of"):
        tl.preview(clip, "slow.html")


def test_one_node_that_flies_off_does_not_shrink_the_others():
    tracks = [
        tl.Track.from_arrays(f"n{index}.x", [0, 1], [20 * index, 20 * index if index else -9000]) for index in range(6)
    ]
    tracks += [tl.Track(f"n{index}.image", [tl.Key(0, "red.png")]) for index in range(6)]
    tl.preview(tl.TimedClip("crowd", tracks), "crowd.gif", images=".", fps=1)
    first = gif_frames("crowd.gif")[0][0]
    assert (np.asarray(first) == RED).all(axis=2).any(axis=0).mean() > 0.3


def still(**values):
    kinds = {"turn.rotation": "rotation"}
    tracks = [tl.Track(name, [tl.Key(0, value)], kind=kinds.get(name)) for name, value in values.items()]
    tl.preview(tl.TimedClip("still", tracks), "still.gif", images=".", view=SQUARE_VIEW)
    return gif_frames("still.gif")[0][0]


def test_nodes_are_made_from_track_names_in_their_own_units():
    arm = {"arm.position": (50, 20), "arm.rotation": 90, "arm.scale": (200, 100)}
    assert patch(still(**arm, **{"arm/hand.x": 15, "arm/hand.image": "red.png"}), RED) == near([45, 40, 55, 60], 0.5)
    assert patch(still(x=50, y=30, image="red.png", alpha=0.5), (250, 123, 124)) == near([45, 25, 55, 35], 0.5)
    # In glTF, y points up.
    solid = {"turn.translation": (50, -30, 0), "turn.rotation": (0, 0.5, 0, 0.75**0.5), "turn.image": "red.png"}
    assert patch(still(**solid), RED) == near([47.5, 25, 52.5, 35], 0.5)


def lamp_project(folder):
    """A turned arm whose lamp slides out, is sent away by the arm's action at step 20, and then removes itself."""
    slides = [
        {"t": 0, "v": 0},
        {"t": 20, "v": 20, "m": 1},
        {"t": 50, "v": 40, "m": 2},
        {"t": 55, "v": 40, "m": 2, "a": "this.remove"},
    ]
    lamp = movie({"x": slides}, labels={"away": 50}, image="art/white.png", tint=0xFF0000, name="lamp")
    calls = [{"t": 0, "v": 50, "m": 2}, {"t": 20, "v": 50, "m": 2, "a": "this.#lamp.gotoLabel,away"}]
    arm = movie({"x": calls}, y=20, rotation=np.pi / 2) | {":": [{"r": "lamp", "p": {}}]}
    floor = node(kind="Sprite", image="WHITE", tint=0x0000FF, y=90, **{"scale.y": 0.25})
    write(folder / "assets/lamp.p.json", lamp)
    (folder / "assets/art").mkdir()
    Image.new("RGB", (20, 10), "white").save(folder / "assets/art/white.png")
    return write(folder / "assets/room.p.json", node(floor, arm))


def test_a_prefab_plays_on_a_stage_with_its_projects_pictures(show, tmp_path, scalar):
    room = lamp_project(tmp_path)
    page = show(tl.load(room), view=SQUARE_VIEW, scalar=scalar)
    assert len(page.all("section")) == 2 and not page.one("#films").is_displayed()
    tl.preview(tl.load(room), "room.gif", view=SQUARE_VIEW, scalar=scalar, frames=30)
    gif = [picture for picture, duration in gif_frames("room.gif") for _ in range(round(duration * 0.03))]
    for frame, lamp in ((10, [45, 20, 55, 40]), (22, [45, 50, 55, 70]), (28, None)):
        page.scrub(frame)
        for picture in (page.stage(), gif[frame // 2]):
            assert patch(picture, RED) == (lamp and near(lamp, 0.5))
            assert patch(picture, BLUE)[:2] == near([0, 90], 0.5)


def test_a_trimmed_frame_of_a_sheet_is_put_back_in_its_place(tmp_path):
    sheet = Image.new("RGB", (40, 20), BLUE)
    sheet.paste(RED, (20, 0, 30, 20))
    sheet.save("sheet.png")
    frame = {
        "frame": {"x": 20, "y": 0, "w": 10, "h": 20},
        "spriteSourceSize": {"x": 30, "y": 5, "w": 10, "h": 20},
        "sourceSize": {"w": 40, "h": 40},
        "duration": 100,
    }
    (tmp_path / "hero.json").write_text(json.dumps({"frames": [frame], "meta": {"image": "sheet.png"}}))
    assert main(["preview", "hero.json", "-o", "hero.gif", "--view", "-50", "-50", "100", "100"]) == 0
    picture = gif_frames("hero.gif")[0][0]
    assert (patch(picture, RED), patch(picture, BLUE)) == (near([60, 35, 70, 55], 0.5), None)


def test_a_gif_of_tracks_that_move_no_node_shows_a_playhead_on_their_graphs():
    tl.preview(tl.TimedClip("volume", [tl.Track.from_arrays("gain", [0, 1], [0, 1])]), "gain.gif", fps=4)
    assert gif_frames("gain.gif")[0][0].getpixel((0, 0)) == (255, 255, 255)
    lefts = [patch(picture, (0xE0, 0x31, 0x4B))[0] for picture, _ in gif_frames("gain.gif")]
    assert np.diff(lefts) == near([(lefts[-1] - lefts[0]) / 4] * 4, 1)
    assert lefts[-1] > lefts[0] + 100


def test_a_picture_outside_the_folder_is_not_taken_in_and_a_damaged_one_is_reported(tmp_path, capsys):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/bad.png").write_bytes(b"\x89PNG\r\n\x1a\n not really")
    names = ["../red.png", str(tmp_path / "blue.png"), "bad.png"]
    tl.Bank([tl.TimedClip.from_frames("walk", names, 0.1)]).save("art/walk.twl")
    assert main(["preview", "art/walk.twl", "-o", "walk.html"]) == 0
    assert "base64" not in (tmp_path / "walk.html").read_text("utf-8")
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("tweenlet: warning:") and "bad.png: the picture is damaged" in line


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"path": "a.mp4"}, "must end in .html or .gif"),
        ({"frames": 10**6}, "from 1 to 3,600"),
        ({"fps": 0}, "from 1 to 1,000"),
        ({"gotos": [(0, "up")]}, "no label 'up'; there are: 'on'"),
        ({"gotos": [(9, "on")], "frames": 5}, "not within frames 0 to 4"),
        ({"view": (0, 0, 0, 1)}, "a width and a height above 0"),
        ({"images": "nowhere"}, "no such folder"),
    ],
)
def test_a_bad_request_leaves_the_old_file(tmp_path, options, message):
    (tmp_path / "old.html").write_text("old")
    with pytest.raises(tl.Error, match=message):
        tl.preview(slide().replace(labels={"on": 0}), **{"path": "old.html"} | options)
    assert (tmp_path / "old.html").read_text() == "old"
