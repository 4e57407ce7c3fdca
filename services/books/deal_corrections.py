"""Correcting a deal's count, time or note, and moving it to another session or player."""

from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import select

from ledger import clock
from ledger.placing import LONG_BREAK
from ledger.terms import Terms
from models import Deal, Player, PlaySession, Source
from models.database import db
from services.books import (
    bankroll,
    deals,
    games,
    parties,
    placement,
    players,
    sessions,
    sittings,
    totals,
)
from services.books.deals import Booking, DealChanges
from services.errors import Code, Conflict
from services.owner import Owner
from services.storage.transactions import writing
from solitaire.catalogue import GAMES


def correct(owner: Owner, deal_id: str, changes: DealChanges) -> Booking:
    """Change a deal, keeping its stakes. Given a distant time, it joins that time's session."""
    return correct_as_found(owner, deal_id, lambda _deal: changes)


def correct_as_found(owner: Owner, deal_id: str, decide: Callable[[Deal], DealChanges]) -> Booking:
    """Correct a deal with changes that depend on it. `decide` sees it under the write lock."""
    with writing(owner):
        deal = deals.find(owner, deal_id)
        if deal.deleted_at:
            message = "This deal is deleted. Restore it before changing it."
            raise Conflict(message, code=Code.DEAL_DELETED)
        changes = decide(deal)
        former_time = deal.played_at
        with totals.amending(deal):
            if changes.keys() & {"cards", "tops", "won"}:
                _rescore(deal, changes)
            redated = "played_at" in changes and _redate(deal, changes, owner.tz)
            keeps_its_time = deal.played_at == former_time
            deal.note = changes.get("note", deal.note)
            if "extra" in changes:
                deal.extra = games.checked_extra(GAMES[deal.game], changes["extra"])
            player_id = changes.get("player_id", deal.player_id)
            if "session_id" in changes:
                _require_movable(deal)
                named = deals.session_for(
                    owner, changes, Source(deal.source), deal.game, deal.played
                )
                _move(deal, named, keeps_its_time=keeps_its_time)
            elif redated or player_id != deal.player_id:
                _require_movable(deal)
                player = players.find(owner, player_id)
                if redated or player is not deal.session.player:
                    _move(
                        deal, _home_for(deal, player, redated=redated), keeps_its_time=not redated
                    )
            elif not keeps_its_time:
                deal.is_stray = deal.is_stray or _would_overtake(deal, deal.session)
        return Booking(deal, deal.session)


def _require_movable(deal: Deal) -> None:
    totals.require_finished(Deal.pk == deal.pk)
    parties.require_unrefereed(deal.session)


def _redate(deal: Deal, changes: DealChanges, zone: str) -> bool:
    """Set the deal's time, and say whether it is far enough to belong in another session."""
    was, had_no_time = deal.played, deal.date_only
    deal.played = clock.localize(changes["played_at"], zone)
    deal.date_only = changes.get("date_only", False)
    is_another_day = deal.played.date() != was.date()
    if deal.date_only and is_another_day:
        deal.played = bankroll.moment_on(deal.session.player, deal.played.date(), zone)
        deal.date_only = True
    if had_no_time or deal.date_only:
        return is_another_day
    return abs(deal.played - was) > LONG_BREAK


def _move(deal: Deal, session: PlaySession, *, keeps_its_time: bool) -> None:
    """Move the deal into the session. One from another time does not change the session's times."""
    if session is deal.session and keeps_its_time:
        return
    parties.require_unrefereed(session)
    is_arriving = session.sitting is not deal.session.sitting
    if is_arriving and deal.stakes != session.stakes and parties.spans_accounts(session.sitting):
        message = "That session is shared with friends, and this deal was played at other stakes."
        raise Conflict(message, code=Code.SITTING_SHARED)
    reach = LONG_BREAK
    is_near = session.started_at - reach < deal.played_at < session.last_played_at + reach
    deal.is_stray = keeps_its_time and (not is_near or _would_overtake(deal, session))
    deal.session = session


def _would_overtake(deal: Deal, session: PlaySession) -> bool:
    """Whether the deal would carry the session's start back into the player's session before."""
    if deal.played_at >= session.started_at:
        return False
    just_before = session.started_at - timedelta(seconds=1)
    former = sessions.latest(session.player, Source(deal.source), GAMES[deal.game], just_before)
    return former is not None and former.last_played_at >= deal.played_at


def _home_for(deal: Deal, player: Player, *, redated: bool) -> PlaySession:
    """The session for a deal that has changed its time or its player, opened if need be."""
    source, game, own = Source(deal.source), GAMES[deal.game], deal.session
    if not redated and (beside := sittings.session_of(own.sitting, player, own.source)):
        return beside
    if deal.date_only:
        found = _session_of_its_day(deal, player)
    else:
        found = placement.next_deal(player, source, game, deal.played).session
    if found:
        return found
    if not redated:
        session = sittings.seat(own.sitting, player, own.started if deal.is_stray else deal.played)
        session.date_only = own.date_only
        return session
    # The deal is out of the totals just now. A session's only deal takes the session along.
    if own.player is player and not own.total_deals:
        return _taken_along(own, deal)
    if deal.date_only:
        its_terms = Terms(deal.game, deal.rules, deal.stakes)
        return placement.session_for(
            player, source, game, deal.played, new_session=its_terms, date_only=True
        )
    return placement.session_for(player, source, game, deal.played)


def _taken_along(session: PlaySession, deal: Deal) -> PlaySession:
    """Move a session to its deal's new time, and so out of its sitting."""
    left = session.sitting
    source = Source(session.source)
    nearby = placement.Nearby(session.account_pk, source, GAMES[session.game], deal.played)
    placed = nearby.place(session.player, new_session=session.terms, date_only=deal.date_only)
    session.sitting = placed.sitting or sittings.add(
        session.account_pk, source, session.terms, session.name
    )
    session.date_only = deal.date_only
    if session.ended_at:
        session.ended_at = deal.played_at
    for sitting in (left, session.sitting):
        sittings.follow_sessions(sitting)
    return session


def _session_of_its_day(deal: Deal, player: Player) -> PlaySession | None:
    midnight = deal.played.replace(hour=0, minute=0, second=0)
    that_day = (
        select(PlaySession)
        .filter_by(player_pk=player.pk, source=deal.source, game=deal.game, deleted_at=None)
        .where(PlaySession.started_at >= midnight)
        .where(PlaySession.started_at < midnight + timedelta(days=1))
        .order_by(PlaySession.date_only.desc(), PlaySession.pk.desc())
    )
    return db.session.scalars(that_day.limit(1)).unique().first()


def _rescore(deal: Deal, changes: DealChanges) -> None:
    cards = changes.get("cards", None if "tops" in changes else deal.cards)
    won = changes.get("won", deal.won if cards == deal.cards else None)
    cards, won = games.settle(GAMES[deal.game], cards, changes.get("tops"), won, deal.rules)
    if deal.source == Source.ONLINE and (cards, won) != (deal.cards, deal.won):
        raise Conflict("An online deal's count comes from its moves and cannot be edited.", "cards")
    deal.score(cards, won=won)
