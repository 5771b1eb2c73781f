"""From the files that poker rooms write to hands whose chips balance.

`files` finds and opens the files, and `reading` cuts them into hands. A room's dialect, such as
`pokerstars`, enters each line in a `ledger`, which checks the chips and gives a `Hand`.
"""
