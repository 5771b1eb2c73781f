"""Picking cards by mouse, keyboard and touch."""

import re

import pokeq

from .helpers import DRAW, PHONE, button, expect, panel, shows


def test_cards_are_picked_from_the_deck_and_the_picker_moves_on(visit):
    page = visit("/")
    expect(page.get_by_text("What are your chances?")).to_be_visible()
    for card in ("ace of hearts", "king of hearts"):
        button(page, card).click()
    shows(page, "AhKh vs random")
    expect(button(page, "ace of hearts")).to_be_disabled()
    button(page, "ace of hearts").click(force=True)
    expect(page.locator("#picking")).to_have_text("The ace of hearts is already out")
    for card in ("queen of spades", "queen of diamonds", "jack of hearts"):
        button(page, card).click()
    shows(page, "AhKh vs QsQd on Jh")
    expect(page.locator("#board-message")).to_contain_text("dealt at random")
    for card in ("7 of hearts", "2 of clubs"):
        button(page, card).click()
    shows(page, DRAW)
    expect(page.locator("#headline h2")).to_have_text("You are a slight favourite")
    flush = pokeq.hand_chances(DRAW).chances[0, pokeq.Category.FLUSH]
    said = [
        "High card, ace, with the nut flush draw",
        f"Flush {flush:.0%}",
        "15 outs",
        "990 boards",
    ]
    expect(page.locator("#facts dd")).to_contain_text(said)

    button(page, "Add an opponent").click()
    shows(page, "AhKh vs QsQd vs random on Jh7h2c")
    button(page, "Remove Player 2").click()
    shows(page, "AhKh vs random on Jh7h2c")


def test_it_works_by_keyboard_alone(visit):
    page = visit("/")
    page.keyboard.type("ahKHqsqd10h7h2c")
    shows(page, "AhKh vs QsQd on Th7h2c")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Backspace")
    expect(button(page, "Flop card 3: empty")).to_be_focused()
    for key in ("Enter", "ArrowDown", "ArrowDown", "ArrowRight", "Enter", "Escape"):
        page.keyboard.press(key)
    shows(page, "AhKh vs QsQd on Th7hKd")
    expect(button(page, "Turn: empty")).to_be_focused()

    expect(panel(page, "chances").locator("table").last).to_be_attached()
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator("#headline")).not_to_be_in_viewport()
    page.keyboard.press("/")
    page.keyboard.type("plo4: AsAhKsKh vs JdTd9c8c on Kd7h6x\n")
    expect(page.locator("#box-message")).to_contain_text("6x")
    page.keyboard.press("Backspace")
    page.keyboard.type("h\n")
    shows(page, "plo4: AsAhKsKh vs JdTd9c8c on Kd7h6h")
    expect(page.locator("#headline")).to_be_in_viewport()
    page.keyboard.press("Control+z")
    shows(page, "AhKh vs QsQd on Th7hKd")
    page.keyboard.press("Control+Shift+z")
    expect(page.get_by_label("Game", exact=True)).to_have_value("plo4")


def test_it_works_by_touch_and_fits_a_phone(visit):
    page = visit("/holdem?p=AhKh&p=r:22+,A2s+,KTo+&p=??&b=Jh7h2c", color_scheme="dark", **PHONE)
    button(page, "Turn: empty").tap()
    button(page, "9 of spades").tap()
    button(page, "Done").tap()
    button(page, "QJs").tap()
    shows(page, "AhKh vs 22+,A2s+,KTo+,QJs vs random on Jh7h2c9s")
    expect(page.locator("[aria-busy=true]:visible")).to_have_count(0)
    # Panels out of sight are not laid out, and these checks are of the whole page.
    page.locator(".panel").evaluate_all(
        "(all) => all.forEach((each) => (each.style.contentVisibility = 'visible'))"
    )
    spills = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length"
    for boxes in ("html", ".pq-scroll", ".pq-grid td", ".grid button"):
        assert page.locator(boxes).evaluate_all(spills) == 0, boxes
    assert page.evaluate("innerWidth") == 360
    unnamed = r"(?m)- (button|textbox|slider|combobox)(:|$| \[)"
    assert not re.search(unnamed, page.locator("body").aria_snapshot())
