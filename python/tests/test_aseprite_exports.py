"""The options of Aseprite's Export Sprite Sheet."""

import pytest
from sprite_files import export, frame, layers, lost, orders, sheet
from support import write

import tweenlet as tl


@pytest.fixture
def load(tmp_path):
    return lambda document, **options: tl.load(write(tmp_path / "s.json", document), **options)


PETS = "cat 0,cat 1,cat 2,dog 0,dog 1,dog 2"
AB = [("a", 0, 1), ("b", 2, 2)]


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        # Several sprites.
        (export(PETS), {"s/cat/default": "0 1 2", "s/dog/default": "3 4 5"}),
        (export(PETS, [*AB, ("a", 0, 2)]), {"s/cat/a": "0 1", "s/cat/b": "2", "s/dog/a": "3 4 5"}),
        (export(PETS, [("a", 2, 2), ("b", 1, 2)]), {"s/cat/a": "2", "s/dog/b": "4 5"}),
        (export(PETS, [("dog_a", 1, 2)]), {"s/cat/default": "0 1 2", "s/dog/a": "4 5"}),
        (export("cat,dog 0,dog 1", [("a", 0, 1)]), {"s/cat/default": "0", "s/dog/a": "1 2"}),
        (export("cat 0,cat 1,cat 0,cat 1"), {"s/cat/default": "0 1", "s/cat#2/default": "2 3"}),
        (
            export("cat_1,cat_2,dog_1,dog_2", [("a", 0, 1), ("b", 0, 1)], ending=""),
            {"s/cat/a": "0 1", "s/dog/b": "2 3"},
        ),
        (export(PETS, [("a", 0, 2), *AB]), {"s/cat/a": "0 1 2", "s/dog/a": "3 4", "s/dog/b": "5"}),
        # Split Layers.
        (export("s (x) 0,s (x) 1,s (y) 0,s (y) 1", [("a", 1, 1)]), {"s/x/a": "1", "s/y/a": "3"}),
        (export("s (x),s (x (2))", layers=layers("x", "x (2)")), {"s/x/default": "0", "s/x (2)/default": "1"}),
        (export("s (x) 0,s (x) 1,s (x) 0,s (x) 1"), {"s/x/default": "0 1", "s/x#2/default": "2 3"}),
        (export("s (x) 0,s (x) 1,s (x) 2,s (y) 1", AB), {"s/x/a": "0 1", "s/y/a": "- 3", "s/x/b": "2", "s/y/b": "-"}),
        (export("0,1,0,1", ending="", layers=layers("x", "y")), {"s/x/default": "0 1", "s/y/default": "2 3"}),
        (export("s (1) 0,s (1) 1", layers=layers("x")), {"s/default": "0 1"}),
        # Split Tags, which leaves out the frames that have none, and repeats those that have two.
        (
            export("s #a 0,s #a 1,s #b 2,s #c 0,s #c 1", [("a", 1, 2), ("b 2", 2, 2), ("c", 5, 6)]),
            {"s/a": "0 1", "s/b 2": "2", "s/c": "3 4"},
        ),
        (export("s #a 0,s #a 1,s #b"), {"s/a": "0 1", "s/b": "2"}),
        (export("s #a 0,s #a 1,s #a 0,s #a 1", [("a", 0, 1), ("a", 4, 5)]), {"s/a": "0 1", "s/a#2": "2 3"}),
        (export("s (x) #b,s (y) #b", AB), {"s/x/b": "0", "s/y/b": "1"}),
        (export("cat #a,dog #b", [("a", 3, 3), ("b", 4, 4)]), {"s/cat/a": "0", "s/dog/b": "1"}),
        (export("a:0,a:1,b:0", [("a", 2, 3), ("b", 7, 7)], ending=""), {"s/a": "0 1", "s/b": "2"}),
        # Other names, and JSON that a tool has sorted.
        (export("s_001,s_002,s_003", AB, ending=".png"), {"s/a": "0 1", "s/b": "2"}),
        (export("a_0,a_1,_2,b_0", [("a", 0, 1), ("b", 3, 3)], ending=""), {"s/a": "0 1", "s/b": "3"}),
        (export("enemy 2", [("a", 0, 0)]), {"s/a": "0"}),
        (export("s 0,s 1,s (copy) 0,s (copy) 1"), {"s/s/default": "0 1", "s/s (copy)/default": "2 3"}),
        (export("s,s,s", AB), {"s/a": "0 1", "s/b": "2"}),
        (export("s 0,s 2,s 1", AB), {"s/a": "0 2", "s/b": "1"}),
    ],
)
def test_each_tag_shows_its_own_frames(load, document, expected):
    bank = load(document)
    assert (orders(bank), lost(bank)) == (expected, [])


@pytest.mark.parametrize(
    ("document", "expected", "missing"),
    [
        (export("s 0,s 2", AB), {"s/a": "0 -", "s/b": "1"}, "1"),
        (export("s 1,s 2", AB), {"s/a": "- 0", "s/b": "1"}, "0"),
        (export("s 0,s 1", [("a", 0, 3)]), {"s/a": "0 1 - -"}, "2, 3"),
        (export("s 0,s 2", [("b", 3, 3)]), {"s/b": "-"}, "3"),
        (export("0,2", ending=""), {"s/default": "0 - 1"}, "1"),
        (export("s #a 0,s #a 2", [("a", 5, 7)]), {"s/a": "0 - 1"}, "6"),
        (export("s 0,s 2,s 4", AB, version="1.2.25-x64"), {"s/a": "0 - 1", "s/b": "2"}, "1"),
    ],
)
def test_an_empty_frame_that_was_left_out_shows_nothing_and_its_time_is_lost(load, document, expected, missing):
    bank = load(document)
    (loss,) = lost(bank)
    assert orders(bank) == expected and f"how long they last: {missing}." in loss
    assert lost(load(document, frame_time={"*": 0.2})) == []


def test_an_empty_frame_has_its_time_from_another_layer(load):
    bank = load(export("s (x) 0,s (x) 1,s (y) 0", times=[100, 300, 100]))
    assert (bank.clip("y/default").duration, bank.warnings) == (0.4, [])


def test_names_that_start_at_1_need_an_option_if_the_tags_do_not_settle_it(load):
    document = export("s 1,s 2,s 3", AB)
    with pytest.raises(tl.Error, match="--first-frame 0 if empty frames before that were left out, or --first-frame 1"):
        load(document)
    assert orders(load(document, first_frame=1)) == {"s/a": "0 1", "s/b": "2"}
    assert orders(load(document, first_frame=0)) == {"s/a": "- 0", "s/b": "1"}
    untagged = load(export("s 1,s 2"))
    assert orders(untagged) == {"s/default": "0 1"} and "--first-frame" in lost(untagged)[0]


@pytest.mark.parametrize("tags", [AB, [("all", 0, 2), *AB]])
def test_tags_that_may_be_of_either_sprite_are_refused(load, tags):
    with pytest.raises(tl.Error, match="2 sprites, such as 'cat' and 'dog', and does not say which tags are whose"):
        load(export(PETS, tags))


def test_a_sheet_may_have_many_sprites(load):
    names = ",".join(f"s{index} {number}" for index in range(2000) for number in (0, 1))
    assert orders(load(export(names, [("a", 0, 1)] * 2000, times=[100] * 4000)))["s/s1999/a"] == "3998 3999"


def test_inner_padding_is_taken_off(load):
    trim = {"spriteSourceSize": {"x": 3, "y": 1, "w": 4, "h": 2}, "sourceSize": {"w": 16, "h": 12}}
    (image,) = load(sheet(frames=[frame(1, **trim)])).images
    assert (image.frame, image.offset, image.size) == ((10, 2, 4, 2), (3, 1), (16, 12))


def test_a_tag_inside_another_repeats_there(load):
    document = export("s 0,s 1,s 2", [("a", 0, 2), ("b", 1, 2)])
    document["meta"]["frameTags"][1]["repeat"] = "2"
    assert orders(load(document)) == {"s/a": "0 1 2 1 2", "s/b": "1 2 1 2"}


def test_a_z_index_is_lost_only_if_the_layers_are_split(load):
    listed = [{"name": "x", "cels": [{"frame": 0, "zIndex": 1}]}, {"name": "y"}]
    assert "z-index" in lost(load(export("s (x),s (y)", layers=listed)))[0]
    assert load(export("s", layers=listed)).warnings == []
