"""Animation states."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from tweenlet._model.clips import Clip
from tweenlet._native import Engine, Error

from ..channels import Target, spread
from ..options import PlayOptions, play_options
from ..playback import Playback, StopAt, stop_place
from ..pose import Blend, Pose, on_pose
from ..steps import Recipe
from .node import Node
from .part import Part

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .stage import Stage

Transition = Literal["block", "coexist", "replace"]
Rule = Transition | Callable[[str, str], Transition]


class Machine(Part):
    """Recipes and clips under names, with rules for which may interrupt which. See `Stage.machine`.

    `appear`, `enter`, `normal`, `update`, `state`, `exit` and `disappear` have rules built in. Any other state is
    replaced by whatever follows it, unless it is held.
    """

    __slots__ = ("_node",)
    _kind = "machine"
    _event_kinds = ("state_ended", "state_cancelled")

    def __init__(self, stage: Stage, handle: int) -> None:
        super().__init__(stage, handle)
        self._node: Node | None = None

    @property
    def active(self) -> list[str]:
        """The states that are playing, held or waiting their turn, in the order that they were applied."""
        return [self._animator._state_name(state) for state in self._ask(Engine.active_states)]

    def define(
        self,
        state: str,
        motion: Recipe | Clip | Blend,
        *,
        channels: Mapping[str, Target] | None = None,
        pose: Pose | None = None,
        held: bool = False,
        **options: Unpack[PlayOptions],
    ) -> None:
        """Keeps a recipe or a clip under a name, in place of any that it had. The options are `Animator.play`'s.

        It will play on the machine's clock, and by default take its channels over. A clip plays on `channels`, or else on the
        machine's node. As it starts, what the other clips key and it does not goes back to rest, over `fade`.
        With `pose`, a clip or a blend plays on that.

        Args:
            held: Whether it stays in force until `stop`, as `hover` or `selected` should. Of the held states that key a
                channel, the one of the highest `priority` has it, or of equals the latest. When that stops, the next
                plays again on the channel, or else the channel goes back to rest.
        """
        stage, converted = self._animator, play_options(self._animator, **options)
        if options.get("after") or options.get("with_"):
            raise Error("a state cannot wait for other playbacks: apply states in turn instead")
        if held and (pose is not None or isinstance(motion, Blend)):
            raise Error("a state that plays on a pose cannot be held")
        stage._state_number(state)
        if pose is not None or isinstance(motion, Blend):
            on_pose(stage, motion, pose, channels, Engine.define_pose_state, converted, self._held_handle(), state)
        elif isinstance(motion, Clip):
            self._define_clip(state, motion, self._channels_for(state, motion, channels, converted), converted)
        else:
            define = partial(stage._engine.define_state, self._held_handle(), state, converted)
            stage._parts.keep_functions(stage._with_recipe(motion, channels, define)[1], self)
        if held:
            self._ask(Engine.set_state_held, state, True)
        stage._settle()

    def set_rest(self, target: Target, value: Any) -> None:
        """Sets what channels go back to, if not the values that they had when a clip or held state first keyed them."""
        for handle, number in zip(self._animator._handles([target]), spread(target, value), strict=True):
            self._call(Engine.set_rest, handle, number)

    def set_rule(self, active: str, applied: str, rule: Rule) -> None:
        """Sets what `applied` does about `active`, either of which may be `"*"`. It outranks the built-in rules.

        The first rule counts of (active, applied), (active, *), (*, applied) and (*, *).

        Args:
            rule: `"block"` the new state, `"replace"` the active one, or `"coexist"`. Or a function of the two names
                that returns one of those. It may read values and states, but not change the stage or lay it out.
        """
        stage = self._animator
        for state in (active, applied):
            stage._state_number(state)
        if callable(rule):
            lent = stage._host.lend({0: rule}, lambda numbers: self._ask(Engine.set_rule, active, applied, numbers[0]))
            stage._parts.keep_functions(lent[1], self)
        else:
            self._ask(Engine.set_rule, active, applied, str(rule))

    def transition(self, active: str, applied: str) -> Transition:
        """What `applied` would do about `active`."""
        stage = self._animator
        with stage._host.judging(stage._state_name):
            return self._ask(Engine.transition, stage._state_number(active), stage._state_number(applied))

    def apply(self, *states: str, together: bool = False) -> int:
        """Plays states in turn, or together, and returns how many were accepted.

        Each is judged against all that were active before the call. If one blocks it, it is dropped.
        """
        stage = self._animator
        numbers = [stage._state_number(state) for state in states]
        stage._catch_up()
        with stage._host.judging(stage._state_name):
            # Asked now, a rule's function can read the stage, and if it fails nothing has changed.
            for active in self._ask(Engine.active_states):
                for applied in numbers:
                    self._ask(Engine.transition, active, applied)
            stage._host.raise_failure()
            try:
                return self._call(Engine.apply_states, numbers, bool(together))
            except Error as cause:
                raise Error(f"cannot apply {', '.join(map(repr, states))}: {cause}") from None

    def stop(self, state: str, at: StopAt = "current") -> None:
        """Stops a state, if it is active, as `Playback.stop` does. It counts as ended, so the next in turn starts.

        The channels of a held one go on from there to the state beneath, or to rest.
        """
        self._call(Engine.stop_state, state, stop_place(self._animator, at))

    def clear(self) -> None:
        """Stops all states where they are, with no events of the machine's. What held ones keyed goes back to rest."""
        self._call(Engine.clear_states)

    def playback(self, state: str) -> Playback | None:
        """The playback of a state, while that is playing."""
        return self._animator._registry.optional_playback(self._ask(Engine.state_playback, state))

    def _define_clip(self, state: str, clip: Clip, channels: list[int], options: Mapping[str, object]) -> None:
        bank, index = clip._on_channels
        self._animator._with_bank(bank, Engine.define_clip_state, index, self._held_handle(), state, channels, options)

    def _channels_for(
        self, state: str, clip: Clip, channels: Mapping[str, Target] | None, options: Mapping[str, object]
    ) -> list[int]:
        if channels is not None:
            return self._animator._track_handles(clip, channels)
        if self._node is None:
            raise Error("a machine with no node needs channels= for a clip")
        bank, index = clip._on_channels
        self._animator._with_bank(bank, Engine.check_clip_state, index, self._held_handle(), state, options)
        handles = self._node._clip_channels(clip)
        self._animator._track_channels(clip, handles)
        return handles

    def _summary(self) -> str:
        return f"in {', '.join(map(repr, self.active)) or 'no state'}"
