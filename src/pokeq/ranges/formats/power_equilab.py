"""Power-Equilab: `{100:22+,A2s+,24:A4o}`, where a percentage holds until the next one."""

import re
from collections.abc import Iterable, Iterator

from pokeq.cards import RANK_PATTERN
from pokeq.games import Game
from pokeq.ranges.doubts import POWER_EQUILAB_WEIGHT, fractions
from pokeq.ranges.holdem.grammar import Item, resolve, split_tokens
from pokeq.ranges.refusals import refusal, two_weights
from pokeq.ranges.universe import Hands
from pokeq.ranges.weights import NUMBER, percentage

_PREFIX = rf"{NUMBER} ?: ?"
_HAND_START = rf"{RANK_PATTERN}(?:{RANK_PATTERN}|[cdhsx])"
_ONLY_A_NUMBER = rf"{NUMBER} ?%?(?![^\s,;}}])"


def read(text: str, game: Game, order: str, doubts: list[str]) -> Hands | None:
    """Read text that opens with `N:hand` and can't be a pair with a weight, as `99:33` can."""
    start = rf"(?ai)\{{?\s*+{_PREFIX}(?!{NUMBER} ?%|[0-9]*+\.){_HAND_START}"
    if game.hole_count != 2 or ":" not in text or not re.match(start, text):
        return None
    if text.startswith("{") and text.endswith("}"):
        text = text[1:-1]
    elif not re.search(rf"(?<![^\s,;]){_PREFIX}(?! |{_ONLY_A_NUMBER})", text):
        return None
    doubts += fractions(text, POWER_EQUILAB_WEIGHT, "{}:", "each hand as in AA:{}%")
    return resolve(_items(split_tokens(text)), game, order, doubts)


def _items(words: Iterable[str]) -> Iterator[Item]:
    weight = 1.0
    for token in words:
        number, colon, hands = token.rpartition(":")
        if colon:
            if not re.fullmatch(NUMBER, number):
                raise two_weights(token)
            weight = percentage(number, token)
        if not hands:
            raise refusal(token, "a weight with no hand after it")
        yield token, hands, weight
