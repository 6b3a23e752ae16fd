"""The sheets that an import makes, and where they are written and shown."""

import io
import pickle
import urllib.request
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from editor_session import Editor, serving
from sprite_files import BLUE, GREEN, RED, ase_layer, aseprite, cel, drawn, gif, put

import tweenlet as tl
from tweenlet._cli import main
from tweenlet._pipeline.formats import sheets

SHEET = Path("hero.sheet.png")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hero(*row, path="hero.aseprite"):
    return put(Path(path), aseprite([ase_layer(), cel([row])], size=(2, 1)))


def pixels(path=SHEET):
    with PIL.Image.open(path) as picture:
        return list(map(tuple, np.array(picture)[0].tolist()))


def test_a_sheet_is_written_beside_each_output_and_by_nothing_else():
    for folder in ("a", "b", "c"):
        Path(folder).mkdir()
    assert (
        main(["inspect", str(hero(RED))]) == main(["bake", "hero.aseprite", "-o", "a/x.h", "-o", "b/x.twl.json"]) == 0
    )
    pickle.loads(pickle.dumps(tl.merge([tl.load("hero.aseprite"), tl.Bank()]))).save("c/x.twl")
    assert [pixels(folder / SHEET) for folder in "abc"] == [[RED]] * 3 and not SHEET.exists()
    assert tl.load("b/x.twl.json") == tl.load("hero.aseprite")


def test_baking_again_replaces_the_sheet():
    for row in ([RED], [GREEN, BLUE]):
        assert main(["bake", str(hero(*row)), "-o", "x.twl.json"]) == 0
        assert pixels() == row


@pytest.mark.parametrize("change", [lambda _: b"mine", lambda data: data + b"\0"], ids=["foreign", "edited"])
def test_a_users_file_is_not_replaced(capsys, change):
    tl.load(hero(RED)).save("x.twl")
    SHEET.write_bytes(mine := change(SHEET.read_bytes()))
    assert main(["bake", str(hero(GREEN)), "-o", "y.twl"]) == 1
    assert "hero.sheet.png: a sheet would replace this file" in capsys.readouterr().err
    assert SHEET.read_bytes() == mine and not Path("y.twl").exists()


def test_a_saved_project_gets_new_colours_but_keeps_its_layout():
    tl.load(hero(RED)).save("project.twl.json")
    tl.load(hero(GREEN)).save("x.twl")
    with pytest.raises(tl.Error, match="project.twl.json still needs the old one"):
        tl.load(hero(RED, BLUE)).save("x.twl")
    assert pixels() == [GREEN]


def test_a_sheet_in_an_input_folder_is_no_source(capsys):
    put(Path("coin/spin.gif"), gif((0, 1, 10, 1), (1, 2, 10, 1)))
    before = tl.load("coin")
    assert main(["bake", "coin", "-o", "coin/all.twl"]) == 0
    assert Path("coin/coin-spin.sheet.png").exists() and tl.load("coin") == before


def test_two_sheets_of_one_name_are_refused():
    for name, color in (("a-b", RED), ("a/b", GREEN)):
        hero(color, path=f"art/{name}.aseprite")
    with pytest.raises(tl.Error, match="two inputs would make the sheet 'a-b.sheet.png'"):
        tl.load("art").save("x.twl")


def test_pictures_that_fill_a_sheet_go_on_in_the_next_and_twins_share_a_place(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "_SIDE", 16)
    dice = np.random.default_rng(1)
    art = [dice.integers(1, 256, (*dice.integers(1, 9, 2), 4)) for _ in range(40)] + [np.full((2, 20, 4), 9)]
    bank = tl.load(put(Path("a.ase"), aseprite(*([ase_layer(), cel(each)] for each in art * 2), size=(20, 8))))
    for picture, each in zip(drawn(bank, tmp_path), art * 2, strict=True):
        assert np.array_equal(picture, np.pad(each, [(0, 8 - len(each)), (0, 20 - each.shape[1]), (0, 0)]))
    assert len({(image.sheet, image.frame) for image in bank.images}) == len(art)
    assert max(image.frame[1] + image.frame[3] for image in bank.images) <= 16 and Path("a.3.sheet.png").exists()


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
