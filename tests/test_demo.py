"""The demo plays its clips and writes a GIF."""

import struct

from programs import run, rust_program


def test_the_demo_hops_cheers_and_hops_again(tmp_path):
    lines = run(
        rust_program("embedded-demo", "embedded-demo"), cwd=tmp_path
    ).splitlines()
    # Two steps a frame: a hop takes 50 steps and leaves at 8; the cheer takes 100 and leaves at 12.
    sounds = [int(line[5:9]) for line in lines if line.endswith("Sound.play")]
    assert sounds == [4, 29, 56, 104, 129]
    gif = (tmp_path / "tweenlet.gif").read_bytes()
    assert struct.unpack_from("<6sHH", gif) == (b"GIF89a", 480, 360)
