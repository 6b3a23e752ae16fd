"""Fails if a public name of the release is gone or has changed, unless allowed.txt has it."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import griffe
import listings

RELEASE = "5ceefc6"
HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def rust(release: Path) -> Iterator[str]:
    """What cargo-semver-checks finds, less the places in the source."""
    command = ["cargo", "semver-checks", "--package=tweenlet", "--all-features"]
    command += ["--release-type=minor", f"--baseline-root={release}", "--color=never"]
    done = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False
    )
    failures = re.findall(
        r"^--- failure (\w+):.*?^Failed in:\n(.*?)(?:\n\n|\Z)",
        done.stdout,
        re.DOTALL | re.MULTILINE,
    )
    if done.returncode != 0 and not failures:
        sys.exit("breaks: cargo-semver-checks did not run")
    for lint, lines in failures:
        for line in lines.splitlines():
            yield f"{lint}: {re.sub(r',? (previously )?(in|at) (file )?/.*', '', line.strip())}"


def has_only_moved_bases(breakage: griffe.Breakage) -> bool:
    """griffe compares bases by their private modules, which may change."""
    if breakage.kind != griffe.BreakageKind.CLASS_REMOVED_BASE:
        return False
    return {*map(str, breakage.old_value)} <= {*map(str, breakage.obj.bases)}


def python(release: Path) -> Iterator[str]:
    """What griffe finds."""
    old, new = (
        griffe.load(
            "tweenlet",
            search_paths=[root / "python"],
            try_relative_path=False,
            allow_inspection=False,
        )
        for root in (release, ROOT)
    )
    for breakage in griffe.find_breaking_changes(old, new):
        if has_only_moved_bases(breakage):
            continue
        parameter = getattr(breakage.old_value, "name", "")
        yield f"{breakage.kind.value}: {breakage.obj.path} {parameter}".strip()


def breaks() -> Iterator[str]:
    """Each break, in any language."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        for check in (rust, python):
            yield from (f"{check.__name__}: {line}" for line in check(Path(folder)))
    for listing in (listings.choices, listings.commands, listings.c, listings.cpp):
        listed = (HERE / f"{listing.__name__}.txt").read_text("utf-8").splitlines()
        yield from (
            f"{listing.__name__}: {line}" for line in set(listed) - set(listing())
        )


if __name__ == "__main__":
    allowed = (HERE / "allowed.txt").read_text("utf-8").splitlines()
    if found := sorted(set(breaks()) - set(allowed)):
        sys.exit("\n".join([f"These differ from {RELEASE}:", *found]))
