"""Outs as players count them, against the oracle's ranking of made hands."""

import random

import oracle
import pytest

import pokeq


def test_the_draw_has_the_outs_though_it_is_the_favourite():
    turn = pokeq.next_cards("AhKh vs QsQd on Jh7h2c")
    outs = "2h 3h 4h 5h 6h 8h 9h Th Qh Kc Kd Ks Ac Ad As"
    assert pokeq.format_cards(turn.outs(by="hand")) == outs
    assert turn.to_dict()["hand_outs"] == [outs.split(), []]
    assert (turn.outs(), len(turn.outs(1)), turn.outs(1, by="hand")) == ((), 30, ())
    assert "15 outs" in str(turn)
    assert "favourite after 30 cards" in str(turn)
    assert "30 outs" not in str(turn)


def test_a_card_that_splits_the_pot_makes_no_favourite():
    assert "favourite or level after 35 cards" in str(pokeq.next_cards("AhKh vs AsKs on Jh7h2c3s"))


def said(spot):
    return " ".join(str(pokeq.next_cards(spot)).split())


def test_outs_that_split_are_told_from_those_that_win():
    assert "3 outs to split the pot: Ad 7s 7c." in said("As2d vs AhKd on AcTc7h7d")
    assert "= splits the pot" in said("As2d vs AhKd on AcTc7h7d")
    mixed = pokeq.next_cards("As2s vs AhKd on AcTs7s7d")
    after = {pokeq.format_cards([card]): mixed.equity[card, 0] for card in mixed.outs(by="hand")}
    wins, splits = ([card for card in after if after[card] == part][::-1] for part in (1, 0.5))
    assert len(wins) > 1 < len(splits)
    winning = f"{len(wins)} outs to win: {' '.join(wins)}"
    splitting = f"{len(splits)} outs to split the pot: {' '.join(splits)}."
    assert f"{winning}; {splitting}" in said(mixed.spot)


def test_in_hi_lo_outs_to_a_part_are_told_from_those_to_the_whole_pot():
    words = said("plo8: Ah2h9d9c vs AsKs3s2c on Kh7d5c")
    assert "2 outs to the whole pot: 9s 9h; 15 outs to a larger part of the pot" in words


def test_a_seat_that_no_card_helps_is_said_so():
    assert "No card makes it the favourite." in said("2c2d vs AA on AcKd7h")


def test_outs_by_hand_need_known_hands():
    turn = pokeq.next_cards("AhKh vs QQ+ on Jh7h2c")
    assert turn.to_dict()["hand_outs"] is None
    assert " out" not in str(turn)
    with pytest.raises(pokeq.SpotError, match="every card of every hand"):
        turn.outs(by="hand")
    with pytest.raises(pokeq.PokeqError, match="'equity' or by 'hand'"):
        turn.outs(by="rank")


def leaders(hands, board, game):
    scores = [oracle.best(hand, board, game) for hand in hands]
    return [score == max(scores) for score in scores]


@pytest.mark.parametrize(
    "game", ["holdem", "shortdeck-triton", "shortdeck-classic", "plo4", "plo5"]
)
def test_outs_by_hand_on_random_spots(game):
    rng = random.Random(game)
    for number in range(10):
        deck = rng.sample(oracle.deck(game), len(oracle.deck(game)))
        seats, hole_count = rng.randint(2, 4), oracle.RULES[game].hole_count
        hands = [[deck.pop() for _ in range(hole_count)] for _ in range(seats)]
        board, dead = [deck.pop() for _ in range(3 + number % 2)], [deck.pop(), deck.pop()]
        # A sample, even one that misses cards, has the same outs.
        options = {"samples": 1} if number % 3 == 0 else {}
        result = pokeq.next_cards(hands, board=board, dead=dead, game=game, **options)
        after = {card: leaders(hands, [*board, card], game) for card in sorted(deck)}
        for seat, leads in enumerate(leaders(hands, board, game)):
            outs = tuple(card for card in after if after[card][seat] and not leads)
            assert result.outs(seat, by="hand") == outs
