"""What only the static site does. Build it, and name its folder in POKEQ_SITE."""

import re
import shutil
from threading import Event

import pytest
from stored_cases import stored_cases

import pokeq

from .helpers import DRAW, PATIENCE_MS, PHONE, button, expect, panel, shows
from .static_host import BUILT_SITE, hosting
from .test_luck_report import STARS, give

pytestmark = pytest.mark.skipif(not BUILT_SITE, reason="POKEQ_SITE names no built site")

# Each runs in the page, through the page's own requests.
PRELUDE = """
const { href } = document.querySelector("link[rel=icon]");
const { request, reports } = await import(new URL("server.js", href));
const read = async (text, margin) => ({
  ...(await request("read", { text, game: "holdem", order: "vs3" })), margin,
});
const equities = async (text, margin) => {
  const run = new AbortController();
  for await (const report of reports("study", await read(text, margin), run.signal)) {
    if (report.type === "equity" && report.final) {
      run.abort();
      return report.shares.map(({ share }) => share);
    }
  }
};
"""
# It would sample until its time is up.
ENDLESS = "plo6: AsAhKsKh2d3d vs random vs random vs random"


def in_page(page, body, argument=None):
    return page.evaluate(f"async (given) => {{ {PRELUDE} {body} }}", argument)


@pytest.fixture
def own_host(browser, tmp_path):
    """A copy of the site on a host of its own, and a browser that has never been there."""
    folder = shutil.copytree(BUILT_SITE, tmp_path / "poker")
    with hosting(folder) as host, browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        yield host, context.new_page()


def kept_for_offline(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


def test_the_reference_spots_are_right(visit):
    cases = stored_cases("spots") + stored_cases("games")
    spots = [
        str(pokeq.Spot(case["players"], board=case["board"], dead=case["dead"], game=case["game"]))
        for case in cases
    ]
    each = "const all = []; for (const text of given) all.push(await equities(text, 0)); return all"
    for case, found in zip(cases, in_page(visit(DRAW), each, spots), strict=True):
        assert found == pytest.approx(case["equity"], abs=1e-9, rel=0), case


@pytest.mark.parametrize(
    "text", ["AhKh vs 15% vs 40% vs random", "plo4-hilo: AsAh2s3h vs 20% vs random"]
)
def test_a_sample_agrees_with_the_librarys(visit, text):
    found = in_page(visit(DRAW), "return equities(given, 0.001)", text)
    # Six standard errors of their difference.
    assert found == pytest.approx(pokeq.equity(text, margin=0.001, seed=1).equity, abs=0.0044)


def test_a_sample_sharpens_and_gives_way_to_what_is_urgent_and_to_an_edit(visit):
    script = """
    const run = new AbortController();
    const long = reports("study", await read(given, 1e-6), run.signal);
    const next = async () => {
      for (;;) {
        const { value } = await long.next();
        if (value.type === "reading" || value.type === "equity") return value;
      }
    };
    const heard = [await next(), await next(), await next()];
    const { seats } = await read("AhKh vs QsQd vs 7c7d", 0);
    heard.push(await next());
    run.abort();
    const [equity] = await equities("AhKh vs QsQd", 0);
    return [heard.map(({ type, final }) => [type, Boolean(final)]), seats.length, equity];
    """
    page = visit(DRAW)
    shows(page, DRAW)
    # The worker tells the page how each order ended.
    (worker,) = page.workers
    worker.evaluate("""() => {
      const post = postMessage;
      self.stops = 0;
      self.postMessage = (message) => post((self.stops += Boolean(message.stopped), message));
    }""")
    heard, seats, equity = in_page(page, script, ENDLESS)
    assert heard == [["reading", False], *[["equity", False]] * 3]
    assert (seats, equity) == (3, pytest.approx(pokeq.equity("AhKh vs QsQd").equity[0]))
    assert worker.evaluate("stops") >= 2


def test_what_the_user_asks_for_does_not_wait_for_a_long_run(visit):
    page = visit(DRAW)
    shows(page, DRAW)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    script = """
    const long = reports("study", await read(given, 1e-6), new AbortController().signal);
    await long.next();
    (async () => { for await (const { final } of long) window.ended ||= final; })();
    """
    in_page(page, script, ENDLESS)
    page.get_by_text("Every hand against player 2").click()
    expect(panel(page, "strength").locator("table").first).to_be_visible()
    button(page, "Was I unlucky?").click()
    give(page, STARS)
    expect(page.locator("#luck-report svg").first).to_be_visible()
    assert not page.evaluate("window.ended")


def test_a_figure_that_returns_to_an_earlier_value_is_heard_again(visit):
    page = visit(DRAW)
    shows(page, DRAW)
    (worker,) = page.workers
    worker.evaluate("""() => {
      const post = postMessage;
      self.postMessage = (message) => {
        for (const html of message.line?.includes('"reading"') ? "AABA" : "") {
          post({ line: JSON.stringify({ type: "fact", key: "halves", html }) });
        }
        post(message);
      };
    }""")
    script = """
    let heard = "";
    for await (const report of reports("study", await read(given, 0), AbortSignal.any([]))) {
      if (report.key === "halves") heard += report.html;
    }
    return heard;
    """
    assert in_page(page, script, "AhKh vs QsQd on Jh7h2c3d4s") == "ABA"


def test_a_job_too_large_for_a_phone_is_refused_in_words(visit):
    page = visit(DRAW, **PHONE)
    shows(page, DRAW)
    script = "return equities(given, 0.005).catch((error) => error.message)"
    wide = " vs ".join(f"{share}%" for share in range(99, 90, -1))
    assert "more memory than there is room for" in in_page(page, script, f"plo5: {wide}")
    panel(page, "next").locator("[data-card='3c']").tap()
    shows(page, DRAW + "3c")


def test_a_worker_that_dies_is_started_again(visit):
    page = visit(DRAW)
    shows(page, DRAW)
    expect(panel(page, "next").locator("[data-card='3c']")).to_be_visible()
    # It dies of the next order, without a word.
    (worker,) = page.workers
    worker.evaluate("() => { self.postMessage = () => close(); }")
    panel(page, "next").locator("[data-card='3c']").click()
    shows(page, DRAW + "3c")
    assert page.workers != [worker]


def test_cards_are_picked_while_the_engine_loads(own_host):
    (host, page), released = own_host, Event()
    host.answers = lambda path: not path.endswith("engine.bin") or released.wait(60)
    page.goto(host.address)
    expect(page.locator("#welcome")).to_be_visible()
    for card in ("ace of hearts", "king of hearts"):
        button(page, card).click()
    expect(page.locator("#loading progress")).to_be_visible()
    released.set()
    shows(page, "AhKh vs random")
    expect(page.locator("#loading")).to_be_hidden()
    assert page.url == f"{host.address}/holdem?p=AhKh&p=??"


def test_a_failed_download_is_explained_and_can_be_tried_again(own_host):
    host, page = own_host
    host.answers = lambda path: not path.endswith("engine.bin")
    page.goto(host.address + DRAW)
    expect(page.locator("#stopped:visible")).to_contain_text("couldn't be loaded")
    host.answers = lambda _: True
    button(page, "Try again").click()
    shows(page, DRAW)


def test_orderings_are_fetched_when_first_needed(own_host):
    host, page = own_host
    host.answers = lambda path: not path.endswith("offline.js")
    link = "/plo?p=AsAhKsKh&p=r:5%25&b=Kd7h6h2c"
    page.goto(host.address + link)
    expect(page.locator("#headline b")).to_have_text(f"{pokeq.equity(link).equity[0]:.2%}")
    assert re.findall(r"orderings-[\w-]+", " ".join(host.asked)) == ["orderings-plo4"]


def test_it_works_offline_and_can_be_installed(own_host):
    host, page = own_host
    page.goto(host.address + DRAW)
    kept_for_offline(page)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == f"{host.address}/"
    assert page.request.get(manifest["manifest"]["icons"][0]["url"]).ok
    licences = page.request.get(page.get_attribute("a", "href")).text()
    assert all(words in licences for words in ("Mozilla Public License", "(c) Stefan Krah"))
    host.answers = lambda _: False
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(host.address + "/short-deck/?p=AhKh&p=r:30%25&b=Qh7h6c")
    shows(page, "shortdeck-triton: AhKh vs 30% on Qh7h6c")


def test_a_new_release_is_taken_up_whole(own_host):
    host, page = own_host
    page.goto(host.address + DRAW)
    kept_for_offline(page)
    old = re.search(r"static-\w+", (host.folder / "index.html").read_text("utf-8"))[0]
    (host.folder / old).rename(host.folder / "static-new")
    for name in ("index.html", "offline.js", "static-new/page.txt"):
        path = host.folder / name
        path.write_text(path.read_text("utf-8").replace(old, "static-new"), "utf-8")

    # A tab of the old release still has all of its own files.
    assert in_page(page, "return equities(given, 0)", "plo4: AsAhKsKh vs 5% on Kd7h6h2c")
    used = []
    page.on("request", lambda sent: used.extend(re.findall(r"static-\w+", sent.url)))
    page.reload()
    shows(page, DRAW)
    assert set(used) == {"static-new"}

    page.evaluate("""async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      while (!registration.waiting) await new Promise((done) => setTimeout(done, 50));
    }""")
    context = page.context
    page.close()
    host.answers = lambda _: False
    page = context.new_page()
    page.goto(host.address + DRAW)
    shows(page, DRAW)
    assert "static-new" in page.get_attribute("link[rel=icon]", "href")
    assert page.evaluate("caches.keys()") == [f"{host.address}/ static-new"]


def test_firefox_and_webkit_answer_and_stop(visit_in_others):
    tab = visit_in_others(DRAW)
    tab.expect("#headline b", f"{pokeq.equity(DRAW).equity[0]:.2%}")
    script = f"""return (async (given) => {{ {PRELUDE}
    const long = reports("study", await read(given, 1e-6), new AbortController().signal);
    while ((await long.next()).value.type !== "equity");
    await read("AhKh vs QsQd", 0);
    let report;
    do report = (await long.next()).value; while (report.type !== "equity");
    return report.final;
    }})(arguments[0])"""
    assert tab.driver.execute_script(script, ENDLESS) is False
