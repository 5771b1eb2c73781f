"""A second board, and running it twice."""

import pytest

import pokeq

from .helpers import DRAW, PHONE, button, expect, panel, seat, shows, uncovered

BOMB_POT = "plo4: AsAhKsQh vs JdTd9c8c on Kd7h2h / Tc9d5c"


def pick(page, *cards):
    for card in cards:
        page.locator(f"#deck [value='{card}']").click()


def test_a_second_board_is_picked_on_a_phone(visit):
    page = visit("/plo?p=AsAhKsQh&p=JdTd9c8c&b=Kd7h2h", **PHONE)
    button(page, "Second board").tap()
    uncovered(page.locator("#slot-second-0"))
    page.locator("#deck [value='Tc']").tap()
    expect(page.locator("#deck [value='7h']")).to_have_attribute("aria-disabled", "true")
    for card in ("9d", "5c"):
        page.locator(f"#deck [value='{card}']").tap()
    expect(page.locator("#picking")).to_have_text("Turn")
    shows(page, BOMB_POT)
    expect(page.locator("#facts")).to_contain_text("scoop 16%, take a part 75%")
    expect(page.locator("#equity")).to_contain_text("Two pair, tens and nines")
    expect(panel(page, "chances")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_twice_follows_the_board_through_undo_reload_and_back(visit):
    page, twice = visit(DRAW), "AhKh vs QsQd on Jh7h2c twice"
    button(page, "Run it twice").click()
    shows(page, twice)
    page.locator("#slot-board-3").press_sequentially("3d")
    shows(page, "AhKh vs QsQd on Jh7h2c3d twice")
    button(page, "Undo").click()
    shows(page, twice)
    page.reload()
    shows(page, twice)
    expect(button(page, "Run it twice")).to_have_attribute("aria-pressed", "true")
    button(page, "Run it twice").click()
    shows(page, DRAW)
    page.go_back()
    shows(page, twice)


def test_both_boards_go_back_a_street_and_wait_out_another_game(visit):
    both = "AhKh vs QsQd on Jh7h6c / Tc9d5c"
    page = visit(pokeq.Spot.parse(f"{both}8s").to_url())
    button(page, "Back a street").click()
    shows(page, both)
    page.get_by_label("Game", exact=True).select_option("shortdeck-triton")
    expect(page.locator("#notice")).to_contain_text("5 of clubs")
    page.get_by_label("Game", exact=True).select_option("holdem")
    shows(page, both)
    button(page, "Second board").click()
    shows(page, "AhKh vs QsQd on Jh7h6c")


def test_the_boards_may_begin_alike(visit):
    page = visit(f"{DRAW}3d&b2=???")
    page.locator("#slot-second-0").press_sequentially("jh7h2c8s")
    shows(page, "AhKh vs QsQd on Jh7h2c3d / Jh7h2c8s")
    expect(page.locator("#board-message")).to_contain_text("dealt once")


@pytest.mark.parametrize("both", ["Jh7h2c / Tc9d5c", "Jh7h2c3d / 2cJh7h8s"])
@pytest.mark.parametrize(("name", "runs"), [("Second board", ""), ("Run it twice", "twice")])
def test_a_second_board_comes_back_with_its_cards(visit, both, name, runs):
    first, second = both.split(" / ")
    page = visit(f"/holdem?p=AhKh&p=QsQd&b={first}&b2={second}")
    button(page, name).click()
    shows(page, f"AhKh vs QsQd on {first} {runs}")
    button(page, "Second board").click()
    shows(page, f"AhKh vs QsQd on {both}")


def test_a_second_board_comes_back_without_cards_that_are_gone(visit):
    page = visit("/holdem?p=AhKh&p=QsQd&b=Jh7h6c&b2=Tc9d5c")
    game = page.get_by_label("Game", exact=True)
    button(page, "Second board").click()
    page.locator("#slot-board-3").press_sequentially("9d")
    game.select_option("shortdeck-triton")
    shows(page, "shortdeck-triton: AhKh vs QsQd on Jh7h6c9d")
    button(page, "Second board").click()
    shows(page, "shortdeck-triton: AhKh vs QsQd on Jh7h6c9d / Tc??")
    game.select_option("holdem")
    shows(page, "AhKh vs QsQd on Jh7h6c9d / Tc5c?")
    for name in ("Second board", "Clear the board", "Second board"):
        button(page, name).click()
    expect(page.locator("#second [data-card='']")).to_have_count(5)


def test_a_board_that_is_run_twice_begins_both_boards(visit):
    page = visit(f"{DRAW}&b2=Jh7h2c")
    button(page, "Second board").click()
    page.locator("#slot-board-3").press_sequentially("3d8s")
    shows(page, "AhKh vs QsQd on Jh7h2c3d / Jh7h2c8s")


def test_a_shared_flop_is_picked_in_any_order(visit):
    page = visit(DRAW)
    button(page, "Second board").click()
    pick(page, "2c")
    shows(page, "AhKh vs QsQd on 2cJh7h / 2c??")
    expect(page.locator("#deck [value='2c']")).to_have_attribute("aria-disabled", "true")
    pick(page, "7h")
    shows(page, "AhKh vs QsQd on 7h2cJh / 2c7h?")
    pick(page, "Jh", "3d", "8s")
    shows(page, "AhKh vs QsQd on Jh7h2c3d / 2c7hJh8s")


def test_flops_that_share_only_a_card_get_the_librarys_error(visit):
    with pytest.raises(pokeq.PokeqError) as refusal:
        pokeq.Spot(["AhKh", "QsQd"], board="Jh7h2c", second_board="7h9d5c")
    page = visit(DRAW, **PHONE)
    button(page, "Second board").click()
    pick(page, "7h", "9d", "5c")
    expect(page.locator("#board-message")).to_contain_text(str(refusal.value), ignore_case=True)
    uncovered(page.locator("#board-message"))


def test_a_narrowed_range_says_why_a_second_flop_stops_it(visit):
    page = visit("/holdem?p=AhKh&p=r:QQ+,AQ&b=Qh7h2c&b2=Tc9d5c&keep=2:flop:top_pair+")
    expect(seat(page).locator(".message")).to_contain_text("a flop that both boards share")
    button(page, "Keep all").click()
    shows(page, "AhKh vs QQ+, AQ on Qh7h2c / Tc9d5c")


def test_a_range_is_invited_to_narrow_only_on_shared_streets(visit):
    page = visit("/holdem?p=AhKh&p=r:QQ+,AQ&b=Qh7h2c&b2=Tc9d5c")
    remark = seat(page).locator(".remark")
    expect(remark).to_contain_text("can't be narrowed")
    button(page, "Narrow").click()
    expect(seat(page).locator(".kept")).to_contain_text("Only a flop that both boards share")
    expect(seat(page).locator("[data-do=deal]")).to_be_hidden()
    page.locator("#slot-second-0").press_sequentially("2cqh7h3d8s")
    expect(remark).to_have_text("Narrow it by what it makes on the flop.")
    expect(page.get_by_label("Top pair", exact=True)).to_be_visible()
    button(page, "Second board").click()
    expect(remark).to_contain_text("on the flop, the turn and the river.")
    expect(button(page, "Deal the river")).to_be_visible()
