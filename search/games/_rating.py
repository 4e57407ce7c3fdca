"""How promising a position looks, from what the player can see of it."""

from itertools import pairwise

from solitaire.columns import ColumnGame
from solitaire.game import Count
from solitaire.position import Position
from solitaire.rules import Rules

A_CARD_DONE = 16
SHOWN, DISCARDED = 4, 2
HIDDEN, IN_A_RUN, BUILT, BURYING, SPACE, KINGS_SPACE = -20, 8, 3, -2, 12, 6
# For each card in a pile of that role.
LYING_IN = {"stock": -5, "waste": -5, "reserve": -20, "cell": -6}


class Worth:
    """Rates the positions of one search.

    It caches a column's rating by its card ids, which is sound only while no new card is shown.
    """

    def __init__(self, rules: Rules, count: Count) -> None:
        self._rules = rules
        self._direction = -1 if count.fewer_is_better else 1
        self._unit = A_CARD_DONE * len(rules.pack) // count.high
        self._columns: dict[tuple[int, ...], int] = {}
        self._roles = [(pile.name, pile.role) for pile in rules.layout.piles]

    def count(self, position: Position) -> int:
        """The game's count, negated if fewer is better."""
        return self._direction * self._rules.score(position)

    def of(self, position: Position) -> int:
        rules, piles = self._rules, position.piles
        total = self._unit * self.count(position)
        if not isinstance(rules, ColumnGame):
            discarded = sum(len(piles[name]) for name, role in self._roles if role == "discard")
            lying = sum(len(piles[name]) for name, role in self._roles if role == "stock")
            return total + SHOWN * (len(position.face_up) + lying) + DISCARDED * discarded
        for name, role in self._roles:
            ids = piles[name]
            if role != "column":
                total += LYING_IN.get(role, 0) * len(ids)
                continue
            if ids not in self._columns:
                self._columns[ids] = _of_column(rules, position, name)
            total += self._columns[ids]
        return total


def _of_column(rules: ColumnGame, position: Position, column: str) -> int:
    ids, cards = position.piles[column], position.showing(column)
    if not ids:
        return KINGS_SPACE if rules.kings_fill_spaces else SPACE
    hidden = sum(card not in position.face_up for card in ids)
    # Where only a King fills a space the longest column is dug into first, and else the shortest.
    total = HIDDEN * hidden + (-1 if rules.kings_fill_spaces else 1) * hidden**2 // 2
    for onto, card in pairwise(cards):
        if rules.build.allows(card, onto):
            total += IN_A_RUN if rules.lift.allows([onto, card]) else BUILT
    for at, card in enumerate(cards):
        total += BURYING * any(under.suit == card.suit and under < card for under in cards[:at])
    return total
