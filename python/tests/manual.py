"""The samples in the pages of the manual."""

import json
import re
import shlex

from support import ROOT

from tweenlet._cli import main


def blocks(language, page):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / f"docs/{page}.md").read_text("utf-8"), re.DOTALL)


def samples(language, page="python"):
    return "".join(blocks(language, page))


def run_commands(page):
    assert {main(shlex.split(line)[1:]) for line in samples("sh", page).splitlines()} == {0}


def whole_bank():
    """A `.twl.json` with a little of everything."""
    return json.loads(blocks("json", "twl-json")[1])
