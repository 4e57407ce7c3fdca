"""A booked deal that the player's device shuffled, and sends when it has a network.

The server referees its moves, but the device knew the cards, so it never counts against others.
"""

from collections.abc import Sequence
from typing import cast

from ledger import clock
from models import Source
from services.books import placement, players, terms
from services.owner import Owner
from services.play.kinds.booked import Booked
from services.play.kinds.common import NewPlaythrough
from services.play.kinds.practice import chosen_deck
from services.play.replays import Replay
from solitaire.cards import Card
from solitaire.catalogue import KLONDIKE
from solitaire.decks import Deck


class OnDevice(Booked):
    def begin(self, owner: Owner, new: NewPlaythrough) -> Sequence[Card]:
        """Charge the buy-in that the device showed, at the time that it dealt."""
        deck = cast("Deck", chosen_deck(self.rules, new["deck"], None))
        player = players.find(owner, new.get("player_id"))
        dealt = clock.localize(new["dealt_at"], owner.tz)
        self.playthrough.started_at = min(dealt, clock.now())
        session = placement.session_for(
            player,
            Source.ONLINE,
            KLONDIKE,
            dealt,
            rules=self.playthrough.rules,
            guest_id=new.get("guest_id"),
        )
        shown = terms.changed(session.terms, cast("terms.GivenTerms", new))
        self._charge(session, dealt, shown.stakes)
        return deck

    @property
    def may_undo_with_help(self) -> bool:
        return bool(self.playthrough.log) and not self.playthrough.is_over

    def go_back(self, moves_made: int) -> None:
        super().go_back(moves_made)
        if moves_made < self.playthrough.undo_floor:  # it now stops at the new card before
            replay = Replay.from_the_deal(self.rules, self.deck, self.log)
            self.playthrough.undo_floor = replay.last_showing or 0
