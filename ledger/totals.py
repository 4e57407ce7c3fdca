"""Sums over deals."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Totals:
    deals: int = 0
    wins: int = 0
    cards: int = 0
    buy_in_cents: int = 0
    payout_cents: int = 0

    @property
    def net_cents(self) -> int:
        return self.payout_cents - self.buy_in_cents

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.deals + other.deals,
            self.wins + other.wins,
            self.cards + other.cards,
            self.buy_in_cents + other.buy_in_cents,
            self.payout_cents + other.payout_cents,
        )

    def __neg__(self) -> "Totals":
        return Totals(-self.deals, -self.wins, -self.cards, -self.buy_in_cents, -self.payout_cents)
