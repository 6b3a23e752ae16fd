"""Nothing is lost: saving, undo, drafts, imports, and files that change or cannot be written."""

import base64
import difflib
import errno
import random
import shutil
from pathlib import Path

import pytest
from editor_session import BALL, CRATE, YARD, Editor, garden, times, yard
from support import ROOT, movie, picture, write

import tweenlet as tl
from tweenlet._cli import main
from tweenlet._editor.server import Server

KEY = ["key", "roll", "x", 1]


def edited(path, **options):
    editor = Editor(path, **options)
    editor.select(KEY)
    editor.drag(5)
    return editor


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]


def listing(folder):
    return sorted(each.name for each in folder.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_moving_a_key_changes_one_line(tmp_path, encoding, ending):
    (path := tmp_path / "a.twl.json").write_bytes(data := YARD.replace("\n", ending).encode(encoding))
    editor = Editor(path)
    editor.do("save")
    assert path.read_bytes() == data
    editor.select(KEY)
    editor.drag(5)
    assert not editor.view["project"]["files"][0]["is_saved"]
    editor.do("save")
    assert path.read_bytes() == YARD.replace("[20, 100", "[25, 100").replace("\n", ending).encode(encoding)
    assert (editor.view["project"]["files"][0]["is_saved"], listing(tmp_path)) == (True, ["a.twl.json"])


def test_a_comment_goes_with_a_moved_node_and_comes_back_with_undo_after_a_save(tmp_path):
    editor = Editor(path := yard(tmp_path))
    editor.select_nodes(BALL)
    editor.do("move_nodes", parent=CRATE, index=None)
    editor.do("save")
    assert '"children": [{"//": "Red.", "name": "ball"' in path.read_text()
    editor.do("delete", refs=[["clip", "roll"]])
    editor.do("save")
    assert "It loops" not in path.read_text()
    for intent in ("undo", "undo", "save"):
        editor.do(intent)
    assert path.read_text() == YARD


def random_request(editor, rng):
    view, name = editor.view, rng.choice(["a", "b", "idle", "hop", "x", "bird", "", "<i>"])
    rows = [editor.rows[ident] for strip in view["strips"] for ident in strip["rows"]]
    items = [["key", row["clip"], row["track"], index] for row in rows for index in range(len(row["times"]))]
    items += [
        ["jump", row["clip"], row["track"], each["index"]]
        for row in rows
        for each in row["extras"]
        if each["jump"] is not None
    ]
    items += [mark["ref"] for strip in view["strips"] for mark in strip["marks"]]
    nodes = [row["node"] for row in view["tree"]]
    parts = [["prefab", each] for each in view["project"]["prefabs"]] + [
        ["clip", each["name"]] for each in view["project"]["clips"]
    ]
    refs = (
        parts
        + nodes
        + items
        + [["image", each["name"]] for each in view["images"]]
        + [["track", row["clip"], row["track"]] for row in rows]
    )
    row, seconds = rng.choice(rows or [{"clip": "", "track": ""}]), rng.uniform(0, 4)

    def some(things):
        return rng.sample(things, min(len(things), rng.randint(1, 4)))

    def one(things):
        return rng.choice(things or [None])

    fields = [field for field in editor.fields.values() if field["call"] and field["kind"] not in ("button", "slider")]
    field = rng.choice(fields or [{"call": {"intent": "cancel", "arguments": {}}, "kind": "text", "options": []}])
    values = {
        "number": [0, 1, 2, 30, 0.5, -0.5],
        "switch": [True, False],
        "color": ["#80ff10"],
        "easing": ["hold", "out_back"],
    }
    typed = field["call"]["arguments"] | {"value": rng.choice(values.get(field["kind"]) or [*field["options"], name])}
    return rng.choice(
        [
            *[("select", {"items": some(items)})] * 5,
            *[("select_nodes", {"nodes": some(nodes)[:2]})] * 2,
            *[(field["call"]["intent"], typed)] * 6,
            *[
                (
                    "drag",
                    {"seconds": seconds - 2, "grabbed": 0, "copy": rng.random() < 0.3, "ripple": rng.random() < 0.3},
                )
            ]
            * 3,
            ("seek", {"seconds": seconds}),
            ("show", {"subject": one(parts[:2] * 5 + parts)}),
            ("stretch", {"factor": rng.choice([-1, 0.5, 1.5]), "about": seconds}),
            ("add_key", {"clip": row["clip"], "track": row["track"], "seconds": seconds}),
            (rng.choice(["add_label", "add_cue"]), {"clip": row["clip"], "seconds": seconds, "value": name}),
            (rng.choice(["copy", "delete", "auto_handles", "play", "stop", "save", "toggle_interruptions"]), {}),
            ("copy", {}),
            ("paste", {"in_place": rng.random() < 0.5}),
            ("point_jumps", {"seconds": seconds}),
            ("toggle_property", {"names": [rng.choice(["x", "image", "scale.x", "visible"])]}),
            ("rename", {"ref": one(refs), "value": name}),
            ("delete", {"refs": [one(refs)]}),
            ("duplicate", {"ref": one(parts + nodes)}),
            ("move_nodes", {"parent": one(nodes), "index": rng.choice([0, None])}),
            ("add_node", {"what": rng.choice(["group", "rectangle", "reference"]), "name": "flower", "x": 1, "y": 2}),
            (
                "configure",
                {"settings": view["settings"] | {rng.choice(["record", "device", "ghosts"]): rng.random() < 0.6}},
            ),
            ("tick", {"seconds": 0.1}),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_and_as_many_undos_restore_the_bytes(tmp_path, seed):
    assets = shutil.copytree(ROOT / "embedded-demo/assets", tmp_path / "assets")
    paths = [[garden(tmp_path)], [yard(tmp_path)], [assets / "motion.twl.json", assets / "wide.twl.json"]][seed % 3]
    editor, rng, before = Editor(*paths), random.Random(seed), [path.read_bytes() for path in paths]
    for _ in range(150):
        intent, arguments = random_request(editor, rng)
        editor.attempt(intent, **arguments)
    editor.do("save")
    saved, steps = [path.read_bytes() for path in paths], len(editor.session.keeper.history.done)
    read = Editor(*paths).bank
    assert (set(read.clips), set(read.prefabs), set(read.images)) == tuple(
        map(set, (editor.bank.clips, editor.bank.prefabs, editor.bank.images))
    )
    assert steps > 15
    for intent, expected in (("undo", before), ("redo", saved)):
        for _ in range(steps):
            editor.do(intent)
        editor.do("save")
        assert [path.read_bytes() for path in paths] == expected


def test_each_part_is_saved_to_its_own_file(tmp_path):
    assets = shutil.copytree(ROOT / "embedded-demo/assets", tmp_path / "assets")
    paths = motion, wide = assets / "motion.twl.json", assets / "wide.twl.json"
    editor, before = Editor(*paths), [path.read_text() for path in paths]
    editor.do("rename", ref=["clip", "leap"], value="bound")
    editor.do("show", subject=["prefab", tl.load(wide).prefabs[0].name])
    editor.do("add_clip", kind="timed", value="new")
    editor.do("save")
    assert motion.read_text() == before[0].replace('"leap"', '"bound"')
    assert tl.load(wide).clips[-1].name == "new" and '"leap"' not in wide.read_text()


def test_files_that_disagree_are_refused(tmp_path):
    (other := tmp_path / "other.twl.json").write_text(YARD.replace("[20, 100", "[21, 100"))
    with pytest.raises(tl.Error, match="other.twl.json: its 'roll' differs from that of .*yard.twl.json"):
        Editor(yard(tmp_path), other)


@pytest.mark.parametrize("content", [None, "", '{"tweenlet": 1}'])
def test_a_scene_is_made_from_nothing(tmp_path, content):
    path, data = tmp_path / "new.twl.json", picture(tmp_path / "elsewhere/Hero.PNG", 8, 6).read_bytes()
    if content is not None:
        path.write_text(content)
    editor = Editor(path)
    editor.do("add_picture", name="../Hero.PNG", data=base64.b64encode(data).decode(), x=5, y=6)
    editor.seek(30)
    editor.enter("x", 50)
    editor.do("save")
    stage, before = tl.Stage(), path.read_text()
    hero = stage.instantiate(tl.load(path).prefab("scene")).find("Hero")
    stage.advance(10)
    assert (hero.view.bounds, (tmp_path / "Hero.png").read_bytes()) == ((46, 3, 54, 9), data)
    editor.drag(1)
    editor.do("save")
    assert [line.split() for line in changed_lines(before, path.read_text())] == [
        ["-", "[30,", "50]"],
        ["+", "[31,", "50]"],
    ]


def test_a_picture_replaces_no_file_and_a_faulty_one_leaves_none(tmp_path):
    editor, old = Editor(yard(tmp_path)), picture(tmp_path / "a.png", 2, 2).read_bytes()
    new = picture(tmp_path / "more/a.png", 3, 3).read_bytes()
    for data in (old, new, new):
        editor.do("add_picture", name="a.png", data=base64.b64encode(data).decode(), x=0, y=0)
    assert [(image.name, image.sheet) for image in editor.bank.images] == [("a", "a.png"), ("a-2", "a-2.png")]
    files = listing(tmp_path)
    assert "is damaged" in editor.attempt("add_picture", name="b.png", data="AAAA", x=0, y=0)
    assert "must end in" in editor.attempt("add_picture", name="b.py", data="AAAA", x=0, y=0)
    assert (listing(tmp_path), (tmp_path / "a.png").read_bytes()) == (files, old)


@pytest.mark.parametrize("choice", ["Copy the sample", "Start empty"])
def test_with_no_file_the_sample_is_offered(tmp_path, monkeypatch, choice):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tweenlet-sample").mkdir()
    editor = Editor()
    editor.answer(choice)
    is_sample = choice == "Copy the sample"
    assert editor.view["project"]["prefabs"] == (["garden", "flower"] if is_sample else [])
    assert listing(tmp_path) == ["tweenlet-sample", *["tweenlet-sample-2"] * is_sample]


@pytest.mark.parametrize(("name", "cause"), [("a.json", "must end in .twl.json"), ("absent/a.twl.json", "no folder")])
def test_a_new_project_needs_a_name_and_a_folder(tmp_path, name, cause):
    with pytest.raises(tl.Error, match=cause):
        Editor(tmp_path / name)


def test_another_format_is_imported_and_never_written(tmp_path):
    source, taken = write(tmp_path / "hero.p.json", movie()), write(tmp_path / "hero.twl.json", "mine")
    editor, before = Editor(source), source.read_bytes()
    editor.do("add_label", clip="hero", seconds=0, value="go")
    editor.do("save")
    assert (source.read_bytes(), taken.read_text()) == (before, '"mine"')
    assert tl.load(tmp_path / "hero-2.twl.json").clips[0].labels == {"go": 0}


def test_unsaved_work_and_history_survive_a_reload(tmp_path):
    editor = edited(yard(tmp_path))
    editor.drag(9, "preview")
    editor.view, editor.rows = {}, {}
    editor.do("hello")
    assert (editor.row("roll", "x")["times"][1], editor.view["project"]["undo"]) == (pytest.approx(25 / 60), "drag")


@pytest.mark.parametrize("choice", ["Restore", "Discard", "Not now"])
def test_unsaved_work_is_offered_to_the_next_editor(tmp_path, choice):
    edited(path := yard(tmp_path))
    editor = Editor(path)
    assert editor.times("roll", "x")[1] == 20
    editor.answer(choice)
    assert (editor.times("roll", "x")[1], path.read_text()) == (25 if choice == "Restore" else 20, YARD)
    assert bool(Editor(path).view["question"]) == (choice != "Discard")
    editor.do("save")
    assert len(listing(tmp_path)) == 1 + (choice == "Not now")


def test_a_draft_goes_when_its_edits_are_undone(tmp_path):
    editor = edited(yard(tmp_path))
    assert len(listing(tmp_path)) == 2
    editor.do("undo")
    assert listing(tmp_path) == ["yard.twl.json"]


def test_a_file_that_changes_is_read_again_unless_it_is_faulty(tmp_path):
    editor = Editor(path := yard(tmp_path))
    editor.select_nodes(BALL)
    path.write_text(YARD[:200])
    assert "not valid JSON" in editor.attempt("poll")
    path.write_text(theirs := YARD.replace("[30, 80", "[33, 80"))
    editor.do("poll")
    assert (editor.times("roll", "y"), editor.view["tree"][1]["is_selected"]) == ([0, 33], True)
    editor.select(KEY)
    editor.drag(5)
    editor.do("save")
    assert path.read_text() == theirs.replace("[20, 100", "[25, 100")


@pytest.mark.parametrize(
    ("intent", "choice", "mine"),
    [("poll", "Keep mine", True), ("poll", "Load theirs", False), ("save", "Cancel", True)],
)
def test_with_unsaved_work_the_user_chooses(tmp_path, intent, choice, mine):
    editor = edited(path := yard(tmp_path))
    path.write_text(theirs := YARD.replace("[30, 80", "[33, 80"))
    editor.do(intent)
    editor.answer(choice)
    assert (editor.times("roll", "x")[1], editor.times("roll", "y")[1], path.read_text()) == (
        *((25, 30) if mine else (20, 33)),
        theirs,
    )
    if not mine:
        editor.do("undo")
    editor.do("save")
    if intent == "save":
        editor.answer("Overwrite")
    assert path.read_text() == YARD.replace("[20, 100", "[25, 100")


def test_a_file_that_has_been_deleted_is_unsaved(tmp_path):
    editor = Editor(path := yard(tmp_path))
    path.unlink()
    editor.do("poll")
    assert not editor.view["project"]["files"][0]["is_saved"]
    editor.do("save")
    assert path.read_text() == YARD


def test_a_read_only_file_stays_and_the_work_can_be_downloaded(tmp_path):
    editor = edited(path := yard(tmp_path))
    path.chmod(0o444)
    editor.do("save")
    assert "read-only" in editor.view["question"]["text"]
    editor.answer("Download a copy")
    (download,) = editor.reply["downloads"]
    assert (base64.b64decode(download["data"]).decode(), path.read_text()) == (
        YARD.replace("[20, 100", "[25, 100"),
        YARD,
    )


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    editor, write_bytes = Editor(path := yard(tmp_path)), Path.write_bytes

    def write_half(file, data):
        write_bytes(file, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    editor.select(KEY)
    assert "lasts only while the editor runs" in editor.attempt("drag", seconds=5 / 60, grabbed=0)
    editor.do("save")
    assert "No space left" in editor.view["question"]["text"]
    assert (path.read_text(), listing(tmp_path)) == (YARD, ["yard.twl.json"])
    monkeypatch.undo()
    editor.answer("Try again")
    assert times(tl.load(path), "roll", "x")[1] == 25


def test_the_bank_is_baked_after_each_edit(tmp_path):
    editor = edited(yard(tmp_path), bake=(output := tmp_path / "live.twl"), scalar="q16")
    assert output.read_bytes() == editor.bank.to_bytes(scalar="q16") and times(tl.load(output), "roll", "x")[1] == 25
    assert "was not baked" in editor.enter("value", 40000)
    assert times(tl.load(output), "roll", "x")[1] == 25
    editor.do("undo")
    editor.do("undo")
    assert times(tl.load(output), "roll", "x")[1] == 20


def test_baking_replaces_no_input(tmp_path):
    tl.load(path := yard(tmp_path)).save(baked := tmp_path / "a.twl")
    for source, output, cause in ((path, path, "must end in"), (baked, baked, "would replace the input")):
        with pytest.raises(tl.Error, match=cause):
            Editor(source, bake=output)


def test_a_file_that_is_broken_on_disk_leaves_the_editor_s_copy_unsaved(tmp_path):
    editor = Editor(path := yard(tmp_path))
    path.write_text(YARD[:300])
    assert "cannot be read" in editor.attempt("poll")
    editor.do("poll")
    assert not editor.view["project"]["files"][0]["is_saved"]
    assert [draft.read_text() for draft in tmp_path.glob(".*.unsaved")] == [YARD]
    editor.do("save")
    assert path.read_text() == YARD[:300]
    editor.answer("Overwrite")
    assert (path.read_text(), listing(tmp_path)) == (YARD, [path.name])


def test_a_file_that_is_mended_on_disk_is_read_again(tmp_path):
    editor = Editor(path := yard(tmp_path))
    path.write_text(YARD[:300])
    assert editor.attempt("poll")
    path.write_text(YARD.replace("[20, 100", "[21, 100"))
    editor.do("poll")
    assert (editor.times("roll", "x")[1], editor.view["question"], listing(tmp_path)) == (21, None, [path.name])


def other_file(path, value):
    return write(path, {"tweenlet": 1, "clips": [{"name": "other", "tracks": {"x": [[0, value]]}}]})


@pytest.mark.parametrize("is_saving", [False, True])
def test_a_change_on_disk_is_not_missed_beside_a_clash_nor_replaces_work_unasked(tmp_path, is_saving):
    editor = Editor(path := yard(tmp_path), other := other_file(tmp_path / "other.twl.json", 1))
    editor.select(KEY)
    editor.drag(5)
    path.write_text(YARD.replace("[20, 100", "[21, 100"))
    if is_saving:
        editor.do("save")
        editor.answer("Cancel")
    other_file(other, 22)
    editor.do("poll")
    editor.answer("Keep mine")
    editor.do("poll")
    assert (editor.times("roll", "x")[1], editor.keys("other", "x")[0].value) == (25, 22)


def test_unsaved_work_on_the_sample_is_offered_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (first := Editor()).answer("Copy the sample")
    first.do("add_prefab", value="mine")
    (second := Editor()).answer("Restore")
    assert "mine" in second.view["project"]["prefabs"]


@pytest.mark.parametrize("step", ["\t", "    "])
def test_what_is_new_is_indented_as_the_file_is(tmp_path, step):
    (path := tmp_path / "a.twl.json").write_text(YARD.replace("  ", step))
    editor = Editor(path)
    editor.do("duplicate", ref=["clip", "roll"])
    editor.do("save")
    assert f'\n{step * 3}"name": "roll#2",' in path.read_text()


def test_a_file_that_has_been_deleted_outlives_the_editor_until_it_is_back(tmp_path):
    editor = Editor(path := yard(tmp_path))
    path.unlink()
    editor.do("poll")
    (draft,) = tmp_path.iterdir()
    assert draft.read_text() == YARD
    yard(tmp_path)
    editor.do("poll")
    assert listing(tmp_path) == ["yard.twl.json"]


def test_a_file_that_has_been_emptied_is_no_empty_project(tmp_path):
    editor = Editor(path := yard(tmp_path), bake=tmp_path / "yard.twl")
    path.write_text("")
    assert editor.attempt("poll").endswith("the file is empty")
    assert len(editor.bank.clips) == len(tl.load(tmp_path / "yard.twl").clips) == 3
    editor.do("overwrite")
    assert path.read_text() == YARD


@pytest.mark.parametrize("has_folder", [True, False])
def test_work_that_cannot_be_kept_on_disk_takes_a_second_interrupt(tmp_path, monkeypatch, capsys, has_folder):
    (folder := tmp_path / "art").mkdir()
    interrupts = []

    def serve(server):
        if not has_folder:
            shutil.rmtree(folder, ignore_errors=True)
        server.session.handle("add_prefab", {"value": "new"})
        interrupts.append(server)
        raise KeyboardInterrupt

    monkeypatch.setattr(Server, "serve_forever", serve)
    assert main(["edit", str(yard(folder)), "--no-browser"]) == 0
    assert len(interrupts) == (1 if has_folder else 2)
    assert ("will offer" if has_folder else "cannot be kept on disk") in capsys.readouterr().err


def test_a_renamed_image_keeps_its_picture_and_its_number_beside_another_file(tmp_path):
    picture(tmp_path / "a.png", 2, 2)
    images = [{"name": "a.png", "frame": [0, 0, 2, 2]}]
    path = write(tmp_path / "a.twl.json", {"tweenlet": 1, "strings": ["first", "a.png", "last"], "images": images})
    editor = Editor(yard(tmp_path), path)
    editor.do("rename", ref=["image", "a.png"], value="hero")
    editor.do("save")
    assert tl.load(path).strings[:3] == ("first", "hero", "last")
    assert Editor(path).session.picture_files == [tmp_path / "a.png"]
