"""What the guides of related games share."""

from solitaire.guides.parts import Example, Source, Term, Topic

BLAKE_AND_GENT = Source(
    "Blake and Gent, The Winnability of Klondike Solitaire and Many Other Patience Games, "
    "JAIR 85 (2026), Tables 1 and 2",
    "https://arxiv.org/abs/1906.12314",
)
ARTICLE = Source(
    "The article How to play solitaire, which does not name the sites behind its players' rates"
)

ALL_HOME = "Move all 52 cards to the four foundations, each suit in order from Ace to King."
FOUNDATIONS = Term("Foundations", "The four Ace piles, one for each suit.")
WASTE = Term("Waste", "The face-up pile where cards from the stock land.")
RANKS = "An Ace is 1, a Jack 11, a Queen 12 and a King 13."
NO_MONEY = "This game is not played for money."


def topic(title: str, *parts: str | Example) -> Topic:
    return Topic(
        title,
        tuple(part for part in parts if isinstance(part, str)),
        tuple(part for part in parts if isinstance(part, Example)),
    )


def no(caption: str, piles: dict[str, str], move: str) -> Example:
    return Example(caption, piles, move, allowed=False)


def going_home(spades: str = "FS", takes_back: bool = False) -> Topic:
    return topic(
        "Send cards to the foundations",
        "Each foundation holds one suit. It starts with the Ace and counts up: Ace, 2, 3 and so "
        "on to 10, Jack, Queen, King. Cards go there one at a time, once nothing covers them.",
        "A foundation's top card may come back to a column, if it fits."
        if takes_back
        else "A card that is on a foundation stays there.",
        Example("An Ace starts its foundation.", {"T1": "9D AS", spades: ""}, f"T1-{spades}"),
        Example("The 3 follows the 2.", {"T1": "4D 3S", spades: "AS 2S"}, f"T1-{spades}"),
        no("The 4 must wait for the 3.", {"T1": "4S", spades: "AS 2S"}, f"T1-{spades}"),
    )


def counting_home(cards: int = 52) -> Topic:
    return topic(
        "What to count",
        f"The deal is over when no move helps. Count the cards on the foundations: all {cards} "
        f"is a win. To count fast, add up their top cards. {RANKS}",
        "There is no money in it unless you give your session stakes.",
    )


def solvable(*findings: str) -> Topic:
    return topic(
        "With perfect play",
        *findings,
        "That is with every card known and no mistakes: a ceiling, not what a player can expect.",
    )


def in_play(finding: str) -> Topic:
    return topic("In real play", finding)


IN_SUIT = topic(
    "Build down in suit",
    "A card goes only on the next higher card of its own suit, at the end of a column.",
    Example("The 7 of hearts goes on the 8 of hearts.", {"T1": "2C 7H", "T2": "KD 8H"}, "T1-T2"),
    no("An 8 of another suit will not do.", {"T1": "2C 7H", "T2": "KD 8S"}, "T1-T2"),
)
ALTERNATING = topic(
    "Build down the columns",
    "In a column you count down, and the colours take turns. Put a card on one that is one "
    "higher and the other colour.",
    Example("A red 7 goes on a black 8.", {"T1": "2C 7H", "T2": "KD 8S"}, "T1-T2"),
    no("A red 7 cannot go on a red 8.", {"T1": "2C 7H", "T2": "KD 8D"}, "T1-T2"),
)
KINGS_ONLY = topic(
    "Fill a gap with a King",
    "When a column is empty, only a King may move in.",
    Example("The King moves in with its Queen.", {"T1": "6H KS QS", "T2": ""}, "T1-T2:2"),
    no("A Queen cannot fill a gap.", {"T1": "6H QD", "T2": ""}, "T1-T2"),
)
ANY_CARD = topic(
    "Any card fills a gap",
    "When a column is empty, any card that can move may move in.",
    Example("The 5 moves in, and frees the Ace.", {"T1": "AS 5S", "T2": ""}, "T1-T2"),
)


def carrying(eight: str) -> Topic:
    """`eight` is a card that takes the 7 of hearts."""
    return topic(
        "Carry the cards on top",
        "You may move any face-up card, however deep it lies. The cards on top of it ride along, "
        "in any order. When you uncover a face-down card, turn it up.",
        Example(
            "The 7 fits the 8, and carries the King and the 2.",
            {"T1": "?4D 7H KC 2S", "T2": f"?? {eight}"},
            "T1-T2:3",
        ),
        no("The 8 must not be covered.", {"T1": "?? 7H", "T2": f"{eight} 3C"}, "T1-T2"),
    )


ENDLESS_PASSES = topic(
    "Go round again",
    "When the stock runs out, turn the whole waste over to make it again. Do not shuffle. "
    "You may do this as often as you like.",
    Example("The waste becomes the stock.", {"S": "", "W": "2C JH 5S 4H KC 8D"}, "W-S"),
)
