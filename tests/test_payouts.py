"""`payouts`, against PokerKit and against a chip-by-chip oracle."""

import random
import warnings
from fractions import Fraction
from itertools import combinations

import numpy as np
import oracle
import pytest
from random_spots import GAMES, random_rows

import pokeq
from pokeq import CardError, SpotError, parse_cards, payouts


def random_hands(game, count, seats, board_sizes=(5,)):
    """With equal stakes, empty seats, and folded cards that are known or not."""
    size, rng = oracle.RULES[game].hole_count, np.random.default_rng(seats)
    rows = random_rows(game, count, seats * size + 5).astype(np.int8)
    holes, boards = rows[:, 5:].reshape(count, seats, size), rows[:, :5]
    boards[np.arange(5) >= np.resize(board_sizes, count)[:, None]] = -1
    chips = rng.integers(0, 6, (count, seats))
    folded = rng.random((count, seats)) < 0.3
    folded[np.arange(count), chips.argmax(axis=1)] = False
    holes[folded & (rng.random((count, seats)) < 0.5)] = -1
    return holes, boards, chips, folded


def chip_by_chip(game, holes, board, chips, folded):
    """Everyone's nth chip goes to the best of those who put in n and stayed."""
    board = [card for card in board if card >= 0]
    stub = set(oracle.deck(game)).difference(board, *holes)
    runouts = list(combinations(stub, 5 - len(board)))
    collected, live = np.zeros(len(holes)), [s for s, out in enumerate(folded) if not out]
    for runout in runouts:
        cards = (*board, *runout)
        highs = {seat: oracle.best(holes[seat], cards, game) for seat in live}
        has_low = oracle.RULES[game].hi_lo
        lows = {seat: oracle.best_low(holes[seat], cards) if has_low else None for seat in live}
        for chip in range(1, max(chips) + 1):
            seats = [seat for seat in live if chips[seat] >= chip]
            qualified = [seat for seat in seats if lows[seat]]
            halves = [[s for s in seats if highs[s] == max(map(highs.get, seats))]]
            halves += [[s for s in qualified if lows[s] == min(map(lows.get, qualified))]]
            halves = list(filter(None, halves))
            for winners in halves:
                collected[winners] += sum(put >= chip for put in chips) / len(halves) / len(winners)
    return collected / len(runouts)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seats", [2, 3, 7])
def test_rows_are_the_oracle_s(game, seats):
    sizes = [5] * 28 + [4, 3 if oracle.RULES[game].hole_count == 2 else 4]
    hands = random_hands(game, 60, seats, sizes)
    found = payouts(*hands, game=game)
    rows = zip(*(array.tolist() for array in hands), strict=True)
    np.testing.assert_allclose(found, [chip_by_chip(game, *row) for row in rows], atol=1e-9)
    np.testing.assert_allclose(found.sum(axis=1), hands[2].sum(axis=1), atol=1e-9)


def played_by_pokerkit(kind, rng):
    """A hand of random actions: the cards, what each seat put in, who folded, and who won what."""
    import pokerkit

    stacks = [
        rng.choice([Fraction(rng.randint(3, 60)), Fraction(20)]) for _ in range(rng.randint(2, 6))
    ]
    by_hand = {
        "HOLE_CARDS_SHOWING_OR_MUCKING",
        "HAND_KILLING",
        "HOLE_DEALING",
        "CARD_BURNING",
        "BOARD_DEALING",
    }
    automations = tuple(each for each in pokerkit.Automation if each.name not in by_hand)
    state = kind(pokerkit).create_state(automations, True, 0, (1, 2), 2, stacks, len(stacks))
    deck = sorted(map(repr, state.deck))
    rng.shuffle(deck)
    holes, folded = [[] for _ in stacks], [False] * len(stacks)
    while state.status:
        if state.can_deal_hole():
            holes[state.hole_dealee_index].append(deck[-1])
            state.deal_hole(deck.pop())
        elif state.can_burn_card("??"):
            state.burn_card("??")
        elif state.can_deal_board():
            state.deal_board(deck.pop())
        elif state.can_show_or_muck_hole_cards(True):
            state.show_or_muck_hole_cards(True)
        elif state.can_kill_hand():
            state.kill_hand()
        elif state.checking_or_calling_amount and rng.random() < 0.2:
            folded[state.actor_index] = True
            state.fold()
        elif state.can_complete_bet_or_raise_to() and rng.random() < 0.4:
            state.complete_bet_or_raise_to(state.max_completion_betting_or_raising_to_amount)
        else:
            state.check_or_call()
    pushes = [each for each in state.operations if isinstance(each, pokerkit.ChipsPulling)]
    won = [
        sum(each.amount for each in pushes if each.player_index == s) for s in range(len(stacks))
    ]
    put = [out - gain for out, gain in zip(won, state.payoffs, strict=True)]
    board = [*parse_cards([cards[0] for cards in state.board_cards])]
    return [parse_cards(hole) for hole in holes], board, put, folded, won


def omaha_hi_lo(pokerkit):
    class HiLo(pokerkit.PotLimitOmahaHoldem):
        hand_types = pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand

    return HiLo


def low_is_only_a_short_stack_s(holes, board, put, folded):
    """PokerKit then halves the side pot too, and shares its low half among hands with no low."""
    live = [seat for seat, out in enumerate(folded) if not out]
    with_low = [put[seat] for seat in live if oracle.best_low(holes[seat], board)]
    return bool(with_low) and sum(put[seat] > max(with_low) for seat in live) > 1


POKERKIT_GAMES = {
    "holdem": lambda pokerkit: pokerkit.NoLimitTexasHoldem,
    "shortdeck-classic": lambda pokerkit: pokerkit.NoLimitShortDeckHoldem,
    "plo4": lambda pokerkit: pokerkit.PotLimitOmahaHoldem,
    "plo4-hilo": omaha_hi_lo,
}


@pytest.mark.parametrize("count", [20, pytest.param(1000, marks=pytest.mark.stress)])
@pytest.mark.parametrize("game", POKERKIT_GAMES)
def test_pokerkit_pays_the_same(game, count):
    """Its chips are fractions here, so that it leaves no odd one."""
    pytest.importorskip("pokerkit")
    rng, side_pots, folds = random.Random(game), 0, 0
    for _ in range(count):
        with warnings.catch_warnings(action="ignore"):  # it would rather deal the cards itself
            holes, board, put, folded, won = played_by_pokerkit(POKERKIT_GAMES[game], rng)
        found = payouts(holes, board, np.array(put, float), folded, game=game)
        if game == "plo4-hilo" and low_is_only_a_short_stack_s(holes, board, put, folded):
            won = chip_by_chip(game, holes, board, [*map(int, put)], folded)
        assert found == pytest.approx(np.array(won, float), abs=1e-9), (holes, board, put, folded)
        side_pots += len({chips for chips, out in zip(put, folded, strict=True) if not out}) > 1
        folds += any(folded)
    assert min(side_pots, folds) > count / 4


def test_any_street_gives_all_in_ev_s_chips():
    holes, boards, chips, folded = random_hands("holdem", 30, 5, range(6))
    found = payouts(holes, boards, chips, folded)
    for row in np.flatnonzero((~folded).sum(axis=1) > 1):
        out, hands, board = folded[row], holes[row], boards[row]
        known = {"board": board[board >= 0], "dead": hands[out][hands[out] >= 0]}
        result = pokeq.all_in_ev(
            hands[~out], chips[row, ~out], folded_chips=chips[row, out], **known
        )
        assert found[row, ~out] == pytest.approx(result.collected)


def test_any_types_strides_and_threads_give_the_same():
    holes, boards, chips, folded = random_hands("holdem", 20_000, 4)
    expected = payouts(holes, boards, chips, folded, threads=1)
    others = holes.astype(">i8"), np.asfortranarray(boards), chips.astype("f4"), folded * 256
    np.testing.assert_array_equal(payouts(*others, threads=3), expected)
    np.testing.assert_array_equal(payouts(holes[7], boards[7], chips[7], folded[7]), expected[7])
    assert payouts(holes[:0], boards[:0], chips[:0]).shape == (0, 4)


def test_empty_seats_take_no_cards():
    holes = np.full((10, 6), -1)
    holes[:8] = np.arange(48).reshape(8, 6)
    with pytest.raises(SpotError, match=r"row 0: .*leave cards for the board"):
        payouts(holes, None, [1] * 8 + [0, 0], np.arange(10) >= 8, game="plo6")
    holes[7] = -1
    assert payouts(holes, None, [1] * 10, np.arange(10) >= 7, game="plo6").sum() == pytest.approx(
        10
    )


@pytest.mark.parametrize(
    ("argument", "value", "error", "words"),
    [
        (0, [[0, 1], [2, 52], [4, 5]], CardError, "52 is not a card id"),
        (0, [[0, 1], [2, 3], [4, 255]], CardError, "255 is not a card id"),
        (0, [[0, 1], [2, 3], [4, -257]], CardError, "-257 is not a card id"),
        (0, [[0, 1], [2, 3], [4, 0]], CardError, "'2c' is used twice"),
        (0, [[0, 1], [2, -1], [4, 5]], CardError, "seat 1 has not folded"),
        (1, [20, -1, 22, 23, 24], CardError, "-1 may only pad the end"),
        (1, [20, 21, 22, 23, 5], CardError, "'3d' is used twice"),
        (2, [1, -1, 1], SpotError, r"contributions can't be negative.*-1\.0"),
        (2, [1, 1, np.nan], SpotError, "contributions .*nan"),
        (2, [np.inf, 1, 1], SpotError, "contributions .*inf"),
        (2, [1, 1, 2], SpotError, "a folded player put in more"),
        (3, [1, 1, 1], SpotError, "everyone folded"),
    ],
)
def test_a_bad_row_is_named(argument, value, error, words):
    good = np.arange(6).reshape(3, 2), np.arange(20, 25), np.ones(3), np.array([0, 0, 1])
    arrays = [np.repeat(each[None], 20_000, axis=0) for each in good]
    arrays[argument][[17_000, 19_999]] = value
    with pytest.raises(error, match=f"^row 17000: {words}"):
        payouts(*arrays, threads=2)


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"holes": [[0, 1]]}, CardError, r"shape \[N, seats, hole cards\]"),
        ({"holes": [[[0, 1]]]}, SpotError, "2 to 10 seats, not 1"),
        ({"boards": [[9, 10, 11]] * 2}, CardError, "1 rows and the boards 2"),
        ({"contributions": [1, 1]}, SpotError, r"contributions .*\[1, 2\], not \[2\]"),
        ({"contributions": [["1", "1"]]}, TypeError, "array of numbers"),
        ({"folded": [[False]]}, SpotError, "folded must have the shape"),
        ({"folded": [[0.5, 0]]}, TypeError, "array of flags"),
        ({"game": "plo4"}, CardError, "has 4 cards, not 2"),
    ],
)
def test_wrong_shapes_are_refused(changes, error, words):
    good = {"holes": [[[0, 1], [2, 3]]], "boards": None, "contributions": [[1, 1]]}
    with pytest.raises(error, match=words):
        payouts(**good | changes)
