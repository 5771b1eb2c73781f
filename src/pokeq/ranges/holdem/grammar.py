"""The grammar of two-card ranges: separators, weights, and the later token winning."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter

import numpy as np

from pokeq.cards import CARD_PATTERN, COMBOS, RANK_PATTERN
from pokeq.games import Game
from pokeq.ranges.holdem.tokens import CHART_ROW, combo_bits, lone_connector, select
from pokeq.ranges.refusals import (
    empty_range,
    lowered,
    overridden,
    refusal,
    two_readings,
    two_weights,
)
from pokeq.ranges.universe import Hands, Weights, flags_of, held
from pokeq.ranges.weights import TAG, Group, check_decimal_commas, fraction, percentage, weighted
from pokeq.text import quoted

# A token as written, the part of it that names hands, and its weight.
Item = tuple[str, str, float]

# By a token's hands and weight, its combos and its text, in the order in which they last stand.
_Layers = dict[tuple[str, float], tuple[int, str]]

_BATCH = 2**16
_EVERY_COMBO = (1 << len(COMBOS)) - 1

_TOKEN = rf"(?ai){TAG}|(?:{CARD_PATTERN} (?={CARD_PATTERN}(?!\w)))?[^\s,;()\[\]]++\(?|[^\s,;]"
_PAIR = rf"(?<![\w.])({RANK_PATTERN})\1"


def read(text: str, game: Game, order: str, doubts: list[str]) -> Hands:
    """The combos and their weights. A second reading is added to `doubts`."""
    words = split_tokens(text)
    # Where groups and @ signs are absent, a token means the same wherever it stands.
    if len(text) > _BATCH and not any(sign in text for sign in "()[]@"):
        words = _thinned(words)
    return resolve(_items(words), game, order, doubts)


def _thinned(words: Iterator[str]) -> Iterator[str]:
    """The tokens where they last stand in a batch."""
    while batch := dict.fromkeys(reversed(list(islice(words, _BATCH)))):
        yield from reversed(batch)


def split_tokens(text: str) -> Iterator[str]:
    """Cut text at its separators."""
    text = _close_up(text)
    check_decimal_commas(text)
    return map(itemgetter(0), re.finditer(_TOKEN, text))


def _close_up(text: str) -> str:
    """Take out the spaces that stand inside a token, as in `AKo : 0.5` and `A5s - A2s`."""
    text = text.replace(" - ", "-")
    if "- " in text:
        if match := re.search(rf"(?ai){_PAIR}- ({RANK_PATTERN})\2(?![\w+-])", text):
            raise refusal(match[0], "one ladder or two tokens; drop the space, or add a comma")
        text = re.sub(rf"(?ai){_PAIR}- ", r"\1\1-, ", text)
    for spaced in (" :", ": ", " @", "@ ", " -", "- ", " +", " %", " ("):
        text = text.replace(spaced, spaced.strip())
    return text


def _items(words: Iterable[str]) -> Iterator[Item]:
    group = Group()
    for token in words:
        if token[-1] in "()[]":
            _bracket(token, group)
            continue
        hands, sign, number = token.partition("@" if "@" in token else ":")
        if not sign:
            yield token, hands, group.weight
        elif group.opening or ":" in hands:
            raise two_weights(token)
        elif not hands:
            raise refusal(token, "a weight with no hand before it")
        elif sign == "@":
            yield token, hands, percentage(number, token)
        else:
            yield token, hands, fraction(number, token)
    group.finish()


def _bracket(token: str, group: Group) -> None:
    if token == ")":
        group.close(token, matches=group.opening.endswith("("))
    elif re.fullmatch(TAG, token):
        group.tag(token)
    elif re.fullmatch(r"[0-9.][0-9.eE+-]*%?\(", token):
        group.open(token, fraction(token[:-1], token))
    else:
        raise refusal(token, "brackets only give weights, as in 0.5(AA, KK) or [50]AA, KK[/50]")


def resolve(items: Iterable[Item], game: Game, order: str, doubts: list[str]) -> Hands:
    """Lay weighted tokens over each other, the later one winning."""
    known, at_weights = dict(combo_bits(game.lowest_rank)), np.zeros(len(COMBOS))
    layers: _Layers = {}
    open_chart_row = ""
    for token, hands, weight in items:
        if (bits := known.get(hands)) is None:
            bits = known[hands] = select(hands, game, order)
        if not bits and weight and hands.lower() != "none" and "%" not in hands:
            where = "in the short deck (six to ace)" if game.lowest_rank else "of this form"
            raise refusal(token, f"there is no hand {where}")
        if "+" in hands and re.fullmatch(CHART_ROW, hands):
            if open_chart_row:
                cause = f"beside {quoted(open_chart_row)} it covers rows that are listed in part"
                raise refusal(hands, f"{cause}; write this row alone, as {hands[:-1]}")
            open_chart_row = hands
        if "@" in token:
            _check_at_sign(token, bits, weight, at_weights)
        layers.pop((hands, weight), None)
        layers[hands, weight] = bits, token if token != hands else weighted(hands, weight)
    if not layers:
        raise empty_range()
    weights, by_weight = _topmost(layers)
    doubts += islice(_doubts(layers, by_weight, game, order), 1)
    return held(weights, game)


def _check_at_sign(token: str, bits: int, weight: float, earlier: Weights) -> None:
    rows = flags_of(bits, len(COMBOS))
    if earlier[rows].max(initial=0) > weight:
        raise lowered(token, weight)
    earlier[rows] = weight


def _topmost(layers: _Layers) -> tuple[Weights, dict[float, int]]:
    """Each combo's weight, and the combos of each weight."""
    weights, unset = [0.0] * len(COMBOS), _EVERY_COMBO
    by_weight: dict[float, int] = defaultdict(int)
    for (_, weight), (bits, _) in reversed(layers.items()):
        if fresh := bits & unset:
            unset ^= fresh
            by_weight[weight] |= fresh
        while fresh:
            row = fresh.bit_length() - 1
            weights[row] = weight
            fresh ^= 1 << row
    by_weight[0.0] |= unset
    return np.array(weights), by_weight


def _doubts(layers: _Layers, by_weight: dict[float, int], game: Game, order: str) -> Iterator[str]:
    """The tokens that would give other hands or weights if they were meant another way."""
    unset = _EVERY_COMBO
    for (hands, weight), (bits, token) in reversed(layers.items()):
        differing = ~by_weight.get(weight, 0)
        if bits and bits & differing == bits:
            later = next(text for others, text in reversed(layers.values()) if others & bits)
            yield overridden(token, weight, later)
        if hands[-1] == "+" and (start := lone_connector(hands)):
            ladder = f"{start}-AK{start.suits}"
            if select(ladder, game, order) & unset & differing:
                yield two_readings(hands, (str(start), "that alone"), (ladder, "the connectors"))
        unset &= ~bits
