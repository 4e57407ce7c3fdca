"""Where a deal goes. tests/js/placing.test.js puts the shared cases to the pad's copy."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.placing import Entry, Join, Open, Usual, going_on, place, to_set_aside
from ledger.stakes import Stakes
from ledger.terms import Terms

CASES = json.loads((Path(__file__).parents[1] / "data/placings.json").read_text(encoding="utf-8"))
NOW = datetime(2026, 11, 18, 18, tzinfo=UTC)


def at(price, rules="draw3-pass3"):
    return Terms("klondike", rules, Stakes(price, 5))


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


@dataclass(eq=False)
class Sitting:
    key: str = ""
    price: int = 52
    is_private: bool = False
    guest_id: str | None = None
    shared_at: datetime | None = None

    @property
    def terms(self):
        return at(self.price)


def session(player, sitting, minutes_ago, *, price=None, ended=False, began=None, **flags):
    return SimpleNamespace(
        player_pk=player,
        sitting=sitting,
        terms=at(price or sitting.price),
        started_at=ago(minutes_ago if began is None else began),
        last_played_at=ago(minutes_ago),
        ended_at=ago(minutes_ago - 1) if ended else None,
        **{"date_only": False, "set_aside": False} | flags,
    )


def placed(nearby, player="Ann", usual=52, is_new=False, **asked):
    return place(Entry(player, NOW, **asked), nearby, lambda: Usual(at(usual), is_new))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_server_places_as_the_pad_does(case):
    sittings = {key: Sitting(key, **case.get("sittings", {}).get(key, {})) for key in "AB"}
    nearby = [
        session(player, sittings[key], minutes, **dict(*more))
        for player, key, minutes, *more in case["sessions"]
    ]
    usual = case.get("usual", 52), case.get("is_new", False)
    goes = placed(nearby, case["player"], *usual, joins_sitting=case.get("joins", False))
    how, goes = ("join", goes.session) if isinstance(goes, Join) else ("open", goes)
    assert [how, goes.sitting and goes.sitting.key, goes.terms.stakes.buy_in_cents] == case["goes"]


def test_a_named_sitting_comes_before_the_players_own_session():
    named, own = Sitting(price=26), session("Ann", Sitting(), 1)
    assert placed([own], sitting=named) == Open(named, at(26))
    assert placed([own], sitting=named, new_session=at(10)) == Open(named, at(10))
    there = session("Ann", named, 600, ended=True)
    assert placed([there, own], sitting=named) == Join(there)


def test_a_new_session_sits_only_with_others_at_its_prices():
    nearby = [session("Ann", Sitting(), 9), session("Bo", bos := Sitting(price=26), 5)]
    assert placed(nearby, new_session=at(26)) == Open(bos, at(26))
    assert placed(nearby, new_session=at(52)) == Open(None, at(52))


def test_a_session_from_paper_sits_with_those_of_its_day():
    today, yesterday = Sitting(), Sitting()
    nearby = [
        session("Bo", each, minutes, date_only=True)
        for each, minutes in ((today, 360), (yesterday, 1200))
    ]
    assert placed(nearby, new_session=at(52), date_only=True) == Open(today, at(52))
    assert placed(nearby, "Bo") == Open(None, at(52))


def test_other_rules_open_a_session_at_the_same_stakes():
    nearby = [session("Ann", Sitting(price=26), 5)]
    assert placed(nearby, rules="draw1-pass1") == Open(None, at(26, "draw1-pass1"))


@pytest.mark.parametrize(("shared_at", "joins"), [(None, True), (ago(1), True), (ago(-1), False)])
def test_a_deal_just_before_a_session_joins_it_unless_friends_came_since(shared_at, joins):
    later = session("Ann", Sitting(shared_at=shared_at), -30)
    assert placed([later]) == (Join(later) if joins else Open(None, at(52)))


def test_a_guests_late_entry_keeps_to_the_guests_sittings():
    guests = Sitting(price=26, guest_id="guest")
    nearby = [session("Ann", Sitting(), 1), session("Bo", guests, 9, set_aside=True)]
    assert placed(nearby, guest_id="guest") == Open(guests, at(26))
    assert placed(nearby, "Bo", guest_id="guest") == Join(nearby[1])


def test_what_arrives_gives_way_to_what_is_running_or_was_played_in_since():
    arrived = session("Ann", Sitting(), 20, began=60)
    running, later, earlier = (
        session("Ann", Sitting(), minutes, ended=minutes > 1) for minutes in (1, 10, 30)
    )
    assert to_set_aside([running], [arrived], [running, arrived], NOW) == [arrived]
    assert to_set_aside([], [arrived], [later, arrived], NOW) == [arrived]
    assert to_set_aside([], [arrived], [earlier, arrived], NOW) == [earlier]


SITTINGS = [Sitting(), Sitting(price=26), Sitting(is_private=True)]
ANY_SESSION = st.builds(
    session,
    st.sampled_from(["Ann", "Bo"]),
    st.sampled_from(SITTINGS),
    st.integers(-300, 300),
    ended=st.booleans(),
    date_only=st.booleans(),
    set_aside=st.booleans(),
)


@given(st.lists(ANY_SESSION, max_size=6), st.booleans())
def test_a_second_deal_goes_where_the_first_did(nearby, joins):
    first = placed(nearby, joins_sitting=joins)
    if isinstance(first, Open):
        nearby.append(session("Ann", first.sitting or Sitting(), 0))
        first = Join(nearby[-1])
    assert first.session.player_pk == "Ann"
    assert placed(nearby, joins_sitting=joins) == first
    playing = [each.player_pk for each in going_on(nearby, NOW)]
    assert len(playing) == len(set(playing))
