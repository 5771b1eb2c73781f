"""The grammar of two-card ranges: separators, weights, and the later token winning."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from pokeq.cards import CARD_PATTERN, COMBOS, RANK_PATTERN
from pokeq.games import Game
from pokeq.ranges.holdem.tokens import CHART_ROW, combo_bits, select
from pokeq.ranges.universe import Weights, flags_of
from pokeq.ranges.weights import (
    TAG,
    Group,
    check_decimal_commas,
    empty_range,
    fraction,
    percentage,
    refusal,
    two_weights,
)
from pokeq.text import quoted

# A token as written, the part of it that names hands, and its weight.
Item = tuple[str, str, float]

TOKEN = rf"(?ai){TAG}|(?:{CARD_PATTERN} (?={CARD_PATTERN}(?!\w)))?[^\s,;()\[\]]++\(?|[^\s,;]"
_PAIR = rf"(?<![\w.])({RANK_PATTERN})\1"


def read(text: str, game: Game, order: str, notes: list[str]) -> Weights:
    """The weight of every combo. Warnings are added to `notes`."""
    text = close_up(text)
    check_decimal_commas(text)
    return resolve(_items(re.findall(TOKEN, text)), game, order, notes)


def close_up(text: str) -> str:
    """Take out the spaces that stand inside a token, as in `AKo : 0.5` and `A5s - A2s`."""
    text = text.replace(" - ", "-")
    if "- " in text:
        if match := re.search(rf"(?ai){_PAIR}- ({RANK_PATTERN})\2(?![\w+-])", text):
            raise refusal(match[0], "one ladder or two tokens; drop the space, or add a comma")
        text = re.sub(rf"(?ai){_PAIR}- ", r"\1\1-, ", text)
    for spaced in (" :", ": ", " @", "@ ", " -", "- ", " +", " %", " ("):
        text = text.replace(spaced, spaced.strip())
    return text


def _items(words: list[str]) -> Iterator[Item]:
    group = Group()
    fractions: dict[str, float] = {}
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
            if number not in fractions:
                fractions[number] = fraction(number, token)
            yield token, hands, fractions[number]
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


def resolve(items: Iterable[Item], game: Game, order: str, notes: list[str]) -> Weights:
    """Lay weighted tokens over each other, the later one winning."""
    combos = combo_bits(game.lowest_rank)
    others: dict[str, int] = {}
    has_open_chart_row = False
    layers = []
    for token, hands, weight in items:
        bits = combos.get(hands) or others.get(hands)
        if bits is None:
            if hands.endswith("+") and re.fullmatch(CHART_ROW, hands):
                if has_open_chart_row:
                    cause = "a second x+ token would cover rows that the text lists in part"
                    raise refusal(hands, f"{cause}; write this row alone, as {hands[:-1]}")
                has_open_chart_row = True
            bits = others[hands] = select(hands, game, order, notes)
        if not bits and weight and hands.lower() != "none" and "%" not in hands:
            where = "in the short deck (six to ace)" if game.lowest_rank else "of this form"
            raise refusal(token, f"there is no hand {where}")
        layers.append((token, bits, weight))
    if not layers:
        raise empty_range()
    _check_at_signs([layer for layer in layers if "@" in layer[0]])
    return _topmost(layers, notes)


def _check_at_signs(layers: list[tuple[str, int, float]]) -> None:
    """ProPokerTools keeps the higher of two `@` weights, so a lower one has two readings."""
    if sum(bits for _, bits, _ in layers).bit_count() == sum(b.bit_count() for _, b, _ in layers):
        return  # No carry in the sum: no two of them overlap.
    so_far = np.zeros(len(COMBOS))
    for token, bits, weight in layers:
        chosen = flags_of(bits, len(COMBOS))
        if so_far.max(where=chosen, initial=0) > weight:
            cause = "it lowers an earlier @ weight, which ProPokerTools would keep"
            raise refusal(token, f"{cause}; put the lower weight first, or write it as :{weight:g}")
        so_far[chosen] = weight


def _topmost(layers: list[tuple[str, int, float]], notes: list[str]) -> Weights:
    weights = [0.0] * len(COMBOS)
    unset = (1 << len(COMBOS)) - 1
    hidden = []
    for token, bits, weight in reversed(layers):
        fresh = bits & unset
        if bits and not fresh:
            hidden.append(token)
        unset ^= fresh
        while fresh:
            row = fresh.bit_length() - 1
            weights[row] = weight
            fresh ^= 1 << row
    if hidden:
        more = f" (and {len(hidden) - 1:,} more)" if len(hidden) > 1 else ""
        notes.append(f"{quoted(hidden[-1])}{more} has no effect: later tokens override all of it")
    return np.array(weights)
