"""An ended shared sitting keeps its result, and a club's season is summed from such results."""

import random
from urllib.parse import urlencode

import pytest

from services.play.kinds import booked
from solitaire.decks import parse_deck
from tests.support.api import PASSWORD
from tests.support.together import WINNABLE, Guest, finish, share, standings, start_club

PAD = {"joins_sitting": True}
RESULT = [("Ann", 1, 3_00), ("Bob", 2, -79_00)]


def for_club(club, host, *friends, **terms):
    path, _ = share(host, *friends, **terms)
    host.post(f"{club}/sittings", {"sitting_id": path.split("/")[-1]})
    return path


def season(api, club, source="real"):
    rows = api.get(f"{club}/sittings")["tables"][source]
    return [(row["name"], row["totals"]["deals"], row["totals"]["net_cents"]) for row in rows]


def marks(api, path):
    return [(row["playing"], row["late_deals"]) for row in api.get(path)["standings"]]


@pytest.fixture
def club(api, other, third, later):
    return start_club(api, other, third)[0]


@pytest.fixture(params=["ended", "lapsed"])
def evening(request, api, other, club, later):
    """Its address, and Bob's first deal."""
    path = for_club(club, api, other)
    api.log(11)
    deal = other.log(5)
    other.log(0)
    later(minutes=10)
    if request.param == "ended":
        api.post(f"{path}/end")
    later(hours=5)
    return path, deal


def correct(other, path, deal):
    other.patch(f"/deals/{deal['id']}", {"cards": 52})


def log_another(other, path, deal):
    other.log(52, session_id=deal["session_id"])


def delete_the_session(other, path, deal):
    other.delete(f"/sessions/{deal['session_id']}")


def leave_and_reprice(other, path, deal):
    other.post(f"{path}/leave")
    other.patch(f"/sessions/{deal['session_id']}", {"per_card_cents": 1000_00, "reprice": True})


@pytest.mark.parametrize("change", [correct, log_another, delete_the_session, leave_and_reprice])
def test_their_own_books_change_and_the_result_does_not(api, other, club, evening, change):
    path, deal = evening
    change(other, path, deal)
    assert other.player["bankroll_cents"] != -79_00
    assert standings(api, path) == season(api, club) == RESULT
    assert (api.get(path)["is_final"], api.get(path)["recounted_at"]) == (True, None)


def test_the_host_counts_again_and_the_result_says_so(api, other, club, evening):
    path, deal = evening
    correct(other, path, deal)
    version = other.get(path)["version"]
    assert other.post(f"{path}/recount", status=403)["code"] == "host_only"
    assert api.post(f"{path}/recount")["recounted_at"]
    assert standings(other, path) == season(api, club) == [("Bob", 2, 156_00), RESULT[0]]
    assert api.get(f"{club}/sittings")["sittings"][0]["recounted_at"]
    assert other.get(path)["version"] != version


def test_counting_again_leaves_alone_one_who_has_left(api, other, evening):
    leave_and_reprice(other, *evening)
    api.post(f"{evening[0]}/recount")
    assert standings(api, evening[0]) == RESULT


def test_a_sitting_that_goes_on_cannot_be_counted_again(api, other):
    api.post(f"{share(api, other)[0]}/recount", status=409)


@pytest.mark.parametrize(("hours", "deals", "late"), [(23, 2, 1), (25, 1, 0)])
def test_a_phones_deals_from_before_the_end_count_within_a_day(
    api, other, club, later, hours, deals, late
):
    path = for_club(club, api, other)
    api.log(11)
    other.log(0)
    played = later(minutes=5).isoformat()
    later(minutes=5)
    api.post(f"{path}/end")
    after = later(minutes=1).isoformat()
    later(hours=hours)
    other.log(0, played_at=played, **PAD)
    other.log(0, played_at=after, sitting_id=path.split("/")[-1])
    assert standings(api, path) == season(api, club) == [RESULT[0], ("Bob", deals, -52_00 * deals)]
    assert marks(api, path) == [(False, 0), (False, late)]


def test_a_phones_undo_counts_if_it_was_before_the_end(api, other, later):
    path, _ = share(api, other)
    kept, slip = other.log(0), other.log(52)
    before = {"at": later(minutes=5).isoformat()}
    later(minutes=5)
    api.post(f"{path}/end")
    after = {"at": later(minutes=5).isoformat()}

    def bob():
        [row] = (row for row in api.get(path)["standings"] if row["name"] == "Bob")
        return row["totals"]["deals"], row["totals"]["net_cents"], row["late_deals"]

    other.delete(f"/deals/{kept['id']}?{urlencode(after)}")
    assert bob() == (2, 156_00, 0)
    other.delete(f"/deals/{slip['id']}?{urlencode(before)}")
    assert bob() == (1, -52_00, 1)
    other.log(5, played_at=before["at"], **PAD)
    assert bob() == (2, -79_00, 1)
    other.post(f"/deals/{slip['id']}/restore?{urlencode(before)}")
    assert bob() == (3, 129_00, 2)


def test_a_late_deal_is_priced_as_the_sitting_ended(api, other, club, later):
    path = for_club(club, api, other)
    api.log(11)
    deal, played = other.log(0), later(minutes=1).isoformat()
    later(minutes=5)
    api.post(f"{path}/end")
    api.post(f"{path}/leave")
    other.patch(f"/sessions/{deal['session_id']}", {"per_card_cents": 1000_00})
    other.log(5, played_at=played, **PAD)
    assert season(api, club) == RESULT


def test_a_late_player_does_not_take_a_closed_accounts_line(api, other, later):
    second = api.post("/players", {"name": "Di"}, 201)["id"]
    path, _ = share(api, other)
    other.log(0)
    played = later(minutes=5).isoformat()
    later(minutes=5)
    api.post(f"{path}/end")
    other.delete("/me", {"password": PASSWORD}, 204)
    api.log(11, player_id=second, sitting_id=path.split("/")[-1], played_at=played)
    assert standings(api, path) == [("Di", 1, 3_00), ("Former player", 1, -52_00), ("Ann", 0, 0)]


def test_a_host_who_ended_it_offline_ends_it_after_the_last_deal(api, other, later):
    path, _ = share(api, other)
    api.log(11)
    ended = later(minutes=1).isoformat()
    unsent = later(minutes=10).isoformat()
    later(minutes=10)
    other.log(0)
    later(minutes=10)
    api.post("/sittings/end", {"ended_at": ended})
    other.log(5, played_at=unsent, **PAD)
    assert standings(api, path) == RESULT


def test_an_open_online_deal_is_marked_until_it_finishes(api, other, club, monkeypatch):
    monkeypatch.setattr(booked, "shuffled", lambda _pack: parse_deck(WINNABLE))
    path = for_club(club, api, other)
    api.log(11)
    table = other.post("/playthroughs", {}, 201)
    assert marks(api, path) == [(False, 0), (True, 0)]
    version = api.post(f"{path}/end")["version"]
    assert (standings(api, path)[1], marks(api, path)[1]) == (("Bob", 1, -52_00), (True, 0))
    finish(other, table, 6)
    assert (standings(api, path)[1], marks(api, path)[1]) == (("Bob", 1, -22_00), (False, 0))
    assert season(api, club, "online") == [("Bob", 1, -22_00)]
    assert api.get(path)["version"] != version


def test_a_closed_account_loses_its_name_and_the_others_keep_their_result(
    api, other, club, evening
):
    other.delete("/me", {"password": PASSWORD}, 204)
    assert standings(api, evening[0]) == [RESULT[0], ("Former player", 2, -79_00)]
    assert season(api, club) == RESULT[:1]


def test_a_result_follows_a_guest_into_their_account(app, api, other, later):
    guest = Guest(app)
    path, _ = share(api, guest)
    guest.log(11)
    api.post(f"{path}/end")
    guest.merge_into("Bob")
    assert standings(api, path) == standings(other, path) == [("Bob", 1, 3_00), ("Ann", 0, 0)]


def test_a_sitting_that_nobody_joined_follows_its_deals(api):
    path, _ = share(api)
    deal = api.log(5)
    api.post(f"{path}/end")
    api.patch(f"/deals/{deal['id']}", {"cards": 52})
    assert standings(api, path) == [("Ann", 1, 208_00)]


def test_one_who_is_removed_is_out_of_the_result_and_one_who_leaves_is_not(api, other, third, club):
    path = for_club(club, api, other, third)
    api.log(11)
    removed, left = other.log(52), third.log(0)
    api.delete(f"{path}/members/{api.get(path)['standings'][0]['member_id']}", status=204)
    third.post(f"{path}/leave")
    other.log(52, session_id=removed["session_id"])
    third.patch(f"/deals/{left['id']}", {"cards": 52})
    third.patch(f"/sessions/{left['session_id']}", {"buy_in_cents": 0, "reprice": True}, 409)
    for _ in range(2):
        assert season(api, club) == standings(api, path) == [RESULT[0], ("Cy", 1, -52_00)]
        api.post(f"{path}/end")


def test_the_host_can_remove_one_who_has_left_a_clubs_sitting(api, other, third, club):
    path = for_club(club, api, other, third)
    api.log(11)
    third.log(0)
    other.log(52)
    other.post(f"{path}/leave")
    api.delete(f"{path}/members/{api.get(path)['standings'][0]['member_id']}", status=204)
    api.post(f"{path}/end")
    assert season(api, club) == standings(api, path) == [RESULT[0], ("Cy", 1, -52_00)]


def test_two_members_on_one_account_are_one_person(app, api, later):
    club, code = start_club(api)
    second = api.post("/players", {"name": "Di"}, 201)["id"]
    api.post("/clubs/join", {"code": code, "player_id": second})
    path = for_club(club, api, Guest(app))
    api.log(52)
    api.log(0, player_id=second, sitting_id=path.split("/")[-1])
    for _ in range(2):
        assert season(api, club) == []
        api.post(f"{path}/end")


def test_only_its_organiser_takes_an_evening_out_of_a_club(api, other, club):
    path = for_club(club, other, api)
    own = start_club(other, name="Mine")[0]
    asked = {"sitting_id": path.split("/")[-1]}
    assert other.post(f"{own}/sittings", asked, 403)["code"] == "organiser_only"
    api.delete(f"{club}/sittings/{api.get(f'{club}/sittings')['sittings'][0]['id']}", status=204)
    other.post(f"{own}/sittings", asked)


def test_it_takes_two_members_and_shows_unusual_stakes(api, other, later):
    club, code = start_club(api)
    stakes = {"buy_in_cents": 0, "per_card_cents": 1_000_000_00}
    path = for_club(club, api, other, **stakes)
    api.log(1)
    other.log(0)
    for _ in range(2):
        [shown] = api.get(f"{club}/sittings")["sittings"]
        assert (season(api, club), shown["counts"]) == ([], False)
        api.post(f"{path}/end")
    assert shown["unusual_stakes"] == [stakes | {"win_payout_cents": None}]
    other.post("/clubs/join", {"code": code})
    assert season(api, club) == [("Ann", 1, 1_000_000_00)]


def test_a_game_with_no_money_has_its_own_result(api, other, club):
    path = for_club(club, api, other, game="golf")
    api.log(9, game="golf")
    other.log(3, game="golf")
    api.post(f"{path}/end")
    [shown] = api.get(f"{club}/sittings")["sittings"]
    assert [(row["name"], row["place"]) for row in shown["results"]["real"]] == [
        ("Bob", 1),
        ("Ann", 2),
    ]
    assert (shown["game"], season(api, club)) == ("golf", [])


@pytest.mark.parametrize("seed", range(4))
def test_whatever_they_do_the_figures_change_only_in_three_ways(
    api, other, third, club, later, seed
):
    rng, everyone = random.Random(seed), [api, other, third]
    path = for_club(club, *everyone)
    seconds = {each: each.post("/players", {"name": "Second"}, 201)["id"] for each in everyone}
    deals = {each: [each.log(rng.randrange(20)) for _ in range(3)] for each in everyone}
    tables = {each: each.post("/playthroughs", {}, 201) for each in everyone[1:]}
    before_the_end = later(minutes=5).isoformat()
    later(minutes=5)
    if seed % 2:
        api.post(f"{path}/end")
    later(hours=5)

    def figures():
        rows = api.get(path)["standings"]
        return sorted(tuple(row["totals"].values()) for row in rows), api.get(f"{club}/sittings")[
            "tables"
        ]

    def signs():
        seen = api.get(path)
        rows = seen["standings"]
        return seen["recounted_at"], *(
            sum(row[key] for row in rows) for key in ("playing", "late_deals")
        )

    for _ in range(40):
        who = rng.choice(everyone)
        deal = rng.choice(deals[who])
        own, session = f"/deals/{deal['id']}", f"/sessions/{deal['session_id']}"
        harmless = [
            ("PATCH", own, {"cards": rng.randrange(53)}),
            ("PATCH", own, {"player_id": seconds[who]}),
            ("DELETE", own, None),
            ("DELETE", f"{own}?{urlencode({'at': later(minutes=1).isoformat()})}", None),
            ("POST", f"{own}/restore", None),
            ("POST", f"{session}/deals", {"cards": 52}),
            ("DELETE", session, None),
            ("POST", f"{session}/restore", None),
            ("PATCH", session, {"per_card_cents": 99_00, "reprice": True}),
            ("PATCH", session, {"player_id": seconds[who]}),
            ("PATCH", session, {"ended": False}),
            ("PATCH", path, {"buy_in_cents": 1}),
            ("POST", f"{path}/end", None),
            ("POST", "/deals", {"cards": 52, **PAD}),
            *[("POST", f"{path}/leave", None)] * (who is third),
        ]
        named = [
            ("POST", "/deals", {"cards": 9, "played_at": before_the_end, **PAD}),
            ("POST", f"{path}/recount", None),
            *(("POST", f"/playthroughs/{t['id']}/end", {"revision": 0}) for t in tables.values()),
        ]
        step = rng.choice(rng.choice([harmless, harmless, named]))
        later(minutes=rng.choice([1, 60]))
        former_figures, former_signs = figures(), signs()
        assert who.send(step[0], step[1], json=step[2]).status_code < 500
        if figures() != former_figures:
            assert step in named, step
            assert signs() != former_signs, step


def test_a_phone_that_polls_learns_of_a_lapse(api, other, club, later):
    path = for_club(club, api, other)
    api.log(11)
    later(hours=3)
    before = api.get(path)
    later(hours=2)
    after = api.get(path)
    assert (before["is_final"], after["is_final"]) == (False, True)
    assert before["version"] != after["version"]
