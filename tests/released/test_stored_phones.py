"""Today's pages send what a release's left unsent: once, in order, and to the right books."""

import sys
from unittest.mock import ANY
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.released import opening, phone, table
from tests.released.folders import FULL_RELEASES, each_of, having, read
from tests.released.holds import assert_holds
from tests.support.server import Server

PHONES = [
    pytest.param(release, path, id=f"{release.name}-{path.stem}")
    for release in FULL_RELEASES
    for path in sorted(release.glob("phones/*.json"))
]
WITH_CLOCK_STOPPED = """
from datetime import UTC, datetime
import app
from ledger import clock
clock.now = lambda: datetime.fromtimestamp({at}, UTC)
app.main()
"""


@pytest.fixture
def page(release, new_page, database_env, tmp_path):
    data_dir = opening.in_place(release, tmp_path / "data", database_env.get("DATABASE_URL", ""))
    with Server(data_dir, env=database_env) as server:
        page = new_page(base_url=server.url, **phone.OPTIONS)
        yield page
        page.close()


def watch_sending(page):
    """A list that gains the kind, the deal's id and the number of each entry that goes out."""
    sent = []

    def note(request):
        address = urlsplit(request.url)
        path, number = address.path, dict(parse_qsl(address.query)).get("number")
        if (request.method, path) == ("POST", "/api/v1/deals"):
            sent.append(("deal", request.post_data_json["id"], None))
        elif request.method == "DELETE":
            sent.append(("undo", path.split("/")[-1], int(number) if number else None))
        elif path.endswith("/restore"):
            sent.append(("restore", path.split("/")[-2], int(number)))
        elif path.endswith("/end-session"):
            sent.append(("end", None, None))
        elif path == "/api/v1/sittings/end":
            sent.append(("end-all", None, None))

    page.on("request", note)
    return sent


@pytest.mark.parametrize(("release", "path"), PHONES)
def test_its_queue_is_sent_once(path, page):
    stored = read(path)
    due = [each for each in phone.queue_in(stored["storage"]) if each["status"] in ("new", "tried")]
    sent = watch_sending(page)
    pad = phone.bring_back(page, stored)
    for _opening in range(2):
        assert phone.books_of(pad.open().wait_until_sent()) == stored["books"]
        # An undo in format 1 had no number, and is given one.
    numbers = {"undo": ANY}
    assert sent == [
        (entry["kind"], entry.get("id"), entry.get("number", numbers.get(entry["kind"])))
        for entry in due
    ]


@each_of(FULL_RELEASES)
def test_the_pad_goes_on_where_it_was(release, new_page, tmp_path):
    stored = read(release / "phones" / "signed-in.json")
    # A count of passes is forgotten after a long break, and the pad takes the server's time.
    soon_after = stored["put_away_at"] + 60
    command = (sys.executable, "-c", WITH_CLOCK_STOPPED.format(at=soon_after))
    with Server(opening.in_place(release, tmp_path / "data"), command=command) as server:
        page = new_page(base_url=server.url, **phone.OPTIONS)
        page.clock.set_system_time(soon_after)
        pad = phone.bring_back(page, stored).open().wait_until_sent()
        expect(pad.seat(stored["seated"])).to_have_attribute("aria-pressed", "true")
        expect(pad.part("pass")).to_contain_text(f"Pass {stored['on_pass']}")
        expect(pad.flags("1 to fix").tap("1 to fix").part("mending")).to_contain_text("22")
        page.close()


def one_by_one(action, body):
    """What a change asks for, whether or not its moves are sent together."""
    return [(action, each) for each in body.get("moves", [body.get("move") or body.get("card")])]


@each_of(having("table.json"))
def test_its_unsent_moves_are_made_once(release, page):
    stored, sent, due = read(release / "table.json"), [], []

    def note(request):
        path = urlsplit(request.url).path
        if request.method == "POST" and path.startswith("/api/v1/playthroughs/"):
            sent.extend(one_by_one(path.split("/")[-1], request.post_data_json))

    page.on("request", note)
    table.bring_back(page, stored)
    for deal in stored["deals"]:
        for change in table.changes_in(stored["localStorage"], deal)[deal["arrived"] :]:
            due += one_by_one(change["action"], change["body"])
        assert_holds(table.resume(page, deal), deal["answer"], deal["page"])
        assert sent == due
    again = stored["deals"][0]
    assert_holds(table.resume(page, again), again["answer"])
    assert sent == due
