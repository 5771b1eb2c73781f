"""Cards, ranges and spots as people type them: read, or refused with the mend."""

import random
import re
import unicodedata
from itertools import combinations
from urllib.parse import unquote

import pytest

from pokeq import (
    CardError,
    PokeqError,
    Range,
    RangeError,
    Spot,
    equity,
    format_cards,
    parse_cards,
)
from pokeq.games import game_named
from pokeq.ranges import range_of
from pokeq.ranges.reading import read_text

RANKS = "23456789TJQKA"
RANK_NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANK_NAMES += ["jack", "queen", "king", "ace"]
SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"]


def test_every_card_in_every_spelling():
    for card in range(52):
        rank, suit = RANKS[card // 4], SUIT_NAMES[card % 4]
        name = f"{RANK_NAMES[card // 4]} of {suit}"
        digits = rank.replace("T", "10")
        spellings = [name, name.title(), name.replace(" ", "_"), f"{digits} of {suit}"]
        spellings += [suit[0].upper() + rank, suit[0] + digits, "♣♦♥♠"[card % 4] + digits]
        spellings.append(unicodedata.lookup(f"playing card {name}"))
        for text in spellings:
            assert parse_cards(text) == parse_cards([text]) == (card,)
            assert Spot.parse(f"{text} ? vs random").players[0] == (card,)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("SA D4 vs HQ HJ on C2 C3 C10", "As4d vs QhJh on 2c3cTc"),
        ("♠A♥K vs 🂭🂽 dead the two of clubs", "AsKh vs QsQh dead 2c"),
        ("ace of spades and king of spades vs QQ", "AsKs vs QQ"),
        ("AhKh vs SQ DQ, JJ", "AhKh vs QsQd, JJ"),
        ("plo4: SA D4 H5 C6 vs ♠K♥K♦Q♣Q", "plo4: As4d5h6c vs KsKhQdQc"),
        ("AhKh vs 3 random on Qh7h2c", "AhKh vs random vs random vs random on Qh7h2c"),
        ("AhKh vs two random hands", "AhKh vs random vs random"),
        ("2 x random vs AhKh", "random vs random vs AhKh"),
        ("plo4: AA vs 2 opponents", "plo4: AA vs random vs random"),
        ("AhKh vs Top 10%", "AhKh vs 10%"),
        ("plo4: top 10%-20% vs all", "plo4: 10%-20% vs random"),
        ("Any two vs any 2 cards vs all", "random vs random vs random"),
        ("all hands vs any hand vs random two cards", "random vs random vs random"),
        ("plo4: any four vs any 4 cards vs any two", "plo4: random vs random vs random"),
        ("omaha: AA vs KK", "plo4: AA vs KK"),
        ("nlh: AA vs KK", "AA vs KK"),
        ("NLHE:AA vs KK", "AA vs KK"),
        ("6+: AA vs KK", "shortdeck-classic: AA vs KK"),
        ("Six Plus Hold'em: AA vs KK", "shortdeck-classic: AA vs KK"),
        ("6+ triton: AA vs KK", "shortdeck-triton: AA vs KK"),
    ],
)
def test_ordinary_spellings_read_as_the_tidy_ones(typed, tidy):
    assert Spot.parse(typed) == Spot.parse(tidy)


def test_a_list_of_cards_may_hold_unknown_ones():
    assert Spot([["Ah", "?"], ["?", "?"]]) == Spot.parse("Ah vs random")
    with pytest.raises(PokeqError, match=r"'Ah\?\?' is 3 cards"):
        Spot([["Ah", "?", "?"], "random"])


def test_a_board_as_a_list_may_hold_cards_to_come():
    assert Spot(["AA", "KK"], board=["2h", 7, "4h", "?"]) == Spot.parse("AA vs KK on 2h3s4h")
    with pytest.raises(PokeqError, match="can't be dealt in order"):
        Spot(["AA", "KK"], board=["2h", "3s", "4h", "?", "5h"])


@pytest.mark.parametrize("seat", ["random 2", "random 4", "random five", "any 4", "any four cards"])
def test_a_count_of_opponents_or_of_omaha_cards_is_not_one_holdem_hand(seat):
    with pytest.raises(RangeError, match="not a hand"):
        Spot.parse(f"AhKh vs {seat}")


def test_text_that_had_a_reading_keeps_it():
    omaha = {"game": "plo4"}
    assert Spot.parse("6+:ss vs random", **omaha).players[0] == Range("[6+]:ss", **omaha)
    assert Spot.parse("O8:ss vs random", **omaha).players[0] == Range("R8:ss", **omaha)
    for text in ("AsAh KsKh", "As Ah, Ks Kh"):
        assert Spot.parse(f"{text} vs random").players[0] == Range("AsAh, KsKh")
    assert Range("As Ah Ks Kh") == Range("AsAh, KsKh")
    assert Spot.from_url("/holdem?p=r:As%20Ah%20Ks%20Kh").players[0] == Range("AsAh, KsKh")
    assert Spot.parse("AhKh vs random 22:0").players[1] == Range("random") - Range("22")


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("As Ah Ks Kh vs Jd Td 9c 8c", "'plo4:'"),
        ("[A♠ A♥ K♠ K♥] vs random on 2c3c4c", "'plo4:'"),
        ("As Ah Ks Kh Qs vs Jd Td 9c 8c 2c", "'plo5:'"),
        ("AhKh vs QsQd Jh 7h 2c 3d", "'QsQd on Jh7h2c3d'"),
        ("AhKh vs Qs Qd [Jh 7h 2c] [3d]", "'QsQd on Jh7h2c3d'"),
        ("holdem: AhKh vs QsQd Jh7h2c", "'QsQd on Jh7h2c'"),
        ("AhKh vs QQ+ Jh 7h 2c 3d", "'QQ+ on Jh7h2c3d'"),
        ("plo4: AsAhKsKh vs JdTd9c8c 2c 3c 4c", "'JdTd9c8c on 2c3c4c'"),
        ("plo4 AsAhKsKh vs random", "takes a colon"),
        ("AhKh vs 14d13d", "write J, Q, K and A"),
        ("AhKh vs QQ on K72r", "as in Ks7h2d"),
        ("plo4: AhKh.. vs ....", "write ? for each unknown card"),
        ("AhKh vs 12 random", "1 to 10 players, not 13"),
        ("razz: A23 vs 456", "unknown game 'razz'"),
        ("stud8: AA vs KK", "unknown game 'stud8'"),
        ("2-7: AA vs KK", "unknown game '2-7'"),
        ("AhKh vs 15% order vs2", "vs3 or vs1"),
        ("plo4: A{KQ} vs random", "$np"),
        ("plo4: [T9+]ss vs random", "two readings"),
        ("plo4: [TT-77]+ vs random", "can't nest"),
    ],
)
def test_a_refusal_offers_the_mend(text, mend):
    for _ in range(2):  # The second time, its ranges may be in the cache.
        with pytest.raises(PokeqError, match=re.escape(mend)):
            Spot.parse(text)


def test_loose_cards_are_refused_even_if_they_were_read_as_a_range():
    Range("As Ah Ks Kh")
    with pytest.raises(RangeError, match="plo4"):
        Spot.parse("As Ah Ks Kh vs random")


def test_the_offered_mends_give_the_right_numbers():
    assert equity("plo4: As Ah Ks Kh vs Jd Td 9c 8c").equity[0] == pytest.approx(0.6148, abs=5e-5)
    assert equity("AhKh vs QsQd on Jh7h2c3d").equity[0] == pytest.approx(15 / 44)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Spot(["As Ah Ks Kh", "random"]),
        lambda: Spot.parse("holdem: As Ah Ks Kh vs random"),
        lambda: Spot.parse("AsAh, Ks Kh Qs Qh vs random"),
    ],
)
def test_loose_cards_are_refused_in_every_kind_of_seat(make):
    with pytest.raises(RangeError, match="part the hands with commas"):
        make()


def test_other_libraries_cards_are_named():
    class Card:
        pass

    with pytest.raises(CardError, match="treys"):
        parse_cards([268471337, 134253349])  # Its ace of clubs and king of clubs.
    for given in (Card(), [Card()]):
        with pytest.raises(TypeError, match="another library's cards as text"):
            format_cards(given)


@pytest.mark.parametrize(
    ("opening", "cause"), [("sep=,", "note to a spreadsheet"), ("Button opens", "title lines")]
)
@pytest.mark.parametrize("header", ["hand,weight\r\n", ""])
def test_a_line_above_a_csv_is_named(opening, cause, header):
    with pytest.raises(RangeError, match=cause):
        Range(f"\ufeff{opening}\r\n{header}AA,0.5\r\nKK,1\r\n")


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("[TT-77]", [["TT", "99", "88", "77"]]),
        ("[T9+]", [["T9", "JT", "QJ", "KQ", "AK"]]),
        ("A[44-]", [["A"], ["44", "33", "22"]]),
        ("[KQ+][AK-QJ]", [["KQ", "AK"], ["AK", "KQ", "QJ"]]),
    ],
)
def test_spans_in_brackets_against_a_plain_count(text, choices):
    wanted = [""]
    for choice in choices:
        wanted = [start + ranks for start in wanted for ranks in choice]
    cards = [card for card in range(52) if RANKS[card // 4] in "".join(wanted) + "5"]
    hands = Range(text, game="plo4").without([card for card in range(52) if card not in cards])
    expected = set()
    for hand in combinations(cards[::-1], 4):
        held = [RANKS[card // 4] for card in hand]
        if any(all(held.count(rank) >= ranks.count(rank) for rank in ranks) for ranks in wanted):
            expected.add(hand)
    assert set(map(tuple, hands.combos.tolist())) == expected


def test_a_span_of_one_place_keeps_its_suit():
    assert Range("[Kx-Tx]Ax", game="plo4") == Range("AxKx, AxQx, AxJx, AxTx", game="plo4")


def test_links_keep_to_the_grammar_of_hookah_pookah():
    hand = "[2-9TJQKA]{2}[so]?"
    body = rf"{hand}(\+|-{hand})?|([2-9TJQKA][cdhs]){{2}}|random|([\d.]+%?-)?[\d.]+%"
    token = re.compile(rf"({body})(:(\d+%|0\.\d+|1))?")
    items = ["QQ+", "55-", "Kxs", "AxQx", "7h 6h", "10h9h", "AcKd", "3%", "20%-25%", "A5s-A2s"]
    forms = ["{}", "{}", "{}:43%", "{}:0.25", "{}@50", "50%({})", "0.5({})", "[75]{}[/75]"]
    rng = random.Random(12)
    for _ in range(200):
        chosen = sorted(rng.sample(items, rng.randint(1, 3)), key=lambda item: "%" not in item)
        text = rng.choice([",", ", ", "\n"]).join(rng.choice(forms).format(x) for x in chosen)
        spot = Spot([range_of(read_text(text, game_named("holdem"), "vs3").settled())])
        link = spot.to_url()
        assert Spot.from_url(link) == spot
        assert not re.search("%(?![0-9A-F]{2})", link)
        assert all(map(token.fullmatch, re.split("[,; ]+", unquote(link.partition("r:")[2]))))
    assert Spot.parse("QQ+, 50%(JJ,TT)").to_url() == "/holdem?p=r:QQ+,JJ-TT:0.5"
    assert Spot.parse("AcKd:43%").to_url() == "/holdem?p=r:AcKd:0.43"
