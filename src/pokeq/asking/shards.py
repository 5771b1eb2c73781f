"""Fill an array a shard of rows at a time, which keeps memory flat and lets Ctrl-C in."""

from collections.abc import Callable

from pokeq.errors import PokeqError
from pokeq.running import Budget, Runner
from pokeq.running.options import thread_count

# Rough nanoseconds: a shard, and a seat's showdown by the size of the board.
_SHARD_COST = 500_000
SEAT_COST = (50_000, 20_000, 5000, 1000, 150, 15)


def fill_rows(
    count: int,
    fill: Callable[[slice], int],
    explain: Callable[[int], object],
    row_cost: int,
    threads: int | None,
) -> None:
    """`fill` returns how many of its rows were good, and `explain` raises for the first bad one.

    The cost is in rough nanoseconds.
    """
    threads = thread_count(threads)
    step = 1 << (_SHARD_COST // row_cost // 2).bit_length()  # a power of two fills whole blocks

    def run(shard: int) -> int | None:
        start, stop = shard * step, min((shard + 1) * step, count)
        reached = start + fill(slice(start, stop))
        return reached if reached < stop else None

    def merge(bad_row: int | None) -> None:
        if bad_row is not None:
            explain(bad_row)
            raise PokeqError(f"row {bad_row} was changed by another thread while it was read")

    if count > step:
        Runner(run, merge, Budget(threads=threads), -(-count // step)).finish()
    elif count:
        merge(run(0))
