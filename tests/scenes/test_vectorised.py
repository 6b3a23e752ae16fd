"""The `f32` loops over blocks of lanes do their arithmetic on whole registers, by their disassembly."""

import re
import subprocess

import pytest
from builds import Build, program

pytestmark = pytest.mark.thorough

# Each named curve, spline and mode of physics has a loop of its own, and so have springs and bounces.
KERNEL = re.compile(
    r"::(sweep_along|spline::sweep|block::step)::<f32, \d+>|::(spring|bounce)::sweep::<f32>"
)
X86_SCALAR = r"\tv?(add|sub|mul|div|sqrt)ss "
# A disassembler, and what it calls arithmetic on a whole register and on one number.
DIALECTS = {
    Build.SSE2: ("objdump", r"\t(add|sub|mul|div|sqrt)ps .*%xmm", X86_SCALAR),
    Build.AVX2: ("objdump", r"\tv(add|sub|mul|div|sqrt)ps .*%ymm", X86_SCALAR),
    Build.AARCH64: (
        "aarch64-linux-gnu-objdump",
        r"\tf(add|sub|mul|div|sqrt)\tv\d+\.4s",
        r"\tf(add|sub|mul|div|sqrt)\ts\d",
    ),
}


def functions(build):
    objdump, *_ = DIALECTS[build]
    command = [
        objdump,
        "--disassemble",
        "--demangle",
        "--no-show-raw-insn",
        program(build),
    ]
    listing = subprocess.check_output(command, text=True)
    return dict(re.findall(r"^\w+ <(.*)>:\n((?:.+\n)+)", listing, re.MULTILINE))


def copies_for_avx2(names):
    return {name for name in names if "::with_avx2" in name}


def kernels(build):
    """For each with what it calls, how many instructions are of the widest kind, and how many scalar."""
    bodies, (_, *patterns) = functions(build), DIALECTS[build]
    for name in filter(KERNEL.search, bodies.keys() - copies_for_avx2(bodies)):
        callees = set(re.findall(r"\t(?:call|bl)\s+\w+ <(.*)>", bodies[name]))
        code = "".join(bodies.get(function, "") for function in {name, *callees})
        yield name, [len(re.findall(pattern, code)) for pattern in patterns]


@pytest.mark.parametrize("build", DIALECTS)
def test_every_kernel_uses_the_widest_registers(build):
    counts = dict(kernels(build))
    assert len(counts) == 31 + 3 + 3 + 2
    assert {
        name: (wide, scalar)
        for name, (wide, scalar) in counts.items()
        if wide <= scalar
    } == {}


def test_each_curve_has_a_copy_for_avx2_that_is_its_own():
    """One that was given its curve as a value would jump through a table in each block."""
    bodies, (_, wide, scalar) = functions(Build.SSE2), DIALECTS[Build.AVX2]
    curves = [
        bodies[name]
        for name in copies_for_avx2(bodies)
        if re.search(r"sweep_along(::)?<f32", name)
    ]
    assert len(curves) == 31
    for code in curves:
        assert len(re.findall(wide, code)) > len(re.findall(scalar, code))
        assert not re.search(r"\tjmp +\*", code)
