"""Prints what the engine costs on a Cortex-M0, one `id<TAB>value` line per figure.

Every option is at its default. Flash is what a program adds to an empty image, and each program checks its own results.
"""

import tempfile
from pathlib import Path

from chips import FIRMWARE, Chip, Image, build, scene_image
from packages import packed
from programs import ROOT, run, tweenlet

C = FIRMWARE / "c"
MENUS = ("tweens", "springs", "clip")
VALUES = ("tween", "spring", "timed", "physics")
GCC = (
    *("arm-none-eabi-gcc", "-std=gnu99", "-Os", "-mthumb", "-mcpu=cortex-m0plus"),
    *("-ffunction-sections", "-fdata-sections", "--specs=nano.specs", "-nostartfiles"),
    *("-Wl,--gc-sections,-z,noexecstack", f"-T{C / 'link.ld'}"),
)


def c_image(source: str, folder: Path, *flags: str) -> Image:
    """Links a program of `c/` with the archive that the packer makes."""
    sdk, elf = packed(f"-DTWEENLET_RUST_TARGET={Chip.M0.value}"), folder / "image.elf"
    sources = (C / "board.c", C / source, sdk / "lib/libtweenlet.a")
    run(*GCC, *flags, f"-I{folder}", f"-I{sdk / 'include'}", *sources, "-o", elf)
    return Image(Chip.M0, elf.read_bytes())


def from_c() -> dict[str, int]:
    """The menus, the servo, and the costs of single calls."""
    with tempfile.TemporaryDirectory() as name:
        folder, figures = Path(name), {}
        tweenlet(
            "bake",
            FIRMWARE / "badge.twl.json",
            "--scalar=q16",
            "-o",
            folder / "badge.h",
        )
        empty = c_image("menu.c", folder, "-DLEVEL=0").flash_size()
        for level, menu in enumerate(MENUS, 1):
            image = c_image("menu.c", folder, f"-DLEVEL={level}")
            figures[f"menu.c.{menu}"] = image.flash_size() - empty
            figures[f"menu.stack.{menu}"] = image.run()["stack"]
        baked = c_image("menu.c", folder, "-DLEVEL=4")
        baked.run()
        figures["menu.c.baked"] = baked.flash_size() - empty
        for level, kind in enumerate(("move", "s_curve"), 1):
            servo = c_image("servo.c", folder, f"-DLEVEL={level}")
            servo.run()
            figures[f"servo.c.{kind}"] = servo.flash_size() - empty
        costs = c_image("costs.c", folder).run()
    return figures | {f"cost.{name}": value for name, value in costs.items()}


def from_rust() -> dict[str, int]:
    """The menus, the plain values, the whole API, and crowds of one kind of motion."""
    empty = build("empty", Chip.M0).flash_size()
    figures = {
        f"m0.{name}": value for name, value in build("budget", Chip.M0).run().items()
    }
    figures["m0.flash.all"] = build("playing_api", Chip.M0).flash_size() - empty
    with tempfile.TemporaryDirectory() as folder:
        show = Path(folder, "show.twl")
        tweenlet(
            "bake", ROOT / "tests/scenes/show.twl.json", "--scalar=q16", "-o", show
        )
        figures["m0.stage.stack"] = scene_image(Chip.M0, show.read_bytes(), "").run()[
            "stack"
        ]
    programs = {f"menu.rust.{menu}": f"menu_{menu}" for menu in MENUS}
    programs |= {f"value.{kind}.flash": f"value_{kind}" for kind in VALUES}
    for figure, program in programs.items():
        image = build(program, Chip.M0)
        image.run()
        figures[figure] = image.flash_size() - empty
    return figures


if __name__ == "__main__":
    for name, value in (from_c() | from_rust()).items():
        print(f"{name}\t{value}")
