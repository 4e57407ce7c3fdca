"""No form writes back what it was opened with. See routes/pages/edits.py."""

import json
import re

import pytest

from tests.pages.test_one_player import api_of
from tests.pages.visitor import Visitor
from tests.support.together import share, start_club

# The forms whose fields show nothing that they then overwrite: they add a thing, or give an order.
NOT_EDITS = {
    *("access.sign_in", "access.sign_up", "account.change_password", "account.create_token"),
    *("account.delete", "player.create", "pad.log_deal", "pad.start_session", "paper.record"),
    *("play.practice", "daily.deal", "invitations.host", "sitting.count_for_club"),
    *("club.start", "club.act_on_member"),
}
FIELDS = "input[name]:not([type=hidden], [type=checkbox]), textarea[name], select[name]"
ORDERS = {"wager", "session_id"}  # in an edit form, but never filled from what is stored


@pytest.fixture
def books(guest, other):
    api = api_of(guest.keep_books())
    api.patch(f"/players/{api.player['id']}", {"opening_cents": -100_00})
    api.post(f"/players/{api.player['id']}/start-afresh")
    api.post("/players", {"name": "Cy"}, 201)
    ids = {"sitting_id": share(api, other)[0], "club_id": start_club(api, other)[0]}
    ids = {name: path.split("/")[-1] for name, path in ids.items()}
    deal = api.export()[0]
    return ids | {"deal_id": deal["deal_id"], "session_id": deal["session_id"]}


@pytest.fixture
def forms(app, guest, books):
    """The endpoint, page and markup of each form with a field, on every page of these ids."""
    found, routes = [], app.url_map.bind("")
    for rule in app.url_map.iter_rules():
        is_page = (
            "GET" in rule.methods and not rule.rule.startswith("/api/") and "." not in rule.rule
        )
        if is_page and rule.arguments <= books.keys():
            path = re.sub(r"<uuid:(\w+)>", lambda name: books[name[1]], rule.rule)
            found += [
                (routes.match(form["action"].split("?")[0], "POST")[0], path, form)
                for form in guest.open(path).page.select("form[method=post][action]")
                if form.select(FIELDS)
            ]
    return found


def opened_with(form):
    field = form.select_one("[name=opened_with]")
    return json.loads(field["value"]) if field else {}


def test_every_form_that_edits_says_what_each_field_opened_with(forms):
    for endpoint, _path, form in forms:
        fields = {field["name"] for field in form.select(FIELDS)} - ORDERS
        assert endpoint in NOT_EDITS or fields <= opened_with(form).keys(), endpoint


def test_no_form_saves_a_field_that_was_left_alone(guest, forms):
    older = {"rules": "draw1-pass1", "tz": "Asia/Tokyo", "day": "2020-01-02", "time": "01:02"}
    older |= {"at": "2020-01-02T01:02"}
    edits = [each for each in forms if each[0] not in NOT_EDITS]
    assert len({endpoint for endpoint, *_ in edits}) >= 7
    for endpoint, path, form in edits:
        stale = {name: older.get(name, "9") for name in opened_with(form)}
        token = {"csrf_token": form.select_one("[name=csrf_token]")["value"]}
        guest.send(form["action"], stale | token | {"opened_with": json.dumps(stale)})
        assert guest.status == 200, endpoint
        again = guest.open(path).page.find("form", action=form["action"])
        assert opened_with(again) == opened_with(form), endpoint


def test_renaming_a_player_keeps_an_opening_amount_that_was_set_meanwhile(guest):
    path, old = guest.open("/account").form("Save player")
    guest.press("Save player", opening_cents="-1240")
    guest.send(path, old | {"name": "Ada"})
    assert "Opening amount had been changed elsewhere from 0 to -1240" in guest.text(".notice")
    player = api_of(guest).player
    assert (player["name"], player["opening_cents"]) == ("Ada", -1240_00)


@pytest.mark.parametrize(
    ("page", "button", "field", "theirs", "ours"),
    [
        ("/account", "Save player", "opening_cents", "5", "6"),
        ("/account", "Save change", "amount_cents", "5", "6"),
        ("/account", "Save time zone", "tz", "Asia/Tokyo", "Europe/Paris"),
        ("/clubs/{club_id}/members", "Rename", "name", "Mondays", "Fridays"),
        ("/sittings/{sitting_id}", "Save for everyone", "buy_in_cents", "5", "6"),
    ],
)
def test_a_field_changed_in_two_tabs_is_saved_when_asked_again(
    guest, books, page, button, field, theirs, ours
):
    page = page.format(**books)
    path, old = guest.open(page).form(button)
    guest.press(button, **{field: theirs})
    assert guest.send(path, old | {field: ours}).status == 409
    assert theirs in guest.text(".field-error")
    assert guest.press(button).open(page).form(button)[1][field] == ours


def test_a_newcomers_form_does_not_replace_an_amount_set_in_another_tab(app):
    visitor = Visitor(app).open("/account")
    path, old = visitor.form("Start from there")
    visitor.press("Start from there", opening_cents="-1240")
    token = visitor.open("/account").form("Save player")[1]["csrf_token"]
    assert visitor.send(path, old | {"opening_cents": "5", "csrf_token": token}).status == 409
    assert visitor.press("Save player").bankroll == "+$5"
