"""Measure the calls of a simulator's or a solver's inner loop.

pip install ".[bench,test]"
python bench/solvers.py [COMMIT or FOLDER]
"""

import os
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial

import numba
import numpy as np
from findings import Finding
from tasks import FLOP, RIVER, TURN, random_rows, rank_each
from timing import alternate, readable, take_turns, turn
from worker import RELEASE, Worker, installed

import pokeq

ROUNDS = 15
REACH = np.random.default_rng(0).random((64, 1326))


def _sooner(what: str, own: float, other: float, target: float) -> Finding:
    return Finding(f"{what} ({readable(own)})", other / own, target, "×", at_least=True)


def _within(what: str, own: float, other: float, target: float) -> Finding:
    return Finding(f"{what} ({readable(own)})", own / other, target, "×")


def card_forms() -> Iterator[Finding]:
    rows = random_rows(1000, 7)
    names = [pokeq.format_cards(row).split() for row in rows]
    forms = {
        "a numpy row": (list(rows), 3),
        "text": (["".join(hand) for hand in names], 6),
        '["HA", ...]': ([[name[::-1].upper() for name in hand] for hand in names], 10),
    }
    for form, (hands, target) in forms.items():
        calls = [partial(rank_each, pokeq.evaluate, each) for each in (hands, rows.tolist())]
        own, ids = alternate(calls, ROUNDS)
        assert own.answer == ids.answer
        yield _within(f"evaluate on {form}", own.seconds / 1000, ids.seconds / 1000, target)


def arrays() -> Iterator[Finding]:
    rows, rng = random_rows(100_000, 17), np.random.default_rng(0)
    holes, boards = rows[:, 5:].reshape(-1, 6, 2).copy(), rows[:, :5].copy()
    chips = rng.integers(1, 200, (len(rows), 6)).astype(float)
    pay = partial(pokeq.payouts, holes, boards, chips, threads=1)
    own, shares = alternate([pay, partial(pokeq.pot_shares, holes, boards, threads=1)], ROUNDS)
    yield _within("payouts over pot_shares", *(t.seconds / len(rows) for t in (own, shares)), 2)
    sevens, indexer = rows[:, :7].copy(), pokeq.HandIndexer((2, 5))
    calls = [partial(indexer.index, sevens), partial(pokeq.evaluate_many, sevens, threads=1)]
    times = (timing.seconds / len(rows) for timing in alternate(calls, ROUNDS))
    yield _within("index over evaluate_many", *times, 25)


@numba.njit
def two_passes(order: np.ndarray, ranks: np.ndarray, cards: np.ndarray, reach: np.ndarray):
    """Up the sorted hands for what each beats, then down for what beats it."""
    values, by_card = np.zeros(1326, reach.dtype), np.zeros(52, reach.dtype)
    total, passed = by_card[0], 0
    for at in range(len(order)):
        while ranks[passed] < ranks[at]:
            weight = reach[order[passed]]
            total += weight
            by_card[cards[passed, 0]] += weight
            by_card[cards[passed, 1]] += weight
            passed += 1
        values[order[at]] = total - by_card[cards[at, 0]] - by_card[cards[at, 1]]
    by_card[:] = 0
    total, passed = by_card[0], len(order) - 1
    for at in range(len(order) - 1, -1, -1):
        while ranks[passed] > ranks[at]:
            weight = reach[order[passed]]
            total += weight
            by_card[cards[passed, 0]] += weight
            by_card[cards[passed, 1]] += weight
            passed -= 1
        values[order[at]] -= total - by_card[cards[at, 0]] - by_card[cards[at, 1]]
    return values


def rivers() -> Iterator[Finding]:
    """The least lead of three boards: the hands' groups differ in number and size."""
    found = [list(_river(board)) for board in (RIVER, "QhJh9h4c4d", "8c8d8s3h3c")]
    for findings in zip(*found, strict=True):
        yield min(findings, key=lambda finding: finding.measured)


def _river(board: str) -> Iterator[Finding]:
    ids, prepared = pokeq.parse_cards(board), pokeq.Showdown(board)
    live = np.flatnonzero(~np.isin(pokeq.COMBOS, ids).any(axis=1))
    ranks = pokeq.evaluate_many(pokeq.COMBOS[live], np.tile(ids, (len(live), 1)))
    order = live[ranks.argsort()].astype(np.uint16)
    textbook = partial(two_passes, order, np.sort(ranks), pokeq.COMBOS[order])
    for what, reach, target in (("one vector", REACH[0], 1.2), ("64", REACH.astype("f4"), 4)):
        vectors = np.atleast_2d(reach)
        calls = [partial(prepared.values, reach), partial(textbook, vectors[0])]
        own, other = alternate(calls, ROUNDS)
        assert np.allclose(np.atleast_2d(own.answer)[0], other.answer, atol=0.01)
        yield _sooner(f"a river, {what}", own.seconds / len(vectors), other.seconds, target)


@numba.njit(_nrt=False, error_model="numpy")  # counting references would take most of its time
def by_finishing_orders(stacks, prizes, worth, placed, place, chance, chips):
    for player in range(len(stacks)):
        if not placed >> player & 1:
            own = chance * stacks[player] / chips
            worth[player] += own * prizes[place]
            if place + 1 < len(prizes):
                left = chips - stacks[player]
                by_finishing_orders(
                    stacks, prizes, worth, placed | 1 << player, place + 1, own, left
                )


@numba.njit
def each_table(stacks: np.ndarray, prizes: np.ndarray) -> np.ndarray:
    worth = np.zeros(stacks.shape)
    for row in range(len(stacks)):
        by_finishing_orders(stacks[row], prizes, worth[row], 0, 0, 1.0, stacks[row].sum())
    return worth


def tournaments() -> Iterator[Finding]:
    rng = np.random.default_rng(0)
    tables, prizes = rng.uniform(500, 9000, (20_000, 9)), np.array([50.0, 30, 20])
    each_table(tables[:1], prizes)  # which compiles it
    own, other = alternate([partial(f, tables, prizes) for f in (pokeq.icm, each_table)], ROUNDS)
    assert np.allclose(own.answer, other.answer, rtol=0, atol=1e-9)
    times = (timing.seconds / len(tables) for timing in (own, other))
    yield _sooner("icm, nine players", *times, 1)
    field = partial(pokeq.icm, rng.lognormal(9, 1, 200), 1 / np.arange(1, 31))
    yield Finding("icm, 200 players", 1000 * alternate([field], ROUNDS)[0].seconds, 30, " ms")


def flop_hits() -> Iterator[Finding]:
    for game, text, target in (("holdem", "random", 50), ("plo4", "15%", 2000)):
        (timing,) = alternate([pokeq.Range(text, game=game).breakdown], 5)
        yield Finding(f"breakdown of {game} {text}", 1000 * timing.seconds, target, " ms")


def against(baseline: str) -> Iterator[Finding]:
    for board, row in ((TURN, "strength-turn"), (FLOP, "strength-flop")):
        values = partial(turn, partial(pokeq.Showdown(board).values, REACH[0], tie=0.5, lose=0))
        with closing(Worker(row, PYTHONPATH=baseline)) as worker:
            own, other = take_turns([values, worker.ready().turn], ROUNDS)
        yield _sooner(f"values over {row}", own.seconds, other.seconds, 10)


def main() -> None:
    os.environ["POKEQ_THREADS"] = "1"
    with installed(sys.argv[1] if sys.argv[1:] else RELEASE) as baseline:
        for findings in (
            card_forms(),
            arrays(),
            rivers(),
            tournaments(),
            flop_hits(),
            against(baseline),
        ):
            for finding in findings:
                print(finding, flush=True)


if __name__ == "__main__":
    main()
