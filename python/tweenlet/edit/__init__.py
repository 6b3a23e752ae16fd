"""Editing, as the timeline editor does it. Nothing is changed in place, so undo is keeping the old clip or bank.

Some functions take a clip and return a new one. Their times are in the clip's own unit: seconds, or steps for a physics
clip. `move`, `copy` and `delete` select with:

- `at`: one time, or a `(start, end)` that includes both ends. By default, all times.
- `tracks`, `labels`, `cues`: a name or several. If any of these is given, only what they name is selected.

The others take a bank, and references to its parts, and return an `Edited`. They take `seconds` for both kinds of clip.
"""

from ._add import add_cue, add_keys, add_label, paste
from ._clipboard import copy_selection, paste_selection
from ._drag import drag, stretch
from ._handles import auto_handles, set_handle
from ._keys import insert_cue, insert_key, insert_label, offset_keys, set_keys
from ._naming import remove, set_name
from ._properties import set_properties
from ._refs import (
    ClipRef,
    CueRef,
    Edited,
    ImageRef,
    JumpRef,
    KeyRef,
    LabelRef,
    NodeRef,
    PrefabRef,
    TrackRef,
    find_node,
    select,
)
from ._rename import rename
from ._retime import retime
from ._selection import copy, delete, move
from ._structure import add_clip, add_image, add_node, add_prefab, duplicate, move_nodes, set_clip, set_node, set_prefab
from ._trim import trim

__all__ = [
    "ClipRef",
    "CueRef",
    "Edited",
    "ImageRef",
    "JumpRef",
    "KeyRef",
    "LabelRef",
    "NodeRef",
    "PrefabRef",
    "TrackRef",
    "add_clip",
    "add_cue",
    "add_image",
    "add_keys",
    "add_label",
    "add_node",
    "add_prefab",
    "auto_handles",
    "copy",
    "copy_selection",
    "delete",
    "drag",
    "duplicate",
    "find_node",
    "insert_cue",
    "insert_key",
    "insert_label",
    "move",
    "move_nodes",
    "offset_keys",
    "paste",
    "paste_selection",
    "remove",
    "rename",
    "retime",
    "select",
    "set_clip",
    "set_handle",
    "set_keys",
    "set_name",
    "set_node",
    "set_prefab",
    "set_properties",
    "stretch",
    "trim",
]
