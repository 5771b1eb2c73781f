"""The grammar of Omaha ranges: items, `:` and `!`, parentheses and weights."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, islice

from pokeq.cards import CARD_PATTERN, RANK_PATTERN
from pokeq.errors import LimitError, RangeError
from pokeq.games import Game
from pokeq.ranges.grid import Selection, difference, intersection, union
from pokeq.ranges.omaha.breadth import MOST_BROAD_TERMS, broad_terms
from pokeq.ranges.omaha.overlay import Layer, overlaid
from pokeq.ranges.omaha.syntax import ITEM_END, TERM, WEIGHT
from pokeq.ranges.omaha.terms import Terms
from pokeq.ranges.refusals import empty_range, refusal, two_readings, two_weights
from pokeq.ranges.universe import Hands
from pokeq.ranges.weights import (
    TAG,
    Group,
    check_decimal_commas,
    fraction,
    percentage,
    tag_weight,
    weighted,
)
from pokeq.text import quoted

# Hands and their weight, None where the text gives none. Later layers cover earlier ones.
Layers = list[tuple[Selection, float | None]]

_LOOK_AHEAD = 32

_SPACED_SIGN = re.compile(r" (?=[-+:!@$%(),;\n])|(?<=[-+:!@()]) ")
_SEPARATORS = re.compile(r"[,;\n ]*+")
_REST_OF_ITEM = re.compile(r"[^,;\n]*+")
_TAG = re.compile(TAG)
_RANK_LIST = re.compile(r"\[(?:10|[2-9])(?:,(?:10|[2-9]))?\]")
_DIGIT_RANKS = re.compile(r"(?:10|[2-9])++")
_ROUND_PERCENTAGE = re.compile(r"[2-9]?5|10|33|66|67")
_PLAIN_GROUP = re.compile(rf"(?ai)\(({RANK_PATTERN}++)\)")


def read(text: str, game: Game, order: str, doubts: list[str]) -> Hands:
    """The hands and their weights. A second reading is added to `doubts`."""
    text = _SPACED_SIGN.sub("", text) if " " in text else text
    check_decimal_commas(text)
    _check_listed_cards(text, game.hole_count)
    terms = Terms(game, order, doubts)
    _check_breadth(text, terms)
    hands = overlaid(lambda: _flattened(_Parser(text, terms).items()), game, doubts)
    terms.finish()
    return hands


def _check_listed_cards(text: str, size: int) -> None:
    """Refuse a row such as `Ah,Kh,Qd,Jd`: commas part items, but it looks like one hand."""
    cards = rf"{CARD_PATTERN}(?:, ?{CARD_PATTERN}){{{size - 1}}}"
    if row := re.search(rf"(?ai)[;\n\]][, ]*+({cards})(?:[@:\[]|,*+[;\n])", f"\n{text}\n"):
        hand = re.sub("[, ]", "", row[1])
        mend = f"write {hand} for one hand or ({row[1]}) for hands with any of them"
        raise refusal(row[1], f"this has two readings; {mend}")


def _check_breadth(text: str, terms: Terms) -> None:
    most = MOST_BROAD_TERMS[terms.grid.size]
    if term := next(islice(broad_terms(text, terms.grid.size), most, None), ""):
        # A long text that is no range at all should be told so.
        terms.select(term.strip("()") if _PLAIN_GROUP.fullmatch(term) else term)
        raise LimitError(
            f"by {quoted(term)} the range has over {most:,} broad patterns: "
            "list hands or whole classes instead, or join smaller ranges with |"
        )


def _flattened(items: Iterator[tuple[str, Layers]]) -> Iterator[Layer]:
    for item, hands, weight in _without_repeats(items):
        yield item, hands, 1.0 if weight is None else weight


def _without_repeats(
    items: Iterator[tuple[str, Layers]],
) -> Iterator[tuple[str, Selection, float | None]]:
    """Each layer with its item, leaving out an item that soon comes again."""
    waiting: dict[str, Layers] = {}
    for item, layers in chain(items, [("", [])]):
        waiting.pop(item, None)
        waiting[item] = layers
        if len(waiting) == _LOOK_AHEAD or not item:
            for kept, own in waiting.items():
                yield from ((kept, *layer) for layer in own)
            waiting.clear()


class _Parser:
    """Recursive descent over text without optional spaces. Depth was checked beforehand."""

    def __init__(self, text: str, terms: Terms) -> None:
        self.text, self.terms = text, terms
        self.at = 0
        self.item_start = 0
        closings = (tag for tag in _TAG.finditer(text) if "/" in tag[0])
        self.last_closing = {tag_weight(tag[0]): tag.start() for tag in closings}

    def items(self, *, nested: bool = False) -> Iterator[tuple[str, Layers]]:
        """Each item's text and layers, up to the end of the text or of the parenthesis."""
        group, first = Group(), True
        while self._skip(_SEPARATORS) < len(self.text) and not self._sees(")"):
            if tag := self._take_tag():
                group.tag(tag)
                continue
            start = self.at
            self.item_start = self.item_start if nested else start
            layers = self._item(first=first)
            item, first = self.text[start : self.at], False
            if group.opening:
                item, layers = weighted(item, group.weight), _weighted(layers, group.weight, item)
            yield item, layers
        group.finish()
        if nested != self._sees(")"):
            raise self._error("the parentheses do not match")
        if first:
            raise self._error("the parentheses are empty") if nested else empty_range()

    def _item(self, *, first: bool) -> Layers:
        start = self.at
        if not self._sees("!"):
            layers = self._term()
        elif first:
            layers = [(self.terms.grid.everything, None)]
        else:
            item = quoted(self._rest_of_item(start))
            raise RangeError(f"{item}: this adds nearly every hand; to take some out write AA!AAA")
        hands_end = self.at
        while (weight := self._take_weight(start)) is None and self._sees((":", "!", "$")):
            layers, hands_end = self._narrowed(layers), self.at
        self.terms.note_item(self.text[start:hands_end].strip(), any(hands for hands, _ in layers))
        if not ITEM_END.match(self.text, self.at):
            if weight is not None and WEIGHT.match(self.text, self.at):
                raise two_weights(self._rest_of_item(start))
            raise self._error("parts of an item are joined by : or !, and a weight comes last")
        return layers if weight is None else _weighted(layers, weight, self.text[start : self.at])

    def _narrowed(self, layers: Layers) -> Layers:
        """Apply one `:term`, `!term` or macro."""
        sign = self.text[self.at]
        self.at += sign != "$"
        other = self._term()
        if _has_weights(other):
            if sign == "!" or _has_weights(layers):
                raise self._error("only one side of : can have weights, and no side after !")
            layers, other = other, layers
        narrow = difference if sign == "!" else intersection
        return [(narrow(hands, other[0][0]), weight) for hands, weight in layers]

    def _term(self) -> Layers:
        match = TERM.match(self.text, self.at)
        if match and not self._is_grouping(match[0]):
            self.at = match.end()
            return [(self.terms.select(match[0].strip()), None)]
        if not self._sees("("):
            raise self._error("a pattern such as AA or AxKx is missing, or a bracket is not closed")
        self.at += 1
        runs = groupby(_without_repeats(self.items(nested=True)), lambda layer: layer[2])
        layers = [(union(hands for _, hands, _ in run), weight) for weight, run in runs]
        self.at += 1
        return layers

    def _is_grouping(self, token: str) -> bool:
        """`(AK)` is grouping, though it starts as `(AK)(QJ)` does."""
        match = _PLAIN_GROUP.fullmatch(token)
        return match is not None and len(match[1].replace("10", "T")) != self.terms.grid.size

    def _take_weight(self, start: int) -> float | None:
        match = WEIGHT.match(self.text, self.at)
        if not match:
            return None
        item, number = self.text[start : match.end()], match[2]
        if number and number.endswith("%"):
            mend = f"write @{number[:-1]} for the weight or :({number}) for the top hands"
            raise refusal(item, f"this has two readings; {mend}")
        if number and _DIGIT_RANKS.fullmatch(number):
            if _ROUND_PERCENTAGE.fullmatch(number):
                head = item.removesuffix(f":{number}")
                readings = (f"{head}@{number}", "a weight"), (f"{head}:({number})", "the ranks")
                self.terms.doubts.append(two_readings(item, *readings))
            return None
        self.at = match.end()
        if number and float(number) > 2:
            raise refusal(item, f"the weight is above 1; for a percentage write @{number}")
        return fraction(number, item) if number else percentage(match[1], item)

    def _take_tag(self) -> str:
        """`[5]` opens a weight group if `[/5]` follows, and is a rank otherwise."""
        match = _TAG.match(self.text, self.at)
        if not match:
            return ""
        if _RANK_LIST.fullmatch(match[0]) and (
            self.last_closing.get(tag_weight(match[0]), 0) <= self.at
        ):
            return ""
        self.at = match.end()
        return match[0]

    def _sees(self, signs: str | tuple[str, ...]) -> bool:
        return self.text.startswith(signs, self.at)

    def _skip(self, pattern: re.Pattern[str]) -> int:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return self.at

    def _rest_of_item(self, start: int) -> str:
        return self.text[start : self._skip(_REST_OF_ITEM)]

    def _error(self, cause: str) -> RangeError:
        return refusal(self._rest_of_item(self.item_start), cause)


def _has_weights(layers: Layers) -> bool:
    return any(weight is not None for _, weight in layers)


def _weighted(layers: Layers, weight: float, item: str) -> Layers:
    if _has_weights(layers):
        raise two_weights(item)
    return [(layers[0][0], weight)]
