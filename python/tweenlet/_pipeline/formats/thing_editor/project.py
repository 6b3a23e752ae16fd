"""Where a Thing-Editor project keeps its prefabs and pictures, and what it calls them."""

from __future__ import annotations

import os
from pathlib import Path, PureWindowsPath

from tweenlet._model.files import as_text, leaves_folder

from .timeline import Dialect

SUFFIXES: dict[str, Dialect] = {
    ".prefab.json": "legacy",
    ".scene.json": "legacy",
    ".p.json": "current",
    ".s.json": "current",
}
EDITOR_ONLY = "___"


def suffix_of(path: Path) -> str | None:
    return next((suffix for suffix in SUFFIXES if path.name.lower().endswith(suffix)), None)


class Project:
    """The project around `file`. If its folders are not named as the editor names them, it is `fallback`."""

    def __init__(self, file: Path, dialect: Dialect, fallback: Path, library: Path | None) -> None:
        self._file = file.parent.resolve() / file.name
        self._suffix = ".prefab.json" if dialect == "legacy" else ".p.json"
        homes = ("prefabs", "scenes") if dialect == "legacy" else ("assets",)
        home = next((folder for folder in self._file.parents if folder.name.lower() in homes), None)
        self._listings: dict[Path, dict[str, list[str]]] = {}
        self._home = self.prefabs = self._pictures = home or fallback.resolve()
        if home and dialect == "legacy":
            self.prefabs = self._find(home.parent, "prefabs") or home.with_name("prefabs")
            self._pictures = self._find(home.parent, "img") or home
        self._libraries = [library.resolve()] if library else []

    def own_name(self) -> str:
        """What the file is called in a bank. A scene yields its name to a prefab."""
        name = _asset_name(self._file, self._home)
        namesake = self.prefab(name)
        return f"scenes/{name}" if namesake and namesake[0] != self._file and not self._is_prefab() else name

    def prefab(self, name: str) -> tuple[Path, str] | None:
        """A prefab's file, and its name as that file spells it."""
        for folder in (self.prefabs, *self._libraries):
            if file := self._find(folder, name + self._suffix):
                return file, _asset_name(file, folder)
        return None

    def picture(self, name: str) -> Path | None:
        return next(filter(None, (self._find(folder, name) for folder in (self._pictures, *self._libraries))), None)

    def _is_prefab(self) -> bool:
        return suffix_of(self._file) == self._suffix

    def _find(self, folder: Path, name: str) -> Path | None:
        """Projects come from systems on which `Hero.P.JSON` and `hero.p.json` are one file."""
        if leaves_folder(name):
            return None
        for part in PureWindowsPath(name).parts:
            spellings = self._listing(folder).get(as_text(part).lower())
            if not spellings:
                return None
            folder /= part if part in spellings else spellings[0]
        return folder

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            for name in sorted(os.listdir(folder)) if os.access(folder, os.R_OK) and folder.is_dir() else ():
                listing.setdefault(as_text(name).lower(), []).append(name)
        return self._listings[folder]


def _asset_name(file: Path, folder: Path) -> str:
    path = file.relative_to(folder).as_posix()
    return as_text(path[: len(path) - len(suffix_of(file) or file.suffix)])
