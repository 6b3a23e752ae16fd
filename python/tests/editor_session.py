"""An editor with no browser, spoken to through the same JSON as the page's, and a small project for it."""

import base64
import json
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import tweenlet as tl
from tweenlet._editor.keeper import Options
from tweenlet._editor.server import Server
from tweenlet._editor.session import Session
from tweenlet._editor.wire import encoded

SAMPLE = Path(tl.__file__).parent / "_editor/sample"

YARD = """{
  "tweenlet": 1,
  "clips": [
    {
      "//": "It loops until it is sent away.",
      "name": "roll",
      "kind": "physics",
      "labels": {"away": 60},
      "tracks": {
        "x": [
          [0, 0],
          [20, 100, "linear"],
          [40, 0, {"mode": "linear", "jump": 0}],
          [80, 200, "linear"]
        ],
        "y": [
          [0, 50, "linear"],
          [30, 80, "linear"]
        ]
      }
    },
    {
      "name": "spin",
      "kind": "physics",
      "labels": {"away": 10},
      "tracks": {
        "rotation": [
          [0, 0, "linear"],
          [10, 0, "linear"],
          [30, 2, "linear"]
        ]
      }
    },
    {
      "name": "fade",
      "cues": [[0.25, "half"]],
      "tracks": {
        "alpha": [
          [0, 1, "in_out_cubic"],
          [0.5, 0.2],
          [1, 1]
        ]
      }
    }
  ],
  "prefabs": [
    {
      "name": "yard",
      "root": {
        "children": [
          {"//": "Red.", "name": "ball", "image": "WHITE", "size": [20, 20], "anchor": [0.5, 0.5], "tint": "#ff0000", "clip": "roll"},
          {"name": "fan", "image": "WHITE", "position": [200, 20], "size": [20, 10], "clip": "spin"},
          {"name": "lamp", "image": "WHITE", "position": [150, 120], "size": [20, 20], "clip": "fade"},
          {"name": "crate", "image": "WHITE", "position": [60, 120], "size": [40, 40], "anchor": [0.5, 0.5], "tint": "#1234fe"}
        ]
      }
    }
  ]
}
"""
BALL, FAN, LAMP, CRATE = (["node", "yard", [index]] for index in range(4))


def yard(folder):
    (path := folder / "yard.twl.json").write_text(YARD)
    return path


def garden(folder):
    return shutil.copytree(SAMPLE, folder / "garden") / "garden.twl.json"


def floats(text):
    return np.frombuffer(base64.b64decode(text), "<f4").tolist()


def times(bank, clip, track):
    return [key.time for key in bank.clip(clip).track(track).keys]


@contextmanager
def serving(*paths, **options):
    with Server(Session(paths, Options(**options))) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


class Editor:
    def __init__(self, *paths, **options):
        self.session, self.view, self.rows = Session(paths, Options(**options)), {}, {}
        self.attempt("hello")

    def attempt(self, intent, phase="commit", revision=None, **arguments):
        """Returns the refusal, if there is one."""
        self.reply = json.loads(
            encoded(self.session.handle(intent, json.loads(json.dumps(arguments)), phase, revision))
        )
        self.view |= self.reply["view"]
        self.rows |= self.reply["rows"]
        notice = self.reply["notice"]
        return notice["text"] if notice and notice["is_error"] else None

    def do(self, intent, phase="commit", **arguments):
        assert self.attempt(intent, phase, **arguments) is None

    def configure(self, **changes):
        self.do("configure", settings=self.view["settings"] | changes)

    def seek(self, step):
        self.do("seek", seconds=step / 60)

    def select(self, *items):
        self.do("select", items=items)

    def select_nodes(self, *nodes):
        self.do("select_nodes", nodes=nodes)

    def drag(self, steps, phase="commit", **options):
        self.do("drag", phase, seconds=steps / 60, grabbed=options.pop("grabbed", 0) / 60, **options)

    def run(self, steps):
        for _ in range(steps):
            self.do("tick", seconds=1 / 60)

    def answer(self, label):
        (call,) = (each["call"] for each in self.view["question"]["choices"] if each["label"] == label)
        self.do(call["intent"], **call["arguments"])

    @property
    def bank(self):
        return self.session.state.bank

    @property
    def marker(self):
        return round(self.view["transport"]["marker"] * 60, 6)

    def keys(self, clip, track):
        return self.bank.clip(clip).track(track).keys

    def times(self, clip, track):
        return times(self.bank, clip, track)

    def _id(self, clip, track):
        return f"{len(clip)}:{clip}:{track}"

    def row(self, clip, track):
        return self.rows[self._id(clip, track)]

    def head(self, clip, track):
        return self.view["heads"][self._id(clip, track)]

    def graph(self, clip, track):
        """The values of a row's curves, by step."""
        curves = self.row(clip, track)["curves"]
        pairs = (zip(floats(each["times"]), floats(each["values"]), strict=True) for each in curves)
        return {round(time * 60): value for own in pairs for time, value in own}

    def pose(self, node):
        return next(shape["pose"] for shape in self.view["scene"]["shapes"] if shape["node"] == node)

    @property
    def fields(self):
        groups = [*self.view["node_panel"], *self.view["key_panel"]]
        return {field["label"]: field for group in groups for field in group["fields"]}

    def enter(self, label, value):
        """Returns the refusal, if there is one."""
        call = self.fields[label]["call"]
        return self.attempt(call["intent"], **call["arguments"], value=value)
