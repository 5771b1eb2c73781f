"""The `Spot` value."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Self

from pokeq.cards import Cards, card_ids, joined, mask_of, tidy_ids
from pokeq.errors import SpotError
from pokeq.games import GAMES, Game, game_named
from pokeq.ranges import Range
from pokeq.ranges.value import checked_order
from pokeq.spot.checks import BOARD_SIZES, MAX_PLAYERS, check_deal, check_ranges, check_seats
from pokeq.spot.players import (
    Player,
    PlayerLike,
    RangeText,
    hand_label,
    is_hand,
    read_player,
    ready_range,
    with_slots,
)
from pokeq.spot.sentence import Parts, has_keyword, split_sentence
from pokeq.text import normalised, quoted

_HOLDEM = GAMES[0]
_PICKLE_FORMAT = 1
_LONGEST_KEPT_TEXT = 400
_LONGEST_LABEL = 40
_LINK = r"\s*+https?://|\s*+[^?\s]*?(?:/[\w-]*+/?\?|\?\w++=)"

_State = tuple[int, str, tuple[Player, ...], tuple[int, ...], tuple[int, ...], str, dict[int, str]]


class Spot:
    """Players, a board and dead cards: immutable, and known to have a possible deal.

    A player is a whole hand, a partial hand, `"random"`, range text or a `Range`.
    """

    __module__ = "pokeq"  # Pickles name the public path.
    __slots__ = ("_board", "_dead", "_game", "_order", "_players", "_typed")

    _board: tuple[int, ...]
    _dead: tuple[int, ...]
    _game: Game
    _order: str
    _players: tuple[Player, ...]
    _typed: dict[int, str]  # By seat, short range text as it was given. No part of the value.

    def __init__(
        self,
        players: Iterable[PlayerLike],
        *,
        board: Cards = "",
        dead: Cards = "",
        game: str = "holdem",
        order: str = "vs3",
    ) -> None:
        seats, rules = listed(players), game_named(game)
        self._order = checked_order(order)
        if not self._read_tidy(seats, board, dead, rules):
            self._read(seats, board, dead, rules)

    def _read_tidy(self, seats: Sequence[object], board: object, dead: object, game: Game) -> bool:
        """The short path, for tidy cards and ranges already read. False leaves all to `_read`."""
        if type(board) is not str or type(dead) is not str or not 0 < len(seats) <= MAX_PLAYERS:
            return False
        board_ids, dead_ids = tidy_ids(board), tidy_ids(dead) if dead else ()
        if board_ids is None or dead_ids is None or len(board_ids) not in BOARD_SIZES:
            return False
        hole_count, lowest, known = game.hole_count, 4 * game.lowest_rank, board_ids + dead_ids
        players: list[Player] = []
        ranges = {}
        for seat in seats:
            hand = tidy_ids(seat) if type(seat) is str else None
            if hand and len(hand) <= hole_count:
                known += hand
                players.append(hand)
            elif type(seat) is str and seat == "random":
                players.append(())
            elif hands := ready_range(seat, game, self._order):
                ranges[len(players)] = hands
                players.append(hands)
            else:
                return False
        if (
            len(set(known)) < len(known)
            or (lowest and known and min(known) < lowest)
            or len(seats) * hole_count + 5 + len(dead_ids) > 52 - lowest
        ):
            return False
        self._players, self._board, self._dead = tuple(players), board_ids, dead_ids
        self._game, self._typed = game, _short_texts(seats, ranges) if ranges else {}
        if ranges:
            check_ranges(ranges, mask_of(known))
        return True

    def _read(self, seats: Sequence[PlayerLike], board: Cards, dead: Cards, game: Game) -> None:
        check_seats(len(seats))
        self._game = game
        self._board = card_ids(board, game, "board")
        self._dead = card_ids(dead, game, "dead cards")
        self._players = tuple(
            [read_player(given, seat, game, self._order) for seat, given in enumerate(seats)]
        )
        ranged = [seat for seat, player in enumerate(self._players) if isinstance(player, Range)]
        self._typed = _short_texts(seats, ranged)
        check_deal(self._players, self._board, self._dead, game)

    @classmethod
    def parse(cls, text: str, *, game: str | None = None, order: str = "vs3") -> Self:
        """Read text such as `"AhKh vs QQ+, AKs vs random on Ks7h2d dead 2c"`.

        The game is the one that the text opens with (`"plo4: ..."`), else `game`, else hold'em.
        A link is read as `from_url` reads it.
        """
        if not isinstance(text, str):
            raise TypeError(f"Spot.parse takes text, not {type(text).__name__}")
        rules = None if game is None else game_named(game)
        spot = cls.__new__(cls)
        spot._order = order if order == "vs3" else checked_order(order)
        rest, dead_word, dead = text.partition(" dead ")
        rest, board_word, board = rest.partition(" on ")
        dangling = (dead_word and not dead) or (board_word and not board)
        seats = rest.split(" vs ", MAX_PLAYERS)
        if dangling or not spot._read_tidy(seats, board, dead, rules or _HOLDEM):
            text = normalised(text)
            is_link = ("?" in text or "//" in text) and re.match(_LINK, text)
            spot._read_parts(_split_link(text) if is_link else split_sentence(text), rules)
        return spot

    @classmethod
    def from_url(cls, url: str) -> Self:
        """Read a link such as `/holdem?p=AhKh&p=r:QQ+,AKs&b=Qh7h2c`, without opening it."""
        if not isinstance(url, str):
            raise TypeError(f"Spot.from_url takes text, not {type(url).__name__}")
        spot = cls.__new__(cls)
        spot._order = "vs3"
        spot._read_parts(_split_link(url), None)
        return spot

    def to_url(self, base: str = "") -> str:
        """The spot as a link, with `base` (a scheme and a host) before its path."""
        from pokeq.spot.links import join_link

        if not isinstance(base, str):
            raise TypeError(f"base must be text, not {type(base).__name__}")
        if "?" in base or "#" in base:
            raise SpotError(f"base is a scheme and a host, with no ? or #, not {quoted(base)}")
        players = [
            RangeText(self._reusable_text(seat) or ",".join(player._tokens()))
            if isinstance(player, Range)
            else with_slots(player, self._game)
            for seat, player in enumerate(self._players)
        ]
        order = self._order if self._order != "vs3" and "%" in "".join(players) else None
        parts = Parts(players, joined(self._board), joined(self._dead), self._game, order)
        return join_link(parts, base)

    def _read_parts(self, parts: Parts, asked: Game | None) -> None:
        if parts.game and asked and parts.game is not asked:
            raise SpotError(
                f"the spot says {parts.game.name}, but the game asked for is {asked.name}: "
                "drop one of them"
            )
        self._order = parts.order or self._order
        self._read(parts.players, parts.board, parts.dead, parts.game or asked or _HOLDEM)

    @property
    def game(self) -> str:
        """The name of the game."""
        return self._game.name

    @property
    def players(self) -> tuple[Player, ...]:
        """By seat, the ids of the known cards (none for a random hand) or a `Range`."""
        return self._players

    @property
    def board(self) -> tuple[int, ...]:
        """The ids of the board's cards."""
        return self._board

    @property
    def dead(self) -> tuple[int, ...]:
        """The ids of the cards that are out of play."""
        return self._dead

    def _label(self, seat: int) -> str:
        """A short label for a seat: its cards, or its range as typed, or the range's size."""
        player = self._players[seat]
        if not isinstance(player, Range):
            return hand_label(player, self._game)
        text = normalised(self._typed.get(seat % len(self._players), "")).strip()
        if not (0 < len(text) <= _LONGEST_LABEL and text.isprintable()):
            text = player._text_within(_LONGEST_LABEL // 4)
        return text if 0 < len(text) <= _LONGEST_LABEL else f"range of {len(player):,} hands"

    def _known_hand(self, seat: int) -> tuple[int, ...] | None:
        """A seat's cards, if none of them is left to deal."""
        player = self._players[seat]
        if isinstance(player, tuple) and len(player) == self._game.hole_count:
            return player
        return None

    def _reusable_text(self, seat: int) -> str:
        """A range as typed, where that is far shorter than its hands: percentages and Omaha."""
        text = normalised(self._typed.get(seat, "")).strip()
        worthwhile = "%" in text or self._game.hole_count > 2
        return text if worthwhile and text.isprintable() and "#" not in text else ""

    def _full_text(self, seat: int) -> str:
        """Text that reads back as this seat."""
        player = self._players[seat]
        if not isinstance(player, Range):
            return hand_label(player, self._game)
        text = self._reusable_text(seat)
        other_order = "%" in text and self._order != "vs3"
        if not text or other_order or has_keyword(text) or is_hand(text, self._game):
            text = str(player)
        return text + ":1" if is_hand(text, self._game) else text

    def __str__(self) -> str:
        game = "" if self._game is _HOLDEM else f"{self.game}: "
        players = " vs ".join(map(self._full_text, range(len(self._players))))
        board = f" on {joined(self._board)}" if self._board else ""
        dead = f" dead {joined(self._dead)}" if self._dead else ""
        return game + players + board + dead

    def __repr__(self) -> str:
        return f"Spot.parse({str(self)!r})"

    def _repr_html_(self) -> str:
        from pokeq.views import html, setting

        return html.fragment([setting.spot_view(self)])

    def _key(self) -> tuple[object, ...]:
        """What equality looks at: the order within a hand, the flop or the dead cards is not."""
        players = tuple(p if isinstance(p, Range) else frozenset(p) for p in self._players)
        flop, later = frozenset(self._board[:3]), self._board[3:]
        return self.game, players, flop, later, frozenset(self._dead)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Spot) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> _State:
        cards = self._players, self._board, self._dead
        return _PICKLE_FORMAT, self.game, *cards, self._order, self._typed

    def __setstate__(self, state: _State) -> None:
        if state[0] != _PICKLE_FORMAT:
            raise SpotError("this spot was pickled by a later pokeq: upgrade to open it")
        _, game, self._players, self._board, self._dead, self._order, self._typed = state
        self._game = game_named(game)


def _short_texts(seats: Sequence[object], ranged: Iterable[int]) -> dict[int, str]:
    return {
        seat: str(text)
        for seat in ranged
        if isinstance(text := seats[seat], str) and len(text) <= _LONGEST_KEPT_TEXT
    }


def _split_link(url: str) -> Parts:
    from pokeq.spot.links import split_link  # Few programs need it, and imports cost time.

    return split_link(url)


def is_list_like(given: object) -> bool:
    """Whether this holds items in an order of the caller's choosing, and is not text."""
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | Set | Mapping)


def listed(players: Iterable[PlayerLike]) -> Sequence[PlayerLike]:
    """The players as a sequence, or an error if they have no order."""
    if type(players) is list or type(players) is tuple:
        return players
    if not is_list_like(players):
        mend = ": Spot.parse reads a spot's text" if isinstance(players, str) else ""
        raise TypeError(f"players must be a list, not {type(players).__name__}{mend}")
    return list(players)
