import secrets

import pytest

from solitaire.catalogue import GAMES
from solitaire.decks import format_cards
from tests.support.table import Seat
from tests.support.wins import OTHER_RULES, winning_deal


def test_every_game_is_won_online_logged_exported_and_imported(api, other, monkeypatch):
    for game, rules in OTHER_RULES:
        deck, line = winning_deal(game, rules)
        monkeypatch.setattr(secrets.SystemRandom, "sample", lambda *_args, deck=deck: deck)
        seat = Seat(api, game=game, rules=rules)
        assert seat.do("moves", moves=list(map(str, line)))["status"] == "won"
        assert seat["deck"] == format_cards(deck)
        Seat(api, game=game, rules=rules).do("end")
        api.log(
            GAMES[game].count.best, won=True, session_id=api.open_session(game=game, rules=rules)
        )
    totals = api.player["totals"]
    assert totals["by_game"].keys() == GAMES.keys() - {"klondike"}
    assert (totals["deals"], totals["net_cents"]) == (0, 450_00 - 45_00 + 450_00)
    file = api.send("GET", "/export/deals.csv").data
    assert other.send("POST", "/import", data=file).json["imported"] == 3 * len(OTHER_RULES)
    assert other.export() == api.export()


@pytest.mark.parametrize(
    ("terms", "entry", "won", "net"),
    [
        ({"game": "canfield"}, {"cards": 10}, False, 0),
        ({"game": "canfield", "buy_in_cents": 52_00}, {"cards": 52}, True, 208_00),
        (
            {"game": "freecell", "buy_in_cents": 1_00, "per_card_cents": 5},
            {"cards": 52, "extra": 90},
            True,
            1_60,
        ),
        ({"game": "golf"}, {"cards": -3}, True, 0),
        ({"game": "golf"}, {"cards": 1}, False, 0),
        ({"game": "pyramid"}, {"cards": 0, "won": False}, False, 0),
        ({"game": "pyramid", "rules": "relaxed"}, {"cards": 0}, True, 0),
    ],
)
def test_each_game_keeps_its_own_count_and_money(api, terms, entry, won, net):
    deal = api.log(session_id=api.open_session(**terms), **entry)
    assert (deal["won"], deal["net_cents"], deal["extra"]) == (won, net, entry.get("extra"))


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"game": "spider", "cards": 9}, "0 to 8 runs"),
        ({"game": "canfield", "cards": 0}, "1 to 52"),
        ({"game": "canfield", "tops": {"C": "5"}}, "Tops do not give"),
        ({"game": "pyramid", "cards": 0}, "won or lost"),
        ({"game": "golf", "cards": 3, "extra": 1}, "no second number"),
    ],
)
def test_a_count_that_the_game_cannot_have(api, entry, cause):
    assert cause in api.post("/deals", entry, 422)["message"]


def test_a_game_without_foundations_takes_no_stakes(api):
    assert (
        "not played for money"
        in api.post("/sessions", {"game": "golf", "buy_in_cents": 1}, 422)["message"]
    )


@pytest.mark.both_databases
def test_counts_of_different_games_are_never_averaged_together(api):
    api.log(10)
    api.log(104, game="forty-thieves")
    assert [
        api.get(f"/stats{query}")["average_cards"] for query in ("", "?game=forty-thieves")
    ] == [10, 104]
    assert api.player["totals"]["net_cents"] == api.get("/stats")["net_cents"] == -2_00


def test_ending_clock_plays_it_out(api):
    ended = Seat(api, game="clock").do("end")
    assert len(ended["piles"]["U13"]) == 4 or ended["status"] == "won"
    assert int(api.export()[0]["cards"]) == ended["cards"] >= 4
