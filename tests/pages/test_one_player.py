"""Making two players one: on Account, and when a guest signs in under another name."""

from urllib.parse import urlencode, urlsplit

import pytest

from tests.pages.visitor import PASSWORD, Visitor
from tests.support.api import Api
from tests.support.together import play_daily, share, standings

QUESTION = "Is that you, or another player?"


def api_of(visitor):
    with visitor.client.session_transaction() as cookie:
        return Api(visitor.client.application.test_client(), cookie["token"])


def bankrolls(visitor):
    return {each["name"]: each["bankroll_cents"] for each in api_of(visitor).get("/players")}


def sign_in(visitor, page="/account"):
    return visitor.open(page).press("Sign in", name="Ada", password=PASSWORD)


@pytest.fixture
def ada(guest):
    return guest.keep_books()


@pytest.fixture
def sitting(api):
    return share(api)


@pytest.fixture
def al(app, ada, sitting):
    """A guest who typed a name to join Ann's sitting, and is $3 up in it."""
    phone = Visitor(app).open(f"/join/sitting/{sitting[1]}")
    return phone.press("Join", your_name="Al").log(11)


def test_thats_me_makes_one_player_with_one_daily_deal(api, al, sitting):
    daily = play_daily(api_of(al))
    assert sign_in(al, "/account?next=/daily").text("h1") == QUESTION
    assert al.text("#merged-bankroll").endswith("+$145")
    assert bankrolls(al) == {"Ada": 194_00, "Al": -49_00}
    assert "The daily deal" in al.press("That's me").text("title")
    assert bankrolls(al) == {"Ada": 145_00}
    assert api_of(al).post("/playthroughs", {"daily": True}, 200)["id"] == daily["id"]
    assert standings(api, sitting[0])[0] == ("Ada", 1, 3_00)


def test_thats_me_plays_on_in_the_friends_sitting(api, ada, al, sitting):
    api_of(ada).post("/sittings/end")
    sign_in(al).press("That's me").log(12)
    assert standings(api, sitting[0])[0] == ("Ada", 2, 11_00)


def test_another_player_stays_apart(al):
    assert (
        sign_in(al, "/account?next=/daily").page.select_one("#another-player")["href"] == "/daily"
    )
    assert bankrolls(al) == {"Ada": 194_00, "Al": 3_00}


def test_each_newcomer_is_asked_about_and_can_be_any_player(ada, al):
    cy = api_of(ada).post("/players", {"name": "Cy"}, 201)["id"]
    api_of(al).post("/players", {"name": "Cyril", "opening_cents": 9_00}, 201)
    path, query = sign_in(al).follow("#another-player").form("Show that instead")
    al.open(f"{path}?{urlencode(query | {'into_player_id': cy})}").press("That's me")
    assert bankrolls(al) == {"Ada": 194_00, "Cy": 9_00, "Al": 3_00}
    assert al.client.get(f"{path}?next=https://example.org/").location == "/"


def test_a_player_whom_the_account_has_is_not_asked_about(ada, al):
    api_of(ada).post("/players", {"name": "al"}, 201)
    assert QUESTION not in sign_in(al).text("main")


def test_pairing_asks_too_and_a_name_replaces_me(app, al, on_the_network):
    link = Visitor(app).log(52).open("/account").press("Show the code").text("#join-link")
    assert al.open(urlsplit(link).path).press("Join").text("h1") == QUESTION
    assert bankrolls(al.press("That's me")) == {"Al": 211_00}


def test_account_shows_the_joint_bankroll_before_making_it(ada):
    books = api_of(ada)
    books.patch(f"/players/{books.player['id']}", {"opening_cents": -100_00})
    cy = books.post("/players", {"name": "Cy", "opening_cents": -1240_00}, 201)["id"]
    path, _ = ada.open("/account").form("Make these one player")
    ada.open(f"{path}?into_player_id={cy}")
    assert ada.text("#merged-bankroll").endswith("−$1,046")
    assert "cannot be undone" in ada.text("main")
    assert bankrolls(ada) == {"Ada": 94_00, "Cy": -1240_00}
    assert bankrolls(ada.press("Make these one player")) == {"Cy": -1046_00}


def test_a_browser_that_showed_the_merged_player_shows_their_heir(ada):
    books = api_of(ada)
    cy, di = (books.post("/players", {"name": name}, 201)["id"] for name in ("Cy", "Di"))
    ada.send("/seat", ada.open("/").form("Log deal")[1] | {"player_id": cy})
    books.post(f"/players/{cy}/merge", {"into_player_id": di})
    assert ada.open("/").form("Log deal")[1]["player_id"] == di
