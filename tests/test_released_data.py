"""What people stored with a release opens whole in every later one.

Each folder in data/released holds a backup, its exports and its answers, made by that version.
These tests need no more than that. Those in released/ use the rest of a full record.
"""

import csv
import io

import pytest

from services.storage import backups
from tests.released.folders import RELEASES, each_of, read
from tests.released.holds import assert_holds, so_far
from tests.support.api import PASSWORD, Api

pytestmark = [each_of(RELEASES), pytest.mark.parametrize("database", ["sqlite", "postgresql"])]


def exported(release, name):
    text = (release / f"{name}.csv").read_bytes().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


@pytest.fixture
def restored(app, stranger, client, release, tmp_path):
    with app.app_context():
        backups.restore(release / "books.db", tmp_path)
    return Api(
        client, stranger.post("/tokens", {"name": "Ann", "password": PASSWORD}, 201)["token"]
    )


def test_its_database_opens_and_its_open_deal_plays_on(restored, release):
    for name in ("deals", "sessions"):
        assert_holds(restored.export(name), exported(release, name))
    for path, answer in read(release / "answers.json").items():
        assert_holds(so_far(restored.send("GET", path).json), answer, path)
    unfinished = restored.get("/playthroughs/open")
    restored.post(
        f"/playthroughs/{unfinished['id']}/moves",
        {"move": "S-W", "revision": unfinished["revision"]},
    )


def test_its_export_imports(api, release):
    assert api.send("POST", "/import", data=(release / "deals.csv").read_bytes()).status_code == 200
    assert_holds(api.export(), exported(release, "deals"))


def test_a_file_that_it_imported_is_not_imported_twice(restored, release):
    again = restored.send("POST", "/import", data=(release / "own-log.csv").read_bytes()).json
    assert (again["imported"], again["duplicates"]) == (0, 2)
