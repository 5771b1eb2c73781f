"""Ticking made hands and draws, street by street."""

import pokeq

from .helpers import PHONE, button, expect, middle, panel, seat, shows, uncovered

TEXT = "22+,A2s+,KTs+,QTs+,JTs,T9s,98s,ATo+,KJo+"
LINK = f"/holdem?p=AsQd&p=r:{TEXT}&b=Qc8h5h"
HANDS = pokeq.Range(TEXT)


def shows_kept(page, hands, board):
    shows(page, pokeq.Spot(["AsQd", hands], board=board))
    live = hands.without("AsQd" + board)
    expect(page.locator(".kept:visible")).to_contain_text(f"Keeps {live.total_weight:g} of")
    expect(seat(page).locator(".size b")).to_have_text(f"{len(live)} combos")


def test_a_range_is_narrowed_on_the_flop_and_the_turn_and_back(visit):
    page = visit(LINK)
    panel(page, "range-1").get_by_text("Narrow by made hands").click()
    page.get_by_label("Top pair", exact=True).check()
    shows_kept(page, HANDS.filter("Qc8h5h", "top_pair"), "Qc8h5h")
    place = middle(button(page, "Top pair or better"))
    button(page, "Top pair or better").click()
    expect(page.locator("#headline b")).to_have_text("39.76%")
    assert middle(button(page, "Top pair or better")) == place
    page.get_by_label("Weight of flush draw").select_option("50%")
    flop = HANDS.filter("Qc8h5h", {"top_pair+": 1, "flush_draw": 0.5})
    shows_kept(page, flop, "Qc8h5h")

    button(page, "Deal the turn").click()
    button(page, "2 of hearts").click()
    uncovered(page.get_by_label("Gutshot", exact=True))
    uncovered(page.locator("#headline b"))
    for name in ("Flush", "Set"):
        page.get_by_label(name, exact=True).check()
    turn = flop.filter("Qc8h5h2h", ["flush", "set"])
    shows_kept(page, turn, "Qc8h5h2h")
    said = "Flop: top pair or better, flush draw at 50%. Turn: flush, set."
    expect(page.locator("[data-fact=kept-1]")).to_have_text(said)

    button(page, "Back a street").click()
    shows_kept(page, flop, "Qc8h5h")
    expect(page.get_by_label("Weight of flush draw")).to_have_value("0.5")
    button(page, "Undo").click()
    shows_kept(page, turn, "Qc8h5h2h")
    page.reload()
    shows_kept(page, turn, "Qc8h5h2h")
    button(page, "Flop").click()
    button(page, "Keep all").click()
    shows(page, pokeq.Spot(["AsQd", HANDS.filter("Qc8h5h2h", "flush, set")], board="Qc8h5h2h"))


def test_a_class_under_or_better_can_be_weighted_or_unticked(visit):
    page = visit(f"{LINK}&keep=2:flop:second_pair+:0.8,gutshot")
    expect(page.get_by_label("Weight of set")).to_have_value("0.8")
    page.get_by_label("Weight of set").select_option("20%")
    factors = {"gutshot": 1, "second_pair": 0.8, "top_pair": 0.8, "set": 0.2}
    shows_kept(page, HANDS.filter("Qc8h5h", factors | {"overpair": 0.8}), "Qc8h5h")
    button(page, "Undo").click()
    page.get_by_label("Overpair", exact=True).uncheck()
    shows_kept(page, HANDS.filter("Qc8h5h", factors | {"set": 0.8}), "Qc8h5h")
    page.keyboard.type("2h")
    expect(button(page, "Turn: 2 of hearts")).to_be_visible()


def test_on_a_phone_a_link_opens_narrowed_and_the_answer_follows_in_sight(visit):
    page = visit(f"{LINK}&keep=2:flop:set:0.33,quads", **PHONE)
    expect(page.get_by_label("Weight of set")).to_have_value("0.33")
    for name in ("Grid and tools", "Narrow"):
        button(page, name).evaluate("(tab) => tab.scrollIntoView(false)")
        button(page, name).press("Enter")
    uncovered(page.get_by_label("Overpair", exact=True))
    tick = page.get_by_label("Set", exact=True)
    tick.evaluate("(tick) => tick.scrollIntoView()")
    place = middle(tick)
    tick.tap()
    expect(page.locator("#dock")).to_contain_text("No hand of the range is in the classes")
    uncovered(page.locator("#dock"))
    assert middle(tick) == place
    page.get_by_label("Overpair", exact=True).tap()
    share = pokeq.equity(["AsQd", HANDS.filter("Qc8h5h", "overpair")], board="Qc8h5h").equity[0]
    expect(page.locator("#dock b")).to_have_text(f"{share:.2%}")
    uncovered(page.locator("#dock"))
