"""The chooser, and the rules and dealing pages of every game."""

import re
from pathlib import Path

import pytest

from solitaire.catalogue import GAMES
from solitaire.decks import format_cards, numbered_deck
from solitaire.guides import GUIDES

MANUAL = (Path(__file__).parents[2] / "docs/games.md").read_text(encoding="utf-8")
RULE_SETS = [(game.key, rules) for game in GAMES.values() for rules in game.rules]


def test_the_chooser_shows_every_game_with_klondike_first(visitor):
    tiles = visitor.open("/games").page.select(".games > li")
    assert [tile["id"] for tile in tiles] == list(GAMES)
    assert tiles[0].h2.text == "Klondike"
    for tile, key in zip(tiles, GAMES, strict=True):
        assert len(tile.select("svg use")) >= 7
        assert [link["href"] for link in tile.select("a")] == [f"/games/{key}"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_page_leads_to_both_ways_of_playing_and_its_guides(visitor, game):
    visitor.open(f"/games/{game.key}")
    assert game.summary in visitor.text("main")
    assert f"About {game.minutes} minutes" in visitor.text("main")
    assert [link["href"] for link in visitor.page.select(".game-page a")] == [
        f"{path}?game={game.key}" for path in ("/play", "/", "/rules", "/dealing")
    ]


def test_an_unknown_game_has_no_page(visitor):
    assert visitor.open("/games/snap").status == 404


def test_the_chooser_is_two_taps_from_any_page(visitor):
    more = visitor.open("/rules").follow(".nav li:last-child a")
    assert more.follow(".menu a[href='/games']").text("h1") == "Choose a game"


@pytest.mark.parametrize(("key", "rules"), RULE_SETS)
def test_every_rule_set_has_its_pages(visitor, key, rules):
    game, query = GAMES[key], f"game={key}&rules={rules}"
    assert visitor.open(f"/rules?{query}").text("h1") == f"How to play {game.name}"
    assert [verdict.text for verdict in visitor.page.select("figcaption strong")] == [
        "Yes." if example.allowed else "No."
        for topic in GUIDES[key].topics
        for example in topic.examples
    ]
    assert visitor.page.select("#odds p")

    deck = numbered_deck(617, game.rules[rules].pack)
    assert f"all {len(deck)} cards" in visitor.open(f"/dealing?{query}").text("main")
    for given in ("number=617", f"deck={format_cards(deck)}"):
        stack = visitor.open(f"/dealing?{query}&{given}").page.select("#stacking use")
        assert [card["href"][-2:] for card in stack] == [str(card) for card in deck]


def test_one_deck_is_refused_for_a_game_of_two(visitor):
    visitor.open(f"/dealing?game=forty-thieves&deck={format_cards(numbered_deck(1))}")
    assert visitor.status == 422
    assert "not a whole deck" in visitor.text(".field-error")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_manual_lists_each_game_as_it_is(game):
    rule_sets = ", ".join(f"`{key}`" for key in game.rules)
    row = re.search(rf"\| {game.name} \| `{game.key}` \| {rule_sets} \|(.*)", MANUAL)
    assert f"{game.count.low} to {game.count.high}" in row[1]


def test_the_manuals_new_game_needs_only_its_definition(monkeypatch, api, visitor):
    module = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], module)
    monkeypatch.setitem(GAMES, "bakers", module["BAKERS"])

    assert visitor.open("/games").text("#bakers h2") == "Baker's Game"
    assert len(visitor.open("/dealing?game=bakers").page.select("#steps > li")) == 7
    assert visitor.open("/play?game=bakers").status == 200

    tables = [
        api.post("/playthroughs", {"game": key, "number": 617}, 201)
        for key in ("bakers", "freecell")
    ]
    assert tables[0]["piles"] == tables[1]["piles"]
    assert tables[0]["moves"] != tables[1]["moves"]
    moved = api.post(f"/playthroughs/{tables[0]['id']}/moves", {"move": "T1-C1", "revision": 0})
    assert moved["piles"]["C1"] == tables[0]["piles"]["T1"][-1:]

    session = api.post("/sessions", {"game": "bakers"}, 201)
    api.post(f"/sessions/{session['id']}/deals", {"cards": 52}, 201)
    assert [(row["game"], row["won"]) for row in api.export()] == [("bakers", "1")]
