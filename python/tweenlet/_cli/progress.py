"""A bar on the terminal while an import takes long."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tweenlet._model.files import printable
from tweenlet._pipeline.formats.progress import Progress, watching

PATIENCE = 1.0
_INTERVAL = 0.2


@contextmanager
def showing_progress() -> Iterator[None]:
    """A thread draws it, so its clock runs even while an importer has nothing to tell."""
    if not sys.stderr.isatty():
        yield
        return
    with watching() as progress:
        ended = threading.Event()
        drawer = threading.Thread(target=_draw, args=(progress, ended), daemon=True)
        drawer.start()
        try:
            yield
        finally:
            ended.set()
            drawer.join()


def _draw(progress: Progress, ended: threading.Event) -> None:
    if ended.wait(PATIENCE):
        return
    from tqdm import tqdm

    with tqdm(desc="reading", bar_format="{desc} [{elapsed}]", leave=False) as bar:
        bar.start_t -= PATIENCE
        while not ended.is_set():
            bar.total, bar.n = progress.files, min(progress.done, progress.files)
            bar.bar_format = "{desc} {percentage:3.0f}%|{bar}| [{elapsed}]" if bar.n else "{desc} [{elapsed}]"
            nth = f" ({min(int(bar.n) + 1, progress.files)}/{progress.files})" if progress.files > 1 else ""
            bar.set_description_str(f"reading {printable(progress.name)}{nth}")
            ended.wait(_INTERVAL)
