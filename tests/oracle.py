"""Poker by the rule book: slow, plain, and sharing no code with pokeq.

A card id is `rank * 4 + suit`. Every sum adds positive terms, so tiny weights keep their digits.
"""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

HIGH, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
ACE = 12


class Rules(NamedTuple):
    lowest_rank: int
    hole_count: int
    weakest_first: tuple
    hi_lo: bool = False


def _order(*middle):
    return (HIGH, PAIR, TWO_PAIR, *middle, QUADS, STRAIGHT_FLUSH)


RULES = {
    "holdem": Rules(0, 2, _order(TRIPS, STRAIGHT, FLUSH, FULL_HOUSE)),
    "shortdeck-triton": Rules(4, 2, _order(STRAIGHT, TRIPS, FULL_HOUSE, FLUSH)),
    "shortdeck-classic": Rules(4, 2, _order(TRIPS, STRAIGHT, FULL_HOUSE, FLUSH)),
    "plo4": Rules(0, 4, _order(TRIPS, STRAIGHT, FLUSH, FULL_HOUSE)),
    "plo5": Rules(0, 5, _order(TRIPS, STRAIGHT, FLUSH, FULL_HOUSE)),
    "plo6": Rules(0, 6, _order(TRIPS, STRAIGHT, FLUSH, FULL_HOUSE)),
}
RULES |= {f"{game}-hilo": RULES[game]._replace(hi_lo=True) for game in ("plo4", "plo5", "plo6")}
RULES |= {"plo": RULES["plo4"]}

CATEGORY_BY_SHAPE = {
    (4, 1): QUADS,
    (3, 2): FULL_HOUSE,
    (3, 1, 1): TRIPS,
    (2, 2, 1): TWO_PAIR,
    (2, 1, 1, 1): PAIR,
}


def deck(game):
    return range(4 * RULES[game].lowest_rank, 52)


@cache
def _score_ranks(ranks, suited, game):
    rules = RULES[game]
    groups = sorted(((count, rank) for rank, count in Counter(ranks).items()), reverse=True)
    shape, kickers = zip(*groups, strict=True)
    low = rules.lowest_rank
    if shape in CATEGORY_BY_SHAPE:
        category = CATEGORY_BY_SHAPE[shape]
    elif kickers == (ACE, low + 3, low + 2, low + 1, low):
        category, kickers = STRAIGHT_FLUSH if suited else STRAIGHT, (low + 3,)
    elif kickers[0] - kickers[4] == 4:
        category, kickers = STRAIGHT_FLUSH if suited else STRAIGHT, kickers[:1]
    else:
        category = FLUSH if suited else HIGH
    return (rules.weakest_first.index(category), *kickers)


def score5(five, game):
    """A tuple that compares as the five cards do."""
    a, b, c, d, e = sorted(five)
    suited = a % 4 == b % 4 == c % 4 == d % 4 == e % 4
    return _score_ranks((a // 4, b // 4, c // 4, d // 4, e // 4), suited, game)


def category_of(score, game):
    """The column of a score's category, from 0 (high card) to 8 (straight flush)."""
    return RULES[game].weakest_first[score[0]]


@lru_cache(maxsize=1 << 18)
def _best_of(cards, game):
    return max(score5(five, game) for five in combinations(cards, 5))


@lru_cache(maxsize=1 << 18)
def _best_with_pair(two, ranks, suited, game):
    """Two ranks with any three of these, all in one suit or not."""
    fives = (tuple(sorted(two + three)) for three in combinations(ranks, 3))
    return max(_score_ranks(five, suited, game) for five in fives)


def _ranks(cards):
    return tuple(sorted([card // 4 for card in cards]))


def best(hole, board, game):
    """The score of the best five cards that the game allows."""
    if RULES[game].hole_count == 2:
        return _best_of(tuple(sorted((*hole, *board))), game)
    ranks = _ranks(board)
    scores = [_best_with_pair(two, ranks, False, game) for two in combinations(_ranks(hole), 2)]
    for suit in range(4):
        if len(shared := [card for card in board if card % 4 == suit]) >= 3:
            for two in combinations(_ranks(card for card in hole if card % 4 == suit), 2):
                scores.append(_best_with_pair(two, _ranks(shared), True, game))
    return max(scores)


@cache
def _best_of_low_faces(hole, board):
    fives = (two + three for three in combinations(board, 3) for two in combinations(hole, 2))
    lows = [five for five in fives if len(set(five)) == 5]
    return min((tuple(sorted(low, reverse=True)) for low in lows), default=None)


def best_low(hole, board):
    """The best low's faces, highest first, with the ace as 1: less is better. None for no low."""
    faces = ({1 if c // 4 == ACE else c // 4 + 2 for c in cards} for cards in (hole, board))
    return _best_of_low_faces(*(frozenset(f for f in each if f <= 8) for each in faces))


def _split(pot, hands, winning):
    return [pot / hands.count(winning) if hand == winning else 0 for hand in hands]


def showdown(scores, lows):
    """By seat: what it gets for its high hand, and for its low."""
    if not any(lows):
        return _split(1, scores, max(scores)), [0] * len(scores)
    return _split(0.5, scores, max(scores)), _split(0.5, lows, min(filter(None, lows)))


class Solution(NamedTuple):
    equity: list
    win: list
    tie: list
    deals: int
    categories: list  # [seat][category]
    next_cards: dict  # {card: (probability, equities by seat)}, on the flop and the turn
    hands: list  # [seat] {ids, lowest first: (probability, equity)}
    low_equity: list
    low: list  # the chance of making one


def _assignments(seats, free, hole_count):
    """Every way to seat the players, as (hands, weight, cards left)."""
    if not seats:
        yield (), 1.0, free
        return
    seat = seats[0]
    if isinstance(seat, tuple):
        draws = combinations(sorted(free), hole_count - len(seat))
        choices = [(seat + drawn, 1.0) for drawn in draws]
    else:
        choices = [(ids, weight) for ids, weight in seat if weight > 0 and free.issuperset(ids)]
    for ids, weight in choices:
        for hands, rest, left in _assignments(seats[1:], free.difference(ids), hole_count):
            yield (tuple(sorted(ids)), *hands), weight * rest, left


def _deals(game, seats, board, dead):
    known = [card for seat in seats if isinstance(seat, tuple) for card in seat]
    free = frozenset(deck(game)).difference(known, board, dead)
    for hands, weight, left in _assignments(list(seats), free, RULES[game].hole_count):
        for run_out in combinations(sorted(left), 5 - len(board)):
            yield hands, run_out, weight


def solve(game, seats, board=(), dead=()):
    """Play out every deal. With no possible deal, return None.

    A seat is a tuple of known ids, the rest being dealt, or a list of `(ids, weight)`.
    """
    board, n = tuple(board), len(seats)
    total, deals = 0.0, 0
    equity, win, tie = [0.0] * n, [0.0] * n, [0.0] * n
    low_equity, low = [0.0] * n, [0.0] * n
    categories = [[0.0] * 9 for _ in seats]
    card_weight, card_shares = defaultdict(float), defaultdict(lambda: [0.0] * n)
    hand_weight = [defaultdict(float) for _ in seats]
    hand_share = [defaultdict(float) for _ in seats]

    for hands, run_out, weight in _deals(game, seats, board, dead):
        total += weight
        deals += 1
        scores = [best(hand, board + run_out, game) for hand in hands]
        lows = [best_low(hand, board + run_out) if RULES[game].hi_lo else None for hand in hands]
        for_highs, for_lows = showdown(scores, lows)
        next_cards = run_out if board else ()
        for card in next_cards:
            card_weight[card] += weight
        for seat, (hand, score) in enumerate(zip(hands, scores, strict=True)):
            categories[seat][category_of(score, game)] += weight
            hand_weight[seat][hand] += weight
            low[seat] += weight * bool(lows[seat])
            if part := for_highs[seat] + for_lows[seat]:
                share = weight * part
                equity[seat] += share
                low_equity[seat] += weight * for_lows[seat]
                (win if part == 1 else tie)[seat] += weight
                hand_share[seat][hand] += share
                for card in next_cards:
                    card_shares[card][seat] += share

    if not deals:
        return None

    def over(sums, whole=total):
        return [part / whole for part in sums]

    return Solution(
        over(equity),
        over(win),
        over(tie),
        deals,
        [over(row) for row in categories],
        {
            # Each card of a run-out is as likely as the others to come first.
            card: (weight / total / (5 - len(board)), over(card_shares[card], weight))
            for card, weight in card_weight.items()
        },
        [
            {hand: (weight / total, shares[hand] / weight) for hand, weight in weights.items()}
            for weights, shares in zip(hand_weight, hand_share, strict=True)
        ],
        over(low_equity),
        over(low),
    )


class TwoBoardSolution(NamedTuple):
    equity: list
    win: list
    tie: list
    low_equity: list
    deals: int
    board_equity: list  # [seat][board]
    hands: list  # [seat] {ids, lowest first: (probability, equity)}


def pairs_of_boards(game, seats, first, second, dead):
    """Every deal of hands and of both boards from one deck, with its weight."""
    known = [card for seat in seats if isinstance(seat, tuple) for card in seat]
    free = frozenset(deck(game)).difference(known, first, second, dead)
    for hands, weight, left in _assignments(list(seats), free, RULES[game].hole_count):
        for one in combinations(sorted(left), 5 - len(first)):
            for other in combinations(sorted(left.difference(one)), 5 - len(second)):
                yield hands, (first + one, second + other), weight


@lru_cache(maxsize=1 << 14)
def shares_on(hands, board, game):
    """`showdown` on a whole board."""
    lows = [best_low(hand, board) if RULES[game].hi_lo else None for hand in hands]
    return showdown([best(hand, board, game) for hand in hands], lows)


def solve_two_boards(game, seats, first, second, dead=()):
    """Like `solve`, where each board decides half of the pot."""
    total, deals = 0.0, 0
    equity, win, tie, low_equity = ([0.0] * len(seats) for _ in range(4))
    board_equity = [[0.0, 0.0] for _ in seats]
    by_hand = [defaultdict(lambda: [0.0, 0.0]) for _ in seats]
    for hands, boards, weight in pairs_of_boards(game, seats, first, second, dead):
        total += weight
        deals += 1
        results = [shares_on(hands, board, game) for board in boards]
        for seat, hand in enumerate(hands):
            parts = [highs[seat] + lows[seat] for highs, lows in results]
            part = sum(parts) / 2
            equity[seat] += weight * part
            win[seat] += weight * (part == 1)
            tie[seat] += weight * (0 < part < 1)
            low_equity[seat] += weight * sum(lows[seat] for _, lows in results) / 2
            for board in range(2):
                board_equity[seat][board] += weight * parts[board]
            by_hand[seat][hand][0] += weight
            by_hand[seat][hand][1] += weight * part
    if not deals:
        return None
    return TwoBoardSolution(
        *([part / total for part in sums] for sums in (equity, win, tie, low_equity)),
        deals,
        [[part / total for part in sums] for sums in board_equity],
        [{hand: (w / total, won / w) for hand, (w, won) in each.items()} for each in by_hand],
    )
