"""How a sitting went, deal by deal, for everyone in it."""

from collections import Counter, defaultdict
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import select

from models import Deal, PartyMember, PlaySession
from models.database import db
from services.books import parties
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


def of(member: PartyMember) -> Summary:
    sitting = member.sitting
    copies = [each.sitting_pk for each in parties.members(member.party)]
    result = Deal.cards, Deal.won, Deal.coached, Deal.buy_in_cents, Deal.payout_cents
    deals = db.session.execute(
        select(PlaySession.player_pk, *result)
        .join(Deal.session)
        .where(PlaySession.sitting_pk.in_(copies), Deal.deleted_at.is_(None))
        .order_by(Deal.played_at, Deal.pk)
    ).all()
    names = {each.player.pk: each.name for each in standings.who_played(sitting)}
    deals = [deal for deal in deals if deal.player_pk in names]
    is_for_money = any(deal.buy_in_cents or deal.payout_cents for deal in deals)
    steps = defaultdict(list)
    for player_pk, cards, _won, _coached, buy_in_cents, payout_cents in deals:
        steps[player_pk].append(payout_cents - buy_in_cents if is_for_money else cards)
    runs = [Run(name, list(accumulate(steps[key], initial=0))) for key, name in names.items()]
    helped = Counter(names[deal.player_pk] for deal in deals if deal.coached)
    if not deals:
        return Summary(None, runs, is_for_money, helped)
    direction = -1 if GAMES[sitting.game].count.fewer_is_better else 1
    top = max(deals, key=lambda deal: (deal.won, direction * deal.cards))
    level = {deal.player_pk for deal in deals if (deal.cards, deal.won) == (top.cards, top.won)}
    best = BestDeal([name for key, name in names.items() if key in level], top.cards, top.won)
    return Summary(best, runs, is_for_money, helped)
