"""The `Spot` value."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Self

from pokeq.cards import Cards
from pokeq.cards.array_likes import is_list_like, items_of
from pokeq.errors import RangeError, SpotError
from pokeq.games import game_named
from pokeq.ranges import Range
from pokeq.ranges.value import checked_order
from pokeq.spot.players import Player, PlayerLike
from pokeq.spot.reading import SeatReader, link_parts, read_parts, read_spot, read_spot_text
from pokeq.spot.record import SpotRecord
from pokeq.spot.tidy import parsed_record, read_tidy
from pokeq.text import quoted

_PICKLE_FORMAT = 3  # A spot with one board stays at 2, which earlier releases open.

_State = tuple[Any, ...]


class Spot:
    """Players, a board and dead cards: immutable, and known to have a possible deal.

    A player is a whole hand, a partial hand, `"random"`, range text or a `Range`.
    A `second_board` decides half of the pot, and is `""` if it has no cards yet. Cards that both
    boards begin with are dealt once, as in running it twice.
    """

    __module__ = "pokeq"  # Pickles name the public path.
    __slots__ = ("_record",)

    _record: SpotRecord

    def __init__(
        self,
        players: Iterable[PlayerLike],
        *,
        board: Cards = "",
        second_board: Cards | None = None,
        dead: Cards = "",
        game: str = "holdem",
        order: str = "vs3",
    ) -> None:
        seats, rules = listed(players), game_named(game)
        given = seats, board, dead, rules, checked_order(order), second_board
        self._record = read_tidy(*given) or read_spot(*given)

    @classmethod
    def parse(cls, text: str, *, game: str | None = None, order: str = "vs3") -> Self:
        """Read text such as `"AhKh vs QQ+, AKs vs random on Ks7h2d dead 2c"`.

        The game is the one that the text opens with (`"plo4: ..."`), else `game`, else hold'em.
        A link is read as `from_url` reads it.
        """
        if not isinstance(text, str):
            raise TypeError(f"Spot.parse takes text, not {type(text).__name__}")
        spot = cls.__new__(cls)
        spot._record = parsed_record(text, game, order)
        return spot

    @classmethod
    def from_url(cls, url: str) -> Self:
        """Read a link such as `/holdem?p=AhKh&p=r:QQ+,AKs&b=Qh7h2c`, without opening it."""
        if not isinstance(url, str):
            raise TypeError(f"Spot.from_url takes text, not {type(url).__name__}")
        spot = cls.__new__(cls)
        spot._record = read_parts(link_parts(url, "vs3"), None, "vs3")
        return spot

    def to_url(self, base: str = "") -> str:
        """The spot as a link, with `base` (a scheme and a host) before its path."""
        from pokeq.spot.links import join_link, parts_of

        if not isinstance(base, str):
            raise TypeError(f"base must be text, not {type(base).__name__}")
        if "?" in base or "#" in base:
            raise SpotError(f"base is a scheme and a host, with no ? or #, not {quoted(base)}")
        return join_link(parts_of(self._record), base)

    @property
    def game(self) -> str:
        """The name of the game."""
        return self._record.game.name

    @property
    def players(self) -> tuple[Player, ...]:
        """By seat, the ids of the known cards (none for a random hand) or a `Range`."""
        return self._record.players

    @property
    def board(self) -> tuple[int, ...]:
        """The ids of the board's cards."""
        return self._record.board

    @property
    def second_board(self) -> tuple[int, ...] | None:
        """The ids of the second board's cards, or `None` with one board."""
        return self._record.second_board

    @property
    def dead(self) -> tuple[int, ...]:
        """The ids of the cards that are out of play."""
        return self._record.dead

    def __str__(self) -> str:
        return self._record.text()

    def __repr__(self) -> str:
        if self._record.has_short_text():
            return f"Spot.parse({str(self)!r})"
        players = " vs ".join(map(self._record.label, range(len(self.players))))
        return f"<Spot of {self.game}: {players}{self._record.cards_text()}>"

    def _repr_html_(self) -> str:
        from pokeq.views import html, setting

        return html.fragment([setting.spot_view(self._record)])

    def _key(self) -> tuple[object, ...]:
        """What equality looks at: the order within a hand, the flop or the dead cards is not."""
        players = tuple(p if isinstance(p, Range) else frozenset(p) for p in self._record.players)
        boards = tuple((frozenset(board[:3]), board[3:]) for board in self._record.boards())
        return self.game, players, boards, frozenset(self._record.dead)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Spot) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> _State:
        game, players, board, dead, second_board = self._record
        if second_board is None:
            return 2, game.name, players, board, dead
        return _PICKLE_FORMAT, game.name, players, board, dead, second_board

    def __setstate__(self, state: _State) -> None:
        if state[0] > _PICKLE_FORMAT:
            raise SpotError("this spot was pickled by a later pokeq: upgrade to open it")
        name, players, board, dead = state[1:5]
        if state[0] == 1:
            players = _with_typed_texts(players, *state[5:])
        second_board = state[5] if state[0] >= 3 else None
        self._record = SpotRecord(game_named(name), players, board, dead, second_board)


def record_of(spot: Spot) -> SpotRecord:
    """A spot's plain data."""
    return spot._record


def spot_of(record: SpotRecord) -> Spot:
    """Wrap a record that has a possible deal, unchecked."""
    spot = Spot.__new__(Spot)
    spot._record = record
    return spot


def parse_with(text: str, game: str | None, order: str, read_seat: SeatReader) -> Spot:
    """`Spot.parse`, for the command, whose `read_seat` opens each `@FILE`."""
    if "@" not in text:
        return Spot.parse(text, game=game, order=order)
    rules = None if game is None else game_named(game)
    return spot_of(read_spot_text(text, rules, checked_order(order), read_seat))


def _with_typed_texts(
    players: tuple[Player, ...], order: str, typed: dict[int, str]
) -> tuple[Player, ...]:
    """The first format of pickles kept each range's text beside it, by seat."""
    seats = list(players)
    for seat, player in enumerate(players):
        if isinstance(player, Range) and seat in typed:
            with suppress(RangeError):  # Text that is refused today leaves the hands as they are.
                reread = Range(typed[seat], game=player.game, order=order)
                seats[seat] = reread if reread == player else player
    return tuple(seats)


def listed(players: Iterable[PlayerLike]) -> Sequence[PlayerLike]:
    """The players as a sequence, or an error if they have no order."""
    if type(players) is list or type(players) is tuple:
        return players
    if not is_list_like(players):
        mend = ": Spot.parse reads a spot's text" if isinstance(players, str) else ""
        raise TypeError(f"players must be a list, not {type(players).__name__}{mend}")
    return items_of(players, "the players", SpotError)
