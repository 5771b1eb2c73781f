"""`pokeq --batch FILE`: a spot a line in, and a JSON line or rows of CSV out."""

import csv
import json
import os
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedReader, TextIOWrapper
from typing import NamedTuple, cast

from pokeq.cli.files import read_spot
from pokeq.cli.output import complain, csv_cell
from pokeq.cli.progress import progress_bar
from pokeq.cli.spots import run_options
from pokeq.engine.many_spots import Found, answer_spots
from pokeq.errors import LimitError, PokeqError
from pokeq.questions.equity import BOARD_COLUMNS, EquityResult
from pokeq.running import Budget, OnProgress, Progress
from pokeq.spot import Spot, SpotRecord, as_spot, record_of
from pokeq.text import MAX_TEXT, quoted_path

_BLOCK_BYTES = 1 << 16
_OTHER_FLAGS = (
    "range", "board", "second_board", "dead", "chances", "next", "combos", "hand_margin", "flops",
    "pot", "call", "stacks", "prizes", "html",
)  # fmt: skip


class _Line(NamedTuple):
    number: int
    bytes_read: int
    text: str
    is_too_long: bool


def run_batch(args: Namespace) -> bool:
    """Answer every line. False if any was bad."""
    _check_flags(args)
    path = os.path.expanduser(args.batch)
    with _opened(path) as stream, progress_bar("Batch") as bar:
        # A pipe has no known end, and on a terminal the answers themselves show progress.
        size = 0 if path == "-" or sys.stdout.isatty() else os.path.getsize(path)
        batch = _Batch(args, bar if size else None, size)
        for lines in _blocks(stream):
            batch.run(lines)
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
    number = bytes_read = 0
    for ready in _ready_lines(stream):
        lines: list[_Line] = []
        for raw in ready:
            number, bytes_read = number + 1, bytes_read + len(raw)
            text, is_too_long = raw.decode("utf-8-sig", "replace").strip(), len(raw) > MAX_TEXT
            if text or is_too_long:
                lines.append(_Line(number, bytes_read, text, is_too_long))
        yield lines


class _Batch:
    def __init__(self, args: Namespace, progress: OnProgress | None, size: int) -> None:
        self._budget, self._size = Budget(**run_options(args), progress=progress), size or 1
        self._game, self._order = args.game, args.order
        self._out = sys.stdout  # A progress bar would reroute it to the terminal.
        if args.csv and isinstance(self._out, TextIOWrapper):
            self._out.reconfigure(encoding="utf-8")
        self._write = self._write_csv if args.csv else self._write_json
        self._has_header = False
        self._unanswered: deque[tuple[_Line, Spot | PokeqError]] = deque()
        self._answered = 0
        self.all_good = True

    def run(self, lines: list[_Line]) -> None:
        answer_spots(map(self._read, lines), self._answered, self._budget, self._print)

    def _read(self, line: _Line) -> SpotRecord | PokeqError:
        try:
            spot: Spot | PokeqError = self._spot(line)
        except PokeqError as error:
            spot = error
        self._unanswered.append((line, spot))
        return record_of(spot) if isinstance(spot, Spot) else spot

    def _spot(self, line: _Line) -> Spot:
        if line.is_too_long:
            raise LimitError(f"this line is over the limit of {MAX_TEXT >> 20} MB")
        if "\N{REPLACEMENT CHARACTER}" in line.text or "\0" in line.text:
            raise PokeqError("this line is not UTF-8 text: save the file as UTF-8")
        return as_spot(read_spot([line.text], self._game, self._order))

    def _print(self, found: Found) -> None:
        line, spot = self._unanswered.popleft()
        answer = found if isinstance(found, PokeqError) else EquityResult(cast(Spot, spot), found)
        try:
            self._write(line.number, answer)
        except LimitError as error:  # a range that is too long to write out
            answer = found = error
            self._write(line.number, error)
        self._out.flush()
        self._answered += 1
        self.all_good &= answer is not found
        self._budget.latest = Progress(line.bytes_read / self._size, None)

    def _write_json(self, number: int, found: EquityResult | PokeqError) -> None:
        data = {"error": str(found)} if isinstance(found, PokeqError) else found.to_dict()
        print(json.dumps({"line": number, **data}, allow_nan=False), file=self._out)

    def _write_csv(self, number: int, found: EquityResult | PokeqError) -> None:
        if isinstance(found, PokeqError):
            complain(f"error: line {number}: {found}")
            return
        writer, table = csv.writer(self._out, lineterminator="\n"), found.to_table()
        for name in BOARD_COLUMNS:  # since any later line may have two boards
            table.setdefault(name, [None] * len(found.equity))
        if not self._has_header:
            writer.writerow(["line", "spot", *table])
            self._has_header = True
        start = number, str(found.spot)
        writer.writerows(map(csv_cell, start + row) for row in zip(*table.values(), strict=True))
