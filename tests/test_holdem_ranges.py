import random
import re
from itertools import combinations

import pytest

from pokeq import Range, RangeError, format_cards

RANKS = "23456789TJQKA"


def class_of(high, low):
    ranks = RANKS[high // 4] + RANKS[low // 4]
    return ranks if high // 4 == low // 4 else ranks + "os"[high % 4 == low % 4]


def hands_of(classes):
    pairs = combinations(range(51, -1, -1), 2)
    return {pair for pair in pairs if class_of(*pair) in classes.split()}


def as_dict(hands):
    return dict(zip(map(tuple, hands.combos.tolist()), hands.weights.tolist(), strict=True))


MEANINGS = {
    "AK": "AKs AKo",
    "ka": "AKs AKo",
    "AAo": "AA",
    "A10s": "ATs",
    "QQ+": "QQ KK AA",
    "44-": "44 33 22",
    "ATs+": "ATs AJs AQs AKs",
    "KTo+": "KTo KJo KQo",
    "AKs+": "AKs",
    "22-44": "22 33 44",
    "A4s-A2s": "A2s A3s A4s",
    "AJ-AQ": "AJs AJo AQs AQo",
    "T8s-75s": "T8s 97s 86s 75s",
    "5xs": "54s 53s 52s",
    "4x": "43s 43o 42s 42o",
    "AxKx": "AKs",
    "AxKy": "AKo",
    "AxAy": "AA",
    "33- AKs": "33 22 AKs",
    "A4s- A3s; QQ +": "A4s A3s QQ KK AA",
    "33-\n55": "33 22 55",
    "ＡＡ，ＫＫ": "AA KK",
    "#BTN vs BB#, AA, #more#": "AA",
    "none": "",
    "\u202aAA\u2009\u2013\u202fKK\u202c": "AA KK",
    ",{ AA, KK };\n": "AA KK",
    "{100:AA,KK},": "AA KK",
    "AA,1,35\nKK,0,5": "AA",
    "hand,weight,ev\nAA,1,0\nKK,0,5": "AA",
}


@pytest.mark.parametrize(("text", "classes"), MEANINGS.items())
def test_a_token_selects_its_classes(text, classes):
    assert as_dict(Range(text)) == dict.fromkeys(hands_of(classes), 1)


def test_the_later_token_wins_in_every_weight_form():
    rng = random.Random(2)
    tokens = {text: hands_of(classes) for text, classes in MEANINGS.items() if text.isalnum()}
    tokens |= {text: hands_of(MEANINGS[text]) for text in ("QQ+", "ATs+", "22-44", "A4s-A2s")}
    forms = ["{t}:{f}", "{t} : {p}%", "{f}({t})", "{p}% ( {t} )", "[{p}]{t}[/{p}.0]"]
    read = 0
    for _ in range(400):
        expected, items, layers = {}, [], []
        for token in rng.choices(list(tokens), k=4):
            percent = rng.choice([0, 2, 7, 33, 50, 100])
            layers.append((tokens[token], percent / 100))
            items.append(rng.choice(forms).format(t=token, p=percent, f=percent / 100))
            expected |= dict.fromkeys(tokens[token], percent / 100)
        text = rng.choice([", ", ";", " ", "\n", ",,"]).join(items)
        if any(hands and weight not in map(expected.get, hands) for hands, weight in layers):
            with pytest.raises(RangeError, match="no effect"):
                Range(text)
        else:
            assert as_dict(Range(text)) == {hand: w for hand, w in expected.items() if w}, text
            read += 1
    assert 50 < read < 350


def test_a_long_text_of_repeats_reads_as_its_end_does():
    rng = random.Random(4)
    tokens = ["QQ+:0.5", "AA:0", "AK:25%", "AKs", "Ah Kh:0.1", "JJ-QQ:0.75"]
    text = ", ".join(["22", *rng.choices(tokens, k=70_000), " ".join(tokens)])
    assert Range(text) == Range(", ".join(["22", *tokens]))
    with pytest.raises(RangeError, match="'KK': its weight has no effect"):
        Range(f"KK, {text}")


def test_a_percentage_is_the_same_float_as_its_fraction():
    assert Range("AA:33.3%") == Range("AA@33.3") == Range("[33,3]AA[/33.3]") == Range("AA:0.333")


@pytest.mark.parametrize(
    ("text", "count"),
    [("22+", 54), ("88-", 18), ("Ax", 128), ("AA, 22:0, 5h4h:0", 6), ("QQ+, AA", 18)],
)
def test_short_deck_text_is_cut_to_the_deck(text, count):
    assert len(Range(text, game="shortdeck-triton")) == count


REFUSALS = {
    "": "empty",
    " ,;\n": "empty",
    "{}": "empty",
    "AA:-0.5": "0 or more",
    "AA:nan": "0 or more",
    "AA:": "0 or more",
    "AA:1e-400": "too small",
    "AA@1e-322": "too small",
    "AA:1.02": "above 1",
    "AA@102": "above 100%",
    ":0.5": "no hand before",
    "AA:0.5@50": "two weights",
    "AA:0.5:0.5": "two weights",
    "0.5(AA:0.5)": "two weights",
    "0.5(AA, 0.5(KK))": "can't nest",
    "[50][25]AA[/25][/50]": "can't nest",
    "0.5(AA": "never closed",
    "AA[/50]": "never opened",
    "0.5(AA[/50]": "does not match",
    "AA (50%)": "brackets only give weights",
    "QQ@12,55": "decimal comma",
    "22,5%": "decimal comma",
    "0,5(AA)": "decimal comma",
    "AA@100, TT+@40": "lowers an earlier @",
    "TT+@20, AA@60, KK@30, AsAh@50": "'AsAh@50': it lowers",
    "22- 55": "one ladder or two tokens",
    "AA,1\nKK,0,5": "'KK,0,5': the last comma may be a decimal comma",
    "AA,0,75\nKK,0,05\nQQ,1,0\n": "'AA,0,75': the last comma",
    "AA:0.5²": "a weight is a number",
    "2²": "not a hand",
    "AA-AK": "one end is a pair",
    "AKs-T7s": "share a top card",
    "2x": "no hand",
    "AK♠": "give each card its suit",
    "AsAhKsKh": "plo4",
    "101%": "0% to 100%",
    "#Range0#AA\n#Range1#KK": "second range",
    "#Range0#AA\n#Pot#55": "second range",
    "set_range_oop AA\nset_range_ip KK": "second range",
    "AA\n1.0;5\nKK\n": "'KK': in a Monker .rng",
    "AA\n1.5;5": "the weight of 'AA'",
    "AhKh,1,5\nQQ+": "does not fit a Monker CSV",
    "{50:AA:0.5}": "two weights",
}


@pytest.mark.parametrize(("text", "cause"), REFUSALS.items())
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RangeError, match=re.escape(cause)):
        Range(text)


def test_every_export_of_one_range_reads_alike():
    rng = random.Random(3)
    vector = [rng.choice([0, 1, round(rng.random(), 3)]) for _ in range(1326)]
    names = [format_cards([hi, lo]).replace(" ", "") for hi in range(52) for lo in range(hi)]
    rows = list(zip(names, vector, strict=True))
    for text in (
        "set_range OOP " + " ".join(map(str, vector)),
        ",".join(f"{name}: {weight}" for name, weight in rows),
        ",".join(f"{name}@{100 * weight:.1f}" for name, weight in rows),
        "{" + ",".join(f"{100 * weight:.1f}:{name}" for name, weight in rows) + "}",
        "".join(f"{name}\n{weight};-12.5\n" for name, weight in rows),
        "".join(f"{name}\n{weight};-12.5\n" for name, weight in rows).replace(".", ","),
        "".join(f"{name}\t{weight:.3f}\n" for name, weight in rows).replace(".", ","),
        "".join(f"{name};{weight:.3f}\n" for name, weight in rows).replace(".", ","),
        "".join(f"{name},{weight},\n" for name, weight in rows),
        "no;weight;note;hand\n"
        + "".join(f"7;{weight};a b;{name}\n" for name, weight in rows).replace(".", ","),
        "Combo\tWeight\tEV\n" + "".join(f'"{name}"\t{weight}\t3\n' for name, weight in rows),
    ):
        assert Range(text).to_vector().tolist() == vector


def test_the_bulk_reader_of_lists_agrees_with_the_grammar():
    def outcome(text):
        try:
            return Range(text)
        except RangeError:
            return None

    rng = random.Random(6)
    hands = ["AA", "AK", "AKs", "KQo", "75", "22", "AhKh", "KhAh", "2c2d", "9s8d"]
    numbers = ["0", "1", "0.5", "33.3", "1.005", "1e-3", "-0", "1e", "", "1_0"]
    read = 0
    for _ in range(1500):
        sign = rng.choice([":", ": ", "@"])
        items = [
            hand + rng.choice(["", sign + rng.choice(numbers)]) for hand in rng.sample(hands, 3)
        ]
        text = rng.choice([",", ", ", "\n"]).join(items)
        result = outcome(text)
        assert result == outcome(text + ";"), text
        read += result is not None
    assert 300 < read < 1200


@pytest.mark.parametrize("text", ["AA,22,33", "AA\n22;33", "22 33 AA", "{22:1, 33, AA}"])
def test_hands_of_digits_are_not_taken_for_an_export(text):
    assert str(Range(text)) == "AA, 33-22"


@pytest.mark.parametrize("game", ["holdem", "shortdeck-triton"])
def test_a_dash_with_no_end_is_refused_whatever_its_ranks(game):
    for low, high in combinations("23456789TJQKA", 2):
        with pytest.raises(RangeError, match="the dash has no end"):
            Range(f"{high}{low}s-", game=game)
