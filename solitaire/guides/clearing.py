"""How to play Golf, TriPeaks and Pyramid, where the cards are cleared away."""

from solitaire.guides import common
from solitaire.guides.common import no, topic
from solitaire.guides.parts import Example, Guide, Source, Term

_WASTE = Term("Waste", "The face-up pile that you play onto. It starts with one card.")
_UP_OR_DOWN = (
    "Move an uncovered card to the waste if it is one higher or one lower than the card on top. "
    "Suits do not matter. Keep going for as long as you can: 5, 6, 7, 6."
)
_TURNING = topic(
    "Turn a new card",
    "Whenever you like, turn one card from the stock onto the waste. You go through the stock "
    "only once.",
    Example("The Jack is the new card to play on.", {"S": "?? ?? ?JD", "W": "4C"}, "S-W"),
)

GOLF = Guide(
    aim="Clear all seven columns onto the waste. As in real golf, a low score is good.",
    places=(
        Term("Columns", "Seven piles of five. Cards only leave them, and gaps stay empty."),
        Term("Stock", "The other 16 cards, face down."),
        _WASTE,
    ),
    topics=(
        topic(
            "One up or one down",
            _UP_OR_DOWN,
            Example("A 6 goes on a 5.", {"T1": "9C 6H", "W": "5S"}, "T1-W"),
            Example("A Queen goes on a King.", {"T1": "9C QD", "W": "KS"}, "T1-W"),
            no("Ace and King never join.", {"T1": "9C AH", "W": "KS"}, "T1-W"),
        ),
        _TURNING,
        topic(
            "What to count",
            "When the stock is gone and nothing fits, score one for each card left in the columns. "
            "If you clear them all, score minus one for each card left in the stock.",
            f"Each deal is a hole. Add up nine holes for a round: 45 is par. {common.NO_MONEY}",
        ),
    ),
    odds=(
        common.solvable(
            "45.1% of deals can be won, say Blake and Gent. Wikipedia gives about 26% if nothing "
            "may go on a King, and 93% if Ace and King join."
        ),
    ),
    sources=(common.BLAKE_AND_GENT, Source("Wikipedia, Golf (patience), also for par")),
)
TRIPEAKS = Guide(
    aim="Clear all 28 cards of the three peaks onto the waste.",
    places=(
        Term("Peaks", "Three hills of cards. Only the bottom row starts face up."),
        Term("Stock", "The other 23 cards, face down."),
        _WASTE,
    ),
    topics=(
        topic(
            "One up or one down",
            _UP_OR_DOWN,
            Example("A 6 goes on a 5.", {"P19": "6H", "W": "5S"}, "P19-W", names={"P19": "peak"}),
            Example(
                "Ace and King join, both ways.",
                {"P19": "AH", "W": "KS"},
                "P19-W",
                names={"P19": "peak"},
            ),
            Example(
                "A 5 cannot go on a 5.",
                {"P19": "5H", "W": "5S"},
                "P19-W",
                allowed=False,
                names={"P19": "peak"},
            ),
        ),
        topic(
            "Climb the peaks",
            "Two cards lie on each face-down card. When both have gone, turn it up.",
            Example(
                "The 6 was the last card on the 9.",
                {"P10": "?9C", "P20": "6H", "W": "5S"},
                "P20-W",
                overlapping=True,
            ),
        ),
        _TURNING,
        topic(
            "What to count",
            "When the stock is gone and nothing fits, count the cards left on the peaks. None is "
            "a win. You can also note your longest run: the most cards played without turning "
            f"a new one. {common.NO_MONEY}",
        ),
    ),
    odds=(
        common.solvable("Over 90% of deals can be won."),
        common.in_play("One site's players win about 16% of deals."),
    ),
    sources=(Source("Analysis by the game's inventor, Robert Hogue, for the 90%"), common.ARTICLE),
)
PYRAMID = Guide(
    aim="Take the pyramid apart by removing pairs of cards that add up to 13.",
    places=(
        Term("Pyramid", "28 face-up cards in seven rows. Gaps stay empty."),
        Term("Stock", "The other 24 cards, face down."),
        Term("Card drawn", "The card that you have just turned from the stock."),
        Term("Waste", "Drawn cards that you did not use."),
        Term("Removed cards", "Pairs go here, and stay."),
    ),
    topics=(
        topic(
            "Make 13",
            f"Remove any two free cards that add up to 13. Suits do not matter. {common.RANKS}",
            Example("9 and 4 make 13.", {"P22": "9H", "P23": "4S", "X": ""}, "P22-P23"),
            Example("A King goes alone.", {"P22": "KD", "X": ""}, "P22-X"),
            no("A Queen and a 2 make 14.", {"P22": "QH", "P23": "2S"}, "P22-P23"),
        ),
        topic(
            "Only free cards",
            "A pyramid card is free when no card lies on it, not even on a corner.",
            Example(
                "The 5 covers the 8, so they cannot pair.",
                {"P16": "8C", "P22": "5H"},
                "P16-P22",
                allowed=False,
                overlapping=True,
            ),
        ),
        topic(
            "Draw a card",
            "Turn one card from the stock. It is free, and so is the top card of the waste. If "
            "you do not use it, it goes onto the waste when you draw again.",
            Example(
                "The 3 goes to the waste.",
                {"S": "?? ?? ?TS", "D": "3H", "W": ""},
                "S-W",
                names={"D": "drawn"},
            ),
            Example(
                "The 10 pairs with that 3.",
                {"D": "TS", "W": "3H", "X": ""},
                "D-W",
                names={"D": "drawn"},
            ),
        ),
        topic(
            "Strict or relaxed",
            "In the strict game you go through the stock once, and must remove all 52 cards.",
            "In the relaxed game you go through it three times, and need only clear the pyramid.",
            Example(
                "Relaxed: the waste becomes the stock.",
                {"S": "", "W": "2C 8D"},
                "W-S",
                rule_set="relaxed",
            ),
            no("Strict: there is no second trip.", {"S": "", "W": "2C 8D"}, "W-S"),
        ),
        topic(
            "What to count",
            "Count the cards left in the pyramid. In the strict game also say whether you won, "
            f"since you can clear the pyramid and still have cards in the waste. {common.NO_MONEY}",
        ),
    ),
    odds=(
        topic(
            "The chance of a win",
            "About 1 in 50 for the strict game. No figure is known for the relaxed game.",
        ),
    ),
    sources=(Source("Wikipedia, Pyramid (solitaire)"), common.ARTICLE),
    dealing_note="Start at the tip, and go from left to right.",
)
