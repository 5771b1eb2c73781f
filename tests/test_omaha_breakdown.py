"""Omaha's classes against their plain definitions, which try every two hole cards with three."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import oracle
import pytest
from test_breakdown import BIG_HANDS, ORDER

from pokeq import Range, parse_cards

STRAIGHTS = [{(low + step) % 13 for step in range(5)} for low in range(-1, 9)]


def ranks(cards):
    return [card // 4 for card in cards]


def made_with(two, board):
    kind = oracle.category_of(
        max(oracle.score5(two + three, "plo4") for three in combinations(board, 3)), "plo4"
    )
    if kind in BIG_HANDS:
        return BIG_HANDS[kind]
    own, on_board = ranks(two), Counter(ranks(board))
    pocket, paired = own[0] == own[1], [rank for rank in own if on_board[rank]]
    most = max(on_board[rank] + own.count(rank) for rank in own)
    if most > 2:
        return "quads" if most == 4 else "set" if pocket else "trips"
    if len(paired) == 2:
        return "two_pair"
    if most == 1:
        return "ace_high" if 12 in own else "no_pair"
    above = sum(rank > (paired or own)[0] for rank in on_board)
    return ["overpair" if pocket else "top_pair", "second_pair", "weak_pair"][min(above, 2)]


def has_straight(hole, board):
    return any(
        {*two, *three} in STRAIGHTS
        for two in combinations(ranks(hole), 2)
        for three in combinations(ranks(board), 3)
    )


def suit_classes(hole, board):
    for suit in range(4):
        own, shared = ([card for card in cards if card % 4 == suit] for cards in (hole, board))
        nut = max(set(range(suit, 52, 4)) - {*board}, default=None)
        if len(own) >= 2 and len(shared) == 2 and len(board) < 5:
            yield from ["flush_draw", "nut_flush_draw"][: 1 + (nut in own)]
        if len(own) >= 2 and len(shared) == 1 and len(board) == 3:
            yield "backdoor_flush_draw"
        if own == [nut] and len(shared) >= 2:
            yield "nut_flush_blocker"


def high_classes(hole, board, unseen):
    yield min((made_with(two, board) for two in combinations(hole, 2)), key=ORDER.index)
    yield from suit_classes(hole, board)
    if len(board) < 5 and not has_straight(hole, board):
        completing = [rank for rank in range(13) if has_straight(hole, [*board, 4 * rank])]
        if outs := sum(card // 4 in completing for card in unseen):
            yield "gutshot" if outs <= 4 else "open_ended" if outs <= 8 else "wrap"
    own = oracle.best(hole, board, "plo4")
    if not any(oracle.best(two, board, "plo4") > own for two in combinations(unseen, 2)):
        yield "nuts"
    unpaired = [rank for rank in ranks(board) if ranks(board).count(rank) == 1]
    top = sorted(set(ranks(board)), reverse=True)[:2]
    if top[0] in unpaired and ranks(hole).count(top[0]) >= 2:
        yield "top_set"
    if len(top) == 2 and all(rank in unpaired and rank in ranks(hole) for rank in top):
        yield "top_two_pair"


def pips(cards):
    """The low ranks among some cards, with the ace as 1."""
    return frozenset((rank + 1) % 13 + 1 for rank in ranks(cards)) & set(range(1, 9))


@cache
def best_low(own, shared):
    fives = ({*two, *three} for two in combinations(own, 2) for three in combinations(shared, 3))
    return min((sorted(five, reverse=True) for five in fives if len(five) == 5), default=None)


def low_classes(hole, board, unseen):
    def is_nut_low(board):
        rivals = best_low(pips(set(unseen) - set(board)), pips(board))
        return not rivals or best_low(pips(hole), pips(board)) <= rivals

    if best_low(pips(hole), pips(board)):
        return ["low", "nut_low"][: 1 + is_nut_low(board)]
    turns = [[*board, card] for card in unseen if len(board) < 5]
    making = [turn for turn in turns if best_low(pips(hole), pips(turn))]
    return ["low_draw", "nut_low_draw"][: bool(making) + any(map(is_nut_low, making))]


# Whole, then rich in straights and pairs, in lows, and in flushes.
DECKS = [
    range(52),
    range(20, 44),
    [*range(28), *range(48, 52)],
    [*range(13, 52, 4), *range(32, 44, 2)],
]


@pytest.mark.parametrize("game", ["plo4-hilo", "plo5", "plo6-hilo"])
def test_each_class_on_random_boards(game):
    rng = random.Random(game)
    seen = set()
    for number in range(36):
        deck = rng.sample(DECKS[number % 4], len(DECKS[number % 4]))
        board, dead = [deck.pop() for _ in range(3 + number % 3)], deck[: rng.choice([0, 0, 5])]
        pools = [deck, range(52)] * 15
        holes = sorted({tuple(sorted(rng.sample(p, oracle.RULES[game].hole_count))) for p in pools})
        weights = {hole: rng.random() for hole in holes}
        hands = Range.from_combos(holes, list(weights.values()), game=game)
        shares = hands.breakdown(board, dead=dead)
        members = {name: set() for name in shares}
        live = [hole for hole in holes if not {*hole} & {*board, *dead}]
        for hole in live:
            unseen = sorted(set(range(52)) - {*hole, *board})
            lows = low_classes(hole, board, unseen) if "hilo" in game else []
            for name in (*high_classes(hole, board, unseen), *lows):
                members[name].add(hole)
        for name, chosen in members.items():
            found = hands.filter(board, name, dead=dead).combos[:, ::-1].tolist()
            assert set(map(tuple, found)) == chosen, (board, dead, name)
            share = sum(map(weights.get, chosen)) / sum(map(weights.get, live))
            assert shares[name] == pytest.approx(share, abs=1e-12)
        seen |= {name for name in members if members[name]}
    assert seen == set(shares)


@pytest.mark.parametrize(
    ("hand", "board", "dead", "classes"),
    [
        ("QsTd9c7h", "Jd8h3c", "", "no_pair wrap"),
        ("Ts9dAcAh", "Jd8h3c", "", "overpair open_ended"),
        ("Ts9dAcAh", "Jd8h3c", "QcQdQhQs", "overpair open_ended"),
        ("Ts9d9c9h", "Jd8h7c", "", "straight nuts"),
        ("JsJcAd2c", "Jd8d3c", "", "set nuts top_set nut_flush_blocker backdoor_flush_draw"),
        ("AhKs4c4d", "Qh9h5h2h", "", "weak_pair gutshot nut_flush_blocker"),
        ("Ah6hKsKd", "9h8h5h", "", "flush nuts"),
        ("Ah2hKsKd", "9h8h5h", "", "flush"),
        ("Kh7c2s3d", "KsKd7h", "", "full_house nuts"),
        ("AcAd3s4h", "KsKhKcKd2s", "", "full_house nuts"),
        ("Ac8d3s4h", "9sThJcQdKs", "", "ace_high"),
        ("AcKd8s3h", "As Kh 2c 2d 7s", "", "two_pair top_two_pair"),
    ],
)
def test_hands_whose_class_is_easily_mistaken(hand, board, dead, classes):
    shares = Range.from_combos([parse_cards(hand)], game="plo4").breakdown(board, dead=dead)
    assert {name for name, share in shares.items() if share} == set(classes.split())
