"""Files as people keep them are read, and what can't be counted is listed with its cause."""

import random
import re
import zipfile
from pathlib import Path

import pytest
from mangling import check_mangled, mangled
from random_hands import random_hand

import pokeq
from pokeq import luck
from pokeq.luck_report.histories.files import files_on_disk
from pokeq.luck_report.histories.reading import read_hands

SAMPLES = Path(__file__).parent / "cases" / "histories"
ODD = SAMPLES.with_name("odd-histories")
STARS, GG = ((SAMPLES / name).read_text("utf-8") for name in ("pokerstars.txt", "ggpoker.txt"))
ALL_IN, WALK = STARS.split("\n\n\n\n")
OTHER_ROOM = "Game 5 at Elsewhere\nSeat 1: Ann ($2)\nSeat 2: Bo ($2)\nAnn wins $1\n"


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "hands.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return luck(path, **options)

    return read


def figures(report):
    """All of a report but the places that its hands lie in."""
    data = report.to_dict()
    for swing in data["swings"]:
        del swing["file"], swing["line"]
    return data


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


SAVINGS = {
    "Windows": lambda text: text.replace("\n", "\r\n"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "line ends converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "byte-order marks": lambda text: re.sub("(?m)^Poker", "\ufeffPoker", text),
    "indented": lambda text: re.sub("(?m)^", " \t", text),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "curly apostrophes": lambda text: text.replace("'", "’"),
    "no blank lines": lambda text: re.sub("\n+", "\n", text),
    "joined with no line end": lambda text: re.sub("\n+Poker", "Poker", text),
    "an archive": lambda text: "Your hands\n" + re.sub("(?m)^Poker", "**** # 1 ****\nPoker", text),
    "far down the file": lambda text: "\n" * 65_000 + text,
    "no uncalled bets": lambda text: re.sub("Uncalled.*\n", "", text),
    "twice": lambda text: text + text,
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_files_read_the_same_however_they_were_saved(saving, read):
    assert figures(read(SAVINGS[saving](STARS + GG))) == figures(luck(SAMPLES))


def test_an_uncalled_bet_may_be_left_in_the_pot(read):
    text = re.sub("Uncalled.*\n", "", ALL_IN).replace("€79.20", "€138.70").replace("€82", "€141.50")
    for player in ("Hero", "Zoë: raises"):
        found, usual = (read(each, player=player).totals["EUR"] for each in (text, ALL_IN))
        assert found == pytest.approx(usual)


@pytest.mark.parametrize(
    ("title", "game", "currency", "big_blind"),
    [
        ("Hold'em No Limit ($1/$2 CAD)", "holdem", "CAD", 2),
        ("Hold'em No Limit (£1/£2)", "holdem", "GBP", 2),
        ("Hold'em No Limit (₩1,000/₩2,000)", "holdem", "₩", 2000),
        ("Hold'em No Limit (Rs. 1/Rs. 2 INR)", "holdem", "INR", 2),
        ("Hold'em No Limit ($1/$2 - $40 Cap -  USD)", "holdem", "USD", 2),
        ("Hold'em Limit ($1/$2 USD)", "holdem", "USD", 1),
        ("{Tournament #1 (3/4) Omaha}  Hold'em No Limit (1/2)", "holdem", "play", 2),
        ("Mixed NLH/PLO (Hold'em No Limit, $1/$2 USD)", "holdem", "USD", 2),
        ("6+ Hold'em No Limit (Button Blind $2 - Ante $2 USD)", "shortdeck-classic", "USD", 2),
        ("ShortDeck No Limit ($2)", "shortdeck-classic", "USD", 2),
        ("Courchevel Hi/Lo Pot Limit ($1/$2 USD)", "plo5-hilo", "USD", 2),
        ("PLO-5 ($1/$2($0.5))", "plo5", "USD", 2),
        ("Tournament #1, 8-Game (Hold'em Limit) - Level V (4/8)", "holdem", "tournament", 4),
        ("Tournament #1, Razz Limit Omaha (NL postflop) - Level2(4/8)", "plo4", "tournament", 8),
    ],
)
def test_the_first_line_names_the_game_and_the_stakes(title, game, currency, big_blind, read):
    text = WALK.replace("Hold'em Limit (€0.10/€0.20 EUR)", title).replace(" [7c 2d]", "")
    text = text.replace("Hero (€4 in", "Hero (€0.10 in")  # so that the blind posted says nothing
    table = read(text, player="Hero").to_table()
    assert table["game"] + table["currency"] + table["big_blind"] == [game, currency, big_blind]


def test_the_big_blind_is_the_one_posted_where_the_level_has_just_changed(read):
    assert read(GG.replace("(500/1,000", "(600/1,200")).to_table()["big_blind"] == [1000]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("calls €2.50", "calls €2.51", "the bets add up to 82.01, but the pot is 82"),
        ("Rake €2.80", "Rake €2.79", "the payouts and fees add up to 81.99, but the pot is 82"),
        ("(€59.50)", "(€159.50)", "uncalled bet of 159.5 is more than was bet"),
        ("calls €2.50", "calls €2,50", "can't read the amount '€2,50'"),
        ("Hero: checks", "Hero: tips €1", "can't read the line 'Hero: tips €1'"),
        ("Hold'em No", "Fusion Pot", "lacks the game 'Fusion'"),
        ("Hold'em No", "Swap Hold'em No", 'lacks the game "Swap Hold\'em"'),
        ("Hold'em No", "Omaha Pot", "cards dealt are not the 4 of plo4"),
        ("Hold'em No", "6+ Hold'em No", "'2c' is not in the short deck"),
        ("[Kd Qd]", "[Kd Ad]", "'Ad'"),
        ("[Kd Qd]", "[Kd Qx]", "'Qx' .*is not a card"),
        ("2024/05/04", "2024/14/05", "no such time"),
        ("2024/05/04", "4.5.2024", "has no time"),
        ("*** FLOP *** [Kh 8h 2c]\n", "", "a street is missing"),
        ("*** RIVER *** [Kh 8h 2c 3d] [Ks]\n", "", "no river"),
        ("Hero: bets", "*** SECOND TURN *** [Kh 8h 2c] [4d]\nHero: bets", "two boards"),
        ("Zoë: raises collected", "Late Lou collected", "not in the hand is paid"),
        ("Seat 6: Late Lou", "Seat 6: Hero", "repeats a seat or a name"),
        ("[Ah Ad]\n", "[Ah Ad]\nDealt to Zoë: raises [Kd Qd]\n", "name the player"),
        ("*** SUMMARY ***", "Hand cancelled\n*** SUMMARY ***", "cancelled"),
        ("*** SUMMARY ***", "", "breaks off"),
        ("Total pot", "Pot", "no total pot"),
    ],
)
def test_a_hand_that_can_t_be_trusted_is_listed_and_stops_nothing(old, new, reason, read, tmp_path):
    report = read(f"{WALK}\n{ALL_IN.replace(old, new)}\n{GG}")
    (skipped,) = report.skipped
    assert skipped[:2] == (str(tmp_path / "hands.txt"), WALK.count("\n") + 2)
    assert re.search(reason, skipped.reason)
    assert report.to_table()["won"] == [0.05, 7000]


def test_a_call_that_is_too_large_is_not_taken_for_an_uncalled_bet(read):
    (skipped,) = read(GG.replace("calls 5,000", "calls 5,001")).skipped
    assert "add up to 20,001, but the pot is 20,000" in skipped.reason


def test_another_room_s_hands_are_listed_wherever_they_lie(read):
    report = read(OTHER_ROOM + GG + OTHER_ROOM + WALK)
    assert [each.line for each in report.skipped] == [1, 5 + GG.count("\n")]
    assert all("no hand of PokerStars or GGPoker" in each.reason for each in report.skipped)
    assert report.to_table()["won"] == [0.05, 7000]
    assert len(read(WALK.replace("PokerStars", "Other Poker")).skipped) == 1


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
@pytest.mark.parametrize("plain_hands", [0, 200])
def test_a_file_that_is_not_utf_8_gets_one_message_and_none_of_it_counts(
    encoding, plain_hands, read
):
    report = read((GG * plain_hands + STARS * 100).encode(encoding))
    assert [each[1:] for each in report.skipped] == [
        (1, "the file is not UTF-8 text: save it as UTF-8")
    ]
    assert report.totals == {}


def test_a_history_of_any_name_that_is_not_utf_8_is_listed_and_a_picture_is_not(tmp_path):
    (tmp_path / "b.hh").write_bytes((GG + "Zoë").encode("latin-1"))
    (tmp_path / "table.png").write_bytes(b"\x89PNG\xff")
    assert [Path(each.file).name for each in luck(tmp_path).skipped] == ["b.hh"]


def test_a_file_with_no_hands_is_told_what_a_history_must_be(read):
    for content in (GG.encode("utf-16-le") * 100, "Mano n. 1 di PokerStars\n"):
        (skipped,) = read(content).skipped
        assert "in English, and saved as UTF-8" in skipped.reason


def test_converted_hands_are_read():
    report = luck(ODD / "converted.txt")
    assert (report.to_table()["won"], report.skipped) == ([0.25, 0.25], ())


def test_a_tax_is_a_fee_only_where_it_comes_out_of_the_pot(read):
    assert luck(ODD / "tax-outside-the-pot.txt").to_table()["won"] == [17]
    for fees in ("Rake €2.80 | Tax €0.30", "Rake €2.50 | Tax €0.30"):
        table = read(ALL_IN.replace("Rake €2.80", fees)).to_table()
        assert table["expected"] == [pytest.approx(39 / 44 * 79.2 - 40.5)]
    assert len(read(ALL_IN.replace("Rake €2.80", "Rake €2.60 | Tax €0.30")).skipped) == 1


def test_a_ggpoker_cash_hand_that_hides_its_rake_is_skipped(read):
    """Whoever won it: to keep only the losses would be as wrong."""
    for player in ("Hero", "aa"):
        report = luck(ODD / "no-rake-stated.txt", player=player)
        assert report.totals == {} and "states no rake" in report.skipped[0].reason
    tournament = GG.replace(" | Rake 0 | Jackpot 0 | Bingo 0", "")
    assert tournament != GG and read(tournament).to_table()["won"] == [7000]


@pytest.mark.parametrize(
    "summary",
    [
        "PokerStars Tournament #7, No Limit Hold'em\nBuy-In: $5/$1 USD\n  1: Hero (Peru), $10\n",
        "\ufeffYour last tournament\n\nPokerStars Tournament #7, 8-Game\n2 players\n",
        "Tournament #7, Daily $6, Hold'em No Limit\nBuy-in: $5+$1\n1st : Hero, $10\n",
    ],
)
def test_tournament_summaries_are_passed_over(summary, read):
    assert (read(summary).totals, read(summary).skipped) == ({}, ())
    report = read(summary + GG + summary)
    assert (report.to_table()["won"], report.skipped) == ([7000], ())


def test_wildcards_are_expanded_and_brackets_are_not(tmp_path):
    folder = tmp_path / "Day [1]"
    (folder / "deep").mkdir(parents=True)
    for name, text in (("a.txt", GG), ("bb.txt", WALK), ("deep/c.txt", ALL_IN), ("d.log", "x")):
        (folder / name).write_text(text, "utf-8")
    for pattern, won in (
        ("*.txt", [0.05, 7000]),
        ("?.txt", [7000]),
        ("**/*.txt", [0.05, -40.5, 7000]),
    ):
        report = luck(folder / pattern)
        assert (report.to_table()["won"], report.skipped) == (won, ())
    with pytest.raises(FileNotFoundError, match="No file matches"):
        luck(folder / "*.zip")


def test_folders_and_zips_are_searched_through(tmp_path):
    (tmp_path / "2024" / "May").mkdir(parents=True)
    (tmp_path / "2024" / "May" / "no suffix").write_text(GG, "utf-8")
    zipped(tmp_path / "old.ZIP", {"a/": "", "a/b.txt": STARS, "__MACOSX/a/._b.txt": "\0"})
    for name, content in ((".hidden.txt", b"x"), ("graph.png", b"\x89\0"), ("empty.txt", b"")):
        (tmp_path / name).write_bytes(content)
    assert figures(luck(tmp_path)) == figures(luck(map(str, SAMPLES.iterdir())))
    (tmp_path / "other.xml").write_text("<session/>")
    listed = [Path(each.file).name for each in luck([tmp_path / "graph.png", tmp_path]).skipped]
    assert listed == ["graph.png", "other.xml"]


def test_progress_rises_to_the_end(tmp_path):
    (tmp_path / "a.txt").write_bytes(GG.encode() * 100)
    zipped(tmp_path / "b.zip", {"c.txt": "".join(f"{n**3}\n" for n in range(30_000))})
    shares = []
    assert len(list(read_hands(files_on_disk(tmp_path), shares.append))) == 101
    assert shares == sorted(shares) and shares[0] < 0.5 and 0.99 < shares[-1] <= 1


def test_a_bad_zip_is_listed_and_stops_nothing(tmp_path):
    zipped(tmp_path / "1.zip", {"huge.txt": bytes(70 << 20), "in.zip": "", "fine.txt": GG})
    zipped(tmp_path / "2.zip", {"a.txt": STARS}, zipfile.ZIP_BZIP2)
    whole = zipped(tmp_path / "3.zip", {"a.txt": STARS}).read_bytes()
    (tmp_path / "3.zip").write_bytes(whole[:200])
    (tmp_path / "4.zip").write_bytes(whole[:100] + bytes(50) + whole[150:])
    report = luck(tmp_path)
    causes = ["too large", "zip inside a zip", "other than deflate", "damaged", "damaged"]
    for skipped, cause in zip(report.skipped, causes, strict=True):
        assert cause in skipped.reason
    assert report.skipped[0].file.endswith("1.zip/huge.txt")
    assert report.to_table()["won"] == [7000]


@pytest.mark.parametrize(
    ("paths", "options", "error"),
    [
        ([SAMPLES, SAMPLES / "nowhere"], {}, FileNotFoundError),
        ("", {}, pokeq.PokeqError),
        (3, {}, TypeError),
        (b"hands.txt", {}, TypeError),
        (SAMPLES, {"player": 1}, TypeError),
    ],
)
def test_bad_arguments_are_refused(paths, options, error):
    with pytest.raises(error):
        luck(paths, **options)


def test_mangled_hands_are_read_or_listed(tmp_path):
    rng = random.Random(0)
    texts = [ALL_IN, WALK, GG, *(random_hand(seed, "shortdeck-classic").text for seed in range(30))]
    counted = [check_mangled(mangled(rng, rng.choice(texts)), tmp_path) for _ in range(300)]
    assert 30 < sum(counted) < 270
