"""Views in colour, through rich."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from pokeq.views.colours import SUIT_COLOURS, blended
from pokeq.views.model import View, with_symbol
from pokeq.views.text import WIDTH, Medium, Run, lay_out

# Tiles bring their own ground and ink, since the terminal's theme is unknown.
_TILE_GROUND = (62, 66, 76)
_STYLES = {"strong": "bold", "muted": "dim", "bar": "#3f8fe8", "track": "dim"}


def show(views: Sequence[View], console: Console) -> None:
    colours = not console.no_color and console.color_system in ("256", "truecolor")
    for line in lay_out(views, Medium(min(console.width, WIDTH), bars=True, colours=colours)):
        text = Text.assemble(*(_painted(run, colours) for run in line))
        console.print(text, soft_wrap=True)


def _painted(run: Run, colours: bool) -> tuple[str, str]:
    text, style = run.text, _STYLES.get(run.style, "")
    if run.style == "card":
        name = text.strip()
        text = text.replace(name, with_symbol(name))
        style = f"bold {SUIT_COLOURS.get(name[1], '')}"
    if run.heat is not None and colours:
        ink = "bold #ffffff" if run.style == "strong" else "#e4e7ec"
        style = f"{ink} on {blended(run.heat, _TILE_GROUND, 0.85)}"
    return text, style
