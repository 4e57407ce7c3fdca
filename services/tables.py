"""A stored playthrough, unpacked."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import select

from ledger.stakes import Stakes
from models import Player, Playthrough
from models.database import db
from services import games, sessions
from solitaire.cards import Card
from solitaire.catalogue import GAMES
from solitaire.decks import read_cards
from solitaire.moves import parse_move
from solitaire.position import Position
from solitaire.rules import Rules


class Table(NamedTuple):
    playthrough: Playthrough
    rules: Rules
    position: Position

    @property
    def stakes(self) -> Stakes:
        """The deal's own, those that a real one will be booked at, or in practice the usual."""
        playthrough = self.playthrough
        if playthrough.deal:
            return playthrough.deal.stakes
        if not playthrough.at_real_table:
            return games.usual_stakes(GAMES[playthrough.game])
        theirs = select(Player).filter_by(
            account_pk=playthrough.account_pk, id=playthrough.player_id
        )
        player = db.session.scalars(theirs).unique().first()
        last = sessions.latest(player) if player else None
        _rules, stakes = sessions.terms_after(last, GAMES[playthrough.game])
        return stakes

    @property
    def undo_refusal(self) -> str | None:
        """Why undo is off, if it is."""
        playthrough = self.playthrough
        if self.last_entered is not None:
            return None
        if playthrough.is_over:
            return "This deal is over."
        if not playthrough.log:
            return "There is no move to undo yet."
        if playthrough.deal and playthrough.moves_made <= playthrough.undo_floor:
            return "Outside practice, a move that showed a new card cannot be undone."
        return None

    # The rest is for real cards, where the deck holds just what the player has entered.

    @property
    def awaited(self) -> list[int]:
        """The cards to enter next: those just turned up or, once it is over, all the rest."""
        if not self.playthrough.at_real_table:
            return []
        deck = read_cards(self.playthrough.deck)
        rest = [card for card in self._never_shown if deck[card] is None]
        return rest if self.playthrough.is_over else self.position.awaited

    @property
    def unseen(self) -> list[Card]:
        if not self.playthrough.at_real_table:
            return []
        entered = Counter(filter(None, read_cards(self.playthrough.deck)))
        return list(Counter(self.rules.pack) - entered)

    @property
    def last_entered(self) -> int | None:
        """The card entered last, if nothing has been done since."""
        playthrough = self.playthrough
        if not playthrough.at_real_table:
            return None
        deck, moves = read_cards(playthrough.deck), list(map(parse_move, playthrough.log.split()))
        if playthrough.is_over:
            asked = self._never_shown
        elif moves:
            asked = self.rules.apply(self.rules.replay(deck, moves[:-1]), moves[-1]).awaited
        else:
            asked = self.rules.start().awaited
        return next((card for card in reversed(asked) if deck[card]), None)

    @property
    def _never_shown(self) -> list[int]:
        """Pile by pile from the top, as they come to hand."""
        in_order = [card for ids in self.position.piles.values() for card in reversed(ids)]
        return [card for card in in_order if self.position.faces[card] is None]


def unpack(playthrough: Playthrough) -> Table:
    rules = GAMES[playthrough.game].rules[playthrough.rules]
    return Table(playthrough, rules, Position.from_text(playthrough.position))
