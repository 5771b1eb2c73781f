"""`luck`, against hands worked out on paper and a dealer who knows the truth."""

import csv
import io
import json
import pickle
from datetime import datetime
from html import escape
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from random_hands import GAMES, ODD_NAMES, random_hand

import pokeq
from pokeq import luck
from pokeq.cli import main
from pokeq.luck_report.replays import _run_outs

CASES = Path(__file__).parent / "cases"
SAMPLES = CASES / "histories"
ODD = CASES / "odd-histories"
LEVELS = ODD / "tournament-levels.txt"
STARS = (SAMPLES / "pokerstars.txt").read_text("utf-8")
# Kings win with two kings and three queens among 44 rivers.
ACES = 39 / 44
# The published equity of aces against kings that share no suit with them.
ACES_BEFORE_FLOP = 0.812555


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (tmp_path / "hands.txt").write_text(text, "utf-8")
        return tmp_path / "hands.txt"

    return saved


def words(report):
    return " ".join(str(report).split())


def test_the_table_has_each_hand_in_order_of_time():
    table = luck(SAMPLES).to_table()
    # Queens fill up with one queen, three nines, three eights and three fours, among 42 rivers.
    expected = [0.05, ACES * 79.2 - 40.5, 10 / 42 * 10_000 - 3000]
    np.testing.assert_allclose(table.pop("expected"), expected)
    np.testing.assert_allclose(table.pop("equity"), [np.nan, ACES, 10 / 42])
    times = (2024, 5, 4, 15, 2, 11), (2024, 5, 4, 15, 7, 30), (2024, 5, 5, 10)
    assert table == {
        "hand": ["900000000001", "900000000002", "TM7000001"],
        "time": [datetime(*time) for time in times],
        "game": ["holdem"] * 3,
        "currency": ["EUR", "EUR", "tournament"],
        "big_blind": [0.1, 1, 1000],
        "won": [0.05, -40.5, 7000],
    }


def test_totals_keep_currencies_apart_and_weigh_each_hand_by_its_blind():
    totals, expected = luck(SAMPLES).totals, ACES * 79.2 - 40.5
    assert list(totals) == ["EUR", "tournament"]
    assert totals["EUR"][:2] == (2, -40.45)
    assert totals["EUR"][2:] == pytest.approx((0.05 + expected, -2000, 50 * (0.5 + expected)))
    assert (totals["tournament"].won, totals["tournament"].won_bb100) == (7000, 700)


def test_a_named_player_has_the_hands_that_they_were_dealt_into():
    assert luck(SAMPLES, player="Late Lou").to_table()["won"] == [-0.05]
    assert luck(SAMPLES, player="1b1b1b").to_table()["expected"] == [-9000]
    folder = luck(SAMPLES, player="big (blind) Bo").to_table()
    assert folder["won"] == folder["expected"] == [-1] and np.isnan(folder["equity"]).all()
    nobody = luck(SAMPLES, player="hero")
    assert (nobody.totals, nobody.skipped) == ({}, ())
    assert "3 hands without the player 'hero'" in str(nobody)


@pytest.mark.parametrize("game", GAMES)
def test_random_hands_come_out_as_the_dealer_says(game, saved):
    count = 250 if game == "holdem" else 12
    # Few all-ins before the flop in Omaha, where they take longest to count.
    daring = 0.3 if GAMES[game][0] == 2 else 0.05
    played = [random_hand(seed, game, daring=daring) for seed in range(count)]
    path = saved("".join(hand.text for hand in reversed(played)))
    assert any("Hero" in hand.expected for hand in played)
    for name in ["Hero", *ODD_NAMES[2:5] * (game == "holdem")]:
        report = luck(path, player=None if name == "Hero" else name)
        table, own = report.to_table(), [hand for hand in played if name in hand.won]
        assert report.skipped == ()
        rows = zip(*(table[c] for c in ("hand", "game", "currency", "big_blind")), strict=True)
        assert list(rows) == [hand[1:5] for hand in own]
        assert table["won"] == [hand.won[name] for hand in own]
        expected = [hand.expected.get(name, hand.won[name]) for hand in own]
        assert table["expected"] == pytest.approx(expected, abs=1e-6)
        assert list(~np.isnan(table["equity"])) == [name in hand.expected for hand in own]
        unadjusted = {each["hand"] for each in report.to_dict()["unadjusted"]}
        assert unadjusted == {hand.number for hand in own if name in hand.unadjusted}
        assert unadjusted or game != "holdem"


@pytest.mark.parametrize("summary", ["mucked", "mucked [Ah Ad]", "showed [Ah]"])
@pytest.mark.parametrize("player", ["Hero", "Other"])
def test_cards_that_were_dealt_count_though_they_were_mucked(summary, player, saved):
    text = (ODD / "hero-mucks.txt").read_text("utf-8").replace("mucked", summary)
    equity = ACES_BEFORE_FLOP if player == "Hero" else 1 - ACES_BEFORE_FLOP
    totals = luck(saved(text), player=player).totals["USD"]
    assert totals.expected == pytest.approx(198 * equity - 100, abs=0.001)


def test_an_all_in_with_unknown_cards_is_counted_and_shown(saved):
    text = (ODD / "hero-mucks.txt").read_text("utf-8").replace("Hero [Ah Ad]", "Other [Kc Ks]")
    report = luck(saved(text))
    assert report.to_table()["expected"] == [98]
    assert "1 hand, 1 all-in (1 not adjusted)" in words(report)
    assert "1 all-in where a player's cards were not shown (#900000000101)" in words(report)
    assert "no verdict" in words(report)
    in_summary = luck(saved(text.replace("mucked", "mucked [Ah Ad]"))).to_dict()
    assert in_summary["unadjusted"] == [] and len(in_summary["swings"]) == 1


def test_a_check_on_the_river_ends_the_adjustment(saved):
    text = (SAMPLES / "ggpoker.txt").read_text("utf-8")
    path = saved(text.replace("*** SHOWDOWN", "0a0a0a: checks\n1b1b1b: checks\n*** SHOWDOWN"))
    report = luck(path)
    assert report.to_table()["expected"] == [7000]
    (entry,) = report.to_dict()["unadjusted"]
    assert (entry["file"], entry["line"], entry["won"]) == (str(path), 1, 7000)
    assert "1 all-in where others played on to the river (#TM7000001)" in words(report)


@pytest.mark.parametrize("flop", ["[Kh 7d 2c]", "[Kh] [7d 2c]"])
@pytest.mark.parametrize(("name", "game"), [("", "plo5"), (" Hi/Lo", "plo5-hilo")])
def test_courchevel_is_settled_on_the_card_that_was_face_up(flop, name, game, saved):
    text = (ODD / "hero-mucks.txt").read_text("utf-8")
    for old, new in (
        ("Hold'em No", f"Courchevel{name} Pot"),
        ("[Ah Ad]", "[Ah Ad Qc Jc Td]\n*** PRE-FLOP *** [Kh]"),
        ("[Kc Ks]", "[Kc Ks 8d 6h 5s]"),
        ("FLOP *** [Kh 7d 2c]", f"FLOP *** {flop}"),
    ):
        text = text.replace(old, new)
    equity = pokeq.equity(f"{game}: AhAdQcJcTd vs KcKs8d6h5s on Kh", method="exact").equity[0]
    assert luck(saved(text)).to_table()["expected"] == [pytest.approx(198 * equity - 100)]


def test_tournaments_are_judged_replayed_and_ranked_in_big_blinds():
    """Aces lose twenty pots of 150 big blinds, and kings win one of 20 that has more chips."""
    report, p = luck(LEVELS), ACES_BEFORE_FLOP
    data = report.to_dict()
    replays = data["replays"]["tournament"]
    assert replays["in_big_blinds"] and replays["as_bad"] == 0
    assert replays["difference"] == pytest.approx((20 - 20 * 150) * p, abs=0.01)
    deviation = np.sqrt((20 * 150**2 + 20**2) * p * (1 - p))
    assert replays["deviation"] == pytest.approx(deviation, rel=0.03)
    assert [swing["big_blind"] for swing in data["swings"]] == [20] * 8
    assert report.totals["tournament"].won == 200_000 - 20 * 1500
    for phrase in ("Very unlucky.", "Won +170,000 -1,490.0 ", "-75.0 bb -121.9 bb", "not prizes"):
        assert phrase in words(report)


def test_the_report_says_why_an_amount_and_its_rate_differ_in_sign(saved):
    levels = words(luck(LEVELS))
    assert "for Won, Expected and Difference because the big blind runs from 20 to 20,000" in levels
    # One blind of 1,000 is lost, and 17 of 1 are won.
    walk = (ODD / "converted.txt").read_text("utf-8").split("\n\n")[0]
    for old, new in (("0.25", "500"), ("0.50", "1000"), ("50.00", "9000")):
        walk = walk.replace(f"${old}", f"${new}")
    walk = walk.replace("Dealt to Hero", "Dealt to Other")
    cash = words(luck([saved(walk), ODD / "tax-outside-the-pot.txt"]))
    assert "Won -483.00 +825.00" in cash and "signs differ for Won and Expected because" in cash
    assert "What follows goes by USD." in cash and "What follows goes by big blinds." in levels
    assert "signs differ" not in words(luck(SAMPLES))


def test_a_verdict_that_leaves_out_a_cash_out_says_what_it_judges(saved):
    premium = "Hero: pay premium of all-in insurance (€4)\n*** SHOW DOWN"
    insured = STARS.replace("#9", "#8").replace("*** SHOW DOWN", premium)
    report = words(luck(saved(STARS + insured)))
    assert "Difference -144.40" in report
    assert "leaves out 1 cashed out or insured, and judges a difference of -70.20" in report


def test_a_swing_has_its_date_stakes_and_file(saved):
    path = saved("\n\n" + STARS)
    report = luck(path)
    (swing,) = report.to_dict()["swings"]
    assert (swing["stakes"], swing["file"], swing["line"]) == ("€0.50/€1.00", str(path), 3)
    for shown in (str(report), report._repr_html_()):
        assert "2024-05-04 15:07, €0.50/€1.00, hands.txt:3" in shown


@pytest.mark.parametrize(
    ("outcome", "won"),
    [
        ("pay premium of all-in insurance (€4)", -44.45),
        ("get main compensation of all-in insurance (€30)", -10.45),
    ],
)
def test_insurance_changes_only_what_was_won(outcome, won, saved):
    lines = f"Hero: get an all-in insurance (€4)\nHero: {outcome}\n"
    report = luck(saved(STARS.replace("*** SHOW DOWN", lines + "*** SHOW DOWN")))
    assert report.totals["EUR"].won == won
    assert report.totals["EUR"].expected == luck(SAMPLES).totals["EUR"].expected
    assert "cashed out or insured" in str(report)


def test_a_hand_counts_once_and_a_clash_of_numbers_is_listed(saved):
    assert luck([SAMPLES, saved(STARS + STARS)]) == luck(SAMPLES)
    (clash,) = luck(saved(STARS.replace("900000000001", "900000000002"))).skipped
    assert clash.line == 38 and "same number" in clash.reason
    rivals = saved(STARS + STARS.replace("to Hero [Ah Ad]", "to Zoë: raises [Kd Qd]"))
    assert ["name the player" in each.reason for each in luck(rivals).skipped] == [True]
    assert luck(rivals, player="Hero").skipped == ()


def test_the_replays_give_the_chance_of_such_a_result():
    report = luck(SAMPLES)
    replays = report.to_dict()["replays"]["EUR"]
    assert replays["as_bad"] == pytest.approx(1 - ACES, abs=0.015) and replays["as_good"] == 1
    assert replays["deviation"] == pytest.approx(79.2 * np.sqrt(ACES * (1 - ACES)), rel=0.05)
    assert "A little unlucky. Of 10,000 replays of this all-in, 1" in str(report)


def test_the_replays_tell_a_quarter_from_three_quarters(saved):
    """The low is always shared. Two nines lose the high, and four fives make both a wheel."""
    text = STARS.split("\n\n")[0]
    for old, new in (
        ("Hold'em No", "Omaha Hi/Lo No"),
        ("Ah Ad", "As 2s Kd Kc"),
        ("Kd Qd", "Ah 2h 9d 9c"),
        ("Kh 8h 2c", "3c 4d 8h"),
        ("3d", "Js"),
        ("Ks]", "9s]"),
        ("collected €79.20", "collected €59.40 from pot\nHero collected €19.80"),
    ):
        text = text.replace(old, new)
    shares = np.array([0.25] * 2 + [0.5] * 4 + [0.75] * 34)
    replays = luck(saved(text)).to_dict()["replays"]["EUR"]
    assert replays["as_bad"] == pytest.approx(2 / 40, abs=0.01)
    assert replays["deviation"] == pytest.approx(79.2 * shares.std(), rel=0.05)


def test_the_replays_deal_every_run_out_alike():
    boards = _run_outs([50, 51], [1, 2, 3, 4], np.random.default_rng(0))
    distinct, counts = np.unique(boards, axis=0, return_counts=True)
    assert distinct.tolist() == [[50, 51, *rest] for rest in permutations([1, 2, 3, 4], 3)]
    assert counts == pytest.approx(len(boards) / 24, rel=0.2)


def test_the_replays_of_a_short_stack_leave_out_the_side_pot():
    replays = luck(SAMPLES).to_dict()["replays"]["tournament"]
    assert replays["as_good"] == pytest.approx(10 / 42, abs=0.015) and replays["as_bad"] == 1
    assert replays["deviation"] == pytest.approx(10 * np.sqrt(10 * 32) / 42, rel=0.03)


def test_the_replays_spread_as_real_results_do(saved):
    """Side pots, splits and several runs too: fair deals score about one deviation."""
    scores = []
    for seed in range(400):
        hand = random_hand(seed, "shortdeck-classic", daring=0.8)
        for each in luck(saved(hand.text)).to_dict()["replays"].values():
            # A near-certain result is too skewed for a mean of squares.
            if min(each["as_bad"], each["as_good"]) > 0.03 and each["deviation"] > 1e-6:
                scores.append(each["difference"] / each["deviation"])
    assert len(scores) > 100
    assert 0.8 < np.sqrt(np.mean(np.square(scores))) < 1.15


def test_the_largest_swings_have_spots_that_give_their_equity(saved):
    report = luck(saved("".join(random_hand(seed, plain=True).text for seed in range(150))))
    table, swings = report.to_table(), report.to_dict()["swings"]
    sizes = sorted(np.abs(np.subtract(table["won"], table["expected"])), reverse=True)
    assert [abs(swing["won"] - swing["expected"]) for swing in swings] == sizes[:8]
    for swing in swings:
        assert pokeq.equity(swing["spot"]).equity[0] == pytest.approx(swing["equity"])
        assert swing["spot"] in str(report) and swing["hand"] in report._repr_html_()


def test_the_plot_sums_one_currency():
    pytest.importorskip("matplotlib")
    from matplotlib.figure import Figure

    report = luck(SAMPLES)
    for currency, unit, won, expected in (
        (None, "EUR", [0, 0.05, -40.45], 29.75),
        ("tournament", "Big blinds", [0, 7], 10 / 42 * 10 - 3),
    ):
        ax = report.plot(Figure().subplots(), currency=currency)
        lines = {line.get_label(): line.get_ydata() for line in ax.lines}
        assert lines["Won"] == pytest.approx(won)
        assert lines["Expected"][-1] == pytest.approx(expected) and ax.get_ylabel() == unit
    with pytest.raises(pokeq.PokeqError, match="no hands in 'USD' to plot: choose from EUR"):
        report.plot(currency="USD")


def test_a_report_can_t_be_changed_and_comes_back_from_a_pickle():
    report = luck(SAMPLES)
    report.to_table()["won"].clear()
    report.to_dict()["swings"][0].clear()
    report.totals.clear()
    assert pickle.loads(pickle.dumps(report)) == report == luck(SAMPLES)


def test_stored_reports_and_raked_all_ins_still_open():
    stored = pickle.loads((CASES / "luck-format-1.pickle").read_bytes())
    as_json = json.loads((CASES / "luck-format-1.json").read_text("utf-8"))
    fresh = {
        "luck": luck(SAMPLES),
        "all_in_ev": pokeq.all_in_ev("AsAd vs AhKh vs QsQd", [20, 100, 130], dead_money=20, rake=6),
    }
    for kind, result in stored.items():
        assert set(fresh[kind].to_dict()) >= set(as_json[kind])
        assert {key: result.to_dict()[key] for key in as_json[kind]} == as_json[kind]
        figure = "expected" if kind == "luck" else "ev"
        assert result.to_table()[figure] == pytest.approx(fresh[kind].to_table()[figure])
    assert stored["luck"].skipped[0] == ("notes.txt", 1, as_json["luck"]["skipped"][0]["reason"])
    assert "AhAd vs KdQd on Kh8h2c3d" in str(stored["luck"])
    assert "rake of 6" in str(stored["all_in_ev"])


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        (
            "chips",
            ["A little lucky.", "deviation is 157,766.", "goes by chips", "2024-05-04 15:07"],
        ),
        ("big-blinds", ["Very unlucky.", "10/20, tournament-levels.txt:1", "(1 not adjusted)"]),
    ],
)
def test_a_stored_report_keeps_the_unit_that_it_was_replayed_in(name, phrases):
    report = pickle.loads((CASES / f"luck-{name}-format-2.pickle").read_bytes())
    as_json = json.loads((CASES / f"luck-{name}-format-2.json").read_text("utf-8"))
    assert {key: report.to_dict()[key] for key in as_json} == as_json
    assert pickle.loads(pickle.dumps(report)) == report
    assert [phrase for phrase in phrases if phrase not in words(report)] == []


def test_the_command_prints_tables_json_or_csv(capsys):
    report = luck(SAMPLES)
    assert main(["luck", str(SAMPLES)]) == 0
    assert capsys.readouterr().out == f"{report}\n"
    assert main(["luck", "--json", str(SAMPLES)]) == 0
    assert json.loads(capsys.readouterr().out) == report.to_dict()
    assert main(["luck", str(SAMPLES), "--csv", "--player", "Late Lou"]) == 0
    assert list(csv.reader(io.StringIO(capsys.readouterr().out))) == [
        ["hand", "time", "game", "currency", "big_blind", "won", "expected", "equity"],
        ["900000000001", "2024-05-04 15:02:11", "holdem", "EUR", "0.1", "-0.05", "-0.05", ""],
    ]


def test_a_backslash_that_ate_a_quote_is_named(capsys):
    assert main(["luck", 'Hand History" --json']) == 2
    assert "Leave out the backslash before the quote" in capsys.readouterr().err


def test_the_command_expands_wildcards(capsys):
    assert main(["luck", str(SAMPLES / "*.txt")]) == 0
    assert capsys.readouterr().out == f"{luck(SAMPLES)}\n"


@pytest.mark.parametrize("flags", [[], ["--json"], ["--csv"]])
def test_the_command_says_what_it_skipped_and_ends_with_1(flags, saved, capsys):
    assert main(["luck", str(saved(STARS.replace("€79.20", "€79.21"))), *flags]) == 1
    said = " ".join("".join(capsys.readouterr()).split())
    assert "hands.txt" in said and "add up to 82.01, but the pot is 82" in said


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "required: PATH"),
        (["nowhere"], "can't read 'nowhere': "),
        (["hh\\nowhere"], "can't read 'hh\\nowhere': "),
        (["hh\\*.txt"], "can't read 'hh\\*.txt': No file matches"),
        (["."], "found no hand history"),
        ([str(SAMPLES), "--player", "hero"], "no hand has the player 'hero'"),
        ([str(SAMPLES), "--json", "--csv"], "not allowed with"),
    ],
)
def test_the_command_refuses_bad_input(words, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["luck", *words]) == 2
    assert message in capsys.readouterr().err


def test_the_page_overwrites_an_older_page_but_no_history(saved, tmp_path):
    history = saved(STARS)
    for page, status in (("luck.html", 0), ("luck.html", 0), (history.name, 2)):
        assert main(["luck", str(tmp_path), "--html", str(tmp_path / page)]) == status
    assert history.read_text("utf-8") == STARS


def test_names_stay_text(saved, tmp_path, capsys):
    name, page = "<img src=x>[red]\x1b[2J", tmp_path / "luck.html"
    text = STARS.replace("Hero", name).replace("€0.10/€0.20 EUR", "=0.10/=0.20")
    path = saved(f"{text}\n{STARS.replace('Limit', '<script>')}")
    assert main(["luck", str(path), "--html", str(page)]) == 1
    shown = page.read_text("utf-8")
    assert escape("<img src=x>[red]\\x1b[2J") in shown and "<polyline" in shown
    assert "<img" not in shown and "<script" not in shown
    assert "\x1b" not in capsys.readouterr().out
    main(["luck", str(path), "--csv"])
    assert ",'=," in capsys.readouterr().out
