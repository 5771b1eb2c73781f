"""The equity of an array of hands: its first rows."""

import numpy as np
from numpy.typing import NDArray

from pokeq.views.model import Column, Row, Table, View, counted, muted, plain, strong

_ROWS_SHOWN = 10


def hand_rows_view(equity: NDArray[np.float64], margin: NDArray[np.float64]) -> View:
    rows = [
        Row([muted(str(at)), strong(f"{share:.2%}"), plain(f"±{error:.2%}" if error else "exact")])
        for at, (share, error) in enumerate(zip(equity[:_ROWS_SHOWN], margin, strict=False))
    ]
    table = Table([Column(title, "number") for title in ("Row", "Equity", "Margin")], rows)
    shown = f", of which the first {_ROWS_SHOWN} are shown" * (len(equity) > _ROWS_SHOWN)
    return View("Equity by row", [], [table] if rows else [], counted(len(equity), "row") + shown)
