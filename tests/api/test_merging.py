"""A merge loses nothing and doubles nothing."""

from datetime import timedelta
from uuid import uuid4

import pytest
from sqlalchemy import exists, select, update

from ledger import clock
from ledger.text import MAX_NOTE
from models import Deal, Playthrough, Review, Sitting
from models import PlaySession as Session
from models.database import db
from services.accounts import accounts, housekeeping, pairing, tokens
from services.books import bankroll, bankroll_changes, players
from services.errors import Conflict
from services.storage import audit
from tests.support.api import PASSWORD, Api

SHEET = b"Date,Cards\n2026-01-05,7\n2026-01-05,7\n2026-01-05,11\n"  # -$31
LAST_WINTER = "2026-01-05T20:00:00+00:00"


def new_guest(app):
    with app.app_context():
        return Api(app.test_client(), accounts.start_guest().token)


@pytest.fixture
def phone(app):
    """A guest. Named before `api`, it is the older of the two."""
    return new_guest(app)


@pytest.fixture
def merge(app, phone, api):
    def bring(guest=phone, into=api):
        with app.app_context():
            code = pairing.offer(tokens.owner_of(into.token))
            overlap = pairing.redeem(code, merge=tokens.owner_of(guest.token)).merge.overlap
            empty = select(Sitting).where(~exists().where(Session.sitting_pk == Sitting.pk))
            assert db.session.scalars(empty).all() == []
            for player in players.all_of(tokens.owner_of(into.token)):
                assert player.bankroll_cents == followed(player)
            assert audit.check_live_books() == []
        nets = [round(float(row["net"]) * 100) for row in into.export()]
        for listed in (into.get("/sessions"), into.get("/me")["players"]):
            assert sum(each["totals"]["net_cents"] for each in listed) == sum(nets)
        return overlap

    return bring


def followed(player):
    running = bankroll.running(player)
    live = select(Deal).join(Session).where(Session.player_pk == player.pk)
    live = live.where(Deal.deleted_at.is_(None)).order_by(Deal.played_at, Deal.pk)
    for deal in db.session.scalars(live):
        running.after(deal.played_at, deal.pk, deal.net_cents)
    return running.at_the_end()


def as_the_pad_sends(phone):
    return {"player_id": phone.player["id"], "guest_id": phone.get("/seats")["account_id"]}


def ago(minutes):
    return (clock.now() - timedelta(minutes=minutes)).isoformat()


def bring_in(books, data):
    response = books.send("POST", "/import", data=data, content_type="text/csv")
    assert response.status_code in (200, 201), response.text


def exported(books):
    return books.send("GET", "/export/deals.csv").data


def twin(api, phone, own=7, guests=7):
    """Log one deal in both books, and return its path."""
    shared = {"id": str(uuid4()), "played_at": LAST_WINTER}
    api.log(own, **shared)
    phone.log(guests, **shared)
    return f"/deals/{shared['id']}"


def counts(books):
    return sorted(int(row["cards"]) for row in books.export())


def open_at(books, cents):
    books.patch(f"/players/{books.player['id']}", {"opening_cents": cents})


def start_afresh(books):
    books.post(f"/players/{books.player['id']}/start-afresh")


def entries(app, books):
    with app.app_context():
        player = players.find(tokens.owner_of(books.token))
        return bankroll.history(player, undone_too=True)


@pytest.mark.parametrize("began", [60, 10], ids=["the guest's began first", "the account's did"])
def test_the_running_session_goes_on_and_an_unsent_deal_keeps_its_stakes(api, phone, merge, began):
    own = api.open_session(buy_in_cents=26_00, per_card_cents=2_50)
    api.log(7, session_id=own, played_at=ago(30))
    guests, late = phone.log(7, played_at=ago(began))["session_id"], as_the_pad_sends(phone)
    merge()
    unsent = api.log(11, **late, played_at=ago(5))
    assert (unsent["session_id"], unsent["net_cents"]) == (guests, 3_00)
    following = api.log(11)
    assert (following["session_id"], following["net_cents"]) == (own, 1_50)


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_session_with_only_unsent_deals_keeps_its_stakes(api, phone, merge, has_ended):
    guests = phone.open_session(buy_in_cents=26_00, per_card_cents=2_50, started_at=ago(60))
    own, late = api.log(7, played_at=ago(30))["session_id"], as_the_pad_sends(phone)
    api.patch(f"/sessions/{own}", {"ended": has_ended})
    merge()
    assert api.log(11, **late, played_at=ago(5))["session_id"] == guests


def test_with_nothing_running_the_guests_session_goes_on(api, phone, merge):
    api.log(7, played_at=LAST_WINTER)
    guests = phone.log(7)["session_id"]
    merge()
    assert api.log(11)["session_id"] == guests


def test_a_sitting_comes_along_and_the_default_player_stays(api, phone, merge):
    cy = phone.post("/players", {"name": "Cy"}, 201)["id"]
    sitting = phone.post("/sittings", {"player_ids": [phone.player["id"], cy]}, 201)["id"]
    phone.log(11, player_id=cy, sitting_id=sitting)
    phone.log(7, sitting_id=sitting)
    merge()
    assert [each["name"] for each in api.get(f"/sittings/{sitting}")["standings"]] == ["Cy", "Ann"]
    assert (api.player["name"], api.get("/me")["players"][1]["id"]) == ("Ann", cy)


def test_two_sittings_with_one_id_both_stay(api, phone, merge):
    sitting = str(uuid4())
    for books, cards in ((api, 7), (phone, 11)):
        books.post("/sittings", {"id": sitting, "player_ids": [books.player["id"]]}, 201)
        books.log(cards, sitting_id=sitting)
    merge()
    assert len({session["sitting_id"] for session in api.get("/sessions")}) == 2
    assert api.get(f"/sittings/{sitting}")["standings"][0]["totals"]["net_cents"] == -17_00


def test_a_session_that_went_on_after_its_export_is_one_session(api, phone, merge):
    phone.log(7, played_at=ago(20))
    bring_in(api, exported(phone).replace(b",Me,", b",Ann,"))
    phone.log(11)
    assert merge() == (1, 0)
    assert [session["totals"]["deals"] for session in api.get("/sessions")] == [2]


@pytest.mark.parametrize("keyless", ["neither", "account", "guest", "both"])
def test_a_sheet_that_both_imported_counts_once(app, api, phone, merge, keyless):
    bring_in(api, SHEET)
    bring_in(phone, SHEET + b"2026-01-05,7\n")
    with app.app_context():
        for books, name in ((api, "account"), (phone, "guest")):
            theirs = select(Deal).filter_by(account_pk=tokens.owner_of(books.token).pk)
            for row, deal in enumerate(db.session.scalars(theirs.order_by(Deal.pk)).all()):
                deal.row_key = None if keyless in (name, "both") else f"row {row}"
        db.session.commit()
    assert merge() == (3, 0)
    assert counts(api) == [7, 7, 7, 11]
    assert len(api.get("/sessions")) == 1
    assert sorted(record["deals"] for record in api.get("/imports")) == [1, 3]


def test_a_row_is_known_by_its_key_after_an_edit_but_only_for_one_player(app, api, phone, merge):
    cy = phone.post("/players", {"name": "Cy"}, 201)["id"]
    api.log(7), phone.log(52, player_id=cy), phone.log(9)
    with app.app_context():
        db.session.execute(update(Deal).values(row_key="row 1"))
        db.session.commit()
    assert merge() == (1, 1)
    assert counts(api) == [7, 52]


def test_deals_that_only_look_alike_both_stay(api, phone, merge):
    api.log(7, played_at=LAST_WINTER), phone.log(7, played_at=LAST_WINTER)
    merge()
    assert counts(api) == [7, 7]


@pytest.mark.parametrize("deleted", ["deal", "session", "player", "the guest's deal"])
def test_a_deal_that_is_live_in_either_lives(api, phone, merge, deleted):
    path = twin(api, phone)
    if deleted == "player":
        api.post("/players", {"name": "Cy"}, 201)
        api.delete(f"/players/{api.player['id']}")
    elif deleted == "session":
        api.delete(f"/sessions/{api.export()[0]['session_id']}")
    else:
        (api if deleted == "deal" else phone).delete(path)
    merge()
    assert (counts(api), api.player["bankroll_cents"]) == ([7], -17_00)


def test_a_deal_that_both_deleted_can_be_restored_once(api, phone, merge):
    path = twin(api, phone)
    api.delete(path), phone.delete(path)
    merge()
    assert counts(api) == []
    api.post(f"{path}/restore")
    assert counts(api) == [7]


@pytest.mark.parametrize(
    ("own", "guests", "expected"),
    [
        pytest.param("", "Close", "Close", id="the guest's alone"),
        pytest.param("Close", "Close", "Close", id="the same"),
        pytest.param("Close", "Close one", "Close one", id="one added to"),
        pytest.param("Close", "Late", "Close\nLate", id="both"),
        pytest.param("a" * 990, "b" * 99, "a" * 990 + "\n" + "b" * 8 + "…", id="past the limit"),
    ],
)
def test_notes_are_kept(api, phone, merge, own, guests, expected):
    path = twin(api, phone)
    api.patch(path, {"note": own}), phone.patch(path, {"note": guests})
    merge()
    assert [row["note"] for row in api.export()] == [expected]


def test_of_two_counts_the_accounts_stands_and_the_note_tells_of_the_other(api, phone, merge):
    api.patch(twin(api, phone, own=7, guests=11), {"note": "a" * MAX_NOTE})
    assert merge() == (1, 1)
    (row,) = api.export()
    assert (row["cards"], len(row["note"])) == ("7", MAX_NOTE)
    assert row["note"].endswith("…\nMerged with a copy that had a count of 11 for +$3.")


def test_a_deal_keeps_its_moves_and_review_and_outlasts_the_import(app, api, phone, merge):
    played = phone.post("/playthroughs", {}, 201)
    phone.post(f"/playthroughs/{played['id']}/end", {"revision": played["revision"]})
    bring_in(api, exported(phone))
    with app.app_context():
        pk = db.session.scalar(select(Playthrough.pk))
        db.session.merge(Review(playthrough_pk=pk, revision=1, par=31, attempts=1))
        db.session.commit()
    merge()
    assert api.get("/imports") == []
    with app.app_context():
        deal = db.session.scalars(select(Deal)).one()
        assert (db.session.get(Playthrough, pk).deal, deal.imported) == (deal, False)
        assert db.session.get(Review, pk).par == 31


def test_a_coached_deal_with_real_cards_is_still_open_for_the_heir(app, api, phone, merge):
    phone.post("/playthroughs", {"source": "real"}, 201)
    merge()
    with app.app_context():
        assert db.session.scalar(select(Playthrough.player_id)) == api.player["id"]


def test_a_former_id_still_finds_its_player_after_a_second_merge(app, api, phone, merge):
    first = new_guest(app)
    former_id = first.player["id"]
    merge(first, into=phone)
    merge()
    assert api.log(7, player_id=former_id)["player_id"] == api.player["id"]


def test_an_unused_player_takes_the_guests_whole_history(app, api, phone, merge):
    open_at(phone, -1240_00)
    phone.log(52), start_afresh(phone), phone.log(11)
    before = [(each.id, each.amount_cents, each.deleted_at) for each in entries(app, phone)]
    merge()
    assert [(each.id, each.amount_cents, each.deleted_at) for each in entries(app, api)] == before
    assert api.player["bankroll_cents"] == 3_00


def test_the_accounts_opening_wins_and_the_guests_can_be_restored(app, api, phone, merge):
    open_at(api, -100_00), open_at(phone, -1240_00), phone.log(11)
    merge()
    assert api.player["bankroll_cents"] == -97_00
    (undone,) = [each for each in entries(app, api) if each.deleted_at]
    with app.app_context():
        bankroll_changes.restore(tokens.owner_of(api.token), api.player["id"], undone.id)
    assert api.player["bankroll_cents"] == -1237_00


@pytest.mark.parametrize(
    ("steps", "cents"),
    [
        pytest.param("a2 g52 G g11 a7", -156_00, id="the guest's keeps the account's deals"),
        pytest.param("a52 A a2 g52 G g11", -39_00, id="the guest's is the later"),
        pytest.param("g52 G g2 a52 A a7 g11", -14_00, id="the account's is the later"),
        pytest.param("a2 g52 G a7 g52 G g11", -156_00, id="two of the guest's"),
    ],
)
def test_fresh_starts_merge(api, phone, merge, steps, cents):
    """A capital is a fresh start of the account's or the guest's, and a count is a deal."""
    open_at(api, -100_00)
    for step in steps.split():
        books = api if step[0] in "aA" else phone
        books.log(int(step[1:])) if step[1:] else start_afresh(books)
    merge()
    assert api.player["bankroll_cents"] == cents


def test_the_accounts_past_can_still_be_mended_after_a_guests_fresh_start(api, phone, merge):
    win = api.log(52, played_at=LAST_WINTER)
    phone.log(0), start_afresh(phone), phone.log(11)
    merge()
    assert api.player["bankroll_cents"] == 211_00
    api.delete(f"/deals/{win['id']}")
    assert api.player["bankroll_cents"] == 3_00


def test_one_guest_players_fresh_start_does_not_wipe_anothers_deals(api, phone, merge):
    ann = phone.post("/players", {"name": api.player["name"]}, 201)["id"]
    phone.log(52, player_id=ann, played_at=LAST_WINTER)
    start_afresh(phone), phone.log(11)
    me = phone.player["id"]
    merge()
    api.post(f"/players/{me}/merge", {"into_player_id": ann})
    assert api.player["bankroll_cents"] == 211_00


def test_a_named_guests_unsent_deal_keeps_its_stakes(api, phone, merge):
    api.log(7, played_at=ago(40))
    bo = phone.patch(f"/players/{phone.player['id']}", {"name": "Bo"})["id"]
    session = phone.open_session(started_at=ago(30), buy_in_cents=26_00, per_card_cents=2_50)
    merge()
    deal = api.log(52, player_id=bo, played_at=ago(10), joins_sitting=True)
    assert (deal["session_id"], deal["net_cents"]) == (session, 104_00)


@pytest.mark.parametrize("is_running", [True, False])
def test_unsent_entries_that_name_the_guest_keep_to_its_sittings(api, phone, merge, is_running):
    own = api.open_session(started_at=ago(60 if is_running else 6000), buy_in_cents=1)
    phone.log(7, played_at=LAST_WINTER)
    guest = {"guest_id": phone.get("/seats")["account_id"]}
    me = guest | {"player_id": phone.player["id"]}
    merge()
    first, second = (api.log(52, played_at=ago(minutes), **me) for minutes in (30, 20))
    api.post(f"/players/{me['player_id']}/end-session", guest | {"ended_at": ago(15)})
    third = api.log(52, played_at=ago(10), **me)
    api.post("/sittings/end", guest | {"ended_at": ago(5)})
    assert {deal["net_cents"] for deal in (first, second, third)} == {208_00}
    assert first["session_id"] == second["session_id"] != third["session_id"]
    session = api.get("/seats")["seats"][0]["session"]
    assert (session and session["id"]) == (own if is_running else None)


def test_a_player_who_was_renamed_is_known_by_their_deals(api, phone, merge):
    api.log(52)
    bring_in(phone, exported(api))
    phone.patch(f"/players/{phone.player['id']}", {"name": "Annie"}), phone.log(11)
    merge()
    assert [(each["name"], each["bankroll_cents"]) for each in api.get("/players")] == [
        ("Ann", 211_00)
    ]


def test_the_guests_session_outlives_one_that_the_account_ended_meanwhile(api, phone, merge):
    session = phone.log(7, played_at=ago(50))["session_id"]
    phone.log(7, played_at=ago(1)), api.log(7, played_at=ago(30))
    api.post("/sittings/end", {"ended_at": ago(25)})
    merge()
    assert api.log(52)["session_id"] == session


def test_a_named_guests_sheet_imported_again_adds_nothing(api, phone, merge):
    phone.patch(f"/players/{phone.player['id']}", {"name": "Al"})
    bring_in(phone, SHEET)
    merge()
    bring_in(api, SHEET + b"2026-01-06,0\n")
    assert [row["player"] for row in api.export()] == ["Al"] * 4


def test_an_unsent_deal_finds_a_session_that_both_books_held(api, phone, merge):
    session = phone.open_session(started_at=ago(30), buy_in_cents=26_00, per_card_cents=2_50)
    phone.log(7, played_at=ago(20))
    bring_in(api, exported(phone))
    late = {"guest_id": phone.get("/seats")["account_id"], "player_id": phone.player["id"]}
    merge()
    assert api.log(52, played_at=ago(10), **late)["session_id"] == session


def test_a_newer_copy_of_the_same_books_keeps_its_fresh_start(api, phone, merge):
    open_at(phone, -1240_00), phone.log(52, played_at=LAST_WINTER)
    bring_in(api, exported(phone))
    start_afresh(phone), phone.log(11)
    merge()
    assert api.player["bankroll_cents"] == 3_00


def test_a_deal_that_lives_again_stays_behind_the_guests_fresh_start(api, phone, merge):
    api.delete(twin(api, phone))
    start_afresh(phone)
    merge()
    assert (counts(api), api.player["bankroll_cents"]) == ([7], 0)


def test_entries_that_came_by_export_count_once_and_outlast_the_import(app, api, phone, merge):
    open_at(phone, -1240_00), phone.log(7, played_at=LAST_WINTER)
    start_afresh(phone), open_at(phone, 500_00), phone.log(11)
    bring_in(api, exported(phone))
    merge()
    assert api.player["bankroll_cents"] == 503_00
    kept = [(each.amount_cents, each.deleted_at, each.import_pk) for each in entries(app, api)]
    assert kept == [(-1240_00, None, None), (500_00, None, None)]


def test_a_deal_in_the_second_of_a_shared_fresh_start_still_counts(app, api, phone, merge):
    phone.log(7, played_at=LAST_WINTER), start_afresh(phone)
    export = exported(phone)
    phone.log(11, played_at=entries(app, phone)[0].at.isoformat())
    bring_in(api, export)
    merge()
    assert api.player["bankroll_cents"] == 3_00


def test_a_fresh_start_counts_a_deal_that_is_given_an_erased_copys_key(app, api, phone, merge):
    twin(api, phone), start_afresh(phone)
    merge()
    api.log(11, played_at=entries(app, api)[0].at.isoformat())
    assert api.player["bankroll_cents"] == 3_00


@pytest.mark.parametrize("account_had_it", [False, True])
def test_a_guests_sheet_imported_again_after_the_merge_adds_nothing(
    api, phone, merge, account_had_it
):
    bring_in(phone, SHEET)
    if account_had_it:
        bring_in(api, SHEET)
        api.delete(f"/sessions/{api.export()[0]['session_id']}")
    merge()
    bring_in(api, SHEET)
    assert (counts(api), api.player["bankroll_cents"]) == ([7, 7, 11], -31_00)


@pytest.mark.parametrize("guests_name", ["Me", "Ann"])
def test_an_export_from_before_the_merge_adds_nothing(api, phone, merge, guests_name):
    phone.patch(f"/players/{phone.player['id']}", {"name": guests_name})
    api.patch(f"/players/{api.player['id']}", {"name": "Ann"})
    for books in (api, phone):
        bring_in(books, SHEET)
    files = [exported(phone), exported(api)]
    merge()
    for file in files:
        bring_in(api, file)
    assert (counts(api), len(api.get("/players")), len(api.get("/sessions"))) == ([7, 7, 11], 1, 1)


@pytest.mark.parametrize("together", [True, False])
def test_me_is_not_taken_for_a_player_whom_the_guest_also_has(api, phone, merge, together):
    ann = phone.post("/players", {"name": "Ann"}, 201)["id"]
    phone.log(7), phone.log(11, player_id=ann, played_at=ago(0) if together else LAST_WINTER)
    merge()
    assert [player["bankroll_cents"] for player in api.get("/me")["players"]] == [3_00, -17_00]


def test_a_merge_past_the_limit_of_players_is_refused_whole(app, api, phone, merge, monkeypatch):
    api.post("/players", {"name": "Cy"}, 201)
    added = [phone.post("/players", {"name": name}, 201) for name in ("cy", "Di", "Ed")]
    monkeypatch.setattr(players, "MAX_PLAYERS", 3)
    phone.log(7)
    with app.app_context():
        guest, code = tokens.owner_of(phone.token), pairing.offer(tokens.owner_of(api.token))
        with pytest.raises(Conflict, match="Remove 1 from either") as refused:
            pairing.redeem(code, merge=guest)
        with pytest.raises(Conflict):
            accounts.sign_in("Ann", PASSWORD, merge=guest)
        assert refused.value.code == "too_many_players"
        assert pairing.offered_by(code).name == "Ann"
    assert (counts(phone), counts(api), len(api.get("/me")["players"])) == ([7], [], 2)
    phone.delete(f"/players/{added[-1]['id']}")
    merge()
    assert [player["name"] for player in api.get("/me")["players"]] == ["Ann", "Cy", "Di"]


def test_an_idle_guest_with_a_bankroll_is_not_erased(app, phone, monkeypatch):
    blank = new_guest(app)
    open_at(phone, -1240_00)
    later = clock.now() + housekeeping.IDLE_GUEST + timedelta(days=1)
    monkeypatch.setattr(clock, "now", lambda: later)
    with app.app_context():
        housekeeping.tidy()
    blank.get("/me", 401)
    assert phone.player["bankroll_cents"] == -1240_00
