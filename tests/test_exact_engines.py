"""Each exact engine, forced in turn, against the naive oracle and against enumeration."""

import random
from functools import cache

import numpy as np
import pytest
from random_spots import GAMES, Case, check_against_oracle, close, random_case

import pokeq
from pokeq import Range, Spot, SpotError

TWO_CARD_GAMES, OMAHA_GAMES = GAMES[:3], GAMES[3:6]
OPEN = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,64s+,54s,ATo+,KTo+,QTo+,JTo"


@cache
def solved_cases(game, count, **shape):
    rng = random.Random(f"{game} {shape}")
    cases = [random_case(rng, game, **shape) for _ in range(count)]
    return [(case, case.solve()) for case in cases]


def check_cases(cases, engine):
    asked = 0
    for case, solution in cases:
        if solution is None:
            with pytest.raises(SpotError):
                case.spot()
        else:
            asked += check_against_oracle(case, solution, engine)
    assert asked >= len(cases)


@pytest.mark.parametrize("tiny", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_enumeration_matches_the_oracle(game, tiny, force, instruction_path):
    force("enumeration")
    check_cases(solved_cases(game, 30, work=400, tiny=tiny), "enumeration")


@pytest.mark.parametrize("game", GAMES)
def test_board_classes_match_the_oracle_before_the_flop(game, force, instruction_path):
    force("enumeration")
    check_cases(solved_cases(game, 6, board_size=0, varying=0, work=3000), "enumeration")


@pytest.mark.parametrize("tiny", [False, True])
@pytest.mark.parametrize("varying", [2, 3])
@pytest.mark.parametrize("board_size", [3, 4, 5])
@pytest.mark.parametrize("game", TWO_CARD_GAMES)
def test_the_sweep_matches_the_oracle(game, board_size, varying, tiny, force, instruction_path):
    force("sweep")
    cases = solved_cases(game, 8, board_size=board_size, varying=varying, work=3000, tiny=tiny)
    check_cases(cases, "sweep")


@pytest.mark.parametrize("tiny", [False, True])
@pytest.mark.parametrize("varying", [1, 2])
@pytest.mark.parametrize("board_size", range(6))
@pytest.mark.parametrize("game", TWO_CARD_GAMES)
def test_match_up_tables_match_the_oracle(game, board_size, varying, tiny, force, instruction_path):
    force("matchup_tables")
    shape = {"board_size": board_size, "varying": varying, "seats": 2, "tiny": tiny}
    check_cases(solved_cases(game, 3, work=800, **shape), "matchup_tables")


@pytest.mark.parametrize("game", OMAHA_GAMES)
def test_bitsets_match_the_oracle(game, force, instruction_path):
    force("bitsets")
    check_cases(solved_cases(game, 15, board_size=3, varying=1, seats=2, work=600), "bitsets")


def figures(spot, seat):
    overall = pokeq.equity(spot, method="exact")
    hands = pokeq.combo_equity(spot, seat, method="exact")
    return np.concatenate(
        [overall.equity, overall.win, overall.tie, [overall.deals], hands.probability, hands.equity]
    )


@pytest.mark.parametrize(
    ("engine", "text", "seat"),
    [
        ("preflop_table", "AhKh vs QsQd", 1),
        ("preflop_table", "QQ+, AKs:0.3, 7h2d vs 99, A5s, KhQc:0.01, T9o:0.5", 0),
        ("preflop_table", "7c6d vs random", 1),
        ("preflop_table", "Ah? vs 22, KsQs", 0),
        ("preflop_table", "QQ+, AKs:0.3, 7h2d vs KK:0.2, A5s, AKo:1e-9, 72", 0),
        ("preflop_table", "AA, 32o vs AA, AKs, AdKc", 0),
        ("matchup_tables", f"{OPEN} vs random on Ks7h2h", 0),
        ("matchup_tables", f"{OPEN}, AhKd:0.3 vs 22+, AK, 7h6d:0.1 on Th9h8h dead 2c", 1),
        ("matchup_tables", "shortdeck-triton: random vs Ah? on 9h9d7h6h", 0),
        ("matchup_tables", "AKs, 7h7d vs QQ, Ah2h:0.5, Kc9d dead 2c3h", 0),
        ("sweep", f"{OPEN} vs random on Ks7h2h", 1),
        ("sweep", f"{OPEN} vs AhQh vs {OPEN}, AA:0.2 on Th9h8h dead 2c", 0),
        ("sweep", f"{OPEN} vs Ad2d vs 22+:0.3, A2s+, 76 on 9h8h6h", 0),
        ("sweep", "shortdeck-classic: 40% vs random vs AhAd on 9h9d7h", 0),
        ("sweep", f"{OPEN} vs 22+, AK vs Ks? on KhKd2h9h", 0),
        ("sweep", "shortdeck-triton: random vs random vs Ah6h on 9h8h7h", 0),
        ("bitsets", "plo4: AsAhKsKh vs random on Kd7h6h", 1),
        ("bitsets", "plo5: 9h8h??? vs AsAhKsKh2h on Th7h6h", 0),
    ],
)
def test_accelerators_match_enumeration_on_a_full_deck(engine, text, seat, force):
    force(engine)
    accelerated = figures(text, seat)
    force("enumeration")
    assert accelerated == close(figures(text, seat))


@pytest.mark.parametrize("game", GAMES[:6])
def test_counting_only_winners_before_the_flop_agrees_with_boards_of_one_card(game, force):
    """Narrow hands of few suits, so that flushes meet full houses and straight flushes."""
    force("enumeration")
    rng, size = random.Random(game), int(game[3]) if game.startswith("plo") else 2
    for seats in (2, 3, 4 if size > 2 else 6):
        cards = rng.sample(range(20, 52 if size > 2 else 40), seats * size)
        hands = [cards[at : at + size] for at in range(0, len(cards), size)]
        left = [card for card in range(16, 52) if card not in cards]
        dead = [*range(16 * (not game.startswith("short")))]
        whole = pokeq.equity(hands, dead=dead, game=game)
        # Each board comes once for each of its cards.
        parts = [pokeq.equity(hands, board=[card], dead=dead, game=game) for card in left]
        for figure in ("equity", "win", "tie"):
            mean = np.mean([getattr(part, figure) for part in parts], axis=0)
            assert getattr(whole, figure) == close(mean)


def test_the_preflop_table_matches_enumeration_when_heavy_hands_collide(force):
    rng = np.random.default_rng(0)
    high_hands = np.flatnonzero(pokeq.COMBOS[:, 1] >= 36)
    for number in range(200):
        weights = np.zeros((2, 1326))
        for row in weights:
            row[rng.choice(high_hands, 5)] = 10 ** -rng.uniform(0, 30, 5)
        weights[:, rng.choice(high_hands)] = 1
        spot = pokeq.Spot([pokeq.Range.from_vector(row) for row in weights])
        force("preflop_table")
        accelerated = figures(spot, number % 2)
        force("enumeration")
        assert accelerated == close(figures(spot, number % 2))


def peaked(*heavy, rest):
    weights = np.full(1326, rest)
    for hand in heavy:
        weights[Range(hand).to_vector() > 0] = 1
    return Range.from_vector(weights)


@pytest.mark.parametrize("rest", [1e-4, 1e-8, 1e-12, 1e-16, 1e-30, 1e-150])
@pytest.mark.parametrize("seats", [2, 3])
def test_like_peaked_ranges_share_the_pot_equally(seats, rest, force):
    force("sweep")
    result = pokeq.equity([peaked("AsAh", rest=rest)] * seats, board="Ks7h2h9c", method="exact")
    assert result.equity == close([1 / seats] * seats)


@pytest.mark.parametrize("rest", [1e-7, 1e-30])
def test_peaked_ranges_sweep_as_they_enumerate(rest, force):
    ladder = Range.from_vector(np.geomspace(rest, 1, 1326)) & Range("TT+, AT+, KQ, 76s")
    two = Spot([peaked("AsAh", "AsKd", rest=rest), peaked("AsQh", rest=rest)], board="Ks7h2h9c")
    three = Spot([ladder, peaked("AsAh", rest=rest) & Range("22+, AK"), ladder], board="Ks7h2h9c")

    def answers():
        return np.concatenate([figures(two, 0), pokeq.equity(three, method="exact").equity])

    force("sweep")
    swept = answers()
    force("enumeration")
    assert swept == close(answers())


def test_weights_beyond_floating_point_are_refused():
    cards = pokeq.parse_cards("As Ah 2c 2d 3c 3d 4c 4d 5c 5d")
    seats = [[(cards[:2], 1), (cards[at : at + 2], 1e-300)] for at in range(2, 10, 2)]
    with pytest.raises(pokeq.LimitError, match="too small"):
        pokeq.equity(Case("holdem", seats, (), ()).spot())


@pytest.mark.parametrize(
    "text",
    [
        f"{OPEN}, AA:0.3 vs {OPEN}, 72o:0.07 on Ks7h2h",
        "QQ+:0.7, AK vs 99, ATs+:0.1 dead 2c",
        "plo4: AsAhKsKh vs random on Kd7h6h",
    ],
)
def test_exact_answers_are_the_same_bits_at_every_thread_count(text):
    assert len({pokeq.equity(text, threads=threads).equity for threads in (1, 2, 3, 16)}) == 1


def test_a_hand_too_unlikely_for_a_float_is_still_listed():
    players = ["AhKh:1e-150, QhQd", "AhAd, JhJd:1e-150", "KhKd, 9h9d:1e-150"]
    assert len(pokeq.combo_equity(players, board="3c4d8s").combos) == 2


@pytest.mark.parametrize("odd_combo", ["", ", AcQc:0.3"])
@pytest.mark.parametrize(
    "text", ["{} vs 55+:0.5, AT+ on Ks7h2h", "{} vs AhQh vs KQ, 77:0.2 on Kh7h2h9s"]
)
def test_mirrored_run_outs_sweep_as_they_enumerate(text, odd_combo, force):
    spot = Spot.parse(text.format(OPEN + odd_combo))

    def answers():
        details = pokeq.hand_chances(spot).chances, np.nan_to_num(pokeq.next_cards(spot).equity)
        return np.concatenate([figures(spot, 0), *map(np.ravel, details)])

    force("sweep")
    swept = answers()
    force("enumeration")
    assert swept == close(answers())


def test_suits_are_alike_only_where_every_weight_is():
    """This weight makes the range and its mirror image agree under a weak hash."""
    result = pokeq.equity("5h2d:0.0029936629210589594, 4h2c vs random vs random on 9c9d8c8d")
    hands = [pokeq.equity(f"{hand} vs random vs random on 9c9d8c8d") for hand in ("5h2d", "4h2c")]
    mean = np.average([each.equity[0] for each in hands], weights=[0.0029936629210589594, 1])
    assert result.equity[0] == pytest.approx(mean, abs=1e-9)
