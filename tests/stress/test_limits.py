"""Each documented limit, from both sides, in a process with capped memory and CPU time."""

import os
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.stress

MOST_BYTES = 2 * 2**30
# CPU seconds, which don't depend on what else the machine is doing.
TO_REFUSE, TO_ANSWER = 5, 60
PRELUDE = """
from pokeq import *
LIMIT = 16 * 2**20
def filled(piece, start="", end=""):
    room = LIMIT - len((start + end).encode())
    return start + piece * (room // len(piece.encode())) + end
def nested(depth):
    return "(" * depth + "AA" + ")" * depth
def broad_terms(count):
    cards = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    pairs = [one + other for one in cards for other in cards if one != other]
    return ",".join(pairs[:count])
def seats(count, player):
    return " vs ".join([player] * count)
try:
    print(eval(input()))
except PokeqError as error:
    assert len(str(error)) < 500
    print(type(error).__name__)
"""

REFUSED = {
    "parse_cards(' ' * LIMIT + 'Ah')": "LimitError",
    "evaluate(' ' * LIMIT + 'AhKhQhJhTh')": "LimitError",
    "Range(filled('AA,') + 'KK')": "LimitError",
    "Range(filled('A♠K♠,') + 'A♠Q♠,')": "LimitError",
    "Range(filled('AA,') + 'KK', game='plo5')": "LimitError",
    "Range.read('/dev/zero')": "LimitError",
    "Spot.parse('AhKh vs ' + filled('AA,'))": "LimitError",
    "Spot.from_url('/holdem?p=AhKh&p=r:' + filled('AA,'))": "LimitError",
    "Range(nested(33), game='plo4')": "LimitError",
    "Range(filled('('), game='plo5')": "LimitError",
    "Range(broad_terms(2001), game='plo5')": "LimitError",
    "Range(broad_terms(601), game='plo6')": "LimitError",
    "Spot.parse('plo6: 90% vs 91% vs 92% vs 93%')": "LimitError",
    "combo_equity('plo6: 40% vs AA')": "LimitError",
    "str(Range('random', game='plo6').filter('Ks7h2h', 'weak_pair+'))": "LimitError",
    "equity(seats(11, 'random'))": "SpotError",
    "equity('plo5: ' + seats(10, 'random'))": "SpotError",
    "equity('AA vs AA vs AA')": "SpotError",
    "equity(seats(9, 'JJ+, AJ+, KJ+, QJ'))": "SpotError",
    "equity(seats(9, 'Kx+, AA, KK'))": "SpotError",
    "equity('plo5: ' + seats(5, 'A'))": "SpotError",
    "equity(seats(10, 'random'), method='exact')": "LimitError",
    "equity('plo5: ' + seats(9, 'random'), method='exact', time_limit=60)": "LimitError",
    "hand_strength('Ks7h2d', bins=10**9)": "LimitError",
}

ANSWERED = {
    "len(Range(filled('AA,')))": "6",
    "len(Range(filled('random,')))": "1326",
    "len(Range(filled('A♠K♠:0.5,')))": "1",
    "len(Range(filled('[50]AA[/50],')))": "6",
    "len(Range(filled(' ', end='AA')))": "6",
    "len(Range(filled('0', start='AA:0.5')))": "6",
    "len(Range(filled('AhKhQdJd:0.5,'), game='plo4'))": "1",
    "len(Range(filled('AA,'), game='plo5'))": "108336",
    "len(Range(broad_terms(2000), game='plo5')) > 0": "True",
    "len(Range(broad_terms(600), game='plo6')) > 0": "True",
    "equity('plo6: 80% vs 81% vs 82% vs 83%', margin=0.01).stopped": "margin",
    "len(Range('70%', game='plo6') | Range('30%-100%', game='plo6'))": "20358520",
    "len(Range(nested(32), game='plo5'))": "108336",
    "len(Spot.parse(filled('AA,', start='KhKd vs ')).players[1])": "6",
    "len(Spot.from_url(filled('AA%2C', start='/holdem?p=KhKd&p=r:')).players[1])": "6",
    "len(parse_cards(filled(' ', end='Ah')))": "1",
    "round(sum(equity(seats(10, 'random')).equity), 9)": "1.0",
    "round(sum(equity(seats(10, 'TT+, AQs+, AKo'), margin=0.005).equity), 9)": "1.0",
    "round(sum(equity(seats(6, 'QQ+, AK')).equity), 9)": "1.0",
    "equity('plo5: ' + seats(9, '!AA'), time_limit=1).exact": "False",
    "equity(seats(3, 'random'), samples=10**30, time_limit=1).stopped": "time",
    "equity(seats(3, 'random'), margin=1e-300, time_limit=1).stopped": "time",
    "equity(seats(4, '40%'), threads=10**9).stopped": "margin",
    "hand_strength('Ks7h2d', bins=1000).histogram.shape": "(1326, 1000)",
}

# The longest texts that may be given, made of what could make a parser go back over them.
PIECES = ["A", "1", "[", ")", "#", ":", "!", "?", "/", "%", "-", "\n", "AA:", "AA!", "(AA)", " vs "]
PIECES += ["%41", "%FF", "&"]
READERS = [
    "parse_cards({})",
    "Range({})",
    "Range({}, game='plo5')",
    "Spot.parse({})",
    "Spot.from_url({})",
]


def outcome(expression, seconds):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    done = subprocess.run(
        [sys.executable, "-c", PRELUDE],
        input=expression,
        # Each thread reserves address space, so the cap would otherwise depend on the core count.
        env=os.environ | {"POKEQ_THREADS": "2", "OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"},
        preexec_fn=cap,
        capture_output=True,
        encoding="utf-8",
        timeout=20 * seconds,
    )
    assert done.returncode == 0, done.stderr[-2000:] or "out of CPU time"
    return done.stdout.strip()


@pytest.mark.parametrize("expression", REFUSED)
def test_past_a_limit_is_refused_at_once(expression):
    assert outcome(expression, TO_REFUSE) == REFUSED[expression]


@pytest.mark.parametrize("expression", ANSWERED)
def test_at_a_limit_is_answered(expression):
    assert outcome(expression, TO_ANSWER) == ANSWERED[expression]


@pytest.mark.parametrize("piece", PIECES, ids=repr)
@pytest.mark.parametrize("reader", READERS)
def test_the_longest_nonsense_is_refused(reader, piece):
    start = "/holdem?p=r:" if "url" in reader else ""
    assert outcome(reader.format(f"filled({piece!r}, {start!r}, '~')"), TO_ANSWER).endswith("Error")
