"""The page of `--html`, as a file and in a real browser."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from pokeq.cli import main

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
BROWSER_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    # Chromium won't start its sandbox as root.
    *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0),
]

# A frame stands in for a phone, since Chromium's own window can't be made that narrow.
PROBE = """<iframe style="width:360px;height:640px;border:0" srcdoc="%s" onload="
  const page = this.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
  const spills = (element) => element.scrollWidth > element.clientWidth + 1;
  document.body.textContent = JSON.stringify({
    text: page.body.innerText,
    spilling: all('html, .pq-scroll, .pq-grid td').filter(spills).map((each) => each.innerText),
    tinted: all('.pq-grid td[title]').map((td) => getComputedStyle(td).backgroundColor),
    fetched: this.contentWindow.performance.getEntriesByType('resource').length,
    injected: all('img, script').length,
  });"></iframe>"""


@pytest.fixture
def page(tmp_path):
    def page(*words):
        assert main([*words, "--html", str(tmp_path / "page.html")]) == 0
        return (tmp_path / "page.html").read_text(encoding="utf-8")

    return page


@pytest.mark.parametrize(
    ("words", "headings"),
    [
        (["AhKh vs QsQd"], ["Hand chances"]),
        (["KsQs on KdKh2s", "--chances"], ["Hand chances"]),
        (
            ["AhKh vs QQ+ vs QQ+ on Qh7h2c3d", "--pot", "9", "--call", "3"],
            ["Pot odds", "Hand chances", "The river card", "Equity by hand", "Player 2's range"],
        ),
        (["plo4: AsAhKs? vs JdTd9c8c on Kd7h6h2c2d"], ["Hand chances", "Equity by hand"]),
        (["--range", "QQ+"], []),
    ],
)
def test_the_page_has_every_view_that_applies_and_needs_no_other_file(page, words, headings):
    markup = page(*words)
    assert list(map(html.unescape, re.findall("<h2>(.*?)</h2>", markup))) == headings
    assert not re.search(r"https?:|src=|url\(|@import|<script", markup)


@pytest.mark.skipif(BROWSER is None, reason="Chromium is not installed")
def test_the_page_fits_a_phone(page, tmp_path):
    spot = "#<img src=x>#QQ+,AKs,A5s vs AhKh vs 22+,A2s+,K9s+,Q9s+,J9s+,T8s+,ATo+,KTo+ on Qh7h2c"
    probe = tmp_path / "probe.html"
    markup = html.escape(page(spot, "--samples", "200000", "--seed", "1"))
    probe.write_text("<meta charset=utf-8>" + PROBE % markup, encoding="utf-8")
    command = [BROWSER, *BROWSER_FLAGS, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    done = subprocess.run([*command, probe.as_uri()], capture_output=True, check=True, timeout=120)
    seen = json.loads(html.unescape(re.search("<body>(.*)</body>", done.stdout.decode(), re.S)[1]))
    assert "#<img src=x>#" in seen["text"]
    assert "The turn card" in seen["text"]
    assert seen["spilling"] == []
    assert len(set(seen["tinted"])) > 10
    assert seen["fetched"] == seen["injected"] == 0
