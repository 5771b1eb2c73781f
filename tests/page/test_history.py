"""Undo, Back and reload."""

import re

import pokeq

from .helpers import DRAW, button, expect, range_text, shows


def test_undo_redo_back_and_reload(visit):
    page = visit(DRAW)
    page.get_by_label("Game", exact=True).select_option("shortdeck-classic")
    page.locator("#slot-board-2").press_sequentially("6c")
    short = "shortdeck-classic: AhKh vs QsQd on Jh7h6c"
    shows(page, short)
    for _ in range(2):
        button(page, "Undo").click()
    shows(page, DRAW)
    expect(page).to_have_title("AhKh vs QsQd on Jh7h2c · pokeq")
    for _ in range(2):
        button(page, "Redo").click()
    shows(page, short)
    page.reload()
    shows(page, short)
    for _ in range(2):
        page.go_back()
    shows(page, DRAW)


def test_a_dropped_file_too_long_for_an_address_survives_a_reload(visit):
    weights = [round((row + 1) / 1327, 6) for row in range(1326)]
    page = visit(DRAW)
    dropped = page.evaluate_handle(
        """(text) => {
            const data = new DataTransfer();
            data.items.add(new File([text], "pio.txt"));
            return data;
        }""",
        "\ufeff" + " ".join(map(str, weights)) + "\r\n",  # as Windows saves it
    )
    page.locator(".seat").last.dispatch_event("drop", {"dataTransfer": dropped})
    share = pokeq.equity(["AhKh", pokeq.Range.from_vector(weights)], board="Jh7h2c").equity[0]
    for _ in range(2):
        expect(page.locator("#headline b")).to_have_text(f"{share:.2%}")
        expect(page.locator("#unshared")).to_contain_text("can't be shared")
        page.wait_for_url(lambda url: "?" not in url)
        page.reload()


def test_bad_text_stays_as_typed_and_stays_text(visit):
    page = visit("/holdem?p=AhKh&p=r:QQ+")
    page.evaluate("() => { setTimeout = () => 1; }")  # the first reload outruns the address
    range_text(page).fill("QQ+, <img/src=x>")
    for address_caught_up in (False, True):
        expect(page.locator("#message-1")).to_contain_text("<img/src=x>")
        expect(range_text(page)).to_have_value("QQ+, <img/src=x>")
        expect(page.locator(".share b")).to_have_text(["", ""])
        expect(page.locator("#topics")).to_be_hidden()
        if address_caught_up:
            page.wait_for_url(re.compile("img"))
        page.reload()
    range_text(page).fill('#<img style="x">#QQ+')
    shows(page, "AhKh vs QQ+")
    expect(page.locator("main img")).to_have_count(0)
