"""How to play Forty Thieves and Double Solitaire."""

from solitaire.guides import common, klondike
from solitaire.guides.common import no, topic
from solitaire.guides.parts import Example, Guide, Term

_AIM = "Move all 104 cards of two decks to the eight foundations, by suit from Ace to King."
_FOUNDATIONS = Term("Foundations", "The eight Ace piles, two for each suit.")

FORTY_THIEVES = Guide(
    aim=_AIM,
    places=(
        Term("Columns", "Ten piles of four face-up cards: the forty thieves."),
        _FOUNDATIONS,
        Term("Stock", "The other 64 cards, face down."),
        common.WASTE,
    ),
    topics=(
        common.IN_SUIT,
        topic(
            "One card at a time",
            "Only the last card of a column, or the top card of the waste, can move. As a "
            "shortcut, a run of one suit moves at once if empty columns would let it go a card at "
            "a time: each one doubles how many.",
            Example(
                "With no empty column, even cards in order cannot move together.",
                {"T1": "8S 7S", "T2": "9S"},
                "T1-T2:2",
                allowed=False,
                crowded=True,
            ),
        ),
        common.ANY_CARD,
        topic(
            "One trip through the stock",
            "Whenever you like, turn one card from the stock onto the waste.",
            Example("The 9 turns over.", {"S": "?? ?? ?9D", "W": "4C"}, "S-W"),
            no("The waste is never turned over.", {"W": "4C 9D", "S": ""}, "W-S"),
        ),
        common.going_home("FS1"),
        common.counting_home(104),
    ),
    odds=(
        common.in_play(
            "The chance is often quoted as near 1 in 10. One site's players win about 5% of deals."
        ),
    ),
    sources=(common.ARTICLE,),
)
DOUBLE_KLONDIKE = Guide(
    aim=_AIM,
    places=(
        Term("Columns", "Nine piles, of one to nine cards."),
        _FOUNDATIONS,
        Term("Stock", "The other 59 cards, face down."),
        common.WASTE,
    ),
    topics=(
        topic(
            klondike.BUILDING.title, *klondike.BUILDING.paragraphs, *klondike.BUILDING.examples[:3]
        ),
        klondike.SPACES,
        klondike.DRAWING,
        common.ENDLESS_PASSES,
        common.going_home("FS1", takes_back=True),
        common.counting_home(104),
    ),
    odds=(common.in_play("No published odds are known."),),
)
