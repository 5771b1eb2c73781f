"""One row's pokeq in a process of its own: so it can be another build, and can be weighed."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from findings import own_megabytes
from tasks import TASKS, scaled_turn
from timing import Timing

RELEASE = "e38cbb7"


class RowError(Exception):
    """A row that can't be run, or whose answers disagree."""


class Worker:
    def __init__(self, row: str, **environment: str) -> None:
        self.megabytes = 0.0
        self._process = subprocess.Popen(
            [sys.executable, __file__, row],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | environment,
        )

    def ready(self) -> Self:
        """Wait for its set-up, which would disturb a rival's turn."""
        self._reply()
        return self

    def turn(self, threads: int = 1) -> Timing:
        os.write(self._process.stdin.fileno(), b"%d\n" % threads)
        return self._reply()

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()

    def _reply(self) -> Timing:
        reply, self.megabytes = pickle.load(self._process.stdout)
        if isinstance(reply, str):
            raise RowError(reply)
        return reply


@contextmanager
def installed(commit: str) -> Iterator[str]:
    """A folder that holds this commit's pokeq, built. A folder that already does is used as is."""
    if Path(commit, "pokeq").is_dir():
        yield commit
        return
    print(f"Building {commit}…", file=sys.stderr)
    with TemporaryDirectory() as source, TemporaryDirectory() as built:
        subprocess.check_call(["git", "clone", "-qn", Path(__file__).parent.parent, source])
        found = ["git", "-C", Path(__file__).parent, "rev-parse", "--verify", commit]
        full_name = subprocess.check_output(found, text=True).strip()
        subprocess.check_call(["git", "-C", source, "checkout", "-q", full_name])
        install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", built]
        subprocess.check_call([*install, source])
        yield built


def _serve(row: str) -> None:
    def send(reply: Timing | str | None) -> None:
        pickle.dump((reply, own_megabytes()), sys.stdout.buffer, protocol=5)
        sys.stdout.buffer.flush()

    try:
        call = TASKS[row].prepare()
        send(None)
        for threads in sys.stdin:
            send(scaled_turn(partial(call, int(threads))))
    except Exception as error:
        send(f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    _serve(sys.argv[1])
