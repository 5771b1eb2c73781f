"""Calls that answer many rows: their use of threads and of the GIL, and their time limits."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from findings import Finding
from rows import CALL, OPEN
from tasks import TASKS, random_rows
from timing import alternate

import pokeq

LONG_CALLS = ("flop-hand", "flop-report", "flop-3way", "array-exact", "array-3")
WIDE_PLO4 = "plo4: " + " vs ".join(f"{share}%" for share in range(15, 41, 5))
LIMITED = {
    pokeq.flop_report: [
        "AhKd vs 15% vs 25%",
        f"AhKd vs {CALL}",
        f"{OPEN} vs {CALL}",
        "22+ vs 22+ vs 22+ vs AK vs AQ vs random",
        "plo4: 15% vs 40%",
        "plo4: AsAhKsKh vs random",
        WIDE_PLO4,
        "plo5: 15% vs 40% vs 60%",
        "plo6: AsAhKsKh2d3d vs random vs random",
    ],
    pokeq.equity: [f"{OPEN} vs {CALL} vs random", WIDE_PLO4, "plo5: " + " vs ".join(["30%"] * 8)],
    pokeq.combo_equity: ["40% vs 15% vs 25%", "plo4: 70% vs 80%", "plo5: 15% vs 40% on Ks7h2h"],
    pokeq.next_cards: [f"{WIDE_PLO4} on Ks7h2h"],
}


def one_row(rounds: int) -> Iterator[Finding]:
    (cards,) = random_rows(1, 5)
    array = partial(pokeq.equity_array, cards[None, :2], cards[None, 2:])
    same = partial(pokeq.equity, [cards[:2], "random"], board=cards[2:])
    text = partial(pokeq.equity, str(same().spot))
    own, *others = alternate([array, same, text], rounds)
    for given, other in zip(("the same ids", "text"), others, strict=True):
        yield Finding(
            f"one row of an array, over equity of {given}", own.seconds / other.seconds, 1, "×"
        )


def gil_share(_rounds: int) -> Iterator[Finding]:
    """py-spy takes samples of a process, and can keep only those in which the GIL is held."""
    for row in LONG_CALLS:
        held, every = (_samples_of(row, *flags) for flags in (["--gil"], []))
        yield Finding(f"{row}, share under the GIL", 100 * held / every, 3, "%")


def _samples_of(row: str, *flags: str) -> int:
    with TemporaryDirectory() as folder:
        output = Path(folder, "samples")
        spy = [Path(sys.executable).with_name("py-spy"), "record", "-f", "raw", "-o", output]
        command = [*spy, "--rate", "300", *flags, "--", sys.executable, __file__, row]
        subprocess.run(command, capture_output=True, check=False)
        stacks = output.read_text("utf-8").splitlines()
    return sum(int(stack.rpartition(" ")[2]) for stack in stacks if "_repeat" in stack)


def _repeat(call: Callable[[int], object]) -> None:
    end = perf_counter() + 4
    while perf_counter() < end:
        call(1)


def time_limits(rounds: int) -> Iterator[Finding]:
    """A call may take its limit, a fifth more, and 20 ms: 200 ms with five or six hole cards."""
    for question, texts in LIMITED.items():
        used = 0.0
        for spot in map(pokeq.Spot.parse, texts):
            slack = 0.2 if spot.game.startswith(("plo5", "plo6")) else 0.02
            question(spot, time_limit=0.01)
            for limit in (0.001, 0.05, 0.5):
                took = min(
                    _seconds(partial(question, spot, time_limit=limit)) for _ in range(rounds)
                )
                used = max(used, took / (1.2 * limit + slack))
        yield Finding(f"{question.__name__} under a time limit, of what it may take", used, 1, "×")


def _seconds(call: Callable[[], object]) -> float:
    start = perf_counter()
    call()
    return perf_counter() - start


MANY_ROWS = {"one-row": one_row, "gil": gil_share, "time-limits": time_limits}

if __name__ == "__main__":
    prepared = TASKS[sys.argv[1]].prepare()
    prepared(1)
    _repeat(prepared)
