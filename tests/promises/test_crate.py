"""The crate packages, and works as a git dependency, with the oldest Rust that it names."""

import os
import re
import tarfile
import tomllib

import pytest
from programs import ROOT, TARGET, run

pytestmark = pytest.mark.thorough

PACKAGE = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]
README = (ROOT / "README.md").read_text("utf-8")
OLDEST = TARGET / "oldest"


@pytest.fixture(autouse=True)
def oldest_rust(monkeypatch):
    monkeypatch.setenv("PATH", os.environ["TWEENLET_OLDEST_RUST"], prepend=os.pathsep)
    monkeypatch.setenv("CARGO_TARGET_DIR", str(OLDEST))
    assert run("rustc", "--version").startswith(f"rustc {PACKAGE['rust-version']}.")


def test_the_package_builds_and_carries_its_licences():
    run("cargo", "package", "--package=tweenlet-x86", "--allow-dirty")
    # The oldest Cargo looks for it in the registry otherwise.
    published = '--config=patch.crates-io.tweenlet-x86.path="x86"'
    run("cargo", "package", "--package=tweenlet", "--allow-dirty", published)
    name = f"tweenlet-{PACKAGE['version']}"
    with tarfile.open(OLDEST / f"package/{name}.crate") as crate:
        for file in ("README.md", "LICENSE-MIT", "LICENSE-APACHE"):
            packed = crate.extractfile(f"{name}/{file}")
            assert packed.read() == (ROOT / file).read_bytes()


def test_the_readme_runs_against_a_git_dependency(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    commit = run("git", "rev-parse", "HEAD").strip()
    (sample,) = re.findall(r"```rust\n(.*?)```", README, re.DOTALL)
    run("cargo", "init", "--name=newcomer", "--vcs=none", cwd=tmp_path)
    source = (f"--git={ROOT.as_uri()}", f"--rev={commit}")
    run("cargo", "add", "tweenlet", *source, cwd=tmp_path)
    (tmp_path / "src/main.rs").write_text(
        f"fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{sample}}}\n"
    )
    run("cargo", "run", cwd=tmp_path)


def test_the_demo_and_the_bindings_need_no_newer_rust():
    assert f"Rust {PACKAGE['rust-version']} or later" in README
    run("cargo", "check", "--workspace", "--locked")
