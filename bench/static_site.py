"""Time the static site in Chromium: a first answer, stopping a run, and the engine beside native.

    python bench/static_site.py FOLDER

FOLDER is from tools/build_site.py. Needs the `test` extra, and Chromium on the PATH.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from inspect import getsource
from pathlib import Path
from statistics import geometric_mean, median
from threading import Thread
from time import perf_counter

from findings import Finding, figure
from playwright.sync_api import Browser, Page, sync_playwright
from rows import OMPEVAL, SPOT_ROWS
from timing import readable

import pokeq

FIRST_LINK = "holdem?p=AhKh&p=QsQd"
SHORTEST_ROW = 2e-4
LONG_RUNS = {
    "a sample": ("plo6: AsAhKsKh2d3d vs random vs random vs random", ""),
    "a count": ("plo4: AsAhKsKh vs random", ""),
    "wide PLO5 ranges": ("plo5: 60% vs 70% vs 80% on Kd7h6h", ""),
    "every flop": ("15% vs 40%", "flops"),
}

# The longest wait for a small request, which is sent at various times into a long run.
STOP = """async ([text, key]) => {
  const { href } = document.querySelector("link[rel=icon]");
  const { request, reports } = await import(new URL("server.js", href));
  const read = (text) => request("read", { text, game: "holdem", order: "vs3" });
  const draft = { ...(await read(text)), margin: 1e-6 };
  let longest = 0;
  for (let wait = 20; wait < 1500; wait *= 1.4) {
    const run = new AbortController();
    const order = key ? ["topic", { draft, key, amounts: [], sharp: false }] : ["study", draft];
    (async () => { for await (const _ of reports(...order, run.signal)); })().catch(() => {});
    await new Promise((done) => setTimeout(done, wait));
    const start = performance.now();
    run.abort();
    await read("AhKh vs QsQd");
    longest = Math.max(longest, performance.now() - start);
  }
  return longest;
}"""
IN_WORKER = """async ([source, call]) => {
  const { __builtins__: builtins, __globals__: names } = (await engine).respond;
  builtins.get("exec")(source, names);
  return builtins.get("eval")(call, names);
}"""


def best_seconds(text: str) -> float:
    """With one seed, a sample is the same work on both sides."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.2:
        start = perf_counter()
        pokeq.equity(text, seed=1, threads=1)
        times.append(perf_counter() - start)
    return min(times)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def first_visit(browser: Browser, site: str) -> tuple[float, float]:
    """The seconds and the megabytes before the first figure shows."""
    with browser.new_context(service_workers="block") as context:
        page, responses = context.new_page(), []
        context.on("response", lambda response: responses.append(response))
        page.goto(site + FIRST_LINK)
        page.wait_for_selector("#headline b")
        seconds = page.evaluate("performance.now()") / 1000
        fetched = (each for each in responses if each.url.startswith(site))
        return seconds, sum(int(each.headers["content-length"]) for each in fetched) / 1e6


def slowdowns(page: Page) -> Iterator[float]:
    source = f"import pokeq\nfrom time import perf_counter\n{getsource(best_seconds)}"
    for row in (each for each in SPOT_ROWS if each.peers[0] == OMPEVAL):
        if best_seconds(row.text) > SHORTEST_ROW:
            ask = partial(page.workers[0].evaluate, IN_WORKER)
            call = f"best_seconds({row.text!r})"
            turns = [(best_seconds(row.text), ask([source, call])) for _ in range(3)]
            native, in_browser = map(min, zip(*turns, strict=True))
            print(f"{row.name:18} {readable(in_browser):>9} {figure(in_browser / native):>7}")
            yield in_browser / native


def findings(browser: Browser, site: str) -> Iterator[Finding]:
    visits = [first_visit(browser, site) for _ in range(5)]
    seconds, megabytes = map(median, zip(*visits, strict=True))
    yield Finding("the first answer", seconds, 5, " s")
    yield Finding("the download before it", megabytes, 12, " MB")
    context = browser.new_context(service_workers="block")
    exposed = "self.engine = engine;"
    context.route("**/worker.js", lambda to: to.fulfill(
        body=to.fetch().text() + exposed, content_type="text/javascript"
    ))  # fmt: skip
    page = context.new_page()
    page.goto(site + FIRST_LINK)
    page.wait_for_selector("[data-topic=chances] table")
    yield Finding("the OMPEval rows' time over native", geometric_mean(slowdowns(page)), 6, "×")
    for name, run in LONG_RUNS.items():
        yield Finding(f"stopping {name}", page.evaluate(STOP, run), 200, " ms")


def main() -> None:
    if len(sys.argv) != 2 or not os.path.isdir(sys.argv[1]):
        sys.exit(__doc__)
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=Path(sys.argv[1])))
    Thread(target=host.serve_forever, daemon=True).start()
    missed = False
    with sync_playwright() as driver:
        chromium = shutil.which("chromium")
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        for finding in findings(browser, f"http://127.0.0.1:{host.server_port}/"):
            print(finding, flush=True)
            missed |= not finding.met
    sys.exit(missed)


if __name__ == "__main__":
    main()
