"""References that lead nowhere: from prefabs to clips and prefabs, and from actions to other nodes and their labels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.links import broken_links, repeated_names

from .finding import Finding


class Names:
    """What the banks of one project hold between them."""

    def __init__(self, banks: Sequence[Bank]) -> None:
        self._clips = [clip for bank in banks for clip in bank.clips]
        self._prefabs = [prefab for bank in banks for prefab in bank.prefabs]
        self._nodes = {node.name for prefab in self._prefabs for node in prefab._nodes}
        self.labels = {label for clip in self._clips for label in clip.labels}

    def check_bank(self, bank: Bank) -> Iterator[Finding]:
        for message in repeated_names(bank.clips, bank.prefabs):
            yield Finding("duplicate-name", "", "", 0, message)
        for prefab, (noun, name) in broken_links(self._clips, self._prefabs):
            if prefab.bank is bank:
                message = f"prefab {prefab.name!r} names the {noun} {name!r}, which is not there"
                yield Finding("unknown-name", "", "", 0, message)

    def check_actions(self, clip: Clip) -> Iterator[Finding]:
        """Without prefabs, the nodes are the program's own, and nothing is known of them."""
        for track in clip.tracks if self._prefabs else ():
            for key in track.keys:
                if not (action := getattr(key, "action", None)):
                    continue
                *path, method = action.name.split(".")
                if (
                    path[:1] != ["this"]
                    or not path[1:]
                    or not all(each == "parent" or each[:1] == "#" for each in path[1:])
                ):
                    continue
                for name in (each[1:] for each in path if each[:1] == "#" and each[1:] not in self._nodes):
                    message = f"{action.name!r} names the node {name!r}, which no prefab has"
                    yield Finding("unknown-name", clip.name, track.name, key.time, message)
                if method.startswith("gotoLabel") and action.arguments and action.arguments[0] not in self.labels:
                    message = f"{action.name!r} names the label {action.arguments[0]!r}, which no clip has"
                    yield Finding("unknown-label", clip.name, track.name, key.time, message)
