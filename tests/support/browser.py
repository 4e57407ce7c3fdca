"""Chromium pages that fail their test on an uncaught script error or a policy violation."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 15_000  # other tests may be keeping every core busy
expect.set_options(timeout=PATIENCE_MS)

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

USUAL_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
NO_CHROMIUM = (
    "No Chromium found. Install one (`apt-get install chromium`, or "
    "`.venv/bin/playwright install chromium`), or set CHROMIUM to its path."
)
# Chromium's own toolbar pages take a third of the tests' CPU. This replaces Playwright's list.
LEAN = (
    "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,"
    "HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate"
)


def find_chromium(playwright):
    """The browser that CHROMIUM names, else one on this machine, else Playwright's own."""
    chosen = os.environ.get("CHROMIUM")
    names = [chosen] if chosen else [*USUAL_NAMES, playwright.chromium.executable_path]
    return next((Path(path) for path in map(shutil.which, names) if path), None)


def find_headless_shell():
    """Chromium without its windows, which opens a context for much less. CHROMIUM overrides it."""
    return None if os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")


def assert_accessible(page):
    # Preloading copies style sheets into <style> elements, which the content policy forbids.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        executable = find_chromium(playwright)
        if executable is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
        executable = find_headless_shell() or executable
        chromium = playwright.chromium.launch(executable_path=executable, args=[LEAN])
        yield chromium
        chromium.close()


@pytest.fixture
def full_chromium(browser):
    """For what the headless shell lacks, such as judging whether a page can be installed."""
    executable = find_chromium(SimpleNamespace(chromium=browser.browser_type))
    with browser.browser_type.launch(executable_path=executable, args=[LEAN]) as chromium:
        yield chromium


@pytest.fixture
def new_page(browser, request):
    """Opens a page in a fresh context. Takes Playwright's context options.

    `base_url` is the shared server's unless given.
    """
    if request.node.get_closest_marker("full_chromium"):
        browser = request.getfixturevalue("full_chromium")
    contexts = []
    faults = []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        if "base_url" not in options:
            options["base_url"] = request.getfixturevalue("server").url
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note_violation)
        context.on("weberror", lambda event: faults.append(f"Uncaught: {event.error}"))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.fixture
def desktop(new_page):
    return new_page(**DESKTOP)


@pytest.fixture(name="assert_accessible")
def assert_accessible_fixture():
    return assert_accessible


if __name__ == "__main__":
    # run.py asks this before it fetches a browser.
    with sync_playwright() as driver:
        raise SystemExit(0 if find_chromium(driver) else 1)
