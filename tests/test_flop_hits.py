"""`Range.breakdown` over every flop, `classify`, and a range times a number."""

import json
import random
from collections import Counter
from itertools import combinations

import numpy as np
import oracle
import pytest
from random_spots import GAMES
from test_breakdown import draws, made_hand
from test_omaha_breakdown import high_classes, low_classes

import pokeq
from pokeq import CardError, LimitError, Range, RangeError, classify
from pokeq.cli import main
from pokeq.ranges import flops
from pokeq.running import budget


def naive_classes(hole, board, game):
    if len(hole) == 2:
        made = made_hand(hole, board, game)
        return {made} | draws(hole, board, game, made)
    unseen = sorted(set(range(52)) - {*hole, *board})
    lows = low_classes(tuple(hole), board, unseen) if "hilo" in game else []
    return {*high_classes(tuple(hole), board, unseen), *lows}


def test_counts_worked_out_by_hand():
    # One of six aces and kings, beside two other cards. A king is top pair under no ace.
    assert Range("AKo").breakdown()["top_pair"] == pytest.approx(6 * 946 / 19600)
    # One of two sevens, beside two cards of different ranks.
    assert Range("77").breakdown()["set"] == pytest.approx(2 * 66 * 16 / 19600)
    assert Range("AhKh").breakdown()["nut_flush_draw"] == pytest.approx(55 * 39 / 19600)


@pytest.mark.parametrize("alike_suits", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_against_a_loop_over_flops(game, alike_suits):
    rng, size = random.Random(game), oracle.RULES[game].hole_count
    ranks = [12, *rng.sample(range(oracle.deck(game)[0] // 4, 12), 5)]
    cards = [4 * rank + suit for rank in ranks for suit in range(4)]
    dead = sorted(set(oracle.deck(game)) - set(cards))
    weights = {}
    for _ in range(6):
        hole, weight = rng.sample(cards, size), rng.random()
        for swap in range(4 if alike_suits else 1):  # clubs for diamonds, and hearts for spades
            weights[tuple(sorted(card ^ (swap >> (card >> 1 & 1) & 1) for card in hole))] = weight
    if not alike_suits:
        dead.append(cards.pop())
    hands, sums, total = Range.from_combos([*weights], [*weights.values()], game=game), Counter(), 0
    for flop in combinations(cards, 3):
        if live := hands.without([*flop, *dead]).total_weight:
            total += live
            sums.update({k: live * share for k, share in hands.breakdown(flop, dead=dead).items()})
    found = hands.breakdown(dead=dead)
    assert found == pytest.approx({name: sums[name] / total for name in sums}, abs=1e-12)


@pytest.mark.parametrize(
    ("game", "text"), [("shortdeck-triton", "A6s, JT:0.3"), ("plo4-hilo", "AA23ds, KQJTr@40")]
)
def test_against_every_pair_of_a_hand_and_a_flop_of_the_whole_deck(game, text):
    hands = Range(text, game=game)
    boards = np.array(list(combinations(oracle.deck(game), 3)))
    sums, total = Counter(), 0
    for hole, weight in zip(hands.combos, hands.weights, strict=True):
        live = boards[~np.isin(boards, hole).any(axis=1)]
        classes = classify(np.tile(hole, (len(live), 1)), live, game=game)
        sums.update({name: weight * rows.sum() for name, rows in classes.items()})
        total += weight * len(live)
    assert hands.breakdown() == pytest.approx({k: sums[k] / total for k in sums}, abs=1e-12)


def test_threads_and_progress(monkeypatch):
    monkeypatch.setattr(budget, "REPORT_INTERVAL", 0)
    hands, reports = Range("AAKx", game="plo4"), []
    with_reports = hands.breakdown(dead="2c2d", threads=1, progress=reports.append)
    assert with_reports == hands.breakdown(dead="2c2d", threads=3)
    monkeypatch.setattr(flops, "_HANDS_AT_ONCE", 500)
    assert hands.breakdown(dead="2c2d") == pytest.approx(with_reports, abs=1e-12)
    assert reports
    assert all(0 < report.fraction < 1 for report in reports)


def test_what_can_t_be_counted_is_refused(monkeypatch):
    with pytest.raises(RangeError, match="no live hand"):
        Range("AsAh").breakdown(dead="As")
    with pytest.raises(RangeError, match="too few for a flop"):
        Range("AsAh").breakdown(dead=range(48))
    monkeypatch.setattr(flops, "MOST_PAIRS", 1755 * 5)
    with pytest.raises(LimitError, match=r"6 hands on 1,755 different flops .* to 5 hands"):
        Range("AA").breakdown()


@pytest.mark.parametrize("game", GAMES)
def test_classify_against_the_naive_classifier(game):
    rng, size, deck = random.Random(game), oracle.RULES[game].hole_count, oracle.deck(game)
    rows = []
    for number in range(24):
        cards = rng.sample([deck, deck[-20:], deck[::2]][number % 3], 5 + 2 * size)
        board = cards[: rng.choice([3, 4, 5])]
        rows += (cards[5 : 5 + size], board), (cards[5 + size :], board)
    padded = [board + [-1] * (5 - len(board)) for _, board in rows]
    found = classify([hole for hole, _ in rows], padded, game=game)
    assert list(found) == list(Range.from_combos([rows[0][0]], game=game).breakdown(rows[0][1]))
    for row, (hole, board) in enumerate(rows):
        assert {name for name in found if found[name][row]} == naive_classes(hole, board, game)


@pytest.mark.parametrize(
    ("holes", "boards", "cause"),
    [
        ([[0, 1], [0, 1]], [[2, 3, 4], [2, 3, 1]], "row 1"),
        ([[0, 52]], [[2, 3, 4]], "row 0"),
        ([[0, 1], [0, 1]], [[2, 3, 4], [2, 3, -1]], "row 1: made hands need a board of 3"),
        ([[0, 1]], [[2, 3]], "need a board of 3"),
        ([[0, 1]], [[2, -1, 3, 4]], "only pad the end"),
        ([[0, 1, 2, 3]], [[4, 5, 6]], "has 2 cards, not 4"),
        ([[0, 1]], [[2, 3, 4, 5, 6, 7]], "at most 5"),
        ([[0, 1]], [[2, 3, 4], [2, 3, 4]], "a board for each row"),
    ],
)
def test_classify_names_a_bad_row(holes, boards, cause):
    with pytest.raises(CardError, match=cause):
        classify(holes, boards)


def test_a_range_times_a_number():
    hands = Range("AA, KK:0.5")
    assert hands * 0.5 == np.float32(0.5) * hands == Range("AA:0.5, KK:0.25")
    assert (hands * 1, len(hands * 0)) == (hands, 0)
    for factor in (-0.1, 1.5, np.nan):
        with pytest.raises(RangeError, match="0 to 1"):
            hands * factor
    for factor in ("2", hands):
        with pytest.raises(TypeError):
            hands * factor


def test_the_command(capsys):
    assert main(["--range", "AKo", "--flops"]) == 0
    # An average flop leaves 12 * 19600 / 22100 combos.
    assert ["Top", "pair", "3.1", "28.96%"] in map(str.split, capsys.readouterr().out.splitlines())
    assert main(["--range", "77", "--flops", "--dead", "7c", "--threads", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["breakdown"] == Range("77").breakdown(dead="7c")
    assert main(["--range", "77", "--flops", "--board", "AsKs2c"]) == 2
    assert "doesn't go with --board" in capsys.readouterr().err


def test_views_give_combos_beside_shares(capsys):
    assert main(["--range", "AK, 77:0.5", "--board", "Ks7h2d"]) == 0
    assert ["Set", "1.5", "11.11%"] in map(str.split, capsys.readouterr().out.splitlines())
    by_hand = str(pokeq.combo_equity("AK, 77:0.5 vs QsQh on Ks7h2d")).splitlines()
    assert ["Set", "1.5", "11.11%"] in (line.split()[:3] for line in by_hand)
