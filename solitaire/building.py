"""Small rules that games of columns are made from. Each carries its own words."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from solitaire.cards import KING, Card


class Build(NamedTuple):
    rule: str
    allows: Callable[[Card, Card], bool]  # this card, onto that one

    def is_run(self, cards: Sequence[Card]) -> bool:
        return all(self.allows(card, onto) for onto, card in pairwise(cards))


ALTERNATING = Build(
    "Columns build down in alternating colours.",
    lambda card, onto: card.rank == onto.rank - 1 and card.red != onto.red,
)
ALTERNATING_ROUND_THE_CORNER = Build(
    "Columns build down in alternating colours, and a King goes on an Ace.",
    lambda card, onto: card.rank % KING + 1 == onto.rank and card.red != onto.red,
)
IN_SUIT = Build(
    "A card goes only on the next higher card of its suit.",
    lambda card, onto: card.rank == onto.rank - 1 and card.suit == onto.suit,
)
ANY_SUIT = Build(
    "A card goes only on a card one rank higher.", lambda card, onto: card.rank == onto.rank - 1
)


class Lift(NamedTuple):
    rule: str
    allows: Callable[[Sequence[Card]], bool]  # several cards together, bottom first


ANY_GROUP = Lift("Any face-up card moves, with everything on it.", lambda _cards: True)
ALTERNATING_RUN = Lift("Only a run in alternating colours moves together.", ALTERNATING.is_run)
ONE_SUIT_RUN = Lift("Only a descending run of one suit moves together.", IN_SUIT.is_run)
