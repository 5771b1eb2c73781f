"""`icm`, against the plain recursion over finishing orders."""

import random
from decimal import Decimal
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from pokeq import LimitError, SpotError, icm


def by_finishing_orders(stacks, prizes):
    """In exact fractions. Equal stacks are counted together, so that fields can be large."""
    sizes = sorted(set(stacks))
    prizes = [*map(Fraction, prizes[: len(stacks)])]

    @cache
    def totals(left):
        place = len(stacks) - sum(left)
        won = [Fraction(0)] * len(sizes)
        if place >= len(prizes):
            return won
        chips = [count * Fraction(size) for count, size in zip(left, sizes, strict=True)]
        for at, own in enumerate(chips if any(chips) else left):
            if own:
                chance = own / Fraction(sum(chips) or sum(left))
                later = totals((*left[:at], left[at] - 1, *left[at + 1 :]))
                won = [so_far + chance * more for so_far, more in zip(won, later, strict=True)]
                won[at] += chance * prizes[place]
        return won

    won = totals(tuple(map(stacks.count, sizes)))
    return [float(won[sizes.index(stack)] / stacks.count(stack)) for stack in stacks]


def check(stacks, prizes):
    expected = by_finishing_orders(stacks, prizes)
    assert icm(stacks, prizes).tolist() == pytest.approx(expected, rel=0, abs=1e-10 * sum(prizes))


def test_the_textbook_table():
    assert icm([5000, 3000, 2000], [50, 30, 20]).round(4).tolist() == [38.3929, 32.75, 28.8571]


@pytest.mark.parametrize("players", [1, 2, 3, 6, 9, 12, 13, 17])
def test_equal_tiny_and_empty_stacks_and_any_number_of_prizes(players):
    rng = random.Random(players)
    for places in (1, 2, 3, players // 2 + 1, players, players + 3):
        sizes = [0, rng.choice([1e-9, 1e-3, 1]), *rng.sample(range(1, 9000), 2 + 4 * (places < 4))]
        stacks = rng.choices(sizes[rng.randrange(2) :], k=players)
        check(stacks, [rng.randrange(1, 100) for _ in range(places)])


@pytest.mark.parametrize("players", [4, 16])
@pytest.mark.parametrize("sizes", [(0,), (7,), (0, 5), (1e-300, 3e-300), (1e-300, 2e-300, 1e300)])
def test_the_ends_of_the_scale(players, sizes):
    check([sizes[at % len(sizes)] for at in range(players)], list(range(players, 0, -1)))


@pytest.mark.parametrize(
    ("stacks", "prizes"),
    [
        ([10] * 150 + [70] * 45 + [900] * 5, [1000 // place for place in range(1, 13)]),
        ([3] * 996 + [500] * 2 + [0] * 2, [1000 // place for place in range(1, 41)]),
        ([2] * 299 + [1], [1] * 200),  # a satellite's sharp edge
        ([1] * 400, [0] * 299 + [1]),
    ],
    ids=["200", "1000", "satellite", "one place"],
)
def test_large_fields(stacks, prizes):
    check(stacks, prizes)


def test_a_full_field_shares_out_every_prize_and_more_chips_are_worth_more():
    stacks = np.sort(np.random.default_rng(0).lognormal(9, 1.5, 1000))
    prizes = 1e4 / np.arange(1, 1001)
    worth = icm(stacks, prizes)
    assert worth.sum() == pytest.approx(prizes.sum(), rel=1e-10)
    assert (np.diff(worth) > 0).all()


@pytest.mark.parametrize("players", [9, 14])
def test_rows_are_tables_of_their_own_at_any_thread_count(players):
    stacks = np.random.default_rng(1).integers(0, 9, (3000, players * 2))[:, ::2]
    worth = icm(stacks, [50, 30, 20], threads=1)
    assert np.array_equal(worth, icm(stacks, [50, 30, 20], threads=3))
    assert worth[::97].tolist() == [icm(row, [50, 30, 20]).tolist() for row in stacks[::97]]
    assert icm(stacks[:0], [1]).shape == (0, players)


def test_money_may_be_decimal():
    assert icm([1, 1], [Decimal("7.50"), Decimal("2.50")]).tolist() == [5, 5]


@pytest.mark.parametrize(
    ("stacks", "prizes", "error", "cause"),
    [
        ([1, -2], [1], SpotError, "^the stack can't be negative: got -2"),
        ([[1, 2], [1, np.nan]], [1], SpotError, "^row 1: the stack must be a finite"),
        ([1, 1e-310], [1], SpotError, "a stack is 0, or from 1e-300"),
        ([1, 2], [5, -1], SpotError, "prize can't be negative"),
        ([1, 2], [np.inf], SpotError, "prize must be a finite"),
        ([1, 2], [], SpotError, "one or more"),
        ([1, 2], [[5, 1]], SpotError, "one or more"),
        ([], [1], SpotError, r"\[players\] or \[N, players\]"),
        (5, [1], SpotError, r"\[players\] or \[N, players\]"),
        ([[1, 2], [3]], [1], SpotError, "differ in length"),
        ([1] * 1001, [1], LimitError, "at most 1,000 players"),
        ("50,30", [1], TypeError, "stacks must be a list or an array of numbers, not str"),
        ({"Ann": 5}, [1], TypeError, "not dict"),
        (["5000", "3000"], [1], TypeError, "not str"),
        ([10**400, 1], [1], SpotError, "stack must be a finite"),
        ([1, None], [1], TypeError, "numbers"),
    ],
)
def test_bad_input(stacks, prizes, error, cause):
    with pytest.raises(error, match=cause):
        icm(stacks, prizes)
