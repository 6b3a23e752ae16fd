"""Replays each fuzz target's corpus, on stable Rust with overflow checks."""

import json
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.thorough

FUZZ = Path(__file__).parent
TARGETS = sorted(path.stem for path in (FUZZ / "targets").iterdir())


def program(target):
    profile = "forged" if target == "snapshot" else "dev"
    command = ["cargo", "build", f"--bin={target}", f"--profile={profile}"]
    form = "--message-format=json-render-diagnostics"
    messages = map(
        json.loads, subprocess.check_output([*command, form], cwd=FUZZ).splitlines()
    )
    [path] = filter(None, (message.get("executable") for message in messages))
    return path


def verdicts(program, inputs):
    # The slowest corpus takes two seconds.
    lines = subprocess.check_output([program, *inputs], text=True, timeout=30)
    return [line.rpartition("\t")[2] for line in lines.splitlines()]


@pytest.mark.parametrize("target", TARGETS)
def test_no_input_breaks_a_guarantee_and_most_get_past_the_guards(target):
    inputs = sorted((FUZZ / "corpus" / target).iterdir())
    found = verdicts(program(target), inputs)
    assert len(found) == len(inputs)
    assert found.count("accepted") > len(inputs) / 2


def test_a_changed_bank_is_resealed(tmp_path):
    bank = (FUZZ / "corpus/bank/show.q16.twl").read_bytes()
    (changed := tmp_path / "changed").write_bytes(bank.replace(b"cheer", b"sneer"))
    assert verdicts(program("bank"), [changed]) == ["accepted"]
