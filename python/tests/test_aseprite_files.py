"""`.aseprite` files: their pixels, and their tags."""

import numpy as np
import pytest
from documents import refusal
from sprite_files import (
    BLUE,
    CLEAR,
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    GREEN,
    RED,
    ase_layer,
    ase_tags,
    aseprite,
    cel,
    chunk,
    drawn,
    link,
    lost,
    order,
    orders,
    palette,
    put,
    sheet,
    tag,
    text,
    tilemap,
    tileset,
)
from support import SAMPLES, needs_samples, write

import tweenlet as tl

FORWARD, REVERSE, PING_PONG, PING_PONG_REVERSE = range(4)


@pytest.fixture
def load(tmp_path):
    return lambda data, **options: tl.load(put(tmp_path / "hero.aseprite", data), **options)


@pytest.fixture
def draw(load, tmp_path):
    return lambda *frames, **header: drawn(load(aseprite(*frames, **header)), tmp_path)


def test_frames_keep_their_times_and_the_sprites_size(load):
    bank = load(aseprite([ase_layer(), cel([[RED]], x=2, y=1)], [], [], size=(4, 3), times=[50, 0, 250]))
    assert [(image.name, image.size) for image in bank.images] == [(f"hero/{index}", (4, 3)) for index in range(3)]
    assert (bank.images[0].frame[2:], bank.images[0].offset, bank.images[0].sheet) == ((1, 1), (2, 1), "hero.sheet.png")
    clip = bank.clip("hero/default")
    # A frame with no time has the header's.
    assert ([key.time for key in clip.tracks[0].keys], clip.duration) == ([0, 0.05, 0.12], 0.37)
    assert (clip.loops, bank.warnings) == (True, [])


def test_cels_are_placed_cut_and_linked(draw):
    art = [[RED, GREEN], [BLUE, CLEAR]]
    frames = [ase_layer(), cel(art)], [cel(art, x=-1, y=1, is_raw=True)], [link(0, x=1)], [cel(art, x=9)]
    assert draw(*frames) == [art, [[CLEAR] * 2, [GREEN, CLEAR]], [[CLEAR, RED], [CLEAR, BLUE]], [[CLEAR] * 2] * 2]


def test_hidden_layers_their_children_and_references_are_not_drawn(draw):
    layers = [ase_layer(), ase_layer(flags=0), ase_layer(flags=65), ase_layer(kind=1, flags=0), ase_layer(level=1)]
    layers += [ase_layer(kind=1), ase_layer(level=1)]
    cels = [cel([[RED]]), *(cel([[BLUE]], index) for index in (1, 2, 4)), cel([[GREEN]], 6, x=1)]
    assert draw(layers + cels, size=(2, 1)) == [[[RED, GREEN]]]


@pytest.mark.parametrize(
    ("z", "top"), [((0, 0, 0), BLUE), ((2, 0, 0), RED), ((1, 0, 0), BLUE), ((0, 0, -1), GREEN), ((1, 0, -2), RED)]
)
def test_a_z_index_moves_a_cel_among_the_layers(draw, z, top):
    cels = [cel([[color]], index, z=z[index]) for index, color in enumerate((RED, GREEN, BLUE))]
    assert draw([ase_layer()] * 3 + cels, size=(1, 1)) == [[[top]]]


def test_opacities_multiply_if_the_header_vouches_for_the_layers(draw):
    frame = [ase_layer(opacity=102), cel([[RED]], opacity=85)]
    assert [draw(frame, size=(1, 1), flags=flags)[0][0][0] for flags in (1, 0)] == [(255, 0, 0, 34), (255, 0, 0, 85)]


def test_a_composed_group_fades_as_one(draw):
    frame = [ase_layer(kind=1, opacity=51), ase_layer(level=1), ase_layer(level=1), cel([[RED]], 1), cel([[BLUE]], 2)]
    assert [draw(frame, size=(1, 1), flags=flags)[0][0][0] for flags in (3, 1)] == [(0, 0, 255, 51), BLUE]


def test_greys_have_an_alpha(draw):
    assert draw([ase_layer(), cel([[(9, 255), (200, 7)]])], size=(2, 1), bits=16) == [
        [[(9, 9, 9, 255), (200, 200, 200, 7)]]
    ]


def test_indexed_pixels_follow_each_frames_palette(draw):
    frames = [palette(RED, GREEN, BLUE), ase_layer(), cel([[0, 1, 2]])], [palette(GREEN, first=2), link(0)]
    assert draw(*frames, size=(3, 1), bits=8, clear=1) == [[[RED, CLEAR, BLUE]], [[RED, CLEAR, GREEN]]]


@pytest.mark.parametrize(("kind", "full"), [(0x4, 255), (0x11, 63)])
def test_the_clear_index_is_a_colour_in_a_background(draw, kind, full):
    old = chunk(kind, "H8B", 1, 0, 2, full, 0, 0, 0, 0, full)
    assert draw([old, ase_layer(flags=9), cel([[0, 1]])], size=(2, 1), bits=8) == [[[RED, BLUE]]]


A, B, C, D = RED, GREEN, BLUE, (9, 9, 9, 255)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        (1, [[A, B], [C, D]]),
        (1 | FLIP_X, [[B, A], [D, C]]),
        (1 | FLIP_Y, [[C, D], [A, B]]),
        (1 | FLIP_DIAGONAL, [[A, C], [B, D]]),
        (1 | FLIP_DIAGONAL | FLIP_X, [[C, A], [D, B]]),
        (0, [[CLEAR] * 2] * 2),
        (7, [[CLEAR] * 2] * 2),
    ],
)
def test_tiles_are_flipped(draw, word, expected):
    assert draw([tileset([[[D] * 2] * 2, [[A, B], [C, D]]]), ase_layer(kind=2), tilemap([[word]])]) == [expected]


def test_a_tilemap_may_reach_beyond_the_sprite(draw):
    tiles = tileset([[[CLEAR] * 2], [[A, B]], [[C, D]]])
    assert draw([tiles, ase_layer(kind=2), tilemap([[0] * 4, [0, 1, 2, 1], [0, 2, 0, 1]], x=-3, y=-1)]) == [
        [[B, C], [D, CLEAR]]
    ]


def luminosity(color):
    return np.dot(color, (0.3, 0.59, 0.11))


def with_luminosity(color, wanted):
    color = color + wanted - luminosity(color)
    if color.min() < 0:
        color = wanted + (color - wanted) * wanted / (wanted - color.min())
    return wanted + (color - wanted) * (1 - wanted) / (color.max() - wanted) if color.max() > 1 else color


def with_saturation(color, model):
    return (color - color.min()) / np.ptp(color) * np.ptp(model)


def hard_light(b, s):
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def soft_light(b, s):
    d = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, b**0.5)
    return np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (d - b))


# As the W3C's Compositing and Blending gives them, and then addition, subtraction and division.
FORMULAS = [
    lambda b, s: s,
    lambda b, s: b * s,
    lambda b, s: b + s - b * s,
    lambda b, s: hard_light(s, b),
    np.minimum,
    np.maximum,
    lambda b, s: b / (1 - s),
    lambda b, s: 1 - (1 - b) / s,
    hard_light,
    soft_light,
    lambda b, s: abs(b - s),
    lambda b, s: b + s - 2 * b * s,
    lambda b, s: with_luminosity(with_saturation(s, b), luminosity(b)),
    lambda b, s: with_luminosity(with_saturation(b, s), luminosity(b)),
    lambda b, s: with_luminosity(s, luminosity(b)),
    lambda b, s: with_luminosity(b, luminosity(s)),
    lambda b, s: b + s,
    lambda b, s: b - s,
    lambda b, s: b / s,
]


@pytest.mark.parametrize("mode", range(19))
def test_blend_modes_follow_their_formulas(draw, mode):
    back, front = np.random.default_rng(mode).integers(1, 255, (2, 200, 4))
    back[:150, 3], back[150:, 3], front[:50, 3] = 255, 0, 255
    ((got,),) = draw([ase_layer(), ase_layer(mode=mode), cel([back]), cel([front], 1)], size=(200, 1))
    for b, s, pixel in zip(back[:150] / 255, front / 255, got, strict=False):
        expected = b[:3] + (np.clip(FORMULAS[mode](b[:3], s[:3]), 0, 1) - b[:3]) * s[3]
        assert pixel == pytest.approx([*expected * 255, 255], abs=2)
    assert got[150:] == list(map(tuple, front[150:].tolist()))


def test_translucent_pixels_lie_over_each_other(draw):
    frame = [ase_layer(), ase_layer(), cel([[(255, 0, 0, 102)]]), cel([[(0, 0, 255, 153)]], 1)]
    assert draw(frame, size=(1, 1))[0][0][0] == pytest.approx(
        (255 * 0.16 / 0.76, 0, 255 * 0.6 / 0.76, 255 * 0.76), abs=1
    )


@pytest.mark.parametrize(
    ("outer", "inner", "expected"),
    [
        ((0, 4, FORWARD, 0), [(1, 2, FORWARD, 2)], "0 1 2 1 2 3 4"),
        ((0, 4, REVERSE, 1), [(1, 2, FORWARD, 2)], "4 3 2 1 2 1 0"),
        ((1, 4, FORWARD, 2), [(1, 3, REVERSE, 2)], "3 2 1 3 2 1 4 3 2 1 3 2 1 4"),
        ((0, 4, FORWARD, 1), [(1, 3, PING_PONG, 3)], "0 1 2 3 2 1 2 3 4"),
        ((0, 4, PING_PONG, 2), [(1, 3, PING_PONG_REVERSE, 3)], "0 3 2 1 2 3 2 1 4 1 2 3 2 1 2 3 0"),
        ((0, 4, PING_PONG, 0), [(1, 2, FORWARD, 2)], "0 1 2 1 2 3 4 3 2 1 2 1"),
        ((0, 4, FORWARD, 0), [(1, 3, FORWARD, 2), (2, 2, FORWARD, 2)], "0 1 2 2 3 1 2 2 3 4"),
        ((0, 4, FORWARD, 0), [(1, 3, FORWARD, 2), (2, 4, FORWARD, 2)], "0 1 2 3 1 2 3 2 3 4 2 3 4"),
        ((0, 2, FORWARD, 0), [(0, 2, REVERSE, 2), (2, 3, FORWARD, 2)], "0 1 2"),
        ((0, 3, FORWARD, 0), [(1, 2, REVERSE, 0)], "0 1 2 3"),
    ],
)
def test_a_tag_obeys_the_counted_tags_inside_it(load, outer, inner, expected):
    tags = ase_tags(("outer", *outer), *((f"inner{index}", *each) for index, each in enumerate(inner)))
    clip = load(aseprite([tags], [], [], [], [])).clip("outer")
    assert (order(clip), clip.loops) == (expected, not outer[3])


def test_inner_tags_with_no_count_are_obeyed_on_request(load):
    data = aseprite(
        [ase_tags(("all", 0, 4, FORWARD, 0), ("a", 0, 1, REVERSE, 0), ("b", 2, 3, PING_PONG, 0))], [], [], [], []
    )
    assert order(load(data, play_subtags=True).clip("all")) == "1 0 2 3 2 4"


def test_what_is_not_kept_is_named(load):
    tags = ase_tags(("a", 0, 5, FORWARD, 0), ("b", 7, 8, FORWARD, 0))
    extras = [chunk(0x2020, "I", 1, rest=text("hit")), chunk(0x2022, "III", 2, 0, 0), chunk(0x7777, "I", 0)]
    bank = load(aseprite([tags, ase_layer("glow", mode=99), cel([[RED]]), *extras], []))
    assert orders(bank) == {"hero/a": "0 1"}
    for warning, part in zip(bank.warnings, ["cut short", "left out", "user data", "slices", "mode 99"], strict=True):
        assert part in warning
    assert len(lost(bank)) == 2


WHOLE = aseprite([ase_layer("skin"), cel([[RED, GREEN]])])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"ASEF" + bytes(200), "not an Aseprite file"),
        (WHOLE[:-1], "frame 0: the file is damaged, or cut short"),
        (WHOLE[:-14] + bytes(14), 'layer "skin": frame 0: its .*pixels are'),
        (aseprite(), "no frames"),
        (aseprite([], bits=24), "8, 16 or 32 bits, got 24"),
        (aseprite([cel([[RED]])]), "a cel is in layer 0, but the sprite has 0 layers"),
        (aseprite([ase_layer(level=1)]), "its group is missing"),
        (aseprite([ase_layer("map", kind=2), tilemap([[1]])]), 'layer "map": its tileset is not in the file'),
        (aseprite([], size=(9000, 9000)), "9,000 by 9,000 pixels, and the limit is"),
        (aseprite(*[[]] * 9, size=(8000, 8000)), "more than 500,000,000 pixels in its frames"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_faulty_file_is_refused(load, data, message):
    with pytest.raises(tl.Error, match=f"hero.aseprite: .*{message}"):
        load(data)


def test_a_folders_sprites_go_by_their_paths_and_an_export_stands_for_its_sprite(tmp_path):
    for name in ("cat/idle.aseprite", "dog/idle.ase", "hero.aseprite"):
        put(tmp_path / name, WHOLE)
    put(tmp_path / "swatches.ase", b"ASEF" + bytes(20))
    write(tmp_path / "hero.json", sheet(tag()))
    bank = tl.load(tmp_path)
    assert [clip.name for clip in bank.clips] == ["cat/idle/default", "dog/idle/default", "hero/run"]
    assert {image.sheet for image in bank.images} == {"cat-idle.sheet.png", "dog-idle.sheet.png", "hero.png"}
    assert bank.warnings[0].endswith(": hero.aseprite, swatches.ase")
    assert "not an Aseprite file" in refusal(tmp_path / "swatches.ase")


@needs_samples
def test_a_sprite_gives_what_aseprites_own_export_of_it_does():
    own, exported = (
        tl.load(SAMPLES.parent / "native/kayahr.aseprite"),
        tl.load(SAMPLES.parent / "aseprite/kayahr.aseprite.json"),
    )
    assert own.clips == exported.clips
    assert [image.replace(sheet="kayahr.png") for image in own.images] == list(exported.images)
