"""Prints what the engine costs on a Cortex-M0, one `id<TAB>value` line per figure."""

from chips import Chip, build


def m0_figures() -> dict[str, int]:
    """The figures by id. They repeat exactly."""
    reported = build("budget", Chip.M0).run()
    empty = build("empty", Chip.M0).flash_size()
    least = build("tweens", Chip.M0, is_whole=False)
    reported["flash.tween"] = least.flash_size() - empty
    reported["flash.all"] = build("playing_api", Chip.M0).flash_size() - empty
    return {f"m0.{name}": value for name, value in reported.items()}


if __name__ == "__main__":
    for name, value in m0_figures().items():
        print(f"{name}\t{value}")
