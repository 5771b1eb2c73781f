"""Hand histories on the page. Figures are the library's."""

import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import pokeq

from .helpers import PHONE, button, expect, shows

HISTORIES = Path(__file__).parents[1] / "cases/histories"
STARS = HISTORIES / "pokerstars.txt"


def give(page, *paths):
    chooser = "#luck input[webkitdirectory]" if paths[0].is_dir() else "#luck input[multiple]"
    page.locator(chooser).set_input_files(paths)


def reports(page, luck):
    """The page has this report's sums and graphs."""
    sums = [f"{each.expected_bb100:+,.2f}" for each in luck.totals.values()]
    rows = page.locator("#luck-report tr", has_text="Expected")
    expect(rows.locator("td:last-child")).to_have_text(sums)
    expect(page.locator("#luck-report svg")).to_have_count(len(sums))


def test_a_swing_opens_in_the_calculator_in_its_own_game(visit):
    page, luck = visit("/short-deck?p=AhKh&p=QsQd"), pokeq.luck(STARS)
    button(page, "Was I unlucky?").click()
    give(page, STARS)
    reports(page, luck)
    spot = next(row["spot"] for row in luck.to_dict()["swings"] if ":" not in row["spot"])
    page.locator(f'#luck [data-spot="{spot}"]').first.click()
    shows(page, spot)
    button(page, "Was I unlucky?").click()
    reports(page, luck)


def test_a_folder_with_a_zip_offers_its_players(visit, tmp_path):
    shutil.copy(STARS, tmp_path)
    (tmp_path / "notes.jpg").write_bytes(b"\xff\xd8 no history")
    (tmp_path / ".hidden.txt").write_text("no history")
    with ZipFile(tmp_path / "more.zip", "w", ZIP_DEFLATED) as archive:
        text = (HISTORIES / "ggpoker.txt").read_text("utf-8")
        archive.writestr("gg.txt", text.replace("Hero", "<img src=x>"))
    page = visit("/", **PHONE)
    page.locator("footer .open-luck").dispatch_event("click")
    give(page, tmp_path)
    reports(page, pokeq.luck(tmp_path))
    assert not pokeq.luck(tmp_path).skipped
    expect(page.locator("#luck-report")).not_to_contain_text("Skipped")
    page.locator("#luck select").select_option(label="<img src=x>")
    reports(page, pokeq.luck(tmp_path, player="<img src=x>"))
    expect(page.locator("#luck-report b").first).to_have_text("<img src=x>")
    expect(page.locator("#luck img")).to_have_count(0)


def test_a_file_that_has_grown_since_it_was_given_is_named(visit, tmp_path):
    table = Path(shutil.copy(STARS, tmp_path))
    page = visit("/")
    button(page, "Was I unlucky?").click()
    give(page, table, HISTORIES / "ggpoker.txt")
    expect(page.locator("#luck-report svg").first).to_be_visible()
    table.write_bytes(STARS.read_bytes() + b"\n")
    page.locator("#luck select").dispatch_event("change")
    expect(page.locator("#luck .message")).to_contain_text("pokerstars.txt has changed")
    expect(page.locator("#stopped")).to_be_hidden()
    give(page, table)
    reports(page, pokeq.luck(table))


def test_files_dropped_on_the_page_are_read(visit):
    page = visit("/")
    place = {"x": 900, "y": 400, "data": {"items": [], "files": [str(STARS)]}}
    place["data"]["dragOperationsMask"] = 1
    browser = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, **place})
    reports(page, pokeq.luck(STARS))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("bomb.zip", None, "too large to be histories"),
        ("broken.zip", b"PK\x03\x04", "the zip is damaged"),
        ("empty.txt", b"", "Found no hand history"),
    ],
)
def test_what_cant_be_read_is_named(visit, tmp_path, name, content, words):
    if content is None:
        with ZipFile(tmp_path / name, "w", ZIP_DEFLATED) as archive:
            archive.writestr("hands.txt", bytes(65 << 20))
    else:
        (tmp_path / name).write_bytes(content)
    page = visit("/")
    button(page, "Was I unlucky?").click()
    give(page, tmp_path / name)
    expect(page.locator("#luck")).to_contain_text(words)
