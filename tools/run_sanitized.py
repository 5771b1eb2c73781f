"""Run the tests on a bounds-checked build, under AddressSanitizer and UBSan.

Needs Linux, GCC and the `test` extra. Arguments go to pytest.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/sanitized"
SANITIZE = "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
# How a failed bounds check ends in a function that can't raise.
UNRAISABLE = "error::pytest.PytestUnraisableExceptionWarning"
# Chromium hangs when it inherits the preloaded ASan.
BROWSER_TEST = "tests/test_page.py::test_the_page_fits_a_phone"


def build() -> None:
    command = ["setup.py", "--quiet", "build", f"--build-base={BUILD}", f"--build-lib={BUILD}/lib"]
    flags = {"POKEQ_CHECKED": "1", "CFLAGS": f"{SANITIZE} -fno-wrapv", "LDFLAGS": SANITIZE}
    subprocess.run([sys.executable, *command], cwd=ROOT, env=os.environ | flags, check=True)


def compilers_library(name: str) -> str:
    compiler = shlex.split(os.environ.get("CC", "gcc"))
    return subprocess.check_output([*compiler, f"-print-file-name={name}"], text=True).strip()


def run_tests(reports: Path) -> int:
    settings = {
        "PYTHONPATH": str(BUILD / "lib"),
        "PYTHONMALLOC": "malloc",  # Python's own pools would hide an overrun of an object.
        # ASan must load first, and must find libstdc++ for the exceptions of Numba and matplotlib.
        "LD_PRELOAD": " ".join(map(compilers_library, ["libasan.so", "libstdc++.so"])),
        # Reports go to files, or a test that captures a subprocess's output could lose one.
        "ASAN_OPTIONS": f"detect_leaks=0:allocator_may_return_null=1:log_path={reports}/asan",
        "UBSAN_OPTIONS": f"print_stacktrace=1:log_path={reports}/ubsan",
    }
    options = ["--capture=sys", "-W", UNRAISABLE, "--deselect", BROWSER_TEST, *sys.argv[1:]]
    command = [sys.executable, "-m", "pytest", *options]
    return subprocess.call(command, cwd=ROOT, env=os.environ | settings)


def main() -> int:
    build()
    with tempfile.TemporaryDirectory() as folder:
        status = run_tests(Path(folder))
        reports = [report.read_text("utf-8") for report in Path(folder).iterdir()]
    print(*reports, f"sanitizer reports: {len(reports)}", sep="\n")
    return 1 if reports else status


if __name__ == "__main__":
    sys.exit(main())
