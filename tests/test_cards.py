import random
from itertools import combinations

import numpy as np
import pytest

from pokeq import COMBOS, CardError, format_cards, parse_cards
from pokeq.cards import card_ids, combos_of, mask_of
from pokeq.games import game_named


def test_an_id_is_rank_times_four_plus_suit():
    names = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    assert parse_cards("".join(names)) == tuple(range(52))
    assert format_cards(range(52)) == " ".join(names)


def test_combos_are_in_solver_order_and_read_only():
    assert COMBOS.dtype == np.uint8
    assert COMBOS.tolist() == [[high, low] for high in range(52) for low in range(high)]
    with pytest.raises(ValueError, match="read-only"):
        COMBOS[0, 0] = 3


@pytest.mark.parametrize(
    "cards",
    [
        "AhTd2c",
        "ah td 2C",
        "Ah, 10d,\n2c",
        "[Ah Td] [2c]",
        "A♥T♦2♣",
        "\ufeffA♥\ufe0f\xa010♢\u20092♧\r\n",
        [50, 33, 0],
        ("Ah", 33, "2♣"),
        np.array([50, 33, 0], np.uint8),
        np.array(["Ah", "Td", "2c"]),
    ],
)
def test_cards_as_people_write_them(cards):
    ids = parse_cards(cards)
    assert ids == (50, 33, 0)
    assert {type(card) for card in ids} == {int}


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("AhKx", "'Kx' in 'AhKx' is not a card"),
        ("AhK", "'K' in 'AhK'"),
        ("A h", "'A' in 'A h'"),
        ("1h", "'1h' is not a card"),
        ("Ah ah", "'Ah' is used twice"),
        ([3, 3], "'2s' is used twice"),
        ([52], "52 is not a card id"),
        ([-1], "-1 is not a card id"),
        (["AhKh"], "'AhKh' is not one card"),
        ("\x1b[31m", r"'\\x1b'"),
    ],
)
def test_bad_cards_are_named(cards, cause):
    with pytest.raises(CardError, match=cause):
        parse_cards(cards)


@pytest.mark.parametrize("cards", [None, 7, b"Ah", [1.0], [True], [[1, 2]], np.zeros(2)])
def test_a_wrong_type_is_a_type_error(cards):
    with pytest.raises(TypeError):
        parse_cards(cards)


def test_short_deck_starts_at_the_six():
    game = game_named("shortdeck-triton")
    assert card_ids("6c", game) == (16,)
    with pytest.raises(CardError, match="board: '5s' is not in the short deck"):
        card_ids("Ah5s", game, "board")


def test_masks_turn_back_into_cards():
    rng = random.Random(1)
    hands = [rng.sample(range(52), 5) for _ in range(500)]
    hands += combinations([0, 1, 2, 48, 49, 50, 51], 5)
    masks = np.array(list(map(mask_of, hands)), np.uint64)
    assert combos_of(masks, 5).tolist() == [sorted(hand, reverse=True) for hand in hands]


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("holdem", "NLH|nlhe|Texas Hold’em|no-limit hold 'em|hold em"),
        ("shortdeck-triton", "6+ Triton|short-deck-triton"),
        ("shortdeck-classic", "6+|6+ Hold'em|6+ classic|short deck classic"),
        ("plo4", "omaha|PLO|plo 4|Pot-Limit Omaha|Four-card Omaha|Omaha hi"),
        ("plo5", "PLO-5|5 card omaha|5c plo|omaha5"),
    ],
)
def test_games_as_people_spell_them(name, spellings):
    assert {game_named(each).name for each in spellings.split("|")} == {name}
