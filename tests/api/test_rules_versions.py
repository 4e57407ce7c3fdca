"""A log replays under the version of the rules that it was made under."""

import pytest
from sqlalchemy import update

from models import Playthrough
from models.database import db
from services.storage.transactions import writing
from solitaire.catalogue import GAMES, KLONDIKE_RULES
from solitaire.games.klondike_advice import AdvisedKlondike
from tests.support.table import Seat

VEGAS = KLONDIKE_RULES["draw3-pass3"]


class DrawTwo(AdvisedKlondike):
    """A second version of the Vegas rules, under which old logs would replay differently."""

    version = 2

    def as_of(self, version):
        return {1: VEGAS, 2: self}.get(version)


@pytest.fixture
def change_the_rules(monkeypatch):
    return lambda: monkeypatch.setitem(KLONDIKE_RULES, "draw3-pass3", DrawTwo("Draw 2", 2, 3))


def store_version(app, version):
    with app.app_context(), writing():
        db.session.execute(update(Playthrough).values(rules_version=version))


def test_every_rule_set_still_knows_its_first_version():
    assert all(rules.as_of(1) for game in GAMES.values() for rules in game.rules.values())


def test_an_open_deal_goes_on_under_its_own_version(api, change_the_rules):
    old = Seat(api, number=1).play("S-W S-W")
    change_the_rules()
    assert len(Seat(api, number=1).play("S-W")["piles"]["W"]) == 2
    assert len(old.do("undo")["piles"]["W"]) == 3
    assert len(old.play("S-W")["piles"]["W"]) == 6


def test_a_retry_keeps_the_version_of_the_log_that_it_replays(api, change_the_rules):
    old = Seat(api, number=1).play("S-W S-W")
    old.do("end")
    change_the_rules()
    retried = api.post(f"{old.path}/retry", {"moves_made": 1}, 201)
    assert len(retried["piles"]["W"]) == 3
    move = {"move": "S-W", "revision": retried["revision"]}
    assert len(api.post(f"/playthroughs/{retried['id']}/moves", move)["piles"]["W"]) == 6


@pytest.mark.both_databases
def test_an_unknown_version_is_refused_and_nothing_is_lost(app, api):
    seat = Seat(api).play("S-W")
    store_version(app, 99)
    for refusal in (api.get(seat.path, 409), seat.do("moves", 409, move="S-W")):
        assert refusal["code"] == "unknown_rules_version"
        assert "version 99" in refusal["message"]
    assert api.player["bankroll_cents"] == -52_00
    store_version(app, 1)
    assert api.get(seat.path) == seat.state
