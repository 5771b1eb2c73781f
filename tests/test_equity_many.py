"""Many spots at once: on threads, on executors and from the command line."""

import csv
import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import CancelledError, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, nullcontext, suppress
from multiprocessing import get_context
from types import SimpleNamespace

import pytest
from random_spots import random_rows

import pokeq
from pokeq.cli import main
from pokeq.engine import counting

OPTIONS = {"seed": 5, "margin": 0.01}
SLOW = "AhKh vs random vs random vs random"
DOUBTFUL = "54s+"
ENDLESS = {"samples": 10**15}


def mixed_spots(count):
    """Quick, exact and sampled spots in turn."""
    forms = ["{} vs {} on {}", "{} vs {}", "{} vs random vs 22+ vs {}", "{} vs JJ+ dead {}"]
    rows = random_rows("holdem", count, 7)
    parts = [map(pokeq.format_cards, (row[:2], row[2:4], row[4:])) for row in rows]
    return [forms[at % 4].format(*cards) for at, cards in enumerate(parts)]


SPOTS = mixed_spots(200)


@pytest.fixture(scope="module")
def serial():
    return pokeq.equity_many(SPOTS, threads=1, **OPTIONS)


def test_each_answer_is_that_of_equity_with_its_seed(serial):
    assert {result.exact for result in serial} == {True, False}
    assert len({result.seed for result in serial}) == len(SPOTS)
    for text, result in zip(SPOTS[:40], serial, strict=False):
        assert result == pokeq.equity(text, seed=result.seed, margin=0.01)


@pytest.mark.parametrize("threads", [2, 7])
def test_threads_change_no_answer(serial, threads):
    assert pokeq.equity_many(iter(SPOTS), threads=threads, **OPTIONS) == serial


def test_seeds_are_fresh_and_neighbouring_ones_share_no_sample():
    runs = [pokeq.equity_many([SLOW] * 3, samples=99, seed=seed) for seed in (None, None, 0, 1)]
    assert len({result.seed for results in runs for result in results}) == 12


def test_keywords_apply_to_every_spot():
    spots, board = [["AhKh", "QsQd"], "AhKh vs JJ+"], ["Qh", "7h", "6c"]
    expected = [pokeq.equity(spot, board=board, game="shortdeck-triton") for spot in spots]
    assert pokeq.equity_many(spots, board=iter(board), game="shortdeck-triton") == expected
    assert pokeq.equity_many([]) == []


def test_a_table_s_column_is_the_spots_and_its_label_is_not():
    table = pytest.importorskip("pandas").DataFrame({"AA vs KK": ["AhKh vs QsQd", "AA vs QQ"]})
    assert pokeq.equity_many(table) == [pokeq.equity(text) for text in table["AA vs KK"]]


def test_each_spot_has_its_own_time_limit():
    results = pokeq.equity_many([SLOW] * 3, time_limit=0.01, **ENDLESS)
    assert [result.stopped for result in results] == ["time"] * 3


@pytest.mark.parametrize(
    ("spots", "options", "error", "words"),
    [
        ([SLOW, "AhKh vs AhQd"], {}, pokeq.CardError, r"spots\[1\]: 'Ah' is used twice"),
        ([SLOW, SLOW, "AhKh"], {}, pokeq.SpotError, r"spots\[2\]: one player"),
        ([SLOW, "AA vs AA vs AA"], {}, pokeq.SpotError, r"spots\[1\]"),
        ([SLOW, 7], {}, TypeError, r"spots\[1\]"),
        (SLOW, {}, TypeError, "for one spot, ask equity"),
        ([], {"margin": 2}, pokeq.PokeqError, "margin"),
        ([SLOW], {"threads": 0}, pokeq.PokeqError, "threads"),
        ([SLOW], {"executor": 4}, TypeError, "Executor"),
        ([SLOW], {"executor": ThreadPoolExecutor}, TypeError, "Executor object, not <class"),
    ],
)
def test_everything_is_checked_before_any_spot_runs(spots, options, error, words, monkeypatch):
    monkeypatch.setattr(counting, "RULESETS", None)
    with pytest.raises(error, match=words):
        pokeq.equity_many(spots, **options)


@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor(2)])
def test_too_much_work_names_the_first_such_spot(executor):
    spots = ["AhKh vs QsQd"] * 5 + [" vs ".join(["22+"] * 8)] * 5
    with pytest.raises(pokeq.LimitError, match=r"spots\[5\]: an exact answer"):
        pokeq.equity_many(spots, method="exact", threads=3, executor=executor)


def running_spots():
    frames = sys._current_frames().values()
    return sum("sample_run.py" in frame.f_code.co_filename for frame in frames)


def test_progress_comes_on_the_calling_thread_and_can_stop_every_worker():
    seen = []

    def progress(report):
        seen.append((threading.get_ident(), report.fraction, report.result))
        if len(seen) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pokeq.equity_many(["AhKh vs QsQd", *[SLOW] * 3], margin=1e-9, threads=3, progress=progress)
    assert seen[-1] == (threading.get_ident(), 0.25, None)
    for _ in range(1000):
        threading.Event().wait(0.02)
        if not running_spots():
            break
    assert not running_spots()


def test_stopping_cancels_an_executor_s_waiting_chunks():
    chunks = []
    with ThreadPoolExecutor(1) as pool:
        gate = threading.Event()
        pool.submit(gate.wait)
        spy = SimpleNamespace(submit=lambda work: chunks.append(pool.submit(work)) or chunks[-1])
        with pytest.raises(ZeroDivisionError):
            pokeq.equity_many(SPOTS, executor=spy, progress=lambda _: 1 / 0)
        gate.set()
    assert {chunk.cancelled() for chunk in chunks} == {True}


def test_an_executor_that_is_shut_down_midway_is_no_hang():
    with ThreadPoolExecutor(1) as pool, ExitStack() as afterwards:
        gate = threading.Event()
        pool.submit(gate.wait)
        afterwards.callback(gate.set)
        with pytest.raises(CancelledError):
            pokeq.equity_many(
                SPOTS[:1],
                executor=pool,
                progress=lambda _: pool.shutdown(False, cancel_futures=True),
            )


@pytest.mark.parametrize("losses", [1, 2])
def test_a_lost_chunk_is_sent_once_more(serial, losses):
    fates = iter([False] + [True] * losses + [False])
    with ThreadPoolExecutor(1) as pool:
        lossy = SimpleNamespace(
            submit=lambda work: pool.submit(divmod, 1, 0) if next(fates) else pool.submit(work)
        )
        with pytest.raises(ZeroDivisionError) if losses == 2 else nullcontext():
            assert pokeq.equity_many(SPOTS[:2], executor=lossy, **OPTIONS) == serial[:2]


def test_a_process_pool_gives_the_serial_answers(serial):
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        assert pokeq.equity_many(SPOTS, executor=pool, **OPTIONS) == serial


@pytest.mark.parametrize("allowed_failures", [3, 0])
def test_dask_gives_the_serial_answers_even_if_a_worker_is_killed(
    serial, dask_client, allowed_failures
):
    dask_client.cluster.scheduler.allowed_failures = allowed_failures
    executor = dask_client.get_executor()
    assert pokeq.equity_many(SPOTS[:40], executor=executor, **OPTIONS) == serial[:40]

    victim, chunks, left_at_kill = min(dask_client.run(os.getpid).values()), [], []
    killed = pytest.importorskip("distributed").Event()

    def submit(work):
        if len(chunks) < 50:
            chunks.append(executor.submit(work))
        else:  # These hold both workers in mid-task until one is dead.
            chunks.append(executor.submit(lambda: killed.wait() and work()))
        return chunks[-1]

    def progress(report):
        if report.fraction and not left_at_kill:
            left_at_kill.append(sum(not chunk.done() for chunk in chunks))
            os.kill(victim, signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
            killed.set()

    spy = SimpleNamespace(submit=submit)
    assert pokeq.equity_many(SPOTS, executor=spy, progress=progress, **OPTIONS) == serial
    assert left_at_kill[0] >= 50
    assert allowed_failures or len(chunks) > 100


def test_an_error_is_not_held_up_by_a_later_endless_spot():
    spots = ["AhKh vs JJ+ on Qh7h2c", " vs ".join(["22+"] * 8), "22+ vs 22+ vs 22+ dead 2c"]
    with pytest.raises(pokeq.LimitError, match=r"spots\[1\]"):
        pokeq.equity_many(spots, method="exact", threads=2)


def test_a_batch_prints_an_answer_before_a_later_endless_spot(tmp_path):
    (tmp_path / "spots.txt").write_text(f"AhKh vs JJ+ on Qh7h2c\n{SLOW}\n")
    flags = ["--batch", tmp_path / "spots.txt", "--margin", "1e-9", "--threads", "2"]
    with subprocess.Popen([sys.executable, "-m", "pokeq", *flags], stdout=-1) as child:
        first, status = child.stdout.readline(), child.poll()
        child.kill()
    assert (json.loads(first)["line"], status) == (1, None)


@pytest.mark.parametrize("game", ["holdem", "shortdeck-classic"])
@pytest.mark.parametrize("rival", ["JJ+, AK", "random", "Ah?", "22+:0.3, AK, 76s:1e-9"])
def test_lone_hands_are_answered_as_equity_answers_them(game, rival):
    spots = []
    for at, row in enumerate(random_rows(game, 150, 8).tolist()):
        players = [row[:2], rival][:: 1 if at % 2 else -1]
        cards = {"board": row[2 : 5 + at % 3], "dead": row[7:] if at % 5 == 0 else []}
        with suppress(pokeq.PokeqError):
            spots.append(pokeq.Spot(players, game=game, **cards))
    assert len(spots) > 100
    for spot, result in zip(spots, pokeq.equity_many(spots, threads=2), strict=True):
        alone = pokeq.equity(spot)
        assert (result.spot, result.deals, result.exact) == (spot, alone.deals, True)
        for name in ("equity", "win", "tie"):
            assert getattr(result, name) == pytest.approx(getattr(alone, name), abs=1e-14)
        assert result == alone or ":" in rival


@pytest.fixture
def batch(tmp_path, capsys):
    def run(data, *flags, status=0):
        (tmp_path / "spots.txt").write_bytes(data)
        assert main(["--batch", str(tmp_path / "spots.txt"), *flags]) == status
        out, err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()] if status < 2 else err

    return run


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_batch_gives_equity_many_s_answers(batch, serial, end, monkeypatch):
    monkeypatch.setattr("pokeq.cli.batch._BLOCK_BYTES", 1001)
    data = f"{end} {end}".join(SPOTS).encode("utf-8-sig")
    rows = batch(data, "--seed", "5", "--margin", "1%", "--threads", "3")
    assert rows == [{"line": 2 * at + 1, **result.to_dict()} for at, result in enumerate(serial)]


def test_bad_lines_stop_no_others(batch):
    good, huge = "A♥K♥ vs QsQd".encode(), b"A" * (2**25 + 2**20)
    lines = [good, b"AhKh", b"\xff\xfeA\0", b" vs ".join([b"22+"] * 8), huge, b"@no vs AA", good]
    rows = batch(b"\n".join(lines), "--exact", status=1)
    assert [row["line"] for row in rows] == list(range(1, 8))
    causes = ["one player", "UTF-8", "would take", "16 MB", "can't read"]
    for row, cause in zip(rows[1:], causes, strict=False):
        assert list(row) == ["line", "error"]
        assert cause in row["error"]
    assert rows[0]["equity"] == rows[-1]["equity"] == list(pokeq.equity("AhKh vs QsQd").equity)


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_a_long_file_loses_no_line_and_no_line_is_answered_in_part(batch, end, monkeypatch):
    monkeypatch.setattr("pokeq.cli.batch._BLOCK_BYTES", 1)
    monkeypatch.setattr("pokeq.cli.batch.MAX_TEXT", 20)
    lines = [b"AhKh vs QsQd"] * 9 + [b"AhKh vs QsQd" + b" " * 99 + b"on Qh7h2c", b"AA vs KK"]
    rows = batch(end.join(lines), status=1)
    assert [row["line"] for row in rows] == list(range(1, 12))
    assert [row["line"] for row in rows if "error" in row] == [10]


def test_each_line_with_two_readings_is_refused_in_its_own_answer(tmp_path, capsys):
    (tmp_path / "spots.txt").write_text("\n".join([SLOW, f"AhKh vs {DOUBTFUL}", SLOW] * 10))
    assert main(["--batch", str(tmp_path / "spots.txt"), "--samples", "1", "--threads", "3"]) == 1
    rows = map(json.loads, capsys.readouterr().out.splitlines())
    assert [row["line"] for row in rows if DOUBTFUL in row.get("error", "")] == [*range(2, 31, 3)]


def test_a_batch_as_csv_has_a_row_a_seat_and_its_errors_elsewhere(tmp_path, capsys):
    spots = ["AhKh vs QsQd on Qh7h2c", "AhKh", "plo4: AsAhKsKh vs JdTd9c8c vs 2c2d3c3d on Kd7h6h"]
    (tmp_path / "spots.txt").write_text("\n".join(spots))
    assert main(["--batch", str(tmp_path / "spots.txt"), "--csv"]) == 1
    out, err = capsys.readouterr()
    rows = list(csv.DictReader(out.splitlines()))
    results = [pokeq.equity(spots[0]), pokeq.equity(spots[2])]
    assert list(rows[0]) == ["line", "spot", *pokeq.equity(f"{spots[0]} twice").to_table()]
    assert [row["line"] + row["seat"] for row in rows] == ["10", "11", "30", "31", "32"]
    assert [float(row["equity"]) for row in rows] == [*results[0].equity, *results[1].equity]
    assert pokeq.Spot.parse(rows[-1]["spot"]) == results[1].spot
    assert err.startswith("pokeq: error: line 2: one player")


def test_a_zero_byte_is_a_bad_line(batch):
    rows = batch(b"@a\0b vs AA\n" + "AA vs KK\nAA vs QQ".encode("utf-16"), status=1)
    assert ["not UTF-8" in row["error"] for row in rows] == [True] * 3


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["AhKh vs QsQd"], "give no other"),
        (["--next"], "--next"),
        (["--combos", "0"], "--combos"),
        (["-g", "stud"], "unknown game"),
        (["--margin", "2"], "margin"),
        (["--threads", "0"], "threads"),
        (["--batch", "no such file"], "can't read"),
    ],
)
def test_bad_flags_are_one_error(batch, flags, words):
    assert words in batch(b"AhKh vs QsQd", *flags, status=2)


def test_a_program_can_write_a_line_and_wait_for_the_answer():
    command = [sys.executable, "-m", "pokeq", "--batch", "-", "-g", "shortdeck-triton"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as child:
        for text in ("AhKh vs QsQd", "AhKh vs JJ+ on Qh7h6c"):
            print(text, file=child.stdin, flush=True)
            expected = pokeq.equity(text, game="shortdeck-triton").equity
            assert json.loads(child.stdout.readline())["equity"] == list(expected)
    assert child.returncode == 0


def test_a_bar_leaves_the_answers_in_their_pipe_and_ctrl_c_stops_the_batch(tmp_path):
    ours, theirs = pytest.importorskip("pty").openpty()
    (tmp_path / "spots.txt").write_text(f"{SLOW}\n" * 1000)
    flags = ["--batch", tmp_path / "spots.txt", "--time-limit", "0.3", "--margin", "1e-9"]
    command, env = [sys.executable, "-m", "pokeq", *flags], os.environ | {"TERM": "xterm"}
    with (
        open(ours, "rb", buffering=0) as screen,
        subprocess.Popen(command, stdout=-1, stderr=theirs, env=env) as child,
    ):
        os.close(theirs)
        numbers = [json.loads(child.stdout.readline())["line"] for _ in range(4)]
        shown = screen.read(4096)
        child.send_signal(signal.SIGINT)
        child.stdout.read()
    assert (numbers, child.returncode) == ([1, 2, 3, 4], 130)
    assert b"Batch" in shown
