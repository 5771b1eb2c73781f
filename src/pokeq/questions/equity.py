"""Each seat's share of the pot."""

from __future__ import annotations

from operator import add, sub
from typing import TYPE_CHECKING, Any

from pokeq.asking.arguments import checked_seat
from pokeq.engine import answer
from pokeq.questions.pot_odds import PotOdds, checked_bet
from pokeq.questions.tournament import tournament_of
from pokeq.results.result import Columns, columns, json_numbers
from pokeq.results.spot_result import SpotResult
from pokeq.running import Budget
from pokeq.spot import SpotLike, as_spot, record_of
from pokeq.spot.made_hands import hands_in_words

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pokeq.cards import Cards
    from pokeq.running import Method, OnProgress
    from pokeq.views.model import View

_FIGURES = ("equity", "win", "tie", "stderr", "margin", "win_margin", "tie_margin", "low_equity")
BOARD_COLUMNS = ("board1_equity", "board2_equity", "board1_margin", "board2_margin")


class EquityResult(SpotResult, kind="equity"):
    """What `equity` returns. Figures are fractions, in tuples by seat."""

    __slots__ = ()

    @property
    def equity(self) -> tuple[float, ...]:
        """The expected share of the pot, with k winners getting 1/k each."""
        return self._estimate.equity

    @property
    def win(self) -> tuple[float, ...]:
        """The chance of winning the whole pot: in hi-lo or on two boards, of a scoop."""
        return self._estimate.win

    @property
    def tie(self) -> tuple[float, ...]:
        """The chance of winning a part of the pot."""
        return self._estimate.tie

    @property
    def low_equity(self) -> tuple[float, ...]:
        """The part of `equity` that lows win: at most 0.5, and 0 in a high-only game."""
        return self._estimate.low_equity or (0.0,) * len(self.equity)

    @property
    def board_equity(self) -> tuple[tuple[float, ...], ...]:
        """The equity on each board, as `[seat][board]`. Their mean is `equity`."""
        return self._estimate.board_equity or tuple(zip(self.equity))

    @property
    def board_margin(self) -> tuple[tuple[float, ...], ...]:
        """The half-widths of `board_equity`'s 95% intervals: 0 when exact."""
        return self._estimate.board_margin or tuple(zip(self.margin))

    @property
    def stderr(self) -> tuple[float, ...]:
        """The standard error of `equity`: 0 when exact."""
        return self._estimate.stderr

    @property
    def margin(self) -> tuple[float, ...]:
        """The half-width of `equity`'s 95% interval: 0 when exact."""
        return self._estimate.margin

    @property
    def win_margin(self) -> tuple[float, ...]:
        """The half-width of `win`'s 95% interval: 0 when exact."""
        return self._estimate.win_margin

    @property
    def tie_margin(self) -> tuple[float, ...]:
        """The half-width of `tie`'s 95% interval: 0 when exact."""
        return self._estimate.tie_margin

    def pot_odds(
        self,
        pot: float,
        call: float,
        seat: int = 0,
        *,
        stacks: ArrayLike | None = None,
        prizes: ArrayLike | None = None,
    ) -> PotOdds:
        """Whether it pays to put in `call` for a `pot` that already includes the bet.

        In a tournament, give the `prizes` from first place down, and the `stacks` that are behind
        now: first the two seats', then those of everyone else who is left.
        """
        bet = *checked_bet(pot, call), checked_seat(self._spot, seat)
        tournament = tournament_of(record_of(self._spot), *bet, stacks, prizes)
        return PotOdds(self._spot, self._estimate, *bet, tournament)

    def to_table(self) -> Columns:
        """A row for each seat. Two boards add columns for each."""
        figures = {name: getattr(self, name) for name in _FIGURES}
        if self._spot.second_board is not None:
            equities, margins = self._by_board()
            figures.update(zip(BOARD_COLUMNS, equities + margins, strict=True))
        return columns(seat=self._seats(), **figures)

    def _by_board(self) -> list[list[tuple[float, ...]]]:
        """The equities and the margins, each as `[board][seat]`."""
        return [list(zip(*each, strict=True)) for each in (self.board_equity, self.board_margin)]

    def _json(self) -> dict[str, Any]:
        names = *_FIGURES, "board_equity", "board_margin"
        return {**super()._json(), **{name: json_numbers(getattr(self, name)) for name in names}}

    def _view(self) -> View:
        from pokeq.views.equity import BoardShares, Shares, equity_view, two_boards_view

        spot, setting, count = record_of(self._spot), self._setting(), self._count()
        parts, doubts = {"Win": self.win, "Tie": self.tie}, [*self.win_margin, *self.tie_margin]
        # The chance of nothing and the high part are differences, which err by at most a sum.
        if spot.second_board is not None:
            nothing = tuple(max(1 - some, 0) for some in map(add, self.win, self.tie))
            parts = {"Scoop": self.win, "Part": self.tie, "Nothing": nothing}
            doubts += map(add, self.win_margin, self.tie_margin)
        elif spot.game.hi_lo:
            high = tuple(map(sub, self.equity, self.low_equity))
            parts = {"Scoop": self.win, "High": high, "Low": self.low_equity}
            doubts += map(add, self.margin, self._estimate.low_margin)
        shares = Shares(self.equity, self.margin, parts, max(doubts))
        if spot.shared_board() is not None:
            return equity_view(setting, count, shares, hands_in_words(spot))
        boards = list(map(BoardShares, *self._by_board(), map(hands_in_words, spot.by_board())))
        return two_boards_view(setting, count, shares, boards)


def equity(
    spot: SpotLike,
    *,
    board: Cards | None = None,
    second_board: Cards | None = None,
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
) -> EquityResult:
    """Each seat's share of the pot at showdown.

    Args:
        spot: A `Spot`, a spot's text such as `"AhKh vs QQ+ on Ks7h2d"`, or a list of players.
        board: Up to five board cards, beside a list of players.
        second_board: A board that decides half of the pot, or `""` for one with no cards yet.
            Cards that both boards begin with are dealt once, as in running it twice.
        dead: Cards that nobody can be dealt, beside a list of players.
        game: `"holdem"` (the default), `"shortdeck-triton"`, `"shortdeck-classic"`, `"plo4"`,
            `"plo5"` or `"plo6"`, or an Omaha game split high and low, as in `"plo4-hilo"`.
        order: What ranks the hands of a range such as `15%`: `"vs3"` (the default) or `"vs1"`.
        method: `"auto"` is exact where that is quick, else samples. `"quickest"` takes
            whichever reaches `margin` sooner. `"exact"` and `"sample"` force one way.
        margin: Sample until every seat's 95% half-width is at most this; 0.0005 by default.
        samples: Sample this many showdowns instead, rounded up to whole shards.
        time_limit: Seconds, after which the sample so far is returned with its true interval.
            If there was no time for a single deal, its figures are NaN.
        seed: Makes a sample repeatable, at any thread count. By default, a fresh one.
        threads: By default `POKEQ_THREADS`, else every core that the process may use.
        progress: Called about ten times a second with `.fraction` and `.result`.
    """
    budget = Budget(method, margin, samples, time_limit, seed, threads, progress)
    spot = as_spot(spot, board, second_board, dead, game, order)
    return answer(spot, budget, EquityResult)
