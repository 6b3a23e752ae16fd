"""The stage."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.keys import Scalar
from tweenlet._model.prefabs import Prefab
from tweenlet._native import Engine, Error

from ..animator import Animator, Snapshot, choices_of
from ..channels import Channel
from ..clock import Clock
from . import properties
from .gauge import Gauge, GaugeOptions, gauge_options
from .machine import Machine
from .node import Node
from .part import Part, Parts
from .scene import Fader, Scene
from .sprite import Sprite
from .view import Change, Offset, View

if TYPE_CHECKING:
    from typing_extensions import Unpack

Home = Node | Scene | Clock | tuple[Node | Scene, Clock]

_Part = TypeVar("_Part", bound=Part)
_KINDS: dict[str, type[Part]] = {kind._kind: kind for kind in (Node, Scene, Machine, Sprite, Gauge)}


class Stage(Animator):
    """An `Animator` with nodes, scenes, state machines, sprites and gauges, which its snapshots cover too.

    Each part has a `home`: a node, a scene, or a clock, which is by default the main one. It plays on its home's clock,
    freezes when that does, and is removed with it. A pair such as `(scene, clock)` gives it a clock of its own, which must
    run inside the scene's or the node's.

    A restore brings back the parts that were there, and those made since count as removed. With a copy of the bytes, or
    the snapshot of a stage that was built by the same calls, the parts that both have stay in use.
    """

    def __init__(self, *, scalar: Scalar = "f32", seed: int = 0, events: int = 1024) -> None:
        super().__init__(scalar=scalar, seed=seed, events=events)
        self._parts = Parts()

    def node(self, name: str = "", *, home: Home | None = None, **values: Any) -> Node:
        """Makes a node on top of its home's children, with `values` for its properties.

        One that is at home on a clock is a root, drawn over the scene and under modals.
        """
        self._catch_up()
        parent = _part_of(home)
        parent = parent.root if isinstance(parent, Scene) else parent
        strings = parent._strings("image" in values) if isinstance(parent, Node) else ()
        node = self._part(Node, self._engine.add_node(self._home(home), name, properties.settings(values, strings)))
        node._name, node._is_labelled = name, True
        self._settle()
        return node

    def instantiate(self, prefab: Prefab, *, home: Home | None = None) -> Node:
        """Makes a copy of a prefab with its references resolved, plays its clips, and returns its root."""
        root = self._part(Node, self._with_prefab(prefab, Engine.instantiate, self._home(home)))
        root._label_as(prefab)
        self._settle()
        return root

    def scene(self, prefab: Prefab | None = None) -> Scene:
        """Makes a scene, which is frozen until it is shown. With a prefab, it has that tree and its settings."""
        if prefab is None:
            scene = self._part(Scene, self._engine.add_scene())
        else:
            scene = self._part(Scene, self._with_prefab(prefab, Engine.add_scene_from))
            scene.root._label_as(prefab)
        self._settle()
        return scene

    def machine(self, *, home: Home | None = None) -> Machine:
        """Makes a machine with no states."""
        machine = self._part(Machine, self._engine.add_machine(self._home(home)))
        machine._node = node if isinstance(node := _part_of(home), Node) else None
        self._settle()
        return machine

    def sprite(self, idle: Clip, *, home: Home | None = None, channel: Channel | None = None) -> Sprite:
        """Makes a sprite that shows `idle` while its queue is empty. It drives `channel`, or else its node's image."""
        if not isinstance(idle, Clip):
            raise TypeError(f"expected a clip, got {idle!r}")
        self._catch_up()
        bank, index = idle._on_channels
        if channel is None:
            if not isinstance(node := _part_of(home), Node):
                raise Error("a sprite needs a node as its home, or a channel")
            self._with_bank(bank, Engine.check_sprite, index, self._home(home))
            channel = node.channel("image")
        handle = self._with_bank(bank, Engine.add_sprite, index, self._home(home), self._handle_of(channel))
        channel._choices = self._channel(channel._handle, choices_of(idle.tracks[0], bank))._choices
        self._settle()
        return self._part(Sprite, handle)

    def gauge(
        self,
        minimum: float = 0,
        maximum: float = 1,
        *,
        value: float | None = None,
        home: Home | None = None,
        **options: Unpack[GaugeOptions],
    ) -> Gauge:
        """Makes a gauge, which starts at `value` or else at its minimum.

        Args:
            step: Snaps the logical value to whole steps from the minimum.
            trail: The seconds that the displayed value takes to follow a write, as on a health bar.
            trail_ease: The named curve of that.
            read_only: Whether to refuse the user's input.
        """
        settings = gauge_options(minimum, maximum, **options)
        handle = self._engine.add_gauge(self._home(home), settings, minimum if value is None else value)
        self._settle()
        return self._part(Gauge, handle)

    def views(self, *, ahead: float | None = None, offsets: Mapping[Node, Offset] | None = None) -> list[View]:
        """The nodes that show, in drawing order: the scene, the roots that are in none, then modals and faders.

        Args:
            ahead: Up to a second, to draw between two frames of a simulation. See `Channel.value_ahead`.
            offsets: How nodes are to look on this screen alone. One for a node that has been removed is ignored.
        """
        return [View(self._part(Node, view[0]), *view[1:]) for view in self._engine.views(self._layout(ahead, offsets))]

    def take_changes(self, *, ahead: float | None = None, offsets: Mapping[Node, Offset] | None = None) -> list[Change]:
        """What looks different since the last call, among the nodes that have a size. After a restore, draw all.

        Give it the options that `views` is given.
        """
        changes = self._engine.take_changes(self._layout(ahead, offsets))
        return [Change(self._optional(Node, node), *bounds) for node, *bounds in changes]

    def node_at(
        self, x: float, y: float, *, ahead: float | None = None, offsets: Mapping[Node, Offset] | None = None
    ) -> Node | None:
        """The topmost node that takes input and whose rectangle and scissor hold the point, as `views` would show it."""
        return self._optional(Node, self._engine.node_at((x, y), self._layout(ahead, offsets)))

    def show_scene(self, scene: Scene, *, fader: Fader = "default") -> None:
        """Pushes a scene. The stack changes at once, and the screen when a fader has covered it.

        Args:
            fader: `"default"` is the outgoing scene's, or else the stage's, or else `"built_in"`: a black sheet that
                fades in for 12 steps and out for 11. A clip plays on that sheet, and waits at its label `hide fader`.
                A prefab runs the actions `faderShoot` and `faderEnd`. With `"none"`, the change is at once.
        """
        self._use_fader("show", scene, fader)

    def replace_scene(self, scene: Scene, *, fader: Fader = "default") -> None:
        """Pops the top scene, if there is one, and pushes another."""
        self._use_fader("replace", scene, fader)

    def close_scene(self, *, fader: Fader = "default") -> None:
        """Pops the top scene, which must not be the last."""
        self._use_fader("close", None, fader)

    def close_all_scenes(self, *, fader: Fader = "default") -> None:
        """Pops every scene but the last."""
        self._use_fader("close_all", None, fader)

    def show_modal(self, scene: Scene) -> None:
        """Shows a scene over all else, at once. What is beneath freezes, and takes no input."""
        self._catch_up()
        self._engine.show_modal(self._scene_handle(scene))
        self._settle()

    def hide_modal(self, modal: Scene | None = None, *, fade: bool = True) -> None:
        """Hides a modal, or else the top one. It stops, fades out in a sixth of a second, and is removed unless kept."""
        self._catch_up()
        self._engine.hide_modal(None if modal is None else self._scene_handle(modal), bool(fade))
        self._settle()

    @property
    def scene_stack(self) -> list[Scene]:
        """The scenes on the stack, from the top down."""
        return [self._part(Scene, scene) for scene in self._engine.programme()["stack"]]

    @property
    def modals(self) -> list[Scene]:
        """The open modals, from the bottom up."""
        return [self._part(Scene, scene) for scene in self._engine.programme()["modals"]]

    @property
    def shown_scene(self) -> Scene | None:
        """The scene that is drawn. During a fade it may no longer be the top of the stack."""
        return self._optional(Scene, self._engine.programme()["shown"])

    @property
    def active_scene(self) -> Scene | None:
        """The top modal, or else the shown scene."""
        return self._optional(Scene, self._engine.programme()["active"])

    @property
    def covering_fader(self) -> Scene | None:
        """The fader that is covering the screen, or has. Nothing takes input while there is one."""
        return self._optional(Scene, self._engine.programme()["covering"])

    @property
    def covered(self) -> bool:
        """Whether a fader has covered the screen, and has not been released."""
        return self._engine.programme()["covered"]

    def set_action_bank(self, bank: Bank | None) -> None:
        """Has the stage obey the actions that name prefabs, with those of `bank`. With None they are only events again.

        They are `showScene`, `replaceScene`, `closeCurrentScene`, `closeAllScenes`, `showModal`, `hideModal` and
        `PATH.spawn`, on keys and in `Node.run_action`.
        """
        self._catch_up()
        if bank is None:
            self._engine.clear_action_bank()
        elif isinstance(bank, Bank):
            self._with_bank(bank, Engine.set_action_bank)
        else:
            raise TypeError(f"expected a bank or None, got {bank!r}")
        self._parts.action_bank = bank

    def set_default_fader(self, fader: Fader) -> None:
        """Sets what `"default"` means, away from scenes that have no fader of their own."""
        self._use_fader("set_default", None, fader)

    def set_screen_size(self, width: float, height: float) -> None:
        """Sets the size of the sheet that built-in faders and clips fade."""
        self._engine.set_screen_size((width, height))

    def set_loading(self, loading: bool) -> None:
        """Keeps a fader that has covered the screen from going on, while the host loads."""
        self._catch_up()
        self._engine.set_loading(bool(loading))

    def skip_faders(self) -> None:
        """Makes any change of scene that is under way now, and removes every fader: for one that never signals."""
        self._catch_up()
        self._engine.skip_faders()
        self._settle()

    def _part(self, kind: type[_Part], handle: int) -> _Part:
        return self._parts.get(self, kind, handle)

    def _optional(self, kind: type[_Part], handle: int | None) -> _Part | None:
        return None if handle is None else self._part(kind, handle)

    def _home(self, home: Home | None) -> tuple[str, int, int | None]:
        match home:
            case Node() | Scene():
                return home._kind, self._own(home)._held_handle(), None
            case (Node() | Scene() as part, Clock() as clock):
                return part._kind, self._own(part)._held_handle(), self._own(clock)._handle
            case Clock() | None:
                return "clock", self._own(home or self.main_clock)._handle, None
        raise TypeError(f"a home is a node, a scene, a clock, or a pair of a node or scene and a clock, got {home!r}")

    def _layout(
        self, ahead: float | None, offsets: Mapping[Node, Offset] | None
    ) -> tuple[float | None, list[tuple[object, ...]]]:
        rows: list[tuple[object, ...]] = []
        for node, offset in (offsets or {}).items():
            if not isinstance(node, Node) or not isinstance(offset, Offset):
                raise TypeError(f"expected an Offset for each node, got {offset!r} for {node!r}")
            if self._parts.holds(self._own(node)):
                scale = tuple(offset.scale) if isinstance(offset.scale, Iterable) else (offset.scale, offset.scale)
                rows.append((node._handle, tuple(offset.position), offset.rotation, scale, offset.alpha))
        return ahead, rows

    def _scene_handle(self, scene: object) -> int:
        if not isinstance(scene, Scene):
            raise TypeError(f"expected a scene, as Stage.scene makes, got {scene!r}")
        return self._own(scene)._held_handle()

    def _with_prefab(self, prefab: Prefab, method: Any, *arguments: object) -> int:
        if not isinstance(prefab, Prefab):
            raise TypeError(f"expected a prefab, got {prefab!r}")
        self._catch_up()
        bank, index = prefab._home
        try:
            return int(self._with_bank(bank, method, index, *arguments))
        except Error as cause:
            raise Error(f"prefab {prefab.name!r}: {cause}") from None

    def _use_fader(self, verb: str, scene: Scene | None, fader: Fader) -> None:
        self._catch_up()
        handle = self._scene_handle(scene) if verb in ("show", "replace", "set") else 0
        if isinstance(fader, Clip | Prefab):
            bank, index = fader._home
            self._with_bank(bank, Engine.use_fader_in, index, isinstance(fader, Clip), verb, handle)
        else:
            self._engine.use_fader(fader, verb, handle)
        self._settle()

    def _state_number(self, name: str) -> int:
        number = Engine.state_number(name)
        if (known := self._parts.state_names.setdefault(number, name)) != name:
            raise Error(f"the states {name!r} and {known!r} have the same CRC: change one")
        return number

    def _state_name(self, number: int) -> str:
        return self._parts.state_names.get(number, f"#{number:08x}")

    def _name_subjects(self, details: dict[str, Any]) -> None:
        for field in details.keys() & _KINDS:
            details[field] = self._part(_KINDS[field], details[field])
        subject = details.get("node") or details.get("scene")
        if self._parts.action_bank is not None and subject and not subject.removed:
            root = subject.root if isinstance(subject, Scene) else subject
            if not root._is_labelled:
                root._label_from(self._parts.action_bank)
        if "machine" in details:
            details["name"] = self._state_name(details["name"])

    def _collect(self) -> None:
        super()._collect()
        if self._parts.have_doubled():
            self._parts.sweep(self)
            self._identities.drop_removed_clocks(self._engine)

    def _follow_reload(self, old: Bank, new: Bank) -> None:
        if self._parts.action_bank == old:
            self._parts.action_bank = new

    def _save_objects(self, saved: Snapshot) -> None:
        super()._save_objects(saved)
        for kind, handle in self._engine.all_parts():
            self._part(_KINDS[kind], handle)
        saved.parts = self._parts.copy()

    def _restore_objects(self, saved: Snapshot | None) -> None:
        super()._restore_objects(saved)
        parts = saved.parts if saved else None
        if saved and parts and saved.registry.serves(self):
            self._parts = parts.copy()
        else:
            self._parts.action_bank = parts.action_bank if parts else self._parts.action_bank
            self._parts.state_names |= parts.state_names if parts else {}
            self._parts.sweep(self)


def _part_of(home: Home | None) -> Node | Scene | Clock | None:
    return home[0] if isinstance(home, tuple) and home else home or None
