"""Sessions and deals as lists show them: plain rows, at a fraction of a mapped object's cost."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, select

from ledger import clock
from ledger.stakes import Stakes
from ledger.totals import Totals
from models.books import Deal, Player, PlaySession
from models.database import Base


class ListedSession(NamedTuple):
    """Reads as a `PlaySession` does."""

    player_id: str
    player_name: str
    pk: int
    id: str
    name: str
    source: str
    game: str
    rules: str
    started_at: datetime
    offset_minutes: int
    last_played_at: datetime
    ended_at: datetime | None
    date_only: bool
    stop_loss_cents: int | None
    goal_cents: int | None
    buy_in_cents: int
    per_card_cents: int
    win_payout_cents: int | None
    total_deals: int
    total_wins: int
    total_cards: int
    total_buy_in_cents: int
    total_payout_cents: int
    deleted_at: datetime | None

    @property
    def started(self) -> datetime:
        return clock.at_offset(self.started_at, self.offset_minutes)

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.buy_in_cents, self.per_card_cents, self.win_payout_cents)

    @property
    def totals(self) -> Totals:
        return Totals(
            self.total_deals,
            self.total_wins,
            self.total_cards,
            self.total_buy_in_cents,
            self.total_payout_cents,
        )


class ListedDeal(NamedTuple):
    """Reads as a `Deal` does."""

    session_id: str
    player_id: str
    session_total_cents: int  # after this deal
    id: str
    source: str
    game: str
    rules: str
    played_at: datetime
    offset_minutes: int
    date_only: bool
    cards: int
    won: bool
    note: str
    extra: int | None
    coached: bool
    in_play: bool
    import_pk: int | None
    buy_in_cents: int
    per_card_cents: int
    win_payout_cents: int | None
    payout_cents: int
    deleted_at: datetime | None

    @property
    def played(self) -> datetime:
        return clock.at_offset(self.played_at, self.offset_minutes)

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.buy_in_cents, self.per_card_cents, self.win_payout_cents)

    @property
    def imported(self) -> bool:
        return self.import_pk is not None

    @property
    def net_cents(self) -> int:
        return self.payout_cents - self.buy_in_cents


def _columns_of(model: type[Base], row: type[NamedTuple]) -> list[ColumnElement[Any]]:
    """The row's fields that are the model's columns. The others come first in the row."""
    columns = model.__table__.columns
    return [columns[name] for name in row._fields if name in columns]


SESSION_ROWS = select(Player.id, Player.name, *_columns_of(PlaySession, ListedSession)).join_from(
    PlaySession, Player
)
DEAL_ROWS = select(*_columns_of(Deal, ListedDeal))
