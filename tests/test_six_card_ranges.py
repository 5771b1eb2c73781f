"""Six-card patterns, percentages and equities, against plain counts, matchers and samples."""

import json
import pickle
import random
from collections import Counter
from math import comb
from pathlib import Path

import numpy as np
import oracle
import pytest
from stored_cases import stored_cases
from test_omaha_ranges import BRACKETS, naive_match

import pokeq
from pokeq import (
    LimitError,
    Range,
    RangeError,
    Spot,
    combo_equity,
    equity,
    format_cards,
    parse_cards,
    pot_shares,
)
from pokeq.cli import main
from pokeq.ranges import HandList, hand_list, hands_of
from pokeq.spot import players

GAMES = ["plo6", "plo6-hilo"]
EVERY_HAND = comb(52, 6)
TRIPLE_SUITED = 4 * comb(13, 2) ** 3
# Only one suit has two cards or more.
SINGLE_SUITED = 4 * sum(comb(13, 6 - lone) * comb(3, lone) * 13**lone for lone in range(4))


def plo6(text):
    return Range(text, game="plo6")


def as_dict(hands):
    return dict(zip(map(tuple, hands.combos.tolist()), hands.weights.tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "count"),
    {
        "random": EVERY_HAND,
        "A": EVERY_HAND - comb(48, 6),
        "AA": sum(comb(4, aces) * comb(48, 6 - aces) for aces in (2, 3, 4)),
        "AAxxxx!AAA": 6 * comb(48, 4),
        "AK": EVERY_HAND - 2 * comb(48, 6) + comb(44, 6),
        "AsKs": comb(50, 4),
        "ssss": sum(comb(13, spades) * comb(39, 6 - spades) for spades in (4, 5, 6)),
        "$np": comb(13, 6) * 4**6,
        "RROONN": comb(13, 3) * 6**3,
        "$ts": TRIPLE_SUITED,
        "$ds": EVERY_HAND - SINGLE_SUITED,
        "wxyz": 4 * comb(13, 3) * 13**3 + 6 * comb(13, 2) ** 2 * 13**2,
        "[T+][T+][T+][T+][T+][T+]": comb(20, 6),
        "JT9876-": 5 * 4**6,
        "AAKKQQts": 4 * 6,
        "(AK)(QJ)(T9)": 4 * 3 * 2,
        "[KK+][QQ-JJ]32": 2 * 2 * 6 * 6 * 4 * 4,
    }.items(),
)
def test_sizes(text, count):
    assert len(plo6(text)) == count


def test_random_patterns_match_as_a_naive_search_does():
    rng, matched = random.Random(6), 0
    for _ in range(30):
        ranks = rng.choice([[*"AAKQJ"], [*"AAKKQ**RRON", *BRACKETS]])
        count = rng.randint(2, 6)
        places = [(rng.choice(ranks), rng.choice(["", "", *"hswwyz"])) for _ in range(count)]
        text = "".join(rank + suit for rank, suit in places)
        sample = [rng.sample(range(rng.choice([0, 32, 40]), 52), 6) for _ in range(20)]
        try:
            hands = plo6(text)
        except RangeError as error:
            if "no hand matches" in str(error):
                assert not any(naive_match(places, hand) for hand in sample), text
            continue
        for mask in rng.choices(hands_of(hands).masks, k=10):
            sample.append([card for card in range(52) if int(mask) >> card & 1])
        for hand in sample:
            assert (hand in hands) == naive_match(places, hand), (text, format_cards(hand))
        matched += 1
    assert matched > 20


def test_later_items_and_operators_give_each_hand_its_weight():
    def weight(hand):
        ranks, suits = Counter(card >> 2 for card in hand), Counter(card & 3 for card in hand)
        if ranks[0]:
            return 0
        return 0.25 if sorted(suits.values()) == [2, 2, 2] else 1 if ranks[12] > 1 else 0.5

    listed = as_dict(plo6("AKQJT@50, AAKQJT, AKQJT$ts:0.25, AKQJT2:0"))
    assert listed == {hand: weight(hand) for hand in as_dict(plo6("AKQJT")) if weight(hand)}


def test_hundreds_of_items_keep_their_own_weights():
    weights = {hand: (at + 1) / 512 for at, hand in enumerate([*as_dict(plo6("AKQJT9"))][:300])}
    items = [f"{format_cards(hand)}:{weight}" for hand, weight in weights.items()]
    assert as_dict(plo6(", ".join(["222233", *items]))) == weights | as_dict(plo6("222233"))


def test_long_ranges_combine_as_dicts_do(monkeypatch):
    monkeypatch.setattr(hand_list, "_MERGED_AT_ONCE", 1000)
    left, right = plo6("AKQJT@50, AAKQJT"), plo6("KQJT9, AKQJT$ts@75")
    one, other = as_dict(left), as_dict(right)
    for got, merge in [(left | right, max), (left & right, min), (left - right, float.__sub__)]:
        weights = {hand: merge(one.get(hand, 0.0), other.get(hand, 0.0)) for hand in one | other}
        assert as_dict(got) == {hand: weight for hand, weight in weights.items() if weight > 0}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "text", ["AA@50, KKK", "0.2%, 0.1%:0.5", "JT98$ts, JT987:hhh@30", "AsAhKsKh2d, AAAA:0.1"]
)
def test_text_pickles_and_links_read_back(text, game):
    typed = Range(text, game=game)
    for hands in (typed, typed & Range("JT987, AAKK2", game=game).without("Ks7h")):
        assert Range(str(hands), game=game) == pickle.loads(pickle.dumps(hands)) == hands
    spot = Spot([typed, "random"], game=game)
    assert Spot.parse(str(spot)) == Spot.from_url(spot.to_url()) == spot


def test_printing_is_compact():
    assert str(plo6("AAK, AA!K")) == "AA"
    assert str(plo6("AAKKQQ$ts, JT98@50")) == "JT98:0.5, AxAyKxKzQyQz"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AAxx", "4 places, and PLO6 has 6; write AA or AAxxxx"),
        ("AAKxx", "5 places, and PLO6 has 6; write AAK or AAKxxx"),
        ("AAKKts", r"AAKK\$ts for triple-suited, or TsAAKK"),
        ("AA$ss", "no agreed meaning"),
        ("$tp", "PLO4 only"),
        ("AKQJT98", "7 places"),
        ("AsAhKsKhQsQh, KK:50%", "two readings"),
        ("[50]AsAhKsKhQsQh", "never closed"),
        ("AsAsKsKhQsQh", "twice"),
        (",", "empty"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(RangeError, match=cause):
        plo6(text)


def test_triple_suited_is_for_six_cards():
    with pytest.raises(RangeError, match="PLO6 only"):
        Range("$ts", game="plo5")


def test_what_would_list_too_many_hands_is_refused(monkeypatch):
    wide = plo6("!A")
    with pytest.raises(LimitError, match="12,271,512 hands, and a result by hand lists at most"):
        combo_equity([wide, "AA"], game="plo6")
    with pytest.raises(LimitError, match="hands one by one"):
        str(wide.without("KsQh"))
    monkeypatch.setattr(players, "MOST_LISTED_HANDS", len(wide))
    assert len(Spot([wide, wide, "random"], game="plo6").players) == 3
    with pytest.raises(LimitError, match="13,509,304 hands or more"):
        Spot([wide, "AA"], game="plo6")


@pytest.mark.parametrize("game", GAMES)
def test_breakdown_and_filter_agree_with_the_oracle(game):
    board, hands = parse_cards("Ts9s4h3d8s"), Range("AKQJ2$ts, AKQJ2:sss@50", game=game)
    live = as_dict(hands.without(board))
    made = {hand: oracle.category_of(oracle.best(hand, board, game), game) for hand in live}
    flushes = {hand: live[hand] for hand in live if made[hand] == oracle.FLUSH}
    assert as_dict(hands.filter(board, "flush")) == flushes
    share = sum(flushes.values()) / sum(live.values())
    assert hands.breakdown(board)["flush"] == pytest.approx(share)
    if "hilo" in game:
        lows = {hand: live[hand] for hand in live if oracle.best_low(hand, board)}
        assert as_dict(hands.filter(board, "low")) == lows


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("texts", "board"),
    [
        (["AAKK32ts@50, AAKK42ts", "QJT954$ts:ss:hh:dd"], "Qc8h6s7c2c"),
        (["AsAh2s3hKdQd", "(JT)(98)(54)"], "7s6h2d3c"),
    ],
)
def test_narrow_ranges_have_the_oracles_equity(texts, board, game):
    seats = [list(as_dict(Range(text, game=game)).items()) for text in texts]
    expected = oracle.solve(game, seats, parse_cards(board)).equity
    assert equity(texts, board=board, game=game).equity == pytest.approx(expected, abs=1e-9)


def dealt_by_rejection(game, board, count):
    """The first seat's share in shuffled deals, of `A` against `!AA@50, ss` with their weights."""
    deck = np.array([card for card in range(52) if card not in board])
    cards = np.random.default_rng(6).permuted(np.tile(deck, (count, 1)), axis=1)
    holes = cards[:, :12].reshape(-1, 2, 6)
    boards = np.hstack([np.tile(np.array(board, int), (count, 1)), cards[:, 12 : 17 - len(board)]])
    aces, spades = (holes >= 48).sum(axis=2), (holes[:, 1] % 4 == 3).sum(axis=1)
    weights = (aces[:, 0] > 0) * np.where(spades > 1, 1, 0.5 * (aces[:, 1] < 2))
    shares = pot_shares(holes, boards, game=game)[:, 0]
    mean = np.average(shares, weights=weights)
    return mean, np.linalg.norm(weights * (shares - mean)) / weights.sum()


@pytest.fixture(scope="module")
def wide_ranges():
    return [plo6("A"), plo6("(!AA)@50, ss")]


@pytest.mark.parametrize(
    ("game", "board", "sampler"),
    [("plo6", "", "tiles"), ("plo6-hilo", "Ks7s2h", "tiles"), ("plo6-hilo", "", "plain")],
)
def test_wide_ranges_agree_with_shuffled_deals(game, board, sampler, wide_ranges, force):
    force(sampler)
    expected, error = dealt_by_rejection(game, parse_cards(board), 400_000)
    result = equity(wide_ranges, board=board, game=game, margin=0.001, seed=1)
    assert abs(result.equity[0] - expected) < 4 * np.hypot(error, result.stderr[0])


def test_a_time_limit_stops_wide_ranges(wide_ranges, counted_clock):
    assert equity(wide_ranges, game="plo6", time_limit=0.001, threads=1).stopped == "time"


def stored_values():
    """What cases/six-card-ranges-format-2.pickle holds."""
    return [
        Range("1%", game="plo6"),
        Range("1%", game="plo6-hilo", order="vs1"),
        plo6("AAKK$ts@50, (JT)(98)(76)"),
        plo6("AAKKQQts") | plo6("AsKsQsJsTs9s:0.25"),
        Spot.parse("plo6-hilo: A23$ds vs 2%-3% on Ks7h2d"),
    ]


def test_stored_pickles_open():
    stored = (Path(__file__).parent / "cases" / "six-card-ranges-format-2.pickle").read_bytes()
    assert pickle.loads(stored) == stored_values()


@pytest.mark.parametrize("case", stored_cases("six-card-ranges"), ids=lambda case: case["spot"])
def test_stored_text_and_links_keep_their_hands(case):
    spot = Spot.parse(case["spot"])
    assert Spot.from_url(case["link"]) == spot
    masks = hands_of(spot.players[0]).masks
    # The sum wraps round at 64 bits.
    assert [len(masks), int((masks * masks).sum())] == [case["combos"], case["sum_of_squares"]]
    result = equity(spot, margin=0.002, seed=1)
    assert json.loads(json.dumps(result.to_dict()))["spot"] == case["spot"]
    assert result.equity[0] == pytest.approx(case["equity"], abs=0.005)


def test_a_range_too_long_to_write_out_has_a_repr_and_stops_no_batch(tmp_path, capsys, monkeypatch):
    link = "/plo6?p=AsAhKsQh2c3c&p=r:JJT9&b=Kd7h2h&keep=2:flop:flush_draw"
    spot = pokeq.Spot.from_url(link)
    assert repr(spot).startswith("<Spot of plo6: AsAhKsQh2c3c vs range of ")
    monkeypatch.setattr("pokeq.text.MAX_TEXT", 1000)
    assert len(str(spot)) > 1000
    monkeypatch.setattr(HandList.tokens, "__defaults__", (10,))
    (tmp_path / "spots.txt").write_text(f"{link}\nAA vs KK\n")
    assert main(["--batch", str(tmp_path / "spots.txt")]) == 1
    refused, answered = map(json.loads, capsys.readouterr().out.splitlines())
    assert "hands one by one" in refused["error"]
    assert answered["spot"] == "AA vs KK"
