"""What a phone with no service worker fetches on its first and second visits."""

import sys

from playwright.sync_api import sync_playwright

from benchmarks.harness import report
from tests.support.browser import LEAN, PHONE, find_chromium
from tests.support.server import Server
from tests.support.visits import wire_to

_OWN_COUNT = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


def main() -> bool:
    met = []
    with Server() as server, wire_to(server) as wire, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=find_chromium(playwright), args=[LEAN]
        )
        for name, path, most_kb in (("pad", "/", 60), ("table", "/play", 100)):
            page = chromium.new_context(service_workers="block", **PHONE).new_page()
            first, first_kb = wire.visit(page, path)
            own_kb = page.evaluate(_OWN_COUNT) / 1000
            second, second_kb = wire.visit(page, path)
            met += [
                report(
                    f"The {name}, first visit: {len(first)} requests", [first_kb], "KB", most_kb
                ),
                report("  by the browser's own count", [own_kb], "KB", most_kb),
                report(f"The {name}, second visit: {second_kb:.1f} KB", [len(second)], "", 3),
            ]
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
