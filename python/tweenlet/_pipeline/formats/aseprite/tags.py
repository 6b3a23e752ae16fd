"""The order in which Aseprite's tags show a sprite's frames."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .. import sprites
from ..allowance import Allowance
from ..place import Place
from ..source import Option
from ..sprites import Settings
from ..unique import Names

# In the order of their numbers in a file.
DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
OPTIONS = (
    *sprites.OPTIONS,
    Option("play_subtags", "in Aseprite's tags, obey even the inner tags that have no repeat count", bool),
)

_MAX_DEPTH = 100


@dataclass(frozen=True)
class Tag:
    """`passes` counts one-way passes, and is 0 if the tag has no repeat count."""

    name: str
    first: int
    last: int
    place: Place
    direction: str = "forward"
    passes: int = 0

    @property
    def turns(self) -> bool:
        return self.direction.startswith("pingpong")

    @property
    def length(self) -> int:
        return self.last - self.first + 1


def untagged(first: int, last: int, place: Place) -> Tag:
    return Tag("default", first, last, place.at("tag", "default"))


def distinct_names(tags: Sequence[Tag]) -> Iterator[str]:
    names = Names()
    for tag in tags:
        if (name := names.claim(tag.name, tag.place)) != tag.name:
            tag.place.warn(f"an earlier tag has this name, so this one is called {name!r}")
        yield name


class Player:
    """Writes out the tags of one sprite."""

    def __init__(self, tags: Sequence[Tag], settings: Settings, allowance: Allowance, play_subtags: bool) -> None:
        self._settings, self._allowance = settings, allowance
        # The tags that are obeyed inside others, by their first frame and in order of their last.
        # Of two with the same frames, the earlier is found.
        self._inner: dict[int, list[Tag]] = {}
        for _, tag in sorted(enumerate(tags), key=lambda each: (each[1].last, -each[0])):
            if tag.passes or play_subtags:
                self._inner.setdefault(tag.first, []).append(tag)

    def frames(self, tag: Tag, clip: str) -> tuple[list[int], bool]:
        """The frames of the tag's clip, and whether that loops."""
        loops = self._settings.loops(clip, not tag.passes)
        frames = self._played(tag, 0 if loops else tag.passes, False, 0)
        # The next lap shows the frame at which a ping-pong has arrived.
        if loops and tag.turns and len(frames) > 1 and frames[-1] == frames[0]:
            frames.pop()
        return frames, loops

    def _played(self, tag: Tag, passes: int, is_reversed: bool, depth: int) -> list[int]:
        if depth > _MAX_DEPTH:
            raise tag.place.error(f"tags are nested more than {_MAX_DEPTH} deep")
        passes = passes or (2 if tag.turns and (tag.length > 1 or depth) else 1)
        self._allowance.take(keys=tag.length)
        parts, is_reversed = list(self._parts(tag)), is_reversed != tag.direction.endswith("reverse")
        frames = self._pass(parts, is_reversed, depth)
        self._allowance.take(keys=(passes - 1) * len(frames))
        if not tag.turns or tag.length == 1 or passes == 1:
            return frames * passes
        ways = (frames.copy(), self._pass(parts, not is_reversed, depth))
        for way in (ways[index % 2] for index in range(1, passes)):
            # Where a ping-pong turns, the frame is shown once.
            frames += way[way[0] == frames[-1] :]
        return frames

    def _pass(self, parts: list[int | Tag], is_reversed: bool, depth: int) -> list[int]:
        frames: list[int] = []
        for part in reversed(parts) if is_reversed else parts:
            frames += [part] if isinstance(part, int) else self._played(part, part.passes, is_reversed, depth + 1)
        return frames

    def _parts(self, tag: Tag) -> Iterator[int | Tag]:
        """Its frames, with the largest inner tags in place of theirs. Two that overlap each play in full."""
        covered = tag.first - 1
        for frame in range(tag.first, tag.last + 1):
            starting = self._inner.get(frame, [])
            # One with the very same frames is another name for them, and not inside.
            fitting = bisect_right(starting, tag.last - (frame == tag.first), key=lambda inner: inner.last)
            if fitting and starting[fitting - 1].last > covered:
                covered = starting[fitting - 1].last
                yield starting[fitting - 1]
            elif frame > covered:
                yield frame
