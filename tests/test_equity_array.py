"""`equity_array`, against `equity` row by row."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from random_spots import close, random_rows

import pokeq
from pokeq import CardError, SpotError, equity_array, parse_cards

STORED = {"equity": [0.3924242424242424, 0.9939393939393939], "margin": [0.0, 0.0]}
PEAKED = pokeq.Range.from_vector(np.geomspace(1e-30, 1, 1326))


def dealt(game, count, hole_count=2, streets=(3,)):
    """Hands, and boards whose sizes take turns."""
    rows = random_rows(game, count, hole_count + 5).astype(np.int8)
    holes, boards = rows[:, :hole_count], rows[:, hole_count:]
    boards[np.arange(5) >= np.resize(streets, count)[:, None]] = -1
    return holes, boards


def one_by_one(holes, boards, versus="random", opponents=1, **options):
    rivals, shares = [versus] * opponents, []
    for hole, board in zip(holes, boards, strict=True):
        shares.append(pokeq.equity([hole, *rivals], board=board[board >= 0], **options).equity[0])
    return shares


@pytest.mark.parametrize(
    ("game", "versus", "streets"),
    [
        ("holdem", "random", (3, 4, 5)),
        ("holdem", "22+:0.3, AT+, 76s", (0, 3, 4, 5)),
        ("holdem", PEAKED, (3, 5)),
        ("shortdeck-triton", "random", (3, 4, 5)),
        ("shortdeck-classic", "TT+, AK:0.1", (3, 4, 5)),
    ],
)
def test_heads_up_rows_are_exact(game, versus, streets, force):
    holes, boards = dealt(game, 100, streets=streets)
    equity, margin = equity_array(holes, boards, versus=versus, game=game)
    force("enumeration")
    assert equity == close(one_by_one(holes, boards, versus, game=game, method="exact"))
    assert not margin.any()


def test_no_boards_means_before_the_flop():
    assert equity_array([parse_cards("AsAh")]).equity[0] == pytest.approx(0.852037, abs=1e-6)


@pytest.mark.parametrize(
    ("game", "hand", "board", "versus", "opponents"),
    [
        ("holdem", "AhQh", "Ks7h2h", "random", 3),
        ("holdem", "KhKd", "Ks7h2c9d", "random", 2),
        ("holdem", "7c4d", "Ks7h2hQcQd", "random", 5),
        ("holdem", "7c2d", "", "random", 9),
        ("holdem", "AhKh", "Ks7h2h", "22+:0.3, AT+, KK", 2),
        ("holdem", "AhKh", "Qh", "random", 1),
        ("shortdeck-triton", "AsKs", "", "random", 1),
        ("plo4", "AsAhKsKh", "Kd7h6h", "random", 2),
        ("plo5", "AsAhKsKh2d", "Kd7h6h9c", "AA, KK", 1),
        ("plo4-hilo", "As2s3hKh", "Kd7h6h", "random", 2),
        ("plo6", "AsAhKsKh2d3d", "Kd7h", "random", 1),
    ],
)
def test_each_row_s_margin_covers_the_truth(game, hand, board, versus, opponents):
    spot = pokeq.Spot([hand, *[versus] * opponents], board=board, game=game)
    truth = pokeq.equity(spot, margin=0.002, seed=1).equity[0]
    holes, boards = (np.tile(np.array(parse_cards(each), int), (300, 1)) for each in (hand, board))
    equity, margin = equity_array(
        holes, boards, versus=versus, opponents=opponents, margin=0.03, seed=2, game=game
    )
    assert 0 < margin.min() <= margin.max() <= 0.03
    assert np.mean(abs(equity - truth) <= margin) > 0.91
    assert abs(equity.mean() - truth) < 0.005
    assert len(set(equity)) > 5


@pytest.mark.parametrize(
    ("game", "hand", "board", "versus", "opponents"),
    [
        ("plo4", "AsAhKsKh", "Kd7h6h", "JdTd9c8c", 1),
        ("holdem", "AsAh", "Ks7h2h9c", "KK, 77", 2),
        ("holdem", "2c2d", "Ks7h2h", "AsAh, KK:1e-20, QQ:1e-20", 2),
    ],
)
def test_rows_with_few_deals_are_exact(game, hand, board, versus, opponents):
    holes, boards = np.array([parse_cards(hand)]), np.array([parse_cards(board)])
    found = equity_array(holes, boards, versus=versus, opponents=opponents, game=game)
    assert found.equity == close(one_by_one(holes, boards, versus, opponents, game=game))
    assert found.margin[0] == 0


@pytest.mark.parametrize(("count", "margin"), [(300, 0.03), (6, 0.002)])
def test_one_seed_gives_one_answer_at_any_thread_count(count, margin):
    holes, boards = dealt("holdem", count, streets=range(6))

    def answer(seed, threads):
        found = equity_array(holes, boards, opponents=3, margin=margin, seed=seed, threads=threads)
        assert found.margin.max() <= margin
        return np.array(found).tobytes()

    assert answer(5, 1) == answer(5, 2) == answer(5, 7) != answer(6, 1)


def test_the_result_is_a_named_pair_that_can_be_kept():
    found = equity_array(*dealt("holdem", 3))
    loaded = pickle.loads(pickle.dumps(found))
    assert type(loaded) is pokeq.EquityArray
    assert loaded.to_table() == {"equity": found[0].tolist(), "margin": [0, 0, 0]}
    assert json.loads(json.dumps(found.to_dict()))["equity"] == found.equity.tolist()
    assert equity_array(np.empty((0, 2), int)).equity.shape == (0,)


def test_the_result_is_read_only_and_compares_by_value():
    found, again = (equity_array(*dealt("holdem", 12)) for _ in range(2))
    loaded = pickle.loads(pickle.dumps(found))
    assert found == again == loaded
    assert len({found, again, loaded}) == 1
    assert (found != again, found != equity_array(*dealt("holdem", 11))) == (False, True)
    assert found != equity_array(*dealt("holdem", 12), versus="AA")
    for array in (*found, *loaded):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    for shown in (str(found), repr(found), found._repr_html_()):
        assert f"{found.equity[9]:.2%}" in shown
        assert "12 rows" in shown
    assert "0 rows" in str(equity_array(np.empty((0, 2), int)))


@pytest.mark.parametrize("name", ["equity-array-as-tuple", "equity-array-format-2"])
def test_stored_results_open(name):
    stored = pickle.loads((Path(__file__).parent / f"cases/{name}.pickle").read_bytes())
    assert stored.to_table() == STORED
    assert not stored.equity.flags.writeable


@pytest.mark.parametrize(
    ("versus", "margin"), [("random", 0.03), ("22+, AT+", 0.03), ("JJ+", 0.003)]
)
def test_each_row_may_have_its_own_number_of_opponents(versus, margin):
    holes, boards = dealt("holdem", 15, streets=(0, 3, 4, 5, 5))
    counts = np.resize([1, 2, 3], 15)
    options = {"versus": versus, "margin": margin, "seed": 1}
    found = equity_array(holes, boards, opponents=counts, **options)
    assert not found.margin[counts == 1].any()
    assert found.margin.max() <= margin
    for count in (1, 2, 3):
        own = counts == count
        truth = one_by_one(holes[own], boards[own], versus, count, margin=margin / 3, seed=2)
        assert found.equity[own] == pytest.approx(truth, abs=2 * margin)
    same = equity_array(holes, boards, opponents=[2] * 15, **options)
    assert same == equity_array(holes, boards, opponents=2, **options)


@pytest.mark.parametrize(
    ("last", "options", "error", "words"),
    [
        ([0, 52, 2, 3, 4], {}, CardError, "row 1: 52 is not a card id"),
        ([0, 257, 2, 3, 4], {}, CardError, "row 1: 257 is not a card id"),
        ([0, -1, 2, 3, 4], {}, CardError, "row 1: -1 is not a card id"),
        ([0, 1, 2, 3, -2], {}, CardError, "row 1: -2 is not a card id"),
        ([0, 1, 2, 3, 0], {}, CardError, "row 1: .*2c.* twice"),
        ([0, 1, 2, -1, 4], {}, CardError, "row 1: -1 may only pad the end"),
        ([30, 31, 2, 33, 34], {"game": "shortdeck-triton"}, CardError, "row 1: .*2h"),
        ([48, 49, 50, 3, 4], {"versus": "AA"}, SpotError, "row 1: .*Ac.* no deal from versus"),
        ([51, 0, 1, 2, 3], {"versus": "AsKs"}, CardError, "row 1, with the cards of versus: 'As'"),
        ([48, 1, 2, 3, 4], {"versus": "AA", "opponents": 2}, SpotError, "row 1: .*opponents"),
        ([0, 1, 2, 3, 4], {"versus": "AA", "opponents": 3}, SpotError, "versus: 3 opponents"),
        ([0, 1, 2, 3, 4], {"versus": "AZ"}, pokeq.PokeqError, "versus: "),
        ([0, 1, 2, 3, 4], {"opponents": 0}, pokeq.PokeqError, "opponents must be at least 1"),
        ([0, 1, 2, 3, 4], {"opponents": 10}, SpotError, "2 to 10 seats"),
        ([0, 1, 2, 3, 4], {"opponents": [1, 0]}, SpotError, "row 1: .* 1 to 9 opponents, not 0"),
        ([0, 1, 2, 3, 4], {"opponents": [1, 257]}, SpotError, "row 1: .*not 257"),
        ([0, 1, 2, 3, 4], {"opponents": [1, 2, 3]}, SpotError, "each of the 2 rows"),
        ([0, 1, 2, 3, 4], {"opponents": [1, 2.5]}, TypeError, "whole numbers"),
        ([48, 1, 2, 3, 4], {"versus": "AA", "opponents": [1, 2]}, SpotError, "row 1: .*opponents"),
        ([0, 1, 2, 3, 4], {"game": "plo4"}, CardError, "has 4 cards, not 2"),
        ([0, 1, 2, 3, 4], {"margin": 2}, pokeq.PokeqError, "fraction below 1"),
        ([0, 1, 2, 3, 4.5], {}, TypeError, "integer card ids"),
    ],
)
def test_bad_input_is_refused(last, options, error, words):
    rows = np.array([[20, 21, 22, 24, 28], last])
    with pytest.raises(error, match=words):
        equity_array(rows[:, :2], rows[:, 2:], **options)
