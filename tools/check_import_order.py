"""Hold the import order in pyproject.toml, for Cython modules too.

import-linter reads only Python. So it runs here on a copy of the package in which each
.pyx and .pxd has become a .py file of its imports.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IMPORT = re.compile(r"^[ \t]*((?:from [\w.]+ )?)c?import (\([^)]*\)|.*)", re.MULTILINE)


def write_imports_as_python(source: Path) -> None:
    with source.with_suffix(".py").open("a", encoding="utf-8") as twin:
        for origin, names in IMPORT.findall(source.read_text("utf-8")):
            twin.write(f"{origin}import {names}\n")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        package = Path(shutil.copytree(ROOT / "src/pokeq", Path(folder, "pokeq")))
        for source in [*package.rglob("*.pyx"), *package.rglob("*.pxd")]:
            write_imports_as_python(source)
        shutil.copy(ROOT / "pyproject.toml", folder)
        linter = Path(sys.executable).with_name("lint-imports")
        return subprocess.call([linter], cwd=folder, env=os.environ | {"PYTHONPATH": folder})


if __name__ == "__main__":
    sys.exit(main())
