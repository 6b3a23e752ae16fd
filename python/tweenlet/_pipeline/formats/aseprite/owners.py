"""Which sprite of an Aseprite sheet each tag belongs to.

A sheet lists the tags of one sprite after those of another, with nothing between them. A sprite's own are in order of their
first frames, the longest first, and count that sprite's frames.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import pairwise

from ..place import Place
from .tags import Tag

SEPARATORS = " _-./:#"

_MAX_TRIES = 1_000_000

# The place in the sheet of each frame that is there, by the frame's number.
Strip = dict[int, int]


@dataclass
class Sprite:
    """`strips` are by layer, and then by tag if the sheet is split by tags. Such a strip counts from its tag's start."""

    title: str
    strips: dict[str, dict[str | None, list[Strip]]] = field(default_factory=dict)
    tags: list[Tag] = field(default_factory=list)
    # Whether the numbers are known to be the frames' own, so that one that is not there was empty.
    is_numbered: bool = False

    @property
    def last(self) -> int:
        return max(max(strip) for layer in self.strips.values() for strips in layer.values() for strip in strips)

    @property
    def has_gaps(self) -> bool:
        strips = (strip for layer in self.strips.values() for strips in layer.values() for strip in strips)
        return any(len(strip) <= max(strip) for strip in strips)

    @property
    def split_tags(self) -> set[str]:
        return {tag for layer in self.strips.values() for tag in layer if tag is not None}


def share_out(tags: list[Tag], sprites: list[Sprite], place: Place) -> None:
    """Gives each sprite its tags, by the surest rule that settles it."""
    if len(sprites) == 1 or not tags:
        sprites[0].tags = tags
        return
    rules = _Rules(tags, sprites)
    shares = rules.by_titles() or rules.by_restarts() or rules.only_way()
    if not shares:
        raise place.error(
            f"the sheet has {len(sprites):,} sprites, such as {sprites[0].title!r} and {sprites[1].title!r}, and does not "
            "say which tags are whose: export with the item tag format {title}/{tag}, or each sprite by itself"
        )
    for sprite, share in zip(sprites, shares, strict=True):
        sprite.tags = share


class _Rules:
    """Each gives the tags of every sprite, or None."""

    def __init__(self, tags: list[Tag], sprites: list[Sprite]) -> None:
        self._tags = tags
        self._titles = {sprite.title: nth for nth, sprite in enumerate(sprites)}
        self._lasts = [sprite.last for sprite in sprites]
        self._split_tags = [sprite.split_tags for sprite in sprites]

    def by_titles(self) -> list[list[Tag]] | None:
        """Every tag's name starts with a sprite's title, which is then taken off."""
        shares: list[list[Tag]] = [[] for _ in self._lasts]
        latest = 0
        for tag in self._tags:
            cuts = (at for at in range(len(tag.name), 0, -1) if tag.name[at : at + 1] in SEPARATORS)
            title = next((tag.name[:at] for at in cuts if tag.name[:at] in self._titles), None)
            if title is None or self._titles[title] < latest:
                return None
            latest = self._titles[title]
            name = tag.name if self._split_tags[latest] else tag.name[len(title) + 1 :] or title
            shares[latest].append(replace(tag, name=name))
        return shares

    def by_restarts(self) -> list[list[Tag]] | None:
        """The order of the tags starts afresh, or a name comes twice at one frame, once for each sprite."""
        shares = [self._tags[:1]]
        for before, tag in pairwise(self._tags):
            is_again = (tag.first, tag.name) == (before.first, before.name)
            shares += [[]] if is_again or (tag.first, -tag.last) <= (before.first, -before.last) else []
            shares[-1].append(tag)
        is_one_each = len(shares) == len(self._lasts)
        return (
            shares
            if is_one_each and all(self._fits(tag, nth) for nth, own in enumerate(shares) for tag in own)
            else None
        )

    def only_way(self) -> list[list[Tag]] | None:
        """There is just one way in which the tags fit the sprites."""
        # For each sprite and each end of its tags, where they start, or None if there are several ways to get there.
        starts: list[dict[int, int | None]] = [{0: 0}]
        tags, tries = self._tags, 0
        for nth in range(len(self._lasts)):
            reached: dict[int, int | None] = {}
            for start, before in starts[-1].items():
                for end in range(start, len(tags) + 1):
                    reached[end] = None if before is None or end in reached else start
                    if (tries := tries + 1) > _MAX_TRIES:
                        return None
                    if end == len(tags) or not self._fits(tags[end], nth):
                        break
                    if end > start and tags[end].first < tags[end - 1].first:
                        break
            starts.append(reached)
        ends = [len(tags)]
        for reached in reversed(starts[1:]):
            if (found := reached.get(ends[-1])) is None:
                return None
            ends.append(found)
        return [tags[start:end] for start, end in pairwise(reversed(ends))]

    def _fits(self, tag: Tag, nth: int) -> bool:
        return tag.name in self._split_tags[nth] if self._split_tags[nth] else tag.last <= self._lasts[nth]
