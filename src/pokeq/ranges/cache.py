"""Range text that was read lately. Programs pass the same few texts again and again."""

from typing import NamedTuple

from pokeq.games import Game
from pokeq.ranges.universe import Masks, Weights

MOST_ENTRIES = 256
MOST_BYTES = 64 * 2**20


class Reading(NamedTuple):
    """What range text came to: its hands, their weights, and the warnings that it earns."""

    masks: Masks
    weights: Weights
    notes: tuple[str, ...]


readings: dict[tuple[str, str, str], Reading] = {}


def recall(text: str, game: Game, order: str) -> Reading | None:
    """The reading of this text, if it is still kept."""
    return readings.get((text, game.name, order))


def keep(text: str, game: Game, order: str, reading: Reading) -> None:
    """Keep a reading. A full cache starts afresh, which needs no lock as an order of use would."""
    kept = readings.copy()
    size = sum(len(key[0]) + 2 * each.masks.nbytes for key, each in kept.items())
    if len(kept) >= MOST_ENTRIES or size + len(text) + 2 * reading.masks.nbytes > MOST_BYTES:
        readings.clear()
    readings[text, game.name, order] = reading
