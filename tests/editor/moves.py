"""Prints the milliseconds of the editor's CPU for each pointer move, from a request's JSON to its reply's.

Each figure is for the slowest of the gestures, by its median. Standard error has them all.
"""

import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import tweenlet as tl
from tweenlet._editor.keeper import Options
from tweenlet._editor.server import Server
from tweenlet._editor.session import Session
from tweenlet._editor.wire import arguments_for, encoded

TRACKS, MOVES = 50, 40
PROPERTIES = ("x", "y", "rotation", "scale.x", "alpha")


def project(keys: int, is_timed: bool, has_nodes: bool) -> tl.Bank:
    """Ten nodes of five tracks, or one clip that has them all."""
    rng = random.Random(1)

    def track(name: str) -> tl.Track:
        steps = [0, *(30 * index + rng.randrange(-9, 10) for index in range(1, keys))]
        if is_timed:
            return tl.Track(
                name,
                [
                    tl.Key(step / 60, rng.random(), ease=rng.choice(tl.CURVES))
                    for step in steps
                ],
            )
        return tl.Track(
            name,
            [
                tl.PhysicsKey(step, rng.random(), mode=rng.choice(["smooth", "linear"]))
                for step in steps
            ],
        )

    kind, names = (
        tl.TimedClip if is_timed else tl.PhysicsClip,
        [f"n{index}" for index in range(TRACKS // len(PROPERTIES))],
    )
    labels = {
        label: step / 60 if is_timed else step
        for label, step in {"a": 0, "b": 200, "c": 400}.items()
    }
    if not has_nodes:
        return tl.Bank(
            [
                kind(
                    "all",
                    [track(f"{name}.{each}") for name in names for each in PROPERTIES],
                    labels=labels,
                )
            ]
        )
    nodes = [
        tl.PrefabNode(
            name, clip=name, properties={"image": "WHITE", "width": 9, "height": 9}
        )
        for name in names
    ]
    clips = [kind(name, list(map(track, PROPERTIES)), labels=labels) for name in names]
    return tl.Bank(clips, prefabs=[tl.Prefab("scene", tl.PrefabNode(children=nodes))])


def gestures(server: Server) -> Iterator[tuple[str, float]]:
    def send(intent: str, phase: str = "commit", **arguments: object) -> float:
        request = json.dumps(
            {"client": "", "intent": intent, "arguments": arguments, "phase": phase}
        )
        start = time.process_time()
        reply = encoded(server.do(**arguments_for(server.do, json.loads(request))))
        spent = time.process_time() - start
        assert not json.loads(reply)["notice"], reply[-300:]
        return 1000 * spent

    send("hello")
    bank, moves = server.session.state.bank, range(1, MOVES + 1)
    every = [
        ["key", clip.name, track.name, index]
        for clip in bank.clips
        for track in clip.tracks
        for index in range(len(track.keys))
    ]
    yield (
        "scrubbing",
        statistics.median(send("seek", seconds=move / 10) for move in moves),
    )
    selections = {
        "one key": every[5:6],
        "a key of each track": [key for key in every if key[3] == 5],
        "all keys": every,
    }
    for name, items in selections.items():
        send("select", items=items)
        yield (
            name,
            statistics.median(
                send("drag", "preview", seconds=move / 60, grabbed=1) for move in moves
            ),
        )
        send("cancel")
    if bank.prefabs:
        send("select_nodes", nodes=[node := ["node", "scene", [0]]])
        yield (
            "a node",
            statistics.median(
                send(
                    "set_properties",
                    "preview",
                    changes=[[node, {"x": move, "y": move}]],
                )
                for move in moves
            ),
        )


if __name__ == "__main__":
    for figure, keys in (("editor.move.ms", 20), ("editor.move.large.ms", 200)):
        worst = 0.0
        for is_timed, has_nodes in (
            (False, True),
            (False, False),
            (True, True),
            (True, False),
        ):
            with tempfile.TemporaryDirectory() as folder:
                project(keys, is_timed, has_nodes).save(
                    path := Path(folder, "a.twl.json")
                )
                with Server(Session([path], Options())) as server:
                    found = dict(gestures(server))
            kind = f"{keys} keys, {'timed' if is_timed else 'physics'}, {'ten nodes' if has_nodes else 'one clip'}"
            print(
                f"{kind}: {', '.join(f'{name} {ms:.1f}' for name, ms in found.items())}",
                file=sys.stderr,
            )
            worst = max(worst, *found.values())
        print(f"{figure}\t{worst:.1f}")
