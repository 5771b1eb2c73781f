"""A range cut down street by street to some made hands and draws, as a link's `keep=` says."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from pokeq.cards import Cards
from pokeq.errors import SpotError
from pokeq.games import Game
from pokeq.ranges import Range
from pokeq.text import quoted

# The cards on the board at each street.
STREETS = {"flop": 3, "turn": 4, "river": 5}

_CLASS = r"([a-z_]++\+?)(?::(1(?:\.0++)?|0?\.[0-9]++|0))?"


class Step(NamedTuple):
    """What a seat keeps on one street: classes and their factors, as `Range.filter` takes them."""

    seat: int
    street: str
    factors: tuple[tuple[str, float], ...]

    def text(self) -> str:
        """Such as `2:flop:top_pair+,flush_draw:0.5`."""
        items = (
            name if factor == 1 else f"{name}:{np.format_float_positional(factor, trim='-')}"
            for name, factor in self.factors
        )
        return f"{self.seat + 1}:{self.street}:{','.join(items)}"


def read_steps(texts: Iterable[str], ranged: Sequence[bool], game: Game) -> tuple[Step, ...]:
    """The inverse of `Step.text`. `ranged` says which seats have a range."""
    from pokeq.ranges.breakdown import classes_named

    steps: dict[tuple[int, str], Step] = {}
    for text in texts:
        where = quoted(f"keep={text}")
        head = re.fullmatch(rf"([1-9][0-9]?):({'|'.join(STREETS)}):(.*)", text.lower())
        items = [re.fullmatch(_CLASS, item) for item in head[3].split(",")] if head else []
        if not head or not all(items):
            example = "keep=2:flop:top_pair+,flush_draw:0.5"
            raise SpotError(f"{where}: give a player, a street and classes, as in {example}")
        seat, street = int(head[1]) - 1, head[2]
        if seat >= len(ranged) or not ranged[seat]:
            raise SpotError(f"{where}: player {seat + 1} has no range to narrow")
        if (seat, street) in steps:
            raise SpotError(f"{where}: this {street} has two lists of classes; join them")
        factors = {item[1]: float(item[2] or 1) for item in items if item}
        for name in factors:
            classes_named(name, game)
        steps[seat, street] = Step(seat, street, tuple(factors.items()))
    return tuple(steps.values())


def steps_of(seat: int, steps: Iterable[Step]) -> list[Step]:
    """One seat's steps, from the flop on."""
    own = (step for step in steps if step.seat == seat)
    return sorted(own, key=lambda step: STREETS[step.street])


def narrowed(hands: Range, steps: Iterable[Step], board: Sequence[int], dead: Cards) -> Range:
    """The hands that one seat's steps keep. A street that isn't dealt yet takes none out."""
    for step in steps:
        if len(board) >= (size := STREETS[step.street]):
            hands = hands.filter(board[:size], dict(step.factors), dead=dead)
    return hands
