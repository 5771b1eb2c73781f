"""Cards as text, as ids (`rank * 4 + suit`) and as masks (bit `id` for each card)."""

import re
from collections.abc import Iterable
from operator import index
from typing import Protocol, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from pokeq.cards.array_likes import items_of
from pokeq.cards.spelling import card_slip, respelled, texture_slip
from pokeq.cards.usual_forms import plain_card, usual_ids
from pokeq.errors import CardError, located
from pokeq.games import GAMES, Game
from pokeq.text import normalised, quoted

RANKS = "23456789TJQKA"
ACE = RANKS.index("A")
SUITS = "cdhs"
CARD_NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARD_IDS = {name: card for card, name in enumerate(CARD_NAMES)}

# Pieces of regular expressions, for case-blind use.
RANK_PATTERN = "(?:10|[2-9TJQKA])"
CARD_PATTERN = f"(?:{RANK_PATTERN}[cdhs])"

SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤"
SYMBOLS_TO_LETTERS = str.maketrans(SUIT_SYMBOLS, SUITS * 2)

COMBOS: NDArray[np.uint8] = np.argwhere(np.tri(52, k=-1)).astype(np.uint8, order="C")
COMBOS.setflags(write=False)

_MASKS_AT_ONCE = 1 << 14  # few enough to stay in the cache


class _HasRank(Protocol):
    @property
    def rank(self) -> object: ...


class _HasId(Protocol):
    @property
    def id_(self) -> int: ...


Cards = str | Iterable[SupportsIndex | str | _HasRank | _HasId]


def parse_cards(text: Cards) -> tuple[int, ...]:
    """The ids of cards such as `"AhKh"`, `"A♥ 10♦"` or `"[Qh 7h 2c] [3d]"`."""
    return card_ids(text, GAMES[0])


def format_cards(ids: Cards) -> str:
    """Cards as text, such as `"Ah Kh"`."""
    return " ".join(CARD_NAMES[card] for card in _read(ids))


def joined(ids: Iterable[int]) -> str:
    """Checked ids as one word, such as `"AhKh"`."""
    return "".join([CARD_NAMES[card] for card in ids])


def rank_of(text: str) -> int:
    """The number of a rank that `RANK_PATTERN` matched."""
    return RANKS.index("T" if text == "10" else text.upper())


def card_ids(cards: Cards, game: Game, what: str = "") -> tuple[int, ...]:
    """The ids of distinct cards of the game's deck. `what` names them in an error."""
    try:
        ids = _read(cards)
        if len(set(ids)) < len(ids):
            repeat = next(card for at, card in enumerate(ids) if card in ids[:at])
            raise CardError(f"{CARD_NAMES[repeat]!r} is used twice")
        if game.lowest_rank and ids and min(ids) not in game.deck:
            raise CardError(f"{CARD_NAMES[min(ids)]!r} is not in the short deck (six to ace)")
    except (CardError, TypeError) as error:
        raise (located(what, error) if what else error) from None
    return ids


def whole_hand(hand: Cards, game: Game) -> tuple[int, ...]:
    """The ids of exactly as many cards as the game deals to a player."""
    cards = card_ids(hand, game)
    if len(cards) != game.hole_count:
        raise CardError(f"a hand of {game.name} has {game.hole_count} cards, not {len(cards)}")
    return cards


def mask_of(ids: Iterable[int]) -> int:
    """The mask with bit `id` set for each card."""
    mask = 0
    for card in ids:
        mask |= 1 << card
    return mask


def combos_of(masks: NDArray[np.uint64], hole_count: int) -> NDArray[np.uint8]:
    """Each mask's card ids as a row, high id first."""
    combos = np.empty((len(masks), hole_count), np.uint8)
    for start in range(0, len(masks), _MASKS_AT_ONCE):
        stretch = slice(start, start + _MASKS_AT_ONCE)
        # Masks have 52 bits, so a float holds one exactly and its exponent is the highest card.
        left = masks[stretch].astype(np.float64)
        bits = left.view(np.uint64)
        for column in range(hole_count):
            exponent = bits >> np.uint64(52)
            combos[stretch, column] = exponent - np.uint64(1023)
            left -= (exponent << np.uint64(52)).view(np.float64)
    return combos


def combo_row(one: int, other: int) -> int:
    """The row of `COMBOS` that holds two cards."""
    high, low = (one, other) if one > other else (other, one)
    return high * (high - 1) // 2 + low


def combo_rows(combos: NDArray[np.uint8]) -> NDArray[np.intp]:
    """Where two-card hands, high id first, stand in `COMBOS`."""
    ids = combos.astype(np.intp)
    high, low = ids[:, 0], ids[:, 1]
    return high * (high - 1) // 2 + low


def _read(cards: Cards) -> tuple[int, ...]:
    if (ids := usual_ids(cards.tolist() if type(cards) is np.ndarray else cards)) is not None:
        return ids
    if isinstance(cards, str):
        return _read_loose_text(cards)
    if type(cards) is list or type(cards) is tuple:
        return tuple(map(_read_one, cards))
    if isinstance(cards, bytes | bytearray) or not isinstance(cards, Iterable):
        kind = type(cards).__name__
        wanted = "cards must be text or a sequence of ids or card texts"
        raise TypeError(f"{wanted}, not {kind}{_foreign_mend(cards)}")
    return _read(items_of(cards, "the cards", CardError))


def _read_one(given: object) -> int:
    card = plain_card(given)
    if isinstance(card, str):
        ids = _read(card)
        if len(ids) != 1:
            raise CardError(f"{quoted(card)} is not one card: list cards singly, as ['Ah', 'Kh']")
        return ids[0]
    if isinstance(card, bool) or not hasattr(card, "__index__"):
        kind = type(card).__name__
        raise TypeError(f"a card must be an integer id or text, not {kind}{_foreign_mend(card)}")
    number = index(card)
    if not 0 <= number < 52:
        # treys, like deuces, packs a rank's bit above the 16th.
        is_packed = (number >> 16).bit_count() == 1 and number >> 16 == 1 << (number >> 8 & 15)
        mend = "; for treys' integers, pass Card.int_to_str(card)" * is_packed
        raise CardError(f"{number} is not a card id: ids run from 0 to 51{mend}")
    return number


def _foreign_mend(given: object) -> str:
    if plain_card(given) is not given:
        return ": put even one card in a list"
    is_card = "card" in type(given).__name__.lower()
    return ": give another library's cards as text, such as 'Ah' (try str or repr)" * is_card


def _read_loose_text(text: str, *, is_respelled: bool = False) -> tuple[int, ...]:
    ids = []
    letters = respelled(normalised(text)) if is_respelled else normalised(text)
    letters = letters.translate(SYMBOLS_TO_LETTERS)
    for match in re.finditer(rf"(?ai)({RANK_PATTERN})([cdhs])|[^\s,\[\]]+", letters):
        if match[1]:
            ids.append(4 * rank_of(match[1]) + SUITS.index(match[2].lower()))
        elif is_respelled:
            raise _not_a_card(match[0], text)
        else:
            return _read_loose_text(text, is_respelled=True)
    return tuple(ids)


def _not_a_card(word: str, text: str) -> CardError:
    if cause := texture_slip(text):
        return CardError(f"{quoted(text)} has ranks alone: {cause}")
    where = "" if word == text else f" in {quoted(text)}"
    usual = "write a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s), as in 'Ah'"
    return CardError(f"{quoted(word)}{where} is not a card: {card_slip(word) or usual}")
