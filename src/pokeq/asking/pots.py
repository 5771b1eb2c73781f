"""An all-in's main pot and side pots, with dead money and rake."""

from math import fsum, isfinite
from typing import NamedTuple

from pokeq._core.rows.payouts import contest_pots, is_covered
from pokeq.engine.planner import preflop_wins
from pokeq.errors import SpotError
from pokeq.games import GAMES
from pokeq.rulesets import ruleset_of
from pokeq.spot import Spot, SpotRecord, record_of
from pokeq.spot.value import spot_of

Chips = tuple[float, ...]


class Stakes(NamedTuple):
    """The amounts that `all_in_ev` takes. Stored pickles have these names, or the first two."""

    contributions: Chips
    folded_chips: Chips
    dead_money: float = 0.0
    rake: float = 0.0


class Contest(NamedTuple):
    """A pot after rake. The rest goes by seat, as in an `Estimate`."""

    amount: float
    seats: tuple[int, ...]
    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    low_equity: tuple[float, ...]


def contests(spot: Spot, stakes: Stakes) -> tuple[list[Contest], Contest, int]:
    """For known hands: the pots from the main one on, the showdown of all, and its run-outs."""
    live, folded, dead_money, rake = stakes
    game, hands, board, dead, second_board = record_of(spot)
    if len(live) != len(hands):
        raise SpotError(
            f"the spot has {len(hands)} players, and contributions {len(live)}: "
            "give one amount for each, and those of folded players as folded_chips"
        )
    if not isfinite(sum(every := live + folded) + dead_money):
        raise SpotError("the amounts are too large to add")
    if second_board is not None:
        return _on_two_boards(record_of(spot), stakes)
    has_table = len(hands) == 2 and game is GAMES[0] and not (board or dead)
    stored = preflop_wins() if has_table else None
    fault, runouts, pots = contest_pots(
        ruleset_of(game), hands, board, dead, every, Contest, stored
    )
    if fault:
        raise SpotError(
            f"a folded player put in {max(folded):.15g}, more than any player who is left "
            f"({max(live):.15g}): list folded players one by one, and count the whole hand's chips"
        )
    among_all = pots[0]
    if dead_money:
        pots[0] = among_all._replace(amount=among_all.amount + dead_money)
    if not pots[0].amount:
        del pots[0]
    return _raked(pots, every, rake) if rake else pots, among_all, runouts


def _on_two_boards(spot: SpotRecord, stakes: Stakes) -> tuple[list[Contest], Contest, int]:
    """Each board decides half of every pot. Wins and ties, which nobody sees, are a half's."""
    (pots, among_all, runouts), (others, other_among_all, _) = (
        contests(spot_of(each), stakes) for each in spot.by_board()
    )
    means = list(map(_mean, pots, others))
    return means, _mean(among_all, other_among_all), runouts * spot.second_runouts()


def _mean(one: Contest, other: Contest) -> Contest:
    by_figure = zip(one[2:], other[2:], strict=True)
    means = (tuple((a + b) / 2 for a, b in zip(*pair, strict=True)) for pair in by_figure)
    return Contest(one.amount, one.seats, *means)


def _raked(pots: list[Contest], stakes: Chips, rake: float) -> list[Contest]:
    second, largest = sorted(stakes)[-2:]
    called = [pot.amount for pot in pots]
    if called and not is_covered(largest, second):
        called[-1] = max(called[-1] - (largest - second), 0)
    total = fsum(called)
    if not is_covered(rake, total):
        raise SpotError(f"the rake of {rake:.15g} is more than the called pots hold ({total:.15g})")
    return [
        pot._replace(amount=pot.amount - min(rake * (part / total), part))
        for pot, part in zip(pots, called, strict=True)
    ]
