"""Whether a glTF file can be read, by the version and the extensions that it declares."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from typing import Any

from ..place import Place

MESHOPT = ("EXT_meshopt_compression", "KHR_meshopt_compression")
POINTER = "KHR_animation_pointer"

_READ = (*MESHOPT, POINTER, "KHR_node_visibility", "KHR_node_selectability", "KHR_node_hoverability")
# These are about looks, sounds and notes, and change neither keys nor nodes.
_WITHOUT_MOTION = (
    "*_materials_*",
    "*_texture_*",
    "*_lights_*",
    "KHR_mesh_*",
    "EXT_mesh_*",
    "KHR_draco_mesh_compression",
    "KHR_gaussian_splatting*",
    "KHR_techniques_webgl",
    "KHR_audio*",
    "KHR_xmp*",
    "EXT_instance_features",
    "EXT_structural_metadata",
    "MSFT_audio_emitter",
    "MSFT_lod",
    "MSFT_packing_*",
)
_WITH_OWN_MOTION = ("EXT_property_animation", "KHR_interactivity", "KHR_physics_rigid_bodies", "VRMC_springBone")
_VERSION = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})")


def check_support(root: dict[str, Any], place: Place) -> None:
    asset = place.members(root.get("asset"), "asset")
    if (version := place.string(asset.get("version"), "asset.version")).partition(".")[0] != "2":
        raise place.mismatch(version, "asset.version", "2.0")
    least = place.string(asset.get("minVersion", "2.0"), "asset.minVersion")
    if not (match := _VERSION.fullmatch(least)) or (int(match[1]), int(match[2])) > (2, 0):
        raise place.mismatch(least, "asset.minVersion", "at most 2.0, which is the glTF that Tweenlet reads")

    used, required = (
        dict.fromkeys(place.string(name, f"a name in {field}") for name in place.items(root.get(field, []), field))
        for field in ("extensionsUsed", "extensionsRequired")
    )
    for name in required:
        if not any(fnmatchcase(name, known) for known in (*_READ, *_WITHOUT_MOTION, *_WITH_OWN_MOTION)):
            raise place.at("extension", name).error("the file requires it, and it is unknown; export without it")
    for name in _WITH_OWN_MOTION:
        if name in used or name in required:
            place.at("extension", name).lose("the motion that it makes is not imported")
