"""A glTF file's container, buffers and accessors."""

from __future__ import annotations

import struct
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tweenlet._model.files import MAX_FILE_BYTES, read_bytes
from tweenlet._native import Error, decode_meshopt

from ..parsing import parse_json
from ..place import Place
from ..source import Source
from . import uris
from .support import MESHOPT, check_support

GLB_MAGIC = b"glTF"

_INDEX_TYPES = {5121: "u1", 5123: "<u2", 5125: "<u4"}
_COMPONENT_TYPES = {5120: "i1", 5122: "<i2", 5126: "<f4", **_INDEX_TYPES}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}


@dataclass(frozen=True)
class Accessor:
    """An array of `count` rows of `width` numbers, which has not been read yet."""

    fields: dict[str, Any]
    place: Place
    count: int
    width: int


class Document:
    """Reads only the buffers that are asked for."""

    def __init__(self, source: Source, *, allow_outside: bool) -> None:
        self.place = source.place
        self._folder, self._allow_outside = source.path.parent, allow_outside
        self._binary_chunk: bytes | None
        text, self._binary_chunk = _split_glb(source) if source.data.startswith(GLB_MAGIC) else (None, None)
        self.root = self.place.members(source.json if text is None else parse_json(text, source.path), "the root")
        self._buffers: dict[str, bytes] = {}
        self._contents: dict[str, bytes] = {}
        self._decoded: dict[str, bytes] = {}
        self._decoded_size = 0
        check_support(self.root, self.place)

    def entry(self, kind: str, index: object, referrer: Place) -> tuple[dict[str, Any], Place]:
        """The node, accessor or whatever of that index, and its place."""
        return entry(self.root, self.place, kind, index, referrer)

    def accessor(self, index: object, referrer: Place) -> Accessor:
        fields, place = self.entry("accessor", index, referrer)
        if (kind := place.string(fields.get("type"), "type")) not in _WIDTHS:
            raise place.mismatch(kind, "type", f"one of {', '.join(_WIDTHS)}")
        return Accessor(fields, place, _size(fields, "count", place, least=1), _WIDTHS[kind])

    def read(self, accessor: Accessor) -> NDArray[np.float64]:
        fields, place, shape = accessor.fields, accessor.place, (accessor.count, accessor.width)
        dtype = _dtype(fields, _COMPONENT_TYPES, place)
        rows = self._rows(fields, place, dtype, shape).copy() if "bufferView" in fields else np.zeros(shape, dtype)
        if "sparse" in fields:
            self._substitute(rows, place.members(fields["sparse"], "sparse"), place.within("sparse"))
        if (faulty := np.flatnonzero(~np.isfinite(rows).all(axis=1))).size:
            raise place.error(f"element {faulty[0]} is not a finite number")
        if place.truth(fields.get("normalized", False), "normalized") and dtype.kind != "f":
            return np.maximum(rows / float(np.iinfo(dtype).max), -1.0)
        return rows.astype(np.float64)

    def _substitute(self, rows: NDArray[Any], sparse: dict[str, Any], place: Place) -> None:
        if (count := _size(sparse, "count", place, least=1)) > len(rows):
            raise place.error(f"count is {count}, but the accessor has only {len(rows)} elements")
        indices, values = (place.members(sparse.get(part), part) for part in ("indices", "values"))
        chosen = self._rows(indices, place, _dtype(indices, _INDEX_TYPES, place), (count, 1))[:, 0]
        if chosen.max() >= len(rows):
            raise place.error(f"there is no element {chosen.max()}: the accessor has {len(rows)}")
        rows[chosen] = self._rows(values, place, rows.dtype, (count, rows.shape[1]))

    def _rows(self, fields: dict[str, Any], place: Place, dtype: np.dtype[Any], shape: tuple[int, int]) -> NDArray[Any]:
        view, view_place = self.entry("bufferView", fields.get("bufferView"), place)
        data = self._view_bytes(view, view_place)
        row_size = dtype.itemsize * shape[1]
        stride = _size(view, "byteStride", view_place, default=0) or row_size
        if stride < row_size:
            raise view_place.error(f"byteStride is {stride}, but an element takes {row_size} bytes")
        offset = _size(fields, "byteOffset", place, default=0)
        if (end := offset + stride * (shape[0] - 1) + row_size) > len(data):
            raise place.error(f"the data ends at byte {end}, but its bufferView has only {len(data)}")
        return np.ndarray(shape, dtype, data, offset, (stride, dtype.itemsize))

    def _view_bytes(self, view: dict[str, Any], place: Place) -> memoryview:
        extensions = place.members(view.get("extensions", {}), "extensions")
        if not (name := next((each for each in MESHOPT if each in extensions), None)):
            return self._stored_bytes(view, place)
        if place.text not in self._decoded:
            self._decoded[place.text] = self._decode(place.members(extensions[name], name), view, place.within(name))
        return memoryview(self._decoded[place.text])

    def _decode(self, fields: dict[str, Any], view: dict[str, Any], place: Place) -> bytes:
        count, stride = (_size(fields, name, place, least=1) for name in ("count", "byteStride"))
        mode, filter = place.string(fields.get("mode"), "mode"), place.string(fields.get("filter", "NONE"), "filter")
        self._decoded_size += count * stride
        if self._decoded_size > MAX_FILE_BYTES:
            raise place.error(f"the file's keys unpack to more than {MAX_FILE_BYTES >> 20} MiB")
        if count * stride != (length := _size(view, "byteLength", place)):
            raise place.error(f"{count} elements of {stride} bytes do not make the bufferView's {length}")
        data = bytes(self._stored_bytes(fields, place))
        try:
            return decode_meshopt(data, count, stride, mode, filter)
        except Error as cause:
            raise place.error(f"the data cannot be unpacked: {cause}") from None

    def _stored_bytes(self, view: dict[str, Any], place: Place) -> memoryview:
        buffer, buffer_place = self.entry("buffer", view.get("buffer"), place)
        data = self._buffer_bytes(buffer, buffer_place)
        start = _size(view, "byteOffset", place, default=0)
        if (end := start + _size(view, "byteLength", place)) > len(data):
            raise place.error(f"the data ends at byte {end}, but its buffer has only {len(data)}")
        return memoryview(data)[start:end]

    def _buffer_bytes(self, buffer: dict[str, Any], place: Place) -> bytes:
        if place.text not in self._buffers:
            is_chunk = "uri" not in buffer and buffer is self.root["buffers"][0] and self._binary_chunk
            self._buffers[place.text] = is_chunk or self._fetch(place.string(buffer.get("uri"), "uri"), place)
        return self._buffers[place.text]

    def _fetch(self, uri: str, place: Place) -> bytes:
        if uris.is_data(uri):
            return uris.data_in(uri, place)
        path = uris.locate(uri, self._folder, place, allow_outside=self._allow_outside)
        if str(path) not in self._contents:
            try:
                self._contents[str(path)] = read_bytes(path)
            except Error as cause:
                raise place.error(str(cause)) from None
        return self._contents[str(path)]


def entry(
    owner: dict[str, Any], owner_place: Place, kind: str, index: object, referrer: Place
) -> tuple[dict[str, Any], Place]:
    """What `referrer` refers to by its index in one of `owner`'s lists, and the place of that."""
    plural = "meshes" if kind == "mesh" else f"{kind}s"
    entries, number = owner_place.items(owner.get(plural, []), plural), referrer.whole(index, f"the {kind}")
    if not 0 <= number < len(entries):
        raise referrer.error(f"there is no {kind} {number:.15g}")
    return owner_place.members(entries[number], f"{kind} {number}"), owner_place.at(kind, number)


def _split_glb(source: Source) -> tuple[bytes, bytes | None]:
    """The JSON chunk and the binary one."""
    data, place = source.data, source.place
    version, length = struct.unpack_from("<II", data, 4) if len(data) >= 12 else (2, 12)
    if version != 2:
        raise place.error(f"byte 4: the GLB version must be 2, got {version}")
    if length > len(data):
        raise place.error(f"the file is cut short: it has {len(data)} bytes of {length}")
    chunks: dict[bytes, bytes] = {}
    start = 12
    # Any chunk after the first two belongs to an extension.
    for _ in range(2):
        if start + 8 <= length:
            size, kind = struct.unpack_from("<I4s", data, start)
            if start + 8 + size > length:
                raise place.error(f"byte {start}: a chunk of {size} bytes runs past the end of the file")
            chunks.setdefault(kind, data[start + 8 : start + 8 + size])
            start += 8 + size
    if b"JSON" not in chunks:
        raise place.error("byte 12: the JSON chunk is missing")
    return chunks[b"JSON"].rstrip(b"\0"), chunks.get(b"BIN\0")


def _size(fields: dict[str, Any], name: str, place: Place, *, least: int = 0, default: float | None = None) -> int:
    size = place.whole(fields.get(name, None if default is None else float(default)), name)
    if not least <= size < 1 << 32:
        raise place.mismatch(fields[name], name, f"from {least} to 2^32")
    return size


def _dtype(fields: dict[str, Any], types: dict[int, str], place: Place) -> np.dtype[Any]:
    code = place.whole(fields.get("componentType"), "componentType")
    if code not in types:
        raise place.mismatch(fields["componentType"], "componentType", f"one of {', '.join(map(str, sorted(types)))}")
    return np.dtype(types[code])
