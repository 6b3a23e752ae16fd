"""The package's layers, lowest first. As a module loads, it imports from its own layer and those before it."""

import ast
import graphlib
from collections import defaultdict
from pathlib import Path

import tweenlet as tl

LAYERS = {
    "data": "_native _data _files _math _keys _images _members _prefabs _clips _bank",
    "work on data": "_gotos _routes _roles _needs _merge _select _reduce",
    "importers": "_formats",
    "playing": "_events _clock _channels _host _shelf _steps _recipes _playback _options _roster _animator",
    "the stage": "_stage effects",
    "tools": "_rehearsal _outputs _check _view edit",
    "front doors": "__init__ _commands _cli __main__",
}
RANKS = {name: rank for rank, names in enumerate(LAYERS.values()) for name in names.split()}


def imports():
    """For each module or folder at the top of the package, the others that it imports."""
    root, found = Path(tl.__file__).parent, defaultdict(set)
    for path in root.rglob("*.py"):
        parts = path.relative_to(root).with_suffix("").parts
        for line in ast.parse(path.read_bytes()).body:
            if isinstance(line, ast.ImportFrom) and line.level == len(parts):
                names = [line.module] if line.module else [alias.name for alias in line.names]
                found[parts[0]] |= {name.partition(".")[0] for name in names}
    return found


def test_the_layers_point_one_way():
    graph = imports()
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(RANKS)
    assert [(user, used) for user in graph for used in graph[user] if RANKS[used] > RANKS[user]] == []
