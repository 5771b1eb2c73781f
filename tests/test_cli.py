"""The command, as people type it."""

import contextlib
import csv
import json
import os
import re
import shlex
import signal
import statistics
import subprocess
import sys

import pytest

import pokeq
from pokeq.cli import main
from pokeq.cli.output import print_csv

SPOT = "AhKh vs QsQd on Qh7h2c"
COMMAND = [sys.executable, "-m", "pokeq"]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run the command in an empty folder, check its status, and give its output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        assert main(words) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def run_json(run):
    return lambda *words: json.loads(run(*words, "--json").out)


def test_the_table_is_plain_when_piped(run):
    assert run(SPOT) == (f"{pokeq.equity(SPOT)}\n", "")
    out = run(SPOT, "--chances", "--next", "--combos", "2", "--pot", "150", "--call", "50").out
    assert out.isascii()
    assert "\x1b" not in out
    for part in ("25.56%", "queens", "every one of 990 boards", "36.26%", "8 outs", "+1.11"):
        assert part in out


@pytest.mark.parametrize(
    "words",
    [
        SPOT.split(),
        ["AhKh", "vs", "-g", "HOLDEM", "QsQd on Qh7h2c"],
        ["A♥ K♥ vs. Q♠ Q♦ | [Qh 7h 2c]"],
        ["https://poker.example/holdem?p=AhKh&p=QsQd&b=Qh7h2c"],
        ["AhKh vs QsQd", "--board", "Qh 7h 2c"],
        ["/holdem?p=AhKh&p=QsQd", "--board", "Qh7h2c", "--dead", ""],
    ],
)
def test_ways_to_write_a_spot(run_json, words):
    assert run_json(*words) == pokeq.equity(SPOT).to_dict()


def test_further_views_have_their_own_keys(run_json):
    data = run_json(SPOT, "--chances", "--next", "--combos", "2", "--pot", "150", "--call", "50")
    assert data == pokeq.equity(SPOT).to_dict() | {
        "hand_chances": pokeq.hand_chances(SPOT).to_dict(),
        "next_cards": pokeq.next_cards(SPOT).to_dict(),
        "combo_equity": pokeq.combo_equity(SPOT, 1).to_dict(),
        "pot_odds": pokeq.equity(SPOT).pot_odds(150, 50).to_dict(),
    }


def test_flops_are_a_view_of_a_spot_with_no_board(run, run_json, tmp_path):
    spot = "shortdeck-triton: AA vs KQs"
    report = pokeq.flop_report(spot)
    shown = str(report).partition("\n")[2]
    assert run_json(spot, "--flops")["flop_report"] == report.to_dict()
    assert run(spot, "--flops", "--html", "page.html").out.endswith(f"{shown}\n")
    assert "Monotone" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert run(spot, "--flops", "--csv").out.startswith("seat,flop,probability,equity,margin,suits")
    assert "leave out the board" in run(SPOT, "--flops", status=2).err


def test_a_lone_player_gets_chances(run, run_json):
    assert "29.14%" in run("KsQs on KdKh2s", "--chances").out
    assert list(run_json("KsQs on KdKh2s", "--chances")) == ["hand_chances"]


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--margin 1%", {"margin": 0.01}),
        ("--margin 0.01 --threads 1", {"margin": 0.01}),
        ("--samples 20,000", {"samples": 20_000}),
        ("--samples 2e4 --time-limit 60", {"samples": 20_000}),
    ],
)
def test_run_options(run_json, flags, options):
    expected = pokeq.equity(SPOT, method="sample", seed=5, **options)
    assert run_json(SPOT, "--sample", "--seed", "5", *flags.split()) == expected.to_dict()


@pytest.mark.parametrize("form", ["{}", "{:,}", "{:_}", "{}.0"])
def test_a_seed_keeps_every_digit(run_json, form):
    seed = 2**64 - 1
    assert run_json(SPOT, "--samples", "1", "--seed", form.format(seed))["seed"] == seed


def test_a_page_can_go_in_the_home_folder(run, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    run(SPOT, "--html=~/page.html")
    assert "25.56%" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
@pytest.mark.parametrize("words", [["AhKh vs @saved on Qh7h2c"], ["--range", "@./saved"]])
def test_a_page_never_overwrites_a_saved_range(run, tmp_path, words, link):
    (tmp_path / "saved").write_text("QQ+")
    if link:
        with contextlib.suppress(OSError):
            link("saved", "page")
        if os.name == "nt" and not os.path.exists("page"):
            pytest.skip("Windows makes symlinks only with a privilege, and Wine never")
    assert "overwrite" in run(*words, "--html", "page" if link else "saved", status=2).err
    assert (tmp_path / "saved").read_text() == "QQ+"


def test_dead_cards_can_stand_beside_a_spot(run_json):
    assert run_json("AhKh vs 15%", "--dead", "3h4h", "--board", "Qh7h2c") == run_json(
        "AhKh vs 15% on Qh7h2c dead 3h4h"
    )


@pytest.mark.parametrize("pot", ["$1500", "$1,500.00", " 1500 €", "£ 1,500", "＄１５００"])
def test_amounts_as_people_write_them(run_json, pot):
    odds = run_json(SPOT, "--pot", pot, "--call", "$.50")["pot_odds"]
    assert (odds["pot"], odds["call"]) == (1500, 0.5)


def test_pot_odds_say_that_they_count_chips(run, tmp_path):
    out, _ = run(SPOT, "--pot", "101", "--call", "100", "--html", "page.html")
    for shown in (out, (tmp_path / "page.html").read_text("utf-8")):
        assert "Fold" in shown and "chips, not tournament prizes" in shown


def test_a_page_has_one_table_of_made_hands_and_it_knows_my_cards(run, tmp_path):
    run("AhAs vs 20% on 7h6h2c", "--html", "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert page.count(">Made hand<") == page.count(">Flush draw<") == 1
    assert "Nut flush draw" not in page


@pytest.mark.parametrize("words", [["help"], ["--help"], ["HELP", "me"]])
def test_help_names_every_command(capsys, words):
    with pytest.raises(SystemExit, match="0"):
        main(words)
    assert re.search("(?s)pokeq SPOT.*pokeq web.*pokeq luck", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("flags", "ask"),
    [
        ([], pokeq.equity),
        (["--chances"], pokeq.hand_chances),
        (["--next"], pokeq.next_cards),
        (["--combos", "2"], lambda spot: pokeq.combo_equity(spot, 1)),
        (["--pot", "9", "--call", "8"], lambda spot: pokeq.equity(spot).pot_odds(9, 8)),
    ],
)
def test_csv_is_the_table_of_the_view_asked_for(run, flags, ask):
    spot = "AhKh vs QQ+ on Qh7h2c3d"
    names, *rows = csv.reader(run(spot, "--csv", *flags).out.splitlines())
    printed = dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
    assert printed == {name: list(map(str, cells)) for name, cells in ask(spot).to_table().items()}


def test_a_range_as_csv(run):
    assert (
        run("--range", "AsKs:0.5, AhAd", "--dead", "Ad", "--csv").out == "hand,weight\nAsKs,0.5\n"
    )
    assert "\noverpair,1.0\n" in run("--range", "AA", "--board", "Ks7h2h", "--csv").out


def test_text_in_a_cell_is_never_a_formula(capsys):
    texts = ["=1+1", "+A1", "-A1", "@SUM(A1)", "  =A1", "\t=A1", "\r=A1", 'a,"=A1', "\x1b[2J"]
    print_csv({"name": texts, "won": [-1.5, float("nan"), *range(7)]})
    _, *rows = csv.reader(capsys.readouterr().out.splitlines())
    assert [row[1] for row in rows[:2]] == ["-1.5", ""]
    assert len(rows) == len(texts)
    assert all(name.isprintable() and name.strip()[0] not in "=+-@" for name, _ in rows)


@pytest.mark.skipif(os.name != "posix", reason="needs a shell that closes streams")
@pytest.mark.parametrize(
    ("rest", "status", "out", "err"),
    [
        (f"{SPOT} <&- 2>&-", 0, "25.56%", ""),
        ("banana 2>&-", 2, "", ""),
        (f"{SPOT} >&-", 2, "", "standard output is closed"),
        ("--batch - <&-", 2, "", "standard input is closed"),
    ],
)
def test_closed_streams(rest, status, out, err):
    command = f"{shlex.join(COMMAND)} {rest}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert done.returncode == status
    for wanted, written in ((out, done.stdout), (err, done.stderr)):
        assert wanted in written if wanted else not written
        assert "Traceback" not in written


def test_a_hand_margin_bounds_the_median_hand(run_json):
    words = "QQ+, AK vs 15% on Qh7h2c", "--sample", "--combos", "1", "--margin", "5%"
    loose, tight = (
        statistics.median(run_json(*words, *flags)["combo_equity"]["margin"])
        for flags in ([], ["--hand-margin", "0.5%"])
    )
    assert tight <= 0.005 < loose


def test_a_page_leaves_out_a_seat_with_too_many_hands_to_list(run, tmp_path):
    spot = "plo6-hilo: As2s3dKhKc? vs random on Qs6s4h"
    run(spot, "--samples", "1000", "--html", "study.html")
    page = (tmp_path / "study.html").read_text("utf-8")
    assert page.count("Equity by hand</h") == 1
    for part in ("Scoop", "A low", "Low draw"):
        assert part in page


def test_an_omaha_range_on_a_board(run, run_json):
    words = "-g", "plo4", "--range", "QT9$ds", "--board", "Jd8h3c"
    assert run_json(*words)["breakdown"]["wrap"] == 1
    assert re.search("Wrap +369 +100.00%", run(*words).out)


def test_a_free_call_has_no_sign(run):
    assert "calls 0 to win 10" in run(SPOT, "--pot", "10", "--call", "-0").out


def test_the_printed_seed_replays_every_view(run):
    words = SPOT, "--samples", "2000", "--chances", "--next"
    first = run(*words).out
    assert run(*words, "--seed", re.search(r"seed\s(\d+)", first)[1]).out == first


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("btn.txt", ["AhKh vs @btn.txt on Qh7h2c"]),
        ("my range.txt", ["AhKh vs @my range.txt on Qh7h2c"]),
        ("BTN vs BB – on.txt", ['AhKh vs @"BTN vs BB – on.txt" on Qh7h2c']),
        ("BTN vs BB.txt", ["AhKh vs @“BTN vs BB.txt” on Qh7h2c"]),
        ("BTN vs BB.txt", ["AhKh", "vs", "@BTN vs BB.txt", "on", "Qh7h2c"]),
    ],
)
def test_a_saved_range_is_a_player(run_json, tmp_path, name, words):
    (tmp_path / name).write_bytes(b"\xef\xbb\xbfqq+,\r\n\r\nAKs@50\r\n")
    assert run_json(*words) == run_json("AhKh vs QQ+, AKs:0.5 on Qh7h2c")


@pytest.mark.parametrize("word", ["@my range", '@"my range"', " @‘my range’ "])
def test_a_saved_range_is_named_alike_by_itself(run_json, tmp_path, word):
    (tmp_path / "my range").write_text("QQ+")
    assert run_json("--range", word)["range"] == "QQ+"


def test_a_saved_range_is_read_in_the_spot_s_game(run, run_json, tmp_path):
    (tmp_path / "aces").write_text("AAKK")
    spot = "@aces vs JdTd9c8c on Kd7h6h"
    expected = pokeq.equity(spot.replace("@aces", "AAKK"), game="plo4").equity
    for words in ([f"plo4: {spot}"], [spot, "-g", "plo"]):
        assert tuple(run_json(*words)["equity"]) == expected
    assert "plo5" in run(f"plo4: {spot}", "-g", "plo5", status=2).err


def test_an_at_sign_within_a_range_is_a_weight(run_json):
    assert run_json("AhKh vs QQ@50, JJ on Qh7h2c") == run_json("AhKh vs QQ:0.5, JJ on Qh7h2c")


def test_a_range_by_itself(run, run_json, tmp_path):
    (tmp_path / "saved").write_text("AA,KK,QQ,AKs")
    out = run("--range", "@saved", "--board", "Ks7h2h").out
    assert re.search(r"(?s)22 combos.*18 live.*QQ\+, AKs.*Overpair +6 +33.33%", out)
    data = run_json("--range", "AA,KK,QQ,AKs", "--board", "Ks7h2h")
    assert (data["range"], data["count"]) == ("QQ+, AKs", 22)
    assert data["breakdown"] == pokeq.Range("QQ+, AKs").breakdown("Ks7h2h")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "give a spot"),
        (["AhKh"], "vs random"),
        (["AhKh on Qh7h2c", "--chances", "--next"], "vs random"),
        (["AhKh vs AhQd"], "used twice"),
        (["AhKh vs 5s5d", "-g", "shortdeck-triton"], "short deck"),
        (["AhKh vs 6s6d", "-g", "shortdeck"], "shortdeck-classic if a straight"),
        (["AhKh vs T9s+"], "T9s-AKs"),
        ([SPOT, "--pot", "100", "--call", "100"], "the pot is 200"),
        (["AhKh vs QsQd on Qh7h2c3c4c5c"], "6 cards"),
        (["AhKh vs QQ+, banana"], "banana"),
        (["AhKh vs \x1b[2Jx"], r"\x1b"),
        (["AA vs AA vs AA"], "deal"),
        (["AhKh vs @missing.txt"], "player 2: can't read 'missing.txt'"),
        (["AhKh vs @."], "can't read '.'"),
        (["AhKh vs button.txt"], "@FILE"),
        (["AA", "KK"], "'AA vs KK'"),
        (["AhKh versus QQ"], "parted by vs"),
        (["AhKh vs QQ flop Ks7h2d"], "whole board after on"),
        (["'AhKh", "vs", "QQ'"], "quotation marks"),
        (["plo AAxx vs random"], "colon"),
        (["--range", "AA vs KK"], "only a spot"),
        ([SPOT, "--html", "-"], "a file's name"),
        (["AhKh vs @"], "names no file"),
        (["AhKh vs QsQd", "--next"], "need a flop"),
        ([SPOT, "-g", "stud"], "unknown game"),
        ([SPOT, "--order", "vs2"], "unknown order"),
        ([SPOT, "--combos", "0"], "no player 0"),
        ([SPOT, "--combos", "3"], "no player 3"),
        ([SPOT, "--combos", "QsQd"], "a player's number"),
        ([SPOT, "--pot", "100"], "go together"),
        ([SPOT, "--pot", "-5", "--call", "1"], "negative"),
        ([SPOT, "--pot", "1,5", "--call", "1"], "no comma"),
        ([SPOT, "--samples", "1.5"], "whole number"),
        ([SPOT, "--samples", "1,5"], "whole number"),
        ([SPOT, "--samples", "1e999999999"], "whole number"),
        ([SPOT, "--samples", "1e-999999999"], "whole number"),
        ([SPOT, "--samples", "inf"], "whole number"),
        ([SPOT, "--samples", "10", "--margin", "1%"], "margin"),
        ([SPOT, "--margin", "0"], "margin"),
        ([SPOT, "--exact", "--sample"], "not allowed"),
        ([SPOT, "--board", "3d4d5d"], "both in the spot and by --board"),
        ([f"{SPOT} dead 3d", "--dead", "4d"], "both in the spot and by --dead"),
        ([SPOT, "--dead", "Ah"], "used twice"),
        (["--range", "QQ+", "--board", "Ks7h2h", "--dead", "Ks"], "used twice"),
        ([SPOT, "--pot", "$", "--call", "1"], "not an amount"),
        ([SPOT, "--pot", "$1$0", "--call", "1"], "not an amount"),
        ([SPOT, "--csv", "--json"], "not allowed"),
        ([SPOT, "--csv", "--next", "--chances"], "one table"),
        ([SPOT, "--html", "no/such/folder.html"], "can't write"),
        ([SPOT, "--cha\x1bnces"], r"--cha\x1bnces"),
        (["--range", "QQ+,", "AKs"], "in quotes"),
        ([SPOT, "--hand-margin", "2%"], "add --combos"),
        ([SPOT, "--combos", "1", "--hand-margin", "2%", "--samples", "9"], "give one of them"),
        (["--range", "QQ+", "--seed", "0"], "--seed needs a spot"),
        (["--range", "QQ+", "--board", "Ks7h"], "3, 4 or 5"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(run, words, cause):
    out, err = run(*words, status=2)
    assert out == ""
    assert err.startswith("pokeq: error: ")
    assert err[:-1].isprintable()
    assert cause in err


@pytest.mark.parametrize(
    "words",
    [
        [r"AhKh vs @no\such"],
        [r"AhKh vs no\such"],
        ["--range", r"@no\such"],
        ["--batch", r"no\such"],
        [SPOT, "--html", r"no\such/page.html"],
    ],
)
def test_a_message_quotes_a_path_as_it_was_typed(run, words):
    assert r"'no\such" in run(*words, status=2).err


@pytest.mark.parametrize(
    ("content", "flags"), [(b"banana", []), (b"\xff", []), (b"QQ", ["--html", r"my\range"])]
)
def test_so_does_one_about_a_saved_range(run, tmp_path, content, flags):
    (tmp_path / "my").mkdir()
    (tmp_path / r"my\range").write_bytes(content)
    assert r"'my\range'" in run("--range", r"@my\range", *flags, status=2).err


def printed_in(encoding, *words):
    env = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([*COMMAND, *words], env=env, capture_output=True, encoding=encoding)
    return done.stdout + done.stderr


def test_an_ascii_pipe_gets_a_margin_s_sign_that_is_no_question_mark():
    words = SPOT, "--samples", "999", "--seed", "1", "--next"
    western = printed_in("cp1252", *words)
    assert "± is the 95% interval" in western
    assert printed_in("ascii", *words) == western.replace("±", "~")
    assert "means +/-0.1%" in printed_in("ascii", SPOT, "--margin", "2")


@pytest.mark.parametrize("words", [[SPOT], [SPOT, "--csv"], ["--help"], ["--batch", "-"]])
def test_a_reader_that_has_gone_ends_it_quietly(words, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run(
            [*COMMAND, *words], input=SPOT, stdout=pipe, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no device stands for a full disk")
@pytest.mark.parametrize("word", [SPOT, "--help"])
def test_a_full_disk_gets_one_line(word, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, word], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "pokeq: error: No space left on device\n")


def on_terminal(words, interrupt_on=None, **env):
    """The command's exit status and what it wrote to a pseudo-terminal."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm-256color", "NO_COLOR": "", "PYTHONUTF8": "1", **env}
    with subprocess.Popen([*COMMAND, *words], stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)
        written = b""
        # Linux reports the other end's closing as an error.
        with open(ours, "rb", buffering=0) as screen, contextlib.suppress(OSError):
            while chunk := screen.read(4096):
                written += chunk
                if interrupt_on and interrupt_on in written:
                    process.send_signal(signal.SIGINT)
                    interrupt_on = None
    return process.returncode, written.decode()


def test_a_terminal_gets_colour_unless_it_asks_for_none():
    (_, coloured), (_, bare) = (on_terminal([SPOT, "--next"], NO_COLOR=no) for no in ("", "1"))
    assert re.search(r"48;[25];", coloured)
    assert not re.search(r"[34]8;[25];", bare)
    assert "━" in bare


def test_a_long_run_shows_progress_and_stops_quietly_on_ctrl_c():
    words = [
        "AhKh vs random vs random",
        "--samples",
        "1e12",
        "--time-limit",
        "30",
        "--threads",
        "1",
    ]
    status, written = on_terminal(words, interrupt_on=b"0%")
    assert status == 130
    assert "Equity" in written
    assert "Traceback" not in written


def test_a_separator_after_a_file_is_not_part_of_its_name(run_json, tmp_path):
    (tmp_path / "v.txt").write_text("QQ")
    assert run_json("AhKh vs @v.txt, on Ks7h2d") == run_json("AhKh vs QQ on Ks7h2d")


def test_the_version_needs_no_installed_package(monkeypatch, capsys):
    monkeypatch.delattr("importlib.metadata.Distribution.from_name")
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"pokeq {pokeq.__version__}\n"


def test_a_batch_can_be_in_the_home_folder(run, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "spots").write_text(SPOT)
    assert json.loads(run("--batch=~/spots").out)["spot"] == SPOT
