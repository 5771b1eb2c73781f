"""Nothing is lost silently."""

import numpy as np

import pokeq

from .helpers import (
    DRAW,
    button,
    drag,
    expect,
    hold_back,
    let_through,
    middle,
    open_file,
    range_text,
    seat,
    shows,
    uncovered,
)


def test_paint_is_laid_over_the_text_as_it_stands(visit):
    page = visit("/holdem?p=AhKh&p=r:QQ%2B&b=Jh7h2c")
    expect(button(page, "KK")).to_have_attribute("aria-pressed", "true")
    range_text(page).fill("QQ+, AKx")
    expect(page.locator("#message-1")).to_contain_text("AKx")
    expect(button(page, "KK")).to_have_attribute("aria-pressed", "true")
    button(page, "TT").click()
    expect(page.locator("#notice")).to_contain_text("Nothing was painted. 'AKx'")
    expect(range_text(page)).to_have_value("QQ+, AKx")
    expect(button(page, "TT")).to_have_attribute("aria-pressed", "false")

    # The grid hasn't heard of the new text when it is clicked, nor when a card is typed.
    hold_back(page)
    range_text(page).fill("AA:0.5, 77")
    button(page, "TT").click()
    page.keyboard.type("3c")
    let_through(page)
    shows(page, "AhKh vs AA:0.5, 77, TT on Jh7h2c3c")


def test_what_another_game_has_no_room_for_is_named_and_comes_back(visit):
    page = visit("/holdem?p=AhKh&p=5s5d&b=Jh7h6c&d=2c")
    game = page.get_by_label("Game", exact=True)
    game.select_option("shortdeck-triton")
    lost = "the 5 of spades, the 5 of diamonds or the 2 of clubs"
    uncovered(page.get_by_text(f"no room for {lost}"))
    page.locator("#slot-1-0").press_sequentially("qs")
    page.reload()
    game.select_option("holdem")
    shows(page, "AhKh vs Qs5d on Jh7h6c dead 2c")
    expect(page.locator("#notice")).to_be_hidden()

    seats = "&".join(f"p={rank}s{rank}d" for rank in "KQJT9876")
    link = f"/holdem?p=r:AK&{seats}&b=2h3h4c5c&keep=1:flop:overcards"
    page = visit(link)
    game.select_option("plo6")
    expect(page.locator("#notice")).to_contain_text("Player 8, Player 9 or narrowing to overcards")
    game.select_option("holdem")
    shows(page, link)


def test_a_long_file_is_mended_at_its_bad_line(visit):
    hands = pokeq.Range("KKQ", game="plo4").without("JdTd9c8cKd7h6h2c3s")
    rows = [f"{pokeq.format_cards(hand).replace(' ', '')},0.5,1.25" for hand in hands.combos]
    rows *= 350_000 // len("".join(rows)) + 1
    good, rows[811] = rows[811], rows[811].replace("0.5", "half")
    rows[900] = "KsKs2d3d,1,0"
    page = visit("/plo?p=JdTd9c8c&p=r:KK&b=Kd7h6h2c3s")
    open_file(page, "monker.csv", "\r\n".join(["hand,weight,ev", *rows]).encode())
    expect(page.locator("#message-1")).to_contain_text("Line 813")
    expect(seat(page).get_by_label("The bad item")).to_have_value(rows[811])
    seat(page).get_by_label("The bad item").press("/")
    expect(page.locator("#box")).to_be_hidden()
    seat(page).get_by_label("The bad item").fill(good)
    page.keyboard.press("Enter")
    expect(page.locator("#message-1")).to_contain_text("Line 902")
    button(page, "Leave out").click()
    halves = pokeq.Range.from_combos(hands.combos, np.full(len(hands), 0.5), game="plo4")
    share = pokeq.equity(["JdTd9c8c", halves], board="Kd7h6h2c3s", game="plo4").equity[0]
    expect(page.locator("#headline b")).to_have_text(f"{share:.2%}")

    open_file(page, "short.txt", ("AAKK\r\n" * 40 + "AAK!\r\nQQJJ").encode())
    button(page, "Show").click()
    page.keyboard.type("AAKQ")
    expect(range_text(page)).to_have_value("AAKK\n" * 40 + "AAKQ\nQQJJ")


def test_the_box_starts_afresh_and_closes_only_when_told(visit):
    page = visit(DRAW)
    shows(page, DRAW)
    box, text, message = (page.locator(name) for name in ("#box", "#box-text", "#box-message"))
    page.keyboard.type("/AhKx\n")
    expect(message).to_contain_text("Kx")
    drag(page, middle(text), (5, 5))
    expect(box).to_be_visible()
    button(page, "Cancel").click()
    page.keyboard.press("/")
    expect(text).to_have_value("AhKh vs QsQd on Jh7h2c")
    expect(message).to_be_empty()

    hold_back(page)
    page.keyboard.type("AA vs KK\n")
    button(page, "Cancel").click()
    let_through(page)
    page.keyboard.type("3c")
    shows(page, DRAW + "3c")
    button(page, "Undo").click()
    expect(button(page, "Undo")).to_be_disabled()
    page.keyboard.press("/")
    page.mouse.click(5, 5)
    expect(box).to_be_hidden()
