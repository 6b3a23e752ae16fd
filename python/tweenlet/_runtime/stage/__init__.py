"""The stage and its parts."""

from .gauge import Gauge
from .machine import Machine
from .node import Node
from .scene import Scene
from .sprite import Sprite
from .stage import Stage
from .view import Change, Offset, View

__all__ = ["Change", "Gauge", "Machine", "Node", "Offset", "Scene", "Sprite", "Stage", "View"]
