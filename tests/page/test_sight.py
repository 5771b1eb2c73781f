"""What changes the answer is in sight."""

import pytest

import pokeq

from .helpers import DRAW, PHONE, button, expect, open_file, panel, phone, shows, uncovered


def test_dead_cards_unfold_after_undo_and_back(visit):
    page = visit(DRAW + "&d=3h4h")
    for go_back in (page.go_back, button(page, "Undo").click):
        button(page, "Start over").click()
        expect(page.locator("#dead")).to_be_hidden()
        go_back()
        shows(page, DRAW + "&d=3h4h")
        expect(button(page, "Dead card 2: 4 of hearts")).to_be_visible()
        expect(page.locator("[data-fact=dead] b")).to_contain_text(["3♥", "4♥"])
        uncovered(page.locator("[data-fact=dead]"))


def test_a_refused_file_is_said_wherever_the_page_is_scrolled(visit):
    page = visit("/holdem?p=AhKh&p=r:QQ&b=Jh7h2c", **PHONE)
    shows(page, "AhKh vs QQ on Jh7h2c")
    button(page, "Open a file").evaluate("(button) => button.scrollIntoView()")
    open_file(page, "<b>old.txt", "AA".encode("utf-16"))
    uncovered(page.get_by_text("<b>old.txt is not UTF-8 text. It wasn't opened"))
    open_file(page, "bad.txt", b"AA\nKKx")
    uncovered(page.locator("#dock:visible, #waiting").get_by_text("Line 2: 'KKx'").first)
    expect(page.locator("#notice")).to_be_hidden()


def test_a_half_typed_rank_leaves_the_card_and_goes_with_the_focus(visit):
    page = visit(DRAW)
    slot = page.locator("#slot-0-0")
    for leave in ("Tab", "Escape", "Backspace"):
        slot.press("9")
        expect(slot).to_have_attribute("data-typed", "9")
        expect(slot).to_have_text("A")
        page.keyboard.press(leave)
        expect(page.locator("[data-typed]")).to_have_count(0)
        page.keyboard.press("s")
    shows(page, DRAW)


def test_start_over_forgets_the_pot_and_undo_brings_it_back(visit):
    page = visit(DRAW)
    pot = page.get_by_label("Pot, with the bet in it")
    pot.fill("150")
    page.get_by_label("Bet to call").fill("100")
    expect(panel(page, "call")).to_contain_text("call 100 to win 150")
    button(page, "Start over").click()
    page.keyboard.type("asad")
    shows(page, "AsAd vs random")
    expect(pot).to_have_value("")
    expect(panel(page, "call").locator(".view")).to_be_empty()
    for _ in range(3):
        button(page, "Undo").click()
    expect(panel(page, "call")).to_contain_text("call 100 to win 150")


def test_the_box_says_which_game_it_reads_and_takes_another(visit):
    page = visit("/short-deck")
    page.keyboard.press("/")
    expect(page.get_by_label("Read it as")).to_have_value("shortdeck-triton")
    page.keyboard.type("QdQc vs AsKd")
    page.get_by_label("Read it as").select_option("holdem")
    button(page, "Show the odds").click()
    shows(page, "QdQc vs AsKd")


def test_the_box_shows_its_refusal_on_a_sideways_phone(visit):
    page = visit(DRAW, **phone(640, 320))
    page.keyboard.type("/AhKx\n")
    expect(page.locator("#box-message")).to_contain_text("Kx")
    uncovered(page.locator("#box-message"))


@pytest.mark.parametrize("size", [(360, 500), (640, 320)], ids=["short", "sideways"])
def test_the_deck_leaves_its_slot_and_a_figure_in_sight(visit, size):
    page = visit("/holdem?p=AhKh&p=??&p=5s5d&b=Jh7h2c", **phone(*size))
    button(page, "Player 2's card 1: empty").tap()
    for card in ("queen of spades", "queen of diamonds"):
        uncovered(page.locator(".slot.active"))
        button(page, card).tap()
    expect(page.locator("#picking")).to_have_text("Turn")
    uncovered(page.locator(".slot.active"))
    share = pokeq.equity("AhKh vs QsQd vs 5s5d on Jh7h2c").equity[0]
    expect(page.locator("#glance")).to_have_text(f"You {share:.2%}")
    uncovered(page.locator("#glance"))
    uncovered(button(page, "2 of spades"))
    button(page, "Start over").press("Enter")
    uncovered(page.locator("#slot-0-0.active"))
