"""Lessons, and how a review and Stats lead to them."""

from datetime import timedelta

import pytest

from search import cache
from search.teaching import lessons
from services.accounts import accounts, housekeeping, pairing, tokens
from services.play import learning
from solitaire.decks import format_cards, numbered_deck
from tests.support.api import Api
from tests.support.table import Seat, stack_the_deck

LESSON = lessons.by_key()["deepest"]


def answer(api, problem, move=None, status=200):
    body = {"position": problem.id, "move": move or problem.plan.split()[0]}
    return api.post("/lessons/deepest/answers", body, status)


def solved(api):
    return {each["key"]: each["solved"] for each in api.get("/lessons") if each["solved"]}


@pytest.mark.both_databases
def test_progress_is_each_accounts_own_and_counts_a_position_once(app, api):
    first, second, *_ = LESSON.problems
    assert [each["total"] for each in api.get("/lessons")] == [10] * 8
    assert answer(api, first) == answer(api, first) == {"verdict": "right", "lost_cards": 0}
    lost_cards = second.costs[second.tempting]
    assert answer(api, second, second.tempting) == {"verdict": "wrong", "lost_cards": lost_cards}
    assert solved(api) == {"deepest": 1}
    assert solved(Api.sign_up(app.test_client(), "Bob")) == {}
    answer(api, second)
    assert solved(api) == {"deepest": 2}


def test_either_column_that_takes_the_card_is_right(api):
    marking = api.post("/lessons/waste/answers", {"position": "13-7", "move": "W-T7"})
    assert marking["verdict"] == "right"


def test_a_guest_who_only_takes_lessons_is_not_erased_as_idle(app, monkeypatch):
    with app.app_context():
        learner, idler = (Api(app.test_client(), accounts.start_guest().token) for _ in range(2))
    answer(learner, LESSON.problems[0])
    monkeypatch.setattr(housekeeping, "IDLE_GUEST", timedelta(days=-1))
    with app.app_context():
        housekeeping.tidy()
    idler.get("/lessons", 401)
    assert solved(learner) == {"deepest": 1}


def test_a_missed_position_comes_back_first():
    first, second, *rest, last = LESSON.problems
    progress = learning.Progress(LESSON, {first.id: True, last.id: False})
    assert progress.to_solve == [last, second, *rest]


def test_an_answer_must_be_a_legal_move_in_one_of_the_lessons_positions(api):
    assert answer(api, LESSON.problems[0], "T1-T1", 422)["code"] == "illegal_move"
    answer(api, LESSON.example, status=404)
    api.post("/lessons/nothing/answers", {"position": "1-1", "move": "S-W"}, 404)
    assert solved(api) == {}


@pytest.mark.both_databases
def test_a_guests_progress_comes_along_at_sign_in(app):
    ann = Api.sign_up(app.test_client(), "Ann")
    with app.app_context():
        guest = Api(app.test_client(), accounts.start_guest().token)
    first, second, *_ = LESSON.problems
    answer(ann, first)
    answer(guest, first, first.tempting)
    answer(guest, second)
    with app.app_context():
        code = pairing.offer(tokens.owner_of(ann.token))
        pairing.redeem(code, merge=tokens.owner_of(guest.token))
    assert solved(ann) == {"deepest": 2}


def test_a_mistake_names_its_habit_in_the_review_and_in_stats(app, api, monkeypatch, work):
    cache.warm_up()
    problem = max(LESSON.problems, key=lambda each: each.costs[each.tempting])
    stack_the_deck(monkeypatch, format_cards(numbered_deck(problem.number)))
    seat = Seat(api).play([*problem.log.split(), problem.tempting])
    seat.do("end")
    work()
    review, made = api.get(f"{seat.path}/review"), len(problem.log.split())
    assert [each["habit"] for each in review["mistakes"] if each["moves_made"] == made] == [
        "deepest"
    ]
    assert "usually costs about $" in review["takeaway"]
    browser = app.test_client()
    with browser.session_transaction() as cookie:
        cookie["token"] = api.token
    assert 'href="/learn/deepest"' in browser.get("/stats").text
