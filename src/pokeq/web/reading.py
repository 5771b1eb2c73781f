"""From a draft to its spot, or else to what is wrong with each of its fields."""

import re
from functools import lru_cache
from typing import NamedTuple

from pokeq.errors import PokeqError
from pokeq.games import game_named
from pokeq.ranges import Range
from pokeq.ranges.refusals import Fault, fault_in
from pokeq.spot import Spot, record_of
from pokeq.spot.checks import MAX_PLAYERS
from pokeq.spot.links import as_linked, join_link, parts_of
from pokeq.spot.loose_cards import refuse_loose_cards
from pokeq.spot.reading import narrowed_record
from pokeq.spot.value import spot_of
from pokeq.web.draft import Draft, Slots

# Browsers take more, but much of what a link is pasted into does not.
LONGEST_LINK = 8000


class Reading(NamedTuple):
    """`problems` and `notes` go by field: a seat's number from "0", "board" or "table".

    `ranges` are as typed, and those of `spot` are narrowed. `faults` say where a text is wrong.
    """

    spot: Spot | None
    ranges: dict[int, Range]
    faults: dict[int, Fault]
    problems: dict[str, str]
    notes: dict[str, str]


def read_draft(draft: Draft) -> Reading:
    """Read each field by itself first, so that one bad field doesn't hide the others."""
    reading = Reading(None, {}, {}, {}, {})
    for seat, text in enumerate(draft.seats):
        if isinstance(text, str):
            _read_range(draft, seat, text, reading)
    for slots in (draft.board, draft.second):
        dealt = sum(map(bool, slots))
        if any(slots[max(dealt, 3) :]):
            reading.problems["board"] = "Fill the gap in the board, or clear the later cards."
        elif dealt in (1, 2):
            rest = "two cards are" if dealt == 1 else "card is"
            reading.notes["board"] = f"The flop's other {rest} dealt at random."
    board, dead = _board_text(draft.board, draft.second), "".join(draft.dead)
    second = _board_text(draft.second, draft.board) if draft.second else None
    game, order = draft.game.name, draft.order
    if any(card and card in draft.board for card in draft.second):
        reading.notes["board"] = "A card on both boards is dealt once."
        try:
            # Alone, so that a refusal stands by the boards, where a phone's deck can't cover it.
            Spot([[]], board=board, second_board=second, game=game)
        except PokeqError as error:
            reading.problems.setdefault("board", sentence(error))
    if reading.problems:
        return reading
    players = [
        reading.ranges[seat] if isinstance(given, str) else list(filter(None, given))
        for seat, given in enumerate(draft.seats)
    ]
    second = board if draft.twice else second
    try:
        spot = Spot(players, board=board, second_board=second, dead=dead, game=game, order=order)
        spot = spot_of(narrowed_record(record_of(spot), draft.narrowing))
    except PokeqError as error:
        if seated := re.fullmatch(r"(?s)player (\d+): (.*)", str(error)):
            reading.problems[str(int(seated[1]) - 1)] = sentence(seated[2])
        else:
            reading.problems["table"] = sentence(error)
        return reading
    return reading._replace(spot=spot)


def _board_text(slots: Slots, other: Slots) -> str:
    """Boards share only a beginning, so while a flop is being picked, shared cards go first."""
    flop = list(slots[:3])
    if "" in slots[:3] + other[:3]:
        flop.sort(key=lambda card: card not in other)
    return "".join((*flop, *slots[3:]))


def _read_range(draft: Draft, seat: int, text: str, reading: Reading) -> None:
    if not text.strip():
        ways = "Paint some hands, or type a range" if draft.game.hole_count == 2 else "Type a range"
        reading.problems[str(seat)] = f"{ways}."
        return
    try:
        reading.ranges[seat] = typed_range(str(text), draft.game.name, draft.order)
    except PokeqError as error:
        # Each problem stands beside its own player's field.
        message = str(error).removeprefix("player 1: ")
        if fault := fault_in(text, error):
            reading.faults[seat] = fault
        place = f"{fault.place}: " if fault and fault.place else ""
        reading.problems[str(seat)] = sentence(place + message)


def typed_range(text: str, game: str, order: str) -> Range:
    """A long Omaha range takes seconds to read, and most edits leave it alone.

    Ten six-card ranges could fill the memory. Those of the latest answers are found again anyway.
    """
    read = _fresh_range if game_named(game).hole_count == 6 else _kept_range
    return read(text, game, order)


def _fresh_range(text: str, game: str, order: str) -> Range:
    refuse_loose_cards([text], game_named(game), has_board=True)
    return Range(text, game=game, order=order)


_kept_range = lru_cache(maxsize=MAX_PLAYERS)(_fresh_range)


def sentence(message: object) -> str:
    """An error, as the page says it."""
    text = str(message)
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?")))


def link_to(draft: Draft, reading: Reading) -> str:
    """The page's address, or "" if that would be too long, or would open as other ranges.

    Only two-card ranges are worth printing afresh: an Omaha range can have millions of items.
    """
    typed = (seat for seat in draft.seats if isinstance(seat, str))
    if not reading.spot and any(as_linked(text, draft.game, draft.order) != text for text in typed):
        return ""
    if reading.spot and draft.game.hole_count == 2:
        spot = record_of(reading.spot)
        whole = tuple(reading.ranges.get(seat, each) for seat, each in enumerate(spot.players))
        parts = parts_of(spot._replace(players=whole))
        second = parts.second_board or draft.second_as_text()
        link = join_link(parts._replace(narrowing=draft.narrowing, second_board=second), "")
    else:
        link = draft.link()
    return link if len(link) <= LONGEST_LINK else ""
