"""Editing clips, as a timeline editor would. Each function returns a new clip, so undo is keeping the old one.

Times are in the clip's own unit: seconds, or steps for a physics clip. `move`, `copy` and `delete` select with:

- `at`: one time, or a `(start, end)` that includes both ends. By default, all times.
- `tracks`, `labels`, `cues`: a name or several. If any of these is given, only what they name is selected.
"""

from ._add import add_cue, add_keys, add_label, paste
from ._rename import rename
from ._retime import retime
from ._selection import copy, delete, move
from ._trim import trim

__all__ = ["add_cue", "add_keys", "add_label", "copy", "delete", "move", "paste", "rename", "retime", "trim"]
