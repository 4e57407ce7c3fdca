from urllib.parse import parse_qs, urlsplit
from uuid import uuid4

import pytest
from sqlalchemy import select, update

from models import Deal, Playthrough, Review
from models.database import db
from search import winnable
from tests.pages.test_play import embedded, post


@pytest.fixture
def dealt(guest):
    return post(guest, "/api/v1/playthroughs").json["id"]


def test_only_a_finished_deal_has_a_review(guest, dealt):
    assert guest.client.get(f"/review/{dealt}").location == f"/play/{dealt}"
    post(guest, f"/api/v1/playthroughs/{dealt}/end", revision=0)
    assert embedded(guest.open(f"/review/{dealt}"))["id"] == dealt
    assert guest.client.get(f"/review/{uuid4()}").status_code == 404


def test_real_cards_are_sent_to_the_coach(guest):
    real = post(guest, "/api/v1/playthroughs", source="real").json["id"]
    assert guest.client.get(f"/play/{real}").location == f"/coach/{real}"


@pytest.mark.parametrize("rules", ["draw3-pass3", "draw1-pass1"])
def test_a_winnable_deal_gets_an_address_to_share(visitor, rules):
    answer = visitor.client.get(f"/practice?winnable=1&rules={rules}&number=&deck=junk")
    query = parse_qs(urlsplit(answer.location).query)
    assert query.keys() == {"number", "rules"}
    assert int(query["number"][0]) in winnable.numbers(rules)


def test_a_coached_deal_is_marked_and_can_be_left_out(app, guest, dealt):
    state = post(guest, f"/api/v1/playthroughs/{dealt}/end", revision=0).json
    with app.app_context():
        playthrough = db.session.scalars(select(Playthrough)).one()
        db.session.execute(update(Deal).filter_by(pk=playthrough.deal_pk).values(coached=True))
        db.session.merge(
            Review(playthrough_pk=playthrough.pk, revision=1, par=31, coach_cards=14, attempts=1)
        )
        db.session.commit()
    assert "1 coached" in guest.open("/history").text("#evenings")
    assert "Coached" in guest.open(f"/sessions/{state['session_id']}").page.text
    figures = guest.open("/stats").page.select("#against-par dd")
    assert [each.text for each in figures] == ["0.0", "14.0", "31.0"]
    page = guest.open("/stats?coached=0").page
    assert page.select_one("[name=coached][checked]")
    assert not page.select("#against-par")


def test_stats_gives_no_average_without_luck_from_one_deal(app, guest, dealt):
    post(guest, f"/api/v1/playthroughs/{dealt}/end", revision=0)
    mistake = {"moves_made": 0, "move": None, "better": "S-W", "reason": "", "lost_cards": 12.0}
    with app.app_context():
        found = {"findings": {"mistakes": [mistake]}, "lost_cards": 12.0, "luck_cards": 4.0}
        db.session.execute(update(Review).values(**found))
        db.session.commit()
    page = guest.open("/stats").page
    assert [each.text for each in page.select("#choices dd")] == ["12.0", "\N{EN DASH}none"]
    assert page.select_one("#puzzles li a")["href"] == f"/review/{dealt}#puzzle-0"


def test_stats_names_the_two_costliest_habits_and_shows_them_improving(app, guest):
    older, earlier, later = (
        {},
        {"king": 3.0, "waste": 1.0, "split": 0.8},
        {"king": 1.0, "waste": 1.0},
    )
    for lost in [older] * 2 + [earlier] * 5 + [later] * 5:
        dealt = post(guest, "/api/v1/playthroughs").json["id"]
        post(guest, f"/api/v1/playthroughs/{dealt}/end", revision=0)
        mistakes = [
            {
                "moves_made": 0,
                "move": "S-W",
                "better": "T1-T2",
                "reason": "",
                "habit": habit,
                "lost_cards": cards,
            }
            for habit, cards in lost.items()
        ]
        findings = {"mistakes": mistakes} | ({"names_habits": True} if lost else {})
        with app.app_context():
            unreviewed = update(Review).filter_by(lost_cards=None)
            db.session.execute(unreviewed.values(findings=findings, lost_cards=4, luck_cards=0))
            db.session.commit()
    named = guest.open("/stats").page.select("#costly-habits a")
    assert [" ".join(each.text.split()) for each in named] == [
        "Make room for a King 2.0 cards a deal: 3.0 in your earlier deals, and down to 1.0 since",
        "Play the waste 1.0 cards a deal: 1.0 in your earlier deals, and 1.0 since",
    ]
