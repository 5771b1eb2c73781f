"""`pokeq web` without a browser: the command, the JSON of a link, and the guards."""

import json
import re
import signal
import socket
import struct
import subprocess
import sys
from pathlib import Path
from queue import Queue
from unittest.mock import MagicMock

import pytest
from web_server import running

import pokeq
from pokeq.cli import main
from pokeq.games import GAMES

pytest.importorskip("starlette")
pytest.importorskip("uvicorn")

from pokeq.web import guards, runs, serving


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    (folder / "secret.txt").write_text("72o")
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with running(folder) as server:
        yield server


def study(server, text, **changes):
    return server.reports("study", server.draft(text) | changes)


def facts(reports):
    return {each["key"]: each["html"] for each in reports if each.get("type") == "fact"}


def endless(server):
    """A draft whose sample goes on until the time limit."""
    return server.draft("AhKh vs random vs random vs random vs random") | {"margin": 1e-9}


@pytest.mark.parametrize(
    "link",
    [
        "/holdem?p=AhKh&p=r:QQ+,AKs&b=Qh7h2c",
        "/holdem?p=r:15%&p=r:QQ%2B&b=Qh7h2c&d=3d&rank=vs1",
        "/short-deck?p=AsKs&p=QhQd&rules=classic",
        "/plo?p=AsAhKsKh&p=JdTd9c8c&b=Kd7h6h",
    ],
)
def test_a_link_asked_for_as_json_gives_what_the_command_prints(server, capsys, link):
    assert main([link, "--json"]) == 0
    assert server.json(link) == (200, json.loads(capsys.readouterr().out))


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("/holdem?p=AhKh&p=AhQd", "used twice"),
        ("/holdem?p=AhKh&p=r:@secret.txt", "@secret"),
        ("/razz?p=AhKh", "razz"),
        ("/", "no link to a spot"),
    ],
)
def test_a_bad_link_asked_for_as_json_names_its_cause(server, link, cause):
    status, body = server.json(link)
    assert (status, list(body)) == (400, ["error"])
    assert cause in body["error"]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_game_answers_every_question(server, game):
    yours, theirs = ("AsAhKdQc9c8c"[: 2 * game.hole_count], "JdTd9s9h8d7d"[: 2 * game.hole_count])
    text = f"{game.name}: {yours} vs {theirs} on Ks7h6h"
    reading, *reports = study(server, text)
    assert pokeq.Spot.from_url(reading["link"]) == pokeq.Spot.parse(text)
    assert reports[0]["type"] == "equity", "equity comes first"
    assert [each["share"] for each in reports[0]["shares"]] == list(pokeq.equity(text).equity)
    assert set(facts(reports)) == {key for key, _ in reading["facts"]}
    views = {each["key"] for each in reports if each["type"] == "view"}
    for topic in reading["topics"]:
        if topic["shown"] != "always":
            amounts = ["20", *["10"] * 3][: len(topic["fields"])]
            question = {"draft": server.draft(text), "key": topic["key"], "amounts": amounts}
            answer = server.reports("topic", question | {"sharp": False})
            views |= {each["key"] for each in answer if each["type"] == "view"}
    assert views == {topic["key"] for topic in reading["topics"]} >= {"call", "next", "all-in"}


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("AhAd vs 7c2d", "You are a big favourite"),
        ("AhKh vs QsQd", "You are a slight underdog"),
        ("AhKh vs AsKs", "It is dead even"),
        ("7c2d vs AhAd vs KsKd", "You are far behind player 2"),
        ("7s2d vs 9 random", "You are behind the others"),
        ("AsKs vs 9 random", "You are the favourite"),
        ("AhKh vs AsKs vs 7c2d", "You are joint favourite"),
        ("AhKh vs QsQd on QhJhTh", "You can't lose"),
        ("QsQd vs AhKh on QhJhTh", "You are drawing dead"),
        ("AhKh vs QsQd on Ac7d2s9c3d", "You win"),
        ("QsQd vs AhKh on Ac7d2s9c3d", "You lose"),
        ("2h3h vs 2s3s vs 2d3d on AcKcQcJcTc", "You split the pot"),
        ("plo8: Ah2h9d9c vs As2sKdKc on Kh7d5c4sJd", "You take 1/4 of the pot"),
        ("plo8: As2sKdKc vs Ah2h9d9c on Kh7d5c4sJd", "You take 3/4 of the pot"),
    ],
)
def test_the_verdict_is_in_plain_words(server, text, verdict):
    reports = study(server, text, margin=0.002)
    assert [each["verdict"] for each in reports if each.get("final")] == [verdict]


@pytest.mark.parametrize(
    ("text", "key", "said"),
    [
        ("plo4: JdTd9c8c vs AsKs3s2c on Kd7d6h", "now", "king, with a flush draw and a wrap"),
        ("9h8h vs AsKs on 7h6h2h", "now", "Flush, nine high"),
        ("9h8h vs AsKs on 7h6h5d", "now", "with a flush draw"),
        ("shortdeck-classic: 9h8d vs AsKs on 9s9c7dTd", "now", "an open-ended straight draw"),
        ("shortdeck-triton: 9h8d vs AsKs on 9s9c7dTd", "now", "Three of a kind, nines"),
        ("plo8: Ah2h9d9c vs AsKs3s2c on 8h7d5c", "low", "8-7-5-2-A, the nut low"),
        ("plo8: Ah3h9d9c vs AsKs3s2c on 8h7d5c", "low", "8-7-5-3-A"),
        ("plo8: Ah2h9d9c vs AsKs3s2c on Kh7d5c", "low", "No low, with the nut low draw"),
        ("plo8: Ah2h9d9c vs AsKs3s2c on KhQd5c", "low", "No low"),
        ("plo8: Ah2h9d9c vs AsKs3s2c on KhQdJc", "chances", "a low 0%"),
        (
            "plo8: As2sKdKc vs Ah2h9d9c on Kh7d5c4sJd",
            "halves",
            "25% from the low; you scoop 0% of the time",
        ),
    ],
)
def test_your_hand_is_in_plain_words(server, text, key, said):
    words = re.sub("<.*?>", "", facts(study(server, text))[key])
    assert words.endswith(said)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("AsKs vs AhKh on Jh7h2c3s", "35 cards would make you level:"),
        ("AsQd vs AK on Ah7c7d2s", "7 cards would make you the favourite or level:"),
        ("As2d vs AhKd on AcTc7h7d", "3 outs to split the pot:"),
        ("AsKs vs QQ on Jh7d2c3s", "6 cards would make you the favourite:"),
    ],
)
def test_a_card_that_splits_the_pot_makes_no_favourite(server, text, said):
    assert re.sub("<.*?>", "", facts(study(server, text))["next"]).startswith(said)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_game_answers_on_half_a_flop(server, game):
    yours, theirs = ("AsAhKdQc9c8c"[: 2 * game.hole_count], "JdTd9s9h8d7d"[: 2 * game.hole_count])
    reading, *reports = study(server, f"{game.name}: {yours} vs {theirs} on Ks7h")
    assert set(facts(reports)) == {key for key, _ in reading["facts"]}
    assert "starting hands" in facts(reports)["now"]


def test_a_spot_in_the_box_is_read_as_the_library_reads_it(server):
    asked = {"text": "As Ah Ks Kh vs Jd Td 9c 8c", "game": "holdem", "order": "vs3"}
    assert "plo4:" in server.json("/api/read", asked)[1]["error"]
    assert server.json("/api/read", asked | {"game": "plo4"})[1]["game"] == "plo4"
    draft = server.draft("1% vs 2 random on Kd7h6h2c2d order vs1")
    assert (len(draft["seats"]), draft["order"]) == (3, "vs1")
    assert server.draft(server.reports("study", draft | {"margin": 0.02})[0]["text"]) == draft


def test_a_narrowed_draft_has_a_link_that_the_library_and_the_page_both_open(server):
    link = "/plo?p=AsAdKsKd&p=r:KhQh&b=9h7h2h&d=Ah&keep=2:flop:flush+:0.5&keep=2:turn:nuts"
    draft = server.draft(link)
    reading, *reports = server.reports("study", draft)
    assert reading["link"] == reading["text"] == link
    (shown,) = (each["shares"][0]["share"] for each in reports if each.get("final"))
    live = pokeq.Range("KhQh", game="plo4").without("9h7h2hAh")
    equity = pokeq.equity(["AsAdKsKd", live], board="9h7h2h", dead="Ah", game="plo4").equity[0]
    assert shown == pytest.approx(equity) == server.json(link)[1]["equity"][0]
    assert "Flop: flush or better at 50%. Turn, once dealt: nuts." in facts(reports)["kept-1"]


@pytest.mark.parametrize(
    ("text", "keep", "start"),
    [("AA,KK,88,72o", "overpair", "12 combos, "), ("40%25", "top_pair+", "")],
)
def test_the_equitys_table_has_the_count_that_a_narrowed_seat_shows(server, text, keep, start):
    reading, *reports = study(server, f"/holdem?p=AsQd&p=r:{text}&b=Qc8h5h&keep=2:flop:{keep}")
    (table,) = (each["html"] for each in reports if each.get("final"))
    count = re.search(r"(\d+) combos", reading["ranges"]["1"]["size"])[1]
    assert f">{start}{count} of them live<" in table


def test_no_example_hand_holds_a_card_that_is_out(server):
    examples = study(server, "plo4: JdTd9c8c vs AKQ on AhKhQh dead As")[0]["ranges"]["1"][
        "examples"
    ]
    shown = re.findall("[2-9TJQKA][♠♥♦♣]", examples)
    assert len(shown) == 12
    assert not {*shown} & {"J♦", "T♦", "9♣", "8♣", "A♥", "K♥", "Q♥", "A♠"}


@pytest.mark.parametrize(
    "text", ["AhKh vs QsQd on Jh7h2c", "2c2d vs AA vs 2h2s on AcKd7h", "AK vs QQ"]
)
def test_the_first_seat_is_you_in_every_view(server, text):
    draft = server.draft(text) | {"margin": 0.005}
    reading, *reports = server.reports("study", draft)
    for topic in reading["topics"]:
        amounts = ["20", *["10"] * 4][: len(topic["fields"])]
        question = {"draft": draft, "key": topic["key"], "amounts": amounts, "sharp": False}
        reports += server.reports("topic", question)
    said = json.dumps([reading, *reports])
    assert "Your equity" in said
    assert "player 1" not in said.lower()


def test_a_fault_is_placed_in_the_units_that_scripts_count(server):
    draft = server.draft("QQ vs JJ")
    draft["seats"][1]["range"] = "#🂡#AA\nKK\nQQx\nJJ"
    reading, _ = server.reports("study", draft)
    assert reading["problems"]["1"].startswith("Line 3: 'QQx'")
    assert reading["faults"] == {"1": [10, 13]}


def test_half_of_an_emoji_is_a_fault_of_its_field(server):
    draft = server.draft("AhKh vs QQ+")
    draft["seats"][1]["range"] = "AA, \ud83d"
    reading, _ = server.reports("study", draft)
    assert reading["faults"] == {"1": [4, 5]}


def test_every_file_of_the_page_ships(server):
    """Against an installed wheel, as in CI, this finds a file that the wheel left out."""
    files = list((Path(__file__).parents[1] / "src/pokeq/web/static").iterdir())
    assert len(files) > 10
    for file in files:
        with server.opened(f"/static/{file.name}") as response:
            assert (response.status, response.read()) == (200, file.read_bytes()), file.name


def test_a_sample_names_no_favourite_within_its_interval(server):
    reports = study(server, "random vs random vs random vs random", margin=0.02)
    (last,) = (each for each in reports if each.get("final"))
    assert last["verdict"] == "There is no clear favourite"
    assert "Sampled" in facts(reports)["count"]


def test_each_field_has_its_own_problem(server):
    draft = server.draft("QQ vs JJ vs KK on Qh7h2c3d")
    draft["seats"][0]["range"], draft["board"][1] = "QQ, AKx!", ""
    reading, done = server.reports("study", draft)
    assert set(reading["problems"]) == {"0", "board"}
    assert "AKx!" in reading["problems"]["0"]
    assert done == {"type": "done"}
    assert server.draft(reading["link"]) == draft, "its address opens as it was left"


@pytest.mark.parametrize("text", ["T9s+", "[0.5]AA[/0.5]", "AA:50", "As Ah Ks Kh"])
def test_a_refused_range_gets_no_address_that_would_settle_it(server, text):
    draft = server.draft("QQ vs JJ")
    draft["seats"][1]["range"] = text
    reading, _ = server.reports("study", draft)
    assert (set(reading["problems"]), reading["link"]) == ({"1"}, "")


def test_a_link_of_hookah_pookah_opens_as_it_reads_there(server):
    draft = server.draft("/holdem?p=r:[0.5]AA[/0.5]&p=r:KK:0.1,JJ+")
    assert [pokeq.Range(seat["range"]) for seat in draft["seats"]] == [
        pokeq.Range("AA:0.5"),
        pokeq.Range("JJ+"),
    ]


def test_a_range_too_wide_to_list_by_hand_is_broken_down(server):
    reading, *reports = study(server, "/plo6?p=AhAdQc9c8s7s&p=r:97%25&b=Ks7h2h3c4d")
    assert reading["ranges"]["1"]["share"] == pytest.approx(0.97, abs=1e-5)
    assert "Triple-suited" in reading["ranges"]["1"]["shapes"]
    assert not any(report["type"] == "message" for report in reports)
    (panel,) = (each for each in reports if each["type"] == "view" and each["key"] == "range-1")
    assert "Straight" in panel["html"]


def test_a_range_that_the_cards_block_is_a_problem_of_its_seat(server):
    reading = study(server, "/holdem?p=AhAd&p=r:AA&b=As7h2c")[0]
    assert "already out" in reading["problems"]["1"]


def test_a_few_runs_go_at_once_and_each_stops_when_its_request_goes(monkeypatch):
    anyio = pytest.importorskip("anyio")
    started, stopped = [], []

    def work():
        started.append(True)
        try:
            pokeq.equity(
                "AhKh vs random",
                margin=1e-9,
                method="sample",
                threads=1,
                time_limit=30,
                progress=runs.stop_if_unwanted,
            )
        except BaseException:
            stopped.append(True)
            raise

    async def scene():
        pool, gone = runs.Runs(), anyio.Event()

        async def receive():
            await gone.wait()
            return {"type": "http.disconnect"}

        async with anyio.create_task_group() as tasks:
            for _ in range(runs.MOST_RUNS + 2):
                tasks.start_soon(pool.run, work, receive)
            while len(started) < runs.MOST_RUNS:
                await anyio.sleep(0.01)
            await anyio.sleep(0.1)
            gone.set()
        assert len(started) == len(stopped) == runs.MOST_RUNS
        monkeypatch.setattr(runs, "MOST_SECONDS", 0.05)
        status, body = await pool.run(work, anyio.sleep_forever)
        assert (status, "took over" in body["error"]) == (503, True)

    anyio.run(scene)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost"}, 200),
        ({"Host": "[::1]:80"}, 200),
        ({"Host": "elsewhere.invalid"}, 400),
        ({"Host": "127.0.0.1.invalid"}, 400),
        ({"Host": "[broken"}, 400),
        ({"Origin": "http://elsewhere.invalid"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 200),
    ],
)
def test_other_hosts_and_other_sites_are_refused(server, headers, status):
    assert server.json("/holdem?p=AhKh&p=QsQd", headers=headers)[0] == status


def test_the_page_has_a_strict_policy_and_no_request_reads_a_file(server):
    with server.opened("/holdem?p=AhKh") as response:
        policy = response.headers["Content-Security-Policy"]
        assert b"<title>pokeq</title>" in response.read()
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    for path in ("/static/secret.txt", "/static/app.py", "/static/../app.py"):
        assert server.json(path)[0] == 404
    asked = {"text": "AhKh vs @secret.txt", "game": "holdem", "order": "vs3"}
    assert server.json("/api/read", asked)[0] == 400


def test_a_request_is_bounded_in_size(server):
    status, body = server.json("/api/read", b" " * (guards.MOST_BYTES + 1))
    assert (status, "limit" in body["error"]) == (413, True)


def test_a_malformed_request_gets_an_error_and_no_traceback(server):
    draft = server.draft("AhKh vs QQ+ on Qh7h2c")
    bodies = {
        "study": draft,
        "topic": {"draft": draft, "key": "call", "amounts": ["9", "3"], "sharp": False},
        "class": {"text": "QQ+", "name": "KK", "game": "holdem", "order": "vs3"},
        "paint": {"text": "QQ+", "paint": [[0, 0.5]], "game": "holdem", "order": "vs3"},
        "read": {"text": "AhKh vs QQ", "game": "holdem", "order": "vs3"},
    }
    for name, body in bodies.items():
        assert "error" not in server.reports(name, body)[-1]
        assert "error" in server.reports(name, b"[" * 5000)[-1]
        for key in body:
            for junk in (None, -1.5, "\ud800!", [[1]], [0.5], {"a": 1}):
                *_, last = server.reports(name, body | {key: junk})
                assert "error" in last, (name, key, junk)
    for junk in (
        None,
        {"flop": 1},
        {"flop": {"set": "1"}},
        {"flop": {"set": 2}},
        {"flop": {"x": 1}},
    ):
        draft["seats"][1]["narrowing"] = junk
        assert "error" in server.reports("study", draft)[-1], junk


def test_the_command_prints_the_address_of_its_spot_first(folder):
    with running(folder, "AhKh", "vs", "@secret.txt") as server:
        assert server.address == f"{server.origin}/holdem?p=AhKh&p=r:72o"


def test_a_spot_too_long_for_an_address_opens_at_the_root(folder):
    hands = pokeq.Range.from_vector([(row + 1) / 2000 for row in range(1326)])
    (folder / "long.txt").write_text(str(hands))
    with running(folder, "AhKh vs @long.txt") as server:
        assert server.address == f"{server.origin}/"
        assert pokeq.Range(server.draft("/")["seats"][1]["range"]) == hands


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent to one process")
def test_ctrl_c_stops_it_quietly_in_the_middle_of_a_run(folder):
    with running(folder) as server, server.opened("/api/study", endless(server)) as response:
        response.readline()
        server.process.send_signal(signal.SIGINT)
        assert json.loads(response.readlines()[-1])["stopped"]
        assert server.process.wait(60) == 130
        assert server.process.stderr.read().count("\n") == 1


def test_clients_that_hang_up_never_stop_it(folder):
    no_lingering = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    with running(folder) as server:
        for _ in range(20):
            for _ in range(10):
                with socket.create_connection(("127.0.0.1", server.port), timeout=60) as client:
                    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_lingering)
            assert server.draft("AhKh vs QQ")["game"] == "holdem"
        server.process.kill()
        assert "Traceback" not in server.process.stderr.read()


def test_a_busy_port_is_said_plainly(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["web", "--port", str(port), "--no-browser"]) == 2
    assert f"port {port} is busy" in capsys.readouterr().err


@pytest.mark.parametrize(("host", "warns"), [("127.0.0.1", False), ("0.0.0.0", True)])
def test_it_opens_a_browser_and_warns_if_others_can_connect(monkeypatch, capsys, host, warns):
    listener, opened = MagicMock(), Queue()
    listener.__enter__().getsockname.return_value = host, 4321
    monkeypatch.setattr(serving, "listen", lambda *_: listener)
    monkeypatch.setattr(serving, "serve", lambda *_: None)
    monkeypatch.setattr("webbrowser.open", opened.put)
    assert main(["web", "--host", host]) == 0
    assert opened.get(timeout=60) == "http://127.0.0.1:4321/"
    assert ("warning" in capsys.readouterr().err) == warns


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["web", "--port", "0", "--no-browser"]) == 2
    assert 'pip install "pokeq[web]"' in capsys.readouterr().err


def test_importing_pokeq_and_its_command_loads_none_of_it():
    code = "import sys, pokeq.cli; print({'pokeq.web', 'starlette', 'uvicorn'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
