"""An Omaha range as compact text that reads back as the same range."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, islice

import numpy as np

from pokeq.cards import RANKS, combos_of, joined
from pokeq.errors import LimitError
from pokeq.games import Game
from pokeq.ranges.classes import classes_of
from pokeq.ranges.grid import Grid, grid_of
from pokeq.ranges.universe import Masks, Weights
from pokeq.ranges.weights import weighted


def tokens(masks: Masks, weights: Weights, game: Game, most_singles: int) -> Iterator[str]:
    """Bare ranks where suits don't matter, then suit patterns and single hands."""
    classes = classes_of(game.hole_count)
    numbers, by_class = classes.numbers(masks), np.zeros(len(classes.sizes))
    by_class[numbers] = weights
    alike = numbers[by_class[numbers] == weights] if weights.strides[0] else numbers
    is_split = (by_class > 0) & (np.bincount(alike, minlength=len(by_class)) < classes.sizes)
    is_single = is_split[numbers]
    if (count := np.count_nonzero(is_single)) > most_singles:
        raise LimitError(
            f"the text of this range would list {count:,} hands one by one, and the limit is "
            f"{most_singles:,}: pickle it, or read .combos and .weights"
        )
    starts = np.flatnonzero(np.diff(classes.rows, prepend=-1))
    lightest = np.minimum.reduceat(np.where(is_split, 0, by_class), starts)
    is_even = lightest == np.maximum.reduceat(by_class, starts)
    rows = classes.rows[starts[is_even]]
    even = dict(zip(rows.tolist(), lightest[is_even].tolist(), strict=True))
    yield from _rank_tokens(even, grid_of(game.hole_count))

    # The highest row first, and in it the classes in turn, each from its highest hand.
    singles = np.flatnonzero(is_single)[::-1]
    singles = singles[np.lexsort((numbers[singles], -classes.rows[numbers[singles]]))]
    hands = map(joined, combos_of(masks[singles], game.hole_count))
    single_tokens = map(weighted, hands, map(float, weights[singles]))
    counts = np.bincount(numbers[singles], minlength=len(by_class))
    left = np.flatnonzero((by_class > 0) & ~np.isin(classes.rows, rows))
    for number in left[np.argsort(-classes.rows[left], kind="stable")]:
        if is_split[number]:
            yield from islice(single_tokens, counts[number])
        else:
            yield weighted(_with_variables(classes.example(number)), float(by_class[number]))


def _rank_tokens(even: dict[int, float], grid: Grid) -> Iterator[str]:
    """The fewest ranks first: `AA` stands for all its rows if they have one weight."""
    unprinted = {row for row, weight in even.items() if weight}
    for count in range(grid.size + 1):
        for ranks in combinations_with_replacement(range(12, -1, -1), count):
            rows = _even_rows(ranks, even, grid) if unprinted else []
            if not unprinted.isdisjoint(rows):
                unprinted.difference_update(rows)
                yield weighted("".join(RANKS[rank] for rank in ranks) or "random", even[rows[0]])


def _even_rows(ranks: tuple[int, ...], even: dict[int, float], grid: Grid) -> list[int]:
    """The rows that hold these ranks, if all their hands have one weight."""
    rows: list[int] = []
    for others in combinations_with_replacement(range(13), grid.size - len(ranks)):
        row = grid.row_of[tuple(sorted(ranks + others, reverse=True))]
        if row in grid.everything:
            rows.append(row)
            if not even.get(row) or even[row] != even[rows[0]]:
                return []
    return rows


def _with_variables(cards: list[int]) -> str:
    """A hand's whole class, such as `AxKxQyJz`."""
    suits = list(dict.fromkeys(card & 3 for card in cards))
    return "".join(RANKS[card >> 2] + "xyzw"[suits.index(card & 3)] for card in cards)
