"""The public names, signatures and flags, against cases/public-api.txt.

After adding to the API: `python tests/test_public_api.py > tests/cases/public-api.txt`.
That file may gain lines and optional arguments. Any other change to it breaks users' programs.
"""

import copyreg
import inspect
import io
import pickle
import re
import subprocess
import sys
from enum import Enum
from itertools import chain
from pathlib import Path

import pokeq

PINNED = Path(__file__).parent / "cases/public-api.txt"
OPERATORS = {
    f"__{name}__" for name in ("and", "contains", "getitem", "iter", "len", "lt", "or", "sub")
}
# Users get the other classes from a question, and never build one.
BUILT_BY_USERS = (pokeq.Range, pokeq.Spot)


def signature(function):
    """Without annotations, which no call depends on."""
    full = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in full.parameters.values()]
    return str(inspect.Signature([each for each in bare if each.name != "self"]))


def describe_class(name, kind):
    if issubclass(kind, Exception):
        yield f"class {name}({', '.join(base.__name__ for base in kind.__bases__)})"
    elif issubclass(kind, Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in kind)
    else:
        yield name + signature(kind) if kind in BUILT_BY_USERS else f"class {name}"
        ours = [base for base in kind.__mro__ if base.__module__.startswith("pokeq")]
        for member in sorted({member for base in ours for member in vars(base)}):
            if member in OPERATORS:
                yield f"{name}.{member}"
            elif not member.startswith("_"):
                yield from describe(f"{name}.{member}", getattr(kind, member))


def describe(name, value):
    if inspect.isclass(value):
        yield from describe_class(name, value)
    else:
        yield name + signature(value) if callable(value) else name


def describe_flags(command):
    usage = subprocess.check_output([sys.executable, "-m", *command.split(), "--help"], text=True)
    openings = re.findall(r"^  (-\S+(?: \S+)*)", usage, re.MULTILINE)
    flags = re.findall(r"--?[a-z][a-z-]*", " ".join(openings))
    return sorted(f"{command} {flag}" for flag in flags)


def public_api():
    described = (describe(name, getattr(pokeq, name)) for name in sorted(pokeq.__all__))
    return list(chain(*described, *map(describe_flags, ("pokeq", "pokeq luck", "pokeq web"))))


def test_the_api_is_the_pinned_one():
    assert public_api() == PINNED.read_text("utf-8").splitlines()


def test_the_package_shows_no_name_outside_all():
    shown = {name for name, value in vars(pokeq).items() if not inspect.ismodule(value)}
    assert {name for name in shown if not name.startswith("_")} <= set(pokeq.__all__)


def test_pickles_name_only_paths_that_stay(monkeypatch):
    # Importing Dask registers its own way to pickle every exception.
    monkeypatch.delitem(copyreg.dispatch_table, pokeq.CardError, raising=False)
    spot = "AhKh vs QQ on Qh7h2c3d"
    questions = pokeq.equity, pokeq.hand_chances, pokeq.next_cards, pokeq.combo_equity
    values = [ask(spot) for ask in questions]
    values += [
        values[0].pot_odds(2, 1),
        values[1].now,
        all_in := pokeq.all_in_ev("AhKh vs QsQd on Qh7h2c", [1, 2]),
        all_in.pots,
        pokeq.hand_strength("Qh7h2c3d4s"),
        pokeq.Progress(0.5, None),
        pokeq.CardError("why"),
    ]
    named = set()

    class Watcher(pickle.Unpickler):
        def find_class(self, module, name):
            named.add(f"{module}.{name}")
            return super().find_class(module, name)

    Watcher(io.BytesIO(pickle.dumps(values))).load()
    assert {path for path in named if not path.startswith("numpy.")} == {
        *(f"pokeq.{name}" for name in ("BestHand", "Pot", "Progress", "Range", "Spot")),
        "pokeq.errors.CardError",
        "pokeq.games.Category",
        "pokeq.questions.result.load_result",
    }


def test_importing_loads_no_view_and_no_optional_library():
    program = "import sys, pokeq; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "pokeq.spot" in loaded
    assert not {"pokeq.views", "pokeq.cli", "rich", "matplotlib", "numba"} & set(loaded)


if __name__ == "__main__":
    print(*public_api(), sep="\n")
