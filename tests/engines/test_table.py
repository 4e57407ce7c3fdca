"""The online table in WebKit and Firefox. tests/browser covers it in depth, in Chromium."""

from decimal import Decimal
from urllib.parse import urlencode

from ledger.money import format_money
from tests.engines.tab import until_equal
from tests.support.play import stacked
from tests.support.server import wait_for

_AT_REST = """
  return document.querySelectorAll(".card").length === 52 &&
    !document.querySelector("#board[data-busy]") && document.getAnimations().length === 0;
"""
_DRAWN_PILES = """
  const piles = {};
  const cards = [...document.querySelectorAll(".card")];
  for (const card of cards.sort((a, b) => a.style.zIndex - b.style.zIndex))
    (piles[card.dataset.pile] ??= []).push(card.dataset.face ?? "??");
  return piles;
"""
_CENTRE = """
  const box = document.querySelector(arguments[0]).getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
"""


def centre(tab, selector):
    return tab.run(_CENTRE, selector)


def card(tab, face):
    return centre(tab, f".card[data-face='{face}']")


def deal(tab, address):
    tab.open(address)
    tab.press("Deal", "[data-act=deal]:enabled")
    wait_for(lambda: tab.run(_AT_REST))


def sent_paths(tab):
    """Where the API has the device's deals, once it has them all."""
    wait_for(lambda: tab.run("return localStorage['fiftytwo.table.hasUnsent'] === 'false'"))
    kept = tab.run("return JSON.parse(localStorage['fiftytwo.table.deals'])")
    return [f"/playthroughs/{each['id']}" for each in kept]


def in_step(tab, path, moves_made):
    """The server's playthrough, once it has this many moves and the table draws the same."""
    until_equal(lambda: tab.api(path).json()["moves_made"], moves_made)
    stored = tab.api(path).json()
    piles = {name: cards for name, cards in stored["piles"].items() if cards}
    until_equal(lambda: tab.run(_DRAWN_PILES), piles)
    wait_for(lambda: tab.run(_AT_REST))
    return stored


def test_a_deal_is_charged_resumes_after_a_reload_and_is_booked_at_its_end(tab):
    deal(tab, "/play")
    [path] = sent_paths(tab)
    tab.assert_shows("#session-money", "−$52")

    tab.stroke(centre(tab, ".pile[data-pile=S]"))
    drawn = in_step(tab, path, 1)["piles"]
    assert (len(drawn["S"]), len(drawn["W"])) == (21, 3)
    tab.reload()
    assert in_step(tab, path, 1)["piles"] == drawn

    tab.press("New deal")
    tab.press("End deal")
    tab.assert_shows("#between-title", "Deal over")
    sent_paths(tab)
    ended = tab.api(path).json()
    # The deck is shuffled, and ending sends up whatever can go.
    net = 5 * ended["cards"] - 52
    assert ended["status"] == "ended"
    assert tab.books("source", "cards", "net") == [("online", str(ended["cards"]), f"{net}.00")]
    tab.assert_shows("#result", f"{net:+}".replace("-", "−$").replace("+", "+$"))


def test_cards_move_by_tap_and_by_drag_and_a_move_is_undone(tab):
    deal(tab, "/practice?" + urlencode({"deck": stacked("AS 9H 8S KD KC KH KS")}))
    [path] = sent_paths(tab)

    tab.stroke(card(tab, "AS"))
    assert in_step(tab, path, 1)["piles"]["FS"] == ["AS"]
    tab.assert_shows("#deal-money", "−$47")

    tab.stroke(card(tab, "8S"), card(tab, "KD"), card(tab, "9H"))
    assert in_step(tab, path, 2)["piles"]["T2"] == ["??", "9H", "8S"]

    tab.press("Undo")
    undone = in_step(tab, path, 1)["piles"]
    assert (undone["T2"], undone["T3"]) == (["??", "9H"], ["??", "??", "8S"])
    tab.reload()
    assert in_step(tab, path, 1)["piles"] == undone
    assert tab.books("cards") == []


def test_three_deals_with_the_server_stopped_are_in_history_the_review_and_the_csv(tab):
    tab.open("/play")
    wait_for(lambda: tab.run("return Boolean(navigator.serviceWorker.controller)"))
    tab.server.stop()
    tab.reload()
    results = []
    for number in range(3):
        tab.press("Deal", "[data-act=deal]:enabled")
        wait_for(lambda: tab.run(_AT_REST))
        tab.stroke(centre(tab, ".pile[data-pile=S]"))
        until_equal(lambda: len(tab.run(_DRAWN_PILES)["W"]), 3)
        if number == 1:
            wait_for(lambda: tab.run(_AT_REST))
            drawn = tab.run(_DRAWN_PILES)
            tab.reload()
            until_equal(lambda: tab.run(_DRAWN_PILES), drawn)
        tab.press("New deal")
        tab.press("End deal")
        results += wait_for(lambda: tab.texts("#between:not(.is-arriving) #result"))

    tab.server.start()
    paths, rows = sent_paths(tab), tab.books("cards", "net", "session_id")
    amounts = [format_money(int(Decimal(net) * 100)).replace("-", "−") for _, net, _ in rows]
    assert amounts == results
    [session_id] = {row[2] for row in rows}
    [total] = tab.texts("#session-money")
    tab.open("/history")
    assert total in tab.texts("main")[0]
    tab.open(f"/sessions/{session_id}")
    lines = tab.texts("tr:has(a[href^='/deals/'])")
    assert [result in line for result, line in zip(results[::-1], lines, strict=True)] == [True] * 3
    for path, (cards, _, _) in zip(paths, rows, strict=True):
        tab.open(path.replace("playthroughs", "review"))
        assert f"You made {cards}." in tab.texts("main")[0]
