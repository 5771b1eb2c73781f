"""What each turn or river card does to each seat."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from pokeq.asking.arguments import checked_seat
from pokeq.cards import CARD_NAMES, Cards
from pokeq.engine import Ask, answer
from pokeq.errors import PokeqError, SpotError
from pokeq.ranges.universe import frozen
from pokeq.results.result import Columns, columns, json_numbers
from pokeq.results.spot_result import ROUNDING, DetailedResult
from pokeq.running import Budget, Method, OnProgress
from pokeq.spot import Spot, SpotLike, as_spot, record_of
from pokeq.spot.arguments import check_one_board
from pokeq.spot.made_hands import hand_outs

if TYPE_CHECKING:
    from collections.abc import Iterable

    from matplotlib.axes import Axes
    from numpy.typing import NDArray

    from pokeq.views.model import View


class NextCards(DetailedResult, kind="next_cards"):
    """What `next_cards` returns. Rows go by card id, with NaN where a card can't come."""

    __slots__ = ()

    @property
    def probability(self) -> NDArray[np.float64]:
        """`[52]`: the chance that each card comes next, 0 if it can't."""
        return self._detail.probability

    @property
    def equity(self) -> NDArray[np.float64]:
        """`[52, seats]`: each seat's equity once the card has come."""
        return self._detail.value

    @property
    def change(self) -> NDArray[np.float64]:
        """`[52, seats]`: `equity` less the seat's equity now."""
        return frozen(self.equity - self._estimate.equity)

    def outs(self, seat: int = 0, *, by: Literal["equity", "hand"] = "equity") -> tuple[int, ...]:
        """For a seat that trails now, the ids of the cards after which it is ahead or level.

        By `"equity"`, a sample counts only those differences where the intervals part. By
        `"hand"` is how players count: it compares the made hands, which must all be known.
        """
        seat = checked_seat(self._spot, seat)
        if by == "equity":
            return self._equity_outs(seat) or ()
        if by != "hand":
            raise PokeqError(f"outs go by 'equity' or by 'hand', not by {by!r}")
        by_seat = hand_outs(record_of(self._spot))
        if by_seat is None:
            raise SpotError("outs by hand need every card of every hand: ask by='equity' instead")
        return tuple(by_seat[seat] or ())

    def plot(self, ax: Axes | None = None, *, seat: int = 0) -> Axes:
        """Draw a seat's equity after each card as a heatmap, with matplotlib."""
        from pokeq.views.plot import draw

        return draw(self._view([checked_seat(self._spot, seat)]), ax)

    def to_table(self) -> Columns:
        """A row for each seat and each card that can come."""
        live = np.flatnonzero(self.probability)
        names = ("equity", "change", "stderr", "margin")
        return columns(
            seat=[[seat] for seat in self._seats()],
            card=[CARD_NAMES[card] for card in live],
            probability=self.probability[live],
            **{name: getattr(self, name)[live].T for name in names},
        )

    def _equity_outs(self, seat: int) -> tuple[int, ...] | None:
        equity, margin = self._estimate.equity, self._estimate.margin
        at_best = equity[seat] + margin[seat] + ROUNDING
        if not any(share - doubt > at_best for share, doubt in zip(equity, margin, strict=True)):
            return None
        return tuple(np.flatnonzero(self._lead(seat) >= -ROUNDING).tolist())

    def _lead(self, seat: int) -> NDArray[np.float64]:
        """By card, the least by which the seat's equity is then above every rival's."""
        rivals_at_best = np.delete(self.equity + self.margin, seat, axis=1).max(axis=1)
        lead: NDArray[np.float64] = self.equity[:, seat] - self.margin[:, seat] - rivals_at_best
        return lead

    def _json(self) -> dict[str, Any]:
        names = ("probability", "equity", "change")
        by_hand = hand_outs(record_of(self._spot))
        return {
            **super()._json(),
            "cards": list(CARD_NAMES),
            **{name: json_numbers(getattr(self, name)) for name in names},
            "outs": [_names(self._equity_outs(seat)) for seat in self._seats()],
            "hand_outs": by_hand and list(map(_names, by_hand)),
        }

    def _view(self, seats: Iterable[int] | None = None) -> View:
        from pokeq.views.next_cards import Outlook, next_cards_view

        players = self._spot.players
        by_hand = hand_outs(record_of(self._spot))
        outlooks = [
            Outlook(
                seat,
                self._estimate.equity[seat],
                self._estimate.margin[seat],
                self.equity[:, seat],
                self.margin[:, seat],
                by_hand[seat] if by_hand else None,
                self._equity_outs(seat),
                bool((abs(self._lead(seat)) <= ROUNDING).any()),
                players.index(players[seat]),
            )
            for seat in seats or self._seats()
        ]
        return next_cards_view(self._setting(), self._count(), outlooks)


def _names(outs: Iterable[int] | None) -> list[str]:
    return [CARD_NAMES[card] for card in outs or ()]


def check_next_card(spot: Spot) -> None:
    """Refuse a spot whose next card is not the turn or the river."""
    check_one_board(spot, "next cards")
    if not spot.board:
        raise SpotError("next cards need a flop or a turn: add a board, as in 'on Qh7h2c'")
    if len(spot.board) < 3:
        raise SpotError("next cards need a flop or a turn: give a board of three or four cards")
    if len(spot.board) == 5:
        raise SpotError("no card comes after the river: give a board of three or four cards")


def next_cards(
    spot: SpotLike,
    *,
    board: Cards | None = None,
    dead: Cards | None = None,
    game: str | None = None,
    order: str | None = None,
    method: Method = "auto",
    margin: float | None = None,
    samples: int | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> NextCards:
    """Each turn or river card's probability, and every seat's equity once it has come.

    The arguments are those of `equity`. `margin` bounds the overall equities, so a card's
    own interval is wider.
    """
    budget = Budget(method, margin, samples, time_limit, seed, threads, progress)
    spot = as_spot(spot, board=board, dead=dead, game=game, order=order)
    check_next_card(spot)
    return answer(spot, budget, NextCards, Ask.NEXT_CARDS)
