"""Boards as other programs print them."""

import json
from itertools import zip_longest
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solitaire import view
from solitaire.boards import is_board, read_board
from solitaire.cards import NotationError
from solitaire.catalogue import GAMES
from solitaire.decks import format_cards, numbered_deck

BOARDS = Path(__file__).parent.parent / "data" / "boards"
COLUMNS = (BOARDS / "freecell-columns.txt").read_text()
TALON = (BOARDS / "klondike-talon.txt").read_text()
ARROWS = (BOARDS / "talon-arrows.txt").read_text()
NESTED = (BOARDS / "json-foundation.json").read_text()
DECKS = json.loads((BOARDS / "decks.json").read_text())
USUAL = {key: game.rules[game.default_rules] for key, game in GAMES.items()}
FREECELL, KLONDIKE = USUAL["freecell"], USUAL["klondike"]
WITH_COLUMNS = [
    key for key, rules in USUAL.items() if "column" in {p.role for p in rules.layout.piles}
]


@pytest.mark.parametrize(
    "text",
    [
        COLUMNS,
        "\ufeff# From a friend: try it\r\n\r\n" + COLUMNS.lower().replace("\n", " \r\n"),
        "#617\n#---\n" + COLUMNS,
        COLUMNS.replace("\n", "  # first\n", 1),
        COLUMNS.replace("\n", "# first\n", 1),
        f"```text\n// From a chat\n{COLUMNS}\n```",
        COLUMNS.replace("T", "10").replace(" ", ", "),
        "Foundations: H-0 C-0 D-0 S-0\nFreecells:\n"
        + "".join(f": {x}\n" for x in COLUMNS.splitlines()),
    ],
)
def test_a_column_a_line(text):
    piles = view.piles(FREECELL.replay(read_board(text, FREECELL)))
    assert is_board(text, FREECELL)
    assert [" ".join(piles[f"T{n}"]) for n in range(1, 9)] == COLUMNS.splitlines()


def test_pysols_form_and_solvitaires_give_one_deck():
    deck = read_board(TALON, KLONDIKE)
    assert deck == read_board((BOARDS / "klondike-piles.json").read_text(), KLONDIKE)
    assert (format_cards(deck[:3]), format_cards(deck[28:30])) == ("QS AC 4S", "6C 4H")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        pytest.param("talon-arrows.txt", "", "", id="arrows around the stock"),
        pytest.param("talon-arrows.txt", " <==", "<=", id="a short arrow against a card"),
        pytest.param("talon-arrows.txt", "Foundations", "Foundation", id="either name"),
        pytest.param("json-foundation.json", "", "", id="a list for each foundation"),
        pytest.param("json-foundation.json", "foundation", "cells", id="a list for each cell"),
        pytest.param("json-foundation.json", "stock", "Stock", id="a name in capitals"),
    ],
)
def test_arrows_and_empty_piles_add_no_cards(name, old, new):
    text = (BOARDS / name).read_text().replace(old, new)
    assert format_cards(read_board(text, KLONDIKE)) == DECKS[name]


@settings(max_examples=60)
@given(st.sampled_from(WITH_COLUMNS), st.integers(1, 10**6))
def test_any_games_deal_comes_back_from_its_board(key, number):
    rules, piles = USUAL[key], {"tableau piles": []}
    deck, start = numbered_deck(number, rules.pack), rules.start()
    names = {"cell": "cells", "foundation": "foundations"}
    for pile in rules.layout.piles:
        cards = [str(deck[card]) for card in start.piles[pile.name]]
        if pile.role == "column":
            piles["tableau piles"].append(cards)
        elif cards:
            piles.setdefault(names.get(pile.role, pile.role), []).extend(cards)
    assert read_board(json.dumps(piles), rules) == deck


@pytest.mark.parametrize("lengths", [[52], [13] * 4, [8] * 6 + [4], [7] * 7 + [3], [1] * 52])
def test_a_wrapped_dealing_order_is_no_board(lengths):
    cards = iter(map(str, numbered_deck(1)))
    text = "\n".join(" ".join(next(cards) for _ in range(length)) for length in lengths)
    assert not is_board(text, FREECELL)


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        ("\n".join(reversed(COLUMNS.splitlines())), FREECELL, "this board has 6, 6, 6, 6, 7"),
        (COLUMNS.replace("8H", "8D"), FREECELL, "8D appears 2 times"),
        ("Café " + COLUMNS, FREECELL, "'Café' is not a card"),
        ("Freecells: 8H\n" + COLUMNS, FREECELL, "0 cards in the cells"),
        (TALON.replace("<AC> KD", "KD <AC>"), KLONDIKE, "from its covered card"),
        (TALON.partition("\n")[2] + TALON[6:].partition("\n")[0], KLONDIKE, "Begin the stock"),
        (TALON.replace("Talon", "Heap"), KLONDIKE, "is no pile"),
        ('{"tableau piles": [[1]]}', KLONDIKE, "list of cards"),
        (ARROWS.replace("H-0", "H-A"), KLONDIKE, "empty foundations"),
        (ARROWS.replace("==> JH", "JH ==>"), KLONDIKE, "'==' is not a card"),
        (NESTED.replace('["2D"]', "[]").replace("[]]", '["2D"]]'), KLONDIKE, "empty foundations"),
        (NESTED.replace('"Qc", "4C"', '"4C", "Qc"'), KLONDIKE, "from its covered card"),
        (NESTED.replace("}", ', "foundations": []}'), KLONDIKE, "given twice"),
        ('{"tableau', KLONDIKE, "not whole"),
        (TALON, USUAL["pyramid"], "no columns"),
    ],
)
def test_what_could_be_misread_names_its_cause(text, rules, cause):
    with pytest.raises(NotationError, match=cause):
        read_board(text, rules)


# Canfield's columns make one row, and text of under four lines is a dealing order.
@pytest.mark.parametrize("key", sorted(set(WITH_COLUMNS) - {"canfield"}))
def test_a_row_a_line_is_that_deal_or_a_message(key):
    rules = USUAL[key]
    deck, piles = numbered_deck(1, rules.pack), rules.start().piles
    columns = [piles[pile.name] for pile in rules.layout.piles if pile.role == "column"]
    rows = [[card for card in row if card is not None] for row in zip_longest(*columns)]
    rows.append(sorted(set(range(len(deck))).difference(*rows)))
    text = "\n".join(" ".join(str(deck[card]) for card in row) for row in rows)
    if is_board(text, rules):
        with pytest.raises(NotationError, match="all on one line"):
            read_board(text, rules)
    else:
        assert text.split() == format_cards(deck).split()


@given(st.text('AKQ27TCDHS<>:{}[]",# \n', max_size=80))
def test_any_text_is_a_board_or_a_message(text):
    with pytest.raises(NotationError):
        read_board(text, KLONDIKE)
