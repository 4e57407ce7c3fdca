"""How to play Accordion and Clock, which have one move each."""

from solitaire.guides import common
from solitaire.guides.common import no, topic
from solitaire.guides.parts import Example, Guide, Source, Term

ACCORDION = Guide(
    aim="Squeeze a line of 52 cards into one pile.",
    places=(Term("The line", "Every card, face up. Read its rows like the lines of a book."),),
    topics=(
        topic(
            "Match suit or rank",
            "A pile may jump onto its neighbour on the left, if their top cards have the same "
            "suit or the same rank. The whole pile moves. Then close the gap.",
            Example("A heart goes on a heart.", {"T1": "4H", "T2": "JH"}, "T2-T1"),
            Example(
                "A 9 goes on a 9, and the line closes.",
                {"T1": "9C", "T2": "9D", "T3": "KS"},
                "T2-T1",
            ),
            no("These share nothing.", {"T1": "4H", "T2": "JD"}, "T2-T1"),
        ),
        topic(
            "One place or three",
            "A pile may also jump three places left, over two piles. You never have to jump.",
            Example(
                "The 2 of spades jumps three places.",
                {"T1": "8S", "T2": "KD", "T3": "5H", "T4": "2S"},
                "T4-T1",
            ),
            no("It cannot jump two.", {"T1": "8S", "T2": "KD", "T3": "2S"}, "T3-T1"),
        ),
        topic(
            "What to count",
            f"When nothing can jump, count the piles. One is a win. {common.NO_MONEY}",
        ),
    ),
    odds=(
        common.solvable("99.999% of deals can be won."),
        common.in_play("Players win an estimated 1 deal in 100."),
    ),
    sources=(common.BLAKE_AND_GENT, common.ARTICLE),
    dealing_note="The cards make one long line. Break it into rows that fit your table.",
)
CLOCK = Guide(
    aim="Turn up every card before the fourth King stops the clock. It is all luck.",
    places=(
        Term(
            "The hours", "Twelve piles of four. Aces go to 1 o'clock, Jacks to 11 and Queens to 12."
        ),
        Term("The centre", "One more pile of four. Kings go here."),
        Term(
            "Card in hand", "The card that you have just turned. The first comes from the centre."
        ),
    ),
    topics=(
        topic(
            "Follow the cards",
            "Slide the card in your hand face up under the pile for its number. Then turn up the "
            "top card of that same pile, and do it again.",
            Example(
                "The 5 goes to 5 o'clock, where a Jack turns up.",
                {"W": "5H", "H5": "?? ?? ?? ?JC", "U5": ""},
                "W-U5",
                names={"W": "hand", "H5": "5 o'clock", "U5": "under it"},
            ),
            Example(
                "A 5 never goes to another hour.",
                {"W": "5H", "H6": "?? ?? ?? ??", "U6": ""},
                "W-U6",
                allowed=False,
                names={"W": "hand", "H6": "6 o'clock", "U6": "under it"},
            ),
        ),
        topic(
            "The fourth King",
            "The fourth King ends the game. You win if it was the very last card to be turned.",
            Example(
                "The centre has no card left to turn.",
                {"W": "KH", "U13": "KC KD KS"},
                "W-U13",
                names={"W": "hand", "U13": "centre"},
            ),
        ),
        topic(
            "What to count",
            "Count the face-up cards, Kings too. It is quicker to take the face-down ones away "
            f"from 52. {common.NO_MONEY}",
        ),
    ),
    odds=(topic("The chance of a win", "Exactly 1 in 13, whoever plays."),),
    sources=(Source("Wolfram MathWorld"),),
    dealing_note=(
        "Go round like a clock's hands from 1 o'clock, with the centre last. The very last card "
        "is the centre's fourth, which you turn up to begin."
    ),
)
