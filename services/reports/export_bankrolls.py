"""What a player's rows in deals.csv say about their bankroll."""

from collections import deque
from datetime import datetime

from sqlalchemy import select

from ledger.fresh_starts import CarriedStart
from models import Deal, Player, PlaySession
from models.database import db
from services.books import bankroll


class BankrollCells:
    """Works out one player's bankroll cells, given all their deals in order of play.

    It reads the database only when it is made, since rows are written after the request is over.
    """

    def __init__(self, player: Player, *, with_history: bool) -> None:
        self._running = bankroll.running(player)
        self._opening_cents = (self._running.cents or None) if with_history else None
        starts = bankroll.fresh_starts(player) if with_history else []
        self._ahead = deque((entry.id, entry.fresh_start) for entry in starts)
        self._last_key = _last_deal_key(player) if starts else None

    def of_deal(
        self, played_at: datetime, key: int, net_cents: int
    ) -> tuple[int, int | None, list[CarriedStart]]:
        """The bankroll after the deal, and the opening amount and fresh starts on its row."""
        opening_cents, self._opening_cents = self._opening_cents, None
        carried = []
        while self._ahead:
            entry_id, start = self._ahead[0]
            follows = not start.counts(played_at, key)
            if follows and key != self._last_key:
                break
            carried.append(CarriedStart(entry_id, start.at, start.amount_cents, follows))
            self._ahead.popleft()
        return self._running.after(played_at, key, net_cents), opening_cents, carried


def _last_deal_key(player: Player) -> int | None:
    return db.session.scalar(
        select(Deal.pk)
        .filter_by(account_pk=player.account_pk, deleted_at=None)
        .join(Deal.session)
        .where(PlaySession.player_pk == player.pk)
        .order_by(Deal.played_at.desc(), Deal.pk.desc())
        .limit(1)
    )
