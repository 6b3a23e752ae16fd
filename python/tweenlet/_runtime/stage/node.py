"""The node tree."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.prefabs import SWITCHES, Prefab
from tweenlet._native import Engine, Error

from ..channels import BOOLEANS, Channel, Strings, Vector
from ..clock import Clock
from ..options import PlayOptions, play_options
from ..playback import Playback
from ..steps import Recipe, tag_of
from . import properties
from .part import Part
from .properties import GROUPS, Attribute
from .view import Matrix, View

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .stage import Home, Stage

Pair = tuple[float, float]


class Node(Part):
    """Something with a place, an opacity and perhaps a picture, and nodes below it that share them.

    `node["scale.x"]` is a property, by the name that tracks use, and `node["scale"]` a group of them. The common ones
    are attributes too. Writing one cancels what plays on it.
    """

    __slots__ = ("_is_labelled", "_name")
    _kind = "node"
    _event_kinds = ("action", "cue", "action_failed", "no_room", "node_removed")

    x = Attribute[float]("Where its pivot lies across its parent.")
    y = Attribute[float]("Where its pivot lies down its parent.")
    position = Attribute[Pair]("Its x and y.")
    rotation = Attribute[float]("Its angle, in radians.")
    scale = Attribute[Pair]("Its scale along its own axes. One number sets both.")
    skew = Attribute[Pair]("How far its axes lean, in radians.")
    pivot = Attribute[Pair]("The point that it turns and scales about.")
    size = Attribute[Pair]("The width and height of its rectangle. If both are 0, it has the size of its picture.")
    anchor = Attribute[Pair]("Where its origin lies in its rectangle, from 0 to 1.")
    offset = Attribute[Pair]("A shift along the world's axes, for drawing and input alone.")
    alpha = Attribute[float]("Its opacity, which multiplies down the tree.")
    tint = Attribute[tuple[float, float, float]]("Red, green and blue to multiply by, from 0 to 255, or set as a text.")
    image = Attribute[str | None]("The name of its picture in its bank, or `'WHITE'` for a plain rectangle.")
    visible = Attribute[bool]("Whether it and all below it show. Hidden nodes still play.")
    enabled = Attribute[bool]("Whether it and all below it take input.")
    clip_children = Attribute[bool]("Whether all below it show, and are hit, only within its bounds.")

    def __init__(self, stage: Stage, handle: int) -> None:
        super().__init__(stage, handle)
        self._name: str | None = None
        self._is_labelled = False

    @property
    def name(self) -> str:
        """The name that it was given, by `Stage.node` or by its prefab."""
        if self._name is None and not self.removed:
            self._name = self._ask(Engine.node_labels)[0]
        return self._name or ""

    @property
    def parent(self) -> Node | None:
        """The node above it, unless it is a root."""
        return self._animator._optional(Node, self._ask(Engine.parent))

    @property
    def children(self) -> list[Node]:
        """The nodes just below it, in drawing order."""
        return [self._animator._part(Node, child) for child in self._ask(Engine.children)]

    @property
    def clock(self) -> Clock:
        """The clock that it plays and freezes on."""
        return self._animator._clock(self._animator._engine.home_clock(self._animator._home(self)))

    @property
    def playback(self) -> Playback | None:
        """The playback of its clip, while that lasts."""
        return self._animator._registry.optional_playback(self._ask(Engine.node_playback))

    @property
    def view(self) -> View:
        """How it looks now. This lays out the whole stage, so take many from `Stage.views`."""
        return View(self, *self._ask(Engine.view)[1:])

    @property
    def logical_transform(self) -> Matrix:
        """`View.transform` without the offsets, for collisions and game rules."""
        return self._ask(Engine.logical_transform)

    @property
    def takes_input(self) -> bool:
        """Whether it and all above it are visible, enabled and not transparent, with no modal or fader over them."""
        return self._ask(Engine.takes_input)

    def walk(self) -> Iterator[Node]:
        """It and all below it, in drawing order."""
        unseen = [self]
        while unseen:
            yield (node := unseen.pop())
            unseen += () if node.removed else reversed(node.children)

    def find(self, name: str) -> Node:
        """The first node of that name in `walk`."""
        found = self._animator._engine.find_node(self._animator._home(self), name)
        if found is None:
            raise Error(f"there is no node {name!r} in {self!r}")
        return self._animator._part(Node, found)

    def set_parent(self, parent: Home) -> None:
        """Puts it on top of the children of `parent`, which may be the one that it has, and whose clock it runs on or inside."""
        self._call(Engine.set_parent, self._animator._home(parent))

    def __getitem__(self, name: str) -> Any:
        if name in GROUPS:
            return tuple(self[each] for each in GROUPS[name])
        return properties.decode(name, self._ask(Engine.node_property, name), self._strings(name == "image"))

    def __setitem__(self, name: str, value: Any) -> None:
        self.update({name: value})

    def update(self, values: Mapping[str, Any]) -> None:
        """Writes properties and groups, or none if one is refused."""
        self._call(Engine.set_node_properties, properties.settings(values, self._strings("image" in values)))

    def set_image(self, name: str, bank: Bank) -> None:
        """Gives it a picture from a bank, which its `image` and its later children then take theirs from."""
        if name not in bank.strings:
            raise Error(f"{bank._place} has no image {name!r}")
        self._animator._with_bank(bank, Engine.set_image, self._held_handle(), name)
        self._animator._settle()

    def channel(self, name: str) -> Channel:
        """The channel of a property, to play on or to bind. It goes with the node."""
        choices = BOOLEANS if name in SWITCHES else Strings.of(self, self._strings(name == "image")) or None
        return self._animator._channel(self._ask(Engine.node_channel, name), choices)

    def vector(self, name: str) -> Vector:
        """The channels of a group, such as `"position"` or `"offset.scale"`."""
        if name not in GROUPS:
            raise Error(f"a node has no group {name!r}; there are: {', '.join(GROUPS)}")
        return Vector(map(self.channel, GROUPS[name]))

    def play(self, motion: Recipe | Clip, *, clock: Clock | None = None, **options: Unpack[PlayOptions]) -> Playback:
        """Plays a recipe on its clock, or a clip in place of the one that it had. See `Animator.play`.

        A clip's tracks drive the properties and pairs of their names. Other tracks get channels that go with the node.
        A recipe may be given another `clock`.
        """
        stage = self._animator
        if not isinstance(motion, Clip):
            return stage.play(motion, clock=clock or self.clock, **options)
        bank, index = motion._on_channels
        handle = stage._with_bank(
            bank, Engine.play_clip_on, index, self._held_handle(), play_options(stage, clock, **options)
        )
        playback = self._adopt(handle, motion)
        playback._is_kept = options.get("keep", False)
        stage._settle()
        return playback

    def delay(self, seconds: float, name: str | int) -> Playback:
        """Raises a `"cue"` of that name after so much of its clock's time, unless it has been removed by then."""
        stage, tag = self._animator, tag_of(name)
        stage._registry.learn_names({(tag, name)} if isinstance(name, str) else set())
        stage._catch_up()
        playback = stage._registry.playback(stage._engine.delay(stage._home(self), seconds, tag))
        playback._node = self
        stage._settle()
        return playback

    def goto(self, label: str) -> None:
        """Sends each clip in `walk` that has the label there, and drops what is left of its delay."""
        self._animator._catch_up()
        self._animator._engine.goto_tree(self._animator._home(self), label)
        self._animator._settle()

    def pause(self) -> None:
        """Pauses each clip in `walk`."""
        self._control_tree("pause")

    def resume(self) -> None:
        """Resumes each clip in `walk`."""
        self._control_tree("resume")

    def run_action(self, name: str, *arguments: float | bool | str) -> None:
        """Does what a key of its clip would, for a button: `run_action("this.parent.#door.gotoLabel", "open")`.

        A name is a path and then a method. The path starts with `this` or `all.NAME`, and goes on with `parent` or
        `#CHILD`. The methods are those of `Action`, `playRecursive`, `stopRecursive`, `gotoLabelRecursive` and
        `remove`; and with no path, `faderShoot` and `faderEnd`. `Stage.set_action_bank` adds more.
        """
        self._call(Engine.run_action, name, arguments)

    def _control_tree(self, verb: str) -> None:
        self._animator._catch_up()
        self._animator._engine.control_tree(self._animator._home(self), verb)
        self._animator._settle()

    def _strings(self, are_needed: bool) -> Sequence[str]:
        return self._ask(Engine.node_strings) if are_needed else ()

    def _clip_channels(self, clip: Clip) -> list[int]:
        bank, index = clip._on_channels
        return self._animator._with_bank(bank, Engine.clip_channels, index, self._held_handle())

    def _adopt(self, handle: int, clip: Clip) -> Playback:
        playback = self._animator._clip_playback(handle, clip, self._clip_channels(clip))
        playback._node = self
        return playback

    def _label_as(self, prefab: Prefab) -> None:
        """Tells the nodes of a new copy their names and clips, of which the core keeps only checksums and offsets."""
        clips = {clip.name: clip for clip in reversed(prefab.bank.clips)}
        bank, index = prefab._home
        labels = self._animator._with_bank(bank, Engine.prefab_nodes, index)
        for node, (name, clip) in zip(self.walk(), labels, strict=True):
            node._name, node._is_labelled = name, True
            if clip and (playback := node._ask(Engine.node_playback)):
                node._adopt(playback, clips[clip])

    def _label_from(self, bank: Bank) -> None:
        """The same for a copy that an action has made."""
        clips: dict[str | None, Clip] = {clip.name: clip for clip in reversed(bank.clips)}
        for node in self.walk():
            name, clip = node._ask(Engine.node_labels)
            node._name, node._is_labelled = name if node._name is None else node._name, True
            if clip in clips and (playback := node.playback) and not playback._node:
                node._adopt(playback._handle, clips[clip])

    def _summary(self) -> str:
        return f"{self.name!r} at ({self.x:g}, {self.y:g}): {len(self.children)} children"
