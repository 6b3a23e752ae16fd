"""The commands and the programs of docs/walkthrough.md do what it says."""

import re
import shlex
import shutil

from programs import ROOT, c_program, core_library, run, samples_in, tweenlet


def test_the_walkthrough(tmp_path):
    shutil.copytree(ROOT / "examples/pipeline", tmp_path, dirs_exist_ok=True)
    page = (ROOT / "docs/walkthrough.md").read_text()
    for line in re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1].splitlines():
        tweenlet(*shlex.split(line)[1:], cwd=tmp_path)
    assert (tmp_path / "servo.png").read_bytes().startswith(b"\x89PNG")

    ((_, code, output),) = samples_in("walkthrough.md")
    (tmp_path / "main.c").write_text(code)
    assert run(c_program(tmp_path / "main.c", tmp_path, "q16")) == output

    (tmp_path / "main.rs").write_text(
        re.search(r"```rust\n(.*?)```", page, re.DOTALL)[1]
    )
    core = core_library()
    crates = (f"--extern=tweenlet={core}", f"-Ldependency={core.parent / 'deps'}")
    run(
        "rustc",
        "--edition=2024",
        "-Dwarnings",
        *crates,
        tmp_path / "main.rs",
        "-o",
        tmp_path / "lift",
    )
    run(tmp_path / "lift")
