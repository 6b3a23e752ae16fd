"""Has every test, and every process that it starts, import the package of this checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent
PYTHON = ROOT / "python"


def build_native_module() -> None:
    """Puts an unoptimised build, with the core's assertions, beside the package's sources."""
    command = [
        "cargo",
        "build",
        "--package=tweenlet-python",
        "--message-format=json-render-diagnostics",
    ]
    environment = {
        **os.environ,
        "PYO3_PYTHON": sys.executable,
        "PYO3_BUILD_EXTENSION_MODULE": "1",
    }
    done = subprocess.run(
        command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, check=False
    )
    if done.returncode != 0:
        pytest.exit("the native module does not compile")
    *_, files = filter(
        None, (json.loads(line).get("filenames") for line in done.stdout.splitlines())
    )
    module = (
        PYTHON / "tweenlet" / ("_native.pyd" if os.name == "nt" else "_native.abi3.so")
    )
    # A process that has the old file loaded would crash if it were overwritten.
    module.unlink(missing_ok=True)
    shutil.copy(files[0], module)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--installed",
        action="store_true",
        help="test the installed package, and not the checkout's",
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--installed"):
        return
    if "PYTEST_XDIST_WORKER" not in os.environ:
        build_native_module()
    sys.path.insert(0, str(PYTHON))
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, [str(PYTHON), os.environ.get("PYTHONPATH")])
    )
