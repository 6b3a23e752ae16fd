"""The embassy example, in QEMU, follows its curves and sleeps between changes."""

import contextlib
import os
import re

import pytest
import qemu

pytestmark = pytest.mark.thorough

RISE, HOLD, FALL, FRAME = 400, 30_000, 1000, 20
# The board's own count of hundredths of a second, which the firmware does not use.
CLK100HZ = 0x4002_8014


def expected(millis, start=0):
    """The level that long after a press."""
    if millis < RISE:
        return 255 - (255 - start) * (1 - millis / RISE) ** 2
    return 255 * min(1, max(0, (RISE + HOLD + FALL - millis) / FALL))


def wakes(log):
    """The time and the level of each turn of the loop, in a list for each press."""
    assert [line for line in log if not line.startswith("INFO")] == []
    return [
        [(int(at), int(level)) for level, at in re.findall(r"lamp (\d+) at (\d+)", x)]
        for x in "\n".join(log).split("INFO pressed")
    ]


def since_press(turns):
    return [(at - turns[0][0], level) for at, level in turns]


def assert_on_the_curve(turns, start=0):
    times, levels = zip(*since_press(turns), strict=True)
    assert levels == pytest.approx([expected(at, start) for at in times], abs=0.51)


@contextlib.contextmanager
def light(folder, *, skips_sleep):
    """The machine, and a function that presses and runs until some time has passed."""
    button = folder / "button"
    os.mkfifo(button.with_suffix(".in"))
    button.with_suffix(".out").touch()
    # An instruction takes 32 ns, however busy the host is.
    clock = f"shift=5,sleep={'off' if skips_sleep else 'on'}"
    options = "-M", "mps2-an386", "-serial", f"pipe:{button}", "-icount", clock
    with qemu.machine(folder, "embassy", options) as machine:

        def press(millis):
            before = len(wakes(machine.log()))

            def is_there(log):
                turns = wakes(log)[before:]
                return any(at >= millis for x in turns for at, _ in since_press(x))

            button.with_suffix(".in").write_bytes(b" ")
            return wakes(machine.run_until(is_there))[-1]

        machine.run_until(bool)
        yield machine, press


def board_millis(machine):
    line = {"command-line": f"xp /1wu {CLK100HZ:#x}"}
    return 10 * int(machine.execute("human-monitor-command", **line).split()[-1])


def instructions_in(machine, millis):
    """How many run while that much time passes on the board."""

    def count_after(millis):
        end = board_millis(machine) + millis
        machine.run_until(lambda _: board_millis(machine) >= end)
        return machine.execute("query-replay")["icount"]

    # QEMU may have been stopped in the middle of a frame.
    before = count_after(100)
    return count_after(millis) - before


def test_it_wakes_on_time_for_each_change_and_for_nothing_else(tmp_path):
    end = RISE + HOLD + FALL
    frames = [*range(0, RISE + 1, FRAME), *range(RISE + HOLD, end + 1, FRAME)]
    with light(tmp_path, skips_sleep=True) as (machine, press):
        press(end)
        press(end)
        at_rest, *presses = wakes(machine.log())
    assert [level for _, level in at_rest] == [0]
    assert len(presses) == 2
    for turns in presses:
        assert [at for at, _ in since_press(turns)] == frames
        assert_on_the_curve(turns)


def test_it_runs_nothing_while_it_waits_and_a_press_ends_the_wait(tmp_path):
    with light(tmp_path, skips_sleep=False) as (machine, press):
        assert instructions_in(machine, 500) == 0
        first = press(RISE)
        assert instructions_in(machine, 500) == 0
        before = board_millis(machine)
        second = press(RISE)
        after = board_millis(machine)
    assert_on_the_curve(first)
    assert_on_the_curve(second, start=255)
    assert before - 10 <= second[0][0] <= after - RISE + 10
    assert second[0][0] < first[0][0] + HOLD
