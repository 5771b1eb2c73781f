"""The 128-bit lane vocabularies against the plain loops. NEON runs under an emulator."""

import platform
import shutil
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
CORE = TESTS.parent / "src/pokeq/_core"


def verdict(name, compiler, emulator, folder):
    if not all(map(shutil.which, [compiler[0], *emulator])):
        pytest.skip(f"needs {' and '.join([compiler[0], *emulator])}")
    source, program = TESTS / "cases/lanes.c", folder / "lanes"
    subprocess.run([*compiler, f"-DSET={name}", "-I", CORE, source, "-o", program], check=True)
    return subprocess.check_output([*emulator, program], text=True)


def test_neon_gives_the_plain_loops_bits(tmp_path):
    compiler = ["aarch64-linux-gnu-gcc", "-O1", "-static"]
    assert verdict("neon", compiler, ["qemu-aarch64"], tmp_path) == "neon has 0 faults\n"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 CPU")
def test_sse2_gives_the_plain_loops_bits(tmp_path):
    assert verdict("sse2", ["cc", "-O0"], [], tmp_path) == "sse2 has 0 faults\n"


def test_webassembly_gives_the_plain_loops_bits(tmp_path):
    compiler = ["emcc", "-O0", "-msimd128", "-sSTACK_SIZE=8MB", "-sINITIAL_MEMORY=64MB"]
    assert verdict("wasm", compiler, ["node"], tmp_path) == "wasm has 0 faults\n"
