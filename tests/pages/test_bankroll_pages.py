"""Every page shows the same bankroll."""

import pytest


@pytest.fixture
def opened(guest):
    """At -$1,240, and then +$194."""
    return guest.open("/account").press("Save player", opening_cents="-1240")


def charted(visitor, address="/stats"):
    rows = visitor.open(address).page.select("#bankroll tbody tr")
    return [(cells[0].text, cells[2].text) for cells in (row(["th", "td"]) for row in rows)]


def test_the_chart_follows_a_fresh_start(opened):
    opened.open("/account").press("Start from $0")
    assert charted(opened)[-2:] == [("Deal 3", "−$1,046"), ("Fresh start", "$0")]
    assert "1 fresh start" in opened.text("#bankroll")
    opened.log(7)
    assert charted(opened)[-2:] == [("Fresh start", "$0"), ("Deal 4", "−$17")]
    assert opened.bankroll == "−$17"
    assert charted(opened, "/stats?source=real")[-1] == ("Deal 4", "+$177")


def test_everyones_chart_ends_at_the_bankroll_in_history(opened):
    opened.open("/account").press("Add player", name="Bo").open("/").press("Bo").log(11)
    assert charted(opened)[-1] == ("Deal 4", "−$1,043")
    assert "Bankroll−$1,043" in opened.open("/history").text(".facts")


def test_a_fresh_start_is_listed_changed_undone_and_restored(opened):
    opened.open("/account").press("Start from $0").log(11).open("/account")
    assert opened.value("[name=opening_cents]") == "-1240"
    assert opened.press("Save player", name="Al").bankroll == "+$3"

    form = opened.open("/account").page.select_one("[name=at]").find_parent("form")
    fields = {field["name"]: field["value"] for field in form("input")}
    assert opened.send(form["action"], fields | {"amount_cents": "100"}).bankroll == "+$103"
    refused = opened.send(form["action"], fields | {"at": "2199-01-01T00:00"})
    assert "has not come yet" in refused.text("details[open] details[open] .field-error")
    assert opened.send(form["action"], fields | {"at": "2020-01-01T00:00"}).bankroll == "+$297"
    assert opened.open("/account").press("Undo this fresh start").bankroll == "−$1,043"
    assert opened.open("/account").press("Restore").bankroll == "+$297"
