import pickle
import random
import re

import numpy as np
import pytest

import pokeq
from pokeq import CardError, PokeqError, Range, RangeError, Spot, SpotError, parse_cards
from pokeq.games import GAMES
from pokeq.spot import as_spot, record_of


@pytest.mark.parametrize(
    "text",
    [
        "AhKh vs QQ+, AKs vs random on Ks7h2d dead 2c",
        "ah kh VS. qq+ aks V any BOARD ks 7h 2d DEAD 2c",
        "Hold'em: Ah,Kh vs QQ+;AKs vs ?? dead: 2c board: [Ks 7h 2d]",
        "\ufeff[A♥ K♥]\tvs\r\n#BTN vs BB#, QQ+, AKs, vs *|K♠️ 7♥️ 2♦️\xa0dead 2♣\n",
        "AhKh; vs QQ+, AKs; vs random, board: Ks7h2d; dead: 2c;",
        "https://example.org/holdem?p=AhKh&p=r:QQ+,AKs&p=??&b=Ks7h2d&d=2c",
        "example.org/app/holdem/?p=AhKh&amp;p=r%3AQQ%2B%20AKs&p=%3F%3F&d=2c&b=Ks7h2d&utm_id=1#top",
    ],
)
def test_one_spot_as_people_write_it(text):
    spot = Spot.parse(text)
    assert spot.players == ((50, 46), Range("QQ+, AKs"), ())
    assert (spot.board, spot.dead, spot.game) == ((47, 22, 1), (0,), "holdem")
    assert str(spot) == "AhKh vs QQ+, AKs vs random on Ks7h2d dead 2c"


@pytest.mark.parametrize(
    ("text", "game", "cards"),
    [
        ("Ah", "holdem", "Ah"),
        ("? Ah", "holdem", "Ah"),
        ("Ah,?", "holdem", "Ah"),
        ("????", "holdem", ""),
        ("AhKh, QdJd", "holdem", None),
        ("AhKh:1", "holdem", None),
        ("AhKh", "plo4", "AhKh"),
        ("Ah Kh ? ?", "plo4", "AhKh"),
        ("Ah, Kh, Qd, Jd", "plo4", "AhKhQdJd"),
        ("Ah,Kh,Qd,Jd;", "plo4", "AhKhQdJd"),
        ("Ah,Kh", "plo4", None),
        ("AhKh,QdJd", "plo4", None),
        ("Ahh", "plo4", None),
    ],
)
def test_a_player_is_a_hand_or_a_range(text, game, cards):
    expected = Range(text, game=game) if cards is None else parse_cards(cards)
    assert Spot([text], game=game).players == (expected,)


def random_spot(rng, game):
    deck = rng.sample(game.deck, len(game.deck))
    texts = ["QQ+", "AKs:0.5", "*", "15%", "6c7c:1"] if game.hole_count == 2 else ["AA", "KQJ@5"]
    if game.hole_count == 6:
        texts = ["AsAhKsKh2d3d:0.5, 9c8c7c6c5c4c", "KQJT9@5"]
    players = []
    for _ in range(rng.randint(1, 3)):
        text = rng.choice(texts)
        cards = [deck.pop() for _ in range(rng.randint(0, game.hole_count))]
        whole = Range.from_combos([deck[: game.hole_count]], game=game.name)
        players.append(rng.choice([cards, cards, text, Range(text, game=game.name), whole]))
    board = [deck.pop() for _ in range(rng.randrange(6))]
    dead = [deck.pop() for _ in range(rng.randrange(3))]
    return Spot(players, board=board, dead=dead, game=game.name, order=rng.choice(["vs3", "vs1"]))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_text_links_and_pickles_give_the_spot_back(game):
    rng = random.Random(game.name)
    tries, dealt = {2: 80, 4: 15, 5: 4, 6: 15}[game.hole_count], 0
    for _ in range(tries):
        try:
            spot = random_spot(rng, game)
        except SpotError:
            continue
        dealt += 1
        assert Spot.parse(str(spot)) == spot == eval(repr(spot), vars(pokeq))
        assert Spot.from_url(spot.to_url()) == spot
        stored = pickle.loads(pickle.dumps(spot))
        assert (stored, hash(stored), str(stored)) == (spot, hash(spot), str(spot))
    assert dealt > tries / 2


@pytest.mark.parametrize("text", ["ON", "AA, on", "AA,on[2,3]"])
def test_a_pattern_that_spells_a_keyword_prints_as_its_hands(text):
    spot = Spot([text, "random"], game="plo4")
    assert Spot.parse(str(spot)) == spot


def test_the_short_path_agrees_with_the_long_one():
    def outcome(text, game):
        try:
            return Spot.parse(text, game=game)
        except PokeqError as error:
            return type(error)

    rng = random.Random(5)
    outcomes = set()
    for _ in range(1500):
        game = rng.choice(GAMES)
        sizes = [rng.randint(0, game.hole_count) for _ in range(rng.choice([1, 2, 3, 11]))]
        *hands, board, dead = (
            pokeq.format_cards(rng.choices(range(12, 52), k=size)).replace(" ", "")
            for size in (*sizes, rng.choice([0, 2, 3, 3, 4, 5, 6]), rng.randrange(3))
        )
        others = ["random", "AA", "none", "AsKs:1"] if game.hole_count == 2 else ["random"]
        text = " vs ".join(hand or rng.choice(others) for hand in hands)
        text += f" on {board}" * bool(board)
        text += f" dead {dead}" * bool(dead)
        result = outcome(text, game.name)
        assert result == outcome(text.upper(), game.name), text
        outcomes.add(result if isinstance(result, type) else Spot)
    assert outcomes == {Spot, CardError, SpotError}


def test_a_pickle_of_the_first_format_still_opens():
    stored = (
        b"\x80\x04\x95>\x00\x00\x00\x00\x00\x00\x00\x8c\x05pokeq\x94\x8c\x04Spot\x94\x93\x94)\x81"
        b"\x94(K\x01\x8c\x06holdem\x94K2K.\x86\x94)\x86\x94K*K\x16K\x00\x87\x94"
        b")\x8c\x03vs3\x94}\x94t\x94b."
    )
    assert pickle.loads(stored) == Spot.parse("AhKh vs random on Qh7h2c")


def test_equality_ignores_the_order_that_play_ignores():
    spot = Spot.parse("AhKh vs QQ on 2c3c4c5d dead 7c8c")
    assert spot == Spot.parse("KhAh vs QQ on 4c2c3c5d dead 8c7c")
    assert spot != Spot.parse("AhKh vs QQ on 2c3c5d4c dead 7c8c")
    assert spot != Spot.parse("QQ vs AhKh on 2c3c4c5d dead 7c8c")
    with pytest.raises(AttributeError):
        spot.board = ()


def test_links():
    spot = Spot(["Ah", "10%-25%"], board="Qh7h6c", game="shortdeck-classic", order="vs1")
    link = "/short-deck?p=Ah?&p=r:10%25-25%25&b=Qh7h6c&rules=classic&rank=vs1"
    assert spot.to_url("https://example.org/") == "https://example.org" + link
    assert Spot.from_url(link.replace("%25", "%")) == spot
    assert Spot.from_url("/short-deck?p=AhKh").game == "shortdeck-triton"
    assert Spot.from_url("/holdem?p=r:AhKh").players == (Range("AhKh"),)


def test_labels_are_short_and_keep_what_was_typed():
    scattered = Range.from_vector(np.arange(1326))
    spot = Spot(["Ah", "15%", Range("KK") | Range("AA"), scattered, "??", "QQ,\nKK"])
    labels = ["Ah?", "15%", "KK+", "range of 1,325 hands", "random", "KK-QQ"]
    assert list(map(record_of(spot).label, range(6))) == labels
    assert str(Spot.parse("plo: AAxx vs 15%")) == "plo4: AAxx vs 15%"


def test_a_short_deck_range_sits_in_either_order():
    spot = Spot([Range("AA", game="shortdeck-triton")], game="shortdeck-classic")
    assert spot == Spot.parse("shortdeck-classic: AA") == Spot.parse("Short deck classic: AA")


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("AhKh vs AhQd", CardError, "'Ah' is used twice: by player 1 and by player 2"),
        ("AhKh vs QQ on Kh7c2d", CardError, "by player 1 and on the board"),
        ("AhAh vs QQ", CardError, "player 1: 'Ah' is used twice"),
        ("AhKh vs QQ on Qx7c2d", CardError, "board: 'Qx7c2d'"),
        ("shortdeck-triton: AhKh vs 5s5d", CardError, "player 2: '5d' is not in the short deck"),
        ("AhKh vs QQ on 7c2d3d4d5d6d", SpotError, "has 6 cards"),
        ("AhKh vs AKz", RangeError, "player 2: 'AKz'"),
        ("AhKh vs AhKh?", SpotError, "player 2: 'AhKh?' is 3 cards"),
        ("AhKh vs none", SpotError, "player 2: the range is empty"),
        ("AhAd vs AA on As7c2d", SpotError, "player 2: every hand of the range needs a card"),
        ("AA vs AA vs AA", SpotError, "no deal is possible"),
        ("AhKh vs ", SpotError, "player 2: no hand is given"),
        ("AhKh vs QsQd on ", SpotError, "no cards follow"),
        ("AhKh on 2c3c4c vs QQ", SpotError, "every player before the board"),
        ("AhKh vs QQ on 2c3c4c on 5c", SpotError, "already has its board"),
        (" ", SpotError, "empty"),
        (" vs ".join(["random"] * 11), SpotError, "1 to 10 players, not 11"),
        ("plo5: " + " vs ".join(["random"] * 10), SpotError, "need 55 cards"),
        ("plo7: AA vs KK", PokeqError, "unknown game 'plo7'"),
        ("/stud?p=AhKh", SpotError, "its path must be"),
        ("https://example.org/holdem", SpotError, "names no player"),
        ("/holdem?b=2c3c4c", SpotError, "names no player"),
        ("/holdem?p=QQ+", SpotError, "p=r:"),
        ("/holdem?p=AhKh&board=2c3c4c", SpotError, "only p, b, b2, d"),
        ("/holdem?p=AhKh&b=2c3c4c&b=5c", SpotError, "twice"),
        ("/holdem?p=AhKh&rules=classic", SpotError, "only /short-deck"),
        ("/holdem?p=AhKh&rank=vs2", SpotError, "vs3 or vs1"),
        ("/holdem?p=r:AA#x#&b=2c3c4c", SpotError, "cut off"),
    ],
)
def test_a_bad_spot_names_its_cause(text, error, cause):
    with pytest.raises(error, match=re.escape(cause)):
        Spot.parse(text)


def test_rare_deals_are_still_deals():
    assert len(Spot(["QQ+, AK"] * 6).players) == 6


def test_the_game_must_agree():
    assert Spot.parse("PLO4: AA vs KK", game="plo").game == "plo4"
    with pytest.raises(SpotError, match="says plo4"):
        Spot.parse("plo4: AA vs KK", game="holdem")
    with pytest.raises(SpotError, match="player 1: the range is one of holdem"):
        Spot([Range("AA"), "KK"], game="plo4")


def test_every_way_to_give_a_question_its_spot():
    spot = Spot.parse("AhKh vs QsQd on Qh7h2c")
    assert as_spot(spot) is spot
    assert as_spot("AhKh vs QsQd", board="Qh7h2c") == spot
    assert as_spot([["Ah", "Kh"], (43, 41)], board=[42, 22, 0]) == spot
    assert as_spot(np.array([[50, 46], [43, 41]]), board=np.array([42, 22, 0])) == spot
    assert as_spot(["Ah?", "Kh?"]) == as_spot("Ah vs Kh")
    assert as_spot("AhKh", lone=True).players == ((50, 46),)


@pytest.mark.parametrize(
    ("given", "keywords", "error", "cause"),
    [
        ("AhKh", {}, SpotError, "'AhKh vs random'"),
        (["Ah", "Kh"], {}, SpotError, "'AhKh'.*'Ah\\?'"),
        ([], {}, SpotError, "not 0"),
        ("AA vs KK on 2c3c4c", {"board": "5c6c7c"}, SpotError, "both"),
        ("AhKh vs KK", {"dead": "Ah"}, CardError, "twice"),
        (Spot(["AhKh", "QsQd"]), {"board": ""}, TypeError, "leave them out"),
        ([50, 46], {}, TypeError, "player 1"),
        ({"AhKh", "QsQd"}, {}, TypeError, "must be a list"),
        (None, {}, TypeError, "must be a list"),
    ],
)
def test_likely_slips(given, keywords, error, cause):
    with pytest.raises(error, match=cause):
        as_spot(given, **keywords)


def test_hands_without_vs_are_offered_it():
    with pytest.raises(SpotError, match="'AhKh vs QsQd'"):
        as_spot("AhKh QsQd")
    with pytest.raises(SpotError, match="'AA KK vs random'"):
        as_spot("AA KK")


def test_a_range_that_opens_with_a_game_is_told_where_that_goes():
    with pytest.raises(RangeError, match="game='plo4'"):
        Range("PLO4: AAxx")


def test_a_link_is_told_after_its_typography_is_cleaned():
    for start in ("\ufeff ", "\u200b\xa0"):
        link = f"{start}https://poker.example/holdem?p=AhKh&p=QsQd"
        assert Spot.parse(link) == Spot(["AhKh", "QsQd"])


def test_a_base_that_would_break_the_link_is_refused():
    with pytest.raises(SpotError, match="scheme and a host"):
        Spot(["AhKh", "QsQd"]).to_url("https://poker.example/?lang=en")
