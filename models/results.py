"""The stored result of a sitting that several accounts shared."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ledger.stakes import Stakes
from ledger.totals import Totals
from models.books import Player
from models.columns import KEY, HasTotals, PrimaryKey
from models.database import Base


class CountedDeal(NamedTuple):
    """A deal as it stood when it was counted. It is stored as a list, so add fields at the end."""

    pk: int
    played_at: str  # ISO 8601, in UTC
    cards: int
    won: bool
    coached: bool
    buy_in_cents: int
    per_card_cents: int
    win_payout_cents: int | None
    payout_cents: int
    in_play: bool
    is_late: bool
    is_undone: bool = False  # before the end, on a phone that said so late

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.buy_in_cents, self.per_card_cents, self.win_payout_cents)

    @property
    def totals(self) -> Totals:
        return Totals(1, self.won, self.cards, self.buy_in_cents, self.payout_cents)


class ResultRow(HasTotals, Base):
    """One player's real or online deals in it. Their own books can change, and this stays."""

    __tablename__ = "result_row"

    pk: Mapped[PrimaryKey]
    party_pk: Mapped[int] = mapped_column(
        KEY, ForeignKey("party.pk", ondelete="CASCADE"), index=True
    )
    # None once their account is closed.
    player_pk: Mapped[int | None] = mapped_column(
        KEY, ForeignKey("player.pk", ondelete="SET NULL"), index=True
    )
    seat: Mapped[int] = mapped_column(KEY)  # orders the players, and outlasts a merge of two
    source: Mapped[str]
    game: Mapped[str]
    # An earlier release showed those who left in a club's table, and not in the standings.
    for_club_only: Mapped[bool] = mapped_column(default=False)
    counted: Mapped[list[list[Any]]] = mapped_column(JSON)

    player: Mapped[Player | None] = relationship(lazy="joined")

    @property
    def deals(self) -> list[CountedDeal]:
        return [deal for deal in self.entries if not deal.is_undone]

    @property
    def late_deals(self) -> int:
        """An undo counts as one too, unless a late deal took its place."""
        undone = sum(deal.is_undone and not deal.is_late for deal in self.entries)
        return max(undone, sum(deal.is_late for deal in self.deals))

    @property
    def entries(self) -> list[CountedDeal]:
        return [CountedDeal(*each) for each in self.counted]

    def count(self, deals: Iterable[CountedDeal]) -> None:
        self.counted = list(map(list, deals))
        self.totals = sum((deal.totals for deal in self.deals), Totals())
