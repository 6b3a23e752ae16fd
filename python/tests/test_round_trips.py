"""Banks with rigs, compact clips, clipping and the stage's actions, through the editor and each format."""

import random

from editor_session import Editor
from skeletons import figure_bank

import tweenlet as tl
from tweenlet import PhysicsKey, PrefabNode


def stocked_bank():
    spawn, show = (
        tl.Action("this.spawn", ["spark", 2, 1, True, "this.parent.#box"]),
        tl.Action("game.showScene", ["main"]),
    )
    fountain = tl.PhysicsClip(
        "fountain", [tl.Track("x", [PhysicsKey(0, 0, action=spawn), PhysicsKey(9, 5, action=show)])]
    )
    box = PrefabNode("box", properties={"clipChildren": True, "width": 9}, children=[PrefabNode(reference="spark")])
    prefabs = [
        tl.Prefab("main", PrefabNode(children=[PrefabNode("jet", clip="fountain"), box])),
        tl.Prefab("spark", PrefabNode(properties={"image": "WHITE"})),
    ]
    compact = tl.compact(figure_bank())[0]
    return compact.replace(clips=[*compact.clips, fountain], prefabs=prefabs)


def edits(rng, editor):
    """One of each kind, on a clip that is chosen at random."""
    clip = rng.choice(editor.bank.clips)
    track = rng.choice(clip.tracks)
    editor.do("show", subject=["clip", clip.name])
    editor.select(["key", clip.name, track.name, len(track.keys) - 1])
    name = f"名 {rng.getrandbits(32)}"
    return [
        ("drag", {"seconds": rng.uniform(0.1, 1), "grabbed": 0, "copy": True}),
        ("add_key", {"clip": clip.name, "track": track.name, "seconds": rng.uniform(0, 3)}),
        ("rename", {"ref": ["clip", clip.name], "value": name}),
        ("rename", {"ref": ["prefab", rng.choice(editor.bank.prefabs).name], "value": name}),
        ("rename", {"ref": ["node", editor.bank.prefabs[0].name, [1]], "value": name}),
        ("duplicate", {"ref": ["clip", clip.name]}),
    ]


def test_edits_are_saved_baked_and_undone_whole(tmp_path, scalar):
    rng, bank = random.Random(scalar), stocked_bank()
    bank.save(tmp_path / "a.twl", scalar=scalar)
    editor, path = Editor(tmp_path / "a.twl", bake=tmp_path / "baked.twl"), tmp_path / "a.twl.json"
    editor.do("save")
    first = path.read_bytes()
    for kind in rng.sample([*range(6)] * 2, 12):
        intent, arguments = edits(rng, editor)[kind]
        editor.do(intent, **arguments)
        editor.do("save")
        baked = tl.load(tmp_path / "baked.twl")
        baked.save(tmp_path / "back.twl.json")
        assert tl.load(path) == editor.bank
        assert tl.load(path).to_bytes() == baked.to_bytes() == tl.load(tmp_path / "back.twl.json").to_bytes()

    (main, spark), keys = baked.prefabs, baked.clip(baked.prefabs[0].root.children[0].clip).tracks[0].keys
    box = main.root.children[1]
    assert (baked.scalar, baked.rigs, box.properties["clipChildren"]) == (scalar, bank.rigs, True)
    assert {key.action.arguments for key in keys if key.action} == {
        (spark.name, 2, 1, True, f"this.parent.#{box.name}"),
        (main.name,),
    }
    while editor.view["project"]["undo"]:
        editor.do("undo")
    editor.do("save")
    assert path.read_bytes() == first
