"""History by month, and the period and player that it shares with Stats and the export."""

import csv
import io
import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from sqlalchemy import select

from ledger.periods import Period
from models import Account
from models.database import db
from services.reports import calendar
from tests.pages.visitor import Visitor, post


def log(visitor, cards, at):
    return post(visitor, "/api/v1/deals", cards=cards, played_at=at).json["deal"]


@pytest.fixture
def veteran(guest):
    """Also played in March 2024, on an evening that ran into April."""
    log(guest, 7, "2024-03-05T20:00:00Z")
    log(guest, 52, "2024-03-31T23:50:00Z")
    log(guest, 0, "2024-04-01T00:10:00Z")
    return guest


def tiles(visitor):
    return [" ".join(each.text.split()) for each in visitor.page.select(".months a")]


def test_this_month_leads_and_an_old_evening_is_four_taps_away(veteran):
    assert veteran.open("/").follow(".nav a[href='/history']").total == "+$194"
    veteran.follow("a:-soup-contains-own('2024')")
    assert tiles(veteran) == ["Apr 2024 −$52", "Mar 2024 +$191"]
    veteran.follow(".months li:last-child a")
    days = {each["aria-label"]: each["class"] for each in veteran.page.select(".calendar a")}
    assert days == {"5 Mar: −$17": ["is-down"], "31 Mar: +$208": ["is-up"]}
    assert "Part of a session of 2 deals" in veteran.text("#evenings")
    assert veteran.follow(".calendar a").total == "−$17"


def test_one_choice_drives_history_stats_and_the_export(veteran):
    veteran.open("/history?from=2024-03-01&to=2024-03-31")
    assert (veteran.text("#period"), veteran.total) == ("March 2024", "+$191")
    action, fields = veteran.form("CSV")
    text = veteran.client.get(action, query_string=fields).data.decode("utf-8-sig")
    assert [row["net"] for row in csv.DictReader(io.StringIO(text))] == ["-17.00", "208.00"]
    assert veteran.follow(".switch a[href^='/stats']").total == "+$191"
    assert veteran.follow(".switch a[href^='/history']").text("#period") == "March 2024"


@pytest.mark.parametrize("query", ["page=7", "from=0001-01-01", "to=9999-12-31"])
def test_an_old_or_far_fetched_address_still_lists_evenings(veteran, query):
    assert veteran.open(f"/history?{query}").column(3) == ["+$194"]


def test_dates_the_wrong_way_round_keep_the_form(veteran):
    veteran.open("/history?from=2024-04-01&to=2024-03-01")
    assert (veteran.status, veteran.value("#period-to")) == (422, "2024-03-01")
    assert "ends before it begins" in veteran.text(".field-error")


def test_the_summary_says_how_the_evening_compares(veteran):
    assert veteran.open_last_session().text("#rank") == "Your best of 3"
    veteran.open("/history?from=2024-03-05&to=2024-03-05").follow(".calendar a")
    assert veteran.text("#rank") == "Your worst of 3"
    assert "Me" not in veteran.text(".scoreboard").split()


def test_the_text_size_is_kept_by_the_browser(app):
    visitor = Visitor(app).open("/more").press("150%")
    assert visitor.open("/rules").page.html["data-text-size"] == "150"
    visitor.client.set_cookie("text-size", '900" onload="')
    assert visitor.open("/").page.html["data-text-size"] == "100"


@pytest.mark.both_databases
def test_any_period_sums_as_its_deals_do(app, api):
    """Whatever the clocks, and with deals moved into sessions of other months."""
    rng, start = random.Random(27), datetime(2024, 1, 29, tzinfo=UTC)
    deals = []
    for _ in range(60):
        zone = timezone(timedelta(hours=rng.choice([-12, -5, 0, 14])))
        at = start + timedelta(days=rng.choice([0, 2, 3, 15, 31, 32]), hours=rng.uniform(0, 24))
        deals.append(api.log(rng.randrange(53), played_at=at.astimezone(zone).isoformat()))
    for moved in deals[:4]:
        api.patch(f"/deals/{moved['id']}", {"session_id": rng.choice(deals)["session_id"]})
    rows = api.export()
    for _ in range(30):
        first, last = sorted(date(2024, 1, 25) + timedelta(rng.randrange(45)) for _ in range(2))
        expected = Counter()
        for row in rows:
            if str(first) <= row["date"] <= str(last):
                expected[row["month"]] += round(float(row["net"]) * 100)
        with app.app_context():
            owner = db.session.scalars(select(Account)).one()
            found = calendar.evenings(owner, None, Period("dates", first, last))
        months = calendar.summed(found, "month")
        assert {f"{day:%Y-%m}": sums.net_cents for day, sums in months.items()} == dict(expected)
