"""The chips that the release folder serves: how C is compiled for each, and run under QEMU."""

from dataclasses import dataclass
from pathlib import Path

from programs import run


@dataclass(frozen=True)
class Core:
    flags: str
    target: str
    machine: str
    flash: int = 0
    ram: int = 0x20000000

    @property
    def is_arm(self) -> bool:
        return self.target.startswith("thumb")

    @property
    def compiler(self) -> str:
        return "arm-none-eabi-gcc" if self.is_arm else "riscv64-unknown-elf-gcc"

    @property
    def link_flags(self) -> str:
        """picolibc brings the start-up code and the linker script."""
        return (
            "--oslib=semihost --crt0=semihost -Wl,--gc-sections,-z,noexecstack"
            f",--defsym=__flash={self.flash},--defsym=__flash_size=0x40000"
            f",--defsym=__ram={self.ram},--defsym=__ram_size=0x4000,--defsym=__stack_size=0x2000"
        )

    def run(self, image: Path) -> str:
        qemu = "qemu-system-arm" if self.is_arm else "qemu-system-riscv32"
        options = (
            f"-M {self.machine} -display none -serial none -monitor none -chardev stdio,id=console"
            " -semihosting-config enable=on,target=native,chardev=console"
        )
        return run(
            "timeout", "--foreground", "60", qemu, *options.split(), "-kernel", image
        )


LIBC = "--specs=picolibc.specs"
SOFT, SOFTFP, HARD = (f"-mfloat-abi={abi}" for abi in ("soft", "softfp", "hard"))
V7EM, V8M = "thumbv7em-none-eabi", "thumbv8m.main-none-eabi"
AN505 = ("mps2-an505", 0x10000000, 0x38000000)
# Ibex has no A, F or D, so their instructions trap.
VIRT = (
    "virt -bios none -cpu lowrisc-ibex",
    0x80000000,
    0x80200000,
)
RV32 = "riscv32imc-unknown-none-elf"
CORES = {
    "m0": Core("-mcpu=cortex-m0", "thumbv6m-none-eabi", "microbit"),
    "m3": Core("-mcpu=cortex-m3", "thumbv7m-none-eabi", "mps2-an385"),
    "m4": Core(f"-mcpu=cortex-m4 {SOFT}", V7EM, "mps2-an386"),
    "m4-softfp": Core(
        f"-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 {SOFTFP}", V7EM, "mps2-an386"
    ),
    "m4-hard": Core(
        f"-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 {HARD}", f"{V7EM}hf", "mps2-an386"
    ),
    "m7": Core(f"-mcpu=cortex-m7 {SOFT}", V7EM, "mps2-an500"),
    "m7-hard": Core(
        f"-mcpu=cortex-m7 -mfpu=fpv5-d16 {HARD}", f"{V7EM}hf", "mps2-an500"
    ),
    "m33": Core(f"-mcpu=cortex-m33 {SOFT}", V8M, *AN505),
    "m33-hard": Core(f"-mcpu=cortex-m33 -mfpu=fpv5-sp-d16 {HARD}", f"{V8M}hf", *AN505),
    "rv32imc": Core("-march=rv32imc -mabi=ilp32", RV32, *VIRT),
}
# With the flags that the Pico SDK's toolchain files give.
RP2040 = Core(f"-mcpu=cortex-m0plus -mthumb {SOFT}", "thumbv6m-none-eabi", "microbit")
RP2350 = Core(
    f"-mcpu=cortex-m33 -mthumb -march=armv8-m.main+fp+dsp {SOFTFP} -mcmse", V8M, *AN505
)
