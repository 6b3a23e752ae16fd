"""Reading a bank from a file or a folder of any format."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from tweenlet._model.bank import Bank
from tweenlet._model.files import file_in, is_same_file, noting_files
from tweenlet._model.merge import merge
from tweenlet._model.patterns import require_matches
from tweenlet._native import Error

from . import (
    animated,
    aseprite,
    atlas,
    csv,
    folder,
    gltf,
    lottie,
    output_mark,
    pictures,
    progress,
    thing_editor,
    twl,
    twl_json,
)
from .source import Format, Source

FORMATS = (
    twl.FORMAT,
    twl_json.FORMAT,
    aseprite.FILE,
    aseprite.EXPORT,
    atlas.FORMAT,
    animated.FORMAT,
    gltf.FORMAT,
    *lottie.FORMATS,
    csv.FORMAT,
    thing_editor.FORMAT,
    folder.SPRITES,
)
OPTIONS = {option.name: option for each in FORMATS for option in each.options}

# Byte-order marks, the zeros of wide encodings, and white space.
_BEFORE_JSON = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"


def load(path: str | os.PathLike[str], **options: object) -> Bank:
    """Reads a file of any format that Tweenlet knows. `bank.warnings` lists what was left out or repaired.

    A folder gives all the animation files below it as one bank, or if there are none, a sprite clip for each folder
    of pictures.

    The options are those that `tweenlet bake --help` lists as import options, with `_` for `-`. Each format takes its
    own, and ignores the others'. `frame_time`, `loops` and `priority` take a value, or a dict of values by patterns of
    clips' names: `priority={"*/hurt": 2, "*/walk": 1}`.

    Raises:
        Error: If the file cannot be read or is faulty. The message names the file and the place in it.
    """
    return load_each([Path(path)], options)[0]


def load_text(path: Path, data: bytes) -> Bank:
    """Reads a `.twl.json` as if it lay at `path`."""
    return _read(Source.holding(path, data), twl_json.FORMAT, {})


def load_each(
    paths: Sequence[Path],
    options: dict[str, object],
    *,
    but: Collection[Path] = (),
    has_others: bool = False,
) -> list[Bank]:
    """A bank for each file or folder. The files `but` are not taken from folders.

    An option that no file of its format has a use for is refused, unless the caller `has_others` to load with it.
    """
    _check(options)
    outputs = {os.path.realpath(path) for path in but}
    inputs = [_Input(Source(path), outputs) for path in paths]
    sources = [source for each in inputs for source in each.sources]
    banks: dict[Source, Bank] = {}
    # Each pack of an atlas stands for them all, so the first is read, and the others get its bank.
    included: dict[str, Bank] = {}
    state = progress.current()
    state.files = len(sources)
    for index, source in enumerate(sources):
        state.name, state.done = source.path.name, index
        banks[source] = included.get(os.path.realpath(source.path)) or _read_if_it_fits(source, options)
        included |= dict.fromkeys(source.includes, banks[source])
    if not has_others:
        _refuse_needless(sources)
        _refuse_unmatched(sources, options)
    return [each.joined([banks[source] for source in each.sources]) for each in inputs]


def lies_in(file: Path, inputs: Iterable[Path]) -> bool:
    """Whether a file would be read as a source if it were not left out, as an input folder holds it."""
    folders = (Source(path) for path in inputs if os.path.isdir(path))
    inside = ((each, whole) for whole in folders for each in folder.files_in(whole.path, whole.place))
    return any(is_same_file(each, file) and _is_source(each, whole) for each, whole in inside)


def ending_of(file: Path) -> str:
    """The part of a name that says what the file holds, which may be several suffixes."""
    endings = (ending for each in FORMATS for ending in each.suffixes)
    return next(filter(file.name.lower().endswith, endings), file.suffix.lower())


def is_named_as_source(file: Path) -> bool:
    return _by_name(file) is not None or file.suffix.lower() in (".json", *pictures.SUFFIXES)


class _Input:
    """A file or a folder, and the sources in it. A folder of pictures is one source."""

    def __init__(self, whole: Source, outputs: set[str]) -> None:
        self._whole = whole
        files = folder.files_in(whole.path, whole.place) if os.path.isdir(whole.path) else []
        files = [file for file in files if os.path.realpath(file) not in outputs and not folder.is_made_sheet(file)]
        verdicts = {file: _is_source(file, whole) for file in files}
        verdicts |= dict.fromkeys(_exported([file for file, is_source in verdicts.items() if is_source]), False)
        self.sources = [Source(file, whole.path) for file, is_source in verdicts.items() if is_source] or [whole]
        self._others = [file for file, is_source in verdicts.items() if not is_source]

    def joined(self, banks: list[Bank]) -> Bank:
        if self.sources == [self._whole]:
            return banks[0]
        bank = merge(banks)
        sheets = {os.path.realpath(file) for file in {image._file for image in bank.images} if file}
        sheets |= {os.path.realpath(file) for source in self.sources for file in source.pictures}
        unused = [file for file in self._others if os.path.realpath(file) not in sheets]
        folder.warn_of_skipped(unused, self._whole.path, self._whole.place)
        return _named(bank, self._whole)


def _check(options: dict[str, object]) -> None:
    for name, value in options.items():
        if name not in OPTIONS:
            raise TypeError(f"load() has no option {name!r}; there are: {', '.join(OPTIONS)}")
        if (choices := OPTIONS[name].choices) and value not in (None, *choices):
            raise Error(f"{name} must be one of {', '.join(map(repr, choices))}, got {value!r}")


def _refuse_needless(sources: list[Source]) -> None:
    used = {name for source in sources for name, cause in source.needless.items() if cause is None}
    for source in sources:
        for name, cause in source.needless.items():
            if cause and name not in used:
                raise source.place.error(cause)


def _refuse_unmatched(sources: list[Source], options: dict[str, object]) -> None:
    for name, values in options.items():
        if OPTIONS[name].by_pattern and isinstance(values, Mapping):
            # `needless` has a key for each option that the source's format took.
            clips = (clip for source in sources if name in source.needless for clip in source.settable)
            require_matches(values, clips, "clip that takes this option")


def _exported(sources: list[Path]) -> list[Path]:
    """The Aseprite files that have a sheet of their name among the sources. That has the artist's export options."""
    sprites = [file for file in sources if _by_name(file) is aseprite.FILE]
    names = {aseprite.sprite_name(file) for file in sprites}
    namesakes = (file for file in sources if not _by_name(file) and aseprite.sprite_name(file) in names)
    exported = {aseprite.sprite_name(file) for file in namesakes if _by_content(Source(file)) is aseprite.EXPORT}
    return [file for file in sprites if aseprite.sprite_name(file) in exported]


def _is_source(file: Path, whole: Source) -> bool:
    """A baked bank is a product, and no source. Pictures are read together, if there is nothing else."""
    ending = ending_of(file)
    if not file.is_file() or ending == ".twl" or (ending == ".twl.json" and output_mark.is_on(file)):
        return False
    if format := _by_name(file):
        return format is not animated.FORMAT and aseprite.is_sprite(file)
    try:
        return file.suffix.lower() == ".json" and _by_content(Source(file)) is not None
    except Error as cause:
        # It may be anything, such as settings with comments.
        whole.place.warnings.append(str(cause))
        return False


def _read_if_it_fits(source: Source, options: dict[str, object]) -> Bank:
    with contextlib.suppress(MemoryError):
        return _read(source, _format_of(source), options)
    # Only here has the traceback let go of what was built.
    source.release()
    raise source.place.error("there is not enough memory to read the file")


def _read(source: Source, format: Format, options: dict[str, object]) -> Bank:
    given = {option.name: options[option.name] for option in format.options if options.get(option.name) is not None}
    source.needless = dict.fromkeys(given)
    with noting_files() as files:
        bank = format.read(source, **given)
    for cause in filter(None, source.needless.values()):
        source.place.warn(cause)
    bank = _named(bank, source)
    # Whatever the writer refuses is refused as the file is loaded.
    bank._baked(None)
    pictures.find_sheets(bank.images, source.path.parent)
    files |= {source.path, *(each._file for each in bank.images if each._file)}
    # Any text may name a picture, and once banks are joined it is no longer known where to look for it.
    named = (text for text in bank.strings if "." in text)
    files |= {file_in(each, text) for text in named for each in (source.path.parent, source.root)}
    bank._files = frozenset(file.absolute() for file in files)
    for part in bank._parts:
        vars(part)["_sources"] = bank._files
    source.release()
    return bank


def _named(bank: Bank, source: Source) -> Bank:
    bank._path, bank._warnings = source.path, tuple(dict.fromkeys([*bank.warnings, *source.place.warnings]))
    return bank


def _format_of(source: Source) -> Format:
    if os.path.isdir(source.path):
        return folder.SPRITES
    by_magic = next((each for each in FORMATS if each.magic and source.data.startswith(each.magic)), None)
    may_be_json = source.path.suffix.lower() == ".json" or source.data.lstrip(_BEFORE_JSON).startswith(b"{")
    format = by_magic or _by_name(source.path) or (_by_content(source) if may_be_json else None)
    if format is None:
        raise source.place.error(f"not a format that Tweenlet reads: {', '.join(each.name for each in FORMATS)}")
    return format


def _by_name(file: Path) -> Format | None:
    return next((each for each in FORMATS if file.name.lower().endswith(each.suffixes)), None)


def _by_content(source: Source) -> Format | None:
    root = source.json
    return next((each for each in FORMATS if each.sniff and isinstance(root, dict) and each.sniff(root)), None)
