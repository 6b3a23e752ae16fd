"""Recorded output of Thing-Editor and VRender, replayed through the public API."""

import math
from dataclasses import replace

import pytest
from support import SAMPLES, VECTORS, cases, needs_samples, node, write

import tweenlet as tl

PHYSICS = cases(VECTORS / "physics-clips.jsonl") + cases(SAMPLES / "real-cases.jsonl")
CHAINS = cases(VECTORS / "chains.jsonl") + cases(VECTORS / "chains-corrected.jsonl")
# The power-up is one of the degenerate cases.
CORPUS = sorted(path for path in SAMPLES.glob("corpus/**/*.json") if path.name != "powerup.p.json")
# A share of a field's range, and an amount on top.
PHYSICS_BOUNDS = {"f32": (0.001, 0.0001), "q16": (0.001, 0.01)}
CHAIN_BOUNDS = {"f32": (1e-5, 1e-4), "q16": (4e-4, 1e-4)}


def named(case):
    return case.get("name") or case["id"]


def load_case(case, folder):
    root = node(kind="MovieClip", timeline=case["timeline"], delay=case["delay"], isPlaying=case["isPlaying"])
    return tl.load(write(folder / ("case.prefab.json" if case["dialect"] == "legacy" else "case.p.json"), root))


def play_case(case, clip, scalar):
    """Each field's values, and each action with its step."""
    anim = tl.Animator(scalar=scalar)
    run = anim.play(clip)
    values, actions = {name: [] for name in run.channels}, []
    for step in range(case["ticks"]):
        for command in (command for command in case["commands"] if command["tick"] == step):
            if "goto" in command:
                run.goto(command["goto"])
            elif "gotoRecursive" in command:
                run.goto(command["gotoRecursive"], recursive=True)
            elif "play" in command:
                run.resume()
            else:
                run.pause()
        actions += [(step, event.name) for event in anim.advance(1 / 60) if event.kind == "action"]
        for name, channel in run.channels.items():
            values[name].append(channel.value)
    return values, actions


def first_moved_contact(track, found, expected):
    levels = [key.value for key in track.keys if key.mode.startswith("bounce")]
    for step, pair in enumerate(zip(found, expected, strict=True)):
        if any(math.isclose(pair[0], level, abs_tol=2e-5) != (pair[1] == level) for level in levels):
            return step
    return len(expected)


def test_the_vectors_are_all_there():
    assert len(PHYSICS) == (423 if SAMPLES.is_dir() else 150)
    assert len(CHAINS) == 67


@pytest.mark.parametrize("case", [case for case in PHYSICS if not any(case["shifts"])], ids=named)
def test_physics_clips_move_as_in_thing_editor(case, scalar, tmp_path):
    clip = load_case(case, tmp_path).clips[0]
    if case["shifts"]:
        clip = without_shifts(clip)
    values, actions = play_case(case, clip, scalar)

    names = [(step, text.replace("`", ",").split(",")[0].removeprefix("game.")) for step, text in case["actions"]]
    assert actions == names
    assert values.keys() == case["expect"].keys()
    for name, expected in case["expect"].items():
        track, found = clip.track(name), values[name]
        if track.kind != "number":
            assert found == expected
            continue
        spanned = [*expected, *(key.value for key in track.keys)]
        share, amount = PHYSICS_BOUNDS[scalar]
        bound = share * (max(spanned) - min(spanned)) + amount
        end = first_moved_contact(track, found, expected) if name in case["fragile"] else None
        assert found[:end] == pytest.approx(expected[:end], abs=bound, rel=0), name


def without_shifts(clip):
    """For the cases in which every shift that was drawn was 0."""
    tracks = [tl.Track(track.name, (replace(key, shift=None) for key in track.keys)) for track in clip.tracks]
    return replace(clip, tracks=tracks)


@pytest.mark.parametrize("case", [case for case in PHYSICS if any(case["shifts"])], ids=named)
def test_imported_shift_ranges_hold_the_recorded_shifts(case, tmp_path):
    clip = load_case(case, tmp_path).clips[0]
    amounts = [0, *(key.shift or 0 for track in clip.tracks for key in track.keys)]
    assert min(amounts) <= min(case["shifts"]) and max(case["shifts"]) <= max(amounts)


@needs_samples
@pytest.mark.parametrize("case", cases(SAMPLES / "degenerate-cases.jsonl"), ids=named)
def test_degenerate_clips_are_refused_or_stay_finite(case, scalar, tmp_path):
    outcomes = {
        "r118-powerup/play": 'field "scale.x": key 1: the gravity "g" is missing',
        "d-duplicate-time": 'field "x": key 2: times must rise',
        "d-unsorted": 'field "x": key 2: times must rise',
        "d-fractional-time": 'field "x": key 1: the time "t" must be a whole number, got 10.5',
        "d-unknown-mode": 'field "x": key 1: the mode "m" must be from 0 to 4, got 7',
    }
    if case["name"] in outcomes:
        with pytest.raises(tl.Error, match=outcomes[case["name"]]):
            load_case(case, tmp_path)
        return
    bank = load_case(case, tmp_path)
    assert len(bank.warnings) == 1
    values, _ = play_case(case | {"ticks": 2000}, bank.clips[0], scalar)
    assert all(map(math.isfinite, values["x"]))


@needs_samples
@pytest.mark.parametrize("path", CORPUS, ids=lambda path: path.name)
def test_the_corpus_loads_and_bakes(path, scalar, tmp_path):
    bank = tl.load(path)
    skipped = sum("skipped" in warning for warning in bank.warnings)
    assert len(bank.clips) + skipped >= path.read_text("utf-8").count('"timeline"')
    bank.save(tmp_path / "out.twl", scalar=scalar)
    assert [clip.name for clip in tl.load(tmp_path / "out.twl").clips] == [clip.name for clip in bank.clips]


@pytest.mark.parametrize("case", CHAINS, ids=named)
def test_chains_move_as_in_vrender(case, anim):
    channels = {name: anim.channel(value) for name, value in case["init"].items()}
    steps = [
        tl.wait(step["ms"] / 1000)
        if step["op"] == "wait"
        else {"to": tl.to, "from": tl.from_}[step["op"]](
            {channels[name]: value for name, value in step["attrs"].items()}, step["ms"] / 1000, ease=step["easing"]
        )
        for step in case["steps"]
    ]
    run = anim.play(tl.sequence(*steps), repeat=float(case["loop"]), yoyo=case["bounce"], delay=case["start_at"] / 1000)

    share, amount = CHAIN_BOUNDS[anim.scalar]
    for index, (millis, expected) in enumerate(zip(case["ticks"], case["expect"], strict=True)):
        anim.advance(millis / 1000)
        for name, value in expected.items():
            goals = [
                case["init"][name],
                *(step["attrs"][name] for step in case["steps"] if name in step.get("attrs", {})),
            ]
            assert channels[name].value == pytest.approx(value, abs=share * (max(goals) - min(goals)) + amount, rel=0)
        assert (run.state == "completed") == (case["done_at"] is not None and index >= case["done_at"])
