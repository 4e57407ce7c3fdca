"""How a sitting went, deal by deal, for everyone in it."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from models import Sitting
from services.reports import standings
from solitaire.catalogue import GAMES


class BestDeal(NamedTuple):
    names: list[str]  # all who had that count
    cards: int
    won: bool


class Run(NamedTuple):
    name: str
    running: list[int]  # the total after each deal, from 0: cents, or counts if no money is staked


class Summary(NamedTuple):
    best: BestDeal | None
    runs: list[Run]  # of those who played, in the order of the standings
    is_for_money: bool
    helped: Counter[str]  # by player's name, how many deals were coached


def of(sitting: Sitting) -> Summary:
    played = {each.name: each.deals for each in standings.who_played(sitting)}
    deals = [deal for theirs in played.values() for deal in theirs]
    is_for_money = any(deal.buy_in_cents or deal.payout_cents for deal in deals)
    runs = []
    for name, theirs in played.items():
        steps = (deal.totals.net_cents if is_for_money else deal.cards for deal in theirs)
        runs.append(Run(name, list(accumulate(steps, initial=0))))
    helped = Counter(name for name, theirs in played.items() for deal in theirs if deal.coached)
    if not deals:
        return Summary(None, runs, is_for_money, helped)
    direction = -1 if GAMES[sitting.game].count.fewer_is_better else 1
    top = max(deals, key=lambda deal: (deal.won, direction * deal.cards))
    level = [
        name
        for name, theirs in played.items()
        if any((deal.cards, deal.won) == (top.cards, top.won) for deal in theirs)
    ]
    return Summary(BestDeal(level, top.cards, top.won), runs, is_for_money, helped)
