"""The page while its own server is stopped or suspended."""

import signal
import sys

import pytest

from .helpers import button, expect, playwright, range_text, shows, uncovered


@pytest.fixture
def server(start):
    return start()


@pytest.fixture
def site(server):
    return server.origin


def test_edits_while_it_is_down_outlast_a_reload(visit, server, start):
    page = visit("/holdem?p=AhKh&p=r:QQ&b=Jh7h2c")
    shows(page, "AhKh vs QQ on Jh7h2c")
    server.process.kill()
    server.process.wait()
    page.keyboard.type("3c")
    uncovered(page.get_by_text("pokeq has stopped"))
    expect(page.locator(".share b")).to_have_text(["", ""])
    button(page, "AA").click()
    expect(page.locator("#notice")).to_contain_text("Nothing was painted")
    expect(button(page, "AA")).to_have_attribute("aria-pressed", "false")
    range_text(page).fill("QQ, 77")
    with pytest.raises(playwright.Error, match="CONNECTION_REFUSED"):
        page.reload()
    start(server.port)
    page.reload()
    shows(page, "AhKh vs QQ, 77 on Jh7h2c3c")


@pytest.mark.skipif(sys.platform == "win32", reason="it has neither signal")
def test_a_suspended_server_and_ctrl_c_are_said_plainly(visit, server, start):
    page = visit("/holdem?p=AhKh&p=??&p=??&p=??&p=??")
    page.get_by_text("Dead cards and options").click()
    page.locator("#margin").evaluate("(choices) => choices.add(new Option('Endless', 1e-7))")
    server.process.send_signal(signal.SIGSTOP)
    page.locator("#margin").select_option(label="Endless")
    uncovered(page.get_by_text("Still waiting"))
    server.process.send_signal(signal.SIGCONT)
    expect(page.locator("[data-fact=count]")).to_contain_text("so far")
    expect(page.get_by_text("Still waiting")).to_be_hidden()

    server.process.send_signal(signal.SIGINT)
    uncovered(button(page, "Try again"))
    expect(page.locator("#headline")).to_be_hidden()
    server.process.wait()
    start(server.port)
    button(page, "Try again").click()
    expect(page.locator("[data-fact=count]")).to_be_visible()
    expect(page.get_by_text("pokeq has stopped")).to_be_hidden()
