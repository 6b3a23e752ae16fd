"""Having an animator's objects follow the core, when that replaces a bank."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._native import Engine

from .channels import Strings
from .playback import Playback

if TYPE_CHECKING:
    from .animator import Animator


@contextmanager
def renewing_objects(animator: Animator, old: Bank, new: Bank) -> Iterator[None]:
    """Goes round the core's call."""
    engine, is_old = animator._engine, _sameness(old)
    texts = {index: own for index, own in animator._choices.items() if isinstance(own, Strings)}
    of_bank = {index for index, own in texts.items() if isinstance(own.source, Bank) and is_old(own.source)}
    channels = (channel for channel in engine.all_channels() if Engine.channel_index(channel) in of_bank)
    unowned = {channel: int(engine.value(channel)) for channel in channels if engine.owner(channel) is None}
    with _unbound(animator, set(texts)):
        yield
        animator._collect()
        animator._choices |= dict.fromkeys(of_bank, Strings.of(new, new.strings))
        for index, own in texts.items():
            if not isinstance(own.source, Bank) and not own.source.removed:
                animator._choices[index] = Strings.of(own.source, own.source._strings(True))
        _renumber(engine, unowned, old, new)

    clips = {clip.name: clip for clip in reversed(new.clips)}
    rigs = {rig.name: rig for rig in reversed(new.rigs)}
    for playback in animator._registry.playbacks():
        if (clip := playback._clip) and playback.state in ("playing", "paused") and is_old(clip.bank):
            _renew_playback(playback, clip, clips[clip.name])
    for pose in animator._identities.poses.values():
        if is_old(pose._rig._home[0]):
            pose._rig = rigs.get(pose._rig.name, pose._rig)


def _sameness(bank: Bank) -> Callable[[Bank], bool]:
    """A copy of a bank is the same to the core. Comparing is slow, so it is done once for each."""
    known = {id(bank): True}

    def is_same(other: Bank) -> bool:
        if id(other) not in known:
            known[id(other)] = other == bank
        return known[id(other)]

    return is_same


@contextmanager
def _unbound(animator: Animator, indices: set[int]) -> Iterator[None]:
    """A bound attribute holds a text, which could be read in one bank's numbering and written in the other's."""
    bindings = [binding for index, binding in animator._host.variables.items() if index in indices]
    for channel, target, attribute in bindings:
        if getattr(target, attribute) != channel.value:
            channel.value = getattr(target, attribute)
        channel.unbind()
    try:
        yield
    finally:
        for channel, target, attribute in bindings:
            setattr(target, attribute, channel.value)
            channel.bind(target, attribute)


def _renumber(engine: Engine, unowned: dict[int, int], old: Bank, new: Bank) -> None:
    """The core does not know that a channel holds a text, unless a clip, a node or a sprite has it."""
    numbers = {text: number for number, text in enumerate(new.strings)}
    for channel, number in unowned.items():
        if 0 <= number < len(old.strings) and engine.value(channel) == number and engine.owner(channel) is None:
            engine.set_value(channel, numbers.get(old.strings[number], -1))


def _renew_playback(playback: Playback, old: Clip, new: Clip) -> None:
    if playback._node:
        playback._node._adopt(playback._handle, new)
        return
    kept = {(track.name, track.kind, track.width) for track in old.tracks}
    names = [track.name for track in new.tracks if (track.name, track.kind, track.width) in kept]
    playback._clip = new
    playback._channels = {name: playback._channels[name] for name in names if name in playback._channels}
