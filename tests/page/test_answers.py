"""The verdict, and the panels under it."""

import re

import pokeq

from .helpers import DRAW, expect, hold_back, panel, shows, uncovered


def test_should_i_call_follows_the_spot_and_a_next_card_is_dealt_by_a_click(visit):
    page = visit(DRAW)
    page.get_by_label("Pot, with the bet in it").fill("150")
    page.get_by_label("Bet to call").fill("100")
    expect(panel(page, "call")).to_contain_text(f"{pokeq.equity(DRAW).pot_odds(150, 100).ev:+.2f}")
    panel(page, "next").locator("[data-card='3c']").click()
    shows(page, DRAW + "3c")
    odds = pokeq.equity(DRAW + "3c").pot_odds(150, 100)
    expect(panel(page, "call")).to_contain_text(re.compile(f"Fold.*{odds.ev:+.2f}"))


def test_a_tournament_s_terms_count_while_they_are_in_sight(visit):
    page = visit("/holdem?p=AhKd&p=r:60%25")
    page.get_by_label("Pot, with the bet in it").fill("4400")
    page.get_by_label("Bet to call").fill("3600")
    expect(panel(page, "call")).to_contain_text("Call: ")
    page.get_by_text("In a tournament").click()
    page.get_by_label("Stacks behind").fill("3,600 2,000 3,000 500")
    expect(panel(page, "call")).to_contain_text("Stacks need prizes")
    page.get_by_label("Prizes").fill("50, 30, 20")
    expect(panel(page, "call")).to_contain_text(re.compile(r"73\.44%.*45\.00%.*Fold: "))
    page.reload()
    expect(panel(page, "call")).to_contain_text("Fold: ")
    page.get_by_text("In a tournament").click()
    expect(panel(page, "call")).to_contain_text("Call: ")
    page.reload()
    expect(panel(page, "call")).to_contain_text("Call: ")


def test_a_range_shows_how_often_it_hits_while_the_board_is_empty(visit):
    page = visit("/holdem?p=7c2d&p=r:77")
    sets = pokeq.Range("77").breakdown(dead="7c2d")["set"]
    expect(panel(page, "hits-1").locator("tr", has_text="Set")).to_contain_text(f"{sets:.2%}")
    page = visit("/plo?p=r:AAKK")
    panel(page, "omaha-hits-0").locator("summary").click()
    sets = pokeq.Range("AAKK", game="plo4").breakdown()["top_set"]
    expect(panel(page, "omaha-hits-0")).to_contain_text(f"{sets:.2%}")


def test_a_sample_too_rough_to_rank_hands_by_is_sharpened_on_request(visit):
    page = visit("/plo?p=r:AsKs**&p=??&p=??&b=Kd7h6h2c3s")
    expect(page.locator(".shapes table")).to_be_visible()
    page.get_by_text("Dead cards and options").click()
    page.get_by_label("Precision").select_option("0.005")
    expect(page.locator("[data-fact=count]")).to_contain_text("Sampled")
    hands = panel(page, "range-0")
    expect(hands).to_contain_text("too rough")
    expect(hands).not_to_contain_text("hand_margin")
    hands.get_by_role("button", name="Sample for longer").click()
    expect(hands.get_by_role("img", name="equity along")).to_be_visible()
    expect(hands).not_to_contain_text("too rough")


def test_the_best_of_every_flop_is_dealt_by_a_click(visit):
    spot = "shortdeck-triton: AhKh vs QsQd"
    page = visit(pokeq.Spot.parse(spot).to_url())
    page.get_by_text("Every flop").click()
    expect(panel(page, "flops").locator(".pq-key span")).to_contain_text(
        ["Worse", "average", "Better"]
    )
    panel(page, "flops").locator("tr[data-flop]").first.click()
    uncovered(page.locator("#headline b"))
    expect(page.locator("#facts")).to_contain_text("Cards that help")
    best = pokeq.flop_report(spot).equity[:, 0].max()
    expect(page.locator("#headline b")).to_have_text(f"{best:.2%}")


def test_hi_lo_shows_both_halves(visit):
    page = visit("/plo?p=Ah2h3dKs&p=QsQdJc9c&b=Qh7h5c")
    page.get_by_label("Game", exact=True).select_option("plo4-hilo")
    spot = "plo4-hilo: Ah2h3dKs vs QsQdJc9c on Qh7h5c"
    shows(page, spot)
    result = pokeq.equity(spot)
    said = f"{result.low_equity[0]:.0%} from the low; you scoop {result.win[0]:.0%}"
    expect(page.locator("[data-fact=halves]")).to_contain_text(said)
    expect(page.locator("[data-fact=low]")).to_have_text("No low, with the nut low draw")


def test_a_sample_sharpens_and_an_edit_withdraws_and_cancels_it(visit):
    page = visit("/holdem?p=AhKh&p=??&p=??&p=??&p=??")
    page.get_by_text("Dead cards and options").click()
    # A quick machine would finish the finest of the real choices before it was seen.
    page.locator("#margin").evaluate("(choices) => choices.add(new Option('Endless', 1e-7))")
    page.locator("#margin").select_option(label="Endless")
    expect(page.locator("[data-fact=count]")).to_contain_text("so far")
    expect(page.locator("#headline")).to_contain_text("±")
    hold_back(page)
    with page.expect_event("requestfailed"):
        page.locator("#slot-0-1").press_sequentially("ad")
    assert not re.search(r"\d%", page.locator("main").inner_text())


def test_the_words_fit_the_table_and_call_you_you(visit):
    page = visit("/holdem?p=As2d&p=AhKd&b=AcTc7h7d")
    expect(page.locator("[data-fact=next]")).to_contain_text("3 outs to split the pot")
    expect(panel(page, "next").locator("[data-card=Ad] b")).to_have_text("50=")
    expect(panel(page, "chances").locator("th")).to_contain_text(["You", "Player 2"])
    assert "player 1" not in page.locator("main").text_content().lower()
    page.keyboard.type("/7s2d vs 9 random\n")
    expect(page.locator("#headline h2")).to_have_text("You are behind the others")
