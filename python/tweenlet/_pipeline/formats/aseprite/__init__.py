"""Aseprite: its own files, and the sheets that it exports."""

from .export import EXPORT, sprite_name
from .file import FILE, is_sprite

__all__ = ["EXPORT", "FILE", "is_sprite", "sprite_name"]
