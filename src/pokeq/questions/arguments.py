"""The types of the run options that every question takes."""

from collections.abc import Callable
from typing import Literal

from pokeq.engine import Progress

Method = Literal["auto", "exact", "sample"]
OnProgress = Callable[[Progress], object]
