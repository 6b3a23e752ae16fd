"""The editor's page in Chromium, driven as a user would."""

import base64
import io
import json
from contextlib import contextmanager

from browser import ui, webdriver
from PIL import Image
from selenium.webdriver.common.actions.mouse_button import MouseButton

Keys = webdriver.Keys


class Page:
    def __init__(self, chromium, server):
        self.chromium, self.session = chromium, server.session
        chromium.get(server.url)
        self.wait()

    @property
    def state(self):
        return self.session.state

    def until(self, condition):
        return ui.WebDriverWait(self.chromium, 20, 0.02).until(lambda _: condition())

    def wait(self):
        """Until the server has answered, and that has been drawn."""
        self.chromium.execute_async_script(
            "const done = arguments[0], check = () => document.body.ariaBusy === 'false' && done();"
            # While the scene runs, the page rests only for a part of each frame.
            "requestAnimationFrame(() => (check(), new MutationObserver(check).observe(document.body, {attributes: true})))"
        )

    def all(self, selector):
        return self.chromium.find_elements("css selector", selector)

    def one(self, selector):
        return self.chromium.find_element("css selector", selector)

    def texts(self, selector):
        return self.chromium.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", selector
        )

    def evaluate(self, module, expression):
        """With that module of the page as `m`."""
        script = f"import('./_editor/page/{module}.js').then((m) => arguments[0]({expression}))"
        return self.chromium.execute_async_script(script)

    def point(self, target):
        """The middle of an element, or of what a selector finds."""
        if isinstance(target, tuple):
            return target
        # One script finds it and measures it, as the page may draw it afresh at any time.
        script = (
            "const element = typeof arguments[0] === 'string' ? document.querySelector(arguments[0]) : arguments[0];"
            "if (!element.closest('svg')) element.scrollIntoView({block: 'nearest'});"
            "return element.getBoundingClientRect().toJSON()"
        )
        box = self.chromium.execute_script(script, target)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def item(self, *ref):
        """The selector of a key, a jump, a label or a cue."""
        selector = f"#sheet [data-ref={json.dumps(json.dumps(ref, separators=(',', ':')))}]"
        return selector + " path" * (ref[0] in ("label", "cue"))

    def lane(self, clip, track=None):
        return f"[data-lane={json.dumps(f'{len(clip)}:{clip}:{track}' if track else clip)}]"

    def x(self, step):
        return self.one("#ruler").rect["x"] + self.evaluate("axis", f"m.xOf({step / 60})")

    def at(self, step, clip=None, track=None):
        """A time on the ruler, a strip or a row."""
        return self.x(step), self.point(self.lane(clip, track))[1] if clip else self.one("#ruler").rect["y"] + 8

    def world(self, x, y):
        point = self.evaluate("camera", f"m.cameraMatrix().transformPoint({{x: {x}, y: {y}}}).toJSON()")
        corner = self.one("#viewport").rect
        return corner["x"] + point["x"], corner["y"] + point["y"]

    def _act(self, act):
        chain = webdriver.ActionChains(self.chromium, duration=0)
        act(chain)
        chain.perform()
        self.wait()

    def hover(self, target):
        x, y = self.point(target)
        self._act(lambda chain: chain.w3c_actions.pointer_action.move_to_location(round(x), round(y)))

    def down(self):
        self._act(lambda chain: chain.w3c_actions.pointer_action.pointer_down())

    def up(self):
        self._act(lambda chain: chain.w3c_actions.pointer_action.pointer_up())

    @contextmanager
    def holding(self, *keys):
        for key in keys:
            self._act(lambda chain, key=key: chain.key_down(key))
        yield
        for key in keys:
            self._act(lambda chain, key=key: chain.key_up(key))

    def click(self, target, *held):
        self.hover(target)
        with self.holding(*held):
            self._act(lambda chain: chain.click())

    def right_click(self, target):
        self.hover(target)
        self._act(lambda chain: chain.context_click())

    def double_click(self, target):
        self.hover(target)
        self._act(lambda chain: chain.double_click())

    def drag(self, start, *stops, held=()):
        stops = list(map(self.point, stops))
        self.hover(start)
        with self.holding(*held):
            self.down()
            for stop in stops:
                self.hover(stop)
            self.up()

    def drag_middle(self, start, across):
        """In one go, as the driver forgets which button is down."""

        def act(chain):
            pointer = chain.w3c_actions.pointer_action
            pointer.pointer_down(MouseButton.MIDDLE).move_by(across, 0).pointer_up(MouseButton.MIDDLE)

        self.hover(start)
        self._act(act)

    def wheel(self, target, down):
        origin = webdriver.common.actions.wheel_input.ScrollOrigin.from_viewport(*map(round, self.point(target)))
        self._act(lambda chain: chain.scroll_from_origin(origin, 0, down))

    def press(self, *keys):
        """The last of them, while the others are held."""
        with self.holding(*keys[:-1]):
            self._act(lambda chain: chain.send_keys(keys[-1]))

    def field(self, label):
        return f"[data-field={json.dumps(label)}]"

    def value(self, label):
        return self.one(f"{self.field(label)} input").get_property("value")

    def type(self, label, text):
        self.click(f"{self.field(label)} input")
        self.press(Keys.CONTROL, "a")
        self.press((str(text) or Keys.BACKSPACE) + Keys.ENTER)

    def choose(self, selector, text):
        ui.Select(self.one(selector)).select_by_visible_text(text)
        self.wait()

    def button(self, text, within="body"):
        return next(each for each in self.all(f"{within} button") if each.text == text)

    def answer(self, choice, name=None):
        self.until(lambda: self.all("dialog[open]"))
        if name is not None:
            self.press(name)
        dialog = self.one("dialog")
        self.click(self.button(choice, "dialog"))
        self.until(lambda: dialog not in self.all("dialog"))
        self.wait()

    def node(self, name):
        return next(each for each in self.all("#tree .name") if each.text == name)

    def pixel(self, x, y):
        """The colour at a point of the world."""
        url = self.chromium.execute_script("return document.getElementById('canvas').toDataURL()")
        picture, corner = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))), self.one("#viewport").rect
        across, down = self.world(x, y)
        return picture.getpixel((int(across - corner["x"]), int(down - corner["y"])))
