"""What `Bank.save` and the like need of the pipeline, which is built on the model and so cannot be imported by it."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol

from .keys import Scalar

if TYPE_CHECKING:
    from .bank import Bank
    from .clips import Clip, PhysicsClip


class Writers(Protocol):
    def save(self, bank: Bank, path: Path, scalar: Scalar | None) -> None: ...

    def timeline(self, clip: PhysicsClip, dialect: Literal["legacy", "current"]) -> dict[str, Any]: ...

    def csv_lines(
        self,
        clip: Clip,
        *,
        fps: float,
        frames: int | None,
        scalar: Scalar | None,
        seed: int,
        gotos: Iterable[tuple[int, str]],
    ) -> Iterable[str]: ...


# The package's `__init__` sets this, and Python runs that before any of its modules can be used.
installed: Writers
