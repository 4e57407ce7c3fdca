import pytest

from ledger.money import format_money
from ledger.stakes import VEGAS, Stakes
from solitaire import dealing
from solitaire.catalogue import GAMES, KLONDIKE
from solitaire.decks import PACK, numbered_deck
from solitaire.guides import GUIDES

RULES = KLONDIKE.rules["draw3-pass3"]


@pytest.mark.parametrize("key", GAMES)
def test_the_referee_agrees_with_every_example(key):
    for topic in GUIDES[key].topics:
        for example in topic.examples:
            assert (example.illustrate(GAMES[key]).after is not None) == example.allowed, (
                example.caption
            )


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


def test_canfields_table_agrees_with_the_books():
    wagers = [Stakes(*wager[1:]) for wager in GAMES["canfield"].wagers]
    for cards, *nets in GUIDES["canfield"].topics[-1].table.rows:
        assert nets == [
            format_money(stakes.net_cents(int(cards), won=cards == "52")) for stakes in wagers
        ]


def steps_of(key):
    rules = GAMES[key].rules[GAMES[key].default_rules]
    return dealing.steps(rules, numbered_deck(1, rules.pack))


@pytest.mark.parametrize(
    ("key", "piles_dealt_to"),
    [
        ("spider", [10, 10, 10, 10, 10, 4, 1]),
        ("eight-off", [8, 8, 8, 8, 8, 8, 4]),
        ("golf", [7, 7, 7, 7, 7, 1, 1]),
        ("yukon", [6, 5, 4, 3, 2, 1, 6, 6, 6, 6, 7]),
        ("forty-thieves", [10, 10, 10, 10, 1]),
        ("canfield", [1, 1, 4, 1]),
        ("pyramid", [1, 2, 3, 4, 5, 6, 7, 1]),
        ("tripeaks", [3, 6, 9, 10, 1, 1]),
        ("clock", [13, 13, 13, 12, 1]),
        ("double-klondike", [9, 8, 7, 6, 5, 4, 3, 2, 1, 1]),
    ],
)
def test_the_steps_follow_the_dealers_hand(key, piles_dealt_to):
    marked = [sum(card.marked for card in step.picture.cards) for step in steps_of(key)]
    assert marked == piles_dealt_to


@pytest.mark.parametrize(
    ("key", "step", "title", "words"),
    [
        ("canfield", 0, "The reserve", "12 cards face down on the reserve, then one card face up"),
        ("canfield", 1, "The foundation", "the foundation of its suit"),
        ("eight-off", -1, "The cells", "from cell 1 to cell 4"),
        ("golf", -2, "The waste", "Turn the next card face up"),
        ("pyramid", 2, "Row 3", "3 cards face up in a row, half covering the row above."),
        ("tripeaks", 0, "Row 1", "3 cards face down in a row, with gaps"),
        ("clock", 0, "Round 1", "from 1 o'clock to the centre"),
        ("double-klondike", -1, "The stock", "the 59 cards"),
    ],
)
def test_each_kind_of_pile_has_its_words(key, step, title, words):
    chosen = steps_of(key)[step]
    assert chosen.title == title
    assert words in chosen.instruction


def test_canfields_first_card_is_drawn_on_the_foundation_of_its_suit():
    deck = (*PACK[1:], PACK[0])
    places = dealing.steps(GAMES["canfield"].rules["standard"], deck)[1].picture.places
    assert deck[13].suit == "H"
    assert [place.pile.name for place in places if place.size] == ["R", "FH"]


def test_spider_says_which_cards_to_take():
    assert [dealing.cards_needed(rules) for rules in GAMES["spider"].rules.values()] == [
        "the spades from 8 decks",
        "the hearts and spades from 4 decks",
        "2 decks together",
    ]
