"""`tweenlet edit`."""

from __future__ import annotations

import argparse
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

from tweenlet._native import Error

from ..progress import showing_progress
from ..streams import say, warn
from .common import add_import_options, import_options

HELP = "open .twl.json files, or import others, in the timeline editor"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="*", metavar="FILE", type=Path, help="default: offer a copy of the sample")
    parser.add_argument("--port", type=_port, default=0, help="on 127.0.0.1 (default: any that is free)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--bake", metavar="OUT", type=Path, help="a .twl, .h or .rs file to write after each edit")
    parser.add_argument("--scalar", choices=("f32", "q16"), help="for --bake (default: that of the files, or f32)")
    parser.add_argument("--images", metavar="FOLDER", type=Path, help="where else to look for the images' files")
    add_import_options(parser)


def run(options: argparse.Namespace) -> None:
    # Other commands need not wait for these.
    import webbrowser

    from tweenlet._editor.keeper import Options
    from tweenlet._editor.server import Server
    from tweenlet._editor.session import Session

    if options.scalar and not options.bake:
        raise Error("--scalar is for --bake; the page has a switch for the device's view in Q16.16")
    if options.images and not os.path.isdir(options.images):
        raise Error(f"{options.images}: there is no such folder")
    folders = [options.images] if options.images else []
    with showing_progress():
        session = Session(options.inputs, Options(options.bake, options.scalar, folders, import_options(options)))
    keeper = session.keeper
    with Server(session, options.port) as server:
        say(server.url)
        for warning in [*keeper.warnings, *([keeper.notice["text"]] if keeper.notice else [])]:
            warn(warning)
        say("tweenlet: the editor is at that address; Ctrl+C stops it", file=sys.stderr)
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=[server.launch_url()], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()
        with server.lock:
            would_lose_work = keeper.would_lose_work()
        if would_lose_work:
            warn("the unsaved changes cannot be kept on disk; save or download them in the page, or Ctrl+C drops them")
            with suppress(KeyboardInterrupt):
                server.serve_forever()
        with server.lock:
            if keeper.has_drafts():
                warn("there are unsaved changes, which the editor will offer when you next open these files")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, got {text!r}")
    return int(text)
