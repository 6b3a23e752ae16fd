"""Motion that an importer says it could not keep."""

import json
import pickle

import pytest

import tweenlet as tl
from tweenlet._cli import main
from tweenlet._model.merge import merge
from tweenlet._pipeline import formats
from tweenlet._pipeline.formats.source import Format


@pytest.fixture
def lossy(tmp_path, monkeypatch):
    def read(source):
        source.place.at("layer", "dot").lose("it wiggles", "lost-expression")
        source.place.warn("a key is repaired")
        return tl.Bank([tl.TimedClip(source.stem, [tl.Track("x", [tl.Key(0, 0), tl.Key(1, 1)])])])

    monkeypatch.setattr(formats, "FORMATS", (*formats.FORMATS, Format("Lossy", read, suffixes=(".lossy",))))
    for name in "ab":
        (tmp_path / f"{name}.lossy").write_text("x")
    return tmp_path / "a.lossy"


def test_a_loss_fails_check_until_its_rule_is_ignored(lossy, capsys):
    assert main(["check", str(lossy), "--ignore", "lost-motion"]) == 1
    out, err = capsys.readouterr()
    assert out == f'{lossy}: layer "dot": it wiggles [lost-expression]\n1 finding in 1 clip\n'
    assert err == f"tweenlet: warning: {lossy}: a key is repaired\n"
    assert main(["check", str(lossy), "--json"]) == 1
    assert [each["rule"] for each in json.loads(capsys.readouterr().out)["files"][0]["findings"]] == ["lost-expression"]
    assert main(["check", str(lossy), "--ignore", "lost-expression"]) == 0


def test_inspect_lists_a_loss_first(lossy, capsys):
    assert main(["inspect", str(lossy)]) == 0
    summary, first, *_ = capsys.readouterr().out.splitlines()
    assert summary.endswith(" bytes as f32; not kept: 1 lost-expression")
    assert first == 'not kept: layer "dot": it wiggles [lost-expression]'


def test_a_loss_stays_with_the_bank(lossy):
    bank = tl.load(lossy)
    assert f'{lossy}: layer "dot": it wiggles' in bank.warnings
    for same in (bank.replace(clips=[]), pickle.loads(pickle.dumps(bank))):
        assert [finding.rule for finding in tl.check(same)] == ["lost-expression"]
    for both in (tl.load(lossy.parent), merge([bank, tl.load(lossy.with_stem("b"))])):
        assert [finding.message for finding in tl.check(both)] == [
            f'{lossy.with_stem(name)}: layer "dot": it wiggles' for name in "ab"
        ]
