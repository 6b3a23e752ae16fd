import shlex

from test_guide import in_scratch_folder, samples  # noqa: F401

from tweenlet._cli import main


def test_the_guide_to_editing_runs():
    exec(samples("python", "editing"), {})  # noqa: S102
    assert {main(shlex.split(line)[1:]) for line in samples("sh", "editing").splitlines()} == {0}
