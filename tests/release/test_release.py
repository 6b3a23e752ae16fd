"""The release folder serves each tool and chip, on a PATH that has no Rust."""

import math
import os
import re
import shutil
import subprocess
import sys
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from pathlib import Path

import header
import pytest
import real_lvgl
from emulated import CORES, LIBC, RP2040, RP2350, Core
from packages import SHARED_CARGO_DIR, WORK, build, fresh_folder, symbols
from programs import ROOT, WARNINGS, blocks_in, run

pytestmark = pytest.mark.thorough

HERE = Path(__file__).parent
MAIN = HERE / "main.c"
LVGL_EXAMPLE = ROOT / "examples/lvgl/main.c"
LVGL_AT_REST = "button 150, bar 60\n"
BUILD = (sys.executable, ROOT / "release/build.py")
each_core = pytest.mark.parametrize("core", CORES.values(), ids=CORES)


def refusal(*command: str | Path, cwd: Path = ROOT) -> str:
    """What a command says, which must fail."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode != 0
    return " ".join((done.stdout + done.stderr).split())


@pytest.fixture(scope="module")
def built() -> Path:
    """The folder, which is not where it was made."""
    made = fresh_folder("release") / "made"
    run(*BUILD, made, "--cargo-dir", WORK / "cargo")
    return made.rename(made.with_name("tweenlet"))


@pytest.fixture
def release(built: Path, tmp_path: Path) -> Iterator[Path]:
    """The folder, where whatever calls Rust fails."""
    (tmp_path / "bin").mkdir()
    for tool in ("cargo", "rustc", "rustup"):
        (tmp_path / "bin" / tool).symlink_to("/bin/false")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
        yield built


@pytest.fixture(scope="module")
def expected(built: Path, tmp_path_factory: pytest.TempPathFactory) -> str:
    """What main.c prints on the host. The chips must match its checksums too."""
    folder = tmp_path_factory.mktemp("host")
    library = built / "lib" / run("rustc", "--print", "host-tuple").strip()
    run("cc", f"-I{built}/include", MAIN, f"-L{library}", "-ltweenlet", cwd=folder)
    output = run(folder / "a.out")
    swing = math.sqrt(75)
    wave = math.cos(swing * 0.3) + 5 / swing * math.sin(swing * 0.3)
    sprung = int(20 + 60 * math.exp(-5 * 0.3) * wave)
    assert [line.partition(";")[0] for line in output.splitlines()] == [
        *(
            f"{scalar} slid to 72, slept 4900 ms, sprang to {sprung}"
            for scalar in ("f32", "q16")
        ),
        "servo at 180 after 2000 ms, at most 120 a second",
        "bar drawn 37 times in 39 wakes",
    ]
    return output


def link(core: Core, folder: Path, *more: str | Path) -> Path:
    flags = f"-std=c99 -Os {core.flags} {LIBC} {core.link_flags} -Wl,--fatal-warnings"
    run(core.compiler, *flags.split(), *WARNINGS, MAIN, *more, cwd=folder)
    return folder / "a.out"


@each_core
def test_a_compiler_alone(
    core: Core, release: Path, expected: str, tmp_path: Path
) -> None:
    archive = release / "lib" / core.target / "libtweenlet.a"
    assert core.run(link(core, tmp_path, f"-I{release}/include", archive)) == expected


@each_core
def test_every_function_links(core: Core, release: Path, tmp_path: Path) -> None:
    archive = release / "lib" / core.target / "libtweenlet.a"
    assert (
        symbols(archive, "-g", "--defined-only", nm=core.compiler.replace("gcc", "nm"))
        == header.functions()
    )
    needed = (f"-Wl,--require-defined={name}" for name in header.functions())
    room = "-Wl,--defsym=__flash_size=0x200000"
    link(core, tmp_path, f"-I{release}/include", archive, room, *needed)


def test_no_archive_goes_untested(release: Path) -> None:
    archives = {folder.name for folder in (release / "lib").iterdir()}
    (host,) = archives - {core.target for core in CORES.values()}
    assert "linux" in host


def make(release: Path, folder: Path, *settings: str) -> tuple[str | Path, ...]:
    (lines,) = blocks_in("release.md", "make")
    (folder / "Makefile").write_text(lines.replace("path/to/tweenlet", str(release)))
    shutil.copy(MAIN, folder)
    return ("make", "-C", folder, *settings)


@each_core
def test_make(core: Core, release: Path, expected: str, tmp_path: Path) -> None:
    tools = (
        f"CC={core.compiler}",
        f"CFLAGS={core.flags} {LIBC}",
        f"LDFLAGS={core.link_flags}",
    )
    assert f"/{core.target}/" in run(*make(release, tmp_path, *tools))
    assert core.run(tmp_path / "firmware.elf") == expected


def test_make_with_clang_and_flags_that_name_files(
    release: Path, tmp_path: Path
) -> None:
    flags = "-target arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard -MD -MF main.d -include later.h"
    said = run(*make(release, tmp_path, "CC=clang", f"CFLAGS={flags}", "--dry-run"))
    assert "/thumbv8m.main-none-eabihf/" in said
    assert not (tmp_path / "main.d").exists()


def test_make_for_the_host(release: Path, expected: str, tmp_path: Path) -> None:
    run(*make(release, tmp_path, "CC=cc", "CFLAGS=-O"))
    assert run(tmp_path / "firmware.elf") == expected


@pytest.mark.parametrize(
    ("compiler", "flags", "cause"),
    [
        ("arm-none-eabi-gcc", "-O", "is -mcpu among them"),
        ("arm-none-eabi-gcc", "-mcpu=cortex-m4 -mbig-endian", "big-endian"),
        ("riscv64-unknown-elf-gcc", "-O", "RV64"),
        ("riscv64-unknown-elf-gcc", "-march=rv32imafc -mabi=ilp32f", "-mabi=ilp32,"),
        ("riscv64-unknown-elf-gcc", "-march=rv32im -mabi=ilp32", "M and C"),
        ("clang", "--target=avr", "no target for this compiler"),
    ],
)
def test_a_chip_with_no_archive_is_told_why(
    compiler: str, flags: str, cause: str, release: Path, tmp_path: Path
) -> None:
    said = refusal(*make(release, tmp_path, f"CC={compiler}", f"CFLAGS={flags}"))
    assert cause in said
    assert "set TWEENLET_RUST_TARGET" in said


def configure(
    core: Core, folder: Path, lines: str, flags: str
) -> tuple[str | Path, ...]:
    """The command that configures a project, with `flags` in its toolchain file."""
    (folder / "toolchain.cmake").write_text(f"""
        set(CMAKE_SYSTEM_NAME Generic)
        set(CMAKE_C_COMPILER {core.compiler})
        set(CMAKE_C_FLAGS_INIT "{flags} {LIBC}")
        set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
        set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
        set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
    """)
    (folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.13)
        project(firmware C)
        add_executable(firmware "{MAIN}")
        target_link_options(firmware PRIVATE {core.flags} {core.link_flags})
        {lines}
    """)
    return (
        "cmake",
        "-S",
        folder,
        "-B",
        folder / "build",
        "--toolchain",
        folder / "toolchain.cmake",
        SHARED_CARGO_DIR,
    )


def run_project(core: Core, folder: Path, lines: str, flags: str) -> str:
    assert f"Tweenlet's target: {core.target}\n" in run(
        *configure(core, folder, lines, flags)
    )
    run("cmake", "--build", folder / "build")
    return core.run(folder / "build/firmware")


def subdirectory(tweenlet: Path) -> str:
    (lines,) = blocks_in("release.md", "cmake")
    return lines.replace("path/to/tweenlet", f'"{tweenlet}"')


@pytest.mark.parametrize("core", [RP2040, RP2350], ids=["rp2040", "rp2350"])
def test_cmake_with_a_toolchain_file(
    core: Core, release: Path, expected: str, tmp_path: Path
) -> None:
    assert run_project(core, tmp_path, subdirectory(release), core.flags) == expected


def test_cmake_with_the_flags_in_compile_options(
    release: Path, expected: str, tmp_path: Path
) -> None:
    core = CORES["m7-hard"]
    lines = f"""
        add_compile_options("SHELL:{core.flags}" "$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-mcpu=cortex-m0>")
        target_compile_options(firmware PRIVATE {core.flags})
        {subdirectory(release)}
    """
    assert run_project(core, tmp_path, lines, "") == expected


def test_cmake_names_the_archives_that_there_are(release: Path, tmp_path: Path) -> None:
    command = configure(RP2040, tmp_path, subdirectory(release), RP2040.flags)
    said = refusal(*command, "-DTWEENLET_RUST_TARGET=thumbv9")
    assert re.search("no archive for thumbv9. It has .*thumbv6m-none-eabi", said)


@pytest.mark.parametrize("name", ["m4-hard", "rv32imc"])
def test_a_build_from_source_infers_its_target(
    name: str, expected: str, tmp_path: Path
) -> None:
    core = CORES[name]
    assert run_project(core, tmp_path, subdirectory(ROOT), core.flags) == expected


def test_a_build_from_source_infers_linux_on_another_processor(tmp_path: Path) -> None:
    cross = ("-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc")
    said = run("cmake", "-S", ROOT, "-B", tmp_path, *cross)
    assert "Tweenlet's target: aarch64-unknown-linux-gnu\n" in said


def test_with_stand_ins_for_zephyr(
    release: Path, expected: str, tmp_path: Path
) -> None:
    core = CORES["m33-hard"]
    paths = dict(
        re.findall(r"  (\w+): (.+)", (release / "zephyr/module.yml").read_text())
    )
    (option,) = re.findall(r"config (\w+)", (release / paths["kconfig"]).read_text())
    lines = f"""
        set(CONFIG_{option} y)
        set(TOOLCHAIN_C_FLAGS {core.flags})
        target_compile_options(firmware PRIVATE {core.flags})
        add_library(zephyr_interface INTERFACE)
        function(zephyr_include_directories)
            target_include_directories(zephyr_interface INTERFACE ${{ARGV}})
        endfunction()
        function(zephyr_link_libraries)
            target_link_libraries(zephyr_interface INTERFACE ${{ARGV}})
        endfunction()
        add_subdirectory("{release / paths["cmake"]}" tweenlet)
        target_link_libraries(firmware zephyr_interface)
    """
    assert run_project(core, tmp_path, lines, "") == expected


def test_with_stand_ins_for_esp_idf(
    release: Path, expected: str, tmp_path: Path
) -> None:
    core = CORES["rv32imc"]
    lines = f"""
        set(ESP_PLATFORM 1)
        function(idf_component_register keyword folder)
            add_library(component INTERFACE)
            target_include_directories(component INTERFACE ${{folder}})
            set(COMPONENT_LIB component PARENT_SCOPE)
        endfunction()
        add_subdirectory("{release}" tweenlet)
        target_link_libraries(firmware component)
    """
    assert run_project(core, tmp_path, lines, core.flags) == expected


@pytest.mark.parametrize(
    ("mcu", "name"),
    [
        *(
            (f"cortex-{name.partition('-')[0]}", name)
            for name in CORES
            if name[0] == "m"
        ),
        ("cortex-m0plus", "m0"),
        ("esp32c3", "rv32imc"),
    ],
)
def test_where_arduino_looks(
    mcu: str, name: str, release: Path, tmp_path: Path
) -> None:
    core, library = CORES[name], release / "arduino/Tweenlet"
    floats = "-".join(re.findall(r"-m(?:fpu|float-abi)=(\S+)", core.flags))
    places = (library / "src" / mcu / floats, library / "src" / mcu)
    found = next(place for place in places if place.is_dir())
    archive = release / "lib" / core.target / "libtweenlet.a"
    assert (found / "libtweenlet.a").read_bytes() == archive.read_bytes()
    link(core, tmp_path, f"-I{library}/src", f"-L{found}", "-ltweenlet")


def platformio(
    release: Path, folder: Path, core: Core, flags: str
) -> tuple[str | Path, ...]:
    """The command with which `pio run` builds, here for a platform that needs no downloads."""
    files = {
        "platformio.ini": f"[env:chip]\nplatform = bare\nbuild_flags = {flags}\n",
        "src/main.c": MAIN.read_text(),
        "core/platforms/bare/platform.json": '{"name": "bare", "title": "Bare", "version": "1.0.0"}',
        "core/platforms/bare/main.py": (
            "env = DefaultEnvironment()\n"
            f"env.Replace(CC={core.compiler!r})\n"
            f"env.Append(CCFLAGS=[{LIBC!r}], LINKFLAGS={f'{core.flags} {LIBC} {core.link_flags}'.split()})\n"
            "Default(env.BuildProgram())\n"
        ),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "lib").mkdir()
    (folder / "lib/tweenlet").symlink_to(release)
    variables = {
        "PIOENV": "chip",
        "PROJECT_CONFIG": folder / "platformio.ini",
        "BUILD_SCRIPT": folder / "core/platforms/bare/main.py",
    }
    venv = Path(os.environ["TWEENLET_PLATFORMIO"])
    (builder,) = venv.glob("lib/*/site-packages/platformio/builder/main.py")
    return (
        *(
            "env",
            f"PLATFORMIO_CORE_DIR={folder / 'core'}",
            "PLATFORMIO_SETTING_ENABLE_TELEMETRY=no",
        ),
        venv / "bin/scons",
        "-Q",
        f"--sconstruct={builder}",
        *(
            f"{name}={urlsafe_b64encode(str(value).encode()).decode()}"
            for name, value in variables.items()
        ),
    )


@pytest.mark.parametrize("name", ["m4-hard", "rv32imc"])
def test_platformio(name: str, release: Path, expected: str, tmp_path: Path) -> None:
    core = CORES[name]
    run(*platformio(release, tmp_path, core, core.flags), cwd=tmp_path)
    assert core.run(tmp_path / ".pio/build/chip/program") == expected


def test_platformio_says_why_there_is_no_archive(release: Path, tmp_path: Path) -> None:
    command = platformio(
        release, tmp_path, CORES["rv32imc"], "-march=rv32imafc -mabi=ilp32f"
    )
    assert "needs -mabi=ilp32," in refusal(*command, cwd=tmp_path)


def test_the_lvgl_port_with_make(release: Path, tmp_path: Path) -> None:
    (tmp_path / "Makefile").write_text(
        f"include {release}/tweenlet.mk\n"
        f"a.out: {LVGL_EXAMPLE} $(TWEENLET_LVGL_SOURCES)\n"
        f"\t$(CC) $(TWEENLET_LVGL_CFLAGS) {' '.join(real_lvgl.include_flags())} $^ $(TWEENLET_LIBS)"
        f" {real_lvgl.library()} -fsanitize=address\n"
    )
    run("make", "-C", tmp_path)
    assert run(tmp_path / "a.out").endswith(LVGL_AT_REST)


def test_the_lvgl_port_with_cmake(release: Path, tmp_path: Path) -> None:
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.17)
        project(firmware C)
        add_executable(firmware "{LVGL_EXAMPLE}")
        {subdirectory(release)}
        {real_lvgl.cmake_target()}
        target_link_libraries(firmware PRIVATE tweenlet::lvgl lvgl)
    """)
    assert run(build(tmp_path, tmp_path / "build") / "firmware").endswith(LVGL_AT_REST)


def test_the_lvgl_port_with_platformio(release: Path, tmp_path: Path) -> None:
    """For the host, where the tests have a build of LVGL."""
    command = platformio(release, tmp_path, RP2040, " ".join(real_lvgl.include_flags()))
    (tmp_path / "core/platforms/bare/main.py").write_text(
        "env = DefaultEnvironment()\n"
        f"env.Append(LIBS=[env.File({str(real_lvgl.library())!r})], LINKFLAGS=['-fsanitize=address'])\n"
        "env.Replace(CC='gcc')\n"
        "Default(env.BuildProgram())\n"
    )
    shutil.copy(LVGL_EXAMPLE, tmp_path / "src")
    (tmp_path / "lib/TweenletLVGL").symlink_to(release / "arduino/TweenletLVGL")
    run(*command, cwd=tmp_path)
    assert run(tmp_path / ".pio/build/chip/program").endswith(LVGL_AT_REST)


def test_platformio_accepts_the_manifest(release: Path, tmp_path: Path) -> None:
    check = (
        "from platformio.package.manifest.parser import ManifestParserFactory as Parser\n"
        "from platformio.package.manifest.schema import ManifestSchema\n"
        "import sys\n"
        "manifest = Parser.new_from_file(sys.argv[1]).as_dict()\n"
        "manifest.pop('license', None)  # Its check would download a list.\n"
        "print(ManifestSchema().load_manifest(manifest)['version'])"
    )
    python = Path(os.environ["TWEENLET_PLATFORMIO"], "bin/python")
    (wheel,) = (release / "python").iterdir()
    for manifest in release.rglob("library.*"):
        version = run(python, "-c", check, manifest, cwd=tmp_path)
        assert version.strip() == wheel.name.split("-")[1]


def test_the_wheel(release: Path, tmp_path: Path) -> None:
    (wheel,) = (release / "python").iterdir()
    site = tmp_path / "site"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-index",
        "--no-deps",
        "--no-compile",
        "--target",
        site,
        wheel,
    )
    (code,) = blocks_in(ROOT / "README.md", "python")
    code += "print(tl.__file__)"
    assert run(
        "env", f"PYTHONPATH={site}", sys.executable, "-c", code, cwd=tmp_path
    ).startswith(str(site))


def test_the_checksums_cover_every_file(release: Path) -> None:
    checked = run("sha256sum", "--check", "--strict", "SHA256SUMS", cwd=release)
    files = {file for file in release.rglob("*") if file.is_file()}
    listed = {release / line.rpartition(":")[0] for line in checked.splitlines()}
    assert files - listed == {release / "SHA256SUMS"}


def test_no_file_names_the_machine_that_built_it(built: Path) -> None:
    contents = {
        str(file): file.read_bytes() for file in built.rglob("*") if file.is_file()
    }
    with zipfile.ZipFile(next((built / "python").iterdir())) as wheel:
        contents |= {name: wheel.read(name) for name in wheel.namelist()}
    places = (ROOT, WORK, Path.home(), run("rustc", "--print", "sysroot").strip())
    assert [
        (name, place)
        for name, data in contents.items()
        for place in places
        if f"{place}/".encode() in data
    ] == []


def test_one_chip_alone_runs_the_example(tmp_path: Path) -> None:
    """It needs no maturin, and its pages link to no page that it lacks."""
    folder, target = tmp_path / "tweenlet", CORES["m0"].target
    (tmp_path / "maturin").symlink_to("/bin/false")
    path = f"PATH={tmp_path}{os.pathsep}{os.environ['PATH']}"
    run("env", path, *BUILD, folder, "--only", target, "--cargo-dir", WORK / "cargo")
    assert [*folder.glob("lib/*"), *folder.glob("python")] == [folder / "lib" / target]

    makefile = ROOT / "examples/bare-metal/Makefile"
    rows = run("make", "-sf", makefile, f"TWEENLET={folder}", "run", cwd=tmp_path)
    assert rows.splitlines()[-1] == "#" * 8 + "." * 24

    for page in folder.rglob("*.md"):
        for link in re.findall(r"\]\(([\w/-]+\.md)", page.read_text("utf-8")):
            assert (page.parent / link).is_file(), f"{page.name} links to {link}"


def test_the_command_leaves_what_it_did_not_make(tmp_path: Path) -> None:
    notes = tmp_path / "notes"
    notes.write_text("mine")
    assert "not an empty folder" in refusal(*BUILD, tmp_path)
    assert "not an empty folder" in refusal(*BUILD, notes)
    assert f"{notes} is not a folder" in refusal(*BUILD, notes / "inside")
    assert "outside" in refusal(*BUILD, tmp_path / "a", "--cargo-dir", tmp_path / "a/b")
    assert list(tmp_path.iterdir()) == [notes]
    assert notes.read_text() == "mine"


@pytest.mark.parametrize(
    ("tool", "script", "cause"),
    [
        ("rustc", "echo /nowhere", "rustup target add thumbv6m-none-eabi thumbv7m"),
        ("cmake", "echo disk full; exit 1", "cmake failed: disk full"),
    ],
)
def test_a_failed_build_says_why_and_leaves_nothing(
    tool: str, script: str, cause: str, tmp_path: Path
) -> None:
    (tmp_path / tool).write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / tool).chmod(0o755)
    path = f"PATH={tmp_path}{os.pathsep}{os.environ['PATH']}"
    assert cause in refusal("env", path, *BUILD, tmp_path / "release")
    assert list(tmp_path.iterdir()) == [tmp_path / tool]


def test_a_missing_tool_is_named(tmp_path: Path) -> None:
    said = refusal("env", f"PATH={tmp_path}", *BUILD, tmp_path / "release")
    assert "cargo is not on the PATH" in said
