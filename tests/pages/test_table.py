import pytest
from sqlalchemy import func, select

from models import Account
from models.database import db
from tests.pages.visitor import post


def accounts_stored(app):
    with app.app_context():
        return db.session.scalar(select(func.count()).select_from(Account))


def test_looking_around_creates_nothing(app, visitor):
    assert [visitor.open(path).status for path in ("/", "/history", "/account")] == [200] * 3
    assert accounts_stored(app) == 0


def test_the_table_shows_each_deal_with_its_running_total(guest):
    assert guest.total == "+$194"
    assert guest.column(2) == ["+$208", "+$3", "−$17"]
    assert guest.column(3) == ["+$194", "−$14", "−$17"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("53", "0 to 52"),
        ("-1", "0 to 52"),
        ("10.7", "not a whole number"),
        ("seven", "not a whole number"),
        ('"><b>', "not a whole number"),
        ("9" * 5000, "not a whole number"),
        ("", "Give the number"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_count_is_explained_and_kept_and_makes_no_guest(app, visitor, typed, cause):
    visitor.log(typed)
    assert visitor.status == 422
    assert cause in visitor.text("[role=alert]")
    assert visitor.value("#cards") == typed
    assert accounts_stored(app) == 0


def test_a_form_sent_twice_books_once(guest):
    action, fields = guest.form("Log deal")
    for _ in range(2):
        guest.send(action, fields | {"cards": "0"})
    assert guest.total == "+$142"


def test_undo_sent_twice_takes_back_one_deal_which_can_be_restored(guest):
    undo = guest.form("Undo")
    assert guest.send(*undo).send(*undo).total == "−$14"
    assert guest.press("Restore").total == "+$194"


def test_a_deal_after_the_end_starts_another_session(guest):
    guest.press("End session").log(0)
    assert (guest.total, guest.bankroll) == ("−$52", "+$142")


def test_a_new_session_has_its_own_name_and_stakes(guest):
    guest.press("Start session", name="<b>Pennies", buy_in_cents="0.52", per_card_cents=".05")
    assert guest.log(11).total == "+$0.03"
    assert guest.text("h1") == "<b>Pennies"


def test_refused_stakes_show_the_form_as_it_was_typed(guest):
    guest.press("Start session", name="Friday", rules="draw1-pass1", buy_in_cents="lots")
    assert guest.status == 422
    assert "not an amount of money" in guest.text("[role=alert]")
    _, fields = guest.form("Start session")
    assert fields.items() >= {"name": "Friday", "rules": "draw1-pass1"}.items()


def test_deals_go_to_the_chosen_player(guest):
    guest.open("/account").press("Add player", name="Bo")
    assert guest.open("/").press("Bo").log(0).total == "−$52"
    assert guest.press("Me").total == "+$194"


@pytest.mark.parametrize(("ticked", "total"), [(True, "+$45"), (False, "+$3")])
def test_a_new_session_is_for_those_who_are_ticked(guest, ticked, total):
    bo = post(guest, "/api/v1/players", name="Bo").json["id"]
    action, fields = guest.open("/sessions/new").form("Start session")
    if ticked:
        fields[f"plays-{bo}"] = "1"
    for _ in range(2):
        guest.send(action, fields | {"buy_in_cents": "10"})
    assert guest.press("Bo").log(11).total == total
    assert len(guest.client.get("/api/v1/sessions").json) == 3


def test_a_browser_zone_that_does_not_exist_does_not_cost_the_deal(visitor):
    assert visitor.open("/").press("Log deal", cards=11, browser_tz="Mars/Olympus").total == "+$3"


def test_a_newcomer_can_set_the_stakes_before_the_first_deal(visitor):
    visitor.open("/sessions/new").press("Start session", buy_in_cents="1", per_card_cents="1")
    assert visitor.log(11).total == "+$10"


def test_an_unknown_game_is_named(visitor):
    assert visitor.open("/?game=snap").status == 422
    assert "snap" in visitor.text("main")


@pytest.mark.parametrize("path", ["/shell", "/shell/table"])
def test_a_shell_is_the_same_for_everyone_and_leaves_notices_alone(app, guest, path):
    action, fields = guest.form("Undo")
    guest.client.post(action, data=fields)
    shell = guest.client.get(path)
    assert shell.text == app.test_client().get(path).text
    assert "Set-Cookie" not in shell.headers
    assert "Took back" in guest.open("/").text("[role=status]")
