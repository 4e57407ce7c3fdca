"""Finding a file's deals that the account seems to have already, under other ids."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from itertools import product
from typing import NamedTuple

from sqlalchemy import select

from models import Deal, Player, PlaySession
from models.database import db
from services.importing.planned import Plan
from services.owner import Owner

_TELLING = 3  # deals. A day on which so many all agree is no chance

Key = tuple[str, datetime | None]  # a deal's id, and its exact time if that can be compared
# By day, by player's id, and by game and count.
Days = defaultdict[date, defaultdict[str, defaultdict[tuple[str, int], list[Key]]]]
Pair = tuple[str, str, date | None]  # the file's player, the account's, and one day or all


class Alike(NamedTuple):
    new: list[str]  # the ids that the account lacks
    held_by: dict[str, str]  # for those of them that it seems to have: the id of their player


def find(owner: Owner, plan: Plan) -> Alike:
    """Some counts agree by chance, so most must: on a day, or with another player on all days."""
    stored, known = _stored(owner, plan)
    new = [key for key in plan.deals if key not in known]
    matched: defaultdict[Pair, list[str]] = defaultdict(list)
    possible: Counter[Pair] = Counter()
    for day, arrivals in _planned(plan, new if stored else []).items():
        for (player, ours), (holder, theirs) in product(arrivals.items(), stored[day].items()):
            same = [key for kind in ours for key in _matches(ours[kind], theirs.get(kind, []))]
            sizes = [sum(map(len, each.values())) for each in (ours, theirs)]
            is_telling = player == holder or _TELLING <= len(same) == max(sizes)
            matched[pair := (player, holder, day if is_telling else None)] += same
            possible[pair] += min(sizes)
    alike = [pair for pair in matched if 2 * len(matched[pair]) > possible[pair]]
    # One player's deals are not those of two in the file.
    held_by, claimed = dict[str, str](), dict[str, str]()
    for pair in sorted(alike, key=lambda pair: (pair[0] != pair[1], -len(matched[pair]))):
        if claimed.setdefault(pair[1], pair[0]) == pair[0]:
            for key in matched[pair]:
                held_by.setdefault(key, pair[1])
    return Alike(new, held_by)


def _matches(ours: list[Key], theirs: list[Key]) -> list[str]:
    """Two exact times that differ tell deals apart."""
    moments = Counter(moment for _, moment in theirs)
    could_be = []
    for key, moment in ours:
        match = moment if moments[moment] > 0 else None
        if moments[match] > 0 or moment is None:
            moments[match] -= 1
            could_be.append(key)
    return could_be[: len(theirs)]


def _days() -> Days:
    return defaultdict(lambda: defaultdict(lambda: defaultdict(list)))


def _planned(plan: Plan, keys: Iterable[str]) -> Days:
    days = _days()
    for key in keys:
        session_id, deal, _ = plan.deals[key]
        moment = deal.played if deal.deal_id and not deal.date_only else None
        player = plan.sessions[session_id].player_id
        days[deal.played.date()][player][deal.score.game, deal.score.cards].append((key, moment))
    return days


def _stored(owner: Owner, plan: Plan) -> tuple[Days, set[str]]:
    """The account's other deals on the file's dates, and which of the file's ids it has."""
    days, known = _days(), set[str]()
    if not plan.deals:
        return days, known
    moments, margin = [each.deal.played for each in plan.deals.values()], timedelta(days=2)
    query = (
        select(Deal.id, Deal.deleted_at, Deal.played_on, Player.id)
        .add_columns(Deal.game, Deal.cards, Deal.played_at, Deal.date_only)
        .join(Deal.session)
        .join(PlaySession.player)
        .where(Deal.account_pk == owner.pk, Player.deleted_at.is_(None))
        .where(Deal.played_at.between(moments[0] - margin, moments[-1] + margin))
    )
    rows = db.session.execute(query)
    for key, deleted_at, day, player, game, cards, at, date_only in rows:
        if key in plan.deals:
            known.add(key)
        elif not deleted_at:
            days[day][player][game, cards].append((key, None if date_only else at))
    return days, known
