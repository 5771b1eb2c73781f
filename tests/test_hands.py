"""`evaluate`, `best_hand` and `category`."""

import pickle
import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod

import numpy as np
import oracle
import pytest
from random_spots import GAMES

from pokeq import CardError, Category, PokeqError, best_hand, category, evaluate
from pokeq.games import game_named

# Published frequencies, from high card to straight flush.
FIVE_CARD_COUNTS = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]
SEVEN_CARD_COUNTS = [
    23294460,
    58627800,
    31433400,
    6461620,
    6180020,
    4047644,
    3473184,
    224848,
    41584,
]


def hands_by_rank(size, game):
    """Count every hand, through one of each kind: flushes by their suited ranks, the rest by
    rank pattern less the flushes that share it."""
    ranks = range(oracle.RULES[game].lowest_rank, 13)
    counts, flushes = Counter(), Counter()
    for suited in (chosen for n in range(5, size + 1) for chosen in combinations(ranks, n)):
        for rest in combinations_with_replacement(ranks, size - len(suited)):
            ways = 4 * prod(comb(3, copies) for copies in Counter(rest).values())
            cards = [4 * rank for rank in suited] + [4 * r + 1 + at for at, r in enumerate(rest)]
            counts[evaluate(cards, game=game)] += ways
            flushes[tuple(sorted(suited + rest))] += ways
    for pattern in combinations_with_replacement(ranks, size):
        if ways := prod(comb(4, copies) for copies in Counter(pattern).values()):
            cards = [4 * rank + at % 4 for at, rank in enumerate(pattern)]
            counts[evaluate(cards, game=game)] += ways - flushes[pattern]
    return counts


@pytest.mark.parametrize(
    ("size", "published", "distinct"), [(5, FIVE_CARD_COUNTS, 7462), (7, SEVEN_CARD_COUNTS, 4824)]
)
def test_published_category_counts(size, published, distinct):
    counts = hands_by_rank(size, "holdem")
    assert len(counts) == distinct
    assert np.bincount(category(list(counts)), list(counts.values())).tolist() == published


@pytest.mark.parametrize(
    ("game", "distinct"), [("shortdeck-triton", 762), ("shortdeck-classic", 752)]
)
def test_short_deck_rank_counts(game, distinct):
    counts = hands_by_rank(7, game)
    assert (len(counts), counts.total()) == (distinct, comb(36, 7))
    assert sorted(hands_by_rank(5, game)) == list(range(1, 1405))


@pytest.mark.parametrize("game", GAMES)
def test_ranks_order_hands_as_the_oracle_does(game):
    rng, rules = random.Random(game), oracle.RULES[game]
    deck, scored = range(4 * rules.lowest_rank, 52), set()
    for _ in range(1500):
        pool = rng.choice([deck, deck[::2], deck[-20:], [*deck[:16], *deck[-4:]]])
        cards = rng.sample(pool, rules.hole_count + rng.randint(3, 5))
        hole, board = tuple(cards[: rules.hole_count]), tuple(cards[rules.hole_count :])
        score, hand = oracle.best(hole, board, game), best_hand(hole, board, game=game)
        assert hand.rank == evaluate(hole, board, game=game)
        assert hand.category == oracle.category_of(score, game)
        assert oracle.score5(hand.cards, game) == score
        assert set(hand.cards) <= set(cards)
        assert rules.hole_count == 2 or len(set(hand.cards) & set(hole)) == 2
        scored.add((score, hand.rank))
    for (score, rank), (next_score, next_rank) in pairwise(sorted(scored)):
        assert score < next_score and rank < next_rank


@pytest.mark.parametrize(
    ("cards", "game", "words"),
    [
        ("AhKd9c7s2h", "holdem", "High card, ace"),
        ("6h6d9c7s2h", "holdem", "One pair, sixes"),
        ("KhAdKcAs2h2d9c", "holdem", "Two pair, aces and kings"),
        ("QhQdQc7sAh", "holdem", "Three of a kind, queens"),
        ("Ah2d3c4s5h", "holdem", "Straight, five high"),
        ("AhKdQcJsTh", "holdem", "Straight, ace high"),
        ("Ah6d7c8s9h", "shortdeck-triton", "Straight, nine high"),
        ("Kh2h3h9hJh", "holdem", "Flush, king high"),
        ("2h2d2cAsAh", "holdem", "Full house, twos full of aces"),
        ("9h9d9c9sAh", "holdem", "Four of a kind, nines"),
        ("Ah2h3h4h5h", "holdem", "Straight flush, five high"),
        ("AhKhQhJhTh", "holdem", "Royal flush"),
    ],
)
def test_hands_print_as_players_say_them(cards, game, words):
    hand = best_hand(cards, game=game)
    assert str(hand) == words
    loaded = pickle.loads(pickle.dumps(hand))
    assert (loaded, loaded.category, loaded.cards) == (hand, hand.category, hand.cards)


def test_hands_compare_by_rank_and_never_by_suit():
    hearts, diamonds, pair = (best_hand(hole, "2c3d7s") for hole in ("AhKh", "AdKd", "2h4h"))
    assert hearts == diamonds
    assert len({hearts, diamonds}) == 1
    assert not (hearts > diamonds or hearts < diamonds)
    assert diamonds <= hearts < pair


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Hold’em", "holdem"),
        (" short  deck Triton", "shortdeck-triton"),
        ("PLO 5", "plo5"),
        ("plo-4", "plo4"),
    ],
)
def test_a_game_is_named_as_people_write_it(typed, name):
    assert game_named(typed) is game_named(name)


def test_every_way_to_give_cards_ranks_alike():
    ids = [51, 47, 43, 39, 35]
    forms = [ids, tuple(ids), np.array(ids), iter(ids), "As Ks Qs Js 10♠", ["As", 47, "qs", 39, 35]]
    assert [evaluate(form) for form in forms] == [7462] * len(forms)
    assert evaluate(ids[:2], iter(ids[2:])) == 7462


@pytest.mark.parametrize(
    ("cards", "board", "game", "cause"),
    [
        ([0, 1, 2, 3], (), "holdem", "5 to 7 cards"),
        (list(range(8)), (), "holdem", "5 to 7 cards"),
        ([0, 1, 2, 3, 3], (), "holdem", "twice"),
        ([0, 1], [1, 2, 3], "holdem", "twice"),
        *(
            ([0, 1, 2, 3, bad], (), "holdem", "not a card id")
            for bad in (52, -1, 256, 2**32, 2**70)
        ),
        ("AhKhQhJh5h", (), "shortdeck-triton", "short deck"),
        ([51, 50, 49, 48, 15], (), "shortdeck-triton", "short deck"),
        ("AhKhQhJhTh9h8h", (), "plo4", "4 hole cards"),
        ("AhKhQhJh", "2c3c4c", "plo5", "5 hole cards"),
        ("AhKh", (), "holdem", "board of 3 to 5; percentile"),
        ("AhKhQhJh2c3c", (), "plo6", "board of 3 to 5; percentile"),
    ],
)
@pytest.mark.parametrize("call", [evaluate, best_hand])
def test_bad_hands_are_refused(call, cards, board, game, cause):
    with pytest.raises(CardError, match=cause):
        call(cards, board, game=game)


@pytest.mark.parametrize("cards", [None, 7, [0, 1, 2, 3, 4.0], [0, 2, 3, 4, True]])
def test_wrong_types_are_type_errors(cards):
    with pytest.raises(TypeError):
        evaluate(cards)


def test_category_takes_ranks_and_arrays():
    assert category(np.uint16(7462)) is Category.STRAIGHT_FLUSH
    assert category(np.array([[1], [7462]])).tolist() == [[0], [8]]
    assert f"{category(1)}" == "High card"
    for rank, game in [
        (0, "holdem"),
        (7463, "holdem"),
        (1405, "shortdeck-triton"),
        ([1, -1], "holdem"),
    ]:
        with pytest.raises(PokeqError, match="not a rank"):
            category(rank, game=game)
    with pytest.raises(TypeError):
        category(1.5)
    with pytest.raises(PokeqError, match="unknown game"):
        category(1, game="stud")
