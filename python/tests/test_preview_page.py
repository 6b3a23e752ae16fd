"""The preview's page, used in a browser."""

import base64
import io

import numpy as np
import pytest
from browser import browser, ui, webdriver  # noqa: F401
from PIL import Image
from previews import BLUE, RED, SQUARE_VIEW, gif_frames, patch, pictures, slide  # noqa: F401
from support import movie, near, node, write

import tweenlet as tl
from tweenlet import PhysicsKey as P

pytestmark = pytest.mark.thorough


class Page:
    def __init__(self, chromium, path):
        self.chromium = chromium
        chromium.get(path.resolve().as_uri())
        ui.WebDriverWait(chromium, 20).until(lambda _: self.one("#play").text)

    def all(self, selector):
        return self.chromium.find_elements("css selector", selector)

    def one(self, selector):
        return self.all(selector)[0]

    def texts(self, selector):
        return [element.get_attribute("textContent") for element in self.all(selector)]

    def scrub(self, frame):
        self.one("#scrubber").send_keys(webdriver.Keys.END, webdriver.Keys.HOME, *[webdriver.Keys.RIGHT] * frame)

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
    page.one("#scrubber").send_keys(webdriver.Keys.END)
    assert (patch(page.stage(), RED), patch(page.stage(), BLUE)) == (None, near([75, 45, 85, 55], 0.5))


def test_the_page_plays_and_a_graph_scrubs(show):
    page = show(slide())
    page.scrub(0)
    assert page.one("#play").text == "Play"
    page.one("#play").click()
    ui.WebDriverWait(page.chromium, 20, 0.02).until(lambda _: page.playheads()[0] > 10)
    webdriver.ActionChains(page.chromium).click(page.one(".graph .curve")).perform()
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
    ui.Select(page.one("#films")).select_by_index(1)
    assert page.texts(".name") == ["box.position", "box.image"]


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
