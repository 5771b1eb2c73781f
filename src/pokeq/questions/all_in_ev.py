"""The chips that each all-in hand can expect, side pots included."""

from __future__ import annotations

from collections.abc import Iterable
from math import fsum
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from pokeq._core.rows.payouts import plain_amounts
from pokeq.asking.arguments import checked_chips
from pokeq.asking.pots import Chips, Stakes, contests
from pokeq.cards.array_likes import is_list_like, items_of
from pokeq.engine import Estimate
from pokeq.errors import SpotError
from pokeq.results.result import Columns
from pokeq.results.spot_result import SpotResult, stored_estimate
from pokeq.spot import Spot, SpotLike, as_spot, record_of
from pokeq.text import quoted

if TYPE_CHECKING:
    from pokeq.cards import Cards
    from pokeq.views.model import View


class Pot(NamedTuple):
    """One pot: its chips after rake, the seats that can win it, and every seat's equity in it."""

    amount: float
    seats: tuple[int, ...]
    equity: tuple[float, ...]


class AllInEV(SpotResult, kind="all_in_ev"):
    """What `all_in_ev` returns. Figures are chips, in tuples by seat."""

    __slots__ = ("_pots", "_stakes")

    def __init__(self, spot: Spot, estimate: Estimate, stakes: Stakes, pots: list[Pot]) -> None:
        super().__init__(spot, estimate)
        self._stakes, self._pots = stakes, tuple(pots)

    @property
    def contributions(self) -> Chips:
        """What each seat put in."""
        return self._stakes.contributions

    @property
    def folded_chips(self) -> Chips:
        """What each folded player put in."""
        return self._stakes.folded_chips

    @property
    def dead_money(self) -> float:
        """What went to the main pot beside the players' stakes."""
        return self._stakes.dead_money

    @property
    def rake(self) -> float:
        """What the room took from the pots."""
        return self._stakes.rake

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot, then the side pots. Uncalled chips are a last pot with one seat."""
        return self._pots

    @property
    def collected(self) -> Chips:
        """What each seat expects to take from all pots, its uncalled chips included."""
        seats = range(len(self.contributions))
        return tuple(fsum(pot.amount * pot.equity[seat] for pot in self._pots) for seat in seats)

    @property
    def ev(self) -> Chips:
        """`collected` less `contributions`."""
        return tuple(out - put for out, put in zip(self.collected, self.contributions, strict=True))

    def to_table(self) -> Columns:
        """A row for each seat."""
        chips = {name: list(getattr(self, name)) for name in ("contributions", "collected", "ev")}
        return {"seat": list(range(len(self.contributions))), **chips}

    def _json(self) -> dict[str, Any]:
        names = ("contributions", "folded_chips", "collected", "ev")
        pots = [
            {"amount": amount, "seats": list(seats), "equity": list(equity)}
            for amount, seats, equity in self._pots
        ]
        chips = {name: list(getattr(self, name)) for name in names}
        besides = {"dead_money": self.dead_money, "rake": self.rake}
        return {**super()._json(), **chips, **besides, "pots": pots}

    def _state(self) -> dict[str, Any]:
        pots = [pot._asdict() for pot in self._pots]
        return {**super()._state(), **self._stakes._asdict(), "pots": pots}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        stakes = Stakes(**{name: state[name] for name in Stakes._fields if name in state})
        pots = [Pot(**pot) for pot in state["pots"]]
        return cls(state["spot"], stored_estimate(state), stakes, pots)

    def _view(self) -> View:
        from pokeq.views.all_in import all_in_view

        figures = self.contributions, self.collected, self.ev
        besides = self.dead_money, self.rake
        return all_in_view(self._setting(), self._count(), *figures, self._pots, *besides)


def all_in_ev(
    spot: SpotLike,
    contributions: Iterable[float],
    *,
    folded_chips: Iterable[float] = (),
    dead_money: float = 0,
    rake: float = 0,
    board: Cards | None = None,
    second_board: Cards | None = None,
    dead: Cards | None = None,
    game: str | None = None,
) -> AllInEV:
    """The chips that each known hand expects from the main pot and the side pots.

    Args:
        spot: As for `equity`, with every hand known. Its board is that of the moment of the all-in.
        contributions: What each seat put in over the whole hand.
        folded_chips: What each folded player put in, blinds and antes included.
        dead_money: Chips that go to the main pot whoever put them in, such as a big-blind ante.
            They are no part of `contributions`.
        rake: An amount, taken from the called pots in proportion to their size.
        board: As for `equity`, and so are `second_board`, `dead` and `game`. Each of two boards
            decides half of every pot.
    """
    spot = as_spot(spot, board=board, second_board=second_board, dead=dead, game=game)
    _check_hands(spot)
    stakes = Stakes(
        _amounts("contributions", contributions),
        _amounts("folded_chips", folded_chips),
        checked_chips("dead_money", dead_money),
        checked_chips("rake", rake),
    )
    contested, among_all, runouts = contests(spot, stakes)
    # A NamedTuple's own constructor would take a third of the call.
    pots = [tuple.__new__(Pot, pot[:3]) for pot in contested]
    _, _, equity, win, tie, low_equity = among_all
    no_error = (0.0,) * len(equity)
    figures = (
        equity, win, tie, no_error, no_error, no_error, no_error, runouts, None, "exact",
        None, low_equity, no_error, None, (), (),
    )  # fmt: skip
    return AllInEV(spot, tuple.__new__(Estimate, figures), stakes, pots)


def _check_hands(spot: Spot) -> None:
    record = record_of(spot)
    for seat in range(len(record.players)):
        if not record.known_hand(seat):
            raise SpotError(
                f"player {seat + 1}: all_in_ev needs every card of every hand, "
                f"not {quoted(record.label(seat))}; for a range, ask equity"
            )


def _amounts(name: str, given: Iterable[float]) -> Chips:
    if (plain := plain_amounts(given)) is not None:
        return plain
    if not is_list_like(given):
        kind = type(given).__name__
        raise TypeError(f"{name} must be a list with an amount for each player, not {kind}")
    amounts = enumerate(items_of(given, name, SpotError))
    return tuple(checked_chips(f"amount {name}[{at}]", chips) for at, chips in amounts)
