import pytest

from tests.pages.visitor import PASSWORD, Visitor


def sign_in(visitor, password=PASSWORD, **typed):
    return visitor.open("/account").press("Sign in", name="Ada", password=password, **typed)


def test_kept_books_survive_signing_out(guest):
    guest.keep_books().open("/account").press("Sign out")
    assert not guest.page.select("#total")
    assert sign_in(guest).total == "+$194"


@pytest.mark.parametrize(("merge", "bankroll"), [("1", "+$142"), (None, "+$194")])
def test_guest_books_come_along_if_the_box_is_ticked(app, guest, merge, bankroll):
    guest.keep_books()
    assert sign_in(Visitor(app).log(0), merge=merge).bankroll == bankroll


def test_a_wrong_password_keeps_the_name_and_the_guest_books(guest):
    sign_in(guest, "not the password")
    assert (guest.status, guest.value("#sign-in-name")) == (401, "Ada")
    assert "not the password" not in str(guest.page)
    assert guest.bankroll == "+$194"


def test_a_taken_name_is_refused_beside_its_field(app, guest):
    Visitor(app).open("/account").press("Create an account", name="ada", password=PASSWORD)
    assert guest.keep_books().status == 409
    assert "taken" in guest.text("#sign-up-name-help")


def test_a_changed_password_replaces_the_old_one(app, guest):
    guest.keep_books().open("/account")
    guest.press("Save password", password=PASSWORD, new_password="aces go up first")
    assert sign_in(Visitor(app)).status == 401
    assert sign_in(Visitor(app), "aces go up first").total == "+$194"


def test_a_token_is_shown_once_and_works_until_revoked(guest, client):
    token = guest.keep_books().open("/account").press("Make token").value("#new-token")
    bearer = {"Authorization": f"Bearer {token}"}
    assert token not in str(guest.open("/account").page)
    assert client.get("/api/v1/me", headers=bearer).json["name"] == "Ada"
    guest.press("Revoke")
    assert client.get("/api/v1/me", headers=bearer).status_code == 401


def test_the_bankroll_starts_from_an_opening_amount_or_afresh(guest):
    assert guest.open("/account").press("Save player", opening_cents="-1,240").bankroll == "−$1,046"
    assert guest.open("/account").press("Save player", name="Al").bankroll == "−$1,046"
    assert guest.open("/account").press("Start from $0").bankroll == "$0"
    assert guest.total == "+$194"
    assert guest.open("/account").press("Count them all").bankroll == "−$1,046"


def test_removing_the_seated_player_seats_the_next(guest):
    guest.open("/account").press("Add player", name="Bo").press("Remove for good")
    assert guest.log(0).bankroll == "−$52"


def test_the_time_zone_is_checked_and_saved(guest):
    assert guest.open("/account").press("Save time zone", tz="Nowhere").status == 422
    guest.press("Save time zone", tz="Asia/Tokyo")
    assert guest.open("/account").value("#zone-tz") == "Asia/Tokyo"


def test_deleting_the_account_needs_its_password(guest):
    assert (
        guest.keep_books().open("/account").press("Erase everything", password="no").status == 422
    )
    guest.press("Erase everything", password=PASSWORD)
    assert sign_in(guest).status == 401


def test_a_newcomer_can_start_from_a_loss(visitor):
    visitor.open("/account").press("Start from there", opening_cents="-1,240")
    assert "−$1,240" in visitor.text("main")
