"""Putting the moves that a browser had not sent into another, and letting its pages send them."""

import json

from tests.released.phone import NO_SCRIPTS
from tests.support.pad import Pad

KEY = "fiftytwo.unsent"
_IS_DRAWN = ".card[data-face], #asked:not(:empty)"
_IS_SENT = '([key, id]) => !JSON.parse(localStorage[key] ?? "{}")[id]?.changes.length'


def changes_in(storage, deal):
    return json.loads(storage[KEY])[deal["id"]]["changes"]


def bring_back(page, stored):
    page.goto(NO_SCRIPTS)
    page.evaluate("(kept) => void Object.assign(localStorage, kept)", stored["localStorage"])
    Pad(page).submit("/account/sign-in", **stored["sign_in"])


def resume(page, deal):
    """Open the deal's page until it has nothing more to send. Returns the server's playthrough."""
    page.goto(deal["page"])
    page.wait_for_selector(_IS_DRAWN, state="attached")
    page.wait_for_function(_IS_SENT, arg=[KEY, deal["id"]])
    return Pad(page).api("GET", f"/playthroughs/{deal['id']}").json()
