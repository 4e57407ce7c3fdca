"""Three people with three accounts, each in a browser of their own."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.pad import PASSWORD, PATIENCE_MS, Pad
from tests.support.play import Seat


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def link_on(page):
    return urlsplit(page.locator("#link").input_value()).path


def lines(page, where):
    return page.locator(f"{where} .ranking li")


def end_the_deal(page):
    expect(page.locator(".card")).to_have_count(52)
    Seat(page).settle()
    page.locator("[data-act=ask]").click()
    page.locator("#ending-offer").evaluate("offer => offer.hidden = true")
    page.locator("#ending").get_by_role("button", name="End deal").click()
    expect(page.locator("#between-title")).to_have_text("Deal over")


@pytest.fixture
def person(new_page, own_server):
    def arrive(name=None, **screen):
        page = new_page(base_url=own_server.url, **screen or PHONE)
        if name:
            page.goto("/account")
            page.locator("summary", has_text="Create an account").click()
            page.locator("#sign-up-name").fill(name)
            page.locator("#sign-up-password").fill(PASSWORD)
            press(page, "Create an account")
        return page

    return arrive


@pytest.mark.with_jobs
def test_three_share_a_sitting_a_daily_deal_and_a_club(person, assert_accessible):
    ann, bob, cy = person("Ann", **DESKTOP), person("Bob"), person()
    ann.goto("/friends")
    assert_accessible(ann)
    ann.get_by_label("Name of a new club").fill("<b>Tuesdays</b>")
    press(ann, "Start a club")
    assert_accessible(ann)
    to_the_club = link_on(ann)
    ann.goto("/friends")
    press(ann, "Invite friends")
    ann.get_by_text("Count it for a club").click()
    press(ann, "Count it for this club")
    invitation = link_on(ann)

    for page in (bob, cy):
        page.goto(invitation)
        if page is cy:
            assert_accessible(page)
            page.get_by_label("Your name").fill("Cy")
        press(page, "Join")
    expect(lines(ann, "#standings")).to_contain_text(["Ann", "Bob", "Cy"])
    bobs, cys = Pad(bob), Pad(cy)
    expect(cys.part("rivals")).to_contain_text("Bob")

    cy.context.set_offline(True)
    cys.log(20, 0)
    bobs.log(11)
    expect(cys.part("rivals")).to_have_text(re.compile(r"^Cy −\$4"))
    expect(lines(ann, "#standings").first).to_contain_text(re.compile(r"Bob.*\+\$3", re.DOTALL))
    cy.context.set_offline(False)
    both = re.compile(r"^Bob \+\$3Cy −\$4Ann \$0$")
    for pad in (bobs, cys):
        expect(pad.part("rivals")).to_have_text(both, timeout=PATIENCE_MS)
    expect(bobs.part("end-all")).to_have_attribute("hidden", "")
    assert_accessible(bob)

    ann.locator("#standings").get_by_text("Play online").click()
    Seat(ann).start("Deal for $52")
    end_the_deal(ann)
    ann.locator("#with-friends a").click()
    press(ann, "End for everyone")
    press(ann, "End it")
    expect(ann.locator("#summary-text")).to_have_value(
        re.compile(
            r"1. Bob \+\$3 .*2. Cy −\$4 .*3. Ann −\$52 .*Best deal: 20 cards, by Cy", re.DOTALL
        )
    )
    assert_accessible(ann)
    with ann.expect_download() as download:
        press(ann, "Send as a picture", "link")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    expect(cys.part("rivals")).to_contain_text("It is over · Winner: Bob")
    cys.part("rivals").click()
    expect(cy.locator("#winner")).to_have_text("Winner: Bob")

    for page in (bob, cy):
        page.goto(to_the_club)
        press(page, "Join")
    ann.goto(bob.url)
    decks = set()
    for played, page in enumerate((ann, bob, cy)):
        page.reload()
        expect(lines(page, "#table")).to_have_text([re.compile("Finished")] * played)
        press(page, "Play today’s deal", "link")
        press(page, "Deal for $52")
        end_the_deal(page)
        decks.add(page.locator("[data-deck-link]").first.get_attribute("href"))
        press(page, "Compare your count")
        expect(page.locator("#streak")).to_have_text("1")
    expect(cy.locator("#coach")).to_have_text(re.compile(r"\d+"), timeout=300_000)
    assert_accessible(cy)
    assert len(decks) == 1
    press(cy, "Results in <b>Tuesdays</b>", "link")
    expect(lines(cy, "#table")).to_contain_text(["0 cards"] * 3)
    assert_accessible(cy)
    press(cy, "Evenings", "link")
    expect(lines(cy, "#season-real")).to_contain_text(["Bob", "Cy"])
    expect(lines(cy, "#season-online")).to_contain_text(["Ann"])
    assert_accessible(cy)


def test_a_hidden_pad_stops_polling(person):
    page = person("Ann")
    page.clock.install()
    page.goto("/friends")
    press(page, "Invite friends")
    press(page, "Use real cards", "link")
    expect(Pad(page).part("rivals")).to_have_text("Waiting for friends to join")
    polls = []
    page.on("request", lambda request: "/sittings/" in request.url and polls.append(request))
    page.evaluate(
        "() => Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
    )
    page.wait_for_timeout(300)
    polls.clear()
    page.clock.run_for(20_000)
    page.wait_for_timeout(300)
    assert polls == []
    with page.expect_response(re.compile("/sittings/")) as answer:
        page.evaluate(
            "() => delete document.hidden && document.dispatchEvent(new Event('visibilitychange'))"
        )
    assert answer.value.status == 304


@pytest.mark.with_jobs
def test_a_challenge_from_the_table_to_both_counts(person, assert_accessible):
    ann, friend = person("Ann"), person()
    Seat(ann).deal()
    end_the_deal(ann)
    ann.locator("#more summary").click()
    press(ann, "Challenge a friend")
    expect(ann.locator("#par")).to_contain_text("card", timeout=300_000)  # nothing else is awaited
    friend.goto(link_on(ann))
    expect(friend.locator("h1")).to_have_text("Ann challenges you")
    press(friend, "Deal")
    expect(friend.get_by_role("button", name="Restart")).to_have_count(0)
    end_the_deal(friend)
    press(friend, "Compare your count")
    expect(lines(friend, "#results")).to_contain_text(["Ann", "Guest", "Best possible"])
    expect(lines(ann, "#results")).to_contain_text(["Ann", "Guest"], timeout=PATIENCE_MS)
    expect(friend.locator("#par")).to_contain_text("card", timeout=300_000)
    assert_accessible(friend)


def test_the_daily_page_left_open_overnight_asks_for_todays(person):
    page = person("Ann")
    page.clock.install()
    page.goto("/daily?left=open")
    with page.expect_event("load", timeout=PATIENCE_MS):
        page.clock.fast_forward("25:00:00")
    expect(page).to_have_url(re.compile("/daily$"))


def test_deal_never_charges_more_than_its_button_says(person):
    ann = person("Ann")
    ann.goto("/friends")
    press(ann, "Invite friends")
    table = ann.context.new_page()
    table.goto("/play")
    expect(table.get_by_label("Rules")).to_be_hidden()
    ann.get_by_text("Name and terms").click()
    ann.get_by_label("Cost of a deal").fill("500")
    press(ann, "Save for everyone")
    press(table, "Deal for $52")
    expect(table.locator("#between")).to_contain_text("nothing was dealt")
    assert Seat(table).start("Deal for $500").stored()["bankroll_cents"] == -500_00
