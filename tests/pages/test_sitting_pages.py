"""Sittings in History and on a session's page."""

import pytest

from tests.pages.visitor import post


@pytest.fixture
def three(guest):
    """Me has made +$194, Bo -$17, and Cy +$208."""
    for name, cards in (("Bo", 7), ("Cy", 52)):
        guest.open("/account").press("Add player", name=name).open("/").press(name).log(cards)
    return guest


def listed(visitor):
    return [
        each.text.split(" · ")[1:3] for each in visitor.open("/history").page.select("th .typed")
    ]


def test_the_winner_is_of_this_sitting_alone(three):
    assert three.open_last_session().text("#winner") == "In the lead: Cy"
    assert three.press("End for everyone").text("#winner") == "Winner: Cy"
    three.open("/sessions/new").press("Start session")
    three.open("/").press("Me").log(3).press("Bo").log(9)
    three.open("/history").follow("tr:-soup-contains('Bo') .table-link").press("End for everyone")
    assert three.text("#winner") == "Winner: Bo"
    assert [each.text for each in three.page.select("#standings strong")] == ["Bo", "Me"]
    assert sorted(listed(three)) == [
        ["Bo", "1st of 2"],
        ["Bo", "3rd of 3"],
        ["Cy", "1st of 3"],
        ["Me", "2nd of 2"],
        ["Me", "2nd of 3"],
    ]


def test_someone_who_starts_a_session_chooses_whom_it_is_with(three):
    for name, company in (("Me", "Start a new"), ("Bo", "Join Me,")):
        form = three.open("/").press(name).open("/sessions/new").page
        others = {
            box["name"]: None
            for box in form.select("[type=checkbox][checked]")
            if name not in box.parent.text
        }
        key = form.select_one(f"label:-soup-contains('{company}') input")["value"]
        three.press("Start session", **others, sitting_id=key, buy_in_cents="26").log(7)
    assert three.open_last_session().text("#winner") == "Level at the top: Me, Bo"


def test_a_session_for_no_one_is_refused(three):
    boxes = {
        box["name"]: None
        for box in three.open("/sessions/new").page.select("[type=checkbox][checked]")
    }
    assert three.press("Start session", **boxes).text("[role=alert]") == "Tick who is playing."


def test_a_session_with_no_deals_is_not_listed(guest):
    guest.open("/sessions/new").press("Start session")
    guest.open("/sessions/new").press("Start session")
    assert len(listed(guest)) == 1
    guest.log(7).press("Undo")
    assert len(listed(guest)) == 1
    assert guest.follow("a:-soup-contains('Its deleted deals')").press("Restore").total == "−$17"
    assert len(listed(guest)) == 2


def test_the_form_for_paper_shows_the_stakes_to_change(visitor):
    visitor.open("/sessions/new").press("Start session", buy_in_cents="26")
    assert visitor.open("/paper").value("[name=buy_in_cents]") == "26"
    visitor.press("Save the evening", counts="11", day="2026-03-01", buy_in_cents="52")
    assert visitor.total == "+$3"


def test_someone_alone_who_edits_their_session_sets_what_a_joiner_is_offered(visitor):
    visitor.log(7).open_last_session().press("Save session", buy_in_cents="26")
    bo = post(visitor, "/api/v1/players", name="Bo").json["id"]
    assert visitor.open(f"/?player_id={bo}").press("Log deal", cards=0).total == "−$26"
