"""Having an animator's objects follow the core, when that has replaced a bank."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._native import Engine

from .playback import Playback

if TYPE_CHECKING:
    from .animator import Animator

# By channel: the index that it holds into a bank's strings.
Texts = dict[int, int]


def unowned_texts(animator: Animator, bank: Bank) -> Texts:
    """Of the channels that nothing plays on, which the core does not know to hold texts."""
    engine, indices = animator._engine, _text_channels(animator, bank)
    channels = (channel for channel in engine.all_channels() if Engine.channel_index(channel) in indices)
    return {channel: int(engine.value(channel)) for channel in channels if engine.owner(channel) is None}


def renew_objects(animator: Animator, old: Bank, new: Bank, texts: Texts) -> None:
    _renew_texts(animator, old, new, texts)
    is_old = {id(old): True}
    clips = {clip.name: clip for clip in reversed(new.clips)}
    rigs = {rig.name: rig for rig in reversed(new.rigs)}
    for playback in animator._registry.playbacks():
        if (clip := playback._clip) and playback.state in ("playing", "paused") and _is_from(clip.bank, old, is_old):
            _renew_playback(playback, clip, clips[clip.name])
    for pose in animator._identities.poses.values():
        if _is_from(pose._rig._home[0], old, is_old):
            pose._rig = rigs.get(pose._rig.name, pose._rig)


def _is_from(bank: Bank, old: Bank, known: dict[int, bool]) -> bool:
    """A copy of a bank is the same to the core. Comparing is slow, so it is done once for each."""
    if id(bank) not in known:
        known[id(bank)] = bank == old
    return known[id(bank)]


def _renew_playback(playback: Playback, old: Clip, new: Clip) -> None:
    if playback._node:
        playback._node._adopt(playback._handle, new)
        return
    kept = {(track.name, track.kind, track.width) for track in old.tracks}
    names = [track.name for track in new.tracks if (track.name, track.kind, track.width) in kept]
    playback._clip = new
    playback._channels = {name: playback._channels[name] for name in names if name in playback._channels}


def _renew_texts(animator: Animator, old: Bank, new: Bank, texts: Texts) -> None:
    engine, numbers = animator._engine, {text: number for number, text in enumerate(new.strings)}
    animator._choices |= dict.fromkeys(_text_channels(animator, old), new.strings)
    for channel, number in texts.items():
        # The core has renumbered those of its nodes and sprites, and may have begun to play on others.
        if 0 <= number < len(old.strings) and engine.value(channel) == number and engine.owner(channel) is None:
            engine.set_value(channel, numbers.get(old.strings[number], -1))


def _text_channels(animator: Animator, bank: Bank) -> set[int]:
    return {index for index, texts in animator._choices.items() if texts and tuple(texts) == bank.strings}
