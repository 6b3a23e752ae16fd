"""What a bank's format can hold."""

MAX_STRINGS = 1 << 15
MAX_FRAMES = 1 << 15
# Of the bytes of a text, and of a clip's labels, cues and channels.
MAX_COUNT = (1 << 16) - 1
MAX_WIDTH = 255
MAX_JOINTS = 4096


def too_many(count: int, things: str, most: int) -> str:
    return f"it has {count:,} {things}, and the limit is {most:,}"
