"""What surrounds an answer: the game, the board, the players and how it was counted."""

from collections.abc import Iterator, Sequence, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, Protocol

from pokeq.games import Game
from pokeq.views.model import (
    Column,
    Line,
    Row,
    Span,
    Table,
    View,
    cards,
    counted,
    muted,
    plain,
    printable,
    strong,
)

_first_is_you = ContextVar("first_is_you", default=False)


@contextmanager
def addressing_first_seat() -> Iterator[None]:
    """Views that are made meanwhile call player 1 "you", as the calculator does."""
    before = _first_is_you.set(True)
    try:
        yield
    finally:
        _first_is_you.reset(before)


class SpotData(Protocol):
    """What views read of a `SpotRecord`. Spots print through them, so it can't be imported."""

    @property
    def game(self) -> Game: ...
    @property
    def players(self) -> Sequence[tuple[int, ...] | Sized]: ...
    @property
    def board(self) -> Sequence[int]: ...
    @property
    def second_board(self) -> Sequence[int] | None: ...
    @property
    def dead(self) -> Sequence[int]: ...
    def label(self, seat: int) -> str: ...


class Seat(NamedTuple):
    """A seat as it is shown. `whole` is true of a hand with no card left to deal."""

    name: Line
    remark: str
    whole: bool


class Setting(NamedTuple):
    context: Line
    players: Sequence[Seat]
    board: Sequence[int]
    lowest_rank: int
    hi_lo: bool
    first_is_you: bool
    two_boards: bool

    def is_you(self, seat: int) -> bool:
        return self.first_is_you and not seat

    def subject(self, seat: int) -> str:
        return "You" if self.is_you(seat) else f"Player {seat + 1}"

    def whose(self, seat: int) -> str:
        return "Your" if self.is_you(seat) else f"Player {seat + 1}'s"

    def seat_name(self, seat: int) -> Line:
        """`Player 1 (Ah Kh)`."""
        return [*strong(self.subject(seat)), Span(" ("), *self.players[seat].name, Span(")")]

    def seat_has(self, seat: int) -> Line:
        return [*self.seat_name(seat), Span(" have " if self.is_you(seat) else " has ")]

    def numbered(self, seat: int) -> Line:
        """`1  Ah Kh`, for a table's first column."""
        width = len(str(len(self.players)))
        return [*muted(f"{seat + 1:<{width}}  "), *self.players[seat].name]


class Count(NamedTuple):
    """How an answer was counted."""

    stopped: str
    deals: int
    seed: int | None

    @property
    def exact(self) -> bool:
        return self.stopped == "exact"

    def margin(self, margin: float) -> float | None:
        """A margin as `figures` takes it: `None` for a figure that was counted."""
        return None if self.exact or margin == 0 else float(margin)

    def footer(self, setting: Setting) -> str:
        if not self.deals:
            return "No deal was played: these ranges need a longer time limit"
        if not self.exact:
            cut = " by the time limit" if self.stopped == "time" else ""
            showdowns = counted(self.deals, "showdown")
            return f"Sampled: {showdowns}{cut}, seed {self.seed}; ± is the 95% interval"
        known = all(player.whole for player in setting.players)
        noun, rest = "board" if known else "deal", ""
        if known and setting.two_boards:
            noun, rest = "pair", " of boards"
        if self.deals == 1:
            return f"Exact: the only possible {noun}{rest}"
        return f"Exact: every one of {counted(self.deals, noun)}{rest}"


def context_line(
    title: str, board: Sequence[int], dead: Sequence[int] = (), second: Sequence[int] | None = None
) -> Line:
    """`Hold'em, board Ks 7h 2d, dead 2c`."""
    line = strong(title)
    if second is not None and set(second) != set(board):
        for number, ids in enumerate((board, second), 1):
            line += Span(f", board {number} "), *(cards(ids) or plain("to come"))
        shared = [card for card in board if card in second]
        if 0 < len(shared) < 3:  # a part of a flop, which is more likely a slip
            line += Span(", with the same "), *cards(shared), Span(" on both")
    else:
        line += [Span(", board "), *cards(board)] * bool(board)
        line += plain(", run twice") * (second is not None)
    return line + [Span(", dead "), *cards(dead)] * bool(dead)


def setting_of(spot: SpotData) -> Setting:
    game = spot.game
    players = [
        _hand(player, game.hole_count)
        if isinstance(player, tuple)
        else _range(spot.label(seat), len(player))
        for seat, player in enumerate(spot.players)
    ]
    context = context_line(game.title, spot.board, spot.dead, spot.second_board)
    manner = game.hi_lo, _first_is_you.get(), spot.second_board is not None
    return Setting(context, players, spot.board, game.lowest_rank, *manner)


def spot_view(spot: SpotData) -> View:
    setting = setting_of(spot)
    rows = [Row([setting.numbered(seat)], each.remark) for seat, each in enumerate(setting.players)]
    return View("", setting.context, [Table([Column("Player")], rows)])


def _hand(ids: Sequence[int], hole_count: int) -> Seat:
    unknown = hole_count - len(ids)
    name = [*cards(ids), Span(" ?" * unknown, "muted")] if ids else plain("random")
    return Seat(name, "", whole=not unknown)


def _range(text: str, combos: int) -> Seat:
    remark = "" if f"{combos:,} hands" in text else counted(combos, "combo")
    return Seat(plain(printable(text)), remark, whole=False)
