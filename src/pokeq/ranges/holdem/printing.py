"""A two-card range as compact text that reads back as the same range."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from pokeq.cards import ACE, COMBOS, joined
from pokeq.games import Game
from pokeq.ranges.holdem.tokens import HandClass, class_rows
from pokeq.ranges.universe import Weights
from pokeq.ranges.weights import weighted


def tokens(vector: Weights, game: Game) -> Iterator[str]:
    """Pairs, suited hands and offsuit hands as ladders, then the combos of uneven classes."""
    weights: list[float] = vector.tolist()
    even: dict[HandClass, float] = defaultdict(float)
    combos = []
    lines = list(_lines(game))
    for hand_class in (each for line in lines for each in line):
        rows = sorted(class_rows(hand_class), reverse=True)
        if len({weights[row] for row in rows}) == 1:
            even[hand_class] = weights[rows[0]]
        else:
            combos += [weighted(joined(COMBOS[row]), weights[row]) for row in rows if weights[row]]
    if len(even) == sum(map(len, lines)) and len(set(even.values())) == 1:
        yield weighted("random", weights[-1])
        return
    yield from (
        weighted(_ladder(list(run), line[0]), weight)
        for line in lines
        for weight, run in groupby(line, even.__getitem__)
        if weight
    )
    yield from combos


def _lines(game: Game) -> Iterator[list[HandClass]]:
    """The runs of classes along which a ladder can go, each from its best class down."""
    ranks = range(ACE, game.lowest_rank - 1, -1)
    yield [HandClass(rank, rank, "") for rank in ranks]
    for suits in "so":
        for high in ranks[:-1]:
            yield [HandClass(high, low, suits) for low in ranks if low < high]


def _ladder(run: list[HandClass], best: HandClass) -> str:
    if len(run) == 1:
        return str(run[0])
    return f"{run[-1]}+" if run[0] == best else f"{run[0]}-{run[-1]}"
