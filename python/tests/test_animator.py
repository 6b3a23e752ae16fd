"""Playbacks, ownership, clocks, bindings, callbacks and snapshots."""

import gc
import math
import pickle
import weakref
from types import SimpleNamespace

import pytest
from support import kinds, near, refused

import tweenlet as tl


@pytest.fixture
def x(anim):
    return anim.channel()


@pytest.fixture
def slide(x):
    return tl.to({x: 100}, 1)


def test_status_counts_passes_after_the_delay(anim, slide):
    run = anim.play(slide, delay=1, repeat=3)
    anim.advance(0.25)
    assert (run.id, run.delay, run.duration) == (1, 0.75, 4)
    events = anim.advance(3.25)
    assert (run.elapsed, run.pass_index, run.progress) == (2.5, 2, near(0.625))
    assert sum(event.count for event in events if event.kind == "looped") == 2


def test_pause_speed_reverse_and_seek(anim, x, slide):
    run = anim.play(slide, paused=True)
    anim.advance(1)
    assert (run.state, x.value) == ("paused", 0)
    run.resume()
    run.speed = 2
    anim.advance(0.25)
    assert (x.value, x.velocity) == near((50, 200), 0.05)
    run.seek(0.75)
    run.reverse()
    anim.advance(0.25)
    assert (x.value, run.reversed) == (near(25), True)


def test_seek_is_silent_and_advance_to_is_not(anim):
    recipe = tl.sequence(tl.wait(1), tl.cue("half"), tl.wait(1))
    silent, loud, finished = (anim.play(recipe) for _ in range(3))
    silent.seek(1.5)
    loud.advance_to(1.5)
    finished.advance_to_end()
    assert [event.playback for event in anim.advance(0) if event.kind == "cue"] == [loud, finished]


@pytest.mark.parametrize(
    ("end", "value", "state", "reason"),
    [
        (lambda run, x: run.cancel(), 50, "cancelled", "cancelled"),
        (lambda run, x: run.finish(), 100, "completed", None),
        (lambda run, x: run.stop("start"), 0, "cancelled", "stopped"),
        (lambda run, x: run.stop("end"), 100, "cancelled", "stopped"),
        (lambda run, x: run.stop({x: 7}), 7, "cancelled", "stopped"),
        (lambda run, x: setattr(x, "value", 3), 3, "cancelled", "overwritten"),
        (lambda run, x: run.clock.clear(), 50, "cancelled", "clock_cleared"),
    ],
)
def test_a_playback_remembers_how_it_ended(anim, x, slide, end, value, state, reason):
    run = anim.play(slide)
    anim.advance(0.5)
    end(run, x)
    run.cancel()
    assert (x.value, x.owner, run.state, run.reason) == (near(value), None, state, reason)
    assert [(event.kind, event.reason) for event in anim.advance(1)] == [(state, reason), ("idle", None)]
    with refused(anim, "has ended"):
        run.seek(0)


def test_only_a_kept_playback_stays_in_the_animator(anim, slide):
    kept, plain = anim.play(slide, keep=True), weakref.ref(anim.play(tl.wait(1)))
    anim.advance(2)
    assert (kept.elapsed, plain()) == (1, None)
    kept.forget()
    assert (kept.state, kept.progress) == ("completed", 1)
    with pytest.raises(tl.Error, match="keep=True"):
        _ = kept.elapsed


def test_policies_priorities_and_locks(anim, x):
    y, z = anim.channel(), anim.channel()
    first = anim.play(tl.to({x: 1, y: 1, z: 1}), priority=1)
    for options in ({"priority": 0}, {"priority": 1, "policy": "reject"}):
        with refused(anim, "held"):
            anim.play(tl.to({x: 2}), **options)
    first.lock(x)
    with refused(anim, "held"):
        anim.play(tl.to({x: 2}), priority=9)
    first.unlock(x)
    second = anim.play(tl.to({x: 2}), priority=1, policy="take_over")
    first.release(z)
    assert (x.owner, y.owner, z.owner) == (second, first, None)
    anim.play(tl.to({y: 2}), priority=1)
    assert first.reason == "replaced"


def test_after_waits_for_all_and_with_starts_together(anim, x, slide):
    done = anim.play(tl.wait(0))
    anim.advance(0)
    follower = anim.play(slide, after=[done, anim.play(tl.wait(1)), anim.play(tl.wait(2))])
    y = anim.channel()
    anim.play(tl.to({y: 10}, 1), with_=follower)
    assert follower.waiting
    anim.advance(2.5)
    assert (x.value, y.value) == near((50, 5))
    follower.cancel()
    with refused(anim, "cancelled"):
        anim.play(slide, after=follower)


def test_a_removed_channel_cancels_its_owner_and_goes_stale(anim, x, slide):
    run = anim.play(slide)
    x.remove()
    anim.channel(5)
    assert (run.reason, repr(x)) == ("channel_removed", "<Channel 0 removed>")
    with refused(anim, "removed"):
        anim.play(slide)


def test_a_vector_is_made_and_written_whole_or_not_at_all(anim):
    position = anim.vector([1, 2])
    with refused(anim, "NaN"):
        position.value = (3, math.nan)
    with refused(anim, "NaN"):
        anim.vector([3, math.nan])
    position.value = (5, 6)
    assert [channel.value for channel in position] == [5, 6]


def test_the_presentation_clock_runs_on_with_capped_steps(anim, x, slide):
    ui, y = anim.presentation_clock(), anim.channel()
    anim.play(slide)
    anim.play(tl.to({y: 100}, 1), clock=ui)
    anim.main_clock.pause()
    anim.advance(10)
    assert (x.value, y.value, ui.cap, ui.remaining, ui.playback_count) == (0, near(5), 0.05, 0.95, 1)
    ui.cap, ui.speed = None, 0.5
    assert [(event.clock, event.time) for event in anim.advance(10) if event.kind == "idle"] == [(ui, 1.9)]
    ui.remove()
    with refused(anim, "removed"):
        anim.play(slide, clock=ui)
    with refused(anim, "main clock"):
        anim.main_clock.remove()


def test_next_wake_and_changed_channels(anim, x, slide):
    anim.channel()
    assert anim.next_wake() == math.inf
    anim.play(slide, delay=2)
    anim.advance(0.5)
    assert (anim.next_wake(), anim.changed()) == (1.5, set())
    anim.advance(2)
    assert (anim.next_wake(), anim.changed()) == (0, {x})


def test_tickers():
    ticker = tl.Ticker(2**32 - 10, max_rate=50)
    assert [ticker.step(now) for now in (5, 15)] == [None, 0.025]
    assert tl.Ticker(0, unit="us").step(500) == 0.0005
    manual = tl.ManualTicker()
    assert (manual.step_by(0.25), manual.step_to(1), manual.now) == (0.25, 0.75, 1)
    with pytest.raises(tl.Error, match="past"):
        manual.step_to(0.5)


def test_a_bound_attribute_follows_until_someone_else_writes_it(anim, x, slide):
    sprite = SimpleNamespace(x=20)
    x.bind(sprite, "x")
    run = anim.play(slide)
    anim.advance(0.5)
    assert sprite.x == near(60)
    sprite.x = 3
    anim.advance(0.25)
    assert (sprite.x, x.value, run.reason) == (3, 3, "overwritten")
    x.unbind()
    x.value = 9
    assert sprite.x == 3


def test_bindings_to_what_is_gone_or_cannot_be_written(anim, x, slide):
    sprite = SimpleNamespace(x=0, y=math.inf)
    with refused(anim, "cannot bind 'y'"):
        x.bind(sprite, "y")
    x.bind(sprite, "x")
    run = anim.play(slide)
    del sprite.x
    anim.advance(0.5)
    assert run.reason == "unavailable"
    x.bind(complex(1, 0), "real")
    with pytest.raises(AttributeError):
        x.value = 2


def test_callbacks_may_start_things_and_frames_come_before_the_end(anim, x, slide):
    heard = []
    run = anim.play(slide).on("frame", lambda event: heard.append(round(x.value)))
    run.on("completed", lambda event: heard.append(anim.play(tl.to({x: 0}, 1)).id))
    for _ in range(3):
        anim.advance(0.5)
    assert (heard, x.value) == ([50, 100, 2], near(50))
    with pytest.raises(tl.Error, match="completed"):
        run.on("done", print)


def test_a_failing_callback_loses_nothing(anim):
    heard = []
    anim.play(tl.wait(1)).on("completed", lambda event: 1 / 0)
    anim.play(tl.wait(1)).on("completed", heard.append)
    with pytest.raises(ZeroDivisionError):
        anim.advance(1)
    assert kinds(anim.advance(0)) == ["started", "started", "completed", "completed", "idle"]
    assert len(heard) == 1


def test_restore_revives_playbacks_and_replays_the_same_bits(anim, x):
    sprite, heard = SimpleNamespace(x=0), []
    x.bind(sprite, "x")
    run = anim.play(tl.to({x: 100}, 1, ease=lambda share: share**2)).on("completed", heard.append)
    anim.advance(0.5)
    saved = anim.snapshot()

    def future():
        anim.advance(0.75)
        later = anim.play(tl.spring({x: 0}))
        anim.advance(0.1)
        return later, anim.checksum()

    undone, checksum = future()
    anim.restore(saved)
    assert (run.state, undone.reason, sprite.x) == ("playing", "restored", near(25))
    redone, again = future()
    undone.cancel()
    assert (again, redone.state, len(heard)) == (checksum, "playing", 2)


def test_snapshots_pickle_and_are_checked(anim, x, slide):
    anim.play(slide)
    anim.advance(0.5)
    saved, twin = pickle.loads(pickle.dumps(anim.snapshot())), tl.Animator(scalar=anim.scalar)
    with refused(twin, "damaged"):
        twin.restore(saved[:-1])
    twin.restore(saved)
    assert kinds(twin.advance(1)) == kinds(anim.advance(1)) == ["completed", "idle"]
    assert twin.checksum() == anim.checksum()


def test_an_animator_that_its_own_functions_refer_to_is_collected():
    anim = tl.Animator()
    anim.play(tl.to({anim.channel(): 1}, ease=lambda share, held=anim: share))
    alive = weakref.ref(anim)
    del anim
    gc.collect()
    assert alive() is None
