"""From the files that poker rooms write to hands whose chips balance.

`files` finds and opens the files, and `reading` cuts them into hands. A room's dialect, such as
`pokerstars`, enters each line in a `ledger`, which checks the chips and gives a `Hand`.
"""

from pokeq.luck_report.histories.files import Paths, files_on_disk
from pokeq.luck_report.histories.hand import AllIn, Hand, Skipped, Unadjusted, as_float
from pokeq.luck_report.histories.reading import Found, read_hands

__all__ = [
    "AllIn",
    "Found",
    "Hand",
    "Paths",
    "Skipped",
    "Unadjusted",
    "as_float",
    "files_on_disk",
    "read_hands",
]
