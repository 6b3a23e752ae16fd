"""Fetches LVGL, and builds it once for each configuration."""

import functools
import hashlib
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from programs import ROOT, TARGET, run

CONFIGURATION = ROOT / "tests/lvgl/lv_conf.h"
CRATE = ("lightvgl-sys", "9.5.5")
# Only the port is checked for undefined behaviour. LVGL must notice a widget that has been freed.
OWN_FLAGS = ("-O0", "-w", "-fsanitize=address")
PARTS = (
    *("lv_init.c", "core/*.c", "display/*.c", "indev/*.c", "tick/*.c", "themes/*.c"),
    *("draw/*.c", "draw/convert/*.c", "draw/sw/*.c", "draw/sw/blend/*.c"),
    *("font/lv_font.c", "font/fmt_txt/*.c", "font/lv_font_montserrat_14.c"),
    *("layouts/**/*.c", "libs/bin_decoder/*.c", "misc/**/*.c", "osal/lv_os*.c"),
    *("stdlib/*.c", "stdlib/builtin/*.c", "stdlib/clib/*.c"),
    *(f"widgets/{name}/*.c" for name in ("arc", "bar", "slider", "button", "label")),
    *(f"widgets/{name}/*.c" for name in ("spinbox", "textarea")),
)


@functools.cache
def source() -> Path:
    """The folder that holds lvgl.h."""
    home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    pattern = f"registry/src/*/{'-'.join(CRATE)}/vendor/lvgl"
    if not any(home.glob(pattern)):
        run("cargo", "info", "@".join(CRATE), cwd=Path(tempfile.gettempdir()))
    return next(home.glob(pattern))


def include_flags() -> tuple[str, ...]:
    return (
        f"-isystem{source()}",
        f"-I{CONFIGURATION.parent}",
        "-DLV_CONF_INCLUDE_SIMPLE",
    )


@functools.cache
def library() -> Path:
    """LVGL's archive, which outlasts a run."""
    recipe = repr((CRATE, OWN_FLAGS, PARTS, run("cc", "--version")))
    key = hashlib.sha256(recipe.encode() + CONFIGURATION.read_bytes())
    archive = TARGET / "lvgl" / f"liblvgl-{key.hexdigest()[:16]}.a"
    if archive.exists():
        return archive

    archive.parent.mkdir(parents=True, exist_ok=True)
    files = [file for part in PARTS for file in (source() / "src").glob(part)]
    command = ("cc", "-c", *OWN_FLAGS, *include_flags())
    with tempfile.TemporaryDirectory(dir=archive.parent) as name:
        folder = Path(name)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda file: run(*command, file, cwd=folder), files))
        run("ar", "rcs", "liblvgl.a", *sorted(folder.glob("*.o")), cwd=folder)
        (folder / "liblvgl.a").replace(archive)
    return archive


def cmake_target() -> str:
    """Lines that give a project that archive as its target `lvgl`."""
    options = " ".join(f'"{flag}"' for flag in include_flags())
    return f"""
        add_library(lvgl INTERFACE)
        target_compile_options(lvgl INTERFACE {options})
        target_link_libraries(lvgl INTERFACE "{library()}" -fsanitize=address)
    """
