"""The history reader on many random hands, and fuzzed for POKEQ_FUZZ_SECONDS."""

import os
import random
import time

import pytest
from mangling import check_mangled, mangled
from random_hands import GAMES, ODD_NAMES, random_hand

import pokeq

pytestmark = pytest.mark.stress


@pytest.mark.parametrize("game", GAMES)
def test_every_player_of_random_hands_comes_out_as_the_dealer_says(game, tmp_path):
    played = [random_hand(seed, game) for seed in range(2000 if GAMES[game][0] == 2 else 100)]
    (tmp_path / "hands.txt").write_text("".join(hand.text for hand in played), "utf-8")
    for name in ("Hero", *ODD_NAMES):
        report = pokeq.luck(tmp_path, player=name)
        table = report.to_table()
        own = [hand for hand in played if name in hand.won]
        assert table["won"] == [hand.won[name] for hand in own]
        expected = [hand.expected.get(name, hand.won[name]) for hand in own]
        assert table["expected"] == pytest.approx(expected, abs=1e-6)
        unadjusted = {each["hand"] for each in report.to_dict()["unadjusted"]}
        assert unadjusted == {hand.number for hand in own if name in hand.unadjusted}


def test_mangled_hands_are_read_or_listed(tmp_path):
    rng, end = random.Random(1), time.monotonic() + int(os.environ.get("POKEQ_FUZZ_SECONDS", "30"))
    texts = [random_hand(seed).text for seed in range(300)]
    while time.monotonic() < end:
        check_mangled(mangled(rng, rng.choice(texts)), tmp_path)
