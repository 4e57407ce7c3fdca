"""Yukon and Russian: any face-up card moves, with whatever lies on it."""

from dataclasses import replace

from solitaire.building import ALTERNATING, ANY_GROUP, IN_SUIT
from solitaire.columns import ColumnGame
from solitaire.game import Count, Game
from solitaire.laying import Place
from solitaire.layouts import column_layout, columns, foundations


class Yukon(ColumnGame):
    def places(self) -> list[Place]:
        piles = self.piles("column")
        face_down = [(pile, False) for row in range(1, 7) for pile in piles[row:]]
        return face_down + [(pile, True) for pile in piles[1:] * 4 + piles]


_RULES = Yukon(
    "Alternating colours",
    column_layout([], foundations(), columns(7, "K"), 20),
    ALTERNATING,
    ANY_GROUP,
    kings_fill_spaces=True,
)
YUKON = Game(
    key="yukon",
    name="Yukon",
    summary="Klondike with no stock, where a card moves with all that covers it.",
    minutes=10,
    skill=2,
    count=Count(0, 52, "cards"),
    rules={"standard": _RULES},
    takes_stakes=True,
)
RUSSIAN = replace(
    YUKON,
    key="russian",
    name="Russian",
    summary="Yukon built in suit, and much harder for it.",
    rules={"standard": replace(_RULES, name="In suit", build=IN_SUIT)},
)
