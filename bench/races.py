"""Run a row beside its peers, and check that they agree."""

import ctypes
from collections.abc import Callable
from functools import partial
from math import hypot
from typing import NamedTuple

import eval7
import numpy as np
import pkrbot
import pokerfast.equity
from peers import PEERS, STANDARD_ERROR, Answer, ours
from rows import OMPEVAL, SPOT_ROWS, Row
from timing import Timing, alternate

import pokeq

# eval7 answers in single precision.
TOLERANCE = {"eval7": 1e-6}


class Race(NamedTuple):
    """Seconds for pokeq and for each peer; the target is about the first peer."""

    row: str
    target: float
    seconds: float
    peers: dict[str, float]

    @property
    def peer(self) -> str:
        return next(iter(self.peers))

    @property
    def ratio(self) -> float:
        return self.peers[self.peer] / self.seconds


def _race_spot(row: Row, rounds: int) -> Race:
    own, *others = alternate([ours(row), *(PEERS[peer](row) for peer in row.peers)], rounds)
    for peer, other in zip(row.peers, others, strict=True):
        _check_agreement(row, peer, own.answer, other.answer)
    times = dict(zip(row.peers, map(_time_to_precision, others), strict=True))
    return Race(row.name, row.target, _time_to_precision(own), times)


def _check_agreement(row: Row, peer: str, own: Answer, other: Answer) -> None:
    allowed = TOLERANCE.get(peer, 1e-9) + 5 * hypot(own.stderr, other.stderr)
    if not abs(own.equity - other.equity) <= allowed:
        raise SystemExit(f"{row.name}: pokeq says {own.equity}, but {peer} says {other.equity}")


def _time_to_precision(timing: Timing) -> float:
    stderr = timing.answer.stderr
    return timing.seconds * (stderr / STANDARD_ERROR) ** 2 if stderr else timing.seconds


def random_rows(count: int, width: int) -> np.ndarray:
    deck = np.tile(np.arange(52, dtype=np.uint8), (count, 1))
    return np.random.default_rng(0).permuted(deck, axis=1)[:, :width].copy()


def _check_same_order(name: str, own: np.ndarray, other: np.ndarray) -> None:
    places = [np.unique(ranks, return_inverse=True)[1] for ranks in (own, other)]
    if not np.array_equal(*places):
        raise SystemExit(f"pokeq and {name} put the same hands in different orders")


def _race_arrays(rounds: int) -> Race:
    # OMPEval numbers the suits differently, which changes no rank.
    cards = random_rows(1_000_000, 7)
    library, raw, ranks = pokerfast.equity._load(), cards.tobytes(), np.empty(len(cards), np.uint16)
    out = ranks.ctypes.data_as(ctypes.POINTER(ctypes.c_uint16))
    own, other = alternate(
        [
            lambda: pokeq.evaluate_many(cards, threads=1),
            lambda: library.pf_evaluate(raw, len(cards), 7, out),
        ],
        rounds,
    )
    _check_same_order(OMPEVAL, own.answer, ranks)
    return Race("evaluate-array", 2.5, own.seconds, {OMPEVAL: other.seconds})


def _race_one_hand(rounds: int) -> Race:
    ids = random_rows(1000, 7).tolist()
    names = [pokeq.format_cards(hand).split() for hand in ids]

    def each_hand(evaluate: Callable[[list], int], hands: list[list]) -> list[int]:
        return [evaluate(hand) for hand in hands]

    peers = {"pkrbot": pkrbot, "eval7": eval7}
    calls = [partial(each_hand, pokeq.evaluate, ids)] + [
        partial(each_hand, peer.evaluate, [list(map(peer.Card, hand)) for hand in names])
        for peer in peers.values()
    ]
    own, *others = alternate(calls, rounds)
    times = {}
    for name, other in zip(peers, others, strict=True):
        _check_same_order(name, own.answer, other.answer)
        times[name] = other.seconds / len(ids)
    return Race("evaluate-one", 1.5, own.seconds / len(ids), times)


RACES: dict[str, Callable[[int], Race]] = {
    **{row.name: partial(_race_spot, row) for row in SPOT_ROWS},
    "evaluate-array": _race_arrays,
    "evaluate-one": _race_one_hand,
}
