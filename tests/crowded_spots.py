"""Spots whose ranges nearly always collide, yet have an exact answer. No two seats are alike."""

from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
from random_spots import Case

from pokeq import Range, Spot
from pokeq._core.sampling.dealer import Dealer
from pokeq.cards import CARD_NAMES
from pokeq.engine.counting import seating_of
from pokeq.spot import record_of


def _over(cards, game, sizes, powers):
    """Ranges of these sizes, drawn from few cards, with weights up to `powers` of ten apart."""
    rng = np.random.default_rng(len(sizes))
    hands = ["".join(hand) for hand in combinations(cards, int(game[-1]))]
    return [
        Range(
            ",".join(
                f"{hand}:{10 ** -rng.uniform(0, powers):.3g}"
                for hand in rng.choice(hands, size, replace=False)
            ),
            game=game,
        )
        for size in sizes
    ]


_HIGH = CARD_NAMES[::-1]
_SPOTS = {
    "holdem": lambda: Spot.parse(
        "QQ+,AK vs QQ+,AKs vs KK+,AK vs QQ+,AK:0.3 vs QQ+,AKo vs QQ+:0.5,AQs on Js8d3c"
    ),
    "holdem, every kind of seat": lambda: Spot.parse(
        "AA,KK,77:0.003 vs AA,KK,JJ:0.006 vs AA,KK,98s:0.001 vs Th? vs 6c5c on AsKs7d4h"
    ),
    "giving way": lambda: Spot.parse(
        "AA,KK,77:1e-9 vs AA,KK,JJ:1e-9 vs AA,KK,32:1e-9 vs random on AsKs7d2h"
    ),
    "shortdeck-triton": lambda: Spot.parse(
        "shortdeck-triton: KK+,AK vs QQ+,AKs vs KK+,AQ vs QQ+,KQs vs AA,AK,KQ:0.2 on Th9h6c"
    ),
    # These ranges are longer than a window.
    "plo4": lambda: Spot(
        _over(_HIGH[:15], "plo4", [500, 700, 900], 0), board="Ts9s4h4c2h", game="plo4"
    ),
    "plo4, weighted": lambda: Spot(
        _over(_HIGH[:18], "plo4", [8, 16, 30, 200], 3), board="9s8s4h2h", game="plo4"
    ),
    "plo5": lambda: Spot(
        [*_over(_HIGH[:18], "plo5", [200, 400, 1500], 1), "7c6c5d5h3d"],
        board="9s8s4h2h2c",
        game="plo5",
    ),
    "wide and peaked": lambda: Spot(
        [
            Range("20%:1e-7, AsAh", game="plo4"),
            Range("30%:3e-7, AsK, AhQQ:0.5", game="plo4"),
        ],
        board="Ks7h2h9c3d",
        game="plo4",
    ),
}
CROWDED = list(_SPOTS)


@cache
def crowded_spot(name):
    spot = _SPOTS[name]()
    assert Dealer(seating_of(record_of(spot))).is_crowded
    return spot


def hidden_deals_spot():
    """Much of the fourth seat's equity lies in deals that no seat's likeliest hands lead to."""
    return Spot.parse((Path(__file__).parent / "cases/crowded-spot.txt").read_text())


def uneven_case(rng):
    """Up to nine ranges over barely enough cards, some with a wide fringe of very light hands."""
    game, size, seats, hands_a_seat, fringe = rng.choice(
        [
            ("holdem", 2, rng.randint(4, 6), [6, 11, 16], 0),
            ("holdem", 2, rng.randint(7, 9), [8, 12], 0),
            ("holdem", 2, rng.randint(3, 4), [6, 11, 16], 40),
            ("plo4", 4, rng.randint(3, 4), [30, 100], 0),
        ]
    )
    deck = rng.sample(range(52), 52)
    board, rest = deck[: rng.choice([3, 4, 5, 5])], deck[5:]
    contested = list(combinations(rest[: size * seats + rng.randint(0, 3)], size))
    ranges = []
    for count in rng.choices(hands_a_seat, k=seats):
        powers, light = rng.choice([0, 1, 3, 3, 6]), 10 ** -rng.uniform(4, 7)
        weights = dict.fromkeys(rng.sample(list(combinations(rest, 2)), fringe), light)
        for hand in rng.sample(contested, min(count, len(contested))):
            weights[hand] = 10 ** -rng.uniform(0, powers)
        ranges.append(list(weights.items()))
    return Case(game, ranges, tuple(board), ())
