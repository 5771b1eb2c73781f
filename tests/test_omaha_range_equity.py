"""Omaha range text, seated in a spot, against the naive oracle."""

import random
from itertools import combinations

import oracle
import pytest

from pokeq import equity


def ranks(hand):
    return "".join("23456789TJQKA"[card // 4] for card in hand)


def suit_counts(hand):
    return sorted((sum(card % 4 == suit for card in hand) for suit in range(4)), reverse=True)


# Range text, and the weight that it gives a hand, worked out without pokeq.
RANGES = {
    "AAxx": lambda hand: ranks(hand).count("A") > 1,
    "KK@25, KKQ": lambda hand: (ranks(hand).count("K") > 1) * (1 if "Q" in ranks(hand) else 0.25),
    "JT$ds:0.5": lambda hand: ({"J", "T"} <= set(ranks(hand)) and suit_counts(hand)[1] == 2) / 2,
    "Q9!RR": lambda hand: {"Q", "9"} <= set(ranks(hand)) and len(set(ranks(hand))) == len(hand),
}


@pytest.mark.parametrize(
    ("game", "size", "seats", "board_size", "live_count"),
    [
        ("plo4", 4, ["hand", "AAxx"], 3, 12),
        ("plo4", 4, ["KK@25, KKQ", "hand", "Q9!RR"], 5, 14),
        ("plo4", 4, ["JT$ds:0.5", "KK@25, KKQ"], 4, 13),
        ("plo5", 5, ["JT$ds:0.5", "hand"], 4, 14),
        ("plo5", 5, ["KK@25, KKQ", "Q9!RR"], 5, 14),
    ],
)
def test_exact_and_sampled_equity(game, size, seats, board_size, live_count):
    rng = random.Random(f"{game}{seats}")
    needed = [51, 50, 47, 46, 45, 43, 39, 38, 35, 34, 31]  # As Ah Ks Kh Kd Qs Js Jh Ts Th 9s
    deck = rng.sample([card for card in range(52) if card not in needed], 52 - len(needed))
    live = needed + [deck.pop() for _ in range(live_count - len(needed))]
    board = [deck.pop() for _ in range(board_size)]
    players = [tuple(deck.pop() for _ in range(size)) if seat == "hand" else seat for seat in seats]
    listed = [
        [(hand, float(RANGES[player](hand))) for hand in combinations(sorted(live), size)]
        if isinstance(player, str)
        else player
        for player in players
    ]
    expected = oracle.solve(game, listed, board, deck)
    exact = equity(players, board=board, dead=deck, game=game, method="exact")
    assert exact.deals == expected.deals
    for figure in ("equity", "win", "tie"):
        assert getattr(exact, figure) == pytest.approx(getattr(expected, figure), abs=1e-9)
    sample = equity(players, board=board, dead=deck, game=game, samples=100_000, seed=1)
    assert sample.equity[0] == pytest.approx(expected.equity[0], abs=5 * sample.stderr[0] + 1e-9)
