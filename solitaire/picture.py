"""Where to draw each card of a position, for any game. A card is 100 by 140, as in the sprite."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.layout import Layout, Pile, Spot
from solitaire.position import Position

CARD_WIDTH, CARD_HEIGHT = 100, 140
_ACROSS, _DOWN = 112, 152  # a layout's units: a card and its gap
_FACE_UP_STEP, _FACE_DOWN_STEP = 40, 22
_CLOSE_UP_PITCH = 1.15


class Place(NamedTuple):
    pile: Pile
    x: int
    y: int
    size: int  # the cards in it
    is_squared: bool  # so that they cannot be counted by eye


class DrawnCard(NamedTuple):
    face: Card | None
    x: int
    y: int
    marked: bool


class Picture(NamedTuple):
    width: int
    height: int
    places: list[Place]
    cards: list[DrawnCard]  # lowest first
    description: str


def draw(
    layout: Layout,
    position: Position,
    marked: Collection[int] = (),
    only: Sequence[str] | None = None,
    overlapping: bool = False,
) -> Picture:
    """The whole table, or a close-up of `only` these piles side by side.

    With `overlapping`, a close-up's places lie on each other as they do on the table.
    """
    piles = {pile.name: pile for pile in layout.piles}
    spots = layout.arrangements[0].spots
    if only is not None:
        kept = [name for name in only if overlapping and piles[name].role == "place"]
        spots = _close_up(spots, only, kept)
    places, cards = [], []
    for spot in spots:
        ids = position.piles[spot.pile]
        x, y = round(spot.x * _ACROSS), round(spot.y * _DOWN)
        places.append(Place(piles[spot.pile], x, y, len(ids), spot.fan == "none"))
        for card in ids[-1:] if spot.fan == "none" else ids[-(spot.shown or len(ids)) :]:
            face = position.shown(card)
            cards.append(DrawnCard(face, x, y, card in marked))
            step = _FACE_UP_STEP if face else _FACE_DOWN_STEP
            x, y = (x + step, y) if spot.fan == "right" else (x, y + step)
    everything: list[Place | DrawnCard] = [*places, *cards]
    return Picture(
        max(each.x for each in everything) + CARD_WIDTH,
        max(each.y for each in everything) + CARD_HEIGHT,
        places,
        sorted(cards, key=lambda card: card.y),
        " ".join(
            _describe(position, place.pile) for place in places if place.size or only is not None
        ),
    )


def _close_up(spots: Sequence[Spot], names: Sequence[str], kept: Sequence[str]) -> tuple[Spot, ...]:
    by_name = {spot.pile: spot for spot in spots}
    group = [by_name[name] for name in kept]
    left, top = min((s.x for s in group), default=0), min((s.y for s in group), default=0)
    row = [replace(spot, x=spot.x - left, y=spot.y - top) for spot in group]
    x = max((spot.x + _CLOSE_UP_PITCH for spot in row), default=0.0)
    for spot in (by_name[name] for name in names if name not in kept):
        row.append(replace(spot, x=x, y=0))
        x += _CLOSE_UP_PITCH * ((spot.room or 2) if spot.fan == "right" else 1)
    return tuple(row)


def _describe(position: Position, pile: Pile) -> str:
    showing = [card.name for card in position.showing(pile.name)]
    hidden = len(position.piles[pile.name]) - len(showing)
    parts = [f"{hidden} face down", *showing] if hidden else showing
    return f"{pile.label}: {', '.join(parts) or 'empty'}."
