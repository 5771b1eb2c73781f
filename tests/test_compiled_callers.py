"""Calls from other people's Cython and Numba code."""

import importlib
import random
import shutil
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import numpy as np
import oracle
import pytest
from random_spots import GAMES, random_case, random_rows
from test_payouts import random_hands

import pokeq

HAND, GAME = "__pyx_t_5pokeq_4capi_Hand", "__pyx_t_5pokeq_4capi_Game"
SHOWDOWN, INDEXER = (f"__pyx_t_5pokeq_4capi_{name} const *" for name in ("Showdown", "HandIndexer"))
IDS, PADDED = "uint8_t const *", "int8_t const *"
COUNT_AND_PAYOFFS = "int64_t, double, double, double"
# Cython compares these strings when a caller is imported, so any change breaks built extensions.
SIGNATURES = {
    "evaluate": f"int ({GAME}, {IDS}, int, {IDS}, int)",
    "evaluate_low": f"int ({GAME}, {IDS}, int, {IDS}, int)",
    "empty_hand": f"{HAND} (void)",
    "with_card": f"{HAND} ({HAND}, int)",
    "evaluate_hand": f"int ({GAME}, {HAND}, {HAND})",
    "showdown": f"int ({GAME}, {IDS}, int, {IDS}, double *)",
    "category": f"int ({GAME}, int)",
    "check": "int (int)",
    "payouts": f"int ({GAME}, {PADDED}, int, {PADDED}, int, double const *, {IDS}, double *)",
    "equity_against_random": f"int ({GAME}, {IDS}, {IDS}, int, int, double, uint64_t, double *)",
    "showdown_of": f"{SHOWDOWN}(PyObject *)",
    "indexer_of": f"{INDEXER}(PyObject *)",
    "showdown_values": f"int ({SHOWDOWN}, double const *, {COUNT_AND_PAYOFFS}, double *)",
    "showdown_values_float": f"int ({SHOWDOWN}, float const *, {COUNT_AND_PAYOFFS}, float *)",
    "hand_index": f"int ({INDEXER}, {IDS}, int, int64_t *)",
}


def built(name, folder):
    pytest.importorskip("Cython")
    shutil.copy(Path(__file__).parent / f"cases/{name}.pyx", folder)
    build = [sys.executable, "-m", "Cython.Build.Cythonize", "-3", "-i", f"{name}.pyx"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(pokeq.__file__).parent.parent))
        patch.setenv("CFLAGS", "-O0")
        subprocess.run(build, cwd=folder, check=True)
        patch.syspath_prepend(folder)
        return importlib.import_module(name)


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    return built("outside", tmp_path_factory.mktemp("outside"))


def test_the_c_signatures_never_change(outside):
    exported = importlib.import_module("pokeq.capi").__pyx_capi__
    assert {name: repr(capsule).split('"')[1] for name, capsule in exported.items()} == SIGNATURES
    assert {game: number for number, game in enumerate(GAMES[:5])} == outside.GAMES
    assert outside.HAND_SIZE == 16


@pytest.mark.parametrize("game", GAMES)
def test_cython_gets_python_s_ranks_and_the_oracle_s_showdowns(outside, game):
    size, rng = oracle.RULES[game].hole_count, random.Random(game)
    for board_size in (3, 4, 5):
        for row in random_rows(game, 500, size + board_size):
            rank = pokeq.evaluate(row[:size], row[size:], game=game)
            assert outside.ranks(GAMES.index(game), bytes(row), size) == (rank, rank)
    for row in random_rows(game, 2000, 7) if size == 2 else ():
        assert outside.ranks(GAMES.index(game), bytes(row), 7)[0] == pokeq.evaluate(row, game=game)
    for _ in range(60):
        case = random_case(rng, game, board_size=5, varying=0)
        holes, shares = bytes(sum(case.seats, ())), case.solve().equity
        found = outside.showdown(GAMES.index(game), holes, len(shares), bytes(case.board))
        assert found == (np.count_nonzero(shares), shares)


def test_cython_gets_python_s_payouts_values_and_indices(tmp_path):
    solver, ids = built("outside_solver", tmp_path), pokeq.parse_cards("AhKh QsQd 7c7d Qh7h2c")
    assert [solver.category(0, rank) for rank in (0, 1, 7462, 7463)] == [-1, 0, 8, -1]
    hand = np.array(ids[:6], np.int8).reshape(3, 2), np.array(ids[6:], np.int8), np.arange(1.0, 4)
    assert solver.payouts(0, *hand) == pokeq.payouts(*hand).tolist()
    truth = pokeq.equity([ids[:2], "random"], board=ids[6:]).equity[0]
    assert solver.equity(0, bytes(ids[:2]), bytes(ids[6:]), 1, 0.002, 1) == pytest.approx(
        truth, abs=0.004
    )
    river, reach = pokeq.Showdown(ids[:5]), np.linspace(0, 1, 1326)
    found = reach.copy(), reach.astype(np.float32)
    solver.weigh_in_place(river, *found)
    for values in found:
        np.testing.assert_array_equal(values, river.values(reach.astype(values.dtype)))
    indexer = pokeq.HandIndexer((4, 5))
    assert solver.index(indexer, bytes(ids)) == indexer.index(ids)
    with pytest.raises(pokeq.PokeqError, match="a reach must"):
        solver.weigh_in_place(river, *found)
    with pytest.raises(pokeq.CardError, match="distinct"):
        solver.index(indexer, bytes(9))
    with pytest.raises(TypeError, match="not Showdown"):
        solver.index(river, bytes(ids))


@pytest.fixture(scope="module")
def numba():
    module = pytest.importorskip("numba")
    importlib.import_module("pokeq.numba")
    return module


@pytest.fixture(scope="module")
def ranker(numba):
    """Compile `evaluate` for a game."""
    return lambda game: numba.njit(lambda cards, board: pokeq.evaluate(cards, board, game=game))


@pytest.mark.parametrize("game", GAMES)
def test_numba_gets_python_s_ranks(ranker, game):
    size, rank = oracle.RULES[game].hole_count, ranker(game)
    for board_size in (3, 4, 5):
        for row in random_rows(game, 200, size + board_size):
            expected = pokeq.evaluate(row[:size], row[size:], game=game)
            for ids in (row, row.astype(np.int64)):
                assert rank(ids[:size], ids[size:]) == expected
    for cards, board in ((row[: size - 1], row[size : size + 3]), (row, row), (row[:size],) * 2):
        with pytest.raises(pokeq.CardError):
            rank(cards, board)


def test_numba_gets_python_s_lows(numba):
    low = numba.njit(lambda cards, board: pokeq.evaluate(cards, board, game="bigo", low=True))
    rows = random_rows("plo5-hilo", 500, 10)
    expected = pokeq.evaluate_many(rows[:, :5], rows[:, 5:], game="bigo", low=True)
    assert [low(row[:5], row[5:]) for row in rows] == expected.tolist()
    row = rows[0]
    for cards, board in ((row[:4], row[5:]), (row[:5], row[4:9]), (row[:5], row[5:] + 52)):
        with pytest.raises(pokeq.CardError):
            low(cards, board)
    with pytest.raises(numba.TypingError, match="plo5 has no low"):
        numba.njit(lambda: pokeq.evaluate(row[:5], row[5:], game="plo5", low=True))()
    with pytest.raises(numba.TypingError, match="low must be a literal"):
        numba.njit(lambda low: pokeq.evaluate(row[:5], row[5:], game="bigo", low=low))(True)


def test_numba_takes_any_ids_and_refuses_bad_ones(numba):
    rank = numba.njit(lambda cards: pokeq.evaluate(cards))
    royal = np.array([51, 47, 43, 39, 35, 0, 1])
    forms = [royal, royal.astype(np.uint8).repeat(2)[::2], tuple(royal.tolist()), royal[:5]]
    forms += [numba.typed.List(royal.tolist()), (*royal[:6].astype(np.uint8), 1)]
    forms += [namedtuple("Five", "a b c d e")(*royal[:5].tolist())]
    assert [rank(form) for form in forms] == [7462] * 7
    for bad in ((*royal[:6].astype(np.uint8), 257), (*royal[:6], np.int8(-1)), tuple(range(8)), ()):
        with pytest.raises(pokeq.CardError):
            rank(bad)
    assert numba.njit(lambda: pokeq.evaluate([51, 47], board=(43, 39, 35)))() == 7462
    for bad in (52, -1, 256, 258, 47, 2**40):
        for at in range(7):
            with pytest.raises(pokeq.CardError):
                rank(np.insert(royal[:6], at, bad))
    with pytest.raises(pokeq.CardError):
        rank(np.array([51, 51, 51, 0, 5]))
    with pytest.raises(pokeq.CardError):
        rank(np.arange(52).repeat(1000))


@pytest.mark.parametrize("game", GAMES[:3])
@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_numba_checks_every_place_of_seven_cards(ranker, game, dtype):
    rank, rows = ranker(game), random_rows(game, 2000, 7).astype(dtype)
    strangers = {52, 64, 255, *range(min(oracle.deck(game)))}
    for size in (7, 2):
        ranks = [rank(row[:size], row[size:]) for row in rows]
        assert ranks == pokeq.evaluate_many(rows, game=game).tolist()
        for at, row in enumerate(rows[:7]):
            for bad in strangers.union(np.delete(row, at)):
                cards = row.copy()
                cards[at] = bad
                with pytest.raises(pokeq.CardError):
                    rank(cards[:size], cards[size:])


def test_numba_refuses_seven_cards_in_omaha(ranker):
    for size in (7, 2):
        with pytest.raises(pokeq.CardError):
            ranker("plo4")(np.arange(size), np.arange(size, 7))


def test_numba_takes_cards_and_a_board_of_different_types(ranker):
    rank, hole, board = ranker("holdem"), np.array([51, 47], np.int8), np.array([43, 39, 35, 0, 1])
    assert rank(hole, board) == 7462
    for bad in ((-hole, board), (hole, board + 256), (hole, board[:4] + 256)):
        with pytest.raises(pokeq.CardError):
            rank(*bad)


def test_numba_refuses_what_it_cannot_compile(numba, ranker):
    cards = np.arange(5)
    with pytest.raises(numba.TypingError, match="unknown game 'stud'"):
        ranker("stud")(cards, ())
    with pytest.raises(numba.TypingError, match=r"integer ids.*not array.float64"):
        ranker("holdem")(cards / 1, ())
    with pytest.raises(numba.TypingError, match="integer ids"):
        ranker("holdem")(b"23456", ())
    with pytest.raises(numba.TypingError, match="game must be a literal"):
        numba.njit(lambda game: pokeq.evaluate(cards, game=game))("holdem")


def test_numba_gets_python_s_categories(numba):
    category = numba.njit(lambda rank: pokeq.category(rank, game="shortdeck-triton"))
    for rank in range(1, 1405):
        assert category(rank) is pokeq.category(rank, game="shortdeck-triton")
    for rank in (0, 1405, 2**32 + 1):
        with pytest.raises(pokeq.PokeqError, match="not a rank"):
            category(rank)


def test_numba_gets_python_s_payouts(numba):
    @numba.njit
    def pay(holes, board, chips, folded):
        return pokeq.payouts(holes, board, chips, folded, game="plo4-hilo")

    hands = random_hands("plo4-hilo", 50, 4, (3, 4, 5))
    found = [pay(*hand) for hand in zip(*hands, strict=True)]
    np.testing.assert_array_equal(found, pokeq.payouts(*hands, game="plo4-hilo"))
    holes, board, chips, folded = (np.zeros_like(array[0]) for array in hands)
    holes[:], board[:] = np.arange(16).reshape(4, 4), np.arange(20, 25)
    for hand, words in (
        ((holes, board, chips - 1, folded), "negative"),
        ((holes, board, chips, ~folded), "everyone folded"),
        ((holes, board - 20, chips, folded), "distinct"),
        ((holes, board, chips[:3], folded), "shape"),
        ((holes, board.repeat(9), chips, folded), "shape"),
        ((holes.repeat(9, axis=0), board, chips, folded), "2 to 10 seats"),
    ):
        with pytest.raises(pokeq.PokeqError, match=words):
            pay(*hand)
    unfolded = numba.njit(lambda holes: pokeq.payouts(holes, (20, 25, 30), (1, 2)))
    holes = np.array([[0, 1], [50, 51]])
    assert unfolded(holes).tolist() == unfolded.py_func(holes).tolist()


def test_numba_takes_a_showdown(numba):
    river, reach = pokeq.Showdown("Ks7h2h9c3d"), np.random.default_rng(0).random((9, 1326))
    weigh = numba.njit(lambda board, reach: (board.values(reach, win=2, lose=-0.5), board))
    references = sys.getrefcount(river)
    for given in (reach[0], np.asfortranarray(reach, np.float32)):
        np.testing.assert_array_equal(weigh(river, given)[0], river.values(given, win=2, lose=-0.5))
    assert weigh(river, reach[0])[1] is river
    assert sys.getrefcount(river) == references
    into, out = numba.njit(lambda reach, out: river.values(reach, out=out)), np.empty((9, 1326))
    into(reach, out)
    np.testing.assert_array_equal(out, river.values(reach))
    out[:] = reach
    into(out[:-1], out[1:])
    np.testing.assert_array_equal(out[1:], river.values(reach[:-1]))
    for given, words in (((-reach, out), "a reach must"), ((reach, out[:8]), "shape")):
        with pytest.raises(pokeq.PokeqError, match=words):
            into(*given)
    with pytest.raises(pokeq.PokeqError, match="shape"):
        weigh(river, reach[0, :1081])


def test_numba_takes_an_indexer(numba):
    indexer, rows = pokeq.HandIndexer((6, 3, 1, 1)), random_rows("holdem", 100, 11)
    index = numba.njit(lambda indexer, cards: indexer.index(cards))
    assert [index(indexer, row) for row in rows] == indexer.index(rows).tolist()
    for bad in (rows[0, :10], rows[0].repeat(2), rows[0] // 8, rows[0].astype(int) + 256):
        with pytest.raises(pokeq.PokeqError):
            index(indexer, bad)


def test_numba_samples_a_hand_s_equity_to_its_margin(numba):
    sample = pokeq.numba.equity_against_random
    compiled = numba.njit(lambda *given: sample(*given))
    hole, board = np.array([50, 46]), np.array([42, 22, 0, -1, -1])
    truth = pokeq.equity([hole, *["random"] * 3], board=board[:3], margin=0.001, seed=1).equity[0]
    found = np.array([compiled(hole, board, 3, 0.02, seed) for seed in range(300)])
    assert np.mean(abs(found - truth) <= 0.02) > 0.91
    assert found.std() > 0.002
    assert found[7] == sample(hole, board, 3, 0.02, 7) == sample("AhKh", "Qh7h2c", 3, 0.02, 7)
    for given, words in (
        ((hole, board, 10, 0.02, 1), "seats"),
        ((hole, board, 1, 1e-9, 1), "margin"),
        ((hole, board, 1, np.nan, 1), "margin"),
        ((hole, hole, 1, 0.02, 1), "distinct"),
        ((hole[:1], board, 1, 0.02, 1), "cards"),
    ):
        for function in (compiled, sample):
            with pytest.raises(pokeq.PokeqError, match=words):
                function(*given)


# In processes of their own, since OpenMP's threads don't mix with the other tests' forks.
PARALLEL = """
import sys, warnings
import numba, numpy as np, pokeq

if sys.argv[1] == "0":  # code from the cache must work without it
    import pokeq.numba
warnings.simplefilter("error", numba.NumbaPerformanceWarning)  # as when a loop stays serial

@numba.njit(parallel=True, cache=True)
def total(rows):
    sum = 0
    for row in numba.prange(len(rows)):
        sum += pokeq.evaluate(rows[row, :{size}], rows[row, {size}:], game="{game}")
    return sum

rows = np.load("rows.npy")
print(total(rows), sum(total.stats.cache_hits.values()))
for where in (0, -1, slice(None)):
    bad = rows.copy()
    bad[where, 0] = 52
    try:
        print(total(bad))
    except pokeq.CardError:
        print("refused")
print(total(rows))
"""


@pytest.fixture
def run(numba, tmp_path, monkeypatch):
    """Run `program.py` in the temporary folder, and give the words that it prints."""
    monkeypatch.setenv("NUMBA_NUM_THREADS", "3")
    monkeypatch.setenv("PYTHONPATH", str(Path(pokeq.__file__).parent.parent))
    command = [sys.executable, "program.py"]
    return lambda *words: subprocess.check_output(
        [*command, *words], cwd=tmp_path, text=True, timeout=120
    ).split()


@pytest.mark.parametrize(("game", "size"), [("holdem", 2), ("plo4", 4)])
def test_prange_runs_raises_and_is_cached(run, tmp_path, game, size):
    rows = random_rows(game, 5000, size + 5)
    np.save(tmp_path / "rows.npy", rows)
    (tmp_path / "program.py").write_text(PARALLEL.format(game=game, size=size))
    total = str(pokeq.evaluate_many(rows[:, :size], rows[:, size:], game=game).sum())
    for hits in "01":
        assert run(hits) == [total, hits, "refused", "refused", "refused", total]


THREADS = """
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from threading import Lock
import numba, numpy as np, pokeq, pokeq.numba

@numba.njit(parallel=True, nogil=True)
def total(indexer, rows):
    sum = 0
    for row in numba.prange(len(rows)):
        sum += indexer.index(rows[row])
    return sum

@numba.vectorize(["int64(int64)"], target="parallel")
def rank_with(card):
    return pokeq.evaluate((card, 1, 2, 3, 4))

def outcome(call, *arguments):
    try:
        with turn:
            call(*arguments)
    except pokeq.CardError:
        return "refused"
    return "answered"

indexer, good = pokeq.HandIndexer((2, 3)), np.tile(np.arange(5), (20_000, 1))
bad = good.copy()
bad[-1, 0] = 52  # which falls to a worker
total(indexer, good)
turn = Lock() if numba.threading_layer() == "workqueue" else nullcontext()  # it runs one at a time
with ThreadPoolExecutor(2) as pool:
    others = [pool.submit(outcome, total, indexer, bad) for _ in range(50)]
    own = [outcome(total, indexer, good) for _ in range(50)]
    print(*set(own), *{each.result() for each in others})
    print(*(pool.submit(outcome, rank_with, rows[:, 0]).result() for rows in (bad, good)))
"""


@pytest.mark.parametrize("layer", ["default", pytest.param("workqueue", marks=pytest.mark.stress)])
def test_a_loop_s_error_comes_only_to_the_thread_that_started_it(run, tmp_path, monkeypatch, layer):
    monkeypatch.setenv("NUMBA_THREADING_LAYER", layer)
    (tmp_path / "program.py").write_text(THREADS)
    assert run() == ["answered", "refused", "refused", "answered"]


OTHER_BUILD = """
import sys, zlib
import numba, numpy as np, pokeq

if sys.argv[1] == "other":  # as if pokeq's files were another release's
    zlib.crc32 = lambda data: 1
if sys.argv[1] != "unimported":
    import pokeq.numba

@numba.njit(cache=True)
def rank(cards):
    return pokeq.evaluate(cards)

@numba.njit(cache=True)
def total(cards):
    return cards.sum()

cards = np.arange(24, 52, 4)
print(rank(cards), total(cards), *(sum(each.stats.cache_hits.values()) for each in (rank, total)))
"""


@pytest.mark.parametrize("later", ["imported", "unimported"])
def test_code_cached_by_another_build_is_compiled_again(run, tmp_path, later):
    (tmp_path / "program.py").write_text(OTHER_BUILD)
    assert run("other") == ["7462", "252", "0", "0"]
    assert run(later) == ["7462", "252", "0", "1"]
    assert run(later) == ["7462", "252", "1", "1"]


ENDLESS = """
import numba, numpy as np, pokeq, pokeq.numba

@numba.njit(nogil=True)
def wait_for_a_pair(cards):
    while pokeq.evaluate(cards) <= 1277:
        cards[0] ^= 1

for _ in range(2):
    try:
        wait_for_a_pair(np.array([0, 8, 16, 24]))
    except pokeq.CardError:
        print("refused")
"""


def test_a_loop_that_waits_on_a_bad_hand_ends(run, tmp_path):
    (tmp_path / "program.py").write_text(ENDLESS)
    assert run() == ["refused", "refused"]
