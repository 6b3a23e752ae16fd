"""Each example is built and run, and does what its closed form says."""

import colorsys
import math
import re

import pytest
from packages import example, packed, symbols
from programs import PLAIN_CPP, ROOT, STRICT, WARNINGS, run

pytestmark = pytest.mark.thorough


def spring(start, goal, frequency, damping_ratio, seconds):
    decay = frequency * damping_ratio
    swing = frequency * math.sqrt(1 - damping_ratio**2)
    wave = math.cos(swing * seconds) + decay / swing * math.sin(swing * seconds)
    return goal + (start - goal) * math.exp(-decay * seconds) * wave


def firmware_sdk(target):
    return packed(f"-DTWEENLET_RUST_TARGET={target}", "-DTWEENLET_F32=OFF")


def run_firmware(target, folder, *settings):
    flags = " ".join((*WARNINGS, "-Wl,--fatal-warnings"))
    make = ("make", "--silent", "-f", ROOT / "examples/bare-metal/Makefile", *settings)
    return run(
        *make, f"TWEENLET={firmware_sdk(target)}", f"CFLAGS={flags}", "run", cwd=folder
    )


def test_rollback(tmp_path):
    lines = run(example("rollback", tmp_path) / "rollback").splitlines()
    reports, checksums = zip(*(line.split(", checksum ") for line in lines))
    # A peer rolls back for each press of the other's, and its own fighter is a quarter wider.
    assert reports == (
        " 60 Hz: 2 rollbacks, widths 20 16",
        "144 Hz: 4 rollbacks, widths 16 20",
    )
    assert checksums[0] == checksums[1]


def test_peers_with_different_screens_keep_equal_checksums(tmp_path):
    sources = (ROOT / "tests/c/peers.cpp", packed() / "lib/libtweenlet.a")
    run("c++", *PLAIN_CPP, *STRICT, "-DSCALAR_Q16", *sources, "-o", tmp_path / "peers")
    run(tmp_path / "peers")


def test_crowd(tmp_path):
    *_, third, fourth = run(example("crowd", tmp_path) / "crowd").splitlines()[:4]
    before, after = (re.findall(r"([\d.]+) m", line) for line in (third, fourth))
    gone = [float(end) - float(start) for start, end in zip(before, after, strict=True)]
    # A blend's pass goes the mean of its clips' distances, in the mean of their times.
    paces = [0, (0 + 1.4) / (1.5 + 1), 1.4, (1.4 + 2.4) / (1 + 0.6), 2.4 / 0.6]
    assert gone == pytest.approx(paces, abs=0.015)


@pytest.mark.parametrize(
    ("target", "board"),
    [
        ("thumbv6m-none-eabi", []),
        (
            "thumbv7em-none-eabihf",
            ["MACHINE=mps2-an386", "CPU=-mcpu=cortex-m4 -mfloat-abi=hard"],
        ),
    ],
)
def test_bare_metal(target, board, tmp_path):
    rows = run_firmware(target, tmp_path, *board)
    filling, springing = (
        [row.count("#") for row in part.split()] for part in rows.split("(asleep)")
    )
    assert filling == [32 * (1 - (1 - frame / 4) ** 2) for frame in (1, 2, 3, 4)]
    times = (0.05 * frame for frame in range(1, len(springing) + 1))
    assert springing == [round(spring(32, 8, math.tau / 0.3, 0.6, t)) for t in times]
    assert len(springing) > 10

    nm = "arm-none-eabi-nm"
    exported = symbols(
        firmware_sdk(target) / "lib/libtweenlet.a", "-g", "--defined-only", nm=nm
    )
    assert all(name.startswith("twl_") for name in exported)
    linked = symbols(tmp_path / "firmware.elf", "--demangle", nm=nm)
    assert "twl_main_loop_frame" in linked
    unwanted = re.compile(r"malloc|__aeabi_[fd]|tweenlet::stage::|twl_stage|panic")
    assert set(filter(unwanted.search, linked)) == set()


def test_leds(tmp_path):
    main = f"MAIN={ROOT / 'examples/bare-metal/leds.c'}"
    frames = run_firmware("thumbv6m-none-eabi", tmp_path, main).splitlines()
    assert len(frames) == 100
    for frame, line in enumerate(frames):
        duty, *pixels = line.split()
        lightness = 50 - 50 * math.cos(math.pi * frame * 0.04 / 1.5)
        light = ((lightness + 16) / 116) ** 3 if lightness > 8 else lightness / 903.3
        assert int(duty, 16) == pytest.approx(4095 * light, abs=1)
        for nth, pixel in enumerate(pixels):
            color = colorsys.hsv_to_rgb((frame * 0.04 / 2.5 + nth / 8) % 1, 1, 127.5)
            assert tuple(bytes.fromhex(pixel)) == pytest.approx(color, abs=0.55)


def test_firmware_with_a_stage(tmp_path):
    run_firmware("thumbv6m-none-eabi", tmp_path, f"MAIN={ROOT / 'tests/c/on_chip.c'}")
