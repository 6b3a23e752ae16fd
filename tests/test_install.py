"""The package installs into a clean environment from a wheel, an sdist and a git URL, and works there."""

import http.client
import json
import shutil
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from programs import ROOT, TARGET, run

pytestmark = pytest.mark.thorough

# Unoptimised, and with the dependencies' builds kept between runs: this is a test of packaging.
BUILD = {
    "MATURIN_PEP517_ARGS": "--profile=dev",
    "CARGO_PROFILE_DEV_DEBUG": "0",
    "CARGO_TARGET_DIR": str(TARGET / "installs"),
}
HAS_SCHEMA = (
    "import importlib.resources as r; r.read_text('tweenlet', 'twl.schema.json')"
)


def ask(url, path, intent=None):
    request = {"client": "", "intent": intent, "arguments": {}, "phase": "commit"}
    with closing(
        http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
    ) as server:
        server.request(
            "POST" if intent else "GET",
            urlsplit(url).path + path,
            intent and json.dumps(request),
        )
        response = server.getresponse()
        assert response.status == 200
        return response.read()


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, ROOT)
    return next(folder.glob("tweenlet-*-abi3-*.whl"))


def sdist(folder):
    run("maturin", "sdist", "--out", folder)
    return next(folder.glob("tweenlet-*.tar.gz"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    return f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD').strip()}"


@pytest.mark.parametrize("make", [wheel, sdist, git_url])
def test_an_installed_package_bakes_samples_and_edits(make, tmp_path, monkeypatch):
    for name, value in BUILD.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    # Cargo judges freshness by age, and would take another source's build for this one's.
    run("cargo", "clean", "--package=tweenlet", "--package=tweenlet-python")
    package, scripts = make(tmp_path), tmp_path / "venv/bin"
    shutil.copy(ROOT / "tests/baked/game.twl.json", tmp_path)
    run(sys.executable, "-m", "venv", "--without-pip", scripts.parent)

    if make is wheel:
        monkeypatch.setenv("PATH", str(scripts))
    pip = (sys.executable, "-m", "pip", "--python", scripts / "python")
    run(*pip, "install", "--no-compile", package, cwd=tmp_path)

    def tweenlet(line):
        return run(scripts / "tweenlet", *line.split(), cwd=tmp_path)

    tweenlet("bake game.twl.json -o game.twl --scalar q16")
    assert tweenlet("sample game.twl --fps 2").splitlines()[2] == "1,0.500000,2,4,20"
    run(scripts / "python", "-c", HAS_SCHEMA, cwd=tmp_path)

    command = [scripts / "tweenlet", "edit", "--no-browser"]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as editor:
        try:
            url = editor.stdout.readline().strip()
            for file in (ROOT / "python/tweenlet/_editor/page").glob("*.*s"):
                if file.suffix != ".ts":
                    assert ask(url, f"_editor/page/{file.name}")
            ask(url, "do", "hello")
            image = json.loads(ask(url, "do", "open_sample"))["view"]["images"][0]
            assert ask(url, image["url"]).startswith(b"\x89PNG")
        finally:
            editor.kill()
