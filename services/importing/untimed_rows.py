"""Choosing a time for the rows that give only a day."""

from datetime import date, datetime, timedelta

from ledger import clock
from ledger.importing.deals import FileDeal
from models import Player
from services.books import bankroll, players
from services.importing.planned import Plan
from services.owner import Owner


def place(owner: Owner, plan: Plan, zone: str) -> None:
    """Move date-only rows from noon to the time that a session from paper would get.

    Call it after ids and sittings are settled, so that they do not depend on that time.
    """
    today = clock.localize(None, zone)
    days = {
        (each.player_id, each.first.played.date())
        for each in plan.sessions.values()
        if each.first.date_only
    }
    moments = {
        (player.id, day): bankroll.moment_on(player, day, zone)
        for player in (players.all_of(owner) if days else [])
        for day in _days_off_noon(player, today.date())
        if (player.id, day) in days
    }
    # A player who is new has no fresh starts, but today's rows must not lie in the future.
    if today.hour < 12:
        moments |= {(player_id, today.date()): today for player_id in plan.new_players}
    if moments:
        _move(plan, moments)


def _days_off_noon(player: Player, today: date) -> set[date]:
    """The days on which that time may not be noon: today, and those near a fresh start."""
    starts = [entry.at.date() for entry in bankroll.fresh_starts(player)]
    return {today} | {day + timedelta(days=shift) for day in starts for shift in (-1, 0, 1)}


def _move(plan: Plan, moments: dict[tuple[str, date], datetime]) -> None:
    def moved(player_id: str, deal: FileDeal) -> FileDeal:
        moment = moments.get((player_id, deal.played.date()))
        is_open = deal.date_only and not deal.is_exact
        return deal._replace(played=moment) if moment and is_open else deal

    for deal_id, planned in plan.deals.items():
        deal = moved(plan.sessions[planned.session_id].player_id, planned.deal)
        if deal is not planned.deal:
            plan.deals[deal_id] = planned._replace(deal=deal)
    for session in plan.sessions.values():
        session.first = moved(session.player_id, session.first)
        session.last = moved(session.player_id, session.last)
