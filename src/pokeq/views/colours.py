"""One palette for every medium: blue against orange, which colour-blind readers can part."""

Rgb = tuple[int, int, int]

BLUE: Rgb = (32, 114, 212)
ORANGE: Rgb = (214, 108, 8)

# Mid-tones, to read on light and dark grounds. Spades take the text's own colour.
SUIT_COLOURS = {"c": "#2f9e5f", "d": "#3f8fe8", "h": "#e5534b"}


def tint(heat: float) -> tuple[Rgb, float]:
    """A heat's colour, and how much of it to lay over the ground."""
    return BLUE if heat >= 0 else ORANGE, min(abs(heat), 1) ** 0.8


def blended(heat: float, ground: Rgb, strength: float = 1.0) -> str:
    """A heat's colour over a known ground, as `#rrggbb`."""
    colour, amount = tint(heat)
    pairs = zip(ground, colour, strict=True)
    return "#" + bytes(round(a + (b - a) * amount * strength) for a, b in pairs).hex()
