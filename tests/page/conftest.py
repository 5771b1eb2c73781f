"""The calculator in a browser. Tests reach it only through `visit`, at the address of `site`.

That is `pokeq web`, or else the static site in the folder that POKEQ_SITE names.
"""

import shutil
from contextlib import ExitStack

import pytest
from web_server import running

from .static_host import BUILT_SITE, hosting

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NO_PAGE = "/offline.js" if BUILT_SITE else "/static/icon.svg"
# Chromium would emulate a graphics card, and draw an unseen toolbar as pages of its own.
SPARING = [
    "--disable-gpu",
    "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "WebUIOmniboxFullPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,RenderDocument,"
    "PaintHolding,Translate,MediaRouter,OptimizationHints",
]


@pytest.fixture(scope="session")
def start(tmp_path_factory):
    """Start a server that lasts as long as the tests."""
    pytest.importorskip("starlette")
    pytest.importorskip("uvicorn")
    folder = tmp_path_factory.mktemp("web")
    with ExitStack() as servers:
        # A long sample would otherwise take every core, and starve the browser that awaits it.
        yield lambda port=0: servers.enter_context(running(folder, port=port, POKEQ_THREADS="1"))


@pytest.fixture(scope="session")
def site(start):
    """The page's address, without a last slash."""
    if not BUILT_SITE:
        yield start().origin
        return
    with hosting(BUILT_SITE) as host:
        yield host.address


@pytest.fixture(scope="package")
def browser():
    """It ends with this folder's tests, since Playwright keeps an event loop running."""
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=SPARING)


@pytest.fixture(scope="package")
def laptop(browser):
    """One tab for all, since a new one starts a process and compiles the scripts again."""
    return browser.new_page(reduced_motion="reduce")


@pytest.fixture
def visit(browser, laptop, site):
    """Open a link. A script's error, a breach of the policy or a call elsewhere fails."""
    from .helpers import PATIENCE_MS, expect

    faults, leaving = [], ExitStack()

    def visit(link, **device):
        page = browser.new_page(reduced_motion="reduce", **device) if device else laptop
        page.set_default_timeout(PATIENCE_MS)
        for event, listener in {
            "pageerror": lambda error: faults.append(error),
            "console": lambda line: "Security Policy" in line.text and faults.append(line),
            "request": lambda sent: sent.url.startswith((site, "blob:")) or faults.append(sent),
        }.items():
            page.on(event, listener)
            leaving.callback(page.remove_listener, event, listener)
        leaving.callback(page.close if device else reset)
        page.goto(site + link)
        expect(page.locator("main")).to_be_visible()
        return page

    def reset():
        """Leaving the page ends its runs. Staying on its site keeps the tab's process."""
        laptop.goto(site + NO_PAGE)
        laptop.evaluate("sessionStorage.clear()")

    with leaving:
        yield visit
    assert faults == []


@pytest.fixture(scope="package", params=["firefox", "webkit"])
def other_browser(request):
    """Each is skipped if it, or its driver, is missing."""
    from . import other_browsers

    with getattr(other_browsers, request.param)() as driver:
        driver.set_window_size(*other_browsers.SIZE)
        yield driver


@pytest.fixture
def visit_in_others(other_browser, site):
    """`visit` in Firefox and in WebKit. It gives a `Tab`."""
    from .other_browsers import Tab

    def visit(link):
        other_browser.get(site + link)
        tab = Tab(other_browser)
        tab.until(lambda: tab.all("main:not([hidden])"))
        return tab

    yield visit
    other_browser.get(site + NO_PAGE)
    other_browser.execute_script("sessionStorage.clear()")
