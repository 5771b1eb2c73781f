"""The reference cases in cases/, a JSON object a line."""

import json
from pathlib import Path


def stored_cases(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]
