"""Inputs in different folders whose pictures have one name, as most exporters' do."""

import PIL.Image
import pytest
from editor_session import Editor
from support import picture, write

import tweenlet as tl


def export(folder, width, image=None):
    picture(folder / "images/img_0.png", width, 4)
    images = [{"name": image or folder.name, "sheet": "images/img_0.png", "frame": [0, 0, 4, 4]}]
    return write(folder / f"{folder.name}.twl.json", {"tweenlet": 1, "images": images})


def sheets(bank):
    return [image.sheet for image in bank.images]


def test_different_pictures_are_named_from_the_folder_that_holds_them(tmp_path):
    paths = export(tmp_path / "art/intro", 4), export(tmp_path / "art/outro", 5)
    Editor(*paths, bake=tmp_path / "art.twl")
    merged = tl.merge(map(tl.load, paths))
    for bank in (merged, tl.load(tmp_path / "art"), tl.load(tmp_path / "art.twl")):
        assert sheets(bank) == ["intro/images/img_0.png", "outro/images/img_0.png"]
    assert merged.warnings[0].endswith("picture 'images/img_0.png', so this one is called 'intro/images/img_0.png'")


def test_copies_of_one_picture_keep_their_name(tmp_path):
    merged = tl.merge(tl.load(export(tmp_path / name, 4)) for name in "ab")
    assert (sheets(merged), merged.warnings) == (["images/img_0.png"] * 2, [])


def test_images_that_differ_only_in_their_files_are_not_taken_for_one(tmp_path):
    paths = export(tmp_path / "day", 4, "sky"), export(tmp_path / "night", 5, "sky")
    for join in (lambda: tl.merge(map(tl.load, paths)), lambda: Editor(*paths)):
        with pytest.raises(tl.Error, match=r"night.twl.json: its (image )?'sky' differs from that of .*day.twl.json"):
            join()


def test_a_new_picture_is_not_taken_for_its_namesake_in_another_folder(tmp_path):
    bank = tl.load(export(tmp_path / "a", 4))
    PIL.Image.new("RGB", (4, 4), "red").save(file := picture(tmp_path / "b/images/img_0.png", 4, 4))
    assert tl.edit.add_image(bank, file, folder=tmp_path / "b").selection == (tl.edit.ImageRef("img_0"),)
