"""What the page's tests look for, and do. Figures are the library's."""

import pytest

import pokeq

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
DRAW = "/holdem?p=AhKh&p=QsQd&b=Jh7h2c"


def button(page, name):
    """By its label or its text. A search by role costs far more, with a grid on the page."""
    return page.locator(f'button:is([aria-label="{name}"], :text-is("{name}")):visible')


def range_text(page, whose="Player 2's"):
    return page.locator(f'textarea[aria-label="{whose} range"]')


def panel(page, key):
    return page.locator(f"[data-topic={key}]")


def spot_at(url):
    """None for the address of an unfinished spot, which stays a moment after the next edit."""
    try:
        return pokeq.Spot.from_url(url)
    except pokeq.PokeqError:
        return None


def shows(page, spot, **options):
    """The page has this spot's address and its exact equities."""
    spot = pokeq.Spot.parse(spot, **options) if isinstance(spot, str) else spot
    figures = [f"{share:.2%}" for share in pokeq.equity(spot, method="exact").equity]
    expect(page.locator(".share b")).to_have_text(figures)
    expect(page.locator("#headline b")).to_have_text(figures[0])
    page.wait_for_url(lambda url: spot_at(url) == spot)
