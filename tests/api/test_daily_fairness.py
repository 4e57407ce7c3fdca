"""The daily deal across midnights, time zones and an account's several players."""

import pytest

from tests.api.test_clubs import day, file, table
from tests.support.together import finish, play_daily, start_club

pytestmark = [pytest.mark.both_databases, pytest.mark.usefixtures("known_decks", "later")]

DAILY, WEDNESDAY = {"daily": True}, "date=2026-11-18"


def sees_bob(api, path):
    """Whether Bob's count shows in the day, the week, the month, the season and the file."""
    periods = (f"period={each}&{WEDNESDAY}" for each in ("week", "month", "season"))
    return {
        ("Bob", 20) in day(api, path, WEDNESDAY),
        *((1, "Bob", 1, 20) in table(api, path, query) for query in periods),
        any(row[1] == "Bob" for row in file(api, path, "daily")),
    }


def marks(api, path):
    rows = api.get(f"{path}/daily?{WEDNESDAY}")["results"]
    return [(row["place"], row["name"], row["cards"], row["seen_before"]) for row in rows]


@pytest.fixture
def path(api, other, known_decks, later):
    play_daily(other, 20)
    return start_club(api, other)[0]


def test_counts_stay_hidden_past_midnight_until_the_attempt_is_finished(api, path, later):
    attempt = api.post("/playthroughs", DAILY, 201)
    later(days=1)
    assert sees_bob(api, path) == {False}
    finish(api, attempt)
    assert sees_bob(api, path) == {True}


def test_or_until_its_moves_no_longer_count(api, path, later):
    attempt = api.post("/playthroughs", DAILY, 201)
    later(hours=41, minutes=59)
    assert sees_bob(api, path) == {False}
    later(minutes=1)
    assert sees_bob(api, path) == {True}
    finish(api, attempt, 52)
    assert day(api, path, WEDNESDAY) == [("Bob", 20), ("Ann", 0)]


def test_a_zone_ahead_shows_nothing_while_one_could_move_back(api, path, later):
    api.patch("/me", {"tz": "Pacific/Kiritimati"})
    later(hours=17, minutes=59)
    assert sees_bob(api, path) == {False}
    later(minutes=1)
    assert sees_bob(api, path) == {True}


def test_a_deck_scouted_by_a_removed_player_is_marked_and_unranked(api, path, later):
    scout = api.post("/players", {"name": "Scout"}, 201)["id"]
    play_daily(api, player_id=scout)
    api.delete(f"/players/{scout}")
    play_daily(api, 52)
    assert marks(api, path) == [(1, "Bob", 20, False), (None, "Ann", 52, True)]
    for _ in ("today", "as a past day"):
        assert table(api, path) == [(1, "Bob", 1, 20)]
        assert [(row[1], row[-1]) for row in file(api, path, "daily")] == [
            ("Bob", "0"),
            ("Ann", "1"),
        ]
        later(days=1)
    play_daily(api, 3)
    assert table(api, path)[1] == (2, "Ann", 1, 3)


@pytest.mark.parametrize("way", ["attempt", "practice"])
@pytest.mark.parametrize("is_open", [True, False])
def test_scouting_marks_an_attempt_only_while_it_is_open(api, path, later, way, is_open):
    attempt = api.post("/playthroughs", DAILY, 201)
    if not is_open:
        finish(api, attempt)
    scout = {"player_id": api.post("/players", {"name": "Scout"}, 201)["id"]}
    if way == "attempt":
        play_daily(api, **scout)
    else:
        later(days=1)
        api.post("/daily/practice", scout | {"date": "2026-11-18"}, 201)
    assert {name: seen for _, name, _, seen in marks(api, path)} == {"Ann": is_open, "Bob": False}


def test_practising_a_friends_copy_of_the_deck_marks_the_attempt(api, other, path):
    api.post("/playthroughs", {"deck": other.export()[0]["deck"]}, 201)
    play_daily(api, 52)
    assert marks(api, path)[1] == (None, "Ann", 52, True)


@pytest.mark.parametrize(
    ("before", "zones", "after", "streak"),
    [
        pytest.param(27, ["Australia/Sydney"], 0, 5, id="the clock is reset on landing"),
        pytest.param(12, ["Australia/Sydney"], 15, 5, id="or on taking off"),
        pytest.param(27, ["Australia/Sydney"], 24, 1, id="the first day there is missed"),
        pytest.param(27, ["Australia/Sydney", "America/Los_Angeles"], 24, 1, id="and back again"),
    ],
)
def test_a_flight_from_los_angeles_to_sydney(api, later, before, zones, after, streak):
    api.patch("/me", {"tz": "America/Los_Angeles"})
    for _ in range(4):
        later(days=1)
        play_daily(api)  # at 10:00
    later(hours=before)
    for zone in zones:
        api.patch("/me", {"tz": zone})
    later(hours=after)
    play_daily(api)
    assert api.get("/daily")["streak"] == streak
