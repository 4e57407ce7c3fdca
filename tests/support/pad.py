"""Drives the front page's pad by its buttons, and counts the taps."""

import csv
import io

from playwright.sync_api import expect

PASSWORD = "red seven on black eight"
PATIENCE_MS = 20_000  # past the longest pause between retries


class Pad:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def open(self):
        self.page.goto("/")
        expect(self.part("log")).to_be_visible()
        return self

    def part(self, name):
        return self.page.locator(f"[data-pad={name}]")

    def _tap(self, target):
        target.click()
        self.taps += 1

    def tap(self, *names):
        for name in names:
            self._tap(self.page.get_by_role("button", name=name, exact=True))
        return self

    def confirm(self):
        self._tap(self.part("log"))
        expect(self.part("status")).to_contain_text("Logged")
        return self

    def log(self, *counts):
        for cards in counts:
            self.tap("Win" if cards == 52 else str(cards)).confirm()
        return self

    def seat(self, name):
        return self.page.locator(".seat", has_text=name)

    def name_players(self, first, second, *, turns=False):
        self.tap("Players")
        self.page.get_by_label("Player 1").fill(first)
        self.page.get_by_label("Add a player").fill(second)
        self.page.get_by_label("Take turns").set_checked(turns)
        self.tap("Save")
        expect(self.part("players")).to_be_hidden()
        return self

    def shows(self, total):
        expect(self.page.locator("#total")).to_have_text(total)
        return self

    def flags(self, text):
        expect(self.part("flag")).to_have_text(text, timeout=PATIENCE_MS)
        return self

    def wait_until_sent(self):
        expect(self.part("root")).to_have_attribute("data-sending", "false", timeout=PATIENCE_MS)
        return self

    def wait_until_installed(self):
        self.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        return self

    def api(self, method, path, **body):
        """A request with this browser's cookie, as another page would make it."""
        token = self.page.request.get("/csrf-token").json()["token"]
        headers = {"X-CSRFToken": token}
        answer = self.page.request.fetch(
            f"/api/v1{path}", method=method, headers=headers, data=body or None
        )
        assert answer.ok, answer.text()
        return answer

    def submit(self, path, **fields):
        token = self.page.request.get("/csrf-token").json()["token"]
        assert self.page.request.post(path, form=fields | {"csrf_token": token}).ok

    def books(self, *columns):
        """The server's deals, oldest first: one column, or tuples of several."""
        text = self.api("GET", "/export/deals.csv").body().decode("utf-8-sig")
        rows = [tuple(row[name] for name in columns) for row in csv.DictReader(io.StringIO(text))]
        return rows if len(columns) > 1 else [row[0] for row in rows]
