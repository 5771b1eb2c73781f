"""One seat: a known hand, a partial or random one, or a range."""

import re
from collections.abc import Iterable
from functools import cache

from pokeq.cards import CARD_PATTERN, SYMBOLS_TO_LETTERS, Cards, card_ids, joined
from pokeq.cards.array_likes import is_list_like, items_of
from pokeq.cards.spelling import respelled
from pokeq.cards.usual_forms import tidy_ids
from pokeq.errors import CardError, LimitError, RangeError, SpotError, located
from pokeq.games import Game
from pokeq.ranges import Range, hands_of, range_of
from pokeq.text import RANDOM_WORDS, SEPARATORS, normalised, quoted

# The known cards of a hand (none for a random one), or a range.
Player = tuple[int, ...] | Range
PlayerLike = Cards | Range

_SLOT = rf"(?:{CARD_PATTERN}|\?)"
_LONGEST_HAND = 200  # Letters, with every card written out in words.
# In a spot's different ranges. A crowded table needs about 30 bytes for each.
MOST_LISTED_HANDS = 2**26


class RangeText(str):
    """Text that is a range even where it reads as cards, as after a link's `r:`."""


def read_player(given: PlayerLike, seat: int, game: Game, order: str) -> Player:
    """Read one seat, naming it in any error."""
    try:
        if isinstance(given, Range):
            return _seated(given, game)
        if not isinstance(given, str):
            return _listed_cards(given, game)
        cards = None if isinstance(given, RangeText) else known_cards(given, game)
        return Range(given, game=game.name, order=order) if cards is None else cards
    except (CardError, RangeError, SpotError, LimitError, TypeError) as error:
        raise located(f"player {seat + 1}", error) from None


def listed_hands(players: Iterable[Player]) -> int:
    """The hands in the ranges, where seats that share a range count once."""
    ranges = (hands_of(each) for each in players if isinstance(each, Range))
    return sum({(id(each.masks), id(each.weights)): len(each.masks) for each in ranges}.values())


def check_room(players: Iterable[Player]) -> None:
    """Refuse ranges that are too wide to seat together, which only those of six cards can be."""
    if (count := listed_hands(players)) > MOST_LISTED_HANDS:
        raise LimitError(
            f"the ranges list {count:,} hands or more, and a spot has room for "
            f"{MOST_LISTED_HANDS:,}: narrow some, give seats the same range, or write random"
        )


def _listed_cards(given: Cards, game: Game) -> tuple[int, ...]:
    """The cards of a list, in which `"?"` is one still to be dealt."""
    unknown = 0
    if type(given) is list or type(given) is tuple or is_list_like(given):
        slots = items_of(given, "the cards", CardError)
        given = [card for card in slots if not is_unknown(card)]
        unknown = len(slots) - len(given)
    ids = card_ids(given, game)
    if len(ids) + unknown > game.hole_count:
        raise _too_many(len(ids) + unknown, joined(ids) + "?" * unknown, game)
    return ids


def is_unknown(card: object) -> bool:
    """Whether an item of a list of cards is `"?"`."""
    return isinstance(card, str) and card.strip() == "?"


def as_letters(text: str, game: Game) -> str:
    """A seat's text with its cards in the usual spelling."""
    text = normalised(text).strip(SEPARATORS)
    if len(text) <= _LONGEST_HAND:
        text = respelled(text, None if "?" in text else game)  # No pattern holds a ?.
    return text if text.isascii() else text.translate(SYMBOLS_TO_LETTERS)


def known_cards(text: str, game: Game) -> tuple[int, ...] | None:
    """The cards of text that reads as one hand, whole or not; None for range text."""
    cards = tidy_ids(text)
    if cards and len(cards) <= game.hole_count:
        return card_ids(cards, game)
    text = as_letters(text, game)
    if text[:7].lower() in RANDOM_WORDS:
        return ()
    if not text:
        raise SpotError("no hand is given: write cards, a range, or random")
    if not _slots().fullmatch(text):
        return None
    slots = len(re.findall(f"(?ai){_SLOT}", text))
    if "?" not in text:
        parts = sum(1 for part in text.split(",") if any(map(str.isalpha, part)))
        if slots > game.hole_count or (parts > 1 and not parts == slots == game.hole_count):
            return None
    cards = card_ids(text.replace("?", " "), game)
    if cards and slots > game.hole_count:
        raise _too_many(slots, text, game)
    return cards


@cache
def _slots() -> re.Pattern[str]:
    return re.compile(rf"(?ai)(?:[\s,\[\]]*+{_SLOT})++[\s,\[\]]*+")


def is_hand(text: str, game: Game) -> bool:
    """Whether text is meant as one hand, rightly or not, and so is no range."""
    try:
        return known_cards(text, game) is not None
    except (CardError, SpotError):
        return True


def _too_many(count: int, text: str, game: Game) -> SpotError:
    holds = f"a hand of {game.name} has {game.hole_count}"
    return SpotError(f"{quoted(text)} is {count} cards, and {holds}")


def _seated(hands: Range, game: Game) -> Range:
    listed = hands_of(hands)
    if not listed.fits(game):
        raise SpotError(
            f"the range is one of {hands.game}, and the spot one of {game.name}: "
            "give both the same game"
        )
    return hands if listed.game is game else range_of(listed.moved_to(game))


def with_slots(cards: tuple[int, ...], game: Game) -> str:
    """Known cards as text, with `?` for each that is still to be dealt."""
    return joined(cards) + "?" * (game.hole_count - len(cards))


def hand_label(cards: tuple[int, ...], game: Game) -> str:
    """Known cards as text, or `random` for none."""
    return with_slots(cards, game) if cards else "random"
