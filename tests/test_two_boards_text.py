"""Two boards as people write, store and see them, and the questions that refuse them."""

import csv
import io
import json
import pickle
import random
from pathlib import Path

import pytest
from random_spots import GAMES
from two_board_spots import two_board_case

import pokeq
from pokeq import PokeqError, Spot, SpotError, equity
from pokeq.cli import main

CASES = Path(__file__).parent / "cases"
HANDS = ["AhKh", "QsQd"]
BOMB_POT = "plo4: AsAhKsQh vs JdTd9c8c on Kd7h2h / Tc9d5c"


@pytest.mark.parametrize(
    ("text", "board", "second"),
    [
        ("on Kd7h2h / Tc9d5c", "Kd7h2h", "Tc9d5c"),
        ("on Kd7h2h/Tc9d5c3s", "Kd7h2h", "Tc9d5c3s"),
        ("on [K♦ 7♥ 2♥] // [10♣ 9♦ 5♣]", "Kd7h2h", "Tc9d5c"),
        ("on Kd 7h 2h and Tc 9d 5c", "Kd7h2h", "Tc9d5c"),
        ("| Kd7h2h & Tc9d5c", "Kd7h2h", "Tc9d5c"),
        ("boards: Kd7h2h / Tc9d5c", "Kd7h2h", "Tc9d5c"),
        ("double board Kd7h2h / Tc9d5c", "Kd7h2h", "Tc9d5c"),
        ("on Kd7h2h / Tc9d5c, double-board", "Kd7h2h", "Tc9d5c"),
        ("on Kd7h2h, second board Tc9d5c", "Kd7h2h", "Tc9d5c"),
        ("on Kd7h2h / ???", "Kd7h2h", ""),
        ("on ??? / Tc??", "", "Tc"),
        ("on Qh7h2c3d / Qh7h2c8s", "Qh7h2c3d", "Qh7h2c8s"),
        ("on Qh7h2c3d / 2c7hQh", "Qh7h2c3d", "Qh7h2c"),
        ("on Qh7h2c twice", "Qh7h2c", "Qh7h2c"),
        ("on Qh7h2c, Run It Twice", "Qh7h2c", "Qh7h2c"),
        ("on Qh7h2c (ran twice)", "Qh7h2c", "Qh7h2c"),
        ("twice on Qh7h2c", "Qh7h2c", "Qh7h2c"),
        ("on Qh7h2c, run it 2 times.", "Qh7h2c", "Qh7h2c"),
        ("on Qh7h2c x2", "Qh7h2c", "Qh7h2c"),
        ("on Qh7h2c RIT", "Qh7h2c", "Qh7h2c"),
        (", twice", "", ""),
        ("on queen of hearts, seven of hearts and the two of clubs", "Qh7h2c", None),
    ],
)
def test_spellings(text, board, second):
    assert Spot.parse(f"AhKh vs QsQd {text}") == Spot(HANDS, board=board, second_board=second)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("on Qh7h2c3d / 4d5d", "one board's streets, or two boards"),
        ("on Qh7h / 2c3d4d5d", "one board's streets, or two boards"),
        ("on Qh7h2c / 3d", "one board's streets, or two boards"),
        ("on Qh7h2c 3d4d/8s9s", "one board's streets, or two boards"),
        ("on Qh7h2c3d8s / 4d9s", "as in 'Qh7h2c3d8s / Qh7h2c4d9s'$"),
        ("on Qh/7h/2c", "more than two boards"),
        ("on Qh7h2c /", r"write \?\?\? for one that has no cards yet"),
        ("on Qh7h2c three times", "at most two boards"),
        ("twice Qh7h2c", "'on Qh7h2c twice'"),
        ("on Kd7h2h / Tc9d5c twice", "two boards already"),
        ("on Kd7h2h double board", "'on Kd7h2h / Tc9d5c'"),
        ("on Kd7h2h | Tc9d5c", "separate two boards with /"),
        ("on Kd7h2h Tc9d5c", "separate two boards with /"),
        ("on Kd7h2h / Tc9dKd", "'Kd' is used twice: on the board and on the second board; two"),
        ("on Kd7h2h / Tc9dAh", "'Ah' is used twice: by player 1 and on the second board"),
        ("on Kd7h2h / Tc9d5c dead 5c", "on the second board and as a dead card"),
        ("on Kd7h2h / Tc9d5c2s3s4s", "the second board .* has 6 cards"),
        ("on Kd7h2h / Tc9d5x", "second board: '5x'"),
    ],
)
def test_refusals_name_their_cause(text, message):
    with pytest.raises(PokeqError, match=message):
        Spot.parse(f"AhKh vs QsQd {text}")


def test_a_table_needs_cards_for_both_boards():
    assert sum(equity("plo5: 9 random on Kd7h2h twice", samples=1).equity) == pytest.approx(1)
    with pytest.raises(SpotError, match="9 players and two boards need 55 cards"):
        Spot.parse("plo5: 9 random on Kd7h2h / Tc9d5c")
    with pytest.raises(SpotError, match="two boards and the dead cards need 53 cards"):
        Spot.parse("plo5: 9 random on Kd7h2h twice dead 2c")
    with pytest.raises(SpotError, match=r"already out \(Ac Ad As\)|already out \(As Ad Ac\)"):
        Spot.parse("KK vs AA on As7h2h / AcAd5c")


def test_keywords_add_to_text():
    twice = Spot.parse("AhKh vs QsQd on Qh7h2c twice")
    assert equity("AhKh vs QsQd twice", board="Qh7h2c").spot == twice
    assert equity("AhKh vs QsQd on Qh7h2c", second_board="Qh7h2c").spot == twice
    assert equity(str(twice), dead="3c").spot == Spot.parse(f"{twice} dead 3c")
    with pytest.raises(SpotError, match="second board is given both"):
        equity(str(twice), second_board="Tc9d5c")
    with pytest.raises(TypeError, match="leave them out"):
        equity(twice, second_board="")
    with pytest.raises(PokeqError, match="as second_board"):
        equity(HANDS, board="Kd7h2h / Tc9d5c")


def test_spots_differ_by_their_second_boards():
    seconds = [None, "", "Qh7h2c", "Tc9d5c", "Tc9d5c3s", "Tc9d3s5c"]
    assert len({Spot(HANDS, board="Qh7h2c", second_board=each) for each in seconds}) == len(seconds)


@pytest.mark.parametrize("game", GAMES)
def test_text_links_and_pickles_read_back(game):
    rng = random.Random(game)
    for shared in [*range(6)] * 4:
        spot = two_board_case(rng, game, shared, varying=0, work=10**9).spot()
        assert Spot.parse(str(spot)) == Spot.from_url(spot.to_url()) == spot
        assert pickle.loads(pickle.dumps(spot)) == spot


def test_a_link_narrows_only_on_streets_that_both_boards_share():
    link = "/holdem?p=AhKh&p=r:30%25&keep=2:flop:top_pair+&b=Qh7h2c"
    narrowed = Spot.from_url(f"{link}3d&b2=Qh7h2c")
    assert narrowed.players == Spot.from_url(link).players
    assert narrowed.second_board == pokeq.parse_cards("Qh7h2c")
    with pytest.raises(SpotError, match=r"player 2: .* only on a flop that both boards share"):
        Spot.from_url(f"{link}&b2=Tc9d5c")


@pytest.mark.parametrize("question", [pokeq.next_cards, pokeq.hand_chances])
def test_other_questions_say_how_to_ask_about_one_board(question):
    mend = "as 'on Kd7h2h dead 2sTc9d5c' and as 'on Tc9d5c dead 2sKd7h2h'"
    with pytest.raises(SpotError, match=mend):
        question(f"{BOMB_POT} dead 2s")
    with pytest.raises(SpotError, match="leave out 'twice'"):
        question("AhKh vs QsQd twice")


def test_flop_reports_refuse_two_boards():
    with pytest.raises(SpotError, match="leave out 'twice'"):
        pokeq.flop_report("AhKh vs QsQd twice")


@pytest.mark.parametrize("opening", ["bomb pot", "double board plo4", "Run it twice"])
def test_two_boards_are_no_game(opening):
    with pytest.raises(SpotError, match="is no game, so leave it out: write 'on Kd7h2h / Tc9d5c'"):
        Spot.parse(f"{opening}: AhKh vs QsQd")


def test_a_card_that_two_flops_share_is_pointed_out():
    assert "with the same Kd on both" in str(equity("AhKh vs QsQd on Kd7h2h / Kd9d5c"))
    assert "on both" not in str(equity("AhKh vs QsQd on Kd7h2h3c / Kd7h2h4c"))


def test_made_hands_of_a_range_need_boards_that_agree():
    once = pokeq.combo_equity("20% vs AhKh on Qh7h2c")
    assert pokeq.combo_equity(f"{once.spot} twice").breakdown() == once.breakdown()
    result = pokeq.combo_equity(f"{once.spot} / Tc9d5c")
    with pytest.raises(SpotError, match="made hands and draws are for one board"):
        result.breakdown()
    assert "breakdown" not in result.to_dict()
    assert "pair" not in str(result).lower()


def stored_values():
    """What cases/two-boards-format-3.pickle and two-boards.jsonl hold."""
    twice = "AhKh vs QQ+ on Qh7h2c3d twice"
    spots = [Spot.parse(text) for text in (BOMB_POT, twice, "AA vs KK on ??? / Tc?? dead 2c")]
    results = [equity(BOMB_POT), equity(twice).pot_odds(150, 50), pokeq.combo_equity(twice, 1)]
    return spots, [*results, pokeq.all_in_ev(BOMB_POT, [100, 60])]


def test_stored_samples_open():
    spots, results = stored_values()
    assert pickle.loads((CASES / "two-boards-format-3.pickle").read_bytes()) == (spots, results)
    lines = list(map(json.loads, (CASES / "two-boards.jsonl").read_text().splitlines()))
    for spot, line in zip(spots, lines, strict=False):
        assert Spot.parse(line["text"]) == Spot.from_url(line["link"]) == spot
    for result, line in zip(results, lines[len(spots) :], strict=True):
        assert result.to_dict().items() >= line.items()


def test_a_sample_keeps_its_boards_margins_in_a_pickle():
    result = equity(BOMB_POT, samples=1)
    assert pickle.loads(pickle.dumps(result)).board_margin == result.board_margin


def test_the_view_has_scoops_and_each_board():
    words = " ".join(str(equity(BOMB_POT)).split())
    assert "board 1 Kd 7h 2h, board 2 Tc 9d 5c" in words
    assert "Scoop Part Nothing 1 As Ah Ks Qh 53.13% 15.63% 75.00% 9.37%" in words
    assert "On board 2 Equity 1 As Ah Ks Qh 17.64% One pair, aces" in words
    assert "82.36% Two pair, tens and nines" in words
    sampled = " ".join(str(equity("AhKh vs QsQd twice", samples=1)).split())
    assert "Hold'em, run twice" in sampled
    assert "Scoop, part and nothing are within ±" in sampled


def test_the_command(capsys, tmp_path):
    first, second = BOMB_POT.split(" / ")
    page = tmp_path / "study.html"
    assert main([first, "--second-board", second, "--json", "--html", str(page)]) == 0
    assert json.loads(capsys.readouterr().out) == equity(BOMB_POT).to_dict()
    assert "On board 2" in page.read_text(encoding="utf-8")
    for flags, message in [
        ([BOMB_POT, "--chances"], "hand chances are for one board"),
        ([BOMB_POT, "--second-board", ""], "two boards already"),
        (["--range", "AA", "--second-board", second], "doesn't go with --range"),
        (["--batch", "-", "--second-board", second], "doesn't go with --second-board"),
    ]:
        assert main(flags) == 2
        assert message in capsys.readouterr().err


def test_a_batch_has_the_same_columns_for_one_board_and_for_two(capsys, tmp_path):
    (tmp_path / "spots.txt").write_text(f"AhKh vs QsQd\n{BOMB_POT}\n")
    assert main(["--batch", str(tmp_path / "spots.txt"), "--csv"]) == 0
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [row["board2_equity"][:6] for row in rows] == ["", "", "0.1763", "0.8236"]
    assert rows[2]["spot"] == BOMB_POT
