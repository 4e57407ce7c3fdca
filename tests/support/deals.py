"""Known deals, and positions written by hand."""

from pathlib import Path
from typing import NamedTuple

from solitaire.cards import SUITS, Card, parse_card
from solitaire.decks import PACK
from solitaire.games.klondike import COLUMNS
from solitaire.position import Position

DATA = Path(__file__).parent.parent / "data" / "par"
RULE_SETS = ["draw3-pass3", "draw1-pass1", "draw3-unlimited", "draw1-unlimited"]


class Line(NamedTuple):
    deck: str
    par: int
    moves: list[str]


def par_lines(rules="draw3-pass3"):
    """Decks with their proven par, and moves that reach it."""
    decks = (DATA / "decks.txt").read_text().splitlines()
    rows = [row.split("\t") for row in (DATA / f"lines-{rules}.tsv").read_text().splitlines()]
    return [
        Line(deck, int(par), moves.split()) for deck, (par, moves) in zip(decks, rows, strict=False)
    ]


def klondike_position(*columns, stock="", waste="", home="", pass_number=1):
    """Columns as "?? 7H 6S", bottom first; the stock top first; `home` as the foundations' tops."""
    faces, face_up = [], set()

    def lay(cards, *, up=True):
        ids = tuple(range(len(faces), len(faces) + len(cards)))
        faces.extend(cards)
        face_up.update(card for card in ids if up and faces[card])
        return ids

    def read(text):
        return [None if word == "??" else parse_card(word) for word in text.split()]

    heights = {card.suit: card.rank for card in read(home)}
    piles = {"S": lay(read(stock)[::-1], up=False), "W": lay(read(waste))}
    for suit in SUITS:
        piles["F" + suit] = lay([Card(rank + 1, suit) for rank in range(heights.get(suit, 0))])
    for name, text in zip(COLUMNS, [*columns, *[""] * (7 - len(columns))], strict=True):
        piles[name] = lay(read(text))
    faces += [None] * (len(PACK) - len(faces))
    return Position(piles, tuple(faces), frozenset(face_up), pass_number)
