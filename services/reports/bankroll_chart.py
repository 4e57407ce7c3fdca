"""The bankroll after each deal, for the chart in the statistics."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import select

from ledger.statistics.timeline import Point, points_of
from models import Deal, Player, PlaySession
from models.database import db
from services.books import bankroll, players
from services.owner import Owner
from services.reports import statistics
from services.reports.selection import Selection, deal_conditions


class Course(NamedTuple):
    points: list[Point]
    opening_cents: int = 0
    fresh_starts: int = 0
    players: int = 0  # how many bankrolls are added up; 0 for a plain running net


def course(owner: Owner, selection: Selection, report: statistics.Report) -> Course:
    """The chart's points: the bankroll if all of a player's deals are selected.

    A narrower selection gives the running net from $0.
    """
    if selection.keys() - {"player_id"}:
        return Course(report.timeline.points)
    chosen = selection.get("player_id")
    shown = [players.find(owner, chosen)] if chosen else players.all_of(owner)
    if not any(bankroll.history(player) for player in shown):
        return Course(report.timeline.points)
    points = _follow(owner, selection, report, shown)
    starts = sum(len(bankroll.fresh_starts(player)) for player in shown)
    return Course(points, points[0].total_cents, starts, len(shown))


def _follow(
    owner: Owner, selection: Selection, report: statistics.Report, shown: Sequence[Player]
) -> list[Point]:
    running = {player.pk: bankroll.running(player) for player in shown}
    net = Deal.payout_cents - Deal.buy_in_cents
    in_order = (
        select(PlaySession.player_pk, Deal.played_on, Deal.played_at, Deal.pk, net)
        .join_from(Deal, PlaySession)
        .where(*deal_conditions(owner, selection), statistics.on_the_timeline(report.game))
        .where(PlaySession.player_pk.in_(running))
        .order_by(Deal.played_at, Deal.pk)
    )
    totals = [sum(each.cents for each in running.values())]
    days: list[date] = []
    steps: list[Point] = []  # a fresh start is drawn upright, so that it is not taken for a deal
    for player_pk, day, played_at, pk, net_cents in db.session.connection().execute(in_order):
        theirs = running[player_pk]
        before = theirs.cents
        if jump := theirs.after(played_at, pk, net_cents) - net_cents - before:
            steps.append(Point(len(days), day, totals[-1] + jump))
        totals.append(totals[-1] + jump + net_cents)
        days.append(day)
    if (now := sum(each.at_the_end() for each in running.values())) != totals[-1]:
        last = max(player.bankroll_since for player in shown if player.bankroll_since)
        steps.append(Point(len(days), last.astimezone(ZoneInfo(owner.tz)).date(), now))
    if not days:
        return report.timeline.points  # every deal has just been deleted
    feet = (Point(step.deal, days[max(step.deal - 1, 0)], totals[step.deal]) for step in steps)
    return sorted([*{*points_of(totals, days), *feet}, *steps], key=lambda point: point.deal)
