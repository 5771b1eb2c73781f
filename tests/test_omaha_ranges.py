import random
import re
from itertools import permutations

import pytest

from pokeq import LimitError, Range, RangeError, format_cards
from pokeq.games import game_named
from pokeq.ranges import range_of
from pokeq.ranges.reading import read_text

RANKS, SUITS = "23456789TJQKA", "cdhs"

COUNTS = {
    "A": (76_145, 886_656),
    "AA": (6_961, 108_336),
    "AK": (17_316, 260_360),
    "AA!AAA": (6_768, 103_776),
    "JJ+": (27_628, 423_552),
    "T8+": (76_500, 1_058_264),
    "9876-": (1_280, 49_664),
    "AAJT-AA87": (384, 15_616),
    "ss": (69_667, 953_940),
    "Axx": (45_880, 638_628),
    "$ds": (36_504, 1_216_800),
    "wxyz": (28_561, 685_464),
    "AA$ds": (864, 50_976),
    "AxAyxy": (864, 31_968),
    "$np": (183_040, 1_317_888),
    "RROO": (2_808, 127_296),
}


def plo4(text):
    return Range(text, game="plo4")


@pytest.mark.parametrize(("text", "counts"), COUNTS.items())
def test_counts(text, counts):
    assert (len(plo4(text)), len(Range(text, game="plo5"))) == counts


BRACKETS = {
    "[A-J]": lambda rank, suit: rank in "JQKA",
    "[T+]": lambda rank, suit: rank in "TJQKA",
    "[6-]": lambda rank, suit: rank in "23456",
    "[Qs,Kc,A]": lambda rank, suit: rank == "A" or rank + suit in ("Qs", "Kc"),
}


def naive_match(places, hand):
    """Try every way to give each place a card."""
    written = {symbol for place in places for symbol in place if symbol in RANKS + SUITS}

    def fits(cards):
        ranks, suits = {}, {}
        for (rank, suit), card in zip(places, cards, strict=True):
            has_rank, has_suit = RANKS[card // 4], SUITS[card % 4]
            if rank in BRACKETS and not BRACKETS[rank](has_rank, has_suit):
                return False
            for symbol, value, names, bound in (
                (rank, has_rank, "RONP", ranks),
                (suit, has_suit, "wxyz", suits),
            ):
                if symbol and symbol in written and symbol != value:
                    return False
                is_variable = symbol and symbol in names
                if is_variable and (value in written or bound.setdefault(symbol, value) != value):
                    return False
        return all(len(set(bound.values())) == len(bound) for bound in (ranks, suits))

    return any(map(fits, permutations(hand, len(places))))


@pytest.mark.parametrize(("game", "size", "tries"), [("plo4", 4, 120), ("plo5", 5, 25)])
def test_random_patterns_match_as_a_naive_search_does(game, size, tries):
    rng = random.Random(game)
    matched = 0
    for _ in range(tries):
        ranks = rng.choice([[*"AAKQ"], [*"AAKKQ**RRON", *BRACKETS]])
        count = rng.randint(1, size)
        places = [(rng.choice(ranks), rng.choice(["", "", *"hswwyz"])) for _ in range(count)]
        text = "".join(rank + suit for rank, suit in places)
        sample = [rng.sample(range(rng.choice([0, 36, 40]), 52), size) for _ in range(60)]
        try:
            hands = Range(text, game=game)
        except RangeError as error:
            if "no hand matches" in str(error):
                assert not any(naive_match(places, hand) for hand in sample), text
            continue
        members = hands.combos[:: len(hands) // 15 + 1]
        for hand in sample + members.tolist():
            assert (hand in hands) == naive_match(places, hand), (text, format_cards(hand))
        matched += 1
    assert matched > tries * 0.7


SAME = {
    "AAxx": "AA",
    "KKxx+": "AA, KK",
    "AAxxds": "AA**ds",
    "AA**ds": "AA:xxyy",
    "JT98ss": "JT98:xxyz",
    "j1098R": "JwTx9y8z",
    "(AK)(QJ)": "AxKxQyJy",
    "AA(2A)": "AxAyAz2z",
    "(AK)": "AK",
    "As Ks Qd Jd": "AsKsQdJd",
    "A♠ K♠": "AsKs",
    "AK-AJ": "AK, AQ, AJ",
    "Kx9x+": "Kx9x, AxTx",
    "33-": "22; 33",
    "$0g": "AKQJ-5432",
    "$1g": "AKQT-6542, AKJT-6532, AQJT-6432",
    "$2g": "AKQ9-7652, AKT9-7632, AJT9-7432",
    "$op": "RR!RRR!RROO",
    "$tp": "RR$nt!$op",
    "!AA:KK": "KK!AA",
    "AA ! KK : ( hh , ss )": "AA:hh!KK, AA:ss!KK",
    "AA:(Ah,Kh,Qd,Jd)": "AA:Ah\nAA:Kh\nAA:Qd\nAA:Jd",
    "AA, AAA:0": "AA!AAA",
    "AA:5e-1": "AA @ 50",
    "(AA@50, KK):$ds": "AA$ds:0.5, KK$ds",
    "$ds:(AA@50, KK)": "AA$ds:0.5, KK$ds",
    "[5]AA": "5AA",
    "[5]AA[/5] [12,5]KK[/12,5]": "AA@5, KK@12.5",
    "[2,3]AA": "2AA, 3AA",
    "[Ah-Qh]K": "AhK, KhK, QhK",
    "AA, KK:0.5, AA, KK:0.5, AA": "KK:0.5, AA",
    "(AA, KK:0.5, QQ:0.5, AA, JJ):*": "KK:0.5, QQ:0.5, AA, JJ",
    "(AA, KK, AA, QQ)@50": "QQ+@50",
    "any": "*",
    "none": "AA:0",
    "Hand;Weight;EV\nAsKsQdJd;0.5;3\n(AK)(QT);1;\n": "AsKsQdJd:0.5, AxKxQyTy",
    "asksqdjd,0.25,0\nAsKsQdJd,0.25,0\n": "AsKsQdJd:0.25",
}


@pytest.mark.parametrize(("text", "other"), SAME.items())
def test_two_ways_to_say_one_range(text, other):
    assert plo4(text) == plo4(other)


REFUSALS = {
    "AA:50": "write @50",
    "AA:0,5": "decimal comma",
    "AA@12,5": "decimal comma",
    "AAds": "two readings",
    "Axxx": "write A or Ayyy",
    "AKo": "write AxKy",
    "A5s-A2s": "hold'em notation",
    "Ah,Kh,Qd,Jd": "write AhKhQdJd",
    "Ah, Kh, Qd, Jd": "write AhKhQdJd",
    "Ah,Kh,Qd,Jd;": "write AhKhQdJd",
    "Ah,Kh,Qd,Jd@50": "write AhKhQdJd",
    "[50]Ah,Kh,Qd,Jd[/50]": "write AhKhQdJd",
    "Ah,Kh,Qd,Jd\nAs,Ks,Qc,Jc": "write AhKhQdJd",
    "AAKK♦♠": "give each card its suit",
    "AAxx♠♠": "give each card its suit",
    "15%6h": "own orderings",
    "AAAAA": "5 places",
    "AsKsQdJdTd": "5 cards",
    "AsAs": "used twice",
    "AxAx": "no hand matches",
    "KKAA, (AK)(QJ)": "'KKAA': beside Monker's classes",
    "(AK)Q": "a Monker class has 4 ranks",
    "AAJT-AA86": "same number of steps",
    "AK-QxJx": "only in their ranks",
    "RR+": "has none",
    "[A-]K[Z]": "brackets list ranks",
    "AAz!": "is missing",
    "[A-J": "not closed",
    "(AA, KK": "do not match",
    "AA)": "do not match",
    "AA:()": "are empty",
    "AA@50@25": "two weights",
    "(AA@50)@25": "two weights",
    "[50]AA@25[/50]": "two weights",
    "[50]AA": "never closed",
    "AA@50:KK": "a weight comes last",
    "AA!(KK@50)": "no side after !",
    "AKQE": "'E' is no rank or suit",
    "AsKsQdJd,1,0\nAsAsQdJd,1,0": "used twice",
    "AsKsQdJd,1,0\nAsKsQd,1,0": "one hand of 4 cards",
    "AsKsQdJdTd,1,0": "one hand of 4 cards",
    "": "empty",
}


@pytest.mark.parametrize(("text", "cause"), REFUSALS.items())
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RangeError, match=re.escape(cause)):
        plo4(text)


@pytest.mark.parametrize("text", ["$op", "$0g", "AKQJTss", "AAKKds", "Axxxx", "AAxxds"])
def test_four_card_forms_are_refused_in_plo5(text):
    with pytest.raises(RangeError, match=re.escape(text)):
        Range(text, game="plo5")


@pytest.mark.parametrize(
    "text", ["random:0.5", "AA, KK", "AKQ:0.25", "AxAyKxKy", "AsKsQdJd:1e-30", "none"]
)
def test_printing_is_compact(text):
    assert str(plo4(text)) == text


@pytest.mark.parametrize(("game", "size", "tries"), [("plo4", 4, 12), ("plo5", 5, 2)])
def test_printing_then_reading_is_the_identity(game, size, tries):
    rng = random.Random(game)
    terms = ["AA", "KQJ", "9876-", "AxKxQ", "T9[7-]$ds", "AhKh2", "RRRR", "55:wxyz"]
    for _ in range(tries):
        singles = [format_cards(rng.sample(range(40, 52), size)) for _ in range(20)]
        items = rng.sample(terms, 3) + singles
        text = ", ".join(f"({item}):{rng.choice([0, 1, rng.random()])}" for item in items)
        hands = range_of(read_text(text, game_named(game), "vs3"))  # Some items hide others.
        assert Range(str(hands), game=game) == hands


CARD_PAIRS = [format_cards(pair).replace(" ", "") for pair in permutations(range(52), 2)]
RANK_ROWS = ["".join(ranks) for ranks in permutations("AKQJT9876", 4)]


@pytest.mark.parametrize(
    "text",
    [
        ", ".join(CARD_PAIRS[:2001]),
        "\n".join(f"[50]{pair}[/50]" for pair in CARD_PAIRS[:2001]),
        ",".join(f"A@{number / 100}" for number in range(2001)),
        ",".join(f"{row}-" for row in RANK_ROWS[:2001]),
        ",".join(f"{row}[2,3]" for row in RANK_ROWS[:2001]),
        ",".join(f"!{row}:*" for row in RANK_ROWS[:2001]),
        ",".join(f"AKQJ:{pair}" for pair in CARD_PAIRS[: 2001 + 32]),
        ":".join(["AA"] * 2001),
        ":".join(["(AA)"] * 2001),
        "AKQJ" + ":(A)" * 2001,
    ],
    ids=lambda text: text[:12],
)
def test_too_many_broad_terms_are_refused_before_any_item_is_read(text, monkeypatch):
    monkeypatch.delattr("pokeq.ranges.omaha.grammar._Parser")
    with pytest.raises(LimitError, match="over 2,000 broad patterns"):
        Range(text, game="plo5")


def test_the_limit_counts_broad_terms_alone(monkeypatch):
    monkeypatch.setattr("pokeq.ranges.omaha.grammar.MOST_BROAD_TERMS", {4: 3, 5: 3})
    narrow = "AA, KQJ:0.5, QQxx@50, JT98ds, AK**, (AK)(QJ), [5]Ah Kh 2c 2d[/5], 9876$ds!A, none"
    assert len(Range(f"A,A,K,[2,3,4]999,{narrow}", game="plo4")) > 0
    with pytest.raises(LimitError, match=r"'RRRRO'.*broad patterns"):
        Range("A,KQ,JT987-,RRRRO", game="plo5")


def test_a_long_list_may_narrow_every_row_with_the_same_terms():
    text = ",".join(f"{row}$ds:0.5,{row}:wxyz" for row in RANK_ROWS)
    # Four of nine ranks, rainbow in 24 ways and double-suited in 36.
    assert Range(text, game="plo4").total_weight == 126 * (24 + 36 / 2)


def test_a_long_text_that_is_no_range_is_not_blamed_on_the_limit():
    with pytest.raises(RangeError, match="no rank or suit"):
        Range(",".join(f"item{number}" for number in range(3000)), game="plo4")


@pytest.mark.parametrize("mark", [",", "\t", "; "])
@pytest.mark.parametrize(("game", "rest"), [("holdem", ""), ("plo4", "2c3d")])
def test_rows_of_percentages_need_a_header(game, rest, mark):
    rows = f"AhKh{rest}{mark}100%\r\nAsKs{rest}{mark}12.5%\r\n"
    with pytest.raises(RangeError, match="add the header"):
        Range(rows, game=game)
    assert Range(f"hand{mark}weight\r\n{rows}", game=game).total_weight == 1.125
