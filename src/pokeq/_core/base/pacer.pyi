from collections.abc import Callable
from typing import final

@final
class Pacer:
    pause: Callable[[], object] | None
