"""The demo's images, in their emulators, show what the desktop does."""

import hashlib
import itertools
import random
import re
import struct
import sys
import zlib

import pico
import pytest
import qemu
from boards import DEMO, ROOT, build, image, output, replay, scenes, updates
from PIL import Image, ImageSequence
from published import exceeded

pytestmark = pytest.mark.thorough

PAGE = (ROOT / "docs/embedded.md").read_text()
TOUR = ["menu", "easing", "menu", "physics", "menu", "sprites", "pause"]


def assert_healthy(log):
    assert [line for line in log if not line.startswith("INFO")] == []


def assert_like_the_desktop(run):
    assert_healthy(run.log)
    screens = replay("square", updates(run.log))
    expected = [hashlib.md5(screen).hexdigest() for screen in screens]
    assert [frame.digest for frame in run.frames] == expected


def tap(millis, button):
    """A press and a release, with contacts that bounce."""
    edges = [0, 0.3, 0.8, 60, 60.4, 61]
    return [(millis + edge, button, n % 2 == 0) for n, edge in enumerate(edges)]


@pytest.mark.parametrize("layout", ["square", "wide"])
def test_the_bank_is_fresh(layout, tmp_path):
    assets, bank = DEMO / "assets", tmp_path / "fresh.twl"
    sources = assets / "motion.twl.json", assets / f"{layout}.twl.json"
    bake = sys.executable, "-m", "tweenlet", "bake"
    output(*bake, *sources, "--scalar", "q16", "-o", bank)
    assert bank.read_bytes() == (assets / f"{layout}.twl").read_bytes()

    module = tmp_path / "fresh.rs"
    output(*bake, *sources, "--scalar", "q16", "-o", module)
    held, declared = (
        set(re.findall(r"\.(\w+)\(true\)", source.read_text()))
        for source in (module, DEMO / "src/layout.rs")
    )
    assert held == declared != set()


def test_the_picos_picture_is_upright_to_its_buttons():
    run = pico.run(800)
    assert len({frame.digest for frame in run.frames}) > 1
    assert_like_the_desktop(run)


def test_the_pico_tours_every_scene_as_the_desktop_does():
    assert scenes(pico.tour().log) == [*TOUR, "pause", "menu"]
    assert_like_the_desktop(pico.tour())


def test_the_pico_logs_what_it_sends_and_how_long_that_takes():
    lines = re.findall(r"drew (\d+) pixels in (\d+) us", "\n".join(pico.tour().log))
    for frame, (pixels, micros) in zip(pico.tour().frames, lines, strict=True):
        assert int(pixels) == frame.pixels
        assert int(micros) == pytest.approx(frame.cycles / 125, abs=25)


def test_the_pico_keeps_to_its_figures():
    figures = pico.figures()
    assert exceeded(figures) == {}
    assert figures["demo.ram"] <= 16 * 1024
    assert figures["demo.cycles.worst"] <= 1_000_000
    assert figures["demo.pixels.mean"] < pico.PIXELS / 4


def test_the_pico_sleeps_on_a_still_screen_until_a_button_wakes_it():
    run = pico.run(8000, keys=[*tap(500, "next"), *tap(7000, "select")])
    times = [now // 1000 for now, _ in updates(run.log)]
    assert [now for now in times if 4000 < now <= 7000] == [7000]
    assert scenes(run.log) == ["menu", "physics"]
    between_frames = run.awake_cycles - sum(frame.cycles for frame in run.frames)
    assert between_frames < 0.01 * 8 * 125_000_000
    assert_like_the_desktop(run)


def test_the_pico_survives_mashing_a_stall_and_its_counter_wrapping():
    choose = random.Random(1).choice
    mashing = [tap(at, choose(list(qemu.KEYS))) for at in range(700, 3000, 70)]
    keys = [*tap(600, "select"), *itertools.chain(*mashing)]
    run = pico.run(4000, keys=keys, stalls=[(1500, 500)], start_micros=2**32 - 800_000)
    times = [now for now, _ in updates(run.log)]
    gaps = [(later - now) % 2**32 for now, later in itertools.pairwise(times)]
    assert times[0] > times[-1] > 2_000_000
    assert max(gaps) >= 500_000
    assert len(scenes(run.log)) >= 3
    assert_like_the_desktop(run)


def test_the_pico_links_no_floating_point():
    helpers = set(re.findall(rb"__aeabi_\w+", image("pico").read_bytes()))
    assert b"__aeabi_uidiv" in helpers
    assert [name for name in helpers if re.match(rb"__aeabi_(\w+2)?[fd]", name)] == []


def test_the_pico_links_no_shape_of_key_that_its_bank_lacks():
    names = output("arm-none-eabi-nm", "--demangle", image("pico")).decode()
    assert "tweenlet::clip::timed::" in names
    assert re.findall(r"shapes::(?:spline|quaternion)", names) == []


def test_the_boot_rom_would_accept_the_uf2():
    block = pico.uf2().read_bytes()[:512]
    magic, _, _, address, size, _, _, family = struct.unpack_from("<8I", block)
    assert (magic, address, size, family) == (0x0A324655, 0x10000000, 256, 0xE48BFF56)
    # The loader's checksum is zlib's, but with its bits in the other order and not inverted.
    mirrored = bytes(int(f"{byte:08b}"[::-1], 2) for byte in block[32:284])
    checksum = int(f"{zlib.crc32(mirrored) ^ 0xFFFFFFFF:032b}"[::-1], 2)
    assert block[284:288] == checksum.to_bytes(4, "little")


def test_qemu_shows_every_scene_as_the_desktop_does(tmp_path):
    visits = [
        ["select"],
        ["back"],
        ["next", "select"],
        ["back"],
        ["next", "select"],
        ["back"],
    ]
    with qemu.machine(tmp_path) as machine:
        looks = [machine.look(100)]
        for buttons in visits:
            for button in buttons:
                machine.press(button)
            looks.append(machine.look(500))
        log = machine.log()
    assert_healthy(log)
    assert scenes(log) == TOUR
    screens = list(replay("wide", updates(log)))
    assert [screen == screens[update] for update, screen in looks] == [True] * len(TOUR)


def test_the_desktop_records_the_readmes_gif(tmp_path):
    output(build("--profile=test", "--bin=embedded-demo"), cwd=tmp_path)
    path = tmp_path / "tweenlet.gif"
    assert path.read_bytes() == (ROOT / "docs/demo.gif").read_bytes()

    with Image.open(path) as gif:
        frames = ImageSequence.Iterator(gif)
        durations = [frame.info["duration"] for frame in frames]
        last = gif.convert("RGB")
    inputs = [(1000 * millis, 0) for millis in range(0, sum(durations), 30)]
    *_, screen = replay("square", inputs)
    words = struct.unpack(">57600H", screen)
    exact = (c for w in words for c in (w >> 8 & 0xF8, w >> 3 & 0xFC, w << 3 & 0xF8))
    assert max(abs(a - b) for a, b in zip(exact, last.tobytes(), strict=True)) <= 32


def test_the_minimal_example_is_short_and_brings_its_ball_to_rest():
    assert len((DEMO / "examples/minimal.rs").read_text().splitlines()) < 60
    picture = output(build("--profile=test", "--example=minimal")).decode()
    rows = [row for row in picture.splitlines() if "#" in row]
    assert min(row.index("#") for row in rows) == 40
    assert max(row.rindex("#") for row in rows) == 46


def test_the_pages_code_is_the_demos():
    samples = re.findall(r"```rust\n(.*?)```", PAGE, re.DOTALL)
    boards = "boards/qemu/src/main.rs", "boards/embassy/src/main.rs"
    sources = "examples/minimal.rs", *boards
    for sample, source in zip(samples, sources, strict=True):
        lines = {line.strip() for line in (DEMO / source).read_text().splitlines()}
        assert {line.strip() for line in sample.splitlines()} - lines == set()
