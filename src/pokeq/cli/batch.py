"""`pokeq --batch FILE`: a spot a line in, and a JSON line or rows of CSV out."""

import csv
import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedReader, TextIOWrapper
from typing import NamedTuple, cast

from pokeq.asking.arguments import OnProgress
from pokeq.cli.files import read_spot
from pokeq.cli.output import complain, csv_cell
from pokeq.cli.progress import progress_bar
from pokeq.cli.spots import run_options
from pokeq.engine.options import thread_count
from pokeq.errors import LimitError, PokeqError
from pokeq.questions.equity import EquityResult
from pokeq.questions.equity_many import Job
from pokeq.questions.spreading import Spreader, reporter
from pokeq.spot import Spot, as_spot
from pokeq.text import MAX_TEXT, quoted_path

_BLOCK_BYTES = 1 << 16
_OTHER_FLAGS = (
    "range", "board", "dead", "chances", "next", "combos", "hand_margin", "flops", "pot", "call",
    "html",
)  # fmt: skip


class _Line(NamedTuple):
    number: int
    spots_before: int
    bytes_read: int
    text: str
    is_too_long: bool


class _Answer(NamedTuple):
    line: _Line
    found: EquityResult | PokeqError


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
        if (value := getattr(args, name, None)) is not None and value is not False:
            flag = name.replace("_", "-")
            raise PokeqError(f"--batch prints each spot's equity, so it doesn't go with --{flag}")
    Spot.parse("random", game=args.game, order=args.order)  # or every line would be blamed


def _opened(path: str) -> AbstractContextManager[BufferedReader]:
    if path == "-":
        return nullcontext(cast(BufferedReader, sys.stdin.buffer))
    try:
        return open(path, "rb")
    except OSError as error:
        raise PokeqError(f"can't read {quoted_path(path)}: {error.strerror}") from None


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
        if args.csv and isinstance(self._out, TextIOWrapper):
            self._out.reconfigure(encoding="utf-8")
        self._write = self._write_csv if args.csv else self._write_json
        self._has_header = False
        self._bytes_done = 0
        self.all_good = True

    def run(self, lines: list[_Line], report: Callable[[int], None]) -> None:
        Spreader(
            lambda at, threads, progress: self._answer(lines[at], threads, progress),
            self._print,
            lambda: report(self._bytes_done),
        ).run(len(lines), self._threads)

    def _answer(self, line: _Line, threads: int, progress: OnProgress) -> _Answer:
        try:
            return _Answer(line, self._equity(line, threads, progress))
        except PokeqError as error:
            return _Answer(line, error)

    def _equity(self, line: _Line, threads: int, progress: OnProgress) -> EquityResult:
        if line.is_too_long:
            raise LimitError(f"this line is over the limit of {MAX_TEXT >> 20} MB")
        if "\N{REPLACEMENT CHARACTER}" in line.text or "\0" in line.text:
            raise PokeqError("this line is not UTF-8 text: save the file as UTF-8")
        spot = as_spot(read_spot([line.text], self._game, self._order))
        return EquityResult(spot, self._job.estimate(spot, line.spots_before, threads, progress))

    def _print(self, answer: _Answer) -> None:
        line, found = answer
        self._write(line.number, found)
        self._out.flush()
        self.all_good &= not isinstance(found, PokeqError)
        self._bytes_done = line.bytes_read

    def _write_json(self, number: int, found: EquityResult | PokeqError) -> None:
        data = {"error": str(found)} if isinstance(found, PokeqError) else found.to_dict()
        print(json.dumps({"line": number, **data}, allow_nan=False), file=self._out)

    def _write_csv(self, number: int, found: EquityResult | PokeqError) -> None:
        if isinstance(found, PokeqError):
            complain(f"error: line {number}: {found}")
            return
        writer, table = csv.writer(self._out, lineterminator="\n"), found.to_table()
        if not self._has_header:
            writer.writerow(["line", "spot", *table])
            self._has_header = True
        start = number, str(found.spot)
        writer.writerows(map(csv_cell, start + row) for row in zip(*table.values(), strict=True))
