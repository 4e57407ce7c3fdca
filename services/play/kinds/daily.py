"""The daily deal: booked like any other, from the deck that everyone has that day."""

from collections.abc import Sequence
from datetime import datetime
from typing import cast

from ledger import clock, daily_dates
from models import DailyAttempt, Player, PlaySession, Source, Status
from services.books import placement, players, sittings
from services.owner import Owner
from services.play import daily_decks
from services.play.daily_decks import TERMS
from services.play.kinds.booked import Booked
from services.play.kinds.common import NewPlaythrough
from services.play.replays import Replay
from solitaire.cards import Card
from solitaire.catalogue import KLONDIKE

SESSION_NAME = "Daily deal"


class Daily(Booked):
    def begin(self, owner: Owner, new: NewPlaythrough) -> Sequence[Card]:
        player, now = players.find(owner, new.get("player_id")), clock.localize(None, owner.tz)
        deck = daily_decks.deck_of(now.date())
        seen_before = daily_decks.was_dealt(owner.pk, now.date(), deck)
        daily_decks.mark_open_attempts(owner.pk, now.date())
        self._charge(_session_for(player, now), now)
        self.playthrough.attempt = DailyAttempt(
            player_pk=player.pk, day=now.date(), seen_before=seen_before
        )
        return deck

    @property
    def attempt(self) -> DailyAttempt:
        return cast("DailyAttempt", self.playthrough.attempt)

    def mark_coached(self) -> None:
        super().mark_coached()
        self.attempt.coached |= self._still_counts

    def take(self, replay: Replay, status: Status = Status.PLAYING) -> None:
        super().take(replay, status)
        self.attempt.is_over = self.playthrough.is_over
        if self._still_counts:
            self.attempt.cards = self.deal.cards

    @property
    def _still_counts(self) -> bool:
        return self.attempt.day >= daily_dates.first_still_counting()


def _session_for(player: Player, now: datetime) -> PlaySession:
    """The player's usual online session if it is on the daily terms, or else a separate one."""
    usual = placement.next_deal(player, Source.ONLINE, KLONDIKE, now)
    if usual.terms.prices_like(TERMS):
        return placement.session_for(player, Source.ONLINE, KLONDIKE, now)
    sitting = sittings.add(player.account_pk, Source.ONLINE, TERMS, SESSION_NAME)
    sitting.ended_at = now
    return sittings.seat_aside(sitting, player, Source.ONLINE, now)
