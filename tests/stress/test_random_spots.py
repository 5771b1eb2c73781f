"""Many random spots against the naive oracle, OMPEval and poker-equity, each engine forced."""

import random
from functools import cache

import poker_equity
import pokerfast.equity
import pytest
from random_spots import GAMES, HI_LO_GAMES, applies, check_against_oracle, close, random_case

import pokeq
from pokeq.cards import CARD_NAMES, RANKS
from pokeq.engine.planner import ENGINES

pytestmark = pytest.mark.stress

ENGINE_NAMES = list(ENGINES)
VARIANTS = {"holdem": "holdem", "shortdeck-classic": "short_deck", "plo4": "omaha"}
VARIANTS |= {"plo5": "omaha_five", "plo6": "omaha_six"}
VARIANTS |= {"plo4-hilo": "omaha_hi_lo", "plo5-hilo": "omaha_five_hi_lo"}


@cache
def solved_cases(game):
    """Half have weights down to 1e-30, and half have a shape that an accelerator takes."""
    rng = random.Random(f"stress {game}")
    shapes = [{"varying": 2, "board_size": 3}, {"varying": 3, "board_size": 4}]
    if game.startswith("plo"):
        shapes = [{"varying": 1, "board_size": 3, "seats": 2}] * 2
    cases = [
        random_case(rng, game, work=1500, tiny=tiny, **shape)
        for shape in [{}, {}, *shapes]
        for tiny in (False, True)
        for _ in range(100)
    ]
    return [(case, solution) for case in cases if (solution := case.solve())]


@pytest.mark.parametrize("game", GAMES)
def test_against_the_oracle(game, force, instruction_path):
    answered = dict.fromkeys(ENGINE_NAMES, 0)
    for case, solution in solved_cases(game):
        for engine in ENGINE_NAMES:
            force(engine)
            answered[engine] += bool(check_against_oracle(case, solution, engine))
    print(answered)
    assert answered["enumeration"] > 600
    if game not in HI_LO_GAMES:
        assert answered["bitsets" if game.startswith("plo") else "sweep"] > 200


def range_text(rng, ranks, tokens):
    def token():
        high, low = sorted(rng.choices(ranks, k=2), key=RANKS.index, reverse=True)
        return high + low + ("" if high == low else rng.choice(["s", "o", ""]))

    return ",".join(token() for _ in range(rng.randint(1, tokens)))


def peer_spot(rng, game, seats):
    """Players, board and dead cards, as text that every library reads alike."""
    short = game.startswith("short")
    deck = rng.sample(CARD_NAMES[16 * short :], 36)
    board_size = rng.choice([0, 3, 3, 4, 5])
    ranged = rng.randint(1, min(seats, 3 if board_size else 2))

    def cards(count):
        return "".join(deck.pop() for _ in range(count))

    if game.startswith("plo"):
        size = int(game[3])
        players = [cards(size - 1) + "?" if board_size else cards(size)]
        players += [cards(size) for _ in range(seats - 1)]
    else:
        tokens = (12 if ranged < 3 else 5) if board_size else 2
        players = [range_text(rng, RANKS[4 * short :], tokens) for _ in range(ranged)]
        players += [cards(2) for _ in range(seats - ranged)]
    rng.shuffle(players)
    return players, cards(board_size), cards(rng.choice([0, 0, 1, 3]))


def possible_spots(game, count, most_seats, wanted=lambda spot: True):
    rng = random.Random(f"peers {game} {most_seats}")
    while count:
        players, board, dead = peer_spot(rng, game, rng.choice([2, 2, 3, most_seats]))
        try:
            spot = pokeq.Spot(players, board=board, dead=dead, game=game)
        except pokeq.SpotError:
            continue
        if wanted(spot):
            count -= 1
            yield spot, players, board, dead


@cache
def ompeval_answers():
    return [
        (spot, pokerfast.equity.equity(*texts)) for spot, *texts in possible_spots("holdem", 400, 6)
    ]


@cache
def poker_equity_answers():
    def is_small(spot):
        return pokeq.equity(spot, method="exact").deals < 2_000_000

    answers = []
    for game, variant in VARIANTS.items():
        for spot, players, *cards in possible_spots(game, 75, 4, is_small):
            hands = [
                peer_hand(player, text) for player, text in zip(spot.players, players, strict=True)
            ]
            result = poker_equity.exact_from_text(variant, hands, *cards)
            answers.append((spot, [seat["equity"] for seat in result["players"]]))
    return answers


def peer_hand(player, text):
    if isinstance(player, tuple):
        return text.replace("?", "*")
    return ",".join(pokeq.format_cards(hand).replace(" ", "") for hand in player.combos)


@pytest.mark.parametrize("answers", [ompeval_answers, poker_equity_answers])
def test_against_a_peer(answers, force, instruction_path):
    answered = dict.fromkeys(ENGINE_NAMES, 0)
    for spot, equities in answers():
        for engine in ENGINE_NAMES:
            force(engine)
            if applies(engine, spot):
                assert pokeq.equity(spot, method="exact").equity == close(equities), spot
                answered[engine] += 1
    print(answered)
    assert answered["enumeration"] == len(answers())
    assert answered["sweep"] > 20
