"""The shipped tables against their generators."""

import random
import runpy
from pathlib import Path

import numpy as np

import pokeq
from pokeq.rulesets import shipped_table

TOOLS = Path(__file__).parents[1] / "tools"


def test_the_rank_hash_gives_every_pattern_its_own_slot():
    tool = runpy.run_path(str(TOOLS / "make_rank_hash.py"))
    keys, offsets = shipped_table("rank_keys.npy"), shipped_table("rank_offsets.npy")
    sums = tool["rank_counts"]() @ keys
    slots = sums % (1 << tool["SLOT_BITS"]) ^ offsets[sums >> 32 - tool["BUCKET_BITS"]]
    assert len(np.unique(slots)) == len(sums) == 6175 + 18395 + 49205
    assert np.array_equal(keys, tool["keys_for"](0))


def test_preflop_wins_match_a_fresh_count():
    tool = runpy.run_path(str(TOOLS / "make_preflop_table.py"))
    wins, rng = shipped_table("preflop_wins.npy"), random.Random(0)
    for row in range(169):
        for column in rng.sample(range(1326), 5):
            rival = tuple(pokeq.COMBOS[column].tolist())
            assert wins[row, column] == tool["boards_won"](tool["hand_of_row"](row), rival)
