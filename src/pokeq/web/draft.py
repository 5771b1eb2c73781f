"""The spot that the page is editing, which may be unfinished, to and from JSON, text and links."""

import re
from collections.abc import Iterator
from itertools import chain, takewhile
from typing import Any, NamedTuple, TypeVar

from pokeq.cards import CARD_IDS, CARD_NAMES, card_ids
from pokeq.errors import PokeqError, SpotError
from pokeq.games import Game, game_named
from pokeq.ranges.value import checked_order
from pokeq.running.budget import DEFAULT_MARGIN
from pokeq.spot import Spot
from pokeq.spot.boards_text import boards_text
from pokeq.spot.checks import check_seats
from pokeq.spot.links import join_link, split_link
from pokeq.spot.narrowing import STREETS, Step, steps_of
from pokeq.spot.players import RangeText, known_cards
from pokeq.spot.sentence import Parts, split_sentence

T = TypeVar("T")

# A card's name for each slot, or "" for an empty one.
Slots = tuple[str, ...]

BOARD_SLOTS = 5


class Draft(NamedTuple):
    """A seat is its slots or its range as typed. A margin of 0 asks for an exact answer.

    `second` has slots only for a second board of its own, and `twice` repeats the first.
    """

    game: Game
    seats: tuple[Slots | RangeText, ...]
    board: Slots
    dead: Slots
    order: str
    narrowing: tuple[Step, ...]
    margin: float = DEFAULT_MARGIN
    second: Slots = ()
    twice: bool = False

    def shared_cards(self) -> tuple[int, ...]:
        """The cards that every board begins with, as far as the first gap."""
        cards = tuple(takewhile(bool, self.board))
        while self.second and set(cards) != set(self.second[: len(cards)]):
            cards = cards[:-1]
        return tuple(CARD_IDS[card] for card in cards)

    def second_as_text(self) -> str | None:
        """As a link has it. `???` tells an empty second board from an empty one run twice."""
        if self.twice:
            return _written(self.board).rstrip("?")
        return _written(self.second).rstrip("?") or "???" if self.second else None

    def cards_out(self) -> tuple[int, ...]:
        """Those that no range can hold."""
        hands = (seat for seat in self.seats if not isinstance(seat, str))
        names = filter(None, chain(self.board, self.second, self.dead, *hands))
        return tuple({CARD_IDS[card] for card in names}.intersection(self.game.deck))

    def link(self) -> str:
        """A link that opens as this draft, even if it is no spot yet."""
        players = [seat if isinstance(seat, str) else _written(seat) for seat in self.seats]
        cards = _written(self.board).rstrip("?"), _written(self.dead)
        order = None if self.order == "vs3" else self.order
        parts = Parts(players, *cards, self.game, order, self.narrowing, self.second_as_text())
        return join_link(parts, "")

    def text(self) -> str:
        """A spot's text with the ranges as typed, which for Omaha is far shorter than `str`.

        It leaves out the narrowing, which only a link can say.
        """
        players = [
            seat if isinstance(seat, str) else _written(seat) if any(seat) else "random"
            for seat in self.seats
        ]
        second = self.second_as_text()
        board = boards_text("".join(self.board), second and second.replace("?", ""))
        dead = f" dead {''.join(self.dead)}" if self.dead else ""
        game = "" if self.game.name == "holdem" else f"{self.game.name}: "
        order = "" if self.order == "vs3" else f" order {self.order}"
        return game + " vs ".join(players) + board + dead + order

    def to_json(self) -> dict[str, Any]:
        seats = [
            {
                "cards": [""] * self.game.hole_count if isinstance(given, str) else given,
                "range": given if isinstance(given, str) else "",
                "ranged": isinstance(given, str),
                "narrowing": {
                    step.street: dict(step.factors) for step in steps_of(seat, self.narrowing)
                },
            }
            for seat, given in enumerate(self.seats)
        ]
        names = "board", "second", "twice", "dead", "order", "margin"
        rest = {name: getattr(self, name) for name in names}
        return {"game": self.game.name, "seats": seats, **rest}


def field(data: object, name: str, kind: type[T]) -> T:
    """One entry of a request. JSON doesn't tell a whole float from an int."""
    value = data.get(name) if isinstance(data, dict) else None
    if kind is float and type(value) is int and abs(value) < 2**53:
        value = float(value)
    if isinstance(value, str) and not value.isascii():
        # A script's text may hold half of a surrogate pair, which nothing can encode.
        value = re.sub("[\ud800-\udfff]", "\ufffd", value)
    if not isinstance(value, kind):
        raise PokeqError(f"the request needs {name!r}, as a {kind.__name__}")
    return value


def draft_from_json(data: object) -> Draft:
    game, given = game_named(field(data, "game", str)), field(data, "seats", list)
    check_seats(len(given))
    seats = tuple(
        RangeText(field(seat, "range", str))
        if field(seat, "ranged", bool)
        else _json_slots(seat, "cards", game.hole_count)
        for seat in given
    )
    board, dead = _json_slots(data, "board", BOARD_SLOTS), _json_slots(data, "dead", len(game.deck))
    order = checked_order(field(data, "order", str))
    if not 0 <= (margin := field(data, "margin", float)) < 1:
        raise PokeqError("the request's 'margin' must be a fraction")
    ranged = (seat for seat, each in enumerate(seats) if isinstance(each, str))
    steps = tuple(step for seat in ranged for step in _json_steps(given[seat], seat))
    twice = field(data, "twice", bool)
    has_second = field(data, "second", list) and not twice
    second = _json_slots(data, "second", BOARD_SLOTS) if has_second else ()
    return Draft(game, seats, board, tuple(filter(None, dead)), order, steps, margin, second, twice)


def _json_steps(data: object, seat: int) -> Iterator[Step]:
    narrowing = field(data, "narrowing", dict)
    for street in STREETS:
        if factors := street in narrowing and field(narrowing, street, dict):
            yield Step(seat, street, tuple((name, field(factors, name, float)) for name in factors))


def draft_from_text(text: str, game: str, order: str) -> Draft:
    """Read a spot's text, in this game and order unless it names its own, or a link.

    A link opens even if it is no spot yet, to be mended on the page. One with no players opens
    an empty table.
    """
    if re.search(r"(?i)\A/|://|[?&]p=", text):
        path, _, query = text.partition("?")
        seats = "" if re.search(r"(?i)\bp=", query) else "p=?&p=?&"
        link = f"{'/holdem' if path == '/' else path}?{seats}{query}"
        return _from_parts(split_link(link, "vs3"), "holdem", "vs3")
    parts = split_sentence(text, game_named(game))
    Spot.parse(text, game=parts.game.name if parts.game else game, order=order)
    return _from_parts(parts, game, order)


def _from_parts(parts: Parts, game_name: str, order: str) -> Draft:
    game = parts.game or game_named(game_name)
    check_seats(len(parts.players))
    seats: list[Slots | RangeText] = []
    for text in parts.players:
        cards = None if isinstance(text, RangeText) else known_cards(text, game)
        names = [CARD_NAMES[card] for card in cards or ()]
        seats.append(RangeText(text) if cards is None else _padded(names, game.hole_count, "hand"))
    board = _board_slots(parts.board, game, "board")
    dead = _names(parts.dead, game, "dead cards")
    draft = Draft(game, tuple(seats), board, dead, parts.order or order, parts.narrowing)
    if parts.second_board is None or parts.second_board == parts.board:
        return draft._replace(twice=parts.second_board is not None)
    return draft._replace(second=_board_slots(parts.second_board, game, "second board"))


def _board_slots(text: str, game: Game, what: str) -> Slots:
    slots = [name for run in text.split("?") for name in (*_names(run, game, what), "")]
    return _padded(slots[:-1], BOARD_SLOTS, what)


def _names(text: str, game: Game, what: str) -> Slots:
    return tuple(CARD_NAMES[card] for card in card_ids(text, game, what))


def _json_slots(data: object, name: str, count: int) -> Slots:
    slots = field(data, name, list)
    if not all(isinstance(card, str) and (card in CARD_IDS or not card) for card in slots):
        raise PokeqError(f"the request's {name!r} must be cards such as 'Ah', or ''")
    return _padded(slots, count, name)


def _padded(cards: list[str], count: int, what: str) -> Slots:
    if len(cards) > count:
        raise SpotError(f"the {what} has {len(cards)} cards, and room for {count}")
    return (*cards, *[""] * (count - len(cards)))


def _written(slots: Slots) -> str:
    return "".join(card or "?" for card in slots)
