"""Each gesture of the editor, in a browser."""

import math
from contextlib import ExitStack

import pytest
from browser import browser  # noqa: F401
from editor_page import Keys, Page
from editor_session import YARD, serving, times, yard
from support import near, picture

import tweenlet as tl
from tweenlet import PhysicsKey as P

pytestmark = pytest.mark.thorough

CTRL, SHIFT, ALT = Keys.CONTROL, Keys.SHIFT, Keys.ALT


@pytest.fixture
def show(browser, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    with ExitStack() as servers:
        yield lambda *paths: Page(browser, servers.enter_context(serving(*paths)))
        browser.get("about:blank")
    # A second tab is told so by a status.
    assert [each for each in browser.get_log("browser") if "409" not in each["message"]] == []


@pytest.fixture
def page(show, tmp_path):
    """With the ball selected."""
    page = show(yard(tmp_path))
    page.click(page.node("ball"))
    return page


def x(page, index, kind="key"):
    return page.item(kind, "roll", "x", index)


def xs(page):
    return times(page.state.bank, "roll", "x")


def keys(page, clip="roll", track="x"):
    return page.state.bank.clip(clip).track(track).keys


def marker(page):
    return round(page.state.marker * 60, 3)


def moved(point, across, down=0):
    return point[0] + across, point[1] + down


def test_scrubbing_and_stepping(page):
    assert (page.texts(".lane .name"), page.pixel(4, 50)[:3]) == (["ball", "x", "y"], (255, 0, 0))
    page.drag(page.at(30), page.at(15))
    assert (page.one("#time").get_property("value"), page.value("x"), page.pixel(75, 65)[:3]) == (
        "15",
        "75",
        (255, 0, 0),
    )
    page.press("..,")
    assert (marker(page), page.texts(".lane.row output")) == (16, ["80", "66"])
    page.press(CTRL, ".")
    assert (marker(page), len(page.all("#sheet .key.selected"))) == (20, 1)
    page.click(page.lane("roll", "y") + " .next")
    page.click(page.lane("roll", "x") + " .diamond")
    page.click(page.lane("roll", "y") + " .remove")
    assert (xs(page), page.texts(".lane .name")) == ([0, 20, 30, 40, 80], ["ball", "x"])
    page.drag(page.at(30), moved(page.at(0), -15))
    assert marker(page) == 0


def test_zooming_panning_fitting_and_hiding(page):
    fixed, far, height = page.at(20, "roll", "x"), page.x(80), page.one(".lane.row").rect["height"]
    page.wheel(fixed, -300)
    assert (page.x(20), page.one(".lane.row").rect["height"]) == (near(fixed[0], 1), height) and page.x(80) > far + 100
    page.drag_middle(fixed, -70)
    assert page.x(20) == near(fixed[0] - 70, 1.5)
    page.one("#row-height").send_keys(Keys.END)
    page.click(fixed)
    page.press("f")
    assert page.one(".lane.row").rect["height"] == 64 and page.x(0) < page.x(80) < page.one("#key-panel").rect["x"]
    page.press(CTRL, "l")
    assert not page.one("#timeline").is_displayed()


def test_selecting(page):
    def selected():
        return sorted((type(item).__name__[0], round(page.state.time_of(item) * 60)) for item in page.state.items)

    page.click(x(page, 1))
    page.click(page.item("label", "roll", "away"), CTRL)
    page.click(x(page, 2, "jump"), SHIFT)
    page.click(x(page, 1), CTRL)
    assert selected() == [("J", 0), ("L", 60)]
    page.drag(page.at(10, "roll", "x"), page.at(35, "roll", "y"))
    page.drag(page.at(70, "roll", "x"), page.at(85, "roll", "x"), held=[SHIFT])
    assert selected() == [("K", 20), ("K", 30), ("K", 80)]
    page.drag(page.at(25), page.at(65), held=[SHIFT])
    assert selected() == [("K", 30), ("K", 40), ("L", 60)]
    page.press(CTRL, "a")
    assert len(selected()) == 8
    page.click(page.at(50, "roll", "y"))
    assert selected() == []


def test_a_drag_shows_at_once_can_be_dropped_and_is_one_step(page):
    page.hover(x(page, 1))
    assert "Alt+drag copies" in page.one("#hint").text
    page.down()
    page.hover(page.at(40, "roll", "x"))
    assert (xs(page), page.pixel(100, 80)[:3]) == ([0, 40, 80], (255, 0, 0))
    page.press(Keys.ESCAPE)
    page.up()
    assert xs(page) == [0, 20, 40, 80]
    page.drag(x(page, 1), page.at(40, "roll", "x"), page.at(50, "roll", "x"))
    assert (xs(page), marker(page)) == ([0, 40, 50, 80], 50)
    page.press(CTRL, "z")
    assert xs(page) == [0, 20, 40, 80]
    page.press(CTRL, "y")
    assert xs(page) == [0, 40, 50, 80]


def test_copying_rippling_stretching_and_the_summary(page):
    page.drag(x(page, 0), page.at(10, "roll", "x"), held=[ALT])
    assert xs(page) == [0, 10, 20, 40, 80]
    page.click(x(page, 3))
    page.drag(x(page, 3), page.at(45, "roll", "x"), held=[CTRL])
    assert (xs(page), page.state.bank.clip("roll").labels) == ([0, 10, 20, 45, 85], {"away": 65})
    summary = page.all("#ruler .key")
    page.drag(
        next(each for each in summary if float(each.get_attribute("data-time")) == 0.5), moved(page.at(33), 0, 24)
    )
    assert times(page.state.bank, "roll", "y") == [0, 33]
    page.drag(page.at(8), page.at(22), held=[SHIFT])
    grip = page.point('#ruler [data-end="1"]')
    page.drag(grip, moved(grip, page.x(30) - page.x(20)))
    assert xs(page) == [0, 10, 30, 45, 85]
    page.click(page.button("Reverse"))
    assert [key.value for key in keys(page)[:3]] == [0, 100, 0]


def test_right_clicks_delete_and_the_clipboard(page):
    page.right_click(page.at(10, "roll", "x"))
    assert keys(page)[1] == P(10, 50)
    page.type("action", "ping, 2")
    assert page.texts("#sheet .action title") == ["ping, 2"]
    page.type("action", "this.stop")
    assert len(page.all(".key.stop")) == 1 and page.all(".key.dimmed")
    for _ in range(2):
        page.right_click(x(page, 1))
    page.click(x(page, 1))
    page.press(CTRL, "c")
    page.press(Keys.DELETE)
    page.press(Keys.DELETE)
    assert (xs(page), len(page.all("#tree .entry"))) == ([0, 40, 80], 5)
    page.click(page.at(50))
    page.press(CTRL, "v")
    page.press(CTRL, SHIFT, "v")
    assert xs(page) == [0, 20, 40, 50, 80]
    page.click(page.node("ball"))
    page.press(Keys.DELETE)
    assert page.texts("#tree .name") == ["yard", "fan", "lamp", "crate"]


def test_the_key_panel_and_jumps(page):
    page.click(x(page, 1))
    page.choose(page.field("mode") + " select", "bounce_top")
    page.type("speed", 0)
    page.type("shift", -10)
    label = page.point(page.field("value") + " label")
    page.drag(label, moved(label, 12))
    assert keys(page)[1] == P(20, 112, mode="bounce_top", gravity=1, rebound=-0.4, speed=0, shift=-10)
    assert page.one(".shift").rect["width"] == near(page.x(10) - page.x(0), 3)
    page.type("speed", "")
    page.type("value", "1,5")
    assert (keys(page)[1].speed, page.value("value")) == (None, "112") and "must be a number" in page.one(
        "#notice"
    ).text
    page.click(page.at(5, "roll", "y"), CTRL)
    tip = page.point(x(page, 2, "jump"))
    page.click(page.at(50, "roll", "y"))
    page.drag(tip, moved(tip, page.x(12) - page.x(0)))
    assert [key.jump for key in keys(page)] == [None, 5, 12, None]
    page.right_click(x(page, 2, "jump"))
    assert keys(page)[2].jump is None


def test_labels(page):
    page.right_click(page.at(10, "roll"))
    page.answer("Add the label", "away")
    assert "already" in page.one("#notice").text
    page.right_click(page.at(10, "roll"))
    page.answer("Add the label", "near")
    flag = page.point(page.item("label", "roll", "near"))
    page.drag(flag, moved(flag, page.x(25) - page.x(10)))
    page.double_click(page.item("label", "roll", "near"))
    page.answer("Rename", "nearer")
    page.right_click(page.item("label", "roll", "away"))
    assert page.state.bank.clip("roll").labels == {"nearer": 25}
    page.until(lambda: page.all("#sheet .finding"))
    page.click("#findings-button")
    page.click("#findings button")
    assert marker(page) == 80


def test_playing(page):
    page.drag(page.at(0), page.at(50), held=[ALT])
    assert page.evaluate("store", "m.view.settings.loop") == near([0, 50 / 60])
    page.press("l")
    page.press(" ")
    page.until(lambda: len(page.all(".playhead")) == 2 and page.all(".arrived"))
    page.click(page.button("away", "#entries"))
    page.until(lambda: page.texts(".lane.row output")[0] == "200")
    page.press(CTRL, " ")
    assert not page.all(".playhead")
    page.click(page.item("label", "roll", "away"))
    page.click(page.button("Interruptions"))
    assert len(page.all(page.lane("roll", "x") + " .fan")) > 30


def test_the_viewports_handles_act_as_the_panel(page):
    page.click(page.at(30))
    page.drag(page.world(70, 130), page.world(90, 125))
    assert (keys(page, "crate", "x")[1].value, keys(page, "crate", "y")[1].value) == near((80, 115), 1)
    origin = page.point('[data-grip="move"]')
    page.drag('[data-grip="turn"]', moved(origin, 60))
    assert keys(page, "crate", "rotation")[1].value == near(math.pi / 2)
    corner = page.point('[data-grip="xy"]')
    page.drag(corner, moved(corner, corner[0] - origin[0], corner[1] - origin[1]))
    assert [keys(page, "crate", f"scale.{axis}")[1].value for axis in "xy"] == near([2, 2], 0.1)
    assert page.all("#viewport.recording #overlay .path")
    page.click("#record")
    page.type("x", 0)
    assert keys(page, "crate", "x")[0].value == near(-20, 1) and not page.all("#viewport.recording")
    before = page.world(0, 0)
    floor = page.world(120, 20)
    page.drag(floor, moved(floor, 30))
    assert page.world(0, 0) == near(moved(before, 30), 1)


def test_a_timed_graph(page):
    page.click(page.node("lamp"))
    page.click(page.lane("fade", "alpha") + " .fold")
    key = page.point(page.item("key", "fade", "alpha", 1))
    limits = page.texts(".limit")
    page.hover(key)
    page.down()
    page.hover(moved(key, 0, -51))
    assert page.texts(".limit") == limits
    page.up()
    assert (keys(page, "fade", "alpha")[1].time, keys(page, "fade", "alpha")[1].value) == (0.5, near(0.6, 0.02))
    page.click('.easings [title="out_quad"]')
    assert keys(page, "fade", "alpha")[1].ease == "out_quad"
    handle = page.point(page.all(".handle")[-1])
    page.drag(handle, moved(handle, 0, 40))
    assert keys(page, "fade", "alpha")[1].ease.handles[0][3] < 0.9
    key = page.point(page.item("key", "fade", "alpha", 1))
    page.hover(key)
    page.down()
    with page.holding(SHIFT):
        page.hover(moved(key, 19))
        page.up()
    assert 0.5 < keys(page, "fade", "alpha")[1].time != near(round(keys(page, "fade", "alpha")[1].time * 60) / 60, 1e-4)
    page.click("#speeds")
    assert page.all(".curve.speed")
    page.press(Keys.ESCAPE)
    page.one(page.field("reduce") + " input").send_keys(Keys.RIGHT)
    page.until(lambda: "3 keys to" in page.one(page.field("reduce")).text)


def test_the_devices_view_and_ghosts(page):
    cost = page.one("#cost").text
    assert (page.pixel(60, 120)[:3], cost[:3]) == ((0x12, 0x34, 0xFE), "f32")
    page.click(page.at(12))
    bare = page.pixel(20, 54)
    page.press("g")
    assert page.pixel(20, 54) != bare
    page.click("#device")
    # Five, six and five bits: 2 of 31, 13 of 63, and 31 of 31.
    assert (page.pixel(60, 120)[:3], page.one("#cost").text[:3]) == ((16, 53, 255), "q16")
    assert page.all(".curve.faint")


def test_an_animation_is_made_from_nothing(show, tmp_path):
    page = show(path := tmp_path / "new.twl.json")
    page.click(page.button("Add a rectangle"))
    page.one("#picture-file").send_keys(str(picture(tmp_path / "art/hero.png", 16, 16)))
    page.until(lambda: len(page.all("#tree .entry")) == 3)
    page.drag(page.node("hero"), page.node("rectangle"))
    page.double_click(page.node("rectangle"))
    page.answer("Rename", "cart")
    page.click(page.at(30))
    page.drag(page.world(105, 105), page.world(145, 105))
    page.click(page.field("alpha") + " .diamond")
    page.click("#duplicate-node")
    page.click("#save")
    bank = tl.load(path)
    assert [(depth, node.name) for depth, node in bank.prefabs[0].root.walk()][1:4] == [
        (1, "cart"),
        (2, "hero"),
        (1, "cart 2"),
    ]
    assert [key.value for key in bank.clip("cart").track("x").keys] == near([120, 160], 1)
    assert (page.one("#files").text, times(bank, "cart#2", "alpha")) == ("new.twl.json", [0, 30])


def test_a_reload_a_second_tab_and_a_change_on_disk(page, tmp_path):
    page.drag(x(page, 1), page.at(25, "roll", "x"))
    chromium, first = page.chromium, page.chromium.current_window_handle
    chromium.refresh()
    page.wait()
    assert "unsaved" in page.one("#files").text and page.one("#undo").is_enabled()
    url = chromium.current_url
    chromium.switch_to.new_window("tab")
    chromium.get(url)
    page.wait()
    chromium.close()
    chromium.switch_to.window(first)
    page.answer("Edit here")
    (tmp_path / "yard.twl.json").write_text(YARD + "\n")
    page.answer("Keep mine")
    page.press(CTRL, "s")
    assert times(tl.load(tmp_path / "yard.twl.json"), "roll", "x") == [0, 25, 40, 80]


def test_the_sample_and_the_shortcuts(show):
    page = show()
    page.answer("Copy the sample")
    assert page.pixel(194, 46)[:3] == (0xFF, 0xD8, 0x73)
    page.press("?")
    assert "Paste at the marker" in page.one("dialog").text


def test_names_stay_text(show, tmp_path):
    name = '</script><img src=x onerror="document.title=1"> 跳 <!--'
    track = tl.Track(name, [P(0, name), P(10, name, action=tl.Action(name), jump=0), P(20, name)])
    root = tl.PrefabNode(name, clip=name, properties={"image": name})
    clip = tl.PhysicsClip(name, [track], labels={name: 5})
    tl.Bank([clip], prefabs=[tl.Prefab(name, root)], images=[tl.Image(name, (0, 0, 9, 9))]).save(
        tmp_path / "a.twl.json"
    )
    page = show(tmp_path / "a.twl.json")
    page.click("#tree .name")
    page.click(page.all("#sheet .key")[1])
    page.until(lambda: page.all("#sheet .finding"))
    assert page.texts("body > :not(header) .name, #entries button, .lane.row output, .mark > title") == [name] * 9
    assert len(page.all("img")) == 1 and page.chromium.title == "a.twl.json · Tweenlet"


def test_a_click_that_also_enters_a_typed_time_takes_the_key_under_it(page):
    page.click(x(page, 1))
    page.click(page.field("step") + " input")
    page.press("50")
    page.right_click(x(page, 2))
    assert xs(page) == [0, 50, 80]


def test_mixed_values_are_not_stepped(page):
    page.click(page.node("lamp"))
    page.click(page.node("crate"), SHIFT)
    page.click(page.field("x") + " input")
    page.press(Keys.ARROW_UP)
    assert [node.properties["x"] for node in page.state.bank.prefabs[0].root.children[2:]] == [150, 60]
