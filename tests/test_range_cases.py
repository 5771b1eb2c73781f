"""Range text from other tools, with the count and weight or the refusal that each must get."""

import random
import re

import pytest
from stored_cases import stored_cases

from pokeq import LimitError, PokeqError, Range, RangeError, Spot

CASES = stored_cases("ranges")
GOOD = [case for case in CASES if "error" not in case]
BAD = [case for case in CASES if "error" in case]


def name(case):
    return f"{case['game']}-{case['text'][:24]!a}"


@pytest.mark.parametrize("case", GOOD, ids=name)
def test_count_weight_and_printing(case):
    hands = Range(case["text"], game=case["game"])
    assert len(hands) == case["combos"]
    assert hands.total_weight == pytest.approx(case["weight"], abs=1e-6)
    assert Range(str(hands), game=case["game"]) == hands


@pytest.mark.parametrize("case", BAD, ids=name)
def test_refusal_quotes_the_text(case):
    piece = re.match("`(.*?)`|([0-9]+) numbers", case["error"])
    with pytest.raises(RangeError, match=re.escape(piece[1] or piece[2])):
        Range(case["text"], game=case["game"])


@pytest.mark.parametrize("case", [case for case in GOOD if case["combos"] < 50_000], ids=name)
def test_a_saved_file_reads_as_the_clean_text(case, tmp_path):
    text = case["text"].replace("\r\n", "\n").lstrip("\ufeff")
    path = tmp_path / "saved.txt"
    for saved in (
        "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
        "\n \n" + text.replace("\n", " \n\n") + "\n\n",
        text.replace(" ", "\xa0").replace("\n", "\r").lower(),
        text.replace(" ", " \t").upper(),
    ):
        path.write_bytes(saved.encode())
        assert Range.read(path, game=case["game"]) == Range(text, game=case["game"])


PIECES = [
    *"AKQT9752xysohdcrRN*+-:@%!$()[]{}/#,;.0 1\n\t?|\"'\\\0♠–é²\ud800",
    *("AA", "AKs", "Ah", "10", "0.5", "[50]", "[/50]", "15%", "$ds", "any", "1e9", "1e-400"),
    *("set_range", " vs ", " on ", " dead ", "/plo?p=", "&b=", "r:", "nan", "9" * 400),
]


def mangled(rng, text):
    at = rng.randrange(len(text) + 1)
    junk = "".join(rng.choices(PIECES, k=rng.randrange(4)))
    return text[:at] + junk + text[at + rng.randrange(3) :]


@pytest.mark.parametrize(
    ("game", "tries"), [("holdem", 4000), ("shortdeck-triton", 1000), ("plo4", 700)]
)
def test_any_text_gives_a_value_or_a_pokeq_error(game, tries):
    rng = random.Random(game)
    seeds = [case["text"] for case in CASES if (case["game"] == "plo4") == (game == "plo4")]
    spots = ["AhKh vs QQ+ on Qh7h6c dead 6d", "/holdem?p=Ah?&p=r:KK&b=Qh7h6c"]
    read = 0
    for _ in range(tries):
        text = mangled(rng, rng.choice([*seeds, *[""] * 10]))
        for reader, given in ((Range, text), (Spot.parse, mangled(rng, rng.choice(spots)))):
            try:
                reader(given, game=game)
                read += 1
            except PokeqError as error:
                assert str(error).isprintable() and len(str(error)) < 400, given
    assert tries / 20 < read < tries * 1.5


@pytest.mark.parametrize("game", ["holdem", "plo4"])
def test_limits(game, tmp_path):
    huge = "AA," * (16 * 2**20 // 3 + 1)
    (tmp_path / "huge").write_text(huge)
    for refused in (
        lambda: Range(huge, game=game),
        lambda: Range("♠" * 6 * 2**20, game=game),
        lambda: Range.read(tmp_path / "huge", game=game),
        lambda: Spot.parse(huge, game=game),
        lambda: Range("(" * 33 + "AA" + ")" * 33, game=game),
    ):
        with pytest.raises(LimitError):
            refused()


def test_nesting_up_to_the_limit_is_read():
    assert Range("(" * 32 + "AA" + ")" * 32, game="plo4") == Range("AA", game="plo4")


def test_a_file_is_named_in_its_errors(tmp_path):
    path = tmp_path / "villain.txt"
    for content, cause in (("AA".encode("utf-16"), "not UTF-8"), (b"AA, AKz", "'AKz'")):
        path.write_bytes(content)
        with pytest.raises(RangeError, match=f"villain.txt.*{cause}"):
            Range.read(path)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("AA\r\nAKs\r\n\r\nAK s x\r\n", ", line 4: "),
        ("hand,weight\nAsAh,1\nKsKh,1\nKsKh,7\nQsQh,1", ", line 4: "),
        ("A5s:0.5\nA5s:0\nA5s : 0.5x", ", line 3: "),
        ("AA, " * 50 + "KKx, QQ", ", item 51: "),
        ("AA\n" + "KK," * 50 + "K", ", line 2, item 51: "),
        ("AA, KKx", ": 'KKx'"),
    ],
)
def test_a_bad_item_of_a_file_is_placed(tmp_path, text, place):
    (tmp_path / "bad.txt").write_bytes(text.encode())
    with pytest.raises(RangeError, match=f"bad.txt'{place}"):
        Range.read(tmp_path / "bad.txt")
