"""Motion that a bank's files have, and the bank lacks."""

from __future__ import annotations

from collections.abc import Iterator

from tweenlet._model.bank import Bank

from .finding import Finding


def check(bank: Bank) -> Iterator[Finding]:
    for loss in bank._losses:
        yield Finding(loss.rule, "", "", 0, loss.removeprefix(f"{bank._place}: "))
