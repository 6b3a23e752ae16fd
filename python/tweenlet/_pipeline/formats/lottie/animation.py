"""Whole animations, as a bank."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip, Track
from tweenlet._model.prefabs import Prefab
from tweenlet._native import TICKS_PER_SECOND

from .. import progress
from ..source import Source
from ..sprites import Settings
from . import markers
from .assets import Pictures
from .baking import Baker
from .curves import Curve
from .document import Document
from .scene import Budget, Builder, Planner
from .tracks import Keyed, Property


class Animation:
    """One that has been read and counted. `jobs` are the slow part, and must be done before its clips are asked for."""

    def __init__(self, document: Document, pictures: Pictures, budget: Budget, *, loops: bool) -> None:
        self._document, self._baker = document, Baker(document.rate)
        keyed = [Keyed(composition, document) for composition in document.compositions]
        self._properties = [list(each.properties()) for each in keyed]
        last = document.last_frame()
        last = _last_key(self._properties[0], document.first) if last is None else last
        clock = document.clock(document.first, last)
        origin = min(document.first, 0)
        self._clocks = [clock, *(document.clock(origin, _last_key(each, origin)) for each in self._properties[1:])]

        duration = max(clock.spans[0].end, self._baker.tick(clock.spans[0].end)) / TICKS_PER_SECOND
        labels = {name: min(time, duration) for name, time in markers.labels(document, last).items()}
        self._blank = TimedClip(document.name, [], labels=labels, duration=duration, loops=loops)
        pictures.note_files(document)
        self._plan = Planner(document, pictures, budget).plan(clock)
        self._builder = Builder(self._blank, self._baker, budget)
        self._tracks: list[list[Track]] = [[] for _ in keyed]

    def jobs(self) -> Iterable[Callable[[], object]]:
        for properties, clock, tracks in zip(self._properties, self._clocks, self._tracks, strict=True):
            yield from (partial(self._add_track, tracks, each, clock) for each in properties)
        curves = (each for node in self._plan.walk() for each in node.curves.items())
        yield from (partial(self._builder.track, name, curve) for name, curve in curves if not curve.is_constant)

    def parts(self) -> tuple[list[TimedClip], Prefab]:
        document = self._document
        prefab = document.place.mark(Prefab(document.name, self._builder.node(self._plan)))
        main, *others = zip(document.compositions, self._tracks, strict=True)
        clips = [document.place.mark(self._blank.replace(tracks=main[1]))]
        clips += (each.place.mark(TimedClip(each.name, tracks)) for each, tracks in others)
        return [*clips, *self._builder.clips], prefab

    def _add_track(self, tracks: list[Track], source: Property, clock: Curve) -> None:
        tracks.append(source.track(clock, self._baker))


def bank_of(
    source: Source,
    documents: Iterable[tuple[Document, bool]],
    packed: Callable[[str], bytes | None],
    settings: Settings,
) -> Bank:
    """`documents` says of each whether its file has it loop. All are counted before any is baked."""
    pictures, budget = Pictures(source, packed), Budget(source.place)
    animations = [
        Animation(each, pictures, budget, loops=settings.loops(each.name, loops)) for each, loops in documents
    ]
    for job in progress.steps([*(job for each in animations for job in each.jobs()), *pictures.jobs()]):
        job()
    parts = [animation.parts() for animation in animations]
    with source.place.blamed():
        clips, prefabs = [clip for clips, _ in parts for clip in clips], [prefab for _, prefab in parts]
        return Bank(clips, prefabs=prefabs, images=pictures.images())


def _last_key(properties: list[Property], least: float) -> float:
    return max([least, *(each.curve.spans[-1].start for each in properties)])
