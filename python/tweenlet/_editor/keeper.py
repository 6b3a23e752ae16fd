"""Keeps the project safe: it saves, bakes and drafts, and asks when the disk and the editor disagree."""

from __future__ import annotations

import base64
import os
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from tweenlet._model.files import as_text, read_bytes
from tweenlet._model.keys import Scalar
from tweenlet._model.links import broken_links
from tweenlet._model.sheets import with_sheets_told_apart
from tweenlet._native import Error
from tweenlet._pipeline import outputs
from tweenlet._pipeline.outputs import sources
from tweenlet._pipeline.outputs.atomic import write_all_atomically, write_atomically

from .history import History
from .messages import Download, FileView, Notice, Question
from .project import SUFFIX, Project, free_path, opened
from .state import State
from .storage import Storage, drafts_of
from .wire import call

BAKED_SUFFIXES = (".twl", ".h", ".rs")
_SAMPLE_FOLDER = "tweenlet-sample"


@dataclass(frozen=True)
class Options:
    """Those of the command."""

    bake: Path | None = None
    scalar: Scalar | None = None
    folders: Sequence[Path] = ()
    imports: dict[str, object] = field(default_factory=dict)


class Keeper:
    """The methods in `COMMANDS` are what the page may ask for. They set `notice` and `question`."""

    COMMANDS = "undo redo save overwrite download poll keep_mine load_changes restore_drafts discard_drafts dismiss open_sample"

    def __init__(self, paths: Sequence[Path], options: Options) -> None:
        self._options = options
        self.notice: Notice | None = None
        self.question: Question | None = None
        self.downloads: list[Download] = []
        self.revision = 0
        self._are_drafts_behind = False
        self._clashes: dict[Path, bytes] = {}
        unsaved_samples = [path for path in sorted(Path().glob(f"{_SAMPLE_FOLDER}*/*{SUFFIX}")) if drafts_of(path)]
        self._open(paths or unsaved_samples[:1] or [free_path(Path(), "untitled", SUFFIX)])
        if not paths and not self.question:
            text = f"Try the editor on a copy of the sample, in the folder {_sample_folder().absolute()}, or start from nothing."
            self._ask("Welcome to Tweenlet", text, ("Copy the sample", "open_sample"), ("Start empty", "dismiss"))

    @property
    def project(self) -> Project:
        return self.history.settled.project

    def file_views(self) -> list[FileView]:
        unsaved = self._storage.unsaved(self.project)
        return [
            {
                "name": as_text(file.path.name),
                "path": as_text(os.path.abspath(file.path)),
                "origin": as_text(str(file.origin)) if file.origin else None,
                "is_saved": file.path not in unsaved,
            }
            for file in self.project.files
        ]

    def has_drafts(self) -> bool:
        return self._storage.has_drafts()

    def would_lose_work(self) -> bool:
        """Whether stopping now would. It tries once more to keep the unsaved work on disk."""
        if self._are_drafts_behind:
            self._keep_drafts()
        return self._are_drafts_behind and bool(self._storage.unsaved(self.project))

    def commit(self, name: str, state: State) -> None:
        """A change that alters no file is no step."""
        if state.project.texts == self.project.texts:
            self.history.look(state)
            return
        self.history.commit(name, state)
        self._follow_change()

    def undo(self) -> None:
        self.history.undo()
        self._follow_change()

    def redo(self) -> None:
        self.history.redo()
        self._follow_change()

    def save(self) -> None:
        self._save(overwrites=False)

    def overwrite(self) -> None:
        self._save(overwrites=True)

    def _save(self, *, overwrites: bool) -> None:
        self.question = None
        try:
            unsaved = self._storage.unsaved(self.project)
            clashes = {path: text for path, text in self._storage.changes(is_thorough=True).items() if path in unsaved}
            if clashes and not overwrites:
                self._clashes = clashes
                self._ask(
                    *_clash(clashes), ("Cancel", "dismiss"), ("Load theirs", "load_changes"), ("Overwrite", "overwrite")
                )
                return
            self._storage.accept(clashes)
            self._storage.save(self.project)
        except OSError as cause:
            text = f"{_failure(cause)}. The file is as it was, and your work is still here."
            self._ask("Not saved", text, ("Try again", "save"), ("Download a copy", "download"), ("Cancel", "dismiss"))
            return
        self.tell("Saved.")
        self._keep_drafts()

    def download(self) -> None:
        texts = self._storage.unsaved(self.project) or self.project.texts
        self.downloads = [
            {"name": as_text(path.name), "data": base64.b64encode(text).decode()} for path, text in texts.items()
        ]
        self.question = None

    def poll(self) -> None:
        if self.question or self.history.gesture:
            return
        unsaved = self._storage.unsaved(self.project).keys()
        changes = self._storage.changes()
        if self._storage.unsaved(self.project).keys() != unsaved:
            # A file has gone, so the editor has the only copy.
            self._keep_drafts()
        if changes.keys() <= self._storage.unreadable:
            return
        self._clashes = self._clashing(changes)
        if self._clashes:
            self._ask(*_clash(self._clashes), ("Keep mine", "keep_mine"), ("Load theirs", "load_changes"))
        else:
            self.load_changes()

    def keep_mine(self) -> None:
        self.question = None
        self._storage.accept(self._clashes)

    def load_changes(self) -> None:
        """Unsaved work gives way only in the files that were asked about."""
        self.question, changes = None, self._storage.changes(is_thorough=True)
        unasked = self._clashing(changes).keys() - self._clashes.keys()
        changes = {path: text for path, text in changes.items() if path not in unasked}
        try:
            state = self.history.settled.moved_to(self.project.with_texts(changes))
        except Error as error:
            self._storage.unreadable |= changes.keys()
            self._keep_drafts()
            raise Error(
                f"the file has changed on disk, but cannot be read, so the editor keeps what it had: {error}"
            ) from None
        self._storage.accept(changes)
        self.tell(f"Read {_names(changes)} again. Undo goes back." if changes else "Nothing has changed on disk.")
        self.commit("load", state)
        self._keep_drafts()

    def restore_drafts(self) -> None:
        self.question, drafts = None, self._drafts
        project = self.project.with_texts({path: read_bytes(draft) for path, draft in drafts.items()})
        self.commit("restore", self.history.settled.moved_to(project))
        # The old ones go only when there are new ones.
        self._storage.keep_drafts(self.project)
        self.discard_drafts()

    def discard_drafts(self) -> None:
        for draft in self._drafts.values():
            draft.unlink(missing_ok=True)
        self._offer_drafts()

    def dismiss(self) -> None:
        self.question = None

    def open_sample(self) -> None:
        if self.history.done:
            raise Error("the sample can be opened only before the first edit")
        (folder := _sample_folder()).mkdir()
        for each in (files(__package__) / "sample").iterdir():
            write_atomically(folder / each.name, each.read_bytes())
        self._open(list(folder.glob(f"*{SUFFIX}")))

    def tell(self, text: str, *, is_error: bool = False) -> None:
        self.notice = {"text": as_text(text), "is_error": is_error}

    def _open(self, paths: Sequence[Path]) -> None:
        project = opened(paths, self._options.imports)
        self.warnings = [warning for file in project.files for warning in file.bank.warnings]
        if (output := self._options.bake) is not None:
            if not output.name.lower().endswith(BAKED_SUFFIXES):
                raise sources.refusal(
                    output, f"the name of what is baked must end in one of {', '.join(BAKED_SUFFIXES)}"
                )
            sources.protect(output, *(file.bank for file in project.files))
        self.history, self._storage = History(State.of(project)), Storage(project)
        self.revision += 1
        self._offer_drafts()
        self._bake()

    def _clashing(self, changes: dict[Path, bytes]) -> dict[Path, bytes]:
        edited = self._storage.edited(self.project)
        return {path: text for path, text in changes.items() if edited.get(path, text) != text}

    def _offer_drafts(self) -> None:
        self.question = None
        self._drafts = self._storage.left_drafts()
        if self._drafts:
            when = max(map(os.path.getmtime, self._drafts.values()))
            text = f"An editor had unsaved changes to {_names(self._drafts)} on {time.strftime('%d %B at %H:%M', time.localtime(when))}."
            if any(os.path.exists(path) and os.path.getmtime(path) > when for path in self._drafts):
                text += " The file has been written since."
            text += " Restoring them writes nothing to it, and can be undone."
            self._ask(
                "Unsaved work",
                text,
                ("Restore", "restore_drafts"),
                ("Discard", "discard_drafts"),
                ("Not now", "dismiss"),
            )

    def _follow_change(self) -> None:
        self.revision += 1
        self._keep_drafts()
        self._bake()

    def _keep_drafts(self) -> None:
        try:
            self._storage.keep_drafts(self.project)
            self._are_drafts_behind = False
        except OSError as cause:
            self._are_drafts_behind = True
            self.tell(
                f"Unsaved work cannot be kept on disk, so it lasts only while the editor runs. {_failure(cause)}",
                is_error=True,
            )

    def _bake(self) -> None:
        if (output := self._options.bake) is None:
            return
        bank = with_sheets_told_apart(self.project.bank)
        try:
            for prefab, (noun, name) in broken_links(bank.clips, bank.prefabs):
                raise Error(f"prefab {prefab.name!r} names the {noun} {name!r}, which no open file has")
            data = outputs.render(bank, output, self._options.scalar)
            write_all_atomically(outputs.sheets_beside(bank, [output]) | {output: data})
        except (Error, OSError) as cause:
            self.tell(
                f"{output} was not baked: {cause.strerror if isinstance(cause, OSError) else cause}", is_error=True
            )

    def _ask(self, title: str, text: str, *choices: tuple[str, str]) -> None:
        self.question = {
            "title": title,
            "text": as_text(text),
            "choices": [{"label": label, "call": call(intent)} for label, intent in choices],
        }


def _sample_folder() -> Path:
    return free_path(Path(), _SAMPLE_FOLDER, "")


def _names(paths: Iterable[Path]) -> str:
    return " and ".join(path.name for path in paths)


def _clash(paths: Iterable[Path]) -> tuple[str, str]:
    return (
        "Changed on disk",
        f"Something else has written {_names(paths)}, and you have unsaved changes. Loading theirs can be undone.",
    )


def _failure(cause: OSError) -> str:
    return f"{cause.filename}: {cause.strerror}"
