"""Each layer of the package imports only from itself and those before it: inside functions, and for types, too."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

import tweenlet as tl

LAYERS = ["_native", "_model", "_runtime effects", "_pipeline", "edit", "_editor", "_cli", "__init__ __main__"]
RANKS = {name: rank for rank, names in enumerate(LAYERS) for name in names.split()}


def upward_imports(module, source):
    """`module` is a file's path in the package, such as `_model/bank`."""
    parts, names = module.split("/"), []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), ".".join(["tweenlet", *parts[:-1]]))
            names += [f"{base}.{alias.name}" for alias in node.names]
    own = (name for name in names if name.partition(".")[0] == "tweenlet")
    # Whatever is no layer is a public name, and comes from `__init__`.
    return [name for name in own if RANKS.get(f"{name}.".split(".")[1], RANKS["__init__"]) > RANKS[parts[0]]]


def test_the_layers_point_one_way():
    root = Path(tl.__file__).parent
    modules = {path.relative_to(root).with_suffix("").as_posix(): path.read_bytes() for path in root.rglob("*.py")}
    assert {module.partition("/")[0] for module in modules} == RANKS.keys() - {"_native"}
    assert {module: found for module, source in modules.items() if (found := upward_imports(module, source))} == {}


@pytest.mark.parametrize(
    "source",
    [
        "def save():\n from tweenlet._pipeline.outputs import render",
        "if TYPE_CHECKING:\n from .._runtime.animator import Animator",
        "from .. import edit",
        "from tweenlet import Animator",
        "import tweenlet._cli",
        "import tweenlet",
    ],
)
def test_an_upward_import_is_seen_however_it_is_written(source):
    assert upward_imports("_model/bank", source)
