"""The whole API links for a Cortex-M0 with no allocator and no panic, and in Q16.16 with no float routine."""

import json
import re

import header
import pytest
from chips import FIRMWARE, Chip, build
from packages import packed, symbols
from programs import TARGET, run

pytestmark = pytest.mark.thorough

NM = "arm-none-eabi-nm"
FLOAT_ROUTINE = re.compile(r"__aeabi_(c?[fd]|u?[il]2[fd])\w*|__\w+[sd]f\w*")
ALLOCATOR = re.compile(r"_?(malloc|calloc|realloc|sbrk)(_r)?")
# The functions of the C ABI that take a float whatever the scalar.
CONVERSIONS = {"twl_ticks_from_seconds", "twl_advance_seconds"}


def matching(pattern, names):
    return set(filter(pattern.fullmatch, names))


def public_functions():
    """Each function and inherent method that rustdoc finds in a build with no heap."""
    run(
        *("env", "RUSTC_BOOTSTRAP=tweenlet", "cargo", "rustdoc", "--package=tweenlet"),
        f"--target-dir={TARGET / 'rustdoc'}",
        *("--", "-Zunstable-options", "--output-format=json"),
    )
    items = json.loads((TARGET / "rustdoc/doc/tweenlet.json").read_bytes())["index"]

    def functions(ids):
        found = (items.get(str(each)) for each in ids)
        return [each["name"] for each in found if each and "function" in each["inner"]]

    for item in items.values():
        ((kind, inner),) = item["inner"].items()
        if kind == "impl" and not inner["trait"]:
            owner = items[str(inner["for"]["resolved_path"]["id"])]["name"]
            yield from ((owner, name) for name in functions(inner["items"]))
        elif kind in ("module", "use"):
            ids = inner["items"] if kind == "module" else [inner["id"]]
            yield from (("", name) for name in functions(ids))


def called_functions():
    source = (FIRMWARE / "src/bin/whole_api/calls.rs").read_text()
    yield from (("", name) for name in re.findall(r"(\w+)::<S>\(", source))
    for owner, calls in re.findall(
        r"^ {8}(?:Array|Slice)?(\w+)[^:\n]*: ([^;]*);", source, re.MULTILINE
    ):
        yield from ((owner, name) for name in re.findall(r"\w+", calls))


def test_the_images_call_every_public_function():
    public = set(public_functions())
    assert {("", "rgb565"), ("Curve", "name"), ("Stage", "layout")} <= public
    assert public - set(called_functions()) == set()


@pytest.mark.parametrize(("scalar", "has_floats"), [("f32", True), ("q16", False)])
def test_rust(scalar, has_floats, tmp_path):
    """It links only if there is neither a panic nor an allocation."""
    (elf := tmp_path / "image.elf").write_bytes(
        build(f"whole_api_{scalar}", Chip.M0).elf
    )
    routines = matching(FLOAT_ROUTINE, symbols(elf, nm=NM))
    assert bool(routines) == has_floats, routines


@pytest.mark.parametrize(("scalar", "other"), [("f32", "q16"), ("q16", "f32")])
def test_c(scalar, other, tmp_path):
    """The library's panic handler calls `abort`."""
    sdk = packed(
        f"-DTWEENLET_RUST_TARGET={Chip.M0.value}", f"-DTWEENLET_{other.upper()}=OFF"
    )
    functions = {name for name in header.functions() if not name.endswith(other)}
    functions -= CONVERSIONS if scalar == "q16" else set()
    run(
        *("arm-none-eabi-gcc", "-mthumb", "-mcpu=cortex-m0", "-nostartfiles"),
        *(
            "--specs=nano.specs",
            "--specs=nosys.specs",
            "-Wl,--gc-sections,--entry=twl_advance",
        ),
        *(f"-Wl,--require-defined={name}" for name in functions),
        *(sdk / "lib/libtweenlet.a", "-o", tmp_path / "image.elf"),
    )
    linked = symbols(tmp_path / "image.elf", nm=NM)
    assert "abort" not in linked
    assert matching(ALLOCATOR, linked) == set()
    assert bool(matching(FLOAT_ROUTINE, linked)) == (scalar == "f32")
