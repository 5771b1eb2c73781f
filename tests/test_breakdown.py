"""`Range.breakdown` and `Range.filter`, against a classifier that scores every five cards."""

import random
from collections import Counter
from itertools import combinations

import oracle
import pytest

from pokeq import CardError, Range, RangeError, parse_cards
from pokeq.games import Category

BIG_HANDS = {
    Category.STRAIGHT_FLUSH: "straight_flush",
    Category.FULL_HOUSE: "full_house",
    Category.FLUSH: "flush",
    Category.STRAIGHT: "straight",
}
ORDER = ["straight_flush", "quads", "full_house", "flush", "straight", "set", "trips", "two_pair"]
ORDER += ["overpair", "top_pair", "second_pair", "weak_pair", "ace_high", "no_pair"]


def best_score(cards, game):
    return max((oracle.score5(five, game) for five in combinations(sorted(cards), 5)), default=None)


def made_hand(hole, board, game):
    mine = best_score(hole + board, game)
    kind = oracle.category_of(mine, game)
    names = {BIG_HANDS[kind]} if kind in BIG_HANDS and mine != best_score(board, game) else set()
    ranks, on_board = [card // 4 for card in hole], Counter(card // 4 for card in board)
    pocket, levels = ranks[0] == ranks[1], sorted(on_board, reverse=True)
    for rank in ranks:
        count = on_board[rank] + 1 + pocket
        if count > 2:
            names.add("quads" if count == 4 else "set" if pocket else "trips")
        elif count == 2:
            place = sum(level > rank for level in levels)
            names.add(
                ["overpair" if pocket else "top_pair", "second_pair", "weak_pair"][min(place, 2)]
            )
        else:
            names.add("ace_high" if rank == 12 else "no_pair")
    if not pocket and all(on_board[rank] for rank in ranks):
        names.add("two_pair")
    return min(names, key=ORDER.index)


def top_straight(cards, game):
    line = [12, *range(0 if game == "holdem" else 4, 13)]
    ranks = {card // 4 for card in cards}
    return max((at for at in range(len(line) - 4) if ranks >= set(line[at : at + 5])), default=-1)


def draws(hole, board, game, made):
    names = set()
    for suit in {card % 4 for card in hole}:
        count = sum(card % 4 == suit for card in hole + board)
        nut = max(card for card in range(suit, 52, 4) if card not in board)
        names |= {"flush_draw"} if count == 4 else set()
        names |= {"nut_flush_draw"} if count == 4 and nut in hole else set()
        names |= {"backdoor_flush_draw"} if count == 3 == len(board) else set()
    outs = {
        card // 4
        for card in oracle.deck(game)
        if top_straight([*hole, *board, card], game) > top_straight([*board, card], game)
    }
    if outs and top_straight(hole + board, game) < 0:
        names.add("gutshot" if len(outs) == 1 else "open_ended")
    if made in ORDER[-2:] and all(mine // 4 > card // 4 for mine in hole for card in board):
        names.add("overcards")
    return names if len(board) < 5 else set()


def boards(rng, game):
    deck = list(oracle.deck(game))
    for size in (3, 4, 5):
        yield rng.sample(deck, size)
        yield rng.sample(deck[8:20], size)
        yield rng.sample(deck[:16] + deck[-4:], size)
        yield rng.sample(deck[1:28:4], size)


@pytest.mark.parametrize("game", ["holdem", "shortdeck-triton", "shortdeck-classic"])
def test_against_the_naive_classifier(game):
    rng = random.Random(game)
    seen = set()
    for board in boards(rng, game):
        deck = list(oracle.deck(game))
        holes = sorted(
            {*rng.sample(list(combinations(deck, 2)), 100), *combinations(deck[1:28:4], 2)}
        )
        weights = [rng.random() for _ in holes]
        hands = Range.from_combos(holes, weights, game=game)
        shares = hands.breakdown(board)
        members = {name: {} for name in shares}
        for hole, weight in zip(holes, weights, strict=True):
            if not set(hole) & set(board):
                made = made_hand(list(hole), board, game)
                for name in {made} | draws(list(hole), board, game, made):
                    members[name][hole] = weight
        total = sum(sum(members[name].values()) for name in ORDER)
        for name, chosen in members.items():
            expected = Range.from_combos(list(chosen), list(chosen.values()), game=game)
            assert hands.filter(board, name) == expected, (board, name)
            assert shares[name] == pytest.approx(sum(chosen.values()) / total, abs=1e-12)
        seen |= {name for name in members if members[name]}
    assert seen == set(shares)


STRONG_BOARDS = """
    KsKh7c KsKh7c7d KsKh7c7d9s KsKhKc KsKhKc7d KsKhKc7d9s 9s9h9cTdJs KsKhKc7d7h 7s7h7cKdKh
    KsKhKcKd KsKhKcKd7s 7s7h7c7dAs 7s8h9cTd 7s8h9cTdJd 7h8h9hTdJh As6h7c8d9d TsJhQcKdAd
    7h8h9hJh 7h8h9hJhKh 7h8h9hTh 7h8h9hThJh Ah6h7h8h9h ThJhQhKhAh
""".split()  # noqa: SIM905


@pytest.mark.parametrize("game", ["holdem", "shortdeck-triton", "shortdeck-classic"])
def test_boards_that_make_a_hand_by_themselves(game):
    hearts_and_clubs = [card for card in oracle.deck(game) if card % 2 == 0 and card >= 12]
    pairs = [(card, card + 1) for card in oracle.deck(game) if card % 2 == 0]
    hands = Range.from_combos([*combinations(hearts_and_clubs, 2), *pairs], game=game)
    for text in STRONG_BOARDS:
        board = list(parse_cards(text))
        found = {
            tuple(hole): name for name in ORDER for hole in hands.filter(text, name).combos.tolist()
        }
        live = hands.without(board).combos.tolist()
        assert found == {tuple(hole): made_hand(hole, board, game) for hole in live}, text


def test_a_straight_under_the_board_s_trips_counts_only_where_it_beats_them():
    for game, made in ("shortdeck-triton", "no_pair"), ("shortdeck-classic", "straight"):
        assert Range("8c7c", game=game).breakdown("9s9h9dTdJs")[made] == 1


@pytest.mark.parametrize(
    ("hand", "board", "classes"),
    [
        ("AhKh", "Qh7h2c", "ace_high flush_draw nut_flush_draw overcards"),
        ("Kh9c", "Ah7h2h", "no_pair flush_draw nut_flush_draw"),
        ("Ac7d", "KsKh7c", "second_pair"),
        ("9c9d", "KsKh7c", "second_pair"),
        ("Jc9d", "Ks7hTc", "no_pair open_ended"),
        ("Ac2d", "3s4hKc", "ace_high gutshot"),
        ("2c2d", "6s7h8c9d", "weak_pair"),
        ("5c2d", "6s7h8c9dTd", "no_pair"),
        ("2h2d", "5h7h9hJhKh", "weak_pair"),
        ("6h2d", "5h7h9hJhKh", "flush"),
        ("2c2d", "KsKhKc7d7h", "weak_pair"),
        ("AcAd", "KsKhKc7d7h", "full_house"),
        ("AcAd", "KsKhKcKd", "overpair"),
        ("AcAd", "KsKhKcKd2s", "overpair"),
        ("Ac2d", "KsKhKcKd2s", "second_pair"),
        ("Ah2c", "5h6h7h8h9h", "ace_high"),
        ("TcJc", "5h6h7h8h9h", "no_pair"),
        ("Th2c", "5h6h7h8h9h", "straight_flush"),
        ("6c8c", "5h7h9hJhKh", "no_pair"),
        ("2h3h", "5h6h7h8c9d", "flush"),
    ],
)
def test_hands_whose_class_is_easily_mistaken(hand, board, classes):
    shares = Range(hand).breakdown(board)
    assert {name: share for name, share in shares.items() if share} == dict.fromkeys(
        classes.split(), 1
    )


def test_filter_keeps_hands_in_any_of_the_classes():
    hands = Range("AA, KK:0.5, QQ, 98s")
    kept = Range("AA, KK:0.5, 9h8h").without("Ks")
    assert hands.filter("Ks7h2h", ["set", "overpair", "flush_draw"]) == kept
    assert hands.filter("Ks7h2h", "set, overpair, flush_draw") == kept
    assert hands.filter("Ks7h2h", "set overpair flush_draw") == kept
    assert hands.filter("Ks7h2h", "Set, Overpair, Flush draw") == kept
    assert hands.filter("Ks7h2h", ["set", "overpair", "flush-draw"]) == kept


def test_a_question_that_does_not_apply():
    with pytest.raises(CardError, match="3, 4 or 5"):
        Range("AA").breakdown("Ks7h")
    with pytest.raises(RangeError, match="unknown class 'pair'"):
        Range("AA").filter("Ks7h2h", ["pair"])
    with pytest.raises(RangeError, match="no live hand"):
        Range("KsKh").breakdown("Ks7h2h")
    with pytest.raises(RangeError, match="holdem has no class 'wrap'"):
        Range("AA").filter("Ks7h2h", "wrap")
    with pytest.raises(RangeError, match="only a made class"):
        Range("AA").filter("Ks7h2h", "gutshot+")
    with pytest.raises(CardError, match="'Ks' is used twice"):
        Range("AA").breakdown("Ks7h2h", dead="Ks")


@pytest.mark.parametrize(
    ("game", "text", "classes"),
    [
        ("holdem", "top_pair+", ORDER[:10]),
        ("plo4", "Top pair +, wrap", [*ORDER[:10], "wrap"]),
        ("holdem", "flush+ gutshot", [*ORDER[:4], "gutshot"]),
        ("shortdeck-classic", "flush+", ["flush", "quads", "straight_flush"]),
        ("shortdeck-classic", "straight+", ORDER[:5]),
        ("shortdeck-triton", "straight+", ORDER[:7]),
        ("shortdeck-triton", "set+", [*ORDER[:4], "set"]),
    ],
)
def test_a_plus_adds_the_classes_above_in_the_game_s_ranking(game, text, classes):
    hands = Range("random", game=game)
    for board in ("9h8h6hTc", "9h8h7h9c", "9h8h7c"):
        assert hands.filter(board, text) == hands.filter(board, classes)


def test_a_dead_card_takes_its_hands_out_and_changes_no_class():
    shares = Range("AhQh, KhQh, 77").breakdown("9h7h2c", dead="Ah7s")
    assert (shares["set"], shares["flush_draw"], shares["nut_flush_draw"]) == (0.5, 0.5, 0)


def test_my_nut_blocker_leaves_nobody_the_nuts():
    shares = Range("25%", game="plo4").breakdown("Jh7h2h", dead="AhKsQsJs")
    assert shares["flush"] > shares["nuts"] == shares["nut_flush_blocker"] == 0


def test_a_mapping_weights_each_hand_by_its_largest_factor():
    hands, board = Range("77:0.5, AhKh, AsKs, QhJh, QsJs"), "Kd7h2h"
    assert hands.filter(board, {"set": 0}) == Range("none")
    factors = {"set": 0.5, "flush_draw": 0.25, "Top pair": 0.75, "no_pair": 0}
    expected = Range("77:0.25, AhKh:0.75, AsKs:0.75, QhJh:0.25").without(board)
    assert hands.filter(board, factors) == expected
    assert hands.filter(board, {"top_pair+": 1}) == hands.filter(board, "top_pair+")


@pytest.mark.parametrize("factor", [-0.1, 50, float("nan"), "0.5", None])
def test_a_factor_is_a_number_from_0_to_1(factor):
    with pytest.raises(RangeError if isinstance(factor, int | float) else TypeError, match="'set'"):
        Range("77").filter("Kd7h2h", {"set": factor})
