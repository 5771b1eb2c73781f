"""Run under Pyodide by wasm_engine.py: make every kind of request, to see what it imports.

The value of the last line is the result.
"""

import ast
import json
import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from pokeq.spot.links import LINK_PATHS
from pokeq.web.in_worker import respond

SPOTS = (
    "AhKh vs QsQd on Jh7h2c",
    "15% vs Ah? vs random",
    "AhKh vs 22+:0.5, AJs+ on Jh7h2c3d",
    "/holdem?p=AsQd&p=r:40%25&b=Qc8h5h&keep=2:flop:top_pair+,flush_draw:0.5",
    "shortdeck-triton: AhKh vs 30%",
    "plo4: AA$ds vs 5% on Kd7h6h2c",
    "plo4-hilo: Ah2h3dKs vs QsQdJc9c on Qh7h5c",
    "plo4: AsAhKsQh vs JdTd9c8c on Kd7h2h / Tc9d5c",
    "AhKh vs 15% vs random on Qh7h2c twice",
)
HISTORY = """PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2024/01/02 3:04:05 ET
Table 'A' 2-max Seat #1 is the button
Seat 1: a ($9 in chips)
Seat 2: b ($9 in chips)
a: posts small blind $1
b: posts big blind $2
*** HOLE CARDS ***
Dealt to a [Ah Kh]
a: raises $7 to $9 and is all-in
b: calls $7 and is all-in
*** FLOP *** [2c 3d 7s]
*** TURN *** [2c 3d 7s] [8c]
*** RIVER *** [2c 3d 7s 8c] [Jd]
*** SHOW DOWN ***
a: shows [Ah Kh]
b: shows [Qs Qd]
b collected $18 from pot
*** SUMMARY ***
Total pot $18 | Rake $0
Board [2c 3d 7s 8c Jd]
"""
# Only the command, plots and the server use these.
UNUSED = ("matplotlib", "rich", "pokeq.views.plot", "pokeq.views.terminal")
# Python imports these when some text first needs them.
CODECS = ("ascii", "cp437", "latin_1", "unicode_escape", "utf_8_sig", "utf_16", "utf_16_le")


def ask(name: str, body: object) -> list[dict]:
    """The reports, and then the reply."""
    lines: list[str] = []
    text = body if isinstance(body, str) else json.dumps(body)
    ending = json.loads(respond(name, text, 0, lines.append))
    assert ending.get("status") == 200, (name, body, ending)
    return [*map(json.loads, lines), json.loads(ending["line"])]


def study(text: str) -> None:
    (draft,) = ask("read", {"text": text, "game": "holdem", "order": "vs3"})
    draft["margin"] = 0.005
    for topic in ask("study", draft)[0]["topics"]:
        # Every flop is slow to count against several hands, and imports nothing more.
        if topic["shown"] != "always" and (topic["key"] != "flops" or len(draft["seats"]) == 2):
            amounts = [str(9 - at) for at, _ in enumerate(topic["fields"])]
            amounts += ["30 20 10" for _ in topic["tournament"]]
            ask("topic", {"draft": draft, "key": topic["key"], "amounts": amounts, "sharp": False})


def luck() -> None:
    zipped = BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        archive.writestr("hands.txt", HISTORY)
    request = {"player": "", "files": [{"name": "hands.zip", "size": zipped.tell()}]}
    Path("upload").write_bytes(f"{json.dumps(request)}\n".encode() + zipped.getvalue())
    assert "data-spot" in ask("luck", "upload")[-2]["html"]


def import_all_that_pokeq_names() -> None:
    """Its functions import much only when they need it."""
    read = set()
    while unread := {name for name in sys.modules if name.startswith("pokeq")} - read:
        read |= unread
        sources = (getattr(sys.modules[name], "__file__", "") for name in unread)
        for source in (Path(each) for each in sources if each.endswith(".py")):
            for node in ast.walk(ast.parse(source.read_bytes())):
                names = [node.module] if isinstance(node, ast.ImportFrom) else []
                names += [each.name for each in node.names] if isinstance(node, ast.Import) else []
                for name in (each for each in names if each and not each.startswith(UNUSED)):
                    import_module(name)


for spot in SPOTS:
    study(spot)
luck()
ask("paint", {"text": "15%", "paint": [[0, 0.5]], "game": "holdem", "order": "vs3"})
import_all_that_pokeq_names()
for codec in CODECS:
    import_module(f"encodings.{codec}")
files = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
paths = sorted({*LINK_PATHS, *LINK_PATHS.values()})
json.dumps({"modules": sorted(files - {None}), "games": ask("games", {})[0], "paths": paths})
