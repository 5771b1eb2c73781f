"""A program that interrupts pokeq's calls again and again, and must then still work and exit.

python tests/interrupted.py opcodes | timer COUNT
"""

import faulthandler
import os
import random
import signal
import subprocess
import sys
import threading
import time

import numpy as np

import pokeq
from pokeq.running import Budget, Runner, pool

SAMPLED = "AhKh vs 22+ vs random"
ROWS = np.tile(np.arange(7, dtype=np.uint8), (300_000, 1))
CALLS = [
    lambda: pokeq.equity(SAMPLED, seed=1, margin=0.003, threads=3),
    lambda: pokeq.equity("AhKh vs QQ+ vs JJ dead 2c", threads=2),
    lambda: pokeq.equity(f"{SAMPLED} on Qh7h2c / Kd8s4s", seed=1, margin=0.005, threads=3),
    lambda: pokeq.equity_many([SAMPLED] * 4, seed=1, samples=1, threads=2),
    lambda: pokeq.equity_array(ROWS[:200, :2], opponents=2, margin=0.1, seed=1, threads=2)[0].sum(),
    lambda: int(pokeq.evaluate_many(ROWS, threads=2).sum()),
]
PATIENCE = 30
TRACED = {"pool.py", "runner.py", "rows.py", "threading.py", "thread.py", "queue.py"}


class Interrupt(BaseException):
    pass


def check_that_workers_help():
    """No shard ends until three threads are each in one."""
    together = threading.Barrier(3, timeout=PATIENCE)
    assert Runner(lambda _: together.wait(), lambda _: False, Budget(threads=3), 3).finish()


def check_that_workers_come_to_rest():
    def is_busy():
        frames = sys._current_frames()
        workers = [each for each in threading.enumerate() if each.name.startswith("pokeq")]
        return any(frames[each.ident].f_code.co_name != "_serve" for each in workers if each.ident)

    while is_busy():
        time.sleep(0.01)


def endless_run():
    """Its workers would never stop of their own accord."""
    merged = []
    Runner(
        lambda _: time.sleep(0), lambda _: merged.append(0) or len(merged) > 3, Budget(threads=3)
    ).finish()


def is_stopped_anew(call, tried):
    """Raise at the first opcode not yet tried, in the threads' code or the standard library's."""

    def trace(frame, event, _):
        if os.path.basename(frame.f_code.co_filename) not in TRACED:
            return None
        frame.f_trace_opcodes = True
        if event == "opcode" and (frame.f_code, frame.f_lasti) not in tried:
            tried.add((frame.f_code, frame.f_lasti))
            raise Interrupt
        return trace

    sys._getframe().f_trace_opcodes = True  # Python 3.12 looks for this as tracing starts
    sys.settrace(trace)
    try:
        call()
    except Interrupt:
        return True
    finally:
        sys.settrace(None)
    return False


def with_a_new_pool():
    pool._pool.cache_clear()
    pool.start_threads(1)
    pool.lend_threads(2, time.time)


def at_every_opcode():
    count = 0
    for call in (
        with_a_new_pool,
        endless_run,
        lambda: pokeq.equity_many([SAMPLED] * 4, samples=1, threads=2),
    ):
        tried = set()
        while is_stopped_anew(call, tried):
            faulthandler.dump_traceback_later(2 * PATIENCE, exit=True)
            check_that_workers_help()
        count += len(tried)
    return count


def by_timer(count):
    armed = []  # On a busy machine, a signal can arrive after its timer was stopped.

    def interrupt(*_):
        if armed:
            armed.clear()
            raise Interrupt

    signal.signal(signal.SIGALRM, interrupt)
    rng, landed = random.Random(0), 0
    while landed < count:
        faulthandler.dump_traceback_later(2 * PATIENCE, exit=True)
        try:
            armed.append(True)
            signal.setitimer(signal.ITIMER_REAL, rng.uniform(1e-5, 2e-3))
            rng.choice(CALLS)()
            armed.clear()
        except Interrupt:
            landed += 1
            if landed % 100 == 0:
                check_that_workers_help()
    return landed


def interrupts_survived(*arguments):
    done = subprocess.run([sys.executable, __file__, *arguments], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return int(done.stdout)


if __name__ == "__main__":
    before = [call() for call in CALLS]
    interrupts = at_every_opcode() if sys.argv[1] == "opcodes" else by_timer(int(sys.argv[2]))
    check_that_workers_help()
    check_that_workers_come_to_rest()
    assert [call() for call in CALLS] == before
    print(interrupts)
