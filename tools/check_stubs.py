"""Run stubtest on each compiled module that has a .pyi, against the pokeq that Python imports."""

import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"


def main() -> int:
    stubs = sorted(SOURCE.rglob("*.pyi"))
    modules = [".".join(stub.relative_to(SOURCE).with_suffix("").parts) for stub in stubs]
    # A stub holds only what Python uses, and mypy already fails on a use that it lacks.
    stubtest = [sys.executable, "-m", "mypy.stubtest", "--ignore-missing-stub"]
    return subprocess.call([*stubtest, *modules])


if __name__ == "__main__":
    sys.exit(main())
