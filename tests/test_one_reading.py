"""Text with two likely readings is refused with the text for each, but its pickles still open."""

import pickle
import random
import re
import zlib
from pathlib import Path

import pytest

import pokeq
from pokeq import PokeqError, Range, RangeError, Spot, equity
from pokeq.games import game_named
from pokeq.ranges.reading import read_text

CHART = "22+ A9s+ ATo+ K9s+ KQo Q9s+ JTs T9s"
GAP, OUT = "15%-16%:0, 16%-50%", "leave it out"


@pytest.mark.parametrize(
    ("typed", "offered", "meant", "share"),
    [
        ("plo4: 9c9d8c8d vs {} on Ts7s2h", "AKQJs", "AKQJss", 0.5942),
        ("QsQd vs {}AA,KK{}, AK", "[0.5]", "[50]", 0.457),
        ("QsQd vs AA{0}, KK{0}, AK", "@0.5", "@50", 0.457),
        ("QsQd vs {}", "AA:0.1, JJ+", "JJ+, AA:0.1", 0.486),
        ("plo4: KsKhQdJd vs {}, QQ", "AA:25", "AA@25", 0.600),
    ],
)
def test_the_offered_text_gives_the_number_that_was_meant(typed, offered, meant, share):
    def spot(piece):
        return typed.format(piece, piece.replace("[", "[/"))

    for _ in range(2):  # The second time, its ranges are in the cache.
        with pytest.raises(RangeError, match=re.escape(meant)):
            equity(spot(offered))
    assert equity(spot(meant), margin=0.0003, seed=1).equity[0] == pytest.approx(share, abs=0.0011)


# The text and its game, then for each reading what the refusal offers and the text that results.
# The second reading is the grammar's.
TWO_READINGS = [
    ("54s+", "holdem", ("54s-AKs",) * 2, ("54s",) * 2),
    ("KQ+, AKs", "holdem", ("KQ-AK", "KQ-AK, AKs"), ("KQ", "KQ, AKs")),
    ("98o+", "shortdeck-classic", ("98o-AKo",) * 2, ("98o",) * 2),
    ("AA@1", "holdem", ("@100", "AA@100"), ("@1%", "AA@1%")),
    ("QQ+@0.5", "holdem", ("@50", "QQ+@50"), ("@0.5%", "QQ+@0.5%")),
    ("[1]AA[/1]", "plo4", ("[100]", "[100]AA[/100]"), ("[1%]", "[1%]AA[/1%]")),
    ("{0.5:AA}", "holdem", ("50:", "{50:AA}"), ("AA:0.5%",) * 2),
    ("15%, 16%-50%", "holdem", ("15%-50%", "15%, 15%-50%"), (GAP, f"15%, {GAP}")),
    ("15%, 16%-50%", "plo4", ("15%-50%", "15%, 15%-50%"), (GAP, f"15%, {GAP}")),
    (f"14.6%, {CHART}", "holdem", (OUT, CHART), ("0%-14.6%", f"0%-14.6%, {CHART}")),
    (f"{CHART} 15%", "holdem", (OUT, CHART), ("0%-15%", f"{CHART} 0%-15%")),
    ("AA 50%, AK", "holdem", ("AA:50%", "AA:50%, AK"), ("AA, 50%", "AA, 50%, AK")),
    ("QQ+, 75% AQs", "holdem", ("AQs:75%", "QQ+, AQs:75%"), ("AQs, 75%", "QQ+, AQs, 75%")),
    ("AA:0, QQ+", "holdem", ("QQ+, AA:0",) * 2, (OUT, "QQ+")),
    ("AhKh, AKs:0.5", "holdem", ("AKs:0.5, AhKh",) * 2, (OUT, "AKs:0.5")),
    ("AA@25, QQ+@100", "holdem", ("QQ+@100, AA:0.25",) * 2, (OUT, "QQ+@100")),
    ("AA@25, QQ+@100", "plo4", ("QQ+@100, AA:0.25",) * 2, (OUT, "QQ+@100")),
    ("AA@10, 10%", "plo4", ("10%, AA:0.1",) * 2, ("with !", "AA!(10%)@10, 10%")),
    ("AA, 25%@50", "plo4", ("25%@50, AA",) * 2, ("with !", "AA!(25%), 25%@50")),
    ("[50]AA[/50], AA", "plo5", ("AA, AA:0.5", "AA:0.5"), (OUT, "AA")),
    ("AA:75", "plo4", ("AA@75",) * 2, ("AA:(75)",) * 2),
    ("AA:10", "plo5", ("AA@10",) * 2, ("AA:(10)",) * 2),
    ("{A[2-5][2-5]}", "plo4", ("A[2-5][2-5]$np",) * 2, ("A[2-5][2-5]",) * 2),
    ("xxxx", "plo4", ("random",) * 2, ("yyyy",) * 2),
    ("xxxx", "plo5", ("random",) * 2, ("yyyy",) * 2),
]


def unpickled(text, game):
    """What the grammar alone makes of the text."""
    hands = Range.__new__(Range)
    hands.__setstate__((2, game, text, None))
    return hands


@pytest.mark.parametrize(("text", "game", "meant", "literal"), TWO_READINGS)
def test_a_refusal_offers_text_for_both_readings(text, game, meant, literal):
    for read in (Range, Range, Spot.parse, lambda text, game: Spot([text], game=game)):
        with pytest.raises(RangeError) as refused:
            read(text, game=game)
        assert meant[0] in str(refused.value) and literal[0] in str(refused.value)
    assert Range(meant[1], game=game) != Range(literal[1], game=game) == unpickled(text, game)


# A pattern, its game and what is likely meant.
LOOKALIKES = [
    ("AKQJs", "plo4", "AKQJss"),
    ("JT98s", "plo4", "JT98ss"),
    ("AKQJs", "plo5", "AKQJ:xx"),
    ("A23s", "plo4", "A23:xx"),
    ("AAs", "plo4", "AA:xx"),
    ("AAxxs", "plo4", "AA:xx"),
    ("A[2-5]s", "plo4", "A[2-5]:xx"),
    ("Axs", "plo4", "Axx"),
    ("AKQo", "plo4", "AKQ:wxyz"),
    ("AAr", "plo4", "AA:wxyz"),
    ("AAR", "plo4", "AA:wxyz"),
    ("r", "plo4", "wxyz"),
    ("AA**s", "plo4", "AA**ss"),
    ("Ahxxx", "plo4", "Ah"),
    ("AhKhxx", "plo4", "AhKh"),
    ("AhKhQdx", "plo4", "AhKhQd"),
    ("AsAhxxx", "plo5", "AsAh"),
    ("ds", "plo4", "$ds"),
    ("AKhh", "plo4", "AK:hh"),
    ("Axxx", "plo5", "A"),
    ("AAxxx", "plo4", "AA"),
    ("SAHA", "plo4", "ASAH"),
    ("SA", "plo4", "AS"),
    *((word, "plo4", "AA") for word in ("wrap", "top", "HJ", "OOP", "rock", "trash")),
]


@pytest.mark.parametrize(("text", "game", "meant"), LOOKALIKES)
def test_a_pattern_that_looks_like_something_else_is_refused(text, game, meant):
    for written in (text, f"KK, {text}@50"):
        with pytest.raises(RangeError, match=f"write (hands such as )?{re.escape(meant)}") as error:
            Range(written, game=game)
    spelled = Range(re.search(r"(\S+) for the pattern", str(error.value))[1], game=game)
    assert unpickled(text, game) == spelled != Range(meant, game=game)


@pytest.mark.parametrize(
    ("text", "game", "same"),
    [
        ("AKs+", "holdem", "AKs"),
        ("ATs+, KQs+", "holdem", "ATs+, KQs"),
        ("KQs+, AKs:0.5", "holdem", "KQs, AKs:0.5"),
        ("AA, QQ+", "holdem", "QQ+"),
        ("AA, QQ+, AhAd:0.5", "holdem", "QQ+, AhAd:0.5"),
        ("AA:0.5, KK, AA:0.5", "holdem", "KK, AA:0.5"),
        ("22+", "shortdeck-classic", "66+"),
        ("AA, JJ+", "plo4", "JJ+"),
        ("AAKK@50, QQ, AA@50", "plo4", "QQ, AA@50"),
        ("hh:98", "plo4", "98:hh"),
        ("AAhh", "plo4", "AA:Ah:hh"),
        ("RAA", "plo4", "AA!AAAA"),
        ("random@10, 60%", "plo4", "(60%-100%)@10, 60%"),
        ("A*s", "plo4", "*sA"),
        ("1%-3%", "plo4", "3%!1%"),
        ("1%-3%", "holdem", "3%, 1%:0"),
        ("15%, 16%-50%, random", "holdem", "random"),
        ("15%@10, 15%-50%@5", "plo4", "15%:0.1, (50%!15%):0.05"),
        ("0.9%, KK+", "holdem", "KK+"),
        ("[0.5]AA[/0.5], [50]KK[/50]", "holdem", "AA:0.005, KK:0.5"),
        ("[0.5%]AA[/0.5%], KK@0.5%", "holdem", "KK+:0.005"),
        ("[1%]AA[/1%]", "plo4", "AA:0.01"),
        ("{AK}", "plo4", "AK"),
        ("{AA, KK}", "plo4", "KK+"),
    ],
)
def test_text_whose_readings_agree_is_read(text, game, same):
    assert Range(text, game=game) == Range(same, game=game)


def test_omaha_refuses_the_weights_that_no_hand_keeps():
    rng = random.Random(3)
    terms = ["AA", "AAKK", "AAK", "KK", "KK+", "AA$ds", "AsAhKsKh", "AA!AAA", "AAA"]
    hands = {term: set(map(bytes, Range(term, game="plo4").combos)) for term in terms}
    read = 0
    for _ in range(150):
        items = [(rng.choice(terms), rng.choice([0, 0.5, 1])) for _ in range(3)]
        final = {hand: weight for term, weight in items for hand in hands[term]}
        text = ", ".join(f"{term}:{weight}" for term, weight in items)
        if any(weight not in map(final.get, hands[term]) for term, weight in items):
            with pytest.raises(RangeError, match="no effect"):
                Range(text, game="plo4")
        elif "little effect" not in read_text(text, game_named("plo4"), "vs3").source.doubt:
            found = Range(text, game="plo4")
            weights = dict(zip(map(bytes, found.combos), found.weights, strict=True))
            assert weights == {hand: weight for hand, weight in final.items() if weight}
            read += 1
    assert 30 < read < 120


@pytest.mark.parametrize(
    ("text", "game", "cause"),
    [
        ("AAKK@100, AA@50", "plo4", "lowers an earlier @"),
        ("AA:KK:QQ, JJ", "plo4", "no hand matches"),
        ("AsKsQdJd,1,0\nAsKsQdJd,0.25,0", "plo4", "'AsKsQdJd': it has two weights"),
        ("AsAhKsKhQsQh@10, AsAhKsKhQsQh", "plo6", "two weights"),
        ("KKAA\n0.5;1\nAAKK\n1.0;1", "plo4", "no effect"),
    ],
)
def test_no_item_is_passed_over(text, game, cause):
    with pytest.raises(RangeError, match=cause):
        Range(text, game=game)


@pytest.mark.parametrize(
    "text",
    [
        "4hqd:js9h",
        "AA:KK",
        "AK:76s",
        "AhKh:QsQd:random",
        "plo4: AsAhKsKh:JdTd9c8c",
        "plo6: AsAhKsKh2c3c:JdTd9c8c2d3d",
    ],
)
def test_hands_parted_by_a_colon_are_told_of_vs_and_not_of_weights(text):
    with pytest.raises(RangeError, match="write vs between players") as refused:
        equity(text)
    assert "weight" not in str(refused.value)


def test_a_list_of_spaced_omaha_hands_is_not_holdem():
    hands = ["As Ah Ks Kh", "Jd Td 9c 8c"]
    with pytest.raises(RangeError, match="name the game plo4"):
        equity(hands)
    assert equity(hands, game="plo4").equity[0] == pytest.approx(0.6148, abs=5e-5)


def test_a_pot_must_hold_the_bet():
    result = equity("AhKh vs QsQd")
    with pytest.raises(PokeqError, match="the pot is 200"):
        result.pot_odds(100, 100)
    odds = result.pot_odds(200, 100)
    assert (odds.verdict, odds.to_dict()["unit"]) == ("call", "chips")
    for shown in (str(odds), odds._repr_html_()):
        assert "chips, not tournament prizes" in shown


@pytest.mark.parametrize("path", ["holdem", "short-deck"])
@pytest.mark.parametrize(
    ("linked", "meant"),
    [
        ("[0.5]AA,KK[/0.5],AK", "KK+:0.5, AK"),
        (
            "[.25]AA[/.25],[50]KK[/50],[1]QQ[/1],[0.5%25]JJ[/0.5%25]",
            "AA:0.25, KK:0.5, QQ, JJ:0.005",
        ),
        ("AA:0.1,JJ+", "JJ+"),
        ("98s+,3%25", "98s, 3%"),
        ("AA:50,KK:0.5", "KK+:0.5"),
        ("xx,AA:0,66:0", "random, AA:0, 66:0"),
        ("AK,AA:0,77", "AK, 77"),
        ("77,5%25", "77, 5%"),
        ("100:AA,50:99,88", "AA, 99-88:0.5"),
        ("15%25,16%25-50%25", "50%, 15%-16%:0"),
    ],
)
def test_a_two_card_link_is_read_as_hookah_pookah_reads_it(path, linked, meant):
    spot = Spot.from_url(f"/{path}?p=r:{linked}&p=??")
    assert spot.players[0] == Range(meant, game=spot.game)
    assert Spot.parse(str(spot)) == Spot.from_url(spot.to_url()) == spot


def test_a_link_is_settled_in_the_order_that_is_asked_for():
    spot = Spot.parse("/holdem?p=r:98s+,20%25", order="vs1")
    assert spot.players[0] == Range("98s, 20%", order="vs1")


@pytest.mark.parametrize("link", ["/plo?p=r:AKQJs", "/holdem?p=r:AA@0.5", "/holdem?p=r:{0.5:AA}"])
def test_what_hookah_pookah_does_not_read_is_checked_in_a_link_too(link):
    with pytest.raises(RangeError, match="two readings"):
        Spot.from_url(link)


@pytest.mark.parametrize("name", ["6+", "six plus", "6+ Hold'em"])
def test_six_plus_pays_the_straight(name):
    assert equity(f"{name}: 9d8d vs JcJd on AsTdJh7dQc").equity == (1, 0)


@pytest.mark.parametrize("name", ["shortdeck", "Short Deck", "short-deck hold'em"])
def test_a_bare_short_deck_is_refused_with_both_orders(name):
    both = "shortdeck-classic if a straight beats trips.*shortdeck-triton if trips beat a straight"
    for ask in (
        lambda: Spot.parse(f"{name}: AA vs KK"),
        lambda: Range("AA", game=name),
        lambda: pokeq.evaluate("AhKhQhJh9h", game=name),
    ):
        with pytest.raises(PokeqError, match=both):
            ask()
    assert Spot.parse(f"{name}: AA", game="shortdeck-classic").game == "shortdeck-classic"


def test_short_deck_links_keep_their_order():
    assert Spot.from_url("/short-deck?p=r:AA").game == "shortdeck-triton"
    assert Spot.from_url("/short-deck?p=r:AA&rules=classic").game == "shortdeck-classic"
    # Hookah Pookah would skip a ladder that starts below the deck.
    assert "22" not in Spot.parse("shortdeck-triton: 22+, 20%").to_url()


def checksum(hands):
    return zlib.crc32(hands.combos.tobytes() + hands.weights.astype("<f8").tobytes())


@pytest.fixture(scope="module")
def stored():
    return pickle.loads((Path(__file__).parent / "cases/two-readings-format-2.pickle").read_bytes())


def test_stored_ranges_open_with_the_same_hands(stored):
    assert len(stored["ranges"]) == 37
    for _, text, hands, expected in stored["ranges"]:
        assert checksum(hands) == checksum(pickle.loads(pickle.dumps(hands))) == expected, text


def test_stored_results_open_with_their_own_spots_and_figures(stored):
    for result, data, seats in stored["results"]:
        now = result.to_dict()
        texts = {"spot", "versus"}  # These must read back, so they no longer stand as typed.
        assert {key: now[key] for key in data.keys() - texts} == {
            key: data[key] for key in data.keys() - texts
        }
        assert str(result)
        if seats:
            players = result.spot.players
            assert [each if type(each) is tuple else checksum(each) for each in players] == seats
            assert Spot.parse(now["spot"]) == Spot.from_url(result.spot.to_url()) == result.spot
