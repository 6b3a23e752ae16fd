"""One editor: it takes a request, has it done, and says what has changed on the page."""

from __future__ import annotations

import base64
import binascii
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from tweenlet import edit
from tweenlet._model.bank import Bank
from tweenlet._model.clips import PhysicsClip
from tweenlet._model.times import seconds_of, to_ticks
from tweenlet._native import Error
from tweenlet.edit._parts import duration_of
from tweenlet.edit._refs import ImageRef, LabelRef

from . import intents
from .intents import EDITS, LOOKS, Context, kind_of_clip
from .keeper import Keeper, Options
from .messages import ProjectView, Reply, Row, Settings, Transport
from .presenter import Presenter
from .renewal import renewed
from .rows import row_id
from .run import Run
from .state import State
from .storage import store_picture
from .wire import arguments_for

Phase = Literal["preview", "commit"]

_MAX_FAN_ROWS = 8
_MAX_TICK = 0.25
# By how many edits the page may lag.
_MAX_LAG = 16
# These leave a gesture that is under way as it is.
_PASSIVE = ("poll", "tick", "configure", "play", "stop")


class Session:
    COMMANDS = "hello cancel configure toggle_interruptions play stop tick add_picture"

    def __init__(self, paths: Sequence[Path], options: Options) -> None:
        self.keeper, self._presenter = Keeper(paths, options), Presenter(options.folders)
        self._context = Context(_default_settings(self.state))
        self._run: Run | None = None
        self._revisions: dict[int, Bank] = {}
        self._sent: dict[str, object] = {}
        self._sent_rows: dict[str, Row] = {}
        owners = ((self, self.COMMANDS), (self.keeper, Keeper.COMMANDS))
        self._commands: dict[str, Callable[..., None]] = {
            name: getattr(owner, name) for owner, names in owners for name in names.split()
        }

    @property
    def state(self) -> State:
        return self.keeper.history.state

    @property
    def picture_files(self) -> list[Path | bytes]:
        return self._presenter.images(self.state).files

    def handle(
        self, intent: str, arguments: dict[str, object], phase: Phase = "commit", revision: int | None = None
    ) -> Reply:
        """`revision` is the one that the page was showing. A refusal changes nothing, and comes as a notice."""
        keeper = self.keeper
        self._revisions[keeper.revision] = keeper.project.bank
        self._revisions.pop(keeper.revision - _MAX_LAG, None)
        try:
            self._do(intent, arguments, phase, revision)
        except (Error, OSError, TypeError) as cause:
            text = f"{cause.filename}: {cause.strerror}" if isinstance(cause, OSError) else str(cause)
            # What is refused is the edit, and not the file.
            keeper.tell(text.removeprefix(f"{keeper.project.bank.path}: " * (intent in EDITS)), is_error=True)
            if phase == "commit" and intent not in _PASSIVE:
                self.cancel()
        if self._context.notice and not keeper.notice:
            keeper.tell(self._context.notice)
        reply = self._reply(reveals=intent in ("undo", "redo", "reveal", "go_to_key", "paste"))
        keeper.notice, keeper.downloads, self._context.notice = None, [], None
        return reply

    def hello(self) -> None:
        """A page has been loaded, and knows nothing."""
        self._sent, self._sent_rows, self._run = {}, {}, None
        self._presenter.forget_images()

    def cancel(self) -> None:
        self.keeper.history.look(self.keeper.history.settled)

    def configure(self, *, settings: Settings) -> None:
        if not (1 <= min(settings["width"], settings["height"]) and max(settings["width"], settings["height"]) <= 4096):
            raise Error("the device's width and height must be from 1 to 4,096")
        if not 1 <= settings["fps"] <= 240:
            raise Error("the device's frame rate must be from 1 to 240")
        self._context.settings = settings

    def toggle_interruptions(self) -> None:
        """It also opens the graphs that they are drawn in."""
        settings, state = self._context.settings, self.state
        clips = (state.bank.clip(item.clip) for item in state.items if isinstance(item, LabelRef))
        rows = [row_id(clip.name, track.name) for clip in clips for track in clip.tracks if track.kind == "number"]
        is_on = not (settings["interruptions"] and set(rows) & set(settings["graphs"]))
        graphs = [
            *settings["graphs"],
            *(rows[:_MAX_FAN_ROWS] if is_on and not set(rows) & set(settings["graphs"]) else ()),
        ]
        self._context.settings = {**settings, "interruptions": is_on, "graphs": graphs}

    def play(self, *, label: str | None = None) -> None:
        """From a label, or else from the marker. A physics clip that is running keeps its inertia."""
        state, loop = self.state, self._context.settings["loop"]
        holders = [clip for clip in state.playing.values() if label in clip.labels]
        if label is not None and not holders:
            raise Error(f"no clip here has the label {label!r}")
        if label is not None and self._run and any(isinstance(clip, PhysicsClip) for clip in holders):
            self._started(self._run).goto(label)
            return
        end = max((seconds_of(clip, duration_of(clip)) for clip in state.shown), default=0)
        start = loop[0] if loop else state.marker if state.marker < end else 0
        entry, since = state.entry(start)
        # The marker is on the clips' own clocks, which wait for their delay unless a goto cuts it short.
        delay = 0 if entry else min((seconds_of(clip, clip.delay) for clip in state.shown), default=0)
        # At 0 the scene starts as it will in a program, whatever label is there.
        self._run = self._started(Run(0, label) if label or not start else Run(start + delay, entry, since))

    def stop(self) -> None:
        self._run = None

    def tick(self, *, seconds: float) -> None:
        if self._run:
            run, self._run = self._run, None
            self._started(run).advance(min(max(seconds, 0), _MAX_TICK))
            self._run, loop = run, self._context.settings["loop"]
            if loop and run.age >= to_ticks(loop[1] - loop[0]):
                self.play()

    def add_picture(self, *, name: str, data: str, x: float, y: float) -> None:
        """Stores a picture beside the file, and adds it as an image and a node. `data` is in base 64."""
        state = self.state
        folder = state.project.files[state.project.number_of(state.part)].path.parent
        try:
            file, is_new = store_picture(folder, name, base64.b64decode(data, validate=True))
        except binascii.Error:
            raise Error(f"{name}: the picture did not arrive whole") from None
        try:
            edited = edit.add_image(state.bank, file, folder=folder)
            image = next(ref for ref in edited.selection if isinstance(ref, ImageRef))
            self.keeper.commit(
                "add picture",
                intents.add_node(state.after(edited), self._context, what="picture", name=image.name, x=x, y=y),
            )
        except Error:
            if is_new:
                file.unlink()
            raise

    def _do(self, intent: str, arguments: dict[str, object], phase: Phase, revision: int | None) -> None:
        history, name = self.keeper.history, intent.replace("_", " ")
        if history.gesture not in (None, name) and intent not in _PASSIVE:
            if intent == "seek":
                # Scrubbing lets one look at a change that has yet to be applied.
                history.state = intents.seek(history.state, self._context, **arguments_for(intents.seek, arguments))
                history.settled = replace(history.settled, marker=history.state.marker)
                return
            self.cancel()
            # What it refers to was seen in the gesture's result.
            if intent not in ("hello", "cancel"):
                raise Error("the change that was being tried out has been dropped; try again")
        if command := self._commands.get(intent):
            if intent not in _PASSIVE:
                # An answer may lead to the same question again.
                self._sent.pop("question", None)
            command(**arguments_for(command, arguments))
        elif function := EDITS.get(intent) or LOOKS.get(intent):
            given, bank = arguments_for(function, arguments), history.settled.bank
            if (seen := self._revisions.get(revision or 0, bank)) is not bank:
                given = {name: renewed(value, seen, bank) for name, value in given.items()}
            state = function(history.settled, self._context, **given)
            if intent in LOOKS:
                self._run = None if intent in ("seek", "step", "go_to_key", "reveal", "show") else self._run
                history.look(state)
            elif phase == "preview":
                history.preview(name, state)
            else:
                self.keeper.commit(name, state)
        else:
            raise Error(f"there is no request {intent!r}")

    def _started(self, run: Run) -> Run:
        state = self.state
        run.scene(state, self._presenter.scalar(state, self._context.settings), self._presenter.images(state))
        return run

    def _reply(self, *, reveals: bool) -> Reply:
        keeper, settings = self.keeper, self._context.settings
        history = keeper.history
        view, rows = self._presenter.view(history.state, history.settled, settings, self._run)
        transport: Transport = {
            "marker": self.state.marker,
            "is_playing": bool(self._run),
            "is_pending": bool(history.gesture),
        }
        view |= {"settings": settings, "project": self._project_view(), "transport": transport}
        view |= {"question": keeper.question, "revision": keeper.revision}
        changes = {
            name: part
            for name, part in view.items()
            if name not in self._sent or (part is not self._sent[name] and part != self._sent[name])
        }
        new_rows = {ident: row for ident, row in rows.items() if row is not self._sent_rows.get(ident)}
        self._sent, self._sent_rows = view, rows
        return {
            "view": changes,
            "rows": new_rows,
            "notice": keeper.notice,
            "downloads": keeper.downloads,
            "reveals": reveals,
        }

    def _project_view(self) -> ProjectView:
        history, bank = self.keeper.history, self.state.bank
        return {
            "files": self.keeper.file_views(),
            "prefabs": [prefab.name for prefab in bank.prefabs],
            "clips": [{"name": clip.name, "kind": kind_of_clip(clip)} for clip in bank.clips],
            "subject": self.state.subject,
            "undo": history.done[-1].name if history.done else None,
            "redo": history.undone[-1].name if history.undone else None,
        }


def _default_settings(state: State) -> Settings:
    kinds = [kind_of_clip(clip) for clip in state.bank.clips]
    return {
        "record": True,
        "kind": "timed" if kinds.count("timed") > kinds.count("physics") else "physics",
        "snap": True,
        "ripple": False,
        "ghosts": False,
        "paths": True,
        "speeds": False,
        "interruptions": False,
        "graphs": [],
        "rate": 1,
        "loop": None,
        "device": False,
        "width": 240,
        "height": 240,
        "fps": 30,
    }
