"""Playing together, through the forms alone."""

from urllib.parse import urlsplit
from xml.dom import minidom

import pytest

from search import cache
from tests.pages.visitor import PASSWORD, Visitor, post

MARKUP = '<i id="x">A&"B'


def link(visitor):
    return urlsplit(visitor.value("#link")).path


def here(visitor):
    return f"/sittings/{visitor.page.select_one('[data-sitting]')['data-sitting']}"


@pytest.fixture
def friend(app):
    return Visitor(app)


def test_names_stay_text_on_every_page_and_in_the_picture(visitor, friend):
    visitor.open("/friends").press("Invite friends", your_name=MARKUP)
    sitting, invitation = here(visitor), link(visitor)
    visitor.press("Save for everyone", name=MARKUP)
    assert friend.open(invitation).text("h1") == f"Play with {MARKUP}"
    friend.press("Join").log(7)
    visitor.log(52).open(sitting).press("End it")
    assert f"Best deal: 52 cards, a win, by {MARKUP}" in visitor.text("#summary-text")
    for page in (sitting, "/friends"):
        assert MARKUP in friend.open(page).text("main")
        assert not friend.page.select("#x")
    friend.open_last_session()
    assert friend.text("#winner") == f"Winner: {MARKUP}"
    assert not friend.page.select("#alongside a")
    assert "2nd of 2" in friend.open("/history").text("main")
    picture = minidom.parseString(friend.client.get(f"{sitting}/summary.svg").data)
    words = [text.firstChild.data for text in picture.getElementsByTagName("text")]
    assert {MARKUP, f"Winner: {MARKUP}", f"1. {MARKUP}", "2. Guest", "−$17"} <= set(words)
    assert f"Best deal: 52 cards, a win, by {MARKUP}" in words


def test_an_online_deal_of_another_game_shows_its_help_and_stays_put(visitor, friend):
    visitor.open("/friends").follow("#other-games a[href$=golf]").press("Invite friends")
    sitting = here(visitor)
    friend.open(link(visitor)).press("Join")
    dealt = post(friend, "/api/v1/playthroughs", game="golf").json
    cache.warm_up()  # or the hint would only say to ask again
    for action in ("hint", "end"):
        post(friend, f"/api/v1/playthroughs/{dealt['id']}/{action}", revision=0)
    assert "1 deal · 1 with help" in visitor.open(sitting).text("#standings")
    assert "Delete deal" not in friend.open(f"/deals/{dealt['deal_id']}").text("main")
    assert friend.status == 200


def test_one_who_ended_their_session_can_play_on(visitor, friend):
    visitor.open("/friends").press("Invite friends")
    friend.open(link(visitor)).press("Join", your_name="Bo").log(7).press("End session")
    assert "In the lead" in visitor.log(0).open_last_session().text("#winner")
    visitor.open("/friends").follow("#together a")
    friend.open(here(visitor)).press("Play on in it").log(11)
    assert friend.total == "−$14"
    assert "host can invite" in friend.open("/friends").text("#together")
    visitor.open(here(visitor)).press("Remove them")
    assert "removed you" in friend.open(link(visitor)).text("[role=alert]")


def test_a_dead_link_says_so_and_leaves_no_guest(visitor, friend):
    invitation = link(visitor.open("/friends").press("Invite friends"))
    friend.open(invitation)
    visitor.press("Withdraw it")
    assert friend.press("Join").text("h1") == "This link does not work"
    assert friend.client.get("/api/v1/me").status_code == 401


def test_signing_up_leads_back_to_the_invitation(visitor, friend):
    visitor.log(7).keep_books().open("/friends").press("Start a club", name=MARKUP)
    friend.open(link(visitor)).follow("a[href*='next=']")
    friend.press("Create an account", name="Bo", password=PASSWORD).press("Join")
    assert friend.text("h1") == MARKUP


def test_the_organisers_forms(visitor, friend):
    visitor.log(7).keep_books().open("/friends").press("Start a club", name="Ours")
    friend.open(link(visitor)).press("Join", your_name="Bo")
    members = friend.page.select(".periods a")[2]["href"]
    action, fields = visitor.open(members).form("Make organiser")
    chosen = fields | {"member_id": visitor.page.select("option")[1]["value"]}
    assert "Bo is a guest" in visitor.send(action, chosen).text("[role=alert]")
    assert visitor.press("Rename", name="Mine").text("h1") == "Mine"
    visitor.send(action, chosen | {"deed": "remove"})
    assert friend.open(members).status == 404
    assert "You have left" in visitor.press("Leave").text("main")


def test_the_calendar_leads_to_practice(visitor, later):
    for page in ("/more", "/play"):
        assert visitor.open(page).page.select("a[href='/daily']")
    visitor.open("/daily").follow("[aria-label='17 Nov']").press("Practise it")
    assert "Practice" in visitor.text(".tally")
    visitor.open("/daily").press("Deal for $52")
    later(days=1)
    assert "18 Nov is unfinished" in visitor.open("/daily").text(".notice")


def test_a_new_session_among_friends_stays_with_them_unless_told(visitor, friend):
    visitor.open("/friends").press("Invite friends")
    sitting = here(visitor)
    friend.open(link(visitor)).press("Join").log(7)
    friend.open("/sessions/new").press("Start session").log(11)
    assert "2 deals" in visitor.open(sitting).text("#standings")


@pytest.mark.parametrize("way_out", ["End session", "New session"])
def test_inviting_again_leads_back_to_the_evening(visitor, friend, way_out):
    stale = visitor.open("/friends").form("Invite friends")
    sitting = here(visitor.press("Invite friends"))
    friend.open(link(visitor)).press("Join").log(7)
    visitor.log(11)
    if way_out == "End session":
        visitor.press("End session")
        assert "will not count" in visitor.open("/sessions/new").text("#evening")
    else:
        assert "without your friends" in visitor.open("/sessions/new").text("#new-session")
        visitor.press("Start session", sitting_id="")
    assert "still going on" in visitor.open("/friends").text("#together")
    assert here(visitor.send(*stale)) == sitting
    visitor.log(0)
    assert "2 deals" in friend.open(sitting).text("#standings")


def test_a_host_can_still_start_a_separate_sitting(visitor):
    sitting = here(visitor.open("/friends").press("Invite friends"))
    visitor.log(11).press("End session")
    assert here(visitor.open("/friends").press("Start a separate game")) != sitting


def test_the_daily_deal_and_practice_say_that_they_do_not_count_with_friends(visitor):
    visitor.open("/friends").press("Invite friends")
    assert "does not count" in visitor.open("/daily").press("Deal for $52").text("#with-friends")
    assert "does not count" in visitor.open("/practice?number=1").text("#with-friends")


def test_a_result_says_whose_own_history_has_changed_since(visitor, friend):
    sitting = here(visitor.open("/friends").press("Invite friends"))
    friend.open(link(visitor)).press("Join")
    deal = post(friend, "/api/v1/deals", cards=5).json["deal"]
    visitor.log(11).open(sitting).press("End it")
    assert not visitor.page.select("#corrected")
    friend.open(f"/deals/{deal['id']}").press("Save deal", cards="52")
    assert "Changed since, in their own history: Guest" in visitor.open(sitting).text("#corrected")
    assert not visitor.press("Count it again").page.select("#corrected")


def test_no_one_is_the_winner_while_an_online_deal_is_open(visitor, friend):
    sitting = here(visitor.open("/friends").press("Invite friends", your_name="Ann"))
    friend.open(link(visitor)).press("Join")
    dealt = post(friend, "/api/v1/playthroughs").json
    assert visitor.log(11).open(sitting).press("End it").text("#winner") == "In the lead: Ann"
    post(friend, f"/api/v1/playthroughs/{dealt['id']}/end", revision=0)
    assert visitor.open(sitting).text("#winner") == "Winner: Ann"
