"""The manual's examples give what they show, and its links lead somewhere."""

import doctest
import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```pycon(\n.*?)^```", re.MULTILINE | re.DOTALL)
EXTRAS = {"numba": r"\bimport numba|pokeq\.numba", "matplotlib": r"\.plot\("}


def examples_alone(text):
    """Blank all but the `pycon` blocks, so that a failure has its line number in the page."""
    pieces = BLOCK.split(text)
    pieces[::2] = ["\n" * prose.count("\n") for prose in pieces[::2]]
    return "".join(pieces)


def by_name(page):
    return page.name


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>> " in page.read_text("utf-8")], ids=by_name
)
def test_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    text = page.read_text("utf-8")
    source = examples_alone(text)
    assert source.count(">>> ") == text.count(">>> "), "an example is outside a pycon block"
    for extra, use in EXTRAS.items():
        if re.search(use, source):
            pytest.importorskip(extra)
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.append).failed, "".join(report)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def shell_commands(page):
    text = page.read_text("utf-8")
    blocks = "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", text))
    return blocks.splitlines() + re.findall(r"`((?:pip|pokeq|pytest|python) [^`]*)`", text)


def test_commands_mean_the_same_in_sh_cmd_and_windows_powershell():
    commands = [
        each for page in [*PAGES, ROOT / "bench/README.md"] for each in shell_commands(page)
    ]
    assert len(commands) > 20
    for command in commands:
        unquoted = re.sub(r'"[^"$`]*"', "", command)
        assert not re.search(r"""['"$`&;#,@(){}<^]|^\w+=|^curl|^pip .*\*""", unquoted), command


def test_the_page_for_pypi_needs_no_clone():
    page = runpy.run_path(ROOT / "tools/write_pypi_page.py")["page"]("https://example.org", "c0de")
    links = re.findall(r'(?:src="|\]\()([^")]*)', page)
    assert "https://example.org/blob/c0de/docs/guide.md" in links
    assert "https://example.org/raw/c0de/docs/images/web.png" in links
    assert all(link.startswith(("https://", "#")) for link in links)
    assert "pip install pokeq\n" in page
