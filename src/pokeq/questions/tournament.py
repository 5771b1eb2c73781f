"""What each ending of a call is worth in a tournament's prizes."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pokeq.errors import SpotError
from pokeq.questions.icm import amounts_of, icm
from pokeq.results.spot_result import ROUNDING

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pokeq.spot import SpotRecord


class Tournament(NamedTuple):
    """The terms, and the caller's expected prize after each ending. Pickles hold these names."""

    stacks: tuple[float, ...]
    prizes: tuple[float, ...]
    fold: float
    win: float
    tie: float
    loss: float

    @property
    def stake(self) -> float:
        return self.win - self.loss

    @property
    def required(self) -> float:
        return min(max((self.fold - self.loss) / self.stake, 0.0), 1.0)

    @property
    def tie_premium(self) -> float:
        """What half of the pot is worth over an even chance of all of it."""
        return self.tie - (self.win + self.loss) / 2

    def gain(self, equity: float, tie_chance: float) -> float:
        """Of a call over a fold."""
        return self.loss - self.fold + equity * self.stake + tie_chance * self.tie_premium


def tournament_of(
    spot: SpotRecord,
    pot: float,
    call: float,
    seat: int,
    stacks: ArrayLike | None,
    prizes: ArrayLike | None,
) -> Tournament | None:
    """None for a cash game, which gives neither stacks nor prizes."""
    if stacks is None and prizes is None:
        return None
    if stacks is None or prizes is None:
        given, missing = ("prizes", "stacks") if stacks is None else ("stacks", "prizes")
        raise SpotError(f"{given} need {missing}: give both for a tournament, or neither for chips")
    if why := why_no_prizes(spot):
        raise SpotError(f"pot odds in prizes {why}")
    behind, paid = amounts_of("stack", stacks), amounts_of("prize", prizes)
    _check_terms(behind, paid, call, seat)
    # Whoever has no chips and no part in this pot is out already, below a player who loses it.
    left = np.array([*behind[:2], *filter(None, behind[2:])])
    whole, endings = pot + call, np.tile(left, (4, 1))
    endings[1:, seat] -= call
    endings[:, seat] += 0, whole, whole / 2, 0
    endings[:, 1 - seat] += pot, 0, whole / 2, whole
    tournament = Tournament(behind, paid, *icm(endings, paid)[:, seat].tolist())
    if tournament.stake <= ROUNDING * paid[0]:
        raise SpotError("with these stacks and prizes, the caller's prize doesn't hang on this pot")
    return tournament


def why_no_prizes(spot: SpotRecord) -> str:
    """Only a win, a tie and a loss are priced, so there must be no other ending."""
    if len(spot.players) != 2:
        return f"are for two seats, not {len(spot.players)}"
    if spot.second_board is not None:
        return "are for one board, since two split a pot in more ways"
    if spot.game.hi_lo:
        return "are for high-only games, since hi-lo splits a pot in more ways"
    return ""


def _check_terms(
    stacks: tuple[float, ...], prizes: tuple[float, ...], call: float, seat: int
) -> None:
    if len(stacks) < 2:
        raise SpotError(
            "there are fewer stacks than seats: give what both seats have behind, "
            "then the stacks of everyone else who is left"
        )
    if call > stacks[seat]:
        raise SpotError(
            f"the call of {call:,.12g} is more than the caller's stack of {stacks[seat]:,.12g}: "
            "call with that stack, and move the rest of the bet from the pot back to the bettor"
        )
    for place, (prize, lower) in enumerate(pairwise(prizes), 1):
        if lower > prize:
            raise SpotError(
                f"prizes go from first place down, but place {place + 1} pays {lower:,.12g} "
                f"and place {place} only {prize:,.12g}"
            )
