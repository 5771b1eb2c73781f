"""Cut an all-in's chips into a main pot and side pots, and count each pot's showdown."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import fsum, isclose, isfinite
from typing import NamedTuple

from pokeq.engine import Budget, Estimate, answer
from pokeq.errors import SpotError
from pokeq.spot import Spot

Chips = tuple[float, ...]

# Amounts this close are the same: bets of 0.1 and 0.2 match a stake of 0.3.
_ROUNDING = 1e-13


class Stakes(NamedTuple):
    """The amounts that `all_in_ev` takes. Stored pickles have these names, or the first two."""

    contributions: Chips
    folded_chips: Chips
    dead_money: float = 0.0
    rake: float = 0.0


class Chances(NamedTuple):
    """A seat's equity in a pot, and its chances of all of it and of a part."""

    equity: float
    win: float
    tie: float


class Contest(NamedTuple):
    """A pot after rake. Its `showdown` is by place in `seats`, and `None` for a lone seat."""

    amount: float
    seats: tuple[int, ...]
    showdown: Estimate | None

    def chances(self, seat: int) -> Chances:
        if seat not in self.seats:
            return Chances(0.0, 0.0, 0.0)
        if self.showdown is None:
            return Chances(1.0, 1.0, 0.0)
        at = self.seats.index(seat)
        return Chances(self.showdown.equity[at], self.showdown.win[at], self.showdown.tie[at])


def contests(spot: Spot, stakes: Stakes) -> list[Contest]:
    """The main pot and then the side pots, for a spot whose hands are all known."""
    live, folded, dead_money, rake = stakes
    live, folded = _evened(live, live), _evened(folded, live)
    _check_amounts(len(spot.players), live, folded, dead_money)
    layers = list(_layers(live, folded, dead_money))
    second, largest = sorted((0.0, *live, *folded))[-2:]
    called = [amount for amount, _ in layers]
    if called:
        called[-1] = max(called[-1] - (largest - second), 0)
    total = fsum(called)
    if rake > total and not isclose(rake, total, rel_tol=_ROUNDING):
        raise SpotError(f"the rake of {rake:.15g} is more than the called pots hold ({total:.15g})")
    return [
        Contest(
            amount - min(rake * (part / (total or 1)), part),
            seats,
            showdown(spot, seats) if len(seats) > 1 else None,
        )
        for (amount, seats), part in zip(layers, called, strict=True)
    ]


def showdown(spot: Spot, seats: Sequence[int]) -> Estimate:
    """The exact showdown of some seats. The others' cards stay out of the deck."""
    if len(seats) < len(spot.players):
        hands = {seat: hand for seat, hand in enumerate(spot.players) if isinstance(hand, tuple)}
        rivals = [hands.pop(seat) for seat in seats]
        dead = [*spot.dead, *(card for hand in hands.values() for card in hand)]
        spot = Spot(rivals, board=spot.board, dead=dead, game=spot.game)
    return answer(spot, Budget("exact"), lambda _, estimate: estimate)


def _evened(amounts: Chips, live: Chips) -> Chips:
    return tuple(
        max((stake for stake in live if isclose(stake, chips, rel_tol=_ROUNDING)), default=chips)
        for chips in amounts
    )


def _check_amounts(seats: int, live: Chips, folded: Chips, dead_money: float) -> None:
    if len(live) != seats:
        raise SpotError(
            f"the spot has {seats} players, and contributions {len(live)}: "
            "give one amount for each, and those of folded players as folded_chips"
        )
    if max(folded, default=0) > max(live):
        raise SpotError(
            f"a folded player put in {max(folded):.15g}, more than any player who is left "
            f"({max(live):.15g}): list folded players one by one, and count the whole hand's chips"
        )
    if not isfinite(sum(live + folded) + dead_money):
        raise SpotError("the amounts are too large to add")


def _layers(live: Chips, folded: Chips, dead: float) -> Iterator[tuple[float, tuple[int, ...]]]:
    """Each pot's chips and seats: a player wins from each other one at most his own stake."""
    for floor, ceiling in pairwise([0.0, *sorted(set(live))]):
        amount = fsum([dead, *(min(c, ceiling) - floor for c in live + folded if c > floor)])
        if amount:
            yield amount, tuple(seat for seat, chips in enumerate(live) if chips >= ceiling)
        dead = 0.0
