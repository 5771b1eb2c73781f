"""Spots whose answers came from OMPEval or from brute force."""

from math import comb

import numpy as np
import oracle
import pytest
from random_spots import close, estimate_of
from stored_cases import stored_cases

import pokeq

CASES = stored_cases("spots") + stored_cases("games")


def counted_deals(spot):
    """Every way to seat the ranges, times the ways to deal what is left."""
    rules = oracle.RULES[spot.game]
    known = [player for player in spot.players if isinstance(player, tuple)]
    ranges = [player for player in spot.players if not isinstance(player, tuple)]
    seen = [*spot.board, *spot.dead, *(card for cards in known for card in cards)]
    taken = np.array([sum(1 << card for card in seen)])
    for each in ranges:
        masks = (1 << each.combos.astype(np.int64)).sum(axis=1)
        taken = (taken[:, None] | masks)[taken[:, None] & masks == 0]
    deals, left = (
        len(taken),
        52 - 4 * rules.lowest_rank - len(seen) - rules.hole_count * len(ranges),
    )
    for missing in [*(rules.hole_count - len(cards) for cards in known), 5 - len(spot.board)]:
        deals, left = deals * comb(left, missing), left - missing
    return deals


@pytest.mark.parametrize("number", range(len(CASES)))
def test_reference_spot(number, instruction_path):
    case = CASES[number]
    spot = pokeq.Spot(case["players"], board=case["board"], dead=case["dead"], game=case["game"])
    result = pokeq.equity(spot, method="exact")
    assert result.exact
    assert [result.equity, result.win, result.tie] == close(
        [case["equity"], case["win"], case["tie"]]
    )
    assert result.deals == (case["deals"] if "deals" in case else counted_deals(spot))
    if "low_equity" in case:
        assert estimate_of(spot, method="exact").low_equity == close(case["low_equity"])
    if "categories" in case:
        assert pokeq.hand_chances(spot, method="exact").chances[:, :9] == close(case["categories"])


def test_whole_counts_come_out_whole():
    aces = pokeq.equity("AhAd vs KcKs")
    assert (aces.win[0], aces.tie[0]) == (1_388_072 / 1_712_304, 6_538 / 1_712_304)
    assert pokeq.equity("AhKh vs QsQd on Qh7h2c").equity[0] == 253 / 990
