"""A stacked deck and a winning line for each game but Klondike, whose lines come from the
solver.
"""

from itertools import count, pairwise

from solitaire.cards import ACE, KING, SUITS, Card
from solitaire.catalogue import GAMES
from solitaire.decks import PACK, numbered_deck
from solitaire.moves import DEAL_A_ROW, DRAW, Move

OTHER_RULES = [
    (key, rules) for key, game in GAMES.items() if key != "klondike" for rules in game.rules
]


def stacked(places, cards):
    """The deck with each card at its place."""
    deck = dict(zip(places, cards, strict=True))
    return tuple(deck[place] for place in range(len(deck)))


def played(rules, deck, choose):
    position, line = rules.replay(deck), []
    while not rules.is_won(position) and (move := choose(position)):
        line.append(move)
        position = rules.reveal(rules.play(position, move), deck)
    return deck, line


def straight_up(rules):
    """Every card is uncovered just when its foundation wants it."""
    piles = rules.start().piles
    laid = {
        role: [card for pile in rules.piles(role) for card in piles[pile]]
        for role in ("foundation", "cell", "column", "reserve", "stock")
    }
    stock = laid["stock"][::-1]
    packets = [
        card
        for at in range(0, len(stock), rules.draw)
        for card in stock[at : at + rules.draw][::-1]
    ]
    order = (
        laid["foundation"]
        + laid["cell"]
        + sorted(laid["column"])[::-1]
        + laid["reserve"][::-1]
        + packets
    )
    deck = stacked(order, sorted(rules.pack))
    return played(rules, deck, lambda position: (rules.sweep(position) or [DRAW])[0])


def gathering(rules, deck, order, deals):
    """Deal the stock, then carry each card onto the next higher one."""

    def pile_of(position, card):
        return next(pile for pile, ids in position.piles.items() if card in ids)

    steps = iter([(card, onto) for card, onto in pairwise(order) if deck[card].rank != KING])
    stock = iter([DEAL_A_ROW] * deals)

    def choose(position):
        if move := next(stock, None):
            return move
        for card, onto in steps:
            if pile_of(position, card) != pile_of(position, onto):
                return Move(pile_of(position, card), pile_of(position, onto), deck[card].rank)
        return None

    return played(rules, deck, choose)


def spider(rules):
    suits = [card.suit for card in rules.pack if card.rank == ACE]
    order = list(reversed(range(104)))
    return gathering(
        rules,
        stacked(order, [Card(rank, suit) for suit in suits for rank in range(ACE, KING + 1)]),
        order,
        5,
    )


def scorpion(rules):
    piles = {
        name[1:]: list(ids) for name, ids in rules.apply(rules.start(), DEAL_A_ROW).piles.items()
    }
    # The column that gives each card of each suit, from Ace to King.
    order = [
        piles[column].pop() for column in "6565656565655747474747474612123232323371213121312341"
    ]
    return gathering(
        rules,
        stacked(order, [Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1)]),
        order,
        1,
    )


def zigzag(rules):
    laid = len(rules.places())
    ranks = [*range(1, 14), *range(12, 0, -1), *range(2, 13)][: laid + 1]
    run = [Card(rank, SUITS[ranks[:at].count(rank)]) for at, rank in enumerate(ranks)]
    deck = (*run[:0:-1], run[0], *(card for card in PACK if card not in run))
    tops = iter(reversed(rules.places()))
    return played(rules, deck, lambda _position: Move(next(tops)[0], "W"))


def pyramid(rules):
    pairs = [
        Card(rank, suit) for suit in SUITS for low in range(1, 7) for rank in (low, KING - low)
    ]
    deck = (*(Card(KING, suit) for suit in SUITS), *pairs)
    clearing = [Move(f"P{place}", f"P{place - 1}") for place in range(28, 4, -2)]
    kings = [Move(f"P{place}", "X") for place in (4, 3, 2, 1)]
    line = iter(clearing + kings + [DRAW, DRAW, Move("D", "W")] * 12)
    return played(rules, deck, lambda _position: next(line))


def accordion(rules):
    deck = tuple(
        Card(rank, suit)
        for at, suit in enumerate(SUITS)
        for rank in range(ACE, KING + 1)[:: (-1) ** at]
    )
    return played(rules, deck, lambda _position: Move("T2", "T1"))


def clock(rules):
    tries = (
        played(
            rules, numbered_deck(number), lambda position: next(iter(rules.moves(position)), None)
        )
        for number in count(1)
    )
    return next((deck, line) for deck, line in tries if len(line) == 51)


def winning_deal(game, rules):
    special = {
        "spider": spider,
        "scorpion": scorpion,
        "golf": zigzag,
        "tripeaks": zigzag,
        "pyramid": pyramid,
        "accordion": accordion,
        "clock": clock,
    }
    return special.get(game, straight_up)(GAMES[game].rules[rules])
