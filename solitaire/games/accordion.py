"""Accordion. Piles are numbered along the line, and move up as gaps close."""

from collections.abc import Iterator

from solitaire.game import Count, Game
from solitaire.laying import deal, numbered
from solitaire.layout import Arrangement, Layout, Pile, Spot
from solitaire.moves import Move
from solitaire.position import Position
from solitaire.refereed import Refereed

LINE = numbered("T", 52)
JUMPS = (1, 3)


def _wrapped(width: int) -> Arrangement:
    spots = tuple(Spot(pile, at % width, at // width) for at, pile in enumerate(LINE))
    return Arrangement(width, -(-len(LINE) // width), spots)


class Accordion(Refereed):
    name = "All cards laid out"
    layout = Layout(
        tuple(Pile(pile, f"Pile {pile[1:]}", "place") for pile in LINE), (_wrapped(8), _wrapped(13))
    )

    def start(self) -> Position:
        return deal(LINE, [(pile, True) for pile in LINE], len(self.pack))

    def candidates(self, position: Position) -> Iterator[Move]:
        for at in range(self.score(position)):
            yield from (Move(LINE[at], LINE[at - jump]) for jump in JUMPS if at >= jump)

    def objection(self, position: Position, move: Move) -> str:
        if int(move.source[1:]) - int(move.target[1:]) not in JUMPS or move.cards > 1:
            return "A whole pile moves one or three places to its left. Write it with no count."
        card, onto = position.top(move.source), position.top(move.target)
        matches = card and onto and (card.suit == onto.suit or card.rank == onto.rank)
        return "" if matches else "The two top cards must share their suit or their rank."

    def apply(self, position: Position, move: Move) -> Position:
        joined = position.shift(move.source, move.target, len(position.piles[move.source]))
        closed = [ids for pile, ids in joined.piles.items() if pile != move.source]
        return position._replace(piles=dict(zip(LINE, [*closed, ()], strict=True)))

    def score(self, position: Position) -> int:
        return sum(map(bool, position.piles.values()))

    def is_won(self, position: Position) -> bool:
        return self.score(position) == 1

    def tap_order(self, position: Position, move: Move) -> int | None:
        return int(move.target[1:])


ACCORDION = Game(
    key="accordion",
    name="Accordion",
    summary="Squeeze a line of 52 cards into one pile, by suit or by rank.",
    minutes=6,
    skill=3,
    count=Count(1, 52, "piles", "Piles left", fewer_is_better=True),
    rules={"standard": Accordion()},
)
