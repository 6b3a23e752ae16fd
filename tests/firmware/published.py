"""Where docs/performance.md gives each count that `tests/measure` prints."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/performance.md"
MENUS = {
    "tweens": "Seven tweens",
    "springs": "With springs",
    "clip": "With a baked clip",
}
# How its row starts, and which of the row's numbers it is.
PLACES = {
    **{
        f"menu.{column}.{menu}": (row, nth)
        for menu, row in MENUS.items()
        for nth, column in enumerate(("c", "rust", "stack"))
    },
    "menu.c.baked": ("The same, through its own loader", 0),
    "cost.frame.idle": ("A frame with nothing playing", 0),
    "cost.frame.one": ("A frame with one tween", 0),
    "cost.tween.quad": ("Each of 32 tweens", 0),
    "cost.tween.mixed": ("The same, along eight", 0),
    "cost.tween.css": ("The same, along CSS", 0),
    "cost.aim.tween": ("Replacing a tween", 0),
    "cost.aim.spring": ("Aiming a spring again", 0),
    "cost.move": ("Each of 32 moves", 0),
    "cost.s_curve": ("The same, as S-curves", 0),
    "cost.aim.move": ("Aiming a move again", 0),
    "cost.aim.s_curve": ("Aiming an S-curve again", 0),
    "cost.sleep.wakes": ("37 pixels in 45 s", 0),
    "cost.sleep.changes": ("37 pixels in 45 s", 1),
    "cost.sleep.search": ("37 pixels in 45 s", 2),
    "servo.c.move": ("Flash for a servo that moves", 0),
    "servo.c.s_curve": ("Flash for the same with a jerk", 0),
    "cost.stack.nested": ("Stack to play and advance", 0),
    "m0.spring.instructions": ("Each of 32 moving springs", 0),
    "m0.physics.instructions": ("Each of 32 physics tracks", 0),
    "m0.physics.stack": ("Stack to advance physics", 0),
    "m0.stage.stack": ("Stack to build and play a stage", 0),
    "m0.tween.ram": ("RAM for each tween", 0),
    "m0.flash.all": ("Flash for a program that calls", 0),
    "value.tween.flash": ("Flash for a tween with no animator", 0),
    "value.spring.flash": ("Flash for a spring with no animator", 0),
    "value.timed.flash": ("Flash to load and play a timed clip", 0),
    "value.physics.flash": ("Flash to load and step a physics clip", 0),
    "demo.flash": ("Bytes of flash", 0),
    "demo.ram": ("Bytes of RAM", 0),
    "demo.cycles.worst": ("Cycles in the longest frame", 0),
    "demo.cycles.mean": ("Cycles in the mean frame", 0),
    "demo.pixels.mean": ("Pixels sent in the mean frame", 0),
}


def published(name: str) -> int:
    """The figure of that id."""
    start, nth = PLACES[name]
    (cells,) = re.findall(
        rf"^\| {start}[^|]*\|(.*)", PAGE.read_text("utf-8"), re.MULTILINE
    )
    return int(cells.split("|")[nth].replace(",", ""))


def exceeded(figures: dict[str, int]) -> dict[str, int]:
    """Those that are over a tenth more than the page says."""
    assert figures
    return {
        name: value for name, value in figures.items() if value > 1.1 * published(name)
    }
