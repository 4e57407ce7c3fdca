"""How to play Canfield."""

from solitaire.games.canfield import FIRST_FOUNDATION_CARD
from solitaire.guides import common
from solitaire.guides.common import topic
from solitaire.guides.parts import Example, Guide, Source, Table, Term, Topic

_QUEEN_FIRST = {"QH": FIRST_FOUNDATION_CARD}

GUIDE = Guide(
    aim="Move all 52 cards to the four foundations, starting from whichever rank is dealt there.",
    places=(
        Term("Reserve", "A pile of 13. Its top card is face up, and can be played."),
        Term("Columns", "Four piles, of one card each at first."),
        Term("Foundations", "Four piles, one for each suit. One card is dealt there."),
        Term("Stock", "The other 34 cards, face down."),
        common.WASTE,
    ),
    topics=(
        topic(
            "Send cards to the foundations",
            "The card dealt to a foundation sets the starting rank for all four. Each counts up "
            "in its suit, with the Ace after the King, until it holds 13 cards. They stay there.",
            Example(
                "A Queen was dealt, so every foundation starts with a Queen.",
                {"T1": "KD QS", "FH": "QH", "FS": ""},
                "T1-FS",
                dealt_at=_QUEEN_FIRST,
            ),
            Example(
                "So an Ace cannot start one.",
                {"T1": "2D AS", "FH": "QH", "FS": ""},
                "T1-FS",
                allowed=False,
                dealt_at=_QUEEN_FIRST,
            ),
            Example(
                "The Ace follows the King.",
                {"T1": "2S AH", "FH": "QH KH"},
                "T1-FH",
                dealt_at=_QUEEN_FIRST,
            ),
        ),
        topic(
            "Build down the columns",
            "Put a card on one that is one higher and the other colour. A King goes on an Ace. "
            "Cards in order like this may move together: all of them, or just the lower ones.",
            Example("A black King goes on a red Ace.", {"R": "?? ?5D KS", "T1": "2C AH"}, "R-T1"),
            Example("Two cards move together.", {"T1": "9C 8D 7S", "T2": "9S"}, "T1-T2:2"),
            common.no("A red 7 cannot go on a red 8.", {"T1": "7H", "T2": "8D"}, "T1-T2"),
        ),
        topic(
            "The reserve fills gaps",
            "An empty column takes the reserve's top card at once. When the reserve is used up, "
            "any card or run that can move may fill a gap.",
            Example(
                "The 7 leaves, and the Jack takes its place.",
                {"R": "?? ?3C JD", "T1": "7H", "T2": "8S"},
                "T1-T2",
            ),
        ),
        topic(
            "Draw three",
            "Whenever you like, turn three cards together from the stock onto the waste, or "
            "fewer if that is all there is. Only the top one can be played.",
            Example("Only the 9 can be played.", {"S": "?? ?? ?9D ?KC ?4H", "W": ""}, "S-W"),
        ),
        common.ENDLESS_PASSES,
        Topic(
            "What to count",
            (
                "When no move helps, count the cards on the foundations, with the one dealt there.",
                (
                    "By tradition a deal costs a pretend $50. Each foundation card pays $5, and "
                    "all 52 pay $500. At casino stakes a deal costs $52, with no prize for a win."
                ),
            ),
            table=Table(
                ("Cards", "Net at $50", "Net at $52"),
                (
                    ("1", "\N{MINUS SIGN}$45", "\N{MINUS SIGN}$47"),
                    ("10", "$0", "\N{MINUS SIGN}$2"),
                    ("11", "+$5", "+$3"),
                    ("52", "+$450", "+$208"),
                ),
            ),
        ),
    ),
    odds=(common.solvable("71.2% of deals can be won, or 67.6% if only whole columns may move."),),
    sources=(
        common.BLAKE_AND_GENT,
        Source("Wikipedia, Canfield (solitaire), for the traditional stakes"),
        Source("PySolFC's Casino Canfield, for the $52 stakes; it turns one card, for one pass"),
    ),
)
