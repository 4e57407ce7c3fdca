"""Finding a file's deals that the account seems to have already, under other ids."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import select

from models import Deal, Player, PlaySession
from models.database import db
from services.importing.planned import Plan
from services.owner import Owner

# By day and by player's id, the ids of the deals with each game and count.
Days = defaultdict[date, defaultdict[str, defaultdict[Hashable, list[str]]]]


class Alike(NamedTuple):
    new: list[str]  # the ids that the account lacks
    held_by: dict[str, str]  # for those of them that it seems to have: the id of their player


def find(owner: Owner, plan: Plan) -> Alike:
    """Some counts agree by chance, so most must: on a day, or with another player on all days."""
    stored, known = _stored(owner, plan)
    new = [key for key in plan.deals if key not in known]
    matched: defaultdict[tuple[str, str, date | None], list[str]] = defaultdict(list)
    possible: Counter[tuple[str, str, date | None]] = Counter()
    for day, arrivals in _planned(plan, new if stored else []).items():
        for player, ours in arrivals.items():
            for holder, theirs in stored[day].items():
                pair = (player, holder, day if player == holder else None)
                possible[pair] += min(sum(map(len, each.values())) for each in (ours, theirs))
                for likeness, keys in ours.items():
                    matched[pair] += keys[: len(theirs.get(likeness, ()))]
    alike = (pair for pair in matched if 2 * len(matched[pair]) > possible[pair])
    in_order = sorted(alike, key=lambda pair: len(matched[pair]))
    return Alike(new, {key: pair[1] for pair in in_order for key in matched[pair]})


def _days() -> Days:
    return defaultdict(lambda: defaultdict(lambda: defaultdict(list)))


def _is_export(plan: Plan) -> bool:
    """Our own file has exact times, which tell deals apart."""
    return any(each.deal.deal_id for each in list(plan.deals.values())[:1])


def _planned(plan: Plan, keys: Iterable[str]) -> Days:
    days, is_export = _days(), _is_export(plan)
    for key in keys:
        session_id, deal, _ = plan.deals[key]
        moment = deal.played if is_export and not deal.date_only else None
        player = plan.sessions[session_id].player_id
        days[deal.played.date()][player][deal.score.game, deal.score.cards, moment].append(key)
    return days


def _stored(owner: Owner, plan: Plan) -> tuple[Days, set[str]]:
    """The account's other deals on the file's dates, and which of the file's ids it has."""
    days, known, is_export = _days(), set[str](), _is_export(plan)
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
    rows = db.session.execute(query.execution_options(yield_per=2000))
    for key, deleted_at, day, player, game, cards, at, date_only in rows:
        if key in plan.deals:
            known.add(key)
        elif not deleted_at:
            days[day][player][game, cards, at if is_export and not date_only else None].append(key)
    return days, known
