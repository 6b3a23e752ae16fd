from test_guide import in_scratch_folder, run_commands, samples  # noqa: F401


def test_the_guide_to_editing_runs():
    exec(samples("python", "editing"), {})  # noqa: S102
    run_commands("editing")
