"""What the pad and the table say of an evening that two accounts share."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_together import end_the_deal, link_on, press
from tests.support.browser import PHONE
from tests.support.pad import Pad
from tests.support.play import Seat

NARROW = PHONE | {"viewport": {"width": 360, "height": 640}}


@pytest.fixture
def evening(new_page, own_server):
    """Returns the sitting's address and a pad for each name, the host's first."""

    def begin(*names):
        host, *friends = pages = [new_page(base_url=own_server.url, **NARROW) for _ in names]
        host.goto("/friends")
        host.get_by_label("Your name").fill(names[0])
        press(host, "Invite friends")
        invitation, path = link_on(host), host.url.removeprefix(own_server.url)
        for page, name in zip(friends, names[1:], strict=True):
            page.goto(invitation)
            page.get_by_label("Your name").fill(name)
            press(page, "Join")
        return path, *(Pad(page).open() for page in pages)

    return begin


def test_the_pad_says_that_it_is_over_and_who_won(evening):
    path, ann, bob = evening("Ann", "Bob")
    bob.log(11).wait_until_sent()
    ann.log(3).tap("Options", "End session").page.wait_for_url("**/sessions/*")
    expect(ann.open().part("rivals")).to_have_text("Your friends can play on · Rejoin them")
    ann.api("POST", f"{path}/end")
    for pad in (ann, bob):
        expect(pad.part("rivals")).to_have_text("It is over · Winner: Bob")
    bob.wait_until_installed().page.context.set_offline(True)
    expect(bob.reload().part("rivals")).to_have_text("It is over · Winner: Bob")


def test_one_who_was_removed_is_not_told_that_it_is_over(evening):
    path, ann, bob = evening("Ann", "Bob")
    expect(bob.part("rivals")).to_contain_text("Ann")
    [member] = [row for row in ann.api("GET", path).json()["standings"] if not row["is_mine"]]
    ann.api("DELETE", f"{path}/members/{member['member_id']}")
    expect(bob.part("rivals")).to_have_text("You left your friends’ game, or were removed")


def test_the_host_is_told_of_an_open_deal_and_no_winner_is_named_yet(evening):
    _, ann, bob = evening("Ann", "Bob")
    ann.log(11).wait_until_sent()
    bob.page.goto("/play")
    Seat(bob.page).start("Deal for $52")
    asked = []
    ann.page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    ann.tap("Options", "End for everyone").page.wait_for_url("**/sittings/*")
    assert asked[0].startswith("Still playing an online deal: Bob.")
    expect(ann.open().part("rivals")).to_have_text("It is over · Still playing: Bob")
    end_the_deal(bob.page)
    expect(bob.page.locator("#with-friends")).to_contain_text("This deal counts")
    expect(ann.part("rivals")).to_have_text("It is over · Winner: Ann")
    press(bob.page, "Deal again for $52")
    expect(bob.page.locator("#between")).to_contain_text("no longer playing with your friends")
    expect(bob.page.locator("#with-friends")).to_have_count(0)


def test_the_table_says_whether_this_very_deal_counts(evening):
    path, _, bob = evening("Ann", "Bob")
    page, line = bob.page, bob.page.locator("#with-friends")
    page.goto("/play?rules=draw1-pass1")
    expect(line).to_contain_text("A deal under these rules does not count")
    Seat(page).start("Deal for $52")
    page.reload()
    end_the_deal(page)
    expect(line).to_contain_text("This deal does not count")
    Seat(page).wait_until_sent()
    page.goto("/play")
    expect(line).to_contain_text("Your next deal counts")
    Seat(page).start("Deal for $52")
    end_the_deal(page)
    expect(line).to_contain_text("This deal counts")
    Seat(page).start("Deal again for $52")
    bob.api("POST", f"{path}/leave")
    end_the_deal(page)
    expect(line).to_contain_text("This deal does not count")


def test_the_pad_gives_my_figure_in_the_standings_when_it_is_not_the_total(evening):
    _, _, bob = evening("Ann", "Bob")
    expect(bob.log(11).wait_until_sent().part("remark")).to_be_empty()
    bob.api("POST", "/playthroughs")
    expect(bob.shows("+$3").part("remark")).to_have_text("In the standings: −$49 over 2 deals")
    bob.start_session().log(12).shows("+$8")
    expect(bob.part("remark")).to_have_text("In the standings: −$41 over 3 deals")
    expect(bob.part("rivals")).to_contain_text("Bob −$41")


@pytest.mark.parametrize(("players", "all_fit"), [(3, True), (5, False)])
def test_long_names_keep_apart_and_mine_stays_in_view(evening, players, all_fit):
    names = [f"{first} Featherstonehaugh" for first in ("Wilhelmina", "Maximilian", *"ABC")]
    _, first, *_, last = evening(*names[:players])
    first.log(52)
    expect(last.part("rivals")).to_contain_text(re.compile(r"\+\$208"))
    expect(last.part("rivals").locator(".is-mine")).to_be_in_viewport(ratio=1)
    boxes = [each.bounding_box() for each in last.part("rivals").locator("> * > *").all()]
    edges = [edge for box in boxes for edge in (box["x"], box["x"] + box["width"])]
    assert edges == sorted(edges)
    assert (edges[0] >= 0) == all_fit
