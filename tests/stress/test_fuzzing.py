"""Coverage-guided fuzzing of every parser, for POKEQ_FUZZ_SECONDS each."""

import os
import re
import subprocess
import sys

import fuzzer
import pytest
from stored_cases import stored_cases

import pokeq

pytestmark = pytest.mark.stress

SECONDS = int(os.environ.get("POKEQ_FUZZ_SECONDS", "30"))

CARDS = ["AhKh", "[Qh 7h 2c] [3d]", "10♠, A♥\ufe0f", "\ufeffah\xa0KD"]
EXPORTS = [
    "AKs\n0.5;1200\nAA\n1.0;\n",
    "(AK)(QJ)\n0.25;-3\nKKAA\n1;2\n",
    "hand,weight,ev\nAhKhQdJd,0.5,1.5\n",
    "{100:22+,A2s+,24:A4o}",
]
# The notation's own words, then what Python reads as digits, spaces or letters and poker doesn't.
WORDS = [
    *(
        " vs ",
        " v ",
        " on ",
        " dead ",
        "|",
        "plo4:",
        "plo5:",
        "6+:",
        "random",
        "none",
    ),
    *(" / ", " twice", " and ", "???", "&b2="),
    *("&p=", "&p=r:", "&b=", "&d=", "&rules=classic", "&rank=vs1", "%25", "%00", "https://"),
    *("AA", "Ah", "AKs", "xx", "10", "15%", "[50]", "[/50]", ":0.5", "@50", "$ds", "$0g", "[A-J]"),
    *("1e999", "1e-999", "nan", "inf", "-0", "1_0", "#tag#", "set_range OOP ", "\r\n", "\0"),
    *("♠", "–", "\ufeff", "\xa0", "²", "٣", "ſ", "İ", "ı", "ß", "\u212a", "\x1c", "9" * 30),
]


def seeds(target):
    if target == "cards":
        return CARDS
    if target in fuzzer.GAMES:
        ranges = stored_cases("ranges")
        alike = [case for case in ranges if case["game"][:3] == target[:3]]
        return [case["text"] for case in alike] + EXPORTS
    spots = [
        pokeq.Spot(case["players"], board=case["board"], dead=case["dead"], game=case["game"])
        for case in stored_cases("spots")
    ]
    return [spot.to_url() if target == "link" else str(spot) for spot in spots]


@pytest.mark.parametrize("target", fuzzer.TARGETS)
def test_text_is_read_or_refused_with_a_pokeq_error(target, tmp_path):
    corpus, words = tmp_path / "corpus", tmp_path / "words"
    corpus.mkdir()
    for number, text in enumerate(seeds(target)):
        (corpus / str(number)).write_bytes(text.encode())
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    words.write_text("".join(f'"{word}"\n' for word in escaped), "ascii")

    limits = [f"-max_total_time={SECONDS}", "-timeout=20", "-rss_limit_mb=2048", "-max_len=200"]
    command = [sys.executable, fuzzer.__file__, target, corpus, f"-dict={words}", *limits]
    # A shell in between, or the fuzzer would inherit this process's record of peak memory.
    command = ["sh", "-c", '"$@"; exit $?', "sh", *command]
    done = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log[-4000:]

    (before,) = re.findall(r"INITED cov: \d+ ft: (\d+)", log)
    ((runs, after),) = re.findall(r"#(\d+)\s+DONE +cov: \d+ ft: (\d+)", log)
    print(f"{target}: {int(runs):,} texts")
    assert int(after) > int(before), "the fuzzer reached nothing that its seeds had not"
