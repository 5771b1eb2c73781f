"""What hands make on a board, and what they draw to: the classes by name, and sums over them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from numbers import Real
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from pokeq._core.ranking.breakdown import HandClass, add_by_class, classify_rows
from pokeq.cards import Cards, card_ids, mask_of
from pokeq.errors import CardError, RangeError
from pokeq.games import Category, Game
from pokeq.ranges.universe import Masks, Weights
from pokeq.rulesets import ruleset_of
from pokeq.text import normalised, quoted

# Names of classes, or a factor from 0 to 1 for each.
Classes = str | Iterable[str] | Mapping[str, float]

CLASS_BITS = {each.name.lower(): int(each) for each in HandClass}
_OMAHA_ONLY = ("wrap", "nuts", "top_set", "top_two_pair", "nut_flush_blocker")
_LOWS = ("low", "nut_low", "low_draw", "nut_low_draw")

# The made classes of each category, worst first.
_MADE = {
    Category.HIGH_CARD: ("no_pair", "ace_high"),
    Category.ONE_PAIR: ("weak_pair", "second_pair", "top_pair", "overpair"),
    Category.TWO_PAIR: ("two_pair",),
    Category.THREE_OF_A_KIND: ("trips", "set"),
    Category.STRAIGHT: ("straight",),
    Category.FLUSH: ("flush",),
    Category.FULL_HOUSE: ("full_house",),
    Category.FOUR_OF_A_KIND: ("quads",),
    Category.STRAIGHT_FLUSH: ("straight_flush",),
}


class ClassedHands:
    """Hands with their classes on a board. A hand with a card that is out of play has none."""

    def __init__(self, masks: Masks, game: Game, board: Cards, dead: Cards) -> None:
        board, dead = card_ids(board, game, "board"), card_ids(dead, game, "dead cards")
        card_ids(board + dead, game, "the board and the dead cards")
        if not 3 <= len(board) <= 5:
            raise CardError(f"made hands need a board of 3, 4 or 5 cards, not {len(board)}")
        self._game = game
        self._classes: NDArray[np.uint32] = np.empty(len(masks), np.uint32)
        rows = np.ascontiguousarray(masks), np.broadcast_to(np.uint64(mask_of(board)), len(masks))
        classify_rows(ruleset_of(game), *rows, mask_of(dead), game.hi_lo, self._classes)

    def sums(self, values: Weights) -> dict[str, float]:
        """For each class of the game, the sum of its hands' values."""
        sums = np.zeros(len(CLASS_BITS))
        add_by_class(self._classes, np.ascontiguousarray(values), sums)
        by_bit = sums.tolist()
        return {name: by_bit[CLASS_BITS[name]] for name in class_names(self._game)}

    def shares(self, weights: Weights) -> dict[str, float]:
        """Each class's part of the live hands' weight."""
        sums = self.sums(weights)
        total = sum(sums[name] for name in made_worst_first(self._game))
        if not total:
            raise RangeError("the range has no live hand on this board, so it has no shares")
        return {name: min(part / total, 1.0) for name, part in sums.items()}

    def factors(self, classes: Classes) -> Weights:
        """Each hand's largest factor among its classes. Names alone have a factor of 1."""
        factors = np.zeros(len(self._classes))
        for item, factor in sorted(_with_factors(classes), key=itemgetter(1)):
            wanted = mask_of(CLASS_BITS[name] for name in classes_named(item, self._game))
            factors[self._classes & np.uint32(wanted) != 0] = factor
        return factors


def _with_factors(classes: Classes) -> Iterator[tuple[str, float]]:
    """Text may name several classes, parted by commas."""
    if isinstance(classes, Mapping):
        pairs: Iterable[tuple[str, float]] = classes.items()
    elif isinstance(classes, Iterable):
        pairs = ((item, 1) for item in ([classes] if isinstance(classes, str) else classes))
    else:
        raise TypeError(f"classes must be names such as 'top_pair', not {type(classes).__name__}")
    for item, factor in pairs:
        if not isinstance(item, str):
            raise TypeError(f"a class is a name such as 'top_pair', not {type(item).__name__}")
        if not isinstance(factor, Real):
            kind = type(factor).__name__
            raise TypeError(f"the factor of {quoted(item)} must be a number, not {kind}")
        if not 0 <= factor <= 1:
            raise RangeError(f"the factor of {quoted(item)} must be from 0 to 1, not {factor}")
        yield from ((name, float(factor)) for name in normalised(item).split(","))


@cache
def class_names(game: Game) -> tuple[str, ...]:
    absent = ("overcards",) if game.two_plus_three else _OMAHA_ONLY
    return tuple(
        name for name in CLASS_BITS if name not in absent and (game.hi_lo or name not in _LOWS)
    )


def made_worst_first(game: Game) -> list[str]:
    return [name for category in game.weakest_first for name in _MADE[category]]


def classes_named(item: str, game: Game) -> list[str]:
    """The classes of `top_pair`, `Top pair` (as tables print it), `top_pair+` or `set trips`."""
    words = "+ ".join(map(str.strip, item.lower().split("+"))).replace("-", " ").split()
    if "_".join(words).removesuffix("+") in CLASS_BITS:
        words = ["_".join(words)]
    names, made = [], made_worst_first(game)
    for word in words:
        name = word.removesuffix("+")
        if name not in class_names(game):
            cause = f"{game.name} has no class" if name in CLASS_BITS else "unknown class"
            choices = ", ".join(class_names(game))
            raise RangeError(f"{cause} {quoted(item.strip())}: choose from {choices}")
        if word != name and name not in made:
            raise RangeError(f"{quoted(word)}: only a made class has others above it; drop the +")
        names += [name] if word == name else made[made.index(name) :]
    return names
