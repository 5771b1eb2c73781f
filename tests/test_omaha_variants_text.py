"""Six-card and hi-lo Omaha, and boards short of a flop, as text, links and pickles."""

import pickle
import random
from pathlib import Path

import pytest

from pokeq import Range, RangeError, Spot, SpotError, equity, format_cards, parse_cards
from pokeq.games import GAMES
from pokeq.ranges import universe

ACES, RUNDOWN = "AsAhKsKhQsQh", "9d9c8d8c7d7c"

# Text, and its link, as users may have stored them.
STORED = {
    "plo6: AsAhKsKhQsQh vs 2c2d???? vs random on Jd": (
        "/plo6?p=AsAhKsKhQsQh&p=2c2d????&p=??????&b=Jd"
    ),
    "plo6-hilo: As2s???? vs AdAhKsKhQsQh, 9d9c8d8c7d7c@50 dead 3c": (
        "/plo6-hilo?p=As2s????&p=r:AdAhKsKhQsQh,%209d9c8d8c7d7c%4050&d=3c"
    ),
    "plo4-hilo: A2$ds vs KK@50 on 2dQh": "/plo4-hilo?p=r:A2%24ds&p=r:KK%4050&b=2dQh",
    "plo5-hilo: As2d3h4c5s vs AA23 on 8c7c6c": "/plo5-hilo?p=As2d3h4c5s&p=r:AA23&b=8c7c6c",
    "AhKh vs QdQc on 2d": "/holdem?p=AhKh&p=QdQc&b=2d",
}


def test_stored_text_links_and_pickles_open():
    stored = pickle.loads((Path(__file__).parent / "cases/games-format-2.pickle").read_bytes())
    for (text, link), spot in zip(STORED.items(), stored, strict=True):
        assert Spot.parse(text) == Spot.from_url(link) == spot
        assert (str(spot), spot.to_url()) == (text, link)


@pytest.mark.parametrize(
    ("opening", "game"),
    [
        ("PLO6", "plo6"),
        ("6-card Omaha", "plo6"),
        ("plo8", "plo4-hilo"),
        ("O8", "plo4-hilo"),
        ("Omaha Hi/Lo", "plo4-hilo"),
        ("Big O", "plo5-hilo"),
        ("plo6 hi-lo", "plo6-hilo"),
    ],
)
def test_a_spot_opens_with_the_game_as_players_name_it(opening, game):
    assert Spot.parse(f"{opening}: As2s vs random") == Spot(["As2s", "random"], game=game)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_board_has_up_to_five_cards(game):
    cards = parse_cards("Qd 7h 6c 8s 9s Tc")
    for count in range(6):
        spot = Spot(["Ah", "random"], board=cards[:count], game=game.name)
        assert spot.board == cards[:count]
        assert Spot.parse(str(spot)) == Spot.from_url(spot.to_url()) == spot
    with pytest.raises(SpotError, match="6 cards"):
        Spot(["Ah", "random"], board=cards, game=game.name)


def test_a_board_may_mark_the_cards_to_come():
    spot = Spot.parse("AhKh vs random on Ks2d")
    assert Spot.from_url("/holdem?p=AhKh&p=??&b=Ks?2d") == spot
    assert Spot.parse("AhKh vs random on [Ks 2d ? ? ?]") == spot
    assert equity("AhKh vs QdQc", board="Ks2d3c??").spot.board == parse_cards("Ks2d3c")
    for board in ("Ks2d?3c", "Ks2d3c?4c", "Ks2d3c???"):
        with pytest.raises(SpotError, match="in order"):
            Spot(["AhKh", "random"], board=board)


@pytest.mark.parametrize(("game", "larger"), [("holdem", "plo5"), ("plo8", "plo5-hilo")])
def test_too_large_a_hand_is_offered_its_game(game, larger):
    with pytest.raises(RangeError, match=f"{larger}$"):
        Spot.parse("AsAhKsKhQs vs random", game=game)


@pytest.mark.parametrize(
    "text", ["A2$ds, KK@50", "(AK)(QJ)", "A[32+]!RR", "hand,weight\nAsAh2s3h,1"]
)
def test_hi_lo_reads_patterns_as_omaha_does(text):
    high, split = (Range(text, game=game) for game in ("plo4", "plo4-hilo"))
    assert (split.combos == high.combos).all()
    assert (split.weights == high.weights).all()
    assert Spot([high], game="plo4-hilo").players[0] == split


@pytest.fixture
def no_table_of_six(monkeypatch):
    def all_masks(size, real=universe.all_masks):
        assert size < 6
        return real(size)

    monkeypatch.setattr(universe, "all_masks", all_masks)


@pytest.mark.usefixtures("no_table_of_six")
@pytest.mark.parametrize(
    "text",
    [
        f"{ACES}, {RUNDOWN}:0.5",
        f"{RUNDOWN}@50; {ACES.lower()}",
        f"[50]{RUNDOWN}[/50], A♠ A♥ K♠ K♥ Q♠ Q♥",
        f"{RUNDOWN}@50, {ACES}\n7c7d8c8d9c9d : 50%\n2c3c4c5c6c7c:0",
        f"\ufeffhand,weight,ev\r\n{ACES},1,3.5\r\n{RUNDOWN},0.5,-1\r\n",
        f"{ACES}\n1.0;20\n{RUNDOWN}\n0.5;-3\n",
    ],
)
def test_a_six_card_range_lists_whole_hands(text):
    hands = Range(text, game="plo6")
    listed = dict(zip(map(format_cards, hands.combos), hands.weights, strict=True))
    assert listed == {"As Ah Ks Kh Qs Qh": 1, "9d 9c 8d 8c 7d 7c": 0.5}
    assert Range(str(hands), game="plo6") == pickle.loads(pickle.dumps(hands)) == hands
    assert Spot([text, "random"], game="plo6").players[0] == hands


@pytest.mark.usefixtures("no_table_of_six")
def test_six_card_ranges_combine_as_dicts_do():
    rng = random.Random(6)
    pool = list({tuple(sorted(rng.sample(range(52), 6), reverse=True)) for _ in range(40)})
    one, other = ({hand: rng.randint(1, 4) / 4 for hand in rng.sample(pool, 25)} for _ in "ab")
    left, right = (Range.from_combos([*x], [*x.values()], game="plo6") for x in (one, other))
    for got, merge in [(left | right, max), (left & right, min), (left - right, float.__sub__)]:
        weights = {hand: merge(one.get(hand, 0.0), other.get(hand, 0.0)) for hand in pool}
        listed = dict(zip(map(tuple, got.combos.tolist()), got.weights, strict=True))
        assert listed == {hand: weight for hand, weight in weights.items() if weight > 0}
        assert Range(str(got), game="plo6") == pickle.loads(pickle.dumps(got)) == got
