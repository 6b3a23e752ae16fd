"""Small glTF and Lottie files made to order, and a check of how importers refuse."""

import base64
import json
import struct

import numpy as np
import pytest

import tweenlet as tl

COMPONENT_TYPES = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}


def refusal(path, **options):
    """The error, less the file's name, with which it must start."""
    with pytest.raises(tl.Error) as caught:
        tl.load(path, **options)
    name, _, message = str(caught.value).partition(": ")
    assert name == str(path)
    assert "\n" not in message
    return message


class Gltf:
    """One node and one animation."""

    def __init__(self):
        self.data = b""
        self.animation = {"channels": [], "samplers": []}
        self.root = {"asset": {"version": "2.0"}, "nodes": [{"name": "arm"}], "animations": [self.animation]}
        self.root |= {"accessors": [], "bufferViews": []}

    def add(self, kind, entry):
        self.root[kind].append(entry)
        return len(self.root[kind]) - 1

    def view(self, array, **fields):
        start, self.data = len(self.data), self.data + array.tobytes() + bytes(-array.nbytes % 4)
        return self.add("bufferViews", {"buffer": 0, "byteOffset": start, "byteLength": array.nbytes, **fields})

    def accessor(self, rows, dtype="float32", **fields):
        rows = np.array(rows, dtype)
        kind = "SCALAR" if rows.ndim == 1 else f"VEC{rows.shape[1]}"
        layout = {"bufferView": self.view(rows), "componentType": COMPONENT_TYPES[dtype], "count": len(rows)}
        return self.add("accessors", {**layout, "type": kind, **fields})

    def packed(self, text, dtype, width, filter="NONE", extension="EXT_meshopt_compression"):
        """An accessor of three elements, from meshopt data in base64."""
        stride = np.dtype(dtype).itemsize * width
        view = self.root["bufferViews"][self.view(np.frombuffer(base64.b64decode(text), "uint8"))]
        packing = {**view, "count": 3, "byteStride": stride, "mode": "ATTRIBUTES", "filter": filter}
        view.update(buffer=1, byteOffset=0, byteLength=3 * stride, extensions={extension: packing})
        layout = {"bufferView": len(self.root["bufferViews"]) - 1, "componentType": COMPONENT_TYPES[dtype], "count": 3}
        kind = f"VEC{width}" if width > 1 else "SCALAR"
        return self.add("accessors", {**layout, "type": kind, "normalized": dtype != "float32"})

    def channel(self, path, times, values, interpolation="LINEAR", **target):
        """Times and values are arrays, or the indices of accessors."""
        times, values = (each if isinstance(each, int) else self.accessor(each) for each in (times, values))
        sampler = len(self.animation["samplers"])
        self.animation["samplers"].append({"input": times, "output": values, "interpolation": interpolation})
        self.animation["channels"].append({"sampler": sampler, "target": {"path": path, **(target or {"node": 0})}})
        return self

    def document(self, uri=None):
        uri = uri or f"data:application/octet-stream;base64,{base64.b64encode(self.data).decode()}"
        return {**self.root, "buffers": [{"uri": uri, "byteLength": len(self.data)}]}

    def glb(self):
        text = json.dumps({**self.root, "buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


# By the encoder of meshoptimizer 1.3: for each extension's version of the codec, times, rotations and translations.
MESHOPT = {
    "EXT_meshopt_compression": (
        "oAAAAAE4AAAAfgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",
        "oAE8AAAAyI0BPAAAANksAQwAAABUAQwAAACCAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAP9/",
        "oAABPAAAAGQrAAE8AAAACgUBPAAAAEA/ATwAAAAvQAABPAAAAAoFATwAAAD//wE8AAAAPEwBCAAAAAE8AAAACgUAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAPQAGAD0AOD/9A==",
    ),
    "KHR_meshopt_compression": (
        "oeoAfgIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=",
        "of+qAMiNANksAABUAACCAAAAAAAAAAAAAAAAAAAAAAAAAAD/fwAA",
        "oe7v/gBkKwAKBQBAPwAvQAAKBQA9SwAA/QAKBwAAAAAAAAAAAAAAAPQAGAD0AOD/9AAAAQ==",
    ),
}


def packed_gltf(extension="EXT_meshopt_compression"):
    gltf, (times, rotations, translations) = Gltf(), MESHOPT[extension]
    gltf.root["extensionsRequired"] = [extension, "KHR_mesh_quantization"]
    times = gltf.packed(times, "float32", 1, "NONE", extension)
    gltf.channel("rotation", times, gltf.packed(rotations, "int16", 4, "QUATERNION", extension))
    return gltf.channel("translation", times, gltf.packed(translations, "float32", 3, "EXPONENTIAL", extension))


def keyed(*keyframes):
    return {"a": 1, "k": list(keyframes)}


def eased(x1, y1, x2, y2):
    return {"o": {"x": x1, "y": y1}, "i": {"x": x2, "y": y2}}


def layer(name="dot", *, fields=None, **transform):
    return {"ty": 4, "nm": name, "ks": transform, **(fields or {})}


def lottie(*layers, **fields):
    """Ten frames a second."""
    return {"v": "5.7.0", "fr": 10, "ip": 0, "op": 20, "layers": list(layers), **fields}
