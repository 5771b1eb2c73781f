"""Masked arrays and DataFrames give the right answer or an error, never another answer."""

import numpy as np
import pytest

from pokeq import CardError, PokeqError, Range, RangeError, Spot, evaluate, parse_cards
from pokeq.cards.array_likes import plain_array

ROYAL = [50, 46, 42, 38, 34]


@pytest.fixture(params=["pandas", "pandas-nullable", "polars"])
def table(request):
    library = pytest.importorskip(request.param.partition("-")[0])
    if request.param == "polars":
        return lambda rows: library.DataFrame(rows, orient="row")
    if request.param == "pandas":
        return library.DataFrame
    return lambda rows: library.DataFrame(rows).convert_dtypes()


def test_a_table_gives_its_values_and_not_its_labels(table):
    assert evaluate(table([ROYAL])) == evaluate(table([[card] for card in ROYAL])) == 7462
    assert parse_cards(table([["Ah", "Kh"]])) == (50, 46)
    spot = Spot.parse("AhKh vs QsQd")
    assert Spot(table([["AhKh", "QsQd"]])) == Spot(table([[50, 46], [43, 41]])) == spot
    assert Range.from_combos(table([[50, 46], [43, 41]])) == Range("AhKh, QsQd")
    assert plain_array(table([ROYAL, ROYAL]), "cards").dtype.kind == "i"


def test_a_missing_value_is_named_by_its_place(table):
    with pytest.raises(RangeError, match=r"\[1, 0\] of combos is masked or missing"):
        Range.from_combos(table([[50, 46], [None, 41]]))
    with pytest.raises(CardError, match=r"\[1, 0\] of the cards"):
        parse_cards(table([["Ah"], [None]]))


def test_a_mask_is_never_dropped():
    hands = np.ma.masked_equal([[50, 46], [43, 41]], 43)
    for refused in (
        lambda: Range.from_combos(hands),
        lambda: Range.from_combos(list(hands)),
        lambda: Range.from_combos(hands.data, np.ma.masked_equal([1, 2], 2)),
        lambda: Range.from_vector(np.ma.masked_less(np.arange(1326), 5)),
        lambda: parse_cards(hands[1]),
        lambda: Spot(hands),
    ):
        with pytest.raises(PokeqError, match="masked or missing"):
            refused()
    assert Range.from_combos(hands[:1]) == Range("AhKh")
