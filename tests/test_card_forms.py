"""Cards as other programs hold them."""

import random

import numpy as np
import pytest

import pokeq
from pokeq import CardError, evaluate, parse_cards

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def test_every_usual_form_reads_as_its_ids():
    rng = random.Random(0)
    for _ in range(300):
        ids = rng.sample(range(52), 7)
        names, row = [NAMES[card] for card in ids], np.array(ids)
        suit_first = [name[::-1].upper() for name in names]
        forms = [row.astype(kind) for kind in ("u1", "i1", "i2", ">i4", "i4", "u8", "i8", "O")]
        forms += [row.repeat(2)[::2], row[::-1].copy()[::-1], list(row), np.array(names), names]
        forms += [suit_first, "".join(suit_first), "".join(names), " ".join(names).lower()]
        for form in forms:
            assert parse_cards(form) == tuple(ids)
            assert evaluate(form) == evaluate(ids)
        assert evaluate(row[:2], suit_first[2:]) == evaluate(ids)


@pytest.mark.parametrize(
    ("cards", "error", "words"),
    [
        (np.array([0, 1, 2, 3, 260]), CardError, "260 is not a card id"),
        (np.array([0, 1, 2, 3, 2**32 + 4]), CardError, "is not a card id"),
        (np.array([0, 1, 2, 3, -1], np.int8), CardError, "-1 is not a card id"),
        (np.array([0, 1, 2, 3, 3], np.uint8), CardError, "twice"),
        (np.arange(20), CardError, "got 20"),
        (np.arange(5.0), TypeError, "not float"),
        (np.array([True, False]), TypeError, "not bool"),
        (np.arange(6).reshape(2, 3), TypeError, "not list"),
        (["HA", "SK", "D2", "C3", "HS"], CardError, "'HS' is not a card"),
        (["HA", "SK", "D2", "C3", "Ah"], CardError, "twice"),
        ("AhKhQhJhT", CardError, "not a card"),
    ],
)
def test_near_misses_are_explained(cards, error, words):
    with pytest.raises(error, match=words):
        evaluate(cards)


@pytest.mark.parametrize("library", ["pokerkit", "eval7", "phevaluator"])
def test_other_libraries_cards_are_read(library):
    kind = pytest.importorskip(library).Card
    deck = list(kind.parse("".join(NAMES)) if library == "pokerkit" else map(kind, NAMES))
    assert parse_cards(deck) == parse_cards(iter(deck)) == tuple(range(52))
    assert evaluate(deck[-2:], deck[:20:4]) == evaluate(NAMES[-2:], NAMES[:20:4])
    spot = pokeq.Spot([deck[-2:], deck[-6:-4]], board=deck[:3])
    assert spot == pokeq.Spot.parse("AsAh vs KsKh on 2c2d2h")
    with pytest.raises(TypeError, match="even one card in a list"):
        parse_cards(deck[0])
    with pytest.raises(TypeError, match="parse_cards turns"):
        pokeq.evaluate_many([deck[:7]])


def test_a_card_class_is_known_by_its_package():
    """RLCard's has just these two letters."""
    letters = {"rank": "T", "suit": "H"}
    assert parse_cards([type("Card", (), {"__module__": "rlcard.games.base", **letters})()]) == (
        34,
    )
    with pytest.raises(TypeError, match="another library's cards as text"):
        parse_cards([type("Card", (), {"__module__": "stranger", **letters})()])


def test_pokerkit_s_unknown_card_is_refused():
    with pytest.raises(CardError, match=r"'\?\?' is not a card"):
        parse_cards(list(pytest.importorskip("pokerkit").Card.parse("Ah??")))
