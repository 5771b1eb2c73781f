"""Pot odds in prizes, against a sum over every river."""

import json
import pickle
from pathlib import Path

import oracle
import pytest
from test_icm import by_finishing_orders

import pokeq
from pokeq import SpotError
from pokeq.asking.amounts import read_amounts
from pokeq.cli import main

BUBBLE = {"pot": 4400, "call": 3600, "stacks": [3600, 2000, 3000, 500], "prizes": [50, 30, 20]}
FLAGS = ["--pot", "4400", "--call", "3600"]


def test_a_call_in_chips_is_a_fold_on_the_bubble():
    result = pokeq.equity("AhKd vs 60%")
    odds = result.pot_odds(**BUBBLE)
    data = odds.to_dict()
    assert (result.pot_odds(4400, 3600).verdict, odds.verdict) == ("call", "fold")
    assert (round(odds.required, 4), round(odds.equity, 4)) == (0.7344, 0.6527)
    assert (round(data["fold_worth"], 3), round(data["call_worth"], 3)) == (29.735, 26.710)
    assert (data["unit"], data["required_in_chips"]) == ("prizes", 0.45)
    for words in ("Needed in prizes  73.44%", "Needed in chips   45.00%", "29.735", "26.710"):
        assert words in str(odds)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("stacks", [[900, 900, 400], [300, 300], [300, 300, 50, 50, 7000]])
def test_wins_ties_and_losses_over_every_river(seat, stacks):
    hands, board, prizes = ("AhQc", "AsJs"), "Ad7s7c2s", [60, 25, 15]

    def worth(own, other):
        after = list(stacks)
        after[seat] += own
        after[1 - seat] += other
        return by_finishing_orders(after, prizes)[seat]

    endings = {1: worth(500, 0), 0: worth(100, 400), -1: worth(-300, 800)}
    rivers = set(oracle.deck("holdem")) - set(pokeq.parse_cards("".join(hands) + board))
    signs = []
    for river in rivers:
        ranks = [pokeq.evaluate([*pokeq.parse_cards(hand + board), river]) for hand in hands]
        signs.append((ranks[seat] > ranks[1 - seat]) - (ranks[seat] < ranks[1 - seat]))
    odds = pokeq.equity(hands, board=board).pot_odds(500, 300, seat, stacks=stacks, prizes=prizes)
    fold = worth(0, 500)
    assert set(signs) == set(endings)
    assert odds.ev == pytest.approx(sum(map(endings.get, signs)) / len(signs) - fold, abs=1e-9)
    assert odds.required * endings[1] + (1 - odds.required) * endings[-1] == pytest.approx(fold)


def test_the_view_explains_a_call_with_less_than_is_needed_and_prizes_that_are_gone():
    assert "A tie risks nothing" in str(pokeq.equity("AhKd vs AK, AQs").pot_odds(**BUBBLE))
    shove = pokeq.equity("AhKd vs 60%")
    assert "A tie" not in str(shove.pot_odds(**BUBBLE))
    heads_up = " ".join(str(shove.pot_odds(**BUBBLE | {"stacks": [3600, 2000]})).split())
    assert "With 2 players left, only 2 prizes remain" in heads_up
    assert "prizes of 50 / 30." in heads_up


def test_when_the_winner_takes_all_prizes_are_chips():
    result = pokeq.equity("AhKd vs QQ")
    chips, prizes = result.pot_odds(4400, 3600), result.pot_odds(**BUBBLE | {"prizes": [13_500]})
    assert (prizes.required, prizes.ev) == pytest.approx((chips.required, chips.ev))


def test_a_player_who_is_out_already_shares_no_place_with_the_caller():
    result = pokeq.equity("AhKd vs QQ")
    three, four = ([3600, 2000, 3000, *out] for out in ([], [0]))
    assert result.pot_odds(**BUBBLE | {"stacks": four}).ev == (
        result.pot_odds(**BUBBLE | {"stacks": three}).ev
    )


def test_a_sample_of_a_call_that_breaks_even_is_nearly_always_too_close():
    spot = pokeq.Spot.parse("AhKd vs AQ+, 99")  # with many ties
    truth, pots = pokeq.equity(spot), [3601, 20_000]
    for _ in range(30):
        terms = BUBBLE | {"pot": sum(pots) / 2}
        pots[truth.pot_odds(**terms).ev > 0] = terms["pot"]
    samples = [pokeq.equity(spot, samples=1, seed=seed) for seed in range(300)]
    assert sum(each.pot_odds(**terms).verdict != "too close" for each in samples) <= 20
    assert all(each.pot_odds(**BUBBLE).verdict == "fold" for each in samples)


@pytest.mark.parametrize(
    ("spot", "change", "cause"),
    [
        ("AhKd vs QQ", {"stacks": [3000, 2000]}, "3,600 is more than the caller's stack of 3,000"),
        ("AhKd vs QQ", {"seat": 1}, "more than the caller's stack of 2,000"),
        ("AhKd vs QQ", {"prizes": None}, "stacks need prizes"),
        ("AhKd vs QQ", {"stacks": None}, "prizes need stacks"),
        ("AhKd vs QQ", {"stacks": [3600]}, "fewer stacks than seats"),
        ("AhKd vs QQ", {"stacks": [3600, -1]}, "stack can't be negative"),
        ("AhKd vs QQ", {"prizes": [5, -1]}, "prize can't be negative"),
        ("AhKd vs QQ", {"prizes": [20, 30, 50]}, "from first place down"),
        ("AhKd vs QQ", {"prizes": [9, 9, 9, 9]}, "doesn't hang on this pot"),
        ("AhKd vs QQ", {"prizes": [0]}, "doesn't hang on this pot"),
        ("AhKd vs QsQd vs 7c7d", {}, "two seats, not 3"),
        ("AhKd vs QsQd on 2c3c4h twice", {}, "one board"),
        ("o8: AhKd2c3c vs QsQd4h5h on 6c7cKs", {}, "high-only"),
    ],
)
def test_bad_terms(spot, change, cause):
    with pytest.raises(SpotError, match=cause):
        pokeq.equity(spot).pot_odds(**BUBBLE | change)


def test_a_stored_decision_opens_whole():
    odds, data = pickle.loads((Path(__file__).parent / "cases/tournament-call.pickle").read_bytes())
    assert odds.to_dict().items() >= data.items()
    assert pickle.loads(pickle.dumps(odds)) == odds
    assert odds.ev == pytest.approx(pokeq.equity(odds.spot).pot_odds(**BUBBLE).ev)


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("3600,2000,500", [3600, 2000, 500]),
        ("3,600, 2,000, 500", [3600, 2000, 500]),
        ("3,600 2,000\t500\n", [3600, 2000, 500]),
        ("500,300,200", [500, 300, 200]),
        ("$1,500.50; $20", [1500.5, 20]),
        ("50% / 30% / 20%", [50, 30, 20]),
        ("50 €, 30 €", [50, 30]),
        ("3600,0,500", [3600, 0, 500]),
        ("$1,000", [1000]),
        ("120,000 500", [120_000, 500]),
        ("120,500 80,200", [120_500, 80_200]),
        ("12.5,0,0.5", [12.5, 0, 0.5]),
    ],
)
def test_lists_of_amounts_as_people_type_them(text, amounts):
    assert read_amounts(text) == amounts


@pytest.mark.parametrize(
    "text",
    [
        *("3,600,2,500", "3,600,2,000", "3 600 2 000", "12 500, 8 300", "3.600 2.000 500"),
        *("500,300, 200", "900,600,450; 300", "50,30, 20", "12,5 30", "5,,3", "5 x", ","),
    ],
)
def test_a_list_that_is_unclear_is_refused(text):
    with pytest.raises(SpotError, match=r"two ways|not an amount"):
        read_amounts(text)


@pytest.mark.parametrize("stacks", [["3600,2000,3000,500"], ["3,600", "2,000", "3,000", "500"]])
def test_the_command(stacks, capsys):
    assert main(["AhKd vs 60%", *FLAGS, "--stacks", *stacks, "--prizes", "50,30,20", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["pot_odds"]
    expected = pokeq.equity("AhKd vs 60%").pot_odds(**BUBBLE).to_dict()
    assert found | {"seed": None} == expected


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["AhKd vs QQ", "--stacks", "9,9", "--prizes", "5"], "add --pot and --call"),
        (["AhKd vs QQ", *FLAGS, "--stacks", "3600,9"], "stacks need prizes"),
        (["AhKd vs QQ", *FLAGS, "--prizes", "5,x"], "--prizes: 'x' is not an amount"),
        ([*FLAGS, "--prizes", "5", "AhKd vs QQ"], "put the spot before --prizes"),
        (["--range", "QQ", "--prizes", "5"], "--prizes needs a spot"),
        (["--batch", "-", "--stacks", "5"], "doesn't go with --stacks"),
    ],
)
def test_the_command_refuses(words, cause, capsys):
    assert main(words) == 2
    assert cause in capsys.readouterr().err
