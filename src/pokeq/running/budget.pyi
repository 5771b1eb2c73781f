from collections.abc import Callable

from typing_extensions import disjoint_base

from pokeq.running.options import OnProgress, Progress

DEFAULT_MARGIN: float
GRACE: float

@disjoint_base
class Budget:
    method: str
    margin: float
    hand_margin: float
    time_limit: float
    deadline: float
    open_ended: bool
    seed: int | None
    threads: int | None
    progress: OnProgress | None
    latest: Progress
    def __init__(
        self,
        method: str = "auto",
        margin: float | None = None,
        samples: int | None = None,
        time_limit: float | None = None,
        seed: int | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
        hand_margin: float | None = None,
    ) -> None: ...
    @property
    def asked_method(self) -> str: ...
    @property
    def samples(self) -> int | None: ...
    @property
    def start(self) -> float: ...
    def part(self, number: int, threads: int | None) -> Budget: ...
    def elapsed(self) -> float: ...
    def seconds_left(self) -> float: ...
    def cancel(self) -> None: ...
    def pause(self) -> None: ...
    def report(self, so_far: Callable[[], Progress] | None = None) -> None: ...
