"""Asking for only some events."""

import pickle

import pytest

import tweenlet as tl


def kinds_of_a_loop(anim):
    anim.play(tl.to({anim.channel(): 1}, 0.1), repeat=1)
    return [event.kind for event in anim.advance(1)]


@pytest.mark.parametrize("kind", ["started", "looped", "completed", "idle"])
def test_only_the_kinds_in_the_mask_are_returned(kind):
    anim = tl.Animator()
    anim.set_event_mask([kind])
    assert kinds_of_a_loop(anim) == [kind]
    anim.set_event_mask(None)
    assert kinds_of_a_loop(anim) == ["started", "looped", "completed", "idle"]


def test_playbacks_know_how_they_ended_with_no_events():
    anim, heard = tl.Stage(), []
    anim.set_event_mask([])
    x = anim.channel()
    first = anim.play(tl.to({x: 1}, 0.1))
    second = anim.play(tl.to({x: 2}, 0.1)).on("completed", heard.append).on("frame", heard.append)
    assert anim.advance(1) == []
    assert (first.state, first.reason, second.state) == ("cancelled", "replaced", "completed")
    assert [event.kind for event in heard] == ["frame"]


def test_snapshots_and_pickles_hold_the_mask():
    anim = tl.Animator()
    anim.set_event_mask(["looped"])
    saved = anim.snapshot()
    assert kinds_of_a_loop(pickle.loads(pickle.dumps(anim))) == ["looped"]
    anim.set_event_mask(["started"])
    anim.restore(bytes(saved))
    assert kinds_of_a_loop(anim) == ["started"]
    anim.restore(saved)
    assert kinds_of_a_loop(anim) == ["looped"]


def test_a_faulty_mask_is_refused_and_changes_nothing():
    anim = tl.Animator()
    with pytest.raises(tl.Error, match="no event 'finished'"):
        anim.set_event_mask(["looped", "finished"])
    with pytest.raises(TypeError, match=r"\['looped'\]"):
        anim.set_event_mask("looped")
    assert len(kinds_of_a_loop(anim)) == 4
