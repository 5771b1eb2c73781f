"""Where the command's answers go: a terminal, a pipe or a page."""

import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pokeq.errors import PokeqError
from pokeq.views.model import View, printable
from pokeq.views.text import plain_text


def complain(message: str) -> None:
    """Say one line on standard error."""
    print(f"pokeq: {printable(message)}", file=sys.stderr)


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, allow_nan=False))


def print_views(views: Sequence[View]) -> None:
    """In colour on a terminal, and as plain text anywhere else."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf"):
        from rich.console import Console

        from pokeq.views.terminal import show

        show(views, Console())
    else:
        print(plain_text(views))


def write_page(path: str, title: str, views: Sequence[View]) -> None:
    from pokeq.views.html import page

    try:
        Path(os.path.expanduser(path)).write_text(page(title, views), encoding="utf-8")
    except OSError as error:
        raise PokeqError(f"can't write {path!r}: {error.strerror}") from None
