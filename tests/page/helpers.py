"""What the page's tests look for, and do. Figures are the library's."""

import time

import pytest

import pokeq

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


PHONE = phone(360, 640)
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


def seat(page, name="Player 2"):
    return page.locator(f'.seat[aria-label="{name}"]')


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, steps=10):
    """From one point to another in half a second, as a hand would."""
    page.mouse.move(*start)
    page.mouse.down()
    for step in range(1, steps + 1):
        page.wait_for_timeout(500 / steps)
        page.mouse.move(*(a + (b - a) * step / steps for a, b in zip(start, end, strict=True)))
    page.mouse.up()


def double_tap(element):
    """Two taps 150 ms apart. They carry their times, so a busy machine can't part them further."""
    element.tap(trial=True)
    page, (x, y), began = element.page, middle(element), time.time()
    screen = page.context.new_cdp_session(page)
    for tap in range(2):
        finger = {"x": x + 2 * tap, "y": y + tap}
        for kind, points, lag in (("touchStart", [finger], 0), ("touchEnd", [], 0.04)):
            touch = {"type": kind, "touchPoints": points, "timestamp": began + 0.15 * tap + lag}
            screen.send("Input.dispatchTouchEvent", touch)
        page.wait_for_timeout(110)
    screen.detach()


def uncovered(element):
    """Wait until it is wholly on the screen, with nothing lying over its top or its foot."""
    expect(element).to_be_visible()
    element.page.wait_for_function(
        """(element) => {
            const { x, width, top, bottom } = element.getBoundingClientRect();
            const shown = (y) => element.contains(document.elementFromPoint(x + width / 2, y));
            return shown(top + 2) && shown(bottom - 2);
        }""",
        arg=element.element_handle(),
    )


def open_file(page, name, data):
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    seat(page).locator("[type=file]").set_input_files(file)


def hold_back(page):
    """From now on, the page's requests get no answer until `let_through`."""
    page.evaluate(
        """() => {
            const [send, post] = [fetch, Worker.prototype.postMessage];
            const { promise: gate, resolve } = Promise.withResolvers();
            window.fetch = (...request) => gate.then(() => send(...request));
            Worker.prototype.postMessage = function (order) {
                gate.then(() => post.call(this, order));
            };
            window.letThrough = resolve;
        }"""
    )


def let_through(page):
    page.evaluate("letThrough()")
