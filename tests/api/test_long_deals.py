"""A long deal is replayed from a checkpoint, and never at length under the write lock."""

import random

import pytest
from sqlalchemy import delete, select, update

from models import Checkpoint, Playthrough
from models.database import db
from services.play import playthroughs
from services.play.kinds.common import Loaded
from services.play.replays import SPACING
from solitaire import view
from solitaire.catalogue import KLONDIKE
from solitaire.decks import numbered_deck
from solitaire.moves import parse_move
from solitaire.rules import Rules

RULES = "draw1-unlimited"
PASS = ["S-W"] * 24 + ["W-S"]


def change(api, table, action, **body):
    path = f"/playthroughs/{table['id']}/{action}"
    return api.post(path, body | {"revision": table["revision"]})


def long_deal(api, passes=16):
    table = api.post("/playthroughs", {"number": 1, "rules": RULES}, 201)
    return change(api, table, "moves", moves=PASS * passes)


def long_real_deal(api):
    table = api.post("/playthroughs", {"source": "real", "rules": RULES}, 201)
    deck = numbered_deck(1)
    for move in PASS:
        while table["awaited"]:
            table = change(api, table, "cards", card=str(deck[table["awaited"][0]]))
        table = change(api, table, "moves", move=move)
    return change(api, table, "moves", moves=PASS * 15)


@pytest.fixture
def refereed(monkeypatch):
    """For each move that is refereed, whether a write was under way."""
    noted, play = [], Rules.play

    def noting(rules, position, move):
        driver = db.session.connection().connection.driver_connection
        is_sqlite = db.engine.dialect.name == "sqlite"
        noted.append(bool(driver.in_transaction if is_sqlite else driver.info.transaction_status))
        return play(rules, position, move)

    monkeypatch.setattr(Rules, "play", noting)
    return noted


@pytest.mark.both_databases
def test_each_undo_replays_only_from_a_checkpoint(api, refereed):
    table = long_deal(api)
    for _ in range(SPACING + 2):
        refereed.clear()
        table = change(api, table, "undo")
        assert len(refereed) < SPACING
    assert refereed


@pytest.mark.both_databases
def test_long_work_is_done_before_the_lock(api, refereed):
    ended = change(api, long_deal(api), "end")
    retried = api.post(f"/playthroughs/{ended['id']}/retry", {"moves_made": 400}, 201)
    change(api, retried, "restart")
    assert (len(refereed), sum(refereed)) == (800, 0)


@pytest.mark.both_databases
def test_a_real_card_is_changed_and_undone_without_a_long_lock(api, refereed):
    table = long_real_deal(api)
    refereed.clear()
    table = change(
        api, table, "corrections", wrong=str(numbered_deck(1)[0]), right=table["unseen"][0]
    )
    assert (len(refereed) >= 400, sum(refereed)) == (True, 0)
    refereed.clear()
    assert change(api, table, "undo")["moves_made"] == 399
    assert 0 < len(refereed) < 4 * SPACING


@pytest.mark.both_databases
def test_a_deal_from_before_checkpoints_gets_them_at_its_first_undo(app, api, refereed):
    table = long_deal(api)
    with app.app_context():
        db.session.execute(delete(Checkpoint))
    table = change(api, table, "undo")
    refereed.clear()
    assert change(api, table, "undo")["moves_made"] == 398
    assert len(refereed) < SPACING


@pytest.mark.parametrize("seed", range(3))
def test_moves_undos_and_restarts_end_where_a_replay_from_the_deal_does(api, seed):
    chance, rules, deck = random.Random(seed), KLONDIKE.rules[RULES], numbered_deck(seed + 1)
    table, log = api.post("/playthroughs", {"number": seed + 1, "rules": RULES}, 201), []
    for _ in range(8):
        position, before = rules.replay(deck, map(parse_move, log)), len(log)
        for _ in range(chance.randint(20, 40)):
            move = chance.choice(rules.moves(position))
            position = rules.reveal(rules.apply(position, move), deck)
            log.append(str(move))
        table = change(api, table, "moves", moves=log[before:])
        for _ in range(chance.randint(1, 19)):
            table, log = change(api, table, "undo"), log[:-1]
            assert table["piles"] == view.piles(rules.replay(deck, map(parse_move, log)))
        if chance.random() < 0.2:
            table, log = change(api, table, "restart"), []


@pytest.mark.both_databases
def test_work_done_ahead_is_not_used_for_another_deal_of_that_id(api, monkeypatch):
    table, writing = (
        api.post("/playthroughs", {"number": 1, "rules": RULES}, 201),
        playthroughs.writing,
    )
    wanted = view.piles(KLONDIKE.rules[RULES].replay(numbered_deck(2), map(parse_move, PASS * 2)))

    def swapping_first(owner):
        monkeypatch.setattr(playthroughs, "writing", writing)
        db.session.expunge_all()
        api.send("DELETE", f"/playthroughs/{table['id']}")
        api.post("/playthroughs", {"id": table["id"], "number": 2, "rules": RULES}, 201)
        return writing(owner)

    monkeypatch.setattr(playthroughs, "writing", swapping_first)
    assert change(api, table, "moves", moves=PASS * 2)["piles"] == wanted


def test_a_finished_deal_keeps_no_checkpoint(app, api):
    table = long_deal(api)
    with app.app_context():
        assert db.session.scalars(select(Checkpoint)).all()
    change(api, table, "end")
    with app.app_context():
        assert not db.session.scalars(select(Checkpoint)).all()


@pytest.mark.both_databases
def test_a_reader_does_not_use_the_checkpoints_of_a_later_revision(app, api, monkeypatch):
    table, rewound = long_real_deal(api), Loaded.rewound

    def overtaken(loaded, moves_made):
        later = update(Playthrough).values(revision=Playthrough.revision + 1)
        db.session.execute(later, execution_options={"synchronize_session": False})
        db.session.execute(update(Checkpoint).values(position="of another log"))
        return rewound(loaded, moves_made)

    monkeypatch.setattr(Loaded, "rewound", overtaken)
    assert api.get(f"/playthroughs/{table['id']}")["piles"] == table["piles"]
