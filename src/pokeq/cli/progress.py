"""A progress bar for long runs."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

    from pokeq.running import OnProgress, Progress

# A bar for any shorter run would only flicker.
_QUIET_SECONDS = 0.4


@contextmanager
def progress_bar(label: str) -> Iterator[OnProgress | None]:
    """A `progress` callback that draws on standard error, if that is a terminal."""
    started = monotonic()
    bar: rich.progress.Progress | None = None

    def update(progress: Progress) -> None:
        nonlocal bar
        if monotonic() - started > _QUIET_SECONDS:
            if bar is None:
                bar = cleanup.enter_context(_new_bar(label))
            bar.update(bar.task_ids[0], completed=progress.fraction, refresh=True)

    with ExitStack() as cleanup:
        yield update if sys.stderr.isatty() else None


def _new_bar(label: str) -> rich.progress.Progress:
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
    bar.add_task(label, total=1)
    return bar
