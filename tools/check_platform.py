"""Build a wheel for another platform on Linux x86-64, install it there, and test it.

    python tools/check_platform.py windows|arm|free-threaded|oldest [pytest arguments]

The wheel is built from an sdist of the working tree. Its seeded answers must be, bit for bit,
those of the pokeq that this Python imports. Downloads are kept in ~/.cache/pokeq.
"""

import os
import re
import shlex
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from pathlib import Path
from zipfile import ZipFile

from toolchains import CACHE, PYPROJECT, ROOT, Words, conda, need, run

MOST_WHEEL_BYTES = 10_000_000
SHIPPED = ("py.typed", "capi.pxd", "*.pyi", "data/*", "static/*", "*.css")
QUESTIONS = (
    '"AhKh vs QsQd"',
    '"22+:0.3, AJ+ vs ATs+:0.7, KQ vs random on Ks7h2h9c" --exact --combos 1',
    '"15% vs 40%:0.3, AA vs random" --samples 1e6 --chances',
    '"AhKh vs random vs random vs random" --sample --margin 0.1%',
    '"shortdeck-triton: 30% vs 30% vs random on Ks7h6d" --samples 1e6 --next --combos 1',
    '"plo4: AAxx vs 15% on Kd7h6h" --exact',
    '"plo4: AAK vs 15% on Kd7h6h" --samples 1e6 --combos 1',
    '"plo5-hilo: AA2 vs 20% vs random" --samples 1e5',
    '"plo4-hilo: As2h3sQh vs 2 random on Kd7h4h / Tc9d5c" --samples 1e5',
    '"plo6: 5% vs AA$ds" --samples 1e5',
)
# What MSVC or Apple's clang would refuse, and GCC lets pass.
REFUSED = (
    "gnu", "vla", "pointer-arith", "zero-length-array", "c2x-extensions", "int-conversion",
    "implicit-function-declaration", "incompatible-function-pointer-types", "return-type",
)  # fmt: skip
STRICT = [f"-Werror={name}" for name in REFUSED]
# As a release does, whatever an earlier run left in the cache.
INSTALL_NEWEST = ("install", "--upgrade", "--upgrade-strategy=eager")


@dataclass(frozen=True)
class Platform:
    builder: Path  # a native Python of the target's version, to run setup.py
    python: Words  # the command that starts the target's
    build_settings: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, str] = field(default_factory=dict)
    pins: Sequence[str] = ()
    extras: Sequence[str] = tuple(PYPROJECT["tool"]["cibuildwheel"]["test-extras"])
    left_out: Sequence[str] = ()  # the tests that the emulator can't run


def windows() -> Platform:
    need("wine", "apt-get install wine wine64")
    builder = conda("linux-64", "python=3.14") / "bin/python"
    home = conda("win-64", "python=3.14")
    # Wine 8 aborts on these two, and Python does without them.
    (home / "Lib/site-packages/sitecustomize.py").write_text(
        "import sys, _winapi\nsys.modules['_wmi'] = None\ndel _winapi.CopyFile2\n"
    )
    settings = {
        "WINEPREFIX": str(CACHE / "wine"),
        "WINEDEBUG": "-all",
        # numpy needs functions that only Microsoft's C library has.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
        "OPENBLAS_NUM_THREADS": "1",
    }
    run(["wine", "winecfg", "-v", "win10"], settings)
    build = cross_build(builder, "x86_64-windows-gnu", home / "include") | {
        "_PYTHON_HOST_PLATFORM": "win-amd64",
        "SETUPTOOLS_EXT_SUFFIX": ".cp314-win_amd64.pyd",
        "LDFLAGS": shlex.quote(str(home / "libs/python314.lib")),
    }
    # These compile C, and no compiler runs under Wine.
    left_out = [f"tests/test_compiled_callers.py::test_{name}" for name in ("the_c_", "cython_")]
    return Platform(builder, ["wine", home / "python.exe"], build, settings, left_out=left_out)


def arm() -> Platform:
    need("qemu-aarch64", "apt-get install qemu-user")
    builder = conda("linux-64", "python=3.13") / "bin/python"
    home = conda("linux-aarch64", "python=3.13", "sysroot_linux-aarch64=2.28")
    # With this script as sys.executable, a test's child processes are emulated too.
    python = home / "bin/emulated"
    python.write_text(
        '#!/bin/sh\nbin=$(dirname "$0")\nexec qemu-aarch64 -cpu cortex-a72 -0 "$0" '
        '-L "$bin/../aarch64-conda-linux-gnu/sysroot" "$bin/python" "$@"\n'
    )
    python.chmod(0o755)
    compiler = cross_build(builder, "aarch64-linux-gnu.2.28", home / "include/python3.13")
    build = compiler | {
        "_PYTHON_HOST_PLATFORM": "linux-aarch64",
        "SETUPTOOLS_EXT_SUFFIX": ".cpython-313-aarch64-linux-gnu.so",
        "CFLAGS": " ".join([compiler["CFLAGS"], *STRICT]),  # Macs compile the NEON loops too.
    }
    # qemu crashes when a forked child starts a thread.
    return Platform(
        builder,
        [python],
        build,
        compiler,
        left_out=["tests/test_good_guest.py::test_a_child_forked"],
    )


def free_threaded() -> Platform:
    need("clang", "apt-get install clang")
    python = conda("linux-64", "python-freethreading=3.14") / "bin/python"
    flags = shlex.join(["-std=c11", "-DNDEBUG", *STRICT])
    build = {"CC": "clang", "LDSHARED": "clang -shared", "CFLAGS": flags}
    return Platform(python, [python], build)


def oldest() -> Platform:
    name = "python" + PYPROJECT["project"]["requires-python"].removeprefix(">=")
    need(name, f"apt-get install {name}-venv {name}-dev")
    run([name, "-m", "venv", CACHE / name])
    python = CACHE / name / "bin/python"
    return Platform(python, [python], pins=floors(), extras=["test"])


def floors() -> list[str]:
    """A pin for each requirement that has a lower bound."""
    project = PYPROJECT["project"]
    lists = PYPROJECT["build-system"]["requires"], project["dependencies"]
    requirements = chain(*lists, *project["optional-dependencies"].values())
    found = (re.match(r"([\w-]+)>=([\d.]+)", each) for each in requirements)
    return sorted({f"{match[1]}=={match[2]}" for match in found if match})


PLATFORMS: dict[str, Callable[[], Platform]] = {
    "windows": windows,
    "arm": arm,
    "free-threaded": free_threaded,
    "oldest": oldest,
}


def cross_build(builder: Path, target: str, headers: Path) -> dict[str, str]:
    """Settings for Zig's clang, which brings every target's C headers and libraries."""
    run([builder, "-m", "pip", "install", "--quiet", "ziglang"])
    flags = f"-target {target} -mcpu=baseline -fno-sanitize=all"
    compiler = f"{shlex.quote(str(builder))} -m ziglang cc {flags}"
    return {
        "CC": compiler,
        "LDSHARED": f"{compiler} -shared -s",
        "CFLAGS": shlex.join(["-DNDEBUG", f"-I{headers}"]),
    }


def unpacked_sdist(folder: Path) -> Path:
    run([sys.executable, "setup.py", "sdist", "--dist-dir", folder], folder=ROOT)
    (sdist,) = folder.glob("*.tar.gz")
    run(["tar", "xf", sdist], folder=folder)
    return folder / sdist.name.removesuffix(".tar.gz")


def build_wheel(platform: Platform, source: Path) -> Path:
    pip: Words = [platform.builder, "-m", "pip"]
    run([*pip, *INSTALL_NEWEST, *PYPROJECT["build-system"]["requires"], *platform.pins])
    options: Words = ["--no-deps", "--no-build-isolation", "--wheel-dir", source.parent]
    run([*pip, "wheel", *options, source], platform.build_settings)
    (wheel,) = source.parent.glob("*.whl")
    return wheel


def check_contents(wheel: Path) -> None:
    package = ROOT / "src/pokeq"
    wanted = {path.relative_to(package.parent) for each in SHIPPED for path in package.rglob(each)}
    with ZipFile(wheel) as archive:
        if missing := wanted - set(map(Path, archive.namelist())):
            sys.exit(f"the wheel lacks {', '.join(map(str, sorted(missing)))}")
    size = wheel.stat().st_size
    print(f"{wheel.name}: {size / 1e6:.2f} MB", flush=True)
    if size >= MOST_WHEEL_BYTES:
        sys.exit("the wheel is too large")


def install(platform: Platform, wheel: Path) -> None:
    pip: Words = [*platform.python, "-m", "pip"]
    run([*pip, "uninstall", "--yes", "pokeq"], platform.settings)
    wanted = [f"./{wheel.name}[{','.join(platform.extras)}]", "pytest-xdist", *platform.pins]
    wanted += PYPROJECT["tool"]["cibuildwheel"]["test-requires"]
    run([*pip, *INSTALL_NEWEST, "--only-binary=:all:", *wanted], platform.settings, wheel.parent)


def compare_answers(platform: Platform) -> None:
    for question in QUESTIONS:
        words = ["-m", "pokeq", *shlex.split(question), "--seed=1", "--json"]
        ours = run([sys.executable, *words], os.environ, Path.cwd()).strip()
        theirs = run([*platform.python, *words], platform.settings).strip()
        if theirs != ours:
            pairs = zip_longest(ours.split(), theirs.split())
            here, there = next(pair for pair in pairs if pair[0] != pair[1])
            sys.exit(f"{question} gives {here} here and {there} there. Is this build current?")
    print(f"{len(QUESTIONS)} seeded answers have the same bits as here", flush=True)


def run_tests(platform: Platform, source: Path, arguments: Sequence[str]) -> None:
    left_out = [f"--deselect={name}" for name in platform.left_out]
    command: Words = [*platform.python, "-m", "pytest", *left_out, *arguments]
    run(command, platform.settings, source, shown=True)


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in PLATFORMS:
        sys.exit(__doc__)
    platform = PLATFORMS[sys.argv[1]]()
    with tempfile.TemporaryDirectory() as folder:
        source = unpacked_sdist(Path(folder))
        wheel = build_wheel(platform, source)
        check_contents(wheel)
        install(platform, wheel)
        compare_answers(platform)
        run_tests(platform, source, sys.argv[2:])


if __name__ == "__main__":
    main()
