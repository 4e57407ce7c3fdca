"""What a guide is made of. Its examples are played by the referee, so they cannot mislead."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from solitaire.cards import Card, parse_card
from solitaire.game import Game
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
    rule_set: str = ""  # if not the game's default
    names: Mapping[str, str] = field(default_factory=dict)  # over a pile, in place of its role
    overlapping: bool = False  # its places lie as on the table
    crowded: bool = False  # every column and cell out of the picture is taken
    dealt_at: Mapping[str, int] = field(default_factory=dict)  # where a card's id matters

    def illustrate(self, game: Game) -> Illustration:
        rules = game.rules[self.rule_set or game.default_rules]
        before, deck = self._lay_out(rules)
        move = parse_move(self.move)

        def close_up(position: Position, marked: Collection[int]) -> Picture:
            return draw(rules.layout, position, marked, list(self.piles), self.overlapping)

        if move not in rules.moves(before):
            lifted = before.piles[move.source][-move.cards :]
            return Illustration(close_up(before, lifted), None)
        after = rules.reveal(rules.apply(before, move), deck)
        moved = {
            card
            for name, ids in after.piles.items()
            for card in ids
            if card not in before.piles[name]
        }
        return Illustration(close_up(before, moved), close_up(after, moved))

    def _lay_out(self, rules: Rules) -> tuple[Position, list[Card | None]]:
        deck: list[Card | None] = [None] * len(rules.pack)
        unused = (card for card in range(len(deck)) if card not in self.dealt_at.values())
        piles, face_up = {}, set()
        for pile in rules.layout.piles:
            filler = "??" if self.crowded and pile.role in ("column", "cell") else ""
            ids = []
            for word in self.piles.get(pile.name, filler).split():
                card = self.dealt_at[word] if word in self.dealt_at else next(unused)
                deck[card] = None if word == "??" else parse_card(word.lstrip("?"))
                ids.append(card)
                if not word.startswith("?"):
                    face_up.add(card)
            piles[pile.name] = tuple(ids)
        return rules.reveal(Position(piles, (None,) * len(deck), frozenset(face_up)), deck), deck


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
    dealing_note: str = ""  # what the steps of the deal cannot tell from the layout
