"""The sheets that an import makes, in previews, in the editor and in joined banks."""

import io
import urllib.request
from pathlib import Path

import PIL.Image
import pytest
from editor_session import Editor, serving
from sprite_files import BLUE, GREEN, RED
from test_made_sheets import SHEET, hero, in_scratch_folder, pixels  # noqa: F401

import tweenlet as tl


def test_a_preview_shows_a_sheet_and_writes_none():
    tl.preview(tl.load(hero(RED, RED)), "a.gif", frames=1)
    with PIL.Image.open("a.gif") as picture:
        assert RED in {color for _, color in picture.convert("RGBA").getcolors()}
    assert not SHEET.exists()


def test_the_editor_serves_a_sheet_before_it_is_saved():
    with serving(hero(RED, BLUE)) as server:
        (image,) = server.session.handle("hello", {})["view"]["images"]
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(server.url + image["url"]) as answer:
            assert pixels(io.BytesIO(answer.read())) == [RED, BLUE]
    assert not SHEET.exists()


def test_the_editor_saves_a_sheet_under_a_free_name_and_only_once():
    SHEET.write_text("mine")
    Path("out").mkdir()
    editor = Editor(hero(GREEN), bake=Path("out/a.twl"))
    editor.do("save")
    (image,) = tl.load("hero.twl.json").images
    assert (image.sheet, SHEET.read_text()) == ("hero-2.sheet.png", "mine")
    assert pixels(image.sheet) == pixels(Path("out", image.sheet)) == [GREEN]

    Path(image.sheet).write_text("repainted")
    keeper = editor.session.keeper
    keeper.commit("edit", keeper.history.state.moved_to(keeper.project.with_bank(editor.bank.replace(clips=[]), None)))
    editor.do("save")
    assert (tl.load("hero.twl.json").clips, Path(image.sheet).read_text()) == ((), "repainted")


def test_restored_work_has_its_sheet():
    keeper = Editor(hero(GREEN)).session.keeper
    keeper.commit(
        "edit", keeper.history.state.moved_to(keeper.project.with_bank(keeper.project.bank.replace(clips=[]), None))
    )
    editor = Editor(Path("hero.aseprite"))
    editor.answer("Restore")
    editor.do("save")
    assert (tl.load("hero.twl.json").clips, pixels()) == ((), [GREEN])


def test_sprites_that_differ_only_in_their_pixels_are_not_taken_for_one():
    red, twin, blue = (tl.load(hero(color, path=f"{index}/hero.ase")) for index, color in enumerate((RED, RED, BLUE)))
    assert tl.merge([red, twin]) == red
    with pytest.raises(tl.Error, match="its image 'hero/0' differs"):
        tl.merge([red, blue])
