"""Dealing crowded tables, against exact answers and against plain redrawing."""

import random
from itertools import product
from math import log, prod

import numpy as np
import pytest
from crowded_spots import CROWDED, crowded_spot, hidden_deals_spot, uneven_case

import pokeq
from pokeq import Range, Spot
from pokeq._core.sampling.dealer import Dealer
from pokeq.engine.counting import cheapest_engine, seating_of
from pokeq.engine.planner import SECOND
from pokeq.ranges import hands_of
from pokeq.spot import record_of

# Seeds are fixed, but a new stream should pass too.
SIGMAS = 5


def assert_within_error(sampled, exact, stderr):
    assert np.all(np.abs(np.subtract(sampled, exact)) <= SIGMAS * np.asarray(stderr) + 1e-12)


@pytest.mark.parametrize("name", CROWDED)
def test_every_seat_gets_its_exact_equity(name, crowded_dealing):
    spot = crowded_spot(name)
    result = pokeq.equity(spot, method="sample", margin=0.003, seed=1)
    assert_within_error(result.equity, pokeq.equity(spot, method="exact").equity, result.stderr)


@pytest.mark.parametrize("name", ["holdem, every kind of seat", "plo4, weighted"])
def test_figures_by_category_card_and_hand(name, crowded_dealing):
    spot, options = crowded_spot(name), {"samples": 100_000, "seed": 2}
    chances = pokeq.hand_chances(spot, **options)
    exact = pokeq.hand_chances(spot, method="exact")
    assert_within_error(chances.chances, exact.chances, chances.stderr)

    cards, exact = pokeq.next_cards(spot, **options), pokeq.next_cards(spot, method="exact")
    often = exact.probability > 0.002
    assert_within_error(cards.equity[often], exact.equity[often], cards.stderr[often])
    assert_within_error(cards.probability, exact.probability, 0.001)

    hands = pokeq.combo_equity(spot, 1, **options)
    exact = pokeq.combo_equity(spot, 1, method="exact")
    # A sample also lists the hands that no deal holds.
    dealt = (hands.combos[:, None] == exact.combos).all(axis=2).any(axis=1)
    assert not hands.probability[~dealt].any()
    assert_within_error(hands.probability[dealt], exact.probability, 0.002)
    often = exact.probability > 0.002
    assert_within_error(hands.equity[dealt][often], exact.equity[often], hands.stderr[dealt][often])


def test_deals_that_no_likely_hand_leads_to_are_drawn_as_often_as_they_come():
    spot = hidden_deals_spot()
    exact = np.array(pokeq.equity(spot, method="exact").equity)
    assert exact[3] == pytest.approx(0.1089, abs=5e-5)
    results = [pokeq.equity(spot, method="sample", margin=0.02, seed=seed) for seed in range(300)]
    covered = np.mean([abs(each.equity - exact) <= each.margin for each in results], axis=0)
    assert covered.min() >= 0.91


def test_uneven_tables_get_their_exact_equities():
    rng, checked = random.Random(0), 0
    while checked < 25:
        try:
            spot = uneven_case(rng).spot()
        except pokeq.SpotError:
            continue
        if cheapest_engine(seating_of(record_of(spot)))[1] < 0.03 * SECOND:
            checked += 1
            exact = pokeq.equity(spot, method="exact").equity
            result = pokeq.equity(spot, method="sample", margin=0.01, seed=checked)
            assert_within_error(result.equity, exact, result.stderr)


@pytest.mark.parametrize(
    "text", ["QQ+:0.3, AK vs JJ+", "AA, KK, 77:1e-9 vs AA, KK, JJ:1e-9 vs AA, KK dead AsKs"]
)
def test_the_weight_of_all_deals_is_their_sum(text, crowded_dealing):
    seating = seating_of(record_of(Spot.parse(text)))
    seats = [
        zip(seating.masks(seat).tolist(), seating.weights(seat).tolist(), strict=True)
        for seat in seating.varying_seats
    ]
    total = sum(
        prod(weight for _, weight in deal)
        for deal in product(*seats)
        if sum(mask for mask, _ in deal).bit_count() == 2 * len(deal)
    )
    assert Dealer(seating).log_weight(1, 50_000) == pytest.approx(log(total), abs=0.03)


def test_wide_ranges_hold_each_card_as_often_as_when_whole_deals_are_redrawn():
    ranges = [Range(f"{width}%", game="plo4") for width in (8, 10, 15, 20, 25)]
    rng, tries, seat = np.random.default_rng(3), 3_000_000, 4
    taken = held = np.zeros(tries, np.uint64)
    for at, hands in enumerate(ranges):
        drawn = rng.choice(hands_of(hands).masks, len(taken))
        fits = drawn & taken == 0
        taken, held = (taken | drawn)[fits], (drawn if at == seat else held)[fits]
    redrawn = np.array([np.mean(held >> np.uint64(card) & np.uint64(1)) for card in range(52)])

    result = pokeq.combo_equity(Spot(ranges, game="plo4"), seat, samples=200_000, seed=3)
    dealt = np.bincount(result.combos.ravel(), np.repeat(result.probability, 4), 52)
    assert_within_error(dealt, redrawn, np.sqrt(redrawn * (1 / len(held) + 1 / 20_000)))


def test_a_seed_replays_at_every_thread_count(crowded_dealing):
    spot = crowded_spot("plo4, weighted")
    first = pokeq.equity(spot, method="sample", time_limit=0.01)
    for threads in (1, 3):
        again = pokeq.equity(spot, seed=first.seed, samples=first.deals, threads=threads)
        assert (again.equity, again.margin) == (first.equity, first.margin)
