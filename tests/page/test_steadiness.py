"""Nothing moves under the pointer."""

from .helpers import (
    button,
    double_tap,
    drag,
    expect,
    middle,
    phone,
    range_text,
    seat,
    shows,
)


def test_a_slow_stroke_on_an_empty_grid_paints_only_its_way(visit):
    page = visit("/holdem?p=AhKh&p=r:&b=Jh7h2c")
    expect(page.locator("#message-1")).to_contain_text("Paint some hands")
    button(page, "JJ").scroll_into_view_if_needed()
    start, end = middle(button(page, "AA")), middle(button(page, "QQ"))
    drag(page, start, end)
    shows(page, "AhKh vs QQ+ on Jh7h2c")
    assert middle(button(page, "AA")) == start
    button(page, "Undo").click()
    expect(range_text(page)).to_have_value("")


def test_a_stroke_that_closes_the_deck_paints_only_its_way(visit):
    page = visit("/holdem?p=AhKh&p=r:AA&b=Jh7h2c")
    button(page, "Turn: empty").click()
    button(page, "Start over").evaluate("(button) => button.scrollIntoView()")
    drag(page, middle(button(page, "55")), middle(button(page, "33")))
    expect(page.locator("#picker")).to_be_hidden()
    expect(range_text(page)).to_have_value("AA, 55-33")


def test_a_double_tap_does_one_thing(visit):
    page = visit("/holdem?p=AhKh&p=QsQd&p=??&p=??&b=Jh7h2c3d", **phone(390, 664))
    double_tap(button(page, "Remove Player 3"))
    expect(page.locator(".seat")).to_have_count(3)
    button(page, "Undo").tap()
    expect(page.locator(".seat")).to_have_count(4)
    for name in ("Remove Player 4", "Remove Player 3"):
        button(page, name).press("Enter")

    def covers(above, name):
        """Scroll the page until the one button lies over the other."""
        (x, y), (under_x, under_y) = middle(above), middle(button(page, name))
        page.evaluate("(by) => scrollBy(0, by)", under_y - y)
        assert abs(middle(button(page, name))[1] - y) < 20
        assert abs(x - under_x) < button(page, name).bounding_box()["width"] / 2

    button(page, "River: empty").tap()
    covers(button(page, "Done"), "Remove Player 2")
    double_tap(button(page, "Done"))
    expect(page.locator("#picker")).to_be_hidden()
    shows(page, "AhKh vs QsQd on Jh7h2c3d")

    button(page, "River: empty").tap()
    covers(button(page, "9 of spades"), "Start over")
    double_tap(button(page, "9 of spades"))
    shows(page, "AhKh vs QsQd on Jh7h2c3d9s")


def test_the_deck_stays_with_its_player_as_seats_come_and_go(visit):
    page = visit("/holdem?p=AhKh&p=QsQd&p=JsJd&p=TsTd&b=9h7h2c")
    button(page, "Player 3's card 1: jack of spades").click()
    button(page, "Remove Player 2").click()
    expect(page.locator("#picking")).to_have_text("Player 2's card 1")
    button(page, "jack of clubs").click()
    shows(page, "AhKh vs JcJd vs TsTd on 9h7h2c")
    for _ in range(2):
        button(page, "Undo").click()
    expect(seat(page, "Player 3").locator(".slot.active")).to_have_attribute("data-card", "Jd")
    button(page, "Remove Player 3").click()
    expect(page.locator("#picker")).to_be_hidden()


def test_the_deck_holds_still_while_the_table_grows(visit):
    page = visit("/holdem?p=AhKh&p=QsQd&d=2c", viewport={"width": 1366, "height": 1200})
    button(page, "Dead card 2: empty").click()
    place = middle(button(page, "ace of spades"))
    for rank in range(3, 10):
        button(page, f"{rank} of clubs").click()
    assert middle(button(page, "ace of spades")) == place
    page.mouse.move(0, 0)
    assert middle(button(page, "ace of spades"))[1] > place[1]
