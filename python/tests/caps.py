"""Loading in a process that is killed if it takes too much memory or time."""

import os
import resource
import subprocess
import sys

MOST_SECONDS = 20
MOST_BYTES = 1 << 30
# Each of numpy's threads would reserve memory, and spin.
ONE_THREAD = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}


def refusal_under_caps(*paths):
    """A line with the error of each."""

    def set_caps():
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))

    script = "import sys, tweenlet as tl\nfor path in sys.argv[1:]:\n try: tl.load(path)\n except tl.Error as error: print(error)"
    return subprocess.check_output(
        [sys.executable, "-c", script, *paths], env=ONE_THREAD, preexec_fn=set_caps, text=True
    )
