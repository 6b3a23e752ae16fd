"""One module for each command, with its `HELP`, `add_arguments(parser)`, and `run(options)`, which may give a status."""

from . import bake, check, edit, inspect, plot, preview, sample

COMMANDS = (
    bake,
    sample,
    inspect,
    check,
    plot,
    preview,
    edit,
)
