"""MonkerSolver's `.rng`: a hand on one line, then `weight;ev` on the next."""

import re

from pokeq.games import Game
from pokeq.ranges.formats.listing import EV, lay_out
from pokeq.ranges.refusals import refusal
from pokeq.ranges.universe import Hands
from pokeq.ranges.weights import WEIGHT_SHAPE


def read(text: str, game: Game, order: str, doubts: list[str]) -> Hands | None:
    """Read text whose second line is a weight and a semicolon."""
    if ";" not in text or not re.match(
        rf"[\w()]++ ?\n\s*+(?:{WEIGHT_SHAPE}|[01],[0-9]++) ?;", text
    ):
        return None
    lines = [line for line in map(str.strip, text.replace(",", ".").split("\n")) if line]
    hands, numbers = lines[::2], []
    figures = re.compile(rf"([^ ;]++) ?; ?{EV}")
    for hand, line in zip(hands, [*lines[1::2], ""], strict=False):
        match = figures.fullmatch(line)
        if not match:
            raise refusal(hand, "in a Monker .rng a line such as 0.5;120.0 must follow each hand")
        numbers.append(match[1])
    return lay_out(hands, numbers, game, order, doubts, bare_is_rainbow=True)
