"""A range's text, grid and slider."""

import re

import pokeq

from .helpers import button, expect, hold_back, let_through, panel, range_text, shows


def test_the_text_the_grid_and_the_slider_stay_in_step(visit):
    page = visit("/holdem?p=AhKh&p=??&b=Jh7h2c")
    page.get_by_role("group", name="Player 2").get_by_role("button", name="Range").click()
    page.keyboard.type("KK+")
    expect(button(page, "AA")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Brush weight").last.fill("50")
    button(page, "AKs").drag_to(button(page, "ATs"))
    expect(range_text(page)).to_have_value("KK+, ATs+:0.5")
    button(page, "Single suits").click()
    button(page, "KK").click()
    button(page, "king of diamonds and king of clubs").click()
    expect(button(page, "KK, 92%")).to_be_visible()
    shows(page, "AhKh vs KK+, ATs+:0.5, KdKc:0.5 on Jh7h2c")
    for _ in range(2):
        button(page, "Undo").click()
    expect(range_text(page)).to_have_value("KK+")
    page.get_by_label("Top hands").last.fill("15")
    shows(page, "AhKh vs 15% on Jh7h2c")


def test_a_link_opens_with_its_advanced_parts_and_a_class_narrows_its_range(visit):
    page = visit("/holdem?p=AhKh&p=r:20%25&b=Jh7h2c&d=Js&rank=vs1")
    shows(page, "AhKh vs 20% on Jh7h2c dead Js", order="vs1")
    expect(button(page, "Dead card 1: jack of spades")).to_be_visible()
    expect(page.get_by_role("group", name="Classes of hands")).to_be_visible()
    expect(panel(page, "range-1").get_by_role("img", name="equity along")).to_be_visible()
    panel(page, "range-1").locator("[data-class=KJo]").click()
    shows(page, "AhKh vs KJo on Jh7h2c dead Js")
    expect(page.locator("#notice")).to_contain_text("now only its KJo")


def test_an_omaha_range_shows_its_count_shapes_and_examples(visit):
    page = visit("/plo?p=JdTd9c8c&p=r:KK&b=Kd7h6h2c")
    range_text(page).fill("AA$ds")
    expect(page.locator(".size").last).to_contain_text("864 combos")
    expect(page.locator(".shapes").last).to_contain_text(re.compile(r"Double-suited\s*100"))
    expect(page.locator(".examples > span")).to_have_text([re.compile("A.*A")] * 3)
    shows(page, "plo4: JdTd9c8c vs AA$ds on Kd7h6h2c")
    button(page, "Narrow").click()
    page.get_by_label("Set", exact=True).check()
    sets = pokeq.Range("AA$ds", game="plo4").filter("Kd7h6h2c", "set")
    shows(page, pokeq.Spot(["JdTd9c8c", sets], board="Kd7h6h2c", game="plo4"))


def test_the_slider_picks_six_card_hands(visit):
    page = visit("/plo6-hilo?p=JdTd9c8c3s2s&p=r:AAKK&b=Kd7h6h2c4d")
    expect(range_text(page)).to_have_attribute("placeholder", "AAxxxx, 15%")
    page.get_by_label("Top hands").last.fill("0.5")
    hands = pokeq.Range("0.5%", game="plo6-hilo")
    expect(page.locator(".size").last).to_contain_text(f"{len(hands):,} combos")
    expect(page.locator(".shapes").last).to_contain_text("Triple-suited")
    shows(page, "plo6-hilo: JdTd9c8c3s2s vs 0.5% on Kd7h6h2c4d")


def test_six_card_percentages_are_labelled_at_once_and_read_one_at_a_time(visit):
    page = visit("/plo6?p=JdTd9c8c3s2s&p=r:AAKK&b=Kd7h6h2c4d")
    shows(page, "plo6: JdTd9c8c3s2s vs AAKK on Kd7h6h2c4d")
    hold_back(page)
    page.evaluate(
        """() => {
            const [send, post] = [fetch, Worker.prototype.postMessage];
            window.sent = [];
            window.fetch = (url, order) => (sent.push(order.body), send(url, order));
            Worker.prototype.postMessage = function (order) {
                sent.push(order.body);
                post.call(this, order);
            };
        }"""
    )
    for percent in ("1", "90", "50", "0.5"):
        page.get_by_label("Top hands").last.fill(percent)
        expect(page.locator(".top input + span").last).to_have_text(f"{percent}%")
    let_through(page)
    shows(page, "plo6: JdTd9c8c3s2s vs 0.5% on Kd7h6h2c4d")
    assert set(re.findall(r'"range":"([\d.]+)%"', str(page.evaluate("sent")))) == {"1", "0.5"}
