"""Patterns that people more often mean another way: `AKQJs`, `AAr`, `Axxx`, `wrap`, `SAHA`."""

import re

from pokeq.cards import RANK_PATTERN
from pokeq.cards.spelling import SUIT_FIRST, respelled
from pokeq.ranges.omaha.patterns import Pattern
from pokeq.ranges.refusals import two_readings

_RANK = rf"{RANK_PATTERN}|\*|\[[^\[\]]*+\]"
_RANKS_AND_SUITS = re.compile(rf"(?ai)((?:{_RANK})*+)(x*+)(ds|[ro]|([cdhs])\4*+|)")
_CARDS_AND_XS = re.compile(rf"(?ai)((?:(?:{_RANK})[cdhs]?)++)(x++)")
_CARDS_SUIT_FIRST = re.compile(rf"(?ai){SUIT_FIRST}++")
# Seats and poker words whose letters are all ranks, suits or variables.
_POKER_WORDS = re.compile(
    r"(?ai)hj|co|oop|opp|top[0-9]*|wraps?|draws?|two|jacks?|trash|tptk|tp|op|atc|rand|rnd|hands?|"
    r"cards?|rock|shark|donk|pot|jackpot|short|stack|chop|nash|and|or|not?|sd|dry|crap|spot"
)


def pattern_doubt(text: str, pattern: Pattern, size: int) -> str:
    """Why the text of a pattern may mean something else, or ""."""
    other = None if pattern.suitedness or pattern.x_is_any_card else _other_reading(text, size)
    if not other:
        return ""
    places = " ".join(rank + suit for rank, suit in pattern.places)
    return two_readings(text, other, (_spelled_plainly(pattern), f"the pattern {places}"))


def _other_reading(text: str, size: int) -> tuple[str, str] | None:
    """Text for what else may be meant, and that meaning."""
    if _POKER_WORDS.fullmatch(text):
        return "hands such as AA, JT98 or 15%", "the word"
    if _CARDS_SUIT_FIRST.fullmatch(text):
        return respelled(text), "these cards"
    if cards := _CARDS_AND_XS.fullmatch(text):
        # One x alone, beside no suit, allows every card either way.
        narrows = len(cards[2]) > 1 or re.search("(?i)[cdhs]", cards[1])
        fills_a_hand = len(_ranks_in(cards[1])) + len(cards[2]) > 3
        return (cards[1], "any other cards") if narrows and fills_a_hand else None
    match = _RANKS_AND_SUITS.fullmatch(text)
    if not match:
        return None
    head, xs, ending = match[1], len(match[2]), match[3].lower()
    ranks = _ranks_in(head)
    is_whole = len(ranks) == size
    if "*" in head and not is_whole:  # As in A*s, where the star is there to take the suit.
        return None
    if ending == "ds":
        return f"{head}$ds", "double-suited"
    if size == 6 and text.endswith("ts") and len(ranks) > 1:
        return f"{head[:-1]}$ts", "triple-suited"
    if ending in ("r", "o"):
        return f"{head}:" * bool(head) + "wxyz", "rainbow"
    if ending == "s" and ranks and len(ranks) + xs > 1:
        suited = f"{head}ss" if is_whole and size == 4 else f"{head}:xx"
        return (f"{head}xx" if len(ranks) == 1 else suited), "suited"
    if match[4] and ranks and (xs or len(set(ranks) - {"*"}) > 1):
        return f"{head}:{ending[0] * max(2, len(ending))}", "any cards of that suit"
    return None


def _ranks_in(text: str) -> list[str]:
    return re.findall(_RANK, text.upper())


def _spelled_plainly(pattern: Pattern) -> str:
    """The same pattern with y for x, and with its suits and rank variables first."""
    used = dict.fromkeys(rank for rank, _ in pattern.places if rank in "RONP")
    usual = dict(zip(used, "RONP", strict=False))
    places = sorted(pattern.places, key=lambda place: (not place[1], place[0] not in usual))
    text = "".join(usual.get(rank, rank) + suit.replace("x", "y") for rank, suit in places)
    return "R*" if text == "R" else text
