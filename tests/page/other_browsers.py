"""Firefox and WebKit as the system has them. Playwright drives only its own builds of those."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

webdriver = pytest.importorskip("selenium.webdriver")

from selenium.common import StaleElementReferenceException, TimeoutException  # noqa: E402
from selenium.webdriver.support.wait import WebDriverWait  # noqa: E402

PATIENCE_SECONDS = 60
SIZE = 1366, 900
_SCROLLS = """
    const [element] = arguments, before = element.getBoundingClientRect().top;
    element.scrollIntoView({ block: "nearest" });
    return element.getBoundingClientRect().top !== before;
"""


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not installed"
    )


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox", "firefox-esr")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    # Without a screen it would say that it has no mouse.
    options.set_preference("ui.primaryPointerCapabilities", 6)
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    program, xvfb = _program("WebKitWebDriver"), _program("Xvfb")
    options = webdriver.WebKitGTKOptions()
    found = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = _program("MiniBrowser", *map(str, found))
    options.add_argument("--automation")
    # It has no headless mode, so it gets a screen of its own.
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(program, env=os.environ | settings)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Tab:
    """The page in one of them. Elements go by CSS selector, and each step waits for its own."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        ignored = [StaleElementReferenceException]
        return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, ignored).until(
            lambda _: condition()
        )

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        """The first that shows, brought into sight and clear of the bar at the top."""
        found = self.until(lambda: next((e for e in self.all(selector) if e.is_displayed()), None))
        if self.driver.execute_script(_SCROLLS, found):
            time.sleep(0.5)  # Or a second click in the same place would make a double click.
        return found

    def texts(self, selector):
        """What each element says, or holds if it is a field."""
        script = "return [...document.querySelectorAll(arguments[0])]"
        return self.driver.execute_script(f"{script}.map(e => e.value ?? e.textContent)", selector)

    def expect(self, selector, *texts):
        try:
            self.until(lambda: self.texts(selector) == list(texts))
        except TimeoutException:
            pytest.fail(f"{selector} says {self.texts(selector)}, not {list(texts)}")

    def click(self, selector):
        self.until(lambda: self.find(selector).click() or True)

    def double_click(self, selector):
        clicks = webdriver.ActionChains(self.driver, duration=0).click(self.find(selector))
        clicks.pause(0.1).click().perform()

    def type(self, text, holding=None):
        """Into whatever has the focus."""
        keys = webdriver.ActionChains(self.driver)
        if holding:
            keys.key_down(holding).send_keys(text).key_up(holding).perform()
        else:
            keys.send_keys(text).perform()

    def drag(self, *selectors):
        """From one element through the others, a quarter of a second to each."""
        first, *others = reversed([self.find(selector) for selector in reversed(selectors)])
        stroke = webdriver.ActionChains(self.driver, duration=250).click_and_hold(first)
        for element in others:
            stroke.move_to_element(element)
        stroke.release().perform()
