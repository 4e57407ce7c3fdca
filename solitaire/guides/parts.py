"""What a guide is made of. Its examples are played by the referee, so they cannot mislead."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from solitaire.cards import Card, parse_card
from solitaire.moves import parse_move
from solitaire.picture import Picture, draw
from solitaire.position import Position
from solitaire.rules import Rules


class Illustration(NamedTuple):
    before: Picture
    after: Picture | None  # None if the rules forbid the move


@dataclass(frozen=True)
class Example:
    """A few piles, bottom card first, and a move. `?5H` is face down, and `??` is never seen."""

    caption: str
    piles: Mapping[str, str]
    move: str
    allowed: bool = True

    def illustrate(self, rules: Rules) -> Illustration:
        before, deck = self._lay_out(rules)
        move, shown = parse_move(self.move), list(self.piles)
        if move not in rules.moves(before):
            lifted = before.piles[move.source][-move.cards :]
            return Illustration(draw(rules.layout, before, lifted, shown), None)
        after = rules.apply(before, move).reveal(deck)
        moved = {
            card
            for name, ids in after.piles.items()
            for card in ids
            if card not in before.piles[name]
        }
        return Illustration(
            draw(rules.layout, before, moved, shown), draw(rules.layout, after, moved, shown)
        )

    def _lay_out(self, rules: Rules) -> tuple[Position, list[Card | None]]:
        words: list[str] = []
        piles = {}
        for pile in rules.layout.piles:
            written = self.piles.get(pile.name, "").split()
            piles[pile.name] = range(len(words), len(words) + len(written))
            words += written
        deck = [None if word == "??" else parse_card(word.lstrip("?")) for word in words]
        face_up = [card for card, word in enumerate(words) if not word.startswith("?")]
        return Position.dealt(piles, face_up).reveal(deck), deck


class Table(NamedTuple):
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Topic:
    title: str
    paragraphs: tuple[str, ...]
    examples: tuple[Example, ...] = ()
    table: Table | None = None


class Term(NamedTuple):
    name: str
    meaning: str


class Source(NamedTuple):
    credit: str
    url: str = ""


@dataclass(frozen=True)
class Guide:
    aim: str
    places: tuple[Term, ...]
    topics: tuple[Topic, ...]
    odds: tuple[Topic, ...] = ()
    sources: tuple[Source, ...] = ()
    habits: tuple[Term, ...] = ()
