"""Where the command's answers go: a terminal, a pipe or a page."""

import csv
import errno
import io
import json
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, TextIO

from pokeq.errors import PokeqError
from pokeq.text import quoted_path
from pokeq.views.model import View, printable
from pokeq.views.text import plain_text


def complain(message: str) -> None:
    """Say one line on standard error."""
    try:
        print(_spelled_for(sys.stderr, f"pokeq: {printable(message)}", "+/-"), file=sys.stderr)
    except OSError:
        silence(sys.stderr)


def _spelled_for(stream: TextIO, text: str, plus_minus: str) -> str:
    """Put `plus_minus` for a `±` that the stream can't write: `?` would mean "too rough"."""
    return (
        text if "±".encode(stream.encoding or "utf-8", "ignore") else text.replace("±", plus_minus)
    )


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and is_invalid_write)


def silence(stream: TextIO) -> None:
    """Give up a stream whose write failed, or Python would fail at it again on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, allow_nan=False))


def print_csv(table: Mapping[str, Iterable[object]]) -> None:
    """Columns under their names. A missing figure is an empty cell."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(table)
    writer.writerows(zip(*(map(csv_cell, column) for column in table.values()), strict=True))


def csv_cell(value: object) -> object:
    """What to write for a value. Text can neither steer a terminal nor become a formula."""
    if isinstance(value, str):
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    if isinstance(value, datetime):
        return value.isoformat(" ")
    return value if value == value else None


def print_views(views: Sequence[View]) -> None:
    """In colour on a terminal, and as plain text anywhere else."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf"):
        from rich.console import Console

        from pokeq.views.terminal import show

        # Older releases of rich take an empty NO_COLOR as set.
        show(views, Console(no_color=bool(os.environ.get("NO_COLOR"))))
    else:
        # One character, so that the columns stay in line.
        print(_spelled_for(sys.stdout, plain_text(views), "~"))


def check_page_path(path: str | None, inputs: Iterable[str | os.PathLike[str]]) -> None:
    """Refuse a page that would take the place of a file that was read, by whatever name."""
    page = os.path.expanduser(path or "")
    if os.path.isfile(page) and any(os.path.samefile(page, each) for each in inputs):
        name = quoted_path(page)
        raise PokeqError(f"--html would overwrite {name}, which is read here: name another file")


def write_page(path: str, title: str, views: Sequence[View]) -> None:
    from pokeq.views.html import page

    try:
        Path(os.path.expanduser(path)).write_text(page(title, views), encoding="utf-8")
    except OSError as error:
        raise PokeqError(f"can't write {quoted_path(path)}: {error.strerror}") from None
