"""What a page says when it refuses, or when what it showed has gone."""

import re
from uuid import UUID

import pytest

from tests.pages.visitor import Visitor
from tests.support.api import PASSWORD

RAW_NAME = re.compile(r"[a-z]_[a-z]|UUID|\b(page|from|to|won|id|source|coached): |with won")


@pytest.fixture
def ann(app, api):
    """The API's account, in a browser."""
    return Visitor(app).open("/account").press("Sign in", name="Ann", password=PASSWORD)


def assert_leads_on(visitor, words):
    assert visitor.status == 404
    assert words in visitor.text("main")
    assert visitor.follow("main .button-primary").status in (200, 303)


@pytest.mark.parametrize(
    "path",
    [
        "/history?player_id=x&page=0",
        "/stats?player_id=x&from=y&to=z&coached=maybe",
        "/stats?from=2026-02-02&to=2026-01-01",
        "/practice?number=x",
    ],
)
def test_a_bad_address_is_refused_in_plain_words(guest, path):
    assert guest.open(path).status == 422
    assert not RAW_NAME.search(guest.text("main"))


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/history?page=x", "Page: This must be a whole number."),
        ("/history?player_id=x", 'Player: "x" is not a valid id.'),
    ],
)
def test_a_bad_address_says_what_would_do(guest, path, words):
    assert words in guest.open(path).text("main")


def test_a_bad_flag_says_what_would_do(api):
    assert api.send("GET", "/stats?coached=maybe").json["reason"].endswith("must be yes or no.")


def test_a_missing_field_is_asked_for(api):
    assert api.post("/players", {}, 422)["reason"] == "Name: This is needed."


def test_a_count_that_may_be_a_win_asks_programs_and_people_in_their_own_words(api):
    session = api.post("/sessions", {"game": "pyramid"}, 201)
    refusal = api.post(f"/sessions/{session['id']}/deals", {"cards": 0}, 422)
    assert refusal["message"].endswith("Say which, with won.")
    assert refusal["reason"].endswith("Say which.")


def test_each_fault_in_a_form_stands_beside_its_own_field(guest):
    guest.open_last_session().press("Save session", buy_in_cents="-1", per_card_cents="-2")
    assert guest.text("#session-buy_in_cents-help").startswith("−$1 is out of range")
    assert guest.text("#session-per_card_cents-help").startswith("−$2 is out of range")
    assert not RAW_NAME.search(guest.text("main"))


def test_a_hidden_field_is_called_what_the_pages_call_it(guest):
    guest.open("/").press("Log deal", cards="7", player_id="x")
    assert guest.text(".notice-error").startswith("Player: ")


def test_the_api_keeps_its_message_and_adds_one_for_people(api):
    refusal = api.post("/sessions", {"buy_in_cents": "a", "goal_cents": "b"}, 422)
    fault = "is not a whole number."
    assert refusal["message"] == f'buy_in_cents: "a" {fault} goal_cents: "b" {fault}'
    assert refusal["reason"] == f'Cost of a deal: "a" {fault} Goal: "b" {fault}'


def test_an_amount_with_two_readings_is_refused_with_both(guest):
    guest.open_last_session().press("Save session", per_card_cents="2.500")
    assert "could mean $2.50 or $2,500" in guest.text("#session-per_card_cents-help")


def test_a_removed_players_pages_say_so(api, ann, other):
    cy = api.post("/players", {"name": "Cy"}, 201)["id"]
    deal = api.log(7, player_id=cy)
    api.delete(f"/players/{cy}")
    paths = [f"/deals/{deal['id']}", f"/sessions/{deal['session_id']}", f"/history?player_id={cy}"]
    for path in paths:
        assert_leads_on(ann.open(path), "Cy was removed")
    assert "Cy was removed" in ann.open(f"/stats?player_id={cy}").text("main")
    bob = Visitor(ann.client.application).open("/account")
    bob.press("Sign in", name="Bob", password=PASSWORD)
    for path in paths:
        assert "Cy" not in bob.open(path).text("main")


def test_a_deleted_sessions_form_leads_to_restoring_it(guest):
    form = guest.open_last_session().form("Save session")
    guest.press("Delete session").send(*form)
    assert_leads_on(guest, "That session is deleted")
    assert guest.press("Restore session").status == 200


def test_a_dropped_coached_deal_leads_to_another(api, ann):
    path = "/coach/" + api.post("/playthroughs", {"source": "real"}, 201)["id"]
    ann.open(path).press("Drop it without saving")
    assert_leads_on(ann.open(path), "dropped before it was saved")


def test_what_an_import_brought_says_that_it_may_have_been_taken_back(api, ann):
    import_id = api.send("POST", "/import", data=b"date,cards\n2025-01-25,7\n").json["import_id"]
    [row] = api.export()
    token = {"csrf_token": ann.open("/").form("Log deal")[1]["csrf_token"]}
    for _ in range(2):
        ann.send(f"/import/{import_id}/take-back", token)
    assert_leads_on(ann, "taken back already")
    for path in (f"/deals/{row['deal_id']}", f"/sessions/{row['session_id']}"):
        assert_leads_on(ann.open(path), "an import that was taken back")


@pytest.mark.parametrize("path", ["/nowhere", "/deals/7", f"/review/{UUID(int=7)}"])
def test_any_other_address_leads_on(guest, path):
    assert_leads_on(guest.open(path), "Go to the front page")


def test_a_player_who_chose_no_name_is_never_called_me(guest):
    guest.log(7).open_last_session().follow("a[href^='/deals/']")
    guest.press("Save deal", day="2020-01-02")
    assert guest.text(".notice").startswith("The deal is now in your session of ")
