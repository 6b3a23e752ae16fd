"""Small Aseprite files, atlases and animated pictures made to order, and ways to see what an import made of them."""

import io
import struct
import zlib

import numpy as np
import PIL.Image

import tweenlet as tl

CLEAR, RED, GREEN, BLUE = (0, 0, 0, 0), (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def chunk(kind, layout, *fields, rest=b""):
    body = struct.pack(f"<{layout}", *fields) + rest
    return struct.pack("<IH", len(body) + 6, kind) + body


def text(name):
    return struct.pack("<H", len(name.encode())) + name.encode()


def ase_layer(name="layer", *, flags=1, kind=0, level=0, mode=0, opacity=255):
    return chunk(0x2004, "HHH4xHB3x", flags, kind, level, mode, opacity, rest=text(name) + bytes(4 * (kind == 2)))


def cel(pixels, layer=0, *, x=0, y=0, opacity=255, z=0, is_raw=False):
    pixels = np.array(pixels, np.uint8)
    data = pixels.tobytes() if is_raw else zlib.compress(pixels.tobytes())
    return chunk(0x2005, "HhhBHh5xHH", layer, x, y, opacity, 2 * (not is_raw), z, *pixels.shape[1::-1], rest=data)


def link(frame, layer=0, *, x=0):
    return chunk(0x2005, "HhhBHh5xH", layer, x, 0, 255, 1, 0, frame)


def tilemap(words, layer=0, *, x=0, y=0):
    words, masks = np.array(words, "<u4"), (FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL)
    fields = layer, x, y, 255, 3, 0, *words.shape[::-1], 32, *masks
    return chunk(0x2005, "HhhBHh5xHHHIIII10x", *fields, rest=zlib.compress(words.tobytes()))


def tileset(tiles, flags=6):
    tiles = np.array(tiles, np.uint8)
    data = zlib.compress(tiles.tobytes())
    rest = text("tiles") + struct.pack("<I", len(data)) + data
    return chunk(0x2023, "IIIHH16x", 0, flags, len(tiles), tiles.shape[2], tiles.shape[1], rest=rest)


def palette(*colors, first=0):
    entries = b"".join(struct.pack("<H4B", 1, *color) + text("named") for color in colors)
    return chunk(0x2019, "III8x", first + len(colors), first, first + len(colors) - 1, rest=entries)


def ase_tags(*tags):
    """Each is a name, the first and last frames, a direction and a repeat count."""
    return chunk(
        0x2018, "H8x", len(tags), rest=b"".join(struct.pack("<HHBH10x", *tag[1:]) + text(tag[0]) for tag in tags)
    )


def aseprite(*frames, size=(2, 2), bits=32, flags=1, clear=0, times=None):
    """Each frame is a list of chunks."""
    body = b"".join(
        struct.pack("<IHHH2xI", 16 + sum(map(len, chunks)), 0xF1FA, min(len(chunks), 0xFFFF), time, len(chunks))
        + b"".join(chunks)
        for chunks, time in zip(frames, times or [100] * len(frames), strict=True)
    )
    fields = 128 + len(body), 0xA5E0, len(frames), *size, bits, flags, 70, clear, 0, 1, 1
    return struct.pack("<IHHHHHIH8xB3xHBB92x", *fields) + body


def atlas_frame(x, y=0, w=2, h=2, **members):
    return {"frame": {"x": x, "y": y, "w": w, "h": h}, **members}


def atlas(frames, animations=None, **meta):
    listed = {} if animations is None else {"animations": animations}
    return {"frames": frames, **listed, "meta": {"image": "atlas.png", "scale": "1", **meta}}


def encoded(kind, *frames, **options):
    """A picture with these frames of RGBA rows, as Pillow writes it."""
    first, *rest = (PIL.Image.fromarray(np.array(frame, np.uint8)) for frame in frames)
    first.save(file := io.BytesIO(), kind, **({"save_all": True, "append_images": rest} if rest else {}), **options)
    return file.getvalue()


def gif(*frames, size=(2, 1), loop=None):
    """Each frame is one pixel: its x, its colour of black, red, green and blue, its delay and its disposal."""
    data = b"GIF89a" + struct.pack("<HHBBB", *size, 0x81, 0, 0) + bytes([0, 0, 0, *RED[:3], *GREEN[:3], *BLUE[:3]])
    data += b"" if loop is None else b"!\xff\x0bNETSCAPE2.0" + struct.pack("<BBHB", 3, 1, loop, 0)
    return data + b"".join(
        b"!\xf9\x04" + struct.pack("<BHH", disposal << 2, delay, 0)
        + b"," + struct.pack("<HHHHB", x, 0, 1, 1, 0) + b"\2\2" + struct.pack("<HB", 4 | color << 3 | 5 << 6, 0)
        for x, color, delay, disposal in frames
    ) + b";"  # fmt: skip


def apng(*frames, width=2, plays=0, still=None):
    """Each frame is its x, one row of RGBA pixels, its disposal and its blending, and lasts a 30th of a second."""
    chunks = [(b"IHDR", struct.pack(">IIBB3x", width, 1, 8, 6)), (b"acTL", struct.pack(">II", len(frames), plays))]
    chunks += [(b"IDAT", zlib.compress(b"\0" + bytes(np.ravel(still).tolist())))] if still else []
    numbers = iter(range(1 << 20))
    for index, (x, row, disposal, blending) in enumerate(frames):
        chunks.append((b"fcTL", struct.pack(">5I2H2B", next(numbers), len(row), 1, x, 0, 1, 30, disposal, blending)))
        data = zlib.compress(b"\0" + bytes(np.ravel(row).tolist()))
        chunks.append((b"fdAT", struct.pack(">I", next(numbers)) + data) if index or still else (b"IDAT", data))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in [*chunks, (b"IEND", b"")]
    )


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def drawn(bank, folder):
    """Each image's rows of RGBA pixels, as an engine would cut them from the sheets that saving writes into `folder`."""
    bank.save(folder / "drawn.twl")
    pictures = []
    for image in bank.images:
        (x, y, width, height), whole = image.frame, PIL.Image.new("RGBA", image.size)
        with PIL.Image.open(folder / image.sheet) as sheet:
            whole.paste(sheet.convert("RGBA").crop((x, y, x + width, y + height)), image.offset)
        pictures.append([[tuple(pixel) if pixel[3] else CLEAR for pixel in row] for row in np.array(whole).tolist()])
    return pictures


def order(clip):
    """The last part of the name of each image that a clip shows, with `-` for none."""
    return " ".join("-" if key.value == "EMPTY" else key.value.rpartition("/")[2] for key in clip.tracks[0].keys)


def orders(bank):
    return {clip.name: order(clip) for clip in bank.clips}


def lost(bank):
    """What `check` says that the import could not keep."""
    return [finding.message for finding in tl.check(bank) if finding.rule == "lost-motion"]


def frame(index, duration=100, **members):
    return {"frame": {"x": 8 * index, "y": 0, "w": 8, "h": 6}, "duration": duration, **members}


def sheet(*tags, frames=None, **meta):
    frames = [frame(index) for index in range(4)] if frames is None else frames
    return {"frames": frames, "meta": {"image": "C:\\art\\hero.png", "frameTags": tags, **meta}}


def tag(**members):
    return {"name": "run", "from": 0, "to": 3, **members}


def export(names, tags=(), *, times=None, ending=".aseprite", **meta):
    """Each tag is its name and its first and last frames."""
    names = names.split(",")
    frames = [frame(index, (times or [100] * 99)[index], filename=name + ending) for index, name in enumerate(names)]
    return sheet(*({"name": name, "from": first, "to": last} for name, first, last in tags), frames=frames, **meta)


def layers(*names):
    return [{"name": name, "opacity": 255} for name in names]
