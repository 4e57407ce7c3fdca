"""Drives the front page's pad by its buttons, and counts the taps."""

import csv
import io
from uuid import uuid4

from playwright.sync_api import expect

PASSWORD = "red seven on black eight"
PATIENCE_MS = 20_000  # past the longest pause between retries


class Pad:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def open(self):
        self.page.goto("/")
        return self.pass_the_welcome()

    def pass_the_welcome(self):
        expect(self.part("log")).to_be_attached()
        if self.part("welcome").count():
            self._tap(self.part("real-cards"))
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
            if cards in range(24, 52) and self.part("rest").is_visible():
                self.tap("24 to 51")
            self.tap("Win" if cards == 52 else str(cards)).confirm()
        return self

    def seat(self, name):
        return self.page.locator(".seat", has_text=name)

    def name_players(self, first, second, *, turns=False):
        self.tap("Options", "Players")
        self.page.get_by_label("Player 1").fill(first)
        self.page.get_by_label("Add a player").fill(second)
        self.page.get_by_label("Take turns").set_checked(turns)
        self.tap("Save")
        expect(self.part("players")).to_be_hidden()
        return self

    def add_player(self, name):
        self.tap("Options", "Players").page.get_by_label("Add a player").fill(name)
        expect(self.tap("Save").part("players")).to_be_hidden()
        return self

    def start_session(self, buy_in="52", per_card="5"):
        self.part("change-terms").click()
        self.page.get_by_label("Cost of a deal").fill(buy_in)
        self.page.get_by_label("Paid per card").fill(per_card)
        return self.tap("Start session").shows("$0")

    def reload(self):
        self.page.reload()
        expect(self.part("log")).to_be_visible()
        return self

    def sit(self, name):
        self._tap(self.seat(name))
        return self.has_seated(name)

    def has_seated(self, name):
        expect(self.seat(name)).to_have_attribute("aria-pressed", "true")
        return self

    def turn_over(self):
        self._tap(self.part("turn"))
        return self

    def is_on_pass(self, number):
        expect(self.part("pass")).to_have_text(f"Pass {number} of 3")
        return self

    def ranks(self, table, *rows):
        """Each row is its cells' text, from the name on."""
        cells = self.part(table).locator("tbody tr > *" if table == "final" else "tr > *")
        expect(cells).to_have_text([cell for row in rows for cell in row])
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

    def sign_up(self):
        """Returns the new account's name."""
        name = f"ada-{uuid4().hex[:8]}"
        self.submit("/account/sign-up", name=name, password=PASSWORD)
        return name

    def import_sheet(self, data):
        token = self.page.request.get("/csrf-token").json()["token"]
        file = {"name": "deals.csv", "mimeType": "text/csv", "buffer": data}
        answer = self.page.request.post(
            "/api/v1/import", headers={"X-CSRFToken": token}, multipart={"file": file}
        )
        assert answer.ok, answer.text()

    def books(self, *columns):
        """The server's deals, oldest first: one column, or tuples of several."""
        text = self.api("GET", "/export/deals.csv").body().decode("utf-8-sig")
        rows = [tuple(row[name] for name in columns) for row in csv.DictReader(io.StringIO(text))]
        return rows if len(columns) > 1 else [row[0] for row in rows]
