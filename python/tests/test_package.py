"""What makes the animator at home in Python: arrays, pickles, threads and help."""

import copy
import inspect
import math
import pickle
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from support import kinds, refused

import tweenlet as tl


def slide(name):
    return tl.TimedClip(name, [tl.Track("x", [tl.Key(0, 0), tl.Key(1, 8)])])


def test_arrays_go_in_and_out(anim):
    many = anim.vector(np.zeros(5000))
    run = anim.play(tl.to({many[7]: 1}))
    anim.set_values(many, np.arange(10_000)[::2])
    assert np.array_equal(many, np.arange(0, 10_000, 2))
    assert run.reason == "overwritten"
    anim.set_values([many[0], (many[1], many[2])], 3)
    assert anim.values(many)[:4].tolist() == [3, 3, 3, 6]
    assert repr(many).endswith("and 4992 more)")
    with refused(anim, "2 values were given for 5000"):
        anim.set_values(many, [1, 2])
    with refused(anim, "NaN"):
        anim.set_values(many, [1] * 4999 + [math.nan])
    with pytest.raises(tl.Error, match="another animator's"):
        tl.Animator().values(many)


def test_a_recipe_of_slots_pickles_by_itself(anim):
    recipe = tl.sequence(tl.cue("go"), tl.to({tl.Slot(0): 8}, 1, ease=math.sqrt))
    x = anim.channel()
    anim.play(pickle.loads(pickle.dumps(recipe)), slots=[x])
    assert ([event.name for event in anim.advance(0.25) if event.name], x.value) == (["go"], 4)


def test_an_animator_pickles_with_its_objects(anim):
    gone = slide("gone")
    anim.play(gone)
    run = anim.play(slide("kept"))
    anim.remove_bank(gone.bank)
    target, flag = SimpleNamespace(x=0.0), anim.channel(True)
    run["x"].bind(target, "x")
    events = anim.advance(0.25)
    x, events, twin_target, flag, twin = pickle.loads(pickle.dumps((run["x"], events, target, flag, anim)))
    assert (flag.value is True, events[-1].playback.id, x.owner.state) == (True, run.id, "playing")
    twin.advance(0.25)
    assert (twin_target.x, target.x) == (4, 2)
    anim.advance(0.25)
    assert twin.checksum() == anim.checksum()


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_is_an_animator_of_its_own(scalar, duplicate):
    anim = tl.Animator(scalar=scalar, events=5000)
    run = anim.play(tl.sequence(tl.cue(1), tl.wait(0.001)), repeat=2000)
    assert kinds(duplicate(anim).advance(3)).count("cue") == 2001
    assert run.state == "playing"


def test_other_threads_run_during_a_long_advance():
    anim, gate, heard = tl.Animator(), threading.Lock(), []
    keys = [tl.PhysicsKey(0, 0), tl.PhysicsKey(30, 50, jump=0)]
    anim.play(tl.PhysicsClip("loop", [tl.Track("x", keys)]))
    gate.acquire()
    other = threading.Thread(target=lambda: heard.append(gate.acquire()))
    interval = sys.getswitchinterval()
    # So that the interpreter never hands over of its own accord.
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        assert not heard
        assert any(anim.advance(100) is not None and heard for _ in range(10_000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_an_animator_hears_all_events_of_a_kind(anim):
    heard = []
    anim.on("completed", heard.append)
    runs = [anim.play(tl.wait(seconds)) for seconds in (1, 2, 3)]
    anim.advance(2)
    anim.off("completed", heard.append)
    anim.advance(2)
    assert [event.playback for event in heard] == runs[:2]


def test_a_bank_and_a_clip_refuse_each_others_members():
    with pytest.raises(TypeError, match="as a Clip"):
        tl.Bank(slide("a").tracks)
    with pytest.raises(TypeError, match="as a Track"):
        tl.TimedClip("b", [slide("a")])


def test_a_playback_can_start_reversed(anim):
    run = anim.play(slide("back"), reversed=True)
    anim.advance(0.25)
    assert (run.reversed, run["x"].value) == (True, 6)


def test_all_that_is_public_has_a_docstring():
    things = {name: getattr(tl, name) for name in tl.__all__ if name != "CURVES"}
    things |= {f"effects.{name}": getattr(tl.effects, name) for name in tl.effects.__all__}
    for name, owner in list(things.items()):
        members = vars(owner).items() if inspect.isclass(owner) else ()
        is_code = (property, type(slide))
        things |= {f"{name}.{key}": member for key, member in members if key[0] != "_" and isinstance(member, is_code)}
    assert [name for name, thing in things.items() if not thing.__doc__] == []
