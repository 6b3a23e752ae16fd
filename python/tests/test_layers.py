"""The package's layers, lowest first. As a module loads, it imports from its own layer and those before it."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import tweenlet as tl

LAYERS = ["_native", "_model", "_runtime effects", "_pipeline edit", "_cli", "__init__ __main__"]
RANKS = {name: rank for rank, names in enumerate(LAYERS) for name in names.split()}


def imports():
    """Each module's path in the package, with that of each thing that it imports."""
    root = Path(tl.__file__).parent
    for path in root.rglob("*.py"):
        user = path.relative_to(root).with_suffix("").parts
        for line in ast.parse(path.read_bytes()).body:
            if isinstance(line, ast.ImportFrom):
                module = resolve_name("." * line.level + (line.module or ""), ".".join(["tweenlet", *user[:-1]]))
                names = (f"{module}.{alias.name}".split(".") for alias in line.names)
                yield from ((user, name[1:]) for name in names if name[0] == "tweenlet")


def test_the_layers_point_one_way():
    assert [(user, used) for user, used in imports() if RANKS[used[0]] > RANKS[user[0]]] == []
