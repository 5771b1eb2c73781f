"""The main paths in Firefox and in WebKit."""

import pokeq

DRAW = "/holdem?p=AhKh&p=QsQd&b=Jh7h2c"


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
    tab.click("#undo")
    shows(tab, DRAW)
    tab.driver.refresh()
    shows(tab, DRAW)
