"""`evaluate_many` and `pot_shares`."""

import random
import tracemalloc
from itertools import chain, combinations, combinations_with_replacement

import numpy as np
import oracle
import pytest
from random_spots import GAMES, close, random_case, random_rows

import pokeq

DTYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i2", ">u4", ">i8"]


def shapes(game):
    size = oracle.RULES[game].hole_count
    if size > 2:
        return [(size, board) for board in (3, 4, 5)]
    return [(5, 0), (6, 0), (7, 0), (2, 3), (2, 4), (2, 5), (0, 5), (0, 7)]


@pytest.mark.parametrize("game", GAMES)
def test_ranks_order_hands_as_the_oracle_does(game, instruction_path):
    for size, board_size in shapes(game):
        rows = random_rows(game, 1100, size + board_size)
        ranks = pokeq.evaluate_many(rows[:, :size], rows[:, size:], game=game)
        assert ranks.dtype == np.uint16
        hands = [(tuple(row[:size]), tuple(row[size:])) for row in rows.tolist()]
        assert ranks.tolist() == [pokeq.evaluate(*hand, game=game) for hand in hands]
        scores = [oracle.best(*hand, game) for hand in hands[:100]]
        place = {score: at for at, score in enumerate(sorted(set(scores)))}
        assert np.unique(ranks[:100], return_inverse=True)[1].tolist() == [place[s] for s in scores]


def test_every_five_card_hand_gives_the_published_counts():
    hands = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)
    counts = np.bincount(pokeq.category(pokeq.evaluate_many(hands))).tolist()
    assert counts == [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]


@pytest.mark.parametrize("game", ["holdem", "shortdeck-classic"])
def test_long_arrays_agree_at_every_thread_count_and_split(game):
    rows = np.tile(random_rows(game, 100_003, 7), (4, 1))
    expected = pokeq.evaluate_many(rows[:, :2], rows[:, 2:], game=game, threads=1)
    for threads in (1, 3):
        assert np.array_equal(pokeq.evaluate_many(rows, game=game, threads=threads), expected)


@pytest.mark.parametrize("game", ["holdem", "shortdeck-triton"])
def test_every_seven_ranks_get_evaluate_s_rank(game):
    hands = combinations_with_replacement(range(min(oracle.deck(game)) // 4, 13), 7)
    ranks = np.array([hand for hand in hands if all(map(int.__lt__, hand, hand[4:]))], np.uint8)
    rows = np.random.default_rng(0).permuted(4 * ranks + np.arange(7) % 4, axis=1)
    expected = [pokeq.evaluate(row, game=game) for row in rows.tolist()]
    assert pokeq.evaluate_many(rows, game=game).tolist() == expected


def test_every_length_of_array_is_ranked_to_its_end():
    rows = random_rows("holdem", 1100, 7)
    expected = [pokeq.evaluate(row) for row in rows]
    for count in (*range(62, 68), *range(510, 515), *range(575, 579), 1024, 1025):
        for arrays in ([rows[:count]], [rows[:count, :2], rows[:count, 2:]]):
            assert pokeq.evaluate_many(*arrays).tolist() == expected[:count]


@pytest.mark.parametrize("dtype", DTYPES)
def test_any_integer_dtype_and_strides(dtype):
    rows = random_rows("holdem", 50, 7)
    expected, cards = pokeq.evaluate_many(rows), rows.astype(dtype)
    unaligned = np.frombuffer(b"\0" + cards.tobytes(), dtype, offset=1).reshape(rows.shape)
    for view in (cards, np.asfortranarray(cards), cards[:, ::-1], unaligned, cards.tolist()):
        assert np.array_equal(pokeq.evaluate_many(view), expected)
    assert np.array_equal(pokeq.evaluate_many(cards[::-3]), expected[::-3])


def test_a_wide_array_is_not_copied_whole():
    rows = np.broadcast_to(np.arange(7), (3_000_000, 7))
    pokeq.evaluate_many(rows[:1])
    tracemalloc.start()
    ranks = pokeq.evaluate_many(rows, threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * ranks.nbytes


@pytest.mark.parametrize("bad", [52, 63, 64, 127, 128, 255, 256, 256 + 9, -1, -247, 2**32, 2**62])
def test_a_bad_id_names_its_row(bad, instruction_path):
    for column in range(7):
        rows = random_rows("holdem", 2100, 7).astype(np.int64)
        rows[[1030 + column, 2090], column] = bad
        with pytest.raises(pokeq.CardError, match=f"row {1030 + column}: {bad} is not a card id"):
            pokeq.evaluate_many(rows)


def test_every_pair_of_columns_is_checked_for_a_repeat(instruction_path):
    for row, (one, other) in enumerate(4 * list(combinations(range(7), 2))):
        rows = random_rows("holdem", 1024, 7)
        rows[row, one] = rows[row, other]
        for arrays in ([rows], [rows[:, :2], rows[:, 2:]]):
            with pytest.raises(pokeq.CardError, match=f"row {row}: '..' is used twice"):
                pokeq.evaluate_many(*arrays)


@pytest.mark.parametrize(("game", "size"), [("plo4", 4), ("plo5", 5)])
def test_a_bad_omaha_row_is_named_in_any_block(game, size):
    good = random_rows(game, 2100, size + 5)
    for row, (one, other) in zip(
        range(0, 2100, 47), combinations(range(size + 5), 2), strict=False
    ):
        for bad, words in ((good[row, other], "'..' is used twice"), (52 + row % 200, "[0-9]+ is")):
            rows = good.copy()
            rows[row, one] = bad
            with pytest.raises(pokeq.CardError, match=f"row {row}: {words}"):
                pokeq.evaluate_many(rows[:, :size], rows[:, size:], game=game)


def test_repeats_that_carry_past_the_last_card_are_refused():
    others = [16, 21, 26, 31, 32]
    for aces in ([51] * 3, [50] * 5, [51, 51, 50, 50, 50], [51, 51, 50, 50, 49, 49, 49]):
        row = np.array([aces + others])
        for game, size in (("holdem", 7), ("shortdeck-triton", 7), ("plo4", 9)):
            if row.size >= size:
                with pytest.raises(pokeq.CardError, match=r"row 0: 'A.' is used twice"):
                    pokeq.evaluate_many(row[:, : size - 5], row[:, size - 5 : size], game=game)
        with pytest.raises(pokeq.CardError, match=r"row 0: 'A.' is used twice"):
            pokeq.pot_shares(row[:, :4].reshape(1, 2, 2), row[:, 4:9])


def test_the_first_bad_row_is_named_whatever_the_threads():
    rows = np.tile(np.arange(20, 27, dtype=np.int8), (600_000, 1))
    rows[[333_333, 333_334, 590_000], 3] = 15
    with pytest.raises(pokeq.CardError, match="row 333333: '5s' is not in the short deck"):
        pokeq.evaluate_many(rows, game="shortdeck-triton", threads=4)


def test_no_rows_give_no_answers():
    assert pokeq.evaluate_many(np.empty((0, 7), int)).shape == (0,)
    assert pokeq.pot_shares(np.empty((0, 3, 2), int), np.empty((0, 5), int)).shape == (0, 3)


SEVEN = [[0, 1, 2, 3, 4, 5, 6]]
HOLES = [[[0, 1], [2, 3]]]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: pokeq.evaluate_many(np.array(SEVEN, float)), TypeError, "not of float64"),
        (lambda: pokeq.evaluate_many(np.ones((1, 7), bool)), TypeError, "not of bool"),
        (lambda: pokeq.evaluate_many([["Ah"] * 7]), TypeError, "parse_cards"),
        (lambda: pokeq.evaluate_many(None), TypeError, "integer card ids"),
        (lambda: pokeq.evaluate_many(SEVEN[0]), pokeq.CardError, r"\[N, cards\], not \[7\]"),
        (lambda: pokeq.evaluate_many([*SEVEN, [1]]), pokeq.CardError, "differ in length"),
        (lambda: pokeq.evaluate_many(SEVEN, [[9]]), pokeq.CardError, "5 to 7 cards.*got 8"),
        (lambda: pokeq.evaluate_many(np.zeros((7, 99), int)), pokeq.CardError, "transposed"),
        (lambda: pokeq.evaluate_many(SEVEN, game="plo4"), pokeq.CardError, "4 hole cards"),
        (lambda: pokeq.evaluate_many([[8, 9]] * 2, [[0, 1, 2]]), pokeq.CardError, "2 rows"),
        (lambda: pokeq.evaluate_many(SEVEN, threads=0), pokeq.PokeqError, "at least 1"),
        (lambda: pokeq.pot_shares(HOLES, [[3, 8, 9]]), pokeq.CardError, "row 0: '2s' is used"),
        (lambda: pokeq.pot_shares([[[0, 1], [1, 2]]], None), pokeq.CardError, "row 0: '2d'"),
        (lambda: pokeq.pot_shares(HOLES, [[8, 9, 266]]), pokeq.CardError, "row 0: 266"),
        (lambda: pokeq.pot_shares(HOLES, [range(8, 14)]), pokeq.CardError, "at most 5"),
        (lambda: pokeq.pot_shares(HOLES, None, game="plo5"), pokeq.CardError, "5 cards, not 2"),
        (lambda: pokeq.pot_shares([[[0, 1]]], None), pokeq.SpotError, "2 to 10 seats, not 1"),
        (
            lambda: pokeq.pot_shares(np.arange(50).reshape(1, 10, 5), None, game="plo5"),
            pokeq.SpotError,
            "2 to 9 seats",
        ),
    ],
)
def test_bad_arrays_are_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_shares_are_the_oracle_s(game, board_size, instruction_path):
    rng = random.Random(board_size)
    for _ in range({3: 1, 4: 4, 5: 40}[board_size]):
        case = random_case(rng, game, board_size, varying=0, seats=2 if board_size == 3 else None)
        shares = pokeq.pot_shares([case.seats], [case.board], game=game)
        assert shares[0] == close(oracle.solve(game, case.seats, case.board).equity)


@pytest.mark.parametrize("game", GAMES)
def test_short_boards_average_the_longer_ones(game):
    size = oracle.RULES[game].hole_count
    rows = random_rows(game, 3, 3 * size + 2)
    holes = rows[:, 2:].reshape(3, 3, size)
    for board_size in (0, 1, 2):
        shares = pokeq.pot_shares(holes, rows[:, :board_size], game=game)
        board = rows[2, :board_size].tolist()
        stub = sorted(set(oracle.deck(game)).difference(board, holes[2].flat))
        every = np.broadcast_to(holes[2], (len(stub), 3, size))
        longer = pokeq.pot_shares(every, [[*board, card] for card in stub], game=game)
        assert shares[2] == close(longer.mean(axis=0))
    expected = [pokeq.equity(list(hands), game=game).equity for hands in holes]
    assert pokeq.pot_shares(holes, np.empty((3, 0)), game=game) == close(expected)


def test_many_showdowns_pay_the_best_ranks():
    rows = random_rows("holdem", 20_000, 25)
    holes, boards = rows[:, 5:].reshape(-1, 10, 2), rows[:, :5]
    ranks = np.stack([pokeq.evaluate_many(holes[:, seat], boards) for seat in range(10)], axis=1)
    won = ranks == ranks.max(axis=1, keepdims=True)
    shares = pokeq.pot_shares(holes, boards, threads=3)
    assert np.array_equal(shares, won / won.sum(axis=1, keepdims=True))
