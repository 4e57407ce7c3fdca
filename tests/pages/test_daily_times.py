"""What the daily deal's pages say about when."""

import pytest

from tests.pages.visitor import Visitor
from tests.support.together import play_daily

pytestmark = pytest.mark.both_databases


def challenge_on_the_daily(api):
    code = api.post("/challenges", {"playthrough_id": play_daily(api)["id"]})["code"]
    return f"/join/challenge/{code}"


def guest_in(app, zone):
    guest = Visitor(app).open("/daily")
    action, fields = guest.form("Deal for $52")
    return guest.send(action, fields | {"browser_tz": zone})


def good_for(visitor):
    return int(visitor.page.select_one("[data-good-for]")["data-good-for"]) / 3600


def test_todays_page_lasts_until_my_midnight(app, later):
    guest = guest_in(app, "America/Los_Angeles").open("/daily?date=2026-11-18")
    assert guest.text("#next") == "The next deal comes at midnight, Los Angeles time."
    assert good_for(guest) == 14
    assert not guest.open("/daily?date=2026-11-17").page.select("[data-good-for]")


def test_a_challenge_on_yesterdays_deck_says_when_it_opens(app, api, later):
    link = challenge_on_the_daily(api)
    later(hours=13)
    guest = guest_in(app, "Europe/Berlin").open(link)
    assert (guest.text("#wait h2"), good_for(guest)) == ("It opens at 13:00 on 19 Nov", 5)
    assert "Deal for" not in guest.text("main")
    later(hours=5)
    assert guest.open(link).press("Deal").status == 200


def test_one_on_tomorrows_opens_at_the_strangers_midnight(app, api, later):
    api.patch("/me", {"tz": "Asia/Tokyo"})
    link, stranger = challenge_on_the_daily(api), Visitor(app)
    assert (
        stranger.open(f"{link}?tz=Europe/Berlin").text("#wait h2") == "It opens at 00:00 on 19 Nov"
    )
    assert "Deal for $52" in stranger.open(f"{link}?tz=Asia/Tokyo").text("main")
