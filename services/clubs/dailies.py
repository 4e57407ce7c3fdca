"""A club's daily deal results. A day's counts are hidden while the reader's can change."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Integer, Select, cast, func, select

from ledger import daily_dates, periods
from ledger.club_export import DailyLine
from ledger.periods import Period
from ledger.stakes import VEGAS
from models import ClubMember, DailyAttempt
from models.database import db
from services.clubs.members import Member, Membership
from services.clubs.ranking import placed

_A_DAY = timedelta(days=1)


class Result(NamedTuple):
    member: Member
    cards: int | None  # None while it is hidden, or still being played
    coached: bool | None
    is_over: bool
    seen_before: bool  # and so it has no place, and adds to no standing
    place: int | None


class Day(NamedTuple):
    date: date
    results: list[Result]


class Standing(NamedTuple):
    member: Member
    days: int
    cards: int
    coached: int  # days on which they took a hint
    place: int

    @property
    def net_cents(self) -> int:
        return self.cards * VEGAS.per_card_cents - self.days * VEGAS.buy_in_cents


def hidden_days(membership: Membership, last: date) -> list[date]:
    """The days up to `last` on which the member's own count can still change."""
    first = daily_dates.first_still_counting()
    mine = select(DailyAttempt.day, DailyAttempt.is_over).filter_by(
        player_pk=membership.me.player_pk
    )
    is_over = dict(db.session.execute(mine.where(DailyAttempt.day >= first)).all())
    days = (first + days * _A_DAY for days in range((last - first).days + 1))
    return [day for day in days if not is_over.get(day, daily_dates.is_past_everywhere(day))]


def of_day(membership: Membership, day: date, today: date) -> Day:
    """One day's results: the ranked, then those on a known deck, then by name those with no count.

    An unfinished attempt on a past day counts as it stands.
    """
    columns = (
        DailyAttempt.cards,
        DailyAttempt.coached,
        DailyAttempt.is_over,
        DailyAttempt.seen_before,
    )
    # No zone is three days ahead, so a later date has no attempts to hide.
    is_hidden = day in hidden_days(membership, min(day, today + 3 * _A_DAY))
    rows = _with_members(membership, _of_club(membership, *columns).filter_by(day=day))
    shown, rest = [], []
    for who, cards, coached, is_over, seen_before in rows:
        if not is_hidden and (is_over or day < today):
            shown.append(Result(who, cards, coached, is_over, seen_before, None))
        else:
            rest.append(Result(who, None, None, is_over, seen_before, None))
    shown.sort(key=lambda result: -(result.cards or 0))
    rest.sort(key=lambda result: result.member.name.casefold())
    fair = placed((each for each in shown if not each.seen_before), lambda each: -(each.cards or 0))
    ranked = [result._replace(place=place) for result, place in fair]
    return Day(day, ranked + [each for each in shown if each.seen_before] + rest)


def standings(membership: Membership, period: Period, today: date) -> list[Standing]:
    """The period's standings, ranked by total cards so that playing never costs a place."""
    sums = func.count(), func.sum(DailyAttempt.cards), func.sum(cast(DailyAttempt.coached, Integer))
    past = _of_club(membership, *sums).group_by(ClubMember.player_pk)
    past = past.where(DailyAttempt.day.between(period.first, min(period.last, today - _A_DAY)))
    past = past.where(
        ~DailyAttempt.seen_before, DailyAttempt.day.not_in(hidden_days(membership, today))
    )
    totals = {who: figures for who, *figures in _with_members(membership, past)}
    if period.first <= today <= period.last:
        for who, cards, coached, *_, place in of_day(membership, today, today).results:
            if place:
                days, earlier, hints = totals.get(who, (0, 0, 0))
                totals[who] = [days + 1, earlier + cards, hints + bool(coached)]
    played = [Standing._make((who, *totals[who], 0)) for who in membership.members if who in totals]
    return [each._replace(place=place) for each, place in placed(played, lambda each: -each.cards)]


def lines(membership: Membership, today: date) -> Iterator[DailyLine]:
    """Every result that the member may see, oldest first, read a month at a time."""
    began = _of_club(membership, func.min(DailyAttempt.day)).group_by(ClubMember.player_pk)
    day = min((first for _, first in _with_members(membership, began)), default=today)
    columns = DailyAttempt.day, DailyAttempt.cards, DailyAttempt.coached, DailyAttempt.seen_before
    shown = _of_club(membership, *columns).where(
        DailyAttempt.day.not_in(hidden_days(membership, today))
    )
    while day < today:
        last = min(periods.around(day, "month").last, today - _A_DAY)
        month = shown.where(DailyAttempt.day.between(day, last))
        in_order = month.order_by(
            DailyAttempt.day, DailyAttempt.seen_before, DailyAttempt.cards.desc(), ClubMember.pk
        )
        for who, played_on, *result in _with_members(membership, in_order):
            yield DailyLine(played_on, who.name, *result)
        day = last + _A_DAY
    for who, cards, coached, _, seen_before, _ in of_day(membership, today, today).results:
        if cards is not None:
            yield DailyLine(today, who.name, cards, bool(coached), seen_before)


def _of_club(membership: Membership, *columns: Any) -> Select[*tuple[Any, ...]]:
    return (
        select(ClubMember.player_pk, *columns)
        .where(ClubMember.club_pk == membership.club.pk)
        .join_from(ClubMember, DailyAttempt, DailyAttempt.player_pk == ClubMember.player_pk)
    )


def _with_members(membership: Membership, query: Select[*tuple[Any, ...]]) -> Iterator[Any]:
    """Run the query, and replace the player key that begins each row with its member."""
    by_key = {member.player_pk: member for member in membership.members}
    for key, *rest in db.session.connection().execute(query).all():
        if key in by_key:  # absent if they joined after the members were read
            yield (by_key[key], *rest)
