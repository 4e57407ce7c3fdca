"""How to deal any game by hand, worked out from its starting position."""

from itertools import groupby
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.decks import Deck
from solitaire.layout import Layout, Pile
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


def steps(rules: Rules, deck: Deck) -> list[Step]:
    position = rules.start().reveal(deck)
    made, rows = [], 0
    for row in _rows(rules.layout, position):
        if (len(row) > 1 and _is_one_pile(row)) or row[0].pile.role in ("stock", "waste"):
            title = f"The {row[0].pile.label.lower()}"
        else:
            rows += 1
            title = f"Row {rows}"
        so_far = {
            name: tuple(card for card in ids if card <= row[-1].card)
            for name, ids in position.piles.items()
        }
        picture = draw(rules.layout, position._replace(piles=so_far), {card for card, _ in row})
        made.append(Step(title, _instruction(position, row), picture))
    return made


def stacking(rules: Rules, deck: Deck) -> list[Handful]:
    """The deck from its top card down, a row of the deal at a time."""
    return [
        Handful(row[at].card + 1, tuple(deck[card] for card, _ in row[at : at + _HANDFUL]))
        for row in _rows(rules.layout, rules.start())
        for at in range(0, len(row), _HANDFUL)
    ]


def _rows(layout: Layout, position: Position) -> list[list[_Dealt]]:
    """The cards in dealing order, split wherever the dealer's hand goes back."""
    spots = {spot.pile: spot for spot in layout.arrangements[0].spots}
    dealt = [_Dealt(card, pile) for pile in layout.piles for card in position.piles[pile.name]]
    rows: list[list[_Dealt]] = []

    def continues(row: list[_Dealt], pile: Pile) -> bool:
        if any(pile == other for _, other in row):
            return _is_one_pile(row)
        first, last, spot = spots[row[0].pile.name], spots[row[-1].pile.name], spots[pile.name]
        starts_lower_line = spot.y > last.y and spot.x <= first.x
        is_packet = len(row) > 1 and _is_one_pile(row)
        return pile.role == row[0].pile.role and not starts_lower_line and not is_packet

    for each in sorted(dealt, key=lambda each: each.card):
        if rows and continues(rows[-1], each.pile):
            rows[-1].append(each)
        else:
            rows.append([each])
    return rows


def _is_one_pile(row: list[_Dealt]) -> bool:
    return all(pile == row[0].pile for _, pile in row)


def _instruction(position: Position, row: list[_Dealt]) -> str:
    if row[0].pile.role == "stock":
        return (
            f"Put the {len(row)} cards left in your hand face down in one pile, "
            "without changing their order. This is the stock."
        )
    parts = []
    for is_up, alike in groupby(row, lambda each: each.card in position.face_up):
        labels = [pile.label.lower() for _, pile in alike]
        side = "face up" if is_up else "face down"
        if len(set(labels)) == 1:
            cards = "one card" if len(labels) == 1 else f"{len(labels)} cards"
            parts.append(f"{cards} {side} on {labels[0]}")
        elif len(labels) == 2:
            parts.append(f"one {side} on {labels[0]} and one on {labels[1]}")
        else:
            parts.append(f"one {side} on each from {labels[0]} to {labels[-1]}")
    return f"Deal {', then '.join(parts)}."
