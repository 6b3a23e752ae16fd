"""Rewrites the desktop's tables and charts in docs/, from the figures on standard input. `tests/measure publish` runs this."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"

WORK = {
    "tween": "Tweens of one curve",
    "mixed": "Tweens of eight curves",
    "yoyo": "The same, there and back",
    "repeat": "The same, with a finite repeat",
    "oneshot": "The same, restarted from events",
    "q16": "The same, in Q16.16",
    "track": "Keyframe tracks",
    "spring": "Springs",
    "physics": "Physics tracks",
    "bezier": "A batch of Béziers",
    "python.sorted": "Python, rising times",
    "python.random": "Python, random times",
}
RATIOS = {
    "yoyo.over_endless": "There and back, over endless",
    "repeat.over_endless": "A finite repeat, over endless",
    "oneshot.over_endless": "Restarted from events, over endless",
    "q16.over_f32": "Q16.16, over `f32`",
    "c.over_rust": "From C, over from Rust",
    "mixed.over_limit": "Eight curves, over a bare loop on sorted arrays",
    "sse2.mixed.over_limit": "The same, with neither on AVX2",
    "churn.growth": "Replacing one tween of 10,000, over one of 100",
    "scale.growth": "Each of 1,000,000 tweens, over each of 10,000",
    "stage.growth": "A frame of a stage of 10,000 nodes, over one of 1,000",
}
BLUE, PALE_BLUE, GREY = "#2166ac", "#92c5de", "#b8b8b8"

Figures = dict[str, float]


def rounded(value: float | None) -> str:
    return (
        ""
        if value is None
        else f"{value:.{2 if value < 2 else 1 if value < 100 else 0}f}"
    )


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    first, *rest = ("| " + " | ".join(row) + " |\n" for row in (heads, *rows))
    return first + "|---" * len(heads) + "|\n" + "".join(rest)


def fastest_peer(figures: Figures, race: str) -> str:
    found = (
        re.fullmatch(rf"{re.escape(race)}\.(?!tweenlet|limit)(\w+)\.ns", name)
        for name in figures
    )
    time, library = min(
        (figures[each[0]], each[1].split("_")[0]) for each in found if each
    )
    return f"{library} {rounded(time)}"


def tables(figures: Figures) -> dict[str, str]:
    def cells(*names: str) -> list[str]:
        return [rounded(figures.get(name)) for name in names]

    def times(race: str) -> list[str]:
        setups = ("", "all_events.", "sse2.", "release.")
        return cells(
            *(f"{setup}{race}.tweenlet.ns" for setup in setups), f"{race}.gain"
        )

    def speedups(race: str) -> list[str]:
        return [
            fastest_peer(figures, race),
            *cells(
                *(f"{setup}{race}.speedup" for setup in ("", "all_events.", "avx2."))
            ),
        ]

    def sizes(name: str) -> list[str]:
        race = name.removesuffix(".growth")
        both = [figures.get(f"{race}.{size}.ns") for size in ("large", "small")]
        return [
            ", ".join(
                f"{time:,.0f}" if time >= 100 else rounded(time)
                for time in both
                if time
            )
        ]

    return {
        "times": table(
            [
                "Work",
                "Nanoseconds",
                "With every event",
                "Without AVX2",
                "The first release",
                "Gain over it",
            ],
            ([work, *times(race)] for race, work in WORK.items()),
        ),
        "speedups": table(
            [
                "Work",
                "Fastest other, in nanoseconds",
                "Speedup",
                "With every event",
                "With both built for AVX2",
            ],
            (
                [work, *speedups(race)]
                for race, work in WORK.items()
                if f"{race}.speedup" in figures
            ),
        ),
        "ratios": table(
            ["Comparison", "Ratio", "Nanoseconds"],
            ([text, *cells(name), *sizes(name)] for name, text in RATIOS.items()),
        ),
    }


def chart(title: str, series: dict[str, str], rows: dict[str, list[float]]) -> str:
    """Horizontal bars: for each row, one of each series, in that series' colour."""
    left, width, top, bar = 220, 420, 56, 14
    pitch = bar * len(series) + 10
    scale, height = width / max(map(max, rows.values())), top + pitch * len(rows) + 4
    parts = [
        f'<rect width="700" height="{height}" fill="white"/>',
        f'<text x="10" y="20" font-weight="bold">{title}</text>',
    ]
    for nth, (name, colour) in enumerate(series.items()):
        x = left + 150 * nth
        parts += [
            f'<rect x="{x}" y="33" width="11" height="11" fill="{colour}"/>',
            f'<text x="{x + 16}" y="43">{name}</text>',
        ]
    for row, (label, values) in enumerate(rows.items()):
        y = top + pitch * row
        parts.append(
            f'<text x="{left - 8}" y="{y + bar * len(series) // 2 + 4}" text-anchor="end">{label}</text>'
        )
        for nth, (value, colour) in enumerate(
            zip(values, series.values(), strict=False)
        ):
            length, at = round(value * scale), y + bar * nth
            parts.append(
                f'<rect x="{left}" y="{at}" width="{length}" height="{bar - 1}" fill="{colour}"/>'
            )
            parts.append(
                f'<text x="{left + length + 4}" y="{at + bar - 3}">{rounded(value)}</text>'
            )
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 {height}" width="700" font-family="sans-serif" font-size="12">'
    return "\n".join([head, *parts, "</svg>\n"])


def charts(figures: Figures) -> dict[str, str]:
    def rows(figure: str, other: str) -> dict[str, list[float]]:
        names = {
            work: [f"{setup}{race}.{figure}" for setup in ("", "all_events.", other)]
            for race, work in WORK.items()
        }
        return {
            work: [figures[name] for name in own if name in figures]
            for work, own in names.items()
            if own[0] in figures
        }

    ours = {"Only Completed": BLUE, "Every event": PALE_BLUE}
    return {
        "times.svg": chart(
            "Nanoseconds per value and frame. Shorter is better.",
            ours | {"The first release": GREY},
            rows("tweenlet.ns", "release."),
        ),
        "speedups.svg": chart(
            "Times as fast as the fastest other library. Longer is better.",
            ours | {"Both built for AVX2": GREY},
            rows("speedup", "avx2."),
        ),
    }


def main() -> None:
    figures = {name: float(value) for name, value in map(str.split, sys.stdin)}
    needed = [f"{race}.tweenlet.ns" for race in WORK] + [
        *RATIOS,
        "tween.gain",
        "avx2.tween.speedup",
    ]
    if missing := [name for name in needed if name not in figures]:
        sys.exit(
            f"publish: nothing was written, as these figures are missing: {' '.join(missing)}"
        )
    page = (DOCS / "performance.md").read_text("utf-8")
    for name, text in tables(figures).items():
        before, rest = page.split(mark := f"<!-- tests/measure publish: {name} -->\n\n")
        page = before + mark + text + rest[rest.index("\n\n") + 1 :]
    for name, text in (charts(figures) | {"performance.md": page}).items():
        (DOCS / name).write_text(text, "utf-8")


if __name__ == "__main__":
    main()
