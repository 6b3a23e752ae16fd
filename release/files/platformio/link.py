"""Has PlatformIO link the archive that suits the board's compiler and flags."""

import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from SCons.Script import DefaultEnvironment  # type: ignore[import-not-found]

# SCons runs this with no __file__, in the script's folder.
ROOT = Path.cwd().parent


def archive(env: Any) -> str:
    flags = [str(word) for word in env.subst_list("$CCFLAGS $CFLAGS")[0]]
    machine = [flag for flag in flags if flag.startswith(("-m", "--target="))]
    done = subprocess.run(
        [env.WhereIs("$CC") or env.subst("$CC"), *machine, "-E", "cmake/rust_target.h"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=False,
    )
    found = re.search(r'tweenlet_target="(.+)"', done.stdout)
    if not found:
        sys.exit(f"Tweenlet cannot tell its target from the compiler:\n{done.stderr}")
    path = ROOT / "lib" / found[1] / "libtweenlet.a"
    if not path.is_file():
        sys.exit(f"This release of Tweenlet has no archive for {found[1]}")
    return str(path)


project = DefaultEnvironment()
project.Prepend(LIBS=[project.File(archive(project))])
