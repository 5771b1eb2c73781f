"""Wherever Ctrl-C or a signal handler's exception lands, later calls and the exit must work."""

import signal
import subprocess
import sys
import threading

import pytest
from interrupted import interrupts_survived

from pokeq.running import Budget, Runner, budget


def test_an_exception_at_any_opcode_leaves_the_threads_working():
    assert interrupts_survived("opcodes") > 500


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_timed_interrupts_leave_the_threads_working():
    assert interrupts_survived("timer", "200") == 200


def test_the_exit_waits_for_no_worker_and_a_call_at_exit_is_answered():
    code = """if True:
        import atexit, threading, pokeq
        spot = "AhKh vs random vs random vs random"
        atexit.register(lambda: print(pokeq.equity(spot, margin=0.001, threads=9).stopped))
        options = {"margin": 1e-9, "threads": 3, "progress": lambda _: running.set()}
        running = threading.Event()
        threading.Thread(target=pokeq.equity, args=[spot], kwargs=options, daemon=True).start()
        running.wait()
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "margin\n", "")


def test_slow_merges_starve_no_report_and_pile_up_no_shards(monkeypatch):
    monkeypatch.setattr(budget, "REPORT_INTERVAL", 0)
    made, reports, unmerged = [], [], []

    def merge(_):
        threading.Event().wait(0.001)
        unmerged.append(len(made) - run.merged)

    run = Runner(made.append, merge, Budget(threads=4, progress=reports.append), 100)
    assert run.finish(lambda: (0, run.merged))
    assert {report.result for report in reports} >= set(range(1, 100))
    assert max(unmerged) <= 4 * run.ahead


def test_slow_merges_end_at_the_deadline():
    def merge(_):
        threading.Event().wait(0.2)

    run = Runner(lambda _: None, merge, Budget(time_limit=0.1, threads=8))
    assert not run.finish()
    assert run.merged <= 1
