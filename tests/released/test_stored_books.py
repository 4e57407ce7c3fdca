"""A release's database opens whole, however it gets here, and its deals play on."""

from csv import DictReader
from datetime import UTC, datetime
from io import StringIO

import pytest
from itsdangerous import TimestampSigner

from app import create_app
from ledger import clock
from models.database import db
from routes.commands.books import prepare
from settings import Settings
from tests.released import opening
from tests.released.folders import FULL_RELEASES, each_of, having, read
from tests.released.holds import assert_export_holds, assert_holds, so_far
from tests.support.api import Api
from tests.support.client import Browser, Client
from tests.support.server import Server, run_command

DAY = 86_400

of_every_release = each_of(FULL_RELEASES)


@pytest.fixture(params=[opening.in_place, opening.restored], ids=["in place", "restored"])
def data_dir(request, release, database_env, tmp_path):
    return request.param(release, tmp_path / "data", database_env.get("DATABASE_URL", ""))


@pytest.fixture
def todays_app(data_dir, database_env, monkeypatch):
    """It runs in this process, so that a test can set its clock."""
    monkeypatch.setenv("DATABASE_URL", database_env.get("DATABASE_URL", ""))
    app = create_app(Settings.from_environment(data_dir))
    prepare(app)
    yield app
    with app.app_context():
        db.engine.dispose()


def corrections(answer):
    """A lost deal of Clock used to wait to be ended, with no move left."""
    is_lost_clock = answer.get("game") == "clock" and not answer["moves"]
    return {"status": "ended"} if is_lost_clock and "??" in str(answer["piles"]) else {}


@of_every_release
def test_a_server_answers_as_the_release_did_and_plays_on(release, data_dir, database_env):
    sign_ins = read(release / "sign-ins.json")
    with Server(data_dir, env=database_env) as server:
        ann = Client(server.url, sign_ins["token"])
        for path, answer in read(release / "answers.json").items():
            assert_holds(so_far(ann.call("GET", path, expect=(200, 202)).json()), answer, path)
        for name in ("deals.csv", "sessions.csv"):
            exported = ann.call("GET", f"/export/{name}").content
            assert_export_holds(exported, (release / name).read_bytes())

        browser = Browser()
        assert browser.submit(server.url, "/account/sign-in", **sign_ins["password"]).ok
        for address in read(release / "bookmarks.json"):
            assert browser.get(server.url + address).status_code == 200, address

        for step in read(release / "next-steps.json"):
            answer = ann.call("POST", step["path"], step["body"]).json()
            assert_holds(answer, step["answer"] | corrections(answer), step["path"])
        # New rows must find free keys after the old ones.
        newcomer = Client.sign_up(server.url)
        assert newcomer.log_deal(newcomer.start_session(), 11)["net_cents"] == 3_00


@of_every_release
def test_its_totals_pass_the_check(data_dir, database_env):
    with Server(data_dir, env=database_env):
        checked = run_command("check", "--data", data_dir, **database_env)
    assert checked.stdout == "Every total equals its deals.\n", checked.stderr


@of_every_release
def test_its_cookies_still_sign_in(release, todays_app, monkeypatch):
    sign_ins = read(release / "sign-ins.json")
    # A cookie lasts 400 days, so these come back on the day after they were made.
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: sign_ins["made_at"] + DAY)
    assert [stored["me"]["name"] for stored in sign_ins["browsers"]] == ["Ann", None]
    for stored in sign_ins["browsers"]:
        client = todays_app.test_client()
        for name, value in stored["cookies"].items():
            client.set_cookie(name, value)
        # The first answer may replace the cookie, and what it leaves must sign in too.
        for _visit in range(2):
            assert_holds(client.get("/api/v1/me").json, stored["me"])
        if "deal_ids" in stored:
            exported = client.get("/api/v1/export/deals.csv").data.decode("utf-8-sig")
            assert [row["deal_id"] for row in DictReader(StringIO(exported))] == stored["deal_ids"]
        headers = {"X-CSRFToken": client.get("/csrf-token").json["token"]}
        logged = client.post("/api/v1/deals", json={"cards": 11}, headers=headers)
        assert logged.json["deal"]["player_id"] == stored["me"]["players"][0]["id"]


@each_of(having("together.json"))
def test_what_friends_shared_reads_the_same_on_any_day(release, todays_app, monkeypatch):
    stored = read(release / "together.json")

    def set_clock(days_later):
        moment = datetime.fromtimestamp(stored["made_at"] + days_later * DAY, UTC)
        monkeypatch.setattr(clock, "now", lambda: moment)

    accounts = [(Api(todays_app.test_client(), each["token"]), each) for each in stored["accounts"]]
    for days_later in (0, 1, 1000):
        set_clock(days_later)
        for api, then in accounts:
            for path, answer in then["answers"].items():
                assert_holds(api.get(path), answer, path)
            for path, text in then["exports"].items():
                assert_export_holds(api.send("GET", path).data, text.encode())

    set_clock(0)
    for api, then in accounts:
        assert_holds(api.get("/daily"), then["daily"])
        browser = todays_app.test_client()
        form = {"csrf_token": browser.get("/csrf-token").json["token"], **then["sign_in"]}
        browser.post("/account/sign-in", data=form)
        for address in then["bookmarks"]:
            assert browser.get(address).status_code == 200, address
    loner = Api(todays_app.test_client(), stored["left_open"]["token"])
    for step in stored["left_open"]["steps"]:
        assert_holds(loner.post(step["path"], step["body"]), step["answer"], step["path"])


@each_of(having("together.json"))
def test_a_sitting_that_had_ended_keeps_the_figures_that_it_showed(release, todays_app):
    accounts = read(release / "together.json")["accounts"]
    for then in accounts:
        api = Api(todays_app.test_client(), then["token"])
        for deal in (each for each in api.export() if each["source"] == "real"):
            api.patch(f"/deals/{deal['deal_id']}", {"cards": 1})
    shown = [
        (then["token"], path, answer)
        for then in accounts
        for path, answer in then["answers"].items()
        if "/sittings" in path
    ]
    assert len(shown) > 2
    for token, path, answer in shown:
        assert_holds(Api(todays_app.test_client(), token).get(path), answer, path)
