"""The main paths in Firefox and in WebKit."""

import pokeq

DRAW = "/holdem?p=AhKh&p=QsQd&b=Jh7h2c"
CONTROL, ENTER = "\ue009", "\ue007"
RIVAL = ".seat:nth-child(2)"


def shows(tab, spot):
    tab.expect(".share b", *(f"{x:.2%}" for x in pokeq.equity(spot, method="exact").equity))


def test_cards_are_picked_typed_undone_and_reloaded(visit_in_others):
    tab = visit_in_others("/")
    for card in ("Ah", "Kh"):
        tab.click(f"#deck [value={card}]")
    tab.type("qsqdjh7h2c")
    shows(tab, DRAW)
    tab.click("[data-topic=next] [data-card='3c']")
    shows(tab, DRAW + "3c")
    tab.type("z", holding=CONTROL)
    shows(tab, DRAW)
    tab.until(lambda: tab.driver.current_url.endswith(DRAW))  # sooner than a person could reload
    tab.driver.refresh()
    shows(tab, DRAW)
    tab.type(f"/plo4: AsAhKsKh vs JdTd9c8c on Kd7h6h{ENTER}")
    shows(tab, "plo4: AsAhKsKh vs JdTd9c8c on Kd7h6h")
    tab.driver.back()
    shows(tab, DRAW)


def test_a_double_click_removes_one_player(visit_in_others):
    tab = visit_in_others("/holdem?p=AhKh&p=5s5d&p=QsQd&b=Jh7h2c")
    tab.double_click(f"{RIVAL} [data-do=remove]")
    shows(tab, DRAW)


def test_a_range_is_painted_typed_and_narrowed(visit_in_others):
    tab = visit_in_others("/holdem?p=AsQd&p=??&b=Qc8h5h")
    tab.click(f"{RIVAL} [data-do=range]")
    tab.drag(*(f"{RIVAL} .grid [aria-label={name}]" for name in ("AA", "QQ")))
    tab.expect(f"{RIVAL} textarea", "QQ+")
    tab.click(f"{RIVAL} textarea")
    tab.type(", JJ, KQ, AJs")
    shows(tab, "AsQd vs JJ+, KQ, AJs on Qc8h5h")
    tab.click(f"{RIVAL} [data-do=narrowing]")
    tab.click("[data-keeps=top_pair] button")
    tab.click("[data-keeps=flush_draw] input")
    kept = pokeq.Range("JJ+, KQ, AJs").filter("Qc8h5h", "top_pair+, flush_draw")
    spot = pokeq.Spot(["AsQd", kept], board="Qc8h5h")
    shows(tab, spot)
    tab.until(lambda: "flush_draw" in tab.driver.current_url)
    assert pokeq.Spot.from_url(tab.driver.current_url) == spot
