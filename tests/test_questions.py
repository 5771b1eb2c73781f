"""Hand chances, next cards, equity by hand and pot odds, against the oracle and known counts."""

import inspect
import random
from decimal import Decimal

import numpy as np
import oracle
import pytest
from random_spots import GAMES, estimate_of
from stored_cases import stored_cases

import pokeq
from pokeq import Category, Range, Spot, SpotError, parse_cards
from pokeq.engine import Ask

DRAW_AGAINST_SET = "AhKh vs QsQd on Qh7h2c3d"


def random_spot(rng, game, board_size):
    """A spot with a weighted range in the first seat, and the oracle's answer to it."""
    hole_count = oracle.RULES[game].hole_count
    deck = rng.sample(oracle.deck(game), 26 + hole_count)
    dead = [card for card in oracle.deck(game) if card not in deck]
    board = [deck.pop() for _ in range(board_size)]
    known = tuple(deck.pop() for _ in range(hole_count - (board_size > 3 and rng.random() < 0.5)))

    def weighted_hands():
        # One hand may hold a board card, which card removal must take out.
        pools = [deck + board, deck, deck]
        hands = sorted({tuple(sorted(rng.sample(pool, hole_count))) for pool in pools})
        return [(hand, rng.choice([1, 0.5, 0.07])) for hand in hands]

    seats = [weighted_hands(), known, *[weighted_hands()] * rng.randrange(2)]
    truth = oracle.solve(game, seats, board, dead)
    if truth is None:
        return random_spot(rng, game, board_size)
    players = [
        seat if isinstance(seat, tuple) else Range.from_combos(*zip(*seat, strict=True), game=game)
        for seat in seats
    ]
    return Spot(players, board=board, dead=dead, game=game), truth


@pytest.fixture(scope="module", params=[(game, size) for game in GAMES for size in (3, 4)], ids=str)
def solved(request):
    return random_spot(random.Random(str(request.param)), *request.param)


def within(expected, tolerance=1e-9):
    return pytest.approx(expected, abs=tolerance, rel=0)


def test_chances_match_the_oracle(solved):
    spot, truth = solved
    assert pokeq.hand_chances(spot).chances == within(np.array(truth.categories))


def test_next_cards_match_the_oracle_and_sum_to_the_equity(solved):
    spot, truth = solved
    result = pokeq.next_cards(spot)
    live = np.flatnonzero(result.probability)
    assert live.tolist() == sorted(truth.next_cards)
    assert np.isnan(np.delete(result.equity, live, axis=0)).all()
    for card, (probability, equities) in truth.next_cards.items():
        assert result.probability[card] == within(probability)
        assert result.equity[card] == within(equities)
        assert result.change[card] == within(np.subtract(equities, truth.equity))
    assert result.probability[live] @ result.equity[live] == within(pokeq.equity(spot).equity)


@pytest.mark.parametrize("seat", [0, 1])
def test_hands_match_the_oracle_and_sum_to_the_equity(solved, seat):
    spot, truth = solved
    result = pokeq.combo_equity(spot, seat)
    hands = [tuple(hand[::-1]) for hand in result.combos.tolist()]
    assert sorted(hands) == sorted(truth.hands[seat])
    for hand, *figures in zip(hands, result.probability, result.equity, strict=True):
        assert figures == within(truth.hands[seat][hand])
    assert result.probability @ result.equity == within(pokeq.equity(spot).equity[seat])


def test_sampled_rows_lie_near_the_oracle(solved):
    spot, truth = solved
    options = {"method": "sample", "samples": 40_000, "seed": 1}
    chances = pokeq.hand_chances(spot, **options)
    assert not chances.exact
    assert (abs(chances.chances - truth.categories) <= 3 * chances.margin + 1e-12).all()
    cards = pokeq.next_cards(spot, **options)
    for card, (_, equities) in truth.next_cards.items():
        assert (abs(cards.equity[card] - equities) <= 3 * cards.margin[card] + 1e-12).all()
    hands = pokeq.combo_equity(spot, **options)
    for hand, equity, margin in zip(hands.combos.tolist(), hands.equity, hands.margin, strict=True):
        if not np.isnan(equity):
            assert abs(equity - truth.hands[0][tuple(hand[::-1])][1]) <= 3 * margin + 1e-12


def test_each_row_matches_a_direct_call():
    players, flop = ["TT+, AQs+, KQs:0.5", "99+, AJs+"], parse_cards("Ks7h2h")
    cards = pokeq.next_cards(players, board=flop)
    for card in np.flatnonzero(cards.probability):
        assert cards.equity[card] == within(pokeq.equity(players, board=[*flop, card]).equity)
    hands = pokeq.combo_equity(players, board=flop)
    for hand, equity in zip(hands.combos, hands.equity, strict=True):
        assert equity == within(pokeq.equity([hand, players[1]], board=flop).equity[0])


def test_chances_match_the_reference_cases():
    cases = [case for case in stored_cases("spots") if "categories" in case]
    assert len(cases) > 100
    for case in cases:
        spot = Spot(case["players"], board=case["board"], dead=case["dead"], game=case["game"])
        found = pokeq.hand_chances(spot, method="exact").chances
        assert found == within(np.array(case["categories"])), spot


def test_a_lone_hand_has_chances():
    result = pokeq.hand_chances("KsQs on KdKh2s")
    assert result.deals == 1081
    assert result.chances[0, Category.FULL_HOUSE] == within(315 / 1081)
    assert result.now[0].category == Category.THREE_OF_A_KIND


def test_only_a_whole_hand_with_a_board_has_a_hand_now():
    now = pokeq.hand_chances("AhKh vs Qs? vs 22 on Qh7h2c3d9s").now
    assert [hand is None for hand in now] == [False, True, True]
    assert pokeq.hand_chances("AhKh").now == (None,)


def test_cards_that_pair_the_board_are_no_outs_against_a_set():
    result = pokeq.next_cards(DRAW_AGAINST_SET)
    assert result.outs() == parse_cards("4h 5h 6h 8h 9h Th Jh")
    assert result.outs(1) == ()


def test_a_card_that_splits_the_pot_is_an_out_only_when_exact():
    spot = "Ah4d vs As8d on AcKh3s2d"
    splits = set(parse_cards("3c 2c"))
    assert splits <= set(pokeq.next_cards(spot).outs())
    sampled = pokeq.next_cards(spot, method="sample", samples=20_000, seed=1).outs()
    assert set(parse_cards("4c 5c")) <= set(sampled)
    assert not splits & set(sampled)


def test_level_seats_have_no_outs():
    result = pokeq.next_cards("TT+ vs TT+ on 9h7h2c")
    assert result.outs(0) == result.outs(1) == ()


def test_classes_weigh_their_combos_by_probability():
    result = pokeq.combo_equity("AhKh, AsKs:0.25, QQ, 72o vs JdJc, AsAd on Qh7h2c")
    vector = result.to_vector()
    assert np.array_equal(pokeq.COMBOS[~np.isnan(vector)], result.combos)
    assert np.array_equal(vector[~np.isnan(vector)], result.equity)
    hearts, spades = (
        pokeq.equity([hand, "JdJc, AsAd"], board="Qh7h2c").equity[0] for hand in ("AhKh", "AsKs")
    )
    # The spades block one of the two opposing hands.
    assert result.by_class()["AKs"] == within((2 * hearts + 0.25 * spades) / 2.25)
    assert list(result.by_class()) == ["AKs", "QQ", "72o"]


def test_omaha_has_no_classes():
    result = pokeq.combo_equity("plo4: AsAhKs? vs JdTd9c8c on Kd7h6h2c")
    for method in (result.by_class, result.to_vector):
        with pytest.raises(SpotError, match="two-card games"):
            method()


@pytest.mark.parametrize(
    ("pot", "call", "verdict"),
    [(370, 69, "call"), (370, 71, "fold"), (370, 70, "too close"), (Decimal("0.5"), 0, "call")],
)
def test_pot_odds(pot, call, verdict):
    odds = pokeq.equity(DRAW_AGAINST_SET).pot_odds(pot, call)
    assert odds.required == within(call / float(pot + call))
    assert odds.ev == within(7 / 44 * float(pot) - 37 / 44 * call)
    assert odds.verdict == verdict


def test_a_verdict_respects_the_interval():
    result = pokeq.equity(DRAW_AGAINST_SET, method="sample", samples=1000, seed=3)
    equity, margin = result.equity[0], result.margin[0]
    for shift, verdict in [(-1.1, "call"), (-0.9, "too close"), (0.9, "too close"), (1.1, "fold")]:
        required = equity + shift * margin
        assert result.pot_odds(1 - required, required).verdict == verdict


@pytest.mark.parametrize(
    ("pot", "call", "error", "cause"),
    [
        (-1, 5, SpotError, "pot can't be negative"),
        (10, -5, SpotError, "call can't be negative"),
        (0, 0, SpotError, "pot is 0"),
        (100, 100, SpotError, "must include the bet.*the pot is 200"),
        (50, 100, SpotError, "must include the bet.*the pot is 150"),
        (float("nan"), 5, SpotError, "finite"),
        (10**400, 5, SpotError, "finite"),
        (1e308, 1e308, SpotError, "too large"),
        ("150", 50, TypeError, "number of chips, not str"),
        (150, None, TypeError, "number of chips, not NoneType"),
    ],
)
def test_a_bet_that_is_none_is_refused(pot, call, error, cause):
    with pytest.raises(error, match=cause):
        pokeq.equity(DRAW_AGAINST_SET).pot_odds(pot, call)


@pytest.mark.parametrize(
    ("seat", "error"), [(2, SpotError), (-1, SpotError), (1.0, TypeError), (True, TypeError)]
)
def test_a_seat_that_is_not_there_is_refused(seat, error):
    for ask in (
        lambda: pokeq.combo_equity(DRAW_AGAINST_SET, seat),
        lambda: pokeq.next_cards(DRAW_AGAINST_SET).outs(seat),
        lambda: pokeq.equity(DRAW_AGAINST_SET).pot_odds(10, 5, seat),
    ):
        with pytest.raises(error, match="seat"):
            ask()


@pytest.mark.parametrize(("board", "cause"), [("", "need a flop"), ("Qh7h2c3d4d", "river")])
def test_next_cards_need_a_flop_or_a_turn(board, cause):
    with pytest.raises(SpotError, match=cause):
        pokeq.next_cards(["AhKh", "QsQd"], board=board)


@pytest.mark.parametrize("question", [pokeq.hand_chances, pokeq.next_cards, pokeq.combo_equity])
def test_questions_take_the_keywords_of_equity(question):
    def keywords(function):
        parameters = inspect.signature(function).parameters.values()
        return [each for each in parameters if each.kind == each.KEYWORD_ONLY and each.name != own]

    own = "hand_margin" if question is pokeq.combo_equity else "second_board"
    assert keywords(question) == keywords(pokeq.equity)


@pytest.mark.parametrize(
    "text",
    [
        "random vs AhKh vs random vs QQ:0.5, 77 on Ks7h2h9c",
        "shortdeck-triton: random vs random on 9h8h7c dead As",
    ],
)
def test_one_random_hand_stands_for_all_in_hand_chances(text):
    spot = pokeq.Spot.parse(text)
    result = pokeq.hand_chances(spot, method="exact")
    every_seat = estimate_of(spot, Ask.CATEGORIES, samples=2_000_000, seed=1).detail()
    assert (abs(result.chances - every_seat.value) <= 5 * every_seat.stderr).all()
    assert result.deals == pokeq.equity(spot, method="exact").deals
