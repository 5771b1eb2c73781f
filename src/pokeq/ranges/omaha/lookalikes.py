"""Patterns that people more often mean another way: `AKQJs`, `AAr`, `Axxx`, `wrap`, `SAHA`."""

import re

from pokeq.cards import RANK_PATTERN
from pokeq.cards.spelling import SUIT_FIRST, respelled
from pokeq.ranges.omaha.patterns import Pattern
from pokeq.ranges.refusals import two_readings

_RANKS_AND_SUITS = re.compile(
    rf"(?ai)((?:{RANK_PATTERN}|\[[^\[\]]*+\])*+)(x*+)(ds|[ro]|([cdhs])\4*+|)"
)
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
    match = _RANKS_AND_SUITS.fullmatch(text)
    if not match:
        return None
    head, xs, ending = match[1], len(match[2]), match[3].lower()
    ranks = re.findall(rf"(?ai){RANK_PATTERN}|\[.*?\]", head)
    count, narrowed = len(ranks) + xs, f"{head}:" * bool(head)
    if ending == "ds":
        return f"{head}$ds", "double-suited"
    # A capital R is how ProPokerTools writes its first rank variable.
    if ending in ("r", "o") and match[3] != "R":
        return (f"{head}r" if len(ranks) == size == 4 else f"{narrowed}wxyz"), "rainbow"
    if not ranks:
        return None
    if ending == "s" and count > 1:
        suited = f"{head}ss" if len(ranks) == size == 4 else f"{head}:xx"
        return (f"{head}xx" if len(ranks) == 1 else suited), "suited"
    if match[4] and (xs or len(set(map(str.upper, ranks))) > 1):
        return f"{head}:{ending[0] * max(2, len(ending))}", "any cards of that suit"
    if not ending and xs > 1 and count > 3:
        return head, "any other cards"
    return None


def _spelled_plainly(pattern: Pattern) -> str:
    """The same pattern with the suited places first, y for x, and the usual rank variables."""
    used = dict.fromkeys(rank for rank, _ in pattern.places if rank in "RONP")
    usual = dict(zip(used, "RONP", strict=False))
    places = sorted(pattern.places, key=lambda place: not place[1])
    return "".join(usual.get(rank, rank) + suit.replace("x", "y") for rank, suit in places)
