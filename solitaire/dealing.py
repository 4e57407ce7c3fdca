"""How to deal any game by hand, worked out from its starting position."""

from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from solitaire.cards import SUIT_NAMES, Card
from solitaire.decks import PACK, Deck
from solitaire.layout import Layout, Pile, Spot
from solitaire.picture import Picture, draw
from solitaire.position import Position
from solitaire.rules import Rules

_HANDFUL = 8  # as many cards as can be read at a glance on a phone


class Step(NamedTuple):
    title: str
    instruction: str
    picture: Picture  # the table after it, with its cards marked


class Handful(NamedTuple):
    first: int  # its first card's place in the deck, from 1
    cards: tuple[Card, ...]


class _Dealt(NamedTuple):
    card: int
    pile: Pile
    spot: Spot


def cards_needed(rules: Rules) -> str:
    """The pack, as someone would take it from their boxes."""
    copies = max(Counter(rules.pack).values())
    if set(rules.pack) == set(PACK):
        return "one deck" if copies == 1 else f"{copies} decks together"
    suits = sorted({SUIT_NAMES[card.suit] for card in rules.pack})
    return f"the {' and '.join(suits)} from {copies} decks"


def steps(rules: Rules, deck: Deck) -> list[Step]:
    position = rules.replay(deck)
    made, rows = [], 0
    above: Spot | None = None
    for row in _rows(rules.layout, position):
        pile = row[0].pile
        if pile.role in ("column", "place"):
            rows += 1
            title = f"{'Row' if _is_level(row) else 'Round'} {rows}"
        elif pile.role in ("cell", "foundation"):
            title = f"The {pile.role}{'s' * (len(row) > 1)}"
        else:
            title = f"The {pile.label.lower()}"
        so_far = {
            name: tuple(card for card in ids if card <= row[-1].card)
            for name, ids in position.piles.items()
        }
        picture = draw(rules.layout, position._replace(piles=so_far), {each.card for each in row})
        made.append(Step(title, _instruction(position, row, above), picture))
        above = row[0].spot
    return made


def stacking(rules: Rules, deck: Deck) -> list[Handful]:
    """The deck from its top card down, a row of the deal at a time."""
    return [
        Handful(row[at].card + 1, tuple(deck[each.card] for each in row[at : at + _HANDFUL]))
        for row in _rows(rules.layout, rules.start())
        for at in range(0, len(row), _HANDFUL)
    ]


def _rows(layout: Layout, position: Position) -> list[list[_Dealt]]:
    """The cards in dealing order, split wherever the dealer's hand goes back."""
    spots = {spot.pile: spot for spot in layout.arrangements[0].spots}
    dealt = [
        _Dealt(card, pile, spots[pile.name])
        for pile in layout.piles
        for card in position.piles[pile.name]
    ]
    rows: list[list[_Dealt]] = []

    def continues(row: list[_Dealt], pile: Pile) -> bool:
        if any(pile == each.pile for each in row):
            return _is_one_pile(row)
        goes_back = _is_level(row) and spots[pile.name].x < row[-1].spot.x
        is_packet = len(row) > 1 and _is_one_pile(row)
        return pile.role == row[0].pile.role and not goes_back and not is_packet

    for each in sorted(dealt, key=lambda each: each.card):
        if rows and continues(rows[-1], each.pile):
            rows[-1].append(each)
        else:
            rows.append([each])
    return rows


def _is_one_pile(row: list[_Dealt]) -> bool:
    return all(each.pile == row[0].pile for each in row)


def _is_level(row: list[_Dealt]) -> bool:
    return all(each.spot.y == row[0].spot.y for each in row)


def _side(position: Position, dealt: _Dealt) -> str:
    return "face up" if dealt.card in position.face_up else "face down"


def _instruction(position: Position, row: list[_Dealt], above: Spot | None) -> str:
    pile = row[0].pile
    if pile.role == "stock":
        return (
            f"Put the {len(row)} cards left in your hand face down in one pile, "
            "without changing their order. This is the stock."
        )
    if pile.role == "waste":
        return f"Turn the next card face up. This is the {pile.label.lower()}."
    if pile.role == "foundation" and len(row) == 1:
        return "Deal one card face up. It starts the foundation of its suit."
    if pile.role == "place" and _is_level(row):
        return _line_of_places(position, row, above)
    parts = []
    for side, alike in groupby(row, lambda each: _side(position, each)):
        labels = [_called(each.pile) for each in alike]
        if len(set(labels)) == 1:
            cards = "one card" if len(labels) == 1 else f"{len(labels)} cards"
            parts.append(f"{cards} {side} on {labels[0]}")
        elif len(labels) == 2:
            parts.append(f"one {side} on {labels[0]} and one on {labels[1]}")
        else:
            parts.append(f"one {side} on each from {labels[0]} to {labels[-1]}")
    return f"Deal {', then '.join(parts)}."


def _called(pile: Pile) -> str:
    """A label's part after a comma is for screen readers."""
    name = pile.label.lower().partition(",")[0]
    return f"the {name}" if pile.role == "reserve" else name


def _line_of_places(position: Position, row: list[_Dealt], above: Spot | None) -> str:
    side = _side(position, row[0])
    words = [f"Deal {len(row)} cards {side} in a row" if row[1:] else f"Deal one card {side}"]
    if above and row[0].spot.y - above.y < 1:
        words.append("half covering the row above")
    if any(right.spot.x - left.spot.x > 1.5 for left, right in pairwise(row)):
        words.append("with gaps as in the picture")
    return f"{', '.join(words)}."
