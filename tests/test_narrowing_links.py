"""A link's `keep=`, against `Range.filter` street by street."""

import pytest
from stored_cases import stored_cases

import pokeq

LINK = "/holdem?p=AsQd&p=r:22+,A2s+,KTs+,QTs+,JTs,T9s,98s,ATo+,KJo+&b=Qc8h5h"


def test_each_street_narrows_on_its_own_board():
    hands = pokeq.Spot.from_url(LINK).players[1]
    flop = hands.filter("Qc8h5h", {"top_pair+": 1, "flush_draw": 0.5})
    steps = "&keep=2:turn:flush,set:.25&keep=2:flop:top_pair+,flush_draw:0.5"
    assert pokeq.Spot.from_url(LINK + steps).players[1] == flop, "the turn's step waits"
    turn = pokeq.Spot.from_url(LINK + "2h" + steps)
    assert turn.players[1] == flop.filter("Qc8h5h2h", {"flush": 1, "set": 0.25})
    assert pokeq.Spot.from_url(turn.to_url()) == turn


@pytest.mark.parametrize("case", stored_cases("narrowed-links"), ids=lambda case: case["link"])
def test_stored_links_keep_their_meaning(case):
    assert pokeq.Spot.from_url(case["link"]) == pokeq.Spot.parse(case["spot"])


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ("top_pair", "give a player, a street and classes"),
        ("2:flop:", "give a player, a street and classes"),
        ("2:flop:set:50", "give a player, a street and classes"),
        ("2:preflop:set", "give a player, a street and classes"),
        ("1:flop:set", "player 1 has no range"),
        ("3:flop:set", "player 3 has no range"),
        ("2:river:sett", "unknown class 'sett'"),
        ("2:flop:gutshot+", "only a made class"),
        ("2:flop:set&keep=2:flop:trips", "two lists"),
        ("2:flop:quads", "player 2: no hand of the range"),
    ],
)
def test_a_bad_step_names_its_cause(field, cause):
    with pytest.raises(pokeq.PokeqError, match=cause):
        pokeq.Spot.from_url(f"{LINK}&keep={field}")
