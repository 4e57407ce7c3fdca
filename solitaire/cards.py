"""Cards and their notation."""

from collections.abc import Mapping
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13
HIDDEN = "??"

_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_RANK_NAMES = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
_RANK_OF = {letter: rank for rank, letter in enumerate(RANKS, ACE)} | {"10": 10}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


class NotationError(ValueError):
    """Text that does not read as a card, deck or move."""


class Card(NamedTuple):
    rank: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    @property
    def red(self) -> bool:
        return self.suit in "DH"

    @property
    def name(self) -> str:
        return f"{_RANK_NAMES[self.rank - 1]} of {SUIT_NAMES[self.suit]}"


def quoted(text: str) -> str:
    """Someone's input, short enough for an error message."""
    return repr(text if len(text) <= 20 else text[:20] + "…")


def parse_rank(text: str) -> int:
    try:
        return _RANK_OF[text.strip().upper()]
    except KeyError:
        raise NotationError(f"{quoted(text)} is not a rank: use A, 2 to 10, J, Q or K.") from None


def parse_suit(text: str) -> str:
    suit = text.strip().upper().translate(_SUIT_SYMBOLS)
    if suit not in SUIT_NAMES:
        raise NotationError(f"{quoted(text)} is not a suit: use C, D, H or S.")
    return suit


def parse_card(text: str) -> Card:
    plain = text.translate(_SUIT_SYMBOLS)
    try:
        return Card(parse_rank(plain[:-1]), parse_suit(plain[-1:]))
    except NotationError:
        raise NotationError(f"{quoted(text)} is not a card. Write one as AS, TD or 10d.") from None


def count_tops(tops: Mapping[str, str | None]) -> int:
    """The cards on the foundations, from each suit's top card.

    >>> count_tops({"C": "J", "H": "4", "S": None})
    15
    """
    heights: dict[str, int] = {}
    for written, top in tops.items():
        suit = parse_suit(written)
        if suit in heights:
            raise NotationError(f"The top of {SUIT_NAMES[suit]} is given twice.")
        heights[suit] = parse_rank(top) if top and top.lower() != "none" else 0
    return sum(heights.values())
