"""The page while its own server is stopped or suspended."""

import pytest

from .helpers import DRAW, button, expect, shows


@pytest.fixture
def server(start):
    return start()


@pytest.fixture
def site(server):
    return server.origin


def test_a_stopped_server_is_said_plainly_and_the_spot_is_kept(visit, server, start):
    page = visit(DRAW)
    shows(page, DRAW)
    server.process.kill()
    server.process.wait()
    try:
        page.locator("#slot-board-3").press_sequentially("3c")
        expect(page.get_by_text("pokeq has stopped")).to_be_visible()
        expect(page.locator(".share b")).to_have_text(["", ""])
    finally:
        start(server.port)
    button(page, "Try again").click()
    shows(page, DRAW + "3c")
    expect(page.get_by_text("pokeq has stopped")).to_be_hidden()
