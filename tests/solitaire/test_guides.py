from types import SimpleNamespace

import pytest

from ledger.money import format_money
from ledger.stakes import VEGAS
from solitaire import dealing
from solitaire.catalogue import GAMES, KLONDIKE
from solitaire.decks import PACK, numbered_deck
from solitaire.guides import GUIDES
from solitaire.layout import Arrangement, Layout, Pile, Spot
from solitaire.position import Position

RULES = KLONDIKE.rules["draw3-pass3"]


@pytest.mark.parametrize("key", GAMES)
def test_the_referee_agrees_with_every_example(key):
    rules = GAMES[key].rules[GAMES[key].default_rules]
    for topic in GUIDES[key].topics:
        for example in topic.examples:
            assert (example.illustrate(rules).after is not None) == example.allowed, example.caption


@pytest.mark.parametrize("key", GAMES)
def test_the_stacking_order_is_the_whole_deck(key):
    for rules in GAMES[key].rules.values():
        deck = numbered_deck(617, rules.pack)
        handfuls = dealing.stacking(rules, deck)
        assert tuple(card for handful in handfuls for card in handful.cards) == deck
        assert all(deck[handful.first - 1] == handful.cards[0] for handful in handfuls)


def test_the_scoring_table_agrees_with_the_books():
    for cards, _, net in GUIDES["klondike"].topics[-1].table.rows:
        assert net == format_money(VEGAS.net_cents(int(cards)))


def test_klondike_is_seven_rows_and_a_stock_of_24():
    *rows, stock = dealing.steps(RULES, numbered_deck(1))
    new = [[card for card in row.picture.cards if card.marked] for row in rows]
    assert [len(cards) for cards in new] == [7, 6, 5, 4, 3, 2, 1]
    assert all(cards[0].face and not any(card.face for card in cards[1:]) for cards in new)
    assert rows[1].instruction == (
        "Deal one card face up on column 2, then one face down on each from column 3 to column 7."
    )
    assert stock.picture.description.startswith("Stock: 24 face down. Column 1: Jack of diamonds.")


def test_another_shape_of_game_needs_only_its_layout_and_start():
    spots = [Spot("P1", 2.5, 0), Spot("P2", 2, 0.5), Spot("P3", 3, 0.5), Spot("S", 0, 0)]
    piles = [Pile(f"P{number}", f"Place {number}", "column") for number in (1, 2, 3)]
    pyramid = SimpleNamespace(
        layout=Layout((*piles, Pile("S", "Stock", "stock")), (Arrangement(4, 2, spots),)),
        start=lambda: Position.dealt(
            {"P1": [0], "P2": [1], "P3": [2], "S": range(51, 2, -1)}, range(3)
        ),
    )
    steps = dealing.steps(pyramid, PACK)
    assert [step.title for step in steps] == ["Row 1", "Row 2", "The stock"]
    assert steps[1].instruction == "Deal one face up on place 2 and one on place 3."
