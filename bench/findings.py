"""A measurement beside its target, and the measuring of a whole process's memory."""

import subprocess
import sys
from typing import NamedTuple

_PEAK = "print(*(s.split()[1] for s in open('/proc/self/status') if 'VmHWM' in s), file=sys.stderr)"


class Finding(NamedTuple):
    what: str
    measured: float
    target: float
    unit: str
    at_least: bool = False

    def __str__(self) -> str:
        met = self.measured >= self.target if self.at_least else self.measured <= self.target
        bound = f"{'at least' if self.at_least else 'at most'} {self.target:g}{self.unit}"
        measured = f"{self.measured:.3g}{self.unit}"
        return f"{self.what:42} {measured:>9}  {bound:16} {'met' if met else 'MISSED'}"


def peak_megabytes(code: str) -> float:
    """Of a fresh process that imports pokeq and runs the code. Linux only."""
    command = [sys.executable, "-c", f"import sys, pokeq\n{code}\n{_PEAK}"]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1]) / 1024


def spot_megabytes(text: str, **options: object) -> float:
    return peak_megabytes(f"pokeq.equity({text!r}, **{options!r})")
