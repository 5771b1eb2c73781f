"""Fetch other platforms' compilers and Pythons, and run them. Downloads stay in ~/.cache/pokeq."""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
CACHE = Path.home() / ".cache/pokeq"

Words = Sequence[str | Path]


def need(program: str, how: str) -> None:
    if not shutil.which(program):
        sys.exit(f"this needs {program}: {how}")


def conda(subdir: str, *packages: str) -> Path:
    home = CACHE / "-".join([subdir, *packages]).replace("=", "")
    if not (home / "ready").exists():
        need("micromamba", "it fetches the compilers. See https://mamba.readthedocs.io")
        shutil.rmtree(home, ignore_errors=True)
        options = ["--yes", "--quiet", "--override-channels", "--channel=conda-forge"]
        run(["micromamba", "create", *options, "--platform", subdir, "-p", home, *packages, "pip"])
        (home / "ready").touch()
    return home


def run(
    command: Words, settings: Mapping[str, str] = {}, folder: Path = CACHE, shown: bool = False
) -> str:
    """Give what it prints, or show it. All through pipes, since Wine takes no other stream."""
    CACHE.mkdir(parents=True, exist_ok=True)
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pipe, printed = subprocess.PIPE, b""
    with subprocess.Popen(
        command, cwd=folder, env={**inherited, **settings}, stdin=pipe, stdout=pipe,
        stderr=subprocess.STDOUT, bufsize=0,
    ) as process:  # fmt: skip
        assert process.stdout
        while chunk := process.stdout.read(4096):
            if shown:
                os.write(1, chunk)
            else:
                printed += chunk
    text = printed.decode(errors="replace")
    if process.returncode:
        sys.exit(
            f"{text}\nfailed with status {process.returncode}: {shlex.join(map(str, command))}"
        )
    return text
