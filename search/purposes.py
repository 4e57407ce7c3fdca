"""Finding what a move is for, by playing out the plan that it begins."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.games.klondike import COLUMNS, FOUNDATIONS, Klondike, can_build, can_go_up
from solitaire.moves import DRAW, TURN_OVER, Move
from solitaire.position import Position


class Play(NamedTuple):
    """One move of a card."""

    before: Position
    move: Move

    @property
    def card(self) -> Card:
        return self.before.showing(self.move.source)[-self.move.cards]

    @property
    def goes_up(self) -> bool:
        return self.move.target in FOUNDATIONS

    @property
    def onto(self) -> Card | None:
        return self.before.top(self.move.target)

    @property
    def uncovers(self) -> Card | None:
        """The face-up card that the moved card lay on, if any."""
        showing = self.before.showing(self.move.source)
        return showing[-self.move.cards - 1] if len(showing) > self.move.cards else None

    @property
    def hidden_below(self) -> int:
        """How many face-down cards lie directly under the moved card. 0 if it turns none up."""
        if self.move.source not in COLUMNS or self.uncovers:
            return 0
        return len(self.before.piles[self.move.source]) - self.move.cards

    @property
    def empties_a_column(self) -> bool:
        source = self.move.source
        return source in COLUMNS and len(self.before.piles[source]) == self.move.cards


def plays_of(rules: Klondike, position: Position, plan: Sequence[Move]) -> list[Play]:
    plays = []
    for move in plan:
        if move not in (DRAW, TURN_OVER):
            plays.append(Play(position, move))
        position = rules.apply(position, move)
    return plays


def leads_to(play: Play, later: Play) -> bool:
    """Whether the later move uses what this one leaves: a carrier, a space or an uncovered card."""
    if later.onto == play.card:
        return later.goes_up == play.goes_up
    if play.empties_a_column:
        return later.move.target == play.move.source and later.onto is None
    if play.move.source == "W" and later.before.pass_number != play.before.pass_number:
        return False
    if play.move.source in COLUMNS and later.card == play.uncovers:
        return later.goes_up  # to a column, it could have gone with this card still on it
    if play.move.source in FOUNDATIONS:
        return later.card == play.uncovers and later.move.source == play.move.source
    uses = later.card if play.move.source == "W" else later.onto
    return play.uncovers is not None and uses == play.uncovers


def chain(plays: Sequence[Play]) -> list[Play]:
    """The first play and those that it leads to in turn, preferring a chain to a reveal."""
    followers = (chain(plays[at:]) for at in range(1, len(plays)) if leads_to(plays[0], plays[at]))
    shortest = next(followers, [])
    if not shortest or shortest[-1].hidden_below or not plays[-1].hidden_below:
        return [plays[0], *shortest]
    return [plays[0], *next((each for each in followers if each[-1].hidden_below), shortest)]


def next_pass(rules: Klondike, position: Position, without: Card | None = None) -> list[Card]:
    """The known cards that would come to the top in the next pass, were no other card taken."""
    if position.pass_number == rules.passes:
        return []
    ids = position.piles["W"] + position.piles["S"][::-1]
    talon = [position.faces[card] for card in ids if not without or position.faces[card] != without]
    return [card for card in talon[rules.draw - 1 :: rules.draw] + talon[-1:] if card]


def talon_with(play: Play, turned: Position) -> Position:
    """A later position, as if the waste card of this play had been left where it was."""
    order = play.before.piles["W"] + play.before.piles["S"][::-1]
    kept = {*turned.piles["W"], *turned.piles["S"], play.before.piles["W"][-1]}
    waste = tuple(card for card in order if card in kept)
    return turned._replace(
        piles={**turned.piles, "W": waste, "S": ()}, pass_number=play.before.pass_number
    )


def is_playable(position: Position, card: Card) -> bool:
    takers = (column for column in COLUMNS if position.top(column) or not position.piles[column])
    return can_go_up(position, card) or any(can_build(card, position.top(each)) for each in takers)


def waiting_for(position: Position, carrier: Card) -> Iterator[tuple[Card, str]]:
    """The cards that could go on `carrier` and so turn a card up, each with its column."""
    for column in COLUMNS:
        showing = position.showing(column)
        if 0 < len(showing) < len(position.piles[column]) and can_build(showing[0], carrier):
            yield showing[0], column


def still_to_come(rules: Klondike, position: Position) -> list[Card]:
    """The talon's known cards that can still be played. On the last pass, only the top ones."""
    waste, stock = position.piles["W"], position.piles["S"][::-1]
    is_last_pass = position.pass_number == rules.passes
    tops = waste[-1:] + stock[rules.draw - 1 :: rules.draw] + stock[-1:]
    return [
        face for card in (tops if is_last_pass else waste + stock) if (face := position.faces[card])
    ]


def wanting_a_place(rules: Klondike, position: Position) -> list[Card]:
    """The cards that may need a place: those on hidden cards, then the talon's, then the unseen."""
    bases = [
        showing[0]
        for column in COLUMNS
        if 0 < len(showing := position.showing(column)) < len(position.piles[column])
    ]
    unseen = [card for card in rules.pack if card not in position.faces]
    return bases + still_to_come(rules, position) + unseen


def rival(rules: Klondike, position: Position, card: Card) -> Card | None:
    """Another card that could want the only place that this one has in the columns."""
    places = [column for column in COLUMNS if can_build(card, position.top(column))]
    if len(places) != 1:
        return None
    others = (each for each in wanting_a_place(rules, position) if each != card)
    return next((each for each in others if can_build(each, position.top(places[0]))), None)
