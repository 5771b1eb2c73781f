"""An Omaha range as compact text that reads back as the same range."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

import numpy as np

from pokeq.cards import RANKS, joined
from pokeq.games import Game
from pokeq.ranges.grid import Grid, columns, grid_of, suit_classes
from pokeq.ranges.universe import Weights
from pokeq.ranges.weights import weighted


def tokens(vector: Weights, game: Game) -> Iterator[str]:
    """Bare ranks where suits don't matter, then suit patterns, then single hands."""
    grid = grid_of(game.hole_count)
    table = grid.to_table(vector)
    even, uneven = {}, []
    for row, hands in reversed(grid.everything.items()):
        weights = table[row][columns(hands, table.shape[1])]
        if (weights == weights[0]).all():
            even[row] = float(weights[0])
        else:
            uneven.append(row)
    yield from _rank_tokens(even, grid)
    for row in uneven:
        yield from _suit_tokens(row, table[row], grid)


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


def _suit_tokens(row: int, weights: Weights, grid: Grid) -> Iterator[str]:
    for bits in suit_classes(grid.shapes[row]):
        members = np.flatnonzero(columns(bits, len(weights)))[::-1]
        values = weights[members].tolist()
        if len(set(values)) > 1:
            for column, weight in zip(members.tolist(), values, strict=True):
                if weight:
                    yield weighted(joined(grid.cards(row, column)), weight)
        elif values[0]:
            yield weighted(_with_variables(grid.cards(row, int(members[0]))), values[0])


def _with_variables(cards: list[int]) -> str:
    """A hand's whole class, such as `AxKxQyJz`."""
    suits = list(dict.fromkeys(card & 3 for card in cards))
    return "".join(RANKS[card >> 2] + "xyzw"[suits.index(card & 3)] for card in cards)
