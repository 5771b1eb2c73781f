"""The oracle itself, against the reference cases that are small enough for it."""

import random
import re
from itertools import combinations

import oracle
import pytest
from stored_cases import stored_cases


def ids(text):
    cards = re.findall("..", text)
    return tuple("23456789TJQKA".index(rank) * 4 + "cdhs".index(suit) for rank, suit in cards)


def small_cases(game):
    """The cases of known hands after the flop. In short deck, one hole card may be dealt."""
    for case in stored_cases("spots"):
        rules, hands = oracle.RULES[case["game"]], case["players"]
        cards = "".join(hands)
        if (
            rules == oracle.RULES[game]
            and case["board"]
            and re.fullmatch("([2-9TJQKA][cdhs])+", cards)
            and len(cards) // 2 >= rules.hole_count * len(hands) - (rules.lowest_rank > 0)
        ):
            yield case


@pytest.mark.parametrize(
    "game", ["holdem", "shortdeck-triton", "shortdeck-classic", "plo4", "plo5"]
)
def test_oracle_matches_the_reference_cases(game):
    cases = list(small_cases(game))[:6]
    assert cases
    for case in cases:
        seats = [ids(hand) for hand in case["players"]]
        found = oracle.solve(game, seats, ids(case["board"]), ids(case["dead"]))
        for figure in ("equity", "win", "tie"):
            assert getattr(found, figure) == pytest.approx(case[figure], abs=1e-12)
        for seat, row in enumerate(case.get("categories", ())):
            assert found.categories[seat] == pytest.approx(row, abs=1e-12)


def test_oracle_weighs_ranges_and_removes_cards():
    villain = [(ids("QsQd"), 0.5), (ids("AhAd"), 1.0), (ids("7s2s"), 1.0)]
    found = oracle.solve("holdem", [ids("AhKh"), villain], ids("Qh7h2c3d"))
    assert found.deals == 2 * 44
    assert found.hands[1][tuple(sorted(ids("QsQd")))] == pytest.approx((1 / 3, 37 / 44))
    assert sum(chance for chance, _ in found.next_cards.values()) == pytest.approx(1)


@pytest.mark.parametrize("game", ["plo4", "plo6"])
def test_omaha_hands_are_the_best_of_every_two_and_three(game):
    rng, size = random.Random(game), oracle.RULES[game].hole_count
    for _ in range(300):
        deck = [card for card in range(52) if card % 4 < 2 or rng.random() < 0.3]
        cards = rng.sample(deck, size + rng.randint(3, 5))
        hole, board = tuple(cards[:size]), tuple(cards[size:])
        fives = [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
        assert oracle.best(hole, board, game) == max(oracle.score5(five, game) for five in fives)
