"""What the server tells the page. `tests/editor/typescript.py` makes the page's types from these.

Times are in seconds, also for physics clips.
"""

from __future__ import annotations

from typing import Literal, NewType, TypedDict

from tweenlet._model.keys import Scalar, ValueKind
from tweenlet.edit._properties import ClipKind
from tweenlet.edit._refs import ClipRef, Item, NodeRef, PrefabRef

# 32-bit floats in base 64.
Floats = NewType("Floats", str)
# As `DrawnPose` in draw.js.
Pose = tuple[list[float], list[float], float, int, str, str, list[float] | None]
Plain = float | bool | str | None


class Settings(TypedDict):
    """Those of the view. They are in no file, and undo leaves them alone."""

    record: bool
    kind: ClipKind
    snap: bool
    ripple: bool
    ghosts: bool
    paths: bool
    speeds: bool
    interruptions: bool
    graphs: list[str]
    rate: float
    loop: tuple[float, float] | None
    device: bool
    width: int
    height: int
    fps: int


class Easing(TypedDict):
    name: str
    shares: Floats


class FileView(TypedDict):
    name: str
    path: str
    origin: str | None
    is_saved: bool


class ImageView(TypedDict):
    name: str
    url: str | None
    frame: list[int]
    offset: list[int]
    size: list[int]
    is_listed: bool


class ClipEntry(TypedDict):
    name: str
    kind: ClipKind


class ProjectView(TypedDict):
    files: list[FileView]
    prefabs: list[str]
    clips: list[ClipEntry]
    subject: PrefabRef | ClipRef | None
    undo: str | None
    redo: str | None


class Cost(TypedDict):
    scalar: Scalar
    bank: int | None
    ram: int | None
    problem: str | None


class TreeRow(TypedDict):
    node: NodeRef
    name: str
    icon: Literal["group", "rectangle", "picture", "reference"]
    clip: str | None
    children: int
    is_selected: bool


class Mark(TypedDict):
    ref: Item
    name: str
    time: float


class Strip(TypedDict):
    """A clip in the timeline."""

    clip: str
    title: str
    kind: ClipKind
    end: float
    marks: list[Mark]
    rows: list[str]


class Curve(TypedDict):
    """Its values have a number for each component at each time."""

    times: Floats
    values: Floats


class Extra(TypedDict):
    """What only some physics keys have."""

    index: int
    jump: float | None
    shift: float
    action: str | None
    stops: bool


class Handle(TypedDict):
    index: int
    component: int
    side: Literal["leave", "arrive"]
    time: float
    value: float


class Row(TypedDict):
    """A track. The value of a bool or a text is a place in `levels`."""

    clip: str
    track: str
    kind: ValueKind
    width: int
    levels: list[str]
    times: list[float]
    values: Floats
    hows: list[str]
    extras: list[Extra]
    dimmed: list[int]
    curves: list[Curve]
    faint: list[Curve]
    handles: list[Handle]


class Fan(TypedDict):
    """Where a track goes after a goto from each frame of a loop. The first of the curves strays furthest."""

    curves: list[Curve]
    low: float
    high: float


class Head(TypedDict):
    """Where a track is."""

    time: float
    values: list[Plain]
    arrived: int | None


class Shape(TypedDict):
    pose: Pose
    node: NodeRef | None


class Frame(TypedDict):
    """A selected node, as its keys at the marker would have it."""

    node: NodeRef
    matrix: list[float]
    parent: list[float]
    box: list[float] | None
    values: dict[str, float]
    path: Floats | None


class Ghost(TypedDict):
    frames: int
    poses: list[Pose]


class SceneView(TypedDict):
    shapes: list[Shape]
    frames: list[Frame]
    ghosts: list[Ghost]
    # The places that a clip's boxes get to, if it is shown by itself.
    reach: list[tuple[float, float]]
    background: str | None
    problem: str | None


class Transport(TypedDict):
    marker: float
    is_playing: bool
    is_pending: bool


class Call(TypedDict):
    intent: str
    arguments: dict[str, object]


class Field(TypedDict):
    """A control of a panel. A change sends its call, with the new `value`. Its own is None if the selection differs in it."""

    id: str
    label: str
    kind: Literal["number", "text", "switch", "choice", "color", "easing", "slider", "button", "note"]
    value: Plain
    call: Call | None
    options: list[str]
    step: float
    blank: str | None
    hint: str
    is_half: bool
    properties: list[str]
    diamond: Literal["none", "track", "key"] | None


class Group(TypedDict):
    title: str
    is_folded: bool
    fields: list[Field]


class Choice(TypedDict):
    label: str
    call: Call


class Question(TypedDict):
    title: str
    text: str
    choices: list[Choice]


class Notice(TypedDict):
    text: str
    is_error: bool


class Download(TypedDict):
    name: str
    data: str


class FindingView(TypedDict):
    rule: str
    clip: str
    track: str
    time: float
    message: str


class View(TypedDict):
    """All that the page shows."""

    easings: list[Easing]
    settings: Settings
    project: ProjectView
    images: list[ImageView]
    cost: Cost
    tree: list[TreeRow]
    strips: list[Strip]
    labels: list[str]
    fans: dict[str, Fan]
    items: list[Item]
    heads: dict[str, Head]
    scene: SceneView
    transport: Transport
    node_panel: list[Group]
    key_panel: list[Group]
    question: Question | None
    revision: int


class Reply(TypedDict):
    """It has only the members of the view, and the rows, that differ from those last sent."""

    view: dict[str, object]
    rows: dict[str, Row]
    notice: Notice | None
    downloads: list[Download]
    reveals: bool
