"""What a deal costs and what it pays."""

from dataclasses import dataclass

MAX_STAKE_CENTS = 1_000_000_00


@dataclass(frozen=True, slots=True)
class Stakes:
    buy_in_cents: int
    per_card_cents: int
    win_payout_cents: int | None = None  # paid instead of the cards, not on top of them

    def payout_cents(self, cards: int, *, won: bool = False) -> int:
        if won and self.win_payout_cents is not None:
            return self.win_payout_cents
        return cards * self.per_card_cents

    def net_cents(self, cards: int, *, won: bool = False) -> int:
        return self.payout_cents(cards, won=won) - self.buy_in_cents


VEGAS = Stakes(buy_in_cents=52_00, per_card_cents=5_00)
NO_MONEY = Stakes(buy_in_cents=0, per_card_cents=0)
