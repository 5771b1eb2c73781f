"""`pokeq --batch FILE`: a spot a line in, a JSON line out."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedReader
from typing import NamedTuple, cast

from pokeq.cli.files import read_spot
from pokeq.cli.progress import progress_bar
from pokeq.cli.spots import run_options
from pokeq.engine.options import thread_count
from pokeq.errors import LimitError, PokeqError
from pokeq.questions.arguments import OnProgress
from pokeq.questions.equity import EquityResult
from pokeq.questions.equity_many import Job
from pokeq.questions.spreading import Spreader, reporter
from pokeq.spot import Spot, as_spot
from pokeq.text import MAX_TEXT

_BLOCK_BYTES = 1 << 16
_OTHER_FLAGS = ("range", "board", "chances", "next", "combos", "pot", "call", "html")


class _Line(NamedTuple):
    number: int
    spots_before: int
    bytes_read: int
    text: str
    is_too_long: bool


_Answer = tuple[_Line, EquityResult | PokeqError]


def run_batch(args: Namespace) -> bool:
    """Answer every line. False if any was bad."""
    _check_flags(args)
    batch = _Batch(args)
    path = os.path.expanduser(args.batch)
    with _opened(path) as stream, progress_bar("Batch") as bar:
        # A pipe has no known end, and on a terminal the answers themselves show progress.
        size = 0 if path == "-" or sys.stdout.isatty() else os.path.getsize(path)
        report = reporter(bar if size else None, size)
        for lines in _blocks(stream):
            batch.run(lines, report)
    return batch.all_good


def _check_flags(args: Namespace) -> None:
    if args.spot:
        raise PokeqError("--batch takes its spots from the file: give no other")
    for name in _OTHER_FLAGS:
        if getattr(args, name) is not None and getattr(args, name) is not False:
            raise PokeqError(f"--batch prints each spot's equity, so it doesn't go with --{name}")
    Spot.parse("random", game=args.game, order=args.order)  # or every line would be blamed


def _opened(path: str) -> AbstractContextManager[BufferedReader]:
    if path == "-":
        return nullcontext(cast(BufferedReader, sys.stdin.buffer))
    try:
        return open(path, "rb")
    except OSError as error:
        raise PokeqError(f"can't read {path!r}: {error.strerror}") from None


def _ready_lines(stream: BufferedReader) -> Iterator[list[bytes]]:
    """The lines that are ready, never waiting for more: the writer may be awaiting an answer."""
    unfinished, after_return = bytearray(), False
    while block := stream.read1(_BLOCK_BYTES):
        lines = block.removeprefix(b"\n" if after_return else b"").splitlines(keepends=True)
        after_return = block.endswith(b"\r")
        tail = b"" if block.endswith((b"\r", b"\n")) else lines.pop()
        if lines:
            yield [bytes(unfinished) + lines[0], *lines[1:]]
            unfinished.clear()
        if len(unfinished) <= MAX_TEXT:  # more can't make the line any less refused
            unfinished += tail
    yield [bytes(unfinished)]


def _blocks(stream: BufferedReader) -> Iterator[list[_Line]]:
    number = spots = bytes_read = 0
    for ready in _ready_lines(stream):
        lines: list[_Line] = []
        for raw in ready:
            number, bytes_read = number + 1, bytes_read + len(raw)
            text, is_too_long = raw.decode("utf-8-sig", "replace").strip(), len(raw) > MAX_TEXT
            if text or is_too_long:
                lines.append(_Line(number, spots + len(lines), bytes_read, text, is_too_long))
        spots += len(lines)
        yield lines


class _Batch:
    def __init__(self, args: Namespace) -> None:
        options = run_options(args)
        self._threads = thread_count(options.pop("threads"))
        self._job = Job.checked(**options)
        self._game, self._order = args.game, args.order
        self._out = sys.stdout  # A progress bar would reroute it to the terminal.
        self._bytes_done = 0
        self.all_good = True

    def run(self, lines: list[_Line], report: Callable[[int], None]) -> None:
        Spreader(
            lambda at, threads, progress: self._answer(lines[at], threads, progress),
            self._print,
            lambda: report(self._bytes_done),
        ).run(len(lines), self._threads)

    def _answer(self, line: _Line, threads: int, progress: OnProgress) -> _Answer:
        if line.is_too_long:
            return line, LimitError(f"this line is over the limit of {MAX_TEXT >> 20} MB")
        if "\N{REPLACEMENT CHARACTER}" in line.text or "\0" in line.text:
            return line, PokeqError("this line is not UTF-8 text: save the file as UTF-8")
        try:
            spot = as_spot(read_spot([line.text], self._game, self._order))
            estimate = self._job.estimate(spot, line.spots_before, threads, progress)
        except PokeqError as error:
            return line, error
        return line, EquityResult(spot, estimate)

    def _print(self, answer: _Answer) -> None:
        line, found = answer
        self.all_good &= not isinstance(found, PokeqError)
        data = {"error": str(found)} if isinstance(found, PokeqError) else found.to_dict()
        print(
            json.dumps({"line": line.number, **data}, allow_nan=False), file=self._out, flush=True
        )
        self._bytes_done = line.bytes_read
