"""How to play FreeCell and Eight Off."""

from solitaire.guides import common
from solitaire.guides.common import no, topic
from solitaire.guides.parts import Example, Guide, Term

_COLUMNS = Term("Columns", "Eight piles, with every card face up. There is no stock.")
_PARKING = topic(
    "Park a card in a cell",
    "A cell holds any one card. Later it can leave for a column or a foundation, where it fits.",
    Example("The 9 waits in a cell, and the Ace is free.", {"T1": "AH 9C", "C1": ""}, "T1-C1"),
    no("This cell is full.", {"T1": "AH 9C", "C1": "4D"}, "T1-C1"),
)
_SHORTCUT = (
    "Cards really move one at a time. As a shortcut, cards already in order may move together: "
    "one card, plus one more for each empty cell."
)


def _moving(run: str, onto: str) -> tuple[Example, Example]:
    piles = {"T1": run, "T2": onto}
    return (
        Example(
            "One empty cell lets two cards move.", {**piles, "C1": ""}, "T1-T2:2", crowded=True
        ),
        Example(
            "With no room anywhere, only one card moves.",
            {**piles, "C1": "4D"},
            "T1-T2:2",
            allowed=False,
            crowded=True,
        ),
    )


FREECELL = Guide(
    aim=common.ALL_HOME,
    places=(_COLUMNS, Term("Cells", "Four parking places, empty at first."), common.FOUNDATIONS),
    topics=(
        common.ALTERNATING,
        _PARKING,
        common.ANY_CARD,
        topic(
            "Move several cards",
            _SHORTCUT,
            "Each empty column doubles that number, unless it is the one you are moving to.",
            *_moving("KD 8S 7H", "9D"),
        ),
        common.going_home(),
        common.counting_home(),
    ),
    odds=(
        common.solvable(
            "99.9989% of deals can be won. Deal numbers here are Microsoft's, and number 11982 "
            "is one that cannot."
        ),
    ),
    sources=(common.BLAKE_AND_GENT,),
)
EIGHT_OFF = Guide(
    aim=common.ALL_HOME,
    places=(_COLUMNS, Term("Cells", "Eight parking places. Four start full."), common.FOUNDATIONS),
    topics=(
        common.IN_SUIT,
        _PARKING,
        common.KINGS_ONLY,
        topic("Move several cards", _SHORTCUT, *_moving("KD 8S 7S", "9S")),
        common.going_home(),
        common.counting_home(),
    ),
    odds=(common.solvable("99.88% of deals can be won."),),
    sources=(common.BLAKE_AND_GENT,),
)
