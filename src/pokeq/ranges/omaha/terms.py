"""One term of an Omaha range, and the doubts that only the whole text can settle."""

import re
from functools import cache

from pokeq.cards import CARD_PATTERN, RANK_PATTERN
from pokeq.games import Game
from pokeq.ranges.classes import classes_of
from pokeq.ranges.grid import Grid, Selection, difference, grid_of
from pokeq.ranges.omaha.breadth import MOST_SHARED_TERMS, narrow_term
from pokeq.ranges.omaha.lookalikes import pattern_doubt
from pokeq.ranges.omaha.patterns import (
    SS_IS_FOR_PLO4,
    Pattern,
    read_class,
    read_pattern,
    select,
    span,
    spelled_out,
    x_in_doubt,
)
from pokeq.ranges.omaha.syntax import BRACKET_SPAN
from pokeq.ranges.omaha.whole_hands import exact_cards
from pokeq.ranges.orderings import classes_within, percent_window
from pokeq.ranges.refusals import refusal, two_readings
from pokeq.ranges.weights import PARTED_BY_COLON
from pokeq.text import RANDOM_WORDS, quoted

_CARDS = re.compile(rf"(?ai){CARD_PATTERN}(?: ?{CARD_PATTERN})*+")
_BARE_RANKS = re.compile(rf"(?ai){RANK_PATTERN}{{4}}")
_MAY_BE_EMPTY = re.compile(r"(?i)none|[0-9.%-]++")
_SPAN = re.compile(r"((?:\[[^\]]*+\]|[^+\[-])++)(?:([+-])|-((?:\[[^\]]*+\]|[^+\[-])++))?")

# Each macro's patterns, and the one size of hand that it is for, if any.
_MACROS = {
    "$ds": ("xxyy", None),
    "$np": ("!RR", None),
    "$nt": ("!RRR", None),
    "$ss": ("xxyz", 4),
    "$op": ("RRON", 4),
    "$tp": ("RROO", 4),
    "$0g": ("AKQJ", 4),
    "$1g": ("AKQT AKJT AQJT", 4),
    "$2g": ("AKQ9 AKT9 AJT9", 4),
    "$ts": ("xxyyzz", 6),
}
_REMEMBERED_TERMS = 2 * MOST_SHARED_TERMS


class Terms:
    """Reads the terms of one text."""

    def __init__(self, game: Game, order: str, doubts: list[str]) -> None:
        self.game, self.order, self.doubts = game, order, doubts
        self.grid = grid_of(game.hole_count)
        self._is_narrow = narrow_term(game.hole_count).fullmatch
        # Recent terms, kept apart so that many cheap ones don't push out a dear one.
        self._narrow: dict[str, Selection] = {}
        self._broad: dict[str, Selection] = {}
        self._any_card_x = self._bare_ranks = ""
        self._has_suit_variable = self._has_class = False

    def select(self, token: str) -> Selection:
        """The hands that a term names. Callers must not change the result."""
        recent = self._narrow if self._is_narrow(token) else self._broad
        if token not in recent:
            if len(recent) == _REMEMBERED_TERMS:
                recent.clear()
            recent[token] = self._select(token)
        return recent[token]

    def finish(self) -> None:
        """Refuse a term that the rest of the text gives a second reading."""
        if self._any_card_x and self._has_suit_variable:
            raise x_in_doubt(self._any_card_x)
        if self._bare_ranks and self._has_class:
            ranks = self._bare_ranks
            mend = f"write {ranks}r for rainbow, or {ranks}:* for any suits"
            raise refusal(ranks, f"beside Monker's classes this has two readings; {mend}")

    def _select(self, token: str) -> Selection:
        if _CARDS.fullmatch(token):
            if hand := select_exact_cards(token, self.game):
                return hand
            token = token.replace(" ", "")
        word = token.lower()
        if word in (*RANDOM_WORDS, "none"):
            return {} if word == "none" else self.grid.everything
        if "%" in token:
            if re.fullmatch(r"[0-9.]+%[0-9]+h", word):
                raise refusal(
                    token, "only pokeq's own orderings are known; drop what follows the %"
                )
            places = percent_window(token, self.game, self.order)
            return classes_of(self.grid.size).select(classes_within(places, self.game, self.order))
        if token.startswith("$"):
            return self._macro(token)
        if "(" in token:
            return self._monker_class(token)
        return select(self._patterns(token), token, self.grid)

    def _macro(self, token: str) -> Selection:
        name = token.lower()
        if name not in _MACROS:
            mend = "write other ranks in brackets, as in [A-J]"
            raise refusal(token, f"the macros are {' '.join(_MACROS)}; {mend}")
        if (size := _MACROS[name][1]) not in (None, self.grid.size):
            cause = SS_IS_FOR_PLO4 if name == "$ss" else f"this macro is for PLO{size} only"
            raise refusal(token, cause)
        return _macro_hands(name, self.grid)

    def _monker_class(self, token: str) -> Selection:
        pattern = read_class(token, self.grid.size)
        if len({suit for _, suit in pattern.places}) == 1:
            suited = "".join(rank + "x" for rank, _ in pattern.places)
            mend = f"write {suited} or {token.strip('()')}"
            raise refusal(token, f"this may be one suit (Monker) or mere grouping; {mend}")
        self._has_class = True
        return select([pattern], token, self.grid)

    def _patterns(self, token: str) -> list[Pattern]:
        if " " in token and "[" not in token:
            raise refusal(token, "a space parts nothing in Omaha; write like AAKK, or like AA,KK")
        match = _SPAN.fullmatch(token)
        if not match:
            raise refusal(token, "not a pattern or a span; write it like AA, JJ+, 9876- or KK-TT")
        first, sign, last = match.groups("")
        if BRACKET_SPAN.search(first):
            if sign or last:
                raise refusal(token, "spans can't nest; put each in brackets of its own")
            texts = spelled_out(first, self.grid.size)
            self._observe(token, texts[0], read_pattern(texts[0], self.grid.size))
            return [read_pattern(text, self.grid.size) for text in texts]
        start = read_pattern(first, self.grid.size)
        self._observe(token, first, start)
        if sign or last:
            return span(token, start, sign or read_pattern(last, self.grid.size))
        return [start]

    def _observe(self, token: str, text: str, pattern: Pattern) -> None:
        if pattern.x_is_any_card:
            self._any_card_x = self._any_card_x or text
        self._has_suit_variable = self._has_suit_variable or pattern.has_suit_variable
        if not self.doubts and (doubt := pattern_doubt(text, pattern, self.grid.size)):
            self.doubts.append(f"in {quoted(token)}, " * (token != text) + doubt)

    def note_item(self, token: str, has_hands: bool) -> None:
        """Take note of a whole item, less its weight."""
        if not has_hands and not _MAY_BE_EMPTY.fullmatch(token):
            mend = "leave it out" + f". Note that {PARTED_BY_COLON}" * (":" in token)
            self.doubts.append(f"{quoted(token)}: no hand matches this; {mend}")
        if len(token) > 3 and not token.strip("xX"):
            readings = ("random", "any hand"), ("y" * len(token), "one suit")
            self.doubts.append(two_readings(token, *readings))
        # Monker writes a rainbow hand as its bare ranks.
        if self.grid.size == 4 and not self._bare_ranks and _BARE_RANKS.fullmatch(token):
            self._bare_ranks = token


def select_exact_cards(token: str, game: Game) -> Selection:
    """The one hand that exact cards make, or nothing if they are too few."""
    cards = exact_cards(token, game)
    if len(cards) < game.hole_count:
        return {}
    row, column = grid_of(game.hole_count).cell(cards)
    return {row: 1 << column}


@cache
def _macro_hands(name: str, grid: Grid) -> Selection:
    text = _MACROS[name][0]
    patterns = [read_pattern(word, grid.size) for word in text.lstrip("!").split()]
    if name.endswith("g"):  # Rundowns, from the ace down.
        patterns = [each for top in patterns for each in span(name, top, "-")]
    hands = select(patterns, name, grid)
    return difference(grid.everything, hands) if text.startswith("!") else hands
